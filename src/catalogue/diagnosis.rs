//! Names a program's bug, if one catalogued fault explains every answer that it gives.

use std::ops::Range;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::fault::{Fault, Plant, StandIn};
use super::forms::{UnderForm, right_as_weak, try_stricter_forms};
use super::in_parallel;
use super::nearly::{closest_fault, simple_rule};
use super::pattern::{Answered, patterns};
use crate::campaign::{Discrepancy, Finding, Verdict, wander};
use crate::cases::{Form, Generator, lightened};
use crate::contest::program::{Program, Runner};
use crate::contest::{Layout, Problem};
use crate::diagnose::likeness::{ENOUGH_CASES, ENOUGH_WRONG, matching};
use crate::diagnose::mistakes::explained;
use crate::mix::stream;
use crate::search::Budget;

/// A diagnosis takes no longer than this.
pub const DIAGNOSIS_TIME: Duration = Duration::from_secs(6);
/// Fresh cases are this light, so that any program and every fault answers them quickly.
const COST: u64 = 3000;
/// A fault that needs more nodes for a case says nothing about it.
const NODES: u64 = 100_000;
/// A fault is named only if it answers the case that is shown, so that one gets more.
const NODES_FOR_THE_SHOWN: u64 = 5_000_000;
/// With fewer wrong answers, a feature that most cases have could never stand out.
const WRONG_FOR_PATTERNS: usize = 60;
/// Cases near the failing ones show up a fault that is only like the program's.
const NEARBY: usize = 150;
/// A failing case with more parts than this is too slow to take steps from.
const MOST_PARTS: u64 = 300;
/// The fresh cases, by their index. With the nearby ones, the first lot suit one run.
const FIRST_LOT: Range<u64> = 300..1100;
/// More, while no fault fits and too few are wrong to show a pattern.
const LOTS_FOR_PATTERNS: [Range<u64>; 2] = [2000..3000, 3000..4000];
/// More, while some fault fits. Only those that it gets wrong are asked about.
const LOTS_FOR_NAMES: [Range<u64>; 3] = [4000..6000, 6000..11_000, 11_000..20_000];
/// The cases on which the program is tried in the other layout.
const LAYOUT_LOT: Range<u64> = 0..40;

/// What a program's answers have in common with the catalogue's, and with each other.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnosis {
    /// The faults that give the program's answer on every case tried.
    pub matches: Vec<&'static str>,
    /// The evidence, or else what stands out about the failing cases. A sentence each.
    pub remarks: Vec<String>,
    /// Whether it ended before it was done.
    pub is_cut_short: bool,
}

impl Diagnosis {
    /// Whether [`diagnose`] has more to do for this failure than a run or two.
    pub fn applies_to(failure: &Discrepancy) -> bool {
        failure.verdict == Verdict::WrongAnswer && !failure.in_answer_file
    }
}

/// A fault that has not yet answered differently from the program.
struct Candidate<'a, P: Problem> {
    stand_in: StandIn<'a, P>,
    /// For each case asked, whether it gave an answer within its nodes.
    has_answered: Vec<bool>,
}

struct Inquiry<'a, P: Problem, R> {
    program: &'a Program<P, R>,
    catalogue: &'a [Fault<P>],
    form: Form,
    candidates: Vec<Candidate<'a, P>>,
    answered: Vec<Answered<P>>,
    /// Whether the program has answered in full every run that it was given time for.
    is_sound: bool,
    budget: Budget<'a>,
}

