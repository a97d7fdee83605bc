//! Moves as the search handles them: short codes, listed with a rank and tried best first.

/// A move in the encoding of some [`FastRules`](super::FastRules).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveCode(pub u32);

/// A part of a position's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The moves that score, which often cause a cut-off.
    Scoring,
    /// All the others.
    Quiet,
}

impl Stage {
    /// Both stages, in the order in which they are searched.
    pub const ALL: [Self; 2] = [Self::Scoring, Self::Quiet];
}

/// A move and its rank in one word, which sorts the highest rank first and then the lowest code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(u64);

impl Ranked {
    fn new(mv: MoveCode, rank: u32) -> Self {
        Self(u64::from(!rank) << 32 | u64::from(mv.0))
    }

    fn code(self) -> MoveCode {
        MoveCode(self.0 as u32)
    }

    fn rank(self) -> u32 {
        !((self.0 >> 32) as u32)
    }
}

/// The moves of every node on the current line, as one stack, so that no node allocates.
#[derive(Debug, Default)]
pub struct MoveList(Vec<Ranked>);

impl MoveList {
    /// Adds a move. A higher rank marks a more promising one. The search adds a history count
    /// of up to 65,535 to it.
    #[inline]
    pub fn push(&mut self, mv: MoveCode, rank: u32) {
        self.0.push(Ranked::new(mv, rank));
    }

    /// The moves in the order of generation.
    pub fn codes(&self) -> impl Iterator<Item = MoveCode> {
        self.0.iter().map(|ranked| ranked.code())
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn get(&self, index: usize) -> MoveCode {
        self.0[index].code()
    }

    /// Forgets the moves from `len` on.
    pub fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    /// Ranks the moves from `start` on anew, and gives the best.
    #[inline]
    pub(super) fn rank_from(
        &mut self,
        start: usize,
        rank: impl Fn(MoveCode, u32) -> u32,
    ) -> Option<MoveCode> {
        let ranked = self.0[start..].iter_mut().map(|mv| {
            *mv = Ranked::new(mv.code(), rank(mv.code(), mv.rank()));
            *mv
        });
        ranked.min().map(Ranked::code)
    }

    /// Sorts the moves from `start` on, best first.
    #[inline]
    pub fn sort_from(&mut self, start: usize) {
        self.0[start..].sort_unstable();
    }
}
