//! A small UCI engine to try `prunecheck uci` on. It is right, unless arguments name [`QUIRKS`].

use std::cmp::Reverse;
use std::io::stdin;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use cozy_chess::util::{display_uci_move, parse_uci_move};
use cozy_chess::{Board, Color, Move, Piece};

/// Those up to `unordered` are habits that a right engine may have. The rest are faults.
const QUIRKS: [&str; 26] = [
    "silent",
    "chatty",
    "no-stop",
    "no-nodes",
    "no-depth",
    "crash-when-mated",
    "prunes-checks",
    "unordered",
    "no-move-in-time-trouble",
    "hang-in-time-trouble",
    "hang-at-99",
    "racy-stop",
    "crash-on-stop",
    "stale-move",
    "short-buffer",
    "crash-after-300-searches",
    "crash-on-repetition",
    "always-queens",
    "no-en-passant-in-fen",
    "no-castling-in-fen",
    "king-takes-rook",
    "fifty-before-mate",
    "no-fifty",
    "stalemate-is-mate",
    "score-for-white",
    "reversed-line",
];
const MATE: i32 = 30_000;
const DEEPEST: u64 = 4;

static STOP: AtomicBool = AtomicBool::new(false);
static WAS_CUT_SHORT: AtomicBool = AtomicBool::new(false);

struct Search {
    quirks: &'static [String],
    /// The game so far, and then the line that is being searched.
    boards: Vec<Board>,
    depth: u64,
    nodes: u64,
    most_nodes: u64,
    deadline: Instant,
    is_endless: bool,
}

fn moves_of(board: &Board) -> Vec<Move> {
    let mut moves = Vec::new();
    board.generate_moves(|some| {
        moves.extend(some);
        false
    });
    moves
}

fn material_lead(board: &Board) -> i32 {
    let count = |side: Color, piece| board.colored_pieces(side, piece).len() as i32;
    let lead = |piece| count(board.side_to_move(), piece) - count(!board.side_to_move(), piece);
    Piece::ALL
        .into_iter()
        .zip([100, 300, 300, 500, 900])
        .map(|(piece, worth)| worth * lead(piece))
        .sum()
}

impl Search {
    fn has(&self, quirk: &str) -> bool {
        self.quirks.iter().any(|name| name == quirk)
    }

    /// The value and its line, or nothing if the search is cut short.
    fn negamax(
        &mut self,
        depth: u64,
        ply: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Option<(i32, Vec<Move>)> {
        self.nodes += 1;
        if STOP.load(Relaxed) || self.nodes > self.most_nodes || Instant::now() > self.deadline {
            return None;
        }
        let (board, earlier) = self.boards.split_last().map(|(last, rest)| (last.clone(), rest))?;
        let is_fifty = ply > 0 && board.halfmove_clock() >= 100 && !self.has("no-fifty");
        let repeats = earlier.iter().rev().take(4).any(|other| other.hash() == board.hash());
        let looks_for_mate = !(is_fifty && self.has("fifty-before-mate"));
        if looks_for_mate && !board.generate_moves(|_| true) {
            let is_mate = !board.checkers().is_empty() || self.has("stalemate-is-mate");
            return Some((if is_mate { ply - MATE } else { 0 }, Vec::new()));
        } else if is_fifty || ply > 0 && repeats {
            return Some((0, Vec::new()));
        } else if depth == 0 {
            return Some((material_lead(&board), Vec::new()));
        }
        let (mut moves, mut line) = (moves_of(&board), Vec::new());
        if !self.has("unordered") {
            moves.sort_by_key(|mv| {
                Reverse(
                    board
                        .piece_on(mv.to)
                        .filter(|_| board.color_on(mv.to) != board.color_on(mv.from)),
                )
            });
        }
        for mv in moves {
            self.boards.push(board.clone());
            self.boards.last_mut()?.play_unchecked(mv);
            let is_late_check =
                !line.is_empty() && alpha > -MATE / 2 && !self.boards.last()?.checkers().is_empty();
            let is_pruned =
                is_late_check && ply == 0 && depth < DEEPEST && self.has("prunes-checks");
            let reply = if is_pruned {
                Some((MATE, Vec::new()))
            } else {
                self.negamax(depth - 1, ply + 1, -beta, -alpha)
            };
            self.boards.pop();
            let (value, rest) = reply?;
            if -value > alpha {
                (alpha, line) = (-value, [vec![mv], rest].concat());
            }
            if alpha >= beta {
                break;
            }
        }
        Some((alpha, line))
    }

    fn spelt(&self, root: &Board, line: &[Move]) -> Vec<String> {
        let mut board = root.clone();
        let spell = |&mv: &Move| {
            let word = if self.has("king-takes-rook") {
                mv.to_string()
            } else {
                display_uci_move(&board, mv).to_string()
            };
            board.play_unchecked(mv);
            word
        };
        line.iter().map(spell).collect()
    }

    fn run(mut self) {
        let root = self.boards[self.boards.len() - 1].clone();
        let is_stale = WAS_CUT_SHORT.swap(false, Relaxed) && self.has("stale-move");
        let mut best = self.spelt(&root, moves_of(&root).get(..1).unwrap_or_default()).pop();
        assert!(best.is_some() || !self.has("crash-when-mated"));
        best.take_if(|_| self.has("no-move-in-time-trouble"));
        let mut info = String::new();
        for depth in 1..=self.depth {
            let Some((mut value, line)) = self.negamax(depth, 0, -2 * MATE, 2 * MATE) else {
                WAS_CUT_SHORT.store(true, Relaxed);
                break;
            };
            let mut line = self.spelt(&root, &line);
            best = line.first().cloned();
            if self.has("reversed-line") {
                line.reverse();
            }
            if self.has("score-for-white")
                && root.side_to_move() == Color::Black
                && value.abs() < MATE / 2
            {
                value = -value;
            }
            let score = match (MATE - value.abs() + 1) / 2 {
                moves @ ..100 => format!("mate {}", moves * value.signum()),
                _ => format!("cp {value}"),
            };
            info = format!(
                "info depth {depth} score {score} nodes {} pv {}",
                self.nodes,
                line.join(" ")
            );
            if self.has("chatty") {
                println!(
                    "info string pv a1a1 score mate 1\r\n\t{info} 0000  hashfull 0\r\nthinking..."
                );
            } else if !self.has("silent") {
                println!("{info}");
            }
        }
        let is_racing = STOP.load(Relaxed) && loses_race();
        best.take_if(|_| is_stale && self.depth < DEEPEST || is_racing && self.has("racy-stop"));
        while self.is_endless && !STOP.load(Relaxed) {
            thread::sleep(Duration::from_millis(1));
        }
        println!("bestmove {}", best.as_deref().unwrap_or("0000"));
        if self.has("chatty") {
            println!("{info}");
        }
    }
}

/// True one time in three, as a race between two threads might be.
fn loses_race() -> bool {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()).is_multiple_of(3)
}

