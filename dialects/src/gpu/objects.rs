//! The attributes of a `gpu.binary`. They are only carried through.

use kopt_ir::text::{ParamSyntax, Parser, Printer};
use kopt_ir::{Attr, Context, Param, ParametricDef, Params, Result};

/// `#gpu.select_object` or `#gpu.select_object<1>`
pub(super) static SELECT_OBJECT: ParametricDef = ParametricDef::with_syntax(
    "gpu.select_object",
    "Chooses the object of a binary by its position or target; without either, the first.",
    ParamSyntax {
        parse: |p| {
            Ok(if p.at("<") {
                Params::from_slice(&[Param::Attr(p.enclosed("<", ">", Parser::attr)?)])
            } else {
                Params::new()
            })
        },
        print: |p, params| params.iter().for_each(|choice| p.list("<", ">", [choice.attr()], Printer::attr)),
    },
);

/// The handler of a binary that names none.
pub(super) fn default_handler(cx: &Context) -> Attr {
    Attr::dialect(cx, &SELECT_OBJECT, &[])
}

/// `#gpu.object<target, properties = {...}, assembly = "...">`
pub(super) static OBJECT: ParametricDef = ParametricDef::with_syntax(
    "gpu.object",
    "The code of a binary for one target.",
    ParamSyntax { parse: parse_object, print: print_object },
);

/// The labels of the parts after the target. The last is the default format, and is not printed.
const LABELS: [&str; 6] = ["properties", "kernels", "offload", "assembly", "bin", "fatbin"];
const DEFAULT_FORMAT: usize = LABELS.len() - 1;

/// The parameters are the target, and then a label's number and a value for each part.
fn parse_object(p: &mut Parser) -> Result<Params> {
    p.enclosed("<", ">", |p| {
        let mut params = Params::from_slice(&[Param::Attr(p.attr()?)]);
        while p.eat(",") {
            let label = if p.at("\"") {
                DEFAULT_FORMAT
            } else {
                p.keyword_of(&LABELS).and_then(|label| p.expect("=").map(|()| label))?
            };
            params.extend([Param::Int(label as i64), Param::Attr(p.attr()?)]);
        }
        Ok(params)
    })
}

fn print_object(p: &mut Printer, params: &[Param]) {
    p.text("<");
    p.attr(params[0].attr());
    for part in params[1..].chunks(2) {
        match part[0].int() as usize {
            DEFAULT_FORMAT if part[1].attr().as_bytes(p.cx()).is_some() => p.text(", "),
            label => p.display(format_args!(", {} = ", LABELS[label])),
        }
        p.attr(part[1].attr());
    }
    p.text(">");
}
