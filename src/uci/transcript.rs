//! A script as the text that a person can paste into an engine, and back.

use std::time::Duration;

use super::{Clock, Limit, Prelude, Root, Script, Search, Setting, legal_move, possible};
use crate::boards::{Board, Chess};
use crate::core::{in_quotes, is_invisible};

/// It stands before a `stop` that is not sent at once. An engine ignores a line that it does not know.
const WAIT: &str = "# wait";

/// All that is sent to a fresh process.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transcript {
    pub settings: Vec<Setting>,
    pub script: Script,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TranscriptError {
    #[error("line {0}: {1}")]
    AtLine(usize, String),
    #[error("it has no `go` command")]
    NoSearch,
}

impl Transcript {
    pub fn text(&self) -> String {
        let mut lines = vec!["uci".to_owned()];
        lines.extend(self.settings.iter().map(Setting::command));
        lines.push("isready".into());
        for (place, search) in self.script.0.iter().enumerate() {
            match search.prelude {
                Prelude::NewGame => lines.extend(["ucinewgame".into(), "isready".into()]),
                Prelude::Ready if place > 0 => lines.push("isready".into()),
                _ => {}
            }
            lines.extend([search.root.to_string(), search.limit.to_string()]);
            if let Some(wait) = search.stop_after {
                lines.extend((!wait.is_zero()).then(|| format!("{WAIT} {} ms", wait.as_millis())));
                lines.push("stop".into());
            }
        }
        lines.join("\n") + "\n"
    }

    pub fn read(text: &str) -> Result<Self, TranscriptError> {
        let mut reader = Reader::default();
        for (number, line) in numbered_lines(text) {
            let words = Vec::from_iter(line.split_whitespace());
            reader.take(&words).map_err(|why| TranscriptError::AtLine(number, why))?;
        }
        let Reader { transcript, .. } = reader;
        if transcript.script.0.is_empty() { Err(TranscriptError::NoSearch) } else { Ok(transcript) }
    }
}

#[derive(Default)]
struct Reader {
    transcript: Transcript,
    /// What has been said of the next search.
    prelude: Option<Prelude>,
    root: Option<Root>,
    wait: Duration,
}

impl Reader {
    fn take(&mut self, words: &[&str]) -> Result<(), String> {
        let Transcript { settings, script: Script(searches) } = &mut self.transcript;
        match *words {
            ["#", "wait", time, "ms"] => self.wait = Duration::from_millis(number(time)?),
            [] | ["uci" | "quit"] => {}
            [comment, ..] if comment.starts_with('#') => {}
            ["setoption", "name", ref rest @ ..] if searches.is_empty() => {
                let (name, value) = split_at_word(rest, "value");
                settings.push(Setting { name: name.join(" "), value: value.join(" ") });
            }
            ["setoption", "name", ..] => return Err("set each option before the first `go`".into()),
            ["isready"] => self.prelude = self.prelude.max(Some(Prelude::Ready)),
            ["ucinewgame"] => self.prelude = Some(Prelude::NewGame),
            ["position", ref rest @ ..] => self.root = Some(root_of(rest)?),
            ["go", ref rest @ ..] => {
                let root = self.root.clone().ok_or("no `position` comes before this `go`")?;
                let least = if searches.is_empty() { Prelude::Ready } else { Prelude::Nothing };
                let prelude = self.prelude.take().unwrap_or(least);
                searches.push(Search { prelude, ..Search::new(root, limit_of(rest)?) });
            }
            ["stop"] => {
                let search = searches.last_mut().ok_or("no `go` comes before this `stop`")?;
                search.stop_after = Some(std::mem::take(&mut self.wait));
            }
            _ => return Err(format!("{} is not a command that can be replayed", quoted(words))),
        }
        Ok(())
    }
}

/// From 1, however they end, and without the invisible characters that pasting brings along.
pub(super) fn numbered_lines(text: &str) -> Vec<(usize, String)> {
    let text = text.replace("\r\n", "\n");
    (1..)
        .zip(text.split(['\n', '\r']).map(|line| line.replace(is_invisible, "").trim().to_owned()))
        .collect()
}

/// The root of a `position` command, from the words after its first.
pub(super) fn root_of(words: &[&str]) -> Result<Root, String> {
    let (start, moves) = split_at_word(words, "moves");
    let mut root = Root::from(match start {
        ["startpos"] => Chess::default(),
        ["fen", fields @ ..] => {
            let counters = if fields.len() == 4 { " 0 1" } else { "" };
            let board = cozy_chess::Board::from_fen(&(fields.join(" ") + counters), false);
            board
                .ok()
                .and_then(possible)
                .ok_or_else(|| format!("{} is not a legal FEN", quoted(fields)))?
        }
        _ => return Err("`position` must be followed by `startpos` or `fen`".into()),
    });
    let mut board = root.start.clone();
    for (number, &word) in (1..).zip(moves) {
        let mv = legal_move(word, &board);
        let mv = mv.ok_or_else(|| format!("move {number}, {}, is not legal", quoted(&[word])))?;
        board = board.with(mv);
        root.moves.push(mv);
    }
    if board.is_over() { Err("the game is over there".into()) } else { Ok(root) }
}

/// The same, for words of our own.
pub(super) fn position(words: &str) -> Root {
    root_of(&Vec::from_iter(words.split(' '))).expect("a test reads each")
}

fn limit_of(words: &[&str]) -> Result<Limit, String> {
    const OF_CLOCKS: [&str; 5] = ["wtime", "btime", "winc", "binc", "movestogo"];
    let value = |name: &str| {
        words.chunks_exact(2).find(|pair| pair[0] == name).map(|pair| number(pair[1])).transpose()
    };
    let is_clock = words.chunks(2).all(|pair| pair.len() == 2 && OF_CLOCKS.contains(&pair[0]));
    let both = |white, black| Ok::<_, String>(value(white)?.zip(value(black)?).map(<[_; 2]>::from));
    Ok(match *words {
        ["infinite"] => Limit::Infinite,
        ["depth", depth] => Limit::Depth(number(depth)?),
        ["nodes", nodes] => Limit::Nodes(number(nodes)?),
        ["movetime", time] => Limit::MoveTime(number(time)?),
        _ if is_clock && let Some(left) = both("wtime", "btime")? => {
            let (increments, moves_to_go) = (both("winc", "binc")?, value("movestogo")?);
            Limit::Clock(Clock { left, increments, moves_to_go })
        }
        _ => {
            return Err("`go` must have one limit: `depth`, `nodes`, `movetime`, `infinite`, or `wtime` with `btime`".into());
        }
    })
}

fn number(word: &str) -> Result<u64, String> {
    let number = word.parse::<u32>().map(u64::from);
    number.map_err(|_| format!("{} is not a whole number up to {}", quoted(&[word]), u32::MAX))
}

/// The words before one, and those after it.
pub(super) fn split_at_word<'a, 'b>(
    words: &'a [&'b str],
    mark: &str,
) -> (&'a [&'b str], &'a [&'b str]) {
    let place = words.iter().position(|&word| word == mark);
    place.map_or((words, &[]), |place| (&words[..place], &words[place + 1..]))
}

fn quoted(words: &[&str]) -> String {
    in_quotes(&words.join(" "), 100)
}
