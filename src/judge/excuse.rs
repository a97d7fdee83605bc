//! Whether a right search that has some feature could have given an answer.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{Entries, Freedom, Judge, Lenience, Sight, Solved};
use crate::campaign::Reply;
use crate::core::{Budget, Feature, NO_LIMIT, Number, Said, Side};
use crate::draw::{Call, Playable, Question, Setup};
use crate::reference::{Halt, Level, Method, Node, Oracle, Victory};

/// The most time for one search of the reference's.
pub const EXCUSE_TIME: Duration = Duration::from_secs(8);
/// No clock cuts a search short sooner than this.
pub const SHORTEST_CLOCK: Duration = Duration::from_millis(10);
/// No search is taken to look more than this many moves past its depth.
const FURTHEST: u32 = 40;
/// A quiescence search is bounded by one move past the depth, and by this many if it answers checks.
const QUIESCENCE: u32 = 2;

/// What a feature has to do with an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excuse {
    /// It could have given it, by looking this many moves deeper on every line.
    Holds(u32),
    /// The reference cannot follow it far enough to tell.
    Undecided,
    /// It could have given it only by a line that is longer than such lines nearly ever are.
    Unlikely,
    Fails,
}

/// An answer that is not the reference's.
pub struct Difference<'a, R: Playable> {
    pub judge: &'a Judge<'a, R>,
    /// All that the engine had been asked. The answer is to a call of the last question.
    pub asked: &'a [Question<R>],
    pub call: Call,
    pub said: &'a Said,
    pub budget: Budget<'a>,
}

