//! The one table of keys. Key handling, the footer and the help all read it.

use super::Action::{self, *};
use super::Axis::{Column, Row};
use super::Direction as To;
use super::ModeName;
use super::Sense::{Back, Forward};
use Key::{Char, Ctrl, Shift};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    Arrow(To),
    Shift(To),
    Named(&'static str),
}

impl Key {
    pub const PAGE_UP: Self = Self::Named("PgUp");
    pub const PAGE_DOWN: Self = Self::Named("PgDn");
    pub const HOME: Self = Self::Named("Home");
    pub const END: Self = Self::Named("End");
    pub const ENTER: Self = Self::Named("Enter");
    pub const ESC: Self = Self::Named("Esc");
    pub const TAB: Self = Self::Named("Tab");
    pub const BACKSPACE: Self = Self::Named("Bksp");
    pub const DELETE: Self = Self::Named("Del");
    pub const INTERRUPT: Self = Ctrl('c');
    pub const SUSPEND: Self = Ctrl('z');

    /// In ASCII an arrow is spelled out, since `>` would name another key.
    pub fn label(self, ascii: bool) -> String {
        match self {
            Char(' ') => "Space".into(),
            Char(c) => c.into(),
            Ctrl(c) => format!("Ctrl-{}", c.to_ascii_uppercase()),
            Shift(to) => format!("Shift-{}", Self::Arrow(to).label(ascii)),
            Self::Named(name) => name.into(),
            Self::Arrow(to) if ascii => format!("{to:?}"),
            Self::Arrow(To::Up) => "↑".into(),
            Self::Arrow(To::Down) => "↓".into(),
            Self::Arrow(To::Left) => "←".into(),
            Self::Arrow(To::Right) => "→".into(),
        }
    }
}

pub struct Binding {
    keys: &'static [(Key, Action)],
    /// The word in the footer, or nothing for a key that only the help lists.
    pub hint: &'static str,
    pub help: &'static str,
}

const fn bind(keys: &'static [(Key, Action)], hint: &'static str, help: &'static str) -> Binding {
    Binding { keys, hint, help }
}

/// Which keys apply. Within one, the order is the footer's order of importance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Mode(ModeName),
    Lesson,
    /// A page that keeps the reader to its own steps.
    Guided,
    Question,
    /// To go on with the lesson where an earlier run left it.
    Offer,
    Menu,
    Form,
    Prompt,
    Message,
}

impl Context {
    fn groups(self) -> &'static [&'static [Binding]] {
        match self {
            Self::Mode(ModeName::Watch) => &[WATCH, LOOK, GENERAL],
            Self::Mode(ModeName::Inspect) => &[INSPECT, BACK, LEARN, LOOK, GENERAL],
            Self::Mode(ModeName::Edit) => &[EDIT, LEARN, LOOK, GENERAL],
            Self::Mode(ModeName::Quiz) => &[QUIZ, LEARN, LOOK, GENERAL],
            Self::Mode(ModeName::Play) => &[PLAY, BACK, LEARN, LOOK, GENERAL],
            Self::Mode(ModeName::Compare) => &[COMPARE, BACK, LEARN, LOOK, GENERAL],
            Self::Mode(ModeName::Paths) => &[PATHS, BACK, BROWSE, LEARN, LOOK, GENERAL],
            Self::Mode(ModeName::Flaws) => &[FLAWS, BACK, BROWSE, LEARN, LOOK, GENERAL],
            Self::Mode(ModeName::Practice) => &[PRACTICE, GENERAL],
            Self::Lesson => &[LESSON],
            Self::Guided => &[GUIDED],
            Self::Question => &[QUESTION],
            Self::Offer => &[OFFER],
            Self::Menu => &[MENU, CANCEL, GENERAL],
            Self::Form => &[FORM, CANCEL, GENERAL],
            Self::Prompt => &[PROMPT, CANCEL, SIGNALS],
            Self::Message => &[MESSAGE, GENERAL],
        }
    }

    fn bindings(self) -> impl Iterator<Item = &'static Binding> {
        self.groups().iter().copied().flatten()
    }
}

const UP: Key = Key::Arrow(To::Up);
const DOWN: Key = Key::Arrow(To::Down);
const LEFT: Key = Key::Arrow(To::Left);
const RIGHT: Key = Key::Arrow(To::Right);
const VERTICAL: &[(Key, Action)] = &[(UP, Move(To::Up)), (DOWN, Move(To::Down))];
const ARROWS: &[(Key, Action)] =
    &[(LEFT, Move(To::Left)), VERTICAL[0], VERTICAL[1], (RIGHT, Move(To::Right))];
