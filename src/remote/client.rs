//! One client, which is started again if its search brings it down, and the clients of all threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use super::wire::{Hello, Line, Nonsense, VERSION, quoted};
use super::{Connect, Link, NoReply, wire};
use crate::core::locked;

/// The time for a request other than a search, unless the user sets a timeout.
const PATIENCE: Duration = Duration::from_secs(20);
/// A timeout below this applies to searches alone, so that a client has time to start.
const LEAST_PATIENCE: Duration = Duration::from_secs(2);
/// Each move that a request plays adds this.
const MOVE_TIME: Duration = Duration::from_millis(100);

/// Why a request was not done.
pub enum Refusal {
    /// The user's code raised this error.
    Raised(String),
    /// The search was stopped, at this place.
    Late(String),
    /// The search returned this, which is no answer.
    Bad(String),
    /// The search brought the client down.
    Lost(NoReply),
    /// There can be no verdict, for this reason.
    Unable(String),
}

impl Refusal {
    pub fn reason(self) -> String {
        match self {
            Self::Raised(why) | Self::Late(why) | Self::Bad(why) | Self::Unable(why) => why,
            Self::Lost(fault) => fault.deed,
        }
    }
}

/// What all the clients of a check share.
struct Common {
    connect: Connect,
    patience: Duration,
    /// Why the check is over, once a client has failed outside a search. A check passes over some
    /// failed calls, so without this a client that dies now and then could pass.
    failure: Mutex<Option<String>>,
}

impl Common {
    /// Ends the check. Only the first reason is kept, and that is the one returned.
    fn fail(&self, why: String) -> String {
        locked(&self.failure).get_or_insert(why).clone()
    }

    fn fail_without_reply(&self, request: &str, NoReply { deed, printed, .. }: &NoReply) -> String {
        let request = quoted(request.trim_end());
        let more = if printed.is_empty() { String::new() } else { format!("; {printed}") };
        self.fail(format!("the adapter {deed}, when it was asked {request}{more}"))
    }

    fn fail_on_nonsense(&self, request: &str, nonsense: &Nonsense) -> String {
        let request = quoted(request.trim_end());
        self.fail(format!("the adapter's reply to {request} breaks the protocol: {nonsense}"))
    }
}

thread_local!(static THREAD: Arc<()> = Arc::default());

/// A client for each thread.
pub struct Clients {
    common: Arc<Common>,
    /// Each client, with a token that lives as long as the thread that uses it.
    seats: Mutex<Vec<(Weak<()>, Arc<Client>)>>,
}

impl Clients {
    pub fn new(connect: Connect, timeout: Option<Duration>) -> Self {
        let patience = timeout.map_or(PATIENCE, |timeout| timeout.max(LEAST_PATIENCE));
        let common = Arc::new(Common { connect, patience, failure: Mutex::default() });
        Self { common, seats: Mutex::default() }
    }

    /// The calling thread's client. A new thread takes over that of an ended one, if there is any.
    pub fn mine(&self) -> Arc<Client> {
        let (me, mut seats) = (THREAD.with(Arc::downgrade), locked(&self.seats));
        let seat = (seats.iter().position(|(thread, _)| thread.ptr_eq(&me)))
            .or_else(|| seats.iter().position(|(thread, _)| thread.strong_count() == 0))
            .unwrap_or_else(|| {
                seats.push((Weak::new(), Arc::new(Client::new(&self.common))));
                seats.len() - 1
            });
        seats[seat].0 = me;
        Arc::clone(&seats[seat].1)
    }

    /// Does some work with a client of this thread's own, whose failure does not end the check.
    /// The work is given a way to ask whether that client is still sound.
    pub fn with_stand_in(
        &self,
        link: Box<dyn Link>,
        hello: Hello,
        work: impl Fn(&dyn Fn() -> bool),
    ) {
        let own = Self::new(Box::new(|| Err("the stand-in has ended".into())), None);
        let client =
            Arc::new(Client { link: Some((link, hello)).into(), ..Client::new(&own.common) });
        locked(&self.seats).push((THREAD.with(Arc::downgrade), Arc::clone(&client)));
        work(&|| own.failure().is_none());
        locked(&self.seats).retain(|(_, seated)| !Arc::ptr_eq(seated, &client));
    }

    pub fn failure(&self) -> Option<String> {
        locked(&self.common.failure).clone()
    }

    /// Lets the clients be asked again after a failure.
    pub fn pardon(&self) {
        *locked(&self.common.failure) = None;
    }

