//! The one table of keys. Key handling, the footer, the menu and the help all read it.
//!
//! A label has at most 19 letters, so that three groups stand side by side in 80 columns.

use tui_input::InputRequest as Line;

use super::Group::{Explore, General, Here, Study, Teach};
use super::Key::{self, Alt, Char, Ctrl, Shift};
use super::{Binding, Context, Group};
use crate::app::Action::{self, *};
use crate::app::Axis::{Column, Row};
use crate::app::Direction as To;
use crate::app::ModeName;
use crate::app::StepDirection::{Back, Forward};

impl Context {
    /// In the footer's order of importance.
    pub(super) fn tables(self) -> &'static [&'static [Binding]] {
        match self {
            Self::Mode(ModeName::Watch) => &[STEPPING, WATCH, ANY_MODE, GENERAL],
            Self::Mode(ModeName::Inspect) => &[INSPECT, BACK, LEARN, ANY_MODE, GENERAL],
            Self::Mode(ModeName::Edit) => &[EDIT, LEARN, ANY_MODE, GENERAL],
            Self::Mode(ModeName::Quiz) => &[QUIZ, LEARN, ANY_MODE, GENERAL],
            Self::Mode(ModeName::Play) => &[PLAY, BACK, LEARN, ANY_MODE, GENERAL],
            Self::Mode(ModeName::Compare) => &[COMPARE, BACK, LEARN, ANY_MODE, GENERAL],
            Self::Mode(ModeName::Paths) => &[PATHS, BACK, BROWSE, LEARN, ANY_MODE, GENERAL],
            Self::Mode(ModeName::Flaws) => &[FLAWS, BACK, BROWSE, LEARN, ANY_MODE, GENERAL],
            Self::Mode(ModeName::Practice) => &[PRACTICE, GENERAL],
            Self::Lesson => &[LESSON],
            Self::Guided => &[GUIDED],
            Self::Question => &[QUESTION],
            Self::WhatIf => &[WHAT_IF],
            Self::Offer => &[OFFER],
            Self::Menu => &[MENU, CANCEL, GENERAL],
            Self::CommandPalette => &[FINDER, CANCEL, SIGNALS],
            Self::Form => &[FORM, CANCEL, GENERAL],
            Self::Prompt => &[PROMPT, CANCEL, SIGNALS],
            Self::FilePrompt => &[PROMPT, COMPLETION, CANCEL, SIGNALS],
            Self::Message => &[MESSAGE, GENERAL],
        }
    }
}

const fn bind(group: Group, keys: &'static [Key], action: Action, label: &'static str) -> Binding {
    Binding { group, keys, action, label, hint: "", about: "" }
}

/// A key of one mode or dialog.
const fn here(keys: &'static [Key], action: Action, label: &'static str) -> Binding {
    bind(Here, keys, action, label)
}

const UP: Key = Key::Arrow(To::Up);
const DOWN: Key = Key::Arrow(To::Down);
const LEFT: Key = Key::Arrow(To::Left);
const RIGHT: Key = Key::Arrow(To::Right);

// Apple Terminal sends no Home, End, or Shift with ↑ and ↓, so each has a second key.
const FIRST: Binding = bind(Study, &[Key::HOME, Char('<')], Extreme(Back), "first step");
const LAST: Binding = bind(Study, &[Key::END, Char('>')], Extreme(Forward), "last step")
    .about("Skip to the end, where the answer is.");
const PLAY_PAUSE: Binding = bind(Study, &[Char(' ')], PlayPause, "play or pause")
    .about("Run through the steps as an animation, or stop it.");
const GO_TO: Binding = bind(Study, &[Char('g')], GoTo, "go to step, cell")
    .about("Jump to a step by its number, or to a cell.");
const GUIDED_LESSON: Binding = bind(Study, &[Char('l')], Lesson, "guided lesson")
    .about("Learn why the table works: a tutorial, page by page.");
