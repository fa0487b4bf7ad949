//! Removes function pointers, which SPIR-V lacks and which keep other targets from inlining.
//!
//! Constant callees come first, with inlining in between. Each other call chooses among the functions that
//! [can reach it](points_to), because a choice among all of its type may show cycles that the program does not have.

mod points_to;

use indexmap::IndexMap;
use kopt_dialects::mem::{self, Relocation};
use kopt_dialects::{Build, cf, debug, func, gpu};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{
    ApInt, Attr, Body, Builder, Code, FunctionType, Ident, Loc, Op, Point, Result, SymbolTable, Traits, Type,
    Value, Values, pass, pipeline,
};
use rustc_hash::FxHashMap;

use self::points_to::PointsTo;
use super::InferConvergent;
use super::names::{demangle, signature_text};
use crate::analysis::Address;

/// How often inlining may show another constant callee before the rest become switches.
const MOST_ITERATIONS: usize = 8;
/// The distance between the numbers of functions. C++ keeps a flag in the lowest bit of a member pointer.
const STEP: u64 = 16;
/// Calls that choose among more functions than this share their switch, so that the code grows with the sum of the two.
const MOST_CASES_IN_PLACE: usize = 8;

/// Makes each call through a constant pointer direct; one whose type disagrees with its callee becomes
/// `debug.unsupported`. Each other call becomes a switch over the functions of its type whose address can
/// reach it, and those addresses become small numbers. It expects a whole program.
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
        for _ in 0..MOST_ITERATIONS {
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
        cx.for_each_body(module, &indirect_callers(module), |body, cx| Ok(make_direct(body, cx)))?;
        let choices = Choices::of(module, &candidates);
        cx.for_each_body(module, &module.functions(), |body, _| {
            dispatch_calls(body, &choices, &candidates);
            Ok(())
        })?;
        if self.optimize && choices.all.iter().any(|choice| choice.dispatcher.is_some()) {
            cx.run_pipeline(&pipeline![InferConvergent {}], module)?;
        }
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

/// The type of function that `call` expects.
fn type_of(ir: &Body, call: mem::CallIndirect) -> Type {
    Type::function(ir, &ir.types(call.args(ir)), &ir.result_types(*call))
}

/// The functions that some calls choose among.
struct Choice {
    callees: Vec<Ident>,
    /// The function that chooses for all those calls. It takes the pointer as an integer, which every target can
    /// pass, and then the arguments.
    dispatcher: Option<Ident>,
}

#[derive(Default)]
struct Choices {
    all: Vec<Choice>,
    /// The position of the choice of each call, by the name of its function.
    of_call: FxHashMap<(Ident, Op), usize>,
}

impl Choices {
    /// Also adds the dispatchers to `module`.
    fn of(module: &mut Body, candidates: &Candidates) -> Self {
        let mut choices = Self::default();
        let callers = indirect_callers(module);
        if callers.is_empty() {
            return choices;
        }
        let mut points_to = PointsTo::of(module);
        let mut symbols = SymbolTable::of(module);
        let mut known = FxHashMap::default();
        let mut shared = IndexMap::new();
        for (name, body) in
            callers.into_iter().filter_map(|op| Some((module.symbol_name(op)?, module.body(op)?)))
        {
            for call in body.find_all::<mem::CallIndirect>() {
                let class = points_to.class_of(name, call.callee(body));
                let position = *known.entry((class, type_of(body, call))).or_insert(choices.all.len());
                if position == choices.all.len() {
                    let mut callees = points_to.functions_of(class).to_vec();
                    callees.retain(|name| {
                        candidates.get(name).is_some_and(|signature| fits(body, call, signature))
                    });
                    callees.sort_by_key(|name| candidates.get_index_of(name));
                    choices.all.push(Choice { callees, dispatcher: None });
                } else if choices.all[position].callees.len() > MOST_CASES_IN_PLACE {
                    shared.insert(position, body.ty(call.callee(body)));
                }
                choices.of_call.insert((name, *call), position);
            }
        }
        for (position, pointer) in shared {
            let choice = &mut choices.all[position];
            choice.dispatcher =
                Some(add_dispatcher(module, &mut symbols, pointer, &choice.callees, candidates));
        }
        choices
    }
}

fn add_dispatcher(
    module: &mut Body,
    symbols: &mut SymbolTable,
    pointer: Type,
    callees: &[Ident],
    candidates: &Candidates,
) -> Ident {
    let signature = &candidates[&callees[0]];
    let inputs = [&[Type::I64][..], &signature.inputs].concat();
    let name = symbols.fresh_name(module, &format!("{}.dispatch", callees[0].as_str(module)));
    let ty = Type::function(module, &inputs, &signature.results);
    let end = Point::End(module.entry().expect("a module's block"));
    let function = *func::Func::create(&mut Builder::new(module, end, Loc::UNKNOWN), name, ty);
    module.set_private(function, true);
    symbols.insert(name, function);
    module.edit_body(function, |ir, _| {
        let entry = ir.append_block(ir.root_region(), &inputs);
        let args = ir.args(entry).to_vec();
        let b = &mut Builder::at_end(ir, entry, Loc::UNKNOWN);
        let callee = mem::FromInt::build(b, args[0], pointer);
        let call = mem::CallIndirect::create(b, callee, &args[1..], &signature.results);
        let results = b.results(*call).to_vec();
        func::Return::build(b, &results);
        let b = &mut Builder::before(ir, call);
        let values = switch(b, call, callees, candidates);
        b.replace(call, &values);
    });
    name
}

/// Whether `pointer` is a parameter, or is loaded from where one points.
fn is_from_host(ir: &Body, pointer: Value) -> bool {
    /// An object, its table, and the function in that.
    const MOST_LOADS: usize = 4;
    let source = |&value: &Value| {
        let op = ir.defining_op(value).filter(|&op| ir.is::<mem::Load>(op) || ir.is::<mem::FromInt>(op))?;
        Some(Address::of(ir, ir.operands(op)[0]).object)
    };
    std::iter::successors(Some(Address::of(ir, pointer).object), source).take(MOST_LOADS + 1).any(|value| {
        ir.entry_position(value).is_some() && (gpu::is_kernel(ir, ir.root()) || !ir.is_private(ir.root()))
    })
}

fn dispatch_calls(body: &mut Body, choices: &Choices, candidates: &Candidates) {
    const NO_FUNCTION: &str = "the kernel calls a function pointer that can be no function of the program";
    for call in body.find_all::<mem::CallIndirect>().into_iter().rev() {
        let function = body.symbol_name(body.root()).expect("a named function");
        let Choice { callees, dispatcher } = &choices.all[choices.of_call[&(function, *call)]];
        let named = mem::named_call(body, *call).map(|(name, _)| name);
        let results = body.result_types(*call);
        let is_flat = body.parent_op(*call) == Some(body.root());
        let b = &mut Builder::before(body, call);
        let values = match named {
            Some(name) => {
                let refusal = super::validate_kernels::undefined_function(name.as_str(b));
                debug::unsupported(b, refusal.code, &refusal.message, Some(refusal.help), &results)
            }
            // Such is the call of a destructor that is null in every table, which is never made.
            None if callees.is_empty() && !is_from_host(b, call.callee(b)) => {
                debug::raise(b, "trap", NO_FUNCTION);
                results.iter().map(|&ty| b.poison(ty)).collect()
            }
            None if callees.is_empty() || !is_flat => debug::unsupported(
                b,
                Code::IndirectCall,
                NO_FUNCTION,
                Some("the host cannot pass a function; pass a number and switch on it"),
                &results,
            ),
            None if let Some(dispatcher) = *dispatcher => {
                let mut args = Values::from_slice(b.operands(*call));
                args[0] = mem::ToInt::build(b, args[0]);
                func::Call::create(b, dispatcher, &args, &results).results(b).to_vec()
            }
            None => switch(b, call, callees, candidates),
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
fn switch(b: &mut Builder, call: mem::CallIndirect, callees: &[Ident], candidates: &Candidates) -> Values {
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
