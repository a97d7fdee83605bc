//! The scene of a search's finding, by the values of the reference.

use std::time::Duration;

use rand::seq::IndexedRandom;

use super::{Artist, Line, Sketch, Spot, Twig, Worth, set_scene, soon, stage_plainly};
use crate::core::{
    Discrepancy, Frame, NO_LIMIT, Number, Proof, Side, Topic, Track, Verdict, sentence, stream,
};
use crate::draw::{LONGEST_GAME, Playable, Setup, Walk, winner};
use crate::explain::Found;
use crate::judge::{Solved, TraceView};
use crate::reference::{Oracle, Rules, Victory};

/// The time for each step that needs the rules or the reference.
const TIME: Duration = Duration::from_millis(1500);
/// This many random games show how the end of a game is scored.
const GAMES: u64 = 20;

/// Where a move leads with best play.
struct Sequel<R: Rules> {
    /// The position after it, and the moves from it on.
    next: Walk<R>,
    moves: Vec<R::Move>,
    /// For the first player.
    value: Number,
    /// Who wins, if the game is sure to end so within the depth.
    result: Option<Option<Side>>,
}

struct Stage<'a, R: Rules> {
    setup: Setup<'a, R>,
    artist: &'a Artist<'a, R>,
    found: &'a Found<R>,
    solved: Solved<'a, R>,
    root: Spot<R>,
    /// The score of a win, if the score of a finished game tells who has won.
    win: Option<Number>,
}

/// Gives a search's finding its scene.
pub fn stage_search<R: Playable>(setup: Setup<R>, found: &mut Found<R>, artist: &Artist<R>) {
    let (question, verdict) = (found.question(), found.verdict());
    let is_proved =
        verdict.is_wrong_result() || [Verdict::SlowWin, Verdict::WrongNode].contains(&verdict);
    let is_proved = is_proved && !found.worths.is_empty();
    let win = (is_proved && question.depth == NO_LIMIT).then(|| score_of_a_win(setup)).flatten();
    let solved = is_proved.then(|| Solved::of(setup, question, setup.stop().ending_in(TIME)));
    let told = solved.flatten().and_then(|solved| {
        let root = Spot::new(&question.walk, question.depth);
        let stage = Stage { setup, artist, found, solved, root, win };
        let best = stage.sequel(stage.best_choice())?;
        let played = found.finding.failure.played.and_then(|it| stage.sequel(it as usize));
        let board =
            artist.marked(&question.walk, played.as_ref().map(|it| &it.next), Some(&best.next));
        Some((stage.event(played.as_ref(), &best), stage.proof(played, best, board.clone()), board))
    });
    match told {
        Some((event, proof, board)) => set_scene(found, artist, &event, board, Some(proof)),
        None => stage_plainly(found, artist, "search"),
    }
}

