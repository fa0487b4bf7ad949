//! The `debug` dialect.

use kopt_dialects::debug::{self, Assert, Assume, Throw, ThrowFor};
use kopt_ir::{Body, Ident, attach};

use super::Table;
use crate::code::{Formatted, Inst, Stop};
use crate::{Interpret, Translated, Translator};

pub(super) fn attach(to: &mut Table) {
    attach!(to, Throw, ThrowFor, debug::ThrowFormatted, Assert, Assume, debug::Unsupported, debug::Value);
}

fn exception(ir: &Body, kind: Ident, message: Ident) -> Stop {
    Stop::Throw { kind: kind.as_str(ir).to_owned(), message: message.as_str(ir).to_owned() }
}

impl Interpret for Throw {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        t.stop(exception(ir, self.kind(ir), self.message(ir)));
        Ok(())
    }
}

impl Interpret for ThrowFor {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let ids = t.all_regs(ir.operands(**self))?;
        let kind = self.kind(ir).as_str(ir).to_owned();
        let message = self.message(ir).as_str(ir).to_owned();
        t.stop(Stop::ThrowFor { kind, message, ids: std::array::from_fn(|at| ids[at].first) });
        Ok(())
    }
}

impl Interpret for debug::ThrowFormatted {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let words = self.words(ir).iter().map(|&word| Ok(t.regs(word)?.first)).collect::<Translated<_>>()?;
        let [kind, format] = [self.kind(ir), self.format(ir)].map(|text| text.as_str(ir).to_owned());
        t.push(Inst::ThrowFormatted(Box::new(Formatted { kind, format, words })));
        Ok(())
    }
}

impl Interpret for Assert {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let condition = t.regs(self.condition(ir))?;
        t.stop_unless(condition, exception(ir, self.kind(ir), self.message(ir)));
        Ok(())
    }
}

impl Interpret for Assume {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let condition = t.regs(self.condition(ir))?;
        t.fault_unless(condition, "an assumption is false");
        Ok(())
    }
}

impl Interpret for debug::Unsupported {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        t.stop(Stop::Unsupported(self.message(ir).as_str(ir).to_owned()));
        Ok(())
    }
}

impl Interpret for debug::Value {
    fn interpret(&self, _: &Body, _: &mut Translator) -> Translated {
        Ok(())
    }
}