/// Each board of a `position` command's game.
fn game_of(line: &str, has: impl Fn(&str) -> bool) -> Vec<Board> {
    let line = if has("short-buffer") { line.get(..3400).unwrap_or(line) } else { line };
    let (start, moves) = line.split_once(" moves").unwrap_or((line, ""));
    let mut fields = Vec::from_iter(start.split(' ').skip(2));
    for (quirk, place) in [("no-castling-in-fen", 2), ("no-en-passant-in-fen", 3)] {
        fields.get_mut(place).filter(|_| has(quirk)).into_iter().for_each(|field| *field = "-");
    }
    let mut boards = vec![fields.join(" ").parse::<Board>().unwrap_or_default()];
    for word in moves.split_whitespace() {
        let mut board = boards[boards.len() - 1].clone();
        let Ok(mut mv) = parse_uci_move(&board, word) else { break };
        mv.promotion =
            mv.promotion.map(|piece| if has("always-queens") { Piece::Queen } else { piece });
        if board.try_play(mv).is_ok() {
            boards.push(board);
        }
    }
    boards
}

fn main() {
    let quirks: &[String] = Vec::leak(std::env::args().skip(1).collect());
    assert!(quirks.iter().all(|name| QUIRKS.contains(&&**name)), "the quirks are {QUIRKS:?}");
    // A panic of the search's thread ends the process, as a crash in most languages does.
    std::panic::set_hook(Box::new(|panic| {
        eprintln!("{panic}");
        std::process::exit(101);
    }));
    let has = |quirk: &str| quirks.iter().any(|name| name == quirk);
    let (mut boards, mut searches) = (vec![Board::default()], 0);
    let mut thinking: Option<JoinHandle<()>> = None;
    for line in stdin().lines().map_while(Result::ok) {
        let words = Vec::from_iter(line.split_whitespace());
        let value = |name| words.windows(2).find(|pair| pair[0] == name)?[1].parse::<u64>().ok();
        match words.first().copied().unwrap_or_default() {
            "uci" => {
                println!("id name Small\noption name Hash type spin default 1 min 1 max 64\nuciok");
            }
            "isready" => {
                thinking.take().map(JoinHandle::join);
                println!("readyok");
            }
            "ucinewgame" => WAS_CUT_SHORT.store(false, Relaxed),
            "position" => boards = game_of(&line, has),
            "go" => {
                thinking.take().map(JoinHandle::join);
                STOP.store(false, Relaxed);
                searches += 1;
                let root = &boards[boards.len() - 1];
                let stood = boards.iter().filter(|board| board.hash() == root.hash()).count();
                assert!(stood < 3 || !has("crash-on-repetition"));
                assert!(searches < 300 || !has("crash-after-300-searches"));
                let clock = value(["wtime", "btime"][root.side_to_move() as usize]);
                let lacks = |limit, quirk| words.contains(&limit) && has(quirk);
                if clock == Some(1) && has("hang-in-time-trouble")
                    || root.halfmove_clock() == 99 && has("hang-at-99")
                    || lacks("infinite", "no-stop")
                    || lacks("nodes", "no-nodes")
                    || lacks("depth", "no-depth")
                {
                    continue;
                }
                let time = value("movetime").or(clock.map(|left| left / 20)).unwrap_or(3_600_000);
                let search = Search {
                    quirks,
                    boards: boards.clone(),
                    depth: value("depth").unwrap_or(DEEPEST).min(DEEPEST),
                    nodes: 0,
                    is_endless: words.contains(&"infinite"),
                    most_nodes: value("nodes").unwrap_or(u64::MAX),
                    deadline: Instant::now() + Duration::from_millis(time),
                };
                thinking = Some(thread::spawn(|| search.run()));
            }
            "stop" if has("crash-on-stop") => panic!("there is no thread to stop"),
            "stop" => STOP.store(true, Relaxed),
            "quit" => break,
            _ => {}
        }
    }
}
