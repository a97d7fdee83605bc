//! Every Unix-only call: process groups, pipes that never block, and the sweep for strays.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{self, Child, Stdio};
use std::sync::atomic::Ordering;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, kill_process, kill_process_group,
    waitid, waitpid,
};

use super::{Command, Ending, Run};

/// The longest wait between two looks at the clock, the memory and the stop flag.
const TICK: Duration = Duration::from_millis(4);
const SWEEP_EVERY: Duration = Duration::from_millis(500);
/// How much of the end of standard error is kept.
const STDERR_BYTES: usize = 2000;

/// Is told the running groups on each change, and kills them if its input ends, as it does
/// when this process is killed outright.
const GUARD: &str =
    r#"while read -r line; do live=$line; done; for group in $live; do kill -9 "-$group"; done"#;

/// Sees to it that no program outlives its run. Make one, in a process that starts no other children.
#[derive(Debug)]
pub struct Janitor(Mutex<Register>);

#[derive(Debug)]
struct Register {
    running: Vec<Pid>,
    guard: Option<Child>,
    /// Children that are not strays: the guard, and any left by the shell that started this process.
    spared: Vec<Pid>,
    swept: Instant,
}

impl Janitor {
    /// Whether memory can be measured, which needs `/proc`.
    pub const SEES_MEMORY: bool = cfg!(target_os = "linux");

    pub fn start() -> Self {
        // A descendant that leaves its group is then adopted by this process, where the sweep finds it.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(getpid()));
        let mut shell = process::Command::new("/bin/sh");
        shell.args(["-c", GUARD]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let guard = shell.process_group(0).spawn().ok();
        Self(Mutex::new(Register {
            running: Vec::new(),
            guard,
            spared: children().collect(),
            swept: Instant::now(),
        }))
    }

    fn register(&self) -> MutexGuard<'_, Register> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Register {
    fn tell_guard(&mut self) {
        let groups: Vec<String> =
            self.running.iter().map(|group| group.as_raw_nonzero().to_string()).collect();
        if let Some(input) = self.guard.as_mut().and_then(|guard| guard.stdin.as_mut()) {
            let _ = input.write_all((groups.join(" ") + "\n").as_bytes());
        }
    }

    /// Kills adopted strays, and then the children that they leave. No program may be running.
    fn sweep(&mut self) {
        while let Some(stray) = children().find(|child| !self.spared.contains(child)) {
            if kill_process(stray, Signal::KILL).is_err()
                || waitpid(Some(stray), WaitOptions::empty()).is_err()
            {
                self.spared.push(stray);
            }
        }
        self.swept = Instant::now();
    }
}

impl Drop for Janitor {
    fn drop(&mut self) {
        let mut register = self.register();
        register.sweep();
        register.guard.as_mut().map(Child::wait);
    }
}

struct Process {
    pid: Pid,
    parent: i32,
    group: i32,
    resident_bytes: u64,
}

/// Every process, or none where there is no `/proc`.
fn processes() -> impl Iterator<Item = Process> {
    fs::read_dir("/proc").into_iter().flatten().filter_map(|entry| {
        let entry = entry.ok()?;
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let stat = String::from_utf8_lossy(&fs::read(entry.path().join("stat")).ok()?).into_owned();
        let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let pages: u64 = fields.get(21)?.parse().ok()?;
        let resident_bytes = pages * rustix::param::page_size() as u64;
        Some(Process {
            pid,
            parent: fields[1].parse().ok()?,
            group: fields[2].parse().ok()?,
            resident_bytes,
        })
    })
}

fn children() -> impl Iterator<Item = Pid> {
    processes()
        .filter(|process| Pid::from_raw(process.parent) == Some(getpid()))
        .map(|process| process.pid)
}

/// One of a program's output streams.
struct Stream {
    pipe: Option<File>,
    bytes: Vec<u8>,
}

impl Stream {
    fn new(pipe: Option<impl Into<OwnedFd>>) -> io::Result<Self> {
        let pipe = pipe.map(|pipe| File::from(pipe.into()));
        pipe.iter().try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))?;
        Ok(Self { pipe, bytes: Vec::new() })
    }

    /// Takes what is there now, but no more than the largest pipe holds, so a flood cannot keep it busy.
    fn drain(&mut self) {
        const MOST: u64 = 1 << 20;
        if let Some(pipe) = &self.pipe
            && pipe.take(MOST).read_to_end(&mut self.bytes).is_ok_and(|read| (read as u64) < MOST)
        {
            self.pipe = None;
        }
    }
}

