//! Writing what all functions share.

use super::Printer;
use crate::{Attr, Body, Op};

impl Printer<'_> {
    /// ` private @name(%arg0: type {attrs}) -> (type {attrs})`
    pub fn function_header(&mut self, ir: &Body, op: impl Into<Op>) {
        let op = op.into();
        self.text(" ");
        if let Some(visibility) = ir.named_attr(op, "sym_visibility").and_then(|attr| attr.as_str(ir)) {
            self.display(format_args!("{visibility} "));
        }
        if let Some(name) = ir.symbol_name(op) {
            self.symbol_name(name);
        }
        let dicts = |name| ir.named_attr(op, name).and_then(|list| list.as_array(ir)).unwrap_or_default();
        let signature = ir.signature(op);
        let arg_dicts = dicts("arg_attrs");
        let result_dicts = dicts("res_attrs");
        let args = ir
            .regions(op)
            .first()
            .and_then(|&region| ir.first_block(region))
            .map_or(&[][..], |entry| ir.args(entry));
        let typed = |p: &mut Self, ty, dict: Option<&Attr>| {
            p.ty(ty);
            p.trailing_dict(dict.copied());
        };
        self.list("(", ")", signature.inputs.iter().enumerate(), |p, (at, &ty)| match args.get(at) {
            Some(&arg) => p.argument_with(ir, arg, arg_dicts.get(at).copied()),
            None => typed(p, ty, arg_dicts.get(at)),
        });
        if result_dicts.iter().all(|dict| dict.as_dict(ir) == Some(&[])) {
            self.optional_arrow_types(&signature.results);
        } else {
            self.list(" -> (", ")", signature.results.iter().enumerate(), |p, (at, &ty)| {
                typed(p, ty, result_dicts.get(at))
            });
        }
    }

    /// ` { ... }`, unless the function is only declared.
    pub fn function_body(&mut self, ir: &Body, op: impl Into<Op>) {
        if let Some(&region) =
            ir.regions(op.into()).first().filter(|&&region| ir.first_block(region).is_some())
        {
            self.text(" ");
            self.region(ir, region);
        }
    }
}
