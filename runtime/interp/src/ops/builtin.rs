//! The `builtin` dialect.

use kopt_ir::builtin::UnrealizedConversionCast;
use kopt_ir::{Body, attach};

use super::Table;
use crate::translate::registers;
use crate::{Interpret, Translated, Translator, Unsupported};

pub(super) fn attach(to: &mut Table) {
    attach!(to, UnrealizedConversionCast);
}

impl Interpret for UnrealizedConversionCast {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let from = t.all_regs(self.inputs(ir))?;
        let to = t.result_regs()?;
        if registers(&from).len() != registers(&to).len() {
            return Err(Unsupported);
        }
        t.assign(&to, &from);
        Ok(())
    }
}
