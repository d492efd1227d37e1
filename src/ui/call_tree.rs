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
const MOST_LEVEL_ROWS: usize = 10;
/// Room for ` = 999` and a margin.
const BESIDE_NAME: usize = 8;
/// The rows of a call's box where the levels are at least `LEVEL_ROWS_FOR_TALL_BOX` rows apart.
const TALL_BOX_ROWS: usize = 3;
const LEVEL_ROWS_FOR_TALL_BOX: usize = 5;
/// A step by which every call has been made.
const AFTER_LAST_STEP: usize = usize::MAX;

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
    /// The last step whose calls are laid out.
    until: usize,
    levels: usize,
    slots: usize,
    /// The slots that hold a call.
    used: usize,
    /// Whether any call was left out for want of a level or a slot.
    is_cut: bool,
    nodes: Vec<CallNode>,
}

impl<'a> Arrangement<'a> {
    /// Lays out `top` and the calls made under it up to the step `until`, in at most this many
    /// levels (rows of calls) and slots (columns of calls).
    fn new(tree: &'a CallTree, top: Call, until: usize, levels: usize, slots: usize) -> Self {
        let mut arrangement =
            Self { tree, until, levels, slots, used: 0, is_cut: false, nodes: Vec::new() };
        arrangement.place(top, 0);
        arrangement
    }

