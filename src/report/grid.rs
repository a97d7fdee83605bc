//! A board of marks as SVG.

use maud::{Markup, html};

use crate::core::{Grid, Ink, Side, printable};

/// The side of a cell, in the drawing's own units.
pub const CELL: usize = 36;
/// A mark of more characters than this gets smaller ones.
const ROOMY_MARK: usize = 2;

/// With the names of its rows and columns, and the signs of the two moves.
pub fn grid_svg(grid: &Grid) -> Markup {
    let margin = if grid.row_names.is_empty() { 0 } else { CELL };
    let (width, height) = (grid.width() * CELL + margin, grid.rows.len() * CELL + margin);
    let middle = |place: usize| place * CELL + CELL / 2 + margin;
    html! {
        svg.cells viewBox={ "0 0 " (width) " " (height) } width=(width) role="img" aria-label=(printable(&grid.to_string())) {
            @for (row, name) in grid.row_names.iter().enumerate() {
                text.name x=(CELL / 2) y=(middle(row)) { (printable(name)) }
            }
            @for (column, name) in grid.column_names.iter().enumerate() {
                text.name x=(middle(column)) y=(CELL / 2) { (printable(name)) }
            }
            g transform={ "translate(" (margin) " " (margin) ")" } { (cells(grid)) }
        }
    }
}

/// The cells alone, from the origin on.
pub fn cells(grid: &Grid) -> Markup {
    html! {
        @for ((row, column), mark) in grid.cells() {
            @let (x, y) = (column * CELL + CELL / 2, row * CELL + CELL / 2);
            @let size = 20 * ROOMY_MARK / mark.chars().count().max(ROOMY_MARK);
            @let sign = grid.sign((row, column)).map(|(sign, ink)| (sign, class(ink)));
            rect x=(x - 17) y=(y - 17) width="34" height="34" rx="4" {}
            @if let Some(side) = grid.owner(mark) {
                circle.first[side == Side::First].second[side == Side::Second] cx=(x) cy=(y) r="14" {}
            }
            @if mark != Grid::BLANK {
                text x=(x) y=(y) style={ "font-size:" (size) "px" } { (printable(mark)) }
            } @else if let Some((sign, class)) = sign {
                text.sign.(class) x=(x) y=(y) style="font-size:24px" { (sign) }
            }
            @if let Some((_, class)) = sign {
                rect.sign.(class) x=(x - 16) y=(y - 16) width="32" height="32" rx="4" {}
            }
        }
    }
}

fn class(ink: Ink) -> &'static str {
    match ink {
        Ink::Bad => "played",
        Ink::Good => "best",
        _ => "both",
    }
}
