//! Blocks as terminal text, with ANSI styles for the printer to keep or strip.

use anstyle::{AnsiColor, Style};

use super::{Block, Tone, board_text};
use crate::core::{Field, Ink, Side, indented, painted, printable};

const STRONG: Style = Style::new().bold();
/// The columns of a field's name, and of all that stands before its value.
const NAME_WIDTH: usize = 11;
const VALUE_INDENT: usize = NAME_WIDTH + 2;

fn styled(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", printable(text))
}

/// The painter for a terminal.
pub fn coloured(ink: Ink, text: &str) -> String {
    let style = match ink {
        Ink::Plain => Style::new(),
        Ink::Strong => STRONG,
        Ink::Faint => Style::new().dimmed(),
        Ink::Of(Side::First) => AnsiColor::Cyan.on_default().bold(),
        Ink::Of(Side::Second) => AnsiColor::Yellow.on_default().bold(),
        Ink::Good => AnsiColor::Green.on_default().bold(),
        Ink::Bad => AnsiColor::Red.on_default().bold(),
    };
    styled(style, text)
}

/// The blocks, less those that only a page shows.
pub fn terminal(blocks: &[Block]) -> String {
    let lay_out = |block: &Block| match block {
        Block::Title(text) | Block::Heading(text) => Some(format!("\n{}", styled(STRONG, text))),
        Block::Status(Tone::Good, text) => Some(styled(AnsiColor::Green.on_default(), text)),
        Block::Status(Tone::Bad, text) => Some(styled(AnsiColor::Red.on_default().bold(), text)),
        Block::Status(Tone::Unsure, text) => Some(styled(AnsiColor::Yellow.on_default(), text)),
        Block::Lead(text) => Some(printable(text)),
        Block::Paragraph(text) => Some(indented(&printable(text), 2)),
        Block::Fields(fields) => {
            let field = |field @ (name, _): &Field| {
                let value = indented(&painted(field, &coloured), VALUE_INDENT);
                let value = value.strip_prefix(&" ".repeat(VALUE_INDENT)).unwrap_or(&value);
                format!("  {name:<NAME_WIDTH$}{value}")
            };
            Some(fields.iter().map(field).collect::<Vec<String>>().join("\n"))
        }
        Block::Table(columns) => {
            Some(format!("\n{}", indented(&printable(&columns.to_string()), 2)))
        }
        Block::Board(finding) => Some(format!("\n{}\n", indented(&board_text(finding), 4))),
        Block::Commands(text) => Some(format!("\n{}\n", printable(text))),
        Block::Drawing(frame) => Some(format!("\n{}\n", indented(&frame.drawn(&coloured), 4))),
        Block::Chart(_) | Block::Tree(_) | Block::Links(_) | Block::Appendix(..) => None,
    };
    // What explains a table stands apart from it.
    let gap = |place: usize| match blocks[..=place] {
        [.., Block::Table(_), Block::Paragraph(_)] => "\n",
        _ => "",
    };
    let text = |(place, block)| Some(format!("{}{}\n", gap(place), lay_out(block)?));
    blocks.iter().enumerate().filter_map(text).collect()
}
