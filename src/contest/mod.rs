//! Judges' formats, and the outside programs that read them.

mod answers;
mod file;
mod format;
mod packed;
pub mod program;
mod source;
mod stated;
mod truth;

pub(crate) use answers::write_outcomes;
pub use answers::{read_answers, write_answers};
pub use file::{CaseFile, Layout, Limits, check_strictly, read_cases};
pub use format::{Format, Problem};
pub use packed::Packed;
pub use source::{Formed, Source};
pub(crate) use stated::Stated;
pub use truth::judge_value;
pub(crate) use truth::{judge_values, second_opinion, trusted_value};
