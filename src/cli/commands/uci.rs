//! `prunecheck uci`

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use clap::Args;
use prunecheck::internal::campaign::{Campaign, Cases, End, Queue, Summary};
use prunecheck::internal::core::{ENDLESS_CASES, Reason, Shard, name_of, parse};
use prunecheck::internal::report::Comparison;
use prunecheck::internal::uci::{
    Abilities, Asker, EngineCheck, Launcher, Laws, NEEDED_CASES, Scenes, Script, Seat, Setting,
    Transcript, habits,
};

use crate::{
    CliResult, EngineOptions, EngineRun, Jobs, Name, OutputOptions, Recording, console, introduce,
    read_with, seed_or_fresh, shard_suffix, shell, signals,
};

/// The default limits, and how much longer a slow engine gets for the cases that a pass needs.
const CASES: u64 = 3000;
const TIME: Duration = Duration::from_secs(15);
const OVERTIME: Duration = Duration::from_secs(345);
/// A failure may depend on timing, so a transcript is sent up to so many times, within this time.
const REPLAYS: u64 = 100;
const REPLAY_TIME: Duration = Duration::from_secs(3);

/// Fuzz a chess engine: find illegal moves, crashes, hangs and false mates
#[derive(Args)]
#[command(after_help = "Examples:
  prunecheck uci -- ./engine
  prunecheck uci --time 10m --option Threads=2 --jobs 1 -- python3 engine.py")]
pub struct UciCommand {
    /// Chooses the cases [default: a new one each run, or 0 with --shard]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many cases, over all shards. A pass needs 270 [default: 3000 within 15s, or up to 6m if a pass needs it]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..ENDLESS_CASES))]
    cases: Option<u64>,
    /// Stop after this long, such as 30s or 2h. Without --cases, go on until then
    #[arg(long, value_name = "TIME", value_parser = parse::duration)]
    time: Option<Duration>,
    /// Do part K of a run that is split into N parts, such as 2/8
    #[arg(long, value_name = "K/N", value_parser = parse::shard)]
    shard: Option<Shard>,
    /// Send only the commands of this transcript, and judge each answer
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "cases", "time", "shard"])]
    replay: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    name: Name,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

impl UciCommand {
    pub fn execute(&self) -> CliResult {
        let given =
            self.replay.as_deref().map(|path| read_with(path, Transcript::read)).transpose()?;
        let seed = if given.is_some() { 0 } else { seed_or_fresh(self.seed, self.shard) };
        let (jobs, mut launcher) = (self.jobs.start()?, self.engine.launcher());
        launcher.settings.splice(..0, given.iter().flat_map(|given| given.settings.clone()));
        signals::listen();
        let name = introduce(&mut launcher)?;
        let mut output = self.output.open(match given {
            Some(_) => "uci-replay".to_owned(),
            None => format!("uci-seed-{seed}{}", shard_suffix(self.shard)),
        })?;
        if given.is_none() {
            output.announce(&format!("seed {seed}"))?;
        }
        let report = self.blank_report(seed, &launcher, name.clone().unwrap_or_default());
        let mut run = EngineRun {
            launcher: &launcher,
            output: &mut output,
            report,
            start: Instant::now(),
            unconfirmed: Vec::new(),
        };
        let (end, reason) =
            match name.and_then(|_| self.check(&mut run, given.map(|given| given.script), jobs)) {
                Ok(ending) => ending,
                Err(why) => (End::Halted(why.clone()), Some(why)),
            };
        console::end_progress();
        let EngineRun { mut report, .. } = run;
        report.conclude(&end, reason);
        output.sum_up(report);
        Ok(output.finish())
    }

    /// How the campaign ended, and any reason why that is no pass.
    fn check(
        &self,
        run: &mut EngineRun,
        given: Option<Script>,
        jobs: usize,
    ) -> Result<(End, Option<Reason>), Reason> {
        console::activity("finding out what the engine supports");
        let mut seat = Seat::new(run.launcher);
        let (abilities, left_out) = Abilities::of(&mut seat)?;
        let demands_mate = !run.launcher.settings.iter().any(Setting::weakens);
        if given.is_none() {
            run.report.notes = [left_out, habits(&mut seat, &abilities)?].concat();
        }
        let weakened = "it need not take a mate in one, since an option may weaken its play";
        run.report.notes.extend((!demands_mate).then(|| weakened.to_owned()));
        drop(seat);
        console::end_progress();

        let (campaign, scenes) = (self.campaign(), Scenes { seed: run.report.seed, abilities });
        let given = given.map(|script| script.stoppable(&abilities));
        let cases = |index| given.clone().unwrap_or_else(|| scenes.case(index));
        let (needed, done) = (
            if given.is_some() { 1 } else { campaign.shard.share_of(NEEDED_CASES) },
            AtomicU64::new(0),
        );
        let progress = || console::progress("uci", done.fetch_add(1, Relaxed) + 1, None);
        let asker = Asker { abilities, laws: Laws { demands_mate }, patience: abilities.patience };
        let mut check = EngineCheck::new(run.launcher, asker, needed, &progress);
        check.is_replay = given.is_some();
        let helper = |queue: &Queue<_>| queue.work(&cases, &check, &mut |_| {});
        let mut recorder = Recording { run, check: &check };
        let Summary { coverage, end } =
            campaign.run_in_parallel(jobs, &cases, &check, &helper, &mut recorder);
        run.report.cover(&coverage, run.start.elapsed());
        let reason = run.why_no_pass(&coverage, &end, needed);
        Ok((end, reason))
    }

    fn campaign(&self) -> Campaign<'static> {
        let (cases, time, overtime) = match (self.cases, self.time) {
            _ if self.replay.is_some() => (REPLAYS, Some(REPLAY_TIME), Duration::ZERO),
            (None, None) => (CASES, Some(TIME), OVERTIME),
            (cases, time) => (cases.unwrap_or(u64::MAX), time, Duration::ZERO),
        };
        let (shard, stop) = (self.shard.unwrap_or_default(), signals::budget());
        Campaign { shard, time, overtime, stop, ..Campaign::of(cases) }
    }

    fn blank_report(&self, seed: u64, launcher: &Launcher, engine: String) -> Comparison {
        Comparison {
            game: "chess".to_owned(),
            subject: shell::command_line(&self.engine.words),
            name: self.name.name.clone(),
            engine: Some(engine),
            source: self
                .replay
                .as_deref()
                .map_or(format!("seed {seed}"), |path| format!("from {}", name_of(path)))
                + &launcher.settings_after_commas(),
            seed,
            shard: self.shard.map(Into::into),
            planned: Some(self.campaign().cases).filter(|&cases| cases < u64::MAX),
            ..Comparison::default()
        }
    }
}
