//! Asks a wrong program about more cases, to hold its answers against the catalogue's.

use std::ops::Range;
use std::time::Duration;

use super::{
    Fault, Plant, StandIn, UnderForm, ask_in_runs, in_parallel, right_as_weak, try_stricter_forms,
};
use crate::campaign::{Failing, Shrink, wander};
use crate::cases::Form;
use crate::contest::program::Program;
use crate::contest::{AnyCase, AnyGame, Layout};
use crate::core::{Budget, Note, Topic, Verdict, stream};
use crate::explain::{Answered, Candidate, Diagnosis, ENOUGH_WRONG};

/// A diagnosis takes no longer than this.
pub const DIAGNOSIS_TIME: Duration = Duration::from_secs(6);
/// Fresh cases are this light, so that any program and every fault answers them quickly.
const COST: u64 = 3000;
/// A fault that needs more nodes for a case says nothing about it.
const NODES: u64 = 100_000;
/// A fault is named only if it answers the case that is shown, so that one gets more.
const NODES_FOR_THE_SHOWN: u64 = 5_000_000;
/// Cases near the failing ones show up a fault that is only like the program's.
const NEARBY: usize = 150;
/// A failing case with more parts than this is too slow to take steps from.
const MOST_PARTS: u64 = 300;
/// The fresh cases, by their index. With the nearby ones, the first lot suit one run.
const FIRST_LOT: Range<u64> = 300..1100;
/// More, while several faults fit or few answers are wrong. Only those that a fault gets wrong are asked.
const LATER_LOTS: [Range<u64>; 3] = [4000..6000, 6000..11_000, 11_000..20_000];
/// The cases on which the program is tried in the other layout.
const LAYOUT_LOT: Range<u64> = 0..40;

/// A program, and the faults that have so far given its answers.
struct Matching<'a> {
    program: &'a Program<'a>,
    form: Form,
    candidates: Vec<(StandIn<'a>, Candidate)>,
    answered: Vec<Answered>,
    budget: Budget<'a>,
}

/// Looks for the cause of a failure, within a budget.
pub fn diagnose(
    program: &Program,
    failing: &Failing<AnyCase>,
    catalogue: &[Fault],
    budget: Budget,
) -> Diagnosis {
    if let Some(diagnosis) = wrong_layout(program, failing, catalogue, budget) {
        return diagnosis;
    } else if failing.failure.in_answer_file || failing.failure.verdict == Verdict::OwnFault {
        return Diagnosis::default();
    }
    let matched = |form, shown: &[AnyCase], original: &[AnyCase]| {
        let stand_ins = catalogue.iter().flat_map(Fault::stand_ins);
        let candidates = stand_ins.map(|it| (it, Candidate::new(it.fault.known()))).collect();
        let matching = Matching { program, form, candidates, answered: Vec::new(), budget };
        (failing.failure.verdict == Verdict::WrongAnswer)
            .then(|| matching.run(shown, original))
            .flatten()
    };
    let (mut diagnosis, answered) =
        matched(program.form, &failing.input, &failing.original).unwrap_or_default();
    let is_unnamed = diagnosis.matches.is_empty() && !answered.is_empty();
    let mut remarks = Vec::new();
    if is_unnamed {
        let (wrong, all) = (answered.iter().filter(|one| one.is_wrong()).count(), answered.len());
        remarks.push(format!(
            "it is wrong on {wrong} of {all} cases tried, and no known fault is shown to match"
        ));
        remarks.extend(right_as_weak(&answered, program));
    }
    match try_stricter_forms(program, failing, budget) {
        Some(UnderForm::Right(form, cases)) => remarks.push(format!(
            "with `{form}` it is right on all {cases} cases tried. If your game keeps to that, test it so"
        )),
        // A habit that is right in the author's own game may hide a known fault.
        Some(UnderForm::StillWrong(form, case)) if is_unnamed => {
            let notes = matched(form, &[case], &[]).into_iter().flat_map(|(hidden, _)| hidden.notes);
            remarks.extend(notes.map(|note| format!("with `{form}` it {}", note.text)));
        }
        _ => {}
    }
    if budget.check().is_err() {
        remarks.push(format!("the diagnosis was cut short, after {} cases", answered.len()));
    }
    diagnosis.notes.extend(remarks.iter().map(|remark| Note::new(Topic::Remark, remark)));
    diagnosis
}

fn fresh(game: &dyn AnyGame, indices: Range<u64>, form: Form, budget: Budget) -> Vec<AnyCase> {
    let draw =
        |index| budget.check().ok().map(|()| game.case(0, index).lightened(COST).within(form));
    in_parallel(indices, draw).into_iter().flatten().collect()
}

