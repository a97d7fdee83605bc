//! Which series a check tries, and in what order.
//!
//! What a pass needs comes first, and the clock has no say in it: some cheap series, which find most
//! faults and shrink well, the puzzles, a tour of whole games, and the large positions. Most of the
//! rest are middling: faults in a table need some depth, and show on only a few positions in a hundred.

use super::Playable;
use crate::core::Options;

/// The lengths of the small series, cheap or middling, over and over.
const LENGTHS: [u64; 16] = [1, 1, 4, 1, 1, 6, 1, 1, 4, 1, 1, 6, 1, 1, 1, 18];
/// Another tour follows each time that this many small series have gone by.
const BETWEEN_TOURS: u64 = 64;
/// This many cheap series open a check. In a short one, it is a third of the small series.
const OPENING: u64 = 16;
/// The questions of a tour.
const TOUR: u64 = 36;
/// Where the solver cannot be told a depth, each question is as dear as a large one. The opening
/// and the tour are then this many times shorter.
const FIXED_DEPTH_SAVING: u64 = 3;
/// Each puzzle is asked to these depths.
const PUZZLE_DEPTHS: [u32; 2] = [2, 1];

/// With a depth, this many questions are large, or more if there are more starts.
const LARGE: u64 = 24;
/// Without a depth, at most one question in this many is large.
const LARGE_ONE_IN: u64 = 12;
/// With a depth and this many cases, some large questions have a follow-up at the full depth.
const PAIRS_FROM: u64 = 200;
const PAIRS: u64 = 6;

/// A series. Its `number` counts those of its kind.
#[derive(Clone, Copy)]
pub enum SeriesKind {
    /// A cheap one that goes first.
    Opening {
        number: u64,
    },
    Puzzle {
        start: u64,
        depth: u32,
    },
    Tour {
        length: u64,
        is_first: bool,
    },
    Large {
        number: u64,
    },
    /// Without a depth, a start that is solved to the end.
    Start {
        number: u64,
    },
    /// One of the given questions.
    Census {
        number: u64,
    },
    Small {
        number: u64,
    },
}

/// How many questions a check has of each kind.
#[derive(Clone, Default)]
pub struct PlanLayout {
    /// With a depth, the starts are among these.
    pub large: u64,
    pub starts: u64,
    /// The last few large ones have a follow-up.
    pub pairs: u64,
    puzzles: std::ops::Range<u64>,
    puzzle_questions: u64,
    /// In the first tour.
    pub tour: u64,
    /// In the small series and the later tours.
    small: u64,
    /// This one counts series.
    opening: u64,
    /// A check of this many cases has all that a pass needs, and little else.
    pub fewest_cases: u64,
}

impl PlanLayout {
    pub fn whole<R: Playable>(rules: &R, options: &Options) -> Self {
        let (cases, puzzles) = (options.cases(), rules.puzzles());
        let listed = rules.listed_starts().min(cases.div_ceil(2));
        let (large, starts, pairs) = match options.limit() {
            Some(_) => (LARGE.max(listed).min(cases), 0, PAIRS * u64::from(cases >= PAIRS_FROM)),
            None => (rules.cost().endgames.min(cases / LARGE_ONE_IN), listed, 0),
        };
        let is_fixed = rules.scope().is_depth_fixed;
        let saving = if is_fixed { FIXED_DEPTH_SAVING } else { 1 };
        let depths = match options.limit() {
            None => 0,
            Some(depth) if is_fixed || depth == 1 => 1,
            Some(_) => PUZZLE_DEPTHS.len() as u64,
        };
        let (all_puzzles, whole_tour) = ((puzzles.end - puzzles.start) * depths, TOUR / saving);
        let rest = cases - large - starts - pairs;
        let puzzle_questions = all_puzzles.min(rest / 2);
        let tour = whole_tour.min((rest - puzzle_questions) / 2);
        let fewest_cases = match options.limit() {
            Some(_) => LARGE.max(listed) + all_puzzles + all_puzzles.max(2 * whole_tour),
            None => rules.cost().endgames * LARGE_ONE_IN + listed,
        };
        let longest_opening = match options.limit() {
            Some(_) => OPENING / saving.pow(2),
            // The tour and the large questions then see little of the middle of a game.
            None => 2 * OPENING,
        };
        let small = Self::with_opening(rest - puzzle_questions - tour, longest_opening);
        Self { large, starts, pairs, puzzles, puzzle_questions, tour, fewest_cases, ..small }
    }

