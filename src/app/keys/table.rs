//! The one table of keys. Key handling, the footer and the menu all read it.

use strum::VariantArray;
use tui_input::InputRequest as Line;

use super::key::Key::{self, Alt, Char, Ctrl, Shift};
use crate::app::Action::{self, *};
use crate::app::Axis::{Column, Row};
use crate::app::Direction as To;
use crate::app::ModeName;
use crate::app::StepDirection::{Back, Forward};

#[derive(Clone, Copy)]
pub struct Binding {
    pub keys: &'static [Key],
    pub action: Action,
    /// Its name in the menu.
    pub label: &'static str,
    /// The word in the footer, if it stands there. Neighbours with one word share a place.
    pub hint: &'static str,
    /// A sentence for the menu, whose words the filter finds as well.
    pub about: &'static str,
}

/// Binds `keys` to `action`, which the menu calls `label`.
const fn bind(keys: &'static [Key], action: Action, label: &'static str) -> Binding {
    Binding { keys, action, label, hint: "", about: "" }
}

impl Binding {
    /// The same binding, shown in the footer with the word `hint`.
    const fn footer(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    /// The same binding, with a sentence that describes it in the menu.
    const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }
}

/// A set of keys. Several are in force at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum KeySet {
    // The modes.
    Watch,
    Inspect,
    Edit,
    Quiz,
    Play,
    WhyNot,
    Paths,
    /// A mode waits for a key before it shows the right answer.
    AnswerHeldBack,

    // The activities, and the ways between them.
    Exploring,
    /// Exploring on the projector.
    Demo,
    Lesson,
    /// A page that keeps the reader to its own steps.
    Guided,
    Question,
    /// A page whose text has code in several languages.
    Listing,
    /// To go on with the lesson where an earlier run left it.
    Offer,
    Practice,
    OwnCode,
    Detour,
    /// A what-if is at its last step, so the clicker's next button ends the detour.
    EndOfWhatIf,
    KeepDetour,
    /// A detour from a replay.
    RunOwnCodeHere,
    /// A lesson waits to be resumed.
    PausedLesson,
    StartProjector,
    Projector,
    /// The projector view, or a lecture in any view.
    WithAudience,

    // The dialogs.
    Picker,
    Menu,
    Form,
    Prompt,
    FilePrompt,
    Message,

    /// The end of every footer.
    General,
    Commands,
    /// The keys that work even in a dialog.
    Always,
}

impl KeySet {
    /// The bindings of this set, in the footer's order of importance.
    pub fn bindings(self) -> impl Iterator<Item = &'static Binding> {
        let tables: &[&[Binding]] = match self {
            Self::Watch => &[WATCH, STEPPING],
            Self::Inspect => &[INSPECT, STEPPING, BACK],
            Self::Edit => &[EDIT, STEPPING],
            Self::Quiz => &[QUIZ, CLICKER],
            Self::Play => &[PLAY, CLICKER, BACK],
            Self::WhyNot => &[WHY_NOT, CLICKER, BACK],
            Self::Paths => &[PATHS, CLICKER, BACK],
            Self::AnswerHeldBack => &[ANSWER_HELD_BACK, &[PAGE_BACK], BACK],
            Self::Exploring => &[EXPLORING],
            Self::Demo => &[DEMO],
            Self::Lesson => &[LESSON],
            Self::Guided => &[GUIDED],
            Self::Question => &[QUESTION],
            Self::Listing => &[LISTING],
            Self::Offer => &[OFFER],
            Self::Practice => &[PRACTICE],
            Self::OwnCode => &[OWN_CODE],
            Self::Detour => &[DETOUR],
            Self::EndOfWhatIf => &[END_OF_WHAT_IF],
            Self::KeepDetour => &[KEEP_DETOUR],
            Self::RunOwnCodeHere => &[RUN_OWN_CODE_HERE],
            Self::PausedLesson => &[PAUSED_LESSON],
            Self::StartProjector => &[START_PROJECTOR],
            Self::Projector => &[PROJECTOR],
            Self::WithAudience => &[WITH_AUDIENCE],
            Self::Picker => &[PICKER, CANCEL, QUIT],
            Self::Menu => &[MENU, CANCEL],
            Self::Form => &[FORM, CANCEL, QUIT],
            Self::Prompt => &[PROMPT, CANCEL],
            Self::FilePrompt => &[PROMPT, COMPLETION, CANCEL],
            Self::Message => &[MESSAGE, QUIT],
            Self::General => &[GENERAL, QUIT],
            Self::Commands => &[COMMANDS],
            Self::Always => &[ALWAYS],
        };
        tables.iter().copied().flatten()
    }
}

