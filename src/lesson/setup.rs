//! What a page puts on screen: its `>` line and its dungeon.

use std::sync::Arc;

use pulldown_cmark::{Event, Tag};

use super::staging::Staging;
use super::tree::Node;
use crate::approach::{Approach, TABLE};
use crate::dungeon::read::{self, Ambiguity, Choices, Fault, FirstLine, ReadError, line_number};
use crate::dungeon::{Dungeon, examples};
use crate::named::{EnumMessage, IntoStaticStr, Named, VariantArray};
use crate::origin::{Loaded, Origin};
use crate::scene::{Part, Timeline};
use crate::solution::Solved;
use crate::view::{LAST_STEP, ModeName, Place, View, read_step};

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

/// A dungeon, which serves one page and all after it that name none.
#[derive(Clone)]
pub struct PageDungeon {
    pub solved: Arc<Solved>,
    pub origin: Origin,
    /// What the reader skipped or interpreted.
    pub notes: Vec<String>,
}

impl PageDungeon {
    pub fn classic() -> Self {
        Self::of(Loaded::example(examples::classic()))
    }

    fn of(Loaded { dungeon, origin, notes }: Loaded) -> Self {
        Self { solved: Arc::new(Solved::new(dungeon)), origin, notes }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Hidden {
    Table,
    /// The code goes with it, since that would give it away.
    Formula,
    Narration,
}

/// The words of a `>` line.
#[derive(Default)]
struct PageOptions {
    view: View,
    last_step: Option<usize>,
    hidden: Vec<Hidden>,
    staging: Staging,
    choices: Choices,
}

impl Setup {
    /// Takes the `>` line and the dungeon out of a page's `body`. `before` is the last page's.
    pub(super) fn take(
        body: &mut Vec<Node>,
        source: &str,
        before: &PageDungeon,
    ) -> Result<Self, Fault> {
        let grid =
            take_only(body, "dungeon", |_, node| node.fence_label().as_deref() == Some("dungeon"))?;
        let line = take_line(body, source)?;
        let is_only_text = grid.is_none() && line.is_none();
        let (offset, words) = line.unwrap_or_default();
        let fault = |cause: String| Fault::at(offset, cause);
        let options = PageOptions::read(&words).map_err(fault)?;
        let exhibit = match (grid, &options.view.origin) {
            (Some((_, grid)), None) => PageDungeon::of(read_grid(&grid, source, options.choices)?),
            (Some((_, grid)), Some(_)) => {
                return Err(grid.fault("the page's > line has named a dungeon already"));
            }
            _ if options.choices != Choices::default() => {
                return Err(fault("case and first-line need a dungeon block on the page".into()));
            }
            (None, Some(Origin::Example(example))) => PageDungeon::of(Loaded::example(example)),
            (None, Some(Origin::Random(recipe))) => {
                PageDungeon::of(Loaded::random(*recipe).map_err(fault)?)
            }
            (None, _) => PageDungeon { notes: Vec::new(), ..before.clone() },
        };
        Ok(Self { is_only_text, ..Self::new(exhibit, options).map_err(fault)? })
    }

    fn new(exhibit: PageDungeon, options: PageOptions) -> Result<Self, String> {
        let PageOptions { mut view, last_step, hidden, staging, .. } = options;
        let approach = view.approach.unwrap_or(&TABLE);
        let timeline = (approach.timeline)(exhibit.solved.clone()).map_err(|no| no.why)?;
        let (size, end) = (exhibit.solved.size(), timeline.phases().last_step());
        let place = |step, part: Option<Part>| match if step == LAST_STEP { end } else { step } {
            step if step > end => Err(format!("there is no step {step}: the last one is {end}")),
            step if part.is_some() && !timeline.has_parts(step) => {
                Err(format!("step {step} of {} has no parts", approach.name))
            }
            step => Ok(Place { step, part: part.unwrap_or(Part::Clamp) }),
        };
        let first_step = view.step.unwrap_or(0);
        // A split stretch is there to be asked about part by part, so it gives none away.
        let opens_in_parts =
            view.look.split == Some(true) && last_step.is_some() && timeline.has_parts(first_step);
        let first = place(first_step, view.part.or(opens_in_parts.then_some(Part::Compare)))?;
        let last = last_step.map_or(Ok(first), |step| place(step, None))?;
        if last < first {
            return Err(format!("step={}..{} runs backwards", first.step, last.step));
        }
        if let Some(pos) = view.cell.iter().chain(&view.scroll).find(|&&pos| !size.contains(pos)) {
            return Err(format!("there is no cell {pos}: the last one is {}", size.princess()));
        }
        view.look.split = view.part.map(|_| true).or(view.look.split);
        view.mode = match (view.mode.unwrap_or_default(), view.cell) {
            (ModeName::Watch, Some(_)) => Some(ModeName::Inspect),
            (mode @ (ModeName::Inspect | ModeName::Edit), _) | (mode, None) => Some(mode),
            (mode, Some(_)) => return Err(format!("mode={} has no cell", mode.name())),
        };
        let setup =
            Self { is_only_text: false, exhibit, view, timeline, first, last, hidden, staging };
        if first != last && !setup.has_steps() {
            return Err(format!("mode={} has no steps to go through", setup.mode().name()));
        }
        Ok(setup)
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

    pub(super) fn check(&self, has_question: bool) -> Result<(), String> {
        self.staging.check(self.exhibit.solved.size(), self.approach(), has_question)?;
        let mode = self.mode().name();
        match has_question && self.takes_typing() {
            true => {
                Err(format!("this page cannot ask a question, since mode={mode} takes the keys"))
            }
            false => Ok(()),
        }
    }
}

impl PageOptions {
    fn read(line: &str) -> Result<Self, String> {
        // People put spaces round signs.
        let mut line = line.split_whitespace().collect::<Vec<_>>().join(" ").replace('…', "..");
        for sign in ["=", ",", ".."] {
            line = line.replace(&format!(" {sign}"), sign).replace(&format!("{sign} "), sign);
        }
        let (mut options, mut pairs) = (Self::default(), Vec::new());
        let words = without_dashes(&line);
        for word in &words {
            let (name, value) = word.split_once('=').map_or((&**word, None), |(n, v)| (n, Some(v)));
            if Staging::OPTIONS.contains(&name) {
                options.staging.read(name, value)?;
                continue;
            }
            let Some(value) = value else {
                pairs.push((name, None));
                continue;
            };
            let wrong = |wanted: &str| format!("{word}: give {wanted}");
            match (name, value.split_once("..")) {
                ("step", Some((first, last))) => {
                    let last =
                        read_step(last).map_err(|_| wrong("two steps, as in 1..4 or 1..last"));
                    options.last_step = Some(last?);
                    pairs.push((name, Some(first)));
                }
                ("hide", _) => {
                    let named: Option<Vec<_>> = value.split(',').map(Hidden::named).collect();
                    options.hidden.extend(named.ok_or(wrong("any of table,formula,narration"))?);
                }
                ("case", _) => {
                    let case = value.parse().ok().filter(|&case| case > 0);
                    options.choices.case = Some(case.ok_or(wrong("a number from 1"))?);
                }
                ("first-line", _) => {
                    let is = FirstLine::named(value).ok_or(wrong("size, rooms or labels"))?;
                    options.choices.first_line = Some(is);
                }
                _ => pairs.push((name, Some(value))),
            }
        }
        let with_our_names = |cause: String| match cause.starts_with("there is no option") {
            true => cause + ", hide, case, first-line, ask, border",
            false => cause,
        };
        Ok(Self { view: View::from_pairs(pairs).map_err(with_our_names)?, ..options })
    }
}

/// The words of `line`, where `--step 4`, as the command line has it, becomes `step=4`.
fn without_dashes(line: &str) -> Vec<String> {
    let (mut words, mut rest) = (Vec::new(), line.split_whitespace().peekable());
    while let Some(word) = rest.next() {
        let name = word.trim_start_matches("--");
        let awaits_value = name != word && !name.contains('=');
        let is_value = |next: &&str| awaits_value && !next.starts_with("--") && !next.contains('=');
        words.push(rest.next_if(is_value).map_or(name.into(), |value| format!("{name}={value}")));
    }
    words
}

/// Removes the one node that `is_it` picks, and gives it with the index that it had.
fn take_only<'a>(
    body: &mut Vec<Node<'a>>,
    what: &str,
    is_it: impl Fn(usize, &Node) -> bool,
) -> Result<Option<(usize, Node<'a>)>, Fault> {
    let found: Vec<_> = (0..body.len()).filter(|&index| is_it(index, &body[index])).collect();
    match found[..] {
        [] => Ok(None),
        [index] => Ok(Some((index, body.remove(index)))),
        [_, second, ..] => Err(body[second].fault(format!("a page has only one {what}"))),
    }
}

/// Removes the `>` line, and gives where it stood and its words. It is a quotation that opens the
/// page, or that starts with `name=`.
fn take_line(body: &mut Vec<Node>, source: &str) -> Result<Option<(usize, String)>, Fault> {
    let starts_with_option = |node: &Node| {
        let text = source[node.span.clone()].trim_start_matches(['>', ' ']);
        let after_name = text.trim_start_matches(|c: char| c.is_ascii_lowercase() || c == '-');
        text.len() - after_name.len() > 2 && after_name.starts_with('=')
    };
    let is_line = |index, node: &Node| node.is_quote() && (index == 0 || starts_with_option(node));
    let Some((index, quote)) = take_only(body, "> line", is_line)? else { return Ok(None) };
    let lines = source[quote.span.clone()].split_inclusive('\n');
    let marked: String = lines.take_while(|line| line.trim_start().starts_with('>')).collect();

    // Markdown counts text that follows with no empty line as more of the quotation.
    let (start, end) = (quote.span.start, quote.span.start + marked.len());
    let inline = quote.children.into_iter().flat_map(|paragraph| paragraph.children);
    let children: Vec<_> = inline.filter(|node| node.span.start >= end).collect();
    if !children.is_empty() {
        let paragraph = Node { event: Event::Start(Tag::Paragraph), span: end..end, children };
        body.insert(index, paragraph);
    }
    Ok(Some((start, marked.replace('>', " "))))
}

fn read_grid(block: &Node, source: &str, choices: Choices) -> Result<Loaded, Fault> {
    // With the lines before it left empty, the reader's line numbers are the file's.
    let text = "\n".repeat(line_number(source, block.span.start)) + &block.literal();
    match read::from_text(&text, choices) {
        Ok(reading) => Ok(Loaded::read(reading, Origin::Lesson)),
        Err(ReadError::Ambiguous(Ambiguity { question, candidates, .. })) => {
            let ways: Vec<_> = candidates.iter().take(3).map(|one| spelled(one.choices)).collect();
            Err(block.fault(format!("{question}; put {} on the > line", ways.join(" or "))))
        }
        Err(error) => {
            let cause = error.to_string();
            Err(at_its_own_line(&cause, source).unwrap_or_else(|| block.fault(cause)))
        }
    }
}

fn spelled(Choices { case, first_line }: Choices) -> String {
    let first_line = first_line.map(|is| format!("first-line={}", is.name()));
    let words = first_line.into_iter().chain(case.map(|case| format!("case={case}")));
    words.collect::<Vec<_>>().join(" ")
}

/// A refusal of the reader's that starts with `line N, column M: `, as a fault at that line.
fn at_its_own_line(refusal: &str, source: &str) -> Option<Fault> {
    let (place, cause) = refusal.strip_prefix("line ")?.split_once(": ")?;
    let line: usize = place.split(',').next()?.parse().ok()?;
    let lines_before = source.split_inclusive('\n').take(line.saturating_sub(1));
    Some(Fault::at(lines_before.map(str::len).sum(), cause))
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
