//! The whole games of a [tour](super::tour), played so as to end in as many ways as can be.

use rand::RngExt;
use rustc_hash::FxHashSet;

use super::{Draw, LONGEST, LONGEST_GAME, Line, LineEnd, Playable, PlayedMove, Style, winner};
use crate::core::{MAX_PLIES, Side};
use crate::reference::Rules;

/// The styles take turns. Those that put the end off meet the rarest endings.
const STYLES: [Style; 3] = [Style::Random, Style::LASTING, Style::LASTING];
/// However long they are, this many games are played.
const FEWEST: usize = 3;
/// An end is dear to reach. So up to this many moves are taken back, and played anew in each style.
const TAKEN_BACK: usize = 8;
const RETRIES: [Style; 3] = [Style::Random, Style::LASTING, Style::Finish];

/// A player corners the other where it has this many times the other's moves. That is taken over a
/// stretch of the game, since a check gives a brief lead.
const LEAD: f64 = 2.0;
const STRETCH: usize = 8;
/// It has this many moves to end the game in.
const CORNERING: usize = 40;
/// A win for each side, and a draw.
const RESULTS: usize = 3;

/// About how many moves to play.
#[derive(Clone, Copy)]
pub struct TourLength {
    pub least: usize,
    /// While players can be cornered, and that has not led to every result.
    pub most: usize,
}

pub struct Games<R: Rules> {
    /// They are played from a start, and may have been cut off.
    pub whole: Vec<Line<R>>,
    /// They go on from those, with one player cornering the other.
    pub cornered: Vec<Line<R>>,
    /// Other ends to either.
    variations: Vec<Line<R>>,
    /// A game in which the rules failed. None is played after it.
    pub broken: Option<Line<R>>,
}

impl<R: Playable> Games<R> {
    pub fn play(draw: &mut Draw<R>, moves: TourLength) -> Result<Self, String> {
        let (whole, cornered, variations, broken) = Default::default();
        let (mut games, mut work) = (Self { whole, cornered, variations, broken }, 0);
        for style in STYLES.into_iter().cycle() {
            let has_enough = work >= moves.least && games.whole.len() >= FEWEST;
            if has_enough && (work >= moves.most || !games.may_corner_anew(draw)) {
                break;
            }
            // A game that never ends costs the whole limit and shows nothing. After one, nobody
            // puts the end off, and a game is given only as long as it may take to gain a lead.
            let is_endless = games.whole.iter().any(|line| line.ending != LineEnd::GameOver);
            let least = if games.cornered.is_empty() { LONGEST } else { MAX_PLIES };
            let longest = match style {
                Style::LASTING if is_endless || has_enough => continue,
                _ if is_endless => (2 * games.longest_ended()).clamp(least, LONGEST_GAME),
                _ => LONGEST_GAME,
            };
            let line = draw.game(style, longest)?;
            // Rules may keep a history of some fixed size, which no real game would fill.
            if line.ending == LineEnd::Broken && line.len() <= MAX_PLIES {
                return Ok(Self { broken: Some(line), ..games });
            }
            work +=
                games.corner(draw, &line, Side::First) + games.corner(draw, &line, Side::Second);
            if line.ending == LineEnd::GameOver {
                work += line.work.max(1) + games.vary(draw, &line, &RETRIES);
                games.whole.push(line);
            } else {
                work += line.work.clamp(1, moves.least / 2);
                games.whole.push(line.rewound(line.len().min(LONGEST)));
            }
        }
        Ok(games)
    }

    pub fn ended(&self) -> impl Iterator<Item = &Line<R>> {
        let all = self.whole.iter().chain(&self.cornered).chain(&self.variations);
        all.filter(|line| line.ending == LineEnd::GameOver)
    }

    fn longest_ended(&self) -> usize {
        self.ended().map(Line::len).max().unwrap_or(0)
    }

    /// Whether cornering may yet lead to a result that it has not led to.
    fn may_corner_anew(&self, draw: &Draw<R>) -> bool {
        let cornered = self.ended().filter(|line| line.was_cornered);
        let results = FxHashSet::from_iter(cornered.filter_map(|line| line.score.map(winner)));
        !self.cornered.is_empty() && results.len() < RESULTS && draw.budget.check().is_ok()
    }

    /// Has a side corner the other, from its greatest lead in a game. It gives the work that this took.
    fn corner(&mut self, draw: &mut Draw<R>, line: &Line<R>, side: Side) -> usize {
        let width = |steps: &[PlayedMove<R>], side| {
            let own = Vec::from_iter(steps.iter().filter(|step| step.mover == Some(side)));
            own.iter().map(|step| step.width as f64).sum::<f64>() / own.len() as f64
        };
        let stretches = line.steps[..line.len().min(MAX_PLIES)].windows(STRETCH);
        let leads = stretches.map(|steps| width(steps, side) / width(steps, !side)).enumerate();
        let best = leads.filter(|&(_, lead)| lead >= LEAD).max_by(|a, b| a.1.total_cmp(&b.1));
        let Some((ply, _)) = best else { return 0 };

        let (style, longest) = (Style::Corner(side), ply + CORNERING);
        let cornered = draw.play_on(line.rewound(ply), style, longest);
        let mut work = cornered.work;
        if cornered.ending == LineEnd::GameOver {
            work += self.vary(draw, &cornered, &[style; 2]);
        }
        self.cornered.push(cornered);
        work
    }

    /// Looks for other ends to a game, and gives the work that this took.
    fn vary(&mut self, draw: &mut Draw<R>, line: &Line<R>, styles: &[Style]) -> usize {
        let mut work = 0;
        for &style in styles {
            let kept = line.len().saturating_sub(draw.random.random_range(1..=TAKEN_BACK));
            let longest = line.len() + TAKEN_BACK;
            let other = draw.play_on(line.rewound(kept), style, longest);
            work += other.work;
            if other.ending == LineEnd::GameOver && other.end.choices != line.end.choices {
                self.variations.push(other);
            }
        }
        work
    }
}
