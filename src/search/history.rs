//! Which moves caused cut-offs, kept apart for each [`layer`](super::FastRules::layer).

use super::MoveCode;

/// Moves whose codes agree modulo this share a count.
const SLOTS: usize = 512;

#[derive(Clone, Debug)]
struct Layer {
    killer: Option<MoveCode>,
    cutoffs: [u16; SLOTS],
}

static UNTOUCHED: Layer = Layer { killer: None, cutoffs: [0; SLOTS] };

#[derive(Clone, Debug, Default)]
pub struct History(Vec<Layer>);

impl History {
    /// The last quiet move that caused a cut-off.
    #[inline]
    pub fn killer(&self, layer: usize) -> Option<MoveCode> {
        self.0.get(layer)?.killer
    }

    #[inline]
    pub fn set_killer(&mut self, layer: usize, mv: Option<MoveCode>) {
        self.layer(layer).killer = mv;
    }

    /// How often each move caused one.
    #[inline]
    pub fn cutoffs(&self, layer: usize) -> impl Copy + Fn(MoveCode) -> u32 {
        let cutoffs = &self.0.get(layer).unwrap_or(&UNTOUCHED).cutoffs;
        |mv| cutoffs[mv.0 as usize % SLOTS].into()
    }

    #[inline]
    pub fn reward(&mut self, layer: usize, mv: MoveCode) {
        let count = &mut self.layer(layer).cutoffs[mv.0 as usize % SLOTS];
        *count = count.saturating_add(1);
    }

    #[inline]
    fn layer(&mut self, layer: usize) -> &mut Layer {
        if self.0.len() <= layer {
            self.0.resize(layer + 1, UNTOUCHED.clone());
        }
        &mut self.0[layer]
    }
}
