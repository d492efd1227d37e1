//! How solutions are built and run: what confines them, and what a faulty machine makes of them.

#[cfg(target_os = "linux")]
mod confinement;
#[cfg(unix)]
mod cpu_limit;
#[cfg(unix)]
mod toolchains;
#[cfg(windows)]
mod windows;
