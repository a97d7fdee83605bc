//! The harness itself: that it can fail, what it then says, and what it stores.

mod broken;
mod diagnosis;
mod faults;
mod habits;
mod laws;
mod pretend;
mod sizes;
mod stored;
mod views;
