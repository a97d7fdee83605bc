//! Builds the tree that proves a finding: a few lines of play, and the other moves along them.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::Artist;
use crate::core::{Budget, Fork, Frame, Number, Searching, Side, Track, sentence};
use crate::draw::{Playable, Walk};
use crate::judge::{Calls, TraceView};
use crate::reference::{LineMove, Mover, Node, Rules};

/// A line is drawn for at most this many moves.
const LONGEST: usize = 9;
/// A node lists at most this many of the moves that lie on no line.
const MOST_TWIGS: usize = 6;

/// A move in a tree.
pub struct Twig<'a, R: Rules> {
    pub from: &'a Spot<R>,
    /// Its place among the moves that are tried there.
    pub choice: usize,
    pub mv: &'a R::Move,
}

/// What is true after a move.
pub struct Worth {
    /// The more, the better for the first player.
    pub rank: Number,
    pub words: String,
}

/// A node, and how the game came to it.
#[derive(Clone)]
pub struct Spot<R: Rules> {
    pub walk: Walk<R>,
    pub node: Node<R::Position>,
}

impl<R: Playable> Spot<R> {
    pub fn new(walk: &Walk<R>, depth: u32) -> Self {
        Self { walk: walk.clone(), node: Node::root(walk.position.clone(), depth) }
    }

    pub fn then(&self, LineMove { choice, mv, after }: &LineMove<R::Position, R::Move>) -> Self {
        Self { walk: self.walk.then(*choice, mv, after.position.clone()), node: after.clone() }
    }

    /// After the move in this place among those that are tried.
    pub fn choosing(&self, rules: &R, choice: usize) -> Option<Self> {
        let mv = rules.turn_at(&self.node).ok()?.1.into_iter().nth(choice)?;
        Some(self.then(&LineMove { choice, after: rules.play(&self.node, &mv).ok()?, mv }))
    }
}

pub type Line<R> = (Track, Vec<<R as Rules>::Move>);

pub struct Sketch<'a, R: Rules> {
    pub artist: &'a Artist<'a, R>,
    pub lines: Vec<Line<R>>,
    pub name: &'a dyn Fn(&Twig<R>) -> String,
    /// It is given in a side's view. There is none once the time is up.
    pub worth: &'a dyn Fn(&Twig<R>, Side) -> Option<Worth>,
    pub view: TraceView,
    pub calls: Option<&'a Calls>,
    /// The moves to the first wrong node.
    pub wrong: Option<Vec<R::Move>>,
    /// Once it is spent, only the moves on a line are looked into.
    pub budget: Budget<'a>,
}

/// Where a node is in a trace.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Traced {
    Unknown,
    /// A root that the search does not report.
    Above,
    At(usize),
    Never,
}

/// A node, with what it is ordered by.
struct Child {
    fork: Fork,
    rank: Option<Number>,
    traced: Traced,
}

