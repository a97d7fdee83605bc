//! `prunecheck gains`

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, Subcommand};
use prunecheck::internal::builtin::Stored;
use prunecheck::internal::contest::{AnyCase, Mix, Packed};
use prunecheck::internal::core::{Budget, Options, RunOptions, digest, grouped, name_of, parse};
use prunecheck::internal::gains::Place;
use prunecheck::internal::games::GameId;
use prunecheck::internal::remote::{Session, caller};
use prunecheck::internal::report::{GainsReport, Report, from_json, read_own_baseline};

use super::UciGainsCommand;
use crate::{
    CliResult, Input, Output, OutputOptions, OwnSearch, bad_input, console, drawn_from, game_name,
    generated, named_or_all, names, send_verdict, shell, signals,
};

/// The budget on the default set, which is chosen to be measured in full.
const AMPLE_NODES: u64 = 50_000_000;
/// Any other positions share this many nodes, within these bounds for each.
const SHARED_NODES: u64 = 40_000_000;
const LEAST_SHARE: u64 = 200_000;
const MOST_SHARE: u64 = 10_000_000;
/// The positions of a profile, unless the user gives their number.
const PROFILE_CASES: u64 = 20;

/// Measure what each pruning technique gains, in the built-in solver or in your own search
#[derive(Args)]
#[command(
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true,
    after_help = "Examples:
  prunecheck gains three-kingdom
  prunecheck gains triangle-war --json > old.json
  prunecheck gains triangle-war --baseline old.json
  prunecheck gains --depth 6 -- node adapter.js
  prunecheck gains uci -- ./old -- ./new"
)]
pub struct GainsCommand {
    #[command(subcommand)]
    engines: Option<Engines>,
    /// The game [default: every game]
    #[arg(value_parser = game_name(), conflicts_with = "adapter")]
    game: Option<GameId>,
    /// The positions, or - for standard input [default: generated ones, at every depth]
    file: Option<PathBuf>,
    /// Chooses the generated positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Generate this many positions [default: 5, and each again at every smaller depth]. With an adapter: check each variant on this many [default: 1000 within 5s]
    #[arg(long, value_name = "N", conflicts_with = "file", value_parser = clap::value_parser!(u64).range(1..=100_000))]
    cases: Option<u64>,
    /// Generate one kind of position, 20 by default; `prunecheck list` shows the kinds
    #[arg(long, value_name = "NAME", conflicts_with = "file", requires = "game")]
    profile: Option<String>,
    /// The most nodes that each row of the table may search on one position [default: the fewer the positions, the more]
    #[arg(long, value_name = "N", conflicts_with = "adapter", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Exit with status 1 if any row takes more nodes than in this earlier report
    #[arg(long, value_name = "OLD.json")]
    baseline: Option<PathBuf>,
    /// Also print the gains in time, the other counts, and the nodes at each depth
    #[arg(long)]
    details: bool,
    /// With an adapter: measure this many positions [default: 20]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=100_000))]
    positions: Option<u64>,
    /// With an adapter: the time for the check of each variant
    #[arg(long, value_name = "TIME", value_parser = parse::duration)]
    time: Option<Duration>,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    own: OwnSearch,
}

#[derive(Subcommand)]
enum Engines {
    Uci(UciGainsCommand),
}

impl GainsCommand {
    pub fn execute(&self) -> CliResult {
        if let Some(Engines::Uci(engines)) = &self.engines {
            return engines.execute();
        }
        let options = &self.own.options(RunOptions {
            seed: self.seed,
            cases: self.cases,
            time: self.time,
            jobs: Some(1),
            positions: self.positions,
            ..RunOptions::default()
        })?;
        let own_baseline = || self.baseline.as_deref().map_or(Ok(Vec::new()), read_own_baseline);
        if let Some(subject) = &self.own.serve {
            let session =
                Session::gains(caller(), options, own_baseline(), names(options, subject));
            return send_verdict(session, options);
        }
        if !self.own.adapter.is_empty() {
            let baseline = own_baseline().map_err(bad_input)?;
            let mut output = self.open("own-game")?;
            signals::listen();
            console::activity("measuring and checking each variant");
            let subject = shell::command_line(&self.own.adapter);
            let names = names(options, &subject);
            let session = Session::gains(self.own.connect(), options, Ok(baseline), names);
            console::end_progress();
            output.add(self.own.report(session, &["check"], Vec::new()));
            return Ok(output.finish());
        }
        let has_own_flags = !shell::typed_flags::<Options>(&[]).is_empty();
        if has_own_flags || self.positions.is_some() || self.time.is_some() {
            return Err(bad_input(
                "some of these options are for your own search: name its adapter after `--`",
            ));
        }
        let baseline = self.baseline.as_deref().map(read_baseline).transpose()?;
        let mut output = self.open(self.game.map_or("all", GameId::name))?;
        for game in self.games(baseline.as_deref().unwrap_or_default()) {
            output.add(Report::Gains(self.of_built_in(game, baseline.as_deref())?));
        }
        Ok(output.finish())
    }

