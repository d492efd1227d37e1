//! The real binary, as its users run it. These tests are one program, so that it is linked once.

mod check;
mod cli;
mod export;
mod layers;
mod lectures;
#[cfg(unix)]
mod lesson;
mod marks;
#[cfg(unix)]
mod pty;
mod running;
#[cfg(unix)]
mod shells;
#[cfg(unix)]
mod terminal;
