//! A tree that keeps each move once it is played, so that many searches of it cost the rules no
//! more than one does.

use std::cell::OnceCell;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::rc::Rc;

use super::textbook::hashed;
use crate::core::{Number, Side};
use crate::draw::Playable;
use crate::reference::{Halt, Mover, Node, Rules};

type Turn<R> = (Mover, Vec<<R as Rules>::Move>);

pub struct Remembered<'a, R>(pub PhantomData<&'a R>);

pub struct Branch<'a, R: Rules> {
    rules: &'a R,
    node: Node<R::Position>,
    turn: OnceCell<Result<Turn<R>, Halt>>,
    below: OnceCell<Result<Vec<Rc<Self>>, Halt>>,
    key: OnceCell<u64>,
}

impl<'a, R: Playable> Branch<'a, R> {
    pub fn root(rules: &'a R, node: Node<R::Position>) -> Node<Rc<Self>> {
        Node { at: node.at, position: Self::new(rules, node) }
    }

    fn new(rules: &'a R, node: Node<R::Position>) -> Rc<Self> {
        let (turn, below, key) = Default::default();
        Rc::new(Self { rules, node, turn, below, key })
    }

    fn turn(&self) -> Result<&Turn<R>, Halt> {
        self.turn.get_or_init(|| self.rules.turn(&self.node.position)).as_ref().map_err(Halt::clone)
    }

    fn below(&self) -> Result<&[Rc<Self>], Halt> {
        let play = || {
            let plays = Vec::from_iter(self.turn()?.1.iter().map(|mv| (&self.node, mv)));
            let nodes = self.rules.play_all(&plays)?;
            Ok(nodes.into_iter().map(|node| Self::new(self.rules, node)).collect())
        };
        self.below.get_or_init(play).as_deref().map_err(Halt::clone)
    }
}

/// A position's text stands for it in a table.
impl<R: Playable> Hash for Branch<'_, R> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let position = &self.node.position;
        let key = || hashed(&(self.rules.show(position), self.rules.side(position)));
        self.key.get_or_init(key).hash(state);
    }
}

impl<'a, R: Playable> Rules for Remembered<'a, R> {
    type Position = Rc<Branch<'a, R>>;
    /// Its place.
    type Move = usize;

    fn turn(&self, branch: &Self::Position) -> Result<(Mover, Vec<usize>), Halt> {
        let (mover, moves) = branch.turn()?;
        Ok((mover.clone(), (0..moves.len()).collect()))
    }

    fn side(&self, branch: &Self::Position) -> Option<Side> {
        branch.rules.side(&branch.node.position)
    }

    /// The search may be a shallower one than the tree was made for.
    fn play(
        &self,
        from: &Node<Self::Position>,
        &place: &usize,
    ) -> Result<Node<Self::Position>, Halt> {
        let position = Rc::clone(&from.position.below()?[place]);
        let is_free = position.node.at.depth == from.position.node.at.depth;
        Ok(Node { position, at: from.at.next(is_free) })
    }

    fn score(&self, node: &Node<Self::Position>) -> Result<Number, Halt> {
        node.position.rules.score(&node.position.node)
    }
}
