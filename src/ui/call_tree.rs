//! A recursion's calls as they are made. A call stands above its first child, so nothing moves as
//! the tree grows, until it outgrows the pane: then the oldest calls leave, at the left and the top.

use std::iter::successors;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::board;
use super::lettering::Scale;
use super::painter::{Painter, rect, row, sides};
use super::pixels::Patch;
use crate::dungeon::Pos;
use crate::scene::{Call, CallKind, CallTree};
use crate::text::{Ink, counted, phrase};

/// The title, and the line that says what is out of view.
const HEADINGS: usize = 2;
const WIDEST_GAP: usize = 9;

/// A call in view. Slots are counted from the right, where the newest call is.
struct Seat {
    call: Call,
    level: usize,
    slot: usize,
    /// The slots of its children in view.
    children: Vec<usize>,
}

/// The calls up to a step, laid out from the newest back until the slots run out.
struct Arrangement<'a> {
    tree: &'a CallTree<'a>,
    now: usize,
    levels: usize,
    slots: usize,
    used: usize,
    is_cut: bool,
    seats: Vec<Seat>,
}

impl<'a> Arrangement<'a> {
    fn new(tree: &'a CallTree, top: Call, now: usize, levels: usize, slots: usize) -> Self {
        let mut arrangement =
            Self { tree, now, levels, slots, used: 0, is_cut: false, seats: Vec::new() };
        arrangement.place(top, 0);
        arrangement
    }

    fn place(&mut self, call: Call, level: usize) -> usize {
        let mut children = Vec::new();
        let made = (self.tree.children)(call).into_iter().rev();
        let (now, is_lowest) = (self.now, level + 1 >= self.levels);
        for child in made.filter(|child| child.made <= now) {
            if is_lowest || self.used == self.slots {
                self.is_cut = true;
            } else {
                children.push(self.place(child, level + 1));
            }
        }
        self.used += usize::from(children.is_empty());
        let slot = self.used - 1;
        self.seats.push(Seat { call, level, slot, children });
        slot
    }
}

/// How the tree is spread over its pane.
#[derive(Clone, Copy)]
struct Spacing {
    /// For names in large numerals.
    scale: Option<Scale>,
    /// The columns and the rows of the longest name.
    name: (usize, usize),
    slot_width: usize,
    slots: usize,
    /// The rows from one level to the next.
    pitch: usize,
    levels: usize,
    /// Whether even the finished tree fits.
    is_whole: bool,
}

impl Spacing {
    fn new(
        tree: &CallTree,
        deepest: Pos,
        scale: Option<Scale>,
        (columns, rows): (usize, usize),
    ) -> Option<Self> {
        let (depth, longest) = (deepest.depth() + 1, name(deepest));
        let name = match scale {
            Some(scale) => (scale.width_of(&longest)? + 2, scale.height().div_ceil(2) + 1),
            None => (longest.len(), 1),
        };
        // The lines between the levels go first, if that lets the whole tree fit.
        let pitch = match (rows + 1) / depth {
            fitting if fitting < name.1 => name.1 + 1,
            fitting => fitting.min(name.1 + 3),
        };
        let levels = (rows.checked_sub(name.1)? / pitch + 1).min(depth);
        let most_slots = Some(columns / (name.0 + 1)).filter(|&slots| slots > 0)?;
        let finished = Arrangement::new(tree, tree.root, usize::MAX, levels, most_slots);
        let slots = if finished.is_cut { most_slots } else { finished.used };
        let slot_width = (columns / slots).min(name.0 + WIDEST_GAP);
        Some(Self { scale, name, slot_width, slots, pitch, levels, is_whole: !finished.is_cut })
    }
}

pub fn draw(painter: &mut Painter, pane: Rect, tree: &CallTree, is_projected: bool) {
    let [x, y, width, height] = sides(pane);
    let room = (width.saturating_sub(2), height.saturating_sub(HEADINGS));
    let descent = successors(Some(tree.root), |&call| (tree.children)(call).first().copied());
    let deepest = descent.last().unwrap_or(tree.root).pos;
    let numerals = Scale::within(5, painter.theme.is_ascii).next().filter(|_| is_projected);
    let large = Spacing::new(tree, deepest, numerals, room).filter(|spacing| spacing.is_whole);
    let Some(spacing) = large.or_else(|| Spacing::new(tree, deepest, None, room)) else { return };
    let Spacing { name, slot_width, slots, pitch, levels, .. } = spacing;
    let (wide, high) = (slots * slot_width, (levels - 1) * pitch + name.1);
    let (left, top) = (x + (width - wide) / 2, y + HEADINGS + (room.1 - high) / 2);

    // A level stays free under the call at hand, for those that it has just made.
    let hidden =
        (tree.stack.len() + 1).saturating_sub(levels.max(2)).min(deepest.depth() + 1 - levels);
    let root = tree.stack.get(hidden).copied().unwrap_or(tree.root);
    let arrangement = Arrangement::new(tree, root, tree.now, levels, slots);
    headings(painter, rect(x, top - HEADINGS, width, HEADINGS), &arrangement, hidden);
    let column = |slot: usize| left + (arrangement.used - 1 - slot) * slot_width;
    for seat in &arrangement.seats {
        let corner = (column(seat.slot), top + seat.level * pitch);
        for (&slot, child) in seat.children.iter().zip(made_children(tree, seat.call)) {
            branch(painter, tree, child, spacing, corner, column(slot));
        }
        write_call(painter, tree, seat.call, spacing, corner);
    }
}

