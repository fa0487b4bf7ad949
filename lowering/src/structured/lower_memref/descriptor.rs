//! What stands for a memref: its base pointer, and an `i64` for each number that its type leaves open.

use kopt_dialects::arith::{IntBinary, Overflow};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::memref::{self, Extent, Extents, space_of};
use kopt_dialects::{Build, complex};
use kopt_ir::rewrite::Converter;
use kopt_ir::smallvec::{SmallVec, smallvec};
use kopt_ir::{
    Body, Builder, Code, Context, DYNAMIC, Diagnostic, Loc, MemRefType, Result, Type, Value, Values,
};

/// How many dimensions a memref of unknown rank has room for.
const MAX_UNKNOWN_RANK: usize = 8;

/// No target has an access that needs more alignment, and `mem.new` gives no more.
pub(super) const MAX_ALIGN: u64 = 16;

/// A number that travels with the base pointer.
#[derive(Clone, Copy)]
pub(super) enum Field {
    Rank,
    Offset,
    Size(usize),
    Stride(usize),
}

/// The numbers that `ty` leaves open. Row-major strides follow from the sizes.
pub(super) fn fields(cx: &Context, ty: &MemRefType) -> SmallVec<[Field; 8]> {
    let (Some(shape), Some(layout)) = (&ty.shape, memref::strided(cx, ty)) else {
        let dims = (0..MAX_UNKNOWN_RANK).map(Field::Size).chain((0..MAX_UNKNOWN_RANK).map(Field::Stride));
        return [Field::Rank, Field::Offset].into_iter().chain(dims).collect();
    };
    let sizes = (0..shape.len()).filter(|&dim| shape[dim] == DYNAMIC).map(Field::Size);
    let strides = (0..shape.len())
        .filter(|&dim| ty.layout.is_some() && layout.strides[dim] == DYNAMIC)
        .map(Field::Stride);
    (layout.offset == DYNAMIC).then_some(Field::Offset).into_iter().chain(sizes).chain(strides).collect()
}

/// Refuses `ty` if it is a memref that has no descriptor.
pub(super) fn check_type(cx: &Context, ty: Type, loc: Loc) -> Result<()> {
    let problem = match ty.as_memref(cx) {
        Some(memref) if space_of(cx, memref).is_none() => {
            "its memory space is not global, workgroup, constant or private"
        }
        Some(memref)
            if memref::element_size(cx, memref.element).is_none()
                || complex::part_type(cx, memref.element).is_some_and(|part| !part.is_float()) =>
        {
            "its elements are not numbers or vectors"
        }
        Some(memref) if memref.shape.is_some() && memref::strided(cx, memref).is_none() => {
            "its layout is not strided"
        }
        _ => return Ok(()),
    };
    Err(Diagnostic::error(loc, format!("'{}' is not supported: {problem}", ty.display(cx)))
        .with_code(Code::Legalize))
}

/// Refuses `cast` if it is between an unknown rank and one that a descriptor has no room for.
pub(super) fn check_cast(ir: &Body, cast: memref::Cast) -> Result<()> {
    let sides = [cast.source(ir), cast.result(ir)];
    if sides.iter().any(|&side| memref::type_of(ir, side).shape.is_none())
        && sides.iter().any(|&side| memref::shape_of(ir, side).len() > MAX_UNKNOWN_RANK)
    {
        return Err(ir.error(cast, format!("hides a rank above {MAX_UNKNOWN_RANK}, which is the limit")));
    }
    Ok(())
}

/// The `i64` that `extent` is.
pub(super) fn value(b: &mut Builder, extent: Extent) -> Value {
    match extent {
        Extent::Static(number) => b.int(Type::I64, number),
        Extent::Dynamic(value) => value,
    }
}

/// An operand of type `index` as an `i64`.
pub(super) fn of_index(b: &mut Builder, index: Value) -> Extent {
    b.const_i64(index).map_or_else(|| Extent::Dynamic(b.sext(index, Type::I64)), Extent::Static)
}

/// The list `extents`, whose values have the type `index`, with `i64` values.
pub(super) fn of_indices(b: &mut Builder, extents: Extents) -> Extents {
    extents
        .into_iter()
        .map(|extent| if let Extent::Dynamic(index) = extent { of_index(b, index) } else { extent })
        .collect()
}

/// Positions within one buffer cannot overflow; saying so lets a back end fold them into addresses.
fn exact(b: &mut Builder, kind: IntBinary, lhs: Extent, rhs: Extent) -> Extent {
    let (lhs, rhs) = (value(b, lhs), value(b, rhs));
    let op = b.build_plain(kind.def(), &[lhs, rhs], &[Type::I64]);
    Overflow::NSW.apply(b, op);
    Extent::Dynamic(b.result(op))
}

pub(super) fn add(b: &mut Builder, lhs: Extent, rhs: Extent) -> Extent {
    match (lhs, rhs) {
        (Extent::Static(lhs), Extent::Static(rhs)) => Extent::Static(lhs.wrapping_add(rhs)),
        (Extent::Static(0), other) | (other, Extent::Static(0)) => other,
        _ => exact(b, IntBinary::AddI, lhs, rhs),
    }
}

