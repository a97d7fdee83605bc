//! The generated cases that a seed and a profile's name choose.

use super::{Outcome, bad_input};
use crate::cases::Generator;
use crate::contest::Problem;
use crate::text::escaped;

/// That of the profile, or of the default mix if none is named.
pub fn generator<P: Problem>(seed: u64, profile: Option<&str>) -> Outcome<Generator<P>> {
    let Some(name) = profile else { return Ok(Generator::mixed(seed)) };
    Generator::of_profile(seed, name).ok_or_else(|| {
        let known: Vec<&str> = P::PROFILES.iter().map(|profile| profile.name).collect();
        bad_input(format_args!(
            "{} has no profile \"{}\"; it has {}",
            P::NAME,
            escaped(name),
            known.join(", ")
        ))
    })
}

/// The same choice in words, for a report.
pub(super) fn drawn_from(seed: u64, profile: Option<&str>) -> String {
    match profile {
        Some(name) => format!("seed {seed}, profile {name}"),
        None => format!("seed {seed}, the default mix"),
    }
}
