//! Moving a box that may hang over the edge of its memref, and whose dimensions may be permuted or repeated.

use kopt_ir::accept::{Any, Index, Vector};
use kopt_ir::props::Array;
use kopt_ir::text::{ParsedOp, Parser, Printer, Syntax, ValueName};
use kopt_ir::{
    AffineExpr, AffineMap, Attr, Body, Canonicalize, ConditionalEffects, Context, Effects, Fold, Op, Result,
    Speculation, Type, TypeKind, Value, Values, Verify, constraints, op,
};

use super::LaneMask;
use super::shape::{Dims, UNIT, dims_of_type, vector_type};
use crate::memref::element_type;

constraints! {
    pub Ranked "a ranked memref or tensor" = |cx, ty| ty.as_vector(cx).is_none() && ty.shape(cx).is_some();
}

/// Reads the box that starts at `indices`. Lanes that are masked, or lie beyond the memref, are `padding`.
///
/// ```mlir
/// %tile = vector.transfer_read %matrix[%i, %j], %zero {in_bounds = [true, false]} : memref<?x?xf32>, vector<4x8xf32>
/// ```
#[op("vector.transfer_read")]
#[implements(Syntax, Verify, Fold, Canonicalize, ConditionalEffects, Speculation)]
pub struct TransferRead {
    #[effects(read)]
    base: Operand<Ranked>,
    indices: Operands<Index>,
    #[type_from(base, element_type)]
    padding: Operand<Any>,
    /// Its dimensions are those of the memref along which the box lies, in their order.
    mask: OptionalOperand<LaneMask>,
    /// For each dimension of the vector: that of the memref along which it lies, or 0 if it repeats one element.
    permutation_map: Property<AffineMap>,
    /// For each dimension of the vector: whether it is known not to reach beyond the memref.
    in_bounds: Property<Array>,
    result: Output<Vector>,
}

/// Writes the lanes that `vector.transfer_read` would read from the memref. On a tensor, it gives a new one.
#[op("vector.transfer_write")]
#[implements(Syntax, Verify, Fold, Canonicalize, ConditionalEffects)]
pub struct TransferWrite {
    value: Operand<Vector>,
    #[effects(write)]
    base: Operand<Ranked>,
    indices: Operands<Index>,
    mask: OptionalOperand<LaneMask>,
    permutation_map: Property<AffineMap>,
    in_bounds: Property<Array>,
    result: OptionalOutput<Ranked>,
}

/// What both kinds of transfer have.
#[derive(Clone, PartialEq, Eq)]
pub struct Transfer {
    /// The memref or tensor.
    pub base: Value,
    /// Where the box starts.
    pub indices: Values,
    /// The type of the vector.
    pub ty: Type,
    /// For each dimension of the box: that of the base along which it lies, if any.
    pub along: Vec<Option<usize>>,
    /// For each dimension of the box: whether it is known to end within the base.
    pub in_bounds: Vec<bool>,
    /// The op's own mask.
    pub mask: Option<Value>,
}

impl Transfer {
    /// The parts of `op`, if it is a transfer.
    pub fn of(ir: &Body, op: Op) -> Option<Self> {
        let (base, indices, vector, mask, map, in_bounds) = match ir.cast::<TransferRead>(op) {
            Some(op) => (
                op.base(ir),
                op.indices(ir),
                op.result(ir),
                op.mask(ir),
                op.permutation_map(ir),
                op.in_bounds(ir),
            ),
            None => {
                let op = ir.cast::<TransferWrite>(op)?;
                (
                    op.base(ir),
                    op.indices(ir),
                    op.value(ir),
                    op.mask(ir),
                    op.permutation_map(ir),
                    op.in_bounds(ir),
                )
            }
        };
        let along = map.results.iter().map(AffineExpr::as_dim).collect();
        let in_bounds = in_bounds.iter().map(|&flag| flag == Attr::bool(ir, true)).collect();
        Some(Self { base, indices: indices.into(), ty: ir.ty(vector), along, in_bounds, mask })
    }

    /// The dimensions of the vector that a mask has, in its order.
    pub fn mask_order(&self) -> Vec<usize> {
        mask_order(&self.along)
    }

    pub(super) fn mask_dims(&self, cx: &Context) -> Dims {
        mask_dims(cx, self.ty, &self.along)
    }
}

fn mask_order(along: &[Option<usize>]) -> Vec<usize> {
    let mut order: Vec<_> = (0..along.len()).filter(|&dim| along[dim].is_some()).collect();
    order.sort_by_key(|&dim| along[dim]);
    order
}

