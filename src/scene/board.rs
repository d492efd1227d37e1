//! A grid of cells, with the marks and trails that point things out on it.

use std::borrow::Cow;
use std::fmt::{self, Display};

use crate::dungeon::{Move, Pos, Size};
use crate::text::{Ink, signed, width_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardKind {
    /// Rooms, with the knight and the princess in them.
    Dungeon,
    /// Numbers that are being worked out.
    Table,
}

pub struct Board<'a> {
    pub kind: BoardKind,
    pub title: Title,
    /// Gives the cell at a position. It is asked only for the cells in view, so a frame costs the
    /// same at any size.
    pub cell: Box<dyn Fn(Pos) -> BoardCell + 'a>,
    /// The widest content at any step, so that the grid holds still.
    pub width: usize,
    /// The lowest and highest number, for the heat map.
    pub range: (i64, i64),
    /// A later mark on the same cell wins.
    pub marks: Vec<(Pos, Mark)>,
    /// A later trail lies over an earlier one.
    pub trails: Vec<Trail<'a>>,
    pub knight: Option<Pos>,
    /// This board's knight's health, where a scene has two knights. With one, it comes from the
    /// chart.
    pub health: Option<Health>,
    pub motion: Option<Motion>,
    pub border: Border,
}

/// The words over a board. They are never cut: the gloss goes first, and then a shorter name stands
/// in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Title {
    pub name: String,
    /// Explains the name, after a colon.
    pub gloss: Option<String>,
    pub short_name: Option<String>,
}

impl Title {
    /// A title with an explanation after it, as in `dp: health needed on entering`.
    pub fn glossed(name: impl Into<String>, gloss: impl Into<String>) -> Self {
        Self { gloss: Some(gloss.into()), ..Self::from(name) }
    }

    /// A title with a `short_name` to show where `name` does not fit.
    pub fn or_short(name: impl Into<String>, short_name: impl Into<String>) -> Self {
        Self { short_name: Some(short_name.into()), ..Self::from(name) }
    }
}

impl<T: Into<String>> From<T> for Title {
    fn from(name: T) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

impl Display for Title {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.gloss {
            Some(gloss) => write!(f, "{}: {gloss}", self.name),
            None => f.write_str(&self.name),
        }
    }
}

/// What the knight's bar shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Health {
    /// His health as he came into his room.
    pub before: i64,
    pub now: i64,
    /// What a full bar stands for.
    pub most: i64,
}

/// The rows and columns that a padded table has beyond the rooms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Border {
    /// Above, and to the left.
    pub before: usize,
    /// Below, and to the right.
    pub after: usize,
}

impl Border {
    /// The size of the whole table, for a dungeon of this size.
    pub fn around(self, rooms: Size) -> Size {
        let extra = self.before + self.after;
        Size::new(rooms.rows + extra, rooms.cols + extra)
    }

    /// The position of `room` in the padded table.
    pub fn cell_of(self, room: Pos) -> Pos {
        Pos::new(room.row + self.before, room.col + self.before)
    }

    /// The room that `cell` stands for. A cell of the border has none.
    pub fn room_of(self, cell: Pos, rooms: Size) -> Option<Pos> {
        let room = Pos::new(cell.row.checked_sub(self.before)?, cell.col.checked_sub(self.before)?);
        rooms.contains(room).then_some(room)
    }
}

/// What moves on a board as a step begins. It ends in the board as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// A cell gets its number.
    Write {
        cell: Pos,
        /// The neighbour whose number travels into it.
        from: Option<Pos>,
        /// The number that the clamp raises to 1.
        lifted: Option<i64>,
    },
    /// The knight comes through the door from this room.
    Walk { from: Pos },
}

impl<'a> Board<'a> {
    /// A table with nothing marked. `range` is the lowest and the highest number that it will ever
    /// hold, which sets its cells' width and its heat map's scale.
    pub fn new(
        title: impl Into<Title>,
        range: (i64, i64),
        cell: impl Fn(Pos) -> BoardCell + 'a,
    ) -> Self {
        let width = width_of(range.0).max(width_of(range.1));
        Self {
            kind: BoardKind::Table,
            title: title.into(),
            cell: Box::new(cell),
            width,
            range,
            marks: Vec::new(),
            trails: Vec::new(),
            knight: None,
            health: None,
            motion: None,
            border: Border::default(),
        }
    }

    /// The mark that shows on the cell at `pos`, which is the last one put there.
    pub fn mark_at(&self, pos: Pos) -> Option<Mark> {
        self.marks.iter().rfind(|(marked, _)| *marked == pos).map(|&(_, mark)| mark)
    }

    /// Puts the knight in the last of `rooms`, which he walks into from the one before.
    pub fn walk_through(&mut self, rooms: &[Pos]) {
        self.knight = rooms.last().copied();
        self.motion = rooms.iter().rev().nth(1).map(|&from| Motion::Walk { from });
    }

