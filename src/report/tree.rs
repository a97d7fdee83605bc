//! The tree that proves a finding, as SVG.
//!
//! A node on a line is a card with its board. A trunk runs down from it, with a twig for each other
//! move, and then forks to the next cards. So two lines are two columns, which fit a phone.

use maud::{Markup, html};

use super::{CELL, cells};
use crate::core::{Fork, Frame, Proof, Searching, Track, counted, escaped, shortened};

/// The height of a line of text, and the width of a character in tenths.
const LINE: usize = 14;
const LETTER_TENTHS: usize = 67;
/// No line of text is longer, and no drawing has more lines.
const WIDEST_TEXT: usize = 36;
const TALLEST_TEXT: usize = 20;
/// A board is about this wide, if its cells are then within these sizes.
const BOARD: usize = 126;
const CELL_SIZES: (usize, usize) = (9, 24);
const PADDING: usize = 7;
const GAP: usize = 12;
/// From the left of a card to its trunk, and to the text of a twig.
const TRUNK: usize = 10;
const TWIG: usize = 22;
/// The height in which a trunk forks.
const FORK: usize = 22;

/// A line of text, and its class.
type Text = (&'static str, String);

pub fn tree_figure(Proof { root, legend }: &Proof) -> Markup {
    let column = column_width(root);
    let (width, height) = (columns(root) * (column + GAP), total_height(root) + GAP);
    // It is shown larger where there is room, and scrolls where it would be too small to read.
    let style = format!("min-width:{}px", width * 4 / 5);
    html! {
        h3 { "The tree that proves it" }
        p.aside {
            @if has(root, &|fork| fork.track == Track::Played) { span.played { "The line played is red. " } }
            span.best { "The best line is green. " }
            (escaped(legend))
            @if has(root, &|fork| fork.call.is_some()) {
                " Below each value is your search's window, and what it returned. A dashed branch is one that it never searched."
            }
        }
        div.scroll tabindex="0" role="region" aria-label="The tree that proves it" {
            svg.tree viewBox={ "0 0 " (width) " " (height) } width=(width * 5 / 4) style=(style) {
                (subtree(root, GAP / 2, GAP / 2, column, true))
            }
        }
    }
}

fn has(fork: &Fork, test: &dyn Fn(&Fork) -> bool) -> bool {
    test(fork) || fork.children.iter().any(|child| has(child, test))
}

fn cards(fork: &Fork) -> impl Iterator<Item = &Fork> {
    fork.children.iter().filter(|child| child.board.is_some())
}

fn columns(fork: &Fork) -> usize {
    cards(fork).map(columns).sum::<usize>().max(1)
}

fn text(class: &'static str, text: &str) -> Text {
    (class, escaped(&shortened(text, WIDEST_TEXT)))
}

fn call_texts(fork: &Fork) -> Vec<Text> {
    match &fork.call {
        Some(Searching::Called { window, returned }) => {
            vec![
                text("call", &format!("α, β = {window}")),
                text("call", &format!("returned {returned}")),
            ]
        }
        Some(Searching::CutOff) => vec![text("call", "cut off")],
        None => Vec::new(),
    }
}

/// What stands below a card's board.
fn card_texts(fork: &Fork) -> Vec<Text> {
    let alarm = fork.is_first_wrong.then(|| text("alarm", "first wrong node"));
    let own = [text("aside", &fork.turn), text("", &fork.worth)].into_iter();
    own.filter(|it| !it.1.is_empty()).chain(call_texts(fork)).chain(alarm).collect()
}

/// The lines of each twig, and whether it was cut off.
fn twigs(fork: &Fork) -> Vec<(Vec<Text>, bool)> {
    let twig = |child: &Fork| {
        let own = text("", &format!("{}: {}", child.name, child.worth));
        ([vec![own], call_texts(child)].concat(), child.call == Some(Searching::CutOff))
    };
    let more = (fork.more > 0).then(|| counted(fork.more, "more move", "more moves"));
    let listed = fork.children.iter().filter(|child| child.board.is_none()).map(twig);
    listed.chain(more.map(|more| (vec![text("aside", &more)], false))).collect()
}

/// A board as a drawing from the origin on, with its width and its height.
fn board(fork: &Fork) -> (Markup, usize, usize) {
    match &fork.board {
        Some(Frame::Grid(grid)) => {
            let cell = (BOARD / grid.width().max(1)).clamp(CELL_SIZES.0, CELL_SIZES.1);
            let scale = format!("scale({:.3})", cell as f32 / CELL as f32);
            (
                html! { g.cells transform=(scale) { (cells(grid)) } },
                grid.width() * cell,
                grid.rows.len() * cell,
            )
        }
        Some(Frame::Text(drawing)) => {
            let mut lines = Vec::from_iter(drawing.lines().flat_map(folded).take(TALLEST_TEXT + 1));
            lines.get_mut(TALLEST_TEXT).into_iter().for_each(|last| *last = text("", "…"));
            (texts(&lines, 0, 0), width_of(&lines), lines.len() * LINE)
        }
        _ => (html! {}, 0, 0),
    }
}

/// A long line as several.
fn folded(line: &str) -> Vec<Text> {
    let letters = Vec::from_iter(line.chars());
    letters.chunks(WIDEST_TEXT).map(|part| text("", &String::from_iter(part))).collect()
}

fn width_of(texts: &[Text]) -> usize {
    texts.iter().map(|(_, text)| text.chars().count() * LETTER_TENTHS / 10).max().unwrap_or(0)
}

fn column_width(fork: &Fork) -> usize {
    let own = width_of(&card_texts(fork)).max(width_of(&[text("", &fork.name)])).max(board(fork).1);
    let twigs = twigs(fork).into_iter().map(|(texts, _)| TWIG + width_of(&texts));
    cards(fork).map(column_width).chain(twigs).fold(own.max(BOARD) + 2 * PADDING, usize::max)
}

fn card_height(fork: &Fork) -> usize {
    (1 + card_texts(fork).len()) * LINE + board(fork).2 + 3 * PADDING
}

/// From the top of a card to the end of its twigs.
fn own_height(fork: &Fork) -> usize {
    card_height(fork)
        + PADDING
        + twigs(fork).iter().map(|(texts, _)| texts.len() * LINE).sum::<usize>()
}

fn total_height(fork: &Fork) -> usize {
    own_height(fork) + cards(fork).map(|card| FORK + total_height(card)).max().unwrap_or(0)
}

fn texts(texts: &[Text], x: usize, top: usize) -> Markup {
    html! {
        @for (line, (class, words)) in texts.iter().enumerate() {
            text class=(class) x=(x) y=(top + line * LINE + LINE - 3) { (words) }
        }
    }
}

fn class(track: Track) -> &'static str {
    match track {
        Track::Played => "played",
        Track::Best => "best",
        Track::Other => "other",
    }
}

