//! The module of a program's host code, with an entry that a queue can launch.

use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, func, gpu};
use kopt_ir::{Body, Builder, Diagnostic, Loc, Op, Result, SymbolTable, Traits, Type};

use super::lower::{LAUNCHER, Lowering};
use super::request::Site;

/// The kernel that calls the program's entry point. It takes a [`kopt_abi::HostCallback`] and the context for that.
pub(super) const ENTRY: &str = "kopt.main";

/// The code that the function `entry` of `program` reaches, and its requests. The kernels have been outlined.
pub(super) fn extract(program: &Body, entry: &str) -> Result<(Body, Vec<Site>)> {
    let main = find_entry(program, entry)?;
    let mut module = program.clone();
    let needed = SymbolTable::of(program).reachable(program, [main]);
    for op in program.top_level() {
        if !needed.contains(&op) || program.has(op, Traits::SYMBOL_TABLE) || program.is::<gpu::Binary>(op) {
            module.erase(op);
        } else {
            module.set_attr(op, gpu::KERNEL, None);
        }
    }
    module.set_attr(module.root(), gpu::CONTAINER_MODULE, None);
    add_entry(&mut module, main);
    let mut lowering = Lowering::new(program);
    for function in module.functions() {
        module.edit_body(function, |body, _| lowering.run(body))?;
    }
    module.verify()?;
    Ok((module, lowering.sites))
}

fn find_entry(program: &Body, entry: &str) -> Result<Op> {
    let defined = || {
        program
            .functions()
            .into_iter()
            .filter(|&op| !program.is_declaration(op) && !gpu::is_kernel(program, op))
    };
    let name = |op| program.symbol_name(op).map_or("", |name| name.as_str(program));
    let Some(main) = defined().find(|&op| name(op) == entry) else {
        return Err(Diagnostic::error(
            Loc::UNKNOWN,
            format!("the input has no host function '{entry}' to run"),
        )
        .with_help(
            "--launch=FILE launches kernels without host code, and --entry-point=NAME runs another function",
        )
        .with_nearest(entry, defined().map(name)));
    };
    let signature = program.signature(main);
    if !signature.inputs.is_empty()
        || !matches!(signature.results[..], [] | [Type::I32 | Type::I64 | Type::F32])
    {
        return Err(program.error(
            main,
            "cannot be run: an entry point has no parameters, and gives nothing, an i32, an i64 or an f32",
        ));
    }
    Ok(main)
}

/// As `mlir-runner` does, the entry prints what `main` gives.
fn add_entry(module: &mut Body, main: Op) {
    let name = module.symbol_name(main).expect("a named function");
    let results = module.signature(main).results.clone();
    let b = &mut Builder::before(module, main);
    let loc = b.loc;
    let [launcher, entry] = [LAUNCHER, ENTRY].map(|name| b.ident(name));
    let variable = mem::Global::create(b, launcher, Space::Global, 16, 8);
    b.set_private(*variable, true);
    let ty = Type::function(b, &[Type::I64; 2], &[]);
    let kernel = *func::Func::create(b, entry, ty);
    gpu::mark_kernel(b, kernel);
    b.edit_body(kernel, |body, _| {
        let block = body.append_block(body.root_region(), &[Type::I64; 2]);
        let b = &mut Builder::at_end(body, block, loc);
        let pointer = Space::Global.ptr(b);
        let variable = mem::AddressOf::build(b, launcher, pointer);
        for (offset, arg) in [0, 8].into_iter().zip(b.args(block).to_vec()) {
            let word = b.offset(variable, offset);
            b.store(arg, word, 8);
        }
        let call = func::Call::create(b, name, &[], &results);
        if let Some(&ty) = results.first() {
            let format = if ty == Type::F32 { "%e\n" } else { "%lld\n" };
            let result = b.result(*call);
            gpu::Printf::build(b, format.as_bytes(), &[result]);
        }
        func::Return::build(b, &[]);
    });
}