const NEW: Binding = bind(Explore, &[Char('n')], NewRandom, "new random dungeon")
    .about("Another dungeon like this one.");
const EXAMPLES: Binding = bind(Explore, &[Char('d')], Examples, "example dungeons")
    .about("Pick one of the dungeons that each show one idea.");
const EDITOR: Binding = bind(Explore, &[Char('e')], Enter(ModeName::Edit), "edit the rooms")
    .about("What if? Change a room, and see the table follow.");
const PREVIOUS: Binding = bind(Explore, &[Char('b')], Previous, "previous dungeon")
    .about("Go back to the dungeon before this one.");
const PROJECTOR: Binding = bind(Teach, &[Char('p')], Present, "projector view")
    .footer("full view")
    .about("Present to a class, in large numerals.");
const THEME: Binding = bind(Teach, &[Char('T')], Theme, "next theme")
    .about("Colours: dark, light, high contrast, or none.");
const FIND: Binding = bind(General, &[Key::TAB], Find, "menu").footer("menu");
const ALL_PATHS: Binding =
    bind(Explore, &[Char('w')], Enter(ModeName::Paths), "every optimal path")
        .about("Count the optimal paths, and go through them one by one.");
const FLAWED_ROUTES: Binding = bind(Explore, &[Char('f')], Enter(ModeName::Flaws), "flawed routes")
    .about("Lay each flawed approach's route over the optimal one.");
const OPEN: Binding = bind(Explore, &[Ctrl('o')], Open, "open a file")
    .about("Load a file, or type a grid. Pasting a grid works anywhere.");

/// These make sense only while the steps are on screen.
#[rustfmt::skip]
const STEPPING: &[Binding] = &[
    bind(Study, &[RIGHT, Key::PAGE_DOWN], Step(Forward), "next step").footer("step"),
    bind(Study, &[LEFT, Key::PAGE_UP], Step(Back), "step back").footer("back"),
    PLAY_PAUSE.footer("play"),
    bind(Study, &[Char('+'), Char('=')], Speed(Forward), "faster").about("Double the speed of playing."),
    bind(Study, &[Char('-')], Speed(Back), "slower").about("Halve the speed of playing."),
    FIRST,
    LAST,
    bind(Study, &[Char('[')], Phase(Back), "previous phase"),
    bind(Study, &[Char(']')], Phase(Forward), "next phase"),
    bind(Explore, &[UP], Pan(To::Up), "pan up"),
    bind(Explore, &[DOWN], Pan(To::Down), "pan down"),
    bind(General, &[Key::ESC], Leave, "usual view").about("Leave the overview or the projector view."),
];

/// The menu offers these in every mode.
#[rustfmt::skip]
pub(super) const WATCH: &[Binding] = &[
    GO_TO,
    GUIDED_LESSON.footer("lesson"),
    bind(Study, &[Char('P')], Practice, "practice").about("Five minutes of exercises, with more of what you slipped on."),
    bind(Study, &[Char('z')], Enter(ModeName::Quiz), "quiz").about("Test yourself: predict each cell before it is shown."),
    bind(Study, &[Char('k')], Enter(ModeName::Play), "play the knight").about("A game: pick his health and steer him, with the table hidden."),
    bind(Study, &[Char('a')], Approaches, "other approaches").about("Another algorithm: recursion, memo, one row, binary search, or a flawed one."),
    bind(Study, &[Char('c')], Language, "next language").about("Show the code in Python, C++, Java or Rust."),
    NEW.footer("new"),
    PREVIOUS,
    bind(Explore, &[Char('r')], Generator, "generator").about("Generate a random dungeon: size, seed, difficulty and shape."),
    EXAMPLES,
    EDITOR.footer("edit"),
    bind(Explore, &[Char('i')], Enter(ModeName::Inspect), "inspect a cell").about("See why any cell holds its number. A click does the same."),
    ALL_PATHS,
    FLAWED_ROUTES,
    bind(Explore, &[Char('v')], Enter(ModeName::Compare), "compare approaches").about("Every approach's answer, work and memory on this dungeon."),
    bind(Explore, &[Char('t')], Trap, "trap this approach").about("Load a counterexample: a dungeon that a flawed approach gets wrong."),
    OPEN,
    bind(Explore, &[Char('s')], Save, "save as JSON").about("Write this dungeon to a file."),
    bind(Teach, &[Char('S')], Split, "split each cell").about("Take each cell in three parts: compare, subtract, clamp."),
    bind(Teach, &[Char('C')], Code, "code pane").about("Hide the code, or show it again."),
];

