//! Reads off a module all that a launch needs to know, so that none of it is carried beside the IR.

use kopt_dialects::launch::{self, Part};
use kopt_dialects::mem::{self, BY_VALUE, ByValue, Space};
use kopt_dialects::gpu;
use kopt_ir::{Attr, AttrKind, Body, Context, DYNAMIC, FloatKind, Loc, MemRefType, Op, Result, SymbolTable, Traits, Type};
use kopt_launch::{ExceptionSite, Frame, Kernel, MemRef, Param, Program, Scalar, Slot, Source};
use rustc_hash::FxHashSet;

/// The source stack of `loc`, innermost first.
pub fn frames(cx: &Context, loc: Loc) -> Vec<Frame> {
    let frame = |frame: kopt_ir::Frame| Frame {
        function: frame.function.unwrap_or_default(),
        file: frame.file,
        line: frame.line,
        column: frame.column,
    };
    loc.frames(cx).into_iter().map(frame).collect()
}

/// The kernels, exception sites and formats of a module of any level, as a program without code.
pub fn describe(module: &Body) -> Result<Program> {
    let mut program = Program::default();
    let mut modules = vec![module];
    while let Some(ir) = modules.pop() {
        let symbols = SymbolTable::of(ir);
        for op in gpu::kernels(ir) {
            let mut kernel = kernel(ir, op)?;
            let holder = ir.symbol_name(ir.root()).filter(|_| !std::ptr::eq(ir, module));
            kernel.module = kernel.module.or(holder.map(|name| name.as_str(ir).to_owned()));
            kernel.workgroup_bytes = workgroup_bytes(ir, &symbols, op);
            program.kernels.push(kernel);
        }
        let inner: Vec<_> = ir.bodies().filter(|&(op, _)| ir.has(op, Traits::SYMBOL_TABLE)).map(|(_, body)| body).collect();
        modules.extend(inner.into_iter().rev());
    }
    let list = |key| module.attr(module.root(), key).and_then(|list| list.as_array(module)).unwrap_or_default();
    program.sites = list(launch::SITES).iter().map(|&attr| site(module, attr).unwrap_or_default()).collect();
    let format = |attr: &Attr| String::from_utf8_lossy(attr.as_bytes(module).unwrap_or_default()).into_owned();
    program.formats = list(launch::FORMATS).iter().map(format).collect();
    Ok(program)
}

fn site(cx: &Context, attr: Attr) -> Option<ExceptionSite> {
    let &[kind, message, place] = attr.as_dialect(cx, &launch::SITE)? else { return None };
    let &AttrKind::Loc(loc) = place.attr().kind(cx) else { return None };
    let text = |param: kopt_ir::Param| param.text().as_str(cx).to_owned();
    Some(ExceptionSite { kind: text(kind), message: text(message), frames: frames(cx, loc) })
}

fn kernel(ir: &Body, op: Op) -> Result<Kernel> {
    let symbol = ir.symbol_name(op).map_or("", |name| name.as_str(ir)).to_owned();
    let text = |key| ir.attr(op, key).and_then(|attr| attr.as_str(ir)).map(str::to_owned);
    let size = |keys: [&str; 3]| {
        let sizes = keys.iter().find_map(|key| ir.named_attr(op, key)?.as_dense_array(ir))?;
        <[i64; 3]>::try_from(sizes).ok().map(|sizes| sizes.map(|size| size as u32))
    };
    let param = |attr: Attr| {
        param(ir, attr).ok_or_else(|| ir.error(op, format_args!("has a parameter of type '{}', which no launch can pass", attr.display(ir))))
    };
    Ok(Kernel {
        name: text(launch::NAME).unwrap_or_else(|| symbol.clone()),
        module: text(launch::MODULE),
        symbol,
        params: launch::written_params(ir, op).into_iter().map(param).collect::<Result<_>>()?,
        slots: (0..ir.signature(op).inputs.len()).flat_map(|position| slots(ir, op, position)).collect(),
        required_block: size([launch::BLOCK_SIZE, "known_block_size", "gpu.known_block_size"]),
        required_grid: size([launch::GRID_SIZE, "known_grid_size", "gpu.known_grid_size"]),
        max_block_items: ir.attr(op, launch::MAX_BLOCK_ITEMS).and_then(|attr| attr.as_i64(ir)?.try_into().ok()),
        ..Kernel::default()
    })
}

