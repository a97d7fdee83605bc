//! The tuned search as the subject of a campaign.

mod exhaustive;
mod rules;
mod tuned;

pub use exhaustive::Exhaustive;
pub use rules::rules_agree;
pub use tuned::BuiltIn;
