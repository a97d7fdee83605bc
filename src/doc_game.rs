use prunecheck::{Game, Score, Side};

/// The players take turns to take a coin from either end of a row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Coins {
    pub row: Vec<Score>,
    /// What the first player has taken, less what the second has.
    pub lead: Score,
    pub side: Side,
}

impl Coins {
    pub fn new(row: &[Score]) -> Self {
        Self { row: row.to_vec(), lead: 0, side: Side::First }
    }

    /// The row as one number. Each coin is worth from 1 to 9, so it makes one digit.
    pub fn digits(&self) -> u64 {
        self.row.iter().fold(0, |digits, &coin| digits * 10 + coin as u64)
    }
}

impl Default for Coins {
    fn default() -> Self {
        Self::new(&[3, 9, 1, 2, 8, 4, 7, 5])
    }
}

impl Game for Coins {
    /// The coin's place in the row.
    type Move = usize;

    fn side_to_move(&self) -> Side {
        self.side
    }

    fn moves(&self) -> Vec<usize> {
        (0..self.row.len()).filter(|&at| at == 0 || at + 1 == self.row.len()).collect()
    }

    fn play(&self, &at: &usize) -> Self {
        let mut row = self.row.clone();
        let lead = self.lead + row.remove(at) * self.side.sign();
        Self { row, lead, side: !self.side }
    }

    fn score(&self) -> Score {
        self.lead
    }
}

/// A search that is right. Its values are those of the side to move.
pub fn negamax(coins: &Coins, depth: u32, mut alpha: Score, beta: Score) -> Score {
    if depth == 0 || coins.row.is_empty() {
        return coins.lead * coins.side.sign();
    }
    for mv in coins.moves() {
        alpha = alpha.max(-negamax(&coins.play(&mv), depth - 1, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}
