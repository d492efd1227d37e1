//! A [`Panel`]: in a box as the menu, a picker or a form, or bare as a list beside the boards.

use ratatui::layout::Constraint::Length;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType};

use super::columns::{Columns, TextRow};
use super::painter::{Painter, indented, rows_of};
use crate::app::{Action, Panel};
use crate::text::{Ink, Phrase, phrase, width, wrap};

/// The columns of the border and a space, on both sides.
const MARGINS: usize = 4;
const BORDER_ROWS: usize = 2;
const LEAST_WIDTH: usize = 56;
const MAX_WIDTH: usize = 110;
/// The size of a panel that keeps its size, where the screen allows.
const FIXED_WIDTH: usize = 88;
const FIXED_HEIGHT: usize = 24;
/// Sections that would each be narrower than this stand one under the other.
const LEAST_SECTION: usize = 30;
/// The spaces between two columns of a table: the fewest, those that a list asks for, and the most.
const LEAST_GAP: usize = 1;
const LIST_GAP: usize = 2;
const WIDEST_GAP: usize = 3;
/// A table always stays a table, even if that wraps its cells letter by letter.
const NARROWEST_COLUMN: usize = 1;
/// The free columns of a list, one at each side.
const LIST_MARGINS: u16 = 2;
const POINTER: &str = "> ";

#[derive(Clone, Default)]
struct PanelLine {
    text: Phrase,
    /// Sections stand side by side, so one line can hold parts of several rows.
    parts: Vec<RowPart>,
}

/// The columns of a line that belong to one row of a table, for clicks and for the selection.
#[derive(Clone, Copy)]
struct RowPart {
    row: usize,
    column: usize,
    width: usize,
}

impl PanelLine {
    fn of(text: Phrase) -> Self {
        Self { text, parts: Vec::new() }
    }
}

/// Writes `more` to the right of `lines`, from `column` on.
fn append_beside(lines: &mut Vec<PanelLine>, more: Vec<PanelLine>, column: usize) {
    lines.resize(lines.len().max(more.len()), PanelLine::default());
    for (line, PanelLine { text, parts }) in lines.iter_mut().zip(more) {
        line.text.push(phrase![" ".repeat(column.saturating_sub(width(&line.text))), text]);
        let shifted = |part: RowPart| RowPart { column: column + part.column, ..part };
        line.parts.extend(parts.into_iter().map(shifted));
    }
}

fn paragraph_lines(paragraphs: &[Phrase], limit: usize) -> Vec<PanelLine> {
    paragraphs.iter().flat_map(|text| wrap(text, limit)).map(PanelLine::of).collect()
}

/// A table of a panel, with a margin for the pointer if one of its rows can be selected.
struct PanelTable<'a> {
    header: Option<&'a TextRow>,
    rows: &'a [TextRow],
    columns: Columns,
    selected: Option<usize>,
}

impl<'a> PanelTable<'a> {
    fn new(header: Option<&'a TextRow>, rows: &'a [TextRow], selected: Option<usize>) -> Self {
        let header = header.filter(|header| !header.is_empty());
        let columns = Columns::holding(rows.iter().chain(header), LEAST_GAP);
        Self { header, rows, columns, selected }
    }

    fn pointer_width(&self) -> usize {
        if self.selected.is_some() { POINTER.len() } else { 0 }
    }

    fn width(&self) -> usize {
        self.pointer_width() + self.columns.total()
    }

    /// Narrows the table to `limit`, or spends what is spare on its gaps.
    fn fit(&mut self, limit: usize) {
        self.columns.narrow(limit.saturating_sub(self.pointer_width()), NARROWEST_COLUMN);
        let spare = limit.saturating_sub(self.width());
        let spare_per_gap = spare / self.columns.gap_count().max(1);
        self.columns.gap = WIDEST_GAP.min(LEAST_GAP + spare_per_gap);
    }

