//! The real binary, run in a scratch folder. The programs under test are small scripts.
#![cfg(unix)]

mod adapters;
mod class;
mod compare;
mod connect_four;
mod course;
mod files;
mod help;
mod measures;
mod node;
mod page;
mod players;
mod processes;
mod programs;
mod protocol;
mod python;
mod race;
mod released;
mod released_checks;
mod reports;
mod scratch;
mod signals;
mod trust;
mod uci;
mod variants;
