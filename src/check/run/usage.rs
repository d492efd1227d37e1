//! The memory and the processor time that a program and its children are using.

use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Resident, in bytes. Address space says nothing: sanitizers and the JVM reserve terabytes.
    pub memory: u64,
    /// Processor time.
    pub time: Duration,
}

impl Usage {
    /// The total for the process group that `leader` leads. `None` where the system does not tell.
    pub fn of_group(leader: u32) -> Option<Self> {
        usage_of_members(leader)?
            .into_iter()
            .reduce(|sum, one| Self { memory: sum.memory + one.memory, time: sum.time + one.time })
    }
}

/// The usage of each process in the group that `leader` leads, read from `/proc`.
#[cfg(target_os = "linux")]
fn usage_of_members(leader: u32) -> Option<Vec<Usage>> {
    // The fields of /proc/PID/stat, which proc(5) counts from 1.
    const FIRST_AFTER_NAME: usize = 3;
    const GROUP: usize = 5;
    const OWN_AND_CHILDRENS_TIMES: [usize; 4] = [14, 15, 16, 17];
    const RESIDENT_PAGES: usize = 24;
    let tick = Duration::from_secs(1) / rustix::param::clock_ticks_per_second() as u32;
    let page = rustix::param::page_size() as u64;
    let usage_if_member = |entry: std::fs::DirEntry| {
        // Only an entry whose name is a number is a process.
        entry.file_name().to_str()?.parse::<u32>().ok()?;
        let stat = std::fs::read_to_string(entry.path().join("stat")).ok()?;
        // The name is in brackets, and may hold spaces.
        let fields: Vec<_> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let field = |number: usize| fields.get(number - FIRST_AFTER_NAME)?.parse::<u32>().ok();
        let time = tick * OWN_AND_CHILDRENS_TIMES.into_iter().filter_map(field).sum::<u32>();
        let memory = u64::from(field(RESIDENT_PAGES)?) * page;
        (field(GROUP)? == leader).then_some(Usage { memory, time })
    };
    Some(std::fs::read_dir("/proc").ok()?.flatten().filter_map(usage_if_member).collect())
}

/// The usage of each process in the group that `leader` leads, as `ps` lists it.
#[cfg(not(target_os = "linux"))]
fn usage_of_members(leader: u32) -> Option<Vec<Usage>> {
    if cfg!(windows) {
        return None;
    }
    let columns = ["-A", "-o", "pgid=", "-o", "rss=", "-o", "time="];
    let listed = std::process::Command::new("ps").args(columns).output().ok()?;
    Some(
        String::from_utf8_lossy(&listed.stdout)
            .lines()
            .filter_map(|it| usage_in_ps_line(leader, it))
            .collect(),
    )
}

/// The usage in a line of `ps`, if it is of `leader`'s group. The line has the group, kibibytes,
/// and a time such as `1:02.50`.
#[cfg(any(test, not(target_os = "linux")))]
fn usage_in_ps_line(leader: u32, line: &str) -> Option<Usage> {
    let [group, memory, time] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let mut seconds = 0.0;
    for part in time.split(':') {
        seconds = seconds * 60.0 + part.parse::<f64>().ok()?;
    }
    let time = Duration::try_from_secs_f64(seconds).ok()?;
    let memory = memory.parse::<u64>().ok()? * 1024;
    (group.parse() == Ok(leader)).then_some(Usage { memory, time })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_of_ps_is_read() {
        let usage = Usage { memory: 2048, time: Duration::from_millis(62_500) };
        assert_eq!(usage_in_ps_line(7, "  7   2  1:02.50"), Some(usage));
        assert_eq!(usage_in_ps_line(8, "  7   2  1:02.50"), None);
    }
}
