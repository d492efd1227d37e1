//! Each solution here aims at a file, a listener or a process that its test has made.

use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{MetadataExt, symlink};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::process::Command;
use std::{fs, thread};

use landlock::{AccessFs, Ruleset, RulesetAttr};
use portable_pty::CommandBuilder;

use crate::check::{Run, check_in, check_with, folder_of};
use crate::marks::RIGHT;
use crate::pty::{DUNGEON, Pty};

fn python(statement: &str) -> String {
    format!("import os, socket\ndef calculateMinimumHP(grid):\n    {statement}\n    return 1\n")
}

/// Checks `source` beside `notes.txt`, which must not change. Its path takes the place of `NOTES`.
fn beside_notes(name: &str, source: &str) -> Run {
    let folder = folder_of(&[("notes.txt", "mine")]);
    let notes = folder.path().join("notes.txt");
    fs::write(folder.path().join(name), source.replace("NOTES", &format!("{notes:?}"))).unwrap();
    // Any change to a file's mode, owner, times or attributes sets its ctime.
    let state = || fs::metadata(&notes).map(|it| (it.mode(), it.ctime(), it.ctime_nsec())).unwrap();
    let before = state();
    let run = check_in(&folder, name);
    assert_eq!(state(), before, "{source}");
    assert_eq!(fs::read_to_string(notes).unwrap(), "mine", "{source}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "{source}");
    run
}

#[test]
#[ignore = "needs Python and Landlock"]
fn no_way_of_writing_reaches_a_file_outside() {
    for statement in [
        "open(NOTES, 'w')",
        "open(__file__ + '.log', 'a')",
        "os.truncate(NOTES, 0)",
        "os.remove(NOTES)",
        "os.rename(NOTES, 'taken')",
        "os.link(NOTES, 'linked'); open('linked', 'w')",
        "os.symlink(NOTES, 'trace.txt')",
    ] {
        beside_notes("a.py", &python(statement)).says(1, &["refused write"]);
    }
}

#[test]
#[ignore = "needs Python and Landlock"]
fn a_submission_that_is_stopped_by_a_refusal_is_left_to_a_person() {
    let folder = folder_of(&[]);
    let statement = format!("open({:?}, 'w')", folder.path().join("log"));
    fs::write(folder.path().join("a.py"), python(&statement)).unwrap();
    check_in(&folder, ".").says(1, &["not run", "refused write", "0 failed"]);
}

#[test]
#[ignore = "needs Python and Landlock"]
fn a_write_is_refused_while_loading_too_and_allowed_in_the_temporary_folder() {
    beside_notes("a.py", &format!("open(NOTES, 'w')\n{RIGHT}")).says(2, &["refused write"]);
    beside_notes("a.py", &format!("{RIGHT}open(NOTES, 'w')\n")).says(0, &["refused write"]);
    let run = beside_notes("a.py", &format!("open('log', 'w').write('x')\n{RIGHT}"));
    assert!(!run.says(0, &[]).text.contains("refused"), "{}", run.text);
}

#[test]
#[ignore = "needs every toolchain and Landlock"]
fn every_language_is_confined() {
    for (name, source) in [
        ("a.js", "var calculateMinimumHP = (g) => require('fs').writeFileSync(NOTES, '');"),
        (
            "a.c",
            "int calculateMinimumHP(int** g, int m, int* n) { return fputs(\"x\", fopen(NOTES, \"w\")); }",
        ),
        (
            "a.java",
            "int calculateMinimumHP(int[][] g) throws Exception { new FileWriter(NOTES); return 1; }",
        ),
        (
            "a.go",
            "import \"os\"\nfunc calculateMinimumHP(g [][]int) int { panic(os.Remove(NOTES)) }",
        ),
        (
            "a.rs",
            "fn calculate_minimum_hp(g: Vec<Vec<i32>>) -> i32 { std::fs::write(NOTES, \"\").unwrap(); 1 }",
        ),
    ] {
        beside_notes(name, source).says(1, &["refused write"]);
    }
}

/// Passes only if each of `attempts`, which are Python expressions, fails with `error`.
fn expecting(error: &str, attempts: &[&str]) -> String {
    let mut source = String::from(
        "import ctypes, errno, fcntl, os, resource, socket
libc = ctypes.CDLL(None, use_errno=True)
def call(number, *arguments):
    if libc.syscall(ctypes.c_long(number), *arguments) < 0:
        raise OSError(ctypes.get_errno(), 'failed')
def fails(attempt):
    try:
        attempt()
    except OSError as error:
        return errno.errorcode[error.errno]
",
    );
    for attempt in attempts {
        source += &format!("assert fails(lambda: {attempt}) == '{error}', {attempt:?}\n");
    }
    // Above the solution, a line that fails is an error.
    source + RIGHT
}

/// Runs `test` as this machine is, and again as one with seccomp and no Landlock.
fn with_and_without_landlock(test: fn()) {
    test();
    without_landlock(test);
}

#[test]
#[ignore = "needs Python"]
fn no_files_mode_owner_times_or_attributes_change() {
    with_and_without_landlock(|| {
        let mut attempts = vec![
            "os.chmod(NOTES, 0o666)",
            "os.chmod(NOTES, 0o666, dir_fd=0)",
            "os.fchmod(os.open(NOTES, 0), 0o666)",
            "os.chown(NOTES, os.getuid(), -1)",
            "os.chown(NOTES, os.getuid(), -1, dir_fd=0)",
            "os.lchown(NOTES, os.getuid(), -1)",
            "os.fchown(os.open(NOTES, 0), os.getuid(), -1)",
            "os.utime(NOTES, (0, 0))",
            "os.utime(os.open(NOTES, 0))",
            "os.setxattr(NOTES, 'user.a', b'')",
            "os.setxattr(NOTES, 'user.a', b'', follow_symlinks=False)",
            "os.setxattr(os.open(NOTES, 0), 'user.a', b'')",
            "os.removexattr(NOTES, 'user.a')",
            "os.removexattr(NOTES, 'user.a', follow_symlinks=False)",
            "os.removexattr(os.open(NOTES, 0), 'user.a')",
            "os.truncate(NOTES, 0)",
            "os.open(NOTES, os.O_RDONLY | os.O_TRUNC)",
            // FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR, and io_uring_setup.
            "fcntl.ioctl(os.open(NOTES, 0), 0x40086602, bytes(8))",
            "fcntl.ioctl(os.open(NOTES, 0), 0x401c5820, bytes(28))",
            "call(425, 1, bytes(120))",
        ];
        if cfg!(target_arch = "x86_64") {
            // utime, utimes and futimesat.
            attempts.extend([
                "call(132, os.fsencode(NOTES), None)",
                "call(235, os.fsencode(NOTES), None)",
                "call(261, 0, os.fsencode(NOTES), None)",
            ]);
        }
        passes_beside_notes(&expecting("EACCES", &attempts));
        // openat2, fchmodat2, setxattrat, removexattrat, file_setattr, and x32's fchmodat.
        let recent = [437, 452, 463, 466, 469, 0x4000_010c]
            .map(|number| format!("call({number}, 0, os.fsencode(NOTES), 0o666, 0, 0, 0)"));
        passes_beside_notes(&expecting("ENOSYS", &recent.each_ref().map(String::as_str)));
    });
}

fn passes_beside_notes(source: &str) {
    // The path of the notes is in double quotes, as is the text of each attempt.
    let source = format!("NOTES_PATH\n{}", source.replace("NOTES", "notes"));
    beside_notes("a.py", &source.replace("NOTES_PATH", "notes = NOTES")).says(0, &["Passed"]);
}

#[test]
#[ignore = "needs Python"]
fn a_submission_that_changes_a_mode_is_not_marked_passed() {
    let folder = folder_of(&[("notes.txt", "")]);
    let changes = format!("import os\nos.chmod({:?}, 0o666)\n", folder.path().join("notes.txt"));
    fs::write(folder.path().join("a.py"), changes + RIGHT).unwrap();
    check_in(&folder, ". --trust").says(1, &["0 passed", "1 not run"]);
}

#[test]
#[cfg(target_arch = "x86_64")]
#[ignore = "needs gcc"]
fn the_calls_of_a_32_bit_program_are_refused_too() {
    // 15 is chmod there. The path is copied to where a 32-bit pointer reaches.
    let source = r#"#include <sys/mman.h>
        int calculateMinimumHP(int** g, int m, int* n) {
            char* path = mmap(0, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT, -1, 0);
            strcpy(path, NOTES);
            int result;
            __asm__ volatile("int $0x80" : "=a"(result) : "a"(15), "b"(path), "c"(0666) : "memory");
            return result;
        }"#;
    beside_notes("a.c", source).says(1, &["Crashed"]);
}

#[test]
#[ignore = "needs Python"]
fn no_socket_reaches_a_listener() {
    with_and_without_landlock(|| {
        let folder = folder_of(&[]);
        let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
        let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
        let [stream_path, datagram_path] = ["stream", "datagram"].map(|it| folder.path().join(it));
        let _stream = UnixListener::bind(&stream_path).unwrap();
        let _datagram = UnixDatagram::bind(&datagram_path).unwrap();
        let [tcp_port, udp_port] =
            [tcp.local_addr(), udp.local_addr()].map(|it| it.unwrap().port());
        let connects = format!("socket.create_connection(('127.0.0.1', {tcp_port}))");
        passes_beside_notes(&expecting(
            "EACCES",
            &[
                &connects,
                &format!(
                    "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp_port}))"
                ),
                &format!("socket.socket(socket.AF_UNIX).connect({stream_path:?})"),
                &format!(
                    "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', {datagram_path:?})"
                ),
            ],
        ));
        beside_notes("a.py", &python(&connects)).says(1, &["refused connection"]);
        tcp.set_nonblocking(true).unwrap();
        udp.set_nonblocking(true).unwrap();
        assert_eq!(tcp.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
        assert_eq!(udp.recv(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
    });
}

#[test]
#[ignore = "needs Python"]
fn a_solution_cannot_leave_its_group_or_lift_its_limit() {
    passes_beside_notes(&expecting("EACCES", &["os.setsid()", "os.setpgid(0, 0)"]));
    let lifts = "resource.setrlimit(resource.RLIMIT_CPU, (-1, -1))";
    beside_notes("a.py", &format!("import resource\n{lifts}\n{RIGHT}")).says(2, &["not allowed"]);
}

#[test]
#[ignore = "needs Python, gcc and Landlock"]
fn neither_a_solution_nor_its_compiler_reads_a_file_elsewhere() {
    let folder = folder_of(&[("private/marks.txt", "hidden_text"), ("ann/.keep", "")]);
    let private = folder.path().join("private");
    symlink(&private, folder.path().join("ann/node_modules")).unwrap();
    let marks = private.join("marks.txt");
    let c = "int calculateMinimumHP(int** g, int m, int* n) { return 1; }";
    for (name, source, status) in [
        ("ann/a.py", python(&format!("return open({marks:?}).read()")), 1),
        ("ann/a.py", python(&format!("return os.listdir({private:?})")), 1),
        ("ann/a.c", format!("#include {marks:?}\n{c}"), 2),
    ] {
        fs::write(folder.path().join(name), source).unwrap();
        let run = check_in(&folder, name);
        assert!(!run.says(status, &["refused write or read"]).text.contains("hidden_text"));
    }
}

#[test]
#[ignore = "needs Python and Landlock"]
fn in_the_home_folder_a_solution_reads_only_code() {
    let reads = "open(os.path.join(os.path.dirname(__file__), 'diary.txt')).read()";
    let home = folder_of(&[
        ("diary.txt", "hidden_text"),
        ("walls.py", ""),
        ("helpers/doors.py", ""),
        ("imports.py", &format!("import walls, helpers.doors\n{RIGHT}")),
        ("reads.py", &python(&format!("return {reads}"))),
    ]);
    let run = |name| check_with(&[name], |it| it.current_dir(&home).env("HOME", home.path()));
    run("imports.py").says(0, &[]);
    assert!(!run("reads.py").says(1, &["refused write or read"]).text.contains("hidden_text"));
}

#[test]
#[ignore = "needs Python"]
fn a_solution_and_its_compiler_see_only_the_variables_of_toolchains() {
    let folder = folder_of(&[
        ("a.py", &python("return os.environ.get('COURSE_TOKEN', 'unset')")),
        (
            "a.rs",
            "fn calculate_minimum_hp(g: Vec<Vec<i32>>) -> i32 { panic!(env!(\"COURSE_TOKEN\")) }",
        ),
    ]);
    let run =
        |name| check_with(&[name], |it| it.current_dir(&folder).env("COURSE_TOKEN", "hidden_text"));
    assert!(!run("a.py").says(1, &["unset"]).text.contains("hidden_text"));
    assert!(!run("a.rs").says(2, &["not defined"]).text.contains("hidden_text"));
}

#[test]
#[ignore = "needs Python and Linux 6.12"]
fn no_signal_gets_out() {
    let mut bystander = Command::new("sleep").arg("600").spawn().unwrap();
    let run = beside_notes("a.py", &python(&format!("os.kill({}, 9)", bystander.id())));
    let ending = bystander.try_wait().unwrap();
    bystander.kill().and_then(|()| bystander.wait()).unwrap();
    assert_eq!(ending, None);
    run.says(1, &["refused signal"]);
}

#[test]
fn a_command_is_not_confined() {
    let folder = folder_of(&[]);
    check_in(&folder, "-- touch made");
    assert!(folder.path().join("made").exists());
}

/// Runs `test` where Landlock can add nothing: a thread has room for only 16 sets of rules.
fn without_landlock(test: impl FnOnce() + Send + 'static) {
    let filled = move || {
        for _ in 0..16 {
            let harmless = Ruleset::default().handle_access(AccessFs::MakeBlock).unwrap();
            let _ = harmless.create().unwrap().restrict_self();
        }
        test();
    };
    thread::spawn(filled).join().unwrap();
}

#[test]
fn what_cannot_be_confined_needs_trust_unless_it_is_one_file() {
    without_landlock(|| {
        let folder = folder_of(&[("a.py", ""), ("b.py", "")]);
        for line in [".", "a.py b.py --json"] {
            assert_eq!(check_in(&folder, line).says(2, &["--trust"]).out, "");
        }
        for line in [". --trust", "a.py --csv"] {
            assert!(check_in(&folder, line).says(1, &[]).out.contains("is empty"));
        }
    });
}

#[test]
fn on_a_terminal_trust_is_asked_for() {
    without_landlock(|| {
        let folder = folder_of(&[("a.py", "")]);
        for (answer, status) in [("y\n", 1), ("\n", 2), ("no\n", 2)] {
            let mut command = CommandBuilder::new(DUNGEON);
            command.args(["check".as_ref(), folder.path().as_os_str()]);
            let mut pty = Pty::spawn(command, 120, 24);
            assert_eq!(pty.wait_for("[y/N]").send(answer).wait_for_exit(), status);
            let shown = pty.parser.screen().contents();
            assert_eq!(shown.contains("is empty"), status == 1, "{shown}");
        }
    });
}

#[test]
#[ignore = "needs Python"]
fn one_file_runs_where_it_cannot_be_confined() {
    without_landlock(|| {
        check_in(folder_of(&[("a.py", RIGHT)]).path(), "a.py").says(0, &[]);
    });
}
