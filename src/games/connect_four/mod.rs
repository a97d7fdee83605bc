//! Connect Four, as Pascal Pons's benchmark scores and writes it.

mod bitboard;
mod draw;
mod fast;
mod faults;
mod format;
mod generate;
mod order;
mod pairing;
mod plain;
mod shrink;
mod state;

pub use faults::catalogue;
pub use plain::{CELLS, COLUMNS, Cell, ROWS, Rack, WIN, cells, lines};

use crate::cases::{Case, Dimension, Drawing, Form, Profile};
use crate::core::{Game, Score, digest, stream};

/// A game that is not over yet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ConnectFour {
    /// Columns, from 0 at the left.
    played: Vec<u8>,
    /// Whether only the sign of its value is asked for.
    weak: bool,
    /// The value that stood beside it in a file.
    stated: Option<Score>,
}

impl ConnectFour {
    /// Other moves, and the same question.
    fn with(&self, played: impl IntoIterator<Item = u8>) -> Self {
        Self { played: played.into_iter().collect(), weak: self.weak, stated: None }
    }

    fn empty_cells(&self) -> usize {
        CELLS - self.played.len()
    }

    /// The empty cells in each column.
    fn room(&self) -> [usize; COLUMNS] {
        let mut room = [ROWS; COLUMNS];
        self.played.iter().for_each(|&column| room[usize::from(column)] -= 1);
        room
    }
}

impl Case for ConnectFour {
    type Position = Rack;
    type Fast = fast::Rules;

    const NAME: &'static str = "connect-four";
    const ABOUT: &'static str = "Connect Four: seven columns of six, scored by how soon it is won";
    const PROFILES: &'static [Profile<Self>] = generate::PROFILES;
    const LIMITS: &'static [Dimension] = &[("empty cells", generate::MOST_EMPTY as u64)];
    const HAS_WEAK_FORM: bool = true;
    const COUNTABLE_PROFILE: Option<&'static str> = Some(generate::MIDDLE);
    const TUNED_NODES: std::ops::Range<u64> = 500..20_000;
    const DEFAULT_CASES: u64 = 2000;

    fn position(&self) -> Rack {
        self.played.iter().fold(Rack::default(), |rack, &column| rack.play(&column.into()))
    }

    fn cost(&self) -> u64 {
        generate::tree_size(self.room())
    }

    /// A careful move keeps the game open, and needs no search.
    fn lighter(&self) -> Option<Self> {
        let random = &mut stream(digest(&self.moves_in_digits()), 0);
        generate::careful_move(&self.position(), random).map(|column| self.after(&column))
    }

    fn successors(&self) -> Vec<Self> {
        let rack = self.position();
        let open = rack.moves().into_iter().filter(|column| !rack.play(column).is_over());
        open.map(|column| self.after(&column)).collect()
    }

    fn within(self, form: Form) -> Self {
        Self { weak: form.weak, ..self }
    }

    fn twins(&self) -> Vec<Self> {
        vec![self.with(self.played.iter().map(|column| COLUMNS as u8 - 1 - column))]
    }

    fn dimensions(&self) -> Vec<Dimension> {
        vec![("empty cells", self.empty_cells() as u64)]
    }
}