const WAYS: &[(Key, Action)] = &[(DOWN, Move(To::Down)), (RIGHT, Move(To::Right))];
const ERASE: &[(Key, Action)] = &[(Key::BACKSPACE, Erase)];
const ENTER: &[(Key, Action)] = &[(Key::ENTER, Confirm)];
const ESC: &[(Key, Action)] = &[(Key::ESC, Leave)];

#[rustfmt::skip]
const WATCH: &[Binding] = &[
    bind(&[(RIGHT, Step(Forward)), (Key::PAGE_DOWN, Step(Forward))], "step", "next step"),
    bind(&[(LEFT, Step(Back)), (Key::PAGE_UP, Step(Back))], "back", "step back"),
    bind(&[(Char(' '), PlayPause)], "play", "play or pause"),
    bind(&[(Char('+'), Speed(Forward)), (Char('='), Speed(Forward)), (Char('-'), Speed(Back))], "", "faster, slower"),
    bind(&[(Key::HOME, Extreme(Back)), (Key::END, Extreme(Forward))], "", "first step, last step"),
    bind(&[(Char('['), Phase(Back)), (Char(']'), Phase(Forward))], "", "previous, next phase"),
    bind(&[(Char('g'), GoTo)], "", "go to a step or a cell"),
    bind(&[(Char('l'), Lesson)], "lesson", "the guided lesson"),
    bind(&[(Char('P'), Practice)], "", "five minutes of practice"),
    bind(&[(Char('n'), NewRandom)], "new", "new random dungeon"),
    bind(&[(Char('b'), Previous)], "", "previous dungeon"),
    bind(&[(Char('e'), Enter(ModeName::Edit))], "edit", "edit the dungeon"),
    bind(&[(Char('a'), Approaches)], "approach", "choose an approach"),
    bind(&[(Char('d'), Examples)], "examples", "example dungeons"),
    bind(&[(Char('i'), Enter(ModeName::Inspect))], "inspect", "inspect a cell (or click)"),
    bind(&[(Char('z'), Enter(ModeName::Quiz))], "quiz", "quiz: predict the cells"),
    bind(&[(Char('k'), Enter(ModeName::Play))], "knight", "play the knight"),
    bind(&[(Char('v'), Enter(ModeName::Compare))], "compare", "compare all approaches"),
    bind(&[(Char('w'), Enter(ModeName::Paths))], "", "every optimal path"),
    bind(&[(Char('f'), Enter(ModeName::Flaws))], "", "the flawed routes"),
    bind(&[(Char('r'), Generator)], "generate", "generate with options"),
    bind(&[(Char('t'), Trap)], "", "trap a flawed approach"),
    bind(&[(Ctrl('o'), Open)], "", "open a file (or paste)"),
    bind(&[(Char('s'), Save)], "", "save as JSON"),
    bind(&[(Char('c'), Language), (Char('C'), Code)], "", "next language, hide code"),
    bind(&[(Char('S'), Split)], "", "split cells into 3 parts"),
    bind(&[(UP, Pan(To::Up)), (DOWN, Pan(To::Down))], "", "pan up, down"),
    bind(ESC, "", "leave projector, overview"),
];

#[rustfmt::skip]
const LOOK: &[Binding] = &[
    bind(&[(Shift(To::Left), Pan(To::Left)), (Shift(To::Up), Pan(To::Up)), (Shift(To::Down), Pan(To::Down)), (Shift(To::Right), Pan(To::Right))], "", "pan a large dungeon"),
    bind(&[(Char('o'), Overview)], "overview", "heat map or numbers"),
    bind(&[(Char('p'), Present)], "projector", "projector view"),
    bind(&[(Char('T'), Theme)], "", "next theme"),
    bind(&[(Char('x'), Export)], "export", "export this view"),
    bind(&[(Char('y'), CommandLine)], "", "command for this view"),
    bind(&[(Char('Y'), CopyAsPage)], "", "copy as a lecture page"),
];

const INSPECT: &[Binding] = &[
    bind(ARROWS, "move", "move to another cell"),
    bind(ENTER, "go to its step", "go to this cell's step"),
    bind(&[(Char('g'), GoTo)], "go to", "go to a step or a cell"),
    bind(&[(Char('e'), Enter(ModeName::Edit))], "edit", "edit this room"),
    bind(&[(Key::PAGE_UP, Step(Back)), (Key::PAGE_DOWN, Step(Forward))], "", "step back, step"),
    bind(&[(Key::HOME, Extreme(Back)), (Key::END, Extreme(Forward))], "", "first step, last step"),
    bind(&[(Char(' '), PlayPause)], "", "play or pause"),
];

