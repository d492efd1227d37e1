//! Positions, sizes and a rectangular array.

use std::fmt::{self, Display};
use std::ops::{Index, IndexMut, Range};
use std::str::FromStr;

/// The most rows, and the most columns.
pub const MAX_SIDE: usize = 4096;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pos {
    pub row: usize,
    pub col: usize,
}

impl Pos {
    pub const START: Self = Self::new(0, 0);

    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The number of moves that any route takes to get here.
    pub fn depth(self) -> usize {
        self.row + self.col
    }

    /// The room that `way` leads to, which may be outside the dungeon.
    pub fn after(self, way: Move) -> Self {
        match way {
            Move::Down => Self::new(self.row + 1, self.col),
            Move::Right => Self::new(self.row, self.col + 1),
        }
    }

    /// The room from which `way` leads here.
    pub fn before(self, way: Move) -> Option<Self> {
        Some(match way {
            Move::Down => Self::new(self.row.checked_sub(1)?, self.col),
            Move::Right => Self::new(self.row, self.col.checked_sub(1)?),
        })
    }

    pub fn way_to(self, neighbour: Self) -> Move {
        if neighbour.row > self.row { Move::Down } else { Move::Right }
    }

    pub fn transposed(self) -> Self {
        Self::new(self.col, self.row)
    }

    /// The position as a user types it: `1,2`.
    pub fn typed(self) -> String {
        format!("{},{}", self.row, self.col)
    }

    /// `name[row][col]`, as code would write it.
    pub fn subscript(self, name: &str) -> String {
        format!("{name}[{}][{}]", self.row, self.col)
    }
}

impl Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({},{})", self.row, self.col)
    }
}

impl FromStr for Pos {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let inside = text.trim_matches(['(', ')', ' ']);
        let (row, col) =
            parse_pair(inside, &[',', ' ']).ok_or("write a cell as ROW,COL, such as 1,2")?;
        Ok(Self::new(row, col))
    }
}

/// The two numbers in a text such as `3x4`.
fn parse_pair(text: &str, separators: &[char]) -> Option<(usize, usize)> {
    let (first, second) = text.split_once(separators)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Down,
    Right,
}

impl Move {
    /// Down comes first, because every tie goes down.
    pub const BOTH: [Self; 2] = [Self::Down, Self::Right];

    pub fn other(self) -> Self {
        match self {
            Self::Down => Self::Right,
            Self::Right => Self::Down,
        }
    }

    pub fn arrow(self) -> char {
        match self {
            Self::Down => '↓',
            Self::Right => '→',
        }
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Down => "down",
            Self::Right => "right",
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub rows: usize,
    pub cols: usize,
}

impl Size {
    pub const fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    /// How many rooms there are.
    pub fn rooms(self) -> usize {
        self.rows * self.cols
    }

    /// The number of rooms on any whole route.
    pub fn route_len(self) -> usize {
        self.rows + self.cols - 1
    }

    pub fn princess(self) -> Pos {
        Pos::new(self.rows - 1, self.cols - 1)
    }

    pub fn contains(self, pos: Pos) -> bool {
        pos.row < self.rows && pos.col < self.cols
    }

    /// `pos`, moved inside this size if it is outside.
    pub fn nearest(self, pos: Pos) -> Pos {
        Pos::new(pos.row.min(self.rows - 1), pos.col.min(self.cols - 1))
    }

    /// The room that `way` leads to from `pos`, unless a wall is there.
    pub fn neighbour(self, pos: Pos, way: Move) -> Option<Pos> {
        Some(pos.after(way)).filter(|&next| self.contains(next))
    }

    /// The rows that have a room on the diagonal which is `depth` moves from the start.
    pub fn rows_at(self, depth: usize) -> Range<usize> {
        depth.saturating_sub(self.cols - 1)..self.rows.min(depth + 1)
    }

    /// The place of a room in reading order.
    pub fn index_of(self, pos: Pos) -> usize {
        pos.row * self.cols + pos.col
    }

    /// The room at place `index` in reading order.
    pub fn pos_at(self, index: usize) -> Pos {
        Pos::new(index / self.cols, index % self.cols)
    }

    /// The place of a room in backward reading order, which starts at the princess.
    pub fn index_from_end(self, pos: Pos) -> usize {
        self.rooms() - 1 - self.index_of(pos)
    }

    /// The room at place `index` in backward reading order, which starts at the princess.
    pub fn pos_from_end(self, index: usize) -> Pos {
        self.pos_at(self.rooms() - 1 - index)
    }

    /// Every room, in reading order.
    pub fn positions(self) -> impl DoubleEndedIterator<Item = Pos> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Pos::new(row, col)))
    }

    pub fn transposed(self) -> Self {
        Self::new(self.cols, self.rows)
    }

    /// The size as a user types it: `3x4`.
    pub fn typed(self) -> String {
        format!("{}x{}", self.rows, self.cols)
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}×{}", self.rows, self.cols)
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (rows, cols) = parse_pair(text, &['x', 'X', '×', '*'])
            .ok_or("write a size as ROWSxCOLS, such as 5x8")?;
        if [rows, cols].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            Ok(Self::new(rows, cols))
        } else {
            Err(format!("rows and columns go from 1 to {MAX_SIDE}"))
        }
    }
}

/// A rectangle of at least one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    /// `cells` holds whole rows of `cols` cells, in reading order.
    pub fn new(cols: usize, cells: Vec<T>) -> Self {
        assert!(!cells.is_empty() && cells.len().is_multiple_of(cols));
        Self { size: Size::new(cells.len() / cols, cols), cells }
    }

    pub fn filled(size: Size, value: T) -> Self {
        Self::new(size.cols, vec![value; size.rooms()])
    }

    pub fn from_fn(size: Size, mut cell: impl FnMut(Pos) -> T) -> Self {
        let mut cells = Vec::with_capacity(size.rooms());
        for row in 0..size.rows {
            cells.extend((0..size.cols).map(|col| cell(Pos::new(row, col))));
        }
        Self::new(size.cols, cells)
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, T> {
        self.cells.chunks_exact(self.size.cols)
    }

    pub fn get(&self, pos: Pos) -> Option<T> {
        self.size.contains(pos).then(|| self[pos])
    }

    pub fn transposed(&self) -> Self {
        Self::from_fn(self.size.transposed(), |pos| self[pos.transposed()])
    }
}

impl<T: Copy + Ord> Grid<T> {
    /// The lowest and the highest cell.
    pub fn extremes(&self) -> (T, T) {
        let first = self.cells[0];
        self.cells.iter().fold((first, first), |(low, high), &cell| (low.min(cell), high.max(cell)))
    }

    /// The move to the higher of the cells below and to the right. A tie goes down, and the last
    /// cell has no move.
    pub fn way_to_higher(&self, pos: Pos) -> Option<Move> {
        let [down, right] = Move::BOTH.map(|way| self.get(pos.after(way)));
        // A wall is `None`, which is lower than any cell.
        if right > down { Some(Move::Right) } else { down.map(|_| Move::Down) }
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, pos: Pos) -> &T {
        &self.cells[self.size.index_of(pos)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        &mut self.cells[self.size.index_of(pos)]
    }
}

/// JSON on one line, as LeetCode takes it. `{:#}` puts each row on a line of its own.
impl<T: Copy + Display> Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let between_rows = if f.alternate() { "],\n [" } else { "],[" };
        for (index, row) in self.rows().enumerate() {
            let mut before = if index == 0 { "[[" } else { between_rows };
            for cell in row {
                f.write_str(before)?;
                cell.fmt(f)?;
                before = ",";
            }
        }
        f.write_str("]]")
    }
}
