//! Says what a player missed.

use std::cmp::Reverse;

use super::{Arena, Effort, Fate, Harm, Miss, Rated, Referee, Turn, Victory};
use crate::boards::Feature;
use crate::core::{Discrepancy, Side, Topic, Verdict, counted, sentence};
use crate::draw::{PRUNED, Question, Setup, Walk, replay};
use crate::explain::Found;
use crate::reference::Halt;
use crate::scene::{Artist, soon};

/// The wins that a miss has to do with.
pub struct Wins<R: Arena> {
    mover: Side,
    pub missed: Option<Victory<R>>,
    pub allowed: Option<Victory<R>>,
}

impl<R: Arena> Wins<R> {
    pub fn features(&self) -> Vec<Feature> {
        self.missed
            .iter()
            .chain(&self.allowed)
            .flat_map(|win| win.finish.features.clone())
            .collect()
    }
}

impl<R: Arena> Referee<'_, R> {
    pub fn wins(&self, walk: &Walk<R>, Miss { chosen, better, .. }: Miss) -> Result<Wins<R>, Halt> {
        let mut prover = self.prover(Effort::Full);
        let mut turn = self.choice(&mut prover, walk)?;
        let missed = if better.fate > Fate::Open { turn.victory(better)? } else { None };
        let allowed = if chosen.fate < Fate::Open { turn.victory(chosen)? } else { None };
        Ok(Wins { mover: turn.mover, missed, allowed })
    }

    /// What the player calls the last of some moves from a position.
    pub(super) fn name(&self, walk: &Walk<R>, choices: impl IntoIterator<Item = usize>) -> String {
        let rules = self.setup.rules;
        let mut choices = Vec::from_iter(choices);
        let last = choices.pop().expect("there is a move");
        let walk =
            choices.into_iter().try_fold(walk.clone(), |walk, choice| walk.choosing(rules, choice));
        let name = |walk: Walk<R>| {
            self.player
                .name(&walk, last)
                .or(Some(rules.move_name(rules.moves(&walk.position).get(last)?)))
        };
        walk.and_then(name).unwrap_or_else(|| "a move".to_owned())
    }

    /// What comes of the move chosen, and of the better one.
    fn results(&self, Miss { chosen, better, harm }: Miss) -> [String; 2] {
        let within = format!("within {}", counted(self.depth as usize, "move", "moves"));
        let (lets_go, holds) = match harm {
            Harm::Matters => ("throws the win away".into(), "does not lose".into()),
            _ => (format!("does not win {within}"), format!("does not lose {within}")),
        };
        [(chosen, lets_go), (better, holds)].map(|(Rated { fate, .. }, if_open)| match fate {
            Fate::WinsIn(Reverse(count)) => format!("wins {}", soon(count as usize)),
            Fate::LosesIn(count) => format!("loses {}", soon(count as usize)),
            Fate::Open => if_open,
        })
    }

    pub fn blame(&self, walk: &Walk<R>, miss: Miss) -> Result<Discrepancy, Halt> {
        let [own, better] = self.results(miss);
        let rated = |it: Rated, result| format!("{}, which {result}", self.name(walk, [it.choice]));
        let verdict =
            if miss.harm == Harm::Matters { Verdict::WrongMove } else { Verdict::SlowWin };
        let mut failure =
            Discrepancy::new(verdict, rated(miss.better, better), rated(miss.chosen, own));
        failure.add(Topic::Missed, self.story(walk, miss)?);
        Ok(failure.playing(miss.chosen.choice))
    }

    /// Such as "O played column 2. X now wins with column 4, on the rising diagonal from…".
    pub fn story(&self, walk: &Walk<R>, miss: Miss) -> Result<String, Halt> {
        let Wins { mover, missed, allowed } = self.wins(walk, miss)?;
        let [own, other] = [mover, !mover]
            .map(|side| sentence(&self.setup.rules.side_name(side, self.setup.dialect())));
        let how = |win, skipped| self.how(walk, &win, skipped, &|name| name);
        let mut story = format!("{own} played {}.", self.name(walk, [miss.chosen.choice]));
        story.extend(missed.map(|win| format!(" {own} could have won {}.", how(win, 0))));
        story.extend(allowed.map(|win| format!(" {other} now wins {}.", how(win, 1))));
        Ok(story)
    }

    /// The same, as a finding starts.
    pub fn event(
        &self,
        walk: &Walk<R>,
        miss: Miss,
        wins: &Wins<R>,
        artist: &Artist<R>,
        subject: &str,
    ) -> String {
        let name = |it: Rated| artist.move_name(self.name(walk, [it.choice]));
        let ([own, better], how) = (self.results(miss), wins.missed.as_ref().map(ending));
        let mut event = format!(
            "Your {subject} chose {}, which {own}. But {} {better}{}.",
            name(miss.chosen),
            name(miss.better),
            how.unwrap_or_default()
        );
        // Where a win was there to take, what follows the wrong move is beside the point.
        if let (None, Some(win)) = (&wins.missed, &wins.allowed) {
            let (other, how) =
                (artist.side_name(!wins.mover), self.how(walk, win, 1, &|it| artist.move_name(it)));
            event += &format!("\nAfter {}, {other} wins {how}.", name(miss.chosen));
        }
        event
    }

    /// How a win goes. Its own moves begin after the first `skipped`.
    fn how(
        &self,
        walk: &Walk<R>,
        win: &Victory<R>,
        skipped: usize,
        named: &dyn Fn(String) -> String,
    ) -> String {
        let (line, end) = (&win.line, ending(win));
        let name =
            |count: usize| named(self.name(walk, line[..count].iter().map(|step| step.choice)));
        match line.len() - skipped {
            0 => format!("at once{end}"),
            1 => format!("with {}{end}", name(line.len())),
            count => format!(
                "in {count} moves, starting with {} and ending with {}{end}",
                name(skipped + 1),
                name(line.len())
            ),
        }
    }

    /// The finding of a turn that failed, with the line that the player should have played.
    pub fn found(&self, turn: &Turn<R>, failure: Discrepancy, case: u64) -> Box<Found<R>> {
        let (Setup { rules, .. }, dialect) = (self.setup, self.setup.dialect());
        let mut found = Found::at(rules, turn.walk.clone(), failure, case);
        let before = turn.before();
        let walks = before.iter().chain([&turn.walk]);
        let question = |walk: &Walk<R>| Question::new(walk.clone(), self.depth, PRUNED);
        found.series = walks.map(question).collect();
        found.replay_by(replay::write(&found.series), dialect);
        let finding = &mut found.finding;
        finding.tell(Topic::Depth, self.depth);
        turn.mover().inspect(|&mover| finding.tell(Topic::ToMove, rules.side_name(mover, dialect)));
        before.inspect(|_| finding.tell(Topic::Earlier, "its turn before this one"));

        let mut prover = self.prover(Effort::Quick);
        let line = turn.mover().and_then(|mover| {
            let moves = prover.soonest(&turn.walk.position, mover, self.depth).ok()??;
            prover.line(&turn.walk.position, mover, moves).ok()
        });
        found.show_line(rules, &line.unwrap_or_default());
        found
    }
}

/// Such as ", along the bottom row from column 1". It may be empty.
fn ending<R: Arena>(Victory { finish, .. }: &Victory<R>) -> String {
    if finish.words.is_empty() { String::new() } else { format!(", {}", finish.words) }
}
