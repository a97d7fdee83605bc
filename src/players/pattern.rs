//! What a player's misses have in common, and how often it makes one.

use std::time::{Duration, Instant};

use super::{Arena, Bite, Duty, Effort, Fate, Harm, Miss, Puzzle, Referee, Supply, Turn};
use crate::core::{Side, listed};

/// The survey asks at most this many puzzles, for at most this long, or until it has this many misses.
const SURVEYED: usize = 1500;
const SURVEY_TIME: Duration = Duration::from_secs(3);
const PLENTY: usize = 24;
/// Something is told of at least this many misses, and only if chance would seldom have them share it.
const FEWEST: usize = 5;
const BY_CHANCE: f64 = 0.002;
const MOST_TOLD: usize = 2;
/// A failed turn is asked again at most this many times, for at most this long.
const REPEATS: u64 = 20;
const REPEAT_TIME: Duration = Duration::from_secs(2);
const FEWEST_REPEATS: u64 = 3;

/// A puzzle of the survey.
struct Asked {
    mover: Side,
    distance: u32,
    /// What is true of it, each as a clause.
    facts: Vec<String>,
    is_missed: bool,
}

impl<R: Arena> Referee<'_, R> {
    /// How often a turn fails, if that is not always.
    pub fn how_often(&self, turn: &Turn<R>) -> Option<String> {
        let begun = Instant::now();
        let in_time = (1..=REPEATS)
            .take_while(|&attempt| attempt <= FEWEST_REPEATS || begun.elapsed() < REPEAT_TIME);
        let failures =
            Vec::from_iter(in_time.map(|attempt| self.failure(turn, attempt, Effort::Quick)));
        let (asked, failed) = (failures.len(), failures.iter().flatten().count());
        let varies = failures.iter().any(|failure| *failure != failures[0]);
        (varies || failed < asked).then(|| {
            format!("its move here varies. Asked {asked} times more, it failed in {failed} of them")
        })
    }

    /// Asks more puzzles, and gives what all the misses among them share, and a note on it.
    pub fn pattern(&self, supply: &mut Supply<R>) -> Option<(Vec<String>, String)> {
        let asked = self.survey(supply);
        // A deeper miss may be about a threat on the way, and not about the win at its end.
        let near = Vec::from_iter(asked.iter().filter(|it| it.distance <= 2));
        let (count, shared) = shared(&near).or_else(|| shared(&Vec::from_iter(&asked)))?;
        let all = asked.iter().filter(|it| it.is_missed);
        let which = if count == all.clone().count() { "" } else { " that show within 2 moves" };
        let (shared_text, asked) = (listed(&shared, "and"), asked.len());
        let mut note = format!(
            "{shared_text}, in all {count} misses{which} ({asked} more positions were asked)"
        );
        let right = !all.clone().next()?.mover;
        if shared.contains(&self.to_move(!right)) {
            let side = self.setup.dialect().side_option(right);
            let name = self.setup.rules.side_name(right, self.setup.dialect());
            note += &format!(". If it is meant to play only {name}, add `{side}`");
        }
        Some((shared, note))
    }

    fn to_move(&self, side: Side) -> String {
        format!("{} is to move", self.setup.rules.side_name(side, self.setup.dialect()))
    }

    fn survey(&self, supply: &mut Supply<R>) -> Vec<Asked> {
        let (mut asked, begun) = (Vec::new(), Instant::now());
        supply.budget = self.setup.stop().ending_in(SURVEY_TIME);
        while asked.len() < SURVEYED
            && asked.iter().filter(|it: &&Asked| it.is_missed).count() < PLENTY
            && begun.elapsed() < SURVEY_TIME
            && let Ok(Some(dealt)) = supply.deal()
        {
            let (puzzle, rules) = (dealt.puzzle, self.setup.rules);
            if puzzle.bite != Bite::Loose {
                let turn = Turn { rules, walk: puzzle.walk.clone(), follows: false };
                match self.put(&turn, 0, Effort::Quick) {
                    Ok(miss) => asked.extend(self.asked(&puzzle, miss)),
                    Err(error) if error.is_stall() => break,
                    Err(_) => {}
                }
            }
        }
        asked
    }

    /// A harmless miss says nothing either way.
    fn asked(&self, puzzle: &Puzzle<R>, miss: Option<Miss>) -> Option<Asked> {
        let (features, is_win) = match miss {
            Some(miss) if miss.harm == Harm::Harmless && !self.is_blamed(miss) => return None,
            Some(miss) => {
                (self.wins(&puzzle.walk, miss).ok()?.features(), miss.better.fate > Fate::Open)
            }
            None => (puzzle.finish.features.clone(), matches!(puzzle.duty, Duty::Win(_))),
        };
        let distance = match miss.map(|miss| miss.chosen.fate) {
            Some(Fate::LosesIn(moves)) if !is_win => moves,
            _ => puzzle.duty.distance(),
        };
        let mut facts = Vec::from_iter(features.iter().map(|feature| format!("the win {feature}")));
        facts.push(self.to_move(puzzle.mover));
        facts
            .push(if is_win { "it has a win to take" } else { "it has a loss to stop" }.to_owned());
        facts.extend(
            (2..=distance).rev().map(|least| format!("it takes at least {least} moves to see why")),
        );
        Some(Asked { mover: puzzle.mover, distance, facts, is_missed: miss.is_some() })
    }
}

/// The number of misses, and the facts that they all share. Each of those rules out more puzzles.
fn shared(asked: &[&Asked]) -> Option<(usize, Vec<String>)> {
    let misses = Vec::from_iter(asked.iter().filter(|it| it.is_missed));
    let mut common = misses.get(FEWEST - 1)?.facts.clone();
    common.retain(|fact| misses.iter().all(|miss| miss.facts.contains(fact)));
    let (mut left, mut told) = (asked.to_vec(), Vec::new());
    while told.len() < MOST_TOLD {
        let with = |fact: &String| left.iter().filter(|it| it.facts.contains(fact)).count();
        let Some(fact) = common.iter().min_by_key(|fact| with(fact)) else { break };
        let chance = (with(fact) as f64 / left.len() as f64).powi(misses.len() as i32);
        if chance > BY_CHANCE {
            break;
        }
        left.retain(|it| it.facts.contains(fact));
        told.push(fact.clone());
    }
    (!told.is_empty()).then_some((misses.len(), told))
}
