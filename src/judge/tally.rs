//! The wins that a player took, and the losses that it stopped.

use std::fmt::{self, Display};

use crate::core::{counted, grouped, listed};

/// No player is asked to see further than this many moves.
pub const DEEPEST: u32 = 12;

/// Each is counted under the moves that it takes to see it.
pub type ByDepth = [u32; DEEPEST as usize + 1];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: ByDepth,
    pub stops: ByDepth,
    /// How often a lost game was lost sooner than it need have been.
    pub quick_losses: u32,
    /// Whether nothing but the moves was checked.
    pub is_of_player: bool,
    /// Whether every position that the player can meet was asked.
    pub is_whole: bool,
    /// Whether the player was said to see further than [`DEEPEST`].
    pub is_cut_short: bool,
    /// Whether one move was wrong, and never again.
    pub was_once_wrong: bool,
}

impl Tally {
    pub fn kept(&self) -> u32 {
        self.wins.iter().chain(&self.stops).sum()
    }

    pub fn deepest(&self) -> u32 {
        (0..=DEEPEST)
            .rfind(|&depth| self.wins[depth as usize] + self.stops[depth as usize] > 0)
            .unwrap_or(0)
    }
}

/// Such as "It took 30 wins (18 in 1 move and 12 in 3) and stopped 21 losses (21 in 2 moves)".
impl Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |counts: &ByDepth, one: &str, many: &str| {
            let met = counts.iter().enumerate().filter(|&(_, &count)| count > 0);
            let mut parts = Vec::from_iter(
                met.map(|(moves, &count)| format!("{} in {moves}", grouped(count.into()))),
            );
            let unit = if counts[1] > 0 { " move" } else { " moves" };
            let Some(first) = parts.first_mut() else { return format!("no {one}") };
            *first += unit;
            let all = counts.iter().sum::<u32>() as usize;
            format!("{} ({})", counted(all, one, many), listed(&parts, "and"))
        };
        write!(
            f,
            "It took {} and stopped {}",
            count(&self.wins, "win", "wins"),
            count(&self.stops, "loss", "losses")
        )
    }
}
