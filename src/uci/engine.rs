//! One running engine: the handshake, and one search after another.

use std::collections::VecDeque;
use std::io::{BufRead, Read, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::{Answer, BEST_MOVE, Lost, Offer, Prelude, Said, Search, Setting};
use crate::core::{Reason, shortened};
use crate::process::{Conversation, Executable};

/// The least time that an engine gets to say `uciok` or to start its first game, and three times that to load what it needs.
const START_TIME: Duration = Duration::from_secs(10);
/// A new game may take so many times as long as the last.
const NEW_GAME_FACTOR: u32 = 10;
/// A longer line of output is read as several.
const LONGEST_LINE: u64 = 1 << 16;
/// So many of the last lines are kept, each up to so many characters.
const KEPT_LINES: usize = 5;
const KEPT_LENGTH: usize = 200;

/// How to start an engine.
#[derive(Clone)]
pub struct Launcher {
    pub executable: Executable,
    pub settings: Vec<Setting>,
    /// The user's own limit on a wait for an answer.
    pub timeout: Option<Duration>,
}

pub struct Engine {
    conversation: Conversation,
    /// What it calls itself.
    pub name: String,
    pub offers: Vec<Offer>,
    has_searched: bool,
    /// The least wait for `readyok`. A new game may take long, as with a large table to clear.
    ready_time: Duration,
}

impl Launcher {
    /// Such as ", Hash=1, Threads=2".
    pub fn settings_after_commas(&self) -> String {
        self.settings.iter().map(|setting| format!(", {setting}")).collect()
    }

    pub fn start(&self) -> Result<Engine, Reason> {
        let time = START_TIME.max(self.timeout.unwrap_or_default());
        let mut engine = Engine {
            conversation: Conversation::start(&self.executable)?,
            name: String::new(),
            offers: Vec::new(),
            has_searched: false,
            ready_time: time,
        };
        engine.greet(time).map_err(|lost| lost.reason("the program does not speak UCI: it"))?;
        let settings = String::from_iter(self.settings.iter().map(|it| it.command() + "\n"));
        let subject = if settings.is_empty() {
            "the engine"
        } else {
            "once its options were set, the engine"
        };
        engine
            .wait_until_ready(&settings, time.saturating_mul(3))
            .map_err(|lost| lost.reason(subject))?;
        Ok(engine)
    }
}

impl Engine {
    /// `patience` is how long an answer may take, beyond the time that the search gives.
    pub fn search(&mut self, search: &Search, patience: Duration) -> Result<Answer, Lost> {
        let prelude = match search.prelude {
            Prelude::NewGame => Some("ucinewgame\n"),
            Prelude::Ready if self.has_searched => Some(""),
            _ => None,
        };
        if let Some(commands) = prelude {
            let begun = Instant::now();
            self.wait_until_ready(commands, patience.max(self.ready_time))?;
            if search.prelude == Prelude::NewGame {
                self.ready_time = begun.elapsed() * NEW_GAME_FACTOR;
            }
        }
        let (board, mut answer) = (search.root.board(), Answer::default());
        let given =
            search.limit.time(board.0.side_to_move()) + search.stop_after.unwrap_or_default();
        let (commands, begun) = (format!("{}\n{}\n", search.root, search.limit), Instant::now());
        let request =
            Request { commands: &commands, stop_after: search.stop_after, awaited: BEST_MOVE };
        let time = patience.saturating_add(given);
        answer.was_stopped = self.ask(request, time, |line| answer.hear(line, &board))?;
        answer.time = begun.elapsed();
        // With no `readyok` between them, a late line of the last search looks like one of this.
        if std::mem::replace(&mut self.has_searched, true) && prelude.is_none() {
            answer.keep_the_move_alone();
        }
        Ok(answer)
    }

    fn greet(&mut self, time: Duration) -> Result<(), Lost> {
        const MOST_OFFERS: usize = 10_000;
        let (mut name, mut offers) = (String::new(), Vec::new());
        self.ask(
            Request { commands: "uci\n", stop_after: None, awaited: "uciok" },
            time,
            |line| {
                match Said::of(line) {
                    Said::Name(said) => name = shortened(&said, KEPT_LENGTH),
                    Said::Offer(offer) if offers.len() < MOST_OFFERS => offers.push(offer),
                    said => return said == Said::UciOk,
                }
                false
            },
        )?;
        (self.name, self.offers) = (name, offers);
        Ok(())
    }

    fn wait_until_ready(&mut self, before: &str, time: Duration) -> Result<(), Lost> {
        let commands = &format!("{before}isready\n");
        let request = Request { commands, stop_after: None, awaited: "readyok" };
        self.ask(request, time, |line| Said::of(line) == Said::ReadyOk).map(drop)
    }

    /// Sends commands, and reads up to the line that `is_last`. It says whether `stop` was sent.
    fn ask(
        &mut self,
        Request { commands, stop_after, awaited }: Request,
        time: Duration,
        mut is_last: impl FnMut(&str) -> bool,
    ) -> Result<bool, Lost> {
        let mut last_lines = VecDeque::new();
        let (has_answered, was_stopped) = self.conversation.within(time, |input, output| {
            // If the engine has died, what it printed last is still to be read.
            let _ = input.write_all(commands.as_bytes());
            let (waiting, answered) = mpsc::channel::<()>();
            let mut stop = move |wait: Duration| {
                let is_due =
                    wait.is_zero() || answered.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
                is_due && input.write_all(b"stop\n").is_ok()
            };
            thread::scope(|scope| {
                let stopper = stop_after.map(|wait| scope.spawn(move || stop(wait)));
                let has_answered = lines(output).any(|line| {
                    last_lines.drain(..last_lines.len().saturating_sub(KEPT_LINES - 1));
                    last_lines.push_back(shortened(&line, KEPT_LENGTH));
                    is_last(&line)
                });
                drop(waiting);
                (has_answered, stopper.is_some_and(|it| it.join().unwrap_or(true)))
            })
        });
        if has_answered {
            return Ok(was_stopped);
        }
        let (ending, last_lines) = (self.conversation.end(), Vec::from(last_lines).join("\n"));
        Err(Lost {
            ending,
            awaited,
            was_stopped,
            last_lines,
            stderr: self.conversation.last_words(),
        })
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.conversation.end_with("quit\n");
    }
}

struct Request<'a> {
    commands: &'a str,
    stop_after: Option<Duration>,
    awaited: &'static str,
}

/// The lines that are not blank, until the output closes.
fn lines(output: &mut impl BufRead) -> impl Iterator<Item = String> {
    let next = move || {
        let mut bytes = Vec::new();
        output
            .by_ref()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut bytes)
            .ok()
            .filter(|&read| read > 0)?;
        Some(String::from_utf8_lossy(&bytes).trim().to_owned())
    };
    std::iter::from_fn(next).filter(|line| !line.is_empty())
}
