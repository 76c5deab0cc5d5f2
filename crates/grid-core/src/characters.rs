//! The character of every square, in a byte each.

/// An ASCII character is its own byte; any other is 128 plus its place in a short list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Characters {
    bytes: Vec<u8>,
    others: Vec<char>,
}

const ASCII: usize = 128;

/// Indexing must return a reference, and no square holds a `char` to refer to.
static ASCII_CHARACTERS: [char; ASCII] = {
    let (mut characters, mut code) = (['\0'; ASCII], 0);
    while code < ASCII {
        characters[code] = code as u8 as char;
        code += 1;
    }
    characters
};

impl Characters {
    pub(crate) fn with_capacity(squares: usize) -> Self {
        Self { bytes: Vec::with_capacity(squares), others: Vec::new() }
    }

    /// Appends a character; `false` if no byte is left for it.
    #[inline]
    pub(crate) fn push(&mut self, character: char) -> bool {
        let code = if character.is_ascii() { character as usize } else { self.code(character) };
        u8::try_from(code).map(|byte| self.bytes.push(byte)).is_ok()
    }

    fn code(&mut self, character: char) -> usize {
        let known = self.others.iter().position(|&other| other == character);
        ASCII
            + known.unwrap_or_else(|| {
                self.others.push(character);
                self.others.len() - 1
            })
    }

    #[inline]
    pub(crate) fn get(&self, square: usize) -> &char {
        let code = usize::from(self.bytes[square]);
        ASCII_CHARACTERS.get(code).unwrap_or_else(|| &self.others[code - ASCII])
    }
}