    /// Adds `call` and the calls under it to the nodes, the newest first. Returns its slot: its
    /// column, counted from the right.
    fn place(&mut self, call: Call, level: usize) -> usize {
        let mut children = Vec::new();
        let is_lowest = level + 1 >= self.levels;
        for child in self.tree.children(call).into_iter().rev() {
            if child.made_at > self.until {
                continue;
            }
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
    /// The size of the box that holds a call's name.
    box_width: usize,
    box_rows: usize,
    slot_width: usize,
    slots: usize,
    /// The rows from one level to the next.
    level_rows: usize,
    levels: usize,
    /// Whether even the finished tree fits.
    is_whole: bool,
}

impl Spacing {
    /// How to spread `tree` over this many columns and rows, with the calls' names in numerals of
    /// `scale`, or else as text. `None` if not even one call fits.
    fn new(tree: &CallTree, scale: Option<Scale>, columns: usize, rows: usize) -> Option<Self> {
        let depth = tree.solved.size().route_len();
        let longest_name = tree.solved.size().princess().typed();
        let (name_width, name_rows) = match scale {
            Some(scale) => (scale.width_of(&longest_name)? + 2, scale.height().div_ceil(2) + 1),
            None => (longest_name.len(), 1),
        };
        // The levels close up until all of them fit. If even that fails, they stand a row apart.
        let level_rows = match (rows + 1) / depth {
            fitting if fitting < name_rows => name_rows + 1,
            fitting => fitting.min(MOST_LEVEL_ROWS),
        };
        let levels = (rows.checked_sub(name_rows)? / level_rows + 1).min(depth);
        let most_slots = columns / (name_width + 1);
        if most_slots == 0 {
            return None;
        }
        let finished = Arrangement::new(tree, tree.root, AFTER_LAST_STEP, levels, most_slots);
        let slots = if finished.is_cut { most_slots } else { finished.used };
        let slot_width = (columns / slots).min(WIDEST_SLOT);
        let (box_width, box_rows) = match scale {
            Some(_) => (name_width, name_rows),
            None => {
                let is_tall = level_rows >= LEVEL_ROWS_FOR_TALL_BOX
                    && (levels - 1) * level_rows + TALL_BOX_ROWS <= rows;
                let width = (slot_width - 2).clamp(name_width, name_width + BESIDE_NAME);
                (width, if is_tall { TALL_BOX_ROWS } else { 1 })
            }
        };
        let is_whole = !finished.is_cut;
        Some(Self { scale, box_width, box_rows, slot_width, slots, level_rows, levels, is_whole })
    }
}

/// Draws the recursion's calls as a tree, leaving out the oldest where they do not all fit.
pub fn draw(painter: &mut Painter, pane: Rect, tree: &CallTree, is_projected: bool) {
    let [x, y, width, height] = sides(pane);
    let columns = width.saturating_sub(2);
    let rows = height.saturating_sub(HEADINGS);
    let numerals =
        Scale::within(lettering::HEIGHT, painter.theme.is_ascii).next().filter(|_| is_projected);
    // A projector gets large numerals only if the whole tree fits in them.
    let large = Spacing::new(tree, numerals, columns, rows).filter(|spacing| spacing.is_whole);
    let Some(spacing) = large.or_else(|| Spacing::new(tree, None, columns, rows)) else { return };
    let Spacing { box_width, box_rows, slot_width, slots, level_rows, levels, is_whole, .. } =
        spacing;
    let wide = slots * slot_width;
    let high = (levels - 1) * level_rows + box_rows;
    let (left, top) = (x + (width - wide) / 2, y + HEADINGS + (rows - high) / 2);

    // A level stays free under the call at hand, for those that it has just made.
    let most_above = tree.solved.size().route_len() - levels;
    let levels_above = (tree.stack.len() + 1).saturating_sub(levels.max(2)).min(most_above);
    let root = tree.stack.get(levels_above).copied().unwrap_or(tree.root);
    // Where all fits, the calls to come keep their places, as the empty cells of a table do.
    let until = if is_whole { AFTER_LAST_STEP } else { tree.now };
    let arrangement = Arrangement::new(tree, root, until, levels, slots);
    headings(painter, rect(x, top - HEADINGS, width, HEADINGS), &arrangement, levels_above);
    let column = |slot: usize| left + (arrangement.used - 1 - slot) * slot_width;
    let box_at = |slot, level| rect(column(slot), top + level * level_rows, box_width, box_rows);
    for node in &arrangement.nodes {
        let area = box_at(node.slot, node.level);
        for &(child, slot) in &node.children {
            branch(painter, ink(tree, child), area, box_at(slot, node.level + 1));
        }
        write_call(painter, tree, node.call, area, spacing.scale);
    }
}

/// Draws the line from one call's box to that of a call which it makes, and which has this `ink`.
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
    let is_memo_hit = ink == Ink::Good;
    let stem = if is_memo_hit { '┆' } else { '│' };
    (middle + 1..to.y.into()).for_each(|y| painter.glyph(stem_x, y, stem, style));
}

/// Draws a call's box with the name of its room, and where there is space, with what it returned.
fn write_call(
    painter: &mut Painter,
    tree: &CallTree,
    call: Call,
    area: Rect,
    scale: Option<Scale>,
) {
    let is_made = call.made_at <= tree.now;
    // The calls that wait on the stack are lit as their rooms are in the dungeon.
    let own_style = painter.theme.style(match call {
        _ if tree.stack.last() == Some(&call) => Ink::Current,
        _ if (call.made_at..call.returns_at()).contains(&tree.now) => Ink::Rival,
        _ => ink(tree, call),
    });
    let style =
        if is_made { painter.theme.raised() } else { painter.theme.surface() }.patch(own_style);
    painter.blank(area, style);
    let name = if is_made { call.pos.typed() } else { "·".into() };
    if let Some(scale) = scale.filter(|scale| scale.width_of(&name).is_some()) {
        let colour = if painter.theme.palette.is_some() { style } else { own_style };
        return scale.write_centred(painter, area.into(), &name, colour);
    }
    let [x, y, width, height] = sides(area);
    let result = tree.solved.table[call.pos];
    let with_result = [format!("{name} = {result}"), format!("{name}={result}")];
    let label = match with_result.into_iter().find(|label| label.len() <= width) {
        Some(label) if call.returns_at() <= tree.now => label,
        _ => name,
    };
    painter.write(x, y + height / 2, &format!("{label:^width$}"), style);
}

/// Draws the tree's title with a key to the colours, and under it what is out of view.
/// `levels_above` have scrolled off the top.
fn headings(painter: &mut Painter, area: Rect, arrangement: &Arrangement, levels_above: usize) {
    let made = || arrangement.nodes.iter().filter(|node| node.call.made_at <= arrangement.tree.now);
    let has = |kind| made().any(|node| node.call.kind == kind);
    let key = match (has(CallKind::Repeat), has(CallKind::Hit)) {
        (true, _) => phrase![Ink::Muted.of(" · "), Ink::Repeat.of("solved again")],
        (_, true) => phrase![Ink::Muted.of(" · "), Ink::Good.of("answered by the memo")],
        _ => phrase![],
    };
    board::title(painter, row(area, 0), &"Call tree".into(), &key);
    let note = match levels_above {
        0 if arrangement.is_cut => "older calls are out of view".into(),
        0 => String::new(),
        _ => format!("under {}", counted(levels_above, "more call")),
    };
    painter.centred(row(area, 1), &first_that_fits([Ink::Muted.of(note)], area.width.into()));
}

/// The ink that tells a call's state: yet to come, a repeat, a memo hit, under way, or done.
fn ink(tree: &CallTree, call: Call) -> Ink {
    match call.kind {
        _ if call.made_at > tree.now => Ink::Muted,
        CallKind::Repeat => Ink::Repeat,
        CallKind::Hit => Ink::Good,
        CallKind::First if call.returns_at() >= tree.now => Ink::Current,
        CallKind::First => Ink::Plain,
    }
}
