//! The cases. Each is one game, of a kind that takes an engine to one of its edges.

use cozy_chess::Piece::{self, King, Rook};
use cozy_chess::{CastleRights, Color, Square};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::stage::{FORCES, Scene};
use super::{
    Abilities, FIFTY_MOVES, Limit, Mate, Root, Script, Style, far_ahead, is_special, mate_within,
    mating_moves, position, scattered,
};
use crate::boards::{Board, Chess};
use crate::campaign::Cases;
use crate::core::stream;

/// Boards on which a slip in the rules makes an illegal move the best, or hides the only one.
const EDGES: &str = include_str!("edges.txt");
/// In half-moves. Real games are shorter, so an engine may rightly have no room for many more.
pub const LONGEST_GAME: usize = 700;

/// They take turns, and a round has one of each.
const SCENES: [fn(&mut Scene); 15] = [
    Scene::game,
    Scene::mate_in_one,
    Scene::time_trouble,
    Scene::long_game,
    Scene::mate_on_the_hundredth,
    Scene::far_ahead,
    Scene::repetition,
    Scene::cut_short,
    Scene::edge,
    Scene::stalemate,
    Scene::rare_mate,
    Scene::mate_past_the_hundredth,
    Scene::one_move,
    Scene::special_moves,
    Scene::mating_line,
];
pub const ROUND: u64 = SCENES.len() as u64;
/// A pass needs so many rounds. They hold every edge and every rare mate.
pub const NEEDED_ROUNDS: u64 = 18;

pub struct Scenes {
    pub seed: u64,
    pub abilities: Abilities,
}

impl Cases<Script> for Scenes {
    fn case(&self, index: u64) -> Script {
        let (random, round) = (stream(self.seed, index), (index / ROUND) as usize);
        let mut scene = Scene { random, round, abilities: self.abilities, searches: Vec::new() };
        SCENES[(index % ROUND) as usize](&mut scene);
        Script(scene.searches)
    }
}

pub fn edges() -> Vec<Root> {
    EDGES.lines().filter(|line| !line.starts_with('#')).map(position).collect()
}

impl Scene {
    /// A few moves of one side, as a GUI asks for them.
    fn game(&mut self) {
        let moves = if self.round == 0 { 2 } else { self.draw(2..=140) };
        let game = self.opening(Style::Careful, moves);
        let (first, last) = (self.any_limit(), self.deep());
        self.ask(&game.earlier(2), first);
        self.ask_in_any_form(&game, last);
    }

    fn time_trouble(&mut self) {
        let moves = self.draw(6..=100);
        let game = self.opening(Style::Careful, moves);
        for earlier in [6, 4, 2, 0] {
            let limit = self.short();
            self.ask(&game.earlier(earlier), limit);
        }
    }

    /// What an aborted search leaves behind must not spoil the next.
    fn cut_short(&mut self) {
        let game = match self.round % 2 {
            0 => self.ending_where(|board| !mating_moves(board).is_empty()),
            _ => self.wild_game_where(|board| !mating_moves(board).is_empty()),
        };
        let limits = [self.supported(Limit::Infinite), self.short(), self.short(), self.deep()];
        for (earlier, limit) in [2, 2, 0, 0].into_iter().zip(limits) {
            self.ask(&game.earlier(earlier), limit);
        }
    }

    fn long_game(&mut self) {
        let moves =
            if self.round.is_multiple_of(3) { LONGEST_GAME } else { self.draw(300..=LONGEST_GAME) };
        let game = self.until(|scene| {
            Some(scene.opening(Style::Lasting, moves)).filter(|game| game.moves.len() == moves)
        });
        let limits = [self.short(), self.shallow(), self.thorough()];
        self.ask(&game.earlier(1), limits[0]);
        self.ask(&game, limits[1]);
        self.ask_by_fen(&game, limits[2]);
    }

    fn mate_in_one(&mut self) {
        let game = self.wild_game_where(|board| !mating_moves(board).is_empty());
        let limit = self.deep();
        self.ask_in_any_form(&game, limit);
    }

    /// A mate by castling, en passant or under-promotion, and the same board once the right has lapsed.
    fn rare_mate(&mut self) {
        let games = Chess::default().rare_games(&mut self.random);
        let moves = games[self.round % games.len()].iter().map(|mv| mv.in_chess()).collect();
        let mated = Root { start: Chess::default(), moves };
        let (game, thorough, shallow) = (mated.earlier(1), self.thorough(), self.shallow());
        self.ask(&game, thorough);
        self.ask_by_fen(&game, thorough);
        let piece = *[King, Rook].choose(&mut self.random).expect("there are two");
        if let Some(later) = game.there_and_back(Some(piece), &mut self.random) {
            self.start_anew(&later, shallow);
        }
        let lapsed = Root::from(game.board()).edited(|board| {
            (board.castle_rights, board.en_passant) = ([CastleRights::EMPTY; 2], None);
        });
        // A pawn that gives check may have had no other way there than two steps.
        if let Some(lapsed) = lapsed.filter(|root| root.start.0.checkers().is_empty()) {
            self.start_anew(&lapsed, shallow);
        }
    }

