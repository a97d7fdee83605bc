//! Where the cases of a shipped game come from.

use super::{Format, Packed};
use crate::campaign::Cases;
use crate::cases::{Form, Generator, LIGHT, Universe, lightened};

/// Of the default mix, one case in this many gives way to one of the `largest` profile. This number
/// and the next are prime, so that nearly any number of shards shares those cases evenly.
const LARGEST_FOR_A_PROGRAM: u64 = 7;
/// The references can solve few of those, and are slow to give up.
const LARGEST_FOR_THE_BUILT_IN: u64 = 101;

#[derive(Debug)]
pub enum Source<P: 'static> {
    /// The default mix with some of the largest cases, the light ones first.
    ForProgram(Generator<P>),
    /// Generated cases, in order.
    Generated(Generator<P>),
    Given(Packed<P>),
    Universe(Universe<P>),
}

impl<P: Format> Source<P> {
    /// What a program is tested on by default.
    pub fn for_program(seed: u64) -> Self {
        Self::ForProgram(Generator::mixed(seed).with_largest(LARGEST_FOR_A_PROGRAM))
    }

    /// What the built-in solver is tested on by default.
    pub fn for_built_in(seed: u64) -> Self {
        Self::Generated(Generator::mixed(seed).with_largest(LARGEST_FOR_THE_BUILT_IN))
    }

    /// How many cases there are, unless there is no end to them.
    pub fn count(&self) -> Option<u64> {
        match self {
            Self::ForProgram(_) | Self::Generated(_) => None,
            Self::Given(cases) => Some(cases.len() as u64),
            Self::Universe((count, _)) => Some(*count),
        }
    }
}

/// The cases of a source, each with a form.
pub struct Formed<'a, P: 'static>(pub &'a Source<P>, pub Form);

impl<P: Format> Cases<P> for Formed<'_, P> {
    fn case(&self, index: u64) -> P {
        self.0.case(index).within(self.1)
    }

    fn has_lanes(&self) -> bool {
        self.0.has_lanes()
    }

    fn is_heavy(&self, index: u64) -> bool {
        self.0.is_heavy(index)
    }

    fn light_form(&self, index: u64) -> P {
        self.0.light_form(index).within(self.1)
    }
}

impl<P: Format> Cases<P> for Source<P> {
    fn case(&self, index: u64) -> P {
        match self {
            Self::ForProgram(generator) | Self::Generated(generator) => generator.case(index),
            Self::Given(cases) => cases.get(index as usize),
            Self::Universe((_, case)) => case(index),
        }
    }

    fn has_lanes(&self) -> bool {
        matches!(self, Self::ForProgram(_))
    }

    fn is_heavy(&self, index: u64) -> bool {
        matches!(self, Self::ForProgram(generator) if generator.is_heavy(index))
    }

    fn light_form(&self, index: u64) -> P {
        lightened(self.case(index), LIGHT)
    }
}
