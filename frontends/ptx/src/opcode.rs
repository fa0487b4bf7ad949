//! The name of an instruction and its modifiers.

use smallvec::SmallVec;

/// An opcode such as `add.rn.ftz.f32`, whose modifiers are taken one by one.
///
/// PTX lets most modifiers come in any order. An instruction is understood only if [none is left](Self::is_read).
#[derive(Clone, Debug)]
pub struct Opcode<'a> {
    name: &'a str,
    modifiers: SmallVec<[&'a str; 8]>,
}

impl<'a> Opcode<'a> {
    /// Splits `text` at its dots.
    pub fn new(text: &'a str) -> Self {
        let mut words = text.split('.');
        Self { name: words.next().unwrap_or_default(), modifiers: words.collect() }
    }

    /// What stands before the first dot.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// Takes the modifier `word`, and says whether it was there.
    pub fn take(&mut self, word: &str) -> bool {
        self.take_one_of(&[word]).is_some()
    }

    /// Takes the first modifier that is one of `words`.
    pub fn take_one_of(&mut self, words: &[&str]) -> Option<&'a str> {
        self.take_with(|modifier| words.contains(&modifier).then_some(modifier))
    }

    /// Takes the first modifier to which `read` gives a meaning.
    pub fn take_with<T>(&mut self, read: impl Fn(&'a str) -> Option<T>) -> Option<T> {
        let (position, meaning) =
            self.modifiers.iter().enumerate().find_map(|(position, word)| Some((position, read(word)?)))?;
        self.modifiers.remove(position);
        Some(meaning)
    }

    /// Whether all modifiers were taken.
    pub fn is_read(&self) -> bool {
        self.modifiers.is_empty()
    }
}