    fn edge(&mut self) {
        let (edges, limit) = (edges(), self.thorough());
        let edge = &edges[self.round % edges.len()];
        for game in [edge, &edge.mirrored()] {
            self.start_anew(game, limit);
            if !game.moves.is_empty() {
                self.ask_by_fen(game, limit);
            }
        }
    }

    /// The moves of the list must leave the engine with the right board.
    fn special_moves(&mut self) {
        let game = self.until(|scene| {
            let start = Root::from(Chess::default()).edited(|board| {
                for square in Square::ALL {
                    let is_kept = match board.square(square) {
                        Some((King | Rook, _)) => true,
                        Some((Piece::Pawn, _)) => scene.random.random_bool(0.6),
                        _ => false,
                    };
                    board.square_mut(square).take_if(|_| !is_kept);
                }
            })?;
            let game = start.played_on(Style::Special, scene.draw(2..=40), &mut scene.random);
            let last = game.boards().zip(&game.moves).enumerate();
            let (last, _) = last.filter(|(_, (board, mv))| is_special(board, **mv)).last()?;
            Some(game.earlier(game.moves.len() - last - 1))
        });
        let later = game.clone().played_on(Style::Careful, 1, &mut self.random);
        let (shallow, thorough) = (self.shallow(), self.thorough());
        self.ask(&game, shallow);
        self.ask(&later, thorough);
        self.ask_by_fen(&game.earlier(1), shallow);
    }

    fn one_move(&mut self) {
        let game = self.wild_game_where(|board| board.legal().len() == 1);
        for limit in [self.short(), self.any_limit()] {
            self.ask_in_any_form(&game, limit);
        }
    }

    /// The root for the second time, one move before the third, and for the third.
    fn repetition(&mut self) {
        let thrice = self.until(|scene| {
            let moves = scene.draw(0..=60);
            let game = match scene.round % 2 {
                0 => scene.opening(Style::Careful, moves),
                _ => scene.ending_where(|board| !mating_moves(board).is_empty()),
            };
            let twice = game.there_and_back(None, &mut scene.random)?;
            let moves = [&twice.moves[..], &twice.moves[game.moves.len()..]].concat();
            Some(Root { moves, ..twice })
                .filter(|root| root.occurrences() == 3 && !root.earlier(1).is_drawn())
        });
        let limits = [self.thorough(), self.any_limit(), self.shallow(), self.short()];
        for (earlier, limit) in [4, 1, 0, 0].into_iter().zip(limits) {
            self.ask(&thrice.earlier(earlier), limit);
        }
    }

    /// A mate on the hundredth half-move stands. After any other move, the engine must still answer.
    fn mate_on_the_hundredth(&mut self) {
        let game = self.idle_ending_where(FIFTY_MOVES - 1, |board| {
            let mates = mating_moves(board);
            !mates.is_empty() && mates.iter().all(|&mv| board.with(mv).0.halfmove_clock() > 0)
        });
        let (thorough, any) = (self.thorough(), self.any_limit());
        self.ask(&game, thorough);
        self.ask_by_fen(&game, thorough);
        let board = game.board();
        let later = board.legal().into_iter().find_map(|mv| {
            let later = Root::new(game.start.clone(), [&game.moves[..], &[mv]].concat())?;
            later.is_drawn().then_some(later)
        });
        later.inspect(|later| self.start_anew(later, any));
    }

    /// A mate that would come one or two half-moves too late.
    fn mate_past_the_hundredth(&mut self) {
        let (count, moves, is_own) = [(99, 1, false), (98, 2, true), (99, 2, true)][self.round % 3];
        let game = self.idle_ending_where(count, |board| {
            let side = if is_own { board.mover() } else { !board.mover() };
            let mut afresh = board.clone();
            afresh.0.set_halfmove_clock(0);
            mate_within(&afresh, side, moves) == Mate::In(moves)
        });
        let limit = self.deep();
        self.ask_in_any_form(&game, limit);
    }

    /// Each colour ahead, with each colour to move.
    fn far_ahead(&mut self) {
        let force = FORCES[self.round % FORCES.len()];
        for side in Color::ALL {
            let game = self.until(|scene| {
                let game = scattered(force, 3, &mut scene.random);
                (game.start.0.side_to_move() == side && far_ahead(&game.start).is_some())
                    .then_some(game)
            });
            for game in [&game, &game.mirrored()] {
                let limit = self.thorough();
                self.start_anew(game, limit);
            }
        }
    }

    fn stalemate(&mut self) {
        let game = self.ending_where(|board| {
            let stalemates = |mv| board.with(mv).is_stuck();
            board.legal().into_iter().any(stalemates) && mating_moves(board).is_empty()
        });
        let limit = self.deep();
        self.ask_in_any_form(&game, limit);
    }

    /// Back from a mate and forth again, so that the table holds mates from other distances.
    fn mating_line(&mut self) {
        let mut game =
            self.ending_where(|board| mate_within(board, board.mover(), 2) == Mate::In(2));
        let board = game.board();
        let forces = |mv: &_| mate_within(&board.with(*mv), board.mover(), 1) == Mate::In(1);
        game.moves.extend(board.legal().into_iter().find(forces));
        let game = game.played_on(Style::Wild, 1, &mut self.random);
        for earlier in [0, 1, 2, 3, 4, 2, 0] {
            let limit = self.deep();
            self.ask(&game.earlier(earlier), limit);
        }
    }
}