/// Looks for the cause of a finding. `budget` interrupts it.
pub fn diagnose<P: Problem, R: Runner<P>>(
    program: &Program<P, R>,
    finding: &Finding<P>,
    catalogue: &[Fault<P>],
    budget: Budget,
) -> Diagnosis {
    let budget = budget.ending_in(DIAGNOSIS_TIME);
    if let Some(diagnosis) = wrong_layout(program, finding, catalogue, budget) {
        return diagnosis;
    } else if finding.failure.in_answer_file || finding.failure.verdict == Verdict::OwnFault {
        return Diagnosis::default();
    }
    let mut inquiry = Inquiry::new(program, catalogue, program.form, budget);
    let fresh = Diagnosis::applies_to(&finding.failure).then(|| inquiry.run(finding)).flatten();
    let mut diagnosis = inquiry.named();
    let under_form = P::HAS_FORMS.then(|| try_stricter_forms(program, finding, budget)).flatten();
    if let Some(fresh) = fresh.filter(|_| diagnosis.matches.is_empty()) {
        let (related, answered) =
            (&inquiry.answered[..fresh.start], inquiry.distinct(fresh.clone()));
        let near_miss = simple_rule(&answered, budget.with_nodes(NODES));
        // Many faults give one near miss, so the closest would say nothing more.
        let closest = || inquiry.closest(if near_miss.is_some() { &[] } else { &answered });
        diagnosis.remarks = patterns(&inquiry.answered[fresh], related);
        diagnosis.remarks.extend(near_miss.clone());
        diagnosis.remarks.extend(right_as_weak(&inquiry.answered, program.form));
        diagnosis.remarks.extend(match &under_form {
            Some(UnderForm::Right(..)) => Vec::new(),
            Some(UnderForm::StillWrong(form, case)) => {
                inquiry.hidden_by_form(*form, case, finding).unwrap_or_else(closest)
            }
            None => closest(),
        });
    }
    if let Some(UnderForm::Right(form, cases)) = under_form {
        diagnosis.remarks.push(format!(
            "with `{form}` it is right on all {cases} cases tried. If your game keeps to that, test it so"
        ));
    }
    if budget.check().is_err() {
        diagnosis.is_cut_short = true;
        diagnosis
            .remarks
            .push(format!("the diagnosis was cut short, after {} cases", inquiry.answered.len()));
    }
    diagnosis
}

/// A sentence for each of some faults, with what it is and its usual fix.
fn explanations<P: Problem>(catalogue: &[Fault<P>], names: &[&str]) -> Vec<String> {
    let named = catalogue.iter().filter(|fault| names.contains(&fault.name));
    named.map(|fault| explained(fault.name, fault.wrong, fault.fix)).collect()
}

fn fresh<P: Problem>(indices: Range<u64>, form: Form, budget: Budget) -> Vec<P> {
    let generator = Generator::<P>::mixed(0);
    let draw = |index| lightened(generator.case(index), COST).within(form);
    in_parallel(indices, |index| budget.check().ok().map(|()| draw(index)))
        .into_iter()
        .flatten()
        .collect()
}

/// The fault of reading blocks, if the program is right once the cases come in blocks.
fn wrong_layout<P: Problem, R: Runner<P>>(
    program: &Program<P, R>,
    finding: &Finding<P>,
    catalogue: &[Fault<P>],
    budget: Budget,
) -> Option<Diagnosis> {
    let fault = catalogue.iter().find(|fault| {
        !program.blocks && matches!(fault.plant, Plant::File { reads_blocks: true, .. })
    })?;
    let cases = [finding.input.clone(), fresh(LAYOUT_LOT, program.form, budget)].concat();
    let expected = Some(program.values(&cases, budget)?);
    let is_right = |layout: Layout| program.answers(&cases, &layout, budget) == expected;
    let wants_blocks = is_right(Layout::Blocks(vec![cases.len()])) && !is_right(Layout::Plain);
    (wants_blocks && budget.check().is_ok()).then(|| Diagnosis {
        matches: vec![fault.name],
        remarks: vec![
            format!(
                "matches `{}`: right on all {} cases tried in blocks, and not in a plain file",
                fault.name,
                cases.len()
            ),
            explained(fault.name, fault.wrong, fault.fix),
        ],
        is_cut_short: false,
    })
}

