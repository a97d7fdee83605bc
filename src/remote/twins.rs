//! Lets the reference work beside a Python search, in copies of the user's process.
//!
//! A *twin* is forked and shut in a sandbox, so it can leave no trace. It plays the rules for a
//! scout of [`Ahead`], and dies if they do more than compute.

use std::fs::{File, OpenOptions};
use std::io::BufReader;
use std::thread;
use std::time::Duration;

use super::{Link, NoReply, Remote, exchange};
use crate::campaign::STACK_BYTES;
use crate::core::{Dialect, cores};
use crate::draw::Ahead;
use crate::explain::Checked;
use crate::judge::Judge;

/// The reference seldom takes three times as long as the search, and each twin takes memory.
const MOST_TWINS: usize = 3;

/// Runs a campaign on all cores: in several adapters, or beside the one process that called.
pub fn on_all_cores(judge: &Judge<Remote>, rules: &Remote) -> Checked<Remote> {
    let has_work =
        judge.plan.is_whole() && !judge.plan.has_census() && judge.setup.options.replay.is_none();
    if !(has_work && rules.may_have_twins()) {
        return Checked::in_parallel(judge, rules);
    }
    let ahead = &Ahead::new(&judge.plan);
    rules.with_twins(|is_sound| ahead.scout(is_sound), || Checked::of(judge, &ahead.taker()))
}

impl Remote {
    pub(super) fn may_have_twins(&self) -> bool {
        self.dialect == Dialect::Python && self.hello.sees_lines
    }

    /// Does some work, while `scout` runs on each spare core with a twin as its client. The twins
    /// are then killed, whatever they are doing. A scout is given a test of whether its twin lives.
    pub(super) fn with_twins<T>(
        &self,
        scout: impl Fn(&dyn Fn() -> bool) + Sync,
        work: impl FnOnce() -> T,
    ) -> T {
        let cores = cores();
        thread::scope(|scope| {
            let start = |_| {
                let (process, pipes) = fork(self)?;
                let scout = || self.clients.with_stand_in(Box::new(pipes), self.hello, &scout);
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, scout).ok()?;
                Some(process)
            };
            let _twins = Vec::from_iter((1..cores).take(MOST_TWINS).map_while(start));
            work()
        })
    }
}

/// A twin's process id. It is killed when this is dropped.
struct Process(i32);

impl Drop for Process {
    fn drop(&mut self) {
        kill(self.0);
    }
}

#[cfg(unix)]
fn kill(process: i32) {
    use rustix::process::{Pid, Signal, kill_process};
    let _may_be_dead = Pid::from_raw(process).map(|process| kill_process(process, Signal::KILL));
}

/// No twin is made there.
#[cfg(not(unix))]
fn kill(_: i32) {}

/// A new twin's process id and pipes, if one can be had.
fn fork(rules: &Remote) -> Option<(Process, Pipes)> {
    let [process, from, to] = &rules.clients.mine().extra(true, "twin")[..] else { return None };
    // To open one end of a pipe alone would wait for the other, which a dead twin never opens.
    let both_ways = |path| OpenOptions::new().read(true).write(true).open(path).ok();
    let _ends = (both_ways(from)?, both_ways(to)?);
    let replies = BufReader::with_capacity(1 << 16, File::open(from).ok()?);
    let requests = OpenOptions::new().write(true).open(to).ok()?;
    Some((Process(process.parse().ok()?), Pipes { requests, replies }))
}

struct Pipes {
    requests: File,
    replies: BufReader<File>,
}

/// It needs no time limit, since nothing waits for a twin.
impl Link for Pipes {
    fn exchange(&mut self, request: &str, _: Duration) -> Result<String, NoReply> {
        exchange(&mut self.requests, &mut self.replies, request)
    }
}
