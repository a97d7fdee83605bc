//! Kinds of character, and text that is made safe for a terminal.

use std::path::Path;

pub fn ends_line(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Characters of no width that pasting brings along, direction marks among them.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

pub fn is_space(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

/// The number, from 1, of the line that holds byte `offset`.
pub fn line_of(text: &str, offset: usize) -> usize {
    let before = &text[..offset];
    1 + before.matches(ends_line).count() - before.matches("\r\n").count()
}

/// The text with its control and invisible characters spelt out.
pub fn escaped(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        if c.is_control() || is_invisible(c) || ends_line(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// At most `most` characters of the text, with a mark if there were more.
pub fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// At most `most` characters of the text, escaped and in double quotes.
pub fn in_quotes(text: &str, most: usize) -> String {
    format!("\"{}\"", escaped(&shortened(text, most)))
}

/// The text with every control character but the line feed spelt out.
pub fn printable(text: &str) -> String {
    text.split('\n').map(escaped).collect::<Vec<String>>().join("\n")
}

/// A path as it is safe to print.
pub fn name_of(path: &Path) -> String {
    escaped(&path.to_string_lossy())
}
