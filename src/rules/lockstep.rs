//! Plays the user's game and the model side by side.

use std::collections::BTreeSet;
use std::fmt::Debug;

use super::{Bands, Key, Notation, Scores, Squares, tokens};
use crate::boards::{BoardMove, BuiltIn};
use crate::core::{Dialect, Discrepancy, Model, Side, Topic, Verdict, counted, shortened};
use crate::draw::{Playable, Walk};
use crate::judge::AskError;
use crate::players::Arena;
use crate::reference::{Leaf, Mover, Node, Rules};

/// Each move is played with this depth, so that a score that adds the depth left is the same for
/// every win. At 1 the client would not keep the position.
const DEPTH: u32 = 2;
const NAME_WIDTH: usize = 40;
/// Some programs have a king castle by taking its own rook.
const CASTLING: [[&str; 2]; 4] =
    [["e1h1", "e1g1"], ["e1a1", "e1c1"], ["e8h8", "e8g8"], ["e8a8", "e8c8"]];

/// Some moves, and the key of each.
type Keyed<R> = (Vec<<R as Rules>::Move>, Vec<Key>);

/// One position of both games.
#[derive(Clone)]
pub struct Pair<R: Rules, M: Rules> {
    pub walk: Walk<R>,
    at: Leaf,
    pub model: Node<M::Position>,
    /// The moves that led to it, but for passes.
    pub keys: Vec<Key>,
    /// The model's positions on the way.
    seen: Vec<u64>,
    /// The passes of the user's game since the last move.
    pub passes: u32,
}

impl<R: Rules, M: Rules> Pair<R, M> {
    fn own(&self) -> Node<R::Position> {
        Node { position: self.walk.position.clone(), at: self.at }
    }
}

pub struct Lockstep<'a, R: Rules, M: Rules> {
    pub own: &'a R,
    pub model: &'a M,
    pub name: &'a str,
    /// Whether the model is one of ours, and not a second game of the user's.
    pub is_built_in: bool,
    pub start: Pair<R, M>,
    own_notation: Notation,
    model_notation: Notation,
    /// The side that the user's game calls the model's first player.
    pub first: Side,
    pub has_passes: bool,
    /// Whether the two games name their opening moves by the same numbers.
    pub is_numbered_alike: bool,
}

impl<'a, R: Playable, M: Arena> Lockstep<'a, R, M> {
    /// `built_in` is the model again, if it is one of ours.
    pub fn new(own: &'a R, model: &'a M, built_in: Option<&'a BuiltIn>) -> Result<Self, String> {
        let (is_built_in, name) =
            (built_in.is_some(), built_in.map_or("the other game", |game| &game.name));
        let by_squares =
            built_in.filter(|game| [Model::Othello, Model::Chess].contains(&game.model));
        let (walk, root) = (Walk::at_start(own, 0)?, Node::root(model.start(0)?, DEPTH));
        let mut own_names = names(&own.moves(&walk.position));
        let mut model_names = names(&model.moves(&root.position));
        own_names.sort();
        model_names.sort();
        let (own_notation, model_notation) =
            match (Notation::of(&own_names), Notation::of(&model_names)) {
                _ if let Some(game) = by_squares => {
                    let squares = Squares::fitting(game, &own_names);
                    let example = own_names.first().map_or("no move", String::as_str);
                    (
                        Notation::by(squares.ok_or_else(|| unreadable(name, example))?),
                        Notation::BY_NAME,
                    )
                }
                _ if !is_built_in && own_names == model_names => {
                    (Notation::BY_NAME, Notation::BY_NAME)
                }
                (Some(own), Some(model)) if own.len() == model.len() => (own, model),
                (None, _) | (_, None) if own_names.len() == model_names.len() => {
                    return Err(unreadable(name, &own_names[0]));
                }
                // The moves differ at once.
                _ => (Notation::BY_NAME, Notation::BY_NAME),
            };
        let numbers = |names: &[String]| BTreeSet::from_iter(names.iter().map(|name| tokens(name)));
        let is_numbered_alike = numbers(&own_names) == numbers(&model_names)
            || built_in.is_some_and(|game| game.model == Model::Chess);
        let first = match own.turn(&walk.position) {
            Ok((Mover::Player(side), _)) if is_built_in => side,
            _ => Side::First,
        };
        let start =
            Pair { walk, at: root.at, model: root, keys: Vec::new(), seen: Vec::new(), passes: 0 };
        let has_passes = by_squares.is_some_and(|game| game.model == Model::Othello);
        Ok(Self {
            own,
            model,
            name,
            is_built_in,
            start,
            own_notation,
            model_notation,
            first,
            has_passes,
            is_numbered_alike,
        })
    }

