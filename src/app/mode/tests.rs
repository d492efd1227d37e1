//! The questions that a class asks, by the keys that answer them.

use std::collections::HashSet;

use crate::app::tests::{app_on, example};
use crate::app::{App, Body, ModeName, Preview, ScreenSize};
use crate::approach::tests::{optimal_routes, small_dungeons};
use crate::dungeon::{Dungeon, Grid, Pos, Size};
use crate::generate::Trap;
use crate::scene::{BoardCell, Content, Scene};

fn scene(app: &App) -> Scene<'_> {
    let Body::Scene(framed) = app.view() else { panic!("no boards are on show") };
    framed.scene
}

/// The board beside the dungeon, each cell as `show` has it.
fn table(app: &App, show: impl Fn(BoardCell) -> String) -> String {
    let scene = scene(app);
    let cells: Vec<_> = scene.size.positions().map(|pos| show((scene.table.cell)(pos))).collect();
    cells.chunks(scene.size.cols).map(|row| row.join(" ")).collect::<Vec<_>>().join(" / ")
}

fn numbers(app: &App) -> String {
    table(app, |cell| format!("{}{}", if cell.changed { "*" } else { "" }, cell.content))
}

#[test]
fn a_what_if_in_mid_fill_gives_nothing_away_and_returns_to_its_step() {
    let mut app = example("classic");
    app.keys("g 6 Enter e");
    assert_eq!(app.mode.cursor(), Some(Pos::new(1, 1)));
    assert_eq!(numbers(&app), "· · 2 / · 11 5 / 1 1 6");
    let words = app.keys("-20").words();
    assert!(words.contains("- (-20)) = 21") && !words.contains("Minimum"), "{words}");
    assert_eq!(numbers(&app), "· · 2 / · *21 5 / 1 1 6");
    assert!(app.keys("Up -9").words().contains("No cell that is filled so far depends on (0,1)"));
    assert_eq!(numbers(&app), "· · 2 / · 21 5 / 1 1 6");
    assert_eq!((app.keys("Esc").mode(), app.step()), (ModeName::Watch, 6));
}

#[test]
fn a_what_if_leaves_the_pending_cell_of_a_split_step_unwritten() {
    let mut app = example("classic");
    let before = app.keys("S Right").words();
    assert!(numbers(app.keys("e -7")).ends_with('?'));
    assert_eq!(app.keys("u Esc").words(), before);
}

#[test]
fn at_either_end_an_edit_opens_on_the_first_room_with_the_live_answer() {
    for (keys, step) in [("Home", 0), ("End", 18)] {
        let mut app = example("classic");
        assert!(app.keys(keys).keys("e -3").words().contains("health: 8  (was 7)"));
        assert_eq!(app.keys("r Esc").step(), step);
    }
}

#[test]
fn every_question_returns_to_the_step_where_it_was_asked() {
    for keys in ["w w Esc", "f f Esc", "i Up Esc", "e 4 Esc", "a 9 End a 1", "a 2 e 4 Esc a 1"] {
        assert_eq!(example("ties").keys("g 6 Enter").keys(keys).step(), 6, "{keys}");
    }
    assert_eq!(example("ties").keys("a 3 Right Right a 1 a 3").step(), 2);
    assert_eq!(example("ties").keys("Right a 3 n a 1").step(), 0);
}

#[test]
fn no_clamp_opens_on_the_tables_cell_at_hand() {
    let words = example("classic").keys("Right Right a 9").words();
    assert!(words.contains("dp[2][1] = right 6 - 30 = -24") && words.contains("enter dead"));
    assert!(example("classic").keys("End a 9").words().contains("He is dead in (0,0)"));
}

#[test]
fn one_key_cycles_through_the_optimal_paths_and_their_rooms_are_shaded() {
    for dungeon in small_dungeons(60) {
        let (optimal, mut app) = (optimal_routes(&dungeon), app_on(dungeon));
        let mut seen = HashSet::new();
        for _ in &optimal {
            let rooms = scene(app.keys("w")).dungeon.trails[0].rooms.to_vec();
            assert!(optimal.contains(&rooms) && seen.insert(format!("{rooms:?}")));
        }
        let first = app.session.solved.path.rooms().to_vec();
        assert_eq!(scene(app.keys("w")).dungeon.trails[0].rooms, first);
        let (scene, used) = (scene(app.keys("Esc End")), optimal.concat());
        let shaded = Grid::from_fn(scene.size, |pos| (scene.dungeon.cell)(pos).is_shaded);
        assert_eq!(
            shaded,
            Grid::from_fn(scene.size, |pos| optimal.len() > 1 && used.contains(&pos))
        );
    }
}

#[test]
fn paths_that_were_not_counted_can_still_be_shown() {
    let mut app = app_on(Dungeon::filled(Size::new(70, 70), 0));
    assert!(app.keys("End").words().contains("looks for other optimal paths"));
    assert!(app.keys("w Left Left Right Right Right").words().contains("were not counted"));
    assert!(table(&app, |cell| cell.is_shaded.to_string()).find("false").is_none());
}

#[test]
fn a_tied_cell_says_so() {
    let mut app = app_on(Dungeon::new(2, vec![0, -1, -1, 0]));
    assert_eq!(table(app.keys("End"), |cell| cell.is_tied.to_string()), "true false / false false");
}

