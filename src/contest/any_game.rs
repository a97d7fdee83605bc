//! A shipped game without its type: what is done with its [cases](AnyCase) as a whole.

use std::io::Read;
use std::marker::PhantomData;

use super::{
    AnyCase, AnyCases, AnySolver, CaseFile, CaseSolver, Format, Generated, Layout, Mix, SolverKind,
    check_strictly, read_cases,
};
use crate::cases::{Dimension, Generator, LARGEST, Profile, Scale};
use crate::core::Columns;
use crate::search::SpareCores;
use crate::text::{Decoder, ReadError};

/// The constants of `Case` and [`Format`].
pub struct About {
    pub name: &'static str,
    pub summary: &'static str,
    pub limits: &'static [Dimension],
    pub default_cases: u64,
    pub is_by_lines: bool,
    pub has_blocks: bool,
    pub has_forms: bool,
    pub has_weak_form: bool,
}

/// Takes each case of a file as it is read.
pub type EachCase<'a> = &'a mut dyn FnMut(AnyCase);

/// Most methods are the function of the same name, for this game.
pub trait AnyGame: Sync {
    fn about(&self) -> About;
    /// Each profile's name, its share of the default mix, and what its cases are like.
    fn profiles(&self) -> Columns;
    fn solver_on(&self, kind: SolverKind, spare: SpareCores) -> AnySolver;
    /// The same on one thread.
    fn solver(&self, kind: SolverKind) -> AnySolver {
        self.solver_on(kind, SpareCores::new(0))
    }

    fn frame(&self, cases: u64) -> (String, &'static str);
    /// What the judge's line for case `number`, from 1, starts with.
    fn label(&self, number: usize) -> String;
    /// A whole file of cases.
    fn write(&self, layout: &Layout, cases: &[AnyCase]) -> String;
    fn read(&self, bytes: &[u8]) -> Result<Vec<AnyCase>, ReadError>;
    fn read_cases(
        &self,
        text: &mut Decoder<&mut dyn Read>,
        notes: &mut Vec<String>,
        each: EachCase,
    ) -> Result<Layout, ReadError>;
    fn check_strictly(&self, bytes: &[u8], each: EachCase) -> Result<Layout, ReadError>;

    /// The cases of a seed, unless the game has no such mix.
    fn cases(&self, seed: u64, mix: Mix) -> Option<AnyCases>;
    /// Case `index` of a seed's default mix.
    fn case(&self, seed: u64, index: u64) -> AnyCase;
    /// The same at some scale, of a profile if one is named.
    fn case_at(&self, profile: Option<&str>, seed: u64, index: u64, scale: Scale) -> AnyCase;
    /// How many cases there are and each of them, if they are few.
    fn universe(&self) -> Option<(u64, AnyCases)>;
    fn boundaries(&self) -> Vec<AnyCase>;
    fn heaviest(&self) -> Option<AnyCase>;
}

pub const fn any_game<P: Format>() -> &'static dyn AnyGame {
    &PhantomData::<P>
}

/// The cases themselves, for code that knows their game.
pub fn typed<P: Format>(cases: &[AnyCase]) -> Vec<P> {
    cases.iter().map(AnyCase::get).cloned().collect()
}

impl<P: Format> AnyGame for PhantomData<P> {
    fn about(&self) -> About {
        About {
            name: P::NAME,
            summary: P::ABOUT,
            limits: P::LIMITS,
            default_cases: P::DEFAULT_CASES,
            is_by_lines: P::IS_BY_LINES,
            has_blocks: P::HAS_BLOCKS,
            has_forms: P::HAS_FORMS,
            has_weak_form: P::HAS_WEAK_FORM,
        }
    }

    fn profiles(&self) -> Columns {
        let total: u32 = P::PROFILES.iter().map(|profile| profile.weight).sum();
        let mut table = Columns::new(["profile", "of the mix", "cases"]);
        for Profile { name, about, weight, .. } in P::PROFILES {
            table.push([name.to_string(), format!("{}%", weight * 100 / total), about.to_string()]);
        }
        table
    }

    fn solver_on(&self, kind: SolverKind, spare: SpareCores) -> AnySolver {
        let mut solver = CaseSolver::<P>::new(kind, spare);
        Box::new(move |case, budget| solver.printed(case.get(), budget))
    }

    fn frame(&self, cases: u64) -> (String, &'static str) {
        P::frame(cases)
    }

    fn label(&self, number: usize) -> String {
        P::label(number)
    }

    fn write(&self, layout: &Layout, cases: &[AnyCase]) -> String {
        layout.write(&typed::<P>(cases))
    }

    fn read_cases(
        &self,
        text: &mut Decoder<&mut dyn Read>,
        notes: &mut Vec<String>,
        each: EachCase,
    ) -> Result<Layout, ReadError> {
        read_cases(text, notes, &mut |case: P| each(AnyCase::new(case)))
    }

    fn check_strictly(&self, bytes: &[u8], each: EachCase) -> Result<Layout, ReadError> {
        check_strictly(bytes, &mut |case: P| each(AnyCase::new(case)))
    }

    fn read(&self, bytes: &[u8]) -> Result<Vec<AnyCase>, ReadError> {
        let file = CaseFile::<P>::read(bytes, &mut Vec::new())?;
        Ok(file.cases.into_iter().map(AnyCase::new).collect())
    }

    fn case(&self, seed: u64, index: u64) -> AnyCase {
        AnyCase::new(Generator::<P>::mixed(seed).case(index))
    }

    fn case_at(&self, profile: Option<&str>, seed: u64, index: u64, scale: Scale) -> AnyCase {
        let generator = profile
            .map_or(Some(Generator::mixed(seed)), |name| Generator::<P>::of_profile(seed, name));
        AnyCase::new(generator.expect("every game has this profile").case_at(index, scale))
    }

    fn cases(&self, seed: u64, mix: Mix) -> Option<AnyCases> {
        Some(Box::new(Generated::<P>::new(seed, mix)?))
    }

    fn universe(&self) -> Option<(u64, AnyCases)> {
        let (count, case) = P::UNIVERSE?;
        Some((count, Box::new(move |index| AnyCase::new(case(index)))))
    }

    fn boundaries(&self) -> Vec<AnyCase> {
        self.read(P::BOUNDARIES.as_bytes()).expect("the boundary cases are valid")
    }

    fn heaviest(&self) -> Option<AnyCase> {
        P::heaviest().map(AnyCase::new)
    }
}

impl dyn AnyGame {
    /// What a program is tested on by default.
    pub fn for_program(&self, seed: u64) -> AnyCases {
        self.cases(seed, Mix::ForProgram).expect("every game has this mix")
    }

    /// Some cases of the profile [`LARGEST`] that aim below this cost.
    pub fn largest(&self, seed: u64, count: u64, cost: u64) -> Vec<AnyCase> {
        let scale = Scale { cost, ..Scale::FULL };
        (0..count).map(|index| self.case_at(Some(LARGEST), seed, index, scale)).collect()
    }
}
