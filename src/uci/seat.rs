//! Keeps an engine up for one search after another.

use std::time::Duration;

use super::{Answer, Engine, Launcher, Lost, Search};
use crate::core::Reason;

/// One engine at a time. Another is started if it dies.
pub struct Seat<'a> {
    pub launcher: &'a Launcher,
    engine: Option<Engine>,
    /// What the latest engine was sent.
    pub sent: Vec<Search>,
}

impl<'a> Seat<'a> {
    pub fn new(launcher: &'a Launcher) -> Self {
        Self { launcher, engine: None, sent: Vec::new() }
    }

    /// The outer error is that no engine could be started, or that the run was interrupted.
    pub fn search(
        &mut self,
        search: &Search,
        patience: Duration,
    ) -> Result<Result<Answer, Lost>, Reason> {
        self.sent.truncate(self.searches());
        self.sent.push(search.clone());
        let mut engine = self.engine.take().map_or_else(|| self.launcher.start(), Ok)?;
        match engine.search(search, patience) {
            Err(lost) if lost.is_interrupted() => Err(Reason::Interrupted),
            result => {
                self.engine = result.is_ok().then_some(engine);
                Ok(result)
            }
        }
    }

    /// How many searches the running engine has made.
    pub fn searches(&self) -> usize {
        self.engine.as_ref().map_or(0, |_| self.sent.len())
    }
}
