use std::sync::Arc;

use super::*;
use crate::lesson::Lesson;
use crate::memory::FirstAnswer;
use crate::scene::Language;

pub const TALK: &str = "\
## Watch
> example=ties step=1..3 split theme=light

## Guess
> example=classic step=8..10 hide=formula

How much?
- [x] {answer}
- [ ] -3
  > He would be dead.

## Choose

Which way?
1. [ ] Down
2. [x] Right

## Try
> mode=quiz
";

pub fn lecture(text: &str) -> App {
    let mut app = example("classic");
    let lesson = Lesson::read(Path::new("talk.md"), text.as_bytes()).unwrap();
    app.begin_lesson(Arc::new(lesson), Some("talk.md".into()), None);
    app
}

impl App {
    fn open(&self) -> &OpenPage {
        self.page().unwrap()
    }

    /// The page, from 0, and the step.
    fn spot(&self) -> (usize, usize) {
        (self.open().index(), self.step())
    }

    pub fn save_lecture(&mut self, text: &str) {
        self.send(Event::FileChanged("talk.md".into(), text.into()));
    }
}

#[test]
fn going_on_takes_each_part_then_the_answer_then_the_next_page() {
    let mut app = lecture(TALK);
    let spots = [(); 14].map(|()| app.keys("PgDn").spot());
    let parts = [(0, 1), (0, 1), (0, 2), (0, 2), (0, 2), (0, 3), (0, 3), (0, 3)];
    assert_eq!(spots[..8], parts);
    assert_eq!(spots[8..], [(1, 8), (1, 9), (1, 10), (2, 0), (2, 0), (3, 0)]);
    assert_eq!(app.keys("PgDn").notice.as_deref(), Some("This is the last page."));
}

#[test]
fn a_pages_settings_end_with_it_and_the_readers_own_go_on() {
    let mut app = lecture(TALK);
    assert_eq!(app.keys("p").session.settings.theme, ThemeName::Light);
    let command = app.command_line(&app.current_view());
    assert_eq!(command.unwrap(), "dungeon lesson talk.md --page 1 --present");
    let settings = app.keys("L 2 Enter").session.settings;
    assert!(settings.present && !settings.split && settings.theme == ThemeName::Auto);
    assert_eq!(app.memory.theme, None);
}

#[test]
fn no_key_steps_past_an_open_question_or_out_of_the_pages_steps() {
    let mut app = lecture(TALK);
    assert_eq!(app.keys("L 2 Enter End ] g 14 Enter").spot(), (1, 8));
    assert!(!app.words().contains("dp["));
    assert_eq!(app.keys("7 Enter End").spot(), (1, 10));
    assert_eq!(app.keys("Home").spot(), (1, 8));
}

#[test]
fn a_wrong_answer_gets_its_reply_and_the_first_is_remembered() {
    let mut app = lecture(TALK);
    assert_eq!(app.keys("L 2 Enter -3 Enter").open().wrong_guess(), Some(("-3", Some(1))));
    assert_eq!(app.keys("+99 Enter").open().wrong_guess(), Some(("99", None)));
    assert!(app.keys("7 Enter").open().is_solved() && app.spot() == (1, 9));
    assert!(app.keys("Enter Enter 3 Up Enter").open().is_solved());
    let answers = &app.memory.lesson("talk.md").unwrap().answers;
    assert_eq!(answers["Guess"], FirstAnswer { said: "-3".into(), is_right: false });
    assert!(answers["Choose"].is_right);
    let contents = app.keys("L").dialog().unwrap().rows;
    assert_eq!([1, 2].map(|row| contents[row][3].to_string()), ["missed: -3", "correct"]);
    assert_eq!(app.keys("2 Enter").open().was_right, Some(false));
}

#[test]
fn an_answer_that_is_given_and_then_left_with_the_clicker_is_marked() {
    for (keys, is_right) in
        [("L 3 Enter 2", true), ("L 3 Enter Down", false), ("L 2 Enter 7", true)]
    {
        let mut app = lecture(TALK);
        let name = app.keys(keys).keys("PgDn").open().content().name.clone();
        assert_eq!(
            app.memory.lesson("talk.md").unwrap().answers[&name].is_right,
            is_right,
            "{keys}"
        );
        assert_eq!(app.open().is_solved(), is_right);
    }
}

#[test]
fn a_typed_number_picks_the_choice_that_says_it() {
    let text = "## Border\n\nWhat stands there?\n1. [ ] 0\n2. [ ] 10\n3. [x] 1\n4. [ ] Infinity";
    let picked = ["1", "10", "0", "4"].map(|keys| lecture(text).keys(keys).open().selected());
    assert_eq!(picked, [Some(2), Some(1), Some(0), None]);
}