    /// Says that there can be no verdict, and why.
    pub fn fail(&self, why: String) {
        self.common.fail(why);
    }
}

pub struct Client {
    common: Arc<Common>,
    link: Mutex<Option<(Box<dyn Link>, Hello)>>,
    /// Counts the links, from 1. A position that an earlier one held is gone.
    life: AtomicU64,
    handles: Mutex<Handles>,
}

/// A handle is given out again once nothing needs it. That is how the client's memory is freed.
#[derive(Default)]
struct Handles {
    made: u32,
    free: Vec<u32>,
}

impl Client {
    fn new(common: &Arc<Common>) -> Self {
        let (link, handles) = Default::default();
        Self { common: Arc::clone(common), link, life: 1.into(), handles }
    }

    pub fn life(&self) -> u64 {
        self.life.load(Relaxed)
    }

    pub fn new_handle(&self) -> u32 {
        let mut handles = locked(&self.handles);
        handles.free.pop().unwrap_or_else(|| {
            handles.made += 1;
            handles.made - 1
        })
    }

    pub fn free(&self, handle: u32) {
        locked(&self.handles).free.push(handle);
    }

    /// Starts the client, unless it is up.
    pub fn hello(&self) -> Result<Hello, String> {
        let mut link = locked(&self.link);
        if let Some(failure) = locked(&self.common.failure).clone() {
            return Err(failure);
        } else if let Some((_, hello)) = *link {
            return Ok(hello);
        }
        let request = format!("hello {VERSION}\n");
        let mut new = (self.common.connect)().map_err(|why| self.common.fail(why))?;
        let reply = new.exchange(&request, self.common.patience);
        let reply = reply.map_err(|fault| self.common.fail_without_reply(&request, &fault))?;
        let hello = match wire::line("hello", &reply) {
            Ok(Line::Done(rest)) => wire::hello(rest),
            Ok(Line::Raised(why) | Line::Late(why) | Line::Bad(why) | Line::Error(why)) => {
                return Err(self.common.fail(why));
            }
            Err(nonsense) => Err(nonsense),
        };
        let hello = hello.map_err(|nonsense| self.common.fail_on_nonsense(&request, &nonsense))?;
        *link = Some((new, hello));
        Ok(hello)
    }

    /// Ends the client. The next request starts it again.
    pub fn end(&self) {
        *locked(&self.link) = None;
        self.forget();
    }

    /// Takes it that the client holds no position.
    pub fn forget(&self) {
        self.life.fetch_add(1, Relaxed);
    }

    /// The time for a request that plays `moves` moves.
    pub fn patience(&self, moves: usize) -> Duration {
        self.common.patience + MOVE_TIME * moves as u32
    }

    /// Asks what only some clients know, and gives the texts of the reply. Tabs stand between them.
    pub fn texts(&self, request: &str) -> Result<Vec<String>, String> {
        let read = |reply: &str| Ok(reply.split_terminator('\t').map(wire::text).collect());
        let patience = self.patience(request.split(' ').count() - 1);
        self.ask(&format!("{request}\n"), patience, read).map_err(Refusal::reason)
    }

    /// Sends a request, which ends with a line feed, and has its reply read.
    pub fn ask<T>(
        &self,
        request: &str,
        patience: Duration,
        read: impl FnOnce(&str) -> Result<T, Nonsense>,
    ) -> Result<T, Refusal> {
        self.hello().map_err(Refusal::Unable)?;
        let verb = request.split([' ', '\n']).next().unwrap_or_default();
        let is_search = verb == "search";
        let reply =
            locked(&self.link).as_mut().expect("it said hello").0.exchange(request, patience);
        let reply = reply.map_err(|fault| {
            self.end();
            if is_search {
                Refusal::Lost(fault)
            } else {
                Refusal::Unable(self.common.fail_without_reply(request, &fault))
            }
        })?;
        let unreadable =
            |nonsense| Refusal::Unable(self.common.fail_on_nonsense(request, &nonsense));
        match wire::line(verb, &reply).map_err(unreadable)? {
            Line::Done(rest) => read(rest).map_err(unreadable),
            Line::Raised(error) => Err(Refusal::Raised(error)),
            Line::Bad(result) => Err(Refusal::Bad(result)),
            Line::Late(place) if is_search => Err(Refusal::Late(place)),
            Line::Late(place) => Err(Refusal::Unable(self.common.fail(place))),
            Line::Error(why) => Err(Refusal::Unable(why)),
        }
    }
}
