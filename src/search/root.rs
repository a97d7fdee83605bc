//! The questions that are put to the root, and the principal line.

use super::{FastRules, Search, Technique};
use crate::core::{Bounds, Game, Meter, Stopped, Value, Window};

impl<'a, R: FastRules> Search<'a, R> {
    /// The value of the position that was asked about, by the contract of [`Window`].
    pub fn root(&mut self, root: &R::State, window: Window) -> Result<Value, Stopped> {
        self.meter.narrow(Bounds::NONE);
        let mut guess = self.rules.banked(root);
        if self.uses(Technique::Deepening) {
            for preview in self.rules.previews(root) {
                guess = self.converge(&preview, window, guess, Vec::new(), |_, _| {})?;
            }
        }
        let probes =
            if self.uses(Technique::FirstProbes) { self.rules.probes(root) } else { Vec::new() };
        self.converge(root, window, guess, probes, Meter::narrow)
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
        tell: fn(&Meter<'a>, Bounds),
    ) -> Result<Value, Stopped> {
        if !self.uses(Technique::NullWindows) {
            return self.after(root, root.clone(), window, 0);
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
            let result = self.after(root, root.clone(), Window::at_least(threshold), 0)?;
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

    /// The principal line. Each move is proved to achieve the value, and none is taken on trust
    /// from the table, where it may only have been good enough for some window.
    pub fn line(
        &mut self,
        mut state: R::State,
        mut value: Value,
    ) -> Result<Vec<<R::Plain as Game>::Move>, Stopped> {
        let mut line = Vec::new();
        'turns: loop {
            let mut moves = self.rules.moves(&state);
            let stored = self.key(&state).and_then(|key| self.table.probe(key)?.best);
            moves.sort_by_key(|&mv| Some(mv) != stored);
            for mv in moves {
                let next = self.rules.play(&state, mv);
                if self.after(&state, next.clone(), Window::at_least(value), line.len() + 1)?
                    >= value
                {
                    line.push(self.rules.plain_move(&state, mv));
                    if self.rules.side(&next) != self.rules.side(&state) {
                        value = -value;
                    }
                    state = next;
                    continue 'turns;
                }
            }
            return Ok(line);
        }
    }
}
