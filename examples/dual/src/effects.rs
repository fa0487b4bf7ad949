//! The ops that touch memory and other lanes, with their meaning on the interpreter.

use kopt::dialects::arith::IntBinary;
use kopt::interp::{Access, Group, Interpret, Translated, Translator};
use kopt::ir::accept::{I32, Index};
use kopt::ir::{Body, Type, constraints, op};

use crate::number::Number;

constraints! {
    pub Pairs "a memref<?x2xf32>" = |cx, ty| {
        ty.as_memref(cx).is_some() && ty.element(cx) == Some(Type::F32) && matches!(ty.shape(cx), Some([_, 2]))
    };
}

/// The dual number in a row of `pairs`: its value, and then its slope.
#[op("dual.load")]
#[format("$pairs `[` $row `]` attr-dict `:` type($pairs)")]
#[implements(Interpret)]
pub struct Load {
    #[effects(read)]
    pairs: Operand<Pairs>,
    row: Operand<Index>,
    #[fixed]
    result: Output<Number>,
}

impl Interpret for Load {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let row = t.regs(self.row(ir))?;
        let mut parts = Vec::new();
        for column in 0..2 {
            let column = t.number(64, column);
            let address = t.element_address(self.pairs(ir), &[row, column])?;
            parts.push(t.load(address, Type::F32, Access::plain(4))?);
        }
        let number = t.gather(&parts);
        t.define(self.result(ir), number);
        Ok(())
    }
}

/// Writes a dual number to a row of `pairs`.
#[op("dual.store")]
#[format("$number `,` $pairs `[` $row `]` attr-dict `:` type($pairs)")]
#[implements(Interpret)]
pub struct Store {
    number: Operand<Number>,
    #[effects(write)]
    pairs: Operand<Pairs>,
    row: Operand<Index>,
}

impl Interpret for Store {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let number = t.regs(self.number(ir))?;
        let parts = t.regroup(number, 32);
        let row = t.regs(self.row(ir))?;
        for part in 0..2 {
            let column = t.number(64, part.into());
            let address = t.element_address(self.pairs(ir), &[row, column])?;
            t.store(parts.lane(part), address, Access::plain(4));
        }
        Ok(())
    }
}

/// The dual number of the lane whose id differs from the own one by the bits of `mask`.
#[op("dual.swap")]
#[format("$number `,` $mask attr-dict")]
#[traits(CONVERGENT)]
#[effects(other)]
#[implements(Interpret)]
pub struct Swap {
    number: Operand<Number>,
    mask: Operand<I32>,
    #[fixed]
    result: Output<Number>,
}

impl Interpret for Swap {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let number = t.regs(self.number(ir))?;
        let mask = t.regs(self.mask(ir))?;
        let own = t.lane_id();
        let own = t.resize(own, 32, false);
        let partner = t.int(IntBinary::XOrI, own, mask);
        let exchange = t.exchange(Group::ActiveLanes, number);
        let theirs = t.receive(exchange, partner);
        t.define(self.result(ir), theirs);
        Ok(())
    }
}
