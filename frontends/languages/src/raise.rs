//! Applies a language's rules to a module, and to the modules in it.

use kopt_dialects::mem::{self, linkage};
use kopt_dialects::target::{self, Arch, Target};
use kopt_dialects::{debug, func, scf, ub};
use kopt_ir::pass::PassContext;
use kopt_ir::{Body, Builder, Ident, Mapping, Op, Point, Result, Scope, SymbolTable};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::call::{Needs, Variable};
use crate::{Call, Language, Rule};

impl Language {
    /// Replaces the calls that the language has rules for, and erases the declarations that nothing else needs.
    pub fn raise(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        if let Some(prepare) = self.prepare {
            prepare(module, cx)?;
        }
        let target = Target::of(module, cx).ok();
        let preferred_size = self.raise_module(module, cx, target.as_ref())?;
        if let Some(mut target) = target
            && target.subgroup_size.is_none()
            && preferred_size.is_some()
        {
            target.subgroup_size = preferred_size;
            target.attach(module);
        }
        Ok(())
    }

    /// Gives the subgroup size that a rule prefers.
    fn raise_module(
        &self,
        module: &mut Body,
        cx: &PassContext,
        target: Option<&Target>,
    ) -> Result<Option<u32>> {
        let mut preferred_size = None;
        for inner in module.nested_modules() {
            let size = module.edit_body(inner, |inner, _| self.raise_module(inner, cx, target))?;
            preferred_size = preferred_size.max(size);
        }
        let (declared, mut defined): (Vec<_>, Vec<_>) =
            module.functions().into_iter().partition(|&op| module.is_declaration(op));
        let known = declared.iter().filter_map(|&op| self.declaration(module, op)).collect();
        let raiser = Raiser { language: self, known, target };
        if raiser.known.is_empty() {
            defined.retain(|&op| module.body(op).is_some_and(|body| raiser.has_target_ops(body)));
        }
        let mut needs = cx.for_each_body(module, &defined, |body, cx| {
            let mut needs = Needs::default();
            separate_failures(body, |name| raiser.known.contains_key(&name));
            raiser.raise_in(body, cx.scope().expect("a function is in a module"), &mut needs);
            Ok(needs)
        })?;
        needs.push(raiser.remove_declarations(module, &declared));
        add_variables(module, needs.iter().flat_map(|needs| &needs.variables));
        Ok(needs.iter().map(|needs| needs.subgroup_size).fold(preferred_size, Option::max))
    }

    /// The name of the declaration `op` and what is known of it, if it is the language's.
    fn declaration(&self, module: &Body, op: Op) -> Option<(Ident, Known)> {
        let name = module.symbol_name(op)?;
        let rule = (self.rules)(name.as_str(module));
        let arch = self.arch_of(name.as_str(module));
        let is_pure = module.attr(op, linkage::PURE).is_some();
        (rule.is_some() || arch.is_some()).then_some((name, Known { rule, arch, is_pure }))
    }

    /// The target that `name` is an intrinsic of, if it is one of the language's.
    fn arch_of(&self, name: &str) -> Option<Arch> {
        self.intrinsics.filter(|(prefix, _)| name.starts_with(prefix)).map(|(_, arch)| arch)
    }
}

/// A declared function of the language.
struct Known {
    rule: Option<Rule>,
    arch: Option<Arch>,
    is_pure: bool,
}

/// One language at work on one module.
struct Raiser<'a> {
    language: &'a Language,
    known: FxHashMap<Ident, Known>,
    target: Option<&'a Target>,
}

