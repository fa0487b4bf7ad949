//! Imports LLVM IR to the middle level, from two sources: text or bitcode, which libLLVM reads, and the ops
//! of upstream's [dialects] for it.
//!
//! The translation is literal, one instruction at a time: calls of a vendor's intrinsics and libraries
//! stay calls of declarations, for a raising pass to replace. Only [`julia`] knows a language.
//! Aggregates become several values, and memory becomes bytes by the source's data layout. Code that
//! has no counterpart becomes `debug.unsupported`, so it is an error only if a kernel needs it. [`treatment`]
//! says what becomes of attributes, metadata and the like.

#![allow(unsafe_code, reason = "`api` calls LLVM's C API")]

mod annotations;
mod api;
mod arithmetic;
mod atomics;
mod blocks;
mod calls;
pub mod dialects;
mod dynamic_stack;
mod facts;
mod floats;
mod function;
mod globals;
mod intrinsics;
pub mod julia;
mod lanes;
mod lines;
mod locations;
mod memory;
mod memory_intrinsics;
mod module;
mod ops;
mod reached;
mod screen;
mod signature;
mod source;
pub mod treatment;
mod types;
mod values;
mod varargs;
mod windows;

use kopt_ir::{Body, Code, Context, Diagnostic, Loc, Registry, Result};
use kopt_libllvm::{LlvmError, with_session};
pub use ops::{ImportLlvm, import_ops};

/// Adds the dialects `llvm`, `nvvm`, `rocdl` and `dlti`, and the pass that imports them.
pub fn register(registry: Registry) -> Registry {
    let all = [
        &dialects::llvm::DIALECT,
        &dialects::nvvm::DIALECT,
        &dialects::rocdl::DIALECT,
        &dialects::dlti::DIALECT,
    ];
    all.into_iter().fold(registry, Registry::with_lazy_dialect).with_pass::<ImportLlvm>()
}

/// What an import is told besides its input.
#[derive(Clone, Debug, Default)]
pub struct ImportOptions {
    /// The functions that are kernels although nothing in the input says so. Other names are ignored.
    pub kernels: Vec<String>,
    /// If the input is a whole program: the kernels that are wanted, or none for all. Functions that those do not
    /// reach may be left out.
    pub reached_from: Option<Vec<String>>,
}

/// Whether `bytes` start as LLVM bitcode does, bare or wrapped.
pub fn is_bitcode(bytes: &[u8]) -> bool {
    bytes.starts_with(b"BC\xC0\xDE") || bytes.starts_with(b"\xDE\xC0\x17\x0B")
}

/// Reads the LLVM text or bitcode `bytes` of the file `name`.
pub fn import(cx: &Context, name: &str, bytes: &[u8], options: &ImportOptions) -> Result<Body> {
    let imported = with_session(|session| {
        let roots = |module: api::Module| {
            let kernels = module.functions().filter(|&function| options.is_kernel(function, function));
            options.roots(kernels.collect(), |kernel| kernel.name().into())
        };
        let reached = match is_bitcode(bytes) && options.reached_from.is_some() {
            true => api::Module::read_reached(session, name, bytes, roots)?,
            false => None,
        };
        let module = reached.map_or_else(|| api::Module::read(session, name, bytes), Ok)?;
        let importer = module::Importer::<api::Val>::new(cx, module, Loc::file(cx, name, 0, 0), options);
        Ok(importer.and_then(|importer| importer.run(&blocks::Blocks::new(cx, module, name, bytes))))
    });
    imported.flatten().map_err(|error| refusal(cx, name, &error))?
}

/// LLVM's message as a diagnostic, at the `name:line:column` that it starts with, if it does.
fn refusal(cx: &Context, name: &str, error: &LlvmError) -> Diagnostic {
    /// LLVM's verifier prints every error, with the instructions involved.
    const MOST_LINES: usize = 8;
    let text = error.to_string();
    let text = text.strip_prefix(name).and_then(|rest| rest.strip_prefix(':')).unwrap_or(&text).trim_start();
    let position = text.split_once(": error: ").and_then(|(position, message)| {
        let (line, column) = position.split_once(':')?;
        Some((line.parse().ok()?, column.parse().ok()?, message))
    });
    let (line, column, message) = position.unwrap_or((0, 0, text.strip_prefix("error: ").unwrap_or(text)));
    let message: Vec<_> = message.lines().take(MOST_LINES).collect();
    let code = if matches!(error, LlvmError::Unavailable(_)) { Code::NoLlvm } else { Code::InvalidLlvm };
    Diagnostic::error(Loc::file(cx, name, line, column), message.join("\n")).with_code(code)
}

/// Why a piece of code has no counterpart, as words for "a kernel cannot use ...".
struct Unsupported(String);

impl<T: Into<String>> From<T> for Unsupported {
    fn from(what: T) -> Self {
        Self(what.into())
    }
}

type Supported<T> = Result<T, Unsupported>;
