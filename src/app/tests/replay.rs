use std::sync::{Arc, Mutex};

use super::*;
use crate::app::activity::LearnersCode;
use crate::approach::table;
use crate::check::Diagnosis;
use crate::check::trace::{OwnTable, RecordedRun, Replayed};
use crate::solution::Solved;
use crate::system::monitor::Monitor;

/// What the file holds: a solution that is one too high from some write on, or one that is broken.
type Saved = Arc<Mutex<Result<usize, String>>>;

fn run(dungeon: &Dungeon, first_wrong: usize) -> Replayed {
    let solved = Solved::new(dungeon.clone());
    let answer = |step| {
        let pos = table::filled_at(solved.size(), step);
        (pos, solved.table[pos] + i64::from(step >= first_wrong))
    };
    let answers: Vec<_> = (1..=solved.size().rooms()).map(answer).collect();
    let table = OwnTable::of_answers(dungeon, &answers, "Not traced".into());
    let got = Ok(answers[answers.len() - 1].1.into());
    RecordedRun {
        table,
        got,
        ..RecordedRun::unrun("mine.py".as_ref(), "my code".into(), dungeon.clone())
    }
    .into()
}

impl LearnersCode for Saved {
    fn run(&self, _: &Path, dungeon: Option<&Dungeon>, _: &Monitor) -> anyhow::Result<Replayed> {
        let first_wrong = self.lock().unwrap().clone().map_err(anyhow::Error::msg)?;
        Ok(run(dungeon.unwrap_or(&Dungeon::new(2, vec![0, -1])), first_wrong))
    }

    fn diagnose(&self, _: &Path, _: &Monitor) -> anyhow::Result<Diagnosis> {
        Ok(Diagnosis { title: "Why it fails".into(), lines: vec!["It is one too high.".into()] })
    }
}

pub fn replaying(first_wrong: usize) -> (App, Saved) {
    let (mut app, saved) = (example("classic"), Arc::new(Mutex::new(Ok(first_wrong))));
    let first = run(&app.session.solved.dungeon, first_wrong);
    app.begin_replay("mine.py".into(), saved.clone(), first, None);
    (app, saved)
}

fn save(app: &mut App, file: &Saved, content: Result<usize, &str>) {
    *file.lock().unwrap() = content.map_err(String::from);
    app.send(Event::FileChanged("mine.py".into(), Vec::new()));
}

fn heading(app: &App) -> String {
    let Body::Scene(framed) = app.view() else { panic!("no scene") };
    format!("{}: {}", app.header_title(), framed.whole_heading())
}

#[test]
fn playing_stops_at_the_first_wrong_cell_at_any_speed_and_can_go_on() {
    let (mut app, _) = replaying(4);
    app.keys("Space").send(Event::Tick(Duration::from_secs(60)));
    assert_eq!(heading(&app), "mine.py: Step 4/10 · first wrong cell");
    assert!(!app.session.player.is_playing());
    app.keys("Space").send(Event::Tick(Duration::from_secs(60)));
    assert_eq!(heading(&app), "mine.py: Step 10/10 · answer");
}

#[test]
fn a_save_keeps_the_place_even_by_way_of_an_error() {
    let (mut app, file) = replaying(4);
    app.keys("] ]");
    save(&mut app, &file, Err("mine.py does not compile"));
    assert_eq!(app.dialog().unwrap().above[0].to_string(), "mine.py does not compile");
    save(&mut app, &file, Ok(99));
    assert!(app.dialog().is_none());
    assert_eq!(heading(&app), "mine.py: Step 4/10 · filling");
}

#[test]
fn it_follows_the_user_to_other_dungeons() {
    let (mut app, _) = replaying(2);
    app.keys("t");
    assert_eq!(heading(&app), "mine.py: Step 0/3");
    app.keys("e r").send(Event::Key(Key::Ctrl('r')));
    app.keys("End");
    assert_eq!(heading(&app), "mine.py: Step 5/5 · answer");
    assert_eq!(heading(app.keys("d 1 d")), "mine.py: Step 0/10");
}

#[test]
fn it_comes_back_after_another_mode_or_approach() {
    let (mut app, _) = replaying(4);
    for keys in ["] ] z Esc", "v Esc", "a Down Enter Right Esc"] {
        assert_eq!(heading(app.keys(keys)), "mine.py: Step 4/10 · first wrong cell", "{keys}");
    }
    assert!(!heading(app.keys("a Enter")).contains("mine.py"));
}

#[test]
fn the_command_line_and_an_export_are_of_the_replay() {
    let (mut app, _) = replaying(4);
    assert_eq!(heading(&app.keys("Right").snapshot()), "mine.py: Step 1/10 · filling");
    let line = &app.keys("y").asked_command.as_ref().unwrap().line;
    assert_eq!(line, "dungeon replay mine.py --example classic --step 1");
}

#[test]
fn a_key_asks_why_it_fails() {
    let dialog = replaying(4).0.keys("h").dialog().unwrap();
    assert_eq!(dialog.above[0].to_string(), "It is one too high.");
}

#[test]
fn a_key_switches_between_the_learners_tables() {
    assert!(replaying(4).0.keys("m").notice.as_ref().unwrap().contains("only one table"));

    let (mut app, saved) = replaying(4);
    let mut both = run(&app.session.solved.dungeon, 4);
    both.replay.other_tables.push(run(&app.session.solved.dungeon, 99).replay.table);
    app.begin_replay("mine.py".into(), saved, both, None);
    assert_eq!(heading(app.keys("] ] m")), "mine.py: Step 4/10 · filling");
    assert_eq!(heading(app.keys("m")), "mine.py: Step 4/10 · first wrong cell");
}

#[test]
fn the_arrows_scroll_the_code_until_the_next_step() {
    let (mut app, _) = replaying(4);
    let first_lines = ["Down Down", "Up", "Right"].map(|keys| {
        let Body::Scene(framed) = app.keys(keys).view() else { panic!("no scene") };
        framed.code.unwrap().scrolled_to
    });
    assert_eq!(first_lines, [Some(2), Some(1), None]);
}
