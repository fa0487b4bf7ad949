//! Where the memory of a memref comes from: globals, the stack and the heap.

use kopt_dialects::mem::{self, Space};
use kopt_dialects::memref::{self, Extent, Extents, extents, shape_of, space_of, type_of};
use kopt_dialects::{Build, gpu, vector};
use kopt_ir::rewrite::Converter;
use kopt_ir::{AttrKind, Body, Builder, Ident, Op, Result, Traits, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::descriptor::{Descriptor, add, check_type, multiply, of_indices, size_and_align, value};
use super::{Lowering, Shared};

/// The most bytes in a buffer that is not on the heap.
const MAX_STATIC_BYTES: u64 = 1 << 28;

/// What each global has become.
pub(super) type Globals = FxHashMap<Ident, Storage>;

#[derive(Clone, Copy)]
pub(super) enum Storage {
    Global(Ident, Space),
    DynamicWorkgroup { align: u64 },
}

fn too_large(ir: &Body, op: Op) -> kopt_ir::Diagnostic {
    ir.error(op, format!("needs a buffer of more than {MAX_STATIC_BYTES} bytes, which is the limit"))
}

/// Replaces each `memref.global` of `module`.
pub(super) fn lower_globals(module: &mut Body) -> Result<Globals> {
    let mut globals = Globals::default();
    for op in module.find_all::<memref::Global>() {
        let name = op.sym_name(module);
        let ty = op.memref_type(module);
        let initial = op.initial_value(module);
        check_type(module, ty, module.loc(*op))?;
        let memref = ty.as_memref(module).expect("a verified global");
        let (stride, align) = size_and_align(module, memref.element);
        let size = ty.element_count(module).and_then(|count| count.checked_mul(stride));
        let size = size.filter(|&size| size <= MAX_STATIC_BYTES).ok_or_else(|| too_large(module, *op))?;
        let data = initial.filter(|&value| *value.kind(module) != AttrKind::Unit);
        let space = match space_of(module, memref).expect("a checked type") {
            _ if memref.layout.is_some() => return Err(module.error(op, "needs the identity layout")),
            Space::Private => return Err(module.error(op, "cannot be in private memory")),
            Space::Workgroup if data.is_some() => {
                return Err(module.error(op, "cannot give workgroup memory an initial value"));
            }
            // Upstream's name for dynamic workgroup memory is a declared buffer of no elements.
            Space::Workgroup if size == 0 && initial.is_none() => None,
            Space::Generic => Some(Space::Global),
            space => Some(space),
        };
        let bytes = data.map(|data| {
            memref::initial_bytes(module, ty, data)
                .ok_or_else(|| module.error(op, "has an initial value whose data is missing"))
        });
        let bytes = bytes.transpose()?;
        let align = op.alignment(module).unwrap_or(1).max(align);
        if let Some(space) = space {
            let b = &mut Builder::before(module, op);
            let global = mem::Global::create(b, name, space, size, align);
            let is_constant = op.is_constant(b);
            let visibility = op.sym_visibility(b);
            global.set_bytes(b, bytes.as_deref());
            global.set_read_only(b, is_constant && space != Space::Workgroup);
            global.set_external(b, initial.is_none() && space != Space::Workgroup);
            global.set_sym_visibility(b, visibility);
        }
        globals.insert(
            name,
            space.map_or(Storage::DynamicWorkgroup { align }, |space| Storage::Global(name, space)),
        );
        module.erase(*op);
    }
    Ok(globals)
}

impl Lowering<'_> {
    /// The result of `op`, if that is memory which no operand refers to, or not with those elements.
    pub(super) fn storage(&mut self, c: &mut Converter, op: Op) -> Result<Option<Descriptor>> {
        if let Some(op) = c.cast(op) {
            return Ok(Some(reallocate(c, op)));
        }
        if let Some(op) = c.cast(op) {
            return regroup(c, op).map(Some);
        }
        if c.is::<memref::Alloc>(op) || c.is::<memref::Alloca>(op) {
            return self.allocate(c, op).map(Some);
        }
        let storage = match c.cast::<memref::GetGlobal>(op).map(|get| get.name(c)) {
            Some(name) => {
                *self.globals.get(&name).ok_or_else(|| c.error(op, "names a global of another module"))?
            }
            None if c.is::<gpu::DynamicSharedMemory>(op) => Storage::DynamicWorkgroup { align: 1 },
            None => return Ok(None),
        };
        let base = match storage {
            Storage::Global(name, space) => {
                let ty = space.ptr(c);
                mem::AddressOf::build(c, name, ty)
            }
            Storage::DynamicWorkgroup { align } => mem::DynamicWorkgroup::aligned(c, align),
        };
        // Nothing reads the size of dynamic workgroup memory, as that has been refused.
        let sizes = shape_of(c, c.result(op)).iter().map(|&size| Extent::Static(size.max(0))).collect();
        Ok(Some(Descriptor::dense(c, base, sizes)))
    }

    fn allocate(&mut self, b: &mut Builder, op: Op) -> Result<Descriptor> {
        let ty = type_of(b, b.result(op)).clone();
        let sizes = extents(shape_of(b, b.result(op)), b.operand_group(op, 0));
        let (stride, align) = size_and_align(b, ty.element);
        let fits = |count: u64| count.checked_mul(stride).is_some_and(|bytes| i64::try_from(bytes).is_ok());
        if b.operand_group(op, 0).is_empty() && !b.ty(b.result(op)).element_count(b).is_some_and(fits) {
            return Err(too_large(b, op));
        }
        // The base is not known yet, and nothing reads it before it is.
        let sizes = of_indices(b, sizes);
        let unknown = b.result(op);
        let mut view = Descriptor::dense(b, unknown, sizes);
        let count = match ty.layout {
            None => {
                view.sizes.first().map_or(Extent::Static(1), |&first| multiply(b, first, view.strides[0]))
            }
            Some(_) => {
                (view.offset, view.strides) = given_layout(b, op)?;
                let last: Extents = view.sizes.iter().map(|&size| add(b, size, Extent::Static(-1))).collect();
                let last = view.position(b, &last);
                add(b, last, Extent::Static(1))
            }
        };
        let bytes = multiply(b, count, Extent::Static(stride as i64));
        let align =
            b.named_attr(op, "alignment").and_then(|attr| attr.as_int(b)?.to_u64()).unwrap_or(1).max(align);
        let limited = |size: i64| {
            Some(size.max(0) as u64).filter(|&size| size <= MAX_STATIC_BYTES).ok_or_else(|| too_large(b, op))
        };
        let space = space_of(b, &ty).expect("a checked type");
        // A slot is the same in every iteration of a loop. A buffer that may be carried into the next one
        // becomes an object, which `eliminate-allocations` makes a slot again where that is safe.
        let is_slot = b.is::<memref::Alloca>(op) && !may_outlive_an_iteration(b, op);
        view.base = match (space, bytes, is_slot) {
            (Space::Private, ..) if may_outlive_an_iteration(b, op) => {
                return Err(b.error(
                    op,
                    "makes private memory that may be carried into the next iteration of a loop",
                ));
            }
            (Space::Workgroup, Extent::Static(size), _) => {
                let size = limited(size)?;
                let owner = b.symbol_name(b.root()).expect("a function").as_str(b);
                let name = self.symbols.fresh_name(b, &format!("{owner}_shared{}", self.shared.len()));
                self.shared.push(Shared { name, size, align });
                let ty = Space::Workgroup.ptr(b);
                mem::AddressOf::build(b, name, ty)
            }
            (Space::Private, Extent::Static(size), _) | (Space::Generic, Extent::Static(size), true) => {
                let size = limited(size)?;
                mem::Alloca::build(b, size, align)
            }
            (Space::Generic | Space::Global, ..) => {
                let bytes = value(b, bytes);
                aligned_object(b, bytes, align)
            }
            (Space::Constant | Space::Param, ..) => {
                return Err(b.error(op, "cannot allocate constant memory"));
            }
            (space, ..) => {
                return Err(b.error(op, format!("needs a static size in {} memory", space.keyword())));
            }
        };
        Ok(view)
    }
}

