//! Lets the reference work beside a Python search, in copies of the user's process.
//!
//! A *twin* is forked and shut in a sandbox, so it can leave no trace. It plays the rules for a
//! scout of [`Ahead`], and dies if they do more than compute.

use std::fs::{File, OpenOptions};
use std::io::BufReader;
use std::num::NonZero;
use std::thread;
use std::time::Duration;

use super::{Link, NoReply, Remote, exchange};
use crate::campaign::STACK_BYTES;
use crate::core::Dialect;
use crate::draw::{Ahead, Setup};
use crate::explain::Checked;
use crate::judge::Judge;

/// The reference seldom takes three times as long as the search, and each twin takes memory.
const MOST_TWINS: usize = 3;

/// Runs a campaign on all cores: in several adapters, or beside the one process that called.
pub fn on_all_cores(judge: &Judge<Remote>, rules: &Remote) -> Checked<Remote> {
    let Setup { options, .. } = judge.setup;
    let is_caller = rules.dialect == Dialect::Python && rules.hello.sees_lines;
    if !is_caller || !judge.plan.is_whole() || options.replay.is_some() {
        return Checked::in_parallel(judge, rules);
    }
    let (ahead, cores) = (&Ahead::new(&judge.plan), thread::available_parallelism());
    let spare = (cores.map_or(1, NonZero::get) - 1).min(MOST_TWINS);
    thread::scope(|scope| {
        let start = |_| {
            let (process, pipes) = fork(rules)?;
            let scout = move || {
                rules.clients.with_stand_in(Box::new(pipes), rules.hello, |it| ahead.scout(it));
            };
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, scout).ok()?;
            Some(process)
        };
        let _team = Team { ahead, processes: (0..spare).map_while(start).collect() };
        Checked::of(judge, ahead)
    })
}

/// Ends the scouts when it is dropped, whatever their twins are doing.
struct Team<'t, 'p, 'a> {
    ahead: &'t Ahead<'p, 'a, Remote>,
    processes: Vec<i32>,
}

impl Drop for Team<'_, '_, '_> {
    fn drop(&mut self) {
        self.ahead.end();
        self.processes.iter().copied().for_each(kill);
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
fn fork(rules: &Remote) -> Option<(i32, Pipes)> {
    let [process, from, to] = &rules.clients.mine().extra(true, "twin")[..] else { return None };
    // To open one end of a pipe alone would wait for the other, which a dead twin never opens.
    let both_ways = |path| OpenOptions::new().read(true).write(true).open(path).ok();
    let _ends = (both_ways(from)?, both_ways(to)?);
    let replies = BufReader::with_capacity(1 << 16, File::open(from).ok()?);
    let requests = OpenOptions::new().write(true).open(to).ok()?;
    Some((process.parse().ok()?, Pipes { requests, replies }))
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