    /// Pads the table of a dungeon of size `rooms` with extra rows and columns, as code with
    /// sentinels has. `content` gives the extra cells. Marks, trails and the motion move with their
    /// cells: from here on, every position on this board is one of the padded table.
    pub fn add_border(
        &mut self,
        rooms: Size,
        border: Border,
        content: impl Fn(Pos) -> Content + 'a,
    ) {
        let whole = border.around(rooms);
        let mut edge = Vec::new();
        for row in 0..whole.rows {
            edge.extend([Pos::new(row, 0), Pos::new(row, whole.cols - 1)]);
        }
        for col in 0..whole.cols {
            edge.extend([Pos::new(0, col), Pos::new(whole.rows - 1, col)]);
        }
        for cell in edge {
            if border.room_of(cell, rooms).is_none() {
                self.width = self.width.max(content(cell).to_string().chars().count());
            }
        }

        let inner = std::mem::replace(&mut self.cell, Box::new(|_| BoardCell::BLANK));
        self.cell = Box::new(move |cell| match border.room_of(cell, rooms) {
            Some(room) => inner(room),
            None => content(cell).into(),
        });
        for (pos, _) in &mut self.marks {
            *pos = border.cell_of(*pos);
        }
        for trail in &mut self.trails {
            for pos in trail.rooms.to_mut() {
                *pos = border.cell_of(*pos);
            }
        }
        if let Some(Motion::Write { cell, from, .. }) = &mut self.motion {
            *cell = border.cell_of(*cell);
            *from = from.map(|from| border.cell_of(from));
        }
        self.border = border;
    }

    /// Passes every cell through `change`.
    pub fn alter(&mut self, change: impl Fn(Pos, BoardCell) -> BoardCell + 'a) {
        let before = std::mem::replace(&mut self.cell, Box::new(|_| BoardCell::BLANK));
        self.cell = Box::new(move |pos| change(pos, before(pos)));
    }

    /// Shows `content` in one cell, in place of what it holds.
    pub fn overwrite(&mut self, pos: Pos, content: Content) {
        self.alter(move |at, cell| if at == pos { content.into() } else { cell });
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardCell {
    pub content: Content,
    /// The way to the neighbour that its value came from.
    pub arrow: Option<Move>,
    /// The other way is as good, and has an arrow too.
    pub is_tied: bool,
    /// Some optimal path goes through it.
    pub is_shaded: bool,
    /// Whether the last edit changed it.
    pub changed: bool,
}

impl BoardCell {
    pub const BLANK: Self = Self {
        content: Content::Blank,
        arrow: None,
        is_tied: false,
        is_shaded: false,
        changed: false,
    };
}

impl From<Content> for BoardCell {
    fn from(content: Content) -> Self {
        Self { content, ..Self::BLANK }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Not worked out yet.
    Blank,
    /// Being worked out.
    Unknown,
    /// Worked out, then overwritten.
    Forgotten,
    /// He does not get here alive.
    Dead,
    Room(i64),
    Number(i64),
    /// Infinity, in a border or in a learner's table.
    Infinite {
        is_negative: bool,
    },
    /// How often a room was called for.
    Times(i64),
    /// The need and the sum of a route so far.
    Pair(i64, i64),
}

impl Display for Content {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Blank => f.write_str("·"),
            Self::Unknown => f.write_str("?"),
            Self::Forgotten => f.write_str("~"),
            Self::Dead => f.write_str("x"),
            Self::Room(value) => f.write_str(&signed(value)),
            Self::Number(number) => write!(f, "{number}"),
            Self::Infinite { is_negative } => f.write_str(if is_negative { "-inf" } else { "inf" }),
            Self::Times(count) => write!(f, "{count}×"),
            Self::Pair(need, sum) => write!(f, "{need}, {}", signed(sum)),
        }
    }
}

/// What a cell is pointed out as. Each has the colour of its [`Ink`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The cell being written, or its room.
    Current,
    /// A neighbour that is read, while nothing says yet which one wins.
    Candidate,
    Winner,
    Loser,
    /// A mistake: a wrong turn, or a wrong cell.
    Mistake,
    /// The room of an optimal path that leaves the knight with 1.
    Lowest,
    /// The room where the knight dies.
    Fatal,
}

impl Mark {
    pub fn ink(self) -> Ink {
        match self {
            Self::Current => Ink::Current,
            Self::Winner => Ink::Winner,
            Self::Candidate | Self::Loser => Ink::Loser,
            Self::Mistake => Ink::Mistake,
            Self::Lowest => Ink::Lowest,
            Self::Fatal => Ink::Fatal,
        }
    }

    /// Whether the mark points out why the result is what it is, such as the room where he dies.
    /// Such marks are drawn more strongly than those of one step's arithmetic.
    pub fn explains_result(self) -> bool {
        matches!(self, Self::Mistake | Self::Lowest | Self::Fatal)
    }
}

/// Rooms that follow one another, lit up on a board.
#[derive(Clone)]
pub struct Trail<'a> {
    pub rooms: Cow<'a, [Pos]>,
    pub ink: Ink,
}

impl<'a> Trail<'a> {
    pub fn new(rooms: impl Into<Cow<'a, [Pos]>>, ink: Ink) -> Self {
        Self { rooms: rooms.into(), ink }
    }

    pub fn contains(&self, pos: Pos) -> bool {
        // Each move goes one diagonal further, so only one room of the trail can be `pos`.
        let Some(first) = self.rooms.first() else { return false };
        let Some(index) = pos.depth().checked_sub(first.depth()) else { return false };
        self.rooms.get(index) == Some(&pos)
    }
}
