//! Removes function pointers, which SPIR-V lacks and which keep other targets from inlining.
//!
//! Constant callees come first, with inlining in between, because a choice among all functions of one type
//! may show cycles of calls that the program does not have.

use indexmap::IndexMap;
use kopt_dialects::mem::{self, Relocation};
use kopt_dialects::{Build, cf, debug, func};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{ApInt, Attr, Body, Builder, Code, FunctionType, Ident, Op, Point, Result, Traits, Type, pass};

use super::names::{demangle, signature_text};

/// How often inlining may show another constant callee before the rest become switches.
const MOST_ROUNDS: usize = 8;
/// The distance between the numbers of functions. C++ keeps a flag in the lowest bit of a member pointer.
const STEP: u64 = 16;

/// Makes each call through a constant pointer direct; one whose type disagrees with its callee becomes
/// `debug.unsupported`. Each other call becomes a switch over the functions of its type whose address is
/// taken, and those addresses become small numbers. It expects a whole program.
#[pass("devirtualize", on = Module)]
pub struct Devirtualize {
    /// Whether to inline and clean up after each step, which may make more pointers constant.
    pub optimize: bool,
}

/// The functions whose address is taken, in the order of their numbers.
type Candidates = IndexMap<Ident, FunctionType>;

impl Pass for Devirtualize {
    fn lowers(&self) -> Vec<&'static kopt_ir::OpDef> {
        vec![mem::CallIndirect::DEF]
    }

    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let optimize = |module: &mut Body| match self.optimize {
            true => cx.run_pipeline(&crate::scalar::optimize(), module),
            false => Ok(()),
        };
        for _ in 0..MOST_ROUNDS {
            let changes =
                cx.for_each_body(module, &indirect_callers(module), |body, cx| Ok(make_direct(body, cx)))?;
            if !changes.contains(&true) {
                break;
            }
            optimize(module)?;
        }
        let candidates = address_taken(module);
        if candidates.is_empty() && indirect_callers(module).is_empty() {
            return Ok(());
        }
        cx.for_each_body(module, &module.functions(), |body, cx| {
            make_direct(body, cx);
            dispatch_calls(body, &candidates);
            Ok(())
        })?;
        for global in module.find_all::<mem::Global>() {
            number_relocations(module, global, &candidates);
        }
        optimize(module)
    }
}

fn indirect_callers(module: &Body) -> Vec<Op> {
    let calls = |function: &Op| {
        module.body(*function).is_some_and(|body| body.walk().any(|op| body.is::<mem::CallIndirect>(op)))
    };
    module.functions().into_iter().filter(calls).collect()
}

fn fits(ir: &Body, call: mem::CallIndirect, signature: &FunctionType) -> bool {
    ir.types(call.args(ir)) == signature.inputs && ir.result_types(*call) == signature.results
}

/// Says whether there was a call to change. One of a declaration may have variable arguments, and stays.
fn make_direct(body: &mut Body, cx: &PassContext) -> bool {
    let before = body.version();
    for call in body.find_all::<mem::CallIndirect>() {
        let Some((name, args)) = mem::named_call(body, *call).map(|(name, args)| (name, args.to_vec()))
        else {
            continue;
        };
        let Some((module, callee)) =
            cx.lookup(name).filter(|&(module, callee)| module.has(callee, Traits::FUNCTION))
        else {
            continue;
        };
        let results = body.result_types(*call);
        let b = &mut Builder::before(body, call);
        let values = if fits(b, call, module.signature(callee)) {
            func::Call::create(b, name, &args, &results).results(b).to_vec()
        } else if module.is_declaration(callee) {
            continue;
        } else {
            let called = Type::function(b, &b.types(&args), &results);
            let has = signature_text(module, callee);
            let message = format!(
                "'{}' is called as '{}', but has the type {has}",
                demangle(name.as_str(cx)),
                called.display(cx)
            );
            debug::unsupported(
                b,
                Code::WrongSignature,
                &message,
                Some("make the declaration agree with the definition"),
                &results,
            )
        };
        b.replace(call, &values);
    }
    body.version() != before
}

