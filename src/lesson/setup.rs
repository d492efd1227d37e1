//! What a page puts on screen: its `>` line and its dungeon.

use std::sync::Arc;

use pulldown_cmark::{Event, Tag};

use super::context::{Context, PageDungeon};
use super::node::Node;
use super::options::{Hidden, PageOptions};
use super::staging::Staging;
use crate::approach::{Approach, TABLE};
use crate::dungeon::Dungeon;
use crate::dungeon::read::{self, Ambiguity, Choices, ReadError};
use crate::generate::Difficulty;
use crate::named::Named;
use crate::origin::{Loaded, Origin};
use crate::scene::{Part, Timeline};
use crate::view::{LAST_STEP, ModeName, Place, View};

/// A longer run is stepped through only if the page asks, since it would hold the clicker up.
const MAX_UNASKED_STEPS: usize = 200;

pub struct Setup {
    /// It has neither a `>` line nor a dungeon.
    pub is_only_text: bool,
    pub exhibit: PageDungeon,
    pub view: View,
    pub timeline: Arc<dyn Timeline>,
    /// The stretch to step through, which may be one place.
    pub first: Place,
    pub last: Place,
    pub hidden: Vec<Hidden>,
    pub staging: Staging,
}

/// A page's `>` line, once its dungeon has been seen to.
pub(super) struct Directions {
    line: usize,
    is_only_text: bool,
    options: PageOptions,
}

impl Directions {
    /// Takes the `>` line and the dungeon out of a page's `body`, which stands under `heading_line`.
    pub fn take(
        body: &mut Vec<Node>,
        heading_line: usize,
        source: &str,
        context: &mut Context,
    ) -> Self {
        let grids: Vec<_> = body.extract_if(.., |node| node.is_dungeon()).collect();
        let lines = take_lines(body, source);
        for second in grids.iter().skip(1) {
            context.remarks.slip(second.line, "a page has only one dungeon");
        }
        for (second, _) in lines.iter().skip(1) {
            context.remarks.slip(*second, "a page has only one > line");
        }
        let is_only_text = grids.is_empty() && lines.is_empty();
        let (line, words) = lines.into_iter().next().unwrap_or((heading_line, String::new()));
        let options = PageOptions::read(&words);
        options.slips.iter().for_each(|cause| context.remarks.slip(line, cause));

        match (grids.first(), &options.view.origin) {
            (Some(grid), None) => read_grid(grid, options.choices, context),
            (Some(grid), Some(_)) => {
                context.remarks.slip(grid.line, "the page's > line has named a dungeon already");
                context.dungeon = None;
            }
            (None, _) if options.has_lost_dungeon => context.dungeon = None,
            (None, Some(Origin::Example(example))) => {
                let loaded = Loaded::example(example);
                context.change_dungeon(loaded.dungeon.size(), line, || Ok(loaded));
            }
            (None, Some(Origin::Random(recipe))) => {
                if recipe.difficulty == Difficulty::Tricky || recipe.trap.is_some() {
                    // These are searched for among many.
                    context.spend(recipe.most_rooms().min(recipe.size.rooms() * 1000), line);
                }
                context.change_dungeon(recipe.size, line, || Loaded::random(*recipe));
            }
            (None, _) => context.dungeon.iter_mut().for_each(|kept| kept.notes.clear()),
        }
        if grids.is_empty() && options.choices != Choices::default() {
            context.remarks.slip(line, "case and first-line need a dungeon block on the page");
        }
        if options.view.approach.is_some_and(|approach| *approach != TABLE) {
            context.spend(context.size.rooms(), line);
        }
        Self { line, is_only_text, options }
    }

    /// `None` while counting, and after a slip.
    pub fn into_setup(self, has_question: bool, context: &mut Context) -> Option<Setup> {
        let dungeon = context.dungeon.clone().filter(|_| self.options.slips.is_empty())?;
        context.remarks.unless_slip(self.line, Setup::new(dungeon, self, has_question))
    }
}

