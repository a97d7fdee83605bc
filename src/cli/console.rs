//! Results go to standard output and messages to standard error. Neither panics on a closed pipe.

use std::io::{self, ErrorKind, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use anstyle::AnsiColor;
use indicatif::{ProgressBar, ProgressStyle};
use prunecheck::internal::core::{locked, printable};
use prunecheck::internal::report::{Block, terminal};

use crate::{CliResult, no_verdict};

static CLOSED: AtomicBool = AtomicBool::new(false);
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// A result, as it is.
pub fn print(text: &str) -> CliResult<()> {
    above_the_bar(|| write(io::stdout().lock(), text))
}

/// A result, laid out for a person. It is in colour on a terminal, unless `NO_COLOR` is set.
pub fn show(blocks: &[Block]) -> CliResult<()> {
    above_the_bar(|| write(anstream::stdout().lock(), &terminal(blocks)))
}

pub fn note(message: &str) {
    let _ = above_the_bar(|| writeln!(io::stderr(), "{message}"));
}

pub fn warning(message: &str) {
    with_label(AnsiColor::Yellow, "warning", message);
}

pub fn error(message: &str) {
    with_label(AnsiColor::Red, "error", message);
}

/// Shows the steps of some work that are `done`, if standard error is a terminal.
pub fn progress(work: &str, done: u64, total: Option<u64>) {
    let new = || {
        let (bar, template) = match total {
            Some(total) => {
                (ProgressBar::new(total), "{prefix} {bar:30} {human_pos}/{human_len} {elapsed}")
            }
            None => (ProgressBar::no_length(), "{prefix} {human_pos} cases {elapsed}"),
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        bar.with_style(style).with_prefix(work.to_owned())
    };
    locked(&BAR).get_or_insert_with(new).set_position(done);
}

/// Shows what some work that has no steps is doing now. An empty line ends that.
/// A text of several lines stays above it until then.
pub fn activity(line: &str) {
    if line.is_empty() {
        return end_progress();
    }
    let style = ProgressStyle::with_template("{prefix}{wide_msg}");
    let new = || ProgressBar::no_length().with_style(style.expect("the template is valid"));
    let mut bar = locked(&BAR);
    match bar.get_or_insert_with(new) {
        bar if line.contains('\n') => bar.set_prefix(printable(line) + "\n"),
        bar => bar.set_message(line.to_owned()),
    }
}

pub fn end_progress() {
    locked(&BAR).take().inspect(ProgressBar::finish_and_clear);
}

fn above_the_bar<T>(print: impl FnOnce() -> T) -> T {
    match &*locked(&BAR) {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

fn write(mut stream: impl Write, text: &str) -> CliResult<()> {
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        // The reader has seen enough, and the exit status can still tell the rest.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {
            CLOSED.store(true, Ordering::Relaxed)
        }
        Err(error) => {
            return Err(no_verdict(format!("cannot write to standard output: {error}")));
        }
        Ok(()) => {}
    }
    Ok(())
}

/// Whether nobody reads standard output any more.
pub fn is_closed() -> bool {
    CLOSED.load(Ordering::Relaxed)
}

fn with_label(colour: AnsiColor, label: &str, message: &str) {
    let style = colour.on_default().bold();
    let _ = above_the_bar(|| writeln!(anstream::stderr(), "{style}{label}{style:#}: {message}"));
}
