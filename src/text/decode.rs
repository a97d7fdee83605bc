//! From a file's bytes to text.

use std::io::{self, Read};

use encoding_rs::UTF_8;

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark.
///
/// Bytes that mean nothing become U+FFFD. In a title they do no harm, and anywhere else the
/// reader refuses them with their place.
pub fn decode(bytes: &[u8]) -> String {
    UTF_8.decode(bytes).0.into_owned()
}

/// The same, a piece at a time.
pub struct Decoder<R> {
    source: R,
    decoder: encoding_rs::Decoder,
    /// Why the text ended early, if it did.
    pub error: Option<io::Error>,
}

impl<R: Read> Decoder<R> {
    pub fn new(source: R) -> Self {
        Self { source, decoder: UTF_8.new_decoder(), error: None }
    }

    /// Appends the text of the next `bytes`, and says whether more may follow.
    pub fn read(&mut self, bytes: usize, text: &mut String) -> bool {
        let mut piece = Vec::with_capacity(bytes);
        self.error = self.source.by_ref().take(bytes as u64).read_to_end(&mut piece).err();
        let is_last = piece.len() < bytes;
        text.reserve(self.decoder.max_utf8_buffer_length(piece.len()).expect("a piece is small"));
        let _ = self.decoder.decode_to_string(&piece, text, is_last);
        !is_last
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
    }

    #[test]
    fn damage_stays_visible() {
        assert_eq!(decode(b"1\xff2"), "1\u{fffd}2");
        assert_eq!(decode(b"\xff\xfe1\x002"), "1\u{fffd}");
        assert_eq!(decode(b"\xff\xfe\x00\xd81\0"), "\u{fffd}1");
    }
}
