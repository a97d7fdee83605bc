//! The nodes and the time that engines take to reach a depth, on the same positions.

use std::time::Duration;

use rand::RngExt;

use super::{
    Answer, Evaluation, Launcher, Laws, Limit, Root, Script, Search, Seat, Style, engine_finding,
    no_answer, numbered_lines, root_of,
};
use crate::campaign::Coverage;
use crate::core::{Finding, Reason, counted, digest, stream};
use crate::gains::{Baseline, Basis, Bench, Measured, Place, RECOUNTED, Sample, Section, Tally};
use crate::report::GainsReport;

/// How long one search may take, unless the user says otherwise.
const SEARCH_TIME: Duration = Duration::from_secs(60);

/// One row of the table.
pub struct Contender {
    pub name: String,
    pub launcher: Launcher,
}

pub struct EngineGains<'a> {
    /// Each is held against the one before.
    pub contenders: &'a [Contender],
    pub roots: &'a [Root],
    pub depth: u64,
    /// It may be empty.
    pub baseline: &'a [Baseline],
}

/// Why there is no table.
enum Unmeasured {
    Wrong(Box<Finding>),
    Unable(Reason),
}

impl<T: Into<Reason>> From<T> for Unmeasured {
    fn from(why: T) -> Self {
        Self::Unable(why.into())
    }
}

/// Positions from the opening to the ending. A stored baseline names them by their seed.
pub fn measured_roots(seed: u64, count: u64) -> Vec<Root> {
    let root = |index| {
        let random = &mut stream(seed, index);
        Root::default().played_on(Style::Careful, random.random_range(6..90), random).board().into()
    };
    (0..count).map(root).collect()
}

/// The positions of a file that has a FEN or an EPD record on each line.
pub fn read_roots(text: &str) -> Result<Vec<Root>, String> {
    let root = |(number, line): (usize, String)| {
        let mut words = vec!["fen"];
        words.extend(line.split([' ', '\t', ';']).filter(|word| !word.is_empty()).take(6));
        let has_counters = words.len() == 7 && words[5].parse::<u32>().is_ok();
        words.truncate(if has_counters { 7 } else { 5 });
        root_of(&words).map_err(|why| format!("line {number}: {why}"))
    };
    let roots: Vec<Root> = numbered_lines(text)
        .into_iter()
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
        .map(root)
        .collect::<Result<_, _>>()?;
    if roots.is_empty() { Err("it has no position".into()) } else { Ok(roots) }
}

/// The nodes that it had counted by the end of a depth.
fn sample(answer: &Answer, depth: u64) -> Sample {
    Sample::of(answer.nodes.range(..=depth).next_back().map_or(0, |(_, &nodes)| nodes), Basis::Run)
}

