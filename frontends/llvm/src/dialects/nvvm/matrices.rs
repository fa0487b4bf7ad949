//! The matrices that a warp holds together.

use kopt_ir::accept::I32;
use kopt_ir::text::{ParsedOp, Parser, Printer, Syntax};
use kopt_ir::{Attr, Body, Context, Op, Result, Type, Verify, op};

use super::{
    Fragment, Layout, MmaElement, Overflow, SHAPE, SharedPointer, TILE_SHAPE, TileElement, expect_result,
};
use crate::dialects::llvm::{AnyValue, Pointer, address_space, literal_struct, part};

fn verify_tiles(ir: &Body, op: Op, shape: Attr, count: usize) -> Result<()> {
    let is_square =
        shape.as_dialect(ir, &TILE_SHAPE).is_some_and(|sizes| sizes.iter().all(|size| size.int() == 8));
    if !is_square || ![1, 2, 4].contains(&count) {
        return Err(ir.error(op, "takes 1, 2 or 4 tiles of 8 by 8 elements"));
    }
    Ok(())
}

/// `ldmatrix`
#[op("nvvm.ldmatrix")]
#[format("$address attr-dict `:` functional-type($address, $result)")]
#[traits(CONVERGENT)]
#[implements(Verify)]
pub struct LdMatrix {
    address: Operand<SharedPointer>,
    num: Property<u32>,
    layout: Property<Layout>,
    shape: Property<Attr>,
    #[name("eltType")]
    element: Property<TileElement>,
    result: Output<AnyValue>,
}

impl Verify for LdMatrix {
    fn verify(self, ir: &Body) -> Result<()> {
        let count = self.num(ir) as usize;
        verify_tiles(ir, *self, self.shape(ir), count)?;
        expect_result(
            ir,
            *self,
            if count == 1 { Type::I32 } else { literal_struct(ir, &[Type::I32; 4][..count]) },
        )
    }
}

/// `stmatrix`
#[op("nvvm.stmatrix")]
#[format("$address `,` $values attr-dict `:` type(operands)")]
#[traits(CONVERGENT)]
#[implements(Verify)]
pub struct StMatrix {
    address: Operand<SharedPointer>,
    values: Operands<I32>,
    layout: Property<Layout>,
    shape: Property<Attr>,
    #[name("eltType")]
    element: Property<TileElement>,
}

impl Verify for StMatrix {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_tiles(ir, *self, self.shape(ir), self.values(ir).len())
    }
}

/// `wmma.load`
#[op("nvvm.wmma.load")]
#[format("$address `,` $stride attr-dict `:` functional-type($address, $result)")]
#[traits(CONVERGENT)]
#[implements(Verify)]
pub struct WmmaLoad {
    address: Operand<Pointer>,
    stride: Operand<I32>,
    m: Property<u32>,
    n: Property<u32>,
    k: Property<u32>,
    layout: Property<Layout>,
    eltype: Property<MmaElement>,
    frag: Property<Fragment>,
    result: Output<AnyValue>,
}

/// `wmma.store`
#[op("nvvm.wmma.store")]
#[format("$address `,` $stride `,` $values attr-dict `:` type($address) `,` type($values)")]
#[traits(CONVERGENT)]
#[implements(Verify)]
pub struct WmmaStore {
    address: Operand<Pointer>,
    values: Operands<AnyValue>,
    stride: Operand<I32>,
    m: Property<u32>,
    n: Property<u32>,
    k: Property<u32>,
    layout: Property<Layout>,
    eltype: Property<MmaElement>,
}

/// `wmma.mma`. `eltypeA` is that of the factors, and `eltypeB` that of the sum.
#[op("nvvm.wmma.mma")]
#[format("$args attr-dict `:` functional-type($args, $result)")]
#[traits(CONVERGENT)]
#[implements(Verify)]
pub struct WmmaMma {
    args: Operands<AnyValue>,
    m: Property<u32>,
    n: Property<u32>,
    k: Property<u32>,
    #[name("layoutA")]
    layout_a: Property<Layout>,
    #[name("layoutB")]
    layout_b: Property<Layout>,
    #[name("eltypeA")]
    factor: Property<MmaElement>,
    #[name("eltypeB")]
    sum: Property<MmaElement>,
    result: Output<AnyValue>,
}

/// `mma.sync`
#[op("nvvm.mma.sync")]
#[traits(CONVERGENT)]
#[implements(Syntax, Verify)]
pub struct MmaSync {
    a: Operands<AnyValue>,
    b: Operands<AnyValue>,
    c: Operands<AnyValue>,
    shape: Property<Attr>,
    #[name("intOverflowBehavior")]
    overflow: Property<Option<Overflow>>,
    #[name("layoutA")]
    layout_a: Property<Layout>,
    #[name("layoutB")]
    layout_b: Property<Layout>,
    #[name("multiplicandAPtxType")]
    element_a: Property<Option<MmaElement>>,
    #[name("multiplicandBPtxType")]
    element_b: Property<Option<MmaElement>>,
    result: Output<AnyValue>,
}

