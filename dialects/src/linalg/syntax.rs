//! The custom forms of the `linalg` ops.

use kopt_ir::text::{ParsedOp, Parser, Printer, Show, Syntax};
use kopt_ir::{Attr, AttrKind, Body, Builder, Op, OpDef, Result, Traits, Type, Types, Value, Values};

use super::named::Definition;
use super::payload::Payload;
use super::structured::element;
use super::{
    Broadcast, Contract, Elementwise, ElementwiseKind, Generic, IteratorType, Loops, Map, Reduce, Transpose,
    TypeFn, Yield,
};
use crate::iteration::{parse_traits, print_traits, property_names};
use crate::lists::affine_maps;

/// `ins(%a : type) outs(%b : type)`, as operands of these two fields. Gives the types of each.
fn parse_operands(p: &mut Parser, op: &mut ParsedOp, fields: [&str; 2]) -> Result<[Types; 2]> {
    let mut types = [Types::new(), Types::new()];
    for (side, word) in ["ins", "outs"].into_iter().enumerate() {
        if p.eat(word) {
            let names = p.enclosed("(", ":", Parser::operands)?;
            types[side] = p.enclosed("", ")", Parser::types)?;
            op.add_operands(fields[side], &p.resolve_all(&names, &types[side])?);
        }
    }
    Ok(types)
}

const FIELDS: [&str; 2] = ["inputs", "outputs"];

fn print_operands(ir: &Body, p: &mut Printer, op: Op, input_count: usize) {
    let (inputs, outputs) = ir.operands(op).split_at(input_count);
    for (open, values) in [(" ins(", inputs), (" outs(", outputs)] {
        if !values.is_empty() {
            p.list(open, ")", [values], |p, values| p.typed_values(ir, values));
        }
    }
}

/// Makes the region of `op`, which takes an element of each of `operands` and yields what `compute` gives.
fn build_region(
    p: &mut Parser,
    op: &mut ParsedOp,
    operands: &[Types; 2],
    compute: impl FnOnce(&mut Builder, &[Value]) -> Option<Value>,
) -> Result<()> {
    let elements: Types = operands.iter().flatten().map(|&ty| element(p.cx(), ty)).collect();
    let mut b = p.implied_region(op, &elements)?;
    let args = Values::from_slice(b.args(b.block()));
    let result = compute(&mut b, &args).ok_or_else(|| op.error("is not defined for these operands"))?;
    Yield::build(&mut b, &[result]);
    Ok(())
}

/// Any of `{attrs}` and `<{attrs}>`. Notes a `cast` among them.
fn parse_attrs(p: &mut Parser, op: &mut ParsedOp, cast: &mut TypeFn) -> Result<()> {
    let cx = p.cx();
    while p.at("<") || p.at("{") && !p.at("{-#") {
        let dict = if p.at("<") { p.enclosed("<", ">", Parser::dict)? } else { p.dict()? };
        for &(key, value) in dict.as_dict(cx).unwrap_or_default() {
            op.set_attr(key.as_str(cx), value)?;
        }
        if let Some(&AttrKind::Enum(def, number)) = dict.get(cx, "cast").map(|cast| cast.kind(cx))
            && def == TypeFn::DEF
        {
            *cast = TypeFn::ALL[number as usize];
        }
    }
    Ok(())
}

/// `indexing_maps = [...] {attrs} ins(...) outs(...) -> types`
pub(super) fn parse_named(p: &mut Parser, op: &mut ParsedOp, def: &OpDef, payload: Payload) -> Result<()> {
    if def.property_index("indexing_maps").is_some() && p.eat("indexing_maps") {
        p.enclosed("=", "", |p| p.property(op, "indexing_maps"))?;
    }
    let mut cast = TypeFn::Signed;
    parse_attrs(p, op, &mut cast)?;
    let operands = parse_operands(p, op, FIELDS)?;
    parse_attrs(p, op, &mut cast)?;
    op.results.extend(p.optional_arrow_types()?);
    build_region(p, op, &operands, |b, elements| payload.build(b, cast, elements))
}