impl EngineGains<'_> {
    /// `progress` is told how many positions are done.
    pub fn run(&self, progress: &dyn Fn(u64)) -> GainsReport {
        let positions = String::from_iter(self.roots.iter().map(|root| format!("{root}\n")));
        let mut report = GainsReport {
            game: "chess".to_owned(),
            fingerprint: format!("{:016x}", digest(&format!("{}\n{positions}", self.depth))),
            table: Measured { own_game: true, ..Measured::default() },
            ..GainsReport::default()
        };
        match self.fill(&mut report, progress) {
            Ok(()) => {}
            Err(Unmeasured::Unable(why)) => report.no_verdict = Some(why.to_string()),
            Err(Unmeasured::Wrong(finding)) => {
                report
                    .table
                    .discrepancies
                    .push(format!("{}, so nothing was measured", finding.title()));
                report.findings.push(*finding);
            }
        }
        report
    }

    fn fill(&self, report: &mut GainsReport, progress: &dyn Fn(u64)) -> Result<(), Unmeasured> {
        let GainsReport { table, fingerprint, regressions, .. } = report;
        if let [old, ..] = self.baseline
            && self.baseline.iter().all(|old| old.fingerprint != *fingerprint)
        {
            return Err(
                format!("the baseline has {}. Use the options that made it", old.source).into()
            );
        }
        let (tallies, unsteady) = self.measure(progress)?;
        (table.positions, table.checked) = (self.roots.len(), self.roots.len());
        table.add_rows(&tallies);
        table.rows.iter_mut().for_each(|row| row.ratio_to_minimax = None);
        table.notes.push("Fewer nodes or less time to a depth is not always stronger play. Only games show that.".into());
        match unsteady.map(|name| format!("the nodes of \"{name}\" vary from run to run")) {
            Some(why) if self.baseline.is_empty() => {
                table.notes.push(format!("Another run gives other figures, since {why}."))
            }
            Some(why) => {
                return Err(format!("{why}. For a baseline, use one thread").into());
            }
            None if self.baseline.is_empty() => {}
            None => *regressions = table.hold_against(self.baseline, fingerprint)?,
        }
        Ok(())
    }

    /// The rows, and the name of one whose counts do not repeat, if there is one.
    fn measure(&self, progress: &dyn Fn(u64)) -> Result<(Vec<Tally>, Option<&str>), Unmeasured> {
        let tallies = self.contenders.iter().map(|it| Tally::new(&it.name, Section::Ladder));
        let (mut bench, mut unsteady) = (Bench::new(tallies.collect()), None);
        for draw in 0..self.roots.len() {
            progress(draw as u64);
            let (mut seats, answers) = self.afresh(draw)?;
            for depth in 1..=self.depth {
                let samples = answers.iter().map(|answer| sample(answer, depth));
                bench.chart(&Vec::from_iter(samples), depth);
            }
            let samples = answers.iter().map(|it| Sample { time: it.time, ..sample(it, u64::MAX) });
            let is_alike =
                |row: usize, again: &Answer| again.total_nodes() == answers[row].total_nodes();
            // An engine that remembers the first search would seem fast in a repeat.
            bench.add(
                Place { depth: self.depth, draw, charted: None },
                samples.collect(),
                |row| {
                    let again = self.search(&mut seats, row, draw);
                    again.map(|again| is_alike(row, &again).then_some(again.time))
                },
            )?;
            if draw < RECOUNTED {
                let row =
                    (0..).zip(self.afresh(draw)?.1).position(|(row, again)| !is_alike(row, &again));
                unsteady = unsteady.or(row.map(|row| &*self.contenders[row].name));
            }
        }
        Ok((bench.tallies, unsteady))
    }

    /// Each row's answer, from a new process. One process may be a little faster than the next for
    /// all its life, and so the intervals take that in.
    fn afresh(&self, draw: usize) -> Result<(Vec<Seat<'_>>, Vec<Answer>), Unmeasured> {
        let mut seats = Vec::from_iter(self.contenders.iter().map(|it| Seat::new(&it.launcher)));
        let answers = (0..seats.len()).map(|row| self.search(&mut seats, row, draw));
        let answers = answers.collect::<Result<_, _>>()?;
        Ok((seats, answers))
    }

    /// An answer that keeps to the laws, has reached the depth, and has counted its nodes.
    fn search(&self, seats: &mut [Seat], row: usize, draw: usize) -> Result<Answer, Unmeasured> {
        let (Contender { name, launcher }, depth) = (&self.contenders[row], self.depth);
        let search = Search::new(self.roots[draw].clone(), Limit::Depth(depth));
        let wrong = |failure| {
            let finding =
                engine_finding(launcher, &Script(vec![search.clone()]), &failure, draw as u64);
            Unmeasured::Wrong(Box::new(Finding { variant: Some(name.clone()), ..finding }))
        };
        let answer = match seats[row].search(&search, launcher.timeout.unwrap_or(SEARCH_TIME))? {
            Ok(answer) => answer,
            Err(lost) if lost.is_stall() => {
                return Err(format!(
                    "\"{name}\" {}, at depth {depth}. Give a smaller --depth or a longer --timeout",
                    lost.blame().1
                )
                .into());
            }
            Err(lost) => return Err(wrong(no_answer(&lost))),
        };
        let laws = Laws { demands_mate: false };
        if let Some(failure) = laws.judge(&search, &answer, &mut Coverage::default()).pop() {
            return Err(wrong(failure));
        }
        // An engine may stop as soon as its move is certain.
        let is_certain = search.root.board().legal().len() == 1
            || answer
                .score
                .as_ref()
                .is_some_and(|score| matches!(score.value, Evaluation::Mate(_)));
        let why = match answer.total_nodes() {
            _ if is_certain => return Ok(answer),
            None => "prints no `info` line with its `nodes`".to_owned(),
            Some(_) if (1..depth).contains(&answer.depth) => {
                format!(
                    "stopped after {}, where `go depth {depth}` asks for more. Give a smaller --depth",
                    counted(answer.depth as usize, "half-move", "half-moves")
                )
            }
            Some(_) => return Ok(answer),
        };
        Err(format!("\"{name}\" {why}").into())
    }
}