fn scalar(ty: Type) -> Option<Scalar> {
    match ty.float_kind() {
        Some(FloatKind::BF16) => Some(Scalar::BFloat),
        Some(kind) => Some(Scalar::Float(kind.width())),
        None => ty.int_or_index_width().map(Scalar::Int),
    }
}

fn param(cx: &Context, written: Attr) -> Option<Param> {
    if let Some(&[size, align]) = written.as_dialect(cx, &BY_VALUE) {
        return Some(Param::ByValue { size: size.int() as u64, align: align.int() as u64 });
    }
    let ty = written.as_type(cx)?;
    match ty.as_memref(cx) {
        Some(ty) => memref(cx, ty).map(Param::MemRef),
        None if Space::of_type(cx, ty).is_some() => Some(Param::Pointer),
        None => scalar(ty).map(Param::Scalar).or_else(|| value_size(cx, ty).map(|size| Param::ByValue { size, align: size })),
    }
}

fn memref(cx: &Context, ty: &MemRefType) -> Option<MemRef> {
    let known = |&number: &i64| (number != DYNAMIC).then_some(number);
    let (strides, offset) = match ty.layout.map(|layout| layout.kind(cx)) {
        None => (Vec::new(), Some(0)),
        Some(AttrKind::Strided(layout)) => (layout.strides.iter().map(known).collect(), known(&layout.offset)),
        Some(_) => return None,
    };
    Some(MemRef {
        element: scalar(ty.element.scalar(cx))?,
        lanes: ty.element.element_count(cx).unwrap_or(1),
        shape: ty.shape.as_ref()?.iter().map(|size| known(size).map(|size| size as u64)).collect(),
        strides,
        offset,
    })
}

/// As in C, a value is padded to a power of two, which is also its alignment.
fn value_size(cx: &Context, ty: Type) -> Option<u64> {
    mem::size_of(cx, ty).map(u64::next_power_of_two)
}

/// The slots of one parameter. A memref that is not lowered yet has its address, its offset, its sizes and its strides.
fn slots(ir: &Body, kernel: Op, position: usize) -> Vec<Slot> {
    let ty = ir.signature(kernel).inputs[position];
    let launch::Source { part, param, at } = launch::Source::of(ir, kernel, position);
    let source = match part {
        Part::Bytes => Source::Bytes { param, offset: at },
        Part::Dim => Source::Dim { param, dim: at as u32 },
        Part::Stride => Source::Stride { param, dim: at as u32 },
        Part::Offset => Source::Offset { param },
        Part::State => Source::State,
        Part::Data => Source::Data,
        Part::DynamicWorkgroup => Source::DynamicWorkgroup,
    };
    let word = |source| Slot { size: 8, align: 8, is_pointer: false, source };
    if let Some(ByValue { size, align }) = ByValue::of(ir, kernel, position) {
        return vec![Slot { size, align, ..word(source) }];
    }
    if let Some(memref) = ty.as_memref(ir) {
        let dims = 0..memref.shape.as_ref().map_or(0, |shape| shape.len() as u32);
        let (sizes, strides) = (dims.clone().map(|dim| Source::Dim { param, dim }), dims.map(|dim| Source::Stride { param, dim }));
        let numbers = std::iter::once(Source::Offset { param }).chain(sizes).chain(strides).map(word);
        return std::iter::once(Slot { is_pointer: true, ..word(source) }).chain(numbers).collect();
    }
    let size = value_size(ir, ty).unwrap_or(8);
    vec![Slot { size, align: size.min(16), is_pointer: Space::of_type(ir, ty).is_some(), source }]
}

/// The workgroup memory of the globals that `kernel` reaches.
fn workgroup_bytes(ir: &Body, symbols: &SymbolTable, kernel: Op) -> u64 {
    let (mut bytes, mut seen, mut pending) = (0u64, FxHashSet::default(), vec![kernel]);
    while let Some(op) = pending.pop() {
        if let Some(global) = ir.cast::<mem::Global>(op).filter(|global| global.space(ir) == Space::Workgroup) {
            bytes = bytes.saturating_add(global.size(ir).next_multiple_of(global.align(ir).max(1)));
        }
        pending.extend(ir.references(op).into_iter().filter_map(|name| symbols.get(name)).filter(|&op| seen.insert(op)));
    }
    bytes
}
