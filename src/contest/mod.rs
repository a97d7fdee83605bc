//! Judges' formats, and the outside programs that read them.

mod answers;
mod file;
mod format;
mod packed;
pub mod program;
mod source;
mod stated;
mod truth;

pub use answers::{read_answers, write_answers, write_outcomes};
pub use file::{CaseFile, Layout, Limits, check_strictly, read_cases};
pub use format::{Format, Problem};
pub use packed::Packed;
pub use source::{Formed, Source};
pub use stated::Stated;
pub use truth::{judge_value, judge_values, second_opinion, trusted_value};
