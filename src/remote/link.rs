//! Carries one request to a client, and its reply back.

use std::io::{BufRead, Read, Write};
use std::time::Duration;

use super::wire::{MARK, quoted};
use crate::core::{Verdict, seconds};
use crate::process::{Conversation, Ending, Executable};

/// The most bytes that a client may print during one request.
#[derive(Clone, Copy, Debug)]
pub struct OutputLimits {
    /// In the line of its reply.
    pub reply: usize,
    /// Before that line, from the user's code.
    pub chatter: usize,
}

const LIMITS: OutputLimits = OutputLimits { reply: 16 << 20, chatter: 256 << 20 };

/// A client that can stop its own search gets this long to say where it was.
const GRACE: Duration = Duration::from_secs(1);

/// Why no reply came. The link is of no more use.
#[derive(Clone, Debug)]
pub struct NoReply {
    /// The verdict on the search, if that is what was running.
    pub verdict: Verdict,
    /// What the client did, such as "gave no reply within 5 s".
    pub deed: String,
    /// The end of what it printed.
    pub printed: String,
}

impl NoReply {
    pub(super) fn new(verdict: Verdict, deed: impl Into<String>) -> Self {
        Self { verdict, deed: deed.into(), printed: String::new() }
    }

    fn ended() -> Self {
        Self::new(Verdict::RuntimeError, "ended")
    }
}

pub trait Link: Send {
    /// The request ends with a line feed. The reply has none, and no mark.
    fn exchange(&mut self, request: &str, patience: Duration) -> Result<String, NoReply>;
}

/// Makes links, each to a client of its own.
pub type Connect = Box<dyn Fn() -> Result<Box<dyn Link>, String> + Send + Sync>;

/// An adapter is a program that speaks the protocol.
pub fn adapter(executable: Executable) -> Connect {
    Box::new(move || Ok(Box::new(Conversation::start(&executable)?)))
}

impl Link for Conversation {
    fn exchange(&mut self, request: &str, patience: Duration) -> Result<String, NoReply> {
        let reply = self.within(patience + GRACE, |input, output| exchange(input, output, request));
        reply.map_err(|mut fault| {
            let ending = self.end();
            // A closed pipe does not say why it closed, but the supervisor knows.
            if fault.verdict == Verdict::RuntimeError {
                (fault.verdict, fault.deed) = match ending {
                    Some(Ending::TimedOut(_)) => {
                        let time = seconds(patience.as_secs_f64());
                        (Verdict::TimeLimit, format!("gave no reply within {time}"))
                    }
                    Some(ending) => ending.blame(),
                    None => (fault.verdict, "closed its pipes".into()),
                };
            }
            let last_words = Some(self.last_words()).filter(|note| !note.is_empty());
            NoReply { printed: last_words.unwrap_or(fault.printed), ..fault }
        })
    }
}

/// Sends a request, and reads its reply. It blocks until one of the pipes closes.
pub fn exchange(
    requests: &mut impl Write,
    replies: &mut impl BufRead,
    request: &str,
) -> Result<String, NoReply> {
    let sent = requests.write_all(request.as_bytes()).and_then(|()| requests.flush());
    sent.map_err(|_| NoReply::ended())?;
    read_reply(replies, LIMITS)
}

/// Reads past all that has no mark, to the next reply.
pub fn read_reply(replies: &mut impl BufRead, limits: OutputLimits) -> Result<String, NoReply> {
    let (mut bytes, mut chatter, mut last) = (Vec::new(), 0, String::new());
    let mut fault = loop {
        bytes.clear();
        if replies.take(limits.reply as u64).read_until(b'\n', &mut bytes).unwrap_or(0) == 0 {
            break NoReply::ended();
        }
        let line = String::from_utf8_lossy(&bytes);
        match line.split_once(MARK) {
            Some((_, reply)) if line.ends_with('\n') => {
                return Ok(reply.trim_end_matches(['\r', '\n']).to_owned());
            }
            Some(_) if bytes.len() == limits.reply => {
                let deed = format!("sent a reply of over {} MiB", limits.reply >> 20);
                break NoReply::new(Verdict::OutputLimit, deed);
            }
            _ => line.trim_end().clone_into(&mut last),
        }
        chatter += bytes.len();
        if chatter > limits.chatter {
            let deed = format!("printed over {} MiB, and no reply", limits.chatter >> 20);
            break NoReply::new(Verdict::OutputLimit, deed);
        }
    };
    if !last.is_empty() {
        fault.printed = format!(
            "a reply is a whole line that starts with `{}`. The last line that it printed is {}",
            MARK.trim_end(),
            quoted(&last)
        );
    }
    Err(fault)
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIB: usize = 1 << 20;

    fn read(output: &str) -> Result<String, NoReply> {
        read_reply(&mut output.as_bytes(), OutputLimits { reply: 2 * MIB, chatter: 3 * MIB })
    }

    #[test]
    fn a_request_is_sent_and_its_reply_found_among_other_output() {
        let (mut sent, mut output) = (Vec::new(), &b"hi\n\xff@prunecheck show a\r\nnext"[..]);
        assert_eq!(exchange(&mut sent, &mut output, "show 0\n").unwrap(), "show a");
        assert_eq!((&sent[..], output), (&b"show 0\n"[..], &b"next"[..]));
    }

    #[test]
    fn half_a_line_is_no_reply_and_is_quoted() {
        let fault = read("hi\n@prunecheck search 1").unwrap_err();
        assert_eq!((fault.verdict, &fault.deed[..]), (Verdict::RuntimeError, "ended"));
        assert!(fault.printed.ends_with("it printed is `@prunecheck search 1`"));
        assert_eq!(read("").unwrap_err().printed, "");
    }

    #[test]
    fn a_reply_may_fill_its_limit_and_no_more() {
        let of = |bytes: usize| read(&format!("{MARK}{}\n", "x".repeat(bytes - MARK.len() - 1)));
        assert!(of(2 * MIB).is_ok());
        let NoReply { verdict, deed, .. } = of(2 * MIB + 1).unwrap_err();
        assert_eq!((verdict, &deed[..]), (Verdict::OutputLimit, "sent a reply of over 2 MiB"));
    }

    #[test]
    fn other_output_may_fill_its_limit_and_no_more() {
        let after = |bytes: usize| read(&format!("{}\n{MARK}start\n", "x".repeat(bytes - 1)));
        assert!(after(3 * MIB).is_ok());
        let NoReply { verdict, deed, .. } = after(3 * MIB + 1).unwrap_err();
        assert_eq!(
            (verdict, &deed[..]),
            (Verdict::OutputLimit, "printed over 3 MiB, and no reply")
        );
    }
}
