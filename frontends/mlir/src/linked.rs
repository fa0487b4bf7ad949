//! The bridge itself, on `melior`.

#![allow(unsafe_code, reason = "melior cannot parse bytes, so one call goes to the C API")]

use std::sync::{Arc, Mutex, PoisonError};

use kopt_ir::text::{ParseOptions, PrintOptions};
use kopt_ir::{Body, Context, Diagnostic, Loc, Result, Severity};
pub use melior;
use melior::diagnostic::DiagnosticSeverity;
use melior::ir::Module;
use melior::ir::operation::{OperationLike, OperationPrintingFlags};
use melior::{dialect, pass, utility};

/// What to do about input that needs upstream MLIR.
pub const ADVICE: &str = "'run-upstream' lowers upstream's other dialects to kopt's";

/// Reads MLIR text or bytecode with upstream's parser. Ops that kopt lacks are kept in generic form.
pub fn read(cx: &Context, name: &str, bytes: &[u8], allow_unregistered: bool) -> Result<Body> {
    let context = context(allow_unregistered);
    let module = listening(cx, &context, name, &mut drop, || parse(&context, bytes))?;
    import(cx, &module, name)
}

/// A copy of `module` in `context`, which has to allow unregistered dialects if kopt's own are used.
pub fn to_melior<'c>(module: &Body, context: &'c melior::Context) -> Result<Module<'c>> {
    let text = module.print(&PrintOptions::default().generic(true).debug_info(true));
    listening(module, context, UPSTREAM, &mut drop, || parse(context, text.as_bytes()))
}

/// A verified copy of `module` in `cx`. Ops that kopt lacks are kept in generic form.
pub fn from_melior(cx: &Context, module: &Module) -> Result<Body> {
    import(cx, module, UPSTREAM)
}

pub(crate) fn run(module: &Body, pipeline: &str, warn: &mut dyn FnMut(Diagnostic)) -> Result<Body> {
    utility::register_all_passes();
    let context = context(true);
    let mut copy = to_melior(module, &context)?;
    let manager = pass::PassManager::new(&context);
    utility::parse_pass_pipeline(manager.as_operation_pass_manager(), &format!("builtin.module({pipeline})"))
        .map_err(|error| {
            Diagnostic::error(Loc::UNKNOWN, format!("upstream MLIR: {}", error.to_string().trim()))
        })?;
    listening(module, &context, UPSTREAM, warn, || manager.run(&mut copy).ok())?;
    from_melior(module, &copy)
}

/// The file name of text that was made for the crossing.
const UPSTREAM: &str = "<upstream>";

fn context(allow_unregistered: bool) -> melior::Context {
    let registry = dialect::DialectRegistry::new();
    utility::register_all_dialects(&registry);
    // On one thread, diagnostics come in the order of the input.
    let context = melior::Context::new_with_registry(&registry, false);
    utility::register_all_llvm_translations(&context);
    context.set_allow_unregistered_dialects(allow_unregistered);
    context
}

fn parse<'c>(context: &'c melior::Context, bytes: &[u8]) -> Option<Module<'c>> {
    let terminated = [bytes, b"\0"].concat();
    let source = mlir_sys::MlirStringRef { data: terminated.as_ptr().cast(), length: bytes.len() };
    // SAFETY: the bytes outlive the call, and are followed by the zero that MLIR's lexer stops at.
    // The result is null or a module of `context` that nobody else owns.
    unsafe { Module::from_option_raw(mlir_sys::mlirModuleCreateParse(context.to_raw(), source)) }
}

/// Text that upstream parsed from memory has no file name. A quote inside a string is escaped, so
/// this only finds locations.
fn with_file_name(cx: &Context, text: &str, name: &str) -> String {
    let named = format!("loc({}:", kopt_ir::Attr::string(cx, name).display(cx));
    text.replace("loc(\"\":", &named).replace("loc(\"-\":", &named)
}

fn import(cx: &Context, module: &Module, name: &str) -> Result<Body> {
    let flags = OperationPrintingFlags::new().print_generic_operation_form().enable_debug_info(true, false);
    let text = module.as_operation().to_string_with_flags(flags);
    let text = text.map_err(|error| {
        Diagnostic::error(Loc::UNKNOWN, format!("upstream MLIR cannot print the module: {error}"))
    })?;
    let source = cx.load(UPSTREAM, with_file_name(cx, &text, name).into_bytes())?;
    let module =
        cx.parse_range(source, 0..source.text().len(), &ParseOptions::default().allow_unregistered(true))?;
    module.verify().map(|()| module)
}

/// One of upstream's diagnostics or notes, with its location as text.
type Said = (Severity, String, String);

/// Does `work`, and makes what upstream says meanwhile ours. If it fails, the first error is the result.
fn listening<T>(
    cx: &Context,
    context: &melior::Context,
    name: &str,
    report: &mut dyn FnMut(Diagnostic),
    work: impl FnOnce() -> Option<T>,
) -> Result<T> {
    let heard = Arc::new(Mutex::new(Vec::<Vec<Said>>::new()));
    let log = heard.clone();
    let handler = context.attach_diagnostic_handler(move |diagnostic| {
        let notes = (0..diagnostic.note_count()).filter_map(|index| diagnostic.note(index).ok());
        let said = std::iter::once(describe(&diagnostic)).chain(notes.map(|note| describe(&note))).collect();
        log.lock().unwrap_or_else(PoisonError::into_inner).push(said);
        true
    });
    let result = work();
    context.detach_diagnostic_handler(handler);

    let place = |text: &str| {
        let holder = cx.parse(UPSTREAM, format!("module {{}} {}", with_file_name(cx, text, name)));
        holder.map_or(Loc::UNKNOWN, |holder| holder.loc(holder.root()))
    };
    let mut first_error = None;
    for said in heard.lock().unwrap_or_else(PoisonError::into_inner).iter() {
        let (severity, loc, message) = &said[0];
        let diagnostic = Diagnostic::new(*severity, place(loc), message);
        let diagnostic = said[1..]
            .iter()
            .fold(diagnostic, |diagnostic, (_, loc, note)| diagnostic.with_note(place(loc), note));
        if *severity == Severity::Error && result.is_none() && first_error.is_none() {
            first_error = Some(diagnostic);
        } else {
            report(diagnostic);
        }
    }
    result.ok_or_else(|| {
        first_error
            .unwrap_or_else(|| Diagnostic::error(Loc::UNKNOWN, "upstream MLIR failed without saying why"))
    })
}

fn describe(diagnostic: &melior::diagnostic::Diagnostic) -> Said {
    let severity = match diagnostic.severity() {
        DiagnosticSeverity::Error => Severity::Error,
        DiagnosticSeverity::Warning => Severity::Warning,
        DiagnosticSeverity::Remark | DiagnosticSeverity::Note => Severity::Remark,
    };
    (severity, diagnostic.location().to_string(), diagnostic.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_crosses_both_ways_with_its_locations() {
        let cx = Context::new(kopt_ir::Registry::default());
        let module = cx
            .parse("outer.mlir", "module @outer {\n  module @inner attributes {test.a = [1]} {}\n}")
            .unwrap();
        let context = context(true);
        let back = from_melior(&cx, &to_melior(&module, &context).unwrap()).unwrap();
        let options = PrintOptions::default().debug_info(true);
        assert_eq!(back.print(&options), module.print(&options));
    }
}