#[rustfmt::skip]
const ANY_MODE: &[Binding] = &[
    bind(Explore, &[Char('o')], Overview, "overview").about("Zoom out to heat maps of the whole dungeon, or back to numbers."),
    bind(Explore, &[Ctrl('u'), Shift(To::Up)], Pan(To::Up), "pan up"),
    bind(Explore, &[Ctrl('d'), Shift(To::Down)], Pan(To::Down), "pan down"),
    bind(Explore, &[Shift(To::Left)], Pan(To::Left), "pan left"),
    bind(Explore, &[Shift(To::Right)], Pan(To::Right), "pan right"),
    PROJECTOR,
    THEME,
    bind(Teach, &[Char('x')], Export, "export").about("A slide (PNG, SVG), a web page (HTML), an animation (GIF) or a worksheet."),
    bind(Teach, &[Char('y')], CommandLine, "command line").about("The command that opens this view again, to share or to keep."),
    bind(Teach, &[Char('Y')], CopyAsPage, "copy as a page").about("Copy this view as a page for a lecture file."),
    FIND,
];

const MOVE_LEFT: Binding = here(&[LEFT], Move(To::Left), "move left").footer("move");
const MOVE_UP: Binding = here(&[UP], Move(To::Up), "move up").footer("move");
const MOVE_DOWN: Binding = here(&[DOWN], Move(To::Down), "move down").footer("move");
const MOVE_RIGHT: Binding = here(&[RIGHT], Move(To::Right), "move right").footer("move");
const ERASE_DIGIT: Binding = here(&[Key::BACKSPACE], Erase, "erase a digit");

#[rustfmt::skip]
const INSPECT: &[Binding] = &[
    MOVE_LEFT, MOVE_UP, MOVE_DOWN, MOVE_RIGHT,
    here(&[Key::ENTER], Confirm, "go to its step").footer("go to its step"),
    bind(Study, &[Key::PAGE_DOWN], Step(Forward), "next step"),
    bind(Study, &[Key::PAGE_UP], Step(Back), "step back"),
    PLAY_PAUSE, FIRST, LAST, GO_TO,
    EDITOR.footer("edit"),
];

#[rustfmt::skip]
const EDIT: &[Binding] = &[
    here(&[Char('[')], Nudge(Back), "1 less").footer("nudge").about("Nudge the room down. So does the wheel."),
    here(&[Char(']')], Nudge(Forward), "1 more").footer("nudge").about("Nudge the room up. So does the wheel."),
    here(&[Char('u')], Undo, "undo").footer("undo"),
    here(&[Char('U')], Redo, "redo"),
    bind(Explore, &[Char('s'), Ctrl('s')], Save, "save as JSON").footer("save"),
    here(&[Char('r')], Add(Row), "add a row").footer("row"),
    here(&[Char('R')], Remove(Row), "remove the row").footer("row"),
    here(&[Char('c')], Add(Column), "add a column").footer("column"),
    here(&[Char('C')], Remove(Column), "remove the column").footer("column"),
    MOVE_LEFT, MOVE_UP, MOVE_DOWN, MOVE_RIGHT,
    here(&[Key::ENTER], Confirm, "finish the number"),
    ERASE_DIGIT,
    here(&[Key::DELETE], Clear, "empty the room"),
    here(&[Key::ESC], Leave, "stop editing").footer("done"),
    GO_TO, OPEN,
];