/// The first key for `action`, for a sentence that names it. If several sets bind the action, the
/// key of the commands is preferred.
pub fn key_for(action: Action) -> Option<Key> {
    let key_sets = [KeySet::Commands].iter().chain(KeySet::VARIANTS);
    let mut bindings = key_sets.flat_map(|key_set| key_set.bindings());
    bindings.find(|binding| binding.action == action)?.keys.first().copied()
}

/// What the menu opens on. Typing finds the rest.
pub const MENU_FRONT: &[Action] = &[
    Lesson,
    WaysToPractise,
    Enter(ModeName::Compare),
    Enter(ModeName::Edit),
    Enter(ModeName::Inspect),
    Enter(ModeName::Paths),
    NewRandom,
    Examples,
    Open,
    Present,
    Export,
    Quit,
];

const UP: Key = Key::Arrow(To::Up);
const DOWN: Key = Key::Arrow(To::Down);
const LEFT: Key = Key::Arrow(To::Left);
const RIGHT: Key = Key::Arrow(To::Right);

const GUIDED_LESSON: Binding = bind(&[Char('l')], Lesson, "Take the guided lesson")
    .about("Learn why the table works: a tutorial, page by page.");
const NEW: Binding = bind(&[Char('n')], NewRandom, "Get a new random dungeon")
    .about("Another dungeon like this one.");
const WHAT_IF: Binding = bind(&[Char('e')], Enter(ModeName::Edit), "What if? Edit the rooms")
    .about("Change a room, and see the table follow.");
const WHY_NOT_X: Binding =
    bind(&[Char('a'), Char('v')], Enter(ModeName::Compare), "Why not another way?")
        .about("Compare approaches: recursion, memo, one row, binary search, greedy.");
const LANGUAGE: Binding =
    bind(&[Char('c')], Language, "Change the code's language").about("Python, C++, Java or Rust.");
const SAVE: Binding =
    bind(&[Char('s'), Ctrl('s')], Save, "Save the dungeon").about("Write it to a file, as JSON.");

