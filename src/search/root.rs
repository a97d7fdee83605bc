//! The questions that are put to the root, and the principal line.

use super::{FastRules, Halt, Search, Technique};
use crate::core::{Bounds, Game, MAX_PLIES, Meter, SideView, Stopped, Value, Window};

/// Puts one question to a root: [`Search::alone`], or [`Search::together`].
pub type Ask<'a, R> =
    fn(&mut Search<'a, R>, &<R as FastRules>::State, Window) -> Result<Value, Stopped>;

impl<'a, R: FastRules> Search<'a, R> {
    /// Answers a question on this thread.
    pub fn alone(&mut self, root: &R::State, window: Window) -> Result<Value, Stopped> {
        self.after(root, root.clone(), window, 0).map_err(|halt| match halt {
            Halt::Stopped(stopped) => stopped,
            Halt::Abandoned => unreachable!("only a search with spare cores is abandoned"),
        })
    }

    /// The value of the position that was asked about, by the contract of [`Window`].
    pub fn root(
        &mut self,
        root: &R::State,
        window: Window,
        ask: Ask<'a, R>,
    ) -> Result<Value, Stopped> {
        self.table.begin_search();
        self.meter.narrow(Bounds::NONE);
        let mut guess = self.rules.banked(root);
        if self.uses(Technique::Deepening) {
            for preview in self.rules.previews(root) {
                guess = self.converge(&preview, window, guess, Vec::new(), ask, |_, _| {})?;
            }
        }
        let probes =
            if self.uses(Technique::FirstProbes) { self.rules.probes(root) } else { Vec::new() };
        self.converge(root, window, guess, probes, ask, Meter::narrow)
    }

    /// MTD(f): asks whether the value reaches a threshold until the answers settle the window.
    ///
    /// Where scores are fine-grained each answer moves a bound only a little, so the threshold
    /// takes doubling strides until it overshoots, and then bisects. The `probes` are thresholds
    /// to ask about before all that, in the window or not. `tell` hears of each gain.
    fn converge(
        &mut self,
        root: &R::State,
        window: Window,
        mut guess: Value,
        probes: Vec<Value>,
        ask: Ask<'a, R>,
        tell: fn(&Meter<'a>, Bounds),
    ) -> Result<Value, Stopped> {
        if !self.uses(Technique::NullWindows) {
            return ask(self, root, window);
        }
        let (mut known, mut stride) = (Bounds::NONE, 0);
        let mut probes = probes.into_iter();
        loop {
            if let Some(value) = known.answer(window) {
                return Ok(value);
            }
            let open = window.within(known);
            let probe = probes.find(|probe| (known.lower + 1..=known.upper).contains(probe));
            let threshold = probe.unwrap_or(guess.clamp(open.alpha + 1, open.beta));
            let result = ask(self, root, Window::at_least(threshold))?;
            known = known.and(Window::at_least(threshold).proves(result));
            tell(&self.meter, known);
            if probe.is_some() {
                continue;
            }
            let middle = known.lower.midpoint(known.upper);
            guess = if result >= threshold {
                (result + 1 + stride).min(middle + 1)
            } else {
                (result - stride).max(middle)
            };
            stride = stride * 2 + 2;
        }
    }

    /// The principal line: at each turn, the first move in the game's own order that keeps the
    /// value. So it does not depend on what the table happens to hold.
    pub fn line(
        &mut self,
        mut state: R::State,
        mut value: Value,
        ask: Ask<'a, R>,
    ) -> Result<Vec<<R::Plain as Game>::Move>, Stopped> {
        let mut line = Vec::new();
        'turns: while line.len() <= MAX_PLIES {
            for mv in self.rules.moves(&state) {
                let next = self.rules.play(&state, mv);
                let view = SideView::between(self.rules.side(&state), self.rules.side(&next));
                if view.value(ask(self, &next, view.window(Window::at_least(value)))?) >= value {
                    line.push(self.rules.plain_move(&state, mv));
                    (state, value) = (next, view.value(value));
                    continue 'turns;
                }
            }
            return Ok(line);
        }
        Err(Stopped::Depth)
    }
}
