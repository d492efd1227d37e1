//! A [`Panel`]: in a box as the menu, a picker or a form, or bare as a list beside the boards.

use ratatui::layout::Constraint::Length;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType};

use super::painter::{Painter, indented, rows_of, width, wrap};
use crate::app::{Action, Panel};
use crate::text::{Ink, Phrase, phrase};

/// The border and a space, on both sides.
const MARGINS: usize = 4;
const LEAST_WIDTH: usize = 56;
const MAX_WIDTH: usize = 110;
/// Of a panel that keeps its size, where the screen allows.
const FIXED_SIZE: (usize, usize) = (88, 24);
/// Sections that would each have less stand one under the other.
const LEAST_SECTION: usize = 30;
const WIDEST_GAP: usize = 3;
const POINTER: &str = "> ";

type Row = Vec<Phrase>;

#[derive(Clone, Default)]
struct PanelLine {
    text: Phrase,
    /// The rows that have a part in this line: each one's index, first column and width.
    rows: Vec<(usize, usize, usize)>,
}

impl PanelLine {
    fn of(text: Phrase) -> Self {
        Self { text, rows: Vec::new() }
    }
}

/// Writes `more` to the right of `lines`, from `column` on.
fn append(lines: &mut Vec<PanelLine>, more: Vec<PanelLine>, column: usize) {
    lines.resize(lines.len().max(more.len()), PanelLine::default());
    for (line, PanelLine { text, rows }) in lines.iter_mut().zip(more) {
        line.text.push(phrase![" ".repeat(column.saturating_sub(width(&line.text))), text]);
        line.rows.extend(rows.into_iter().map(|(index, x, wide)| (index, column + x, wide)));
    }
}

fn prose(paragraphs: &[Phrase], limit: usize) -> Vec<PanelLine> {
    paragraphs.iter().flat_map(|text| wrap(text, limit)).map(PanelLine::of).collect()
}

/// Where each column of a table starts, and how wide it is.
struct Columns {
    selected: Option<usize>,
    widths: Vec<usize>,
    gap: usize,
}

impl Columns {
    fn natural(header: &Row, rows: &[Row], selected: Option<usize>) -> Self {
        let all = || rows.iter().chain([header]);
        let widest = |column: usize| all().filter_map(|row| row.get(column)).map(width).max();
        Self { selected, widths: (0..).map_while(widest).collect(), gap: 1 }
    }

    fn indent(&self) -> usize {
        self.selected.map_or(0, |_| POINTER.len())
    }

    fn total(&self) -> usize {
        let gaps = self.gap * self.widths.len().saturating_sub(1);
        self.indent() + self.widths.iter().sum::<usize>() + gaps
    }

    /// Narrows the widest column, whose cells then wrap, or spends what is spare on the gaps.
    fn fitted(mut self, limit: usize) -> Self {
        while self.total() > limit
            && let Some(widest) = self.widths.iter_mut().max().filter(|widest| **widest > 1)
        {
            *widest -= 1;
        }
        let spare = limit.saturating_sub(self.total());
        Self { gap: WIDEST_GAP.min(1 + spare / self.widths.len().saturating_sub(1).max(1)), ..self }
    }

    fn lines(&self, cells: &Row, index: Option<usize>) -> Vec<PanelLine> {
        let is_selected = index.is_some() && index == self.selected;
        let mut lines = vec![PanelLine::of(Ink::Key.of(if is_selected { POINTER } else { "" }))];
        let mut column = self.indent();
        for (cell, &wide) in cells.iter().zip(&self.widths) {
            append(&mut lines, prose(std::slice::from_ref(cell), wide), column);
            column += wide + self.gap;
        }
        for line in &mut lines {
            line.rows.extend(index.map(|index| (index, 0, self.total())));
        }
        lines
    }

    /// `first` is the index of the first of `rows`.
    fn body(&self, rows: &[Row], first: usize) -> Vec<PanelLine> {
        (first..).zip(rows).flat_map(|(index, cells)| self.lines(cells, Some(index))).collect()
    }
}

/// The table's columns, header and rows, in ever fewer letters.
fn wordings(panel: &Panel) -> Vec<(Columns, &Row, &[Row])> {
    let briefer = panel.briefer.iter().map(|table| (&table.header, &table.rows[..]));
    let all = [(&panel.header, &panel.rows[..])].into_iter().chain(briefer);
    all.map(|(header, rows)| (Columns::natural(header, rows, panel.selected), header, rows))
        .collect()
}

/// Side by side if there is room. Each gets a share of the width that goes by its need.
fn sections(panel: &Panel, limit: usize) -> Vec<PanelLine> {
    let natural = |rows| Columns::natural(&Row::new(), rows, panel.selected);
    let is_across = limit >= LEAST_SECTION * panel.sections.len();
    let needed: usize = panel.sections.iter().map(|it| natural(&it.rows).total() + 1).sum();
    let mut lines = Vec::new();
    let mut first = 0;
    let mut x = 0;
    for section in &panel.sections {
        let columns = natural(&section.rows);
        let share = if is_across { limit * (columns.total() + 1) / needed } else { limit + 1 };
        let columns = columns.fitted(share.saturating_sub(1));
        let title = phrase![" ".repeat(columns.indent()), Ink::Strong.of(&section.title)];
        let block = [vec![PanelLine::of(title)], columns.body(&section.rows, first)].concat();
        if is_across {
            append(&mut lines, block, x);
        } else {
            lines.extend((first > 0).then(PanelLine::default).into_iter().chain(block));
        }
        first += section.rows.len();
        x += share;
    }
    lines
}

