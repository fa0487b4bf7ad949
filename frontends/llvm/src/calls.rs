//! Calls and inline assembly.
//!
//! `func.call` must have its callee's type. So a call of a declaration with variable arguments, or one that
//! disagrees with its callee, goes through the callee's address, with the arguments that it has.

use kopt_dialects::{func, mem, target};
use kopt_ir::{Attr, Type, Values};

use super::function::Function;
use super::source::{Assembly, Ty, Val, ValKind};
use super::{Supported, intrinsics};

impl<V: Val> Function<'_, '_, V> {
    pub(super) fn call(&mut self, source: V) -> Supported<Values> {
        let mut callee = source.callee();
        while callee.kind() == ValKind::Alias {
            callee = callee.aliasee();
        }
        if callee.kind() == ValKind::Function && intrinsics::is_translated(callee) {
            return self.intrinsic(source, &callee.name());
        }
        let module = self.module;
        module.screen.call(source)?;
        match callee.kind() {
            ValKind::InlineAsm => return self.inline_assembly(source, callee.assembly()),
            // A definition refuses for itself.
            ValKind::Function if callee.is_declaration() => {
                module.screen.symbol(callee, &module.annotations)?
            }
            _ => {}
        }
        let ty = source.called_type();
        let is_packed = module.takes_packed_arguments(callee) && callee.value_type() == ty;
        // Such a call passes on its caller's variable arguments without naming them.
        let may_forward = ty.is_variadic() && (is_packed || callee.kind() != ValKind::Function);
        if may_forward && source.must_be_tail_call() {
            return Err("a 'musttail' call that forwards variable arguments".into());
        }
        let args = if is_packed {
            self.pack_arguments(source, callee)?
        } else {
            self.all_leaves(source.arguments())?
        };
        let results = module.types.flatten([source.ty()])?;
        let op = match callee.kind() {
            ValKind::Function if is_packed || callee.value_type() == ty && !ty.is_variadic() => {
                *func::Call::create(&mut self.b, module.name(callee), &args, &results)
            }
            _ => {
                let address = self.value(callee)?;
                *mem::CallIndirect::create(&mut self.b, address, &args, &results)
            }
        };
        if !source.fast_math().is_empty() && callee.kind() == ValKind::Function && callee.is_declaration() {
            self.b.set_attr(
                op,
                mem::linkage::FAST_MATH,
                Attr::int(module.cx, Type::I32, source.fast_math().bits().into()),
            );
        }
        Ok(self.b.results(op).to_vec())
    }

    fn inline_assembly(&mut self, call: V, assembly: Assembly) -> Supported<Values> {
        let module = self.module;
        module.screen.assembly(&assembly)?;
        let mut args = Values::new();
        for argument in call.arguments() {
            for leaf in self.leaves(argument)? {
                args.push(self.assembly_operand(leaf, argument.ty(), &assembly.text));
            }
        }
        let results = module.types.flatten([call.ty()])?;
        let is_pure = !assembly.has_effects && call.touches_no_memory();
        let text = module.cx.ident(&assembly.text);
        let constraints = module.cx.ident(&assembly.constraints);
        let op =
            target::Asm::create(&mut self.b, module.types.arch, text, constraints, &args, &results, is_pure);
        Ok(self.b.results(*op).to_vec())
    }
}
