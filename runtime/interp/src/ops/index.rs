//! The `index` dialect.

use kopt_dialects::index::{self, CastS, CastU, Cmp, SizeOf};
use kopt_ir::{Body, Member, attach};

use super::Table;
use crate::{Interpret, Translated, Translator};

pub(super) fn attach(to: &mut Table) {
    attach!(to, Cmp, CastS, CastU, SizeOf);
    for def in index::Binary::DEFS {
        if let Some(&index::Binary(kind)) = def.fact() {
            to.add(def, move |op| Box::new(Member { op, kind }));
        }
    }
}

impl Interpret for Cmp {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        t.lanewise(|t, [a, b]| Ok([t.compare(self.pred(ir).into(), a, b)]))
    }
}

impl Interpret for CastS {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let (_, width) = t.shape(ir.ty(self.result(ir)))?;
        t.lanewise(|t, [a]| Ok([t.resize(a, width, true)]))
    }
}

impl Interpret for CastU {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let (_, width) = t.shape(ir.ty(self.result(ir)))?;
        t.lanewise(|t, [a]| Ok([t.resize(a, width, false)]))
    }
}

impl Interpret for SizeOf {
    fn interpret(&self, _: &Body, t: &mut Translator) -> Translated {
        t.lanewise(|t, []| Ok([t.number(64, 64)]))
    }
}
