//! A live demo, with a clicker in one hand.

use super::lesson::{TALK, lecture};
use super::*;
use crate::ui::tests::{frame, text_of};

fn demo_at_step_6() -> App {
    let mut app = example("classic");
    app.keys("p S g 6 Enter");
    app
}

impl App {
    fn footer(&mut self) -> String {
        text_of(&frame(self, 80, 24).0).lines().last().unwrap().into()
    }

    /// Whether the answer, an approach's answer or any route is on screen.
    fn gives_answer_away(&self) -> bool {
        let Body::Scene(framed) = self.view() else { return false };
        let rows = framed.list.map_or(Vec::new(), |list| list.rows);
        self.words().contains("Minimum")
            || rows.iter().any(|row| row[2].to_string() != "?")
            || !framed.scene.dungeon.trails.is_empty()
    }
}

#[test]
fn the_usual_questions_end_at_the_same_step_with_nothing_to_save() {
    for keys in ["a f t", "a f Enter Right Right", "e -20 Enter", "e -20 a f t", "Esc F5 Esc"] {
        let mut app = demo_at_step_6();
        app.keys(keys).keys("Esc");
        let Session { approach, settings, .. } = &app.session;
        assert_eq!((app.rooms().as_str(), approach.name, app.step()), (CLASSIC, "table", 6));
        assert!(settings.present && app.mode() == ModeName::Watch, "{keys}");
        assert!(app.keys("q").dialog().is_none(), "{keys}");
    }
}

#[test]
fn ctrl_r_keeps_what_is_on_screen() {
    let mut app = demo_at_step_6();
    assert!(app.keys("e -20").footer().contains("back to step 6, undoing this  Ctrl-R keep"));
    app.send(Event::Key(Key::Ctrl('r')));
    assert!(app.keys("Esc Esc").rooms().contains("-20") && app.step() == 6);
    assert_eq!(app.keys("q").dialog().unwrap().title, "Unsaved edits");

    let mut app = demo_at_step_6();
    let trap = app.keys("a f t Enter").rooms();
    app.send(Event::Key(Key::Ctrl('r')));
    assert_eq!((app.keys("Esc").rooms(), app.session.approach.name), (trap, "greedy"));
    assert_eq!(app.keys("p b b").rooms(), CLASSIC);
}

#[test]
fn only_p_leaves_the_projector_view_and_f5_enters_it() {
    let mut app = example("classic");
    let views = ["F5", "Esc", "F5", "o Esc Esc", "p", "Esc", "F5"]
        .map(|keys| app.keys(keys).session.settings.present);
    assert_eq!(views, [true, true, true, true, false, false, true]);
    assert!(lecture("## A\n> step=1..3 present").keys("Esc").session.settings.present);
}

#[test]
fn a_what_if_before_the_first_step_gives_no_answer_away() {
    assert!(!example("classic").keys("p e -20 Enter").gives_answer_away());
    assert!(example("classic").keys("e -20 Enter").gives_answer_away());
}

#[test]
fn the_answer_waits_for_one_more_key_while_the_class_is_working_it_out() {
    for question in ["a", "f", "w"] {
        let mut open_question = lecture(TALK);
        open_question.keys("L 2 Enter");
        let mut exercise = example("classic");
        exercise.keys("P");
        for mut app in [demo_at_step_6(), open_question, exercise] {
            assert!(!app.keys(question).gives_answer_away(), "{question}");
            assert!(app.footer().contains("PgDn show answer"));
            assert!(app.keys("PgDn").gives_answer_away(), "{question}");
        }
        assert!(demo_at_step_6().keys("End").keys(question).gives_answer_away());
    }
    assert!(demo_at_step_6().keys("a a").gives_answer_away());
    assert!(!demo_at_step_6().keys("a Down f w").gives_answer_away());
}

#[test]
fn the_footer_offers_why_not_in_both_views() {
    assert!(demo_at_step_6().footer().contains("a why not"));
    assert!(example("classic").footer().contains("a why not"));
}

#[test]
fn the_flaws_open_on_the_approach_that_the_dungeon_was_made_to_trap() {
    for name in ["greedy", "best-sum", "forward", "no-clamp"] {
        let mut app = example(&format!("{name}-trap"));
        assert_eq!(app.keys("f").mode.approach().unwrap().name, name);
    }
}
