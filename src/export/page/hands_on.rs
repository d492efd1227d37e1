//! A browser has no quiz and no game, so questions on the same dungeon stand in for such a page.

use std::path::Path;

use anyhow::Result;

use crate::app::ModeName;
use crate::approach::table;
use crate::dungeon::Pos;
use crate::lesson::{Lesson, Page};

/// More would not be worked out on a phone.
const MAX_ASKED_ROOMS: usize = 36;

const BET: &str = "
What is the least health that gets him through?

- [x] {answer}
  > No route needs less. Step on, and watch him walk one.
- [ ] else
  > Walk your route room by room. At his weakest, has he exactly 1? Is another route kinder?
";

const CELL_HINT: &str = "
- [ ] else
  > Take the smaller need of the next rooms, or 1 after the last. Subtract this room, and never go
  > below 1.
";

/// A lesson of its own, which opens with the page's text.
pub fn stand_in(page: &Page) -> Result<Option<Lesson>> {
    let solved = &page.setup.dungeon.solved;
    let size = solved.size();
    if size.rooms() > MAX_ASKED_ROOMS {
        return Ok(None);
    }
    let dungeon = format!("```dungeon\n{}\n```\n", solved.dungeon);
    let source = match page.setup.mode() {
        ModeName::Play => {
            let steps = format!("step={}..last", size.rooms());
            format!("## Bet\n> {steps} hide=table,formula,narration\n\n{dungeon}{BET}")
        }
        ModeName::Quiz => {
            let ask = |step| {
                let Pos { row, col } = table::filled_at(size, step);
                format!(
                    "## Cell\n> step={step} ask={row},{col} no-code\n\n{dungeon}\n\
                     What is `dp[{row}][{col}]`?\n\n- [x] {{dp {row},{col}}}{CELL_HINT}\n"
                )
            };
            (1..=size.rooms()).map(ask).collect()
        }
        _ => return Ok(None),
    };
    let mut lesson = Lesson::read(Path::new(&page.title), source.as_bytes())?;
    lesson.pages[0].prose = page.prose.clone();
    Ok(Some(lesson))
}
