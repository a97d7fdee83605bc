//! A handle to a position in a client. It knows how it was reached, so a client that no longer has
//! the position can be led to it again.

use std::fmt::{self, Debug, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::wire::{Noise, Nonsense, Turn, View};
use super::{Client, Refusal, spaced, wire};
use crate::core::{Number, Side, Verdict, combine, mix};
use crate::draw::ENDLESS;
use crate::reference::{Halt, Leaf};

/// No link has this life.
const NEVER: u64 = 0;

#[derive(Clone)]
pub struct Position(Arc<Spot>);

struct Spot {
    client: Arc<Client>,
    handle: u32,
    origin: Ancestry,
    /// A hash of the start and of the moves from it.
    path: u64,
    /// The client's [life](Client::life) when it was last given the position.
    held_in: AtomicU64,
    view: OnceLock<View>,
    /// A client may give this where it gives no more of the view.
    turn: OnceLock<Turn>,
    noise: OnceLock<Noise>,
    /// The score, and where in a search it applies.
    score: OnceLock<(Leaf, Number)>,
    names: OnceLock<Vec<String>>,
    text: OnceLock<String>,
}

impl Drop for Spot {
    fn drop(&mut self) {
        self.client.free(self.handle);
    }
}

pub enum Ancestry {
    Start(u64),
    /// The start of the game that the rules are held against.
    OtherStart,
    /// The move in this place.
    Move(Position, usize),
    /// What a search made of its copy. It cannot be reached again.
    Search,
}

/// The depth that is left after a move.
#[derive(Clone, Copy)]
pub struct DepthLeft {
    pub depth: u32,
    pub less_for: LessFor,
}

/// The depth is one less if the move gives the turn to this player.
#[derive(Clone, Copy)]
pub enum LessFor {
    Nobody,
    Side(Side),
    Either,
}

impl LessFor {
    fn word(self) -> &'static str {
        match self {
            Self::Nobody => "-",
            Self::Side(Side::First) => "max",
            Self::Side(Side::Second) => "min",
            Self::Either => "max,min",
        }
    }
}

impl DepthLeft {
    /// The depth that is left, now that it is known who moves next.
    pub fn given(self, turn: Option<Turn>) -> u32 {
        let is_less = match (self.less_for, turn) {
            (LessFor::Side(side), Some(Turn::Player(mover))) => side == mover,
            (LessFor::Either, Some(Turn::Player(_))) => true,
            _ => false,
        };
        self.depth.saturating_sub(is_less.into())
    }
}

impl Position {
    /// The client is not yet told of it.
    pub fn new(client: Arc<Client>, origin: Ancestry) -> Self {
        let path = match &origin {
            Ancestry::Start(number) => mix(*number),
            Ancestry::Move(from, place) => combine(from.0.path, *place as u64),
            Ancestry::OtherStart | Ancestry::Search => 0,
        };
        let (handle, held_in) = (client.new_handle(), NEVER.into());
        let (view, turn, noise, score, names, text) = Default::default();
        Self(Arc::new(Spot {
            client,
            handle,
            origin,
            path,
            held_in,
            view,
            turn,
            noise,
            score,
            names,
            text,
        }))
    }

    pub fn child(&self, place: usize) -> Self {
        Self::new(Arc::clone(self.client()), Ancestry::Move(self.clone(), place))
    }

    pub fn client(&self) -> &Arc<Client> {
        &self.0.client
    }

    pub fn handle(&self) -> u32 {
        self.0.handle
    }

    pub fn path(&self) -> u64 {
        self.0.path
    }