#[rustfmt::skip]
const QUIZ: &[Binding] = &[
    here(&[DOWN], Move(To::Down), "pick the room below").footer("neighbour"),
    here(&[RIGHT], Move(To::Right), "pick the right one").footer("neighbour"),
    here(&[Key::ENTER], Confirm, "check, then go on").footer("check"),
    here(&[Char('h')], Hint, "hint, then answer").footer("hint"),
    ERASE_DIGIT,
    here(&[Key::ESC], Leave, "score, then leave").footer("finish"),
    NEW.footer("new"),
];

#[rustfmt::skip]
const PLAY: &[Binding] = &[
    MOVE_DOWN, MOVE_RIGHT,
    here(&[Key::ENTER], Confirm, "set out, or retry").footer("start"),
    here(&[Key::BACKSPACE], Erase, "take back").footer("undo").about("Undo a move, or erase a digit."),
    here(&[Char('h')], Hint, "show a best route").about("After a fall, see a route that he survives."),
    NEW.footer("new"),
];

#[rustfmt::skip]
const COMPARE: &[Binding] = &[
    MOVE_UP.footer("choose"), MOVE_DOWN.footer("choose"),
    here(&[Key::ENTER], Confirm, "step through it").footer("watch it"),
    NEW.footer("new"),
    EXAMPLES,
];

#[rustfmt::skip]
const PATHS: &[Binding] = &[
    here(&[RIGHT, Char('w'), Key::PAGE_DOWN], Step(Forward), "next path").footer("next"),
    here(&[LEFT, Key::PAGE_UP], Step(Back), "previous path").footer("previous"),
    FLAWED_ROUTES,
];

#[rustfmt::skip]
const FLAWS: &[Binding] = &[
    here(&[RIGHT, Char('f'), Key::PAGE_DOWN], Step(Forward), "next approach").footer("next"),
    here(&[LEFT, Key::PAGE_UP], Step(Back), "previous approach").footer("previous"),
    here(&[Key::ENTER], Confirm, "step through it").footer("watch it"),
    ALL_PATHS,
];

const BROWSE: &[Binding] = &[NEW.footer("new"), PREVIOUS, EXAMPLES];

#[rustfmt::skip]
const PRACTICE: &[Binding] = &[
    here(&[Key::ENTER], Confirm, "answer, then go on").footer("confirm"),
    MOVE_LEFT.footer(""), MOVE_UP.footer(""), MOVE_DOWN.footer(""), MOVE_RIGHT.footer(""),
    here(&[Char('h')], Hint, "hint for a cell"),
    ERASE_DIGIT,
    here(&[Key::ESC], Leave, "summary, then leave").footer("finish"),
    PROJECTOR, THEME, FIND,
];

const LESSON: &[Binding] = &[
    here(&[Key::PAGE_DOWN], Page(Forward), "next").footer("next"),
    here(&[Key::PAGE_UP], Page(Back), "back").footer("back"),
    here(&[Char('L')], Contents, "contents").footer("contents"),
    here(&[Key::ESC], Leave, "leave the lesson").footer("explore"),
];

const GUIDED: &[Binding] = &[
    here(&[RIGHT, Key::ENTER], Page(Forward), "next"),
    here(&[LEFT], Page(Back), "back"),
    here(&[Char('l')], Lesson, "the page's view"),
];

const QUESTION: &[Binding] = &[
    here(&[Key::ENTER], Confirm, "check the answer"),
    here(&[Key::PAGE_DOWN], Page(Forward), "show the answer").footer("show answer"),
    here(&[UP], Move(To::Up), "previous choice"),
    here(&[DOWN], Move(To::Down), "next choice"),
    here(&[Char('-')], Type('-'), "minus sign"),
    ERASE_DIGIT,
];