/// These work on every screen whose own keys leave them free.
#[rustfmt::skip]
const COMMANDS: &[Binding] = &[
    GUIDED_LESSON,
    bind(&[], WaysToPractise, "Practise").about("Exercises, a quiz on this dungeon, or a game."),
    bind(&[Char('P')], Practice, "Five minutes of exercises").about("Practice on fresh dungeons, with more of what you got wrong."),
    bind(&[Char('z')], Enter(ModeName::Quiz), "A quiz on this dungeon").about("Practice: predict each cell before it is shown."),
    bind(&[Char('k')], Enter(ModeName::Play), "Play the knight").about("Practice as a game: pick his health and steer him."),
    WHY_NOT_X,
    bind(&[Char('f')], Enter(ModeName::Flaws), "See a flawed approach fail").about("Its route over the optimal path, and where he dies."),
    bind(&[Char('t')], Trap, "Trap a flawed approach").about("Load a counterexample: a dungeon that it gets wrong."),
    WHAT_IF,
    bind(&[Char('i')], Enter(ModeName::Inspect), "Inspect a cell").about("See why any cell holds its number. A click does the same."),
    bind(&[Char('w')], Enter(ModeName::Paths), "See every optimal path").about("Count the optimal paths, and go through them one by one."),
    NEW,
    bind(&[Char('b')], Previous, "Back to the last dungeon").about("The previous dungeon, before this one."),
    bind(&[Char('r')], Generator, "Design a random dungeon").about("The generator: size, seed, difficulty and shape."),
    bind(&[Char('d')], Examples, "Pick an example dungeon").about("Each of them shows one idea."),
    bind(&[Ctrl('o')], Open, "Open your own dungeon").about("Load a file, or type a grid. Pasting a grid works anywhere."),
    SAVE,
    bind(&[Char('o')], Overview, "Zoom out to heat maps").about("An overview of the whole dungeon, or back to numbers."),
    bind(&[Ctrl('u'), Shift(To::Up), UP], Pan(To::Up), "Pan up"),
    bind(&[Ctrl('d'), Shift(To::Down), DOWN], Pan(To::Down), "Pan down"),
    bind(&[Shift(To::Left)], Pan(To::Left), "Pan left"),
    bind(&[Shift(To::Right)], Pan(To::Right), "Pan right"),
    LANGUAGE,
    bind(&[Char('C')], Code, "Hide or show the code"),
    bind(&[Char('S')], Split, "Split each cell in three").about("Take each cell in three parts: compare, subtract, clamp."),
    bind(&[Char('p')], Present, "Present to a class").about("The projector view, in large numerals, or back from it."),
    bind(&[Char('T')], Theme, "Change the colours").about("The next theme: dark, light, high contrast, or none."),
    bind(&[Char('x')], Export, "Export a slide or handout").about("PNG, SVG, a web page (HTML), an animation (GIF) or a worksheet."),
    bind(&[Char('y')], CommandLine, "Get this view's command").about("The command line that opens this view again, to share or to keep."),
    bind(&[Char('Y')], CopyAsPage, "Copy as a lecture's page").about("Copy this view as a page for a lecture file."),
];

#[rustfmt::skip]
const EXPLORING: &[Binding] = &[
    GUIDED_LESSON.footer("lesson"), NEW.footer("new"), WHAT_IF.footer("edit"), WHY_NOT_X.footer("why not"),
];

const DEMO: &[Binding] = &[WHY_NOT_X.footer("why not"), WHAT_IF.footer("edit")];

const NEXT_PAGE: Binding = bind(&[Key::PAGE_DOWN], Page(Forward), "next");
const PAGE_BACK: Binding = bind(&[Key::PAGE_UP], Page(Back), "back");
const CLICKER: &[Binding] = &[NEXT_PAGE, PAGE_BACK];

// Apple Terminal sends no Home, End, or Shift with ↑ and ↓, so each has a second key.
#[rustfmt::skip]
const STEPPING: &[Binding] = &[
    NEXT_PAGE, PAGE_BACK,
    bind(&[Key::HOME, Char('<')], Extreme(Back), "first step"),
    bind(&[Key::END, Char('>')], Extreme(Forward), "last step").about("Skip to the end, where the answer is."),
    bind(&[Char('g')], GoTo, "go to a step or cell").about("Jump to a step by its number, or to a cell."),
];

const PLAY_PAUSE: Binding = bind(&[Char(' ')], PlayPause, "play or pause")
    .about("Run through the steps as an animation, or stop it.");

#[rustfmt::skip]
const WATCH: &[Binding] = &[
    bind(&[LEFT], Step(Back), "step back").footer("step"),
    bind(&[RIGHT], Step(Forward), "next step").footer("step"),
    PLAY_PAUSE.footer("play"),
    bind(&[Char('+'), Char('=')], Speed(Forward), "faster").about("Double the speed of playing."),
    bind(&[Char('-')], Speed(Back), "slower").about("Halve the speed of playing."),
    bind(&[Char('[')], Phase(Back), "previous phase"),
    bind(&[Char(']')], Phase(Forward), "next phase"),
];

