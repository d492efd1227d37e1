//! Runs the edits. A draft holds many, and sifts them on small dungeons. One that comes through is
//! then built as the learner's own file would be, and has to pass every dungeon.

use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::code::functions;
use super::edit::{Edit, Fix};
use super::slips;
use crate::check::conditions::Conditions;
use crate::check::run::source::spliced;
use crate::check::run::{Driver, Language, Purpose, Unfit};
use crate::check::search::cases;
use crate::check::search::failure::{Failure, MAX_ROOMS_OF_A_HANG};
use crate::dungeon::Dungeon;
use crate::system::monitor::Monitor;

/// The search may take as long as this many dungeons may.
const BUDGET_IN_TIMEOUTS: u32 = 6;
/// So many edits are tried however long that takes, so that a busy machine finds the common slips.
const LEAST_TRIED: usize = 50;
/// Enough to stop an edit that tries every route.
const MAX_SIEVE_ROOMS: usize = 225;
/// A longer file has more edits than there is time for.
pub const MAX_SOURCE_BYTES: usize = 20_000;
/// How much edited code goes into one draft. A method in Java holds little more.
const DRAFT_BYTES: usize = 40_000;
/// Many edits loop for ever, so the sifting waits this long for a small dungeon, in processor time.
const PATIENCE: Duration = Duration::from_millis(100);
const PATIENCE_WITH_JAVA: Duration = Duration::from_millis(300);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FixSearch {
    Found(Fix),
    NoneWorks,
    OutOfTime(Duration),
    /// Over [`MAX_SOURCE_BYTES`].
    TooLong,
}

pub fn seek_fix(
    driver: &Driver,
    failure: &Failure,
    conditions: Conditions,
    monitor: &Monitor,
) -> Result<FixSearch> {
    let language = driver.build.toolchain.language;
    let source = driver.build.solution.text.as_str();
    if source.len() > MAX_SOURCE_BYTES {
        return Ok(FixSearch::TooLong);
    }
    let (mains, own): (Vec<_>, Vec<_>) =
        functions(source, language).into_iter().partition(|function| function.is_main);
    let mut edits = slips::edits(source, language, failure.line());
    edits.retain(|edit| !mains.iter().any(|main| edit.touches(&main.body)));

    let cases: Vec<_> = cases::all(conditions.seed).into_iter().map(|case| case.dungeon).collect();
    let mut sieve = cases.clone();
    sieve.retain(|dungeon| dungeon.size().rooms() <= MAX_SIEVE_ROOMS);
    // The dungeon that breaks it rules out most edits, but goes last if they may be slow on it.
    let breaking = failure.case.dungeon.clone();
    sieve.insert(if is_small(&breaking) { 0 } else { sieve.len() }, breaking);
    let mut trial = Trial {
        driver,
        monitor,
        source,
        language,
        bodies: own.into_iter().map(|function| function.body).collect(),
        sieve,
        cases,
        timeout: conditions.timeout,
        start: Instant::now(),
        tried: 0,
        total: edits.len(),
    };
    Ok(match trial.first_that_passes(&edits)? {
        Some(first) => {
            let edit = trial.smallest_near(first, &edits)?;
            FixSearch::Found(trial.pared_down(edit.clone())?)
        }
        None if trial.has_time() => FixSearch::NoneWorks,
        None => FixSearch::OutOfTime(trial.budget()),
    })
}

fn is_small(dungeon: &Dungeon) -> bool {
    dungeon.size().rooms() <= MAX_ROOMS_OF_A_HANG
}

struct Trial<'a> {
    driver: &'a Driver,
    monitor: &'a Monitor,
    source: &'a str,
    language: Language,
    bodies: Vec<Range<usize>>,
    /// The dungeon that ruled out an edit last comes first.
    sieve: Vec<Dungeon>,
    cases: Vec<Dungeon>,
    timeout: Duration,
    start: Instant,
    tried: usize,
    total: usize,
}

