//! A player's campaign: it puts each puzzle, and keeps count of what came of them.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use super::{
    Arena, Bite, Dealt, Duty, Effort, Fate, Harm, Miss, NEEDED, Puzzle, Referee, Shrinking, Supply,
    Turn,
};
use crate::campaign::{
    Campaign, Coverage, Examined, Failing, Lane, Probe, Rerun, Sought, Subject, Suspect,
};
use crate::core::{
    Budget, Discrepancy, ENDLESS_CASES, Outcome, RunOptions, Stopped, Topic, Verdict,
};
use crate::draw::{Question, Role, Setup, Walk, replay};
use crate::explain::Checked;
use crate::judge::{AskError, Tally};
use crate::reference::Halt;
use crate::scene::Artist;

/// After a miss that is not proved, this many times the usual positions are asked, to find one that is.
const IN_DOUBT: u64 = 3;
const MOST_LEADS: u64 = 8;
/// A miss must come again. It gets at least the fewest tries, and at most the most within the time.
const FEWEST_TRIES: u64 = 3;
const MOST_TRIES: u64 = 100;
const TRY_TIME: Duration = Duration::from_secs(2);
const SHRINK_TIME: Duration = Duration::from_secs(4);

pub struct Exam<'a, R: Arena> {
    pub referee: &'a Referee<'a, R>,
    pub(super) progress: &'a dyn Fn(&str),
    pub(super) supply: RefCell<Supply<'a, R>>,
    pub(super) seen: RefCell<Seen>,
    pub(super) begun: Instant,
}

#[derive(Default)]
pub struct Seen {
    asked: u64,
    pub tally: Tally,
    pub earliest: u64,
    pub slow_wins: u64,
    /// Whether the game has no more puzzles.
    pub is_spent: bool,
    /// Whether what failed is a miss, and not an error or an illegal move.
    pub has_missed: bool,
    /// Whether it came after the turn before.
    pub has_followed: bool,
    /// The misses that could not be proved to matter, and those that did not come again.
    pub unproved: Doubts,
    pub unrepeated: Doubts,
}

#[derive(Default)]
pub struct Doubts {
    pub count: u64,
    /// The first, in words.
    pub example: String,
}

impl<'a, R: Arena> Exam<'a, R> {
    pub fn new(referee: &'a Referee<'a, R>, progress: &'a dyn Fn(&str)) -> Self {
        let seen = Seen { earliest: u64::MAX, ..Seen::default() }.into();
        let RunOptions { time, overtime, stop, .. } = referee.setup.options.run;
        let mut supply = Supply::new(referee.setup, referee.depth);
        supply.budget = time.map_or(stop, |time| stop.ending_in(time.saturating_add(overtime)));
        Self { referee, progress, supply: supply.into(), seen, begun: Instant::now() }
    }

    /// The positions that a pass needs, as far as they can be told before it runs.
    pub fn foresee(&self) -> Vec<Walk<R>> {
        let (mut supply, count) = (self.supply.borrow_mut(), self.needed() as usize);
        supply.foresee(count).into_iter().flatten().take(count).cloned().collect()
    }

    /// With a finding comes the turn that it is about.
    pub fn run(&self) -> (Checked<R>, Option<Turn<'a, R>>) {
        let Setup { rules, options } = self.referee.setup;
        let start = match Walk::at_start(rules, 0) {
            Ok(walk) => Turn { rules, walk, follows: false },
            Err(why) => return (Checked::early(why.into(), 0, self.begun), None),
        };
        let RunOptions { time, overtime, stop, .. } = options.run;
        let shrink_time = if options.replay.is_some() { Duration::ZERO } else { SHRINK_TIME };
        let campaign = Campaign { time, overtime, stop, shrink_time, ..Campaign::of(self.cases()) };
        let mut failing = None;
        // Each puzzle depends on the answers so far, so `examine` draws it. The start only stands in.
        let summary = campaign.run(&|_| start.clone(), self, &mut failing);
        (self.progress)("");
        let Some(Failing { mut input, failure, index, .. }) = failing else {
            let outcome = self.passed(&summary).map_or_else(Outcome::NoVerdict, Outcome::Passed);
            return (Checked::of_summary(outcome, summary, self.begun), None);
        };
        let outcome = Outcome::Failed(self.referee.found(&input[0], failure, index));
        (Checked::of_summary(outcome, summary, self.begun), input.pop())
    }

