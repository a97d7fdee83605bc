//! A client whose answers come from a table.
//!
//! A position is named by its start and the places of its moves, so `0:10` is start 0 after the
//! moves in places 1 and 0. What a search leaves of it is `copy 0:10`. Unless the table says
//! otherwise, the sides alternate for ever, each has two moves, and every score is 0.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::core::{Options, Verdict};
use crate::draw::Playable;
use crate::reference::{Halt, Node, Rules};
use crate::remote::{Clients, Link, Move, NoReply, Position, Remote};

/// The answer that stands for none.
pub const DIES: &str = "dies";

#[derive(Clone)]
pub struct Pretend {
    table: Arc<HashMap<String, String>>,
    requests: Arc<Mutex<Vec<String>>>,
    held: HashMap<String, String>,
}

impl Pretend {
    /// Each row has a question, such as `view 0:1` or `hello`, and its answer.
    pub fn new(table: &[(&str, &str)]) -> Self {
        let rows = table.iter().map(|&(question, answer)| (question.into(), answer.into()));
        Self { table: Arc::new(rows.collect()), requests: Arc::default(), held: HashMap::new() }
    }

    pub fn clients(&self) -> Clients {
        let pretend = self.clone();
        Clients::new(Box::new(move || Ok(Box::new(pretend.clone()))), None)
    }

    pub fn rules(&self) -> Remote {
        self.rules_with(&Options::default())
    }

    pub fn rules_with(&self, options: &Options) -> Remote {
        let clients = Arc::new(self.clients());
        let hello = clients.mine().hello().unwrap();
        Remote::new(clients, hello, options)
    }

    /// The requests so far that start with `verb`.
    pub fn asked(&self, verb: &str) -> Vec<String> {
        let requests = self.requests.lock().unwrap();
        requests.iter().filter(|request| request.starts_with(verb)).cloned().collect()
    }

    /// A copy answers as its original does, unless it has a row of its own.
    fn answer(&self, verb: &str, name: &str) -> String {
        let original = name.trim_start_matches("copy ");
        let row = |name| self.table.get(format!("{verb} {name}").trim_end()).cloned();
        row(name).or_else(|| row(original)).unwrap_or_else(|| match verb {
            "hello" => "1 2".into(),
            "view" => {
                let played = original.split_once(':').unwrap().1.len();
                format!("{} 2 0", ["max", "min"][played % 2])
            }
            "moves" => {
                let count = self.answer("view", name).split(' ').nth(1).unwrap().parse().unwrap();
                ["a", "b", "c"][..count].join("\t")
            }
            "show" => original.into(),
            "search" => "0 - -".into(),
            _ => String::new(),
        })
    }

    fn keep(&mut self, handle: &str, name: String) -> String {
        self.held.insert(handle.into(), name.clone());
        name
    }

    /// It panics at a handle that this client was not given.
    fn answers(&mut self, words: &[&str]) -> Vec<String> {
        let (verb, name) = match *words {
            ["play", root, ref plays @ ..] => {
                assert!(self.held.contains_key(root));
                let play = |play: &[&str]| {
                    let name = self.keep(play[0], self.held[play[1]].clone() + play[2]);
                    self.answer("view", &name)
                };
                return plays.chunks(5).map(play).collect();
            }
            ["start", handle, number] => ("start", self.keep(handle, format!("{number}:"))),
            ["search", copy, from, ..] => {
                ("search", self.keep(copy, format!("copy {}", self.held[from])))
            }
            ["look", handle] => ("view", self.held[handle].clone()),
            [verb @ ("moves" | "show"), handle] => (verb, self.held[handle].clone()),
            _ => (words[0], String::new()),
        };
        vec![self.answer(verb, &name)]
    }
}

impl Link for Pretend {
    fn exchange(&mut self, request: &str, _: Duration) -> Result<String, NoReply> {
        let request = request.strip_suffix('\n').unwrap();
        self.requests.lock().unwrap().push(request.into());
        let words = Vec::from_iter(request.split(' '));
        let answers = self.answers(&words);
        let refuses = |answer: &&String| {
            ["raised", "late", "bad", "error", DIES].iter().any(|word| answer.starts_with(word))
        };
        match answers.iter().find(refuses) {
            Some(answer) if answer == DIES => {
                let printed = "its last words".into();
                Err(NoReply { printed, ..NoReply::new(Verdict::MemoryLimit, "grew too large") })
            }
            Some(refusal) => Ok(refusal.clone()),
            None => Ok(format!("{} {}", words[0], answers.join(" "))),
        }
    }
}

/// The node after the moves in some places, in a search of start 0.
pub fn line(rules: &Remote, depth: u32, places: &[usize]) -> Result<Node<Position>, Halt> {
    places.iter().try_fold(Node::root(rules.start(0).unwrap(), depth), |node, &place| {
        rules.turn(&node.position)?;
        rules.play(&node, &Move::Legal(node.position.clone(), place))
    })
}

/// Why there is no verdict.
#[track_caller]
pub fn misuse<T>(result: Result<T, Halt>) -> String {
    match result.err() {
        Some(Halt::Misuse(why)) => why,
        other => panic!("expected a misuse, found {other:?}"),
    }
}
