//! The dialects and passes that text can name.

/// The dialects and passes that text can name.
#[derive(Default)]
pub struct Registry {}