    fn cases(&self) -> u64 {
        let Setup { rules, options } = self.referee.setup;
        match options.run.cases {
            _ if options.replay.is_some() => 1,
            None if rules.is_tiny() => ENDLESS_CASES,
            _ => options.cases(),
        }
    }

    pub(super) fn needed(&self) -> u64 {
        NEEDED.min(self.cases())
    }

    /// There is none once the game has no more.
    fn draw(&self) -> Result<Option<Dealt<R>>, Halt> {
        let Setup { rules, options } = self.referee.setup;
        let Some(line) = &options.replay else { return self.supply.borrow_mut().deal() };
        let last = replay::read(rules, line).map_err(Halt::Misuse)?.pop();
        if let Some(Question { depth, .. }) = last
            && depth > self.referee.depth
        {
            let setting = options.run.dialect.setting("depth", depth);
            return Err(Halt::Misuse(format!("`{line}` was found with `{setting}`, and needs it")));
        }
        let turn = last.map(|it| Turn { rules, walk: it.walk, follows: it.role == Role::FollowUp });
        let dealt = |turn: Turn<R>| {
            let mover = turn.mover()?;
            Some(Dealt { puzzle: Puzzle::bare(turn.walk, mover), follows: turn.follows })
        };
        let nothing = || Halt::Misuse(format!("`{line}` leaves a player no move to choose"));
        turn.and_then(dealt).map(Some).ok_or_else(nothing)
    }

    /// Asks about a turn for the first time, and counts what came of it.
    fn put(
        &self,
        turn: &Turn<'a, R>,
        puzzle: &Puzzle<R>,
        coverage: &mut Coverage,
    ) -> Result<(), AskError> {
        let (referee, mut seen) = (self.referee, self.seen.borrow_mut());
        // In a campaign the turn before has just been asked.
        if referee.setup.options.replay.is_some() {
            turn.before().map(|walk| referee.ask_patiently(&walk, true)).transpose()?;
        }
        let choice = referee.ask_patiently(&turn.walk, !turn.follows)?;
        // After one miss that is not proved there can be no pass, so no more needs the full effort.
        let effort = if seen.unproved.count == 0 { Effort::Full } else { Effort::Quick };
        match referee.miss(&turn.walk, choice, effort)? {
            Some(miss) if referee.is_blamed(miss) => match self.fails_again(turn) {
                Some(_) => return Err(referee.blame(&turn.walk, miss)?.into()),
                None => self.doubt(&mut seen.unrepeated, turn, miss)?,
            },
            Some(miss) if miss.harm == Harm::Undecided => {
                self.doubt(&mut seen.unproved, turn, miss)?;
                if seen.unproved.count <= MOST_LEADS && puzzle.duty != Duty::Move {
                    self.supply.borrow_mut().follow(puzzle)?;
                }
            }
            Some(miss) if miss.better.fate <= Fate::Open => seen.tally.quick_losses += 1,
            miss => {
                seen.slow_wins += u64::from(miss.is_some());
                match puzzle.duty {
                    _ if puzzle.bite == Bite::Loose => {}
                    Duty::Win(moves) => seen.tally.wins[moves as usize] += 1,
                    Duty::Stop(moves) => seen.tally.stops[moves as usize] += 1,
                    Duty::Move => {}
                }
            }
        }
        coverage.compared += 1;
        seen.earliest = seen.earliest.min(turn.walk.moves.len() as u64);
        Ok(())
    }

    fn doubt(&self, doubts: &mut Doubts, turn: &Turn<R>, miss: Miss) -> Result<(), Halt> {
        if doubts.count == 0 {
            let story = self.referee.story(&turn.walk, miss)?;
            doubts.example = format!("{}\n{story}", turn.rules.show(&turn.walk.position));
        }
        doubts.count += 1;
        Ok(())
    }

    /// One replayed position is no evidence of a convention.
    fn misread(&self, turn: &Turn<R>, failure: &Discrepancy) -> Option<String> {
        let may_be =
            failure.verdict == Verdict::WrongMove && self.referee.setup.options.replay.is_none();
        may_be.then(|| self.referee.player.misread(self.referee, &turn.walk))?
    }

    /// One miss may be the machine's, if the player is on a clock. The first try has the same luck.
    fn fails_again(&self, turn: &Turn<R>) -> Option<Discrepancy> {
        let begun = Instant::now();
        let tries =
            (0..MOST_TRIES).take_while(|&tries| tries < FEWEST_TRIES || begun.elapsed() < TRY_TIME);
        tries.into_iter().find_map(|attempt| self.referee.failure(turn, attempt, Effort::Full))
    }