/// What stays in place above the rows, the rows, and what follows them. The table is in the fullest
/// wording that needs no wrapping.
fn blocks(panel: &Panel, limit: usize) -> [Vec<PanelLine>; 3] {
    let mut wordings = wordings(panel);
    let fitting = wordings.iter().position(|(columns, ..)| columns.total() <= limit);
    let (columns, header, rows) = wordings.remove(fitting.unwrap_or(wordings.len() - 1));
    let columns = columns.fitted(limit);
    let rows = [columns.body(rows, 0), sections(panel, limit)].concat();
    let mut above = prose(&panel.above, limit);
    let mut below = prose(&panel.below, limit);
    if !above.is_empty() && !rows.is_empty() {
        above.push(PanelLine::default());
    }
    if !header.is_empty() {
        above.extend(columns.lines(header, None));
    }
    if !below.is_empty() && above.len() + rows.len() > 0 {
        below.insert(0, PanelLine::default());
    }
    [above, rows, below]
}

/// The widths at which a list's wordings fit, with their margins and a wider gap.
pub fn widths(list: &Panel) -> Vec<u16> {
    let spaced = |columns| Columns { gap: 2, ..columns }.total().min(MAX_WIDTH) as u16 + 2;
    wordings(list).into_iter().map(|(columns, ..)| spaced(columns)).collect()
}

pub fn rows(list: &Panel, whole: u16) -> u16 {
    blocks(list, whole.saturating_sub(2).into()).iter().map(|block| rows_of(block)).sum()
}

pub fn draw_list(painter: &mut Painter, area: Rect, list: &Panel) {
    let area = area.centered_vertically(Length(rows(list, area.width)));
    painter.blank(area, painter.theme.surface());
    fill(painter, indented(area), list, blocks(list, indented(area).width.into()));
}

/// Takes no more of `area` than it needs, in the middle of it.
pub fn draw(painter: &mut Painter, area: Rect, panel: &Panel, border: Ink) {
    let usual_limit = if panel.keeps_its_size { FIXED_SIZE.0 - MARGINS } else { MAX_WIDTH };
    let blocks = blocks(panel, usize::from(area.width).saturating_sub(MARGINS).min(usual_limit));
    let lines = blocks.concat();
    let widest = lines.iter().map(|line| width(&line.text)).fold(LEAST_WIDTH, usize::max);
    let (wide, high) = match panel.keeps_its_size {
        true => FIXED_SIZE,
        false => (widest + MARGINS, lines.len() + 2),
    };
    // Nothing stays at its sides, where only parts of words would show.
    let band = area.centered_vertically(Length(high.min(area.height.into()) as u16));
    painter.clear(band);
    let frame = band.centered_horizontally(Length(wide as u16));
    let inside = frame.inner(Margin::new(2, 1));
    let has_more = fill(painter, inside, panel, blocks);
    let theme = painter.theme;
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(theme.style(border).not_bold())
        .title(Line::styled(format!(" {} ", panel.title), theme.page().bold()));
    let more = Line::styled(" ↓ more ", theme.style(Ink::Muted)).right_aligned();
    painter.render(if has_more { block.title_bottom(more) } else { block }, frame);
}

/// Scrolls to the selected row, and says whether more lines follow those in view.
fn fill(painter: &mut Painter, area: Rect, panel: &Panel, blocks: [Vec<PanelLine>; 3]) -> bool {
    let [above, mut rows, below] = blocks;
    let shown = usize::from(area.height);
    let room = shown.saturating_sub(above.len() + below.len());
    rows.resize(rows.len().max(room), PanelLine::default());
    // While a row is selected, only the rows scroll, unless that would leave them no room.
    let pinned = if panel.selected.is_some() && above.len() + 2 < shown { above.len() } else { 0 };
    let lines = [above, rows, below].concat();
    let has_selected =
        |line: &PanelLine| line.rows.iter().any(|part| Some(part.0) == panel.selected);
    let to_selected =
        lines.iter().rposition(has_selected).map(|line| (line + 1).saturating_sub(shown));
    let scrolled = to_selected.unwrap_or(panel.scroll).min(lines.len().saturating_sub(shown));
    painter.drawn.scrolled = scrolled;

    let visible = lines[..pinned].iter().chain(&lines[pinned + scrolled..]);
    for (row, line) in area.rows().zip(visible) {
        painter.line(row, &line.text);
        for &(index, column, wide) in &line.rows {
            let part = Rect { x: row.x + column as u16, width: wide as u16, ..row };
            let zone = if panel.sections.is_empty() { row } else { part.intersection(row) };
            painter.on_click(zone, Action::Pick(index));
            if panel.selected == Some(index) {
                painter.tint(zone, Ink::Winner);
            }
        }
    }
    scrolled + shown < lines.len()
}
