//! Printing from host code.

use kopt_ir::accept::Any;
use kopt_ir::props::Bytes;
use kopt_ir::{Body, Result, Verify, keyword_enum, op};

keyword_enum! {
    /// What `vector.print` writes after its value.
    pub enum Punctuation("vector.punctuation", Angled) {
        Nothing = "no_punctuation", Newline = "newline", Comma = "comma", Open = "open", Close = "close",
    }
}

/// Writes a number or a vector and then its punctuation, or else a string alone, to standard output.
#[op("vector.print")]
#[format(
    "($source^ `:` type($source))? oilist(`str` $text | `punctuation` ` ` `<` $punctuation `>`) attr-dict"
)]
#[traits(HOST)]
#[implements(Verify)]
pub struct Print {
    source: OptionalOperand<Any>,
    #[default(Punctuation::Newline)]
    punctuation: Property<Punctuation>,
    #[default]
    #[name("stringLiteral")]
    text: Property<Option<Bytes>>,
}

impl Verify for Print {
    fn verify(self, ir: &Body) -> Result<()> {
        if self.text(ir).is_some() && !matches!(self.punctuation(ir), Punctuation::Newline) {
            return Err(ir.error(self, "prints a string without punctuation"));
        }
        let Some(source) = self.source(ir) else { return Ok(()) };
        let ty = ir.ty(source);
        if ty.as_vector(ir).is_none() && ty.scalar_width().is_none() {
            return Err(ir.error(self, "prints only numbers and vectors"));
        }
        if self.text(ir).is_some() {
            return Err(ir.error(self, "prints either a value or a string"));
        }
        Ok(())
    }
}
