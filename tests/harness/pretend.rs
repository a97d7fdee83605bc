//! A program whose answers and whose clock are functions of the cases, so that tests replay exactly.

use std::sync::Mutex;
use std::time::Duration;

use prunecheck::campaign::{Campaign, Coverage, Finding};
use prunecheck::cases::Solver;
use prunecheck::contest::program::{Program, Run, Runner};
use prunecheck::contest::{Layout, Problem, Source, judge_value};
use prunecheck::{Budget, Score};

type Answer<'a, P> = Box<dyn Fn(&P, Score) -> Score + Sync + 'a>;

pub struct Pretend<'a, P> {
    /// Is given the case and its right answer.
    answer: Answer<'a, P>,
    pub start_up: Duration,
    pub time: fn(&P) -> Duration,
    /// Takes the cases of each run.
    pub runs: Option<&'a Mutex<Vec<Vec<P>>>>,
}

impl<'a, P: Problem> Pretend<'a, P> {
    pub fn quick(answer: impl Fn(&P, Score) -> Score + Sync + 'a) -> Self {
        let (start_up, time) = (Duration::from_millis(20), |_: &P| Duration::from_micros(20));
        Self { answer: Box::new(answer), start_up, time, runs: None }
    }

    pub fn wrong_where(holds: impl Fn(&P) -> bool + Sync + 'a) -> Self {
        // Triangle War prints only whether the value is above 0.
        Self::quick(move |case, right| if holds(case) { 1 - right } else { right })
    }

    pub fn right_in(time: fn(&P) -> Duration) -> Self {
        Self { time, ..Self::quick(|_, right| right) }
    }

    pub fn program(self) -> Program<P, Self> {
        Program::new(self, Duration::from_secs(2))
    }
}

impl<P: Problem> Runner<P> for Pretend<'_, P> {
    fn run(&self, cases: &[P], _: &Layout, limit: Duration) -> Result<Run, String> {
        self.runs.inspect(|runs| runs.lock().unwrap().push(cases.to_vec()));
        let elapsed = cases.iter().map(self.time).fold(self.start_up, Duration::saturating_add);
        let mut solver = Solver::<P>::default();
        let answer = |case: &P| {
            case.printed((self.answer)(
                case,
                judge_value(&mut solver, case, Budget::UNLIMITED).unwrap(),
            ))
        };
        let values = (elapsed <= limit).then(|| cases.iter().map(answer).collect());
        Ok(Run::giving(values, elapsed.min(limit)))
    }
}

pub struct Ran<P> {
    pub finding: Option<Finding<P>>,
    pub coverage: Coverage,
}

/// Far more time than any test takes, so that no budget is hit.
pub const AMPLE: Duration = Duration::from_secs(3600);

pub fn run<P: Problem>(program: &Program<P, Pretend<P>>, source: Source<P>, cases: u64) -> Ran<P> {
    run_shrinking_for(AMPLE, program, source, cases)
}

pub fn run_shrinking_for<P: Problem>(
    shrink_time: Duration,
    program: &Program<P, Pretend<P>>,
    source: Source<P>,
    cases: u64,
) -> Ran<P> {
    let (campaign, mut finding) =
        (Campaign { time: Some(AMPLE), shrink_time, ..Campaign::of(cases) }, None);
    let coverage = campaign.run(&source, program, &mut finding).coverage;
    Ran { finding, coverage }
}