fn mask_dims(cx: &Context, vector: Type, along: &[Option<usize>]) -> Dims {
    let all = dims_of_type(cx, vector);
    let mut dims: Dims = mask_order(along).into_iter().filter_map(|dim| all.get(dim).copied()).collect();
    dims.resize(dims.len().max(1), UNIT);
    dims
}

/// The map that lays a vector along the last dimensions of the base, if that has enough.
fn minor_identity(cx: &Context, base: Type, vector: Type) -> Option<AffineMap> {
    let rank = base.shape(cx)?.len();
    if rank == 0 && vector.shape(cx)? == [1] && base.element(cx)?.as_vector(cx).is_none() {
        return Some(AffineMap { dims: 0, symbols: 0, results: vec![AffineExpr::Constant(0)] });
    }
    let outer = vector.shape(cx)?.len().checked_sub(dims_of_type(cx, base.element(cx)?).len())?;
    Some(AffineMap::projection(rank, rank.checked_sub(outer)?..rank))
}

fn verify_transfer(ir: &Body, op: Op, map: &AffineMap, flags: &[Attr]) -> Result<()> {
    let transfer = Transfer::of(ir, op).expect("a transfer");
    let rank = ir.ty(transfer.base).shape(ir).unwrap_or_default().len();
    let element = ir.ty(transfer.base).element(ir).expect("a shaped type");
    let inner = dims_of_type(ir, element).len();
    let row_bits = |ty: Type| {
        let lanes = dims_of_type(ir, ty).last().map_or(1, |&(size, _)| size);
        i128::from(ty.scalar(ir).scalar_width().unwrap_or(64)) * i128::from(lanes)
    };
    let mut laid = map.clone();
    laid.results.retain(|result| result.as_constant() != Some(0));
    let problem = if transfer.indices.len() != rank {
        "expects an index for each dimension of its base"
    } else if row_bits(transfer.ty).checked_rem(row_bits(element)) != Some(0) {
        "expects a row of the vector to be as wide as a whole number of elements"
    } else if map.results.len() + inner != dims_of_type(ir, transfer.ty).len() {
        "expects its permutation_map to have a result for each dimension of the vector that an element lacks"
    } else if map.symbols != 0 || map.dims as usize != rank {
        "expects its permutation_map to take the dimensions of its base, and no symbols"
    } else if laid.as_projection().is_none() {
        "expects each result of its permutation_map to be 0 or another dimension"
    } else if flags.len() != map.results.len() || flags.iter().any(|flag| flag.ty(ir) != Some(Type::I1)) {
        "expects in_bounds to have a flag for each result of its permutation_map"
    } else if transfer.mask.is_some() && element.as_vector(ir).is_some() {
        "does not support masks with vector element type"
    } else if transfer.mask.is_some_and(|mask| dims_of_type(ir, ir.ty(mask)) != transfer.mask_dims(ir)) {
        "expects its mask to have the shape of the box in the base"
    } else if ir.attr(op, "masked").is_some() {
        "has the attribute 'masked', which 'in_bounds' has replaced"
    } else {
        return Ok(());
    };
    Err(ir.error(op, problem))
}

impl Verify for TransferRead {
    fn verify(self, ir: &Body) -> Result<()> {
        if ir.ty(self.padding(ir)).scalar(ir).scalar_width().is_none()
            && !matches!(ir.ty(self.padding(ir)).kind(ir), TypeKind::Dialect(_) | TypeKind::Vector(_))
        {
            return Err(ir.error(self, "expects elements that a vector can hold"));
        }
        verify_transfer(ir, *self, self.permutation_map(ir), self.in_bounds(ir))
    }
}

/// Checks that `op`, which writes to `base`, gives a new tensor exactly if that is one.
pub(super) fn verify_written(ir: &Body, op: Op, base: Value) -> Result<()> {
    let tensor = ir.ty(base).as_memref(ir).is_none().then(|| ir.ty(base));
    if *ir.result_types(op) == *tensor.as_slice() {
        return Ok(());
    }
    Err(ir.error(op, "expects a result of the type of its base if that is a tensor, and else none"))
}

impl Verify for TransferWrite {
    fn verify(self, ir: &Body) -> Result<()> {
        if self.permutation_map(ir).results.iter().any(|result| result.as_constant() == Some(0)) {
            return Err(ir.error(self, "should not have broadcast dimensions"));
        }
        verify_written(ir, *self, self.base(ir))?;
        verify_transfer(ir, *self, self.permutation_map(ir), self.in_bounds(ir))
    }
}

/// Gives the ops their declared effects only on a memref, since a tensor is a value.
macro_rules! effects_on_memrefs {
    ($($op:ty),*) => {$(
        impl ConditionalEffects for $op {
            fn effects(&self, ir: &Body) -> Effects {
                if ir.ty(self.base(ir)).as_memref(ir).is_some() { Self::DEF.effects } else { Effects::empty() }
            }
        }
    )*};
}
pub(super) use effects_on_memrefs;

