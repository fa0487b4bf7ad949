//! Accesses of the lanes that a mask has set. The others touch no memory, and a read gives `pass_thru` for them.

use kopt_ir::accept::{Index, MemRef, Vector};
use kopt_ir::{
    Body, Builder, Canonicalize, ConditionalEffects, Effects, Op, Result, Rewrite, Type, Value, Values,
    Verify, constraints, op,
};

use super::masks::uniform_value;

use super::shape::dims_of;
use super::transfer::{effects_on_memrefs, verify_written};
use super::{LaneMask, Load, Ranked, Step, Store, is_masked, shape_of};
use crate::memref::{has_dense_rows, skip_forgetting, verify_alignment};

constraints! {
    pub Offsets "a vector of integers or indices" =
        |cx, ty| ty.as_vector(cx).is_some_and(|vector| vector.element.int_or_index_width().is_some());
}

macro_rules! loads {
    ($($(#[$meta:meta])* $op:ident $name:literal;)*) => {$(
        #[op($name)]
        $(#[$meta])*
        #[format(
            "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)"
        )]
        #[implements(Verify, Canonicalize)]
        pub struct $op {
            #[effects(read)]
            base: Operand<MemRef>,
            indices: Operands<Index>,
            mask: Operand<LaneMask>,
            pass_thru: Operand<Vector>,
            #[default]
            alignment: Property<Option<u64>>,
            #[same_type(pass_thru)]
            result: Output<Vector>,
        }
    )*};
}

loads! {
    /// `vector.load` under a mask.
    ///
    /// ```mlir
    /// %v = vector.maskedload %data[%i], %mask, %zeros : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    /// ```
    MaskedLoad "vector.maskedload";
    /// Reads consecutive elements into the lanes that are set.
    ExpandLoad "vector.expandload";
}

macro_rules! stores {
    ($($(#[$meta:meta])* $op:ident $name:literal;)*) => {$(
        #[op($name)]
        $(#[$meta])*
        #[format("$base `[` $indices `]` `,` $mask `,` $value attr-dict `:` type($base) `,` type($mask) `,` type($value)")]
        #[implements(Verify, Canonicalize)]
        pub struct $op {
            #[effects(write)]
            base: Operand<MemRef>,
            indices: Operands<Index>,
            mask: Operand<LaneMask>,
            value: Operand<Vector>,
            #[default]
            alignment: Property<Option<u64>>,
        }
    )*};
}

stores! {
    /// `vector.store` under a mask.
    MaskedStore "vector.maskedstore";
    /// Writes the lanes that are set to consecutive elements.
    CompressStore "vector.compressstore";
}

/// Reads into each lane the element that lies its offset, which is signed, after the one at `indices`.
///
/// ```mlir
/// %v = vector.gather %table[%zero] [%where], %mask, %zeros
///     : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
/// ```
#[op("vector.gather")]
#[format(
    "$base `[` $indices `]` ` ` `[` $offsets `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) `,` type($offsets) `,` type($mask) `,` type($pass_thru) `into` type($result)"
)]
#[implements(Verify, Canonicalize, ConditionalEffects)]
pub struct Gather {
    #[effects(read)]
    base: Operand<Ranked>,
    indices: Operands<Index>,
    offsets: Operand<Offsets>,
    mask: Operand<LaneMask>,
    pass_thru: Operand<Vector>,
    #[default]
    alignment: Property<Option<u64>>,
    #[same_type(pass_thru)]
    result: Output<Vector>,
}

/// Writes the elements that `vector.gather` would read, first lane first. On a tensor, it gives a new one.
#[op("vector.scatter")]
#[format(
    "$base `[` $indices `]` ` ` `[` $offsets `]` `,` $mask `,` $value attr-dict `:` type($base) `,` type($offsets) `,` type($mask) `,` type($value) (`->` type($result)^)?"
)]
#[implements(Verify, Canonicalize, ConditionalEffects)]
pub struct Scatter {
    #[effects(write)]
    base: Operand<Ranked>,
    indices: Operands<Index>,
    offsets: Operand<Offsets>,
    mask: Operand<LaneMask>,
    value: Operand<Vector>,
    #[default]
    alignment: Property<Option<u64>>,
    result: OptionalOutput<Ranked>,
}

effects_on_memrefs!(Gather, Scatter);

/// Which element belongs to a lane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Addressing {
    /// The one at its coordinates.
    Box,
    /// The next one that no earlier lane has taken.
    Packed,
    /// The one at its entry of this vector.
    Offsets(Value),
}

/// What all the ops above have.
pub struct MaskedAccess {
    /// The memref or tensor.
    pub base: Value,
    /// Where the access starts.
    pub indices: Values,
    /// Which element belongs to a lane.
    pub addressing: Addressing,
    /// The lanes that take part.
    pub mask: Value,
    /// What is written, or what a read gives for the other lanes.
    pub vector: Value,
    /// Whether it writes.
    pub writes: bool,
}