    /// Only small series, and the tours among them.
    pub fn small(cases: u64) -> Self {
        Self::with_opening(cases, OPENING)
    }

    fn with_opening(cases: u64, longest: u64) -> Self {
        let layout = Self { small: cases, ..Self::default() };
        Self { opening: layout.small_series().div_ceil(3).min(longest), ..layout }
    }

    /// How many series there are, but for the census.
    pub(crate) fn len(&self) -> u64 {
        self.small_series() + self.puzzle_questions + self.tours() + self.large + self.starts
    }

    fn tours(&self) -> u64 {
        self.tour.min(1)
    }

    pub fn first_tour(&self) -> u64 {
        self.opening + self.puzzle_questions
    }

    /// The index of the first large series.
    pub fn first_large(&self) -> u64 {
        self.first_tour() + self.tours()
    }

    /// How many questions go before that.
    pub fn questions_before_large(&self) -> u64 {
        questions_before(self.opening).min(self.small) + self.puzzle_questions + self.tour
    }

    /// The series with this index, in a check whose census has `census` questions.
    pub fn kind(&self, mut index: u64, census: u64) -> SeriesKind {
        let mut among = |count: u64| {
            let number = Some(index).filter(|&index| index < count);
            index = index.saturating_sub(count);
            number
        };
        if let Some(number) = among(self.opening) {
            SeriesKind::Opening { number }
        } else if let Some(number) = among(self.puzzle_questions) {
            let count = self.puzzles.end - self.puzzles.start;
            let depth = PUZZLE_DEPTHS[(number / count) as usize];
            SeriesKind::Puzzle { start: self.puzzles.start + number % count, depth }
        } else if among(self.tours()).is_some() {
            SeriesKind::Tour { length: self.tour, is_first: true }
        } else if let Some(number) = among(self.large) {
            SeriesKind::Large { number }
        } else if let Some(number) = among(self.starts) {
            SeriesKind::Start { number }
        } else if let Some(number) = among(census) {
            SeriesKind::Census { number }
        } else if is_tour(self.opening + index) {
            SeriesKind::Tour { length: self.length(self.opening + index), is_first: false }
        } else {
            SeriesKind::Small { number: self.opening + index }
        }
    }

    /// How many series it takes to hold the small questions.
    pub fn small_series(&self) -> u64 {
        let (series, round) = (BETWEEN_TOURS + 1, questions_before(BETWEEN_TOURS + 1));
        let more = (0..series).filter(|&more| questions_before(more) < self.small % round);
        self.small / round * series + more.count() as u64
    }

    /// The questions of a small series.
    pub fn length(&self, number: u64) -> u64 {
        length(number).min(self.small - questions_before(number))
    }
}

fn is_tour(number: u64) -> bool {
    number % (BETWEEN_TOURS + 1) == BETWEEN_TOURS
}

fn length(number: u64) -> u64 {
    let place = (number % (BETWEEN_TOURS + 1)) as usize;
    if is_tour(number) { TOUR } else { LENGTHS[place % LENGTHS.len()] }
}

/// How many questions come before the small series that has the number `series`.
pub fn questions_before(series: u64) -> u64 {
    let (rounds, rest) = (series / (BETWEEN_TOURS + 1), series % (BETWEEN_TOURS + 1));
    rounds * (0..=BETWEEN_TOURS).map(length).sum::<u64>() + (0..rest).map(length).sum::<u64>()
}
