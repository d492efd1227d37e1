//! What the look promises: contrast, whole dungeons, and motion that leaves no trace.

use std::collections::HashSet;
use std::time::Duration;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::{frame, monkey, screen, stepping, text_of};
use crate::app::tests::{app_on, example};
use crate::app::{App, Background, ColourDepth, ThemeName};
use crate::approach::APPROACHES;
use crate::dungeon::Size;
use crate::generate::{Dice, Recipe};
use crate::named::VariantArray;
use crate::scene::{Border, Content};
use crate::text::{Ink, Phrase};
use crate::ui::Theme;
use crate::ui::board::{self, Fitting};
use crate::ui::painter::Painter;

const COLOURED: [(ThemeName, ColourDepth); 5] = [
    (ThemeName::Dark, ColourDepth::TrueColour),
    (ThemeName::Dark, ColourDepth::Indexed),
    (ThemeName::Light, ColourDepth::TrueColour),
    (ThemeName::Light, ColourDepth::Indexed),
    (ThemeName::HighContrast, ColourDepth::Indexed),
];

/// As WCAG defines it. The first 16 colours are the user's own, so a palette may not use them.
fn luminance(colour: Color) -> f64 {
    let channels = match colour {
        Color::Rgb(red, green, blue) => [red, green, blue],
        Color::Indexed(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Indexed(cube @ 16..) => {
            [36, 6, 1].map(|unit| [0, 95, 135, 175, 215, 255][usize::from((cube - 16) / unit % 6)])
        }
        other => panic!("{other:?} looks different in every terminal"),
    };
    let [red, green, blue] = channels.map(|channel| match f64::from(channel) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        bright => ((bright + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

fn contrast(first: Color, second: Color) -> f64 {
    let [first, second] = [first, second].map(|colour| luminance(colour) + 0.05);
    first.max(second) / first.min(second)
}

fn assert_legible(buffer: &Buffer) {
    let is_letter = |cell: &&Cell| cell.symbol().chars().any(char::is_alphanumeric);
    for cell in buffer.content.iter().filter(is_letter) {
        assert!(contrast(cell.fg, cell.bg) >= 4.5, "{cell:?} in\n{}", text_of(buffer));
    }
}

#[test]
fn every_letter_and_digit_has_a_contrast_of_4_5() {
    for (theme, depth) in COLOURED {
        let dress = |app: &mut App| {
            (app.session.settings.theme, app.session.settings.depth) = (theme, depth);
        };
        monkey(60, dress, |_, buffer| assert_legible(buffer));
        for (name, approach) in APPROACHES.iter().flat_map(|it| [("ties", it), ("maze", it)]) {
            let mut app = stepping(name, approach.name);
            dress(&mut app);
            for share in [2, 5, 6] {
                app.session.player.seek(app.session.player.last_step() * share / 6);
                assert_legible(&frame(&mut app, 80, 24).0);
            }
        }
    }
}

/// Large numerals are pixels and not letters, so they are held to it by their colours.
#[test]
fn every_number_stands_out_from_every_tint() {
    for (theme, depth) in COLOURED {
        let mut settings = example("classic").session.settings;
        (settings.theme, settings.depth) = (theme, depth);
        let palette = Theme::of(settings).palette.unwrap();
        let shades = [palette.shade, palette.path_shade, palette.rival_shade, palette.surface];
        let mut pairs = vec![
            (palette.demon, [&palette.demon_rooms[..], &[palette.shade]].concat()),
            (palette.potion, [&palette.potion_rooms[..], &[palette.shade]].concat()),
            (palette.text, [palette.cells, shades].concat()),
            (palette.winner.line, vec![palette.winner_shade]),
            (palette.loser.line, vec![palette.surface]),
        ];
        for highlight in Ink::VARIANTS.iter().filter_map(|&ink| palette.highlight_of(ink)) {
            pairs.push((highlight.fill, palette.on_fill.to_vec()));
        }
        for (colour, others) in pairs {
            for other in others {
                assert!(contrast(colour, other) >= 4.5, "{colour:?} on {other:?} in {theme:?}");
            }
        }
    }
}

#[test]
fn no_two_highlights_share_a_colour() {
    for (theme, depth) in COLOURED {
        let mut settings = example("classic").session.settings;
        (settings.theme, settings.depth) = (theme, depth);
        let palette = Theme::of(settings).palette.unwrap();
        let highlights = Ink::VARIANTS.iter().filter_map(|&ink| palette.highlight_of(ink));
        let fills: Vec<_> = highlights.map(|highlight| highlight.fill).collect();
        let distinct: HashSet<_> = fills.iter().collect();
        assert_eq!(distinct.len(), fills.len(), "{theme:?}");
    }
}

#[test]
fn an_arrow_of_the_compact_table_touches_only_its_own_number() {
    for cols in 5..12 {
        let mut app = app_on(Recipe::new(Size::new(15, cols), 3).generate().unwrap());
        let screen = screen(app.keys("End"), 80, 24);
        let after_arrows: Vec<_> = screen.split(['→', '↓']).skip(1).collect();
        assert!(after_arrows.len() > 40, "{screen}");
        assert!(!after_arrows.iter().any(|it| it.starts_with(char::is_numeric)), "{screen}");
    }
}

#[test]
fn auto_follows_the_terminal() {
    let mut app = example("classic");
    for (background, is_bright) in [(Background::Dark, false), (Background::Light, true)] {
        app.session.settings.background = background;
        assert_eq!(luminance(frame(&mut app, 80, 24).0[(0, 5)].bg) > 0.5, is_bright);
    }
}

#[test]
fn a_frame_at_rest_depends_only_on_its_step() {
    for approach in APPROACHES {
        let [mut stepped, mut jumped] = [approach; 2].map(|it| stepping("classic", it.name));
        for step in 1..=stepped.session.player.last_step().min(16) {
            stepped.keys("Right");
            for _ in 0..2 {
                frame(&mut stepped, 120, 30);
                let settings = stepped.session.settings;
                stepped.session.player.tick(Duration::from_millis(125), settings);
            }
            jumped.keys("End").session.player.seek(step);
            assert_eq!(stepped.session.player.next_tick(), None);
            assert_eq!(frame(&mut stepped, 120, 30).0, frame(&mut jumped, 120, 30).0);
        }
    }
}

#[test]
fn a_number_travels_the_clamp_lifts_and_the_knight_walks_unless_motion_is_off() {
    let at = |step, progress, no_motion| {
        let mut app = example("classic");
        app.session.settings.no_motion = no_motion;
        app.session.player.seek(step);
        app.session.player.motion = progress;
        frame(&mut app, 80, 24).0
    };
    for step in [2, 6, 11] {
        let frames = [Some(0.2), Some(0.7), None].map(|progress| at(step, progress, false));
        assert!(frames[0] != frames[1] && frames[1] != frames[2], "step {step}");
        assert_eq!(at(step, Some(0.2), true), frames[2]);
    }
    // 6 - 30, before the clamp has lifted it.
    let lifting = text_of(&at(2, Some(0.46), false));
    assert!(lifting.contains("-24") && !text_of(&at(2, None, false)).contains("-24"), "{lifting}");
}

#[test]
fn the_whole_dungeon_is_shown_wherever_it_can_fit() {
    for (rows, cols, width, height) in [(12, 14, 160, 45), (15, 6, 80, 24), (34, 15, 160, 45)] {
        let mut app = app_on(Recipe::new(Size::new(rows, cols), 3).generate().unwrap());
        for keys in ["Right", "End"] {
            let window = frame(app.keys(keys), width, height).1.window;
            assert_eq!(window.map(|window| window.size), Some(Size::new(rows, cols)), "{keys}");
        }
    }
}

#[test]
fn brackets_are_only_for_screens_without_frames() {
    let mut app = example("classic");
    app.keys("g 6 Enter");
    let has_brackets = |app: &mut App| {
        let screen = screen(app, 80, 24);
        ["[11]", "{1}", "(5)"].map(|mark| screen.contains(mark))
    };
    assert_eq!(has_brackets(&mut app), [false; 3]);
    app.session.settings.ascii = true;
    assert_eq!(has_brackets(&mut app), [true; 3]);
    (app.session.settings.ascii, app.session.settings.theme) = (false, ThemeName::Mono);
    assert_eq!(has_brackets(&mut app), [true; 3]);
}

#[test]
fn the_knight_carries_his_health_at_every_size() {
    for (name, step, health) in [("classic", 13, 6), ("cavern", 1201, 0)] {
        let mut app = example(name);
        app.session.player.seek(step);
        let solved = &app.session.solved;
        let first = solved.answer() + solved.dungeon.room(solved.path.rooms()[0]);
        let expected = format!("♥ {}", if health > 0 { health } else { first });
        for (width, height) in [(80, 24), (120, 30), (160, 45)] {
            let screen = screen(&mut app, width, height);
            assert!(screen.contains(&expected), "{screen}");
        }
    }
}

#[test]
fn the_heart_shows_what_a_fallen_knight_has() {
    let screen = screen(stepping("no-clamp-trap", "no-clamp").keys("End"), 120, 30);
    assert!(screen.contains("♥ -3 fallen") && screen.contains("with -3"), "{screen}");
}

#[test]
fn nothing_covers_the_number_of_a_cell() {
    let mut dice = Dice::new(20);
    for round in 0..300 {
        let size = Size::new(1 + dice.below(9), 1 + dice.below(9));
        let mut app = app_on(Recipe::new(size, round).generate().unwrap());
        app.session.settings.theme = [ThemeName::Dark, ThemeName::Mono][dice.below(2)];
        app.session.player.seek(app.session.player.last_step() - dice.below(size.route_len() + 1));
        let mut scene = app.session.player.scene(false);
        let border = Border { before: dice.below(2), after: dice.below(2) };
        scene.table.add_border(size, border, |_| Content::Infinite { is_negative: false });

        let area = Rect::new(0, 0, 30 + dice.below(130) as u16, 5 + dice.below(30) as u16);
        let Some(views) = Fitting::new(&app.session, &scene, true).views(area) else { continue };
        let mut buffer = Buffer::empty(area);
        let mut painter = Painter::new(&mut buffer, Theme::of(app.session.settings), true);
        views.iter().for_each(|view| board::draw(&mut painter, view, &Phrase::default()));
        assert!(painter.drawn.cut.is_empty());
        for view in views.iter().filter(|view| !view.detail.has_numerals()) {
            for (pos, cell) in view.cells() {
                let shown: String = cell.positions().map(|at| buffer[at].symbol()).collect();
                let content = view.cell(pos).content;
                let is_shown = content == Content::Blank || shown.contains(&content.to_string());
                assert!(is_shown, "{content} at {pos} in\n{}", text_of(&buffer));
            }
        }
    }
}

#[test]
fn the_call_tree_keeps_the_current_call_in_view() {
    for (name, approach) in [("classic", "dfs"), ("maze", "dfs"), ("cavern", "memo")] {
        let mut app = stepping(name, approach);
        let last = app.session.player.phases.all()[0].last;
        for step in (1..=last).step_by(last.div_ceil(40)) {
            app.session.player.seek(step);
            let focus = app.session.player.scene(false).focus;
            let buffer = frame(&mut app, 80, 24).0;
            let lit = Theme::of(app.session.settings).style(Ink::Current).bg;
            let cells = buffer.content[..80 * 16].iter().filter(|cell| Some(cell.bg) == lit);
            let text: String = cells.map(|cell| cell.symbol()).collect();
            assert!(text.contains(&format!("{},{}", focus.row, focus.col)), "{}", text_of(&buffer));
        }
    }
}