const MOVE_LEFT: Binding = bind(&[LEFT], Move(To::Left), "move left").footer("move");
const MOVE_UP: Binding = bind(&[UP], Move(To::Up), "move up").footer("move");
const MOVE_DOWN: Binding = bind(&[DOWN], Move(To::Down), "move down").footer("move");
const MOVE_RIGHT: Binding = bind(&[RIGHT], Move(To::Right), "move right").footer("move");
const ERASE_DIGIT: Binding = bind(&[Key::BACKSPACE], Erase, "erase a digit");

#[rustfmt::skip]
const INSPECT: &[Binding] = &[
    MOVE_LEFT, MOVE_UP, MOVE_DOWN, MOVE_RIGHT,
    bind(&[Key::ENTER], Confirm, "go to its step").footer("go to its step"),
    PLAY_PAUSE,
];

#[rustfmt::skip]
const EDIT: &[Binding] = &[
    bind(&[Char('[')], Nudge(Back), "1 less").footer("nudge").about("Nudge the room down. So does the wheel."),
    bind(&[Char(']')], Nudge(Forward), "1 more").footer("nudge").about("Nudge the room up. So does the wheel."),
    bind(&[Char('u')], Undo, "undo").footer("undo"),
    bind(&[Char('U')], Redo, "redo"),
    SAVE.footer("save"),
    bind(&[Char('r')], Add(Row), "add a row").footer("row"),
    bind(&[Char('R')], Remove(Row), "remove the row").footer("row"),
    bind(&[Char('c')], Add(Column), "add a column").footer("column"),
    bind(&[Char('C')], Remove(Column), "remove the column").footer("column"),
    MOVE_LEFT, MOVE_UP, MOVE_DOWN, MOVE_RIGHT,
    bind(&[Key::ENTER], Confirm, "finish the number"),
    ERASE_DIGIT,
    bind(&[Key::DELETE], Clear, "empty the room"),
    bind(&[Key::ESC], Leave, "stop editing").footer("done"),
];

#[rustfmt::skip]
const QUIZ: &[Binding] = &[
    bind(&[DOWN], Move(To::Down), "pick the room below").footer("neighbour"),
    bind(&[RIGHT], Move(To::Right), "pick the right one").footer("neighbour"),
    bind(&[Key::ENTER], Confirm, "check, then go on").footer("check"),
    bind(&[Char('h')], Hint, "hint, then answer").footer("hint"),
    ERASE_DIGIT,
    bind(&[Key::ESC], Leave, "score, then leave").footer("finish"),
];

#[rustfmt::skip]
const PLAY: &[Binding] = &[
    MOVE_DOWN, MOVE_RIGHT,
    bind(&[Key::ENTER], Confirm, "set out, or retry").footer("start"),
    bind(&[Key::BACKSPACE], Erase, "take back").footer("undo").about("Undo a move, or erase a digit."),
    bind(&[Char('h')], Hint, "show a best route").about("After a fall, see a route that he survives."),
];

#[rustfmt::skip]
const WHY_NOT: &[Binding] = &[
    bind(&[UP, LEFT], Move(To::Up), "previous approach").footer("choose"),
    bind(&[DOWN, RIGHT], Move(To::Down), "next approach").footer("choose"),
    bind(&[Key::ENTER], Confirm, "step through it").footer("step through it"),
    bind(&[Char('t')], Trap, "trap it").footer("trap it").about("Load a dungeon that it gets wrong."),
    bind(&[Char('f')], Step(Forward), "next flawed approach"),
];

const PATHS: &[Binding] = &[
    bind(&[RIGHT, Char('w')], Step(Forward), "next path").footer("next"),
    bind(&[LEFT], Step(Back), "previous path").footer("previous"),
];

const ANSWER_HELD_BACK: &[Binding] =
    &[bind(&[Key::PAGE_DOWN, RIGHT, Char(' ')], Reveal, "show the answer").footer("show answer")];

