//! The ops of one function. Instructions go to the importer; branches, and ops that only pass values on, do not.

use kopt_dialects::arith::Select;
use kopt_dialects::mem::Space;
use kopt_dialects::{Build, cf, debug, func, gpu, scf, target, ub};
use kopt_ir::builtin::UnrealizedConversionCast;
use kopt_ir::rewrite::{Conversion, Converter, convert};
use kopt_ir::{Arity, Attr, Block, Body, Builder, Context, Op, Result, Traits, Type, Types, Value, Values};
use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::{TypeView, is_llvm};
use super::view::{Item, Node};
use super::{casts, vendors};
use crate::dialects::{self, llvm};
use crate::function::{Function, refuse};
use crate::module::Importer;
use crate::source::{Layout, Opcode, Ty, Val, ValKind};
use crate::{Supported, intrinsics};

/// Whether the function `ir` has an op or a type to replace.
pub(super) fn has_work(ir: &Body) -> bool {
    let signature = ir.signature(ir.root());
    signature.inputs.iter().chain(&signature.results).any(|&ty| is_llvm(ir, ty))
        || ir.walk().any(|op| {
            dialects::is_imported(ir.op_def(op))
                || ir.is::<UnrealizedConversionCast>(op)
                || ir.results(op).iter().any(|result| is_llvm(ir, ir.ty(result)))
        })
}

/// Replaces the ops of `body`, of which `function` is a copy.
pub(super) fn import<'a>(
    importer: &Importer<'_, Node<'a>>,
    body: &mut Body,
    function: Node<'a>,
) -> Result<()> {
    let mut import =
        Import { importer, function, copies: FxHashMap::default(), cyclic: FxHashMap::default() };
    convert(body, &mut import)?;
    // Only now does a trap stand right before the end of its block.
    for end in body.find_all::<ub::Unreachable>() {
        let b = &mut Builder::before(body, end);
        b.erase(end);
        debug::end_unreachable(b);
    }
    scf::enclose_branches(body);
    crate::function::finish(body);
    Ok(())
}

struct Import<'i, 'a> {
    importer: &'i Importer<'i, Node<'a>>,
    function: Node<'a>,
    /// Those of [`Function`], which last from one op to another.
    copies: FxHashMap<Node<'a>, Value>,
    /// Whether each block lies on a cycle, once that was asked.
    cyclic: FxHashMap<Block, bool>,
}

impl Conversion for Import<'_, '_> {
    /// A value of too many parts has none, and the ops that need them are refused.
    fn convert_type(&self, _: &Context, ty: Type) -> Option<Types> {
        let cx: &Context = self.function.ir;
        is_llvm(cx, ty).then(|| self.importer.types.flatten([TypeView::new(cx, ty)]).unwrap_or_default())
    }

    fn convert_op(&mut self, op: Op, c: &mut Converter) -> Result<bool> {
        let types: Vec<_> = c.result_types(op).iter().map(|&ty| self.parts_of(ty)).collect();
        let leaves = if !dialects::is_imported(c.op_def(op)) {
            let Some(leaves) = self.pass_on(c, op, &types) else { return Ok(false) };
            leaves
        } else if c.has(op, Traits::TERMINATOR) {
            terminate(c, op)?;
            Values::new()
        } else {
            let results = types.concat();
            let imported = vendors::import(c, op, &results).unwrap_or_else(|| self.instruction(c, op));
            imported.unwrap_or_else(|unsupported| refuse(c, &unsupported, &results))
        };
        // A large value that waits in a stack slot has no leaves.
        let mut rest = &leaves[..];
        let parts: Vec<_> =
            types.iter().map(|types| rest.split_off(..types.len()).unwrap_or_default()).collect();
        c.replace_parts(op, &parts);
        Ok(true)
    }
}