impl MaskedAccess {
    /// The parts of `op`, if it is one of the ops above.
    pub fn of(ir: &Body, op: Op) -> Option<Self> {
        let addressing = if ir.is::<MaskedLoad>(op) || ir.is::<MaskedStore>(op) {
            Addressing::Box
        } else if ir.is::<ExpandLoad>(op) || ir.is::<CompressStore>(op) {
            Addressing::Packed
        } else if ir.is::<Gather>(op) || ir.is::<Scatter>(op) {
            Addressing::Offsets(ir.operand_group(op, 2)[0])
        } else {
            return None;
        };
        let &[base, .., mask, vector] = ir.operands(op) else { return None };
        let writes = ir.op_def(op).effects.contains(Effects::WRITE);
        Some(Self { base, indices: ir.operand_group(op, 1).into(), addressing, mask, vector, writes })
    }
}

fn verify_access(ir: &Body, op: Op, alignment: Option<u64>) -> Result<()> {
    let MaskedAccess { base, indices, addressing, mask, vector, writes } =
        MaskedAccess::of(ir, op).expect("an access");
    verify_alignment(ir, op, alignment)?;
    if writes {
        verify_written(ir, op, base)?;
    }
    let problem = match addressing {
        _ if ir.ty(base).element(ir) != Some(ir.ty(vector).scalar(ir)) => {
            "expects base and vector to have one element type"
        }
        _ if ir.ty(base).shape(ir).map(<[_]>::len) != Some(indices.len()) => {
            "expects an index for each dimension of its base"
        }
        _ if shape_of(ir, mask) != shape_of(ir, vector) => "expects a mask of the shape of the vector",
        _ if alignment.is_some() && ir.ty(base).as_memref(ir).is_none() => {
            "has an alignment, which a tensor cannot have"
        }
        Addressing::Offsets(offsets) if shape_of(ir, offsets) != shape_of(ir, vector) => {
            "expects offsets of the shape of the vector"
        }
        Addressing::Packed if dims_of(ir, mask).iter().any(|&(_, is_scalable)| is_scalable) => {
            "expects a mask of a fixed size"
        }
        _ => return Ok(()),
    };
    Err(ir.error(op, problem))
}

macro_rules! hooks {
    ($($op:ty),*) => {$(
        impl Verify for $op {
            fn verify(self, ir: &Body) -> Result<()> {
                verify_access(ir, *self, self.alignment(ir))
            }
        }

        impl Canonicalize for $op {
            fn canonicalize(self, b: &mut Builder) -> bool {
                !is_masked(b, *self)
                    && (b.apply(*self, no_lane) || b.apply(*self, simpler_access) || b.apply(*self, skip_forgetting))
            }
        }
    )*};
}

hooks!(MaskedLoad, ExpandLoad, Gather, MaskedStore, CompressStore, Scatter);

fn no_lane(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let access = MaskedAccess::of(ir, op)?;
    let results =
        Values::from_elem(if access.writes { access.base } else { access.vector }, ir.results(op).len());
    (!uniform_value(ir, access.mask)?).then_some(move |b: &mut Builder| b.replace(op, &results))
}

/// Whether each lane of `offsets` holds its own number.
fn counts_up(ir: &Body, offsets: Value) -> Option<bool> {
    let lanes = ir.ty(offsets).lanes(ir)?;
    if ir.def::<Step>(offsets).is_some() {
        return Some(true);
    }
    let numbers = ir.constant(offsets)?.as_dense(ir)?;
    Some((0..lanes).all(|lane| numbers.element(ir, lane).and_then(|bits| bits.to_i64()) == Some(lane as i64)))
}

/// Offsets that count up are a box, and a box whose lanes are all set needs no mask.
fn simpler_access(op: Op, ir: &Body) -> Option<impl Rewrite + use<>> {
    let MaskedAccess { base, indices, addressing, mask, vector, writes } = MaskedAccess::of(ir, op)?;
    let ty: Type = ir.ty(vector);
    let rank = shape_of(ir, vector).len();
    let keeps_mask = match addressing {
        Addressing::Offsets(offsets) => counts_up(ir, offsets)?.then_some(true)?,
        Addressing::Packed if rank > 1 => return None,
        _ => uniform_value(ir, mask)?.then_some(false)?,
    };
    (has_dense_rows(ir, base) && rank <= indices.len()).then_some(move |b: &mut Builder| {
        let new = match (writes, keeps_mask) {
            (false, false) => *Load::create(b, base, &indices, ty),
            (false, true) => *MaskedLoad::create(b, base, &indices, mask, vector),
            (true, false) => *Store::create(b, vector, base, &indices),
            (true, true) => *MaskedStore::create(b, base, &indices, mask, vector),
        };
        let results = b.results(new).to_vec();
        b.replace(op, &results);
    })
}
