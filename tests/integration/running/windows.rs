//! Programs that Windows starts through a script, as pyenv-win and npm install them.

use std::time::Duration;
use std::{env, fs, thread};

use crate::check::{check_in, check_with, folder_of};

#[test]
fn a_shim_on_the_path_is_found_by_its_bare_name() {
    for name in ["mine.bat", "mine.cmd"] {
        let folder = folder_of(&[(name, "@echo 0\r\n")]);
        let mut path: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap()).collect();
        path.push(folder.path().into());
        check_with(&["--", "mine"], |it| it.env("PATH", env::join_paths(&path).unwrap()))
            .says(1, &["Wrong answer"]);
    }
}

#[test]
fn a_runaway_does_not_outlive_its_launcher() {
    let runaway = "@echo off\r\necho.>started\r\n:again\r\n\
                   if not exist over goto again\r\necho.>outlived\r\n";
    let folder =
        folder_of(&[("launcher.cmd", "@cmd /c runaway.cmd\r\n"), ("runaway.cmd", runaway)]);
    check_in(&folder, "--timeout=3 -- .\\launcher.cmd").says(1, &["Timed out"]);
    fs::write(folder.path().join("over"), "").unwrap();
    thread::sleep(Duration::from_secs(1));
    assert!(folder.path().join("started").exists() && !folder.path().join("outlived").exists());
}