#[rustfmt::skip]
const EDIT: &[Binding] = &[
    bind(&[(Char('['), Nudge(Back)), (Char(']'), Nudge(Forward))], "nudge", "1 less, 1 more (or wheel)"),
    bind(&[(Char('r'), Add(Row)), (Char('R'), Remove(Row))], "row", "add, remove a row"),
    bind(&[(Char('c'), Add(Column)), (Char('C'), Remove(Column))], "column", "add, remove a column"),
    bind(&[(Char('u'), Undo), (Char('U'), Redo)], "undo", "undo, redo"),
    bind(&[(Char('s'), Save), (Ctrl('s'), Save)], "save", "save as JSON"),
    bind(ESC, "done", "stop editing"),
    bind(ARROWS, "move", "move (or click a room)"),
    bind(ENTER, "", "finish the number"),
    bind(ERASE, "", "erase a digit"),
    bind(&[(Key::DELETE, Clear)], "", "empty the room"),
    bind(&[(Char('g'), GoTo)], "", "go to a cell"),
    bind(&[(Ctrl('o'), Open)], "", "open a file (or paste)"),
];

const QUIZ: &[Binding] = &[
    bind(WAYS, "neighbour", "pick the neighbour"),
    bind(ENTER, "check", "check, then go on"),
    bind(&[(Char('h'), Hint)], "hint", "a hint, then the answer"),
    bind(&[(Char('n'), NewRandom)], "new", "new random dungeon"),
    bind(ERASE, "", "erase a digit"),
    bind(ESC, "finish", "see the score, then leave"),
];

const PLAY: &[Binding] = &[
    bind(WAYS, "move", "move the knight"),
    bind(ENTER, "start", "set out, or try again"),
    bind(ERASE, "undo", "take back a move or digit"),
    bind(&[(Char('h'), Hint)], "", "after a fall, a best route"),
    bind(&[(Char('n'), NewRandom)], "new", "new random dungeon"),
];

const COMPARE: &[Binding] = &[
    bind(VERTICAL, "choose", "choose an approach"),
    bind(ENTER, "watch it", "step through it"),
    bind(&[(Char('n'), NewRandom)], "new", "new random dungeon"),
    bind(&[(Char('d'), Examples)], "examples", "example dungeons"),
];

#[rustfmt::skip]
const PATHS: &[Binding] = &[
    bind(&[(RIGHT, Step(Forward)), (Char('w'), Step(Forward)), (Key::PAGE_DOWN, Step(Forward))], "next", "next optimal path"),
    bind(&[(LEFT, Step(Back)), (Key::PAGE_UP, Step(Back))], "previous", "previous optimal path"),
    bind(&[(Char('f'), Enter(ModeName::Flaws))], "", "the flawed routes"),
];

#[rustfmt::skip]
const FLAWS: &[Binding] = &[
    bind(&[(RIGHT, Step(Forward)), (Char('f'), Step(Forward)), (Key::PAGE_DOWN, Step(Forward))], "next", "next flawed approach"),
    bind(&[(LEFT, Step(Back)), (Key::PAGE_UP, Step(Back))], "previous", "previous flawed approach"),
    bind(ENTER, "watch it", "step through it"),
    bind(&[(Char('w'), Enter(ModeName::Paths))], "", "every optimal path"),
];

const BROWSE: &[Binding] = &[
    bind(&[(Char('n'), NewRandom)], "new", "new random dungeon"),
    bind(&[(Char('b'), Previous)], "", "previous dungeon"),
    bind(&[(Char('d'), Examples)], "", "example dungeons"),
];

const PRACTICE: &[Binding] = &[
    bind(ENTER, "answer", "answer, then go on"),
    bind(ARROWS, "", "move, or pick a neighbour"),
    bind(&[(Char('h'), Hint)], "", "a hint for a cell"),
    bind(ERASE, "", "erase a digit"),
    bind(ESC, "finish", "see the summary, then leave"),
    bind(&[(Char('p'), Present)], "", "projector view"),
    bind(&[(Char('T'), Theme)], "", "next theme"),
];

const LESSON: &[Binding] = &[
    bind(&[(Key::PAGE_DOWN, Page(Forward))], "next", "next step or page"),
    bind(&[(Key::PAGE_UP, Page(Back))], "back", "previous step or page"),
    bind(&[(Char('L'), Contents)], "contents", "the lesson's contents"),
    bind(ESC, "explore", "leave the lesson for now"),
];

const GUIDED: &[Binding] = &[
    bind(&[(RIGHT, Page(Forward)), (Key::ENTER, Page(Forward))], "", "next, too"),
    bind(&[(LEFT, Page(Back))], "", "back, too"),
    bind(&[(Char('l'), Lesson)], "", "back to the page's view"),
];

const QUESTION: &[Binding] = &[
    bind(ENTER, "", "check the answer"),
    bind(&[(Key::PAGE_DOWN, Page(Forward))], "show answer", "show the answer"),
    bind(VERTICAL, "", "pick a choice (or its number)"),
    bind(&[(Char('-'), Type('-'))], "", "a minus sign"),
    bind(ERASE, "", "erase a digit"),
];

