//! Where buffers come from: the heap, the stack and globals.

use kopt_ir::accept::{Any, AnyMemRef, Index, MemRef};
use kopt_ir::props::{Symbol, SymbolName};
use kopt_ir::text::{ImplicitTerminator, NameHints, Syntax};
use kopt_ir::{
    Attr, AttrKind, Body, Builder, Canonicalize, Context, DYNAMIC, Ident, MemRefType, Op, Result, Scope,
    Shape, Type, TypeKind, Value, Verify, VerifySymbols, op,
};

use super::{element_size, expect_extents, shape_of, type_of};
use crate::gpu::AddressSpace;
use crate::interfaces::Slot;
use crate::mem::Space;
use crate::scf::{expect_block, expect_yielded, replace_with_region};

/// The address space that the memory space of `ty` means, in any of its spellings.
#[doc(hidden)]
pub fn space_of(cx: &Context, ty: &MemRefType) -> Option<Space> {
    let Some(space) = ty.space else { return Some(Space::Generic) };
    let class = crate::spirv::storage_class(cx, space);
    Some(match (AddressSpace::of(cx, space), space.as_i64(cx), class) {
        (_, Some(0), _) => Space::Generic,
        (Some(AddressSpace::Global), ..)
        | (_, Some(1), _)
        | (.., Some("StorageBuffer" | "CrossWorkgroup")) => Space::Global,
        (Some(AddressSpace::Workgroup), ..) | (_, Some(3), _) | (.., Some("Workgroup")) => Space::Workgroup,
        (Some(AddressSpace::Private), ..) | (_, Some(5), _) | (.., Some("Function")) => Space::Private,
        (_, Some(4), _) => Space::Constant,
        _ => return None,
    })
}

/// Allocates an uninitialized buffer on the heap. It takes the dynamic sizes, then the dynamic
/// parts of the layout.
///
/// ```mlir
/// %buffer = memref.alloc(%n) : memref<?x4xf32>
/// ```
#[op("memref.alloc")]
#[format("`(` $sizes `)` (`` `[` $symbols^ `]`)? attr-dict `:` type($memref)")]
#[implements(Verify, Canonicalize, NameHints)]
pub struct Alloc {
    sizes: Operands<Index>,
    symbols: Operands<Index>,
    #[default]
    alignment: Property<Option<u64>>,
    #[effects(allocate)]
    memref: Output<MemRef>,
}

/// Allocates an uninitialized buffer on the stack, until the function, loop iteration or
/// `memref.alloca_scope` around it ends. One in workgroup space is shared by the workgroup.
///
/// ```mlir
/// %scratch = memref.alloca() : memref<8xf32>
/// ```
#[op("memref.alloca")]
#[format("`(` $sizes `)` (`` `[` $symbols^ `]`)? attr-dict `:` type($memref)")]
#[implements(Verify, Canonicalize, Slot, NameHints)]
pub struct Alloca {
    sizes: Operands<Index>,
    symbols: Operands<Index>,
    #[default]
    alignment: Property<Option<u64>>,
    #[effects(allocate)]
    memref: Output<MemRef>,
}

/// Checks that an alignment, if there is one, is a power of two.
pub(crate) fn verify_alignment(ir: &Body, op: Op, alignment: Option<u64>) -> Result<()> {
    match alignment {
        Some(bytes) if !bytes.is_power_of_two() => {
            Err(ir.error(op, format!("alignment {bytes} is not a power of 2")))
        }
        _ => Ok(()),
    }
}

/// Checks that `op` is given the `sizes` and the `symbols` of the layout that the type of its first result leaves open.
pub(crate) fn verify_allocation(ir: &Body, op: Op, sizes: &[Value], symbols: &[Value]) -> Result<()> {
    let memref = ir.results(op).at(0);
    expect_extents(ir, op, "size", shape_of(ir, memref), sizes)?;
    let wanted = match type_of(ir, memref).layout.map(|layout| layout.kind(ir)) {
        Some(AttrKind::Strided(layout)) => {
            layout.strides.iter().chain([&layout.offset]).filter(|&&it| it == DYNAMIC).count()
        }
        Some(AttrKind::AffineMap(map)) => map.symbols as usize,
        _ => 0,
    };
    match symbols.len() {
        given if given == wanted => Ok(()),
        given => Err(ir.error(op, format!("expected {wanted} symbol operands for its layout, got {given}"))),
    }
}