const MATRICES: [(&str, &str); 3] = [("A", "a"), ("B", "b"), ("C", "c")];

impl Syntax for MmaSync {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let mut names = Vec::new();
        for (keyword, _) in MATRICES {
            p.expect(keyword)?;
            names.push(p.enclosed("[", "]", Parser::operands)?);
        }
        p.attr_dict(op)?;
        let (inputs, results) = p.enclosed(":", "", Parser::functional_type)?;
        if inputs.len() != MATRICES.len() {
            return Err(op.error("expected one type for each of A, B and C"));
        }
        for ((_, field), (names, ty)) in MATRICES.into_iter().zip(names.iter().zip(inputs)) {
            op.add_operands(field, &p.resolve_each(names, ty)?);
        }
        op.results.extend(results);
        Ok(())
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        for (group, (keyword, _)) in MATRICES.into_iter().enumerate() {
            p.list(
                &format!(" {keyword}["),
                "] ",
                ir.operand_group(*self, group).iter().copied(),
                Printer::value,
            );
        }
        p.attr_dict(ir, self, &[]);
        p.text(" : ");
        p.functional_type(
            &[0, 1, 2].map(|group| ir.ty(ir.operand_group(*self, group)[0])),
            &ir.result_types(*self),
        );
    }
}

impl MmaElement {
    /// The type of a register of these, and how many it holds.
    fn register(self, cx: &Context) -> (Type, i64) {
        match self {
            Self::F16 => (Type::vector(cx, 2, Type::F16), 2),
            Self::F32 => (Type::F32, 1),
            Self::F64 => (Type::F64, 1),
            Self::S32 | Self::Tf32 => (Type::I32, 1),
            Self::Bf16 => (Type::I32, 2),
            Self::S8 | Self::U8 | Self::E4m3 | Self::E5m2 => (Type::I32, 4),
            Self::S4 | Self::U4 => (Type::I32, 8),
        }
    }

    /// The registers of a lane's share of a matrix of so many `elements`.
    fn registers(self, cx: &Context, elements: i64) -> Vec<Type> {
        let (ty, per_register) = self.register(cx);
        vec![ty; (elements / 32 / per_register) as usize]
    }

    /// The elements that a register of the type `ty` holds, if that tells. An `i32` is taken for a sum.
    fn in_register(cx: &Context, ty: Type) -> Option<Self> {
        [Self::F16, Self::F32, Self::F64, Self::S32].into_iter().find(|element| element.register(cx).0 == ty)
    }

    /// Whether products of these can be added to `sum`.
    fn adds_to(self, sum: Self) -> bool {
        match self {
            Self::F16 | Self::E4m3 | Self::E5m2 => matches!(sum, Self::F16 | Self::F32),
            Self::Bf16 | Self::Tf32 => sum == Self::F32,
            Self::F64 => sum == Self::F64,
            Self::S8 | Self::U8 | Self::S4 | Self::U4 => sum == Self::S32,
            Self::F32 | Self::S32 => false,
        }
    }
}

/// The properties `m`, `n` and `k` of `op`.
pub fn wmma_shape(ir: &Body, op: Op) -> [i64; 3] {
    ["m", "n", "k"].map(|name| ir.named_attr(op, name).and_then(|size| size.as_i64(ir)).unwrap_or(0))
}

/// The registers of a `fragment` of `element`s for the `wmma` instruction `op`.
fn wmma_registers(ir: &Body, op: Op, fragment: Fragment, element: MmaElement) -> Result<Vec<Type>> {
    use MmaElement::*;
    let [m, n, k] = wmma_shape(ir, op);
    let is_sum = fragment == Fragment::C;
    let exists = match [m, n, k] {
        [16, 16, 16] | [32, 8, 16] | [8, 32, 16] if is_sum => matches!(element, F16 | F32 | S32),
        [16, 16, 16] | [32, 8, 16] | [8, 32, 16] => matches!(element, F16 | Bf16 | S8 | U8),
        [16, 16, 8] => element == if is_sum { F32 } else { Tf32 },
        [8, 8, 4] => element == F64,
        _ => false,
    };
    if !exists {
        return Err(ir.error(op, "has an invalid combination of shape and element type"));
    }
    // Factors of `f16` repeat their elements.
    Ok(element.registers(
        ir,
        if element == F16 && !is_sum { 512 } else { [m * k, k * n, m * n][fragment as usize] },
    ))
}

