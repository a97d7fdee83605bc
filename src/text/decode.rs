//! From a file's bytes to text.

use std::borrow::Cow;

const DOS_END_MARK: u8 = 0x1a;
const LATIN1_NO_BREAK_SPACE: u8 = 0xa0;

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark.
///
/// Bytes that mean nothing become U+FFFD. In a title they do no harm, and anywhere else the
/// reader refuses them with their place.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes).into(),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes).into(),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => utf8(rest),
    }
}

fn utf8(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        match chunk.invalid() {
            [] => {}
            // What a paste from a web page becomes when it is saved as "ANSI".
            [LATIN1_NO_BREAK_SPACE] => text.push('\u{a0}'),
            _ => text.push(char::REPLACEMENT_CHARACTER),
        }
    }
    text.into()
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd) = bytes.as_chunks();
    let mut text: String = char::decode_utf16(pairs.iter().map(|&pair| unit(pair)))
        .map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect();
    if !matches!(odd, [] | [DOS_END_MARK]) {
        text.push(char::REPLACEMENT_CHARACTER);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        for bytes in
            [&b"1 2"[..], b"\xef\xbb\xbf1 2", b"\xff\xfe1\0 \x002\0", b"\xfe\xff\x001\0 \x002\x1a"]
        {
            assert_eq!(decode(bytes), "1 2");
        }
        assert_eq!(decode(b"1\xa02"), "1\u{a0}2");
    }

    #[test]
    fn damage_stays_visible() {
        assert_eq!(decode(b"1\xff2"), "1\u{fffd}2");
        assert_eq!(decode(b"\xff\xfe1\x002"), "1\u{fffd}");
        assert_eq!(decode(b"\xff\xfe\x00\xd81\0"), "\u{fffd}1");
    }
}
