//! Text that is being written.
//!
//! Most pieces are a few bytes long. Copying a fixed number of bytes and cutting off the excess needs no call, and
//! on plain bytes no check of a character's boundary either. The text is checked once, at the end.

use std::fmt;

/// The three digits of each number below 1,000, the first in the lowest byte.
static DIGITS: [u32; 1000] = {
    let mut table = [0; 1000];
    let mut number = 0;
    while number < 1000 {
        table[number as usize] = (number / 100) | (number / 10 % 10) << 8 | (number % 10) << 16 | 0x30_3030;
        number += 1;
    }
    table
};

#[derive(Default)]
pub(super) struct Buffer(Vec<u8>);

impl Buffer {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(super) fn truncate(&mut self, length: usize) {
        self.0.truncate(length);
    }

    #[inline]
    pub(super) fn push_str(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }

    #[inline]
    pub(super) fn push_ascii(&mut self, byte: u8) {
        self.0.push(byte);
    }

    /// The first `length` of `bytes`.
    #[inline(always)]
    pub(super) fn push_prefix<const N: usize>(&mut self, bytes: [u8; N], length: usize) {
        let end = self.0.len() + length;
        self.0.extend_from_slice(&bytes);
        self.0.truncate(end);
    }

    /// The first `length` bytes of `text`, which is quickest if it goes on for a little longer.
    #[inline(always)]
    pub(super) fn push_start_of(&mut self, text: &[u8], length: usize) {
        match text.first_chunk::<16>() {
            Some(&bytes) if length <= 16 => self.push_prefix(bytes, length),
            _ => self.0.extend_from_slice(&text[..length]),
        }
    }

    #[inline(always)]
    pub(super) fn push_integer(&mut self, value: i64) {
        let Ok(small @ 0..1000) = usize::try_from(value) else { return self.push_large(value) };
        let zeros = usize::from(small < 10) + usize::from(small < 100);
        self.push_prefix((DIGITS[small] >> (8 * zeros)).to_le_bytes(), 3 - zeros);
    }

    #[inline(never)]
    fn push_large(&mut self, value: i64) {
        if (0..1_000_000).contains(&value) {
            self.push_integer(value / 1000);
            self.push_prefix(DIGITS[value as usize % 1000].to_le_bytes(), 3);
        } else {
            self.push_str(itoa::Buffer::new().format(value));
        }
    }

    /// What has been written from `start` on.
    pub(super) fn since(&self, start: usize) -> &str {
        str::from_utf8(&self.0[start..]).expect("whole characters")
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub(super) fn bytes_mut(&mut self) -> &mut Vec<u8> {
        &mut self.0
    }

    pub(super) fn into_string(self) -> String {
        String::from_utf8(self.0).expect("whole characters")
    }
}

impl fmt::Write for Buffer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_str(text);
        Ok(())
    }
}

impl<'a> Extend<&'a str> for Buffer {
    fn extend<I: IntoIterator<Item = &'a str>>(&mut self, texts: I) {
        texts.into_iter().for_each(|text| self.push_str(text));
    }
}

impl Extend<char> for Buffer {
    fn extend<I: IntoIterator<Item = char>>(&mut self, characters: I) {
        for character in characters {
            let mut bytes = [0; 4];
            let length = character.encode_utf8(&mut bytes).len();
            self.push_prefix(bytes, length);
        }
    }
}
