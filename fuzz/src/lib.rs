//! The properties that the fuzz targets hold the product to.

mod answers;
mod build;
mod engine;
mod file;
mod input;
mod link;
mod output;
mod protocol;
mod replay;
mod rules;
mod shrink;
mod solvers;

pub use answers::{answers_round_trip, pairs};
pub use build::Build;
pub use engine::{engine_output_round_trips, transcript_round_trips};
pub use file::file_round_trips;
pub use link::output_limits_hold;
pub use output::program_output_round_trips;
pub use protocol::client_replies_round_trip;
pub use replay::replay_line_round_trips;
pub use rules::rules_agree;
pub use shrink::shrink_steps_are_legal;
pub use solvers::solvers_agree;
