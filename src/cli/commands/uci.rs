//! `prunecheck uci`

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use clap::Args;
use prunecheck::internal::campaign::{
    Campaign, Cases, Coverage, End, Event, Failing, LONE_TIME_OUT, Observer, Queue, Summary,
};
use prunecheck::internal::core::{Reason, Shard, Verdict, grouped, name_of, parse};
use prunecheck::internal::report::{Comparison, Report, comparison_summary, finding_blocks};
use prunecheck::internal::text::decode;
use prunecheck::internal::uci::{
    Abilities, Asker, EngineCheck, Launcher, Laws, NEEDED_CASES, Scenes, Script, Seat, Setting,
    Transcript, engine_finding, habits,
};

use crate::{
    CliResult, EngineOptions, Input, Jobs, Name, Output, OutputOptions, bad_input, console,
    introduce, save_transcript, seed_or_fresh, shard_suffix, shell, signals,
};

/// The default limits, and how much longer a slow engine gets for the cases that a pass needs.
const CASES: u64 = 3000;
const TIME: Duration = Duration::from_secs(15);
const OVERTIME: Duration = Duration::from_secs(345);
/// A failure may depend on timing, so a transcript is sent up to so many times, within this time.
const REPLAYS: u64 = 100;
const REPLAY_TIME: Duration = Duration::from_secs(3);
/// So many stalls that do not repeat are put down to the machine.
const EXCUSED_STALLS: u64 = 2;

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
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..1 << 40))]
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
        let given = self.replay.as_deref().map(read_transcript).transpose()?;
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
        let mut run = Run {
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
        let Run { mut report, .. } = run;
        report.conclude(&end, reason);
        report.error.as_deref().inspect(|why| console::error(why));
        if report.error.is_none() || report.compared > 0 {
            output.show(&comparison_summary(&report));
        }
        output.keep(Report::Compare(report));
        Ok(output.finish())
    }

    /// How the campaign ended, and any reason why that is no pass.
    fn check(
        &self,
        run: &mut Run,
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

fn read_transcript(path: &Path) -> CliResult<Transcript> {
    let mut input = Input::open(Some(path))?;
    Transcript::read(&decode(&input.bytes()?))
        .map_err(|why| bad_input(format!("{}: {why}", input.name)))
}

/// A report under way.
struct Run<'a> {
    launcher: &'a Launcher,
    output: &'a mut Output,
    report: Comparison,
    start: Instant,
    /// The kinds of failure that were seen and did not repeat, each with a note.
    unconfirmed: Vec<(Verdict, String)>,
}

impl Run<'_> {
    fn why_no_pass(&mut self, coverage: &Coverage, end: &End, needed: u64) -> Option<Reason> {
        let findings = &self.report.findings;
        self.unconfirmed
            .retain(|(verdict, _)| findings.iter().all(|it| it.failure.verdict != *verdict));
        self.report.notes.extend(self.unconfirmed.iter().map(|(_, note)| note.clone()));
        let stalls = coverage.checks.get(LONE_TIME_OUT).copied().unwrap_or(0);
        let why = match (end, self.unconfirmed.first()) {
            (End::Halted(why), _) => return Some(why.clone()),
            _ if !findings.is_empty() => return None,
            (_, Some((verdict, _))) => {
                format!("a possible {verdict} could not be confirmed")
            }
            _ if stalls > EXCUSED_STALLS => {
                format!("{stalls} searches stalled, but none did when it was run again")
            }
            _ if coverage.compared >= needed => return None,
            _ if coverage.skipped > 0 && (*end == End::Cases || coverage.compared == 0) => {
                "the engine was too slow to reach its depth. Give a longer --timeout".to_owned()
            }
            (End::Cases, _) => format!("a pass needs --cases {NEEDED_CASES} or more"),
            _ => format!("a pass needs {} cases. Give a longer --time", grouped(needed)),
        };
        Some(Reason::TooLittle(why))
    }
}

/// Saves each finding, and then shows it, as it comes.
struct Recording<'a, 'b> {
    run: &'a mut Run<'b>,
    check: &'a EngineCheck<'a>,
}

impl Observer<Script> for Recording<'_, '_> {
    fn found(&mut self, failing: Failing<Script>, so_far: &Coverage) -> ControlFlow<()> {
        let Run { launcher, output, report, start, .. } = self.run;
        self.check.settle(failing.failure.verdict);
        let mut finding =
            engine_finding(launcher, &failing.input[0], &failing.failure, failing.index);
        save_transcript(output, &mut finding, launcher);
        report.cover(so_far, start.elapsed());
        report.findings.push(finding.clone());
        output.checkpoint(Some(Report::Compare(report.clone())));
        output.show(&finding_blocks(&finding));
        ControlFlow::Continue(())
    }

    fn notice(&mut self, event: Event<Script>) {
        let Run { launcher, output, report, unconfirmed, .. } = self.run;
        match event {
            Event::Shrinking(verdict, time) => {
                console::note(&format!("found: {verdict}; shrinking it, for at most {time:?}"))
            }
            Event::ShrinkingCutShort => console::note("shrinking was cut short"),
            Event::OneJob(_) => report.notes.push(
                "a search stalled only beside others, so the run went on with one job".into(),
            ),
            Event::Unconfirmed(suspect)
                if unconfirmed.iter().any(|it| it.0 == suspect.failure.verdict) => {}
            Event::Unconfirmed(suspect) => {
                self.check.doubt();
                let mut seen = engine_finding(launcher, &suspect.input[0], &suspect.failure, 0);
                save_transcript(output, &mut seen, launcher);
                let replay = seen
                    .replay
                    .map_or(String::new(), |replay| format!(". To try it again: {replay}"));
                unconfirmed.push((
                    seen.failure.verdict,
                    format!("not confirmed: {}{replay}", seen.failure.actual),
                ));
            }
        }
    }
}
