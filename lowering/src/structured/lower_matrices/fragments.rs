//! `gpu.subgroup_mma_*`, on the fragments of PTX's `wmma`.

use kopt_dialects::arith::{self, Cast, FloatBinary, IntBinary, IntPredicate};
use kopt_dialects::gpu::{self, MmaOperation, MmaRole, MmaType};
use kopt_dialects::idioms::{join, reinterpret, split};
use kopt_dialects::mem::Space;
use kopt_dialects::target::nvvm::{self, Product, Shape};
use kopt_dialects::{Build, launch, memref, subgroup};
use kopt_ir::rewrite::Converter;
use kopt_ir::{Body, Builder, Context, Op, Result, Signedness, Type, Types, Value, Values};

use super::{address, call};

const WARP_SIZE: i64 = 32;
const SHAPES: [Shape; 3] = [[16, 16, 16], [32, 8, 16], [8, 32, 16]];

/// A work-item's share of a matrix.
#[derive(Clone, Copy)]
pub(super) struct Fragment {
    matrix: MmaType,
    /// Of a product that the matrix can be part of.
    shape: Shape,
    /// PTX's name for the elements.
    element: &'static str,
}

impl Fragment {
    pub(super) fn of(matrix: MmaType) -> Option<Self> {
        let (element, shapes): (_, &[Shape]) = match (matrix.element, matrix.role) {
            (Type::F16, _) => ("f16", &SHAPES),
            (Type::F32, MmaRole::C) => ("f32", &SHAPES),
            (Type::F32, _) => ("tf32", &[[16, 16, 8]]),
            (Type::F64, _) => ("f64", &[[8, 8, 4]]),
            (Type::I32, MmaRole::C) => ("s32", &SHAPES),
            (Type::I32, _) | (_, MmaRole::C) => return None,
            (ty, _) if ty.signedness() == Some(Signedness::Unsigned) => ("u8", &SHAPES),
            _ => ("s8", &SHAPES),
        };
        let fits = |&[m, n, k]: &Shape| matrix.shape == [[m, k], [k, n], [m, n]][matrix.role as usize];
        Some(Self { matrix, shape: shapes.iter().copied().find(fits)?, element })
    }

    /// The type of one element, without a sign.
    fn scalar(self) -> Type {
        self.matrix.element.int_width().map_or(self.matrix.element, Type::int)
    }

    /// The elements of one register, as a number or a vector.
    fn run(self, cx: &Context) -> Type {
        match self.scalar() {
            Type::F16 => Type::vector(cx, 2, Type::F16),
            Type::I8 => Type::vector(cx, 4, Type::I8),
            scalar => scalar,
        }
    }

    /// The types that the intrinsics give the registers.
    pub(super) fn registers(self, cx: &Context) -> Types {
        let run = self.run(cx);
        let [rows, columns] = self.matrix.shape;
        let count = match self.matrix.role {
            // These repeat their elements.
            MmaRole::A | MmaRole::B if self.element == "f16" => 8,
            _ => (rows * columns / WARP_SIZE) as usize / run.lanes(cx).unwrap_or(1),
        };
        Types::from_elem(if matches!(self.element, "tf32" | "s8" | "u8") { Type::I32 } else { run }, count)
    }

    fn unpack(self, b: &mut Builder, registers: &[Value]) -> Values {
        let run = self.run(b);
        let elements = |&register: &Value| {
            let run = reinterpret(b, register, run);
            split(b, run)
        };
        registers.iter().flat_map(elements).collect()
    }

    fn pack(self, b: &mut Builder, elements: &[Value]) -> Values {
        let run = self.run(b);
        let register = self.registers(b)[0];
        let runs = elements.chunks(run.lanes(b).unwrap_or(1));
        runs.map(|elements| {
            let run = join(b, run, elements);
            reinterpret(b, run, register)
        })
        .collect()
    }

    fn len(self, cx: &Context) -> usize {
        self.registers(cx).len() * self.run(cx).lanes(cx).unwrap_or(1)
    }
}

/// The fragment of `matrix`, which `op` takes or gives.
fn fragment(ir: &Body, op: Op, matrix: Value) -> Result<Fragment> {
    Fragment::of(MmaType::of(ir, matrix)).ok_or_else(|| {
        ir.error(op, format!("has no layout for '{}'", ir.ty(matrix).display(ir))).with_help(
            "m, n and k may be 16x16x16, 32x8x16 or 8x32x16 for factors of f16, si8 or ui8; 16x16x8 for f32; and 8x8x4 for f64",
        )
    })
}

