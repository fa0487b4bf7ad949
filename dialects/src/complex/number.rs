//! `#complex.number<:f32 1.0, 0.0>`, which no op of the dialect uses.

use kopt_ir::text::{ParamSyntax, Parser, Printer};
use kopt_ir::{Param, ParametricDef, Params, Result};

pub(super) static NUMBER: ParametricDef =
    ParametricDef::with_syntax("complex.number", "A complex constant.", ParamSyntax { parse, print });

fn parse(p: &mut Parser) -> Result<Params> {
    p.expect("<")?;
    p.expect(":")?;
    let part = p.ty()?;
    if !part.is_float() {
        return Err(p.error("the parts of a complex number must be floats"));
    }
    let real = p.attr_of_type(part)?;
    let imaginary = p.enclosed(",", ">", |p| p.attr_of_type(part))?;
    if [real, imaginary].iter().any(|number| number.ty(p.cx()) != Some(part)) {
        return Err(p.error("expected two floats"));
    }
    if p.eat(":") && super::part_type(p.cx(), p.ty()?) != Some(part) {
        return Err(p.error("expected the complex type of the number's parts"));
    }
    Ok([real, imaginary].into_iter().map(Param::Attr).collect())
}

fn print(p: &mut Printer, parts: &[Param]) {
    let ty = parts[0].attr().ty(p.cx()).expect("a float").display(p.cx());
    p.list(&format!("<:{ty} "), &format!("> : complex<{ty}>"), parts, |p, part| {
        p.attr_without_type(part.attr())
    });
}
