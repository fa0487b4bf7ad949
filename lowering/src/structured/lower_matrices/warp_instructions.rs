//! The ops of `nvgpu`. Each is one instruction of PTX, with a register for each row of its vectors.

use kopt_dialects::idioms::reinterpret;
use kopt_dialects::mem::Space;
use kopt_dialects::target::nvvm::{self, PREFIX, Product};
use kopt_dialects::{Build, memref, nvgpu, target, vector};
use kopt_ir::rewrite::Converter;
use kopt_ir::{Builder, FloatKind, Op, Result, Type, Types, Value, Values};

use super::{address, call};

/// What stands for the result of `op`.
pub(super) fn lower(c: &mut Converter, op: Op) -> Result<Values> {
    if let Some(load) = c.cast::<nvgpu::LdMatrix>(op) {
        let tiles = load.tiles(c);
        if ![1, 2, 4].contains(&tiles) {
            return Err(c.error(op, "loads 1, 2 or 4 tiles"));
        }
        let (source, indices) = (load.memref(c), Values::from_slice(load.indices(c)));
        let pointer = address(c, op, source, &indices)?;
        let name = nvvm::tile_access("ldmatrix", tiles.into(), load.transpose(c));
        let registers = call(c, &name, &[pointer], &Types::from_elem(Type::I32, tiles as usize));
        Ok(assemble(c, op, &registers))
    } else if c.is::<nvgpu::MmaSync>(op) || c.is::<nvgpu::MmaSparseSync>(op) {
        multiply(c, op)
    } else if let Some(copy) = c.cast::<nvgpu::DeviceAsyncCopy>(op) {
        start_copy(c, copy)
    } else if let Some(wait) = c.cast::<nvgpu::DeviceAsyncWait>(op) {
        let pending = wait.pending(c).unwrap_or(0);
        let pending = c.int(Type::I32, pending.into());
        Ok(call(c, &format!("{PREFIX}cp.async.wait.group"), &[pending], &[]))
    } else if let Some(reciprocal) = c.cast::<nvgpu::Rcp>(op) {
        let name = c.ident(&format!("{PREFIX}rcp.approx.ftz.f"));
        let input = reciprocal.input(c);
        let elements = elements(c, op, input)?;
        let compute = |element| {
            let call = target::Intrinsic::create(c, target::Arch::Cuda, name, &[element], &[Type::F32], true);
            c.result(*call)
        };
        let elements: Values = elements.into_iter().map(compute).collect();
        let ty = c.ty(input);
        Ok(Values::from_elem(vector::FromElements::build(c, &elements, ty), 1))
    } else {
        Ok(call(c, &format!("{PREFIX}cp.async.commit.group"), &[], &[]))
    }
}

/// All elements of `vector`, an operand of `op`.
fn elements(b: &mut Builder, op: Op, vector: Value) -> Result<Values> {
    const MOST: u64 = 4096;
    let ty = b.ty(vector);
    let count = ty.element_count(b).filter(|&count| count <= MOST);
    let count = count.ok_or_else(|| b.error(op, format!("has a vector of more than {MOST} lanes")))?;
    let types = Types::from_elem(ty.scalar(b), count as usize);
    let elements = vector::ToElements::create(b, vector, &types);
    Ok(b.results(*elements).to_vec())
}

/// The registers of `matrix`, as the intrinsics take those of a factor or of a sum.
fn registers(b: &mut Builder, op: Op, matrix: Value, is_factor: bool) -> Result<Values> {
    let element = b.ty(matrix).scalar(b);
    let per_register = (32 / element.scalar_width().expect("a number")).max(1) as usize;
    let run = Type::vector(b, per_register, element);
    let elements = elements(b, op, matrix)?;
    let register = |elements: &[Value]| match element {
        Type::F16 => vector::FromElements::build(b, elements, run),
        _ if element == Type::F64 || !is_factor => elements[0],
        _ => {
            let run = vector::FromElements::build(b, elements, run);
            reinterpret(b, run, Type::I32)
        }
    };
    Ok(elements.chunks(per_register).map(register).collect())
}

