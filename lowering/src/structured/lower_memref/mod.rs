//! Memrefs become pointers and numbers, and their ops those of `mem` and `atomic`.

mod access;
mod descriptor;
mod dynamic_size;
mod storage;
mod views;

use kopt_dialects::launch::{self, Source};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, arith, func, gpu, memref, ub};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::rewrite::{Conversion, Converter, convert};
use kopt_ir::smallvec::smallvec;
use kopt_ir::{Attr, Body, Builder, Context, Op, Result, SymbolTable, Type, Types, Value, Values, pass};

use self::descriptor::{Field, check_cast, check_type, fields};
use self::storage::Globals;
use super::values::all_types;

/// Replaces each memref with a pointer and the numbers that its type leaves open, also in calls and
/// block arguments, and each op of `memref` with ops of `mem` and `atomic`; `vector.load` and
/// `vector.store` too. Copies and `memref.generic_atomic_rmw` become `scf` loops. A value of function
/// type becomes a pointer.
///
/// The default memory space is the generic one; the numbers 1, 3, 4 and 5 are global, workgroup,
/// constant and private. A buffer that is allocated in workgroup space becomes a `mem.global`, a
/// static `memref.alloca` a `mem.alloca`, and any other a `mem.new`. Each new parameter of a kernel
/// says in `launch.from` where it comes from.
///
/// It expects a flat module, as `extract-device-code` leaves it.
#[pass("lower-memref", on = Module)]
pub struct LowerMemref {}

impl Pass for LowerMemref {
    fn lowers(&self) -> Vec<&'static kopt_ir::OpDef> {
        use kopt_dialects::memref::*;
        use kopt_dialects::{gpu, vector};
        use kopt_ir::ops;
        let lists: [&[_]; _] = [
            ops![Alloc, Alloca, Dealloc, Realloc, AllocaScope, AllocaScopeReturn, GetGlobal],
            ops![
                Load,
                Store,
                Copy,
                Prefetch,
                AtomicRmw,
                GenericAtomicRmw,
                AtomicYield,
                vector::Load,
                vector::Store
            ],
            ops![
                Cast,
                MemorySpaceCast,
                AssumeAlignment,
                Rank,
                Dim,
                ExtractAlignedPointerAsIndex,
                ExtractStridedMetadata
            ],
            ops![View, ReinterpretCast, SubView, Transpose, CollapseShape, ExpandShape, Reshape],
            ops![gpu::DynamicSharedMemory, func::Constant, func::CallIndirect, mem::BaseOf, mem::AsMemRef],
            ops![vector::TypeCast, DistinctObjects],
        ];
        lists.concat()
    }

    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let globals = storage::lower_globals(module)?;
        let functions = module.functions();
        dynamic_size::refuse_reads(module, &functions)?;
        let symbols = SymbolTable::of(module);
        let wanted = cx.for_each_body(module, &functions, |ir, _| {
            let mut lowering = Lowering { globals: &globals, symbols: &symbols, shared: Vec::new() };
            if prepare(ir)? {
                convert(ir, &mut lowering)?;
            }
            Ok(lowering.shared)
        })?;
        for (function, buffers) in functions.into_iter().zip(wanted) {
            for Shared { name, size, align } in buffers {
                let b = &mut Builder::before(module, function);
                let global = mem::Global::create(b, name, Space::Workgroup, size, align);
                b.set_private(*global, true);
            }
        }
        Ok(())
    }
}

/// A workgroup buffer that a function needs from its module.
struct Shared {
    name: kopt_ir::Ident,
    size: u64,
    align: u64,
}

struct Lowering<'a> {
    globals: &'a Globals,
    symbols: &'a SymbolTable,
    shared: Vec<Shared>,
}

/// Refuses the types that cannot be lowered, and says whether any has to be.
fn prepare(ir: &mut Body) -> Result<bool> {
    for scope in ir.find_all::<memref::AllocaScope>() {
        scope.dissolve(&mut Builder::before(ir, scope));
    }
    let root = ir.root();
    let signature = ir.signature(ir.root()).clone();
    let mut has_work = false;
    for (ty, loc) in all_types(ir) {
        check_type(ir, ty, loc)?;
        has_work |= ty.as_memref(ir).is_some() || ty.as_function(ir).is_some();
    }
    if gpu::is_kernel(ir, root) && signature.inputs.iter().any(|ty| ty.as_memref(ir).is_some()) {
        if signature.inputs.iter().any(|ty| ty.as_memref(ir).is_some_and(|memref| memref.shape.is_none())) {
            return Err(ir.error(
                root,
                "is a kernel with a memref parameter of unknown rank, which no launch can pass",
            ));
        }
        launch::record_params(ir, root);
    }
    Ok(has_work)
}

