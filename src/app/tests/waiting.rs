//! Slow work: the keys that wait for it, and the ones that do not.

use super::*;
use crate::dungeon::Size;
use crate::generate::Recipe;

/// Too large for its work to be done on the spot.
fn large() -> App {
    let loaded = Loaded::random(Recipe::new(Size::new(250, 250), 1)).unwrap();
    App::new(Session::new(loaded, Settings::default()), 1)
}

impl App {
    /// Presses a key, and keeps any job that it starts from running.
    fn hold(&mut self, key: Key) -> Vec<Job> {
        jobs_of(self.update(Event::Key(key)))
    }

    fn release(&mut self, jobs: Vec<Job>) {
        for job in jobs {
            self.send(job.run(|_| {}));
        }
    }
}

fn jobs_of(effects: Vec<Effect>) -> Vec<Job> {
    let job = |effect| if let Effect::Run(job) = effect { Some(job) } else { None };
    effects.into_iter().filter_map(job).collect()
}

#[test]
fn keys_wait_their_turn_and_none_is_dropped() {
    let mut app = large();
    let jobs = app.hold(Key::Char('n'));
    assert_eq!(app.job_with_progress_bar().unwrap().label, "Generating");
    for key in "e]]]]]r]".chars() {
        assert!(app.hold(Key::Char(key)).is_empty());
    }
    assert_eq!(app.mode(), ModeName::Watch);
    app.release(jobs);

    let mut by_hand = large();
    let room = by_hand.keys("n").session.solved.dungeon[Pos::START];
    assert_eq!(app.session.solved.dungeon[Pos::START], room + 5);
    assert_eq!(app.rooms(), by_hand.keys("e ]]]]] r ]").rooms());
    assert!(app.job_with_progress_bar().is_none() && app.next_tick().is_none());
}

#[test]
fn esc_cancels_the_work_and_the_keys_typed_ahead() {
    for (before, slow) in [("", 'n'), ("e", 'r'), ("e", '['), ("a", '5'), ("n", 'b')] {
        let mut app = large();
        let state = |app: &App| (app.rooms(), app.session.name(), app.session.approach.name);
        let unchanged = state(app.keys(before));
        let jobs = app.hold(Key::Char(slow));
        assert!(!jobs.is_empty(), "{slow}");
        app.hold(Key::Char('q'));
        app.hold(Key::ESC);
        assert!(app.job_with_progress_bar().is_none());
        app.release(jobs);
        assert!(state(&app) == unchanged && app.notice.as_deref() == Some("Cancelled."), "{slow}");
    }
}

#[test]
fn ctrl_c_does_not_wait() {
    let quits = |effects: Vec<Effect>| effects.iter().any(|effect| matches!(effect, Effect::Quit));
    let mut app = large();
    app.hold(Key::Char('n'));
    assert!(quits(app.update(Event::Key(Key::INTERRUPT))));

    // A write has a moment to end by itself, and no longer.
    let mut app = example("classic");
    app.keys("x").hold(Key::ENTER);
    assert!(!quits(app.update(Event::Key(Key::INTERRUPT))));
    assert!(quits(app.update(Event::Tick(Duration::from_millis(100)))));
}

#[test]
fn the_comparison_fills_in_row_by_row_and_stops_when_it_is_left() {
    let answers = |app: &App| {
        let Body::Scene(framed) = app.view() else { panic!("no boards") };
        let rows = framed.list.unwrap().rows;
        rows.iter().take(2).map(|row| row[2].to_string()).collect::<Vec<_>>()
    };
    let mut app = large();
    let first = app.hold(Key::Char('v')).pop().unwrap();
    assert_eq!(answers(&app), ["...", "..."]);
    let second = jobs_of(app.update(first.run(|_| {}))).pop().unwrap();
    assert_eq!(answers(&app), [app.session.solved.answer().to_string(), "...".into()]);
    app.hold(Key::ESC);
    assert!(jobs_of(app.update(second.run(|_| {}))).is_empty());
    assert_eq!(app.mode(), ModeName::Watch);
}

#[test]
fn a_large_pasted_dungeon_comes_back() {
    let mut app = example("classic");
    let pasted = Dungeon::filled(Size::new(400, 400), -3).to_string();
    app.send(Event::Paste(pasted.clone()));
    assert!(app.keys("d 1 d 2 b b").rooms() == pasted);
}

#[test]
fn a_window_too_small_to_read_takes_no_key_but_to_quit() {
    let mut app = example("classic");
    app.keys("e 9 Esc")
        .send(Event::Drawn(FrameReport { is_cramped: true, ..FrameReport::default() }));
    assert!(app.keys("x n d").dialog().is_none() && app.rooms().starts_with("[[9,"));
    assert!(matches!(app.send(Event::Key(Key::Char('q')))[..], [Effect::Quit, ..]));
    assert!(app.session.history.is_unsaved(), "the edits are left to be rescued");
}

#[test]
fn a_motion_runs_on_the_clock_until_a_key_cuts_it_short() {
    let mut app = example("classic");
    assert_eq!(app.keys("Right").session.player.motion, Some(0.0));
    app.send(Event::Tick(MOTION / 2));
    assert_eq!(app.session.player.motion, Some(0.5));
    app.send(Event::Tick(MOTION / 2));
    assert!(app.next_tick().is_none() && app.send(Event::Tick(MOTION)).is_empty());
    for key in [Key::Char('T'), Key::OTHER] {
        app.keys("Right").send(Event::Key(key));
        assert_eq!(app.session.player.motion, None);
    }
    app.session.settings.no_motion = true;
    assert_eq!(app.keys("Right").session.player.motion, None);
}
