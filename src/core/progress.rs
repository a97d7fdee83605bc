//! How far a search has got, for another thread to show.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Bounds, locked};

/// Searches write here if their [`Budget`](super::Budget) says so.
#[derive(Debug, Default)]
pub struct Progress {
    nodes: AtomicU64,
    known: Mutex<Option<Bounds>>,
}

impl Progress {
    /// The nodes so far, but for the last few thousand of each search.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// What the latest search has proved of its root, as the side to move sees it.
    pub fn known(&self) -> Option<Bounds> {
        *locked(&self.known)
    }

    pub fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub fn set_known(&self, known: Bounds) {
        *locked(&self.known) = Some(known);
    }
}
