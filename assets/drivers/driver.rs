//! Runs solution.rs on each dungeon from standard input. src/check/run/driver.rs has the protocol.

use std::sync::atomic::{AtomicI32, Ordering};

static CHOSEN_EDIT: AtomicI32 = AtomicI32::new(0);

mod supplied {
    pub struct Solution;

    pub fn dungeon_edit() -> i32 {
        super::CHOSEN_EDIT.load(super::Ordering::Relaxed)
    }
}

mod tested {
    // A glob import gives way to a `struct Solution` that the file declares itself.
    use crate::supplied::*;

    include!("solution.rs");

    pub fn dungeon_driver_answer(mut grid: Vec<Vec<i32>>) -> String {
        DUNGEON_CALL.to_string()
    }
}

fn reply(text: &str) {
    println!("\n@@dungeon {text}");
}

fn serve() {
    let numbers = |line: String| line.split(' ').flat_map(str::parse).collect::<Vec<i32>>();
    let mut lines = std::io::stdin().lines().map_while(Result::ok).map(numbers);
    reply("started");
    reply("ready");
    while let Some(size) = lines.next() {
        if size[0] == 0 {
            CHOSEN_EDIT.store(size[1], Ordering::Relaxed);
            continue;
        }
        let dungeon = lines.by_ref().take(size[0] as usize).collect();
        match std::panic::catch_unwind(|| tested::dungeon_driver_answer(dungeon)) {
            Ok(answer) => reply(&format!("answer {answer}")),
            Err(_) => reply("raised"),
        }
    }
}

fn main() -> std::io::Result<()> {
    std::panic::set_hook(Box::new(|panic| eprintln!("{panic}")));
    let _ = std::thread::Builder::new().stack_size(256 << 20).spawn(serve)?.join();
    Ok(())
}