impl<R: Playable> Stage<'_, R> {
    /// Of the best moves, the one that wins soonest.
    fn best_choice(&self) -> usize {
        let win =
            self.solved.soonest_win(&self.root.node, self.solved.oracle.budget).ok().flatten();
        win.and_then(|win| win.choice).unwrap_or(self.solved.truth.choice)
    }

    fn sequel(&self, choice: usize) -> Option<Sequel<R>> {
        let (rules, oracle) = (self.setup.rules, self.solved.oracle);
        let (next, value) = (self.root.choosing(rules, choice)?, self.found.worths[choice]?);
        let line = oracle.line(&next.node);
        let end = line.iter().fold(next.clone(), |spot, step| spot.then(step));
        // At a depth, another defence may be worth the same only by the evaluation.
        let (line, result) = match self.winner(&end).filter(|_| !rules.has_chance()) {
            Some(Some(side)) => {
                let victory = Victory { winner: side, prize: side.sees(value) };
                let soonest = oracle.winning_line(&next.node, victory);
                match oracle.win(&next.node, victory) {
                    Ok(Some(win)) if win.moves == soonest.len() + 1 => (soonest, Some(Some(side))),
                    _ => (line, None),
                }
            }
            drawn => (line, drawn.filter(|_| self.root.node.at.depth == NO_LIMIT)),
        };
        let moves =
            next.walk.moves.last().cloned().into_iter().chain(line.into_iter().map(|it| it.mv));
        Some(Sequel { moves: moves.collect(), next: next.walk, value, result })
    }

    /// There is none unless the game is over, and it is known who has won.
    fn winner(&self, Spot { walk, node }: &Spot<R>) -> Option<Option<Side>> {
        let rules = self.setup.rules;
        let is_plain =
            |score: &Number| self.win.is_some_and(|win| [win, Number::ZERO, -win].contains(score));
        let by_sign = || rules.score(node).ok().filter(is_plain).map(winner);
        rules.is_over(&node.position).then(|| self.artist.winner(walk).or_else(by_sign))?
    }

    /// The side whose values the search gives at the root.
    fn view(&self) -> Side {
        self.setup.options.view(self.solved.truth.mover)
    }

    fn event(&self, played: Option<&Sequel<R>>, best: &Sequel<R>) -> String {
        let (Setup { options, .. }, mover) = (self.setup, self.solved.truth.mover);
        let failure @ Discrepancy { expected, actual, .. } = &self.found.finding.failure;
        let name = |it: &Sequel<R>| self.artist.move_name(format!("{:?}", it.moves[0]));
        let depth = Some(self.root.node.at.depth).filter(|&depth| depth != NO_LIMIT);
        let at_depth = depth.map_or(String::new(), |it| format!(" at depth {}", options.told(it)));
        let (value, better) = (self.view().sees(best.value), name(best));
        let wish = match self.view() == mover {
            true => String::new(),
            false => format!(", and {} wants the least", self.artist.side_name(mover)),
        };
        let Some(played) = played else {
            let window = failure.notes.iter().find(|note| note.topic == Topic::Window);
            return match (failure.verdict, window) {
                (Verdict::WrongNode, _) => format!(
                    "Your search's answer is right, but a call inside it returned {actual} for a position that is worth {expected}."
                ),
                (Verdict::WrongMove, _) => {
                    format!("Your search gave {actual}. The best is {better}.")
                }
                (_, Some(window)) => format!(
                    "Under the window {}, your search returned {actual}. But the position is worth {value}{at_depth}, so that is neither its value nor a true bound.",
                    window.text
                ),
                _ => format!(
                    "Your search returned {actual}. But the position is worth {value}{at_depth}, by {better}."
                ),
            };
        };
        let fate = |it: &Sequel<R>| match it.result {
            Some(Some(side)) if side == mover => Some(format!("wins {}", soon(it.moves.len()))),
            Some(Some(_)) => Some(format!("loses {}", soon(it.moves.len()))),
            Some(None) => Some("draws".to_owned()),
            None => None,
        };
        let is_slow = failure.verdict == Verdict::SlowWin;
        let worth = |it: &Sequel<R>| format!("is worth {}", self.view().sees(it.value));
        let (own, other) = match (fate(played), fate(best)) {
            (Some(own), Some(other)) if is_slow || played.result != best.result => {
                (if played.result == Some(None) { format!("only {own}") } else { own }, other)
            }
            _ if is_slow => {
                return format!("Your search played {actual}. But there is {expected}.");
            }
            (Some(own), None) if played.result == Some(Some(!mover)) => {
                (own, format!("{}{at_depth}", worth(best)))
            }
            (None, Some(other)) if best.result == Some(Some(mover)) => {
                (format!("{}{at_depth}", worth(played)), other)
            }
            _ => (format!("{}{at_depth}", worth(played)), format!("{}{wish}", worth(best))),
        };
        format!("Your search played {}, which {own}. But {better} {other}.", name(played))
    }

    fn proof(&self, played: Option<Sequel<R>>, best: Sequel<R>, board: Frame) -> Proof {
        let (rules, calls) = (self.setup.rules, self.found.calls.as_ref());
        let wrong = calls.and_then(|calls| self.moves_at(&calls.wrong.as_ref()?.places()?));
        let mut lines: Vec<Line<R>> = Vec::from_iter(played.map(|it| (Track::Played, it.moves)));
        lines.push((Track::Best, best.moves));
        lines.extend(wrong.clone().map(|moves| (Track::Other, moves)));

        let oracle = Oracle { budget: self.setup.stop().ending_in(TIME), ..self.solved.oracle };
        let oracle = Oracle { budget: oracle.budget.with_nodes(rules.cost().side_nodes), ..oracle };
        let words = |value: Number, view: Side| format!("worth {}", view.sees(value));
        let worth = &|Twig { from, choice, mv }: &Twig<R>, view| {
            let rank = match from.node.at.ply {
                0 => self.found.worths[*choice]?,
                _ => oracle.worth(&from.node, mv).ok()?,
            };
            Some(Worth { rank, words: words(rank, view) })
        };
        let view = calls.map_or(TraceView::Of(self.view()), |calls| calls.view);
        let name = &|twig: &Twig<R>| self.artist.move_name(format!("{:?}", twig.mv));
        let sketch = Sketch {
            artist: self.artist,
            lines,
            name,
            worth,
            view,
            calls,
            wrong,
            budget: oracle.budget,
        };
        let Solved { truth, .. } = self.solved;
        let legend = match view {
            TraceView::Mover => {
                "Each value is the true one for the side that moves there.".to_owned()
            }
            TraceView::Of(side) => format!(
                "The values are the true ones. {} wants them high, and {} low.",
                sentence(&self.artist.side_name(side)),
                self.artist.side_name(!side)
            ),
        };
        Proof {
            root: sketch.tree(&self.root, board, words(truth.value, view.at(truth.mover))),
            legend,
        }
    }

    /// The moves in these places, from the root on.
    fn moves_at(&self, places: &[usize]) -> Option<Vec<R::Move>> {
        let end = places
            .iter()
            .try_fold(self.root.clone(), |spot, &it| spot.choosing(self.setup.rules, it))?;
        Some(end.walk.moves[self.root.walk.moves.len()..].to_vec())
    }
}

/// There is one only if games end at some score, at minus that, or at 0. Any other way to score,
/// such as 1, ½ and 0, does not tell a draw from a win.
fn score_of_a_win<R: Playable>(setup @ Setup { rules, .. }: Setup<R>) -> Option<Number> {
    let budget = setup.stop().ending_in(TIME);
    let game = |number| {
        let (mut position, mut random) = (rules.start(0).ok()?, stream(number, 0));
        for _ in (0..LONGEST_GAME).take_while(|_| budget.check().is_ok()) {
            let moves = rules.turn(&position).ok()?.1;
            let Some(mv) = moves.choose(&mut random) else { return rules.score_after(&position) };
            position = rules.after(&position, mv).ok()?;
        }
        None
    };
    let mut ends = Vec::from_iter((0..GAMES).filter_map(game).filter(|&end| end != Number::ZERO));
    ends.sort_unstable();
    ends.dedup();
    if let [loss, win] = ends[..]
        && loss == -win
    {
        Some(win)
    } else {
        None
    }
}
