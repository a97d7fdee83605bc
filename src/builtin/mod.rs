//! The tuned search as the subject of a campaign.

mod exhaustive;
mod rules_law;
mod tuned;

pub use exhaustive::Exhaustive;
pub use rules_law::rules_agree;
pub use tuned::BuiltIn;
