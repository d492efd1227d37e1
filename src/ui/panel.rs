//! A [`Panel`] in a box: the menu, the help, the pickers and forms, the comparison.

use ratatui::layout::Rect;

use super::painter::{Painter, rect, row, sides, width, wrap};
use crate::app::{Action, Panel, PanelSection};
use crate::text::{Ink, Phrase, phrase};

/// The border and a space, on both sides.
const MARGINS: usize = 4;
const LEAST_WIDTH: usize = 56;
const MAX_WIDTH: usize = 110;
/// Of a panel that keeps its size, where the screen allows.
const FIXED_SIZE: (usize, usize) = (88, 24);
const POINTER: &str = "> ";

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

    fn pad_to(&mut self, column: usize) {
        self.text.push(" ".repeat(column.saturating_sub(width(&self.text))));
    }

    fn append(&mut self, other: &Self, column: usize) {
        self.pad_to(column);
        self.text.push(other.text.clone());
        self.rows.extend(other.rows.iter().map(|&(index, x, wide)| (index, column + x, wide)));
    }
}

fn widest(lines: &[PanelLine]) -> usize {
    lines.iter().map(|line| width(&line.text)).max().unwrap_or(0)
}

fn prose(paragraphs: &[Phrase], limit: usize) -> Vec<PanelLine> {
    paragraphs.iter().flat_map(|text| wrap(text, limit)).map(PanelLine::of).collect()
}

/// Where each column of a table starts, and how wide it is.
struct Columns {
    indent: usize,
    widths: Vec<usize>,
    gap: usize,
}

impl Columns {
    fn natural<'a>(rows: impl IntoIterator<Item = &'a Vec<Phrase>>, indent: usize) -> Self {
        let mut widths = Vec::new();
        for cells in rows {
            widths.resize(widths.len().max(cells.len()), 0);
            for (widest, cell) in widths.iter_mut().zip(cells) {
                *widest = width(cell).max(*widest);
            }
        }
        Self { indent, widths, gap: 1 }
    }

    fn total(&self) -> usize {
        let gaps = self.gap * self.widths.len().saturating_sub(1);
        self.indent + self.widths.iter().sum::<usize>() + gaps
    }

    /// Narrows the widest column, whose cells then wrap, or spends what is spare on the gaps.
    fn fit(&mut self, limit: usize) {
        const WIDEST_GAP: usize = 3;
        while self.total() > limit
            && let Some(widest) = self.widths.iter_mut().max().filter(|widest| **widest > 1)
        {
            *widest -= 1;
        }
        let spare = limit.saturating_sub(self.total());
        self.gap = WIDEST_GAP.min(1 + spare / self.widths.len().saturating_sub(1).max(1));
    }

    fn lines(&self, cells: &[Phrase], index: Option<usize>, is_selected: bool) -> Vec<PanelLine> {
        let mut lines =
            vec![PanelLine::of(if is_selected { Ink::Key.of(POINTER) } else { phrase![] })];
        let mut column = self.indent;
        for (cell, &wide) in cells.iter().zip(&self.widths) {
            for (number, piece) in wrap(cell, wide).into_iter().enumerate() {
                lines.resize(lines.len().max(number + 1), PanelLine::default());
                lines[number].append(&PanelLine::of(piece), column);
            }
            column += wide + self.gap;
        }
        for line in &mut lines {
            line.rows.extend(index.map(|index| (index, 0, self.total())));
        }
        lines
    }
}

fn indent_of(panel: &Panel) -> usize {
    if panel.selected.is_some() { POINTER.len() } else { 0 }
}

/// The header and the rows, in the fullest wording that needs no wrapping.
fn table(panel: &Panel, limit: usize) -> (Vec<PanelLine>, Vec<PanelLine>) {
    let briefer = panel.briefer.iter().map(|table| (&table.header, &table.rows));
    let wordings: Vec<_> = [(&panel.header, &panel.rows)].into_iter().chain(briefer).collect();
    let measure = |(header, rows): (&Vec<Phrase>, &Vec<Vec<Phrase>>)| {
        Columns::natural(rows.iter().chain([header]), indent_of(panel))
    };
    let fitting = wordings.iter().position(|&wording| measure(wording).total() <= limit);
    let (header, rows) = wordings[fitting.unwrap_or(wordings.len() - 1)];
    let mut columns = measure((header, rows));
    columns.fit(limit);

    let header = if header.is_empty() { Vec::new() } else { columns.lines(header, None, false) };
    let lines_of = |(index, cells): (usize, &Vec<Phrase>)| {
        columns.lines(cells, Some(index), panel.selected == Some(index))
    };
    (header, rows.iter().enumerate().flat_map(lines_of).collect())
}