impl Conversion for Lowering<'_> {
    fn convert_type(&self, cx: &Context, ty: Type) -> Option<Types> {
        if ty.as_function(cx).is_some() {
            return Some(smallvec![Space::Generic.ptr(cx)]);
        }
        let memref = ty.as_memref(cx)?;
        let base = memref::space_of(cx, memref).expect("a checked type").ptr(cx);
        Some([base].into_iter().chain(fields(cx, memref).iter().map(|_| Type::I64)).collect())
    }

    fn convert_arg_attrs(
        &self,
        ir: &Body,
        position: usize,
        ty: Type,
        attrs: Option<Attr>,
        _: &[Type],
    ) -> Vec<Option<Attr>> {
        let Some(memref) = ty.as_memref(ir) else { return vec![attrs] };
        let no_alias = attrs.and_then(|attrs| attrs.get(ir, "llvm.noalias"));
        let base = no_alias.map_or(attrs, |unit| Some(Attr::dict_with(ir, attrs, mem::NO_ALIAS, Some(unit))));
        let source = |&field: &Field| {
            let param =
                gpu::is_kernel(ir, ir.root()).then(|| Source::of(ir, ir.root(), position).param())??;
            let source = match field {
                Field::Size(dim) => Source::Dim { param, dim: dim as u32 },
                Field::Stride(dim) => Source::Stride { param, dim: dim as u32 },
                Field::Offset | Field::Rank => Source::Offset { param },
            };
            Some(source.in_dict(ir, None))
        };
        [base].into_iter().chain(fields(ir, memref).iter().map(source)).collect()
    }

    fn convert_op(&mut self, op: Op, c: &mut Converter) -> Result<bool> {
        if let Some(cast) = c.cast(op) {
            check_cast(c, cast)?;
        }
        if let Some(results) = access::lower(c, op)? {
            c.replace(op, &results);
        } else if let Some(view) = self.storage(c, op)?.or_else(|| views::derived(c, op)) {
            let ty = c.ty(c.result(op));
            let parts = view.pack(c, ty);
            c.replace_parts(op, &[&parts]);
        } else if let Some(results) = views::query(c, op) {
            c.replace(op, &results);
        } else if let Some(parts) = self.passed_on(c, op) {
            c.replace_parts(op, &parts.iter().map(|parts| &**parts).collect::<Vec<_>>());
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}

impl Lowering<'_> {
    /// The parts of the results of an op that only hands a memref or a function on.
    fn passed_on(&self, c: &mut Converter, op: Op) -> Option<Vec<Values>> {
        // A memref's first part is its base, and one of rank 0 has no other.
        if c.is::<mem::BaseOf>(op) || c.is::<mem::AsMemRef>(op) {
            return Some(vec![smallvec![c.part(c.operands(op)[0])]]);
        }
        if c.is::<memref::DistinctObjects>(op) {
            return Some(c.operands(op).iter().map(|&operand| c.parts(operand)).collect());
        }
        if c.is::<func::CallIndirect>(op) {
            let parts = |&ty: &Type| self.convert_type(c, ty).unwrap_or_else(|| smallvec![ty]);
            let (types, operands): (Vec<Types>, _) =
                (c.result_types(op).iter().map(parts).collect(), c.flatten(c.operands(op)));
            let call = mem::CallIndirect::create(c, operands[0], &operands[1..], &types.concat());
            let mut results = call.results(c).iter();
            return Some(types.iter().map(|types| results.by_ref().take(types.len()).collect()).collect());
        }
        let types = self.convert_type(c, c.ty(c.results(op).iter().next()?))?;
        let parts: Values = if let Some(select) = c.cast::<arith::Select>(op) {
            let condition = select.condition(c);
            let yes = c.parts(select.true_value(c));
            let no = c.parts(select.false_value(c));
            yes.into_iter().zip(no).map(|(yes, no): (Value, Value)| c.select(condition, yes, no)).collect()
        } else if let Some(function) = c.cast::<func::Constant>(op) {
            let name = function.value(c);
            smallvec![mem::AddressOf::build(c, name, types[0])]
        } else {
            c.cast::<ub::Poison>(op)?;
            types.into_iter().map(|ty| c.poison(ty)).collect()
        };
        Some(vec![parts])
    }
}