pub(super) fn multiply(b: &mut Builder, lhs: Extent, rhs: Extent) -> Extent {
    match (lhs, rhs) {
        (Extent::Static(lhs), Extent::Static(rhs)) => Extent::Static(lhs.wrapping_mul(rhs)),
        (Extent::Static(0), _) | (_, Extent::Static(0)) => Extent::Static(0),
        (Extent::Static(1), other) | (other, Extent::Static(1)) => other,
        _ => exact(b, IntBinary::MulI, lhs, rhs),
    }
}

/// The strides of dimensions of these `sizes` that follow each other in memory, the last `step` apart.
pub(super) fn dense_strides(b: &mut Builder, sizes: &[Extent], step: Extent) -> Extents {
    let mut strides: Extents = smallvec![step; sizes.len()];
    for dim in (1..sizes.len()).rev() {
        strides[dim - 1] = multiply(b, strides[dim], sizes[dim]);
    }
    strides
}

/// A memref taken apart. Its dynamic extents have the type `i64`, and count elements.
pub(super) struct Descriptor {
    pub base: Value,
    pub rank: Extent,
    pub offset: Extent,
    pub sizes: Extents,
    pub strides: Extents,
}

impl Descriptor {
    /// A row-major buffer that starts at `base`.
    pub(super) fn dense(b: &mut Builder, base: Value, sizes: Extents) -> Self {
        let strides = dense_strides(b, &sizes, Extent::Static(1));
        Self { base, rank: Extent::Static(sizes.len() as i64), offset: Extent::Static(0), sizes, strides }
    }

    /// What the old value `memref` has become.
    pub(super) fn of(c: &mut Converter, memref: Value) -> Self {
        let ty = memref::type_of(c, memref).clone();
        let parts = c.parts(memref);
        let fixed = |numbers: &[i64]| numbers.iter().copied().map(Extent::Static).collect::<Extents>();
        let shape = ty.shape.as_deref().unwrap_or(&[0; MAX_UNKNOWN_RANK]);
        let layout = memref::strided(c, &ty);
        let (offset, strides) =
            layout.map_or((0, fixed(shape)), |layout| (layout.offset, fixed(&layout.strides)));
        let rank = Extent::Static(shape.len() as i64);
        let mut all =
            Self { base: parts[0], rank, offset: Extent::Static(offset), sizes: fixed(shape), strides };
        for (field, &part) in fields(c, &ty).into_iter().zip(&parts[1..]) {
            *match field {
                Field::Rank => &mut all.rank,
                Field::Offset => &mut all.offset,
                Field::Size(dim) => &mut all.sizes[dim],
                Field::Stride(dim) => &mut all.strides[dim],
            } = Extent::Dynamic(part);
        }
        if ty.shape.is_some() && ty.layout.is_none() { Self::dense(c, all.base, all.sizes) } else { all }
    }

    /// The parts of this memref under the type `ty`.
    pub(super) fn pack(&self, b: &mut Builder, ty: Type) -> Values {
        let ty = ty.as_memref(b).expect("a memref").clone();
        let base = match space_of(b, &ty).expect("a checked type") {
            space if Space::of(b, self.base) == Some(space) => self.base,
            space => {
                let generic = b.cast_ptr(self.base, Space::Generic);
                b.cast_ptr(generic, space)
            }
        };
        let number = |field| match field {
            Field::Rank => Some(self.rank),
            Field::Offset => Some(self.offset),
            Field::Size(dim) => self.sizes.get(dim).copied(),
            Field::Stride(dim) => self.strides.get(dim).copied(),
        };
        let numbers =
            fields(b, &ty).into_iter().map(|field| value(b, number(field).unwrap_or(Extent::Static(0))));
        [base].into_iter().chain(numbers).collect()
    }

    /// How many elements after the base the one at `indices` is.
    pub(super) fn position(&self, b: &mut Builder, indices: &[Extent]) -> Extent {
        indices.iter().zip(&self.strides).fold(self.offset, |position, (&index, &stride)| {
            let step = multiply(b, index, stride);
            add(b, position, step)
        })
    }

    /// The address of the element of type `element` at `indices`.
    pub(super) fn address(&self, b: &mut Builder, element: Type, indices: &[Extent]) -> Value {
        let position = self.position(b, indices);
        let size = size_and_align(b, element).0;
        match multiply(b, position, Extent::Static(size as i64)) {
            Extent::Static(0) => self.base,
            bytes => {
                let bytes = value(b, bytes);
                mem::Offset::build(b, self.base, bytes, true)
            }
        }
    }
}

/// The bytes from one element of a checked memref to the next, and what the address of each is a multiple of.
pub(super) fn size_and_align(cx: &Context, element: Type) -> (u64, u64) {
    let size = memref::element_size(cx, element).expect("a checked type");
    (size, 1 << size.trailing_zeros().min(MAX_ALIGN.ilog2()))
}