    /// Itself, and then each position before it.
    pub fn ancestors(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |position| Some(position.step()?.0))
    }

    fn step(&self) -> Option<(&Self, usize)> {
        if let Ancestry::Move(from, place) = &self.0.origin { Some((from, *place)) } else { None }
    }

    /// Who moves, if the client has said.
    pub fn known_turn(&self) -> Option<Turn> {
        self.0.view.get().and_then(|view| view.turn).or(self.0.turn.get().copied())
    }

    /// How many moves a player has, if the client has said.
    pub fn known_moves(&self) -> Option<usize> {
        self.0.view.get().filter(|view| matches!(view.turn, Some(Turn::Player(_))))?.moves
    }

    pub fn noise(&self) -> Option<&Noise> {
        self.0.noise.get()
    }

    /// Asks for the noise of some positions whose moves are known.
    pub fn learn_noise(positions: &[&Self]) -> Result<(), Halt> {
        let moves = Vec::from_iter(positions.iter().filter_map(|it| it.known_moves()));
        let asked = Vec::from_iter(positions.iter().map(|&it| (it, None)));
        let noises = Self::ask_all("noisy", &asked, |reply| wire::noises(reply, &moves))?;
        positions.iter().zip(noises).for_each(|(it, noise)| _ = it.0.noise.set(noise));
        Ok(())
    }

    /// One request about many positions, or about a move of each.
    pub fn ask_all<T>(
        verb: &str,
        asked: &[(&Self, Option<usize>)],
        read: impl FnOnce(&str) -> Result<Vec<T>, Nonsense>,
    ) -> Result<Vec<T>, Halt> {
        let Some((first, _)) = asked.first() else { return Ok(Vec::new()) };
        let mut request = verb.to_owned();
        for (position, place) in asked {
            position.hold()?;
            let _ = write!(request, " {}{}", position.handle(), spaced(place.as_slice()));
        }
        let client = first.client();
        let answers = client.ask(&(request + "\n"), client.patience(asked.len()), read);
        answers.map_err(|refusal| Halt::Misuse(refusal.reason()))
    }

    /// Has the Python package show many positions at once. What it fails to is asked for again.
    pub fn learn_texts(positions: &[&Self]) {
        let lacking =
            Vec::from_iter(positions.iter().copied().filter(|it| it.0.text.get().is_none()));
        let asked = Vec::from_iter(lacking.iter().map(|&it| (it, None)));
        let texts = Self::hold_all(&lacking)
            .and_then(|()| Self::ask_all("show", &asked, |reply| wire::names(reply, asked.len())));
        lacking
            .iter()
            .zip(texts.unwrap_or_default())
            .for_each(|(it, text)| _ = it.0.text.set(text));
    }

    pub fn score_at(&self, at: Leaf) -> Option<Number> {
        self.0.score.get().filter(|(scored_at, _)| *scored_at == at).map(|&(_, score)| score)
    }

    /// Takes in what the client said when the move to it was played.
    pub fn learn(&self, view: View, at: Option<Leaf>) {
        if let Some(scored) = at.zip(view.score) {
            let _ = self.0.score.set(scored);
        }
        let _ = view.turn.map(|turn| self.0.turn.set(turn));
        if view.moves.is_some() {
            self.mark_held();
            let _ = self.0.view.set(view);
        }
    }

    pub fn mark_held(&self) {
        self.0.held_in.store(self.client().life(), Relaxed);
    }

    fn is_held(&self) -> bool {
        self.0.held_in.load(Relaxed) == self.client().life()
    }

    /// Sees to it that the client has the position.
    pub fn hold(&self) -> Result<(), Halt> {
        let number = match &self.0.origin {
            _ if self.is_held() => return Ok(()),
            Ancestry::Move(..) => {
                // The earliest goes first, since a game may be too long for a recursion.
                let lacking = Vec::from_iter(self.ancestors().take_while(|it| !it.is_held()));
                return lacking.into_iter().rev().try_for_each(|it| Self::hold_all(&[it]));
            }
            Ancestry::Search => return Err(Halt::Misuse("the searched position is gone".into())),
            Ancestry::Start(number) => number.to_string(),
            Ancestry::OtherStart => "other".to_owned(),
        };
        let request = format!("start {} {number}\n", self.handle());
        let started = self.client().ask(&request, self.client().patience(0), |_| Ok(()));
        started.map(|()| self.mark_held()).map_err(|refusal| Halt::Misuse(refusal.reason()))
    }

    /// The same for several positions that were reached by a move, in one request.
    pub fn hold_all(positions: &[&Self]) -> Result<(), Halt> {
        let left = DepthLeft { depth: ENDLESS, less_for: LessFor::Nobody };
        let lacking = positions.iter().filter(|position| !position.is_held());
        let plays = Vec::from_iter(lacking.map(|&position| (position, left)));
        let Some((root, _)) = plays.first().and_then(|(first, _)| first.step()) else {
            return Ok(());
        };
        let views = root.play_below(&plays)?;
        plays.iter().zip(views).for_each(|((position, _), view)| position.learn(view, None));
        Ok(())
    }

    /// Has the client play the moves to some positions, in a search from this one.
    pub fn play_below(&self, plays: &[(&Self, DepthLeft)]) -> Result<Vec<View>, Halt> {
        self.hold()?;
        let mut request = format!("play {}", self.handle());
        for &(to, DepthLeft { depth, less_for }) in plays {
            let (from, place) = to.step().expect("only a move is played");
            from.hold()?;
            let side = less_for.word();
            let _ = write!(request, " {} {} {place} {depth} {side}", to.handle(), from.handle());
        }
        request.push('\n');
        let read = |reply: &str| {
            let views = wire::views(reply, plays.len())?;
            views
                .iter()
                .zip(plays)
                .try_for_each(|(view, (_, left))| check_complete(view, *left))?;
            Ok(views)
        };
        match (self.client().ask(&request, self.client().patience(plays.len()), read), plays) {
            (Ok(views), _) => Ok(views),
            (Err(refusal), [(to, _)]) => {
                let (from, place) = to.step().expect("only a move is played");
                let mv = Move::Legal(from.clone(), place);
                Err(from.halt(refusal, format!("the rules, on playing {mv:?}")))
            }
            // The reply does not say which move failed, so each is played again alone.
            (Err(refusal), _) => Err((plays.iter())
                .find_map(|play| self.play_below(std::slice::from_ref(play)).err())
                .unwrap_or_else(|| self.halt(refusal, "the rules, some moves on".into()))),
        }
    }

    /// What the client says of the position. This view always has a count of the moves.
    pub fn view(&self) -> Result<&View, Halt> {
        // Playing the move to a position brings its view along, which saves a `look`.
        if self.0.view.get().is_none() {
            self.hold()?;
        }
        self.once(&self.0.view, "look", |reply| {
            let view = wire::views(reply, 1)?.remove(0);
            view.moves.map(|_| view).ok_or_else(|| Nonsense::new("a number of moves", "-"))
        })
    }

    pub fn names(&self) -> Result<&[String], Halt> {
        let count = self.view()?.moves.unwrap_or(0);
        Ok(self.once(&self.0.names, "moves", |reply| wire::names(reply, count))?)
    }

    pub fn text(&self) -> String {
        let ask = || {
            self.hold().ok()?;
            let (client, request) = (self.client(), format!("show {}\n", self.handle()));
            let shown = client.ask(&request, client.patience(0), |reply| Ok(wire::text(reply)));
            Some(shown.unwrap_or_else(|refusal| format!("(not shown: {})", refusal.reason())))
        };
        self.0.text.get_or_init(|| ask().unwrap_or_else(|| "(not shown)".into())).clone()
    }

    /// Asks about the position, unless the answer is known.
    fn once<'a, T>(
        &self,
        known: &'a OnceLock<T>,
        verb: &str,
        read: impl FnOnce(&str) -> Result<T, Nonsense>,
    ) -> Result<&'a T, Halt> {
        if let Some(known) = known.get() {
            return Ok(known);
        }
        self.hold()?;
        let (client, request) = (self.client(), format!("{verb} {}\n", self.handle()));
        let answer = client.ask(&request, client.patience(0), read);
        let answer = answer.map_err(|refusal| self.halt(refusal, "the rules".into()))?;
        Ok(known.get_or_init(|| answer))
    }

    fn halt(&self, refusal: Refusal, call: String) -> Halt {
        let Refusal::Raised(message) = refusal else { return Halt::Misuse(refusal.reason()) };
        Halt::broken(Verdict::RuntimeError, message, &call, &self.text())
    }
}

/// Fails unless a view has all that a search needs of it.
fn check_complete(view: &View, left: DepthLeft) -> Result<(), Nonsense> {
    let is_horizon = left.given(view.turn) == 0;
    if !is_horizon && view.moves.is_none() {
        Err(Nonsense::new("a number of moves where depth is left", "-"))
    } else if (is_horizon || view.moves == Some(0)) && view.score.is_none() {
        Err(Nonsense::new("a score where the game or the depth ends", "-"))
    } else {
        Ok(())
    }
}

#[derive(Clone)]
pub enum Move {
    /// Its place among the moves of a position.
    Legal(Position, usize),
    /// What a search returned, which is none of them.
    Illegal(String),
}

impl Move {
    pub fn place(&self) -> usize {
        let Self::Legal(_, place) = *self else { unreachable!("only legal moves are played") };
        place
    }
}

/// Moves are only compared within one position.
impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Legal(_, place), Self::Legal(_, other)) if place == other)
    }
}

/// The name that the client gives it.
impl Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Illegal(name) => f.write_str(name),
            Self::Legal(from, place) => match from.names() {
                Ok(names) => f.write_str(&names[*place]),
                Err(_) => write!(f, "the move in place {place}"),
            },
        }
    }
}
