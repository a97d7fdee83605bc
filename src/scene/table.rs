//! Finds the board in the text of a position. Every language prints nested lists in much the same
//! way, so no client has to describe its board.

use crate::core::Grid;

/// Stands for the table in the rest of the text.
const BOARD: &str = "<board>";
/// A smaller table is seldom a board.
const LEAST_SIDE: usize = 3;
/// The most characters in a mark.
const WIDEST_MARK: usize = 6;

/// The first table of marks in a text, with the rest of the text as its caption.
pub fn table_in(text: &str) -> Option<Grid> {
    let nested = |(start, _)| {
        let (rows, after) = items(&text[start..])?;
        let grid = table(rows.into_iter().map(row).collect::<Option<_>>()?)?.numbered();
        let rest = format!("{}{BOARD}{after}", &text[..start]);
        let rest = Vec::from_iter(rest.split_whitespace()).join(" ");
        let has_more = rest.replacen(BOARD, "", 1).contains(char::is_alphanumeric);
        let caption = if has_more { format!("in full: {rest}") } else { String::new() };
        Some(Grid { caption, ..grid })
    };
    drawn(text).or_else(|| text.match_indices(['[', '(']).find_map(nested))
}

/// A drawing that starts with rows of single characters, with a space between each two.
fn drawn(text: &str) -> Option<Grid> {
    let row = |line: &str| {
        let mark = |mark: &str| (mark.chars().count() == 1).then(|| mark.to_owned());
        line.trim_end().split(' ').map(mark).collect::<Option<Vec<_>>>()
    };
    let grid = table(text.lines().map_while(row).collect())?;
    Some(Grid { caption: Vec::from_iter(text.lines().skip(grid.rows.len())).join("\n"), ..grid })
}

fn table(rows: Vec<Vec<String>>) -> Option<Grid> {
    let grid = Grid::of(rows);
    let is_even = grid.rows.iter().all(|row| row.len() == grid.width());
    (is_even && grid.rows.len().min(grid.width()) >= LEAST_SIDE).then_some(grid)
}

/// A list of marks, or a string with a character for each.
fn row(text: &str) -> Option<Vec<String>> {
    match unquoted(text) {
        Some(marks) => marks.chars().map(|one| mark(&one.to_string())).collect(),
        None => items(text).filter(|it| it.1.is_empty())?.0.into_iter().map(mark).collect(),
    }
}

/// Without its quotes, Rust's `Some`, an enum's name or the point of a whole number.
fn mark(text: &str) -> Option<String> {
    let text = text.strip_prefix("Some(").and_then(|it| it.strip_suffix(')')).unwrap_or(text);
    let bare = match text.rsplit_once('.') {
        _ if let Some(inside) = unquoted(text) => inside,
        Some((whole, "" | "0")) if !whole.is_empty() => whole,
        Some((kind, name)) if kind.starts_with(char::is_alphabetic) => name,
        _ => text,
    };
    let is_mark = bare == "undefined" || bare.chars().count() <= WIDEST_MARK;
    let bare = if bare.trim().is_empty() { Grid::BLANK } else { bare.trim() };
    (is_mark && !bare.contains(['[', '(', '…'])).then(|| bare.to_owned())
}

fn unquoted(text: &str) -> Option<&str> {
    ['\'', '"'].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
}

/// The items of the list that a text starts with, and the text after it. Commas or spaces part them.
fn items(text: &str) -> Option<(Vec<&str>, &str)> {
    let inside = text.strip_prefix(['[', '('])?;
    let (mut items, mut start, mut depth, mut quote) = (Vec::new(), 0, 0, None);
    for (at, c) in inside.char_indices() {
        let is_end = matches!(c, ']' | ')');
        match c {
            _ if quote.is_some() => quote = quote.filter(|&open| open != c),
            '\'' | '"' => quote = Some(c),
            '[' | '(' => depth += 1,
            _ if depth > 0 => depth -= usize::from(is_end),
            _ if is_end || c == ',' || c.is_whitespace() => {
                items.extend(Some(&inside[start..at]).filter(|item| !item.is_empty()));
                start = at + c.len_utf8();
                if is_end {
                    return Some((items, &inside[start..]));
                }
            }
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<(String, String)> {
        let Grid { rows, caption, .. } = table_in(text)?;
        Some((Vec::from_iter(rows.iter().map(|row| row.join(","))).join("/"), caption))
    }

    #[test]
    fn a_board_is_found_as_each_language_prints_it() {
        for (text, rows, caption) in [
            ("[['X', ' ', ''],\n ['O', ',', ']'],\n [1, -1, None]]", "X,.,./O,,,]/1,-1,None", ""),
            ("[[ 0.  1. -1.]\n [ 0.  0.  2.]\n [0.5 0. 0.]]", "0,1,-1/0,0,2/0.5,0,0", ""),
            ("('XO.', '...', ' OX')", "X,O,./.,.,./.,O,X", ""),
            (
                "[[Cell.X, 1, 2], [3, 4, 5], [6, 7, 8]]\n'O'",
                "X,1,2/3,4,5/6,7,8",
                "in full: <board> 'O'",
            ),
            (
                "Board { cells: [[Some(X), None, None], [1, 2, 3], [4, 5, 6]], turn: O }",
                "X,None,None/1,2,3/4,5,6",
                "in full: Board { cells: <board>, turn: O }",
            ),
            ("r . k\n. . .\nR . K\nwhite to move", "r,.,k/.,.,./R,.,K", "white to move"),
        ] {
            assert_eq!(read(text), Some((rows.to_owned(), caption.to_owned())), "{text}");
        }
    }

    #[test]
    fn what_is_no_board_stays_text() {
        for text in [
            "('OXXX', 'OXXO', 'XOO')",
            "[(0, 1), (2, 2), (1, 1)]",
            "[1, 2, 3, 4, 5, 6, 7, 8, 9]",
            "[[(1, 2), 3, 4], [1, 2, 3], [1, 2, 3]]",
            "[[1, 2, 3], [4, 5, 6], [7, 8, 9]",
            "",
        ] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
