//! The pages of the built-in lesson that the rest of the app knows by name.

pub const LAST_ROOM: &str = "The last room";
pub const SUBTRACTING: &str = "One room back";
pub const CLAMPING: &str = "A potion too good to be true";
pub const CHOOSING: &str = "A fork in the road";
pub const ROUTE: &str = "The last cell";
pub const WHOLE_TABLE: &str = "Fill one yourself";
pub const LOOPS: &str = "Skip the asking";

/// The name that saved progress has for the page with this title. A page that is given a new title
/// keeps its name, and so its saved answer.
pub(super) fn saved_name(title: &str) -> &str {
    match title {
        "Take the highest total" => "Take the cheapest path",
        unchanged => unchanged,
    }
}

/// The page that now teaches what the page named in saved progress did.
pub fn nearest_page(saved: &str) -> &str {
    match saved {
        "One room ahead is not enough" => "Be greedy",
        "The dead drink no potions" => "Take the cheapest path",
        "It kept the wrong one" => "Two knights",
        "Right, but hopeless" => "Remember",
        "Follow the arrows" => ROUTE,
        "It cannot" => "Can the clamp wait?",
        "The rule in symbols" => LOOPS,
        "When infinity is a number" | "Now write it, without looking" => "The whole program",
        "A knight whose health is known" => "Minimum Path Sum",
        unchanged => unchanged,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::approach::{Approach, NO_CLAMP};
    use crate::lesson::{Lesson, Page, QuestionKind};
    use crate::view::ModeName;

    /// The pages that saved progress may name. Titles are only ever added here.
    const RELEASED: &str = "\
        A knight and a princess|Warming up|Try it yourself|Be greedy|\
        One room ahead is not enough|Take the cheapest path|The dead drink no potions|\
        Fill a table from the start|It kept the wrong one|A better question|The last room|\
        One room back|A potion too good to be true|A fork in the road|\
        You have written a recursion|Right, but hopeless|Remember|Skip the asking|\
        The last cell|Follow the arrows|Fill one yourself|Can the clamp wait?|It cannot|\
        The rule in symbols|Beyond the walls|When infinity is a number|The whole program|\
        Now write it, without looking|Minimum Path Sum|A knight whose health is known|\
        Opening a shop|What to take with you";

    #[test]
    fn every_page_that_is_named_elsewhere_is_there() {
        let lesson = Lesson::built_in();
        for saved in RELEASED.split('|') {
            assert!(lesson.page_named(nearest_page(saved)).is_some(), "{saved}");
        }
        for title in [LAST_ROOM, SUBTRACTING, CLAMPING, CHOOSING, ROUTE, WHOLE_TABLE, LOOPS] {
            assert!(lesson.page_named(title).is_some(), "{title}");
        }
        assert!(lesson.pages.iter().all(|page| nearest_page(&page.name) == page.name));
    }

    #[test]
    fn it_asks_often_and_answers_every_wrong_guess() {
        let lesson = Lesson::built_in();
        let questions: Vec<_> = lesson.pages.iter().flat_map(|page| &page.question).collect();
        assert!(lesson.pages.iter().all(|page| page.setup.dungeon.notes.is_empty()));
        assert!(questions.len() * 2 >= lesson.pages.len());
        for question in questions {
            assert!(question.answers.iter().all(|answer| !answer.reply.is_empty()));
            assert_eq!(question.otherwise.is_empty(), question.kind == QuestionKind::Choice);
        }
    }

    #[test]
    fn each_flawed_approach_fails_where_its_page_says_so() {
        let lesson = Lesson::built_in();
        let solved = |page: &Page| page.setup.dungeon.solved.clone();
        let fails = |approach: &Approach, page: &Page| {
            approach.answer(&solved(page).dungeon) != Some(solved(page).answer())
        };
        for page in &lesson.pages {
            let approach = page.setup.approach();
            let is_lucky = page.title == "The same knights, another ending";
            assert_eq!(
                fails(approach, page),
                approach.flaw.is_some() && !is_lucky,
                "{}",
                page.title
            );
            assert!(page.setup.mode() != ModeName::Quiz || fails(&NO_CLAMP, page));
        }
        let knights = &lesson.pages[lesson.page_named("Two knights").unwrap()].setup;
        assert_eq!(knights.timeline.phases().at(knights.first.step).unwrap().name, "meeting");
    }
}
