//! Steps from a game to simpler ones. A game is simpler when fewer cells are empty.

use rand::RngExt;
use rustc_hash::FxHashSet;

use super::{COLUMNS, ConnectFour, Rack};
use crate::campaign::Shrink;
use crate::cases::Case;
use crate::core::{Game, Random};

/// Many changes to a full board make four in a row, so a few are tried.
const TRIES: usize = 20;

impl ConnectFour {
    fn is_legal(&self) -> bool {
        let play = |rack: Rack, &column: &u8| {
            rack.landing(column.into())?;
            Some(rack.play(&column.into())).filter(|next| !next.is_over())
        };
        self.played.iter().try_fold(Rack::default(), play).is_some()
    }

    /// With one move in another column, two moves swapped, or the last few taken back.
    fn changed(&self, random: &mut Random) -> Self {
        let (mut played, moves) = (self.played.clone(), self.played.len());
        let place = random.random_range(0..moves);
        match random.random_range(0..5) {
            0 => played.truncate(moves.saturating_sub(random.random_range(1..=2)).max(1)),
            1 | 2 => played[place] = random.random_range(0..COLUMNS as u8),
            _ => played.swap(place, random.random_range(0..moves)),
        }
        self.with(played)
    }
}

impl Shrink for ConnectFour {
    fn size(&self) -> Vec<u64> {
        vec![self.empty_cells() as u64]
    }

    /// Two moves come first. They keep the side to move, which a fault often depends on.
    fn smaller(&self) -> impl Iterator<Item = Self> {
        let (next, mut seen) = (self.successors(), FxHashSet::default());
        let further: Vec<Self> = next.iter().flat_map(Self::successors).collect();
        further.into_iter().filter(move |case| seen.insert(case.position())).chain(next)
    }

    fn varied(&self, random: &mut Random) -> Self {
        let changes = (0..TRIES).filter(|_| !self.played.is_empty()).map(|_| self.changed(random));
        let mut others = changes.filter(|case| case.played != self.played);
        others.find(Self::is_legal).unwrap_or_else(|| self.clone())
    }
}
