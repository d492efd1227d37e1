//! The rules that say which of two plans is better.

use std::cmp::Reverse;

use ratatui::layout::Rect;

use super::plan::Plan;
use crate::ui::board::Detail;

/// The cell at hand has a neighbour on each side, so this many rooms each way show all that it
/// reads.
const ROOMS_ROUND_FOCUS: usize = 3;

/// What kind of screen is planned. Some rules hold on only one kind.
#[derive(Clone, Copy)]
pub struct ScreenKind {
    pub is_projected: bool,
    /// The user reads the aside, and the boards only go with it.
    pub is_aside_read: bool,
    /// Code can stand beside the narration, where a few more lines cost the boards little.
    pub is_wide: bool,
}

/// How well a plan meets each rule. Ranks compare field by field, from the top, and more is better,
/// so a rule only decides between plans that tie on all the rules above it. A rule that does not
/// hold on this screen is `None` in every plan.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// The formula and the sentences are never cut. At 100×15 they leave the boards 8 rows.
    narration: Share,
    /// The cell at hand is seen with its neighbours, even under a long page at 80×24.
    rooms_round_focus: usize,
    /// A page that can be whole is not turned in screenfuls, even if that crops the dungeon.
    is_page_whole: bool,
    /// A replay shows the learner's whole function, and "why not?" its whole list.
    aside_being_read: Option<Share>,
    /// No room is out of view. A 15×6 at 80×24 has no code for that.
    shows_every_room: bool,
    /// A page that is too long to be whole gets the rows that the boards can spare.
    page: Share,
    /// The code does not jump from the side to the bottom for one step with a long sentence.
    is_aside_in_usual_place: bool,
    /// "Why not?" has its fuller wording before the rooms have figures.
    width_being_read: Option<u16>,

    /// On a projector, a 4×5 has large numerals in its rooms before it has a large formula.
    large_numerals: Option<Detail>,
    /// On a projector, the two extra sentences of a what-if do not shrink the numerals.
    usual_cell_height: Option<usize>,
    /// On a projector, a dungeon too large for numerals gives up its walls for the large formula.
    large_formula_rows: u16,
    /// Each sentence starts a line, unless one of the three rules above needs the rows.
    has_sentences_apart: bool,

    /// The boards keep the height of a usual step. A longer narration takes its rows from the code.
    change_of_height: Reverse<u16>,
    /// A call tree, or a dungeon that is cropped, gets half of the body before there is any code.
    half_for_boards: Share,
    /// A few lines of code are worth more than space between the cells, as for a 7×6 at 80×24.
    has_aside: bool,
    /// Cells stand apart, with arrows between them, before there is more code.
    has_cells_apart: bool,
    /// In a wide window, a listing folds no further than to the loop that is running.
    is_loop_whole: Option<bool>,
    /// At 120×30, a 5×6 folds the listing to have its stone walls.
    has_stone_walls: bool,
    /// At 120×30, a 4×5 folds the listing to have its demons and potions.
    has_figures: bool,
    /// At 120×30, the classic has room for its whole listing too. Fewer rows mean fewer broken
    /// lines.
    rows_of_whole_aside: Option<Reverse<u16>>,
    /// A listing that is folded shows as many lines as there are rows left.
    aside: Share,
    /// What is still left makes the cells richer. At 160×45 the classic has large numerals.
    detail: Detail,
    /// Last of all, an empty row sets the words apart from the boards.
    has_empty_row: bool,
}

impl Rank {
    /// Scores `plan` by each layout rule, so that the best plan has the greatest rank.
    /// `usual` is the plan for a usual step, once that has been chosen.
    pub fn of(plan: &Plan, kind: ScreenKind, usual: Option<&Plan>) -> Self {
        let Plan { split, fit, narration, narration_rows, .. } = *plan;
        let ScreenKind { is_projected, is_aside_read, is_wide } = kind;
        let page = Share::of(split.page.height, split.page_rows);
        let aside = Share::of(plan.aside.height, plan.aside_rows);
        let large_formula_rows = narration_rows.large_formula_in(narration.height);
        let body_area = split.page.area() + split.rest.area();
        let half_for_boards = match fit.is_complete {
            true => Share::WHOLE,
            false => Share::of(2 * Rect::from(plan.boards).area(), body_area),
        };
        let large_numerals = fit.detail.has_numerals().then_some(fit.detail.min(Detail::Numerals));
        let usual_cell_height = usual.map(|usual| fit.cell_height.min(usual.fit.cell_height));
        Self {
            narration: Share::of(narration.height, narration_rows.as_paragraph),
            rooms_round_focus: fit.rooms.rows.min(ROOMS_ROUND_FOCUS)
                * fit.rooms.cols.min(ROOMS_ROUND_FOCUS),
            is_page_whole: page == Share::WHOLE,
            aside_being_read: is_aside_read.then_some(aside),
            shows_every_room: fit.detail > Detail::Cropped,
            page,
            is_aside_in_usual_place: usual.is_some_and(|usual| {
                usual.place == plan.place && usual.aside.width == plan.aside.width
            }),
            width_being_read: is_aside_read.then_some(plan.aside.width),

            large_numerals: large_numerals.filter(|_| is_projected),
            usual_cell_height: usual_cell_height.filter(|_| is_projected),
            large_formula_rows: large_formula_rows.min(narration_rows.large_formula),
            has_sentences_apart: narration.height - large_formula_rows >= narration_rows.text,

            change_of_height: Reverse(
                usual.map_or(0, |usual| usual.boards.height.abs_diff(plan.boards.height)),
            ),
            half_for_boards,
            has_aside: plan.aside.height > 0,
            has_cells_apart: fit.detail >= Detail::Slim,
            is_loop_whole: is_wide.then_some(plan.aside.height >= plan.loop_rows),
            has_stone_walls: fit.detail >= Detail::Low,
            has_figures: fit.detail.has_figures(),
            rows_of_whole_aside: (aside == Share::WHOLE).then_some(Reverse(plan.aside_rows)),
            aside,
            detail: fit.detail,
            has_empty_row: plan.has_empty_row,
        }
    }
}

/// How much a pane gets of what it would like, in thousandths. More than that counts as the whole.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Share(u32);

impl Share {
    const WHOLE: Self = Self(1000);

    /// The share of `wanted` that `given` is, in thousandths, and at most the whole.
    fn of<T: Into<u32>>(given: T, wanted: T) -> Self {
        let (given, wanted) = (given.into(), wanted.into());
        if given >= wanted { Self::WHOLE } else { Self(Self::WHOLE.0 * given / wanted) }
    }
}
