//! Any question, from any activity and on the projector, returns to the very same frame.

use ratatui::buffer::Buffer;

use super::lesson::{TALK, lecture};
use super::replay::replaying;
use super::*;
use crate::ui::tests::{frame, text_of};

fn screen(app: &mut App) -> Buffer {
    // A notice lasts until the next key, and a motion for a moment.
    app.notice = None;
    app.session.player.motion = None;
    frame(app, 80, 24).0
}

fn footer(app: &mut App) -> String {
    text_of(&screen(app)).lines().last().unwrap().into()
}

/// Presses up to `most` of `keys`, at random.
fn wander(app: &mut App, dice: &mut Dice, most: usize, keys: &str) -> String {
    let keys: Vec<_> = keys.split(' ').collect();
    let chosen: Vec<_> = (0..dice.below(most + 1)).map(|_| keys[dice.below(keys.len())]).collect();
    app.keys(&chosen.join(" "));
    chosen.join(" ")
}

#[test]
fn any_detour_from_any_activity_returns_to_the_same_frame() {
    const QUESTIONS: [&str; 9] = ["e", "i", "w", "a", "v", "f", "t", "z", "k"];
    let mut dice = Dice::new(19);
    let mut detours = 0;
    for round in 0..300 {
        let mut app = match round % 5 {
            0 => lecture(TALK),
            1 => replaying(4).0,
            _ => example("classic"),
        };
        app.keys(["", "", "P", "l", "p S"][round % 5]);
        let before =
            wander(&mut app, &mut dice, 30, "PgDn PgDn PgDn PgDn Enter 1 Down Right p T c");
        if round % 5 == 4 && !app.session.settings.present {
            app.keys("p");
        }
        let was = screen(&mut app);
        let question = QUESTIONS[dice.below(QUESTIONS.len())];
        // A page in quiz or play mode may have a use of its own for the key.
        if app.keys(question).before_detour.is_none() {
            continue;
        }
        let within = "Right Down Left End Home Enter 5 -7 8 e i w a f t z k p o T S C [ Space";
        let during = wander(&mut app, &mut dice, 8, within);
        if app.dialog().is_some() {
            app.keys("Esc");
        }
        assert!(
            footer(&mut app).replace("PgDn ", "").contains("Esc back to "),
            "{round}: {before} / {question} {during}"
        );
        let is = screen(app.keys("Esc"));
        assert!(is == was, "{before} / {question} {during}\n{}\n{}", text_of(&was), text_of(&is));
        detours += 1;
    }
    assert!(detours > 250, "{detours}");
}

#[test]
fn no_run_of_the_clicker_and_the_usual_questions_loses_a_demos_place() {
    let keys = ["PgDn", "PgDn", "PgDn", "PgUp", "Esc", "F5", "b", "e", "-20", "a", "t"];
    let mut dice = Dice::new(29);
    let mut app = example("classic");
    app.keys("p S g 6 Enter");
    let mut asked_at = None;
    for _ in 0..3000 {
        let place = app.session.place();
        let key = keys[dice.below(keys.len())];
        // Outside a what-if, a minus sign changes the speed.
        if key == "-20" && (app.mode() != ModeName::Edit || app.is_blanked) {
            continue;
        }
        app.keys(key);
        assert!(app.dialog().is_none() && app.session.settings.present, "{key}");
        if app.before_detour.is_some() {
            asked_at = asked_at.or(Some(place));
        } else if let Some(place) = asked_at.take() {
            let now = (app.rooms(), app.session.approach.name, app.mode(), app.session.place());
            assert_eq!(now, (CLASSIC.into(), "table", ModeName::Watch, place));
        }
    }
}

#[test]
fn in_a_detour_the_clicker_steps_and_past_its_end_returns() {
    for (question, presses) in [("e -20", 7), ("w", 2), ("a", 10), ("a 6", 7), ("i", 7), ("z", 3)] {
        let mut app = lecture(TALK);
        let was = screen(app.keys("L 2 Enter"));
        app.keys(question);
        let taken = (1..50).find(|_| app.keys("PgDn").page().is_some());
        assert_eq!(taken, Some(presses), "{question}");
        assert_eq!(screen(&mut app), was, "{question}");
    }
}

#[test]
fn a_what_if_steps_on_to_the_new_answer() {
    let mut app = lecture(TALK);
    assert!(app.keys("L 2 Enter e g 0,0 Enter -20 End").words().contains("starting health: 25"));
    assert_eq!(app.keys("Esc").rooms(), CLASSIC);
}

#[test]
fn a_lecture_that_was_left_shows_the_way_back_and_keeps_the_projector_on() {
    for keys in ["Esc l", "Esc Esc F5", "Esc End PgDn", "n Esc l", "w n Esc Esc l", "Esc P Esc l"] {
        let mut app = lecture(TALK);
        let was = screen(app.keys("L 2 Enter PgDn p"));
        let (away, back) = keys.rsplit_once(' ').unwrap();
        assert!(footer(app.keys(away)).contains("l back to page 2"), "{keys}");
        assert_eq!(screen(app.keys(back)), was, "{keys}");
    }
}

#[test]
fn a_questions_footer_offers_only_the_lessons_keys() {
    let footer = footer(lecture(TALK).keys("L 2 Enter"));
    assert!(footer.contains("PgDn show answer") && !footer.contains("n new"), "{footer}");
}

#[test]
fn the_footer_promises_no_answer_while_a_hint_is_closed() {
    let page =
        "## A\n<details><summary>Hint</summary>Add.</details>\n\nWhich?\n\n- [x] 1\n- [ ] 2\n";
    let mut app = lecture(page);
    assert!(footer(&mut app).contains("PgDn next"));
    assert!(footer(app.keys("PgDn")).contains("PgDn show answer"));
}