/// The fault of reading blocks, if the program is right once the cases come in blocks.
fn wrong_layout(
    program: &Program,
    failing: &Failing<AnyCase>,
    catalogue: &[Fault],
    budget: Budget,
) -> Option<Diagnosis> {
    let reads_blocks =
        |fault: &&Fault| matches!(fault.plant, Plant::File { reads_blocks: true, .. });
    let fault = catalogue.iter().find(reads_blocks).filter(|_| !program.blocks)?;
    let cases =
        [failing.input.clone(), fresh(program.game, LAYOUT_LOT, program.form, budget)].concat();
    let expected = Some(program.values(&cases, budget)?);
    let is_right = |layout: Layout| program.answers(&cases, &layout, budget) == expected;
    let wants_blocks = is_right(Layout::Blocks(vec![cases.len()])) && !is_right(Layout::Plain);
    let evidence = format!(
        "since it is right on all {} cases tried in blocks, and not in a plain file",
        cases.len()
    );
    (wants_blocks && budget.check().is_ok()).then(|| Diagnosis::naming(&[fault.known()], &evidence))
}

impl Matching<'_> {
    /// Gives nothing unless the `shown` input is wrong again, and every run is answered in full.
    fn run(
        mut self,
        shown: &[AnyCase],
        original: &[AnyCase],
    ) -> Option<(Diagnosis, Vec<Answered>)> {
        let (game, mut random, mut cases) = (self.program.game, stream(0, 0), shown.to_vec());
        cases.extend(original.iter().filter(|_| original != shown && original.len() == 1).cloned());
        let failing = cases.iter().filter(|case| case.size()[0] <= MOST_PARTS).cycle().take(NEARBY);
        let nearby = failing.take_while(|_| self.budget.check().is_ok());
        let nearby = Vec::from_iter(nearby.map(|case| wander(case, &mut random).lightened(COST)));
        self.ask(
            &[cases.clone(), nearby, fresh(game, FIRST_LOT, self.form, self.budget)].concat(),
            shown.len(),
        )?;
        self.answered.iter().take(shown.len()).find(|one| one.is_wrong())?;
        let (answered, budget) = (&self.answered, self.budget.with_nodes(NODES_FOR_THE_SHOWN));
        self.candidates.retain(|&(stand_in, mut candidate)| {
            candidate.agrees(answered, stand_in.answers(shown, budget), shown.len())
        });
        for lot in LATER_LOTS {
            let (Some(first), Some(last)) = (self.candidates.first(), self.candidates.last())
            else {
                break;
            };
            let is_seldom_wrong =
                self.answered.iter().skip(NEARBY).filter(|one| one.is_wrong()).count()
                    < 2 * ENOUGH_WRONG;
            if first.1.fault != last.1.fault || is_seldom_wrong {
                self.ask(&self.telling(lot), 0)?;
            }
        }
        Some((
            Diagnosis::of(self.candidates.iter().map(|&(_, candidate)| candidate)),
            self.answered,
        ))
    }

    /// Asks while there is time, and drops the candidates that answer differently. The first run
    /// has at least `together` cases.
    fn ask(&mut self, cases: &[AnyCase], together: usize) -> Option<()> {
        let budget = self.budget.with_nodes(NODES);
        let asked =
            ask_in_runs(self.program, cases, together, self.budget, &mut |run, answered| {
                let if_it_agrees = |(stand_in, mut candidate): (StandIn<'_>, Candidate)| {
                    candidate
                        .agrees(&answered, stand_in.answers(run, budget), 0)
                        .then_some(candidate)
                };
                let agreeing = in_parallel(self.candidates.iter().copied(), if_it_agrees);
                let judged = self.candidates.iter().zip(agreeing);
                self.candidates = judged.filter_map(|(&(it, _), now)| Some((it, now?))).collect();
                self.answered.extend(answered);
            });
        asked.or(self.budget.check().err().map(drop))
    }

    /// The fresh cases that some candidate gets wrong. They test it, and tell it from the others.
    fn telling(&self, lot: Range<u64>) -> Vec<AnyCase> {
        let budget = self.budget.with_nodes(NODES);
        let is_telling = |case: &AnyCase| {
            let case = std::slice::from_ref(case);
            self.program.values(case, self.budget).is_some_and(|expected| {
                self.candidates
                    .iter()
                    .any(|(it, _)| it.errs(case, &expected, budget).eq([Some(true)]))
            })
        };
        let cases = fresh(self.program.game, lot, self.form, self.budget);
        in_parallel(cases, |case| Some(case).filter(is_telling)).into_iter().flatten().collect()
    }
}