effects_on_memrefs!(TransferRead, TransferWrite);

impl Speculation for TransferRead {
    fn is_speculatable(&self, ir: &Body) -> bool {
        ConditionalEffects::effects(self, ir).is_empty()
    }
}

/// `%base[%i, %j]`, of which the base is still to be resolved.
fn parse_place(p: &mut Parser, op: &mut ParsedOp) -> Result<ValueName> {
    let base = p.operand()?;
    let indices = p.enclosed("[", "]", Parser::operands)?;
    op.add_operands("indices", &p.resolve_each(&indices, Type::INDEX)?);
    Ok(base)
}

/// `, %mask {attrs} : type, type`. Gives the type of the base and that of the vector, which a write has first.
fn parse_rest(p: &mut Parser, op: &mut ParsedOp, base: ValueName, writes: bool) -> Result<[Type; 2]> {
    let cx = p.cx();
    let mask = if p.eat(",") { Some(p.operand()?) } else { None };
    let attrs = if p.at("{") { p.dict()? } else { Attr::dict(cx, []) };
    let mut types = [p.enclosed(":", ",", Parser::ty)?, p.ty()?];
    types.rotate_left(usize::from(writes));
    let [base_type, vector] = types;
    let map = match attrs.get(cx, "permutation_map") {
        Some(map) => map.as_affine_map(cx).cloned(),
        None => minor_identity(cx, base_type, vector),
    };
    let map = map.ok_or_else(|| {
        op.error("expects a memref or tensor, a vector, and a permutation_map between them")
    })?;
    op.set::<AffineMap>("permutation_map", &map);
    op.set::<Array>("in_bounds", &vec![Attr::bool(cx, false); map.results.len()]);
    for &(key, value) in attrs.as_dict(cx).unwrap_or_default() {
        op.set_attr(key.as_str(cx), value)?;
    }
    op.add_operands("base", &[p.resolve(base, base_type)?]);
    if let Some(mask) = mask {
        let along: Vec<_> = map.results.iter().map(AffineExpr::as_dim).collect();
        op.add_operands(
            "mask",
            &[p.resolve(mask, vector_type(cx, &mask_dims(cx, vector, &along), Type::I1))?],
        );
    }
    Ok(types)
}

/// All from the base on. `more` are the operands that follow the indices.
fn print_rest(ir: &Body, p: &mut Printer, op: Op, more: &[Option<Value>], types: [Type; 2]) {
    let transfer = Transfer::of(ir, op).expect("a transfer");
    p.value(transfer.base);
    p.list("[", "]", transfer.indices.iter().copied(), Printer::value);
    for &value in more.iter().flatten() {
        p.text(", ");
        p.value(value);
    }
    let rank = transfer.indices.len();
    let is_minor = transfer.along.len() <= rank
        && transfer.along.iter().copied().eq((rank - transfer.along.len()..rank).map(Some));
    let is_unknown = !transfer.in_bounds.contains(&true);
    let elided = [is_minor.then_some("permutation_map"), is_unknown.then_some("in_bounds")];
    p.attr_dict(ir, op, &elided.into_iter().flatten().collect::<Vec<_>>());
    p.text(" : ");
    p.types(types);
}

impl Syntax for TransferRead {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let base = parse_place(p, op)?;
        let padding = p.enclosed(",", "", Parser::operand)?;
        let [base_type, vector] = parse_rest(p, op, base, false)?;
        let element =
            base_type.element(p.cx()).ok_or_else(|| op.error("requires memref or ranked tensor type"))?;
        op.add_operands("padding", &[p.resolve(padding, element)?]);
        op.results.push(vector);
        Ok(())
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(" ");
        let types = [ir.ty(self.base(ir)), ir.ty(self.result(ir))];
        print_rest(ir, p, *self, &[Some(self.padding(ir)), self.mask(ir)], types);
    }
}

impl Syntax for TransferWrite {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let value = p.enclosed("", ",", Parser::operand)?;
        let base = parse_place(p, op)?;
        let [base_type, vector] = parse_rest(p, op, base, true)?;
        op.add_operands("value", &[p.resolve(value, vector)?]);
        if base_type.as_memref(p.cx()).is_none() {
            op.results.push(base_type);
        }
        Ok(())
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.list(" ", ", ", [self.value(ir)], Printer::value);
        print_rest(ir, p, *self, &[self.mask(ir)], [ir.ty(self.value(ir)), ir.ty(self.base(ir))]);
    }
}
