//! Zig's safety checks. The default handler formats a message, which is more code than most kernels have, and drops it.

use kopt_dialects::debug;
use kopt_ir::pass::PassContext;
use kopt_ir::{Body, Builder, Result};

use crate::Language;

pub(crate) static LANGUAGE: Language = Language::new(|_| None).with_preparation(prepare);

/// What the name of the default handler of each check starts with, as in that of `outOfBounds`.
const HANDLERS: &str = "debug.FullPanic((function 'defaultPanic')).";

fn prepare(module: &mut Body, _: &PassContext) -> Result<()> {
    for function in module.functions() {
        let name = module.symbol_name(function).map_or("", |name| name.as_str(module));
        let Some(check) = name.strip_prefix(HANDLERS) else { continue };
        let kind = match check {
            "outOfBounds" | "startGreaterThanEnd" => "bounds",
            "divideByZero" => "division",
            "integerOverflow" | "integerOutOfBounds" => "overflow",
            _ => "panic",
        };
        let words = check
            .chars()
            .flat_map(|letter| letter.is_uppercase().then_some(' ').into_iter().chain(letter.to_lowercase()));
        let [kind, message] = [kind, &words.collect::<String>()].map(|text| module.ident(text));
        module.edit_body(function, |ir, _| {
            let Some(entry) = ir.entry() else { return };
            let loc = ir.loc(ir.root());
            ir.split_block(ir.start_of(entry));
            debug::Throw::build(&mut Builder::at_end(ir, entry, loc), kind, message);
            ir.erase_unreachable_blocks();
        });
    }
    Ok(())
}
