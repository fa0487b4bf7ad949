//! Reading what all functions share.

use super::{Argument, ParsedOp, Parser};
use crate::{Attr, AttrKind, Result, Type, Types};

impl Parser<'_> {
    /// `private @name(%arg: type {attrs}) -> (type {attrs})`. It sets `sym_visibility`, `sym_name`,
    /// `function_type`, `arg_attrs` and `res_attrs`, and returns the parameters.
    pub fn function_header(&mut self, op: &mut ParsedOp) -> Result<Vec<Argument>> {
        let cx = self.cx;
        if let Some(visibility) = ["private", "public", "nested"].into_iter().find(|word| self.eat(word)) {
            op.set_attr("sym_visibility", Attr::string(cx, visibility))?;
        }
        op.set_attr("sym_name", Attr::new(cx, AttrKind::String(self.symbol_name()?)))?;
        let mut params = Vec::<Argument>::new();
        let mut results = Vec::new();
        self.list("(", ")", |p| {
            let is_named = params.first().map_or(p.at("%"), |first| first.name.is_some());
            params.push(if is_named { p.argument()? } else { p.argument_after(None)? });
            Ok(())
        })?;
        if self.eat("->") {
            if self.at("(") {
                self.list("(", ")", |p| p.argument_after(None).map(|result| results.push(result)))?;
            } else {
                results.push(Argument { name: None, ty: self.ty()?, attrs: None, loc: None });
            }
        }
        let [inputs, outputs] =
            [&params, &results].map(|list| list.iter().map(|arg| arg.ty).collect::<Types>());
        op.set_attr("function_type", Attr::of_type(cx, Type::function(cx, &inputs, &outputs)))?;
        for (name, list) in [("arg_attrs", &params), ("res_attrs", &results)] {
            if list.iter().any(|arg| arg.attrs.is_some_and(|dict| dict.as_dict(cx) != Some(&[]))) {
                let dicts: Vec<_> =
                    list.iter().map(|arg| arg.attrs.unwrap_or_else(|| Attr::dict(cx, []))).collect();
                op.set_attr(name, Attr::array(cx, &dicts))?;
            }
        }
        Ok(params)
    }

    /// `attributes {key = value}`, if it is next. It cannot repeat what the header says.
    pub fn function_attrs(&mut self, op: &mut ParsedOp) -> Result<()> {
        if !self.eat("attributes") {
            return Ok(());
        }
        self.dict_entries(&mut op.attrs)?;
        let is_in_header = |key: &&str| ["sym_name", "sym_visibility", "function_type"].contains(key);
        match op.attrs.iter().map(|(key, _)| key.as_str(self.cx)).find(is_in_header) {
            Some(key) => {
                Err(op.error(format_args!("takes its '{key}' from its header, not from its attributes")))
            }
            None => self.lift_properties(op),
        }
    }

    /// The blocks of a function whose entry block has `args`, unless it is only declared.
    pub fn function_body(&mut self, op: &mut ParsedOp, args: &[Argument]) -> Result<()> {
        if !self.at("{") || self.at("{-#") {
            return self.skip_region(op);
        }
        let named = if args.iter().all(|arg| arg.name.is_some()) { args } else { &[] };
        let mut ahead = self.lex;
        if named.is_empty() && ahead.eat("{") && ahead.at("}") {
            return Err(self.error("expected non-empty function body"));
        }
        self.region(op, named)
    }
}
