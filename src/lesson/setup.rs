//! What a page puts on screen: its `>` line and its dungeon.

use std::sync::Arc;

use super::node::Node;
use super::options::{Hidden, OptionsLine};
use super::staging::{Staging, Subject};
use super::state::{LectureState, PageDungeon};
use crate::approach::{Approach, TABLE};
use crate::dungeon::Size;
use crate::dungeon::read::{self, Ambiguity, Choices, ReadError};
use crate::named::Named;
use crate::origin::{Loaded, Origin};
use crate::scene::{Part, Timeline};
use crate::view::{LAST_STEP, ModeName, Place, View};

/// A longer run is stepped through only if the page asks, since it would hold the clicker up.
const MAX_UNASKED_STEPS: usize = 200;

pub struct Setup {
    /// Whether the page has neither a `>` line nor a dungeon.
    pub is_only_text: bool,
    pub dungeon: PageDungeon,
    pub view: View,
    pub timeline: Arc<dyn Timeline>,
    /// The stretch to step through, which may be one place.
    pub first: Place,
    pub last: Place,
    pub hidden: Vec<Hidden>,
    pub staging: Staging,
}

impl Setup {
    /// The setup that `options` ask for, or with none a page of only text. `None` after a mistake,
    /// which is recorded, and in the pass that only counts rooms, which makes no dungeon.
    pub(super) fn checked(
        options: Option<OptionsLine>,
        has_question: bool,
        state: &mut LectureState,
    ) -> Option<Self> {
        if options.as_ref().is_some_and(|options| !options.mistakes.is_empty()) {
            return None;
        }
        let dungeon = state.dungeon.clone()?;
        let line = options.as_ref().map_or(1, |options| options.line);
        state.remarks.unless_mistake(line, Self::new(dungeon, options, has_question))
    }

    /// Works out the view and the steps that `options` ask for on `dungeon`, or says why they
    /// cannot be shown.
    pub(super) fn new(
        dungeon: PageDungeon,
        options: Option<OptionsLine>,
        has_question: bool,
    ) -> Result<Self, String> {
        let is_only_text = options.is_none();
        let OptionsLine { mut view, last_step, hidden, staging, .. } = options.unwrap_or_default();
        let approach = view.approach.unwrap_or(&TABLE);
        let timeline =
            (approach.timeline)(dungeon.solved.clone()).map_err(|declined| declined.why)?;
        check_cells(&view, staging, dungeon.solved.size())?;
        if staging.subject.is_some() && !has_question {
            return Err("ask needs a question on the page".into());
        } else if staging.has_border && *approach != TABLE {
            return Err(format!("only approach=table has a border, and this is {}", approach.name));
        }
        let mode = match (view.mode.unwrap_or_default(), view.cell) {
            (ModeName::Watch, Some(_)) => ModeName::Inspect,
            (mode @ (ModeName::Inspect | ModeName::Edit), _) | (mode, None) => mode,
            (mode, Some(_)) => return Err(format!("mode={} has no cell", mode.name())),
        };
        view.mode = Some(mode);

        let end = timeline.phases().last_step();
        let place = |step, part: Option<Part>| {
            let step = if step == LAST_STEP { end } else { step };
            if step > end {
                Err(format!("there is no step {step}: the last one is {end}"))
            } else if part.is_some() && !timeline.has_parts(step) {
                Err(format!("step {step} of {} has no parts", approach.name))
            } else {
                Ok(Place { step, part: part.unwrap_or(Part::Clamp) })
            }
        };
        // A page that only shows a dungeon steps through its whole run.
        let is_demonstration = !is_only_text
            && !has_question
            && mode == ModeName::Watch
            && view.step.is_none()
            && hidden.is_empty()
            && end <= MAX_UNASKED_STEPS;
        let last_step = last_step.or(is_demonstration.then_some(end));
        let first_step = view.step.unwrap_or(0);
        // A page that steps through split steps opens on the first part, to give nothing away.
        let opens_in_parts =
            view.look.split == Some(true) && last_step.is_some() && timeline.has_parts(first_step);
        let first = place(first_step, view.part.or(opens_in_parts.then_some(Part::Compare)))?;
        let last = last_step.map_or(Ok(first), |step| place(step, None))?;
        if view.part.is_some() {
            view.look.split = Some(true);
        }

        let setup = Self { is_only_text, dungeon, view, timeline, first, last, hidden, staging };
        if last < first {
            Err(format!("step={}..{} runs backwards", first.step, last.step))
        } else if first != last && !setup.has_steps() {
            Err(format!("mode={} has no steps to go through", mode.name()))
        } else if has_question && setup.takes_typing() {
            let mode = mode.name();
            Err(format!("this page cannot ask a question, since mode={mode} takes the keys"))
        } else {
            Ok(setup)
        }
    }

