//! The real binary, run in a scratch folder. The programs under test are small shell scripts.
#![cfg(unix)]

mod compare;
mod files;
mod help;
mod measures;
mod page;
mod processes;
mod programs;
mod race;
mod released;
mod reports;
mod scratch;
mod signals;
mod trust;
