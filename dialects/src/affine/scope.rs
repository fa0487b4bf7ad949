//! Which values may be dimensions and symbols.
//!
//! The *scope* of an op is the function or `gpu.launch` around it. A symbol is defined at the top of the scope or
//! outside it, or is computed without effects from symbols. A dimension is a symbol, the induction variable of an
//! `affine` loop, or an affine function of dimensions.

use kopt_ir::smallvec::SmallVec;
use kopt_ir::{AffineMap, Body, DYNAMIC, Op, Result, Traits, Type, Value};

use super::{Apply, DelinearizeIndex, For, LinearizeIndex, Parallel};
use crate::{gpu, memref};

/// How many definitions one question follows. Each use of a long chain would walk all of it.
const MAX_DEFINITIONS: usize = 64;

/// What a value is used as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Dim,
    Symbol,
}

/// The op whose body is a scope.
#[derive(Clone, Copy)]
pub(super) struct Scope(Op);

impl Scope {
    pub(super) fn around(ir: &Body, op: Op) -> Self {
        Self(ir.ancestors(op).skip(1).find(|&outer| ir.is::<gpu::Launch>(outer)).unwrap_or(ir.root()))
    }

    fn is_top_level(self, ir: &Body, value: Value) -> bool {
        ir.defining_block(value).and_then(|block| ir.block_op(block)) == Some(self.0)
            || self.0 != ir.root() && !ir.is_defined_in(value, self.0)
    }

    /// Whether `value` may have `role`, or `None` if that is too far to see.
    pub(super) fn allows(self, ir: &Body, value: Value, role: Role) -> Option<bool> {
        let mut needed = SmallVec::<[(Value, Role); 8]>::from_elem((value, role), 1);
        for next in 0..MAX_DEFINITIONS {
            let Some(&(value, role)) = needed.get(next) else { return Some(true) };
            if self.is_top_level(ir, value) || role == Role::Dim && is_induction_variable(ir, value) {
                continue;
            }
            let Some((sources, role)) = self.sources(ir, value, role) else { return Some(false) };
            for &source in sources.iter().take(MAX_DEFINITIONS) {
                if !needed.contains(&(source, role)) {
                    needed.push((source, role));
                }
            }
        }
        None
    }

    /// Whether `value` may be a dimension but not a symbol.
    pub(super) fn is_only_dim(self, ir: &Body, value: Value) -> bool {
        self.allows(ir, value, Role::Symbol) == Some(false) && self.allows(ir, value, Role::Dim) == Some(true)
    }

    /// The values from which `value` is computed, and the role that they need for it to have `role`.
    fn sources(self, ir: &Body, value: Value, role: Role) -> Option<(&[Value], Role)> {
        let op = ir.defining_op(value)?;
        let operands = ir.operands(op);
        if ir.is::<memref::Dim>(op) {
            return Some((self.size_sources(ir, *operands.first()?, *operands.get(1)?)?, Role::Symbol));
        }
        let is_affine = ir.is::<Apply>(op) || ir.is::<DelinearizeIndex>(op) || ir.is::<LinearizeIndex>(op);
        let takes_indices = operands.iter().all(|&operand| ir.ty(operand) == Type::INDEX);
        let is_pure = ir.has(op, Traits::PURE) || ir.regions(op).is_empty() && ir.is_speculatable(op);
        (takes_indices && is_pure).then_some((operands, if is_affine { role } else { Role::Symbol }))
    }

    /// The same for the size of dimension `dim` of `buffer`.
    fn size_sources(self, ir: &Body, mut buffer: Value, dim: Value) -> Option<&[Value]> {
        if self.is_top_level(ir, buffer) {
            return Some(&[]);
        }
        if let Some(cast) = ir.def::<memref::Cast>(buffer) {
            buffer = *ir.operands(*cast).first()?;
        }
        let maker = ir.defining_op(buffer)?;
        let sizes = if ir.is::<memref::Alloc>(maker) {
            ir.operand_group(maker, 0)
        } else if ir.is::<memref::View>(maker) || ir.is::<memref::SubView>(maker) {
            ir.operand_group(maker, 2)
        } else {
            return None;
        };
        let (&size, before) = ir.ty(buffer).shape(ir)?.get(..=ir.const_u64(dim)? as usize)?.split_last()?;
        let position = before.iter().filter(|&&size| size == DYNAMIC).count();
        sizes.get(position..position + usize::from(size == DYNAMIC))
    }
}

fn is_induction_variable(ir: &Body, value: Value) -> bool {
    let owner = || ir.block_op(ir.defining_block(value)?);
    induction_loop(ir, value).is_some()
        || ir.defining_op(value).is_none() && owner().is_some_and(|owner| ir.is::<Parallel>(owner))
}

/// The `affine.for` whose induction variable `value` is.
pub(super) fn induction_loop(ir: &Body, value: Value) -> Option<For> {
    let block = ir.defining_block(value)?;
    if ir.args(block).first() == Some(&value) { ir.cast(ir.block_op(block)?) } else { None }
}

/// Checks that `op` gives `map` an operand for each input.
pub(super) fn verify_count(ir: &Body, op: Op, map: &AffineMap, operands: &[Value]) -> Result<()> {
    if map.inputs() == operands.len() {
        return Ok(());
    }
    Err(ir.error(op, format!("has {} operands for {} dimensions and symbols", operands.len(), map.inputs())))
}

/// Checks that the first `dims` of the `operands` of `op` may be dimensions, and the rest symbols.
pub(super) fn verify_roles(ir: &Body, op: Op, dims: usize, operands: &[Value]) -> Result<()> {
    let scope = Scope::around(ir, op);
    for (position, &operand) in operands.iter().enumerate() {
        let (role, word) =
            if position < dims { (Role::Dim, "dimension id") } else { (Role::Symbol, "symbol") };
        if scope.allows(ir, operand, role) == Some(false) {
            let error = ir.error(op, format!("operand cannot be used as a {word}"));
            return Err(error.with_note(ir.value_loc(operand), "the operand is defined here"));
        }
    }
    Ok(())
}

/// [`verify_count`] and [`verify_roles`].
pub(super) fn verify_operands(ir: &Body, op: Op, map: &AffineMap, operands: &[Value]) -> Result<()> {
    verify_count(ir, op, map, operands)?;
    verify_roles(ir, op, map.dims as usize, operands)
}

/// Whether the dimensions and symbols in `callee` stay valid in a copy that replaces `call`. What is defined at the top
/// of a function is a symbol only there.
pub fn can_be_inlined_at(ir: &Body, call: Op, callee: &Body) -> bool {
    let is_fixed = |&value: &Value| {
        callee.ty(value) != Type::INDEX
            || callee.constant(value).is_some()
            || is_induction_variable(callee, value)
    };
    let stays_valid =
        |op| !callee.op_def(op).name.starts_with("affine.") || callee.operands(op).iter().all(is_fixed);
    ir.parent_op(call) == Some(Scope::around(ir, call).0) || callee.walk().all(stays_valid)
}