#[rustfmt::skip]
const PRACTICE: &[Binding] = &[
    bind(&[Key::ENTER], Confirm, "answer, then go on"),
    MOVE_LEFT.footer(""), MOVE_UP.footer(""), MOVE_DOWN.footer(""), MOVE_RIGHT.footer(""),
    bind(&[Char('h')], Hint, "hint for a cell"),
    ERASE_DIGIT,
    bind(&[Key::ESC], Leave, "summary, then leave").footer("finish"),
];

const LESSON: &[Binding] = &[
    NEXT_PAGE.footer("next"),
    PAGE_BACK.footer("back"),
    bind(&[Char('L')], Contents, "contents").footer("contents"),
    bind(&[Key::ESC], Explore, "leave the lesson").footer("explore"),
];

const GUIDED: &[Binding] =
    &[bind(&[RIGHT, Key::ENTER], Page(Forward), "next"), bind(&[LEFT], Page(Back), "back")];

const QUESTION: &[Binding] = &[
    bind(&[Key::ENTER], Confirm, "check the answer").footer("check"),
    NEXT_PAGE.footer("show answer"),
    bind(&[UP], Move(To::Up), "previous choice"),
    bind(&[DOWN], Move(To::Down), "next choice"),
    bind(&[Char('-')], Type('-'), "minus sign"),
    ERASE_DIGIT,
];

const LISTING: &[Binding] = &[LANGUAGE.footer("language")];
const OFFER: &[Binding] = &[bind(&[Key::ENTER], Lesson, "continue the lesson").footer("continue")];

#[rustfmt::skip]
const OWN_CODE: &[Binding] = &[
    bind(&[UP], ScrollCode(Back), "scroll the code up").footer("code"),
    bind(&[DOWN], ScrollCode(Forward), "scroll the code down").footer("code"),
    bind(&[Char('h')], Diagnose, "why it fails").footer("why it fails").about("What `dungeon check` finds, and the fix if there is a small one."),
    bind(&[Char('t')], Trap, "break it").about("Load the smallest dungeon that your code gets wrong."),
    bind(&[Char('m')], NextTable, "show your other table").about("For code that fills more than one table."),
];

const KEEP_DETOUR: &[Binding] = &[bind(&[Ctrl('r')], KeepDetour, "keep this")
    .footer("keep")
    .about("Stay with what is on screen, and do not go back.")];
const RUN_OWN_CODE_HERE: &[Binding] = &[bind(&[Ctrl('r')], KeepDetour, "run your code here")
    .footer("run yours here")
    .about("Replay your code on the dungeon as it is now.")];

// The footer words these three by where they lead.
const DETOUR: &[Binding] = &[bind(&[Key::ESC, Key::F5], Leave, "go back").footer("back")];
const END_OF_WHAT_IF: &[Binding] = &[bind(&[Key::PAGE_DOWN], Leave, "go back").footer("back")];
const PAUSED_LESSON: &[Binding] =
    &[bind(&[Char('l'), Key::F5], Lesson, "back to the lesson").footer("back")];

const START_PROJECTOR: &[Binding] = &[bind(&[Key::F5], Present, "projector view")];
const PROJECTOR: &[Binding] = &[bind(&[Char('p')], Present, "full view").footer("full view")];
const WITH_AUDIENCE: &[Binding] =
    &[bind(&[Char('b'), Char('.')], Blank, "blank the screen").about("Any key brings it back.")];

const PICKER: &[Binding] =
    &[MOVE_UP, MOVE_DOWN, bind(&[Key::ENTER], Confirm, "choose").footer("choose")];

#[rustfmt::skip]
const MENU: &[Binding] = &[
    MOVE_LEFT, MOVE_UP, MOVE_DOWN, MOVE_RIGHT,
    bind(&[Key::ENTER], Confirm, "run").footer("run"),
    bind(&[Key::BACKSPACE], Erase, "erase a letter"),
    bind(&[Ctrl('u')], Clear, "clear the filter"),
    bind(&[Key::TAB, Char('?')], Leave, "close"),
];