impl Trial<'_> {
    fn budget(&self) -> Duration {
        self.timeout.saturating_mul(BUDGET_IN_TIMEOUTS)
    }

    fn has_time(&self) -> bool {
        self.tried < LEAST_TRIED || self.start.elapsed() < self.budget()
    }

    fn first_that_passes<'e>(
        &mut self,
        edits: impl IntoIterator<Item = &'e Edit>,
    ) -> Result<Option<&'e Edit>> {
        let is_python = self.language == Language::Python;
        let is_in_body = |at: &usize| self.bodies.iter().any(|body| body.contains(at));
        let (drafted, others): (Vec<&Edit>, Vec<_>) = edits.into_iter().partition(|edit| {
            is_python || edit.splices.iter().all(|(span, _)| is_in_body(&span.start))
        });
        let longest = self.bodies.iter().map(Range::len).max().unwrap_or(0);
        let per_draft = if is_python { self.total } else { DRAFT_BYTES / (longest + 1) };
        for batch in drafted.chunks(per_draft.max(1)) {
            if let Some(edit) = self.sift(batch)? {
                return Ok(Some(edit));
            }
        }
        // An edit to a global or a field takes a build of its own.
        for edit in others {
            if self.has_time() && self.passes_in_full(edit)? {
                return Ok(Some(edit));
            }
        }
        Ok(None)
    }

    /// New code can hide a slip of one sign or digit on a line close by, as a second clamp would.
    fn smallest_near<'e>(&mut self, found: &'e Edit, edits: &'e [Edit]) -> Result<&'e Edit> {
        const MAX_LINES_AWAY: usize = 3;
        if found.is_slight() {
            return Ok(found);
        }
        let is_close = |edit: &&Edit| {
            let distance = edit.line(self.source).abs_diff(found.line(self.source));
            (1..=MAX_LINES_AWAY).contains(&distance)
        };
        let untried = edits.iter().skip_while(|edit| edit.splices != found.splices);
        let slight: Vec<_> = untried.filter(|edit| edit.is_slight()).filter(is_close).collect();
        self.tried = 0;
        self.total = slight.len();
        Ok(self.first_that_passes(slight)?.unwrap_or(found))
    }

    /// Leaves out each change that an edit to several lines can do without.
    fn pared_down(&mut self, edit: Edit) -> Result<Fix> {
        let fix = edit.as_fix(self.source);
        if fix.lines.len() == 1 {
            return Ok(fix);
        }
        let mut smaller = vec![edit.clone(); edit.splices.len()];
        for (index, edit) in smaller.iter_mut().enumerate() {
            edit.splices.remove(index);
        }
        self.tried = 0;
        self.total = smaller.len();
        match self.first_that_passes(&smaller)? {
            Some(edit) => self.pared_down(edit.clone()),
            None => Ok(fix),
        }
    }

    /// Builds one draft of `batch`, without the edits that do not compile.
    fn sift<'e>(&mut self, batch: &[&'e Edit]) -> Result<Option<&'e Edit>> {
        self.monitor.report(self.tried, self.total)?;
        if batch.is_empty() || !self.has_time() {
            return Ok(None);
        }
        let (text, edit_on_line) = self.draft_of(batch);
        let mut broken = Vec::new();
        match self.driver.rebuilt(text, Purpose::Draft) {
            Ok(mut draft) => {
                if draft.ask(&Dungeon::new(1, vec![0]), PATIENCE).is_ok() {
                    return self.run_each(&mut draft, batch);
                }
            }
            Err(error) => {
                let lines = Unfit::error_lines_of(&error).unwrap_or_default();
                broken.extend(lines.iter().filter_map(|&line| *edit_on_line.get(line)?));
            }
        }
        if !broken.is_empty() {
            let sound = batch.iter().enumerate().filter(|(index, _)| !broken.contains(index));
            let sound: Vec<_> = sound.map(|(_, &edit)| edit).collect();
            self.tried += batch.len() - sound.len();
            return self.sift(&sound);
        }
        self.tried += usize::from(batch.len() == 1);
        // Nothing tells which edit is at fault, so each half is tried.
        for half in batch.chunks(batch.len().div_ceil(2)).filter(|_| batch.len() > 1) {
            if let Some(edit) = self.sift(half)? {
                return Ok(Some(edit));
            }
        }
        Ok(None)
    }

    /// The source with a copy of a function's body for each edit to it, of which the driver picks
    /// one by number. Also, for each line from 1 on, the index of the edit that it belongs to.
    fn draft_of(&self, batch: &[&Edit]) -> (String, Vec<Option<usize>>) {
        let mut text = String::new();
        let mut edit_on_line = vec![None];
        let mut add = |lines: &str, index: Option<usize>| {
            edit_on_line.extend(lines.matches('\n').map(|_| index));
            text += lines;
        };
        let mut copied = 0;
        for body in self.bodies.iter().filter(|_| self.language != Language::Python) {
            add(&format!("{}\n", &self.source[copied..body.start]), None);
            for (index, edit) in batch.iter().enumerate().filter(|(_, edit)| edit.touches(body)) {
                let copy = spliced(self.source, body.clone(), &edit.splices);
                let branch = format!("if (dungeon_edit() == {}) {{{copy}\n}} else ", index + 1);
                add(&branch, Some(index));
            }
            add(&format!("{{{}\n}}", &self.source[body.clone()]), None);
            copied = body.end;
        }
        add(&self.source[copied..], None);
        (text, edit_on_line)
    }

    fn run_each<'e>(&mut self, draft: &mut Driver, batch: &[&'e Edit]) -> Result<Option<&'e Edit>> {
        for (index, &edit) in batch.iter().enumerate() {
            self.tried += 1;
            self.monitor.report(self.tried, self.total)?;
            if !self.has_time() {
                break;
            }
            if self.language == Language::Python {
                draft.build.dir.write("edit.py", &edit.applied(self.source))?;
            }
            draft.edit = Some(index + 1);
            if self.passes_the_sieve(draft) && self.passes_in_full(edit)? {
                return Ok(Some(edit));
            }
        }
        Ok(None)
    }

    fn passes_the_sieve(&mut self, draft: &mut Driver) -> bool {
        let patience = if self.language == Language::Java { PATIENCE_WITH_JAVA } else { PATIENCE };
        let failed = self.sieve.iter().position(|dungeon| {
            let limit = patience * (1 + dungeon.size().rooms() as u32 / 2000);
            !draft.ask(dungeon, limit).is_ok_and(|reply| reply.is_right_for(dungeon))
        });
        let Some(failed) = failed else { return true };
        if is_small(&self.sieve[failed]) {
            self.sieve[..=failed].rotate_right(1);
        }
        false
    }

    /// The proof. A dungeon that refutes the edit joins the sieve.
    fn passes_in_full(&mut self, edit: &Edit) -> Result<bool> {
        let built = self.driver.rebuilt(edit.applied(self.source), Purpose::Verdict);
        self.monitor.check()?;
        let Ok(mut copy) = built else { return Ok(false) };
        let unlisted = self.sieve.iter().filter(|dungeon| !self.cases.contains(dungeon));
        let failed = unlisted.chain(&self.cases).find(|dungeon| {
            !copy.ask(dungeon, self.timeout).is_ok_and(|reply| reply.is_right_for(dungeon))
        });
        self.monitor.check()?;
        let Some(failed) = failed.cloned() else { return Ok(true) };
        self.sieve.push(failed);
        Ok(false)
    }
}