    /// Compares the end and the turn. Gives the scores if the game is over.
    pub fn glance(&self, pair: &Pair<R, M>) -> Result<Option<Scores>, AskError> {
        let own = self.own.turn(&pair.walk.position)?.0;
        let model = match self.model.turn(&pair.model.position)?.0 {
            Mover::Player(side) => Mover::Player(self.first.calls(side)),
            mover => mover,
        };
        match (&own, &model) {
            (Mover::Nobody, Mover::Nobody) if !pair.keys.is_empty() => {
                let model = self.first.sees(self.model.score(&pair.model)?);
                Ok(Some(Scores { own: self.own.score(&pair.own())?, model }))
            }
            (Mover::Chance(_), Mover::Chance(_)) => Ok(None),
            _ if own == model => Ok(None),
            _ => {
                let slip = match (&own, &model) {
                    (_, Mover::Nobody) => {
                        "The game is over, but your rules go on. Look at how they find a win or a draw."
                    }
                    (Mover::Nobody, _) => "Your rules end the game here, but it goes on.",
                    _ => "Your rules give the turn to the wrong side.",
                };
                let failure = Discrepancy::new(
                    Verdict::RulesDiffer,
                    state(&model, &own),
                    state(&own, &model),
                );
                Err(self.differs(pair, failure, slip))
            }
        }
    }

    pub fn key(&self, mv: &M::Move) -> Key {
        self.model_notation.key(&format!("{mv:?}"))
    }

    /// The moves of both games, and the keys of each.
    pub fn moves(&self, pair: &Pair<R, M>) -> Result<(Keyed<R>, Keyed<M>), AskError> {
        let own_moves = self.own.turn(&pair.walk.position)?.1;
        let model_moves = self.model.turn(&pair.model.position)?.1;
        let model_keys = Vec::from_iter(model_moves.iter().map(|mv| self.key(mv)));
        let own_keys = own_moves.iter().map(|mv| self.own_key(mv, &model_keys)).collect();
        Ok(((own_moves, own_keys), (model_moves, model_keys)))
    }

    /// That of a user's move, where the model's moves have these.
    pub fn own_key(&self, mv: &R::Move, model_keys: &[Key]) -> Key {
        let key = self.own_notation.key(&format!("{mv:?}"));
        let castling = CASTLING.iter().find(|names| key == Key::Named(names[0].to_owned()));
        let castling = castling.filter(|_| !model_keys.contains(&key));
        castling.map_or(key, |names| Key::Named(names[1].to_owned()))
    }

    pub fn is_own_pass(&self, mv: &R::Move) -> bool {
        self.own_key(mv, &[]) == Key::Named(format!("{:?}", BoardMove::Pass))
    }

    /// Compares the moves, and plays those in the places that are picked from their keys. A position
    /// that a right game may call a draw is left out.
    pub fn successors(
        &self,
        pair: &Pair<R, M>,
        pick: impl FnOnce(&[Key]) -> Vec<usize>,
    ) -> Result<Vec<Pair<R, M>>, AskError> {
        let ((own_moves, own_keys), (model_moves, model_keys)) = self.moves(pair)?;
        self.compare_moves(pair, &own_keys, &model_keys)?;

        let chosen = pick(&own_keys);
        let own_from = Node { at: Leaf { depth: DEPTH, ..pair.at }, ..pair.own() };
        let model_from = Node { at: Leaf { depth: DEPTH, ..pair.model.at }, ..pair.model.clone() };
        let counterpart = |&choice: &usize| {
            let place = model_keys.iter().position(|key| *key == own_keys[choice]);
            (&model_from, &model_moves[place.expect("the moves agree")])
        };
        let own_plays =
            Vec::from_iter(chosen.iter().map(|&choice| (&own_from, &own_moves[choice])));
        let own_next = self.own.play_all(&own_plays)?;
        let model_next = self.model.play_all(&Vec::from_iter(chosen.iter().map(counterpart)))?;
        let pair_of = |((choice, Node { position, at }), model): ((usize, Node<_>), _)| Pair {
            walk: pair.walk.then(choice, &own_moves[choice], position),
            at,
            model,
            passes: 0,
            keys: pair.keys.iter().chain([&own_keys[choice]]).cloned().collect(),
            seen: pair
                .seen
                .iter()
                .copied()
                .chain(self.model.identity(&pair.model.position))
                .collect(),
        };
        let is_drawn = |Pair { model: Node { position, .. }, seen, .. }: &Pair<R, M>| {
            let is_repeated = self.model.identity(position).is_some_and(|own| seen.contains(&own));
            self.is_built_in && (is_repeated || self.model.may_have_ended(position))
        };
        let pairs = chosen.into_iter().zip(own_next).zip(model_next).map(pair_of);
        pairs.filter(|pair| !is_drawn(pair)).map(|pair| self.past_passes(pair)).collect()
    }

