//! Results go to standard output and messages to standard error. Neither panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressStyle};
use prunecheck::report::{Block, terminal};

use crate::exit::{Outcome, no_verdict};

static CLOSED: AtomicBool = AtomicBool::new(false);

/// Prints text as it is.
pub fn print(text: &str) -> Outcome<()> {
    write(io::stdout().lock(), text)
}

/// Prints blocks, in colour on a terminal unless `NO_COLOR` is set.
pub fn show(blocks: &[Block]) -> Outcome<()> {
    write(anstream::stdout().lock(), &terminal(blocks))
}

fn write(mut stream: impl Write, text: &str) -> Outcome<()> {
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        // The reader has seen enough, and the exit status can still tell the rest.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {
            CLOSED.store(true, Ordering::Relaxed)
        }
        Err(error) => {
            return Err(no_verdict(format_args!("cannot write to standard output: {error}")));
        }
        Ok(()) => {}
    }
    Ok(())
}

/// Whether nobody reads standard output any more.
pub fn is_closed() -> bool {
    CLOSED.load(Ordering::Relaxed)
}

pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn warning(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "\x1b[1;33mwarning\x1b[0m: {message}");
}

pub fn error(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "\x1b[1;31merror\x1b[0m: {message}");
}

/// A bar that is drawn only if standard error is a terminal.
pub fn progress(name: &str, total: Option<u64>) -> ProgressBar {
    let template = if total.is_some() {
        "{prefix} {bar:30} {human_pos}/{human_len} {elapsed}"
    } else {
        "{prefix} {human_pos} cases {elapsed}"
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    total
        .map_or_else(ProgressBar::no_length, ProgressBar::new)
        .with_style(style)
        .with_prefix(name.to_owned())
}