/// A trunk that two lines share belongs to neither.
fn trunk_track(fork: &Fork) -> Option<Track> {
    cards(fork).map(|card| card.track).reduce(|_, _| Track::Other)
}

/// Where a card stands, if it and all below it start at `left`.
fn card_left(fork: &Fork, left: usize, column: usize) -> usize {
    left + (columns(fork) - 1) * (column + GAP) / 2
}

fn subtree(fork: &Fork, left: usize, top: usize, column: usize, is_root: bool) -> Markup {
    let x = card_left(fork, left, column);
    let (trunk, bottom, end) = (x + TRUNK, top + card_height(fork), top + own_height(fork));
    let twigs = twigs(fork).into_iter().scan(bottom + PADDING, |next, (texts, is_cut)| {
        Some((std::mem::replace(next, *next + texts.len() * LINE), texts, is_cut))
    });
    let cards = cards(fork).scan(left, |next, card| {
        Some((std::mem::replace(next, *next + columns(card) * (column + GAP)), card))
    });
    html! {
        (card(fork, x, top, column, is_root))
        @if let Some(track) = trunk_track(fork) {
            path.(class(track)) d={ "M" (trunk) " " (bottom) "V" (end) } {}
        }
        @for (y, lines, is_cut) in twigs {
            path.twig.other.cut[is_cut] d={ "M" (trunk) " " (bottom) "V" (y + LINE / 2) "H" (x + TWIG - 3) } {}
            (texts(&lines, x + TWIG, y))
        }
        @for (left, child) in cards {
            @let is_cut = child.call == Some(Searching::CutOff);
            @let to = card_left(child, left, column) + TRUNK;
            path.(class(child.track)).cut[is_cut] d={ "M" (trunk) " " (end) "L" (to) " " (end + FORK) } {}
            (subtree(child, left, end + FORK, column, false))
        }
    }
}

/// The Tab key stops at each, and a screen reader says its words.
fn card(fork: &Fork, x: usize, y: usize, width: usize, is_root: bool) -> Markup {
    let title = text("name", if is_root { "the position" } else { &fork.name });
    let ((drawing, drawn_width, drawn_height), below) = (board(fork), card_texts(fork));
    let words =
        Vec::from_iter([&title].into_iter().chain(&below).map(|it| it.1.as_str())).join(". ");
    let (is_cut, board_top) = (fork.call == Some(Searching::CutOff), y + LINE + 3 * PADDING / 2);
    html! {
        g.node.(class(fork.track)) tabindex="0" role="img" aria-label=(words) {
            rect.card.wrong[fork.is_first_wrong].cut[is_cut] x=(x) y=(y) width=(width) height=(card_height(fork)) rx="6" {}
            (texts(&[title], x + PADDING, y + PADDING))
            g transform={ "translate(" (x + (width - drawn_width) / 2) " " (board_top) ")" } { (drawing) }
            (texts(&below, x + PADDING, board_top + drawn_height + PADDING / 2))
        }
    }
}