/// What stands for the result of `op`.
pub(super) fn lower(c: &mut Converter, op: Op) -> Result<Values> {
    if launch::subgroup_size(c, c.root()).is_some_and(|size| i64::from(size) < WARP_SIZE) {
        return Err(c.error(op, format!("needs a subgroup of at least {WARP_SIZE} lanes")));
    }
    if let Some(load) = c.cast::<gpu::MmaLoad>(op) {
        let loaded = fragment(c, op, load.result(c))?;
        let name = ["a", "b", "c"][loaded.matrix.role as usize];
        let indices = Values::from_slice(load.indices(c));
        let place = Place {
            memref: load.memref(c),
            stride: load.lead_dimension(c),
            is_transposed: load.transpose(c),
        };
        let (name, [pointer, stride]) = place.access(c, op, &indices, loaded, name)?;
        let registers = loaded.registers(c);
        Ok(call(c, &name, &[pointer, stride], &registers))
    } else if let Some(store) = c.cast::<gpu::MmaStore>(op) {
        let stored = fragment(c, op, store.matrix(c))?;
        let indices = Values::from_slice(store.indices(c));
        let place = Place {
            memref: store.memref(c),
            stride: store.lead_dimension(c),
            is_transposed: store.transpose(c),
        };
        let (name, [pointer, stride]) = place.access(c, op, &indices, stored, "d")?;
        let args = [&[pointer], &c.parts(store.matrix(c))[..], &[stride]].concat();
        // Each half of a subgroup of 64 has the whole matrix, and may have yet to read what this overwrites.
        subgroup::Barrier::build(c, None);
        Ok(call(c, &name, &args, &[]))
    } else if let Some(constant) = c.cast::<gpu::MmaConstant>(op) {
        let filled = fragment(c, op, constant.result(c))?;
        let value = signless(c, op, constant.value(c))?;
        let elements = Values::from_elem(value, filled.len(c));
        Ok(filled.pack(c, &elements))
    } else if let Some(compute) = c.cast::<gpu::MmaCompute>(op) {
        multiply(c, compute)
    } else if let Some(elementwise) = c.cast::<gpu::MmaElementwise>(op) {
        map(c, elementwise)
    } else {
        access_element(c, op)
    }
}

/// Where a matrix lies in memory.
struct Place {
    memref: Value,
    stride: i64,
    is_transposed: bool,
}

impl Place {
    /// The intrinsic that loads or stores `fragment` as the matrix `name`, with its pointer and its stride.
    fn access(
        &self,
        b: &mut Builder,
        op: Op,
        indices: &[Value],
        fragment: Fragment,
        name: &str,
    ) -> Result<(String, [Value; 2])> {
        let element = memref::type_of(b, self.memref).element;
        if element.scalar(b) != fragment.scalar() {
            return Err(b.error(op, "needs a memref of the matrix's element type"));
        }
        // The stride counts elements of the memref, which may be vectors.
        let stride = self.stride.checked_mul(element.lanes(b).unwrap_or(1) as i64);
        let stride = stride.filter(|stride| (0..=i32::MAX.into()).contains(stride));
        let stride = stride.ok_or_else(|| b.error(op, "needs a 'leadDimension' from 0 to 2^31 - 1"))?;
        let pointer = address(b, op, self.memref, indices)?;
        let (space, number) = match Space::of(b, pointer) {
            Some(Space::Workgroup) => (Space::Workgroup, 3),
            _ => (Space::Generic, 0),
        };
        let name =
            nvvm::wmma_access(fragment.shape, name, layout(self.is_transposed), fragment.element, number);
        Ok((name, [b.cast_ptr(pointer, space), b.int(Type::I32, stride)]))
    }
}

fn layout(is_transposed: bool) -> &'static str {
    if is_transposed { "col" } else { "row" }
}

/// No op computes with an `si8` or a `ui8`, so one comes from a cast of an `i8`.
fn signless(ir: &Body, op: Op, value: Value) -> Result<Value> {
    if ir.ty(value).is_float() || ir.ty(value).is_int() {
        return Ok(value);
    }
    match ir.def::<kopt_ir::builtin::UnrealizedConversionCast>(value).map(|cast| cast.inputs(ir)) {
        Some(&[input]) if ir.ty(input) == Type::I8 => Ok(input),
        _ => Err(ir.error(op, "needs an integer with a sign to be a cast of an 'i8'")),
    }
}

fn multiply(c: &mut Converter, op: gpu::MmaCompute) -> Result<Values> {
    let [a, b, sum] = [op.a(c), op.b(c), op.c(c)].map(|matrix| fragment(c, *op, matrix));
    let (a, b, sum) = (a?, b?, sum?);
    let is_known = matches!(
        (a.element, sum.element),
        ("f16", "f16" | "f32") | ("tf32", "f32") | ("f64", "f64") | ("s8" | "u8", "s32")
    );
    if !is_known || a.element != b.element {
        let error = c.error(op, "cannot multiply matrices of these element types");
        return Err(error.with_help("both factors have one type: f16 adds to f16 or f32, si8 and ui8 to i32, and f32 and f64 to their own"));
    }
    let product = Product {
        shape: a.shape,
        layouts: [op.a_transpose(c), op.b_transpose(c)].map(layout),
        factors: [a.element, b.element],
        sums: [sum.element; 2],
        saturates: false,
    };
    let args = c.flatten(c.operands(*op));
    let registers = sum.registers(c);
    Ok(call(c, &product.wmma(), &args, &registers))
}

