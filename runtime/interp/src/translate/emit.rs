//! The steps that know nothing of what bits mean: constants, copies, choices and calls of Rust functions.
//!
//! Each gives new registers that nothing else writes.

use std::rc::Rc;

use kopt_dialects::arith::IntBinary::XOrI;
use kopt_ir::{ApInt, Type};
use smallvec::smallvec;

use super::{Translated, Translator};
use crate::code::{Evaluation, Inst, Reg, Regs, Semantics, Spread, Undefined};
use crate::integer::{cut, join};

/// Why a function of an outside dialect gave no result.
pub(super) const NOT_DEFINED: &str = "operands that the op is not defined for";

impl<'a> Translator<'_, 'a> {
    pub(crate) fn push(&mut self, inst: Inst<'a>) {
        self.out.push(inst);
    }

    pub(crate) fn fresh(&mut self, lanes: u32, width: u32) -> Regs {
        let regs = Regs { first: self.out.registers, lanes, width };
        self.out.registers = regs.registers().end;
        regs
    }

    pub(crate) fn fresh_of(&mut self, ty: Type) -> Translated<Regs> {
        let (lanes, width) = self.shape(ty)?;
        Ok(self.fresh(lanes, width))
    }

    /// The result of the instruction that `make` builds for a new register.
    pub(crate) fn emit(&mut self, width: u32, make: impl FnOnce(Reg) -> Inst<'a>) -> Regs {
        let to = self.fresh(1, width);
        self.push(make(to.first));
        to
    }

    /// Copies the registers of `from` to those of `to`, all at once.
    pub(crate) fn assign(&mut self, to: &[Regs], from: &[Regs]) {
        if to == from {
            return;
        }
        let pairs = registers(to).into_iter().zip(registers(from)).filter(|(to, from)| to != from);
        match pairs.collect::<Vec<_>>()[..] {
            [] => {}
            [(to, from)] => self.push(Inst::Move { to, from }),
            ref pairs => self.push(Inst::Moves(pairs.into())),
        }
    }

    /// A copy that may be assigned to.
    pub(crate) fn variable(&mut self, initial: Regs) -> Regs {
        let variable = self.fresh(initial.lanes, initial.width);
        self.assign(&[variable], &[initial]);
        variable
    }

    /// The lanes of `parts`, which are scalars or vectors of one width, as one vector.
    pub fn gather(&mut self, parts: &[Regs]) -> Regs {
        if let [only] = parts {
            return *only;
        }
        let lanes = parts.iter().map(|part| part.lanes).sum();
        let all = self.fresh(lanes, parts.first().map_or(0, |part| part.width));
        self.assign(&[all], parts);
        all
    }

    /// The constant with these bits.
    pub fn constant(&mut self, value: &ApInt) -> Regs {
        let to = self.fresh(1, value.width());
        for (to, shift) in to.registers().zip((0..).step_by(64)) {
            self.push(Inst::Constant { to, bits: value.lshr(shift).low_u64() });
        }
        to
    }

    /// The constant `value`, sign-extended or truncated to `width` bits.
    pub fn number(&mut self, width: u32, value: i64) -> Regs {
        self.constant(&ApInt::from_i64(width, value))
    }

    pub(crate) fn poison(&mut self, lanes: u32, width: u32, why: &'static str) -> Regs {
        let regs = self.fresh(lanes, width);
        regs.words().for_each(|(to, width)| self.push(Inst::Poison { to: to as Reg, width, why }));
        regs
    }

    /// `value`, or poison unless `condition` holds. A report says that the poison "comes from `why`".
    pub fn poison_unless(&mut self, condition: Regs, value: Regs, why: &'static str) -> Regs {
        // Zero bits that are undefined, so that the bits of the value stay as hardware would leave them.
        let spoiler = self.apply(&[condition], value.width, move |x| match x[0].is_zero() {
            true => Err(Undefined::Poison(why)),
            false => Ok(ApInt::zero(value.width)),
        });
        self.int(XOrI, value, spoiler)
    }

    /// `yes` if `condition` holds, else `no`. They may be vectors.
    pub fn select(&mut self, condition: Regs, yes: Regs, no: Regs) -> Regs {
        let result = self.fresh(yes.lanes, yes.width);
        for (index, (to, width)) in (0..).zip(result.words()) {
            self.push(Inst::Select {
                width,
                to: to as Reg,
                condition: condition.first,
                yes: yes.first + index,
                no: no.first + index,
            });
        }
        result
    }

    /// The same bits, from the lowest up, cut into lanes of `width`. `value` may be a vector.
    pub fn regroup(&mut self, value: Regs, width: u32) -> Regs {
        if value.width == width {
            return value;
        }
        let lanes = value.lanes * value.width / width;
        let inputs: Vec<_> = (0..value.lanes).map(|lane| value.lane(lane)).collect();
        let semantics = Rc::new(move |lanes: &[ApInt]| Ok(cut(&join(lanes), width)));
        let outputs =
            self.evaluate(&inputs, &vec![width; lanes as usize], Spread::Moved(inputs.len()), semantics);
        Regs { lanes, ..outputs[0] }
    }

    /// The lanes of `value` as one number.
    pub(crate) fn join(&mut self, value: Regs) -> Regs {
        self.regroup(value, value.lanes * value.width)
    }

    /// What `function` makes of the values of `inputs` when the op runs, as a number of `width` bits. The lanes of a
    /// vector come as one number. The result is poison if `function` gives none, and undefined if any input is.
    pub fn compute(
        &mut self,
        inputs: &[Regs],
        width: u32,
        function: impl Fn(&[ApInt]) -> Option<ApInt> + 'a,
    ) -> Regs {
        let inputs: Vec<_> = inputs.iter().map(|&input| self.join(input)).collect();
        self.apply(&inputs, width, move |x| {
            Ok(function(x).ok_or(Undefined::Poison(NOT_DEFINED))?.zext(width))
        })
    }

    pub(super) fn evaluate(
        &mut self,
        inputs: &[Regs],
        widths: &[u32],
        spread: Spread,
        semantics: Semantics<'a>,
    ) -> Vec<Regs> {
        let outputs: Vec<_> = widths.iter().map(|&width| self.fresh(1, width)).collect();
        let evaluation = Evaluation { inputs: inputs.to_vec(), outputs: outputs.clone(), spread, semantics };
        self.push(Inst::Evaluate(Box::new(evaluation)));
        outputs
    }

    /// [`Self::evaluate`] with one result, which is all undefined if any bit of the inputs is.
    pub(crate) fn apply(
        &mut self,
        inputs: &[Regs],
        width: u32,
        function: impl Fn(&[ApInt]) -> Result<ApInt, Undefined> + 'a,
    ) -> Regs {
        self.spreading(Spread::Everywhere, inputs, width, function)
    }

    /// [`Self::evaluate`] with one result.
    pub(crate) fn spreading(
        &mut self,
        spread: Spread,
        inputs: &[Regs],
        width: u32,
        function: impl Fn(&[ApInt]) -> Result<ApInt, Undefined> + 'a,
    ) -> Regs {
        let semantics = Rc::new(move |operands: &[ApInt]| Ok(smallvec![function(operands)?]));
        self.evaluate(inputs, &[width], spread, semantics)[0]
    }
}

pub(crate) fn registers(values: &[Regs]) -> Vec<Reg> {
    values.iter().flat_map(|value| value.registers()).collect()
}
