//! The default comparison, on built-in solvers that are broken by their hints.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use prunecheck::internal::builtin::TunedCheck;
use prunecheck::internal::campaign::{Campaign, Subject};
use prunecheck::internal::cases::Case;
use prunecheck::internal::contest::program::{Program, Runner, giving};
use prunecheck::internal::contest::{AnyCase, Layout, Mix, any_game};
use prunecheck::internal::games::{Played, Registrable};
use prunecheck::internal::process::Finished;
use prunecheck::{Game, Hints, Score, Side, Verdict};

const SOUND: u8 = 0;
const ONE_KEY: u8 = 1;
const WRONG_WHEN_LARGE: u8 = 2;
const WRONG_WHEN_SMALL: u8 = 3;
const STONES: u32 = 30;

/// Nim that remembers its moves, so that no cache can solve a large pile.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Nim<const FLAW: u8>(Vec<u32>);

impl<const FLAW: u8> Nim<FLAW> {
    fn pile(&self) -> u32 {
        STONES - self.0.iter().sum::<u32>()
    }

    fn value(&self) -> Score {
        self.side_to_move().sign() * if self.pile().is_multiple_of(4) { -1 } else { 1 }
    }
}

impl<const FLAW: u8> Game for Nim<FLAW> {
    type Move = u32;

    fn side_to_move(&self) -> Side {
        [Side::First, Side::Second][self.0.len() % 2]
    }

    fn moves(&self) -> Vec<u32> {
        (1..=self.pile().min(3)).collect()
    }

    fn play(&self, take: &u32) -> Self {
        Self([&self.0[..], &[*take]].concat())
    }

    fn score(&self) -> Score {
        self.value()
    }
}

impl<const FLAW: u8> Hints for Nim<FLAW> {
    /// The bounds are exact, so a wrong key matters only when they are switched off.
    fn key(&self) -> Option<u64> {
        Some(if FLAW == ONE_KEY { 0 } else { self.pile().into() })
    }

    fn bounds(&self) -> RangeInclusive<Score> {
        let value = match (FLAW, self.pile()) {
            (WRONG_WHEN_LARGE, STONES) | (WRONG_WHEN_SMALL, 5) => -self.value(),
            _ => self.value(),
        };
        value..=value
    }
}

impl<const FLAW: u8> fmt::Display for Nim<FLAW> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pile().fmt(f)
    }
}

impl<const FLAW: u8> Registrable for Nim<FLAW> {
    const NAME: &'static str = "nim";
    const ABOUT: &'static str = "";
    const LONGEST: u64 = STONES as u64;
}

fn verdict<const FLAW: u8>(
    mix: Mix,
    cases: u64,
    subject: &dyn Subject<AnyCase>,
) -> Option<Verdict> {
    let mut finding = None;
    Campaign { shrink_time: Duration::ZERO, ..Campaign::of(cases) }.run(
        &*any_game::<Played<Nim<FLAW>>>().cases(1, mix).unwrap(),
        subject,
        &mut finding,
    );
    finding.map(|finding| finding.failure.verdict)
}

fn built_in<const FLAW: u8>(cases: u64) -> Option<Verdict> {
    verdict::<FLAW>(Mix::ForBuiltIn, cases, &TunedCheck::<Played<Nim<FLAW>>>::new(None))
}

#[test]
fn a_sound_engine_passes_and_each_broken_one_gets_its_verdict() {
    assert_eq!(built_in::<SOUND>(100), None);
    let wrong_when_small = built_in::<WRONG_WHEN_SMALL>(7000);
    assert!(matches!(wrong_when_small, Some(Verdict::WrongAnswer | Verdict::WrongMove)));
    assert_eq!(built_in::<ONE_KEY>(7000), Some(Verdict::UnsoundTechnique));
    assert_eq!(built_in::<WRONG_WHEN_LARGE>(7000), Some(Verdict::Inconsistent));
}

type Broken = Played<Nim<WRONG_WHEN_SMALL>>;

struct Right;

impl Runner for Right {
    fn run(&self, cases: &[AnyCase], layout: &Layout, _: Duration) -> Result<Finished, String> {
        let values = cases.iter().map(|case| case.get::<Broken>().position().value());
        Ok(giving(Some(values.collect()), cases, layout, Duration::ZERO))
    }
}

#[test]
fn a_right_program_is_not_blamed_for_a_broken_engine() {
    let program = Program::new(any_game::<Broken>(), &Right, Duration::from_secs(2));
    let found = verdict::<WRONG_WHEN_SMALL>(Mix::ForProgram, 7000, &program);
    assert_eq!(found, Some(Verdict::OwnFault));
}