impl Verify for Alloc {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_allocation(ir, *self, self.sizes(ir), self.symbols(ir))?;
        verify_alignment(ir, *self, self.alignment(ir).filter(|&bytes| bytes != 0))
    }
}

impl Verify for Alloca {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_allocation(ir, *self, self.sizes(ir), self.symbols(ir))?;
        verify_alignment(ir, *self, self.alignment(ir).filter(|&bytes| bytes != 0))
    }
}

impl Slot for Alloca {
    fn elements(&self, ir: &Body) -> Option<(Type, u64)> {
        let ty = type_of(ir, self.memref(ir));
        // Under another layout, two positions may be one element.
        (ty.layout.is_none() && space_of(ir, ty) != Some(Space::Workgroup))
            .then_some((ty.element, ir.ty(self.memref(ir)).element_count(ir)?))
    }

    fn build_element(&self, b: &mut Builder) -> Value {
        let one = MemRefType { shape: Some(Shape::new()), ..type_of(b, self.memref(b)).clone() };
        let one = Type::new(b, TypeKind::MemRef(one));
        Self::build(b, &[], &[], one)
    }
}

/// Frees a buffer that `memref.alloc` made.
#[op("memref.dealloc")]
#[format("$memref attr-dict `:` type($memref)")]
#[implements(Canonicalize)]
pub struct Dealloc {
    #[effects(free)]
    memref: Operand<AnyMemRef>,
}

/// Runs its region once; the stack buffers that it makes end with it.
#[op("memref.alloca_scope")]
#[family(ImplicitTerminator(AllocaScopeReturn::DEF))]
#[traits(NO_EFFECT, SINGLE_BLOCK, STACK_SCOPE, FORWARDS)]
#[implements(Syntax, Verify, Canonicalize)]
pub struct AllocaScope {
    results: Outputs<Any>,
    region: Region,
}

impl AllocaScope {
    /// Puts the ops of its region in its place, before which `b` stands.
    pub fn dissolve(self, b: &mut Builder) {
        replace_with_region(b, *self, self.region(b), &[]);
    }
}

impl Verify for AllocaScope {
    fn verify(self, ir: &Body) -> Result<()> {
        let end: AllocaScopeReturn = expect_block(ir, *self, self.region(ir), &[])?;
        expect_yielded(ir, *end, end.values(ir), &ir.result_types(*self))
    }
}

/// Ends a `memref.alloca_scope` with its results.
#[op("memref.alloca_scope.return")]
#[format("attr-dict ($values^ `:` type($values))?")]
#[traits(PURE, RETURN, FORWARDS)]
#[parent("memref.alloca_scope")]
pub struct AllocaScopeReturn {
    values: Operands<Any>,
}

/// A named buffer of static shape. Without a value it is only declared.
///
/// ```mlir
/// memref.global "private" constant @table : memref<2xi32> = dense<[3, 5]>
/// memref.global @tile : memref<64xf32, #gpu.address_space<workgroup>> = uninitialized
/// ```
#[op("memref.global")]
#[traits(SYMBOL)]
#[implements(Syntax, Verify)]
pub struct Global {
    sym_name: Property<SymbolName>,
    #[default]
    sym_visibility: Property<Option<Ident>>,
    #[name("type")]
    memref_type: Property<Type>,
    /// The elements, or `unit` for an uninitialized buffer.
    initial_value: Property<Option<Attr>>,
    /// Whether nothing writes to it.
    #[default]
    #[name("constant")]
    is_constant: Property<bool>,
    #[default]
    alignment: Property<Option<u64>>,
}