const OFFER: &[Binding] = &[bind(&[(Key::ENTER, Lesson)], "continue", "continue the lesson")];

const MENU: &[Binding] = &[bind(VERTICAL, "move", "move"), bind(ENTER, "choose", "choose")];

#[rustfmt::skip]
const FORM: &[Binding] = &[
    bind(&[(UP, Move(To::Up)), (DOWN, Move(To::Down)), (Key::TAB, Move(To::Down))], "field", "choose a field"),
    bind(&[(LEFT, Nudge(Back)), (RIGHT, Nudge(Forward))], "change", "change it"),
    bind(ERASE, "", "erase a digit"),
    bind(ENTER, "generate", "generate"),
];

const PROMPT: &[Binding] = &[
    bind(ENTER, "confirm", "confirm"),
    bind(ERASE, "", "erase a character"),
    bind(&[(Ctrl('u'), Clear)], "clear", "clear the line"),
];

const MESSAGE: &[Binding] = &[
    bind(&[(Key::ESC, Leave), (Key::ENTER, Leave)], "close", "close"),
    bind(VERTICAL, "", "scroll"),
];

const LEARN: &[Binding] = &[bind(&[(Char('l'), Lesson)], "", "the guided lesson")];
const BACK: &[Binding] = &[bind(ESC, "leave", "back to the steps")];
const CANCEL: &[Binding] = &[bind(ESC, "cancel", "cancel")];
const SUSPEND: Binding = bind(&[(Ctrl('z'), Suspend)], "", "suspend");
const SIGNALS: &[Binding] = &[bind(&[(Ctrl('c'), Quit)], "", "quit"), SUSPEND];

const GENERAL: &[Binding] = &[
    bind(&[(Char('?'), Help)], "help", "this help"),
    bind(&[(Char('q'), Quit), (Ctrl('c'), Quit)], "quit", "quit"),
    SUSPEND,
];

/// The keys in force. Where two contexts bind a key, the first has it.
pub struct Keymap(pub Vec<Context>);

impl Keymap {
    fn all(&self) -> impl Iterator<Item = &'static Binding> {
        self.0.iter().flat_map(|context| context.bindings())
    }

    fn owner(&self, key: Key) -> Option<(usize, Action)> {
        self.all().enumerate().find_map(|(index, binding)| {
            binding.keys.iter().find(|bound| bound.0 == key).map(|bound| (index, bound.1))
        })
    }

    /// A character that nothing binds is typed.
    pub fn action(&self, key: Key) -> Option<Action> {
        let typed = if let Char(c) = key { Some(Type(c)) } else { None };
        self.owner(key).map(|(_, action)| action).or(typed)
    }

    /// Each binding that can be reached, with the keys that reach it.
    pub fn entries(&self) -> Vec<(&'static Binding, Vec<(Key, Action)>)> {
        let live = |(index, binding): (usize, &'static Binding)| {
            let is_own =
                |&(key, _): &(Key, Action)| self.owner(key).is_some_and(|owner| owner.0 == index);
            (binding, binding.keys.iter().copied().filter(is_own).collect::<Vec<_>>())
        };
        self.all().enumerate().map(live).filter(|(_, keys)| !keys.is_empty()).collect()
    }
}

/// The first key for `action`, for a sentence that names it.
pub fn key_for(action: Action, mode: ModeName) -> Option<Key> {
    let mut keys = Context::Mode(mode).bindings().flat_map(|binding| binding.keys);
    keys.find(|bound| bound.1 == action).map(|bound| bound.0)
}

#[cfg(test)]
mod tests {
    use super::Context::*;
    use super::*;

    fn contexts() -> impl Iterator<Item = Context> {
        let modes = <ModeName as crate::named::Named>::ALL.iter().copied().map(Mode);
        modes.chain([
            Mode(ModeName::Practice),
            Context::Lesson,
            Guided,
            Question,
            Offer,
            Menu,
            Form,
            Prompt,
            Message,
        ])
    }

    #[test]
    fn no_context_binds_a_key_twice() {
        for context in contexts() {
            let keys: Vec<_> =
                context.bindings().flat_map(|binding| binding.keys).map(|bound| bound.0).collect();
            for (index, key) in keys.iter().enumerate() {
                assert!(!keys[..index].contains(key), "{key:?} in {context:?}");
            }
        }
    }

    #[test]
    fn the_manual_lists_every_key() {
        let manual = include_str!("../../docs/usage.md");
        for (key, _) in contexts().flat_map(Context::bindings).flat_map(|binding| binding.keys) {
            assert!(
                matches!(key, Shift(_)) || manual.contains(&format!("`{}`", key.label(false))),
                "{key:?}"
            );
        }
    }
}
