//! The scene of a player's miss, by who can force a win.

use std::cell::RefCell;
use std::time::Duration;

use super::{Arena, Effort, Referee, Victory, Wins};
use crate::core::{NO_LIMIT, Proof, Side, Track, counted, sentence};
use crate::explain::Found;
use crate::judge::TraceView;
use crate::scene::{Artist, Sketch, Spot, Twig, Worth, set_scene, stage_plainly};

/// After this long, only the moves on a line are looked into.
const TIME: Duration = Duration::from_millis(1500);

impl<R: Arena> Referee<'_, R> {
    /// `subject` is what the user calls the player.
    pub fn stage(&self, found: &mut Found<R>, artist: &Artist<R>, subject: &str) {
        if self.stage_miss(found, artist, subject).is_none() {
            stage_plainly(found, artist, subject);
        }
    }

    fn stage_miss(&self, found: &mut Found<R>, artist: &Artist<R>, subject: &str) -> Option<()> {
        let (rules, walk) = (self.setup.rules, &found.question().walk);
        let miss =
            self.miss(walk, found.finding.failure.played? as usize, Effort::Quick).ok()??;
        let wins = self.wins(walk, miss).ok()?;
        let event = self.event(walk, miss, &wins, artist, subject);
        let (played, best) =
            (walk.choosing(rules, miss.chosen.choice)?, walk.choosing(rules, miss.better.choice)?);
        let board = artist.marked(walk, Some(&played), Some(&best));

        let Wins { missed, allowed, .. } = wins;
        let line = |win: Option<Victory<R>>, moves: &[R::Move]| match win {
            Some(win) => win.line.into_iter().map(|step| step.mv).collect(),
            None => moves[walk.moves.len()..].to_vec(),
        };
        let lines = vec![
            (Track::Played, line(allowed, &played.moves)),
            (Track::Best, line(missed, &best.moves)),
        ];
        let prover = RefCell::new(self.prover(Effort::Quick));
        let prospect = |position: &R::Position, depth: u32| {
            for side in [Side::First, Side::Second] {
                if let Some(moves) = prover.borrow_mut().soonest(position, side, depth).ok()? {
                    let (name, rank) =
                        (sentence(&artist.side_name(side)), i64::from(NO_LIMIT - moves));
                    let words = match moves {
                        0 => format!("{name} has won"),
                        _ => format!("{name} wins in {moves}"),
                    };
                    return Some(Worth { rank: side.sees(rank.into()), words });
                }
            }
            let words = if rules.is_over(position) { "a draw" } else { "open" };
            Some(Worth { rank: 0.into(), words: words.to_owned() })
        };
        let worth = &|Twig { from, mv, .. }: &Twig<R>, _| {
            let after = rules.after(&from.node.position, mv).ok()?;
            prospect(&after, self.depth.saturating_sub(from.node.at.ply + 1))
        };
        let name = &|twig: &Twig<R>| artist.move_name(self.name(&twig.from.walk, [twig.choice]));
        let budget = self.setup.stop().ending_in(TIME);
        let (view, calls, wrong) = (TraceView::default(), None, None);
        let sketch = Sketch { artist, lines, name, worth, view, calls, wrong, budget };
        let own = prospect(&walk.position, self.depth).map(|it| it.words).unwrap_or_default();
        let legend = format!(
            "A win is counted in the moves of both sides. A position is open if neither side can force one within {} of the top.",
            counted(self.depth as usize, "move", "moves")
        );
        let proof =
            Proof { root: sketch.tree(&Spot::new(walk, NO_LIMIT), board.clone(), own), legend };
        set_scene(found, artist, &event, board, Some(proof));
        Some(())
    }
}
