//! One check of a player in another process: a program that is sent lines, or the Python package.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::wire::text;
use super::{
    Clients, Connect, Link, NoReply, Refusal, Session, TIME, follow_client, greet, seed,
    with_limits,
};
use crate::boards::{BuiltIn, Convention};
use crate::core::{Dialect, Model, Options, Outcome, Verdict};
use crate::draw::Setup;
use crate::explain::Checked;
use crate::judge::{AskError, Culprit, Marker, Memory, Mending, Progress, too_late};
use crate::players::{Arena, Chooser, Exam, Referee, Request, Speak, Spoken, Turn, player_depth};
use crate::report::{Names, Report};
use crate::rules::with_artist;

/// A player that takes five seconds over each move has time for a pass.
const OVERTIME: Duration = Duration::from_secs(350);

const HOW_TO_REPLY: &str =
    "it must print `@prunecheck` and its move, flush, and read the next line";

impl Session {
    /// Checks a player of the game that `options.rules` names.
    pub fn player(connect: Connect, options: &Options, names: Names, progress: Progress) -> Self {
        let options = &with_limits(options, TIME, OVERTIME);
        let checked = match options.rules {
            Some(Model::Other) | None => own_player(connect, options, names, progress),
            Some(model) => built_in_player(connect, model, options, names, progress),
        };
        checked.unwrap_or_else(|why| {
            Self::of_player(
                &Checked::<BuiltIn>::early(why.into(), 0, Instant::now()),
                options,
                names,
            )
        })
    }

    fn of_player<R: Arena>(checked: &Checked<R>, options: &Options, names: Names) -> Self {
        let (report, told) = (checked.report(options, names), checked.told(options));
        let (passed, replay) = match &checked.outcome {
            Outcome::Passed(passed) => (Some(*passed), None),
            Outcome::Failed(found) => (None, found.replay.clone()),
            Outcome::NoVerdict(_) => (None, None),
        };
        Self { passed, replay, ..Self::new(Report::Compare(report), told, None) }
    }
}

fn own_player(
    connect: Connect,
    options: &Options,
    names: Names,
    progress: Progress,
) -> Result<Session, String> {
    let mut rules = greet(connect, options)?;
    rules.may_change = true;
    let (rules, player) = (&rules, &Chooser::new(&rules, &rules));
    let referee = Referee::new(Setup { rules, options }, player, player_depth(rules, options));
    let exam = Exam::new(&referee, progress);
    let (mut checked, failed) = exam.run();
    let misfit = || rules.clients.mine().extra(rules.hello.sees_lines, "misfit").pop();
    match (failed, rules.why_lost(options)) {
        (Some(_), _) if let Some(why) = misfit() => checked.outcome = why.into(),
        (Some(turn), _) => {
            with_artist(referee.setup, |artist| exam.explain(&mut checked, &turn, artist));
            mend(&mut checked, &referee, &turn, &rules.clients, progress);
        }
        (None, Some(why)) => checked.outcome = Outcome::NoVerdict(why),
        (None, None) => {}
    }
    let mut session = Session::of_player(&checked, options, names);
    if let Outcome::Failed(found) = &checked.outcome {
        let position = &found.question().walk.position;
        session.position = position.hold().ok().map(|()| position.handle().to_string());
    }
    Ok(session)
}

fn built_in_player(
    connect: Connect,
    model: Model,
    options: &Options,
    names: Names,
    progress: Progress,
) -> Result<Session, String> {
    let game = &BuiltIn::new(model, options)?;
    let (speak, python): (Box<Speak>, _) = if options.run.dialect == Dialect::Python {
        let clients = Arc::new(Clients::new(connect, options.timeout));
        let (client, hello) = (clients.mine(), clients.mine().hello()?);
        let speak = move |line: &str, luck, Request { is_fresh, patience, .. }| {
            let fresh = if is_fresh { "fresh" } else { "-" };
            let request =
                format!("search {} {fresh} {line} {:.3}\n", seed(luck), patience.as_secs_f64());
            client
                .ask(&request, patience, |reply| Ok(text(reply)))
                .map_err(|refusal| refused(refusal, patience))
        };
        (Box::new(speak), Some((clients, hello)))
    } else {
        let program = Program { connect, link: RefCell::default(), has_answered: Cell::default() };
        (Box::new(move |line: &str, _, request: Request| program.ask(line, request.patience)), None)
    };
    let is_fresh = python.as_ref().is_some_and(|(_, hello)| hello.is_fresh);
    let memory = if is_fresh { Memory::Fresh } else { Memory::Kept };
    let player = Spoken { game, speak: &*speak, memory, convention: Convention::default() };
    let referee =
        Referee::new(Setup { rules: game, options }, &player, player_depth(game, options));
    let exam = Exam::new(&referee, progress);
    let (mut checked, failed) = exam.run();
    if let Some(turn) = &failed {
        with_artist(referee.setup, |artist| exam.explain(&mut checked, turn, artist));
        python.inspect(|(clients, _)| mend(&mut checked, &referee, turn, clients, progress));
    }
    let position = failed.map(|turn| player.line(&turn.walk));
    Ok(Session { position, ..Session::of_player(&checked, options, names) })
}

fn refused(refusal: Refusal, patience: Duration) -> AskError {
    refusal.failure(patience).map_or_else(AskError::Unable, AskError::Wrong)
}

/// A program that reads a line and prints a move. It is started again if it dies.
struct Program {
    connect: Connect,
    link: RefCell<Option<Box<dyn Link>>>,
    has_answered: Cell<bool>,
}

impl Program {
    fn ask(&self, line: &str, patience: Duration) -> Result<String, AskError> {
        let mut link = self.link.take().map_or_else(&self.connect, Ok).map_err(AskError::Unable)?;
        match link.exchange(&format!("{line}\n"), patience) {
            Ok(reply) => {
                self.link.replace(Some(link));
                self.has_answered.set(true);
                Ok(reply)
            }
            Err(fault) if self.has_answered.get() => Err(refused(Refusal::Lost(fault), patience)),
            // It may only be slow to start, and so gets a second chance.
            Err(fault) if fault.verdict == Verdict::TimeLimit && fault.printed.is_empty() => {
                Err(too_late(patience).noting(HOW_TO_REPLY).into())
            }
            Err(NoReply { deed, printed, .. }) => {
                let what =
                    format!("the program {deed} before its first move. It was sent `{line}`");
                Err(AskError::Unable(
                    format!("{what}\n{HOW_TO_REPLY}\n{printed}").trim_end().into(),
                ))
            }
        }
    }
}

/// Lets the client look for a fix, and adds what it finds.
fn mend<R: Arena>(
    checked: &mut Checked<R>,
    referee: &Referee<R>,
    failed: &Turn<R>,
    clients: &Clients,
    progress: Progress,
) {
    if let Outcome::Failed(found) = &mut checked.outcome {
        let (finding, options) = (&found.finding, referee.setup.options);
        let mending = Mending { finding, culprit: Culprit::Player, options, progress };
        let follow =
            |mending: Mending, marker: &mut dyn Marker| follow_client(clients, mending, marker);
        found.finding.fix = referee.mend(failed, mending, follow);
    }
}