#[test]
fn edits_to_a_dungeon_of_the_readers_own_are_still_guarded() {
    let mut app = lecture(TALK);
    app.send(Event::Paste("[[1,2,3]]".into()));
    assert_eq!(app.keys("e 9 l").dialog().unwrap().title, "Unsaved edits");
}

#[test]
fn each_click_opens_one_more_detail_and_going_back_closes_it() {
    let detail = "<details><summary>Why?</summary>\n\nBecause.\n\n</details>\n\n";
    let mut app = lecture(&format!("## One\n\n{detail}{detail}## Two\n\nText"));
    let seen = ["", "PgDn", "PgDn", "PgDn", "PgUp", "PgUp", "PgUp"]
        .map(|keys| (app.keys(keys).open().index(), app.open().open_details_count()));
    assert_eq!(seen, [(0, 0), (0, 1), (0, 2), (1, 0), (0, 2), (0, 1), (0, 0)]);
}

#[test]
fn a_quiz_keeps_its_place() {
    assert_eq!(lecture(TALK).keys("L 4 Enter 6 Enter PgUp PgDn").spot(), (3, 1));
}

#[test]
fn a_save_reloads_in_place_and_an_error_leaves_the_lecture_open() {
    let mut app = lecture(TALK);
    app.keys("L 2 Enter PgDn PgDn").save_lecture(&format!("## New\nText\n{TALK}"));
    assert_eq!((app.spot(), app.open().content().title.as_str()), ((2, 10), "Guess"));
    app.save_lecture("## Guess\n> step=99");
    assert!(app.notice.as_ref().unwrap().contains("talk.md: line 2: there is no step 99"));
    assert_eq!(app.keys("PgUp").spot(), (2, 9));
    app.keys("Esc").save_lecture("## Alone\n> step=2..3");
    assert!(app.page().is_none());
    assert_eq!(app.keys("l").spot(), (0, 3));
}

#[test]
fn the_next_run_offers_to_continue_and_a_clicker_ignores_that() {
    let mut earlier = example("classic");
    earlier.keys("l L 9 Enter T c");
    assert_eq!(earlier.memory.theme, Some(ThemeName::Dark));
    for (key, page) in [("Enter", 8), ("PgDn", 1)] {
        let mut app = example("classic");
        app.memory = earlier.memory.clone();
        assert!(app.keys("l").notice.as_ref().unwrap().contains("page 9"));
        assert_eq!(app.memory, earlier.memory);
        assert_eq!(app.keys(key).spot().0, page);
    }
}

#[test]
fn code_follows_the_readers_language() {
    let mut app = lecture("## Code\n```python\np\n```\n```cpp\nc\n```");
    assert_eq!(app.keys("c").session.settings.language, Language::Cpp);
    assert_eq!(app.memory.language, Some(Language::Cpp));
}

#[test]
fn a_copied_view_opens_as_the_same_view() {
    for keys in ["", "n a 2 g 3 Enter", "S Right Right", "e -20 Esc g 1,2 Enter", "d 3 k"] {
        let mut app = example("classic");
        let effects = app.keys(keys).send(Event::Key(Key::Char('Y')));
        let page = &app.copied_pages[0];
        assert!(effects.iter().any(|effect| matches!(effect, Effect::Copy(text) if text == page)));
        let shown = |app: &App| {
            (app.rooms(), app.step(), app.mode(), app.words().lines().next().map(String::from))
        };
        assert_eq!(shown(&lecture(page)), shown(&app), "{page}");
    }
}

#[test]
fn no_button_of_a_clicker_leaves_a_lecture_in_the_full_view() {
    for keys in ["b b", ". PgDn", "F5", "w b b F5", "Esc F5"] {
        let mut app = lecture(TALK);
        assert_eq!(app.keys("PgDn").keys(keys).open().index(), 0, "{keys}");
        assert!(app.notice.is_none() && !app.is_blanked, "{keys}");
    }
}

#[test]
fn the_notes_for_a_lectures_author_are_not_projected() {
    for present in [false, true] {
        let mut app = example("classic");
        app.session.settings.present = present;
        let lesson = Lesson::read(Path::new("talk.md"), b"## A\n![a knight](knight.png)").unwrap();
        app.begin_lesson(Arc::new(lesson), None, None);
        assert_eq!(app.notice.is_none(), present);
    }
}
