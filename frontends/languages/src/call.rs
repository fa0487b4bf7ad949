//! What a rule sees of the call that it replaces.

use std::ops::{Deref, DerefMut};

use kopt_dialects::arith::FastMath;
use kopt_dialects::mem::{self, Space, linkage};
use kopt_dialects::target::{Arch, Target};
use kopt_ir::{Body, Builder, Op, Scope, Type, Value, Values};

/// One call that is being raised. It dereferences to a builder that stands before it.
pub struct Call<'a> {
    builder: Builder<'a>,
    /// The call, which is erased afterwards.
    pub op: Op,
    /// Its arguments, as it passes them.
    pub args: Values,
    /// The type of its first result; `none` if it has none.
    pub result_type: Type,
    /// The module around it.
    pub scope: &'a Scope<'a>,
    /// What it is compiled for. The interpreter has no target.
    pub target: Option<&'a Target>,
    needs: &'a mut Needs,
}

/// What the rules that ran in a function ask of its module, which they cannot change themselves.
#[derive(Default)]
pub(crate) struct Needs {
    pub variables: Vec<Variable>,
    pub subgroup_size: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Variable {
    pub name: &'static str,
    pub space: Space,
    pub size: u64,
}

impl<'a> Deref for Call<'a> {
    type Target = Builder<'a>;

    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl DerefMut for Call<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}

impl<'a> Call<'a> {
    pub(crate) fn new(
        body: &'a mut Body,
        op: Op,
        scope: &'a Scope<'a>,
        target: Option<&'a Target>,
        needs: &'a mut Needs,
    ) -> Self {
        let args = mem::named_call(body, op).map_or(body.operands(op), |(_, args)| args).into();
        let result_type = body.result_types(op).first().copied().unwrap_or(Type::NONE);
        Self { builder: Builder::before(body, op), op, args, result_type, scope, target, needs }
    }

    /// Whether it is compiled for `arch`.
    pub fn is_for(&self, arch: Arch) -> bool {
        self.target.is_some_and(|target| target.arch == arch)
    }

    /// The constant C string at `ptr`.
    pub fn string_at(&self, ptr: Value) -> Option<Vec<u8>> {
        let (global, offset) = constant_at(self, self.scope, ptr)?;
        let bytes = global.bytes(self.scope.module).unwrap_or_default();
        Some(bytes.iter().skip(offset).copied().take_while(|&byte| byte != 0).collect())
    }

    /// Adds the call's fast-math flags to those of the op that computes `value`, and gives `value`. No op gets
    /// them otherwise: front ends put them on every call, also on one that stands for an exact instruction.
    pub fn with_fast_math(&mut self, value: Value) -> Value {
        let bits = self.attr(self.op, linkage::FAST_MATH).and_then(|flags| flags.as_i64(self));
        crate::values::relax(self, value, FastMath::from_bits_truncate(bits.unwrap_or(0) as u32))
    }

    /// The address of `size` bytes in `space` that all calls which ask for `name` share, aligned for any scalar.
    pub fn variable(&mut self, name: &'static str, space: Space, size: u64) -> Value {
        let variable = Variable { name, space, size };
        if !self.needs.variables.contains(&variable) {
            self.needs.variables.push(variable);
        }
        let symbol = self.ident(name);
        let ty = space.ptr(self);
        mem::AddressOf::build(self, symbol, ty)
    }

    /// Gives the target subgroups of `size` lanes, unless it has a size already.
    pub fn prefer_subgroup_size(&mut self, size: u32) {
        self.needs.subgroup_size = Some(size);
    }
}

/// The read-only global that `ptr` points into, with the offset.
pub(crate) fn constant_at(ir: &Body, scope: &Scope, ptr: Value) -> Option<(mem::Global, usize)> {
    let (base, offset) = mem::base_and_offset(ir, ptr);
    let (module, op) = scope.lookup(&[ir.def::<mem::AddressOf>(base)?.symbol(ir)])?;
    let global = module
        .cast::<mem::Global>(op)
        .filter(|global| global.read_only(module) && !global.external(module))?;
    Some((global, usize::try_from(offset).ok()?))
}
