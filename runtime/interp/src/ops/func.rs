//! The `func` dialect.

use kopt_dialects::func::{Call, CallIndirect, Constant, Return};
use kopt_ir::{Body, attach};

use super::Table;
use crate::code::Callee;
use crate::{Interpret, Translated, Translator};

pub(super) fn attach(to: &mut Table) {
    attach!(to, Return, Call, CallIndirect, Constant);
}

impl Interpret for Return {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        t.leave_function(self.values(ir))
    }
}

impl Interpret for Call {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let (module, function) = t.symbol(self.callee(ir))?;
        let callee = Callee::Function(t.linker.function(module, function));
        t.call(callee, self.args(ir))
    }
}

impl Interpret for CallIndirect {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let callee = Callee::Pointer(t.regs(self.callee(ir))?.first);
        t.call(callee, self.args(ir))
    }
}

impl Interpret for Constant {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let address = t.address_of(self.value(ir))?;
        t.define(self.result(ir), address);
        Ok(())
    }
}
