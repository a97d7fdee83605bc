//! What a wrong search's answers say of its bug, on any game.
//!
//! A wrong cause is worse than none. So a cause is named only on enough evidence, and the message
//! says how much there was.

pub mod first_wrong;
pub mod likeness;
pub mod mistakes;
pub mod near_miss;
pub mod textbook;
pub mod wrong_node;

/// Something is said of all the wrong answers only if chance would give it less often than this.
pub const COINCIDENCE: f64 = 1e-4;
