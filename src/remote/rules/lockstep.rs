//! Plays the user's game and the model side by side.

use std::fmt::Debug;

use super::{Bands, Key, Notation, Scores};
use crate::core::{Dialect, Discrepancy, Side, Verdict, counted, shortened};
use crate::draw::{Playable, Walk};
use crate::judge::AskError;
use crate::reference::{Leaf, Mover, Node, Rules};
use crate::remote::Remote;

/// Each move is played with this depth, so that a score that adds the depth left is the same for
/// every win. At 1 the client would not keep the position.
const DEPTH: u32 = 2;
const NAME_WIDTH: usize = 40;

/// One position of both games.
#[derive(Clone)]
pub struct Pair<M: Rules> {
    pub walk: Walk<Remote>,
    at: Leaf,
    pub model: Node<M::Position>,
    /// The moves that led to it.
    pub keys: Vec<Key>,
}

impl<M: Rules> Pair<M> {
    fn own(&self) -> Node<<Remote as Rules>::Position> {
        Node { position: self.walk.position.clone(), at: self.at }
    }
}

pub struct Lockstep<'a, M: Rules> {
    pub own: &'a Remote,
    pub model: &'a M,
    pub name: &'static str,
    /// Whether the model is one of ours, and not a second game of the user's.
    pub is_built_in: bool,
    pub start: Pair<M>,
    own_notation: Notation,
    model_notation: Notation,
    /// The side that the user's game calls the model's first player.
    first: Side,
}

impl<'a, M: Playable> Lockstep<'a, M> {
    /// Only a built-in model has a name.
    pub fn new(own: &'a Remote, model: &'a M, name: Option<&'static str>) -> Result<Self, String> {
        let (is_built_in, name) = (name.is_some(), name.unwrap_or("the other game"));
        let (walk, root) = (Walk::at_start(own, 0)?, Node::root(model.start(0)?, DEPTH));
        let mut own_names = names(&own.moves(&walk.position));
        let mut model_names = names(&model.moves(&root.position));
        own_names.sort();
        model_names.sort();
        let (own_notation, model_notation) =
            match (Notation::of(&own_names), Notation::of(&model_names)) {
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
        let first = match own.turn(&walk.position) {
            Ok((Mover::Player(side), _)) if is_built_in => side,
            _ => Side::First,
        };
        let start = Pair { walk, at: root.at, model: root, keys: Vec::new() };
        Ok(Self { own, model, name, is_built_in, start, own_notation, model_notation, first })
    }

    /// Compares the end and the turn. Gives the scores if the game is over.
    pub fn glance(&self, pair: &Pair<M>) -> Result<Option<Scores>, AskError> {
        let own = self.own.turn(&pair.walk.position)?.0;
        let model = match self.model.turn(&pair.model.position)?.0 {
            Mover::Player(side) if self.first == Side::Second => Mover::Player(!side),
            mover => mover,
        };
        match (&own, &model) {
            (Mover::Nobody, Mover::Nobody) if !pair.keys.is_empty() => {
                let model = self.first.sees(self.model.score(&pair.model)?);
                Ok(Some(Scores { own: self.own.score(&pair.own())?, model }))
            }
            (Mover::Chance(_), Mover::Chance(_)) => Ok(None),
            _ if own == model => Ok(None),
            _ => Err(self
                .differs(pair, Discrepancy::new(Verdict::RulesDiffer, state(&model), state(&own)))),
        }
    }

    /// Compares the moves, and plays those whose keys are wanted.
    pub fn successors(
        &self,
        pair: &Pair<M>,
        wanted: impl Fn(&Key) -> bool,
    ) -> Result<Vec<Pair<M>>, AskError> {
        let own_moves = self.own.turn(&pair.walk.position)?.1;
        let model_moves = self.model.turn(&pair.model.position)?.1;
        let own_keys = keys(&self.own_notation, &own_moves);
        let model_keys = keys(&self.model_notation, &model_moves);
        self.compare_moves(pair, &own_keys, &model_keys)?;

        let chosen =
            Vec::from_iter((0..own_moves.len()).filter(|&choice| wanted(&own_keys[choice])));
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
            keys: pair.keys.iter().chain([&own_keys[choice]]).cloned().collect(),
        };
        Ok(chosen.into_iter().zip(own_next).zip(model_next).map(pair_of).collect())
    }

    /// A move that is listed twice does no harm.
    fn compare_moves(&self, pair: &Pair<M>, own: &[Key], model: &[Key]) -> Result<(), AskError> {
        let only_in = |these: &[Key], others: &[Key]| {
            let only = these.iter().filter(|key| !others.contains(key));
            Vec::from_iter(only.map(|key| self.own_notation.name(key)))
        };
        let (missing, extra) = (only_in(model, own), only_in(own, model));
        let is_unknown = |key: &Key| matches!(key, Key::Named(_)) && !model.contains(key);
        let actual = match (&missing[..], &extra[..]) {
            ([], []) => return Ok(()),
            _ if pair.keys.is_empty() && own.len() != model.len() => {
                format!("{} moves. The game must start at its very beginning", own.len())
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
        Err(self.differs(pair, Discrepancy::new(Verdict::RulesDiffer, expected, actual)))
    }

    /// The first difference along a game, if it can be played and has one.
    pub fn follow(&self, keys: &[Key], bands: &Bands) -> Option<(Pair<M>, AskError)> {
        let mut pair = self.start.clone();
        for key in keys.iter().map(Some).chain([None]) {
            let next = self.glance(&pair).and_then(|scores| match scores {
                Some(scores) => bands
                    .judge(scores)
                    .map(|()| Vec::new())
                    .map_err(|wrong| self.differs(&pair, wrong)),
                None => self.successors(&pair, |any| key.is_none_or(|key| key == any)),
            });
            match next {
                Ok(next) => pair = next.into_iter().next()?,
                Err(error) => return Some((pair, error)),
            }
        }
        None
    }

    fn differs(&self, pair: &Pair<M>, failure: Discrepancy) -> AskError {
        let model = self.model.show(&pair.model.position);
        AskError::Wrong(
            failure.noting(format_args!("after the same moves, {} has\n{model}", self.name)),
        )
    }
}

fn names(moves: &[impl Debug]) -> Vec<String> {
    moves.iter().map(|mv| format!("{mv:?}")).collect()
}

fn keys(notation: &Notation, moves: &[impl Debug]) -> Vec<Key> {
    names(moves).iter().map(|name| notation.key(name)).collect()
}

fn state(mover: &Mover) -> String {
    match *mover {
        Mover::Player(side) => {
            format!("the game goes on, with {} to move", Dialect::Flags.side(side))
        }
        Mover::Chance(_) => "the game goes on, with chance to move".to_owned(),
        Mover::Nobody => "the game is over".to_owned(),
    }
}

fn unreadable(model: &str, mv: &str) -> String {
    format!(
        "the rules cannot be held against {model}, since it is not clear which of its moves {} is. Let `moves` give numbers or pairs of numbers that name a cell or a column",
        shortened(mv, NAME_WIDTH)
    )
}
