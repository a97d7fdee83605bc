//! The whole games of a [tour](super::tour), played so as to end in as many ways as can be.

use rand::RngExt;

use super::draw::{Draw, LONGEST};
use super::line::{Ending, LONGEST_GAME, Line, Style};
use super::walk::Playable;
use crate::game::Side;
use crate::reference::Rules;
use crate::search::MAX_PLIES;

/// The styles take turns. Those that put the end off cost the least, and meet the rarest endings.
const STYLES: [Style; 6] = [
    Style::Random,
    Style::LASTING,
    Style::Corner(Side::First),
    Style::LASTING,
    Style::Corner(Side::Second),
    Style::LASTING,
];
/// However long they are, this many games are played.
const FEWEST: usize = 3;
/// An end is dear to reach. So up to this many moves are taken back, and played anew in each style.
const TAKEN_BACK: usize = 8;
const RETRIES: [Style; 3] = [Style::Random, Style::LASTING, Style::Finish];

pub struct Games<R: Rules> {
    /// They are played from a start, and may have been cut off.
    pub whole: Vec<Line<R>>,
    /// Other ends to those.
    pub variations: Vec<Line<R>>,
    /// A game in which the rules failed. None is played after it.
    pub broken: Option<Line<R>>,
}

impl<R: Playable> Games<R> {
    /// As many as it takes to play about `moves`.
    pub fn play(draw: &mut Draw<R>, moves: usize) -> Result<Self, String> {
        let mut games = Self { whole: Vec::new(), variations: Vec::new(), broken: None };
        let mut work = 0;
        for style in STYLES.into_iter().cycle() {
            if work >= moves && games.whole.len() >= FEWEST {
                break;
            }
            // A game that never ends costs the whole limit and shows nothing. After one, the
            // players only try to end the game, and are not given long.
            let is_endless = games.whole.iter().any(|line| line.ending != Ending::GameOver);
            let longest = match style {
                Style::LASTING if is_endless => continue,
                Style::Random | Style::LASTING if !is_endless => LONGEST_GAME,
                _ => (2 * games.longest_ended()).clamp(LONGEST, LONGEST_GAME),
            };
            let line = Line::random(draw.rules, style, longest, &mut draw.random, draw.budget)?;
            match line.ending {
                // Rules may keep a history of some fixed size, which no real game would fill.
                Ending::Broken if line.len() <= MAX_PLIES => {
                    return Ok(Self { broken: Some(line), ..games });
                }
                Ending::GameOver => {
                    work += line.work.max(1) + games.vary(draw, &line);
                    games.whole.push(line);
                }
                Ending::Broken | Ending::CutOff => {
                    work += line.work.clamp(1, moves / 2);
                    games.whole.push(line.rewound(line.len().min(LONGEST)));
                }
            }
        }
        Ok(games)
    }

    fn longest_ended(&self) -> usize {
        let ended = self.whole.iter().filter(|line| line.ending == Ending::GameOver);
        ended.map(Line::len).max().unwrap_or(0)
    }

    /// Looks for other ends to a game, and gives the work that this took.
    fn vary(&mut self, draw: &mut Draw<R>, line: &Line<R>) -> usize {
        let mut work = 0;
        for style in RETRIES {
            let kept = line.len().saturating_sub(draw.random.random_range(1..=TAKEN_BACK));
            let longest = line.len() + TAKEN_BACK;
            let other = line.rewound(kept).played_on(
                draw.rules,
                style,
                longest,
                &mut draw.random,
                draw.budget,
            );
            work += other.work;
            if other.ending == Ending::GameOver && other.end.choices != line.end.choices {
                self.variations.push(other);
            }
        }
        work
    }
}
