//! Says why a kernel cannot run, once for each cause.
//!
//! What is computed from an unsupported value is *tainted*, and its own errors are echoes that go
//! unreported. Each function is looked at once, with the shortest chain of calls from a kernel.

use std::collections::{BTreeMap, VecDeque};

use kopt_dialects::launch;
use kopt_dialects::mem::{self, host_objects, linkage};
use kopt_dialects::target::{self, Arch, Feature, Target};
use kopt_dialects::{arith, debug, gpu};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Code, Diagnostic, Effects, IdMap, Ident, Loc, Op, Result, SymbolTable, Value, pass};
use rustc_hash::{FxHashMap, FxHashSet};

use super::demangle;
use crate::analysis::CallGraph;

/// Below this, a literal address is null plus an offset, or stands for an empty slice or a function.
pub(crate) const LEAST_HOST_ADDRESS: u64 = 1 << 16;

/// Refuses kernels that hold `debug.unsupported`, use an undefined function or global, dereference a literal
/// address, recurse where the target cannot, or hold another target's ops. It reports all causes in one run,
/// each with the inlined and called frames from the kernel. It should follow optimization, so that dead code
/// is no error. Without a target, the checks that need one are skipped.
#[pass("validate-kernels", on = Module)]
pub struct ValidateKernels {
    /// Allow accesses through literal addresses, and list these on the module for the runtime to hold against its
    /// live buffers. The objects of a front end's host are refused all the same.
    #[option(default = false)]
    pub literal_addresses: bool,
}

/// One reason for a refusal.
pub(super) struct Refusal<'a> {
    pub code: Code,
    pub message: String,
    pub help: &'a str,
    /// Whether it has one cause however many places show it.
    is_shared: bool,
}

pub(super) fn undefined_function(symbol: &str) -> Refusal<'static> {
    let help = match symbol {
        "printf" | "vprintf" => "give it a format that is a constant string",
        _ if symbol.starts_with("__nv_") => {
            "kopt does not raise this function of libdevice; add libdevice.10.bc as an input"
        }
        _ if ["ijl_", "jl_", "julia."].iter().any(|prefix| symbol.starts_with(prefix)) => {
            "it is part of the host's runtime; avoid the code that calls it, or replace that with --overlay"
        }
        _ if symbol.starts_with("_R")
            || symbol.starts_with("_ZN4core")
            || symbol.starts_with("_ZN5alloc") =>
        {
            "build the crate as a cdylib with '-C lto=fat --emit=llvm-bc,link', which puts all that it calls into the module"
        }
        _ => "add an input that defines it for the device, or replace its caller with --overlay",
    };
    let message = format!("the kernel calls '{}', which is undefined", demangle(symbol));
    Refusal { code: Code::UndefinedFunction, message, help, is_shared: true }
}

impl Pass for ValidateKernels {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let graph = CallGraph::of(module);
        let target = Target::of(module, cx).ok();
        let mut validator = Validator {
            module,
            cx,
            symbols: SymbolTable::of(module),
            graph: &graph,
            target,
            interned: host_objects::interned(module)
                .into_iter()
                .flatten()
                .chain(host_objects::names(module))
                .collect(),
            said: FxHashSet::default(),
            seen: FxHashSet::default(),
            allowed_literals: self.literal_addresses.then(BTreeMap::new),
        };
        let mut roots = gpu::kernels(module);
        if roots.is_empty() {
            roots = module.functions().into_iter().filter(|&function| !module.is_private(function)).collect();
            let warning = Diagnostic::warning(module.loc(module.root()), "the input has no kernel")
                .with_code(Code::NoKernel);
            cx.emit(if roots.is_empty() {
                warning
            } else {
                warning.with_help("name one with --kernel=NAME")
            });
        }
        let mut pending: VecDeque<_> = roots.iter().map(|&root| (root, Loc::UNKNOWN)).collect();
        let mut reached: FxHashSet<_> = roots.into_iter().collect();
        while let Some((function, stack)) = pending.pop_front() {
            let Some(body) = module.body(function) else { continue };
            validator.check(function, body, stack);
            for (call, callee) in body.walk().filter_map(|op| Some((op, graph.callee(body, op)?))) {
                if reached.insert(callee) {
                    pending.push_back((callee, body.loc(call).inlined_at(cx, stack)));
                }
            }
        }
        if let Some(literals) = validator.allowed_literals {
            launch::set_literal_addresses(module, literals);
        }
        Ok(())
    }
}

