//! From a file's bytes to text.

use std::io::{self, Read};

use encoding_rs::{DecoderResult, UTF_8};

const DOS_END_MARK: u8 = 0x1a;
/// What a paste from a web page holds once it is saved as "ANSI".
const LATIN1_NO_BREAK_SPACE: u8 = 0xa0;
const BUFFER_BYTES: usize = 1024;

/// The text of a whole file, as a [`Decoder`] gives it.
pub fn decode(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    Decoder::new(io::empty()).push(bytes, true, &mut text);
    text
}

/// Reads a file in UTF-8, or in UTF-16 with a byte-order mark, a piece at a time.
///
/// Bytes that mean nothing become U+FFFD. In a title they do no harm, and anywhere else the
/// reader refuses them with their place.
pub struct Decoder<R> {
    source: R,
    decoder: encoding_rs::Decoder,
    last_byte: u8,
    /// Why the text ended early, if it did.
    pub error: Option<io::Error>,
}

impl<R: Read> Decoder<R> {
    pub fn new(source: R) -> Self {
        Self { source, decoder: UTF_8.new_decoder(), last_byte: 0, error: None }
    }

    /// Appends the text of so many more bytes, and says whether more may follow.
    pub fn read(&mut self, bytes: usize, text: &mut String) -> bool {
        let mut piece = Vec::with_capacity(bytes);
        self.error = self.source.by_ref().take(bytes as u64).read_to_end(&mut piece).err();
        let is_last = piece.len() < bytes;
        self.push(&piece, is_last, text);
        !is_last
    }

    fn push(&mut self, mut bytes: &[u8], is_last: bool, text: &mut String) {
        let mut buffer = " ".repeat(BUFFER_BYTES);
        loop {
            let (result, read, written) =
                self.decoder.decode_to_str_without_replacement(bytes, &mut buffer, is_last);
            text.push_str(&buffer[..written]);
            self.last_byte = bytes[..read].last().copied().unwrap_or(self.last_byte);
            bytes = &bytes[read..];
            match (result, self.last_byte) {
                (DecoderResult::InputEmpty, _) => return,
                (DecoderResult::OutputFull, _) => {}
                (DecoderResult::Malformed(1, 0), byte @ (LATIN1_NO_BREAK_SPACE | DOS_END_MARK)) => {
                    text.push(byte.into());
                }
                (DecoderResult::Malformed(..), _) => text.push(char::REPLACEMENT_CHARACTER),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        for bytes in
            [&b"1 2"[..], b"\xef\xbb\xbf1 2", b"\xff\xfe1\0 \x002\0", b"\xfe\xff\x001\0 \x002"]
        {
            assert_eq!(decode(bytes), "1 2");
        }
        assert_eq!(decode(b"\xfe\xff\x001\x1a"), "1\u{1a}");
        assert_eq!(decode(b"1\xa02"), "1\u{a0}2");
    }

    #[test]
    fn damage_stays_visible() {
        assert_eq!(decode(b"1\xff2"), "1\u{fffd}2");
        assert_eq!(decode(b"\xff\xfe1\x002"), "1\u{fffd}");
        assert_eq!(decode(b"\xff\xfe\x00\xd81\0"), "\u{fffd}1");
    }
}
