//! What a launch needs to know about a module, read from the IR at any level.
//!
//! Every program is described here, so the
//! interpreter and the compiled targets cannot disagree on what a kernel takes.

mod kernel;

use kopt_abi::{ExceptionSite, LiteralAddress, Program, Variable};
use kopt_dialects::{gpu, launch, mem};
use kopt_ir::{Attr, AttrKind, Body, Context, Op, Result, SymbolTable, Traits};

pub use kernel::code_params;

/// The [kernels] of `module`, its exception sites and its print formats, as a program for the interpreter. An
/// emitter can add its target and code.
pub fn describe(module: &Body) -> Result<Program> {
    let list =
        |key| module.attr(module.root(), key).and_then(|list| list.as_array(module)).unwrap_or_default();
    let format =
        |format: &Attr| String::from_utf8_lossy(format.as_bytes(module).unwrap_or_default()).into_owned();
    let mut kernels = Vec::new();
    for inner in modules(module) {
        let symbols = SymbolTable::of(inner);
        let is_nested = !std::ptr::eq(inner, module);
        for op in defined_kernels(inner) {
            kernels.push(kernel::describe(inner, is_nested, &symbols, op)?);
        }
    }
    let mut program = Program::default();
    program.target = kopt_abi::INTERPRETER.to_owned();
    program.kernels = kernels;
    program.variables = variables(module).into_iter().map(|(_, variable)| variable).collect();
    program.sites = list(launch::SITES).iter().map(|&attr| site(module, attr).unwrap_or_default()).collect();
    let address = |(address, loc): (u64, kopt_ir::Loc)| LiteralAddress::new(address, loc.frames(module));
    program.addresses = launch::literal_addresses(module).into_iter().map(address).collect();
    program.formats = list(launch::FORMATS).iter().map(format).collect();
    Ok(program)
}

/// The kernels that `module` and the modules in it define, each with its module, in the order of [`describe`].
pub fn kernels(module: &Body) -> impl Iterator<Item = (&Body, Op)> {
    modules(module).into_iter().flat_map(|inner| defined_kernels(inner).map(move |op| (inner, op)))
}

/// The variables that the host may read and write, each with its module.
pub fn variables(module: &Body) -> Vec<(&Body, Variable)> {
    let mut variables = Vec::new();
    for inner in modules(module) {
        let packed = launch::PackedVariable::all(inner).into_iter();
        variables.extend(packed.map(|launch::PackedVariable { name, symbol, size, offset }| {
            (inner, Variable::new(name.as_str(inner), symbol.as_str(inner), size, Some(offset)))
        }));
        for global in inner.top_level().filter_map(|op| inner.cast::<mem::Global>(op)) {
            if global.exported(inner) {
                let symbol = global.sym_name(inner).as_str(inner);
                let name = launch::source_name(inner, *global);
                variables.push((inner, Variable::new(name, symbol, global.size(inner), None)));
            }
        }
    }
    variables
}

/// `module` and all the modules in it, outer ones first.
fn modules(module: &Body) -> Vec<&Body> {
    let mut all = vec![module];
    let mut next = 0;
    while let Some(&outer) = all.get(next) {
        all.extend(
            outer.bodies().filter(|&(op, _)| outer.has(op, Traits::SYMBOL_TABLE)).map(|(_, inner)| inner),
        );
        next += 1;
    }
    all
}

fn defined_kernels(module: &Body) -> impl Iterator<Item = Op> {
    gpu::kernels(module).into_iter().filter(|&op| !module.is_declaration(op))
}

fn site(cx: &Context, attr: Attr) -> Option<ExceptionSite> {
    let &[kind, message, place] = attr.as_dialect(cx, &launch::SITE)? else { return None };
    let &AttrKind::Loc(loc) = place.attr().kind(cx) else { return None };
    let [kind, message] = [kind, message].map(|text| text.text().as_str(cx).to_owned());
    Some(ExceptionSite::new(kind, message, loc.frames(cx)))
}