/// The result of `op`, from `registers` that hold its elements in order.
fn assemble(b: &mut Builder, op: Op, registers: &[Value]) -> Values {
    let ty = b.ty(b.result(op));
    let per_register = ty.element_count(b).expect("a verified vector") as usize / registers.len();
    let run = Type::vector(b, per_register, ty.scalar(b));
    let unpack = |&register: &Value| {
        let run = reinterpret(b, register, run);
        kopt_dialects::idioms::split(b, run)
    };
    let elements: Values = registers.iter().flat_map(unpack).collect();
    Values::from_elem(vector::FromElements::build(b, &elements, ty), 1)
}

fn multiply(c: &mut Converter, op: Op) -> Result<Values> {
    let operands = Values::from_slice(c.operands(op));
    let [from, to] = [operands[0], operands[2]].map(|matrix| c.ty(matrix).scalar(c));
    let allows_tf32 = c.named_attr(op, "tf32Enabled").is_some();
    let (factor, sum) = match (from, to) {
        (Type::F16, Type::F16) => ("f16", "f16"),
        (Type::F16, Type::F32) => ("f16", "f32"),
        (Type::BF16, Type::F32) => ("bf16", "f32"),
        (Type::F32, Type::F32) if allows_tf32 => ("tf32", "f32"),
        (Type::F32, Type::F32) => {
            return Err(c.error(op, "multiplies f32 only as tf32, which needs 'tf32Enabled'"));
        }
        (Type::F64, Type::F64) => ("f64", "f64"),
        (Type::I8, Type::I32) => ("s8", "s32"),
        (_, Type::I32) if from == Type::int(4) => ("s4", "s32"),
        (_, Type::F32) if from.float_kind().map(FloatKind::keyword) == Some("f8E4M3FN") => ("e4m3", "f32"),
        (_, Type::F32) if from.float_kind().map(FloatKind::keyword) == Some("f8E5M2") => ("e5m2", "f32"),
        _ => {
            return Err(
                c.error(op, format!("cannot add products of {} to {}", from.display(c), to.display(c)))
            );
        }
    };
    let shape = c.named_attr(op, "mmaShape").and_then(|sizes| nvgpu::mma_shape(c, sizes.as_array(c)?));
    let product = Product {
        shape: shape.expect("a verified shape"),
        layouts: ["row", "col"],
        factors: [factor; 2],
        sums: [sum; 2],
        saturates: to == Type::I32,
    };
    let mut args = registers(c, op, operands[0], true)?;
    args.extend(registers(c, op, operands[1], true)?);
    let addend = registers(c, op, operands[2], false)?;
    args.extend_from_slice(&addend);
    let sparse = c.cast::<nvgpu::MmaSparseSync>(op);
    if let Some(sparse) = sparse {
        let selector = sparse.selector(c).unwrap_or(0);
        args.extend([reinterpret(c, operands[3], Type::I32), c.int(Type::I32, selector.into())]);
    }
    let types = c.types(&addend);
    let sums = call(c, &product.mma(sparse.is_some()), &args, &types);
    Ok(assemble(c, op, &sums))
}

fn start_copy(b: &mut Builder, op: nvgpu::DeviceAsyncCopy) -> Result<Values> {
    let mut args = Values::new();
    for (group, space) in [(0, Space::Workgroup), (2, Space::Global)] {
        let source = b.operand_group(*op, group)[0];
        let indices = Values::from_slice(b.operand_group(*op, group + 1));
        let pointer = address(b, *op, source, &indices)?;
        if ![space, Space::Generic].contains(&Space::of(b, pointer).expect("a pointer")) {
            return Err(b.error(op, "copies only from global memory"));
        }
        args.push(b.cast_ptr(pointer, space));
    }
    if let Some(available) = op.available(b) {
        let size =
            memref::element_size(b, memref::type_of(b, op.src(b)).element).expect("an addressable element");
        let available = b.zext(available, Type::I32);
        args.push(b.muli(available, size as i64));
    }
    let cache = if op.bypasses_l1(b) { "cg" } else { "ca" };
    let name = nvvm::async_copy(cache, op.bytes(b).expect("a verified copy"), op.available(b).is_some());
    Ok(call(b, &name, &args, &[]))
}