pub(super) fn print_named(ir: &Body, p: &mut Printer, op: Op) {
    let listed =
        ir.op_def(op).property_index("indexing_maps").and_then(|_| ir.named_attr(op, "indexing_maps"));
    if let Some(list) = listed {
        let defaults = match ir.cast::<Elementwise>(op) {
            Some(op) => Some(op.default_maps(ir)),
            None => ir.family::<Definition>(op).and_then(|definition| definition.maps(ir, op).ok()),
        };
        if list.as_array(ir).and_then(|list| affine_maps(ir, list)) != defaults {
            p.list(" indexing_maps = ", "", [list], Printer::attr);
        }
    }
    p.attr_dict(ir, op, &["indexing_maps", "kind", super::structured::MEMOIZED_MAPS]);
    print_operands(ir, p, op, ir.operand_group(op, 0).len());
    p.optional_arrow_types(&ir.result_types(op));
}

impl Syntax for Contract {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        parse_named(p, op, Self::DEF, Payload::Product)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        print_named(ir, p, *self);
    }
}

impl Syntax for Elementwise {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        p.expect("kind")?;
        let kind = p.enclosed("=", "", Parser::attr)?;
        op.set_attr("kind", kind)?;
        let &AttrKind::Enum(_, number) = kind.kind(p.cx()) else { return Err(op.error("expects a kind")) };
        parse_named(p, op, Self::DEF, Payload::Apply(ElementwiseKind::ALL[number as usize]))
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        p.display(format_args!(" kind=#{}<{}>", ElementwiseKind::DEF.name, self.kind(ir).keyword()));
        print_named(ir, p, *self);
    }
}

impl Syntax for Generic {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        parse_traits(p, op, IteratorType::DEF)?;
        parse_operands(p, op, FIELDS)?;
        if p.eat("attrs") {
            p.enclosed("=", "", |p| p.attr_dict(op))?;
        }
        p.region(op, &[])?;
        op.results.extend(p.optional_arrow_types()?);
        Ok(())
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        print_traits(ir, p, *self);
        print_operands(ir, p, *self, self.input_count(ir));
        if ir.attrs(*self).is_some() {
            p.text(" attrs = ");
            p.attr_dict(ir, self, &property_names(ir, *self));
        }
        p.text(" ");
        p.region_with(ir, self.region(ir), Show::ENTRY_ARGS);
        p.optional_arrow_types(&ir.result_types(*self));
    }
}

/// `ins(...) outs(...) list = [0, 1] {attrs}`, for an op whose results are its outputs that are tensors.
fn parse_listed(
    p: &mut Parser,
    op: &mut ParsedOp,
    fields: [&str; 2],
    list: Option<&str>,
) -> Result<[Types; 2]> {
    p.attr_dict(op)?;
    let operands = parse_operands(p, op, fields)?;
    if operands[1].is_empty() || fields[0] == fields[1] && operands[0].len() != operands[1].len() {
        return Err(op.error("expects an output, and in a reduction one for each input"));
    }
    op.results.extend(operands[1].iter().filter(|ty| ty.as_memref(p.cx()).is_none()));
    if let Some(list) = list {
        p.expect(list)?;
        p.enclosed("=", "", |p| p.property(op, list))?;
    }
    p.attr_dict(op)?;
    Ok(operands)
}

fn print_listed(ir: &Body, p: &mut Printer, op: Op, input_count: usize) {
    print_operands(ir, p, op, input_count);
    let names = property_names(ir, op);
    if let Some(list) = names.first() {
        p.list(&format!(" {list} = "), " ", [list], |p, list| p.property(ir, op, list));
    }
    p.attr_dict(ir, op, &names);
}