impl<'a> Import<'_, 'a> {
    fn parts_of(&self, ty: Type) -> Types {
        self.convert_type(self.function.ir, ty).unwrap_or_else(|| Types::from_elem(ty, 1))
    }

    /// Imports an instruction or a constant.
    fn instruction(&mut self, c: &mut Converter, op: Op) -> Supported<Values> {
        let ir = self.function.ir;
        let source = self.function.with(Item::Op(op));
        let name = ir.name(op);
        if name.starts_with("llvm.intr.dbg.") || ir.is::<llvm::ScopeDeclaration>(op) {
            return Ok(Values::new());
        }
        if ir.is::<llvm::Call>(op) || ir.is::<llvm::CallIntrinsic>(op) {
            check_intrinsic(source)?;
        }
        #[allow(
            clippy::mutable_key_type,
            reason = "a value is hashed by its identity, not by the caches behind it"
        )]
        let mut values = FxHashMap::default();
        for (&old, &new) in ir.operands(op).iter().zip(c.operands(op)) {
            let operand = source.value(old);
            if self.importer.types.leaves(operand.ty()).is_ok() {
                values.insert(operand, c.parts(new));
            }
        }
        let is_in_loop = ir.is::<llvm::Alloca>(op) && self.is_carried_in_loop(op);
        let point = c.point;
        let prologue = if matches!(source.opcode(), Opcode::Alloca | Opcode::Load | Opcode::Call) {
            llvm::frame_start(c, op)
        } else {
            point
        };
        let mut function = Function::new(self.importer, c.at(point), prologue);
        function.values = values;
        function.is_in_loop = is_in_loop;
        std::mem::swap(&mut function.copies, &mut self.copies);
        let leaves = match source.opcode() {
            Opcode::Other if ir.results(op).len() == 1 => function.leaves(source.value(ir.result(op))),
            Opcode::Other => Err(format!("the op '{name}' in a function").into()),
            _ => function.instruction(source),
        };
        self.copies = function.copies;
        leaves
    }

    /// Whether `alloca` can run again while the slot that it gave before is in use. Front ends put it wherever they
    /// need a slot, and one slot serves all iterations unless its address is kept.
    fn is_carried_in_loop(&mut self, alloca: Op) -> bool {
        let ir = self.function.ir;
        let mut around = ir.ancestors(alloca).take_while(|&op| !ir.has(op, Traits::STACK_SCOPE));
        is_kept(ir, ir.result(alloca))
            && around.any(|op| {
                let may_repeat = op != alloca && !ir.is::<scf::If>(op) && !ir.is::<scf::ExecuteRegion>(op);
                let block = ir.block_of(op);
                may_repeat || *self.cyclic.entry(block).or_insert_with(|| is_on_cycle(ir, block))
            })
    }

    /// The leaves of the results of an op of another dialect, unless the conversion itself can deal with it. `types`
    /// are those of each result's parts.
    fn pass_on(&self, c: &mut Converter, op: Op, types: &[Types]) -> Option<Values> {
        let results = types.concat();
        if c.is::<UnrealizedConversionCast>(op) {
            let parts = c.flatten(c.operands(op));
            let converted = casts::convert(c, op, &parts, &results);
            return Some(converted.unwrap_or_else(|| {
                let cast = c.build_plain(UnrealizedConversionCast::DEF, &parts, &results);
                c.results(cast).to_vec()
            }));
        }
        let has_llvm_type =
            c.own_operands(op).iter().copied().chain(c.results(op).iter()).any(|it| is_llvm(c, c.ty(it)));
        if !has_llvm_type || c.has(op, Traits::FORWARDS) || !c.edges(op).is_empty() {
            return None;
        }
        if let Some(select) = c.cast::<Select>(op) {
            let condition = select.condition(c);
            let choices = c.parts(select.true_value(c)).into_iter().zip(c.parts(select.false_value(c)));
            return Some(choices.map(|(on_true, on_false)| c.select(condition, on_true, on_false)).collect());
        }
        if c.is::<ub::Poison>(op) {
            return Some(results.into_iter().map(|ty| c.poison(ty)).collect());
        }
        let mut groups = Vec::new();
        for (position, group) in c.op_def(op).operands.iter().enumerate() {
            let operands = Values::from_slice(c.operand_group(op, position));
            let parts: Values = operands.iter().flat_map(|&operand| self.argument(c, op, operand)).collect();
            if group.arity != Arity::Many && parts.len() != operands.len() {
                return None;
            }
            groups.push(parts);
        }
        let new = c.rebuild(op, &groups.iter().map(|group| &group[..]).collect::<Vec<_>>(), &results);
        Some(c.results(new).to_vec())
    }

    /// What `op` takes in place of `operand`. A kernel gets an aggregate as the address of its bytes.
    fn argument(&self, c: &mut Converter, op: Op, operand: Value) -> Values {
        let ty = TypeView::new(self.function.ir, c.ty(operand));
        let parts = c.parts(operand);
        let types = &self.importer.types;
        let Some(leaves) = types.leaves(ty).ok().filter(|_| ty.is_aggregate() && c.is::<gpu::LaunchFunc>(op))
        else {
            return parts;
        };
        let (point, prologue) = (c.point, llvm::frame_start(c, op));
        let slot = Function::new(self.importer, c.at(point), prologue)
            .slot(types.layout.size(ty), types.layout.alignment(ty).into());
        for (leaf, value) in leaves.iter().zip(parts) {
            let address = c.offset(slot, leaf.offset as i64);
            c.store(value, address, 1);
        }
        let generic = c.cast_ptr(slot, Space::Generic);
        Values::from_elem(c.cast_ptr(generic, Space::Param), 1)
    }
}

