//! The limits on what a client of the line protocol may print.

use prunecheck::Verdict;
use prunecheck::internal::remote::{OutputLimits, read_reply};

/// Small enough for an input to pass them.
const SMALL: OutputLimits = OutputLimits { reply: 48, chatter: 96 };
const NONE: OutputLimits = OutputLimits { reply: usize::MAX, chatter: usize::MAX };

/// Reading a reply stops at the limits, and they change nothing for output that keeps to them.
pub fn output_limits_hold(mut bytes: &[u8]) {
    while !bytes.is_empty() {
        let (before, mut rest) = (bytes, bytes);
        let (limited, unlimited) = (read_reply(&mut bytes, SMALL), read_reply(&mut rest, NONE));
        assert!(before.len() - bytes.len() <= SMALL.chatter + SMALL.reply);

        let needed = &before[..before.len() - rest.len()];
        let mut lines = needed.split(|&byte| byte == b'\n');
        if needed.len() <= SMALL.chatter && lines.all(|line| line.len() < SMALL.reply) {
            let [limited, unlimited] = [&limited, &unlimited]
                .map(|result| result.as_ref().map_err(|fault| (fault.verdict, &fault.printed)));
            assert_eq!(limited, unlimited);
        }
        if let Err(fault) = limited {
            assert!(fault.verdict == Verdict::OutputLimit || bytes.is_empty());
            assert!(!fault.printed.contains(char::is_control));
        }
    }
}