/// One under the other, with their keys in line. `first` is the index of their first row.
fn stacked(sections: &[PanelSection], mut first: usize, panel: &Panel) -> Vec<PanelLine> {
    let indent = indent_of(panel);
    let columns = Columns::natural(sections.iter().flat_map(|section| &section.rows), indent);
    let mut lines = Vec::new();
    for PanelSection { title, rows } in sections {
        if !lines.is_empty() {
            lines.push(PanelLine::default());
        }
        lines.push(PanelLine::of(phrase![" ".repeat(indent), Ink::Strong.of(title)]));
        for (index, cells) in (first..).zip(rows) {
            lines.extend(columns.lines(cells, Some(index), panel.selected == Some(index)));
        }
        first += rows.len();
    }
    lines
}

/// The sections in order, broken into the columns that make them least tall within `limit`.
fn side_by_side(panel: &Panel, limit: usize) -> Vec<PanelLine> {
    let sections = &panel.sections;
    // Each bit says whether a new column starts after that section.
    let columns_for = |breaks: usize| {
        let (mut columns, mut start, mut first_row) = (Vec::new(), 0, 0);
        for end in (1..=sections.len())
            .filter(|&end| end == sections.len() || breaks >> (end - 1) & 1 == 1)
        {
            columns.push(stacked(&sections[start..end], first_row, panel));
            first_row +=
                sections[start..end].iter().map(|section| section.rows.len()).sum::<usize>();
            start = end;
        }
        columns
    };
    let least_gap = POINTER.len() - indent_of(panel);
    let spare = |columns: &[Vec<PanelLine>]| {
        let gaps = least_gap * columns.len().saturating_sub(1);
        limit.checked_sub(columns.iter().map(|lines| widest(lines)).sum::<usize>() + gaps)
    };
    let height = |columns: &Vec<Vec<PanelLine>>| columns.iter().map(Vec::len).max().unwrap_or(0);
    let layouts = (0..1 << sections.len().saturating_sub(1)).map(columns_for);
    let fitting = layouts.filter(|columns| spare(columns).is_some());
    let columns = fitting.min_by_key(height).unwrap_or_else(|| columns_for(0));

    let gap =
        least_gap + (spare(&columns).unwrap_or(0) / columns.len().saturating_sub(1).max(1)).min(3);
    let (mut lines, mut x) = (vec![PanelLine::default(); height(&columns)], 0);
    for column in &columns {
        for (line, piece) in lines.iter_mut().zip(column) {
            line.append(piece, x);
        }
        x += widest(column) + gap;
    }
    lines
}

/// What stays in place above the rows, the rows, and what follows them.
fn blocks(panel: &Panel, limit: usize) -> [Vec<PanelLine>; 3] {
    let (header, mut rows) = table(panel, limit);
    rows.extend(side_by_side(panel, limit));
    let (mut above, mut below) = (prose(&panel.above, limit), prose(&panel.below, limit));
    if !above.is_empty() && !rows.is_empty() {
        above.push(PanelLine::default());
    }
    above.extend(header);
    if !below.is_empty() && above.len() + rows.len() > 0 {
        below.insert(0, PanelLine::default());
    }
    [above, rows, below]
}