    /// The lines of one row. `index` is its number in the whole panel, and the header has none.
    fn row_lines(&self, cells: &TextRow, index: Option<usize>) -> Vec<PanelLine> {
        let is_selected = index.is_some() && index == self.selected;
        let mut lines = vec![PanelLine::of(Ink::Key.of(if is_selected { POINTER } else { "" }))];
        let (alignments, hang) = (&[], 0);
        let texts = self.columns.lines(cells, alignments, hang);
        let cell_lines = texts.into_iter().map(PanelLine::of).collect();
        append_beside(&mut lines, cell_lines, self.pointer_width());
        if let Some(row) = index {
            for line in &mut lines {
                line.parts.push(RowPart { row, column: 0, width: self.width() });
            }
        }
        lines
    }

    /// The lines of all rows but the header. `first` is the first row's number in the whole panel.
    fn body(&self, first: usize) -> Vec<PanelLine> {
        let numbered = (first..).zip(self.rows);
        numbered.flat_map(|(index, cells)| self.row_lines(cells, Some(index))).collect()
    }
}

/// The panel's table in each of its wordings, from the fullest to the briefest.
fn wordings(panel: &Panel) -> Vec<PanelTable<'_>> {
    let mut tables = vec![PanelTable::new(Some(&panel.header), &panel.rows, panel.selected)];
    for briefer in &panel.briefer {
        tables.push(PanelTable::new(Some(&briefer.header), &briefer.rows, panel.selected));
    }
    tables
}

/// The panel's sections, side by side if there is room. They share the width by their needs.
fn section_lines(panel: &Panel, limit: usize) -> Vec<PanelLine> {
    let table_of = |rows| PanelTable::new(None, rows, panel.selected);
    let is_side_by_side = limit >= LEAST_SECTION * panel.sections.len();
    // A free column follows each section.
    let needed: usize = panel.sections.iter().map(|it| table_of(&it.rows).width() + 1).sum();
    let mut lines = Vec::new();
    let mut first_row = 0;
    let mut column = 0;
    for section in &panel.sections {
        let mut table = table_of(&section.rows);
        let share = if is_side_by_side { limit * (table.width() + 1) / needed } else { limit + 1 };
        table.fit(share.saturating_sub(1));
        let title = phrase![" ".repeat(table.pointer_width()), Ink::Strong.of(&section.title)];
        let block = [vec![PanelLine::of(title)], table.body(first_row)].concat();
        if is_side_by_side {
            append_beside(&mut lines, block, column);
        } else {
            if first_row > 0 {
                lines.push(PanelLine::default());
            }
            lines.extend(block);
        }
        first_row += section.rows.len();
        column += share;
    }
    lines
}

/// A panel set as lines.
struct Contents {
    /// The opening paragraphs and the table's header, which stay in place while a selection
    /// scrolls.
    above: Vec<PanelLine>,
    rows: Vec<PanelLine>,
    below: Vec<PanelLine>,
}

impl Contents {
    /// Sets `panel` in `limit` columns, in the fullest wording that fits, or else the briefest.
    fn of(panel: &Panel, limit: usize) -> Self {
        let mut wordings = wordings(panel);
        let fitting = wordings.iter().position(|table| table.width() <= limit);
        let mut table = wordings.remove(fitting.unwrap_or(wordings.len() - 1));
        table.fit(limit);
        let rows = [table.body(0), section_lines(panel, limit)].concat();
        let mut above = paragraph_lines(&panel.above, limit);
        let mut below = paragraph_lines(&panel.below, limit);
        if !above.is_empty() && !rows.is_empty() {
            above.push(PanelLine::default());
        }
        if let Some(header) = table.header {
            above.extend(table.row_lines(header, None));
        }
        if !below.is_empty() && above.len() + rows.len() > 0 {
            below.insert(0, PanelLine::default());
        }
        Self { above, rows, below }
    }

    fn lines(&self) -> Vec<&PanelLine> {
        self.above.iter().chain(&self.rows).chain(&self.below).collect()
    }
}

/// The widths that a list beside the boards would like: one for each wording, the fullest first.
pub fn list_widths(list: &Panel) -> Vec<u16> {
    let with_margins = |mut table: PanelTable| {
        table.columns.gap = LIST_GAP;
        table.width().min(MAX_WIDTH) as u16 + LIST_MARGINS
    };
    wordings(list).into_iter().map(with_margins).collect()
}

