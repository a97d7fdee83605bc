//! `prunecheck race`

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use prunecheck::internal::campaign::Failing;
use prunecheck::internal::cases::{HARD, size_in_words};
use prunecheck::internal::contest::program::{Lap, Program, Race, Racer, program_lead};
use prunecheck::internal::contest::{AnyCase, Mix, Packed, Stated, write_answers};
use prunecheck::internal::core::{Budget, Origin, name_of, parse};
use prunecheck::internal::games::GameId;
use prunecheck::internal::report::{RaceDepth, RaceReport, Report, SlowCase};

use crate::{
    CliResult, Input, Name, Output, OutputOptions, ProgramOptions, bad_input, console, drawn_from,
    finding_of, game_name, generated, no_verdict, shell, signals,
};

/// This many of the slowest cases are saved.
const SLOWEST: usize = 3;

/// Time your program beside the built-in solver, and find the cases that it is slowest on
#[derive(Args)]
#[command(after_help = "Example:\n  prunecheck race three-kingdom --timeout 1s -- ./solver")]
pub struct RaceCommand {
    /// The game
    #[arg(value_parser = game_name())]
    game: GameId,
    /// The cases, or - for standard input [default: generated ones, at every depth]
    file: Option<PathBuf>,
    /// Chooses the generated cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many cases to generate. Each is also run at every smaller depth
    #[arg(long, value_name = "N", default_value_t = 5, conflicts_with = "file", value_parser = clap::value_parser!(u64).range(1..=10_000))]
    cases: u64,
    /// The kind of case to generate; `prunecheck list` shows them
    #[arg(long, value_name = "NAME", default_value = HARD, conflicts_with = "file")]
    profile: String,
    /// Stop after this long
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = parse::duration)]
    time: Duration,
    #[command(flatten)]
    name: Name,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    subject: ProgramOptions,
}

impl RaceCommand {
    pub fn execute(&self) -> CliResult {
        if self.subject.program.is_empty() {
            return Err(bad_input("name the program after `--`, as in `-- ./solver`"));
        }
        self.subject.suit(self.game)?;
        let (name, budget) = (self.game.name(), signals::budget());
        let clock = budget.ending_in(self.time);
        let (cases, mut output) = (self.load(clock)?, self.output.open(format!("race-{name}"))?);
        signals::listen();

        let executable = self.subject.executable();
        let program = &mut self.subject.subject(self.game, &executable);
        // Every case is sent as it is, as the user's own are, and a time-out is a verdict.
        program.given = Some(Stated::default());
        let racer = Racer {
            program,
            clock,
            budget,
            is_users_file: self.file.is_some(),
            race: Race::default(),
        };
        let progress = |laps| console::progress(name, laps, Some(cases.count()));
        let race = racer.race(&cases, cases.files.len(), &progress);
        console::end_progress();
        let report = self.report(race.map_err(no_verdict)?, &cases, program, &mut output);
        output.add(Report::Race(report));
        Ok(output.finish())
    }

    fn load(&self, clock: Budget) -> CliResult<Packed> {
        if let Some(path) = &self.file {
            let cases = Input::open(Some(path))?.cases(self.game, clock)?.0;
            return self.subject.refuse_other_forms(&cases, path).map(|()| cases);
        }
        let source = generated(self.game, self.seed, Mix::Profile(&self.profile))?;
        let in_time = (0..self.cases).take_while(|_| clock.check().is_ok());
        let ladder = |index| source.case(index).within(self.subject.form()).ladder();
        Ok(Packed::new(self.game.any(), in_time.flat_map(ladder)))
    }

    /// Saves the slowest cases and the findings.
    fn report(
        &self,
        mut race: Race,
        cases: &Packed,
        program: &Program,
        output: &mut Output,
    ) -> RaceReport {
        let (name, growth) = (self.game.name(), growth(&race.laps));
        race.laps.sort_by_cached_key(|lap| std::cmp::Reverse(lap.program));
        let save_slow = |lap: &Lap| {
            let (layout, case) = (program.layout(1), std::slice::from_ref(&lap.case));
            let input = program.game.write(&layout, case);
            let answer = write_answers(&layout, case, &[lap.value]);
            let file = output.save_case(&format!("{name}-slow"), &input, Some(&answer));
            SlowCase {
                case: lap.index + 1,
                size: size_in_words(&lap.case.dimensions()),
                seconds: lap.program.as_secs_f64(),
                timed_out: lap.timed_out,
                input,
                file: file.map(|path| path.to_string_lossy().into_owned()),
            }
        };
        let slowest =
            race.laps.iter().filter(|lap| lap.program >= race.resolution || lap.timed_out);
        let slowest = slowest.take(SLOWEST).map(save_slow).collect();
        let save_finding = |failing: &Failing<AnyCase>| {
            let layout = program.layout(failing.input.len());
            let mut finding = finding_of(failing, &layout);
            finding.lead = program_lead(&failing.failure);
            let file = self.file.as_ref().map(|path| path.to_string_lossy().into_owned());
            finding.from = file.map(|file| Origin { file, case: failing.index + 1 });
            output.save_finding(&failing.input, &layout, &mut finding, &self.subject);
            finding
        };
        let together =
            race.together.map(|(program, builtin)| (program.as_secs_f64(), builtin.as_secs_f64()));
        RaceReport {
            game: name.to_owned(),
            subject: shell::command_line(&self.subject.program),
            name: self.name.name.clone(),
            source: match &self.file {
                Some(path) => format!("from {}", name_of(path)),
                None => drawn_from(self.seed, Some(&self.profile)) + ", each at every depth",
            },
            cases: cases.files.len(),
            raced: race.laps.len(),
            timed_out: race.laps.iter().filter(|lap| lap.timed_out).count(),
            timeout_seconds: program.timeout.as_secs_f64(),
            startup_seconds: race.startup.as_secs_f64(),
            resolution_seconds: race.resolution.as_secs_f64(),
            cut_short: race.is_cut_short,
            program_seconds: together.map(|(program, _)| program),
            builtin_seconds: together.map(|(_, builtin)| builtin),
            ratio: together.map(|(program, builtin)| program / builtin.max(1e-9)),
            growth,
            slowest,
            findings: race.findings.iter().map(save_finding).collect(),
        }
    }
}

fn growth(laps: &[Lap]) -> Vec<RaceDepth> {
    let mut by_depth: BTreeMap<u64, Vec<&Lap>> = BTreeMap::new();
    laps.iter().for_each(|lap| by_depth.entry(lap.case.depth()).or_default().push(lap));
    let summarise = |(depth, laps): (u64, Vec<&Lap>)| {
        let mean = |time: fn(&Lap) -> Duration| {
            laps.iter().map(|lap| time(lap).as_secs_f64()).sum::<f64>() / laps.len() as f64
        };
        let timed_out = laps.iter().filter(|lap| lap.timed_out).count();
        RaceDepth {
            depth,
            cases: laps.len(),
            timed_out,
            program_seconds: mean(|lap| lap.program),
            builtin_seconds: mean(|lap| lap.builtin),
        }
    };
    by_depth.into_iter().map(summarise).collect()
}