/// Runs the program in a group of its own, which is killed as soon as the run is over.
pub fn run(command: &Command, input: File, time: Duration, most_output: usize) -> io::Result<Run> {
    let mut builder = process::Command::new(&command.program);
    builder
        .args(&command.arguments)
        .stdin(input)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .process_group(0);
    let (mut child, start) = {
        let mut register = command.janitor.register();
        let start = Instant::now();
        let child = builder.spawn()?;
        register.running.push(Pid::from_child(&child));
        register.tell_guard();
        (child, start)
    };
    let group = Pid::from_child(&child);
    let watched = watch(command, &mut child, start, time, most_output);

    // The leader is not yet reaped, so the group's number cannot have passed to a stranger.
    let _ = kill_process_group(group, Signal::KILL);
    let _ = child.kill();
    let status = child.wait();
    let mut register = command.janitor.register();
    register.running.retain(|&other| other != group);
    register.tell_guard();
    if register.running.is_empty() && register.swept.elapsed() > SWEEP_EVERY {
        register.sweep();
    }

    let (mut run, status) = (watched?, status?);
    if run.ending == Ending::Success && !status.success() {
        run.ending = Ending::Crashed(status.to_string());
    }
    Ok(run)
}

/// Collects output until the program exits, which counts as success here, or passes a limit.
fn watch(
    command: &Command,
    child: &mut Child,
    start: Instant,
    time: Duration,
    most_output: usize,
) -> io::Result<Run> {
    let pid = Pid::from_child(child);
    let (mut stdout, mut stderr) =
        (Stream::new(child.stdout.take())?, Stream::new(child.stderr.take())?);
    let held = || -> u64 {
        processes()
            .filter(|process| Pid::from_raw(process.group) == Some(pid))
            .map(|process| process.resident_bytes)
            .sum()
    };
    let (mut pause, mut weighed) = (Duration::from_micros(20), start);
    let ending = loop {
        let exited = waitid(
            WaitId::Pid(pid),
            WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT,
        )?
        .is_some();
        stdout.drain();
        stderr.drain();
        stderr.bytes.drain(..stderr.bytes.len().saturating_sub(STDERR_BYTES));
        if stdout.bytes.len() > most_output {
            break Ending::Flooded(most_output);
        } else if exited {
            break Ending::Success;
        } else if command.stop.load(Ordering::Relaxed) {
            break Ending::Interrupted;
        } else if start.elapsed() > time {
            break Ending::TimedOut;
        } else if let Some(most) = command.memory.filter(|_| weighed.elapsed() >= TICK) {
            if held() > most {
                break Ending::OutOfMemory(most);
            }
            weighed = Instant::now();
        }

        let mut open: Vec<PollFd> = [&stdout, &stderr]
            .iter()
            .filter_map(|stream| Some(PollFd::new(stream.pipe.as_ref()?, PollFlags::IN)))
            .collect();
        // Closed pipes nearly always mean that the exit is microseconds away.
        pause = if open.is_empty() { TICK.min(pause * 2) } else { pause };
        let wait = if open.is_empty() { pause } else { TICK };
        let _ = poll(&mut open, Timespec::try_from(wait).ok().as_ref());
    };
    Ok(Run { ending, stdout: stdout.bytes, stderr: stderr.bytes, elapsed: start.elapsed() })
}
