//! Tables and figures as text, for every kind of output to share.

use std::fmt::{self, Display};

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A number with the noun that suits it.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count as u64), if count == 1 { one } else { many })
}

/// A time, in a unit that suits it.
pub fn seconds(seconds: f64) -> String {
    match seconds {
        ..0.001 => format!("{:.0} µs", seconds * 1e6),
        ..0.1 => format!("{:.1} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

/// A table's cell, or a dash if there is nothing to put in it.
pub fn or_dash(cell: Option<String>) -> String {
    cell.unwrap_or_else(|| "-".to_owned())
}

/// A table of text cells. It prints with its columns lined up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Columns {
    pub fn new<'a>(header: impl IntoIterator<Item = &'a str>) -> Self {
        Self { header: header.into_iter().map(str::to_owned).collect(), rows: Vec::new() }
    }

    pub fn push(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }

    /// Whether a column holds figures, which line up on the right.
    pub fn is_numeric(&self, column: usize) -> bool {
        let is_figure =
            |cell: &String| !cell.starts_with(char::is_alphabetic) && !cell.starts_with("+ ");
        self.rows.iter().filter_map(|row| row.get(column)).all(is_figure)
    }
}

impl Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = || std::iter::once(&self.header).chain(&self.rows);
        let width = |column: usize| {
            let cells = lines().filter_map(|line| line.get(column));
            cells.map(|cell| cell.chars().count()).max().unwrap_or(0)
        };
        let layout: Vec<(usize, bool)> =
            (0..self.header.len()).map(|column| (width(column), self.is_numeric(column))).collect();
        let padded = |(cell, &(width, is_right)): (&String, &(usize, bool))| {
            if is_right { format!("{cell:>width$}") } else { format!("{cell:width$}") }
        };
        for line in lines() {
            let cells = Vec::from_iter(line.iter().zip(&layout).map(padded));
            writeln!(f, "{}", cells.join("  ").trim_end())?;
        }
        Ok(())
    }
}

/// A message's label takes up this many columns.
const LABEL_WIDTH: usize = 10;
/// A list is wrapped at about this many.
const LINE_WIDTH: usize = 80;

/// One more line of a message, with any further lines of its text lined up.
pub fn labelled(label: &str, text: &str) -> String {
    let indent = format!("\n  {:LABEL_WIDTH$} ", "");
    format!("\n  {:LABEL_WIDTH$} {}", format!("{label}:"), text.replace('\n', &indent))
}

/// Each line of a text, moved so far to the right.
pub fn indented(text: &str, indent: usize) -> String {
    let line = |line| format!("{:indent$}{line}", "").trim_end().to_owned();
    Vec::from_iter(text.trim_end().split('\n').map(line)).join("\n")
}

/// Entries with commas between them, on as many lines as they need.
pub fn wrapped(entries: impl Iterator<Item = String>) -> String {
    let mut lines = vec![String::new()];
    for entry in entries {
        match lines.last_mut() {
            Some(line) if line.is_empty() => *line = entry,
            Some(line) if line.len() + entry.len() < LINE_WIDTH => *line += &format!(", {entry}"),
            _ => lines.push(entry),
        }
    }
    lines.join(",\n")
}

/// With a capital at its start.
pub fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Such as "a, b and c", where `word` is "and".
pub fn listed(items: &[String], word: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} {word} {last}", most.join(", ")),
        _ => items.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_line_up_on_the_left_and_figures_on_the_right() {
        let mut columns = Columns::new(["name", "nodes"]);
        columns.push(["a".to_owned(), grouped(1_002_003)]);
        columns.push(["longer".to_owned(), seconds(0.25)]);
        assert_eq!(
            columns.to_string(),
            "name        nodes\na       1,002,003\nlonger     250 ms\n"
        );
    }
}
