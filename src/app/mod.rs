//! The app's state, and how events change it. [`App::update`] is the way in, and its effects are
//! the way out. Time and chance are passed in.
//!
//! A key becomes an [`Action`], which goes to the open dialog, or else to the activity, the mode and
//! `commands`, in that order. Each answers with a `Response`. Whatever is slow or touches a file
//! becomes a [`Job`].

mod action;
mod activity;
mod body;
mod commands;
mod cursor;
mod detour;
mod dialog;
mod dungeons;
mod event;
mod files;
mod history;
pub mod keys;
mod mode;
mod navigation;
mod next_recipe;
mod player;
mod previous;
mod response;
mod screen;
mod session;
mod sharing;
mod state;
mod task;
#[cfg(test)]
pub mod tests;
mod typed;
mod unsaved;
mod update;

pub use crate::view::{Background, ColourDepth, ModeName, Settings, ThemeName};
pub use action::{Action, Axis, Direction, StepDirection};
pub use activity::OpenPage;
pub use body::{Body, FramedScene, Panel, PanelSection, PanelTable, Preview};
pub use event::{Effect, Event, FrameReport};
pub use player::{FINAL_PAUSE, MOTION, Player};
use response::{Departure, Document, Response, WriteOrder};
use screen::Screen;
pub use session::{ScreenSize, Session, Window};
pub use state::App;
use task::JobResult;
pub use task::{Job, RunningJob};
pub use typed::Typed;
