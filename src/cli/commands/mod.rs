//! One file a subcommand: its arguments, and what it does with them.

mod check;
mod compare;
mod faults;
mod gains;
mod generate;
mod list;
mod player;
mod race;
mod report;
mod solve;
mod suite;
mod uci;
mod uci_gains;
mod validate;

pub use self::{
    check::*, compare::*, faults::*, gains::*, generate::*, list::*, player::*, race::*, report::*,
    solve::*, suite::*, uci::*, uci_gains::*, validate::*,
};
