//! Converts a body to other ops and types in one sweep. One value may become any number of values.
//!
//! Ops are visited after the definitions of their operands. A value of an illegal type is not
//! replaced but mapped to its *parts*, and its definition stays readable until the sweep ends. Block
//! arguments, edges, the root's signature and ops that only [forward](Traits::FORWARDS) values are
//! converted here. There is no rollback: after an error the body is of no use.

use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Attr, Body, Builder, Code, Context, Op, Point, Result, Traits, Type, Types, Value, Values};

/// What a conversion makes of types and ops.
pub trait Conversion {
    /// The types of the parts of a value of type `ty`, or `None` if that type is legal.
    fn convert_type(&self, cx: &Context, ty: Type) -> Option<Types>;

    /// Builds legal ops for `op` and hands their values to [`Converter::replace_parts`], or returns
    /// `false` to leave it. The operands of `op` are still the old ones: ask for their parts.
    fn convert_op(&mut self, op: Op, c: &mut Converter) -> Result<bool>;

    /// The attributes of each of the `parts` of the function's parameter at `position`, which has type
    /// `ty` and the attributes `attrs`. By default the first part keeps them.
    fn convert_arg_attrs(
        &self,
        _ir: &Body,
        _position: usize,
        _ty: Type,
        attrs: Option<Attr>,
        parts: &[Type],
    ) -> Vec<Option<Attr>> {
        (0..parts.len()).map(|part| attrs.filter(|_| part == 0)).collect()
    }
}

/// A builder that knows what illegal values have become. It stands before the op being converted.
pub struct Converter<'a> {
    builder: Builder<'a>,
    parts: FxHashMap<Value, Values>,
    replaced: Vec<Op>,
}

impl Converter<'_> {
    /// What `value` has become: itself, if its type is legal.
    pub fn parts(&self, value: Value) -> Values {
        self.parts.get(&value).cloned().unwrap_or_else(|| Values::from_slice(&[value]))
    }

    /// What `value` has become, where that is one value.
    pub fn part(&self, value: Value) -> Value {
        self.parts.get(&value).map_or(value, |parts| parts[0])
    }

    /// The parts of all `values`, in order.
    pub fn flatten(&self, values: &[Value]) -> Values {
        values.iter().flat_map(|&value| self.parts(value)).collect()
    }

    /// Replaces `op`, given the parts of each of its results.
    pub fn replace_parts(&mut self, op: impl Into<Op>, results: &[&[Value]]) {
        let op = op.into();
        assert_eq!(self.results(op).len(), results.len(), "parts for each result of {}", self.name(op));
        for (old, &parts) in self.results(op).iter().zip(results) {
            match *parts {
                [new] if self.ty(new) == self.ty(old) => self.replace_uses(old, new),
                _ => drop(self.parts.insert(old, parts.into())),
            }
        }
        self.replaced.push(op);
    }

    /// Replaces `op`, whose results become one value each.
    pub fn replace(&mut self, op: impl Into<Op>, values: &[Value]) {
        self.replace_parts(op, &values.iter().map(std::slice::from_ref).collect::<SmallVec<[_; 2]>>());
    }

    fn has_illegal_operand(&self, operands: &[Value]) -> bool {
        operands.iter().any(|operand| self.parts.contains_key(operand))
    }
}

impl<'a> Deref for Converter<'a> {
    type Target = Builder<'a>;

    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl DerefMut for Converter<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}

/// Applies `conversion` to the ops of `ir`, though not to nested bodies.
pub fn convert(ir: &mut Body, conversion: &mut impl Conversion) -> Result<()> {
    ir.erase_unreachable_blocks();
    let ops = ir.ops_in_dominance_order();
    let root = ir.root();
    if ir.has(root, Traits::FUNCTION) {
        convert_signature(ir, conversion);
    }
    let mut c =
        Converter { builder: Builder::before(ir, root), parts: FxHashMap::default(), replaced: Vec::new() };
    convert_block_args(&mut c, conversion);
    for op in ops {
        if c.is_erased(op) {
            continue;
        }
        (c.point, c.loc) = (Point::Before(op), c.loc(op));
        if !conversion.convert_op(op, &mut c)? {
            forward(&mut c, op, conversion)?;
        }
    }
    for op in std::mem::take(&mut c.replaced) {
        Body::erase(&mut c, op);
    }
    if !c.parts.is_empty() {
        for edge in c.walk().flat_map(|op| c.edges(op)).collect::<Vec<_>>() {
            if c.has_illegal_operand(c.edge_args(edge)) {
                let args = c.flatten(c.edge_args(edge));
                c.set_edge_args(edge, &args);
            }
        }
    }
    Ok(())
}

