//! `cargo bench` measures the real binary and prints the tables of `docs/performance.md`.
//! It needs g++, and Linux for the memory figures.

#[path = "../tests/integration/pty.rs"]
mod pty;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use portable_pty::CommandBuilder;
use pty::{DUNGEON, Pty};

const END_OF_FRAME: &[u8] = b"\x1b[?2026l";
const RIGHT: &str = "\x1b[C";

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let files = [200, 1000, 2000].map(|side| (side, write_dungeon(folder.path(), side)));
    solving(folder.path(), &files[2].1);
    generating();
    frames(&[&files[0], &files[2]]);
    growth(&files);
    new_dungeons();
    worst_keys();
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

fn percentile(times: &mut [f64], share: f64) -> f64 {
    times.sort_by(f64::total_cmp);
    times[((times.len() - 1) as f64 * share).round() as usize]
}

/// Values within ±1,000, with demons in 55% of the rooms: as JSON, and beside it in the judges' form.
fn write_dungeon(folder: &Path, side: usize) -> PathBuf {
    let options =
        format!("generate {side}x{side} --seed 1 --min -1000 --max 1000 --difficulty easy");
    let json =
        String::from_utf8(Command::new(DUNGEON).args(options.split(' ')).output().unwrap().stdout)
            .unwrap();
    let rows = json.replace("],[", "\n").replace(['[', ']'], "").replace(',', " ");
    let path = folder.join(format!("{side}.json"));
    fs::write(path.with_extension("txt"), format!("{side} {side}\n{rows}")).unwrap();
    fs::write(&path, json).unwrap();
    path
}

fn solving(folder: &Path, json: &Path) {
    let (textbook, judges) = (folder.join("textbook"), json.with_extension("txt"));
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/textbook.cpp");
    assert!(
        Command::new("g++")
            .arg("-O2")
            .arg(source)
            .arg("-o")
            .arg(&textbook)
            .status()
            .expect("g++")
            .success()
    );
    let contenders = [
        ("C++ with `cin`", textbook.as_path(), judges.as_path()),
        ("`solve`, JSON", Path::new(DUNGEON), json),
        ("`solve`, judges' form", Path::new(DUNGEON), judges.as_path()),
    ];
    let (mut times, mut answers) = ([const { Vec::new() }; 3], Vec::new());
    // In turns, so that a busy moment slows all three alike.
    for _ in 0..21 {
        for ((_, program, input), times) in contenders.iter().zip(&mut times) {
            let mut command = Command::new(program);
            command.arg("solve").stdin(File::open(input).unwrap()).stderr(Stdio::null());
            times.push(milliseconds(|| answers.push(command.output().unwrap().stdout)));
        }
    }
    assert!(answers.iter().all(|answer| *answer == answers[0]), "the answers differ");
    let medians = times.map(|mut times| percentile(&mut times, 0.5));
    println!("| 2000×2000 | Time | Speed |\n|---|--:|--:|");
    for ((name, ..), median) in contenders.iter().zip(medians) {
        println!("| {name} | {median:.0} ms | {:.1}× |", medians[0] / median);
    }
}

fn generating() {
    println!("\n| Generate 2000×2000 | Time |\n|---|--:|");
    for level in ["normal", "tricky"] {
        let mut command = Command::new(DUNGEON);
        command.args(["generate", "2000x2000", "--seed", "1", "--difficulty", level]);
        command.stdout(Stdio::null());
        let mut times: Vec<_> = (0..11)
            .map(|_| milliseconds(|| assert!(command.status().unwrap().success())))
            .collect();
        println!("| `{level}` | {:.0} ms |", percentile(&mut times, 0.5));
    }
}

fn open(file: &Path, options: &[&str]) -> Pty {
    let mut command = CommandBuilder::new(DUNGEON);
    command.arg(file);
    command.args(options);
    let mut pty = Pty::spawn(command, 160, 45);
    await_frame(&mut pty);
    pty
}

/// Reads bytes and does not interpret them, so that only the app is timed.
fn await_frame(pty: &mut Pty) {
    let mut bytes = Vec::new();
    while !bytes.ends_with(END_OF_FRAME) {
        bytes.extend(pty.output.recv().unwrap());
    }
}

fn frames(files: &[&(usize, PathBuf); 2]) {
    println!("\n| Key to frame | 200×200 | 2000×2000 | Ratio |\n|---|--:|--:|--:|");
    for (view, options) in [("Numbers", &[][..]), ("Overview", &["--overview"])] {
        for (action, keys) in [("step", [RIGHT; 2]), ("jump to an end", ["\x1b[F", "\x1b[H"])] {
            let mut apps = files.map(|(side, file)| {
                let middle = (side * side / 2).to_string();
                (open(file, &[options, &["--no-motion", "--step", &middle]].concat()), Vec::new())
            });
            for key in keys.repeat(150) {
                for (pty, times) in &mut apps {
                    // An unread frame would be taken for this key's, and so on for every later key.
                    while pty.output.try_recv().is_ok() {}
                    times.push(milliseconds(|| await_frame(pty.send(key))));
                }
            }
            let [small, large] =
                apps.map(|(_, mut times)| [0.5, 0.95].map(|share| percentile(&mut times, share)));
            let cell = |[median, high]: [f64; 2]| format!("{median:.1} ms ({high:.1})");
            println!(
                "| {view}, {action} | {} | {} | {:.2} |",
                cell(small),
                cell(large),
                large[0] / small[0]
            );
        }
    }
    let mut pty = open(&files[1].1, &["--overview"]);
    let burst = milliseconds(|| _ = pty.send(&RIGHT.repeat(1000)).wait_for("1000"));
    println!("\nA burst of 1,000 keys at 2000×2000 is on screen after {burst:.0} ms.");
}

