//! `prunecheck gains uci`

use std::path::PathBuf;

use clap::Args;
use prunecheck::internal::core::{counted, name_of};
use prunecheck::internal::report::{Report, read_own_baseline};
use prunecheck::internal::uci::{Contender, EngineGains, Setting, measured_roots, read_roots};

use crate::{
    CliResult, EngineOptions, OutputOptions, bad_input, console, introduce, no_verdict, read_with,
    save_transcript, shell, signals, with_program,
};

/// Measure the nodes and the time that chess engines take to reach a depth
#[derive(Args)]
#[command(
    after_help = "Each row is held against the one above. Put another `--` before each further engine.

Examples:
  prunecheck gains uci -- ./old -- ./new
  prunecheck gains uci --depth 12 --try NullMove=false -- ./engine
  prunecheck gains uci --baseline old.json -- ./engine"
)]
pub struct UciGainsCommand {
    /// The positions, with a FEN or an EPD record on each line [default: generated ones]
    #[arg(conflicts_with_all = ["seed", "positions"])]
    file: Option<PathBuf>,
    /// The depth of each search
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u64).range(1..=200))]
    depth: u64,
    /// Add a row with this option set too, for the last engine. It may be repeated
    #[arg(long = "try", value_name = "NAME=VALUE")]
    tried: Vec<Setting>,
    /// Chooses the generated positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Generate this many positions
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..=100_000))]
    positions: u64,
    /// Exit with status 1 if any row takes more nodes than in this earlier report
    #[arg(long, value_name = "OLD.json")]
    baseline: Option<PathBuf>,
    /// Also print the other counts, and the nodes at each depth
    #[arg(long)]
    details: bool,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    engine: EngineOptions,
}

impl UciGainsCommand {
    pub fn execute(&self) -> CliResult {
        let baseline =
            self.baseline.as_deref().map(read_own_baseline).transpose().map_err(bad_input)?;
        let (roots, origin) = match &self.file {
            Some(path) => (read_with(path, read_roots)?, format!("from {}", name_of(path))),
            None => (measured_roots(self.seed, self.positions), format!("of seed {}", self.seed)),
        };
        signals::listen();
        let contenders = &self.contenders()?;
        let mut output = self.output.open("gains-uci".to_owned())?;
        output.shows_details = self.details;
        let gains = EngineGains {
            contenders,
            roots: &roots,
            depth: self.depth,
            baseline: &baseline.unwrap_or_default(),
        };
        let mut report =
            gains.run(&|done| console::progress("positions", done, Some(roots.len() as u64)));
        console::end_progress();
        let settings = contenders[0].launcher.settings_after_commas();
        report.subject = Some(shell::command_line(&self.engine.words) + &settings);
        report.source = format!(
            "{} {origin}, to depth {}",
            counted(roots.len(), "position", "positions"),
            self.depth
        );
        for finding in &mut report.findings {
            let blamed = contenders.iter().find(|it| finding.variant.as_ref() == Some(&it.name));
            blamed.inspect(|it| save_transcript(&mut output, finding, &it.launcher));
        }
        output.add(Report::Gains(report));
        Ok(output.finish())
    }

    /// A lone engine is not named by its path, so that a baseline fits another build of it.
    fn contenders(&self) -> CliResult<Vec<Contender>> {
        let (shared, programs) =
            (self.engine.launcher(), Vec::from_iter(self.engine.words.split(|word| word == "--")));
        let mut rows = Vec::<Contender>::new();
        for words in &programs {
            let name = if programs.len() > 1 {
                shell::command_line(*words)
            } else {
                "the engine".to_owned()
            };
            rows.push(Contender { name, launcher: with_program(&shared, words)? });
        }
        for setting in &self.tried {
            let mut launcher = rows[rows.len() - 1].launcher.clone();
            launcher.settings.push(setting.clone());
            rows.push(Contender { name: format!("+ {setting}"), launcher });
        }
        for place in 0..rows.len() {
            if rows[..place].iter().any(|above| above.name == rows[place].name) {
                rows[place].name += &format!(" (row {})", place + 1);
            }
            let Contender { name, launcher } = &mut rows[place];
            introduce(launcher)?.map_err(|why| no_verdict(format!("{name}: {why}")))?;
        }
        Ok(rows)
    }
}
