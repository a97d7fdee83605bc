//! What every right engine does, however it prunes.
//!
//! Strong engines rightly fail some tests, so these are not made: the shortest mate, a mate in two
//! or three at a fixed depth, a whole line for each mate, claims before the last, and equal scores
//! with the colours swapped. A claim of mate that our own search cannot decide is only counted.

use cozy_chess::{Color, Move, Piece, Rank};

use super::{
    Answer, Evaluation, FIFTY_MOVES, IllegalLine, Limit, Mate, Quoted, Search, legal_move,
    mate_within, material, mating_moves, move_of,
};
use crate::boards::{Board, Chess};
use crate::campaign::Coverage;
use crate::core::{Discrepancy, Topic, Verdict, counted, escaped, listed, shortened};

/// A full search this deep sees a mate in one, even if it finds mates by taking the king.
pub const THOROUGH_DEPTH: u64 = 3;
/// For an engine with no `go depth`, a clock of so many milliseconds stands in for that.
pub const THOROUGH_CLOCK: u64 = 2000;
/// A side is far ahead with this many pawns' worth more.
const FAR_AHEAD: i32 = 8;
/// A score nearer to 0 than this may be a draw's, and has no sign.
const LEAST_SIGNED: u64 = 100;
/// So much of a line of output is shown.
const QUOTED_LENGTH: usize = 300;

/// What the table of a report calls each check.
const LEGAL_MOVE: &str = "best move is legal";
const LEGAL_LINES: &str = "every line is legal";
const TRUE_MATE: &str = "claim of mate is proved";
const OPEN_MATE: &str = "claim of mate is undecided";
const MATE_TAKEN: &str = "mate in one is taken";
const RIGHT_SIGN: &str = "score has the right sign";

#[derive(Clone, Copy)]
pub struct Laws {
    /// Whether it must take a mate in one.
    pub demands_mate: bool,
}

/// The check that held, if one applied.
type Held = Result<Option<&'static str>, Discrepancy>;

impl Laws {
    /// All that is wrong with an answer. The checks that hold are counted.
    pub fn judge(self, search: &Search, answer: &Answer, held: &mut Coverage) -> Vec<Discrepancy> {
        let board = &search.root.board();
        // After an illegal move the rest says nothing new: the engine may have another board.
        let Some(played) = legal_move(&answer.best.value, board) else {
            return vec![illegal_move(board, answer)];
        };
        let is_complete = matches!(search.limit, Limit::Depth(_)) && !answer.was_stopped;
        let is_thorough = match search.limit {
            Limit::Depth(depth) => is_complete && depth >= THOROUGH_DEPTH,
            Limit::Clock(clock) => {
                clock.left[board.0.side_to_move() as usize] >= THOROUGH_CLOCK && !answer.was_stopped
            }
            _ => false,
        };
        let mut results = vec![Ok(Some(LEGAL_MOVE)), legal_lines(answer)];
        // Where a draw can be claimed, an engine may rightly say that the game is over.
        if !search.root.is_drawn() {
            if self.demands_mate && (is_thorough || answer.saw_mate.is_some()) {
                results.push(takes_mate(board, played, answer));
            }
            if let Some(score) = &answer.score {
                results.push(true_claim(board, score, is_complete));
                results.extend(is_thorough.then(|| right_sign(board, score)));
            }
        }
        results.iter().flatten().flatten().for_each(|check| held.note(check));
        results.into_iter().filter_map(Result::err).collect()
    }
}

/// `actual` says what the engine did, with no subject.
fn wrong(verdict: Verdict, expected: String, actual: String, printed: &[&String]) -> Discrepancy {
    let mut failure = Discrepancy::new(verdict, expected, actual);
    let lines = Vec::from_iter(printed.iter().map(|line| shortened(line, QUOTED_LENGTH)));
    failure.add(Topic::Printed, lines.join("\n"));
    failure
}

fn illegal_move(board: &Chess, Answer { best, .. }: &Answer) -> Discrepancy {
    let actual = match move_of(&best.value) {
        Some(mv) => format!("played {mv}, but {}", why_illegal(board, mv)),
        None => format!("named no move, although {} has one", name(board.0.side_to_move())),
    };
    let expected = match board.legal()[..] {
        [only] => format!("{only}, the only legal move"),
        ref moves => format!("a legal move, such as {}", moves[0]),
    };
    wrong(Verdict::IllegalMove, expected, actual, &[&best.line])
}

fn legal_lines(answer: &Answer) -> Held {
    let Some(Quoted { value: IllegalLine { legal, board, word }, line }) = &answer.illegal_line
    else {
        return Ok((answer.lines > 0).then_some(LEGAL_LINES));
    };
    let place = match Vec::from_iter(legal.iter().map(Move::to_string)).join(" ") {
        none if none.is_empty() => "starts with".to_owned(),
        moves => format!("goes on after {moves} with"),
    };
    let actual = match move_of(word) {
        Some(mv) => format!("printed a line that {place} {mv}, but {}", why_illegal(board, mv)),
        None => format!("printed a line that {place} \"{}\", which is no move", escaped(word)),
    };
    Err(wrong(Verdict::IllegalLine, "lines of legal moves".into(), actual, &[line]))
}

