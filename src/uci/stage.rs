//! What a scene is made with: games that lead to a wanted board, and the limits of its searches.

use std::ops::RangeInclusive;
use std::time::Duration;

use cozy_chess::Piece::{self, Bishop, Knight, Queen, Rook};
use cozy_chess::{BoardBuilder, Color};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{
    Abilities, Clock, Limit, Prelude, Root, Search, Style, THOROUGH_CLOCK, THOROUGH_DEPTH,
    scattered,
};
use crate::boards::Chess;
use crate::core::Random;

/// A search that is deeper than a pass needs is stopped after this long.
const DEEP_SEARCH_TIME: Duration = Duration::from_millis(500);
/// With these a side is far ahead, and often has a short mate.
pub(super) const FORCES: [&[Piece]; 5] =
    [&[Queen], &[Queen, Rook], &[Rook, Rook], &[Queen, Knight], &[Rook, Bishop, Knight]];

/// One case, while it is drawn.
pub(super) struct Scene {
    pub random: Random,
    pub round: usize,
    pub abilities: Abilities,
    pub searches: Vec<Search>,
}

/// The games.
impl Scene {
    pub fn draw(&mut self, range: RangeInclusive<usize>) -> usize {
        self.random.random_range(range)
    }

    pub fn until(&mut self, attempt: impl Fn(&mut Self) -> Option<Root>) -> Root {
        std::iter::repeat_with(|| attempt(self)).flatten().next().expect("the attempts have no end")
    }

    pub fn opening(&mut self, style: Style, moves: usize) -> Root {
        Root::default().played_on(style, moves, &mut self.random)
    }

    pub fn wild_game_where(&mut self, is_wanted: impl Fn(&Chess) -> bool) -> Root {
        self.until(|scene| {
            let moves = scene.draw(0..=60);
            let game = scene.opening(Style::Careful, moves);
            game.played_until(Style::Wild, 60, &mut scene.random, &is_wanted).ok()
        })
    }

    fn ending(&mut self) -> Root {
        let force = FORCES.choose(&mut self.random).expect("there are some");
        let game = scattered(force, 2, &mut self.random);
        if self.random.random() { game } else { game.mirrored() }
    }

    pub fn ending_where(&mut self, is_wanted: impl Fn(&Chess) -> bool) -> Root {
        self.until(|scene| {
            let game = scene.ending().played_on(Style::Idle, 4, &mut scene.random);
            game.played_until(Style::Idle, 12, &mut scene.random, &is_wanted).ok()
        })
    }

    /// The same after `count` half-moves with no capture and no pawn's move. At times the list has them all.
    pub fn idle_ending_where(&mut self, count: u8, is_wanted: impl Fn(&Chess) -> bool) -> Root {
        let listed = if self.round % 4 == 1 { usize::from(count) } else { self.draw(1..=8) };
        self.until(|scene| {
            let counted = |board: &mut BoardBuilder| board.halfmove_clock = count - listed as u8;
            let game =
                scene.ending().edited(counted)?.played_on(Style::Idle, listed, &mut scene.random);
            (game.moves.len() == listed && is_wanted(&game.board())).then_some(game)
        })
    }
}

/// The limits, and the searches.
impl Scene {
    fn pick<T: Copy>(&mut self, values: &[T]) -> T {
        values[self.draw(0..=values.len() - 1)]
    }

    /// The limit, or a clock if the engine does not have it.
    pub fn supported(&mut self, limit: Limit) -> Limit {
        match limit {
            _ if self.abilities.has(limit) => limit,
            Limit::Depth(depth) if depth >= THOROUGH_DEPTH => Limit::clock(THOROUGH_CLOCK),
            _ => Limit::clock(10),
        }
    }

    pub fn shallow(&mut self) -> Limit {
        let depth = self.pick(&[1, 2]);
        self.supported(Limit::Depth(depth))
    }

    pub fn thorough(&mut self) -> Limit {
        self.supported(Limit::Depth(THOROUGH_DEPTH))
    }

    /// As deep as the engine soon gets, or less.
    pub fn deep(&mut self) -> Limit {
        let (deepest, share) = (self.abilities.depth.unwrap_or(0), self.pick(&[0, 1, 2, 3, 4, 4]));
        self.supported(Limit::Depth(
            THOROUGH_DEPTH + deepest.saturating_sub(THOROUGH_DEPTH) * share / 4,
        ))
    }

    /// One that cuts the search short.
    pub fn short(&mut self) -> Limit {
        let (own, other) = (self.pick(&[1, 1, 2, 5, 10, 20, 50, 100]), self.pick(&[0, 600_000]));
        let limit = match self.draw(0..=6) {
            0 | 1 => Limit::Nodes(self.pick(&[1, 1, 2, 10, 30, 100, 300, 1000, 3000])),
            2 => Limit::MoveTime(own.min(20)),
            3 => Limit::Infinite,
            _ => Limit::Clock(Clock {
                left: [own, own + other],
                increments: self.pick(&[None, Some([0; 2]), Some([0; 2]), Some([10; 2])]),
                moves_to_go: self.pick(&[None, None, None, Some(1), Some(40)]),
            }),
        };
        self.supported(limit)
    }

    pub fn any_limit(&mut self) -> Limit {
        let kind = self.pick(&[
            Self::short as fn(&mut Self) -> Limit,
            Self::short,
            Self::shallow,
            Self::deep,
        ]);
        kind(self)
    }

    /// Adds a search in the same game as the last. A clock is given with the mover's time first.
    pub fn ask(&mut self, root: &Root, mut limit: Limit) {
        if let (Limit::Clock(clock), Color::Black) = (&mut limit, root.board().0.side_to_move()) {
            clock.left.reverse();
        }
        let (is_straight, wait) = (self.random.random_ratio(1, 3), self.pick(&[0, 0, 1, 20]));
        let prelude = match self.searches.last().map(|last| last.limit) {
            None => Prelude::NewGame,
            Some(Limit::Depth(_)) => Prelude::Ready,
            Some(_) if is_straight => Prelude::Nothing,
            Some(_) => Prelude::Ready,
        };
        let stop_after = match limit {
            Limit::Infinite => Some(Duration::from_millis(wait)),
            Limit::Depth(_) if !self.abilities.can_stop => None,
            Limit::Depth(..=THOROUGH_DEPTH) => Some(self.abilities.patience / 2),
            Limit::Depth(_) => Some(DEEP_SEARCH_TIME),
            _ => None,
        };
        self.searches.push(Search { prelude, root: root.clone(), limit, stop_after });
    }

    pub fn start_anew(&mut self, root: &Root, limit: Limit) {
        self.ask(root, limit);
        self.searches.last_mut().expect("one was just added").prelude = Prelude::NewGame;
    }

    pub fn ask_by_fen(&mut self, root: &Root, limit: Limit) {
        self.start_anew(&root.board().into(), limit);
    }

    pub fn ask_in_any_form(&mut self, root: &Root, limit: Limit) {
        if self.random.random() { self.ask(root, limit) } else { self.ask_by_fen(root, limit) }
    }
}
