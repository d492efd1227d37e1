//! No key loses an edited dungeon, unless the screen said that it would.

use std::fs;

use super::lesson::lecture;
use super::replay::replaying;
use super::*;
use crate::ui::tests::{frame, text_of};

const WORKSHOP: &str = "\
## Change it
> example=classic mode=edit

## Watch
> example=ties step=1..3

## Change another
> example=detour mode=edit
";

const EDITED_CLASSIC: &str = "[[-77,-3,3],[-5,-10,1],[10,30,-5]]";

impl App {
    /// What would go to rescue files if the app ended now.
    fn to_rescue(&self) -> Vec<String> {
        self.unsaved_dungeons().map(Dungeon::to_string).collect()
    }

    fn asks_about_edits(&self) -> bool {
        self.dialog().is_some_and(|dialog| dialog.title == "Unsaved edits")
    }
}

#[test]
fn a_page_keeps_its_edits_through_a_turn_and_a_save_of_the_lecture() {
    let mut app = lecture(WORKSHOP);
    assert_eq!(app.keys("-77 PgDn").page().unwrap().index(), 1);
    app.save_lecture(WORKSHOP);
    assert_eq!(app.keys("PgUp").rooms(), EDITED_CLASSIC);
    app.save_lecture(&WORKSHOP.replace("Change it", "Renamed"));
    assert_eq!(app.keys("PgDn PgUp").rooms(), EDITED_CLASSIC);
    assert_eq!(app.keys("u").rooms(), CLASSIC);
    assert!(app.to_rescue().is_empty());
}

#[test]
fn quitting_asks_about_each_edited_page_and_saves_the_one_that_it_shows() {
    let (mut app, folder) = (lecture(WORKSHOP), tempfile::tempdir().unwrap());
    let path = folder.path().join("kept.json");
    assert!(app.keys("-77 L 3 Enter -88 PgUp q").asks_about_edits() && app.preview().is_some());
    assert!(app.keys("d").asks_about_edits());
    let effects = app.keys("s").name_file(&path);
    assert!(effects.iter().any(|effect| matches!(effect, Effect::Quit)));
    assert!(fs::read_to_string(path).unwrap().starts_with("[[-77,"));
    assert!(app.to_rescue().is_empty());
}

#[test]
fn running_the_learners_code_on_an_edit_does_not_save_it() {
    for event in [Event::Key(Key::Ctrl('r')), Event::FileChanged("mine.py".into(), Vec::new())] {
        let (mut app, _) = replaying(4);
        app.keys("e -77 Enter").send(event);
        assert_eq!(app.header_title().to_string(), "mine.py");
        assert_eq!(app.keys("Esc").rooms(), EDITED_CLASSIC);
        assert!(app.keys("q").asks_about_edits());
        assert_eq!(app.keys("q").to_rescue(), [EDITED_CLASSIC]);
    }
}

#[test]
fn edits_behind_a_detour_are_still_asked_about() {
    for keys in ["q", "n", "P"] {
        let mut app = example("classic");
        assert!(app.keys("e -77 Esc p a f t").dialog().is_none());
        assert!(app.keys(keys).asks_about_edits(), "{keys}");
        assert_eq!(app.keys("Esc Esc").rooms(), EDITED_CLASSIC);
    }
}

/// Whether the screen says that `key` gives edits up.
fn warns_of(app: &mut App, key: Key) -> bool {
    if app.asks_about_edits() {
        let is_discard_selected = app.dialog().unwrap().selected == Some(1);
        return key == Key::Char('d') || (key == Key::ENTER && is_discard_selected);
    }
    if app.way_back().is_none() {
        return false;
    }
    let screen = text_of(&frame(app, 80, 24).0);
    let footer = screen.lines().last().unwrap();
    // A clicker's one button sends Esc and F5 in turn.
    let label = if key == Key::F5 { Key::ESC } else { key }.label(false);
    let Some((keys, _)) = footer.split_once("back to ") else { return false };
    footer.contains("undoing this") && keys.contains(&label)
}

#[test]
fn under_random_keys_an_edit_stays_until_it_is_saved_or_knowingly_given_up() {
    let mut keys = vec![Key::Ctrl('r'), Key::F5, Key::PAGE_UP, Key::END];
    keys.extend([Key::ESC, Key::ENTER, Key::PAGE_DOWN].repeat(3));
    keys.extend("eeeeee777888]]ruaftwnbddlPpqsczi".chars().map(Key::Char));
    let (mut dice, folder) = (Dice::new(27), tempfile::tempdir().unwrap());
    let mut edits = 0;
    for round in 0..50 {
        let (mut app, first_keys) = match round % 5 {
            0 => (lecture(WORKSHOP), ""),
            1 => (replaying(4).0, ""),
            _ => (example("classic"), ["", "p", "P"][round % 5 - 2]),
        };
        app.keys(first_keys);
        let mut pressed = String::new();
        for _ in 0..60 {
            let key = keys[dice.below(keys.len())];
            let is_editing = app.mode() == ModeName::Edit && app.dialog().is_none();
            let is_an_edit = is_editing && "78]ruc".chars().any(|c| key == Key::Char(c));
            let (rooms_before, unsaved_before) = (app.rooms(), app.to_rescue());
            let edited_id = app.session.dungeon_id.clone();
            let mut is_warned = !unsaved_before.is_empty() && warns_of(&mut app, key);

            if dice.below(12) == 0 {
                pressed += " (file saved)";
                is_warned = false;
                app.save_lecture(WORKSHOP);
                app.send(Event::FileChanged("mine.py".into(), Vec::new()));
            } else {
                pressed += &format!(" {}", key.label(true));
                app.send_within(folder.path(), Event::Key(key), &mut dice);
            }

            let unsaved = app.to_rescue();
            let has_saved = app.notice.as_ref().is_some_and(|notice| notice.starts_with("Saved"));
            if is_an_edit && app.rooms() != rooms_before && app.session.history.is_unsaved() {
                assert!(unsaved.contains(&app.rooms()), "{round}:{pressed}");
                edits += 1;
            }
            for gone in unsaved_before.iter().filter(|rooms| !unsaved.contains(rooms)) {
                let was_edited_on = is_an_edit && *gone == rooms_before;
                // Keeping a what-if puts it in place of the version that it was made from.
                let was_built_on = app.session.dungeon_id == edited_id
                    && app.before_detour.is_none()
                    && unsaved.contains(&app.rooms());
                let is_excused = is_warned || has_saved || was_edited_on || was_built_on;
                assert!(is_excused, "{round}:{pressed} lost {gone}");
            }
        }
    }
    assert!(edits > 60, "{edits}");
}
