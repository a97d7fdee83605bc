//! Tests of this end of the protocol, against a client that lives in this process.

mod changed;
mod client;
mod game;
mod position;
mod pretend;
mod searcher;
