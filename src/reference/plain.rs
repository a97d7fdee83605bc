//! The rules of a [`Game`] that is known not to panic.

use std::marker::PhantomData;

use super::{Halt, Mover, Node, Rules};
use crate::core::{Game, Number, Side};

pub struct Plain<G>(PhantomData<G>);

impl<G> Plain<G> {
    pub const RULES: Self = Self(PhantomData);
}

impl<G: Game> Rules for Plain<G> {
    type Position = G;
    type Move = G::Move;

    fn turn(&self, position: &G) -> Result<(Mover, Vec<G::Move>), Halt> {
        let moves = position.moves();
        let side = Some(position.side_to_move()).filter(|_| !moves.is_empty());
        Ok((side.map_or(Mover::Nobody, Mover::Player), moves))
    }

    fn side(&self, position: &G) -> Option<Side> {
        Some(position.side_to_move())
    }

    fn play(&self, node: &Node<G>, mv: &G::Move) -> Result<Node<G>, Halt> {
        Ok(Node { position: node.position.play(mv), at: node.at.next(false) })
    }

    fn score(&self, node: &Node<G>) -> Result<Number, Halt> {
        Ok(node.position.score().into())
    }
}
