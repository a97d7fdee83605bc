//! Keeps the books of one comparison: each finding is saved, then announced, as it comes.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Instant;

use indicatif::ProgressBar;
use prunecheck::harness::{Coverage, End, Finding, Observer};
use prunecheck::problem::{Layout, Problem};
use prunecheck::report::{Comparison, Ended, FindingRecord, Report, comparison_summary, finding};

use crate::console;
use crate::exit::Status;
use crate::output::Output;
use crate::subject::ProgramOptions;

/// Gives the layout of a finding's input, and its record with whatever is known of the cause.
pub type Study<'a, P> = dyn Fn(&Finding<P>) -> (Layout, FindingRecord) + 'a;

pub struct Clerk<'a, P> {
    pub subject: &'a ProgramOptions,
    /// Where the user's own cases are.
    pub from: Option<&'a Path>,
    pub keep_going: bool,
    pub output: &'a mut Output,
    pub study: &'a Study<'a, P>,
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

    /// Shows the summary, files the report, and gives the status.
    /// If the cases are a `finite` set, to check only some in the time is not a pass.
    pub fn close(mut self, coverage: &Coverage, end: End, finite: bool) -> Status {
        self.bar.finish_and_clear();
        self.update(coverage);
        self.report.ended = match end {
            End::Cases => Ended::Cases,
            End::Time if finite => Ended::Unfinished,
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
        let (layout, mut record) = (self.study)(&found);
        if !self.report.findings.iter().any(|other| record.repeats(other)) {
            self.bar.clone().suspend(|| {
                self.subject.save(self.output, &found, &layout, &mut record);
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
}
