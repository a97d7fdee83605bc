//! The one supervisor of outside programs. An [`Executable`] is run once on a file, or is kept up
//! for a [`Conversation`]. Either way [`Running`] watches its limits, and the [`Reaper`] cleans up.

mod conversation;
#[cfg(unix)]
mod family;
mod program;
#[cfg(unix)]
mod reaper;
#[cfg(unix)]
mod run;
#[cfg(not(unix))]
mod unsupported;

pub use self::{conversation::*, program::*};

#[cfg(not(unix))]
pub use unsupported::*;
#[cfg(unix)]
pub use {family::*, reaper::*};