fn expect_operands(ir: &Body, op: Op, values: &[kopt_ir::Value], wanted: &[Type]) -> Result<()> {
    if ir.types(values)[..] != *wanted {
        let wanted: Vec<_> = wanted.iter().map(|ty| ty.display(ir)).collect();
        return Err(ir.error(op, format!("expected the registers ({})", wanted.join(", "))));
    }
    Ok(())
}

fn verify_address(ir: &Body, op: Op) -> Result<()> {
    match address_space(ir, ir.ty(ir.operands(op)[0])) {
        Some(0 | 1 | 3) => Ok(()),
        _ => Err(ir.error(op, "expected a pointer in memory space 0, 1 or 3")),
    }
}

impl Verify for WmmaLoad {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_address(ir, *self)?;
        match wmma_registers(ir, *self, self.frag(ir), self.eltype(ir))?[..] {
            [Type::F64] => expect_result(ir, *self, Type::F64),
            ref registers => expect_result(ir, *self, literal_struct(ir, registers)),
        }
    }
}

impl Verify for WmmaStore {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_address(ir, *self)?;
        expect_operands(ir, *self, self.values(ir), &wmma_registers(ir, *self, Fragment::C, self.eltype(ir))?)
    }
}

impl Verify for WmmaMma {
    fn verify(self, ir: &Body) -> Result<()> {
        if !self.factor(ir).adds_to(self.sum(ir)) {
            return Err(ir.error(self, "has an invalid combination of element types"));
        }
        let [a, b] =
            [Fragment::A, Fragment::B].map(|fragment| wmma_registers(ir, *self, fragment, self.factor(ir)));
        let sum = wmma_registers(ir, *self, Fragment::C, self.sum(ir))?;
        expect_operands(ir, *self, self.args(ir), &[&a?[..], &b?, &sum].concat())?;
        expect_result(ir, *self, literal_struct(ir, &sum))
    }
}

impl MmaSync {
    /// Its sizes `m`, `n` and `k`.
    pub fn sizes(self, ir: &Body) -> Option<[i64; 3]> {
        let &[m, n, k] = self.shape(ir).as_dialect(ir, &SHAPE)? else { return None };
        Some([m.int(), n.int(), k.int()])
    }

    /// The elements of A, of B, of C and of the result.
    pub fn elements(self, ir: &Body) -> Option<[MmaElement; 4]> {
        let held = |group| MmaElement::in_register(ir, ir.ty(*ir.operand_group(*self, group).first()?));
        let result = MmaElement::in_register(ir, part(ir, ir.ty(self.result(ir)), 0)?)?;
        Some([self.element_a(ir).or(held(0))?, self.element_b(ir).or(held(1))?, held(2)?, result])
    }
}

impl Verify for MmaSync {
    fn verify(self, ir: &Body) -> Result<()> {
        let unknown = || ir.error(self, "has an invalid combination of shape, layouts and element types");
        let ([m, n, k], [a, b, c, d]) = self.sizes(ir).zip(self.elements(ir)).ok_or_else(unknown)?;
        // How many registers of each lane make up the depth of A.
        let depth = (k % (4 * a.register(ir).1) == 0).then(|| k / (4 * a.register(ir).1));
        let is_integer = c == MmaElement::S32;
        // On Volta four groups of 8 lanes multiply a matrix each, in any layout.
        let is_volta = a == MmaElement::F16 && [m, n, k] == [8, 8, 4];
        let exists = match (m, depth) {
            (8, Some(1)) => is_integer || a == MmaElement::F64,
            (16, Some(1 | 2)) => true,
            (16, Some(4)) => a == MmaElement::F64,
            _ => false,
        };
        let is_row_column = (self.layout_a(ir), self.layout_b(ir)) == (Layout::Row, Layout::Column);
        let agree =
            a.register(ir) == b.register(ir) && [a, b].iter().all(|it| it.adds_to(c) && it.adds_to(d));
        if !(is_volta || exists && n == 8 && is_row_column && c == d) || !agree {
            return Err(unknown());
        }
        if is_integer && self.overflow(ir).is_none() {
            return Err(ir.error(self, "requires the attribute 'intOverflowBehavior'"));
        }
        let copies = if is_volta { 4 } else { 1 };
        for (group, (element, count)) in [(a, m * k), (b, k * n), (c, m * n)].into_iter().enumerate() {
            expect_operands(
                ir,
                *self,
                ir.operand_group(*self, group),
                &element.registers(ir, copies * count),
            )?;
        }
        expect_result(ir, *self, literal_struct(ir, &d.registers(ir, copies * m * n)))
    }
}