const FORM: &[Binding] = &[
    bind(&[UP], Move(To::Up), "previous field").footer("field"),
    bind(&[DOWN, Key::TAB], Move(To::Down), "next field").footer("field"),
    bind(&[LEFT], Nudge(Back), "less").footer("change"),
    bind(&[RIGHT], Nudge(Forward), "more").footer("change"),
    ERASE_DIGIT,
    bind(&[Key::ENTER], Confirm, "generate").footer("generate"),
];

const PROMPT: &[Binding] = &[
    bind(&[Key::ENTER], Confirm, "confirm").footer("confirm"),
    bind(&[LEFT], EditLine(Line::GoToPrevChar), "move left"),
    bind(&[RIGHT], EditLine(Line::GoToNextChar), "move right"),
    bind(&[Alt('b')], EditLine(Line::GoToPrevWord), "a word left"),
    bind(&[Alt('f')], EditLine(Line::GoToNextWord), "a word right"),
    bind(&[Key::HOME, Ctrl('a')], EditLine(Line::GoToStart), "start of the line"),
    bind(&[Key::END, Ctrl('e')], EditLine(Line::GoToEnd), "end of the line"),
    bind(&[Key::BACKSPACE], EditLine(Line::DeletePrevChar), "erase backwards"),
    bind(&[Key::DELETE], EditLine(Line::DeleteNextChar), "erase forwards"),
    bind(&[Ctrl('w')], EditLine(Line::DeletePrevWord), "erase a word"),
    bind(&[Ctrl('k')], EditLine(Line::DeleteTillEnd), "erase to the end"),
    bind(&[Ctrl('u')], EditLine(Line::DeleteLine), "clear the line").footer("clear"),
];

const COMPLETION: &[Binding] = &[bind(&[Key::TAB], Complete, "complete").footer("complete")];

const MESSAGE: &[Binding] = &[
    bind(&[Key::ESC, Key::ENTER], Leave, "close").footer("close"),
    bind(&[UP], Move(To::Up), "scroll up"),
    bind(&[DOWN], Move(To::Down), "scroll down"),
];

const BACK: &[Binding] =
    &[bind(&[Key::ESC], Leave, "back to the steps").footer("back to the steps")];
const CANCEL: &[Binding] = &[bind(&[Key::ESC], Leave, "cancel").footer("cancel")];

const GENERAL: &[Binding] = &[bind(&[Key::TAB, Char('?')], Menu, "menu").footer("menu")];
const QUIT: &[Binding] = &[bind(&[Char('q')], Quit, "Quit").footer("quit").about("Exit the app.")];

const ALWAYS: &[Binding] = &[
    bind(&[Key::ESC], Leave, "leave the overview"),
    bind(&[Key::INTERRUPT], Quit, "Quit"),
    bind(if Key::CAN_SUSPEND { &[Key::SUSPEND] } else { &[] }, Suspend, "suspend"),
];

#[cfg(test)]
mod tests {
    use super::*;

    fn bindings() -> impl Iterator<Item = &'static Binding> {
        KeySet::VARIANTS.iter().flat_map(|key_set| key_set.bindings())
    }

    #[test]
    fn no_set_binds_a_key_twice() {
        for key_set in KeySet::VARIANTS {
            let keys: Vec<_> = key_set.bindings().flat_map(|binding| binding.keys).collect();
            for (index, key) in keys.iter().enumerate() {
                assert!(!keys[..index].contains(key), "{key:?} in {key_set:?}");
            }
        }
    }

    #[test]
    fn every_label_fits_its_column() {
        for Binding { label, about, .. } in bindings() {
            assert!(label.len() <= 26 && about.len() <= 74, "{label}");
        }
    }

    #[test]
    fn the_manual_lists_every_key() {
        let manual = include_str!("../../../docs/usage.md");
        for key in bindings().flat_map(|binding| binding.keys) {
            let is_listed = manual.contains(&format!("`{}`", key.label(false)));
            assert!(is_listed || matches!(key, Shift(_)), "{key:?}");
        }
    }
}