struct Validator<'a> {
    module: &'a Body,
    cx: &'a PassContext<'a>,
    symbols: SymbolTable,
    graph: &'a CallGraph,
    target: Option<Target>,
    /// The literal addresses that `guard-host-objects` or a front end answers for.
    interned: FxHashSet<u64>,
    /// Each message so far, with its place unless it is shared.
    said: FxHashSet<(String, Loc)>,
    /// The globals whose pointers were followed.
    seen: FxHashSet<Ident>,
    /// If literal addresses are allowed: those found so far, each with its first access.
    allowed_literals: Option<BTreeMap<u64, Loc>>,
}

impl<'a> Validator<'a> {
    fn check(&mut self, function: Op, body: &'a Body, stack: Loc) {
        let mut tainted = IdMap::<Value, bool>::default();
        let mut literals = literal_accesses(body, &self.interned);
        for op in body.ops_in_dominance_order() {
            if let (Some(allowed), Some(&address @ host_objects::END..)) =
                (&mut self.allowed_literals, literals.get(&op))
            {
                allowed.entry(address).or_insert(body.loc(op).inlined_at(body, stack));
                literals.remove(&op);
            }
            let Some(refusal) = self.refusal(function, body, op, &literals) else { continue };
            let is_symbol = body.is::<mem::AddressOf>(op);
            let is_echo = body.operands(op).iter().any(|&operand| tainted[operand])
                && (body.is::<debug::Unsupported>(op) || literals.contains_key(&op));
            // A constant has been moved and merged, but its users are where the source has them.
            let place = body
                .results(op)
                .iter()
                .flat_map(|result| body.users(result))
                .filter(|_| is_symbol)
                .last()
                .unwrap_or(op);
            let loc =
                Some(body.loc(place)).filter(|&loc| loc != Loc::UNKNOWN).unwrap_or(body.loc(body.root()));
            let is_shared = refusal.is_shared || refusal.code == Code::UndefinedFunction;
            if !is_echo
                && self.said.insert((refusal.message.clone(), if is_shared { Loc::UNKNOWN } else { loc }))
            {
                let error =
                    Diagnostic::error(loc.inlined_at(body, stack), refusal.message).with_code(refusal.code);
                self.cx.emit(if refusal.help.is_empty() { error } else { error.with_help(refusal.help) });
            }
            taint(body, op, &mut tainted);
        }
    }

    fn refusal(
        &mut self,
        function: Op,
        body: &'a Body,
        op: Op,
        literals: &FxHashMap<Op, u64>,
    ) -> Option<Refusal<'a>> {
        if let Some(unsupported) = body.cast::<debug::Unsupported>(op) {
            let code = Code::from(unsupported.cause(body).as_str(body));
            let message = unsupported.message(body).as_str(body).to_owned();
            let help = unsupported.help(body).map_or("", |help| help.as_str(body));
            Some(Refusal { is_shared: code == Code::MissingFeature, code, message, help })
        } else if let Some((name, _)) = mem::named_call(body, op) {
            let callee = self.symbols.get(name)?;
            if linkage::is_declaration(self.module, callee) {
                return Some(undefined_function(name.as_str(body)));
            }
            self.recursion(function, callee)
        } else if let Some(address) =
            body.cast::<mem::AddressOf>(op).filter(|address| body.is_used(address.result(body)))
        {
            self.undefined_global(address.symbol(body))
        } else if let Some(&address) = literals.get(&op) {
            let what = host_objects::description(self.module, address)
                .map_or_else(|| format!("the literal address {address:#x}"), |what| what.to_owned());
            let message = format!("the kernel accesses host memory: {what}");
            Some(Refusal {
                code: Code::HostAddress,
                message,
                help: "copy the data to the device, and pass it as an argument",
                is_shared: false,
            })
        } else {
            self.foreign_op(body, op)
        }
    }

    /// Reports a cycle at the calls of its first function, so that it is one cause.
    fn recursion(&self, caller: Op, callee: Op) -> Option<Refusal<'a>> {
        let target = self
            .target
            .as_ref()
            .filter(|target| !target.has(Feature::Recursion) && self.graph.is_recursive(callee))?;
        let cycle = self
            .graph
            .components()
            .iter()
            .find(|cycle| cycle.contains(&callee))
            .filter(|cycle| cycle.contains(&caller))?;
        let names = cycle.iter().filter_map(|&function| self.module.symbol_name(function));
        let names: Vec<_> = names.map(|name| format!("'{}'", demangle(name.as_str(self.module)))).collect();
        let message = format!(
            "the kernel uses recursion, through {}, and the target {target} has none",
            names.join(" and ")
        );
        Some(Refusal {
            code: Code::MissingFeature,
            message,
            help: "only recursion without subgroup ops becomes a loop; use one with a stack of your own",
            is_shared: true,
        })
    }

    /// The first undefined global that `name` is or points at.
    fn undefined_global(&mut self, name: Ident) -> Option<Refusal<'a>> {
        let mut pending = vec![name];
        while let Some(name) = pending.pop() {
            let Some(global) = self.symbols.get(name).and_then(|op| self.module.cast::<mem::Global>(op))
            else {
                continue;
            };
            if global.external(self.module) {
                let message = format!(
                    "the kernel uses the global '{}', which is undefined",
                    demangle(name.as_str(self.module))
                );
                return Some(Refusal {
                    code: Code::UndefinedGlobal,
                    message,
                    help: "add an input that defines it, or pass its value as an argument",
                    is_shared: true,
                });
            } else if self.seen.insert(name) {
                pending.extend(global.pointers(self.module).into_iter().map(|pointer| pointer.target));
            }
        }
        None
    }

    fn foreign_op(&self, body: &Body, op: Op) -> Option<Refusal<'a>> {
        let (arch, what, text): (Arch, _, _) = match body.cast::<target::Intrinsic>(op) {
            Some(intrinsic) => (intrinsic.arch(body), "intrinsic", intrinsic.name(body)),
            None => {
                body.cast::<target::Asm>(op).map(|asm| (asm.arch(body), "inline assembly", asm.text(body)))?
            }
        };
        let target = self.target.as_ref().filter(|target| target.arch != arch)?;
        let message = format!(
            "the {what} '{}' is for {}, and cannot run on {target}",
            text.as_str(body),
            arch.keyword()
        );
        Some(Refusal {
            code: Code::ForeignOp,
            message,
            help: "replace the function that holds it with --overlay",
            is_shared: false,
        })
    }
}

