//! Turns UTF-16, as PowerShell's `>` writes it, into UTF-8 while it streams by.

use std::io::{self, BufRead, Cursor, Read};

/// Passes text on as UTF-8: unchanged, unless it starts with a UTF-16 byte-order mark.
pub struct Decoder<R> {
    source: R,
    encoding: Encoding,
    decoded: Cursor<Vec<u8>>,
}

#[derive(Clone, Copy)]
enum Encoding {
    NotYetSeen,
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

impl<R: BufRead> Decoder<R> {
    pub fn new(source: R) -> Self {
        Self { source, encoding: Encoding::NotYetSeen, decoded: Cursor::default() }
    }

    fn detect(&mut self) -> io::Result<Encoding> {
        if !matches!(self.source.fill_buf()?, [0xff | 0xfe, ..]) {
            return Ok(Encoding::Bytes);
        }
        let mut mark = Vec::new();
        (&mut self.source).take(2).read_to_end(&mut mark)?;
        Ok(match mark[..] {
            [0xff, 0xfe] => Encoding::Utf16(u16::from_le_bytes),
            [0xfe, 0xff] => Encoding::Utf16(u16::from_be_bytes),
            _ => {
                self.decoded = Cursor::new(mark);
                Encoding::Bytes
            }
        })
    }

    /// Decodes what has arrived, and waits only for the rest of a character that it cuts.
    fn decode(&mut self, unit: fn([u8; 2]) -> u16) -> io::Result<()> {
        let mut bytes = self.source.fill_buf()?.to_vec();
        self.source.consume(bytes.len());
        (&mut self.source).take(bytes.len() as u64 % 2).read_to_end(&mut bytes)?;
        if bytes.last_chunk().is_some_and(|&last| (0xd800..0xdc00).contains(&unit(last))) {
            (&mut self.source).take(2).read_to_end(&mut bytes)?;
        }
        let (pairs, odd_byte) = bytes.as_chunks();
        let units: Vec<u16> = pairs.iter().map(|&pair| unit(pair)).collect();
        let mut text = String::from_utf16_lossy(&units);
        match *odd_byte {
            [] => {}
            // `copy` and `echo >>` append a single byte, whatever the encoding.
            [byte @ (b'\n' | 0x1a)] => text.push(char::from(byte)),
            _ => return Err(io::Error::other("it ends in the middle of a UTF-16 character")),
        }
        self.decoded = Cursor::new(text.into_bytes());
        Ok(())
    }

    fn holds_decoded_text(&self) -> bool {
        self.decoded.position() < self.decoded.get_ref().len() as u64
    }
}

impl<R: BufRead> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Encoding::NotYetSeen = self.encoding {
            self.encoding = self.detect()?;
        }
        match self.encoding {
            _ if self.holds_decoded_text() => {}
            Encoding::Utf16(unit) => self.decode(unit)?,
            Encoding::NotYetSeen | Encoding::Bytes => return self.source.read(buffer),
        }
        self.decoded.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn decode(bytes: &[u8], chunk: usize) -> io::Result<Vec<u8>> {
        let mut text = Vec::new();
        Decoder::new(BufReader::with_capacity(chunk, bytes)).read_to_end(&mut text).map(|_| text)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_text_survives_any_chunking(text: String, big_endian: bool, chunk in 1..9usize) {
            let order = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
            let bytes: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(order).collect();
            prop_assert_eq!(decode(&bytes, chunk).unwrap(), text.as_bytes());
        }

        #[test]
        fn other_bytes_pass_unchanged(bytes: Vec<u8>, chunk in 1..9usize) {
            prop_assume!(!matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]));
            prop_assert_eq!(decode(&bytes, chunk).unwrap(), bytes);
        }
    }

    #[test]
    fn half_a_character_is_an_error() {
        assert!(decode(b"\xff\xfe1\x002", 64).is_err());
    }
}
