//! The requests that only the Python package answers. They are no part of the published protocol.
//!
//! Tabs stand between the parts of a reply, and an empty reply says that there is nothing to tell.
//!
//! | Trait | Request | Reply |
//! |---|---|---|
//! | `extras` or `lines` | `notes` | What the reader of any outcome must be told |
//! | `extras` | `laws` | `PLACES EXPECTED ACTUAL`: a law of the course that is broken after the moves in those places |
//! | | `endings HANDLE` | `START COUNT ADVICE`: the position has become that start, and games may end by `COUNT` rules besides their own |
//! | | `ended HANDLE` | `yes`, if one of those rules ends the game at the position |
//! | `lines` | `replay HANDLE PLACE…` | Plays on from there. For each move, the lines that the rules ran |
//! | | `watch` | From now on it notes the lines that the search runs |
//! | | `lines` | Those lines. It then stops noting them |
//! | | `unrun LINE…` | A sentence on the search's other lines, or `none` |
//! | | `show HANDLE…` | The text of each |
//! | | `sight` | It watches what the next search does |
//! | | `seen` | Any of the words `whole`, `clock`, `deepens` and `rating`, and then the text of each position. See [`Sight`](crate::judge::Sight) |
//! | | `twin` | `PROCESS FROM TO`: it has forked a [twin](super::twins), whose pipes have these paths |
//! | `callings` | `callings` | For each other way to call the search, `NUMBER WINDOWS FIXED ADVICE`. The middle two are 0 or 1 |
//! | | `call NUMBER` | From now on it calls the search in that way, or with 0 as the user said |
//! | | `misfit` | Why no result so far was an answer. A player with `lines` is asked too |
//!
//! With the trait `puzzles COUNT`, that many [puzzles](crate::draw::Playable::puzzles) follow the
//! starts. Under rule `R` for the end of a game, start `S` has the number `R × 2³² + S`.
//! With `winner R`, rule `R` scores a game 1, 0 or -1 by its winner. With `model NAME`, the game is
//! that built-in one. With `specified`, no feature excuses a difference. With `other`, the rules are
//! held against the client's second game, unless the options name a built-in game.
//!
//! A player of a built-in game is sent `hello`, and then `search SEED FRESH LINE SECONDS`, where
//! `LINE` is what any other player is sent. It answers with the text of its move.

use std::fmt::Display;

use super::wire::Hello;
use super::{Client, Position, wire};
use crate::draw::{Calling, SourceLine};

/// Some words, each after a space.
pub fn spaced(words: &[impl Display]) -> String {
    words.iter().map(|word| format!(" {word}")).collect()
}

impl Client {
    /// A failure only loses the answer. If the client is at fault, the check hears of that anyway.
    pub fn extra(&self, has_trait: bool, request: &str) -> Vec<String> {
        has_trait.then(|| self.texts(request).ok()).flatten().unwrap_or_default()
    }

    /// The lists of source lines in a reply.
    pub fn source_lines(&self, request: &str) -> Vec<Vec<SourceLine>> {
        self.extra(true, request)
            .iter()
            .map(|text| wire::source_lines(text).unwrap_or_default())
            .collect()
    }

    pub fn callings(&self, hello: Hello) -> Vec<Calling> {
        let calling = |parts: &[String; 4]| {
            let [number, windows, fixed, advice] = parts.clone();
            let (has_windows, is_depth_fixed) = (windows == "1", fixed == "1");
            Some(Calling { number: number.parse().ok()?, has_windows, is_depth_fixed, advice })
        };
        self.extra(hello.has_callings, "callings")
            .as_chunks()
            .0
            .iter()
            .filter_map(calling)
            .collect()
    }
}

impl Position {
    pub fn extra(&self, hello: Hello, verb: &str) -> Vec<String> {
        let request = format!("{verb} {}", self.handle());
        self.client().extra(hello.has_extras && self.hold().is_ok(), &request)
    }
}
