//! The words under the boards: the formula, the sentences, and a line that pictures the memory.

use super::painter::wrap;
use crate::app::Stage;
use crate::scene::{Array, Interval, Scene, Scratch};
use crate::text::{Ink, Phrase, phrase};

/// `with_advice` adds the sentence that names keys.
pub fn lines(stage: &Stage, with_advice: bool, limit: usize) -> Vec<Phrase> {
    let scene = &stage.scene;
    let memory = scratch_line(scene, limit);
    let stressed = |(ink, letter)| (if ink == Ink::Plain { Ink::Strong } else { ink }, letter);
    let formula = scene.formula.letters().map(stressed).collect();
    let advice = Some(&stage.advice).filter(|_| with_advice);
    let paragraphs = [&formula].into_iter().chain(&scene.sentences).chain([&memory]).chain(advice);
    paragraphs.filter(|text| !text.is_empty()).flat_map(|text| wrap(text, limit)).collect()
}

/// The memory in at most `limit` columns. A call tree has a pane of its own instead.
pub fn scratch_line(scene: &Scene, limit: usize) -> Phrase {
    match &scene.scratch {
        Some(Scratch::Array(array)) => array_line(array, limit),
        Some(Scratch::Interval(interval)) => interval_line(*interval, limit),
        Some(Scratch::Calls(_)) | None => Phrase::default(),
    }
}

/// As many items round the one at hand as fit.
fn array_line(array: &Array, limit: usize) -> Phrase {
    const FRAME: &str = "row = [... ...]";
    let item = |index| (array.item)(index).map_or("inf".into(), |need| need.to_string());
    let was = array.overwritten.map(|old| format!("  was {old}")).unwrap_or_default();
    let width_of = |first: usize, count: usize| -> usize {
        (first..first + count).map(|index| item(index).len() + ", ".len()).sum()
    };
    let first_of = |count: usize| array.at.saturating_sub(count / 2).min(array.len - count);
    let fits = |&count: &usize| FRAME.len() + was.len() + width_of(first_of(count), count) <= limit;
    let count = (1..=array.len).take_while(fits).last().unwrap_or(1);
    let first = first_of(count);

    let mut line = phrase![if first > 0 { "row = [... " } else { "row = [" }];
    for index in first..first + count {
        let ink = if index == array.at && array.is_marked { Ink::Current } else { Ink::Plain };
        line.push(phrase![if index == first { "" } else { ", " }, ink.of(item(index))]);
    }
    phrase![line, if first + count < array.len { " ...]" } else { "]" }, Ink::Muted.of(was)]
}

/// The interval, drawn to scale inside the first one.
fn interval_line(Interval { low, high, ceiling }: Interval, limit: usize) -> Phrase {
    let width = (limit as i64 / 2).clamp(1, 40);
    let (from, to) = ((low - 1) * width / ceiling, (high * width - 1) / ceiling + 1);
    let outside = |width: i64| Ink::Muted.of("·".repeat(width as usize));
    let inside = Ink::Key.of("━".repeat((to - from) as usize));
    phrase![outside(from), inside, outside(width - to), format!("  low {low}, high {high}")]
}