/// A call that names one of LLVM's own intrinsics has not been held against its signature.
fn check_intrinsic(call: Node) -> Supported<()> {
    let callee = call.callee();
    if callee.kind() != ValKind::Function || !callee.is_intrinsic() {
        return Ok(());
    }
    let args: Vec<_> = call.arguments().map(|arg| (arg.ty().ty, arg.kind() == ValKind::Number)).collect();
    let result = Some(call.ty().ty).filter(|&ty| ty != llvm::void(call.ir));
    let is_declared = matches!(callee.item, Item::Symbol(_)) && !intrinsics::is_translated(callee);
    if is_declared
        || llvm::fits_signature(call.ir, intrinsics::base_name(&callee.name()), &args, result) == Some(true)
    {
        return Ok(());
    }
    Err(format!("the intrinsic '{}' with the type {}", callee.name(), call.called_type()).into())
}

/// Whether `address`, or what is computed from it, is stored or passed to another block.
fn is_kept(ir: &Body, address: Value) -> bool {
    let mut pending = vec![address];
    let mut seen = FxHashSet::default();
    while let Some(value) = pending.pop() {
        for user in ir.users(value) {
            if ir.has(user, Traits::TERMINATOR)
                || ir.cast::<llvm::Store>(user).is_some_and(|store| store.value(ir) == value)
            {
                return true;
            }
            if !ir.is::<llvm::Load>(user) && seen.insert(user) {
                pending.extend(ir.results(user).iter());
            }
        }
    }
    false
}

fn is_on_cycle(ir: &Body, block: Block) -> bool {
    if ir.is_entry(block) {
        return false;
    }
    let mut pending = vec![block];
    let mut seen = FxHashSet::default();
    while let Some(from) = pending.pop() {
        pending.extend(ir.successors(from).iter().filter(|&&to| seen.insert(to)));
    }
    seen.contains(&block)
}

/// Builds what the terminator `op` becomes.
fn terminate(c: &mut Converter, op: Op) -> Result<()> {
    let edges: Vec<_> =
        c.edges(op).iter().map(|edge| (c.edge_target(edge), c.flatten(c.edge_args(edge)))).collect();
    let edges: Vec<_> = edges.iter().map(|(block, args)| (*block, &args[..])).collect();
    let operands = c.flatten(c.own_operands(op));
    match edges[..] {
        [default, ref cases @ ..] if let Some(switch) = c.cast::<llvm::Switch>(op) => {
            let values = cf::Switch::pack_values(c, &switch.values(c));
            cf::Switch::build(c, operands[0], values, default, cases);
        }
        [(target, args)] => c.br(target, args),
        [on_true, on_false] => c.cond_br(operands[0], on_true, on_false),
        _ if c.is::<llvm::Unreachable>(op) => _ = ub::Unreachable::build(c),
        _ if c.parent_op(op) != Some(c.root()) => {
            return Err(c.error(op, "can only end a block of a function"));
        }
        _ if c.is::<gpu::Func>(c.root()) => _ = gpu::Return::build(c, &operands),
        _ => {
            let values = if gpu::is_kernel(c, c.root()) { &[] } else { &operands[..] };
            func::Return::build(c, values);
        }
    }
    if let Some(count) = c.named_attr(op, "loop_annotation").and_then(|hints| llvm::unroll_count(c, hints))
        && let Some(branch) = c.prev_op(op)
    {
        let count = Attr::int(c, Type::I64, count as i64);
        c.set_attr(branch, target::UNROLL, count);
    }
    Ok(())
}
