//! Functions that take variable arguments, where a `va_list` is a plain pointer, as on GPUs.
//!
//! Such a definition gets one more parameter: the address of a slot that the caller packs the extra arguments
//! into. Clang reads them with ordinary loads, so they lie as the source's target wants them.

use kopt_dialects::Build;
use kopt_dialects::mem::{self, Space};
use kopt_dialects::target::Arch;
use kopt_ir::{Type, Values};

use super::Supported;
use super::function::Function;
use super::module::Importer;
use super::source::{Attribute, Layout, Place, Ty, Val, ValKind};

impl<V: Val> Importer<'_, V> {
    /// Whether `function` is a definition that gets the extra parameter.
    pub(super) fn takes_packed_arguments(&self, function: V) -> bool {
        let is_variadic = function.kind() == ValKind::Function && function.value_type().is_variadic();
        is_variadic && !function.is_declaration() && matches!(self.types.arch, Arch::Cuda | Arch::Amdgpu)
    }

    fn packed_alignment(&self, ty: V::Ty) -> u64 {
        if self.types.arch == Arch::Amdgpu { 4 } else { self.types.layout.alignment(ty).into() }
    }
}

impl<V: Val> Function<'_, '_, V> {
    /// The arguments of `call` for a `callee` that takes them packed.
    pub(super) fn pack_arguments(&mut self, call: V, callee: V) -> Supported<Values> {
        let module = self.module;
        let fixed = callee.params().count();
        let mut fields = Vec::new();
        let mut end = 0_u64;
        let mut most_aligned = 1;
        for (position, argument) in call.arguments().enumerate().skip(fixed) {
            let pointee =
                ["byval", "byref"].into_iter().find_map(|name| call.attribute(Place::Param(position), name));
            let ty = pointee.map_or(argument.ty(), |attribute| attribute.ty());
            if module.types.is_narrow_pointer(ty) {
                return Err("a variable argument that is a pointer of fewer than 64 bits".into());
            }
            let size = module.types.layout.size(ty);
            let align = module.packed_alignment(ty);
            let start = end.checked_next_multiple_of(align).ok_or("this variable argument")?;
            fields.push((argument, start as i64, pointee.map(|_| size)));
            end = start.saturating_add(size);
            most_aligned = most_aligned.max(align);
        }
        let slot = self.slot(end, most_aligned);
        for (argument, start, copied) in fields {
            let field = self.b.offset(slot, start);
            let values = self.leaves(argument)?;
            if let Some(size) = copied {
                let size = self.b.int(Type::I64, size as i64);
                mem::Copy::build(&mut self.b, values[0], field, size, 1, false);
                continue;
            }
            for (leaf, value) in module.types.leaves(argument.ty())?.iter().zip(values) {
                let address = self.b.offset(field, leaf.offset as i64);
                self.b.store(value, address, 1);
            }
        }
        let mut args = self.all_leaves(call.arguments().take(fixed))?;
        args.push(self.b.cast_ptr(slot, Space::Generic));
        Ok(args)
    }

    /// `llvm.va_start`, `llvm.va_copy` or `llvm.va_end`.
    pub(super) fn list_intrinsic(&mut self, call: V, name: &str) -> Supported<()> {
        if !matches!(self.module.types.arch, Arch::Cuda | Arch::Amdgpu) {
            return Err("a variable number of arguments".into());
        }
        let list = self.value(call.operand(0))?;
        let pointer = Space::Generic.ptr(self.module.cx);
        let next = match name {
            "va_start" => self
                .b
                .entry()
                .and_then(|entry| self.b.args(entry).last().copied())
                .ok_or("va_start without variable arguments")?,
            "va_copy" => {
                let other = self.value(call.operand(1))?;
                self.b.load(other, pointer, 8)
            }
            _ => return Ok(()),
        };
        self.b.store(next, list, 8);
        Ok(())
    }
}
