//! Spelling computations in register code, for numbers of any width.
//!
//! Each method takes scalars, appends instructions, and gives new registers that nothing else writes.

use std::collections::BTreeMap;
use std::rc::Rc;

use kopt_ir::{ApInt, Loc};
use smallvec::smallvec;

use crate::code::{
    Builtin, Evaluation, Inst, Numbers, Party, Pc, Reg, Run, Semantics, Spread, Stop, Undefined,
};
use crate::float::{Format, Number, OUT_OF_RANGE};
use crate::integer::{IntOp, Promises, Relation, cut, join};

/// A place in the code that may not have been reached yet.
pub(super) type Label = Pc;

/// The code of one function. Until [`Self::finish`], jumps hold labels.
pub(super) struct Emitter<'a> {
    pub insts: Vec<Inst<'a>>,
    pub locs: Vec<Loc>,
    /// Where the next instructions come from.
    pub loc: Loc,
    pub registers: u32,
    labels: Vec<Pc>,
}

impl<'a> Emitter<'a> {
    pub(super) fn new(loc: Loc) -> Self {
        Self { insts: Vec::new(), locs: Vec::new(), loc, registers: 0, labels: Vec::new() }
    }

    /// Makes the jumps right for code that starts at `start`.
    pub(super) fn finish(&mut self, start: Pc) {
        for inst in &mut self.insts {
            for_each_target(inst, |target| *target = start + self.labels[*target as usize]);
        }
    }

