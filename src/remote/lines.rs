//! Which lines of a Python program run. It is no part of the published protocol.
//!
//! A client with the trait `lines` answers four more requests. A line is known by a number.
//!
//! | Request | Reply |
//! |---|---|
//! | `replay START PLACE…` | Plays this game. For each move, the lines that the rules ran, with tabs between the moves |
//! | `watch` | Nothing. From now on it notes the lines that the search runs |
//! | `lines` | Those lines. It then stops noting them |
//! | `unrun LINE…` | A sentence on the search's other lines, if it has any to say |

use std::fmt::Display;

use super::client::Client;
use super::game::Remote;
use super::wire::{self, Nonsense};
use crate::check::walk::SourceLine;

/// A failure only loses the lines. If the client is at fault, the check hears of that anyway.
fn ask<T: Default>(
    client: &Client,
    (verb, words): (&str, &[impl Display]),
    read: impl FnOnce(&str) -> Result<T, Nonsense>,
) -> T {
    let request = String::from_iter(words.iter().map(|word| format!(" {word}")));
    client
        .ask(&format!("{verb}{request}\n"), client.patience(words.len()), read)
        .unwrap_or_default()
}

pub fn of_game(rules: &Remote, start: u64, choices: &[usize]) -> Vec<Vec<SourceLine>> {
    let request = (&*format!("replay {start}"), choices);
    ask(&rules.clients.mine(), request, |reply| reply.split('\t').map(wire::source_lines).collect())
}

pub fn watch(client: &Client) {
    ask(client, ("watch", &[0; 0]), |_| Ok(()));
}

pub fn watched(client: &Client) -> Vec<SourceLine> {
    ask(client, ("lines", &[0; 0]), wire::source_lines)
}

pub fn unrun(rules: &Remote, ran: &[SourceLine]) -> String {
    ask(&rules.clients.mine(), ("unrun", ran), |reply| Ok(wire::text(reply)))
}