/// Whether the buffer that `op` allocates outside the entry block, or a view of it, is passed to a terminator.
fn may_outlive_an_iteration(ir: &Body, op: Op) -> bool {
    if Some(ir.block_of(op)) == ir.entry() {
        return false;
    }
    let mut pending = vec![ir.result(op)];
    let mut seen = FxHashSet::default();
    while let Some(buffer) = pending.pop() {
        for user in ir.users(buffer).filter(|&user| seen.insert(user)) {
            if ir.has(user, Traits::TERMINATOR) {
                return true;
            }
            pending.extend(ir.results(user).iter().filter(|&result| ir.ty(result).as_memref(ir).is_some()));
        }
    }
    false
}

/// A new object of `bytes` at a multiple of `align`, which may be more than `mem.new` guarantees.
fn aligned_object(b: &mut Builder, bytes: Value, align: u64) -> Value {
    const GUARANTEED: u64 = 16;
    if align <= GUARANTEED {
        return mem::New::build(b, bytes);
    }
    let padded = b.addi(bytes, (align - GUARANTEED) as i64);
    let object = mem::New::build(b, padded);
    b.align_up(object, align)
}

/// The same memory with other elements.
fn regroup(c: &mut Converter, op: vector::TypeCast) -> Result<Descriptor> {
    if !op.keeps_places(c) {
        return Err(c.error(op, "needs rows of a power of two of bytes, as those of a vector element are"));
    }
    let base = c.part(op.memref(c));
    let sizes = extents(shape_of(c, op.result(c)), &[]);
    Ok(Descriptor::dense(c, base, sizes))
}

