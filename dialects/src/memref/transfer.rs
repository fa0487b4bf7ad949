//! Moving data ahead of its use: prefetches and DMA.

use kopt_ir::accept::{Any, Index, MemRef};
use kopt_ir::props::Bool;
use kopt_ir::text::{ParsedOp, Parser, Printer, Syntax, ValueName, ValueNames};
use kopt_ir::{Body, Canonicalize, OpDef, Result, Type, Value, Verify, op, ops};

use super::access::verify_indices;
use super::shape_of;

/// The ops of this file.
pub(super) const OPS: &[&OpDef] = ops![Prefetch, DmaStart, DmaWait];

/// `%memref[%i, %j]`, as the memref and then its indices.
fn parse_element(p: &mut Parser) -> Result<ValueNames> {
    let memref = p.operand()?;
    Ok([memref].into_iter().chain(p.enclosed("[", "]", Parser::operands)?).collect())
}

/// Adds what [`parse_element`] read, where the memref has the type `ty`, to the operands `field`.
fn add_element(
    p: &mut Parser,
    op: &mut ParsedOp,
    fields: [&str; 2],
    names: &[ValueName],
    ty: Type,
) -> Result<()> {
    if ty.shape(p.cx()).map(<[_]>::len) != Some(names.len() - 1) {
        return Err(op.error("expects one index for each dimension of a ranked memref"));
    }
    op.add_operands(fields[0], &[p.resolve(names[0], ty)?]);
    op.add_operands(fields[1], &p.resolve_each(&names[1..], Type::INDEX)?);
    Ok(())
}

fn print_element(p: &mut Printer, element: &[Value]) {
    p.value(element[0]);
    p.list("[", "]", element[1..].iter().copied(), Printer::value);
}

/// Asks for an element to be brought into a cache. It changes no result.
///
/// ```mlir
/// memref.prefetch %buffer[%i], read, locality<3>, data : memref<?xf32>
/// ```
#[op("memref.prefetch")]
#[implements(Syntax, Verify, Canonicalize)]
pub struct Prefetch {
    memref: Operand<MemRef>,
    indices: Operands<Index>,
    #[name("isWrite")]
    is_write: Property<Bool>,
    /// From 0, for data that is used once, to 3.
    #[name("localityHint")]
    locality: Property<u32>,
    #[name("isDataCache")]
    is_data: Property<Bool>,
}

impl Verify for Prefetch {
    fn verify(self, ir: &Body) -> Result<()> {
        if self.indices(ir).len() != shape_of(ir, self.memref(ir)).len() {
            return Err(ir.error(self, "expects one index for each dimension"));
        }
        if self.locality(ir) > 3 {
            return Err(ir.error(self, "expects a locality from 0 to 3"));
        }
        Ok(())
    }
}

const ACCESSES: [&str; 2] = ["read", "write"];
const CACHES: [&str; 2] = ["instr", "data"];

/// `, read, locality<3>, data`
pub(crate) fn parse_prefetch_hints(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
    op.set::<Bool>("isWrite", p.enclosed(",", ",", |p| p.keyword_of(&ACCESSES))? == 1);
    p.expect("locality")?;
    p.enclosed("<", ">", |p| p.property(op, "localityHint"))?;
    p.expect(",")?;
    op.set::<Bool>("isDataCache", p.keyword_of(&CACHES)? == 1);
    Ok(())
}

pub(crate) fn print_prefetch_hints(p: &mut Printer, is_write: bool, locality: u32, is_data: bool) {
    let access = ACCESSES[usize::from(is_write)];
    let cache = CACHES[usize::from(is_data)];
    p.display(format_args!(", {access}, locality<{locality}>, {cache}"));
}

impl Syntax for Prefetch {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let element = parse_element(p)?;
        parse_prefetch_hints(p, op)?;
        p.attr_dict(op)?;
        let ty = p.enclosed(":", "", Parser::ty)?;
        add_element(p, op, ["memref", "indices"], &element, ty)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(" ");
        print_element(p, ir.operands(*self));
        print_prefetch_hints(p, self.is_write(ir), self.locality(ir), self.is_data(ir));
        p.attr_dict(ir, self, &["isWrite", "localityHint", "isDataCache"]);
        p.text(" : ");
        p.ty(ir.ty(self.memref(ir)));
    }
}

/// Starts to copy elements, and signals a tag when that is done. A stride and the number of elements
/// for each stride may follow the tag.
///
/// ```mlir
/// memref.dma_start %from[%i], %to[%j], %count, %tag[%k] : memref<64xf32>, memref<8xf32, 1>, memref<1xi32>
/// ```
#[op("memref.dma_start")]
#[traits(UNSUPPORTED)]
#[implements(Syntax, Verify)]
pub struct DmaStart {
    /// The ranks of the memrefs tell them apart.
    inputs: Operands<Any>,
}

impl DmaStart {
    /// The source element, the target element, the count, the tag's element and the stride.
    fn parts(self, ir: &Body) -> Option<[&[Value]; 5]> {
        let mut rest = self.inputs(ir);
        let mut next = |is_element: bool| {
            let rank =
                if is_element { ir.ty(*rest.first()?).as_memref(ir)?.shape.as_ref()?.len() } else { 0 };
            let part = rest.split_off(..=rank)?;
            part[usize::from(is_element)..].iter().all(|&index| ir.ty(index) == Type::INDEX).then_some(part)
        };
        let parts = [next(true)?, next(true)?, next(false)?, next(true)?, rest];
        (matches!(rest.len(), 0 | 2) && rest.iter().all(|&size| ir.ty(size) == Type::INDEX)).then_some(parts)
    }
}

impl Verify for DmaStart {
    fn verify(self, ir: &Body) -> Result<()> {
        let message = "expects a source and a target with their indices, a count, a tag with its indices, and two stride operands or none";
        self.parts(ir).map(drop).ok_or_else(|| ir.error(self, message))
    }
}

impl Syntax for DmaStart {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let (source, target) = (parse_element(p)?, p.enclosed(",", ",", parse_element)?);
        let count = p.operand()?;
        let tag = p.enclosed(",", "", parse_element)?;
        let stride = if p.eat(",") { p.operands()? } else { ValueNames::new() };
        p.attr_dict(op)?;
        for (before, element, after) in [(":", source, &[][..]), (",", target, &[count]), (",", tag, &stride)]
        {
            let ty = p.enclosed(before, "", Parser::ty)?;
            add_element(p, op, ["inputs"; 2], &element, ty)?;
            op.add_operands("inputs", &p.resolve_each(after, Type::INDEX)?);
        }
        Ok(())
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        let [source, target, count, tag, stride] = self.parts(ir).expect("a verified DMA");
        for (before, element, after) in [(" ", source, &[][..]), (", ", target, count), (", ", tag, stride)] {
            p.text(before);
            print_element(p, element);
            p.text(if after.is_empty() { "" } else { ", " });
            p.values(after);
        }
        p.attr_dict(ir, self, &[]);
        p.text(" : ");
        p.value_types(ir, &[source[0], target[0], tag[0]]);
    }
}

/// Waits until the `memref.dma_start` with this tag is done.
#[op("memref.dma_wait")]
#[format("$tag `[` $indices `]` `,` $count attr-dict `:` type($tag)")]
#[traits(UNSUPPORTED)]
#[implements(Verify)]
pub struct DmaWait {
    tag: Operand<MemRef>,
    indices: Operands<Index>,
    count: Operand<Index>,
}

impl Verify for DmaWait {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_indices(ir, *self, self.tag(ir), self.indices(ir))
    }
}
