//! A user's contest program, as its options describe it.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use super::{Outcome, bad_input, name_of};
use crate::cases::Form;
use crate::contest::program::{Command, Program, Reaper};
use crate::contest::{Packed, Problem};
use crate::search::Budget;

pub struct ProgramSetup {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    /// Both as one line, for the report.
    pub command_line: String,
    /// The limits on one run. The memory is in bytes.
    pub timeout: Duration,
    pub memory: Option<u64>,
    /// Whether its output is compared by bytes, and not by tokens.
    pub exact: bool,
    /// Whether it reads the block format.
    pub blocks: bool,
    pub form: Form,
}

impl ProgramSetup {
    /// `stop` carries the flag that ends a run.
    pub(super) fn subject<'a, P: Problem>(
        &self,
        reaper: &'a Reaper,
        stop: Budget<'a>,
    ) -> Program<P, Command<'a>> {
        let (program, arguments) = (self.program.clone(), self.arguments.clone());
        let command = Command { program, arguments, memory: self.memory, stop, reaper };
        let mut subject = Program::new(command, self.timeout);
        (subject.form, subject.blocks, subject.exact) = (self.form, self.blocks, self.exact);
        if let Some(bytes) = self.memory {
            subject.fit_to_memory(bytes);
        }
        subject
    }

    /// The user's own cases are sent as they are, so they must have the form already.
    pub(super) fn refuse_other_forms<P: Problem>(
        &self,
        cases: &Packed<P>,
        path: &Path,
    ) -> Outcome<()> {
        let form = self.form.shape();
        let is_other = |&place: &usize| cases.get(place).within(form) != cases.get(place);
        match (0..cases.len()).take_while(|_| form != Form::default()).find(is_other) {
            Some(place) => Err(bad_input(format_args!(
                "case {} of {} does not keep to {form}",
                place + 1,
                name_of(path)
            ))),
            None => Ok(()),
        }
    }
}
