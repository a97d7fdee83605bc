//! Plays whole games, and asks just before what is worth seeing in them: each way to end, and each
//! move that is rare. A random position is seldom near either.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::draw::Draw;
use super::endings::GameEnd;
use super::games::Games;
use super::line::{Ending, Line};
use super::question::{EITHER, NAIVE, PRUNED, Question};
use super::walk::{Playable, SourceLine};
use crate::game::Side;
use crate::number::Number;
use crate::reference::{NO_LIMIT, Rules};

/// A question's tree has about this many leaves at most, unless it must be deeper to see its move.
const LEAVES: u64 = 400;
/// Of six questions, three are before an end, two before a rare move, and one anywhere.
const TURNS: [Aim; 6] = [Aim::End, Aim::Rare, Aim::End, Aim::Rare, Aim::End, Aim::Anywhere];

#[derive(Clone, Copy)]
enum Aim {
    End,
    Rare,
    Anywhere,
}

/// What a move showed. The rarer a mark is, the more its moves are worth asking about.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    /// The rules ran this line.
    Line(SourceLine),
    /// Who moved, and who moves next.
    Turn(Option<Player>, Option<Player>),
    /// The number of moves to choose from, by its logarithm.
    Width(u32),
    Gain(Size),
    /// The game ended with this score, on a move of this player that was or was not the only one.
    End(Size, Option<Player>, bool),
}

/// Whether it is the first.
type Player = bool;
/// A number's sign, and the logarithm of its size.
type Size = (i8, i16);

fn size(number: f64) -> Size {
    (i8::from(number > 0.0) - i8::from(number < 0.0), number.abs().log2().floor() as i16)
}

fn player(mover: Option<Side>) -> Option<Player> {
    mover.map(|side| side == Side::First)
}

/// One move of a game.
struct Sight<'a, R: Rules> {
    line: &'a Line<R>,
    ply: usize,
}

/// The moves that showed one mark, and how many questions they have had.
struct Sights<'a, R: Rules> {
    all: Vec<Sight<'a, R>>,
    asked: usize,
}

type Marks<'a, R> = BTreeMap<Mark, Sights<'a, R>>;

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

/// At most `count` questions. With `watches`, the lines that the rules run are marks too.
pub fn tour<R: Playable>(
    draw: &mut Draw<R>,
    count: usize,
    watches: bool,
) -> Result<Vec<Question<R>>, String> {
    let moves = count * draw.settings.effort.tour_moves;
    let Games { whole, variations, broken } = Games::play(draw, moves)?;
    if let Some(line) = broken {
        return Ok(vec![draw.where_broken(line)]);
    }
    let mut ends = ends(draw, whole.iter().chain(&variations));
    let mut rare = rare(draw, &whole, if watches { moves / 2 } else { 0 });
    let mut questions = Vec::new();
    for aim in TURNS.into_iter().cycle().take(count) {
        let sights = match aim {
            Aim::End => least_asked_end(&mut ends),
            Aim::Rare => rare.iter_mut().min_by_key(|it| it.all.len() * (1 + it.asked).pow(2)),
            Aim::Anywhere => None,
        };
        questions.extend(match sights {
            Some(sights) => sights.next_question(draw),
            None => anywhere(draw, &whole),
        });
    }
    Ok(questions)
}

fn note<'a, R: Rules>(marks: &mut Marks<'a, R>, mark: Mark, sight: Sight<'a, R>) {
    marks.entry(mark).or_insert(Sights { all: Vec::new(), asked: 0 }).all.push(sight);
}

/// The last move of each game that ended, the latest first. A score that fails counts as 0, and asking reports it.
fn ends<'a, R: Playable>(draw: &Draw<R>, games: impl Iterator<Item = &'a Line<R>>) -> Marks<'a, R> {
    let mut marks = Marks::new();
    for line in games.filter(|line| line.ending == Ending::GameOver) {
        let Some(last) = line.steps.last() else { continue };
        let score = draw.rules.score_after(&line.end.position).map_or(0.0, Number::to_f64);
        let mark = Mark::End(size(score), player(last.mover), last.width == 1);
        note(&mut marks, mark, Sight { line, ply: line.len() - 1 });
    }
    marks.values_mut().for_each(|sights| sights.all.sort_by_key(|sight| Reverse(sight.ply)));
    marks
}

/// The three results take turns, and so do the kinds of each.
fn least_asked_end<'b, 'a, R: Rules>(ends: &'b mut Marks<'a, R>) -> Option<&'b mut Sights<'a, R>> {
    let result = |mark: &Mark| if let Mark::End((sign, _), ..) = mark { sign + 1 } else { 0 };
    let mut asked = [0; 3];
    ends.iter().for_each(|(mark, sights)| asked[result(mark) as usize] += sights.asked);
    let key = |mark: &Mark, it: &Sights<R>| (asked[result(mark) as usize], it.asked, it.all.len());
    Some(ends.iter_mut().min_by_key(|(mark, sights)| key(mark, sights))?.1)
}

