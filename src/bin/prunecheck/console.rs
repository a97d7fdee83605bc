//! Results go to standard output and messages to standard error. Neither panics on a closed pipe.

use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anstyle::AnsiColor;
use indicatif::{ProgressBar, ProgressStyle};
use prunecheck::report::{Block, terminal};
use prunecheck::runs::{Console, Outcome, no_verdict};

static CLOSED: AtomicBool = AtomicBool::new(false);
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub struct Terminal;

impl Console for Terminal {
    fn print(&self, text: &str) -> Outcome<()> {
        above_the_bar(|| write(io::stdout().lock(), text))
    }

    /// In colour on a terminal, unless `NO_COLOR` is set.
    fn show(&self, blocks: &[Block]) -> Outcome<()> {
        above_the_bar(|| write(anstream::stdout().lock(), &terminal(blocks)))
    }

    fn note(&self, message: &str) {
        let _ = above_the_bar(|| writeln!(io::stderr(), "{message}"));
    }

    fn warning(&self, message: &str) {
        labelled(AnsiColor::Yellow, "warning", message);
    }

    fn error(&self, message: &str) {
        labelled(AnsiColor::Red, "error", message);
    }

    /// The bar is drawn only if standard error is a terminal.
    fn progress(&self, work: &str, done: u64, total: Option<u64>) {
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
        bar().get_or_insert_with(new).set_position(done);
    }

    fn activity(&self, line: &str) {
        let style = ProgressStyle::with_template("{wide_msg}");
        let new = || ProgressBar::no_length().with_style(style.expect("the template is valid"));
        bar().get_or_insert_with(new).set_message(line.to_owned());
    }

    fn end_progress(&self) {
        bar().take().inspect(ProgressBar::finish_and_clear);
    }
}

fn bar() -> MutexGuard<'static, Option<ProgressBar>> {
    BAR.lock().unwrap_or_else(PoisonError::into_inner)
}

fn above_the_bar<T>(print: impl FnOnce() -> T) -> T {
    match &*bar() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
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

fn labelled(colour: AnsiColor, label: &str, message: &str) {
    let style = colour.on_default().bold();
    let _ = above_the_bar(|| writeln!(anstream::stderr(), "{style}{label}{style:#}: {message}"));
}