impl<R: Playable> Sketch<'_, R> {
    /// The root has this board, and is worth this much.
    pub fn tree(&self, root: &Spot<R>, board: Frame, worth: String) -> Fork {
        let traced = self.calls.map_or(Traced::Unknown, |_| Traced::Above);
        let fork = Fork { board: Some(board), worth, ..Fork::default() };
        self.grown(fork, root, &[], traced)
    }

    /// Adds what lies below a node on a line.
    fn grown(&self, mut fork: Fork, spot: &Spot<R>, path: &[R::Move], traced: Traced) -> Fork {
        let rules = self.artist.rules;
        let (mover, moves) = rules.turn_at(&spot.node).unwrap_or((Mover::Nobody, Vec::new()));
        // A call is known by its position's text, which a pass may leave as it is.
        let is_clear = self.calls.is_some() && self.has_distinct_texts(spot);
        let own = if is_clear { self.innermost(traced, spot) } else { traced };
        (fork.turn, fork.call) = (self.turn(spot, &mover), self.call(own));
        let traced = if is_clear { own } else { Traced::Unknown };
        fork.is_first_wrong = self.wrong.as_deref() == Some(path);
        let track = |mv: &R::Move| {
            let goes_on =
                |line: &&Line<R>| line.1.starts_with(path) && line.1.get(path.len()) == Some(mv);
            self.lines.iter().filter(goes_on).map(|line| line.0).min()
        };
        let mut twigs = Vec::from_iter(
            moves
                .iter()
                .enumerate()
                .map(|(choice, mv)| (track(mv), Twig { from: spot, choice, mv })),
        );
        if path.len() == LONGEST || twigs.iter().all(|it| it.0.is_none()) && !fork.is_first_wrong {
            return fork;
        }
        // The lines go first, so that they have their values before the time is up.
        twigs.sort_by_key(|(track, _)| (track.is_none(), *track));
        let side = mover.side().unwrap_or_default();
        let child =
            |(track, twig): &(Option<Track>, Twig<R>)| self.child(twig, *track, side, path, traced);
        let (lines, mut others): (Vec<_>, Vec<_>) =
            twigs.iter().filter_map(child).partition(|child| child.fork.board.is_some());
        others.sort_by_key(|child| Reverse(child.rank.map(|rank| side.sees(rank))));
        others.truncate(MOST_TWIGS);
        // A window narrows from one call to the next, so the calls stand in their own order.
        others.sort_by_key(|child| child.traced);
        fork.children = lines.into_iter().chain(others).map(|child| child.fork).collect();
        Fork { more: moves.len() - fork.children.len(), ..fork }
    }

    /// A move that is on no line is left out if its worth is not known.
    fn child(
        &self,
        twig: &Twig<R>,
        track: Option<Track>,
        side: Side,
        path: &[R::Move],
        above: Traced,
    ) -> Option<Child> {
        let rules = self.artist.rules;
        let is_wanted = track.is_some() || self.budget.check().is_ok();
        let after = is_wanted.then(|| rules.play(&twig.from.node, twig.mv).ok())??;
        let spot = twig.from.then(&LineMove { choice: twig.choice, mv: twig.mv.clone(), after });
        let view = self.view.at(rules.side(&spot.node.position).unwrap_or(!side));
        let (worth, traced) = ((self.worth)(twig, view), self.below(above, &spot));
        let (rank, worth) = worth.map(|it| (it.rank, it.words)).unzip();
        let (name, worth) = ((self.name)(twig), worth.unwrap_or_default());
        let fork = Fork { name, worth, call: self.call(traced), ..Fork::default() };
        let Some(track) = track else { return rank.map(|_| Child { fork, rank, traced }) };

        let mut board = self.artist.draw(&spot.walk);
        if let (Frame::Grid(before), Frame::Grid(after)) =
            (self.artist.draw(&twig.from.walk), &mut board)
        {
            let landing = before.landing(after);
            // A move of neither line gets both signs, which have no colour.
            after.played.extend(landing.iter().filter(|_| track != Track::Best));
            after.best.extend(landing.iter().filter(|_| track != Track::Played));
        }
        let path = [path, std::slice::from_ref(twig.mv)].concat();
        let fork = self.grown(Fork { track, board: Some(board), ..fork }, &spot, &path, traced);
        Some(Child { fork, rank, traced })
    }

    fn turn(&self, spot: &Spot<R>, mover: &Mover) -> String {
        match mover.side() {
            Some(side) => format!("{} to move", sentence(&self.artist.side_name(side))),
            None if *mover != Mover::Nobody => "Chance to move".to_owned(),
            None if self.artist.rules.is_over(&spot.node.position) => "The game is over".to_owned(),
            None => "No depth is left".to_owned(),
        }
    }

    /// The last call for a node that a traced call made itself.
    fn below(&self, above: Traced, spot: &Spot<R>) -> Traced {
        let (Calls { trace, .. }, place) = match (self.calls, above) {
            (Some(calls), Traced::Above) => (calls, None),
            (Some(calls), Traced::At(place)) => (calls, Some(place)),
            _ => return Traced::Unknown,
        };
        let text = self.artist.rules.show(&spot.node.position);
        let is_whole =
            place.map_or(trace.visits.len() < trace.most, |it| trace.whole(it).is_some());
        let has_calls = trace.below(place).next().is_some();
        let is_over = || self.artist.rules.is_over(&spot.node.position);
        match trace.below(place).filter(|(_, visit)| visit.text == text).last() {
            Some((place, _)) => Traced::At(place),
            // A search may score a leaf with no call.
            None if is_whole && has_calls && !is_over() => Traced::Never,
            None => Traced::Unknown,
        }
    }

    fn has_distinct_texts(&self, Spot { node, .. }: &Spot<R>) -> bool {
        let rules = self.artist.rules;
        let moves = rules.turn_at(node).map_or(Vec::new(), |turn| turn.1);
        let below = rules.play_all(&Vec::from_iter(moves.iter().map(|mv| (node, mv))));
        let positions = below.iter().flatten().chain([node]).map(|it| &it.position);
        BTreeSet::from_iter(rules.show_all(&Vec::from_iter(positions))).len() == moves.len() + 1
    }

    /// A search may call itself on the same position, as under a wider window.
    fn innermost(&self, traced: Traced, spot: &Spot<R>) -> Traced {
        match self.below(traced, spot) {
            again @ Traced::At(_) => self.innermost(again, spot),
            _ => traced,
        }
    }

    fn call(&self, traced: Traced) -> Option<Searching> {
        let Traced::At(place) = traced else {
            return (traced == Traced::Never).then_some(Searching::CutOff);
        };
        let visit = &self.calls?.trace.visits[place];
        let returned = visit.result.map_or("nothing".to_owned(), |result| result.to_string());
        Some(Searching::Called { window: visit.window.to_string(), returned })
    }
}