/// Every move by what it showed. The lines of the rules are looked at for about `watched` moves.
fn rare<'a, R: Playable>(
    draw: &mut Draw<R>,
    games: &'a [Line<R>],
    mut watched: usize,
) -> Vec<Sights<'a, R>> {
    let (rules, has_scores) = (draw.rules, draw.settings.limit().is_some());
    let mut marks = Marks::new();
    for line in games {
        let lines = (watched > 0).then(|| rules.lines_of(line.end.start, &line.end.choices));
        watched = watched.saturating_sub(line.len());
        let (mut lines, mut before) = (lines.into_iter().flatten(), None::<f64>);
        for (ply, step) in line.steps.iter().enumerate() {
            let score = has_scores.then(|| rules.score_after(line.position(ply + 1))).flatten();
            let score = score.map(Number::to_f64);
            let gain = score.zip(std::mem::replace(&mut before, score));
            let next = line.steps.get(ply + 1);
            let seen = [
                Some(Mark::Width(step.width.ilog2())),
                next.map(|next| Mark::Turn(player(step.mover), player(next.mover))),
                next.and(gain).map(|(after, before)| Mark::Gain(size(after - before))),
            ];
            let ran = lines.next().into_iter().flatten().map(Mark::Line);
            for mark in ran.chain(seen.into_iter().flatten()) {
                note(&mut marks, mark, Sight { line, ply });
            }
        }
    }
    // The lines of one branch show the same moves, and count as one mark.
    let moves =
        |it: &Sights<R>| Vec::from_iter(it.all.iter().map(|it| (&raw const *it.line, it.ply)));
    let mut distinct = rustc_hash::FxHashSet::default();
    let mut all = Vec::from_iter(marks.into_values().filter(|it| distinct.insert(moves(it))));
    all.iter_mut().for_each(|sights| sights.all.shuffle(&mut draw.random));
    all
}

impl<R: Playable> Sights<'_, R> {
    fn next_question(&mut self, draw: &mut Draw<R>) -> Option<Question<R>> {
        let approach = APPROACHES[self.asked % APPROACHES.len()];
        let sight = &self.all[self.asked % self.all.len()];
        self.asked += 1;
        sight.question(draw, approach)
    }
}

fn anywhere<R: Playable>(draw: &mut Draw<R>, games: &[Line<R>]) -> Option<Question<R>> {
    let line = games.choose(&mut draw.random)?;
    let ply = *line.turns().choose(&mut draw.random)?;
    let past = draw.random.random_range(0..=2);
    Sight { line, ply }.question(draw, Approach { back: 0, past })
}

impl<R: Playable> Sight<'_, R> {
    /// It goes less far back where the move would otherwise be out of reach.
    fn question(&self, draw: &Draw<R>, Approach { back, past }: Approach) -> Option<Question<R>> {
        let (&Self { line, ply }, rules, settings) = (self, draw.rules, draw.settings);
        let turns = Vec::from_iter(line.turns().into_iter().filter(|&turn| turn <= ply));
        let nearest = &turns[turns.len().saturating_sub(back + 1)..];
        let reach = |from: usize| line.depth_of(from, ply + 1 - from).max(1);
        let question = if settings.limit().is_some() {
            let least = rules.scope().least_depth;
            // Even in a wide game, a move and its reply are worth their cost.
            let deepest =
                |from| line.depth_within(from, LEAVES).max(least).max(2).min(settings.depth);
            let from =
                *nearest.iter().find(|&&from| reach(from) <= deepest(from)).or(turns.last())?;
            let depth = reach(from).saturating_add(past).min(deepest(from));
            let depth = depth.max(reach(from)).max(least).min(settings.depth);
            let is_small = depth <= line.depth_within(from, LEAVES);
            Question::new(line.walk(from), depth, if is_small { EITHER } else { PRUNED })
        } else {
            let fits = |question: &Question<R>| {
                question.truth(rules, settings, draw.budget.with_nodes(LEAVES)).is_ok()
            };
            nearest
                .iter()
                .map(|&from| Question::new(line.walk(from), NO_LIMIT, NAIVE))
                .find(fits)?
        };
        let is_last = line.ending == Ending::GameOver && ply + 1 == line.len();
        let sees_end = is_last && reach(question.walk.moves.len()) <= question.depth;
        let score = sees_end.then(|| rules.score_after(&line.end.position)).flatten();
        let end = score.map(|score| GameEnd::new(score, line.len()));
        Some(question.before(end)).filter(|question| question.depth > 0)
    }
}
