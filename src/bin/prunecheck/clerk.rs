//! Keeps the books of one comparison: each finding is saved, then announced, as it comes.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Instant;

use indicatif::ProgressBar;
use prunecheck::harness::{Coverage, End, Event, Finding, Observer, Suspect};
use prunecheck::problem::Problem;
use prunecheck::report::{
    Comparison, Ended, Limit, Origin, Reach, Report, Shortfall, comparison_summary, finding,
};

use crate::console;
use crate::exit::Status;
use crate::given::GivenFile;
use crate::output::Output;
use crate::study::Study;
use crate::subject::ProgramOptions;

/// Under the default limits, fewer cases than this are no verdict.
const FEWEST_CASES: u64 = 200;

/// What a run sets out to cover, and so what it means if the time runs out first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// A finite set. To check only some of it is not a pass.
    Finite,
    /// As much as the default limits allow, which may be too little.
    Default,
    /// As much as the user's own limits allow.
    Chosen,
}

pub struct Clerk<'a, P: Problem> {
    pub subject: &'a ProgramOptions,
    /// Where the user's own cases are.
    pub from: Option<&'a Path>,
    pub files: &'a [GivenFile],
    pub keep_going: bool,
    /// Whether enough of the cases would reach the statement's limits.
    pub aims_at_limits: bool,
    pub output: &'a mut Output,
    pub study: &'a dyn Study<P>,
    pub report: Comparison,
    pub bar: ProgressBar,
    pub start: Instant,
}

impl<P: Problem> Clerk<'_, P> {
    fn update(&mut self, coverage: &Coverage) {
        let report = &mut self.report;
        (report.compared, report.skipped, report.seconds) =
            (coverage.compared, coverage.skipped, self.start.elapsed().as_secs_f64());
        [report.checks, report.largest] = [&coverage.checks, &coverage.largest]
            .map(|counts| counts.iter().map(|(&name, &count)| (name.to_owned(), count)).collect());
    }

    fn reach(&self, coverage: &Coverage, end: &End) -> Reach {
        let cause = match end {
            _ if coverage.skipped > 0 => Shortfall::Reference,
            _ if !self.aims_at_limits => Shortfall::Source,
            End::Cases => Shortfall::Cases,
            _ => Shortfall::Time,
        };
        let limit = |&(name, limit): &(&str, u64)| Limit { dimension: name.to_owned(), limit };
        let limits = P::LIMITS.iter().map(limit).collect();
        Reach::new(limits, &self.report.largest, (coverage.full_depth, coverage.timed_out), cause)
    }

    /// Says something now, and keeps it in the report.
    fn remark(&mut self, note: String) {
        self.bar.suspend(|| console::note(format_args!("note: {note}")));
        self.report.notes.push(note);
    }

    /// Keeps the input, so that the user can try it again.
    fn keep_unconfirmed(&mut self, Suspect { input, failure, .. }: &Suspect<P>) {
        let text = self.study.layout(input.len()).write(input);
        let saved = self.output.save_case(&format!("{}-unconfirmed", P::NAME), &text, None);
        let replay = saved.map(|path| self.subject.replay(P::NAME, &path));
        self.report.notes.extend(
            replay.map(|line| format!("to try the unconfirmed {} again: {line}", failure.verdict)),
        );
        self.report.no_verdict =
            Some(format!("a possible {} could not be confirmed", failure.verdict));
    }

    /// Shows the summary, files the report, and gives the status.
    pub fn close(mut self, coverage: &Coverage, end: End, extent: Extent) -> Status {
        self.bar.finish_and_clear();
        self.update(coverage);
        self.report.reach = (coverage.compared > 0).then(|| self.reach(coverage, &end));
        if !self.report.findings.is_empty() {
            self.report.no_verdict = None;
        } else if (&end, extent) == (&End::Time, Extent::Default)
            && coverage.compared < FEWEST_CASES
        {
            self.report.no_verdict = Some("too few cases were compared".to_owned());
            self.report.notes.push(format!(
                "a pass takes at least {FEWEST_CASES} cases. Give this program longer with --time 5m, or ask for --cases {FEWEST_CASES}"
            ));
        }
        self.report.ended = match end {
            End::Cases | End::Time if self.report.no_verdict.is_some() => Ended::Unfinished,
            End::Cases => Ended::Cases,
            End::Time if extent == Extent::Finite => Ended::Unfinished,
            End::Time => Ended::Time,
            End::Findings => Ended::Finding,
            End::Interrupted => Ended::Interrupted,
            End::Halted(reason) => {
                console::error(&reason);
                self.report.error = Some(reason);
                Ended::Error
            }
        };
        let Comparison { ended, compared, ref findings, .. } = self.report;
        if ended != Ended::Error || compared > 0 {
            self.output.show(&comparison_summary(&self.report));
        }
        let status = match () {
            () if !findings.is_empty() => Status::Discrepancy,
            () if compared == 0 || ended >= Ended::Interrupted => Status::NoVerdict,
            () => Status::Fine,
        };
        self.output.reports.push(Report::Compare(self.report));
        status
    }
}

impl<P: Problem> Observer<P> for Clerk<'_, P> {
    fn found(&mut self, found: Finding<P>, so_far: &Coverage) -> ControlFlow<()> {
        let mut record = self.bar.suspend(|| self.study.record(&found));
        let place = found.index as usize;
        record.from =
            self.files.iter().find(|file| file.cases.contains(&place)).map(|file| Origin {
                file: file.path.to_string_lossy().into_owned(),
                case: (place - file.cases.start + 1) as u64,
            });
        if !self.report.findings.iter().any(|other| record.repeats(other)) {
            self.bar.clone().suspend(|| {
                let layout = self.study.layout(found.input.len());
                self.subject.save(self.output, &found.input, &layout, &mut record);
                // The saved case has the right answer beside it, so only the user's files show this again.
                if let Some(from) = self.from.filter(|_| found.failure.in_answer_file) {
                    record.replay = Some(self.subject.replay(P::NAME, from));
                }
                self.report.findings.push(record.clone());
                self.update(so_far);
                self.output.checkpoint(Some(Report::Compare(self.report.clone())));
                self.output.show(&finding(P::NAME, &record));
            });
        }
        if self.keep_going { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn progress(&mut self, so_far: &Coverage) {
        self.bar.set_position(so_far.compared + so_far.skipped);
    }

    fn notice(&mut self, event: Event<P>) {
        let say = |message: &str| self.bar.suspend(|| console::note(message));
        match event {
            Event::Shrinking(verdict, time) => say(&format!("found a {verdict}; shrinking it, for at most {time:?}")),
            Event::ShrinkingCutShort => say("shrinking was cut short"),
            Event::OneJob(verdict) => self.remark(format!(
                "a {verdict} vanished when nothing ran in parallel, so the run went on with one job. Copies of the program may share a file, or slow each other down; --jobs 1 avoids that"
            )),
            Event::Unconfirmed(suspect) => self.keep_unconfirmed(suspect),
        }
    }
}
