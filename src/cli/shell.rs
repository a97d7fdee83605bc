//! Commands that can be pasted into any POSIX shell.

use std::ffi::{OsStr, OsString};

use clap::parser::ValueSource;
use clap::{Args, CommandFactory};
use prunecheck::internal::core::escaped;

/// This command, as the user typed it.
pub fn own_name() -> OsString {
    std::env::args_os().next().unwrap_or_else(|| "prunecheck".into())
}

/// Those flags of `A` that this command was given, with their values as they were typed.
pub fn typed_flags<A: Args>(but_for: &[&str]) -> Vec<OsString> {
    let (matches, mut words) = (crate::Cli::command().get_matches(), Vec::new());
    let Some((_, given)) = matches.subcommand() else { return words };
    for flag in A::augment_args(clap::Command::default()).get_arguments() {
        let (id, name) = (flag.get_id().as_str(), flag.get_long());
        if let Some(name) = name.filter(|name| !but_for.contains(name))
            && given.value_source(id) == Some(ValueSource::CommandLine)
        {
            let values = given.get_raw(id).filter(|_| flag.get_action().takes_values());
            words.push(format!("--{name}").into());
            words.extend(values.into_iter().flatten().map(OsString::from));
        }
    }
    words
}

/// The words as one line, in which every character shows.
pub fn command_line(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    let quoter = shlex::bytes::Quoter::new().allow_nul(true);
    let words: Vec<_> = words.into_iter().collect();
    let line = quoter.join(words.iter().map(|word| word.as_ref().as_encoded_bytes()));
    let line = line.unwrap_or_default();
    if let Ok(line) = str::from_utf8(&line)
        && escaped(line) == line
    {
        return line.to_owned();
    }
    // `$'…'` would read better, but dash lacks it. `printf` makes the whole line, and not just the
    // one word, because `$(…)` drops the line feeds that a word ends with.
    let spelt = |&byte: &u8| match byte {
        b'\n' => r"\n".to_owned(),
        b'\t' => r"\t".to_owned(),
        b'\\' => r"\\".to_owned(),
        b'\'' => r"'\''".to_owned(),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!(r"\0{byte:03o}"),
    };
    format!(r#"eval "$(printf %b '{}')""#, line.iter().map(spelt).collect::<String>())
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::ffi::OsStrExt;

    use super::*;

    #[test]
    fn a_shell_gets_back_the_very_bytes() {
        let words: [&[u8]; 5] = [
            b"a b",
            b"it's \"$x\" \\n %s",
            b"if x:\n\tpass\n",
            b"\xff\x011\r",
            "é\u{200b}".as_bytes(),
        ];
        for word in words {
            let line = command_line([b"printf", &b"%s"[..], word].map(OsStr::from_bytes));
            assert_eq!(escaped(&line), line);
            let shell = std::process::Command::new("sh").args(["-c", &line]).output().unwrap();
            assert_eq!(shell.stdout, word, "{line}");
        }
        assert_eq!(command_line(["./solver", "a b"]), "./solver 'a b'");
    }
}