/// A new buffer that starts with as many of the old elements as fit.
fn reallocate(c: &mut Converter, op: memref::Realloc) -> Descriptor {
    let source = op.source(c);
    let result = op.result(c);
    let old = Descriptor::of(c, source);
    let sizes = extents(shape_of(c, result), op.size(c).as_slice());
    let sizes = of_indices(c, sizes);
    let (stride, align) = size_and_align(c, type_of(c, result).element);
    let [had, wanted] = [old.sizes[0], sizes[0]].map(|count| {
        let bytes = multiply(c, count, Extent::Static(stride as i64));
        value(c, bytes)
    });
    let asked = op.alignment(c).unwrap_or(1);
    let base = aligned_object(c, wanted, asked);
    let kept = c.minui(had, wanted);
    mem::Copy::build(c, old.base, base, kept, align, false);
    Descriptor::dense(c, base, sizes)
}

/// The offset and strides of the buffer that `op` allocates.
fn given_layout(b: &mut Builder, op: Op) -> Result<(Extent, Extents)> {
    let ty = type_of(b, b.result(op));
    let layout = memref::strided(b, ty).expect("a checked type");
    let symbols = b.operand_group(op, 1);
    let numbers: Vec<i64> = [layout.offset].into_iter().chain(layout.strides).collect();
    let is_map = ty.layout.is_some_and(|layout| matches!(layout.kind(b), AttrKind::AffineMap(_)));
    if is_map && (!symbols.is_empty() || numbers.contains(&kopt_ir::DYNAMIC))
        || numbers.iter().any(|&it| it < 0 && it != kopt_ir::DYNAMIC)
    {
        return Err(b.error(
            op,
            "needs a layout of strides that are not negative, and written as `strided` if dynamic",
        ));
    }
    let given = extents(&numbers, symbols);
    let given = of_indices(b, given);
    Ok((given[0], given[1..].into()))
}
