//! The part of a text that is in memory.

use std::borrow::Cow;

use super::MAX_PROSE;
use crate::core::{ends_line, is_space, line_of};

/// What is kept before the place being read, for an error to show.
const CONTEXT_BYTES: usize = 256;

/// Appends about this many bytes of text, and says whether more may follow.
pub type Feed<'a> = &'a mut dyn FnMut(usize, &mut String) -> bool;

pub struct Buffer<'a> {
    pub text: Cow<'a, str>,
    feed: Option<Feed<'a>>,
    /// The least that is asked of the feed.
    piece: usize,
    /// Before this offset, the next token is whole and is not the text's last.
    pub safe_end: usize,
    pub dropped: Dropped,
}

/// How much text came before the buffer, so that an error can still give its place in the file.
#[derive(Clone, Copy, Default)]
pub struct Dropped {
    pub lines: usize,
    /// The characters that are missing from the buffer's first line.
    pub columns: usize,
}

/// White space and a DOS end mark at the bottom mean nothing.
pub fn trimmed(text: &str) -> &str {
    text.trim_ascii_end().trim_end_matches(|c: char| is_space(c) || c == '\u{1a}')
}

impl<'a> Buffer<'a> {
    pub fn whole(text: &'a str) -> Self {
        Self {
            text: text.into(),
            feed: None,
            piece: 0,
            safe_end: usize::MAX,
            dropped: Dropped::default(),
        }
    }

    pub fn fed(feed: Feed<'a>, piece: usize) -> Self {
        Self { feed: Some(feed), piece, safe_end: 0, ..Self::whole("") }
    }

    /// Loads more, and says whether there was a feed to ask.
    #[cold]
    pub fn load(&mut self) -> bool {
        let Some(feed) = &mut self.feed else { return false };
        let text = self.text.to_mut();
        // Doubling keeps the work linear where one token or one case is very long.
        let has_more = feed(self.piece.max(text.len() / 2), text);
        let data = trimmed(text);
        let whole = data.rfind(char::is_whitespace).unwrap_or(0);
        // An endless token is refused or ignored wherever it stands, so nothing after it can matter.
        if has_more && data.len() - whole <= 2 * MAX_PROSE {
            self.safe_end = text[..whole].trim_ascii_end().trim_end_matches(is_space).len();
        } else {
            text.truncate(trimmed(text).len());
            (self.feed, self.safe_end) = (None, usize::MAX);
        }
        true
    }

    /// Drops most of what lies before `place`, if that is worth it, and says how many bytes.
    pub fn drop_before(&mut self, place: usize) -> usize {
        if self.feed.is_none() || place < self.text.len() / 2 + CONTEXT_BYTES {
            return 0;
        }
        let mut cut = self.text.floor_char_boundary(place - CONTEXT_BYTES);
        cut -= usize::from(self.text[..cut].ends_with('\r'));
        let Dropped { lines, columns } = self.dropped;
        let last_line = self.text[..cut].rsplit(ends_line).next().unwrap_or_default();
        let carried = if last_line.len() == cut { columns } else { 0 };
        self.dropped = Dropped {
            lines: lines + line_of(&self.text, cut) - 1,
            columns: carried + last_line.chars().count(),
        };
        self.text.to_mut().drain(..cut);
        self.safe_end -= cut;
        cut
    }
}