    pub fn approach(&self) -> &'static Approach {
        self.view.approach.unwrap_or(&TABLE)
    }

    pub fn mode(&self) -> ModeName {
        self.view.mode.unwrap_or_default()
    }

    /// Whether its mode is one that steps.
    pub fn has_steps(&self) -> bool {
        matches!(self.mode(), ModeName::Watch | ModeName::Inspect)
    }

    /// Whether the reader acts on the boards, as in a quiz.
    pub fn takes_typing(&self) -> bool {
        matches!(self.mode(), ModeName::Quiz | ModeName::Play | ModeName::Edit)
    }
}

/// Fails if a page names a cell that its dungeon does not have.
fn check_cells(view: &View, staging: Staging, size: Size) -> Result<(), String> {
    let asked = if let Some(Subject::Cell(pos)) = staging.subject { Some(pos) } else { None };
    for pos in [view.cell, view.scroll, asked].into_iter().flatten() {
        if !size.contains(pos) {
            return Err(format!("there is no cell {pos}: the last one is {}", size.princess()));
        }
    }
    Ok(())
}

/// Takes the `>` line of options and the dungeon out of a page's `body`, and makes that dungeon the
/// current one in `state`. `None` if the page has neither.
pub(super) fn take_options(
    body: &mut Vec<Node>,
    source: &str,
    state: &mut LectureState,
) -> Option<OptionsLine> {
    let grids: Vec<_> = body.extract_if(.., |node| node.is_dungeon()).collect();
    let mut all = OptionsLine::take_all(body, source).into_iter();
    let first = all.next();
    for second in all {
        state.remarks.mistake(second.line, "a page has only one > line");
    }
    for second in grids.iter().skip(1) {
        state.remarks.mistake(second.line, "a page has only one dungeon");
    }
    // The reader's notes on a dungeon belong to the page that has its block.
    if let Some(earlier) = &mut state.dungeon {
        earlier.notes.clear();
    }
    let options = match first {
        Some(options) => options,
        None => OptionsLine { line: grids.first()?.line, ..OptionsLine::default() },
    };
    let line = options.line;
    for cause in &options.mistakes {
        state.remarks.mistake(line, cause);
    }

    match (grids.first(), &options.view.origin) {
        (Some(grid), None) => read_grid(grid, options.choices, state),
        (Some(grid), Some(_)) => {
            state.remarks.mistake(grid.line, "the page's > line has named a dungeon already");
            state.dungeon = None;
        }
        (None, _) if options.has_unknown_dungeon => state.dungeon = None,
        (None, Some(Origin::Example(example))) => state.change_to(Loaded::example(example), line),
        (None, Some(Origin::Random(recipe))) => state.generate(*recipe, line),
        (None, _) => {}
    }
    if grids.is_empty() && options.choices != Choices::default() {
        state.remarks.mistake(line, "case and first-line need a dungeon block on the page");
    }
    // Solving the dungeon has paid for the table. Any other approach is a second run.
    if options.view.approach.is_some_and(|approach| *approach != TABLE) {
        state.spend(state.size.rooms(), line);
    }
    Some(options)
}

/// Changes to the dungeon in `block`, or records why it cannot be read.
fn read_grid(block: &Node, choices: Choices, state: &mut LectureState) {
    let text = block.literal();
    let mut reading = read::from_text(&text, choices);
    let may_name_lines = !reading.as_ref().is_ok_and(|reading| reading.notes.is_empty());
    if may_name_lines {
        // With the lines before it left empty, the reader's line numbers are the file's.
        reading = read::from_text(&("\n".repeat(block.line) + &text), choices);
    }
    let (line, cause) = match reading {
        Ok(reading) => return state.change_to(Loaded::read(reading, Origin::Lesson), block.line),
        Err(ReadError::Ambiguous(Ambiguity { question, candidates, .. })) => {
            const MAX_SUGGESTED: usize = 3;
            let ways: Vec<_> =
                candidates.iter().take(MAX_SUGGESTED).map(|one| as_options(one.choices)).collect();
            (block.line, format!("{question}; put {} on the > line", ways.join(" or ")))
        }
        Err(ReadError::Damaged { line, cause, .. }) => (line.max(block.line), cause),
        Err(refusal) => (block.line, refusal.to_string()),
    };
    state.remarks.mistake(line, cause);
    state.dungeon = None;
}

/// The words on a `>` line that make these choices.
fn as_options(Choices { case, first_line }: Choices) -> String {
    let first_line = first_line.map(|is| format!("first-line={}", is.name()));
    let words = first_line.into_iter().chain(case.map(|case| format!("case={case}")));
    words.collect::<Vec<_>>().join(" ")
}