/// From the call at `(x, y)` to `child`, which starts in the column `child_x` a level down.
fn branch(
    painter: &mut Painter,
    tree: &CallTree,
    child: Call,
    spacing: Spacing,
    (x, y): (usize, usize),
    child_x: usize,
) {
    let (style, (name_width, name_height)) = (branch_style(painter, tree, child), spacing.name);
    let (stem_x, middle) = (child_x + (name_width - 1) / 2, y + name_height / 2);
    if child_x > x {
        painter.write(x + 1, middle, &format!("{}╮", "─".repeat(stem_x - x - 1)), style);
    }
    let stem = if child.kind == CallKind::Hit { '┆' } else { '│' };
    (middle + 1..y + spacing.pitch).for_each(|y| painter.glyph(stem_x, y, stem, style));
}

/// Its room, and where there is space, what it returned.
fn write_call(
    painter: &mut Painter,
    tree: &CallTree,
    call: Call,
    spacing: Spacing,
    (x, y): (usize, usize),
) {
    let (name, style) =
        (name(call.pos), painter.theme.page().patch(call_style(painter, tree, call)));
    if let Some(scale) = spacing.scale {
        let plate = rect(x, y, spacing.name.0, spacing.name.1);
        painter.blank(plate, style);
        let place =
            Patch::from(plate).centred(scale.width_of(&name).unwrap_or_default(), scale.height());
        let colour =
            if painter.theme.palette.is_some() { style } else { call_style(painter, tree, call) };
        scale.write(painter, place, &name, colour);
        return;
    }
    let with_result = format!("{name}={}", (tree.result)(call.pos));
    let has_room = with_result.len().max(spacing.name.0 + "=99".len()) < spacing.slot_width;
    painter.write(
        x,
        y,
        if has_room && call.returns <= tree.now { &with_result } else { &name },
        style,
    );
}

/// The newest first, as they are laid out.
fn made_children(tree: &CallTree, call: Call) -> impl Iterator<Item = Call> {
    (tree.children)(call).into_iter().rev().filter(|child| child.made <= tree.now)
}

fn headings(painter: &mut Painter, area: Rect, arrangement: &Arrangement, hidden: usize) {
    let has = |kind| arrangement.seats.iter().any(|seat| seat.call.kind == kind);
    let key = match (has(CallKind::Repeat), has(CallKind::Hit)) {
        (true, _) => phrase!["  ", Ink::Bad.of("■"), Ink::Muted.of(" solved again")],
        (_, true) => phrase!["  ", Ink::Good.of("┆"), Ink::Muted.of(" answered by the memo")],
        _ => phrase![],
    };
    board::title(painter, row(area, 0), &"Call tree".into(), &key);
    let note = match hidden {
        0 if arrangement.is_cut => "older calls are out of view".into(),
        0 => String::new(),
        _ => format!("under {}", counted(hidden, "more call")),
    };
    painter.centred(row(area, 1), &Ink::Muted.of(note));
}

fn name(pos: Pos) -> String {
    format!("{},{}", pos.row, pos.col)
}

fn ink(tree: &CallTree, call: Call) -> Ink {
    match call.kind {
        CallKind::Repeat => Ink::Bad,
        CallKind::Hit => Ink::Good,
        CallKind::First if call.returns >= tree.now => Ink::Rival,
        CallKind::First => Ink::Plain,
    }
}

/// The calls that wait on the stack are lit as their rooms are in the dungeon.
fn call_style(painter: &Painter, tree: &CallTree, call: Call) -> Style {
    painter.theme.style(match call {
        _ if tree.stack.last() == Some(&call) => Ink::Current,
        _ if call.made > tree.now => Ink::Muted,
        _ if call.returns > tree.now => Ink::Rival,
        _ => ink(tree, call),
    })
}

fn branch_style(painter: &Painter, tree: &CallTree, child: Call) -> Style {
    match ink(tree, child) {
        Ink::Plain => painter.theme.faint(),
        ink => painter.theme.stroke(ink),
    }
}
