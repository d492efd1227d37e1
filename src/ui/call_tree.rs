//! A recursion's calls as they are made. A call stands above its first child, so nothing moves as
//! the tree grows, until it outgrows the pane: then the oldest calls leave, at the left and the
//! top.

use ratatui::layout::Rect;

use super::board;
use super::lettering::{self, Scale};
use super::painter::{Painter, first_that_fits, rect, row, sides};
use crate::scene::calls::{Call, CallKind, CallTree};
use crate::text::{Ink, counted, phrase};

/// The rows of the title, and of the line that says what is out of view.
const HEADINGS: usize = 2;
/// With wider slots, or more rows from level to level, a small tree would only fall apart.
const WIDEST_SLOT: usize = 24;
const HIGHEST_PITCH: usize = 10;
/// Room for ` = 999` and a margin.
const BESIDE_NAME: usize = 8;
/// The rows of a plate where the levels are at least `TALL_PLATE_PITCH` rows apart.
const TALL_PLATE: usize = 3;
const TALL_PLATE_PITCH: usize = 5;

/// A call in view. A slot is a column of calls, and slots are counted from the right, where the
/// newest call is.
struct CallNode {
    call: Call,
    level: usize,
    slot: usize,
    /// The calls that it makes and that are in view, with their slots.
    children: Vec<(Call, usize)>,
}

/// The calls up to a step, laid out from the newest back until the slots run out.
struct Arrangement<'a> {
    tree: &'a CallTree<'a>,
    now: usize,
    levels: usize,
    slots: usize,
    /// The slots that hold a call.
    used: usize,
    /// Whether any call was left out for want of a level or a slot.
    is_cut: bool,
    nodes: Vec<CallNode>,
}

impl<'a> Arrangement<'a> {
    fn new(tree: &'a CallTree, top: Call, now: usize, levels: usize, slots: usize) -> Self {
        let mut arrangement =
            Self { tree, now, levels, slots, used: 0, is_cut: false, nodes: Vec::new() };
        arrangement.place(top, 0);
        arrangement
    }

    /// Adds `call` and all that follow from it to the nodes, and returns its slot.
    fn place(&mut self, call: Call, level: usize) -> usize {
        let mut children = Vec::new();
        let made = self.tree.children(call).into_iter().rev();
        let now = self.now;
        let is_lowest = level + 1 >= self.levels;
        for child in made.filter(|child| child.made <= now) {
            if is_lowest || self.used == self.slots {
                self.is_cut = true;
            } else {
                let slot = self.place(child, level + 1);
                children.push((child, slot));
            }
        }
        // A call stands above its first child, so only one with no children takes a new slot.
        if children.is_empty() {
            self.used += 1;
        }
        let slot = self.used - 1;
        self.nodes.push(CallNode { call, level, slot, children });
        slot
    }
}

/// How the tree is spread over its pane.
#[derive(Clone, Copy)]
struct Spacing {
    /// The size of the calls' names, if they are in large numerals.
    scale: Option<Scale>,
    /// The columns and the rows that a call stands on.
    plate: (usize, usize),
    slot_width: usize,
    slots: usize,
    /// The rows from one level to the next.
    pitch: usize,
    levels: usize,
    /// Whether even the finished tree fits.
    is_whole: bool,
}

impl Spacing {
    /// The spacing in this many columns and rows, or `None` if not even one call fits.
    fn new(tree: &CallTree, scale: Option<Scale>, (columns, rows): (usize, usize)) -> Option<Self> {
        let depth = tree.solved.size().route_len();
        let longest_name = tree.solved.size().princess().typed();
        let (name_width, name_rows) = match scale {
            Some(scale) => (scale.width_of(&longest_name)? + 2, scale.height().div_ceil(2) + 1),
            None => (longest_name.len(), 1),
        };
        // The lines between the levels go first, if that lets the whole tree fit.
        let pitch = match (rows + 1) / depth {
            fitting if fitting < name_rows => name_rows + 1,
            fitting => fitting.min(HIGHEST_PITCH),
        };
        let levels = (rows.checked_sub(name_rows)? / pitch + 1).min(depth);
        let most_slots = columns / (name_width + 1);
        if most_slots == 0 {
            return None;
        }
        let finished = Arrangement::new(tree, tree.root, usize::MAX, levels, most_slots);
        let slots = if finished.is_cut { most_slots } else { finished.used };
        let slot_width = (columns / slots).min(WIDEST_SLOT);
        let plate = match scale {
            Some(_) => (name_width, name_rows),
            None => {
                let is_tall =
                    pitch >= TALL_PLATE_PITCH && (levels - 1) * pitch + TALL_PLATE <= rows;
                let width = (slot_width - 2).clamp(name_width, name_width + BESIDE_NAME);
                (width, if is_tall { TALL_PLATE } else { 1 })
            }
        };
        Some(Self { scale, plate, slot_width, slots, pitch, levels, is_whole: !finished.is_cut })
    }
}