fn address_taken(module: &Body) -> Candidates {
    let in_code = module.bodies().flat_map(|(_, body)| {
        body.walk().filter_map(|op| body.cast::<mem::AddressOf>(op)).map(|address| address.symbol(body))
    });
    let in_data = module
        .find_all::<mem::Global>()
        .into_iter()
        .flat_map(|global| global.pointers(module))
        .map(|pointer| pointer.target);
    let taken: rustc_hash::FxHashSet<_> = in_code.chain(in_data).collect();
    let named =
        module.functions().into_iter().filter_map(|function| Some((module.symbol_name(function)?, function)));
    named
        .filter(|(name, _)| taken.contains(name))
        .map(|(name, function)| (name, module.signature(function).clone()))
        .collect()
}

fn number(candidates: &Candidates, name: Ident) -> Option<u64> {
    candidates.get_index_of(&name).map(|index| (index as u64 + 1) * STEP)
}

fn dispatch_calls(body: &mut Body, candidates: &Candidates) {
    for call in body.find_all::<mem::CallIndirect>().into_iter().rev() {
        let is_fit = |&(_, signature): &(&Ident, &FunctionType)| fits(body, call, signature);
        let callees: Vec<_> = candidates.iter().filter(is_fit).map(|(&name, _)| name).collect();
        let named = mem::named_call(body, *call).map(|(name, _)| name);
        let results = body.result_types(*call);
        let is_flat = body.parent_op(*call) == Some(body.root());
        let b = &mut Builder::before(body, call);
        let values = match named {
            Some(name) => {
                let refusal = super::validate_kernels::undefined_function(name.as_str(b));
                debug::unsupported(b, refusal.code, &refusal.message, Some(refusal.help), &results)
            }
            None if callees.is_empty() || !is_flat => {
                let message = "the kernel calls a function pointer that can be no function of the program";
                debug::unsupported(
                    b,
                    Code::IndirectCall,
                    message,
                    Some("the host cannot pass a function; pass a number and switch on it"),
                    &results,
                )
            }
            None => switch(b, call, &callees, candidates),
        };
        b.replace(call, &values);
    }
    for address in body.find_all::<mem::AddressOf>() {
        if let Some(number) = number(candidates, address.symbol(body)) {
            let ty = body.ty(address.result(body));
            let b = &mut Builder::before(body, address);
            let constant = mem::Constant::build(b, number, ty);
            b.replace(address, &[constant]);
        }
    }
}

/// The last of `callees` is the default, since calling any other pointer is undefined.
fn switch(
    b: &mut Builder,
    call: mem::CallIndirect,
    callees: &[Ident],
    candidates: &Candidates,
) -> kopt_ir::Values {
    let pointer = call.callee(b);
    let args = call.args(b).to_vec();
    let results = b.result_types(*call);
    let flag = mem::ToInt::build(b, pointer);
    let head = b.block();
    let loc = b.loc;
    let join = b.split_block(Point::Before(*call));
    let values = results.iter().map(|&ty| b.add_arg(join, ty, loc)).collect();
    let mut edges = Vec::new();
    for &callee in callees {
        let block = b.block_after(edges.last().map_or(head, |&(last, _)| last), &[]);
        let b = &mut b.at(Point::End(block));
        let given = func::Call::create(b, callee, &args, &results).results(b).to_vec();
        b.br(join, &given);
        edges.push((block, &[][..]));
    }
    let default = edges.pop().expect("a callee");
    let numbers: Vec<_> = callees[..edges.len()]
        .iter()
        .filter_map(|&name| number(candidates, name))
        .map(|number| ApInt::from_u64(64, number))
        .collect();
    let numbers = cf::Switch::pack_values(b, &numbers);
    cf::Switch::build(&mut b.at(Point::End(head)), flag, numbers, default, &edges);
    values
}

fn number_relocations(module: &mut Body, global: mem::Global, candidates: &Candidates) {
    let (of_functions, others): (Vec<Relocation>, Vec<_>) =
        global.pointers(module).into_iter().partition(|pointer| candidates.contains_key(&pointer.target));
    if of_functions.is_empty() {
        return;
    }
    let mut bytes = global.bytes(module).unwrap_or_default().to_vec();
    for Relocation { at, target, addend, .. } in of_functions {
        let at = at as usize;
        let number = number(candidates, target).unwrap_or(0).wrapping_add_signed(addend);
        bytes.resize(bytes.len().max(at + 8), 0);
        bytes[at..at + 8].copy_from_slice(&number.to_le_bytes());
    }
    let others: Vec<Attr> = others.into_iter().map(|pointer| pointer.attr(module)).collect();
    global.set_bytes(module, Some(&bytes));
    global.set_relocations(module, Some(&others[..]).filter(|others| !others.is_empty()));
}
