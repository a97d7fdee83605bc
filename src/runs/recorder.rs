//! Runs one comparison. Each finding is saved, then announced, as it comes.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Instant;

use super::explain::explain;
use super::given::GivenFile;
use super::{Output, Replay};
use crate::campaign::{
    Campaign, Cases, Coverage, End, Event, Finding, Observer, Subject, Summary, Suspect,
};
use crate::catalogue::{DIAGNOSIS_TIME, Diagnosis, diagnose};
use crate::columns::counted;
use crate::contest::program::{Program, Runner};
use crate::contest::{Formed, Layout, Source};
use crate::registry::Registered;
use crate::report::{
    Comparison, Ended, Limit, Origin, Reach, Report, Shortfall, comparison_summary, finding,
};

/// Under the default limits, fewer cases than this are no verdict.
const FEWEST_CASES: u64 = 200;

/// What a run sets out to cover, and so what it means if the time runs out first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    /// A finite set. To check only some of it is not a pass.
    Finite,
    /// As much as the default limits allow, which may be too little.
    Default,
    /// As much as the user's own limits allow.
    Chosen,
}

impl Extent {
    /// Why a program cannot pass, if it was never asked some of the cases that the user chose.
    fn unsent(self, coverage: &Coverage) -> Option<String> {
        let cases = counted(coverage.skipped as usize, "case was", "cases were");
        (self == Self::Finite && coverage.skipped > 0)
            .then(|| format!("{cases} too large for the built-in solver, and not sent"))
    }
}

/// A comparison that is about to start.
pub(super) struct Recorder<'a, 'o> {
    pub campaign: Campaign<'a>,
    pub jobs: usize,
    pub extent: Extent,
    pub keep_going: bool,
    /// Whether enough of the cases would reach the statement's limits.
    pub aims_at_limits: bool,
    /// Where the user's own cases are.
    pub from: Option<&'a Path>,
    pub files: &'a [GivenFile],
    pub replay: Replay<'a>,
    pub output: &'a mut Output<'o>,
    /// What is known of it beforehand.
    pub report: Comparison,
}

impl Recorder<'_, '_> {
    /// Tests a search of this crate's own.
    pub fn built_in<P: Registered>(self, source: &Source<P>, subject: &(impl Subject<P> + Sync)) {
        let (diagnose, start) = (&|_: &_| Diagnosis::default(), Instant::now());
        Recording { run: self, is_program: false, blocks: false, diagnose, start }
            .of(source, subject);
    }

    /// Tests a program, and looks for the cause of what is found.
    pub fn program<P: Registered>(self, source: &Source<P>, program: &Program<P, impl Runner<P>>) {
        let (console, stop) = (self.output.console, self.campaign.stop);
        let diagnose = &|finding: &Finding<P>| {
            if Diagnosis::applies_to(&finding.failure) {
                console.note(&format!("diagnosing the cause, for at most {DIAGNOSIS_TIME:?}"));
            }
            let diagnosis = diagnose(program, finding, &P::catalogue(), stop);
            if diagnosis.is_cut_short {
                console.note("the diagnosis was cut short");
            }
            diagnosis
        };
        let (blocks, start) = (program.blocks, Instant::now());
        Recording { run: self, is_program: true, blocks, diagnose, start }
            .of(&Formed(source, program.form), program);
    }
}

struct Recording<'a, 'o, 'd, P> {
    run: Recorder<'a, 'o>,
    /// A program never sees a case that is skipped. The built-in solver is still tested on one.
    is_program: bool,
    /// Whether the subject gets its cases in the block format.
    blocks: bool,
    diagnose: &'d dyn Fn(&Finding<P>) -> Diagnosis,
    start: Instant,
}