impl<'a, P: Problem, R: Runner<P>> Inquiry<'a, P, R> {
    fn new(
        program: &'a Program<P, R>,
        catalogue: &'a [Fault<P>],
        form: Form,
        budget: Budget<'a>,
    ) -> Self {
        let stand_ins = catalogue.iter().flat_map(Fault::stand_ins);
        let candidates = stand_ins.map(|stand_in| Candidate { stand_in, has_answered: Vec::new() });
        let (candidates, answered) = (candidates.collect(), Vec::new());
        Self { program, catalogue, form, candidates, answered, is_sound: true, budget }
    }

    /// Gives the places of the cases that were drawn independently, if the finding's is wrong again.
    fn run(&mut self, finding: &Finding<P>) -> Option<Range<usize>> {
        let mut cases = finding.input.clone();
        if finding.original != finding.input && finding.original.len() == 1 {
            cases.extend_from_slice(&finding.original);
        }
        let mut random = stream(0, 0);
        let failing = cases.iter().filter(|case| case.size()[0] <= MOST_PARTS).cycle().take(NEARBY);
        let nearby = failing.take_while(|_| self.budget.check().is_ok());
        let nearby: Vec<P> =
            nearby.map(|case| lightened(wander(case, &mut random), COST)).collect();
        cases.extend(nearby);
        let (shown, related) = (finding.input.len(), cases.len());
        cases.extend(fresh(FIRST_LOT, self.form, self.budget));
        self.ask(&cases, shown);
        if !self.answered.iter().take(shown).any(Answered::is_wrong) {
            self.candidates.clear();
            return None;
        }
        self.keep_those_that_explain(&finding.input);

        let related = related.min(self.answered.len());
        let wrong = |answered: &[Answered<P>]| answered.iter().filter(|one| one.is_wrong()).count();
        for lot in LOTS_FOR_PATTERNS {
            let is_wanted = (1..WRONG_FOR_PATTERNS).contains(&wrong(&self.answered[related..]));
            if self.candidates.is_empty() && is_wanted {
                self.ask(&fresh(lot, self.form, self.budget), 1);
            }
        }
        let independent = related..self.answered.len();
        for lot in LOTS_FOR_NAMES {
            let names = self.names().len();
            if names > 1 || (names == 1 && wrong(&self.answered[related..]) < 2 * ENOUGH_WRONG) {
                self.ask(&self.telling(lot), 1);
            }
        }
        Some(independent)
    }

    /// The faults that fit, if there is evidence enough.
    fn named(&self) -> Diagnosis {
        let (matches, (tried, wrong)) = (self.names(), self.evidence());
        if matches.is_empty() || !self.is_sound || tried < ENOUGH_CASES || wrong < ENOUGH_WRONG {
            return Diagnosis::default();
        }
        let mut remarks = explanations(self.catalogue, &matches);
        remarks.insert(0, matching(&matches, tried, wrong));
        Diagnosis { matches, remarks, is_cut_short: false }
    }

    /// A habit that is right in the author's own game may hide a known fault.
    fn hidden_by_form(&self, form: Form, case: &P, finding: &Finding<P>) -> Option<Vec<String>> {
        let mut inquiry = Self::new(self.program, self.catalogue, form, self.budget);
        inquiry.run(&Finding::as_seen(vec![case.clone()], finding.failure.clone()));
        let mut remarks = inquiry.named().remarks;
        let first = remarks.first_mut()?;
        *first = format!("no known fault gives all these answers, but with `{form}` it {first}");
        Some(remarks)
    }

    /// The case that is shown, and then the fresh ones, each once.
    fn distinct(&self, fresh: Range<usize>) -> Vec<&Answered<P>> {
        let (shown, mut seen) =
            (self.answered.iter().find(|one| one.is_wrong()), FxHashSet::default());
        shown
            .into_iter()
            .chain(&self.answered[fresh])
            .filter(|one| seen.insert(&one.case))
            .collect()
    }