impl Raiser<'_> {
    /// Whether `body` has ops that are no calls, but may have rules.
    fn has_target_ops(&self, body: &Body) -> bool {
        (self.language.intrinsics.is_some() || self.language.assembly.is_some())
            && body.walk().any(|op| body.is::<target::Intrinsic>(op) || body.is::<target::Asm>(op))
    }

    /// Says whether every call was replaced. The last comes first, so splitting blocks takes linear time.
    fn raise_in(&self, body: &mut Body, scope: &Scope, needs: &mut Needs) -> bool {
        let mut is_complete = true;
        for op in body.all_ops().into_iter().rev() {
            if body.is_erased(op) {
                continue;
            }
            let Some((name, _)) = mem::named_call(body, op) else {
                if let Some(rule) = self.rule_for_target_op(body, op) {
                    replace(Call::new(body, op, scope, self.target, needs), &rule);
                }
                continue;
            };
            let Some(known) = self.known.get(&name) else { continue };
            let mut apply = |rule: &Rule| replace(Call::new(body, op, scope, self.target, needs), rule);
            is_complete &= known.rule.as_ref().is_some_and(&mut apply)
                || known.arch.is_some_and(|arch| apply(&pass_through(arch, name, known.is_pure)));
        }
        scf::enclose_branches(body);
        is_complete
    }

    /// An intrinsic that an earlier run has left gets another chance, as inlining may have made it fit its rule.
    fn rule_for_target_op(&self, body: &Body, op: Op) -> Option<Rule> {
        match body.cast::<target::Intrinsic>(op) {
            Some(intrinsic) => {
                let name = intrinsic.name(body).as_str(body);
                self.language.arch_of(name).and_then(|_| (self.language.rules)(name))
            }
            None => (self.language.assembly?)(body, body.cast(op)?),
        }
    }

    /// Erases the known functions among `declared`. One whose address is taken gets a body instead.
    fn remove_declarations(&self, module: &mut Body, declared: &[Op]) -> Needs {
        let mut needs = Needs::default();
        if self.known.is_empty() {
            return needs;
        }
        let used: FxHashSet<_> = module.top_level().flat_map(|op| module.references(op)).collect();
        for &op in declared {
            match module.symbol_name(op).filter(|name| self.known.contains_key(name)) {
                Some(name) if used.contains(&name) => self.define(module, op, name, &mut needs),
                Some(_) => module.erase(op),
                None => {}
            }
        }
        needs
    }

    /// Gives the declaration `op` the body of one call, if that can be raised.
    fn define(&self, module: &mut Body, op: Op, name: Ident, needs: &mut Needs) {
        let Some(mut body) = module.cast::<func::Func>(op).and_then(|op| module.body(*op)).cloned() else {
            return;
        };
        let signature = module.signature(op).clone();
        let loc = module.loc(op);
        let entry = body.append_block(body.root_region(), &signature.inputs);
        let args = body.args(entry).to_vec();
        let b = &mut Builder::at_end(&mut body, entry, loc);
        let call = func::Call::create(b, name, &args, &signature.results);
        let results = b.results(*call).to_vec();
        func::Return::build(b, &results);
        let scope = Scope { module, symbols: SymbolTable::default(), outer: None };
        if self.raise_in(&mut body, &scope, needs) {
            module.put_body(op, Box::new(body));
        }
    }
}

/// The rule that leaves the intrinsic `name` to its own target.
fn pass_through(arch: Arch, name: Ident, is_pure: bool) -> Rule {
    Rule::variadic([], move |c, [], args| {
        let results = c.result_types(c.op);
        let intrinsic = target::Intrinsic::create(c, arch, name, args, &results, is_pure);
        c.results(*intrinsic).to_vec()
    })
}

/// Replaces `call` by what `rule` makes of it, if it fits.
pub(crate) fn replace(mut call: Call, rule: &Rule) -> bool {
    let Some(values) = rule.apply(&mut call) else { return false };
    let op = call.op;
    let body: &mut Body = &mut call;
    let callee = body.cast::<mem::CallIndirect>(op).and_then(|call| body.defining_op(call.callee(body)));
    let next = body.next_op(op);
    body.replace_op(op, &values);
    if let Some(address) = callee.filter(|&address| body.is_dead(address)) {
        body.erase(address);
    }
    if let Some(end) = next.filter(|&next| body.is::<ub::Unreachable>(next)) {
        let b = &mut Builder::before(body, end);
        b.erase(end);
        debug::end_unreachable(b);
    }
    true
}

/// Defines those of `variables` that `module` lacks.
fn add_variables<'a>(module: &mut Body, variables: impl Iterator<Item = &'a Variable>) {
    let mut symbols = None;
    for variable in variables {
        let symbols = symbols.get_or_insert_with(|| SymbolTable::of(module));
        let name = module.ident(variable.name);
        if symbols.get(name).is_none() {
            let first = module.top_level().next().expect("the function that asked for it");
            let b = &mut Builder::before(module, first);
            let global = mem::Global::create(b, name, variable.space, variable.size, 8);
            module.set_private(*global, true);
            symbols.insert(name, *global);
        }
    }
}

/// An optimizer merges the calls that report failures, and passes their places and messages as block
/// arguments. This gives each way into such a block a copy of its own, where those are constants again.
pub(crate) fn separate_failures(body: &mut Body, is_report: impl Fn(Ident) -> bool) {
    /// More ops than this are not worth copying.
    const MOST_OPS: usize = 16;
    let region = body.root_region();
    for block in body.blocks(region).skip(1).collect::<Vec<_>>() {
        let end = body.last_op(block).filter(|&end| body.is::<ub::Unreachable>(end));
        let call = end
            .and_then(|end| mem::named_call(body, body.prev_op(end)?))
            .filter(|&(name, _)| is_report(name));
        let is_merged = call.is_some_and(|(_, args)| args.iter().any(|arg| body.args(block).contains(arg)));
        if !is_merged || body.ops(block).nth(MOST_OPS).is_some() {
            continue;
        }
        for edge in body.incoming(block).collect::<Vec<_>>() {
            let copy = body.block_after(block, &[]);
            let mut map = Mapping::default();
            map.values.extend(body.args(block).iter().copied().zip(body.edge_args(edge).iter().copied()));
            for op in body.ops(block).collect::<Vec<_>>() {
                body.clone_op(None, op, Point::End(copy), &mut map);
            }
            body.set_edge_args(edge, &[]);
            body.set_edge_target(edge, copy);
        }
        body.erase_block(block);
    }
}
