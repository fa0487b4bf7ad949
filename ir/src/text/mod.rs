//! MLIR text.

/// How an op is written.
pub enum OpSyntax {
    /// In generic form only.
    Generic,
}

impl crate::Type {
    /// The type's text.
    pub fn display(self, cx: &crate::Context) -> String {
        format!("{:?}", self.kind(cx))
    }
}