    /// A user's game may skip a side that must pass, or may end only when both have passed.
    fn past_passes(&self, mut pair: Pair<R, M>) -> Result<Pair<R, M>, AskError> {
        for _ in 0..2 * usize::from(self.has_passes) {
            let from = Node { at: Leaf { depth: DEPTH, ..pair.at }, ..pair.own() };
            if let [mv] = &self.own.turn(&from.position)?.1[..]
                && self.is_own_pass(mv)
            {
                let next = self.own.play(&from, mv)?;
                (pair.walk, pair.at) = (pair.walk.then(0, mv, next.position), next.at);
                pair.passes += 1;
            }
            if let [mv] = &self.model.turn(&pair.model.position)?.1[..]
                && self.model.is_pass(mv)
            {
                pair.model = self.model.play(&pair.model, mv)?;
            }
        }
        Ok(pair)
    }

    /// A move that is listed twice does no harm.
    fn compare_moves(&self, pair: &Pair<R, M>, own: &[Key], model: &[Key]) -> Result<(), AskError> {
        let only_in = |these: &[Key], others: &[Key]| {
            let only = these.iter().filter(|key| !others.contains(key));
            Vec::from_iter(only.map(|key| self.own_notation.name(key)))
        };
        let (missing, extra) = (only_in(model, own), only_in(own, model));
        let is_unknown = |key: &Key| matches!(key, Key::Named(_)) && !model.contains(key);
        let actual = match (&missing[..], &extra[..]) {
            ([], []) => return Ok(()),
            _ if pair.keys.is_empty() && own.len() != model.len() => {
                format!(
                    "{} moves. The game must start at its very beginning, on a board of the same `size`",
                    own.len()
                )
            }
            // A name that no opening move had, in place of one that is due, may be the same move.
            _ if missing.len() == extra.len()
                && self.own_notation.len() > 0
                && own.iter().any(is_unknown) =>
            {
                return Err(AskError::Unable(unreadable(self.name, &extra[0])));
            }
            (_, []) => format!("{} missing", missing.join(", ")),
            ([], _) => format!("{} as well", extra.join(", ")),
            _ => format!("{} in place of {}", extra.join(", "), missing.join(", ")),
        };
        let expected = counted(model.len(), "move", "moves");
        let failure = Discrepancy::new(Verdict::RulesDiffer, expected, actual);
        Err(self.differs(pair, failure, "Your rules give the wrong moves here."))
    }

    /// The first difference along a game, if it can be played and has one.
    pub fn follow(&self, keys: &[Key], bands: &Bands) -> Option<(Pair<R, M>, AskError)> {
        let mut pair = self.start.clone();
        for key in keys.iter().map(Some).chain([None]) {
            let next = self.glance(&pair).and_then(|scores| match scores {
                Some(scores) => bands.judge(scores).map(|()| Vec::new()).map_err(|wrong| {
                    self.differs(&pair, wrong, "Your score is wrong for this finished game.")
                }),
                None if let Some(key) = key => self.successors(&pair, only(key)),
                None => self.successors(&pair, every),
            });
            match next {
                Ok(next) => pair = next.into_iter().next()?,
                Err(error) => return Some((pair, error)),
            }
        }
        None
    }

    fn differs(&self, pair: &Pair<R, M>, mut failure: Discrepancy, slip: &str) -> AskError {
        failure.add(Topic::Missed, slip);
        let model = self.model.show(&pair.model.position);
        if model != self.own.show(&pair.walk.position) {
            failure.add(
                Topic::Truth,
                format_args!("after the same moves, {} has\n{model}", self.name),
            );
        }
        AskError::Wrong(failure)
    }
}

pub fn every(keys: &[Key]) -> Vec<usize> {
    (0..keys.len()).collect()
}

pub fn only(key: &Key) -> impl FnOnce(&[Key]) -> Vec<usize> {
    move |keys| Vec::from_iter(keys.iter().position(|any| any == key))
}

fn names(moves: &[impl Debug]) -> Vec<String> {
    moves.iter().map(|mv| format!("{mv:?}")).collect()
}

/// Whose turn it is matters only where the `other` game goes on too.
fn state(mover: &Mover, other: &Mover) -> String {
    match *mover {
        Mover::Nobody => "the game is over".to_owned(),
        _ if *other == Mover::Nobody => "the game goes on".to_owned(),
        Mover::Player(side) | Mover::Unforced(side) => {
            format!("the game goes on, with {} to move", Dialect::Flags.side(side))
        }
        Mover::Chance(_) => "the game goes on, with chance to move".to_owned(),
    }
}

fn unreadable(model: &str, mv: &str) -> String {
    format!(
        "the rules cannot be held against {model}, since it is not clear which of its moves {} is. Let `moves` give numbers or pairs of numbers that name a cell or a column, or in chess names such as e2e4",
        shortened(mv, NAME_WIDTH)
    )
}
