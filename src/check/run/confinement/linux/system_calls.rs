//! seccomp's part: the system calls that reach outside the temporary folder, and that Landlock
//! does not see, or sees only in recent kernels. Each fails with "Permission denied".

use std::collections::BTreeMap;

use anyhow::Result;
use seccompiler::SeccompCmpOp::{MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, apply_filter, sock_filter,
};

use super::Role;

/// Calls by their numbers. One is refused if any of its rules matches, or always if it has none.
type Refusals = BTreeMap<i64, Vec<SeccompRule>>;

const ALWAYS_REFUSED: &[i64] = &[
    // The network, and local services.
    libc::SYS_socket,
    libc::SYS_connect,
    libc::SYS_bind,
    // A ring does the work of other calls, unseen by a filter.
    libc::SYS_io_uring_setup,
    // A process that left its group would not be killed with it.
    libc::SYS_setsid,
    // Landlock sees truncation only from Linux 6.2.
    libc::SYS_truncate,
    // The memory, open files, queues and keys of other programs.
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
];

/// The calls that change a file's mode, owner, times or extended attributes.
const ATTRIBUTE_CALLS: &[i64] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
];

/// What runtimes ask of their standard streams. Each file system has other requests of its own,
/// and some of those change attributes, as `chattr` does.
const HARMLESS_IOCTLS: [libc::Ioctl; 6] =
    [libc::TCGETS, libc::TIOCGWINSZ, libc::FIONREAD, libc::FIONBIO, libc::FIOCLEX, libc::FIONCLEX];

/// The number of `fchmodat2`, from Linux 6.6. Several later calls change attributes too.
const FIRST_RECENT_CALL: u32 = 452;

/// Bars this thread, and all that it starts, from the system calls that `role` may not make.
/// seccompiler's filter also kills a program that makes the calls of another architecture, such as
/// i386.
pub fn restrict_thread(role: Role, group: i32) -> Result<()> {
    let filter = SeccompFilter::new(
        refusals(role, group)?,
        SeccompAction::Allow,
        SeccompAction::Errno(libc::EACCES as u32),
        std::env::consts::ARCH.try_into()?,
    )?;
    apply_filter(&BpfProgram::try_from(filter)?)?;
    Ok(apply_filter(&older_kernel_filter())?)
}

/// The system calls to refuse a program in `role`, which must stay in the process group `group`.
fn refusals(role: Role, group: i32) -> Result<Refusals> {
    let mut refusals = Refusals::new();
    let without_rules = |&call: &i64| (call, Vec::new());
    refusals.extend(ALWAYS_REFUSED.iter().map(without_rules));

    // Java and Node.js use a pair of stream sockets as a pipe. A datagram socket can send anywhere.
    let is_not_local = if_argument(0, Ne, libc::AF_UNIX)?;
    let is_datagram = if_argument(1, MaskedEq(libc::SOCK_DGRAM as u64), libc::SOCK_DGRAM)?;
    refusals.insert(libc::SYS_socketpair, vec![is_not_local, is_datagram]);
    // Joining any process group but the one that we kill.
    refusals.insert(libc::SYS_setpgid, vec![if_argument(1, Ne, group)?]);
    // The limits of any other process.
    const OWN_PROCESS: i32 = 0;
    refusals.insert(libc::SYS_prlimit64, vec![if_argument(0, Ne, OWN_PROCESS)?]);
    // Emptying a file that it may only read. The number is the index of the call's flags.
    refusals.insert(libc::SYS_openat, truncates_without_writing(2)?);
    #[cfg(target_arch = "x86_64")]
    refusals.insert(libc::SYS_open, truncates_without_writing(1)?);

    if role == Role::Solution {
        refusals.extend(ATTRIBUTE_CALLS.iter().map(without_rules));
        let is_not = |request| SeccompCondition::new(1, SeccompCmpArgLen::Dword, Ne, request as _);
        let is_none_of_them = HARMLESS_IOCTLS.into_iter().map(is_not).collect::<Result<_, _>>()?;
        refusals.insert(libc::SYS_ioctl, vec![SeccompRule::new(is_none_of_them)?]);
    }
    Ok(refusals)
}

/// The rules that match an `open` with `O_TRUNC` but no write access, which still empties the file.
fn truncates_without_writing(flags_index: u8) -> Result<Vec<SeccompRule>> {
    const NO_ACCESS: i32 = libc::O_WRONLY | libc::O_RDWR;
    let mask = (NO_ACCESS | libc::O_TRUNC) as u64;
    Ok(vec![
        if_argument(flags_index, MaskedEq(mask), libc::O_RDONLY | libc::O_TRUNC)?,
        if_argument(flags_index, MaskedEq(mask), NO_ACCESS | libc::O_TRUNC)?,
    ])
}

/// A rule that matches a system call if its argument at `index`, counted from 0, stands in that
/// `comparison` to `value`.
fn if_argument(index: u8, comparison: SeccompCmpOp, value: i32) -> Result<SeccompRule> {
    let condition =
        SeccompCondition::new(index, SeccompCmpArgLen::Dword, comparison, value as u64)?;
    Ok(SeccompRule::new(vec![condition])?)
}

/// Answers "not implemented", as an older kernel would, so that programs fall back on calls that
/// we can filter. That goes for `openat2`, whose flags a filter cannot see, and for every number
/// from [`FIRST_RECENT_CALL`] on: the calls of future kernels, and those of the x32 ABI.
///
/// It is written as instructions, because seccompiler has no rule for a range of numbers.
fn older_kernel_filter() -> BpfProgram {
    let instruction = |code: u32, k: u32, skipped_if_true: u8| sock_filter {
        code: code as u16,
        jt: skipped_if_true,
        jf: 0,
        k,
    };
    let load_call_number = instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0);
    let to_refuse_if_recent = instruction(libc::BPF_JMP | libc::BPF_JGE, FIRST_RECENT_CALL, 2);
    let to_refuse_if_openat2 =
        instruction(libc::BPF_JMP | libc::BPF_JEQ, libc::SYS_openat2 as u32, 1);
    let allow = instruction(libc::BPF_RET, libc::SECCOMP_RET_ALLOW, 0);
    let refuse = instruction(libc::BPF_RET, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32, 0);
    vec![load_call_number, to_refuse_if_recent, to_refuse_if_openat2, allow, refuse]
}