    /// Makes the lanes of a subgroup wait for each other at the end of each round of a loop that holds an
    /// instruction that `needs_company`. Otherwise a lane that skips it in one round would meet there, in the
    /// next, those still in the first. It comes after [`Self::finish`], and gives the entries of `Code::ranks`.
    pub(super) fn rejoin_in_loops(
        &mut self,
        start: Pc,
        needs_company: impl Fn(&Inst<'_>) -> bool,
    ) -> Vec<(Pc, (Pc, Pc))> {
        let needy: Vec<Pc> =
            (start..).zip(&self.insts).filter(|(_, inst)| needs_company(inst)).map(|(pc, _)| pc).collect();
        let mut loops = BTreeMap::new();
        for (pc, inst) in (start..).zip(&mut self.insts) {
            for_each_target(inst, |&mut head| _ = (head <= pc).then(|| loops.insert(head, pc)));
        }
        loops.retain(|&head, &mut end| {
            needy.get(needy.partition_point(|&pc| pc < head)).is_some_and(|&pc| pc < end)
        });
        let stubs: BTreeMap<Pc, Pc> =
            loops.keys().copied().zip((start + self.insts.len() as Pc..).step_by(2)).collect();
        for (pc, inst) in (start..).zip(&mut self.insts) {
            for_each_target(inst, |target| {
                *target = stubs.get(target).filter(|_| *target <= pc).copied().unwrap_or(*target)
            });
        }
        for &head in loops.keys() {
            self.push(Inst::Meet { party: Party::ActiveLanes, shown: Run::NOTHING, orders: false });
            self.push(Inst::Jump(head));
        }
        // Of two loops that end together, the inner one starts later and comes first.
        loops.into_iter().map(|(head, end)| (stubs[&head], (end, Pc::MAX - head))).collect()
    }

    pub(super) fn push(&mut self, inst: Inst<'a>) {
        self.insts.push(inst);
        self.locs.push(self.loc);
    }

    pub(super) fn label(&mut self) -> Label {
        self.labels.push(0);
        self.labels.len() as Label - 1
    }

    pub(super) fn place(&mut self, label: Label) {
        self.labels[label as usize] = self.insts.len() as Pc;
    }

    pub(super) fn jump(&mut self, target: Label) {
        self.push(Inst::Jump(target));
    }

    /// Goes to `target` unless `condition` holds.
    pub(super) fn unless(&mut self, condition: Run, target: Label) {
        let next = self.label();
        self.push(Inst::Branch { condition: condition.first, yes: next, no: target });
        self.place(next);
    }

    pub(super) fn stop(&mut self, stop: Stop) {
        self.push(Inst::Stop(Box::new(stop)));
    }

    pub(super) fn stop_unless(&mut self, condition: Run, stop: Stop) {
        let fine = self.label();
        let failed = self.label();
        self.push(Inst::Branch { condition: condition.first, yes: fine, no: failed });
        self.place(failed);
        self.stop(stop);
        self.place(fine);
    }

    pub(super) fn fresh(&mut self, lanes: u32, width: u32) -> Run {
        let run = Run { first: self.registers, lanes, width };
        self.registers = run.registers().end;
        run
    }

    /// The result of the instruction that `make` builds for a new register.
    pub(super) fn compute(&mut self, width: u32, make: impl FnOnce(Reg) -> Inst<'a>) -> Run {
        let to = self.fresh(1, width);
        self.push(make(to.first));
        to
    }

    /// Copies the registers of `from` to those of `to`, all at once.
    pub(super) fn assign(&mut self, to: &[Run], from: &[Run]) {
        let pairs = registers(to).into_iter().zip(registers(from)).filter(|(to, from)| to != from);
        match pairs.collect::<Vec<_>>()[..] {
            [] => {}
            [(to, from)] => self.push(Inst::Move { to, from }),
            ref pairs => self.push(Inst::Moves(pairs.into())),
        }
    }

    /// A copy that may be assigned to.
    pub(super) fn variable(&mut self, initial: Run) -> Run {
        let variable = self.fresh(initial.lanes, initial.width);
        self.assign(&[variable], &[initial]);
        variable
    }

    /// The lanes of `parts`, which have one width, as one run.
    pub(super) fn gather(&mut self, parts: &[Run]) -> Run {
        if let [only] = parts {
            return *only;
        }
        let all =
            self.fresh(parts.iter().map(|part| part.lanes).sum(), parts.first().map_or(0, |part| part.width));
        self.assign(&[all], parts);
        all
    }

    pub(super) fn constant(&mut self, value: &ApInt) -> Run {
        let to = self.fresh(1, value.width());
        for (to, shift) in to.registers().zip((0..).step_by(64)) {
            self.push(Inst::Constant { to, bits: value.lshr(shift).low_u64() });
        }
        to
    }

    pub(super) fn number(&mut self, width: u32, value: i64) -> Run {
        self.constant(&ApInt::from_i64(width, value))
    }

    pub(super) fn poison(&mut self, lanes: u32, width: u32, why: &'static str) -> Run {
        let run = self.fresh(lanes, width);
        run.words().for_each(|(to, width)| self.push(Inst::Poison { to: to as Reg, width, why }));
        run
    }

    pub(super) fn freeze(&mut self, value: Run) -> Run {
        let to = self.fresh(value.lanes, value.width);
        to.registers().zip(value.registers()).for_each(|(to, from)| self.push(Inst::Freeze { to, from }));
        to
    }

    pub(super) fn builtin(&mut self, which: Builtin) -> Run {
        self.compute(64, |to| Inst::Builtin { to, which })
    }

    pub(super) fn evaluate(
        &mut self,
        inputs: &[Run],
        widths: &[u32],
        spread: Spread,
        semantics: Semantics<'a>,
    ) -> Vec<Run> {
        let outputs: Vec<_> = widths.iter().map(|&width| self.fresh(1, width)).collect();
        let evaluation = Evaluation { inputs: inputs.to_vec(), outputs: outputs.clone(), spread, semantics };
        self.push(Inst::Evaluate(Box::new(evaluation)));
        outputs
    }

    /// [`Self::evaluate`] with one result, which is all undefined if any bit of the inputs is.
    pub(super) fn function(
        &mut self,
        inputs: &[Run],
        width: u32,
        function: impl Fn(&[ApInt]) -> Result<ApInt, Undefined> + 'a,
    ) -> Run {
        self.spreading(Spread::Everywhere, inputs, width, function)
    }

    /// [`Self::evaluate`] with one result.
    pub(super) fn spreading(
        &mut self,
        spread: Spread,
        inputs: &[Run],
        width: u32,
        function: impl Fn(&[ApInt]) -> Result<ApInt, Undefined> + 'a,
    ) -> Run {
        let semantics =
            move |operands: &[ApInt]| -> Result<Numbers, Undefined> { Ok(smallvec![function(operands)?]) };
        self.evaluate(inputs, &[width], spread, Rc::new(semantics))[0]
    }

    pub(super) fn int(&mut self, op: IntOp, a: Run, b: Run) -> Run {
        self.promising(op, Promises::default(), a, b)
    }

    /// `a op b` for a constant `b`.
    pub(super) fn int_by(&mut self, op: IntOp, a: Run, b: i64) -> Run {
        let b = self.number(a.width, b);
        self.int(op, a, b)
    }

    pub(super) fn promising(&mut self, op: IntOp, promises: Promises, a: Run, b: Run) -> Run {
        if a.width > 64 && !matches!(op, IntOp::And | IntOp::Or | IntOp::Xor) {
            if op.divides() {
                // Only for its checks of the divisor.
                let nonzero = self.function(&[b], 1, |x| Ok(ApInt::from_u64(1, (!x[0].is_zero()).into())));
                self.int(IntOp::DivU, nonzero, nonzero);
            }
            let spread = match op {
                IntOp::Add | IntOp::Sub | IntOp::Mul => Spread::Upward,
                _ if op.shifts() => Spread::Moved(1),
                _ => Spread::Everywhere,
            };
            return self.spreading(spread, &[a, b], a.width, move |x| op.apply_wide(promises, &x[0], &x[1]));
        }
        let result = self.fresh(1, a.width);
        for (index, (to, width)) in (0..).zip(result.words()) {
            self.push(Inst::Int {
                op,
                promises,
                width,
                to: to as Reg,
                a: a.first + index,
                b: b.first + index,
            });
        }
        result
    }

    pub(super) fn compare(&mut self, relation: Relation, a: Run, b: Run) -> Run {
        if a.width <= 64 {
            return self.compute(1, |to| Inst::Compare {
                relation,
                width: a.width as u8,
                to,
                a: a.first,
                b: b.first,
            });
        }
        if matches!(relation, Relation::Equal | Relation::Unequal) {
            // Word by word, so that one defined difference settles it.
            let difference = self.int(IntOp::Xor, a, b);
            let mut any = Run::scalar(difference.first, 64);
            for word in difference.registers().skip(1) {
                any = self.int(IntOp::Or, any, Run::scalar(word, 64));
            }
            return self.compare_to(relation, any, 0);
        }
        let order = if relation.is_signed() { ApInt::scmp } else { ApInt::ucmp };
        self.function(&[a, b], 1, move |x| Ok(ApInt::from_u64(1, relation.holds(order(&x[0], &x[1])).into())))
    }

    /// `a` in `relation` to a constant.
    pub(super) fn compare_to(&mut self, relation: Relation, a: Run, b: i64) -> Run {
        let b = self.number(a.width, b);
        self.compare(relation, a, b)
    }

    /// `yes` and `no` may have several lanes.
    pub(super) fn select(&mut self, condition: Run, yes: Run, no: Run) -> Run {
        let result = self.fresh(yes.lanes, yes.width);
        for (index, to) in (0..).zip(result.registers()) {
            self.push(Inst::Select {
                to,
                condition: condition.first,
                yes: yes.first + index,
                no: no.first + index,
            });
        }
        result
    }

    /// `value`, or poison unless `condition` holds.
    pub(super) fn poison_unless(&mut self, condition: Run, value: Run, why: &'static str) -> Run {
        // Zero bits that are undefined, so that the bits of the value stay as hardware would leave them.
        let spoiler = self.function(&[condition], value.width, move |x| match x[0].is_zero() {
            true => Err(Undefined::Poison(why)),
            false => Ok(ApInt::zero(value.width)),
        });
        self.int(IntOp::Xor, value, spoiler)
    }

    pub(super) fn resize(&mut self, value: Run, width: u32, signed: bool) -> Run {
        if value.width == width {
            return value;
        }
        if width > 64 {
            let resize = if signed { ApInt::sext } else { ApInt::zext };
            return self.spreading(Spread::Moved(1), &[value], width, move |x| Ok(resize(&x[0], width)));
        }
        let from_width = value.width.min(64) as u8;
        self.compute(width, |to| Inst::Resize {
            signed,
            from_width,
            width: width as u8,
            to,
            from: value.first,
        })
    }

    /// The same bits, cut into lanes of `width`.
    pub(super) fn regroup(&mut self, value: Run, width: u32) -> Run {
        if value.width == width {
            return value;
        }
        let total = value.lanes * value.width;
        let inputs: Vec<_> = (0..value.lanes).map(|lane| value.lane(lane)).collect();
        let semantics = move |lanes: &[ApInt]| Ok(cut(&join(lanes), width));
        let outputs = self.evaluate(
            &inputs,
            &vec![width; (total / width) as usize],
            Spread::Moved(inputs.len()),
            Rc::new(semantics),
        );
        Run { lanes: total / width, ..outputs[0] }
    }

    pub(super) fn float(&mut self, format: Format, apply: fn(f64, f64) -> f64, a: Run, b: Run) -> Run {
        self.compute(a.width, |to| Inst::Float { apply, format, to, a: a.first, b: b.first })
    }

    pub(super) fn float_compare(&mut self, format: Format, outcomes: u8, a: Run, b: Run) -> Run {
        self.compute(1, |to| Inst::FloatCompare { outcomes, format, to, a: a.first, b: b.first })
    }

    pub(super) fn fma(&mut self, format: Format, a: Run, b: Run, c: Run) -> Run {
        self.compute(a.width, |to| Inst::Fma { format, to, a: a.first, b: b.first, c: c.first })
    }

    pub(super) fn convert(&mut self, value: Run, source: Number, target: Number) -> Run {
        self.compute(target.width().into(), |to| Inst::Convert { source, target, to, from: value.first })
    }

    pub(super) fn int_to_float(&mut self, value: Run, signed: bool, format: Format) -> Run {
        if value.width <= 64 {
            return self.convert(
                value,
                Number::Int { width: value.width as u8, signed },
                Number::Float(format),
            );
        }
        let width = format.width().into();
        self.function(&[value], width, move |x| Ok(ApInt::from_u64(width, format.of_wide(&x[0], signed))))
    }

    pub(super) fn float_to_int(&mut self, value: Run, format: Format, width: u32, signed: bool) -> Run {
        if width <= 64 {
            return self.convert(value, Number::Float(format), Number::Int { width: width as u8, signed });
        }
        let convert = move |x: &[ApInt]| {
            format.to_wide(x[0].low_u64(), width, signed).ok_or(Undefined::Poison(OUT_OF_RANGE))
        };
        self.function(&[value], width, convert)
    }

    /// Starts a loop that counts from `start` by `step` while below `end`.
    pub(super) fn open_loop(&mut self, [start, end, step]: [Run; 3], signed: bool) -> Loop {
        let counter = self.variable(start);
        let head = self.label();
        let done = self.label();
        let enters = self.compare(Relation::Less { signed }, start, end);
        self.unless(enters, done);
        let zero = self.number(step.width, 0);
        let advances = self.compare(Relation::Less { signed }, zero, step);
        self.stop_unless(advances, Stop::Fault("the step of a loop is not positive".to_owned()));
        self.place(head);
        Loop { counter, end, step, head, done }
    }

    /// The loop ends where the next count would reach its end, also if that count would wrap.
    pub(super) fn close_loop(&mut self, Loop { counter, end, step, head, done }: Loop) {
        let left = self.int(IntOp::Sub, end, counter);
        let again = self.compare(Relation::Less { signed: false }, step, left);
        let next = self.int(IntOp::Add, counter, step);
        self.assign(&[counter], &[next]);
        self.push(Inst::Branch { condition: again.first, yes: head, no: done });
        self.place(done);
    }

    /// Starts a loop over `0..end`.
    pub(super) fn open_count(&mut self, end: Run) -> Loop {
        let (zero, one) = (self.number(end.width, 0), self.number(end.width, 1));
        self.open_loop([zero, end, one], false)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Loop {
    pub counter: Run,
    end: Run,
    step: Run,
    head: Label,
    done: Label,
}

fn for_each_target(inst: &mut Inst<'_>, mut visit: impl FnMut(&mut Pc)) {
    match inst {
        Inst::Jump(target) => visit(target),
        Inst::Branch { yes, no, .. } => [yes, no].into_iter().for_each(visit),
        Inst::Switch { cases, default, .. } => {
            cases.iter_mut().map(|(_, target)| target).chain([default]).for_each(visit)
        }
        _ => {}
    }
}

pub(super) fn registers(runs: &[Run]) -> Vec<Reg> {
    runs.iter().flat_map(|run| run.registers()).collect()
}
