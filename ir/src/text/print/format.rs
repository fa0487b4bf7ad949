//! Writing an op by running its compiled `#[format]`.

use std::ops::Range;

use super::{Printer, Show};
use crate::text::{Anchor, Directive, Format, Typed};
use crate::{Arity, Body, Op, PartDef, Region, Types, Word};

impl Printer<'_> {
    pub(super) fn directives(&mut self, ir: &Body, op: Op, format: &Format, directives: &[Directive]) {
        for directive in directives {
            match *directive {
                Directive::Literal(_, text) => self.text(text),
                Directive::Punctuation(byte, has_space) => {
                    if has_space {
                        self.text(" ");
                    }
                    self.ascii(byte);
                }
                Directive::Space => self.text(" "),
                Directive::Newline => self.newline(),
                Directive::Operands(group) => self.values(ir.operand_group(op, group)),
                Directive::Property(index) => self.property_at(ir, op, index, true),
                Directive::BareProperty(index) => self.property_at(ir, op, index, false),
                Directive::Present(_) => {}
                Directive::Regions(index) => {
                    self.comma_separated(regions(ir, op, index), |p, &region| {
                        p.region_with(ir, region, Show::ENTRY_ARGS)
                    });
                }
                Directive::Successors(index) => {
                    let edges = ir.edges(op).slice(part(ir.op_def(op).successors, index, ir.edges(op).len()));
                    self.comma_separated(edges, |p, edge| p.successor(ir, edge));
                }
                Directive::Types(Typed::Operand(group)) => self.value_types(ir, ir.operand_group(op, group)),
                Directive::Types(Typed::Result(group)) => {
                    self.types(ir.result_group(op, group).iter().map(|value| ir.ty(value)))
                }
                Directive::Types(typed) => self.types(types(ir, op, typed)),
                Directive::FunctionalType(inputs, results) => {
                    self.functional_type(&types(ir, op, inputs), &types(ir, op, results));
                }
                Directive::AttrDict { keyword } => {
                    let prefix = if keyword { " attributes " } else { " " };
                    self.dict_of(ir, op, prefix, |index| format.placed_properties >> index & 1 == 0);
                }
                Directive::Optional { anchor, then, otherwise } => {
                    let chosen = if is_present(ir, op, anchor) { then } else { otherwise };
                    if !chosen.is_empty() {
                        self.directives(ir, op, format, chosen);
                    }
                }
                Directive::AnyOrder(clauses) => self.directives(ir, op, format, clauses),
            }
        }
    }
}

/// The positions of the field `index` among `total` regions or successors.
fn part(parts: &[PartDef], index: usize, total: usize) -> Range<usize> {
    index..if parts[index].arity == Arity::Many { total } else { index + 1 }
}

fn regions(ir: &Body, op: Op, index: usize) -> &[Region] {
    &ir.regions(op)[part(ir.op_def(op).regions, index, ir.regions(op).len())]
}

fn types(ir: &Body, op: Op, typed: Typed) -> Types {
    match typed {
        Typed::Operand(group) => ir.types(ir.operand_group(op, group)),
        Typed::Result(group) => ir.types(&ir.result_group(op, group).to_vec()),
        Typed::AllOperands => ir.types(ir.own_operands(op)),
        Typed::AllResults => ir.result_types(op),
    }
}

fn is_present(ir: &Body, op: Op, anchor: Anchor) -> bool {
    match anchor {
        Anchor::Values(typed) => !types(ir, op, typed).is_empty(),
        Anchor::Property(index) => {
            ![Word::ABSENT, ir.op_def(op).properties[index].default].contains(&ir.properties(op)[index])
        }
        Anchor::Regions(index) => {
            regions(ir, op, index).iter().any(|&region| ir.first_block(region).is_some())
        }
        Anchor::Successors(index) => ir.edges(op).len() > index,
    }
}
