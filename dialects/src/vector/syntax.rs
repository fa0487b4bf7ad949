//! The custom forms of the `vector` ops.

use kopt_ir::props::I64Array;
use kopt_ir::text::{ParsedOp, Parser, Printer, Syntax};
use kopt_ir::{Body, Op, Result, Shape, Type, TypeKind, VectorType};

use super::{Extract, FromElements, Insert, Shuffle, ToElements};
use crate::memref::{parse_extents, print_extents};

/// `{attrs} : type <joint> type`
fn parse_two_types(p: &mut Parser, op: &mut ParsedOp, joint: &str) -> Result<(Type, Type)> {
    p.attr_dict(op)?;
    Ok((p.enclosed(":", joint, Parser::ty)?, p.ty()?))
}

fn print_two_types(ir: &Body, p: &mut Printer, op: Op, first: Type, joint: &str, second: Type) {
    p.attr_dict(ir, op, &["static_position", "mask"]);
    p.text(" : ");
    p.ty(first);
    p.text(joint);
    p.ty(second);
}

impl Syntax for Extract {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let source = p.operand()?;
        parse_extents(p, op, "static_position", "dynamic_position")?;
        let (part, whole) = parse_two_types(p, op, "from")?;
        op.results.push(part);
        p.resolve(source, whole).map(|source| op.add_operands("source", &[source]))
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(" ");
        p.value(self.source(ir));
        print_extents(p, "", &self.position(ir));
        print_two_types(ir, p, *self, ir.ty(self.result(ir)), " from ", ir.ty(self.source(ir)));
    }
}

impl Syntax for Insert {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let value = p.operand()?;
        p.expect(",")?;
        let dest = p.operand()?;
        parse_extents(p, op, "static_position", "dynamic_position")?;
        let (part, whole) = parse_two_types(p, op, "into")?;
        op.results.push(whole);
        op.add_operands("value", &[p.resolve(value, part)?]);
        p.resolve(dest, whole).map(|dest| op.add_operands("dest", &[dest]))
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(" ");
        p.values(&[self.value(ir), self.dest(ir)]);
        print_extents(p, " ", &self.position(ir));
        print_two_types(ir, p, *self, ir.ty(self.value(ir)), " into ", ir.ty(self.dest(ir)));
    }
}

impl Syntax for Shuffle {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let cx = p.cx();
        let first = p.operand()?;
        p.expect(",")?;
        let second = p.operand()?;
        let mut mask = Vec::new();
        p.list("[", "]", |p| p.integer().map(|entry| mask.push(entry)))?;
        op.set::<I64Array>("mask", &mask);
        let (a, b) = parse_two_types(p, op, ",")?;
        op.add_operands("v1", &[p.resolve(first, a)?]);
        op.add_operands("v2", &[p.resolve(second, b)?]);
        let vector = a
            .as_vector(cx)
            .filter(|_| !mask.is_empty())
            .ok_or_else(|| op.error("expects vectors, and a mask"))?;
        let shape: Shape =
            [mask.len() as i64].into_iter().chain(vector.shape.iter().copied().skip(1)).collect();
        op.results.push(Type::new(cx, TypeKind::Vector(VectorType { shape, ..vector.clone() })));
        Ok(())
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(" ");
        p.values(ir.operands(*self));
        p.list(" [", "]", self.mask(ir).iter().copied(), Printer::integer);
        print_two_types(ir, p, *self, ir.ty(self.v1(ir)), ", ", ir.ty(self.v2(ir)));
    }
}

/// `operands {attrs} : type`
fn print_elements(ir: &Body, p: &mut Printer, op: Op, vector: Type) {
    p.text(" ");
    p.values(ir.operands(op));
    p.attr_dict(ir, op, &[]);
    p.text(" : ");
    p.ty(vector);
}

impl Syntax for FromElements {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let names = p.operands()?;
        p.attr_dict(op)?;
        p.expect(":")?;
        let ty = p.ty()?;
        op.results.push(ty);
        p.resolve_each(&names, ty.scalar(p.cx())).map(|elements| op.add_operands("elements", &elements))
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        print_elements(ir, p, *self, ir.ty(self.result(ir)));
    }
}

/// The most results that a short text can ask `vector.to_elements` for.
const MAX_ELEMENTS: u64 = 1 << 16;

impl Syntax for ToElements {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let source = p.operand()?;
        p.attr_dict(op)?;
        p.expect(":")?;
        let ty = p.ty()?;
        let count = ty.element_count(p.cx()).filter(|&count| count <= MAX_ELEMENTS);
        let count =
            count.ok_or_else(|| op.error(format!("expects a vector of at most {MAX_ELEMENTS} lanes")))?;
        op.results.resize(count as usize, ty.scalar(p.cx()));
        p.resolve(source, ty).map(|source| op.add_operands("source", &[source]))
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        print_elements(ir, p, *self, ir.ty(self.source(ir)));
    }
}
