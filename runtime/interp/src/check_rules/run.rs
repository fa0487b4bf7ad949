//! Calling a function that only computes, on arguments that may be poison.

use kopt_dialects::arith::{FastMath, FloatPredicate};
use kopt_dialects::{Build, math};
use kopt_ir::{ApInt, Attr, Body, Builder, Type};

use crate::Options;
use crate::cell::{Cell, GARBAGE, POISON};
use crate::code::Regs;
use crate::float::Format;
use crate::integer::mask;
use crate::machine::{AddressSpace, Machine, Tables};
use crate::translate::{Linker, shape};

/// The bits of a number, or `None` for poison.
pub(super) type Lane = Option<ApInt>;

pub(super) enum Outcome {
    Lanes(Vec<Lane>),
    /// It faulted, or holds an op that the interpreter cannot run.
    Stopped(String),
}

/// Two functions of one type.
pub(super) struct Runner<'a> {
    ir: &'a Body,
    linker: Linker<'a>,
    tables: Tables,
}

impl<'a> Runner<'a> {
    pub(super) fn new(functions: [&'a Body; 2]) -> Self {
        let mut linker = Linker::default();
        functions.into_iter().for_each(|function| linker.add_alone(function));
        Self { ir: functions[0], linker, tables: Tables::default() }
    }

    /// `lanes` are those of all the arguments.
    pub(super) fn call(&mut self, function: u32, lanes: &[&Lane]) -> Outcome {
        let ir = self.ir;
        let signature = ir.signature(ir.root());
        let shape = |ty| shape(ir, ty).expect("a type that was chosen for the interpreter");
        let widths = signature
            .inputs
            .iter()
            .map(|&ty| shape(ty))
            .flat_map(|(lanes, width)| (0..lanes).map(move |_| width));
        let mut arguments = Vec::new();
        for (lane, width) in lanes.iter().zip(widths) {
            arguments.extend(Regs::scalar(0, width).words().map(|(word, width)| match lane {
                Some(bits) => Cell::known(bits.lshr(64 * word as u32).low_u64()),
                None => Cell::spoilt(GARBAGE & mask(width), width, POISON),
            }));
        }
        let machine = Machine {
            cx: ir,
            code: &self.linker.code,
            options: &Options::default(),
            memory: &mut AddressSpace::default(),
            tables: &mut self.tables,
            output: &mut Vec::new(),
            globals: &[],
            kernel: "",
            grid: [1; 3],
            block: [1; 3],
            shared_bytes: 0,
        };
        let (count, width) = shape(signature.results[0]);
        let lane = |cells: &[Cell]| {
            let bytes: Vec<_> = cells.iter().flat_map(|cell| cell.bits.to_le_bytes()).collect();
            cells.iter().all(|cell| cell.undefined == 0).then(|| ApInt::from_le_bytes(width, &bytes))
        };
        match machine.call(function, &arguments) {
            Ok(cells) => Outcome::Lanes(cells.chunks(cells.len() / count as usize).map(lane).collect()),
            Err(why) => Outcome::Stopped(why),
        }
    }
}

/// `function`, with the poison that its `nnan` and `ninf` flags allow spelt out. The interpreter makes none.
pub(super) fn with_fast_math_poison(function: &Body) -> Body {
    let mut ir = function.clone();
    for op in ir.all_ops() {
        let flags = FastMath::of(&ir, op);
        if !flags.intersects(FastMath::NNAN | FastMath::NINF) {
            continue;
        }
        let result = ir.result(op);
        let users: Vec<_> = ir.users(result).collect();
        let floats: Vec<_> = ir
            .operands(op)
            .iter()
            .copied()
            .chain([result])
            .filter(|&value| ir.ty(value).is_float())
            .collect();
        let point = ir.after(op);
        let loc = ir.loc(op);
        let b = &mut Builder::new(&mut ir, point, loc);
        let poison = b.poison(b.ty(result));
        let mut guarded = result;
        for float in floats {
            for flag in flags & (FastMath::NNAN | FastMath::NINF) {
                let is_excluded = match flag {
                    FastMath::NNAN => b.cmpf(FloatPredicate::Uno, float, float),
                    _ => math::IsInf::build(b, float),
                };
                guarded = b.select(is_excluded, poison, guarded);
            }
        }
        ir.replace_uses_if(result, guarded, |ir, used| users.contains(&ir.user(used)));
    }
    ir
}

/// Whether `new` may stand for `old`, both of the scalar type `ty`.
pub(super) fn refines(ty: Type, old: &Lane, new: &Lane, zeros_are_alike: bool) -> bool {
    let (Some(old), Some(new)) = (old, new) else { return old.is_none() };
    let floats = ty
        .float_kind()
        .and_then(Format::of)
        .map(|format| [old, new].map(|bits| format.decode(bits.low_u64())));
    old == new
        || floats.is_some_and(|[old, new]| old.is_nan() && new.is_nan() || zeros_are_alike && old == new)
}

/// A number, or a vector of numbers, of the scalar type `ty`.
pub(super) fn show<'v>(ir: &Body, ty: Type, lanes: impl Iterator<Item = &'v Lane>) -> String {
    let show = |lane: &Lane| match lane {
        None => "poison".to_owned(),
        Some(bits) if ty.scalar_width().is_none() => format!("{:#x}", bits.to_unsigned()),
        Some(bits) => Attr::from_bits(ir, ty, bits.clone()).display(ir).to_string(),
    };
    match &lanes.map(show).collect::<Vec<_>>()[..] {
        [only] => only.clone(),
        all => format!("[{}]", all.join(", ")),
    }
}