    fn closest(&self, answered: &[&Answered<P>]) -> Vec<String> {
        match closest_fault(answered, self.catalogue, self.budget.with_nodes(NODES)) {
            Some(close) => {
                [vec![close.remark()], explanations(self.catalogue, &[close.name])].concat()
            }
            None if self.candidates.is_empty() => {
                vec!["no known fault was seen to give these answers".to_owned()]
            }
            None => Vec::new(),
        }
    }

    fn names(&self) -> Vec<&'static str> {
        let mut names: Vec<&'static str> =
            self.candidates.iter().map(|candidate| candidate.stand_in.fault.name).collect();
        names.dedup();
        names
    }

    /// How many cases every candidate has answered, and how many of those the program gets wrong.
    fn evidence(&self) -> (usize, usize) {
        let compared = self.answered.iter().enumerate().filter(|&(place, _)| {
            self.candidates.iter().all(|candidate| candidate.has_answered[place])
        });
        compared
            .fold((0, 0), |(all, wrong), (_, one)| (all + 1, wrong + usize::from(one.is_wrong())))
    }

    /// Asks the program while there is time. The first run has at least `together` cases.
    fn ask(&mut self, mut cases: &[P], mut together: usize) {
        while self.is_sound && !cases.is_empty() && self.budget.check().is_ok() {
            let length = self.program.run_length(cases).max(std::mem::take(&mut together));
            let (run, rest) = cases.split_at(length);
            self.is_sound = self.ask_in_one_run(run).is_some() || self.budget.check().is_err();
            cases = rest;
        }
    }

    /// Drops the candidates that answer differently. Gives nothing unless the program answered.
    fn ask_in_one_run(&mut self, cases: &[P]) -> Option<()> {
        let (program, budget) = (self.program, self.budget);
        let expected = program.values(cases, budget)?;
        let actual = program.answers(cases, &program.layout(cases.len()), budget)?;
        let if_it_agrees = |mut candidate: Candidate<'a, P>| {
            let stand_in = &candidate.stand_in;
            let size = if stand_in.is_stateless() { 1 } else { cases.len() };
            let answers = cases
                .chunks(size)
                .flat_map(|part| stand_in.answers(part, budget.with_nodes(NODES)));
            for (answer, &actual) in answers.zip(&actual) {
                if !answer.map_or(stand_in.is_stateless(), |answer| answer == actual) {
                    return None;
                }
                candidate.has_answered.push(answer.is_some());
            }
            Some(candidate)
        };
        let agreeing = in_parallel(std::mem::take(&mut self.candidates), if_it_agrees);
        self.candidates = agreeing.into_iter().flatten().collect();
        let answers = cases.iter().cloned().zip(expected).zip(actual);
        self.answered.extend(answers.map(|((case, expected), actual)| Answered {
            case,
            expected,
            actual,
        }));
        Some(())
    }

    /// Drops the candidates that cannot be seen to answer the first cases as the program did.
    fn keep_those_that_explain(&mut self, shown: &[P]) {
        let (answered, budget) = (&self.answered, self.budget.with_nodes(NODES_FOR_THE_SHOWN));
        self.candidates.retain(|candidate| {
            (0..shown.len()).all(|place| {
                candidate.has_answered[place]
                    || candidate.stand_in.answers(&shown[place..=place], budget)
                        == [Some(answered[place].actual)]
            })
        });
    }

    /// The fresh cases that some candidate gets wrong. They test it, and tell it from the others.
    fn telling(&self, lot: Range<u64>) -> Vec<P> {
        let budget = self.budget.with_nodes(NODES);
        let is_telling = |case: &P| {
            let case = std::slice::from_ref(case);
            self.program.values(case, self.budget).is_some_and(|expected| {
                let errs =
                    |candidate: &Candidate<P>| candidate.stand_in.errs(case, &expected, budget);
                self.candidates.iter().any(|candidate| errs(candidate) == [Some(true)])
            })
        };
        let cases = fresh(lot, self.form, self.budget);
        in_parallel(cases, |case| Some(case).filter(is_telling)).into_iter().flatten().collect()
    }
}
