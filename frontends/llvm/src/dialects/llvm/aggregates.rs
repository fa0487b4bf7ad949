//! The parts of structs, arrays and vectors.

use kopt_ir::accept::Int;
use kopt_ir::props::{I32Array, I64Array};
use kopt_ir::text::{ParsedOp, Parser, Printer, Syntax};
use kopt_ir::{Body, Context, Op, Result, Type, Value, Verify, op};

use super::{Lanes, Stored, part};

/// The part of a struct or an array that `position` leads to.
#[op("llvm.extractvalue")]
#[traits(PURE)]
#[implements(Syntax, Verify)]
pub struct ExtractValue {
    container: Operand<Stored>,
    position: Property<I64Array>,
    result: Output<Stored>,
}

/// A struct or an array with another value in the part that `position` leads to.
#[op("llvm.insertvalue")]
#[traits(PURE)]
#[implements(Syntax, Verify)]
pub struct InsertValue {
    container: Operand<Stored>,
    value: Operand<Stored>,
    position: Property<I64Array>,
    #[same_type(container)]
    result: Output<Stored>,
}

fn type_at(cx: &Context, ty: Type, path: &[i64]) -> Option<Type> {
    path.first()?;
    path.iter().try_fold(ty, |ty, &position| part(cx, ty, position))
}

/// `%container[0, 1] {attributes} : type`. It gives the container's type, and that of the part.
fn parse_part(p: &mut Parser, op: &mut ParsedOp) -> Result<[Type; 2]> {
    let container = p.operand()?;
    let mut path = Vec::new();
    p.list("[", "]", |p| p.integer().map(|position| path.push(position)))?;
    op.set::<I64Array>("position", &path);
    p.attr_dict(op)?;
    let ty = p.enclosed(":", "", Parser::ty)?;
    op.add_operands("container", &[p.resolve(container, ty)?]);
    let part = type_at(p.cx(), ty, &path);
    Ok([
        ty,
        part.ok_or_else(|| {
            op.error(format_args!("has a position out of bounds of '{}'", ty.display(p.cx())))
        })?,
    ])
}

fn print_part(ir: &Body, p: &mut Printer, op: Op) {
    p.value(ir.operands(op)[0]);
    p.property(ir, op, "position");
    p.attr_dict(ir, op, &["position"]);
    p.text(" : ");
    p.value_types(ir, &ir.operands(op)[..1]);
    // As upstream does.
    p.text(" ");
}

fn verify_part(ir: &Body, op: Op, path: &[i64], part: Value) -> Result<()> {
    if type_at(ir, ir.ty(ir.operands(op)[0]), path) != Some(ir.ty(part)) {
        return Err(ir.error(op, format!("has no '{}' at its position", ir.ty(part).display(ir))));
    }
    Ok(())
}

impl Syntax for ExtractValue {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let [_, part] = parse_part(p, op)?;
        op.results.push(part);
        Ok(())
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.text(" ");
        print_part(ir, p, *self);
    }
}

impl Verify for ExtractValue {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_part(ir, *self, self.position(ir), self.result(ir))
    }
}

impl Syntax for InsertValue {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let value = p.enclosed("", ",", Parser::operand)?;
        let [whole, part] = parse_part(p, op)?;
        op.add_operands("value", &[p.resolve(value, part)?]);
        op.results.push(whole);
        Ok(())
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.list(" ", ", ", [self.value(ir)], Printer::value);
        print_part(ir, p, *self);
    }
}

impl Verify for InsertValue {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_part(ir, *self, self.position(ir), self.value(ir))
    }
}

fn element(cx: &Context, vector: Type) -> Option<Type> {
    vector.element(cx)
}

/// One lane of a vector.
#[op("llvm.extractelement")]
#[format("$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)")]
#[traits(PURE)]
pub struct ExtractElement {
    vector: Operand<Lanes>,
    position: Operand<Int>,
    #[type_from(vector, element)]
    result: Output<Stored>,
}

/// A vector with another value in one lane.
#[op("llvm.insertelement")]
#[format("$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)")]
#[traits(PURE)]
pub struct InsertElement {
    vector: Operand<Lanes>,
    #[type_from(vector, element)]
    value: Operand<Stored>,
    position: Operand<Int>,
    #[same_type(vector)]
    result: Output<Lanes>,
}

/// The lanes of two vectors that `mask` picks; -1 gives poison.
#[op("llvm.shufflevector")]
#[traits(PURE)]
#[implements(Syntax, Verify)]
pub struct ShuffleVector {
    first: Operand<Lanes>,
    #[same_type(first)]
    second: Operand<Lanes>,
    mask: Property<I32Array>,
    result: Output<Lanes>,
}

impl Syntax for ShuffleVector {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        let names = [p.operand()?, p.enclosed(",", "", Parser::operand)?];
        let mut mask = Vec::new();
        p.list("[", "]", |p| p.integer().map(|lane| mask.push(lane.clamp(-2, i32::MAX.into()))))?;
        op.set::<I32Array>("mask", &mask);
        p.attr_dict(op)?;
        let ty = p.enclosed(":", "", Parser::ty)?;
        if ty.lanes(p.cx()).is_none() || mask.is_empty() {
            return Err(op.error("picks at least one lane, of one-dimensional vectors"));
        }
        op.add_operands("first", &[p.resolve(names[0], ty)?]);
        op.add_operands("second", &[p.resolve(names[1], ty)?]);
        op.results.push(Type::vector(p.cx(), mask.len(), super::lane(p.cx(), ty)));
        Ok(())
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.list(" ", " ", ir.operands(*self).iter().copied(), Printer::value);
        p.property(ir, self, "mask");
        p.attr_dict(ir, self, &["mask"]);
        p.list(" : ", " ", [ir.ty(self.first(ir))], Printer::ty);
    }
}

impl Verify for ShuffleVector {
    fn verify(self, ir: &Body) -> Result<()> {
        let [from, to] = [self.first(ir), self.result(ir)].map(|vector| ir.ty(vector));
        let mask = self.mask(ir);
        let fits = to.lanes(ir) == Some(mask.len()) && to.element(ir) == from.element(ir);
        if !fits {
            return Err(ir.error(self, "needs a lane of its operands, or -1, for each lane of its result"));
        }
        Ok(())
    }
}