fn why_illegal(board: &Chess, mv: Move) -> String {
    let (side, Move { from, to, .. }) = (board.0.side_to_move(), mv);
    let piece = board.0.piece_on(from).filter(|_| board.0.colors(side).has(from));
    let alike = board.legal().into_iter().find(|legal| (legal.from, legal.to) == (from, to));
    match (piece, alike) {
        _ if board.is_stuck() => "the game is over".to_owned(),
        (None, _) => format!("{} is to move, and has no piece on {from}", name(side)),
        (_, Some(legal)) => format!("that must be written like {legal}"),
        _ if board.0.is_legal(mv) => {
            "castling is written as the king's move of two squares".to_owned()
        }
        _ if board.castles(mv) => format!("{} cannot castle there", name(side)),
        _ if !board.0.checkers().is_empty() => {
            format!("{} is in check, and that is no way out", name(side))
        }
        (Some(piece), _) => {
            format!("the {} on {from} may not go to {to}", format!("{piece:?}").to_lowercase())
        }
    }
}

fn takes_mate(board: &Chess, played: Move, answer: &Answer) -> Held {
    // With no pawn, rook or queen left, many engines call the game drawn before they look.
    let mut mates = mating_moves(board);
    if mates.iter().all(|&mv| board.with(mv).has_only_minor_pieces()) {
        return Ok(None);
    } else if mates.contains(&played) {
        return Ok(Some(MATE_TAKEN));
    }
    mates.truncate(3);
    let expected =
        listed(&Vec::from_iter(mates.iter().map(Move::to_string)), "or") + ", which mates";
    let score = answer.saw_mate.as_ref().or(answer.score.as_ref().map(|score| &score.line));
    let printed = Vec::from_iter(score.into_iter().chain([&answer.best.line]));
    let actual = format!("played {played}, which does not mate");
    let choice = board.legal().iter().position(|&mv| mv == played).expect("it is legal");
    let mut failure = wrong(Verdict::MissedMate, expected, actual, &printed).playing(choice);
    if board.with(mates[0]).0.halfmove_clock() >= FIFTY_MOVES {
        let rule =
            "the mate comes on the hundredth half-move, and a mate goes before the fifty-move rule";
        failure.add(Topic::Remark, rule);
    }
    Err(failure)
}

/// A search that was cut short may not have tried the move that escapes. So its claim to be mated
/// is not judged.
fn true_claim(board: &Chess, score: &Quoted<Evaluation>, is_complete: bool) -> Held {
    let Evaluation::Mate(claimed) = score.value else { return Ok(None) };
    if claimed <= 0 && !is_complete {
        return Ok(None);
    }
    let (mover, color) = (board.mover(), board.0.side_to_move());
    let (side, winner) = if claimed > 0 { (mover, name(color)) } else { (!mover, name(!color)) };
    let moves = u32::try_from(claimed.unsigned_abs()).unwrap_or(u32::MAX);
    match mate_within(board, side, moves) {
        Mate::In(_) => return Ok(Some(TRUE_MATE)),
        Mate::Undecided => return Ok(Some(OPEN_MATE)),
        Mate::Never => {}
    }
    let actual = match counted(moves as usize, "move", "moves") {
        _ if moves == 0 => {
            format!("said `mate 0`, but {} is not mated", name(color))
        }
        moves => format!("said that {winner} mates in {moves}, but {winner} cannot force that"),
    };
    let failure =
        wrong(Verdict::FalseMate, "a claim of mate that is true".into(), actual, &[&score.line]);
    let mut afresh = board.clone();
    afresh.0.set_halfmove_clock(0);
    Err(match (mate_within(&afresh, side, moves), mate_within(board, side, moves + 1)) {
        (Mate::In(_), _) => failure.noting("the fifty-move rule draws the game before that mate"),
        (_, Mate::In(soonest)) => failure.noting(format!(
            "{winner}'s soonest mate takes {}",
            counted(soonest as usize, "move", "moves")
        )),
        _ => failure,
    })
}

/// The side that cannot be losing: it is far ahead, the other has only its king and pawns on its
/// own half and can give no check, and neither is in check or can take anything.
pub fn far_ahead(board: &Chess) -> Option<Color> {
    let lead = |side: Color| material(board, side) - material(board, !side);
    let side = Color::ALL.into_iter().find(|&side| lead(side) >= FAR_AHEAD)?;
    let is_at_home = |square: cozy_chess::Square| square.rank().relative_to(!side) <= Rank::Fourth;
    let mut others = (board.0.colors(!side) - board.0.pieces(Piece::King)).into_iter();
    let is_bare =
        others.all(|square| board.0.pieces(Piece::Pawn).has(square) && is_at_home(square));
    let turns = [board.clone(), Chess(board.0.null_move()?)];
    let is_quiet = |turn: &Chess| {
        let may_check = turn.0.side_to_move() == side;
        let mut after = turn.legal().into_iter().map(|mv| turn.with(mv));
        after.all(|it| it.pieces() == turn.pieces() && (may_check || it.0.checkers().is_empty()))
    };
    (is_bare && turns.iter().all(is_quiet)).then_some(side)
}

fn right_sign(board: &Chess, score: &Quoted<Evaluation>) -> Held {
    let Some(leader) = far_ahead(board) else { return Ok(None) };
    let says_it_leads = match score.value {
        Evaluation::Centipawns(value) if value.unsigned_abs() >= LEAST_SIGNED => value > 0,
        Evaluation::Mate(moves) if moves != 0 => moves > 0,
        _ => return Ok(None),
    };
    let (mover, leads) = (name(board.0.side_to_move()), board.0.side_to_move() == leader);
    if says_it_leads == leads {
        return Ok(Some(RIGHT_SIGN));
    }
    let (sign, place) = if leads { ("positive", "ahead") } else { ("negative", "behind") };
    let expected = format!("a {sign} score, since {mover} is to move and far {place}");
    let actual = format!("gave a score by which {} is winning", name(!leader));
    let failure = wrong(Verdict::WrongSign, expected, actual, &[&score.line]);
    Err(failure.noting("UCI gives each score for the side to move"))
}

pub(super) fn name(side: Color) -> &'static str {
    ["White", "Black"][side as usize]
}