impl Setup {
    fn new(
        exhibit: PageDungeon,
        directions: Directions,
        has_question: bool,
    ) -> Result<Self, String> {
        let Directions { is_only_text, options, .. } = directions;
        let PageOptions { mut view, last_step, hidden, staging, .. } = options;
        let approach = view.approach.unwrap_or(&TABLE);
        let timeline = (approach.timeline)(exhibit.solved.clone()).map_err(|no| no.why)?;
        let size = exhibit.solved.size();
        if let Some(pos) = view.cell.iter().chain(&view.scroll).find(|&&pos| !size.contains(pos)) {
            return Err(format!("there is no cell {pos}: the last one is {}", size.princess()));
        }
        staging.check(size, approach, has_question)?;
        let mode = match (view.mode.unwrap_or_default(), view.cell) {
            (ModeName::Watch, Some(_)) => ModeName::Inspect,
            (mode @ (ModeName::Inspect | ModeName::Edit), _) | (mode, None) => mode,
            (mode, Some(_)) => return Err(format!("mode={} has no cell", mode.name())),
        };
        view.mode = Some(mode);

        let end = timeline.phases().last_step();
        let place = |step, part: Option<Part>| match if step == LAST_STEP { end } else { step } {
            step if step > end => Err(format!("there is no step {step}: the last one is {end}")),
            step if part.is_some() && !timeline.has_parts(step) => {
                Err(format!("step {step} of {} has no parts", approach.name))
            }
            step => Ok(Place { step, part: part.unwrap_or(Part::Clamp) }),
        };
        let is_demonstration = !is_only_text
            && !has_question
            && mode == ModeName::Watch
            && view.step.is_none()
            && hidden.is_empty()
            && end <= MAX_UNASKED_STEPS;
        let last_step = last_step.or(is_demonstration.then_some(end));
        let first_step = view.step.unwrap_or(0);
        // A split stretch is there to be asked about part by part, so it gives none away.
        let opens_in_parts =
            view.look.split == Some(true) && last_step.is_some() && timeline.has_parts(first_step);
        let first = place(first_step, view.part.or(opens_in_parts.then_some(Part::Compare)))?;
        let last = last_step.map_or(Ok(first), |step| place(step, None))?;
        view.look.split = view.part.map(|_| true).or(view.look.split);

        let setup = Self { is_only_text, exhibit, view, timeline, first, last, hidden, staging };
        if last < first {
            Err(format!("step={}..{} runs backwards", first.step, last.step))
        } else if first != last && !setup.has_steps() {
            Err(format!("mode={} has no steps to go through", mode.name()))
        } else if has_question && setup.takes_typing() {
            Err(format!(
                "this page cannot ask a question, since mode={} takes the keys",
                mode.name()
            ))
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

    pub fn has_steps(&self) -> bool {
        matches!(self.mode(), ModeName::Watch | ModeName::Inspect)
    }

    pub fn takes_typing(&self) -> bool {
        matches!(self.mode(), ModeName::Quiz | ModeName::Play | ModeName::Edit)
    }
}

/// Removes the quotations that read as options, and gives the line and the words of each.
fn take_lines(body: &mut Vec<Node>, source: &str) -> Vec<(usize, String)> {
    let mut found = Vec::new();
    for (index, node) in std::mem::take(body).into_iter().enumerate() {
        let lines = source[node.span.clone()].split_inclusive('\n');
        let marked: String = lines.take_while(|line| line.trim_start().starts_with('>')).collect();
        let words = marked.replace('>', " ");
        if !(node.is_quote() && PageOptions::are_meant_by(&words, index == 0)) {
            body.push(node);
            continue;
        }
        // Markdown counts text that follows with no empty line as more of the quotation.
        let inline = node.children.iter().flat_map(|paragraph| &paragraph.children);
        let text = inline.filter(|it| it.span.start >= node.span.start + marked.len());
        let paragraph = node.recast(Event::Start(Tag::Paragraph), text.cloned().collect());
        body.extend(Some(paragraph).filter(|paragraph| !paragraph.is_blank()));
        found.push((node.line, words));
    }
    found
}

fn read_grid(block: &Node, choices: Choices, context: &mut Context) {
    // With the lines before it left empty, the reader's line numbers are the file's.
    let text = "\n".repeat(block.line) + &block.literal();
    let (line, cause) = match read::from_text(&text, choices) {
        Ok(reading) => {
            let size = reading.dungeon.size();
            return context
                .change_dungeon(size, block.line, || Ok(Loaded::read(reading, Origin::Lesson)));
        }
        Err(ReadError::Ambiguous(Ambiguity { question, candidates, .. })) => {
            let ways: Vec<_> = candidates.iter().take(3).map(|one| spelled(one.choices)).collect();
            (block.line, format!("{question}; put {} on the > line", ways.join(" or ")))
        }
        Err(ReadError::Damaged { line, cause, .. }) => (line.max(block.line), cause),
        Err(refusal) => (block.line, refusal.to_string()),
    };
    context.remarks.slip(line, cause);
    context.dungeon = None;
}

fn spelled(Choices { case, first_line }: Choices) -> String {
    let first_line = first_line.map(|is| format!("first-line={}", is.name()));
    let words = first_line.into_iter().chain(case.map(|case| format!("case={case}")));
    words.collect::<Vec<_>>().join(" ")
}

/// The Markdown of a page that shows `view`. The dungeon is written out unless the view names it.
pub fn page_for(title: &str, view: &View, hidden: &[Hidden], dungeon: &Dungeon) -> String {
    let word = |(name, value): (&str, Option<String>)| match value {
        Some(value) => format!("{name}={value}"),
        None => name.into(),
    };
    // A page with no `>` line at all could be taken for text alone.
    let view = View { step: view.step.or(Some(0)), ..view.clone() };
    let mut words: Vec<_> = view.pairs().into_iter().map(word).collect();
    if !hidden.is_empty() {
        let names: Vec<_> = hidden.iter().map(|hidden| hidden.name()).collect();
        words.push(format!("hide={}", names.join(",")));
    }
    let mut page = format!("## {title}\n> {}\n", words.join(" "));
    if !matches!(view.origin, Some(Origin::Example(_) | Origin::Random(_))) {
        let rows: Vec<_> = dungeon.rows().map(|row| format!("{row:?}")).collect();
        page += &format!("\n```dungeon\n[{}]\n```\n", rows.join(",\n "));
    }
    page
}