/// The values that are computed from `value` by one op or edge.
fn derived(ir: &Body, value: Value) -> impl Iterator<Item = (Op, Value)> + '_ {
    ir.uses(value).flat_map(move |used| {
        let user = ir.user(used);
        ir.receiving_arg(used).into_iter().chain(ir.results(user)).map(move |made| (user, made))
    })
}

/// Taints the results of `op`, all that is computed from them, and the stack slots that they are stored in.
fn taint(ir: &Body, op: Op, tainted: &mut IdMap<Value, bool>) {
    let mut pending = ir.results(op).to_vec();
    while let Some(value) = pending.pop() {
        if !std::mem::replace(&mut tainted[value], true) {
            pending.extend(derived(ir, value).map(|(_, made)| made));
            let stores = ir.users(value).filter_map(|user| ir.cast::<mem::Store>(user));
            let bases = stores.map(|store| mem::base_and_offset(ir, store.ptr(ir)).0);
            pending.extend(
                bases.filter(|&base| {
                    ir.def::<mem::Alloca>(base).is_some() || ir.def::<mem::New>(base).is_some()
                }),
            );
        }
    }
}

/// The literal address that `op` makes a pointer of, perhaps after adding an index.
pub(crate) fn literal_address(ir: &Body, op: Op) -> Option<u64> {
    match ir.cast::<mem::FromInt>(op) {
        Some(made) => ir.const_u64(made.address(ir)).or_else(|| {
            let sum = ir.def::<arith::AddI>(made.address(ir))?;
            // No offset is this large, and no negative one is an address.
            ir.const_u64(sum.rhs(ir)).filter(|address| (1 << 40..1 << 56).contains(address))
        }),
        None => ir.cast::<mem::Constant>(op).map(|constant| constant.address(ir)),
    }
}

/// The ops that read or write through a pointer that may be made of a literal address, with that address.
fn literal_accesses(ir: &Body, interned: &FxHashSet<u64>) -> FxHashMap<Op, u64> {
    let is_host = |address: u64| match address < host_objects::END {
        true => address >= host_objects::FIRST_WITH_CONTENTS.max(LEAST_HOST_ADDRESS),
        false => !interned.contains(&address),
    };
    let mut pending: Vec<_> = ir
        .walk()
        .filter_map(|op| Some((literal_address(ir, op).filter(|&address| is_host(address))?, ir.result(op))))
        .collect();
    let mut accesses = FxHashMap::default();
    let mut seen = FxHashSet::default();
    while let Some((address, value)) = pending.pop() {
        if !seen.insert(value) {
            continue;
        }
        for used in ir.uses(value) {
            let operand = ir.op_def(ir.user(used)).operands.get(ir.use_position(used));
            if operand.is_some_and(|operand| operand.effects.intersects(Effects::READ | Effects::WRITE)) {
                accesses.entry(ir.user(used)).or_insert(address);
            }
        }
        let keeps_address = |&(user, made): &(Op, Value)| {
            ir.own_effects(user).is_empty() && mem::Space::of(ir, made).is_some()
        };
        pending.extend(derived(ir, value).filter(keeps_address).map(|(_, made)| (address, made)));
    }
    accesses
}