impl<P: Registered> Recording<'_, '_, '_, P> {
    fn of(mut self, source: &(dyn Cases<P> + Sync), subject: &(dyn Subject<P> + Sync)) {
        let (campaign, jobs) = (self.run.campaign, self.run.jobs);
        let Summary { coverage, end } = campaign.run_in_parallel(jobs, source, subject, &mut self);
        self.close(&coverage, end);
    }

    fn update(&mut self, coverage: &Coverage) {
        self.run.report.cover(coverage, self.start.elapsed());
    }

    fn reach(&self, coverage: &Coverage, end: &End) -> Reach {
        let cause = match end {
            _ if coverage.skipped > 0 => Shortfall::Reference,
            _ if !self.run.aims_at_limits => Shortfall::Source,
            End::Cases => Shortfall::Cases,
            _ => Shortfall::Time,
        };
        let limit = |&(name, limit): &(&str, u64)| Limit { dimension: name.to_owned(), limit };
        let limits = P::LIMITS.iter().map(limit).collect();
        Reach::new(
            limits,
            &self.run.report.largest,
            (coverage.full_depth, coverage.timed_out),
            cause,
        )
    }

    /// Keeps the input, so that the user can try it again.
    fn keep_unconfirmed(&mut self, Suspect { input, failure, .. }: &Suspect<P>) {
        let text = Layout::of(input.len(), self.blocks).write(input);
        let saved = self.run.output.save_case(&format!("{}-unconfirmed", P::NAME), &text, None);
        let replay = saved.map(|path| (self.run.replay)(&path));
        self.run.report.notes.extend(
            replay.map(|line| format!("to try the unconfirmed {} again: {line}", failure.verdict)),
        );
        self.run.report.no_verdict =
            Some(format!("a possible {} could not be confirmed", failure.verdict));
    }

    /// Shows the summary, and keeps the report.
    fn close(mut self, coverage: &Coverage, end: End) {
        let (console, extent) = (self.run.output.console, self.run.extent);
        console.end_progress();
        self.update(coverage);
        self.run.report.reach = (coverage.compared > 0).then(|| self.reach(coverage, &end));
        if !self.run.report.findings.is_empty() {
            self.run.report.no_verdict = None;
        } else if (&end, extent) == (&End::Time, Extent::Default)
            && coverage.compared < FEWEST_CASES
        {
            self.run.report.no_verdict = Some("too few cases were compared".to_owned());
            self.run.report.notes.push(format!(
                "a pass takes at least {FEWEST_CASES} cases. Give this program longer with --time 5m, or ask for --cases {FEWEST_CASES}"
            ));
        } else if let Some(why) = extent.unsent(coverage).filter(|_| self.is_program) {
            self.run.report.no_verdict.get_or_insert(why);
        }
        self.run.report.ended = match end {
            End::Cases | End::Time if self.run.report.no_verdict.is_some() => Ended::Unfinished,
            End::Cases => Ended::Cases,
            End::Time if extent == Extent::Finite => Ended::Unfinished,
            End::Time => Ended::Time,
            End::Findings => Ended::Finding,
            End::Interrupted => Ended::Interrupted,
            End::Halted(reason) => {
                console.error(&reason);
                self.run.report.error = Some(reason);
                Ended::Error
            }
        };
        if self.run.report.ended != Ended::Error || self.run.report.compared > 0 {
            self.run.output.show(&comparison_summary(&self.run.report));
        }
        self.run.output.keep(Report::Compare(self.run.report));
    }
}

impl<P: Registered> Observer<P> for Recording<'_, '_, '_, P> {
    fn found(&mut self, found: Finding<P>, so_far: &Coverage) -> ControlFlow<()> {
        self.update(so_far);
        let Recorder { campaign, from, files, replay, output, report, .. } = &mut self.run;
        let (layout, place) = (Layout::of(found.input.len(), self.blocks), found.index as usize);
        let mut record = explain(&found, &layout, (self.diagnose)(&found), campaign.stop);
        record.from = files.iter().find(|file| file.cases.contains(&place)).map(|file| Origin {
            file: file.path.to_string_lossy().into_owned(),
            case: (place - file.cases.start + 1) as u64,
        });
        if !report.findings.iter().any(|other| record.repeats(other)) {
            output.save_finding(&found.input, &layout, &mut record, replay, campaign.stop);
            // The saved case has the right answer beside it, so only the user's files show this again.
            if let Some(from) = from.filter(|_| found.failure.in_answer_file) {
                record.replay = Some(replay(from));
            }
            report.findings.push(record.clone());
            output.checkpoint(Some(Report::Compare(report.clone())));
            output.show(&finding(&record));
        }
        if self.run.keep_going { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn progress(&mut self, so_far: &Coverage) {
        let total = self.run.report.planned.map(|cases| self.run.campaign.shard.share_of(cases));
        self.run.output.console.progress(P::NAME, so_far.compared + so_far.skipped, total);
    }

    fn notice(&mut self, event: Event<P>) {
        let console = self.run.output.console;
        match event {
            Event::Shrinking(verdict, time) => {
                console.note(&format!("found a {verdict}; shrinking it, for at most {time:?}"))
            }
            Event::ShrinkingCutShort => console.note("shrinking was cut short"),
            Event::OneJob(verdict) => {
                let note = format!(
                    "a {verdict} vanished when nothing ran in parallel, so the run went on with one job. Copies of the program may share a file, or slow each other down; --jobs 1 avoids that"
                );
                console.note(&format!("note: {note}"));
                self.run.report.notes.push(note);
            }
            Event::Unconfirmed(suspect) => self.keep_unconfirmed(suspect),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_skipped_case_spoils_a_pass_only_where_every_case_was_asked_for() {
        let skipping = |skipped| Coverage { compared: 9, skipped, ..Coverage::default() };
        let why = "1 case was too large for the built-in solver, and not sent";
        assert_eq!(Extent::Finite.unsent(&skipping(1)).as_deref(), Some(why));
        assert_eq!(Extent::Finite.unsent(&skipping(0)), None);
        assert_eq!(Extent::Default.unsent(&skipping(1)), None);
    }
}
