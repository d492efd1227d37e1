//! Builds many edits into one program, since a build can take seconds and a run next to nothing.
//!
//! A draft holds a copy of a function's body for each edit to it, and the driver picks one by its
//! number. Python needs no build, so its driver loads each edit from a file.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use anyhow::Result;

use super::edit::Edit;
use crate::check::run::source::outline::function_bodies;
use crate::check::run::source::spliced;
use crate::check::run::{Driver, Purpose, SourceLanguage, Unfit};
use crate::dungeon::Dungeon;

/// How much edited code goes into one draft. A method in Java holds little more.
const DRAFT_BYTES: usize = 40_000;

/// A program that runs any one of its edits.
pub struct Draft<'a> {
    pub driver: Driver,
    pub edits: Vec<&'a Edit>,
    source: &'a str,
}

impl Draft<'_> {
    /// Makes the driver run the edit at `index` from now on. The driver numbers edits from 1, and
    /// Python's loads the edited source from a file.
    pub fn select(&mut self, index: usize) -> Result<()> {
        if self.driver.build.toolchain.language == SourceLanguage::Python {
            self.driver.build.dir.write("edit.py", &self.edits[index].applied_to(self.source))?;
        }
        self.driver.edit = Some(index + 1);
        Ok(())
    }
}

/// The edits of one source that are still to be built, in batches.
pub struct Drafts<'a> {
    original: &'a Driver,
    source: &'a str,
    /// The bytes of each function that is copied for its edits. Python has none.
    bodies: Vec<Range<usize>>,
    batches: VecDeque<Vec<&'a Edit>>,
}

impl<'a> Drafts<'a> {
    /// Sorts `edits` into batches, each of which can be built as one program.
    pub fn new(original: &'a Driver, source: &'a str, edits: &'a [Edit]) -> Self {
        let language = original.build.toolchain.language;
        if language == SourceLanguage::Python {
            let batches = VecDeque::from([edits.iter().collect()]);
            return Self { original, source, bodies: Vec::new(), batches };
        }
        let own =
            function_bodies(source, language).into_iter().filter(|function| !function.is_main);
        let bodies: Vec<_> = own.map(|function| function.body).collect();
        let (inside, outside): (Vec<_>, Vec<_>) =
            edits.iter().partition(|edit| can_share_a_build(edit, &bodies));
        let longest = bodies.iter().map(Range::len).max().unwrap_or(0);
        // Each edit adds a copy of the body that it is in.
        let per_draft = (DRAFT_BYTES / (longest + 1)).max(1);
        let mut batches: VecDeque<_> = inside.chunks(per_draft).map(Vec::from).collect();
        // An edit to a global or a field takes a build of its own.
        batches.extend(outside.into_iter().map(|edit| vec![edit]));
        Self { original, source, bodies, batches }
    }

    /// How many edits are still to be built.
    pub fn remaining(&self) -> usize {
        self.batches.iter().map(Vec::len).sum()
    }

    /// Whether a draft with no edit in it builds and starts.
    pub fn builds_unedited(&self) -> bool {
        self.build(self.text_of(&[]).text).is_ok()
    }

    /// Builds the next batch. If that fails it gives `None`, drops the edits that the compiler's
    /// errors point to, and puts the rest back in the queue.
    pub fn build_next(&mut self) -> Option<Draft<'a>> {
        let batch = self.batches.pop_front()?;
        let DraftText { text, edit_on_line } = self.text_of(&batch);
        let error = match self.build(text) {
            Ok(driver) => return Some(Draft { driver, edits: batch, source: self.source }),
            Err(error) => error,
        };
        let error_lines = Unfit::error_lines_of(&error).unwrap_or_default();
        let broken: Vec<_> = error_lines.iter().filter_map(|&it| *edit_on_line.get(it)?).collect();
        if !broken.is_empty() {
            let sound = (0..batch.len()).filter(|index| !broken.contains(index));
            self.batches.push_front(sound.map(|index| batch[index]).collect());
        } else if batch.len() > 1 {
            // Nothing tells which edit is at fault, so each half is tried.
            let (first, second) = batch.split_at(batch.len() / 2);
            self.batches.push_front(second.into());
            self.batches.push_front(first.into());
        }
        self.batches.retain(|batch| !batch.is_empty());
        None
    }

    /// Builds `text` and tries it on one room, since a draft that compiles may still not load.
    fn build(&self, text: String) -> Result<Driver> {
        let mut driver = self.original.rebuilt(text, Purpose::Draft)?;
        // Any reply will do, even a time-out, so the wait is short.
        driver.ask(&Dungeon::new(1, vec![0]), Duration::from_millis(100))?;
        Ok(driver)
    }

    /// The source of one program that can run any edit of `batch`, and which edit each line is
    /// from. A function's body becomes `if (dungeon_edit() == 1) {EDITED BODY} else ... {BODY}`.
    fn text_of(&self, batch: &[&Edit]) -> DraftText {
        // Lines count from 1, so the entry for line 0 is a filler.
        let mut draft = DraftText { text: String::new(), edit_on_line: vec![None] };
        let is_python = self.original.build.toolchain.language == SourceLanguage::Python;
        if let [edit] = batch
            && !is_python
            && !can_share_a_build(edit, &self.bodies)
        {
            // An edit outside the functions cannot be switched on and off, so it is simply made.
            draft.add(&edit.applied_to(self.source), Some(0));
            return draft;
        }
        let mut copied = 0;
        for body in &self.bodies {
            draft.add(&format!("{}\n", &self.source[copied..body.start]), None);
            for (index, edit) in batch.iter().enumerate().filter(|(_, edit)| edit.touches(body)) {
                let copy = spliced(self.source, body.clone(), &edit.splices);
                let branch = format!("if (dungeon_edit() == {}) {{{copy}\n}} else ", index + 1);
                draft.add(&branch, Some(index));
            }
            draft.add(&format!("{{{}\n}}", &self.source[body.clone()]), None);
            copied = body.end;
        }
        draft.add(&self.source[copied..], None);
        draft
    }
}

/// Whether each of the edit's changes lies wholly in one of `bodies`. Only a body can be copied
/// into a draft, so any other edit needs a build of its own.
fn can_share_a_build(edit: &Edit, bodies: &[Range<usize>]) -> bool {
    let holds = |span: &Range<usize>| {
        bodies.iter().any(|body| body.contains(&span.start) && span.end <= body.end)
    };
    edit.splices.iter().all(|(span, _)| holds(span))
}

struct DraftText {
    text: String,
    /// For each line from 1 on, the index of the edit that it belongs to.
    edit_on_line: Vec<Option<usize>>,
}

impl DraftText {
    /// Appends `code`, and notes that its lines belong to the edit with this index, so that a
    /// compile error can be traced to it. `None` is for the learner's own code.
    fn add(&mut self, code: &str, edit_index: Option<usize>) {
        self.edit_on_line.extend(code.matches('\n').map(|_| edit_index));
        self.text += code;
    }
}
