//! What an engine said in one search, summed up as it comes, so that a flood takes no memory.

use std::collections::BTreeMap;
use std::time::Duration;

use cozy_chess::Move;

use super::{Evaluation, Info, Said, legal_move};
use crate::boards::Chess;

/// The nodes are kept for each depth up to this.
const KEPT_DEPTH: u64 = 256;

#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// The word after `bestmove`, and that whole line.
    pub best: Quoted<String>,
    /// The last score of the best line, unless that is only a bound.
    pub score: Option<Quoted<Evaluation>>,
    /// The last line that announced a mate in one.
    pub saw_mate: Option<String>,
    /// How many lines of moves it printed, and the first that cannot be played.
    pub lines: u64,
    pub illegal_line: Option<Quoted<IllegalLine>>,
    /// The greatest depth that it named.
    pub depth: u64,
    /// The last count of nodes that it gave while at each depth.
    pub nodes: BTreeMap<u64, u64>,
    pub was_stopped: bool,
    pub time: Duration,
}

/// A value, with the line of output that it is from.
#[derive(Clone, Debug, Default)]
pub struct Quoted<T> {
    pub value: T,
    pub line: String,
}

#[derive(Clone, Debug)]
pub struct IllegalLine {
    /// The legal moves, the board that they lead to, and the word that follows.
    pub legal: Vec<Move>,
    pub board: Chess,
    pub word: String,
}

impl Answer {
    /// Takes in a line of the search of a board, and says whether it is the last.
    pub fn hear(&mut self, line: &str, board: &Chess) -> bool {
        match Said::of(line) {
            Said::Info(info) => self.hear_info(&info, line, board),
            Said::BestMove { word, ponder } => {
                if let Some(ponder) = ponder {
                    self.follow(&[word.clone(), ponder], line, board);
                }
                self.best = Quoted { value: word, line: line.to_owned() };
                return true;
            }
            _ => {}
        }
        false
    }

    fn hear_info(&mut self, info: &Info, line: &str, board: &Chess) {
        self.depth = self.depth.max(info.depth.unwrap_or(0));
        self.nodes.extend(info.nodes.map(|nodes| (self.depth.min(KEPT_DEPTH), nodes)));
        if let Some(value) = info.score.filter(|_| !info.is_runner_up) {
            self.score = (!info.is_bound).then(|| Quoted { value, line: line.to_owned() });
            if value == Evaluation::Mate(1) && !info.is_bound {
                self.saw_mate = Some(line.to_owned());
            }
        }
        if !info.line.is_empty() {
            self.lines += 1;
            self.follow(&info.line, line, board);
        }
    }

    fn follow(&mut self, words: &[String], line: &str, root: &Chess) {
        let (mut legal, mut board) = (Vec::new(), root.clone());
        for word in words {
            let Some(mv) = legal_move(word, &board) else {
                let value = IllegalLine { legal, board, word: word.clone() };
                self.illegal_line.get_or_insert(Quoted { value, line: line.to_owned() });
                return;
            };
            board = board.with(mv);
            legal.push(mv);
        }
    }

    /// Forgets the lines and the scores that it printed before its move.
    pub fn keep_the_move_alone(&mut self) {
        (self.score, self.saw_mate, self.lines, self.illegal_line) = Default::default();
    }

    pub fn total_nodes(&self) -> Option<u64> {
        self.nodes.values().next_back().copied()
    }
}