fn converted(cx: &Context, conversion: &impl Conversion, ty: Type) -> Types {
    conversion.convert_type(cx, ty).unwrap_or_else(|| Types::from_slice(&[ty]))
}

fn convert_signature(ir: &mut Body, conversion: &impl Conversion) {
    let root = ir.root();
    let old = ir.signature(ir.root()).clone();
    let mut inputs = Types::new();
    let mut dicts = Vec::new();
    for (position, (&ty, attrs)) in old.inputs.iter().zip(ir.arg_dicts(root)).enumerate() {
        match conversion.convert_type(ir, ty) {
            Some(parts) => {
                dicts.extend(conversion.convert_arg_attrs(ir, position, ty, attrs, &parts));
                inputs.extend(parts);
            }
            None => {
                dicts.push(attrs);
                inputs.push(ty);
            }
        }
    }
    let results: Types = old.results.iter().flat_map(|&ty| converted(ir, conversion, ty)).collect();
    if inputs != old.inputs || results != old.results {
        ir.set_signature(root, &inputs, &results);
        ir.set_arg_dicts(root, &dicts);
    }
    if results != old.results {
        ir.set_named_attr(root, "res_attrs", None);
    }
}

fn convert_block_args(c: &mut Converter, conversion: &impl Conversion) {
    let blocks: Vec<_> = c.all_regions().into_iter().flat_map(|region| c.blocks(region)).collect();
    for block in blocks {
        let (old, mut new) = (Values::from_slice(c.args(block)), Values::new());
        for &arg in &old {
            let Some(types) = conversion.convert_type(c, c.ty(arg)) else {
                new.push(arg);
                continue;
            };
            let loc = c.value_loc(arg);
            let parts: Values = types.iter().map(|&ty| c.add_arg(block, ty, loc)).collect();
            new.extend_from_slice(&parts);
            c.parts.insert(arg, parts);
        }
        if new != old {
            c.set_args(block, &new);
        }
    }
}

/// Deals with an op that the conversion left: it is legal, it only passes values on, or it is refused.
fn forward(c: &mut Converter, op: Op, conversion: &impl Conversion) -> Result<()> {
    let illegal_operand = c.own_operands(op).iter().copied().find(|operand| c.parts.contains_key(operand));
    let illegal_result =
        || c.results(op).iter().find(|&result| conversion.convert_type(c, c.ty(result)).is_some());
    let Some(illegal) = illegal_operand.or_else(illegal_result) else { return Ok(()) };
    let groups = c.op_def(op).operands;
    let operands: SmallVec<[Values; 4]> =
        (0..groups.len()).map(|group| c.flatten(c.operand_group(op, group))).collect();
    let fits = groups
        .iter()
        .zip(&operands)
        .all(|(group, values)| group.arity == crate::Arity::Many || values.len() == 1);
    if !c.has(op, Traits::FORWARDS) || !fits || !c.edges(op).is_empty() {
        let name = c.name(op);
        let ty = c.ty(illegal).display(c);
        let message =
            format!("failed to legalize operation '{name}': it has no conversion for values of type '{ty}'");
        return Err(crate::Diagnostic::error(c.loc(op), message).with_code(Code::Legalize));
    }
    let types: SmallVec<[Types; 2]> =
        c.result_types(op).iter().map(|&ty| converted(c, conversion, ty)).collect();
    let flat: Types = types.iter().flatten().copied().collect();
    let new = c.rebuild(op, &operands.iter().map(|group| &group[..]).collect::<Vec<_>>(), &flat);
    let results = c.results(new).to_vec();
    let mut rest = &results[..];
    let parts: Vec<&[Value]> = types.iter().filter_map(|types| rest.split_off(..types.len())).collect();
    c.replace_parts(op, &parts);
    Ok(())
}