    /// Adds to a finding its scene, and what else the player's answers show.
    pub fn explain(&self, checked: &mut Checked<R>, turn: &Turn<R>, artist: &Artist<R>) {
        let Outcome::Failed(found) = &mut checked.outcome else { return };
        self.referee.stage(found, artist, "player");
        if self.referee.setup.options.replay.is_none() && found.verdict() != Verdict::TimeLimit {
            self.referee.how_often(turn).inspect(|note| found.finding.tell(Topic::Remark, note));
            if is_miss(&found.finding.failure)
                && let Some((in_common, note)) = self.referee.pattern(&mut self.supply.borrow_mut())
            {
                found.finding.in_common = in_common;
                found.finding.tell(Topic::Pattern, note);
            }
        }
    }
}

impl<'a, R: Arena> Subject<Turn<'a, R>> for Exam<'a, R> {
    fn check(&self, input: &[Turn<'a, R>], _: &mut Coverage, _: Budget) -> Result<(), Discrepancy> {
        let (turn, side) = (&input[0], self.referee.setup.options.side);
        let is_own = turn.mover().is_some_and(|mover| side.is_none_or(|side| side == mover));
        is_own.then(|| self.referee.failure(turn, 0, Effort::Quick)).flatten().map_or(Ok(()), Err)
    }

    fn is_short(&self, so_far: &Coverage) -> bool {
        let in_doubt = self.seen.borrow().unproved.count > 0;
        so_far.compared < self.needed() * if in_doubt { IN_DOUBT } else { 1 }
    }

    fn batch_size(&self, _: Lane, _: u64) -> u64 {
        1
    }

    fn examine(
        &self,
        _: Vec<Turn<'a, R>>,
        _: Budget,
        _: &dyn Fn() -> bool,
    ) -> Examined<Turn<'a, R>> {
        let mut examined = Examined::default();
        let Dealt { puzzle, follows } = match self.draw() {
            Ok(Some(dealt)) => dealt,
            Ok(None) => {
                self.seen.borrow_mut().is_spent = true;
                return Examined {
                    halt: Some("the game has no more puzzles".to_owned().into()),
                    ..examined
                };
            }
            Err(Halt::Stopped(_)) => return Examined { resume: Some(0), ..examined },
            Err(halt) => {
                return Examined { halt: Some(AskError::from(halt).reason().into()), ..examined };
            }
        };
        let turn = Turn { rules: self.referee.setup.rules, walk: puzzle.walk.clone(), follows };
        let result = self.put(&turn, &puzzle, &mut examined.coverage);
        let mut seen = self.seen.borrow_mut();
        seen.asked += 1;
        match result {
            Ok(()) => examined.halt = self.go_on(seen.asked).err(),
            Err(AskError::Stopped(Stopped::Nodes | Stopped::Depth)) => {
                examined.coverage.skipped += 1
            }
            Err(AskError::Stopped(_)) => examined.resume = Some(0),
            Err(AskError::Wrong(failure)) if let Some(why) = self.misread(&turn, &failure) => {
                examined.halt = Some(why.into());
            }
            Err(AskError::Wrong(failure)) => {
                (seen.has_missed, seen.has_followed) = (is_miss(&failure), turn.follows);
                examined.coverage.compared += 1;
                examined.suspects.push(Suspect::alone(0, turn, failure));
            }
            Err(error) => examined.halt = Some(error.reason().into()),
        }
        examined
    }

    fn rerun(
        &self,
        input: &[Turn<'a, R>],
        first: &Discrepancy,
        _: Duration,
        _: Budget,
    ) -> Rerun<Discrepancy> {
        let again = (first.verdict != Verdict::TimeLimit).then(|| self.fails_again(&input[0]));
        // An illegal move or an error was wrong, even if it cannot be had again.
        Rerun::Failed(
            again
                .flatten()
                .filter(|again| (again.verdict, is_miss(again)) == (first.verdict, is_miss(first)))
                .unwrap_or_else(|| first.clone()),
        )
    }

    fn probe<'b>(
        &'b self,
        sought: Sought<'b>,
    ) -> Box<dyn Probe<Turn<'a, R>, Failure = Discrepancy> + 'b> {
        Box::new(Shrinking { exam: self, sought, passed: RefCell::default() })
    }
}

pub fn is_miss(failure: &Discrepancy) -> bool {
    failure.played.is_some()
}
