//! The `ub` dialect.

use kopt_dialects::ub::{Poison, Unreachable};
use kopt_ir::{Body, attach};

use super::Table;
use crate::code::Stop;
use crate::{Interpret, Translated, Translator};

pub(super) fn attach(to: &mut Table) {
    attach!(to, Poison, Unreachable);
}

impl Interpret for Poison {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let (lanes, width) = t.shape(ir.ty(self.result(ir)))?;
        let poison = t.poison(lanes, width, "an undefined constant");
        t.define(self.result(ir), poison);
        Ok(())
    }
}

impl Interpret for Unreachable {
    fn interpret(&self, _: &Body, t: &mut Translator) -> Translated {
        t.stop(Stop::Fault("it reached code that is marked unreachable".to_owned()));
        Ok(())
    }
}