/// Draws the recursion's calls as a tree, leaving out the oldest where they do not all fit.
pub fn draw(painter: &mut Painter, pane: Rect, tree: &CallTree, is_projected: bool) {
    let [x, y, width, height] = sides(pane);
    let room = (width.saturating_sub(2), height.saturating_sub(HEADINGS));
    let numerals =
        Scale::within(lettering::HEIGHT, painter.theme.is_ascii).next().filter(|_| is_projected);
    let large = Spacing::new(tree, numerals, room).filter(|spacing| spacing.is_whole);
    let Some(spacing) = large.or_else(|| Spacing::new(tree, None, room)) else { return };
    let Spacing { plate, slot_width, slots, pitch, levels, is_whole, .. } = spacing;
    let wide = slots * slot_width;
    let high = (levels - 1) * pitch + plate.1;
    let (left, top) = (x + (width - wide) / 2, y + HEADINGS + (room.1 - high) / 2);

    // A level stays free under the call at hand, for those that it has just made.
    let most_hidden = tree.solved.size().route_len() - levels;
    let hidden = (tree.stack.len() + 1).saturating_sub(levels.max(2)).min(most_hidden);
    let root = tree.stack.get(hidden).copied().unwrap_or(tree.root);
    // Where all fits, the calls to come keep their places, as the empty cells of a table do.
    let until = if is_whole { usize::MAX } else { tree.now };
    let arrangement = Arrangement::new(tree, root, until, levels, slots);
    headings(painter, rect(x, top - HEADINGS, width, HEADINGS), &arrangement, hidden);
    let column = |slot: usize| left + (arrangement.used - 1 - slot) * slot_width;
    let plate_at = |slot, level| rect(column(slot), top + level * pitch, plate.0, plate.1);
    for node in &arrangement.nodes {
        let plate = plate_at(node.slot, node.level);
        for &(child, slot) in &node.children {
            branch(painter, ink(tree, child), plate, plate_at(slot, node.level + 1));
        }
        write_call(painter, tree, node.call, plate, spacing.scale);
    }
}

/// Draws the line from one call's plate to that of a call which it makes, and which has this `ink`.
fn branch(painter: &mut Painter, ink: Ink, from: Rect, to: Rect) {
    let style = match ink {
        Ink::Plain | Ink::Muted => painter.theme.faint(),
        _ => painter.theme.stroke(ink),
    };
    let [x, y, width, height] = sides(from);
    let stem_x = usize::from(to.x) + (width - 1) / 2;
    let middle = y + height / 2;
    if to.x > from.x {
        painter.write(x + 1, middle, &format!("{}╮", "─".repeat(stem_x - x - 1)), style);
    }
    let stem = if ink == Ink::Good { '┆' } else { '│' };
    (middle + 1..to.y.into()).for_each(|y| painter.glyph(stem_x, y, stem, style));
}

/// Draws a call's plate with its room, and where there is space, with what it returned.
fn write_call(
    painter: &mut Painter,
    tree: &CallTree,
    call: Call,
    plate: Rect,
    scale: Option<Scale>,
) {
    let is_made = call.made <= tree.now;
    // The calls that wait on the stack are lit as their rooms are in the dungeon.
    let own_style = painter.theme.style(match call {
        _ if tree.stack.last() == Some(&call) => Ink::Current,
        _ if (call.made..call.returns()).contains(&tree.now) => Ink::Rival,
        _ => ink(tree, call),
    });
    let style =
        if is_made { painter.theme.raised() } else { painter.theme.surface() }.patch(own_style);
    painter.blank(plate, style);
    let name = if is_made { call.pos.typed() } else { "·".into() };
    if let Some(scale) = scale.filter(|scale| scale.width_of(&name).is_some()) {
        let colour = if painter.theme.palette.is_some() { style } else { own_style };
        return scale.write_centred(painter, plate.into(), &name, colour);
    }
    let [x, y, width, height] = sides(plate);
    let result = tree.solved.table[call.pos];
    let with_result = [format!("{name} = {result}"), format!("{name}={result}")];
    let label = match with_result.into_iter().find(|label| label.len() <= width) {
        Some(label) if call.returns() <= tree.now => label,
        _ => name,
    };
    painter.write(x, y + height / 2, &format!("{label:^width$}"), style);
}

/// Draws the title with a key to the colours, and under it what is out of view.
fn headings(painter: &mut Painter, area: Rect, arrangement: &Arrangement, hidden: usize) {
    let made = || arrangement.nodes.iter().filter(|node| node.call.made <= arrangement.tree.now);
    let has = |kind| made().any(|node| node.call.kind == kind);
    let key = match (has(CallKind::Repeat), has(CallKind::Hit)) {
        (true, _) => phrase![Ink::Muted.of(" · "), Ink::Repeat.of("solved again")],
        (_, true) => phrase![Ink::Muted.of(" · "), Ink::Good.of("answered by the memo")],
        _ => phrase![],
    };
    board::title(painter, row(area, 0), &"Call tree".into(), &key);
    let note = match hidden {
        0 if arrangement.is_cut => "older calls are out of view".into(),
        0 => String::new(),
        _ => format!("under {}", counted(hidden, "more call")),
    };
    painter.centred(row(area, 1), &first_that_fits([Ink::Muted.of(note)], area.width.into()));
}

/// The ink that tells a call's state: yet to come, a repeat, a memo hit, under way, or done.
fn ink(tree: &CallTree, call: Call) -> Ink {
    match call.kind {
        _ if call.made > tree.now => Ink::Muted,
        CallKind::Repeat => Ink::Repeat,
        CallKind::Hit => Ink::Good,
        CallKind::First if call.returns() >= tree.now => Ink::Current,
        CallKind::First => Ink::Plain,
    }
}
