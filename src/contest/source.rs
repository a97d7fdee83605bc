//! Where the cases of a shipped game come from.

use super::{AnyCase, Format};
use crate::campaign::Cases;
use crate::cases::{Form, Generator, LIGHT};

/// Of the default mix, one case in this many gives way to one of the `largest` profile. This number
/// and the next are prime, so that nearly any number of shards shares those cases evenly.
const LARGEST_FOR_A_PROGRAM: u64 = 7;
/// The references can solve few of those, and are slow to give up.
const LARGEST_FOR_THE_BUILT_IN: u64 = 101;

pub type AnyCases = Box<dyn Cases<AnyCase> + Sync>;

/// A way to generate cases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mix<'a> {
    Default,
    /// The default mix with some of the largest cases, the light ones first.
    ForProgram,
    /// The default mix with a few of the largest cases.
    ForBuiltIn,
    Profile(&'a str),
}

pub struct Generated<P: 'static> {
    generator: Generator<P>,
    has_lanes: bool,
}

impl<P: Format> Generated<P> {
    pub fn new(seed: u64, mix: Mix) -> Option<Self> {
        let generator = match mix {
            Mix::Default => Generator::mixed(seed),
            Mix::ForProgram => Generator::mixed(seed).with_largest(LARGEST_FOR_A_PROGRAM),
            Mix::ForBuiltIn => Generator::mixed(seed).with_largest(LARGEST_FOR_THE_BUILT_IN),
            Mix::Profile(name) => Generator::of_profile(seed, name)?,
        };
        Some(Self { generator, has_lanes: mix == Mix::ForProgram })
    }
}

impl<P: Format> Cases<AnyCase> for Generated<P> {
    fn case(&self, index: u64) -> AnyCase {
        AnyCase::new(self.generator.case(index))
    }

    fn has_lanes(&self) -> bool {
        self.has_lanes
    }

    fn is_heavy(&self, index: u64) -> bool {
        self.has_lanes && self.generator.is_heavy(index)
    }

    fn light_form(&self, index: u64) -> AnyCase {
        self.case(index).lightened(LIGHT)
    }
}

/// The cases of a source, each with a form.
pub struct Formed<'a>(pub &'a (dyn Cases<AnyCase> + Sync), pub Form);

impl Cases<AnyCase> for Formed<'_> {
    fn case(&self, index: u64) -> AnyCase {
        self.0.case(index).within(self.1)
    }

    fn has_lanes(&self) -> bool {
        self.0.has_lanes()
    }

    fn is_heavy(&self, index: u64) -> bool {
        self.0.is_heavy(index)
    }

    fn light_form(&self, index: u64) -> AnyCase {
        self.0.case(index).lightened(LIGHT).within(self.1)
    }
}
