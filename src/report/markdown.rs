//! Blocks as Markdown.

use super::{Block, Tone, board_text, is_prose, spans};
use crate::core::{Columns, escaped, printable};

/// A chart's file is named after at most this many words of its title, and this many characters.
const NAME_WORDS: usize = 8;
const NAME_LENGTH: usize = 80;

/// One line in which nothing is markup.
fn plain(text: &str) -> String {
    let mut safe = String::new();
    let text = escaped(text);
    for (place, c) in text.char_indices() {
        // A bare address would become a link.
        let links = (c == ':' && text[place..].starts_with("://"))
            || (c == '.' && text[..place].ends_with("www"));
        match c {
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '&' => safe.push_str("&amp;"),
            _ if links || "\\`*_[]|#~!$@".contains(c) || (place == 0 && "+-=".contains(c)) => {
                safe.extend(['\\', c])
            }
            _ => safe.push(c),
        }
    }
    safe
}

/// The same, but for code between backticks. A bar in it would end a table's cell.
fn prose(text: &str) -> String {
    let span = |(span, is_code): (&str, bool)| match is_code && !span.contains('|') {
        true => format!("`{}`", escaped(span)),
        false => plain(span),
    };
    spans(text).into_iter().map(span).collect()
}

/// A fenced block, with a fence longer than any run of backticks inside.
fn fenced(text: &str) -> String {
    let longest = text.split(|c: char| c != '`').map(str::len).max().unwrap_or(0);
    format!("{0}text\n{1}\n{0}", "`".repeat(longest.max(2) + 1), printable(text))
}

fn table(columns: &Columns) -> String {
    let row = |cells: &[String]| {
        format!("| {} |", cells.iter().map(|cell| prose(cell)).collect::<Vec<String>>().join(" | "))
    };
    let rule: String = (0..columns.header.len())
        .map(|column| if columns.is_numeric(column) { "--:|" } else { "---|" })
        .collect();
    let lines: Vec<String> = [row(&columns.header), format!("|{rule}")]
        .into_iter()
        .chain(columns.rows.iter().map(|cells| row(cells)))
        .collect();
    lines.join("\n")
}

/// A name for a chart's file that none of the earlier charts has.
fn file_name(title: &str, earlier: &[(String, String)]) -> String {
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let stem = Vec::from_iter(words.take(NAME_WORDS)).join("-").to_lowercase();
    let stem: String = stem.chars().take(NAME_LENGTH).collect();
    match earlier.iter().filter(|(name, _)| name.starts_with(&stem)).count() {
        0 => format!("{stem}.svg"),
        taken => format!("{stem}-{}.svg", taken + 1),
    }
}

/// The summary, and each chart's file name and SVG. The summary links to the charts by those names.
pub fn markdown(blocks: &[Block]) -> (String, Vec<(String, String)>) {
    let mut charts: Vec<(String, String)> = Vec::new();
    let text = lay_out_all(blocks, &mut charts);
    (format!("# prunecheck report\n{text}"), charts)
}

fn lay_out_all(blocks: &[Block], charts: &mut Vec<(String, String)>) -> String {
    let mut lay_out = |block: &Block| match block {
        Block::Commands(text) => fenced(text),
        Block::Title(text) => format!("## {}", plain(text)),
        Block::Heading(text) => format!("### {}", plain(text)),
        Block::Status(Tone::Good, text) | Block::Lead(text) | Block::Paragraph(text) => prose(text),
        Block::Status(_, text) => format!("**{}**", prose(text)),
        Block::Fields(fields) => {
            let field = |(name, value): &(&str, String)| {
                if value.contains('\n') {
                    format!("- {name}:\n\n  {}\n", fenced(value).replace('\n', "\n  "))
                } else {
                    format!(
                        "- {name}: {}",
                        if is_prose(name) { prose(value) } else { plain(value) }
                    )
                }
            };
            fields.iter().map(field).collect::<Vec<String>>().join("\n")
        }
        Block::Table(columns) => table(columns),
        Block::Appendix(name, blocks) => {
            format!("### {name}\n{}", lay_out_all(blocks, charts).trim_end())
        }
        Block::Drawing(frame) => fenced(&frame.drawn(&crate::core::plain)),
        Block::Tree(_) | Block::Links(_) => String::new(),
        Block::Board(finding) => fenced(&board_text(finding)),
        Block::Chart(chart) => {
            let name = file_name(chart.title(), charts);
            charts.push((name.clone(), chart.file()));
            format!("![{}]({name})", plain(chart.title()))
        }
    };
    let texts = blocks.iter().map(&mut lay_out).filter(|text| !text.is_empty());
    texts.map(|text| format!("\n{text}\n")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_text_stays_text() {
        assert_eq!(
            plain("<b>[a](http://x) | `c`\n# d"),
            r"&lt;b&gt;\[a\](http\://x) \| \`c\`\\n\# d"
        );
        assert_eq!(prose("use `a<b` or `|`, not ` *"), r"use `a<b` or \|, not \` \*");
        assert_eq!(fenced("a\n````\nb"), "`````text\na\n````\nb\n`````");
    }
}
