//! Sees to it that no program outlives its run, or this process.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{self, Child, ExitStatus, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, WaitOptions, kill_process, kill_process_group, waitpid};

use super::{Family, Processes, mark};
use crate::core::locked;

const SWEEP_EVERY: Duration = Duration::from_millis(500);

/// A shell script that cleans up if this process is killed outright. It is sent the running groups
/// on each change. When its input ends, it kills those groups. Then it kills every process that has
/// the variable `$0` in its environment, with that process's group.
const GUARD: &str = r#"
    while read -r line; do live=$line; done
    for group in $live; do kill -9 "-$group"; done
    for round in 1 2 3 4 5; do
        marked=$(grep -ls "$0=" /proc/[0-9]*/environ | cut -d/ -f3)
        [ -n "$marked" ] || break
        for pid in $marked; do kill -9 "-$pid"; kill -9 "$pid"; done
    done"#;

/// Make one, in a process that starts no other children.
#[derive(Debug)]
pub struct Reaper(Mutex<Register>);

#[derive(Debug)]
struct Register {
    running: Vec<Family>,
    started: u64,
    guard: Option<Child>,
    /// Children that are not strays: the guard, and any left by the shell that started this process.
    spared: Vec<Pid>,
    swept: Instant,
}

impl Reaper {
    pub fn start() -> Self {
        // A descendant whose parent dies is then adopted by this process, where the sweep finds it.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        let mut shell = process::Command::new("/bin/sh");
        shell.args(["-c", GUARD, &mark()]);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let guard = shell.process_group(0).spawn().ok();
        let spared = Processes::now().children().map(|child| child.pid).collect();
        let swept = Instant::now();
        Self(Mutex::new(Register { running: Vec::new(), started: 0, guard, spared, swept }))
    }

    /// Starts a program in a group of its own, with a mark that its descendants inherit.
    /// Gives the time of its start too.
    pub(super) fn spawn(
        &self,
        command: &mut process::Command,
    ) -> io::Result<(Child, Family, Instant)> {
        let mut register = locked(&self.0);
        register.started += 1;
        let (number, start) = (register.started, Instant::now());
        let child = command.process_group(0).env(mark(), number.to_string()).spawn()?;
        let family = Family { leader: Pid::from_child(&child), number };
        register.running.push(family);
        register.tell_guard();
        Ok((child, family, start))
    }

    /// Kills what is left of a run. If the program itself has ended, any strays wait for the sweep.
    pub(super) fn finish(
        &self,
        mut child: Child,
        family: Family,
        has_ended: bool,
    ) -> io::Result<ExitStatus> {
        let members = if has_ended { Vec::new() } else { Processes::now().of(family) };
        // The leader is not yet reaped, so the group's number cannot have passed to a stranger.
        let _ = kill_process_group(family.leader, Signal::KILL);
        members.into_iter().for_each(|member| _ = kill_process(member.pid, Signal::KILL));
        let _ = child.kill();
        let status = child.wait();
        let mut register = locked(&self.0);
        register.running.retain(|&other| other != family);
        register.tell_guard();
        if register.swept.elapsed() > SWEEP_EVERY {
            register.sweep();
        }
        status
    }
}

impl Register {
    fn tell_guard(&mut self) {
        let groups: Vec<String> =
            self.running.iter().map(|family| family.leader.as_raw_nonzero().to_string()).collect();
        if let Some(input) = self.guard.as_mut().and_then(|guard| guard.stdin.as_mut()) {
            let _ = input.write_all((groups.join(" ") + "\n").as_bytes());
        }
    }

    /// Kills the adopted strays of runs that are over, and then the children that they leave.
    fn sweep(&mut self) {
        loop {
            let processes = Processes::now();
            let strays = processes.children().filter(|child| {
                !self.spared.contains(&child.pid) && !child.may_belong_to(&self.running)
            });
            let strays: Vec<Pid> = strays.map(|stray| stray.pid).collect();
            if strays.is_empty() {
                break;
            }
            self.spared.extend(strays.into_iter().filter(|&stray| {
                kill_process(stray, Signal::KILL).is_err()
                    || waitpid(Some(stray), WaitOptions::empty()).is_err()
            }));
        }
        self.swept = Instant::now();
    }
}

impl Drop for Reaper {
    fn drop(&mut self) {
        let mut register = locked(&self.0);
        register.sweep();
        register.guard.as_mut().map(Child::wait);
    }
}
