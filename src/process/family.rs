//! Which processes belong to a run, and what memory they hold. Only Linux tells: elsewhere none is seen.

use std::process::Child;

use rustix::process::{Pid, WaitId, WaitIdOptions, getpid, waitid};

/// The variable that marks the processes of this prunecheck's runs. Its value is the run's number.
pub fn mark() -> String {
    format!("PRUNECHECK_{}_RUN", std::process::id())
}

/// The processes of one run: its group, those that have its mark, and their descendants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Family {
    pub leader: Pid,
    pub number: u64,
}

impl Family {
    /// The leader is not reaped, so its group keeps its number.
    pub fn has_exited(self, _: &mut Child) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(waitid(WaitId::Pid(self.leader), options), Ok(None))
    }

    /// Whether a run holds more than `most` bytes. A page that its processes share counts once.
    pub fn holds_over(self, most: u64) -> bool {
        let members = Processes::now().of(self);
        let resident = members.iter().map(|member| member.resident_bytes);
        // Shares are slow to add up, and are never more than what is resident.
        let shares = members.iter().filter_map(|member| system::share_of_memory(member.pid));
        resident.clone().any(|bytes| bytes > most)
            || (resident.sum::<u64>() > most && shares.sum::<u64>() > most)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Process {
    pub pid: Pid,
    parent: Option<Pid>,
    group: Option<Pid>,
    is_dead: bool,
    resident_bytes: u64,
}

impl Process {
    /// Whether one of these runs may still need it. One that has dropped the mark may be any run's.
    pub fn may_belong_to(&self, running: &[Family]) -> bool {
        running.iter().any(|family| {
            self.pid == family.leader
                || !self.is_dead
                    && system::run_number(self.pid).is_none_or(|run| run == family.number)
        })
    }
}

/// Every process at one moment.
pub struct Processes(Vec<Process>);

impl Processes {
    pub fn now() -> Self {
        Self(system::all())
    }

    /// This process's own children, and those that it has adopted.
    pub fn children(&self) -> impl Iterator<Item = &Process> {
        let own = Some(getpid());
        self.0.iter().filter(move |process| process.parent == own)
    }

    pub fn of(&self, family: Family) -> Vec<Process> {
        let belongs = |child: &&Process| {
            child.pid == family.leader
                || child.group == Some(family.leader)
                || system::run_number(child.pid) == Some(family.number)
        };
        let mut members = Vec::from_iter(self.children().filter(belongs).copied());
        let mut visited = 0;
        while let Some(&Process { pid, .. }) = members.get(visited) {
            members.extend(self.0.iter().filter(|process| process.parent == Some(pid)));
            visited += 1;
        }
        members
    }
}

#[cfg(target_os = "linux")]
mod system {
    use procfs::WithCurrentSystemInfo;

    use super::{Pid, Process, mark};

    pub fn all() -> Vec<Process> {
        let stats = procfs::process::all_processes().into_iter().flatten();
        let process = |stat: procfs::process::Stat| {
            Some(Process {
                pid: Pid::from_raw(stat.pid)?,
                parent: Pid::from_raw(stat.ppid),
                group: Pid::from_raw(stat.pgrp.max(0)),
                is_dead: stat.state == 'Z',
                resident_bytes: stat.rss_bytes().get(),
            })
        };
        stats.filter_map(|entry| process(entry.ok()?.stat().ok()?)).collect()
    }

    fn open(pid: Pid) -> Option<procfs::process::Process> {
        procfs::process::Process::new(pid.as_raw_nonzero().get()).ok()
    }

    pub fn run_number(pid: Pid) -> Option<u64> {
        open(pid)?.environ().ok()?.get(std::ffi::OsStr::new(&mark()))?.to_str()?.parse().ok()
    }

    /// Its resident bytes, with each shared page divided among those that share it.
    pub fn share_of_memory(pid: Pid) -> Option<u64> {
        let total = open(pid)?.smaps_rollup().ok()?.memory_map_rollup;
        total.iter().next()?.extension.map.get("Pss").copied()
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use super::{Pid, Process};

    pub fn all() -> Vec<Process> {
        Vec::new()
    }

    pub fn run_number(_: Pid) -> Option<u64> {
        None
    }

    pub fn share_of_memory(_: Pid) -> Option<u64> {
        None
    }
}