/// The rows that a list takes in a pane of this width.
pub fn list_rows(list: &Panel, pane_width: u16) -> u16 {
    rows_of(&Contents::of(list, pane_width.saturating_sub(LIST_MARGINS).into()).lines())
}

/// Draws a panel with no box, as a list beside the boards.
pub fn draw_list(painter: &mut Painter, area: Rect, list: &Panel) {
    let area = area.centered_vertically(Length(list_rows(list, area.width)));
    painter.blank(area, painter.theme.surface());
    let inside = indented(area);
    draw_contents(painter, inside, list, Contents::of(list, inside.width.into()));
}

/// Draws a panel in a box, which takes no more than it needs of the middle of `area`.
pub fn draw(painter: &mut Painter, area: Rect, panel: &Panel, border: Ink) {
    let usual_limit = if panel.keeps_its_size { FIXED_WIDTH - MARGINS } else { MAX_WIDTH };
    let limit = usize::from(area.width).saturating_sub(MARGINS).min(usual_limit);
    let contents = Contents::of(panel, limit);
    let lines = contents.lines();
    let widest = lines.iter().map(|line| width(&line.text)).fold(LEAST_WIDTH, usize::max);
    let (wide, high) = match panel.keeps_its_size {
        true => (FIXED_WIDTH, FIXED_HEIGHT),
        false => (widest + MARGINS, lines.len() + BORDER_ROWS),
    };
    // The screen is cleared at the box's sides, where only parts of words would show.
    let band = area.centered_vertically(Length(high.min(area.height.into()) as u16));
    painter.clear(band);
    let frame = band.centered_horizontally(Length(wide as u16));
    let lines_below_view = draw_contents(painter, frame.inner(Margin::new(2, 1)), panel, contents);
    let theme = painter.theme;
    let mut block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(theme.style(border).not_bold())
        .title(Line::styled(format!(" {} ", panel.title), theme.page().bold()));
    if lines_below_view > 0 {
        block =
            block.title_bottom(Line::styled(" ↓ more ", theme.style(Ink::Muted)).right_aligned());
    }
    painter.render(block, frame);
}

/// Draws the lines, scrolled to the selected row. Returns how many lines follow those in view.
fn draw_contents(
    painter: &mut Painter,
    area: Rect,
    panel: &Panel,
    mut contents: Contents,
) -> usize {
    const LEAST_SCROLLING_ROWS: usize = 3;
    let height = usize::from(area.height);
    let above = contents.above.len();
    // The closing paragraphs stand at the foot of a box that keeps its size.
    let room_for_rows = height.saturating_sub(above + contents.below.len());
    contents.rows.resize(contents.rows.len().max(room_for_rows), PanelLine::default());
    // While a selection scrolls the rows, the lines above them stay in place.
    let can_pin = panel.selected.is_some() && above + LEAST_SCROLLING_ROWS <= height;
    let pinned = if can_pin { above } else { 0 };

    let lines = contents.lines();
    let is_selected = |part: &RowPart| Some(part.row) == panel.selected;
    let wanted_scroll = match lines.iter().rposition(|line| line.parts.iter().any(is_selected)) {
        Some(selected_line) => (selected_line + 1).saturating_sub(height),
        None => panel.scroll,
    };
    let most_scroll = lines.len().saturating_sub(height);
    let scrolled = wanted_scroll.min(most_scroll);
    painter.drawn.scrolled = scrolled;

    let visible = lines[..pinned].iter().chain(&lines[pinned + scrolled..]);
    for (row, line) in area.rows().zip(visible) {
        painter.line(row, &line.text);
        for part in &line.parts {
            let own = Rect { x: row.x + part.column as u16, width: part.width as u16, ..row };
            let zone = if panel.sections.is_empty() { row } else { own.intersection(row) };
            painter.on_click(zone, Action::Pick(part.row));
            if is_selected(part) {
                painter.restyle(zone, Ink::Winner);
            }
        }
    }
    most_scroll - scrolled
}