    fn open(&self, game: &str) -> CliResult<Output> {
        let mut output = self.output.open(format!("gains-{game}"))?;
        output.shows_details = self.details;
        Ok(output)
    }

    /// A baseline of every game may be older than some of them. Those are left out.
    fn games(&self, baseline: &[GainsReport]) -> Vec<GameId> {
        let is_in_baseline = |game: &GameId| baseline.iter().any(|old| old.game == game.name());
        let mut games = named_or_all(self.game);
        if games.iter().any(is_in_baseline) {
            for game in games.extract_if(.., |game| !is_in_baseline(game)) {
                let name = game.name();
                console::note(&format!("note: {name} is not in the baseline, and is left out"));
            }
        }
        games
    }

    fn is_default_set(&self) -> bool {
        self.file.is_none() && self.cases.is_none() && self.profile.is_none()
    }

    /// The cases, and where they come from in words.
    fn load(&self, game: GameId, baseline: Option<&[GainsReport]>) -> CliResult<(Packed, String)> {
        let (seed, profile) = (self.seed, self.profile.as_deref());
        Ok(if let Some(path) = &self.file {
            let cases = Input::open(Some(path))?.cases(game, Budget::UNLIMITED)?.0;
            (cases, format!("from {}", name_of(path)))
        } else if self.is_default_set() {
            let source = format!("seed {seed}: five, each at every depth");
            let old = baseline
                .into_iter()
                .flatten()
                .find(|old| old.game == game.name() && old.source == source);
            let is_of = &|cases: &[AnyCase]| {
                let cases = Packed::new(game.any(), cases.iter().cloned());
                old.is_some_and(|old| fingerprint(&cases, old.budget) == old.fingerprint)
            };
            let stored = old.and_then(|old| {
                let naive = old.table.rows.first().map(|row| [row.nodes, row.leaves])?;
                Some(Stored { budget: old.budget, naive, is_of })
            });
            let cases = game.countable_ladders(seed, stored);
            (Packed::new(game.any(), cases), source)
        } else {
            let source = generated(game, seed, profile.map_or(Mix::Default, Mix::Profile))?;
            let cases = (0..self.cases.unwrap_or(PROFILE_CASES)).map(|index| source.case(index));
            (Packed::new(game.any(), cases), drawn_from(seed, profile))
        })
    }

    fn of_built_in(
        &self,
        game: GameId,
        baseline: Option<&[GainsReport]>,
    ) -> CliResult<GainsReport> {
        let ((cases, source), name) = (self.load(game, baseline)?, game.name());
        let budget = match self.nodes {
            Some(nodes) => nodes,
            None if self.is_default_set() => AMPLE_NODES,
            None => (SHARED_NODES / cases.count().max(1)).clamp(LEAST_SHARE, MOST_SHARE),
        };
        let fingerprint = fingerprint(&cases, budget);
        let is_alike = |old: &&GainsReport| old.game == name && old.fingerprint == fingerprint;
        let old = baseline.into_iter().flatten().find(is_alike);
        if baseline.is_some() && old.is_none() {
            return Err(bad_input(format!(
                "the baseline has no gains of {name} on these positions with a budget of {} nodes: use the arguments that made it",
                grouped(budget)
            )));
        }

        // In the default set, a case that is deeper than the one before is the same draw again.
        let (mut draws, mut last_depth) = (0, u64::MAX);
        let mut placed = (0..).zip(cases.iter()).map(|(done, case)| {
            console::progress(name, done, Some(cases.count()));
            let depth = case.depth();
            let is_deeper = std::mem::replace(&mut last_depth, depth) < depth;
            draws += usize::from(!(self.is_default_set() && is_deeper));
            (case, Place { depth, draw: draws - 1, charted: (depth > 0).then_some(depth) })
        });
        let table = game.measure(&mut placed, Budget::nodes(budget));
        console::end_progress();
        Ok(GainsReport {
            game: name.to_owned(),
            source,
            regressions: old.map(|old| table.worse_than(&old.table)).unwrap_or_default(),
            fingerprint,
            budget,
            table,
            ordering: if self.file.is_none() { game.ordering(self.seed) } else { None },
            ..GainsReport::default()
        })
    }
}

fn fingerprint(cases: &Packed, budget: u64) -> String {
    format!("{:016x}", cases.digest_on(digest(&format!("{budget}\n"))))
}

fn read_baseline(path: &Path) -> CliResult<Vec<GainsReport>> {
    let mut input = Input::open(Some(path))?;
    let reports = from_json(&input.bytes()?)
        .map_err(|error| bad_input(format!("{}: {error}", input.name)))?;
    let gains = |report| if let Report::Gains(gains) = report { Some(gains) } else { None };
    Ok(reports.into_iter().filter_map(gains).collect())
}