macro_rules! rearranging_syntax {
    ($($op:ty: $list:literal),*) => {$(
        impl Syntax for $op {
            fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
                let operands = parse_listed(p, op, FIELDS, Some($list))?;
                build_region(p, op, &operands, |b, elements| Payload::Forward.build(b, TypeFn::Signed, elements))
            }

            fn print(self, ir: &Body, p: &mut Printer) {
                print_listed(ir, p, *self, 1);
            }
        }
    )*};
}

rearranging_syntax!(Transpose: "permutation", Broadcast: "dimensions");

/// The operands of the one op that a short form names: in a reduction the output comes first, and in a map not at all.
fn short_operands(elements: &[Value], reduces: bool) -> Option<Values> {
    let (&output, inputs) = elements.split_last()?;
    Some(reduces.then_some(output).into_iter().chain(inputs.iter().copied()).collect())
}

/// A `linalg.map` or `linalg.reduce`, with `{ arith.addf }` before its operands or with a region after them.
fn parse_with_payload(
    p: &mut Parser,
    op: &mut ParsedOp,
    fields: [&str; 2],
    list: Option<&str>,
) -> Result<()> {
    let cx = p.cx();
    if !p.eat("{") {
        parse_listed(p, op, fields, list)?;
        let mut args = Vec::new();
        p.list("(", ")", |p| p.argument().map(|arg| args.push(arg)))?;
        return p.region(op, &args);
    }
    let def = p.op_name()?;
    let attrs = if p.at("{") { p.dict()? } else { Attr::dict(cx, []) };
    p.expect("}")?;
    let operands = parse_listed(p, op, fields, list)?;
    build_region(p, op, &operands, |b, elements| {
        let is_simple =
            def.regions.is_empty() && !def.has_segments && !def.traits.contains(Traits::TERMINATOR);
        let result: Type = b.ty(*elements.last()?);
        let operands = short_operands(elements, list.is_some())?;
        let payload = is_simple.then(|| b.build_plain(def, &operands, &[result]))?;
        for &(key, value) in attrs.as_dict(cx)? {
            match def.property_index(key.as_str(cx)) {
                Some(index) => b.set_property(payload, index, def.properties[index].kind.to_word(cx, value)?),
                None => b.set_attr(payload, key.as_str(cx), value),
            }
        }
        Some(b.result(payload))
    })
}

fn print_with_payload(ir: &Body, p: &mut Printer, op: Op, input_count: usize) {
    let region = ir.regions(op)[0];
    let body = ir.first_block(region).expect("a verified region");
    let end = ir.terminator(body);
    let is_whole_body = |&payload: &Op| {
        ir.first_op(body) == Some(payload)
            && ir.regions(payload).is_empty()
            && !ir.op_def(payload).has_segments
            && !ir.has(payload, Traits::UNREGISTERED)
            && !ir.operands(payload).is_empty()
            && *ir.results(payload).to_vec() == *ir.operands(end)
            && ir.operands(end).len() == 1
            && short_operands(ir.args(body), ir.is::<Reduce>(op)).as_deref() == Some(ir.operands(payload))
    };
    if let Some(payload) = ir.prev_op(end).filter(is_whole_body) {
        p.display(format_args!(" {{ {}", ir.name(payload)));
        p.attr_dict(ir, payload, &[]);
        p.text(" }");
        return print_listed(ir, p, op, input_count);
    }
    print_listed(ir, p, op, input_count);
    p.indented(|p| {
        p.newline();
        p.list("(", ") ", ir.args(body), |p, &arg| p.argument(ir, arg));
        p.region(ir, region);
    });
}

impl Syntax for Map {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        parse_with_payload(p, op, FIELDS, None)
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        print_with_payload(ir, p, *self, self.input_count(ir));
    }
}

impl Syntax for Reduce {
    fn parse(p: &mut Parser, op: &mut ParsedOp) -> Result<()> {
        parse_with_payload(p, op, ["buffers"; 2], Some("dimensions"))
    }

    fn print(self, ir: &Body, p: &mut Printer) {
        print_with_payload(ir, p, *self, self.input_count(ir));
    }
}
