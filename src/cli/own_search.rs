//! What `check`, `player` and `gains` share for a user's own game and search.

use std::ffi::OsString;

use clap::Args;
use prunecheck::internal::core::{Dialect, Model, Options, RunOptions, printable};
use prunecheck::internal::judge::{DEEPEST, Passed};
use prunecheck::internal::remote::{Connect, Session, adapter};
use prunecheck::internal::report::{
    Block, Comparison, Names, Report, coloured, contents, fragment,
};
use serde_json::{Value, json};

use crate::{CliResult, Status, bad_input, console, executable, shell, signals};

const OWN_GAME: &str = "own-game";
/// The flags that choose the questions or say what to do with a finding. A replay needs the others.
const NOT_REPLAYED: [&str; 5] = ["replay", "side", "windows", "rules", "fix-time"];

#[derive(Args)]
pub struct OwnSearch {
    #[command(flatten)]
    options: Options,
    /// For the Python package: the client is the caller, and has a search of this name.
    #[arg(long, hide = true, conflicts_with = "adapter")]
    pub serve: Option<String>,
    /// The adapter and its arguments, run with no shell and no sandbox
    #[arg(last = true, value_name = "ADAPTER")]
    pub adapter: Vec<OsString>,
}

impl OwnSearch {
    pub fn options(&self, run: RunOptions) -> CliResult<Options> {
        if self.options.save_to.is_some() && self.serve.is_none() {
            return Err(bad_input("the command has no --save-to. Name the folder with --out"));
        }
        let dialect = if self.serve.is_some() { Dialect::Python } else { Dialect::Flags };
        let run = RunOptions { dialect, stop: signals::budget(), ..run };
        let options = Some(Options { run, ..self.options.clone() }).filter(|it| it.reach() > 0);
        options.ok_or_else(|| bad_input("the depth and the extra depth must add up to at least 1"))
    }

    /// Starts the adapter.
    pub fn connect(&self) -> Connect {
        adapter(executable(self.adapter.clone(), self.options.memory))
    }

    /// A session's report, with the line that replays its finding by some `command`. That ends with
    /// the adapter, or else with `files`.
    pub fn report(&self, session: Session, command: &[&str], files: Vec<OsString>) -> Report {
        let Session { mut report, replay, variant, .. } = session;
        let line = |questions: String| {
            let mut words = vec![shell::own_name()];
            words.extend(
                command.iter().copied().chain(["--replay", &questions]).map(OsString::from),
            );
            words.extend(variant.into_iter().flat_map(|name| ["--variant".into(), name.into()]));
            words.extend([shell::typed_flags::<Options>(&NOT_REPLAYED), files].concat());
            words.extend((!self.adapter.is_empty()).then(|| "--".into()));
            shell::command_line(words.iter().chain(&self.adapter))
        };
        if let [finding] = report.findings_mut() {
            finding.replay = replay.map(line);
        }
        report
    }

    /// The same, for a check.
    pub fn comparison(
        &self,
        session: Session,
        command: &[&str],
        files: Vec<OsString>,
    ) -> Comparison {
        self.report(session, command, files).into_comparison().expect("a check compares")
    }
}

/// What the report on an adapter says was tested.
pub fn names<'a>(options: &Options, subject: &'a str) -> Names<'a> {
    let model = options.rules.filter(|_| options.run.dialect == Dialect::Flags);
    Names { game: model.map_or(OWN_GAME, Model::name), subject }
}

/// Tells the Python package how far a job has got. This gets no reply.
pub fn tell_caller(line: &str) {
    _ = console::print(&format!("progress {}\n", json!(printable(line))));
}

/// Ends a job for the Python package, by sending it `verdict` and a line of JSON.
pub fn send_verdict(session: Session, options: &Options) -> CliResult {
    let Session { report, mut told, passed, position, replay, .. } = session;
    let saved = options.save_to.as_ref().map(|folder| told.save(folder, OWN_GAME, &report));
    let saved = printable(&saved.unwrap_or_default());
    let in_colour =
        report.findings().first().map(|it| it.message(options.run.seed, &coloured) + &saved);
    let mut blocks = contents(&report);
    blocks.retain(|block| !matches!(block, Block::Title(_)));
    let verdict = json!({
        "outcome": told.outcome.name(),
        "message": printable(&told.message),
        "report": report,
        "position": position,
        "replay": replay,
        "covered": passed.map(covered),
        "details": printable(&told.details),
        "coloured": in_colour,
        "html": fragment(&blocks),
    });
    console::print(&format!("verdict {verdict}\n")).map(|()| Status::Fine)
}

/// The fields of Python's `Passed`.
fn covered(passed: Passed) -> Value {
    let Passed { compared, skipped, depth, at_full_depth, earliest, slow_wins, endings, .. } =
        passed;
    let by_depth = |count: fn(&Passed, u32) -> u64| {
        Vec::from_iter(
            (1..=DEEPEST).map(|moves| (moves, count(&passed, moves))).filter(|it| it.1 > 0),
        )
    };
    json!({
        "compared": compared, "skipped": skipped, "depth": depth, "at_full_depth": at_full_depth,
        "earliest": earliest, "slow_wins": slow_wins, "longest": endings.longest,
        "wins": by_depth(Passed::wins_taken), "blocks": by_depth(Passed::losses_stopped),
        "endings": { "max": endings.first_wins, "min": endings.second_wins, "draw": endings.draws },
    })
}
