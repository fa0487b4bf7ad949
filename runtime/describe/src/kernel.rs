//! One kernel: its parameters as written, and as they are now.

use kopt_abi::{CodeParam, Kernel, MemRef, Param, Scalar, Source};
use kopt_dialects::image::{self, Handle};
use kopt_dialects::mem::{self, ByValue, Space};
use kopt_dialects::memref;
use kopt_dialects::target::{Arch, Feature, Target};
use kopt_dialects::{complex, launch};
use kopt_ir::{
    Attr, AttrKind, Body, Context, DYNAMIC, Diagnostic, FloatKind, Op, Result, SymbolTable, Type, TypeKind,
};

pub(crate) fn describe(ir: &Body, is_nested: bool, symbols: &SymbolTable, op: Op) -> Result<Kernel> {
    let name_of = |op| ir.symbol_name(op).map(|name| name.as_str(ir).to_owned());
    let text = |key| ir.attr(op, key).and_then(|attr| attr.as_str(ir)).map(str::to_owned);
    let extent = |keys: &[&str]| {
        let sizes = keys.iter().find_map(|key| ir.named_attr(op, key))?.as_dense_array(ir)?;
        Some(<[i64; 3]>::try_from(sizes).ok()?.map(|size| size as u32))
    };
    let symbol = name_of(op).unwrap_or_default();
    let name = text(launch::NAME).unwrap_or_else(|| symbol.clone());
    let refuse = |position: usize| {
        let message =
            format!("parameter {} of kernel '{name}' has a type that a launch cannot pass", position + 1);
        Diagnostic::error(ir.loc(op), message)
            .with_help("a kernel takes numbers, vectors, pointers and strided memrefs")
    };
    let written = launch::written_params(ir, op).into_iter().enumerate();
    let params = written
        .map(|(position, attr)| match Handle::read(ir, attr) {
            Some(kind) => Ok(handle(ir, kind)),
            None => param(ir, attr).ok_or_else(|| refuse(position)),
        })
        .collect::<Result<_>>()?;
    let mut compiled = Vec::new();
    for position in 0..ir.signature(op).inputs.len() {
        compiled.extend(code_params(ir, op, position).ok_or_else(|| refuse(position))?);
    }
    let mut kernel = Kernel::new(name, params, compiled);
    kernel.module = text(launch::MODULE).or_else(|| if is_nested { name_of(ir.root()) } else { None });
    kernel.symbol = symbol;
    kernel.workgroup_bytes = workgroup_bytes(ir, symbols, op);
    kernel.dynamic_padding =
        ir.attr(op, launch::DYNAMIC_PADDING).and_then(|bytes| bytes.as_i64(ir)?.try_into().ok()).unwrap_or(0);
    kernel.required_block = extent(&[launch::BLOCK_SIZE, "known_block_size"]);
    kernel.required_grid = extent(&[launch::GRID_SIZE, "known_grid_size"]);
    kernel.is_cooperative = ir.attr(op, launch::COOPERATIVE).is_some();
    kernel.cluster = extent(&[launch::CLUSTER_SIZE]);
    let preferred = ir.attr(op, launch::PREFERRED_GEOMETRY).and_then(|sizes| sizes.as_dense_array(ir));
    kernel.preferred_geometry = preferred
        .and_then(|sizes| <[i64; 2]>::try_from(sizes).ok())
        .map(|sizes| sizes.map(|size| size as u32));
    kernel.subgroup_size = launch::subgroup_size(ir, op);
    kernel.max_block_items =
        ir.attr(op, launch::MAX_BLOCK_ITEMS).and_then(|most| most.as_i64(ir)?.try_into().ok());
    Ok(kernel)
}

/// The size of the workgroup globals that `kernel` can reach.
fn workgroup_bytes(ir: &Body, symbols: &SymbolTable, kernel: Op) -> u64 {
    let globals = symbols.reachable(ir, [kernel]).into_iter().filter_map(|op| ir.cast::<mem::Global>(op));
    globals
        .filter(|global| global.space(ir) == Space::Workgroup)
        .fold(0, |bytes, global| bytes.saturating_add(global.size(ir)))
}