/// Takes no more of `area` than it needs, in the middle of it.
pub fn draw(painter: &mut Painter, area: Rect, panel: &Panel, border: Ink) {
    let [x, y, most_width, most_height] = sides(area);
    let usual_limit = if panel.keeps_its_size { FIXED_SIZE.0 - MARGINS } else { MAX_WIDTH };
    let [above, mut rows, below] =
        blocks(panel, most_width.saturating_sub(MARGINS).min(usual_limit));
    if panel.keeps_its_size {
        let room = FIXED_SIZE.1.min(most_height).saturating_sub(2 + above.len() + below.len());
        rows.resize(rows.len().max(room), PanelLine::default());
    }
    // While a row is selected, only the rows scroll, unless that would leave them no room.
    let is_pinned = panel.selected.is_some() && above.len() + 4 < most_height;
    let pinned = if is_pinned { above.len() } else { 0 };
    let lines = [above, rows, below].concat();

    let wanted =
        if panel.keeps_its_size { FIXED_SIZE.0 } else { widest(&lines).max(LEAST_WIDTH) + MARGINS };
    // A sliver of the screen on each side would only be noise.
    let wide = if wanted + 16 > most_width { most_width } else { wanted };
    let high = (lines.len() + 2).min(most_height);
    let frame = rect(x + (most_width - wide) / 2, y + (most_height - high) / 2, wide, high);

    let shown = high.saturating_sub(2);
    let has_selected =
        |line: &PanelLine| line.rows.iter().any(|part| Some(part.0) == panel.selected);
    let to_selected =
        lines.iter().rposition(has_selected).map(|line| (line + 1).saturating_sub(shown));
    let scrolled = to_selected.unwrap_or(panel.scroll).min(lines.len().saturating_sub(shown));
    painter.drawn.scrolled = scrolled;
    painter.clear(frame);
    let more = if scrolled + shown < lines.len() { "↓ more" } else { "" };
    let inner = painter.panel(frame, &panel.title, more, border);

    let visible = lines[..pinned].iter().chain(&lines[pinned + scrolled..]).take(shown);
    for (number, line) in visible.enumerate() {
        let area = row(inner, number);
        painter.line(area, &line.text);
        for &(index, column, wide) in &line.rows {
            let [x, y, whole, _] = sides(area);
            let wide = if panel.sections.is_empty() { whole } else { wide };
            let zone = rect(x + column, y, wide, 1).intersection(area);
            painter.on_click(zone, Action::Pick(index));
            if panel.selected == Some(index) {
                painter.tint(zone, Ink::Winner);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use ratatui::buffer::Buffer;

    use super::*;
    use crate::app::App;
    use crate::app::tests::{app_on, example};
    use crate::approach::APPROACHES;
    use crate::dungeon::{MAX_VALUE, Size};
    use crate::generate::Recipe;
    use crate::ui::tests::text_of;
    use crate::ui::{self, Audience};

    fn screen(app: &App, width: usize, height: usize) -> String {
        let mut buffer = Buffer::empty(rect(0, 0, width, height));
        ui::draw(app, &mut buffer, Audience::User);
        text_of(&buffer)
    }

    #[test]
    fn the_comparison_keeps_a_line_for_each_approach_and_its_columns() {
        let large = Recipe::new(Size::new(1000, 1000), 1);
        let steep = Recipe { min: -MAX_VALUE, ..Recipe::new(Size::new(30, 30), 1) };
        for recipe in [large, steep] {
            let mut app = app_on(recipe.generate().unwrap());
            app.keys("v");
            for (width, height) in [(80, 24), (40, 14)] {
                let text = screen(&app, width, height);
                let from_header = text.lines().skip_while(|line| !line.contains("answer"));
                let lines: Vec<Vec<char>> =
                    from_header.map(|line| line.chars().collect()).collect();
                let header = String::from_iter(&lines[0]);
                for title in ["answer", "work"] {
                    let column = header[..header.find(title).unwrap()].chars().count();
                    for (approach, line) in APPROACHES.iter().zip(&lines[1..]) {
                        assert!(String::from_iter(line).contains(approach.name), "{text}");
                        assert!(line[column - 1] == ' ' && line[column] != ' ', "{text}");
                    }
                }
            }
        }
    }

    #[test]
    fn the_menu_and_the_help_show_all_three_groups_at_80_by_24() {
        for key in ["Tab", "?"] {
            let text = screen(example("classic").keys(key), 80, 24);
            let has_all =
                |line: &str| ["Study", "Explore", "Teach"].iter().all(|it| line.contains(it));
            assert!(text.lines().any(has_all) && !text.contains("↓ more"), "{text}");
        }
    }
}