#[test]
fn a_finished_dungeon_says_what_is_special() {
    let mut app = example("classic");
    assert!(!app.words().contains("another way"));
    assert!(app.keys("End").words().ends_with("Would another way do? Press a.\n"));
    assert!(app.keys("e Down -4 Esc").words().contains("w shows all 2 optimal paths"));
    assert!(example("ties").keys("End").words().contains("10 optimal paths"));
}

#[test]
fn each_flawed_route_is_laid_over_the_optimal_one() {
    let mut app = example("classic");
    let words = app.keys("f").words();
    assert!(
        words.contains("best-sum says 8") && words.contains("With 7 he dies in (1,0)"),
        "{words}"
    );
    let second_rooms: Vec<_> = scene(&app).dungeon.trails.iter().map(|it| it.rooms[1]).collect();
    assert_eq!(second_rooms, [Pos::new(0, 1), Pos::new(1, 0)]);
    assert!(app.keys("f").words().contains("forward says 7, by luck."));
    assert!(app.keys("f").words().contains("With 1 he dies in (0,0)"));
    assert_eq!(app.keys("Enter").session.approach.name, "no-clamp");
}

#[test]
fn one_screen_has_every_answer_and_calls_no_flawed_one_right() {
    for key in ["a", "v", "f", "t"] {
        let mut app = example("classic");
        let Body::Scene(framed) = app.keys(key).view() else { panic!("no boards are on show") };
        let answers: Vec<_> =
            framed.list.unwrap().rows.iter().map(|row| row[2].to_string()).collect();
        assert_eq!(answers, ["7", "7", "7", "7", "7", "7 lucky", "8 wrong", "7 lucky", "1 wrong"]);
    }
    let mut app = example("classic");
    assert!(app.keys("a Up Up").words().contains("Press t for a dungeon that traps it"));
    let words = app.keys("t").words();
    assert!(words.contains("forward says") && words.contains("which is wrong"), "{words}");
}

#[test]
fn inspect_gives_the_margins_of_a_room() {
    let margins = |cell| example("classic").keys("g").keys(cell).keys("Enter").words();
    assert!(margins("0,1").contains("Any drop in its value raises the answer."));
    assert!(margins("2,2").contains("Raising it by 1 lowers the answer."));
    assert!(margins("1,1").contains("can drop without limit"));
    assert!(margins("2,1").contains("Raising it would not help."));
    let words = app_on(Dungeon::new(3, vec![-4, 9, -2])).keys("g 0,2 Enter").words();
    assert!(words.contains("can drop by 7 before the answer rises"), "{words}");
}

#[test]
fn browsing_keeps_a_finished_table_finished() {
    let mut app = example("classic");
    assert_eq!(app.keys("Right n").step(), 0);
    for keys in ["End n", "n", "b", "Left Left n", "r Enter"] {
        assert!(app.keys(keys).words().contains("Minimum starting health"), "{keys}");
    }
    assert_eq!(app.keys("d 2").step(), 0);
}

#[test]
fn after_the_classic_comes_a_tricky_dungeon_that_suits_the_window() {
    let rooms = [(80, 24), (160, 45)].map(|(columns, lines)| {
        let mut app = example("classic");
        app.session.screen = ScreenSize { columns, lines };
        assert!(app.keys("n").session.name().starts_with("tricky, seed "));
        app.session.solved.size().rooms()
    });
    assert!(9 < rooms[0] && rooms[0] < rooms[1]);
    assert_eq!(example("ties").keys("n").session.solved.size(), Size::new(4, 4));
}

#[test]
fn the_generator_previews_what_it_will_make() {
    let preview = |app: &App| {
        let Preview::Dungeon(scene) = app.preview()? else { return None };
        let rooms = scene.size.positions().map(|pos| (scene.dungeon.cell)(pos).content);
        Some(rooms.collect::<Vec<_>>())
    };
    let mut app = example("classic");
    let first = preview(app.keys("r"));
    let second = preview(app.keys("6 Down Right"));
    assert!(first.is_some() && first != second);
    let made = app.keys("Enter").session.solved.dungeon.cells().iter();
    assert_eq!(Some(made.map(|&room| Content::Room(room.into())).collect()), second);

    assert_eq!(preview(app.keys("r 1 Up Right")), None);
    assert!(app.keys("Enter").dialog().unwrap().below[0].to_string().contains("no greedy trap"));
}

#[test]
fn the_generators_range_follows_the_level_until_it_is_typed() {
    let mut app = example("classic");
    app.keys("r Up Up Up Left Enter");
    let command = app.command_line(&app.current_view()).unwrap();
    assert!(command.ends_with("--difficulty hard") && !command.contains("--min"), "{command}");
}

#[test]
fn the_seeds_that_n_and_the_generator_pick_defeat_a_forward_table() {
    let mut app = example("classic");
    let mut defeats_forward =
        |keys| Trap::Forward.is_wrong_on(&app.keys(keys).session.solved.dungeon);
    let count = ["n", "r 5 Enter", "r 4 Down 6 Enter"]
        .repeat(4)
        .into_iter()
        .filter(|keys| defeats_forward(*keys))
        .count();
    assert!(count >= 10, "{count}");
}
