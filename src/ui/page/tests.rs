use std::path::Path;
use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::app::tests::example;
use crate::app::{App, Body, Event, FrameReport};
use crate::lesson::{Block, Lesson, QuestionKind};
use crate::ui::tests::{assert_narrates, assert_shows, text_of};
use crate::ui::{Audience, draw};

const LECTURE: &str = include_str!("../../../assets/lectures/backwards.md");

fn lesson_of(text: &str) -> Arc<Lesson> {
    Arc::new(Lesson::read(Path::new("talk.md"), text.as_bytes()).unwrap())
}

fn opened(lesson: Arc<Lesson>, is_projected: bool) -> App {
    let mut app = example("classic");
    (app.session.settings.present, app.session.settings.no_motion) = (is_projected, true);
    app.begin_lesson(lesson, None, None);
    app
}

/// Draws a frame as the terminal does, and gives its text and how many screenfuls the page took.
fn look(app: &mut App, (width, height): (u16, u16)) -> (String, usize) {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    let screenfuls = draw(app, &mut buffer, Audience::User).screenfuls;
    app.update(Event::Drawn(FrameReport { screenfuls, ..FrameReport::default() }));
    (text_of(&buffer), screenfuls)
}

/// Every screen from here to the end, on PageDown alone.
fn click_through(app: &mut App, size: (u16, u16)) -> Vec<String> {
    let mut screens = Vec::new();
    while app.notice.is_none() {
        screens.push(look(app, size).0);
        app.keys("PgDn");
    }
    assert_eq!(app.notice.as_deref(), Some("This is the last page."));
    screens
}

#[test]
fn page_up_is_the_exact_reverse_of_page_down() {
    for lesson in [Lesson::built_in(), lesson_of(LECTURE)] {
        for (size, is_projected) in [((80, 24), false), ((80, 24), true), ((44, 14), false)] {
            let mut app = opened(lesson.clone(), is_projected);
            let forward = click_through(&mut app, size);
            assert!(forward.windows(2).all(|pair| pair[0] != pair[1] || size.1 < 24));
            for expected in forward.iter().rev().skip(1) {
                let screen = look(app.keys("PgUp"), size).0;
                assert!(screen == *expected, "{screen}\nis not\n{expected}");
            }
        }
    }
}

#[test]
fn every_page_and_every_reply_is_whole_at_80_by_24() {
    let lessons = [Lesson::built_in(), lesson_of(LECTURE)];
    for (lesson, is_projected) in lessons.iter().flat_map(|it| [(it, false), (it, true)]) {
        let mut app = opened(lesson.clone(), is_projected);
        let check = |app: &mut App, blocks: &[Block]| {
            let (screen, screenfuls) = look(app, (80, 24));
            assert_eq!(screenfuls, 1, "{screen}");
            blocks.iter().flat_map(Block::phrases).for_each(|text| assert_shows(&screen, text));
            if let Body::Scene(framed) = app.view() {
                assert_narrates(&screen, &framed.scene);
                let window = draw(app, &mut Buffer::empty(Rect::new(0, 0, 80, 24)), Audience::User);
                assert_eq!(
                    window.window.map(|seen| seen.size),
                    Some(framed.scene.size),
                    "{screen}"
                );
            }
        };
        for (index, page) in lesson.pages.iter().enumerate() {
            app.keys(&format!("L {} Enter", index + 1));
            check(&mut app, &page.prose);
            let Some(question) = &page.question else { continue };
            for (number, answer) in (1..).zip(&question.answers) {
                app.keys(&format!("L {} Enter", index + 1));
                match question.kind {
                    QuestionKind::Number => app.keys(&format!("{} Enter", answer.label)),
                    QuestionKind::Choice => app.keys(&format!("{}Enter", "Down ".repeat(number))),
                };
                check(&mut app, &answer.reply);
            }
        }
    }
}

#[test]
fn long_text_is_turned_through_and_none_of_it_is_lost() {
    let words: Vec<_> = (0..600).map(|number| format!("w{number}。")).collect();
    let (prose, reply) = (words[..400].join(" "), words[400..].join("\n  > - "));
    for view in ["", "> step=1..3"] {
        let text =
            format!("## Long\n{view}\n\n{prose}\n\nWell?\n- [x] 1\n  > - {reply}\n\n## Next");
        let mut app = opened(lesson_of(&text), false);
        let forward = click_through(&mut app, (60, 20));
        assert!(forward[0].contains("for more"));
        let seen = forward.concat().replace([' ', '\n', '│'], "");
        assert!(words.iter().all(|word| seen.contains(word)));
        for expected in forward.iter().rev().skip(1) {
            assert_eq!(look(app.keys("PgUp"), (60, 20)).0, *expected);
        }
    }
}

#[test]
fn the_built_in_lesson_gives_nothing_away_before_it_is_earned() {
    let lesson = Lesson::built_in();
    let screens = click_through(&mut opened(lesson, false), (160, 45));
    let first = |text: &str| screens.iter().position(|screen| screen.contains(text)).unwrap();
    for secret in ["dp[", "max(1,"] {
        assert!(first(secret) > first("A fork in the road"), "{}", screens[first(secret)]);
    }
    assert!(first("needed on entering") > first("A better question"));
}

#[test]
fn each_click_opens_the_next_details_and_typing_opens_none() {
    let filler = "Filler.\n\n".repeat(20);
    for (view, between) in [("", ""), ("> step=1..2", ""), ("", filler.as_str())] {
        let text = format!(
            "## Hints\n{view}\n\n<details><summary>First</summary>Alpha</details>\n\n{between}\
             Well?\n<details>\n<summary>Second</summary>\n\nBeta\n</details>\n\n\
             - [x] 1\n\n<details>Gamma</details>\n\n## Next"
        );
        let mut app = opened(lesson_of(&text), false);
        let forward = click_through(&mut app, (80, 24));
        let first = |word: &str| forward.iter().position(|it| it.contains(word)).expect(word);
        let order = ["First", "Alpha", "Beta", "Answer: 1", "Gamma"].map(first);
        assert!(order.is_sorted_by(|a, b| a < b), "{order:?}");
        for expected in forward.iter().rev().skip(1) {
            assert_eq!(look(app.keys("PgUp"), (80, 24)).0, *expected);
        }
        assert!(!look(app.keys("5 Enter"), (80, 24)).0.contains("Beta"));
    }
}

#[test]
fn a_very_long_page_is_turned_through_to_its_last_row() {
    let rows: String = (0..1500).map(|number| format!("|r{number}.|\n")).collect();
    let mut app = opened(lesson_of(&format!("## Long\n|a|\n|-|\n{rows}")), false);
    let seen = click_through(&mut app, (60, 60)).concat();
    assert!((0..1500).all(|number| seen.contains(&format!("r{number}."))));
}
