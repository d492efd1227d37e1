//! Opening and saving, with real files in a temporary folder.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::*;

impl App {
    /// Puts `path` in place of the open prompt's line, and confirms it.
    pub fn name_file(&mut self, path: &Path) -> Vec<Effect> {
        self.send(Event::Key(Key::Ctrl('u')));
        self.send(Event::Paste(path.to_str().unwrap().into()));
        self.send(Event::Key(Key::ENTER))
    }

    fn question(&self) -> Option<String> {
        self.dialog().map(|panel| panel.above[0].to_string())
    }
}

fn opened(text: &str) -> (App, PathBuf, TempDir) {
    let (mut app, folder) = (example("classic"), tempfile::tempdir().unwrap());
    let path = folder.path().join("rooms.json");
    fs::write(&path, text).unwrap();
    app.send(Event::Key(Key::Ctrl('o')));
    app.name_file(&path);
    assert_eq!(app.rooms(), "[[-6,2],[4,-1]]", "{text}");
    (app, path, folder)
}

const EDITED: &str = "[[9,2],\n [4,-1]]\n";

#[test]
fn a_bare_grid_and_what_we_wrote_are_replaced_with_no_question() {
    for text in ["[[-6,2],[4,-1]]", "\u{feff}[\r\n  [-6, 2],\r\n  [4, -1]\r\n]\r\n"] {
        let (mut app, path, _folder) = opened(text);
        assert_eq!(app.keys("e 8 s Enter 9 s Enter").question(), None);
        assert_eq!(fs::read_to_string(path).unwrap(), EDITED);
    }
}

#[test]
fn anything_more_than_the_grid_is_replaced_only_on_a_yes() {
    for text in [
        r#"{"topic":"x","grid":[[-6,2],[4,-1]]}"#,
        "[[-6,2], // the door\n [4,-1]]",
        "dungeon = [[-6,2],[4,-1]]",
    ] {
        let (mut app, path, _folder) = opened(text);
        app.keys("e 9 s").name_file(&path);
        assert!(app.question().is_some(), "{text}");
        assert_eq!(app.keys("Enter").dialog().unwrap().title, "Save as JSON", "for another name");
        assert!(fs::read_to_string(&path).unwrap() == text && app.session.history.is_unsaved());
        app.name_file(&path);
        app.keys("y");
        assert!(fs::read_to_string(&path).unwrap() == EDITED && !app.session.history.is_unsaved());
    }
}

#[test]
fn a_change_on_disk_is_not_saved_over_in_silence() {
    for (keys, theirs) in
        [("e", "[[-6,2],[4,-2]]"), ("e", "notes"), ("e 8 s Enter", "[[-6,2],[4,-1]]")]
    {
        let (mut app, path, _folder) = opened("[[-6,2],[4,-1]]");
        app.keys(keys);
        fs::write(&path, theirs).unwrap();
        assert!(app.keys("9 s Enter").question().unwrap().contains("has changed since"));
        assert_eq!(fs::read_to_string(&path).unwrap(), theirs);
    }
}

#[test]
fn saving_on_the_way_out_quits_only_once_the_file_is_written() {
    let quits = |effects: Vec<Effect>| effects.iter().any(|effect| matches!(effect, Effect::Quit));
    let (mut app, path, folder) = opened("[[-6,2],[4,-1]]");
    assert!(!quits(app.keys("e 9 q s").name_file(&folder.path().join("missing/a.json"))));
    assert!(app.dialog().unwrap().below[0].to_string().contains("there is no folder"));
    assert!(quits(app.name_file(&path)));
    assert_eq!(fs::read_to_string(path).unwrap(), EDITED);
}

#[test]
fn the_command_names_a_file_only_while_it_holds_this_dungeon() {
    let command = |app: &mut App| app.keys("y Esc").asked_command.as_ref().unwrap().line.clone();
    let (mut app, path, _folder) = opened("[[-6,2],[4,-1]]");
    assert!(command(&mut app).contains("rooms.json"));
    app.keys("d 1 s").name_file(&path);
    assert!(app.keys("y").asked_command.is_none(), "it would be printed on quitting");
    assert_eq!(shlex::split(&command(app.keys("b"))).unwrap()[1], "[[-6,2],[4,-1]]");
}

#[test]
fn a_prompt_is_edited_and_completed() {
    let (mut app, path, _folder) = opened("[[-6,2],[4,-1]]");
    assert_eq!(app.keys("d 1 g 2 Home 1 End 7 Left Bksp Right Bksp 3 Enter").step(), 13);
    app.send(Event::Key(Key::Ctrl('o')));
    app.send(Event::Paste(path.with_file_name("ro").to_str().unwrap().into()));
    assert_eq!(app.keys("Tab Enter").session.name(), "rooms.json");
}

#[test]
fn a_grid_that_comes_as_keys_is_loaded_in_or_out_of_a_prompt() {
    let mut app = example("classic");
    app.send(Event::Burst("dungeon = [[1,-2]]\r".into()));
    assert!(app.rooms() == "[[1,-2]]" && app.dialog().is_none());
    app.send(Event::Key(Key::Ctrl('o')));
    app.send(Event::Burst("[[3],[-4]]\r".into()));
    assert!(app.rooms() == "[[3],[-4]]" && app.dialog().is_none());
}

#[test]
fn an_export_never_replaces_the_dungeons_file_and_asks_about_another() {
    let (mut app, folder) = (example("classic"), tempfile::tempdir().unwrap());
    let [input, other] = ["notes.md", "other.md"].map(|name| folder.path().join(name));
    fs::write(&input, "[[1,-2]]").unwrap();
    fs::write(&other, "mine").unwrap();
    app.exporter = Some(crate::export::export_view);
    app.send(Event::Key(Key::Ctrl('o')));
    app.name_file(&input);
    app.keys("x").name_file(&input);
    assert_eq!(app.dialog().unwrap().title, "Export");
    app.name_file(&other);
    assert_eq!(app.dialog().unwrap().title, "Replace the file?");
    assert_eq!(
        [&input, &other].map(|path| fs::read_to_string(path).unwrap()),
        ["[[1,-2]]", "mine"]
    );
}

#[test]
fn edits_that_an_earlier_run_rescued_are_offered_until_the_user_answers() {
    let (_, path, _folder) = opened("[[-6,2],[4,-1]]");
    let older = path.with_file_name("older.json");
    for (key, rooms, answers) in [
        (Key::ENTER, "[[-6,2],[4,-1]]", 1),
        (Key::Char('d'), CLASSIC, 2),
        (Key::Char('n'), CLASSIC, 0),
        (Key::ESC, CLASSIC, 0),
        (Key::Char('q'), CLASSIC, 0),
    ] {
        let mut app = example("classic");
        app.offer_rescued(&[path.clone(), older.clone()]);
        let effects = app.send(Event::Key(key));
        let answered = effects.iter().filter(|it| matches!(it, Effect::RescueAnswered(_)));
        assert_eq!((app.rooms().as_str(), answered.count()), (rooms, answers), "{key:?}");
    }
}