enum Operation {
    Float(FloatBinary),
    Int(IntBinary),
    Negate,
    Convert(Cast),
}

fn map(c: &mut Converter, op: gpu::MmaElementwise) -> Result<Values> {
    use Operation::*;
    let result = fragment(c, *op, op.result(c))?;
    let to = result.scalar();
    let operation = match op.operation(c) {
        MmaOperation::AddF => Float(FloatBinary::AddF),
        MmaOperation::MulF => Float(FloatBinary::MulF),
        MmaOperation::SubF => Float(FloatBinary::SubF),
        MmaOperation::MaxF => Float(FloatBinary::MaximumF),
        MmaOperation::MinF => Float(FloatBinary::MinimumF),
        MmaOperation::DivF => Float(FloatBinary::DivF),
        MmaOperation::AddI => Int(IntBinary::AddI),
        MmaOperation::MulI => Int(IntBinary::MulI),
        MmaOperation::SubI => Int(IntBinary::SubI),
        MmaOperation::DivS => Int(IntBinary::DivSI),
        MmaOperation::DivU => Int(IntBinary::DivUI),
        MmaOperation::NegateF | MmaOperation::NegateS => Negate,
        MmaOperation::ExtF => Convert(Cast::ExtF),
        MmaOperation::TruncF => Convert(Cast::TruncF),
    };
    let (count, from) = match (&operation, to) {
        (Float(_), _) if to.is_float() => (2, result.matrix.element),
        (Int(_), _) if !to.is_float() => (2, result.matrix.element),
        (Negate, _) if to.is_float() == (op.operation(c) == MmaOperation::NegateF) => {
            (1, result.matrix.element)
        }
        // Only accumulators have one layout for several types.
        (Convert(Cast::ExtF), Type::F32) if result.matrix.role == MmaRole::C => (1, Type::F16),
        (Convert(Cast::TruncF), Type::F16) if result.matrix.role == MmaRole::C => (1, Type::F32),
        _ => return Err(c.error(op, "cannot give a matrix of this type")),
    };
    let args = Values::from_slice(op.args(c));
    let wanted = MmaType { element: from, ..result.matrix };
    if args.len() != count || args.iter().any(|&arg| MmaType::of(c, arg) != wanted) {
        let message = format!(
            "needs {count} of {} operands with the shape and the role of its result",
            from.display(c)
        );
        return Err(c.error(op, message));
    }
    let source = fragment(c, *op, args[0])?;
    let registers = c.flatten(&args);
    let elements = source.unpack(c, &registers);
    let last = &elements[elements.len() - result.len(c)..];
    let compute = |(&x, &y): (&Value, &Value)| match operation {
        Float(kind) => kind.build(c, x, y),
        Int(kind) => kind.build(c, x, y),
        Negate if to.is_float() => arith::NegF::build(c, x),
        Negate => c.subi(0, x),
        Convert(kind) => kind.build(c, x, to),
    };
    let computed: Values = elements.iter().zip(last).map(compute).collect();
    Ok(result.pack(c, &computed))
}

/// `gpu.subgroup_mma_extract_thread_local` or `gpu.subgroup_mma_insert_thread_local`.
fn access_element(c: &mut Converter, op: Op) -> Result<Values> {
    let (inserted, matrix, index) = match (c.is::<gpu::MmaInsert>(op), c.operands(op)) {
        (true, &[value, matrix, index]) => (Some(signless(c, op, value)?), matrix, index),
        (false, &[matrix, index]) => (None, matrix, index),
        _ => return Err(c.error(op, "takes one index")),
    };
    let fragment = fragment(c, op, matrix)?;
    let registers = c.parts(matrix);
    let mut elements = fragment.unpack(c, &registers);
    let mut extracted = elements[0];
    // A fragment that repeats its elements has to change them all.
    let distinct = fragment.matrix.shape.iter().product::<i64>() / WARP_SIZE;
    for (position, element) in (0..distinct).cycle().zip(&mut elements) {
        let is_chosen = c.cmpi(IntPredicate::Eq, index, position);
        match inserted {
            Some(value) => *element = c.select(is_chosen, value, *element),
            None => extracted = c.select(is_chosen, *element, extracted),
        }
    }
    if inserted.is_some() {
        return Ok(fragment.pack(c, &elements));
    }
    let ty = fragment.matrix.element;
    if ty != fragment.scalar() {
        let cast = c.build_plain(kopt_ir::builtin::UnrealizedConversionCast::DEF, &[extracted], &[ty]);
        extracted = c.result(cast);
    }
    Ok(Values::from_elem(extracted, 1))
}