const WHAT_IF: &[Binding] =
    &[here(&[Key::ESC, Key::PAGE_DOWN, Key::PAGE_UP], Leave, "back to the page")
        .footer("back to the page")];

const OFFER: &[Binding] = &[here(&[Key::ENTER], Lesson, "continue the lesson").footer("continue")];

const MENU: &[Binding] =
    &[MOVE_UP, MOVE_DOWN, here(&[Key::ENTER], Confirm, "choose").footer("choose")];

#[rustfmt::skip]
const FINDER: &[Binding] = &[
    MOVE_LEFT, MOVE_UP, MOVE_DOWN, MOVE_RIGHT,
    here(&[Key::ENTER], Confirm, "run").footer("run"),
    here(&[Key::BACKSPACE], Erase, "erase a letter"),
    here(&[Ctrl('u')], Clear, "clear the filter"),
    here(&[Key::TAB], Leave, "close"),
];

const FORM: &[Binding] = &[
    here(&[UP], Move(To::Up), "previous field").footer("field"),
    here(&[DOWN, Key::TAB], Move(To::Down), "next field").footer("field"),
    here(&[LEFT], Nudge(Back), "less").footer("change"),
    here(&[RIGHT], Nudge(Forward), "more").footer("change"),
    ERASE_DIGIT,
    here(&[Key::ENTER], Confirm, "generate").footer("generate"),
];

const PROMPT: &[Binding] = &[
    here(&[Key::ENTER], Confirm, "confirm").footer("confirm"),
    here(&[LEFT], EditLine(Line::GoToPrevChar), "move left"),
    here(&[RIGHT], EditLine(Line::GoToNextChar), "move right"),
    here(&[Alt('b')], EditLine(Line::GoToPrevWord), "a word left"),
    here(&[Alt('f')], EditLine(Line::GoToNextWord), "a word right"),
    here(&[Key::HOME, Ctrl('a')], EditLine(Line::GoToStart), "start of the line"),
    here(&[Key::END, Ctrl('e')], EditLine(Line::GoToEnd), "end of the line"),
    here(&[Key::BACKSPACE], EditLine(Line::DeletePrevChar), "erase backwards"),
    here(&[Key::DELETE], EditLine(Line::DeleteNextChar), "erase forwards"),
    here(&[Ctrl('w')], EditLine(Line::DeletePrevWord), "erase a word"),
    here(&[Ctrl('k')], EditLine(Line::DeleteTillEnd), "erase to the end"),
    here(&[Ctrl('u')], EditLine(Line::DeleteLine), "clear the line").footer("clear"),
];

const COMPLETION: &[Binding] = &[here(&[Key::TAB], Complete, "complete").footer("complete")];

const MESSAGE: &[Binding] = &[
    here(&[Key::ESC, Key::ENTER], Leave, "close").footer("close"),
    here(&[UP], Move(To::Up), "scroll up"),
    here(&[DOWN], Move(To::Down), "scroll down"),
];

const LEARN: &[Binding] = &[GUIDED_LESSON];
const BACK: &[Binding] = &[here(&[Key::ESC], Leave, "back to the steps").footer("leave")];
const CANCEL: &[Binding] = &[here(&[Key::ESC], Leave, "cancel").footer("cancel")];

const SUSPEND: Binding =
    bind(General, if Key::CAN_SUSPEND { &[Key::SUSPEND] } else { &[] }, Suspend, "suspend");
const SIGNALS: &[Binding] = &[bind(General, &[Key::INTERRUPT], Quit, "quit"), SUSPEND];

const GENERAL: &[Binding] = &[
    bind(General, &[Char('?')], Help, "help").footer("help").about("All the keys of this screen."),
    bind(General, &[Char('q'), Key::INTERRUPT], Quit, "quit").footer("quit").about("Exit the app."),
    SUSPEND,
];