fn scalar(ty: Type) -> Option<Scalar> {
    match ty.float_kind() {
        Some(FloatKind::BF16) => Some(Scalar::BFloat),
        Some(FloatKind::F16 | FloatKind::F32 | FloatKind::F64) => ty.scalar_width().map(Scalar::Float),
        // The small floats are passed as their bits.
        _ => ty.scalar_width().map(Scalar::Int),
    }
}

/// A complex number is passed as the vector of its parts.
fn as_lanes(cx: &Context, ty: Type) -> Type {
    complex::part_type(cx, ty).map_or(ty, |part| Type::vector(cx, 2, part))
}

fn handle(module: &Body, handle: Handle) -> Param {
    let target = Target::of_module(module);
    match handle {
        Handle::Image(shape, usage) => {
            Param::Image { shape, usage, is_native: target.is_ok_and(|it| image::is_native(&it, shape)) }
        }
        Handle::Sampler => Param::Sampler {
            is_native: target.is_ok_and(|it| it.arch == Arch::Opencl && it.has(Feature::Images)),
        },
    }
}

fn param(cx: &Context, written: Attr) -> Option<Param> {
    let Some(ty) = written.as_type(cx) else {
        let AttrKind::Dialect(by_value) = written.kind(cx) else { return None };
        let &[kopt_ir::Param::Int(size), kopt_ir::Param::Int(align)] = &by_value.params[..] else {
            return None;
        };
        return Some(Param::ByValue { size: size as u64, align: align as u64 });
    };
    match ty.kind(cx) {
        TypeKind::MemRef(of) => {
            let known = |&number: &i64| (number != DYNAMIC).then_some(number);
            let element = scalar(as_lanes(cx, of.element).scalar(cx))?;
            let layout = memref::strided(cx, of)?;
            let shape = of.shape.as_ref()?.iter().map(|size| known(size).map(|size| size as u64)).collect();
            let mut memref = MemRef::new(element, shape);
            memref.lanes = memref::element_size(cx, of.element)? / element.size();
            memref.offset = known(&layout.offset);
            if of.layout.is_some() {
                memref.strides = layout.strides.iter().map(known).collect();
            }
            Some(Param::MemRef(memref))
        }
        TypeKind::Vector(_) | TypeKind::Complex(_) => {
            layout(cx, ty).map(|ByValue { size, align }| Param::ByValue { size, align })
        }
        _ if Space::of_type(cx, ty) == Some(Space::Workgroup) => Some(Param::Workgroup),
        _ if Space::of_type(cx, ty).is_some() => Some(Param::Pointer),
        _ => scalar(ty).map(Param::Scalar),
    }
}

/// The size and alignment of a value that is passed directly.
fn layout(cx: &Context, ty: Type) -> Option<ByValue> {
    let ty = as_lanes(cx, ty);
    let bytes = match ty.element_count(cx) {
        Some(lanes) => lanes.checked_mul(mem::size_of(cx, ty.scalar(cx))?)?,
        None => mem::size_of(cx, ty)?,
    };
    let size = bytes.checked_next_power_of_two()?;
    Some(ByValue { size, align: size.min(16) })
}

/// What the code takes for the current parameter at `position`: one, or for a memref one for each of its registers.
pub fn code_params(ir: &Body, kernel: Op, position: usize) -> Option<Vec<CodeParam>> {
    let ty = ir.signature(kernel).inputs[position];
    let source = Source::of(ir, kernel, position);
    if let Some(of) = ty.as_memref(ir) {
        let param = source.param()?;
        let dims = 0..of.shape.as_ref()?.len() as u32;
        let sizes_and_strides = dims
            .clone()
            .map(|dim| Source::Dim { param, dim })
            .chain(dims.map(|dim| Source::Stride { param, dim }));
        let word = |part| code_param(ByValue { size: 8, align: 8 }, part == source, part);
        return Some(
            [source, Source::Offset { param }].into_iter().chain(sizes_and_strides).map(word).collect(),
        );
    }
    let by_value = ByValue::of(ir, kernel, position);
    let is_pointer =
        by_value.is_none() && Space::of_type(ir, ty).is_some_and(|space| space != Space::Workgroup);
    Some(vec![code_param(by_value.or_else(|| layout(ir, ty))?, is_pointer, source)])
}

fn code_param(ByValue { size, align }: ByValue, is_pointer: bool, source: Source) -> CodeParam {
    let mut param = CodeParam::new(size, align, source);
    param.is_pointer = is_pointer;
    param
}
