//! A program whose answers and whose clock are functions of the cases, so that tests replay exactly.

use std::sync::Mutex;
use std::time::Duration;

use prunecheck::internal::campaign::{Campaign, Cases, Coverage, Failing};
use prunecheck::internal::contest::program::{Program, Runner, giving};
use prunecheck::internal::contest::{AnyCase, Format, Layout, any_game, judge_values, typed};
use prunecheck::internal::process::Finished;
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

impl<'a, P: Format> Pretend<'a, P> {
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

    pub fn program(&self) -> Program<'_> {
        Program::new(any_game::<P>(), self, Duration::from_secs(2))
    }
}

impl<P: Format> Runner for Pretend<'_, P> {
    fn run(&self, sent: &[AnyCase], layout: &Layout, limit: Duration) -> Result<Finished, String> {
        let cases = typed::<P>(sent);
        let elapsed = cases.iter().map(self.time).fold(self.start_up, Duration::saturating_add);
        let answer = |(case, right): (&P, Score)| case.printed((self.answer)(case, right));
        let right = || judge_values(sent, Budget::UNLIMITED).unwrap();
        let values = (elapsed <= limit).then(|| cases.iter().zip(right()).map(answer).collect());
        self.runs.inspect(|runs| runs.lock().unwrap().push(cases));
        Ok(giving(values, sent, layout, elapsed.min(limit)))
    }
}

pub struct Ran {
    pub finding: Option<Failing<AnyCase>>,
    pub coverage: Coverage,
}

/// Far more time than any test takes, so that no budget is hit.
pub const AMPLE: Duration = Duration::from_secs(3600);

/// On the cases that a program gets by default.
pub fn run(program: &Program, cases: u64) -> Ran {
    run_on(&*program.game.for_program(1), program, cases, AMPLE)
}

pub fn run_on(
    source: &dyn Cases<AnyCase>,
    program: &Program,
    cases: u64,
    shrink_time: Duration,
) -> Ran {
    let (campaign, mut finding) =
        (Campaign { time: Some(AMPLE), shrink_time, ..Campaign::of(cases) }, None);
    let coverage = campaign.run(source, program, &mut finding).coverage;
    Ran { finding, coverage }
}
