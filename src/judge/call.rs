//! Makes one call of a solver, and judges all of its reply: the value, the move, the nodes and the trace.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::{AskError, Asking, Engine, Judge, Purpose, SLOW_WIN, Solved, TRACED_NODES, too_late};
use crate::campaign::{Coverage, Expected, Reply, Worth};
use crate::core::{Budget, Discrepancy, Verdict, counted, seconds};
use crate::draw::{Call, PRUNED, Playable, Query, Question, Role, Setup};
use crate::reference::{Counting, Halt, Method, Node, Oracle, Win};

impl<R: Playable> Judge<'_, R> {
    pub fn make_call<'b>(
        &'b self,
        question: &Question<R>,
        call: Call,
        asking: &mut Asking<'b, R>,
    ) -> Result<(), AskError> {
        let (options, budget) = (self.setup.options, asking.budget);
        budget.check().map_err(AskError::Stopped)?;

        let solved = self.solved(question, budget)?;
        let truth = solved.truth;
        let query = Query {
            traced_nodes: if asking.purpose == Purpose::Timing { 0 } else { TRACED_NODES },
            wants_nodes: asking.purpose == Purpose::Counting || self.evidence.nodes.is_some(),
            patience: self.evidence.patience.for_a_call(self.setup, truth.time),
            ..question.query(self.setup, call, truth)
        };
        let reply =
            self.ask(asking.engine.get_or_insert_with(|| self.solver.engine()), &solved, query)?;
        self.evidence.traces.note(&reply.trace);
        let mut judged = self.judge_reply(&solved, call, query, &reply, &mut asking.coverage);
        let is_wrong = |judged: &Result<(), AskError>| {
            matches!(judged, Err(AskError::Wrong(Discrepancy { said: Some(_), .. })))
        };
        for more in 1..=options.limit().map_or(0, |_| options.extra_depth.spread()) {
            if is_wrong(&judged) {
                let deeper =
                    question.with_depth(question.depth.saturating_add(more)).with_methods(PRUNED);
                let solved = self.solved(&deeper, budget)?;
                let again = self.judge_reply(&solved, call, query, &reply, &mut asking.coverage);
                judged = if is_wrong(&again) { judged } else { again };
            }
        }
        judged.map(|()| asking.reply = Some(reply))
    }

    fn solved<'q>(
        &'q self,
        question: &'q Question<R>,
        budget: Budget<'q>,
    ) -> Result<Solved<'q, R>, Halt> {
        let truth = self.truth(question, budget)?;
        Ok(Solved { question, truth, oracle: question.oracle(self.setup, Method::Pruned, budget) })
    }

    /// Holds a reply to the truth at one depth.
    fn judge_reply(
        &self,
        solved: &Solved<R>,
        call: Call,
        query: Query,
        reply: &Reply<R::Move>,
        coverage: &mut Coverage,
    ) -> Result<(), AskError> {
        let (options, &Solved { question, truth, oracle }) = (self.setup.options, solved);
        let value = options.view(truth.mover).sees(truth.value);
        let expected =
            Expected { window: query.narrow, tolerance: options.tolerance, ..Expected::of(value) };
        let judged =
            expected.judge(reply).map_err(AskError::Wrong).and_then(|()| match query.narrow {
                None => self.judge_move(solved, expected, reply, coverage),
                Some(_) => Ok(()),
            });
        if let Err(AskError::Wrong(failure)) = &judged
            && failure.verdict.is_wrong_result()
        {
            let said = solved.said(options, query, reply).map(Box::new);
            return Err(Discrepancy { said, ..failure.clone() }.into());
        }
        judged?;
        if query.narrow.is_none() {
            self.judge_nodes(solved, call, reply.nodes)?;
            self.evidence.ties.note(options, solved, reply);
        }
        Ok(self.evidence.traces.judge(self.setup, question, &reply.trace, oracle.budget)?)
    }

    fn judge_move(
        &self,
        solved: &Solved<R>,
        expected: Expected,
        reply: &Reply<R::Move>,
        coverage: &mut Coverage,
    ) -> Result<(), AskError> {
        let (Setup { rules, options }, dialect) = (self.setup, self.setup.dialect());
        let Some(Some(mv)) = &reply.best else {
            let why = || {
                format!(
                    "{} needs {} to return its move",
                    dialect.switch("fastest"),
                    dialect.solver()
                )
            };
            return if options.fastest { Err(AskError::Unable(why())) } else { Ok(()) };
        };
        let Some(choice) = solved.truth.moves.iter().position(|legal| legal == mv) else {
            return Ok(Expected { chosen: Worth::Illegal, ..expected }.judge(reply)?);
        };
        let chosen = solved.chosen(choice, options)?;
        Expected { chosen, ..expected }.judge(reply).map_err(|wrong| wrong.playing(choice))?;
        let budget = solved.oracle.budget;
        let aside = budget.with_nodes(rules.cost().side_nodes.min(budget.node_limit()));
        // A win that is faster than another comes before the horizon, and a note needs no more.
        let sooner = Node::root(
            solved.question.walk.position.clone(),
            solved.question.root().at.next(false).depth,
        );
        if options.fastest {
            let slow = slow_win(solved, &solved.question.root(), mv, budget)?;
            slow.map_or(Ok(()), |slow| Err(slow.playing(choice)))?;
        } else if solved.question.role != Role::Census
            && sooner.at.depth > 0
            && let Ok(Some(_)) = slow_win(solved, &sooner, mv, aside)
        {
            coverage.note(SLOW_WIN);
        }
        Ok(())
    }

    fn judge_nodes(
        &self,
        solved: &Solved<R>,
        call: Call,
        count: Option<u64>,
    ) -> Result<(), Discrepancy> {
        let (Setup { rules, options }, question) = (self.setup, solved.question);
        let deepest = question.depth.saturating_add(options.extra_depth.spread());
        let root = Node::root(question.walk.position.clone(), deepest);
        let Some(evidence) = &self.evidence.nodes else { return Ok(()) };
        let Some(count) = count else {
            let failure = Discrepancy::new(Verdict::LostPruning, "a node count", "none")
                .noting("`.expect_table()` needs the solver to return `Reply::nodes`");
            return if rules.expects_table() { Err(failure) } else { Ok(()) };
        };
        // A count says little once the engine has seen the position before.
        let is_first_sight = question.role != Role::FollowUp && question.calls[0] == call;
        let is_affordable = count <= rules.cost().side_nodes && question.role != Role::Census;
        if !is_first_sight || !is_affordable || rules.has_chance() {
            return Ok(());
        }
        let counting =
            Counting { rules, key: &|node| rules.key(node), spares_ties: rules.spares_ties() };
        let plain = |most| question.plain_nodes(|| counting.nodes(&root, most));
        let weighed = evidence.weigh(count, counting.name(&root), plain, solved.oracle.budget);
        self.plan.is_pruning_in_doubt.store(evidence.is_suspicious(), Relaxed);
        weighed
    }

    /// Calls the engine. A late answer is a finding only if it passed the user's own timeout or
    /// looks like a hang. A solver that may be merely slow gets no verdict.
    fn ask(
        &self,
        engine: &mut Engine<R>,
        solved: &Solved<R>,
        query: Query,
    ) -> Result<Reply<R::Move>, AskError> {
        let (Setup { rules, options }, dialect) = (self.setup, self.setup.dialect());
        let (&Solved { question, truth, .. }, begun) = (solved, Instant::now());
        let answer = engine(&question.walk.position, query);
        let time = begun.elapsed();
        if time > rules.cost().slow_time.max(truth.time * rules.cost().slow_ratio) {
            self.plan.is_solver_slow.store(true, Relaxed);
        }
        let mut failure = match answer {
            Ok(_) if self.setup.is_late(time) => too_late(query.patience),
            Ok(reply) => {
                self.evidence.patience.answered(time, truth.time);
                return Ok(reply);
            }
            Err(failure) => failure,
        };
        self.setup.may_blame_solver()?;
        if failure.verdict.is_crash() {
            failure.expected = options.view(truth.mover).sees(truth.value).into();
        }
        let is_hang = || self.evidence.patience.is_hang(self.setup, solved, query.patience);
        if failure.verdict != Verdict::TimeLimit || options.timeout.is_some() || is_hang() {
            return Err(failure.into());
        }
        let depth = options.limit().map_or(String::new(), |_| format!(" at depth {}", query.depth));
        let [timeout, lower, budget] =
            ["timeout", "depth", "budget"].map(|name| dialect.option(name));
        Err(AskError::Slow(format!(
            "{} gave no answer{depth} within {}, where plain alpha-beta took {}. If it is only slow, allow it more with {timeout}, or lower {lower} or {budget}. The position is\n{}{}",
            dialect.solver(),
            seconds(query.patience.as_secs_f64()),
            seconds(truth.time.as_secs_f64()),
            rules.show(&question.walk.position),
            failure.notes_after("\n")
        )))
    }
}

/// How the chosen move is slow, if it is. It is known to achieve the value.
fn slow_win<R: Playable>(
    solved: &Solved<R>,
    root: &Node<R::Position>,
    chosen: &R::Move,
    budget: Budget,
) -> Result<Option<Discrepancy>, Halt> {
    let Some(Win { moves, choice: Some(choice) }) = solved.soonest_win(root, budget)? else {
        return Ok(None);
    };
    let (oracle, victory) = (Oracle { budget, ..solved.oracle }, solved.truth.victory());
    let in_moves = |moves| counted(moves, "move", "moves");
    let actual = match oracle.win(&oracle.rules.play(root, chosen)?, victory)? {
        Some(own) if own.moves == moves => return Ok(None),
        Some(own) => format!("{chosen:?}, which wins in {}", in_moves(own.moves)),
        None => format!("{chosen:?}, which does not end the game within the depth"),
    };
    let expected = format!("a win in {}, as by {:?}", in_moves(moves), solved.truth.moves[choice]);
    Ok(Some(Discrepancy::new(Verdict::SlowWin, expected, actual)))
}
