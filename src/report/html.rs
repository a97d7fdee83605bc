//! Blocks as one page that needs no network. `maud` escapes every value that is put in it.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{
    Block, DRAWING_STYLE, Tone, board_svg, board_text, grid_svg, is_prose, spans, tree_figure,
};
use crate::core::{Columns, Finding, Frame, Ink, painted, printable};

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub fn page(blocks: &[Block]) -> String {
    let title = |(id, block): (usize, &Block)| match block {
        Block::Title(title) => Some((id, printable(title))),
        _ => None,
    };
    let titles = Vec::from_iter(blocks.iter().enumerate().filter_map(title));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { "prunecheck report" }
                (style())
            }
            body.prunecheck {
                h1 { "prunecheck report" }
                @if titles.len() > 1 {
                    nav { @for (id, title) in titles { a href={ "#part-" (id) } { (title) } } }
                }
                main { @for (id, block) in blocks.iter().enumerate() { (lay_out(id, block)) } }
                script { (PreEscaped(include_str!("stepper.js"))) }
            }
        }
    };
    page.into_string() + "\n"
}

/// Blocks to stand within another page, such as a notebook. They need no script.
pub fn fragment(blocks: &[Block]) -> String {
    html! { div.prunecheck { (style()) @for block in blocks { (lay_out(0, block)) } } }
        .into_string()
}

/// Its rules reach nothing outside the class `prunecheck`.
fn style() -> Markup {
    html! { style { (PreEscaped(DRAWING_STYLE)) ".prunecheck {" (PreEscaped(include_str!("page.css"))) "}" } }
}

fn lay_out(id: usize, block: &Block) -> Markup {
    html! {
        @match block {
            Block::Title(text) => h2 id={ "part-" (id) } { (printable(text)) },
            Block::Heading(text) => h3 { (prose(text)) },
            Block::Status(tone, text) => p.status.good[*tone == Tone::Good].bad[*tone == Tone::Bad] { (prose(text)) },
            Block::Lead(text) => p.lead { (prose(text)) },
            Block::Paragraph(text) => p.aside { (prose(text)) },
            Block::Fields(fields) => dl {
                @for field @ (name, value) in fields {
                    dt { (name) }
                    dd.prose[is_prose(name) && !value.contains('\n')] {
                        @if is_prose(name) { (prose(value)) } @else { (PreEscaped(painted(field, &span))) }
                    }
                }
            },
            Block::Commands(text) => pre.commands { (printable(text)) },
            Block::Table(columns) => (table(columns)),
            Block::Appendix(name, blocks) => details {
                summary { (name) }
                @for block in blocks { (lay_out(id, block)) }
            },
            Block::Drawing(frame) => figure.position { (drawing(frame)) },
            Block::Tree(proof) => (tree_figure(proof)),
            Block::Links(links) => nav { @for (name, path) in links { a href=(path) { (printable(name)) } } },
            Block::Board(finding) => (stepper(finding)),
            Block::Chart(chart) => (chart.svg()),
        }
    }
}

fn prose(text: &str) -> Markup {
    html! {
        @for (span, is_code) in spans(&printable(text)) {
            @if is_code { code { (span) } } @else { (span) }
        }
    }
}

/// The painter for a page.
fn span(ink: Ink, text: &str) -> String {
    let text = printable(text);
    html! {
        @match ink {
            Ink::Good => ins { (text) },
            Ink::Bad => del { (text) },
            _ => (text),
        }
    }
    .into_string()
}

fn drawing(frame: &Frame) -> Markup {
    html! {
        @match frame {
            Frame::Text(text) => pre { (printable(text)) },
            Frame::Picture(picture) => { (board_svg(picture)) figcaption { (printable(&picture.caption)) } },
            Frame::Grid(grid) => {
                (grid_svg(grid))
                @for line in [&grid.caption, &grid.legend()] { figcaption { (printable(line)) } }
            },
        }
    }
}

fn table(columns: &Columns) -> Markup {
    let numeric: Vec<bool> =
        (0..columns.header.len()).map(|column| columns.is_numeric(column)).collect();
    html! {
        div.scroll tabindex="0" {
            table {
                thead { tr { @for (cell, &numeric) in columns.header.iter().zip(&numeric) { th.figure[numeric] { (cell) } } } }
                tbody {
                    @for row in &columns.rows {
                        tr { @for (cell, &numeric) in row.iter().zip(&numeric) { td.figure[numeric] { (prose(cell)) } } }
                    }
                }
            }
        }
    }
}

/// The first frame and the list of moves. The script adds the stepping.
fn stepper(finding: &Finding) -> Markup {
    let frames = &finding.frames;
    html! {
        @if frames.is_empty() {
            pre { (board_text(finding)) }
        } @else {
            div.stepper {
                div.frames {
                    @for (index, frame) in frames.iter().enumerate() {
                        figure hidden[index > 0] { (drawing(frame)) }
                    }
                }
                @if frames.len() > 1 {
                    div.line {
                        p.controls {
                            "Best line "
                            button.back type="button" { "Back" }
                            button.next type="button" { "Next" }
                        }
                        ol { @for step in &finding.best_line { li { (printable(&step.text)) } } }
                    }
                }
            }
        }
    }
}
