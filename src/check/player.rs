//! A [`Check`] of a player, by its moves alone.

use std::fmt::Debug;
use std::time::Instant;

use super::{Check, Kept, Mismatch};
use crate::campaign::Reply;
use crate::core::{Game, Side};
use crate::draw::Setup;
use crate::explain::Checked;
use crate::judge::Passed;
use crate::players::{Chooser, Exam, Referee, player_depth};
use crate::rules::{hold_rules, with_artist};

impl<G: Game + Debug> Check<G> {
    /// Checks that a player moves legally, keeps a forced win, and avoids a forced loss where some
    /// move does. Any search can be asked: with quiescence, on a clock, or Monte Carlo.
    ///
    /// It should see every win and loss within [`depth`](Self::depth) moves, by default 2. The winner
    /// is told by the sign of [`Game::score`] at the end, and no other score is used. A move is
    /// blamed only where it is proved wrong, however far the player sees.
    ///
    /// ```
    #[doc = use_coins!()]
    /// use prunecheck::{Check, Game, Verdict};
    ///
    /// let check = Check::new(Coins::default()).depth(3).cases(100);
    /// let worth = |coins: &Coins, mv| -negamax(&coins.play(&mv), u32::MAX, -100, 100);
    /// let passed = check.player(|coins| coins.moves().into_iter().max_by_key(|&mv| worth(coins, mv)));
    /// assert!(passed.unwrap().wins_taken(3) > 0);
    ///
    /// let mismatch = check.player(|coins| coins.moves()[0]).unwrap_err();
    /// assert_eq!(mismatch.verdict(), Some(Verdict::WrongMove));
    /// ```
    ///
    /// # Errors
    ///
    /// A [`Mismatch`] if the player is wrong or panics, or if too little could be tested.
    pub fn player<M: Into<Option<G::Move>>>(
        &self,
        mut choose: impl FnMut(&G) -> M,
    ) -> Result<Passed, Mismatch<G>> {
        let (rules, options) =
            (&self.rules, &self.with_model().map_err(|why| self.no_verdict(why))?);
        let (setup, begun) = (Setup { rules, options }, Instant::now());
        let model = options.rules.filter(|_| options.replay.is_none());
        if let Some(Err(outcome)) = model.map(|model| hold_rules(setup, model)) {
            return self.conclude(Checked::early(outcome, 0, begun));
        }
        let solver = Kept::new(rules, |game: &G, _| Ok(Reply::choice(choose(game))));
        let player = Chooser::new(rules, &solver);
        let referee = Referee::new(setup, &player, player_depth(rules, options));
        let exam = Exam::new(&referee, &|_| {});
        let (mut checked, failed) = exam.run();
        failed
            .inspect(|turn| with_artist(setup, |artist| exam.explain(&mut checked, turn, artist)));
        self.conclude(checked)
    }

    /// Asks only where this side moves.
    pub fn side(mut self, side: Side) -> Self {
        self.options.side = Some(side);
        self.rules.scope.side = Some(side);
        self
    }
}