fn growth(files: &[(usize, PathBuf)]) {
    println!("\n| Open | First frame | Peak memory |\n|---|--:|--:|");
    for (side, file) in files {
        let mut opened = Vec::new();
        let mut times: Vec<_> =
            (0..5).map(|_| milliseconds(|| opened.push(open(file, &[])))).collect();
        let pty = &mut opened[0];
        ["\x1b[F", "o"].into_iter().for_each(|key| await_frame(pty.send(key)));
        let status =
            fs::read_to_string(format!("/proc/{}/status", pty.child.process_id().unwrap()))
                .unwrap_or_default();
        let kibibytes = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok()
        });
        println!(
            "| {side}×{side} | {:.0} ms | {:.0} MiB |",
            percentile(&mut times, 0.5),
            kibibytes.unwrap_or(f64::NAN) / 1024.0
        );
    }
}

/// `n` searches for a seed that defeats a forward table, and is done when the header names another.
fn new_dungeons() {
    println!("\n| `n` on a tricky dungeon | First frame | Done |\n|---|--:|--:|");
    for size in ["4x4", "8x10", "30x30"] {
        let mut command = CommandBuilder::new(DUNGEON);
        command.args(["--random", size, "--difficulty", "tricky", "--seed", "1"]);
        let mut pty = Pty::spawn(command, 160, 45);
        pty.wait_for("seed");
        let header = |pty: &Pty| pty.parser.screen().rows(0, 160).next();
        let (mut answered, mut done) = (Vec::new(), Vec::new());
        for _ in 0..50 {
            let (before, start) = (header(&pty), Instant::now());
            let mut arrivals = Vec::new();
            pty.send("n");
            while header(&pty) == before {
                let bytes = pty.output.recv().unwrap();
                arrivals.push(start.elapsed().as_secs_f64() * 1000.0);
                pty.parser.process(&bytes);
            }
            answered.push(arrivals[0]);
            done.extend(arrivals.last());
            while let Ok(bytes) = pty.output.recv_timeout(Duration::from_millis(20)) {
                pty.parser.process(&bytes);
            }
        }
        let cell = |times: &mut [f64]| {
            format!("{:.1} ms ({:.1})", percentile(times, 0.5), percentile(times, 0.95))
        };
        println!("| {size} | {} | {} |", cell(&mut answered), cell(&mut done));
    }
}

/// Every key that starts work, on the largest dungeon: how soon it is answered, and how soon done.
fn worst_keys() {
    const QUIET: Duration = Duration::from_millis(500);
    const ESC: &str = "\x1b";
    // What it does, the keys that lead up to it, the key itself, and the key that leads back.
    let keys = [
        ("new dungeon", "", "n", ""),
        ("previous dungeon", "", "b", ""),
        ("last step", "", "\x1b[F", "\x1b[H"),
        ("overview", "", "o", "o"),
        ("inspect", "", "i", ESC),
        ("optimal paths", "", "w", ESC),
        ("flawed routes", "", "f", ESC),
        ("compare", "", "v", ESC),
        ("another approach", "a", "4", "a1"),
        ("edit the first room", "e", "]", ESC),
        ("edit the last room", "eg4095,4095\r", "[", ESC),
        ("remove a row", "e", "R", ESC),
        ("save", "s", "\r", ""),
    ];
    let folder = tempfile::tempdir().unwrap();
    let mut command = CommandBuilder::new(DUNGEON);
    command.args(["--random", "4096x4096", "--seed", "1", "--no-motion"]);
    command.cwd(folder.path());
    let mut pty = Pty::spawn(command, 160, 45);
    await_frame(&mut pty);
    // A row of the comparison can take longer than a pause in the output.
    let is_comparing = |screen: &str| screen.contains("Why not") && screen.contains("...");
    let await_rest = |pty: &mut Pty| {
        let mut last_output = Instant::now();
        loop {
            match pty.output.recv_timeout(QUIET) {
                Ok(bytes) => {
                    last_output = Instant::now();
                    pty.parser.process(&bytes);
                }
                Err(_) if is_comparing(&pty.parser.screen().contents()) => {}
                Err(_) => return last_output,
            }
        }
    };

    println!("\n| Key at 4096×4096 | First frame | Done |\n|---|--:|--:|");
    for (name, before, key, after) in keys {
        await_rest(pty.send(before));
        let (start, mut first_frame) = (Instant::now(), Vec::new());
        pty.send(key);
        while !first_frame.windows(END_OF_FRAME.len()).any(|end| end == END_OF_FRAME) {
            first_frame.extend(pty.output.recv().unwrap());
        }
        let answered = start.elapsed();
        pty.parser.process(&first_frame);
        let done = await_rest(&mut pty) - start;
        println!(
            "| {name} | {:.1} ms | {} ms |",
            answered.as_secs_f64() * 1000.0,
            done.as_millis()
        );
        await_rest(pty.send(after));
    }
}