impl Verify for Global {
    fn verify(self, ir: &Body) -> Result<()> {
        let ty = self.memref_type(ir);
        if ty.as_memref(ir).is_none() || ty.shape(ir).is_none_or(|shape| shape.contains(&DYNAMIC)) {
            return Err(ir.error(self, "type should be a memref of static shape"));
        }
        let is_alike = |has: Type| has.shape(ir) == ty.shape(ir) && has.element(ir) == ty.element(ir);
        let fits = |value: Attr| {
            !matches!(value.kind(ir), AttrKind::TypedString(..)) && value.ty(ir).is_some_and(is_alike)
        };
        match self.initial_value(ir) {
            Some(value) if *value.kind(ir) != AttrKind::Unit && !fits(value) => Err(
                ir.error(self, "initial value should be a unit, or elements of the memref's shape and type")
            ),
            _ => verify_alignment(ir, *self, self.alignment(ir)),
        }
    }
}

/// The bytes of a buffer of type `ty` that holds `data`, without the zeros at their end; `None` if the data is
/// missing. The caller limits the size of the buffer.
#[doc(hidden)]
pub fn initial_bytes(ir: &Body, ty: Type, data: Attr) -> Option<Vec<u8>> {
    let element = ty.element(ir)?;
    let count = ty.element_count(ir)? as usize;
    let stride = element_size(ir, element)? as usize;
    let width = match crate::complex::part_type(ir, element) {
        Some(_) => stride,
        None => element.scalar_width()?.div_ceil(8) as usize,
    };
    let mut bytes = vec![0; count.checked_mul(stride)?];
    // A source of one element stands for all.
    let mut put = |position: usize, source: &[u8], index: usize| {
        let element =
            if source.len() == width { source } else { source.get(index * width..)?.get(..width)? };
        bytes.get_mut(position.checked_mul(stride)?..)?.get_mut(..width)?.copy_from_slice(element);
        Some(())
    };
    match data.kind(ir) {
        AttrKind::Dense(dense) if dense.data.iter().all(|&byte| byte == 0) => return Some(Vec::new()),
        AttrKind::Dense(dense) => (0..count).try_for_each(|index| put(index, &dense.data, index))?,
        AttrKind::Resource(resource) => {
            (0..count).try_for_each(|index| put(index, resource.blob.get()?.1, index))?
        }
        AttrKind::Sparse { indices, values, .. } => {
            let indices = indices.as_dense(ir)?;
            let values = values.as_dense(ir)?;
            let shape = ty.shape(ir)?;
            for index in 0..values.ty.element_count(ir)? as usize {
                let position = (index * shape.len()..).zip(shape).try_fold(0, |position, (at, &size)| {
                    Some(position * size as usize + indices.element(ir, at)?.to_u64()? as usize)
                });
                put(position?, &values.data, index)?;
            }
        }
        _ => return None,
    }
    bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
    Some(bytes)
}

/// The buffer of a `memref.global`.
///
/// ```mlir
/// %table = memref.get_global @table : memref<2xi32>
/// ```
#[op("memref.get_global")]
#[format("$name `:` type($result) attr-dict")]
#[traits(PURE)]
#[implements(VerifySymbols)]
pub struct GetGlobal {
    name: Property<Symbol>,
    result: Output<MemRef>,
}

impl VerifySymbols for GetGlobal {
    fn verify_symbols(&self, ir: &Body, scope: &Scope) -> Result<()> {
        let name = self.name(ir);
        let declared = scope
            .lookup(&[name])
            .and_then(|(module, op)| Some(module.cast::<Global>(op)?.memref_type(module)));
        let problem = match declared {
            Some(ty) if ty == ir.ty(self.result(ir)) => return Ok(()),
            Some(_) => "has a type other than that of the result",
            None => "does not reference a valid global memref",
        };
        Err(ir.error(*self, format!("'{}' {problem}", name.as_str(ir))))
    }
}