impl<R: Playable> Difference<'_, R> {
    pub fn question(&self) -> &Question<R> {
        self.asked.last().expect("an answer has a question")
    }

    pub fn excuse(&self, feature: Feature) -> Excuse {
        let (depth, nodes) = (self.question().depth, self.judge.setup.rules.cost().leeway_nodes);
        let excuse = match feature {
            Feature::LateEnd => self.by_late_end(),
            Feature::DeeperEntries => self.by_entries(),
            Feature::Deeper => {
                let depths = depth.saturating_add(1)..=depth.saturating_add(FURTHEST);
                self.by_depth(depths, self.nodes_in_its_time()).or(Ok(Excuse::Fails))
            }
            Feature::Shallower if self.said.time < SHORTEST_CLOCK => Ok(Excuse::Fails),
            Feature::Shallower => self.by_depth(1..=depth - 1, u64::MAX),
            Feature::EarlyWin if !self.judge.setup.rules.may_score_by_depth() => Ok(Excuse::Fails),
            Feature::EarlyWin => self.by_early_win(),
            Feature::Clock => self.by_depth(1..=NO_LIMIT - 1, nodes / 4),
            Feature::SomeLines => self.by_lines(),
            Feature::KeptEntries => {
                let deepest = self.judge.setup.options.reach().saturating_sub(depth);
                self.by_any_lines(deepest.max(depth + QUIESCENCE))
            }
            Feature::RootsRating(side) => self.by_rating(|root, _| root == side),
            Feature::MoversRating => self.by_rating(|_, leaf| leaf == Side::Second),
        };
        excuse.unwrap_or(Excuse::Undecided)
    }

    /// Makes the call again, and watches it.
    pub fn sight(&self) -> Option<Sight<R::Move>> {
        let (setup, question) = (self.judge.setup, self.question());
        let query = question.query(setup, self.call, question.truth(setup, self.budget).ok()?);
        self.judge.solver.sight(&question.walk.position, query)
    }

    /// Whether another reply to the same call is the same answer.
    pub fn is_repeated_by(&self, reply: &Reply<R::Move>) -> bool {
        let (setup, question, said) = (self.judge.setup, self.question(), self.said);
        let again = Solved::of(setup, question, self.budget).and_then(|solved| {
            solved.said(setup.options, question.query(setup, self.call, solved.truth), reply)
        });
        !said.line.is_empty()
            || again.is_some_and(|it| (it.range, it.choice) == (said.range, said.choice))
    }

    fn oracle(&self, nodes: u64) -> Oracle<'_, R> {
        let budget = self.budget.ending_in(EXCUSE_TIME).with_nodes(nodes);
        self.question().oracle(self.judge.setup, Method::Pruned, budget)
    }

    fn lenience<'b>(&'b self, freedom: Freedom<'b>, nodes: u64) -> Lenience<'b, R> {
        Lenience::new(self.oracle(nodes), freedom, self.judge.setup.options.tolerance)
    }

    fn by_late_end(&self) -> Result<Excuse, Halt> {
        let lenience = self.lenience(Freedom { is_end_late: true, ..Freedom::default() }, u64::MAX);
        let is_allowed = lenience.allows(&self.question().root(), self.said)?;
        Ok(if is_allowed { Excuse::Holds(0) } else { Excuse::Fails })
    }

    fn by_entries(&self) -> Result<Excuse, Halt> {
        let (rules, roots) = (self.judge.setup.rules, self.asked.iter().map(Question::root));
        let entries =
            Entries::of(rules, roots.collect(), self.oracle(rules.cost().leeway_nodes).budget)?;
        let freedom = Freedom { entries: Some(&entries), ..Freedom::default() };
        let lenience = self.lenience(freedom, u64::MAX);
        Ok(match lenience.allows(&self.question().root(), self.said) {
            _ if !lenience.met_entry.get() => Excuse::Fails,
            Ok(true) => Excuse::Holds(0),
            Ok(false) if entries.is_whole => Excuse::Fails,
            _ => Excuse::Undecided,
        })
    }

    /// What the quickest of searches does in the time that this one took, within limits.
    fn nodes_in_its_time(&self) -> u64 {
        const NODES_A_SECOND: f64 = 2e7;
        let cost = self.judge.setup.rules.cost();
        let nodes = (self.said.time.as_secs_f64() * NODES_A_SECOND) as u64;
        nodes.clamp(cost.leeway_nodes / 10, cost.proof_nodes / 4)
    }

    /// Tries each depth in turn, until no line is cut off by it.
    fn by_depth(&self, depths: RangeInclusive<u32>, nodes: u64) -> Result<Excuse, Halt> {
        let Question { walk, depth: asked, .. } = self.question();
        let [exact, loose] = [false, true]
            .map(|is_deeper| self.lenience(Freedom { is_deeper, ..Freedom::default() }, nodes));
        for depth in depths {
            let root = Node::root(walk.position.clone(), depth);
            if loose.allows(&root, self.said)? {
                let is_exact = !self.judge.setup.rules.may_score_by_depth()
                    || exact.allows(&root, self.said)?;
                return Ok(Excuse::Holds(if is_exact {
                    depth.saturating_sub(*asked)
                } else {
                    FURTHEST
                }));
            } else if !loose.was_cut.take() {
                break;
            }
        }
        Ok(Excuse::Fails)
    }

    /// It is right at the least depth at which one side wins by force.
    fn by_early_win(&self) -> Result<Excuse, Halt> {
        let (oracle, question) = (self.oracle(u64::MAX), self.question());
        let value = question.truth(self.judge.setup, oracle.budget)?.value;
        let winner = if value > Number::ZERO { Side::First } else { Side::Second };
        let victory = Victory { winner, prize: f64::MIN_POSITIVE.into() };
        match oracle.win(&question.root(), victory)?.map(|win| win.moves as u32) {
            Some(moves) if moves < question.depth => {
                let root = Node::root(question.walk.position.clone(), moves);
                let holds = self.lenience(Freedom::default(), u64::MAX).allows(&root, self.said)?;
                Ok(if holds { Excuse::Holds(0) } else { Excuse::Fails })
            }
            _ => Ok(Excuse::Fails),
        }
    }

    /// A search that can be watched may have followed just the lines that it is seen to.
    fn by_lines(&self) -> Result<Excuse, Halt> {
        let (rules, question) = (self.judge.setup.rules, self.question());
        if !self.may_be_a_score()? {
            return Ok(Excuse::Fails);
        }
        // Its own leaves have any quiescence in them, and each takes too long for more.
        if rules.has_own_leaves() {
            return self.by_any_lines(question.depth);
        }
        // Most differences need no more than this, which is cheap.
        if let excuse @ (Excuse::Holds(_) | Excuse::Fails) = self.by_any_lines(1)? {
            return Ok(excuse);
        }
        let budget = self.oracle(u64::MAX).budget;
        match self.sight() {
            Some(sight) if !sight.is_whole => Ok(Excuse::Undecided),
            Some(sight) if sight.looks_past(rules, question.root(), budget)?.is_some() => {
                let seen = Some(&sight.seen);
                self.within(Freedom { further: FURTHEST, seen, ..Freedom::default() })
            }
            _ => self.by_any_lines(question.depth + QUIESCENCE),
        }
    }

    /// However far a search looks, an exact value is the score of some position. That can be ruled
    /// out only where the rest of the game is small.
    fn may_be_a_score(&self) -> Result<bool, Halt> {
        let (Setup { rules, options }, mut level) =
            (self.judge.setup, vec![self.question().root()]);
        let is_plain = !rules.may_score_by_depth() && !rules.has_chance();
        let exact = self.said.range.filter(|(least, most)| is_plain && least == most);
        let Some((value, _)) = exact else { return Ok(true) };
        let is_it = |node: &Node<_>| {
            rules.score(node).map_or(true, |it| it.is_near(value, options.tolerance))
        };
        let mut left = rules.cost().leeway_nodes as usize / 10;
        while !level.is_empty() {
            level.iter_mut().for_each(|node| node.at.depth = 2);
            let turns = Level::of(rules, &level)?;
            let plays = turns.plays();
            let Some(rest) = left.checked_sub(plays.len()) else { return Ok(true) };
            (level, left) = (rules.play_all(&plays)?, rest);
            if level.iter().any(is_it) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Follows every line ever further.
    fn by_any_lines(&self, furthest: u32) -> Result<Excuse, Halt> {
        for further in 1..=furthest {
            match self.within(Freedom { further, ..Freedom::default() })? {
                Excuse::Unlikely => {}
                excuse => return Ok(excuse),
            }
        }
        Ok(Excuse::Unlikely)
    }

    fn within(&self, freedom: Freedom) -> Result<Excuse, Halt> {
        let nodes = self.judge.setup.rules.cost().leeway_nodes;
        let is_end_late = self.judge.setup.options.run.leeway.has(Feature::LateEnd);
        let lenience = self.lenience(Freedom { is_deeper: true, is_end_late, ..freedom }, nodes);
        Ok(match lenience.allows(&self.question().root(), self.said)? {
            true => Excuse::Holds(0),
            false if lenience.was_cut.get() => Excuse::Unlikely,
            false => Excuse::Fails,
        })
    }

    /// With a rating that is not known, only a game that is won by force has a known value.
    /// `is_rated` is told who moves at the root, and who at the leaves if the sides take turns.
    fn by_rating(&self, is_rated: impl Fn(Side, Side) -> bool) -> Result<Excuse, Halt> {
        let (oracle, root) = (self.oracle(u64::MAX), self.question().root());
        let truth = self.question().truth(self.judge.setup, oracle.budget)?;
        let leaf = if root.at.depth % 2 == 0 { truth.mover } else { !truth.mover };
        let is_won = |node: &Node<R::Position>, winner: Side, value: Number| {
            let prize = winner.sees(value);
            Ok::<_, Halt>(
                prize > Number::ZERO && oracle.win(node, Victory { winner, prize })?.is_some(),
            )
        };
        let mut is_known =
            is_won(&root, truth.mover, truth.value)? || is_won(&root, !truth.mover, truth.value)?;
        if let Some(choice) = self.said.choice {
            let after = oracle.rules.play(&root, &truth.moves[choice])?;
            is_known |= is_won(&after, !truth.mover, oracle.best(&after)?.value)?;
        }
        let holds = !is_known && is_rated(truth.mover, leaf);
        Ok(if holds { Excuse::Holds(0) } else { Excuse::Fails })
    }
}
