use super::*;
use crate::app::App;
use crate::app::activity::Activity;
use crate::app::tests::example;
use crate::approach::tests::brute_force;
use crate::dungeon::{Grid, Move, Pos};
use crate::generate::Trap;
use crate::scene::Content;
use crate::solution::{Formula, Miscalculation};

fn practising(record: &PracticeRecord, seed: u64) -> App {
    let mut app = example("classic");
    app.activity =
        Activity::Practice(Box::new(Practice::new(record.clone(), seed, &mut app.session)));
    app
}

fn practice(app: &App) -> &Practice {
    let Activity::Practice(practice) = &app.activity else { panic!("no practice") };
    practice
}

fn skill_at_hand(app: &App) -> Option<Skill> {
    practice(app).exercise.as_ref().map(|exercise| exercise.0)
}

/// The table on screen, with 0 where it has no number, and the cell in focus.
fn shown_table(app: &App) -> (Grid<i64>, Pos) {
    let Body::Scene(framed) = app.view() else { panic!("no exercise") };
    let number = |pos| match (framed.scene.table.cell)(pos).content {
        Content::Number(number) => number,
        _ => 0,
    };
    (Grid::from_fn(framed.scene.size, number), framed.scene.focus)
}

/// The keys of a learner who works from the screen, and gets it right or wrong on purpose.
fn keys_for(app: &App, skill: Skill, is_right: bool) -> String {
    let (solved, (shown, focus)) = (&app.session.solved, shown_table(app));
    let key = |way| if way == Move::Down { "Down " } else { "Right " };
    match skill {
        Skill::FillCell => {
            let cell = Formula::at(&solved.dungeon, &shown, focus);
            let answer = format!("{} {}Enter", cell.value(), cell.way().map_or("", key));
            if is_right { answer } else { "h h".into() }
        }
        Skill::FindError => {
            let cells = || solved.size().positions();
            let wrong: Vec<_> = cells().filter(|&pos| shown[pos] != solved.table[pos]).collect();
            let breaks_rule =
                |&pos: &Pos| Formula::at(&solved.dungeon, &shown, pos).value() != shown[pos];
            assert_eq!(cells().filter(breaks_rule).collect::<Vec<_>>(), wrong);
            assert_eq!(wrong.len(), 1);
            let pick = cells().find(|&pos| (pos == wrong[0]) == is_right).unwrap();
            "Up ".repeat(focus.row - pick.row) + &"Left ".repeat(focus.col - pick.col) + "Enter"
        }
        Skill::FindLine => {
            let Some((_, Exercise::FindLine(exercise))) = &practice(app).exercise else { panic!() };
            assert!(shown != solved.table, "the miscalculation shows in the table");
            let line = exercise.wrong.index(app.session.settings.language);
            "Down ".repeat(line + usize::from(!is_right)) + "Enter"
        }
        Skill::PickRoute => {
            assert!(is_right);
            solved.path.rooms().windows(2).map(|pair| key(pair[0].way_to(pair[1]))).collect()
        }
        Skill::NameHealth => {
            format!("{} Enter", brute_force(&solved.dungeon) + i64::from(!is_right))
        }
    }
}

/// Goes through a round, and gives each exercise's skill and number of rooms.
fn round(app: &mut App, weakness: Option<Skill>) -> Vec<(Skill, usize)> {
    let mut asked = Vec::new();
    while let Some(skill) = skill_at_hand(app) {
        assert!(Trap::NoClamp.is_wrong_on(&app.session.solved.dungeon));
        asked.push((skill, app.session.solved.size().rooms()));
        let keys = keys_for(app, skill, Some(skill) != weakness);
        app.keys(&keys).keys("Enter");
    }
    asked
}

fn summary(app: &App) -> String {
    let Body::Panel(panel) = app.view() else { panic!("no summary") };
    panel.below.iter().fold(panel.title, |text, line| format!("{text}\n{line}"))
}

#[test]
fn right_answers_bring_larger_dungeons_and_nothing_to_revisit() {
    for seed in 0..10 {
        let mut app = practising(&PracticeRecord::default(), seed * 100);
        let first = round(&mut app, None);
        assert!(summary(&app).contains("12 of 12") && summary(&app).contains("nothing to revisit"));
        let second = round(app.keys("Enter"), None);
        let rooms = |asked: &[(Skill, usize)]| asked.iter().map(|one| one.1).sum::<usize>();
        assert!(rooms(&second[..4]) > rooms(&first[..4]));
        let record = practice(&app).record.clone();
        assert_eq!(app.memory.practice, record);
    }
}

#[test]
fn a_weak_skill_comes_up_most_and_is_named_at_the_end() {
    for weakness in [Skill::FillCell, Skill::FindError, Skill::FindLine, Skill::NameHealth] {
        let mut times = 0;
        for seed in 0..10 {
            let mut app = practising(&PracticeRecord::default(), seed * 100);
            times += round(&mut app, Some(weakness)).iter().filter(|one| one.0 == weakness).count();
            let (summary, name) = (summary(&app), weakness.description());
            let (can, revisit) = summary.split_once("To revisit").unwrap();
            assert!(
                can.contains("pick the route") && !can.contains(name) && revisit.contains(name)
            );
        }
        // An even share would be 24, and no kind may come three times running.
        assert!(times > 36, "{weakness:?}: {times}");
    }
}

#[test]
fn a_miscalculation_brings_cells_that_invite_it_until_it_is_made_good() {
    let clamped_cells = |miscalculations: Vec<Miscalculation>| {
        let mut record = PracticeRecord::default();
        record.miscalculations = miscalculations;
        let is_clamped = |&seed: &u64| {
            let mut app = practising(&record, seed);
            let is_clamped = app.session.solved.formula(shown_table(&app).1).unclamped() < 1;
            let keys = keys_for(&app, Skill::FillCell, true);
            let left = &practice(app.keys(&keys)).record.miscalculations;
            assert_eq!(left.is_empty(), is_clamped || record.miscalculations.is_empty());
            is_clamped
        };
        (0..60).filter(is_clamped).count()
    };
    assert!(clamped_cells(vec![Miscalculation::ForgotClamp]) > clamped_cells(Vec::new()) * 3 / 2);
}

#[test]
fn it_can_be_left_early_and_the_dungeon_before_it_comes_back() {
    let mut app = example("ties");
    assert!(summary(app.keys("P h h Esc")).contains("0 of 1"));
    assert_eq!(app.keys("Esc b").session.name(), "ties");
}

#[test]
fn no_kind_comes_three_times_running_even_across_rounds() {
    for seed in 0..10 {
        let mut app = practising(&PracticeRecord::default(), seed * 100);
        let mut asked = round(&mut app, Some(Skill::FillCell));
        asked.extend(round(app.keys("Enter"), Some(Skill::FillCell)));
        assert!(asked.chunk_by(|a, b| a.0 == b.0).all(|run| run.len() <= 2), "{asked:?}");
    }
}

#[test]
fn only_the_first_level_of_picking_the_route_shows_the_table() {
    for level in 0..=4 {
        let mut app = practising(&PracticeRecord::default(), 0);
        let brief = Brief { level, miscalculations: &[], dice: Dice::new(1) };
        let exercise = Exercise::new(Skill::PickRoute, brief, &mut app.session);
        let princess = app.session.solved.size().princess();
        let content = (exercise.scene(&app.session).table.cell)(princess).content;
        assert_eq!(content == Content::Blank, level > 0);
    }
}
