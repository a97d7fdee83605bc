//! Plays whole games, and asks just before what is worth seeing in them: each way to end, and each
//! move that is rare. A random position is seldom near either.

use std::cmp::Reverse;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::marks::{KnownOfMoves, MarkedMoves, MoveInGame};
use super::{
    Draw, EITHER, GameEnd, Games, Line, LineEnd, NAIVE, PRUNED, Playable, Question, Setup,
    TourLength, marks,
};
use crate::core::NO_LIMIT;

/// A question's tree has about this many leaves at most, unless it must be deeper to see its move.
const LEAVES: u64 = 400;
/// Rare moves are sought in this many of the games in which a player was cornered.
const CORNERED: usize = 4;
/// More replies than this make a move no better to ask about.
const REPLIES: u64 = 6;
/// Of six questions, three are before an end, two before a rare move, and one anywhere.
const TURNS: [Aim; 6] = [Aim::End, Aim::Rare, Aim::End, Aim::Rare, Aim::End, Aim::Anywhere];

#[derive(Clone, Copy)]
enum Aim {
    End,
    Rare,
    Anywhere,
}

/// How a question stands to its move: the solver's turns before it, and the depth past it.
#[derive(Clone, Copy)]
struct Approach {
    back: usize,
    past: u32,
}

/// The questions about one mark take these in turn. A search may treat a move differently at its
/// root, at its horizon, and as the other side's.
const APPROACHES: [Approach; 6] = [
    Approach { back: 0, past: 1 },
    Approach { back: 1, past: 0 },
    Approach { back: 0, past: 0 },
    Approach { back: 1, past: 1 },
    Approach { back: 2, past: u32::MAX },
    Approach { back: 0, past: u32::MAX },
];

/// The first tour may play this many times its moves, in search of an ending.
const PERSISTENCE: usize = 4;

/// At most `count` questions. With `watches`, the lines that the rules run are marks too.
pub fn tour<R: Playable>(
    draw: &mut Draw<R>,
    count: usize,
    is_first: bool,
    watches: bool,
) -> Result<Vec<Question<R>>, String> {
    let least = count * draw.setup.rules.cost().tour_moves;
    let moves = TourLength { least, most: if is_first { least * PERSISTENCE } else { least } };
    let mut games = Games::play(draw, moves)?;
    if let Some(line) = games.broken.take() {
        return Ok(vec![draw.where_broken(line)]);
    }
    let mut results = marks::ends(games.ended());
    let known = KnownOfMoves { score: draw.setup.options.limit().is_some(), lines: watches };
    let searched = games.whole.iter().chain(games.cornered.iter().take(CORNERED));
    let mut rare = marks::moves(draw.setup.rules, searched, known);
    for marked in &mut rare {
        marked.all.shuffle(&mut draw.random);
        // A wrong bound shows only where there is a choice of replies to prune.
        marked.all.sort_by_cached_key(|one| Reverse(one.replies().min(REPLIES)));
    }

    let mut questions: Vec<Question<R>> = Vec::new();
    for aim in TURNS.into_iter().cycle().take(count) {
        let marked = match aim {
            // The results take turns, and so do the ways to reach each.
            Aim::End => (results.iter_mut())
                .min_by_key(|ways| ways.iter().map(|way| way.asked).sum::<usize>())
                .and_then(|ways| ways.iter_mut().min_by_key(|way| (way.asked, way.all.len()))),
            // The rarer a mark is, the more questions it gets.
            Aim::Rare => rare.iter_mut().min_by_key(|it| it.all.len() * (1 + it.asked).pow(2)),
            Aim::Anywhere => None,
        };
        let is_new = |new: &Question<R>| {
            let key = |it: &Question<R>| (it.walk.start, it.depth);
            !questions
                .iter()
                .any(|old| key(old) == key(new) && old.walk.choices == new.walk.choices)
        };
        let question = marked.and_then(|marked| marked.next_question(draw)).filter(is_new);
        questions.extend(question.or_else(|| anywhere(draw, &games.whole)));
    }
    Ok(questions)
}

impl<R: Playable> MarkedMoves<'_, R> {
    fn next_question(&mut self, draw: &mut Draw<R>) -> Option<Question<R>> {
        let approach = APPROACHES[self.asked % APPROACHES.len()];
        let one = &self.all[self.asked % self.all.len()];
        self.asked += 1;
        one.question(draw, approach)
    }
}

fn anywhere<R: Playable>(draw: &mut Draw<R>, games: &[Line<R>]) -> Option<Question<R>> {
    let line = games.choose(&mut draw.random)?;
    let ply = *line.turns().choose(&mut draw.random)?;
    let past = draw.random.random_range(0..=2);
    MoveInGame { line, ply }.question(draw, Approach { back: 0, past })
}

impl<R: Playable> MoveInGame<'_, R> {
    fn replies(&self) -> u64 {
        self.line.widths(self.ply + 1).next().unwrap_or(0)
    }

    /// It goes less far back where the move would otherwise be out of reach.
    fn question(&self, draw: &Draw<R>, Approach { back, past }: Approach) -> Option<Question<R>> {
        let (&Self { line, ply }, setup @ Setup { rules, options }) = (self, draw.setup);
        let turns = Vec::from_iter(line.turns().into_iter().filter(|&turn| turn <= ply));
        let nearest = &turns[turns.len().saturating_sub(back + 1)..];
        let reach = |from: usize| line.depth_of(from, ply + 1 - from).max(1);
        let question = if options.limit().is_some() {
            let least = rules.scope().least_depth;
            // Even in a wide game, a move and its reply are worth their cost.
            let deepest =
                |from| line.depth_within(from, LEAVES).max(least).max(2).min(options.reach());
            let from =
                *nearest.iter().find(|&&from| reach(from) <= deepest(from)).or(turns.last())?;
            let depth = reach(from).saturating_add(past).min(deepest(from));
            let depth = depth.max(reach(from)).max(least).min(options.reach());
            let is_small = depth <= line.depth_within(from, LEAVES);
            Question::new(line.walk(from), depth, if is_small { EITHER } else { PRUNED })
        } else {
            let fits = |question: &Question<R>| {
                question.truth(setup, draw.budget.with_nodes(LEAVES)).is_ok()
            };
            nearest
                .iter()
                .map(|&from| Question::new(line.walk(from), NO_LIMIT, NAIVE))
                .find(fits)?
        };
        let is_last = line.ending == LineEnd::GameOver && ply + 1 == line.len();
        let sees_end = is_last && reach(question.walk.moves.len()) <= question.depth;
        let end = line.score.filter(|_| sees_end).map(|score| GameEnd::new(score, line.len()));
        Some(question.before(end)).filter(|question| question.depth > 0)
    }
}
