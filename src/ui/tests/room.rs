//! What the layout promises: room for what is being read, and no word cut or covered.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{assert_narrates, assert_shows, frame, monkey, screen, stepping, text_of};
use crate::app::tests::{app_on, example};
use crate::app::{App, Body, FramedScene};
use crate::approach::APPROACHES;
use crate::dungeon::Size;
use crate::generate::{Difficulty, Recipe};
use crate::named::VariantArray;
use crate::scene::{Code, Language};
use crate::ui::board::Detail;
use crate::ui::painter::Painter;
use crate::ui::panes::Panes;
use crate::ui::screen::is_too_small;
use crate::ui::{Audience, Theme, draw};

const SIZES: [(u16, u16); 4] = [(80, 24), (100, 15), (120, 30), (160, 45)];

#[test]
fn no_word_is_cut_or_covered_in_any_view_at_any_size() {
    monkey(150, |_| {}, assert_all_is_whole);
}

fn assert_all_is_whole(app: &App, buffer: &Buffer) {
    let Rect { width, height, .. } = buffer.area;
    if is_too_small(buffer.area) || app.is_blanked {
        return;
    }
    let screen = text_of(buffer);
    let cut = draw(app, &mut Buffer::empty(buffer.area), Audience::User).cut;
    assert!(cut.is_empty(), "{cut:?} in\n{screen}");
    app.notice.iter().for_each(|notice| assert_shows(&screen, notice));
    if let (Body::Scene(framed), None) = (app.view(), app.dialog())
        && SIZES.iter().any(|least| width >= least.0 && height >= least.1)
    {
        assert_narrates(&screen, &framed.scene);
    }
}

#[test]
fn a_laptop_shows_the_whole_listing_with_its_values_and_the_figures() {
    let mut app = example("classic");
    for step in 0..=9 {
        app.session.player.seek(step);
        let screen = screen(&mut app, 120, 30);
        let Body::Scene(framed) = app.view() else { unreachable!() };
        assert!(screen.contains(&framed.scene.formula.to_string()), "{screen}");
        assert!(screen.lines().take(15).any(|row| row.contains("▄ ▄ ▄")), "no demon in\n{screen}");
        for line in framed.code.unwrap().lines {
            let value = line.values.0.last().map_or("", |(_, value)| value);
            let text = line.text.to_string();
            let shows = |row: &str| row.contains(text.trim()) && row.ends_with(value);
            assert!(screen.lines().any(shows), "{text}\n{screen}");
        }
    }
}

/// The body alone, with a function of `count` lines as the learner's code.
fn own_code(count: usize, scrolled_to: Option<usize>, width: u16, height: u16) -> String {
    let source: String =
        (0..count).map(|line| format!("    step{line}_{}\n", "x".repeat(45))).collect();
    let code = Code { scrolled_to, ..Code::from_source("mine.py", &source) };
    let app = example("one-room");
    let mut framed = FramedScene::new("", app.session.player.scene(false));
    framed.scene.sentences = vec!["One.".into(); 4];
    framed.scene.own_code = Some(code.clone());
    framed.code = Some(code);
    let area = Rect::new(0, 0, width, height - 3);
    let mut buffer = Buffer::empty(area);
    let mut painter = Painter::new(&mut buffer, Theme::of(app.session.settings), true);
    Panes::new(&app, &framed, true).draw(&mut painter, area, 0);
    text_of(&buffer)
}

#[test]
fn the_learners_function_is_whole_where_it_can_fit_and_otherwise_scrolls() {
    for ((width, height), count) in SIZES.into_iter().zip([14, 12, 27, 42]) {
        let screen = own_code(count, None, width, height);
        assert!((0..count).all(|line| screen.contains(&format!("step{line}_"))), "{screen}");
        for top in [0, 30, 99] {
            let screen = own_code(100, Some(top), width, height);
            assert!(screen.contains(&format!("step{top}_")) && screen.contains("One."), "{screen}");
            assert_eq!(screen.contains("step29_"), top == 0 && height > 30, "{screen}");
        }
    }
}

fn tricky(rows: usize, cols: usize, seed: u64) -> App {
    app_on(Recipe::at(Difficulty::Tricky, Size::new(rows, cols), seed).generate().unwrap())
}

/// The form of the cells and their height.
fn cells(app: &mut App, width: u16, height: u16) -> (Detail, usize) {
    let fit = frame(app, width, height).1.fit.unwrap();
    (fit.detail, fit.cell_height)
}

#[test]
fn a_laptop_folds_the_listing_to_its_running_loop_for_figures_or_walls() {
    for (rows, cols, detail) in [(4, 5, Detail::Picture), (5, 6, Detail::Low)] {
        for (seed, &language) in (1..).zip(Language::VARIANTS) {
            let mut app = tricky(rows, cols, seed);
            app.session.settings.language = language;
            for step in 0..=app.session.player.last_step() {
                app.session.player.seek(step);
                assert_eq!(cells(&mut app, 120, 30).0, detail, "{}", screen(&mut app, 120, 30));
            }
            app.session.player.seek(rows * cols);
            let screen = screen(&mut app, 120, 30);
            let listing = app.session.approach.listing(language).tagged_lines();
            for (line, tags) in listing {
                if ["rows", "columns", "compare", "write"].iter().any(|tag| tags.contains(tag)) {
                    assert!(screen.contains(line.trim()), "{line}\n{screen}");
                }
            }
        }
    }
}

#[test]
fn a_projector_has_large_numerals_in_the_rooms_and_keeps_them_through_a_what_if() {
    for (width, height) in [(80, 24), (120, 30), (160, 45)] {
        for mut app in [example("classic"), tricky(4, 4, 3), tricky(4, 5, 3)] {
            let before = cells(app.keys("p g 6 Enter Right Left"), width, height);
            assert!(before.0.has_numerals(), "{}", screen(&mut app, width, height));
            for keys in ["e", "-9"] {
                let during = cells(app.keys(keys), width, height);
                assert_eq!(during, before, "{}", screen(&mut app, width, height));
            }
        }
    }
}

#[test]
fn the_projector_at_80_by_24_has_the_memo_the_large_formula_and_the_footer() {
    let mut app = stepping("classic", "memo");
    app.session.settings.present = true;
    for step in 1..=app.session.player.last_step() {
        app.session.player.seek(step);
        let screen = screen(&mut app, 80, 24);
        let formula = app.session.player.scene(false).formula;
        let (above, _) = screen.split_once(&formula.to_string()).unwrap();
        assert!(above.lines().rev().take(4).any(|row| row.matches('▄').count() > 4), "{screen}");
        assert_shows(above, "memo");
        assert_shows(&screen, format!("Step {step}/ menu"));
    }
}

#[test]
fn every_approach_stands_beside_the_dungeon_and_the_menus_sections_beside_each_other() {
    for ((width, height), keys) in SIZES.into_iter().flat_map(|it| [(it, "v"), (it, "p v")]) {
        let mut app = example("classic");
        let list = screen(app.keys(keys), width, height);
        APPROACHES.iter().for_each(|approach| assert_shows(&list, approach.name));
        assert!(list.lines().any(|row| row.find("table").is_some_and(|at| at > 30)), "{list}");
        let menu = screen(app.keys("Tab"), width, height);
        assert!(menu.lines().any(|row| row.contains("Do") && row.contains("Keys here")), "{menu}");
    }
}
