//! One plain value for what is on screen. The command line, `y`, lesson pages and exports share it.

mod look;
mod mix;
mod mode;
mod options;
mod page_options;
mod place;
mod settings;
mod values;

pub use look::{Look, unless_default};
pub use mix::Mix;
pub use mode::ModeName;
pub use options::View;
pub use place::{LAST_STEP, Place};
pub use settings::{Background, ColourDepth, Settings, ThemeName};
pub use values::{SLOWEST, approach_names, example_names, one_of, read_step};
