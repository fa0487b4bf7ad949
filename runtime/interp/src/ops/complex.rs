//! The `complex` ops that `expand-complex` leaves. A complex number is two lanes.

use kopt_dialects::complex::{Create, Im, Re};
use kopt_ir::{Body, Value, attach};

use super::Table;
use crate::{Interpret, Translated, Translator};

pub(super) fn attach(to: &mut Table) {
    attach!(to, Create, Re, Im);
}

impl Interpret for Create {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let parts = t.all_regs(ir.operands(**self))?;
        let number = t.gather(&parts);
        t.define(self.result(ir), number);
        Ok(())
    }
}

fn define_part(t: &mut Translator, result: Value, number: Value, part: u32) -> Translated {
    let part = t.regs(number)?.lane(part);
    t.define(result, part);
    Ok(())
}

impl Interpret for Re {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        define_part(t, self.result(ir), self.operand(ir), 0)
    }
}

impl Interpret for Im {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        define_part(t, self.result(ir), self.operand(ir), 1)
    }
}
