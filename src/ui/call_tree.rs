//! A recursion's calls as they are made. A call stands above its first child, so nothing moves as
//! the tree grows, until it outgrows the pane: then the oldest calls leave, at the left and the top.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::board;
use super::painter::{Painter, rect, row, sides};
use crate::scene::{Call, CallKind, CallTree};
use crate::text::{Ink, counted, phrase};

/// The title, and the line that says what is out of view.
const HEADINGS: usize = 2;
const WIDEST_SLOT: usize = 12;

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

pub fn draw(painter: &mut Painter, pane: Rect, tree: &CallTree) {
    let [x, y, width, height] = sides(pane);
    let (rows, room) = (height.saturating_sub(HEADINGS), width.saturating_sub(2));
    let mut last = tree.root;
    while let Some(&child) = (tree.children)(last).first() {
        last = child;
    }
    let (depth, narrowest) = (last.pos.depth() + 1, name(last).len() + 1);
    if rows == 0 || room < narrowest {
        return;
    }
    // The lines between the levels go first, if that lets the whole tree fit.
    let pitch = match (rows + 1) / depth {
        0 => 2,
        fitting => fitting.min(4) - usize::from(fitting == 3),
    };
    let levels = rows.div_ceil(pitch).min(depth);
    let whole = Arrangement::new(tree, tree.root, usize::MAX, levels, room / narrowest);
    let slot_width = if whole.is_cut { narrowest } else { (room / whole.used).min(WIDEST_SLOT) };
    let (slots, high) = (room / slot_width, (levels - 1) * pitch + 1);
    let wide = if whole.is_cut { slots } else { whole.used } * slot_width;
    let (left, top) = (x + (width - wide) / 2, y + HEADINGS + (rows - high) / 2);

    // A level stays free under the call at hand, for those that it has just made.
    let hidden = (tree.stack.len() + 1).saturating_sub(levels.max(2)).min(depth - levels);
    let root = tree.stack.get(hidden).copied().unwrap_or(tree.root);
    let arrangement = Arrangement::new(tree, root, tree.now, levels, slots);
    headings(painter, rect(x, top - HEADINGS, width, HEADINGS), &arrangement, hidden);
    let has_results = slot_width >= narrowest + "=99".len();
    let column = |slot: usize| left + (arrangement.used - 1 - slot) * slot_width;
    for seat in &arrangement.seats {
        let (x, y) = (column(seat.slot), top + seat.level * pitch);
        let label = label(tree, seat.call, if has_results { slot_width - 1 } else { 0 });
        for (&slot, child) in seat.children.iter().zip(made_children(tree, seat.call)) {
            let style = branch_style(painter, tree, child);
            if slot != seat.slot {
                let start = x + label.chars().count();
                let corner = column(slot) + 1;
                painter.write(start, y, &format!("{}╮", "─".repeat(corner - start)), style);
            }
            let stem = if child.kind == CallKind::Hit { '┆' } else { '│' };
            (1..pitch).for_each(|down| painter.glyph(column(slot) + 1, y + down, stem, style));
        }
        painter.write(x, y, &label, call_style(painter, tree, seat.call));
    }
}

/// The newest first, as they are laid out.
fn made_children(tree: &CallTree, call: Call) -> impl Iterator<Item = Call> {
    (tree.children)(call).into_iter().rev().filter(|child| child.made <= tree.now)
}

fn headings(painter: &mut Painter, area: Rect, arrangement: &Arrangement, hidden: usize) {
    let has = |kind| arrangement.seats.iter().any(|seat| seat.call.kind == kind);
    let key = match (has(CallKind::Repeat), has(CallKind::Hit)) {
        (true, _) => phrase!["  ", Ink::Bad.of("■"), Ink::Muted.of(" solved again")],
        (_, true) => phrase!["  ", Ink::Good.of("┆"), Ink::Muted.of(" cut off by a hit")],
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

fn name(call: Call) -> String {
    format!("{},{}", call.pos.row, call.pos.col)
}

/// The room, and where there is space, what its call returned.
fn label(tree: &CallTree, call: Call, room: usize) -> String {
    let with_result = format!("{}={}", name(call), (tree.result)(call.pos));
    if call.returns <= tree.now && with_result.len() <= room { with_result } else { name(call) }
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
