//! The `mem` dialect.

use kopt_dialects::arith::IntBinary::AddI;
use kopt_dialects::mem::{
    self, AddressOf, Alloca, CallIndirect, Cast, Compare, Constant, DynamicWorkgroup, Fill, FromInt, Load,
    New, Offset, Store, ToInt, Undef,
};
use kopt_ir::{Body, attach};

use super::Table;
use crate::code::{Callee, Inst, Memory, Reg};
use crate::{Access, Interpret, Translated, Translator};

pub(super) fn attach(to: &mut Table) {
    attach!(to, mem::Free, mem::UsableSize);
    attach!(to, Constant, AddressOf, DynamicWorkgroup, Offset, Cast, ToInt, FromInt, Compare, CallIndirect);
    attach!(to, Alloca, mem::LifetimeStart, New, Undef, Load, Store, mem::Copy, Fill);
    attach!(to, mem::DynamicWorkgroupSize, mem::GridWorkspace);
}

impl Interpret for Constant {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        t.lanewise(|t, []| Ok([t.number(64, self.address(ir) as i64)]))
    }
}

impl Interpret for AddressOf {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let address = t.address_of(self.symbol(ir))?;
        t.define(self.result(ir), address);
        Ok(())
    }
}

impl Interpret for DynamicWorkgroup {
    fn interpret(&self, _: &Body, t: &mut Translator) -> Translated {
        t.lanewise(|t, []| Ok([t.dynamic_workgroup_memory()]))
    }
}

impl Interpret for mem::DynamicWorkgroupSize {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let bytes = t.builtin(crate::code::Builtin::DynamicWorkgroupBytes);
        let bytes = t.resize(bytes, 32, false);
        t.define(self.result(ir), bytes);
        Ok(())
    }
}

impl Interpret for mem::GridWorkspace {
    fn interpret(&self, _: &Body, t: &mut Translator) -> Translated {
        t.lanewise(|t, []| Ok([t.grid_workspace()]))
    }
}

impl Interpret for Offset {
    fn interpret(&self, _: &Body, t: &mut Translator) -> Translated {
        t.lanewise(|t, [address, bytes]| Ok([t.int(AddI, address, bytes)]))
    }
}

/// All spaces are parts of one address space, so these ops change no bit.
macro_rules! same_address {
    ($($op:ident),*) => {$(
        impl Interpret for $op {
            fn interpret(&self, _: &Body, t: &mut Translator) -> Translated {
                t.lanewise(|_, [address]| Ok([address]))
            }
        }
    )*};
}

same_address!(Cast, ToInt);

impl Interpret for FromInt {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        t.lanewise(|t, [address]| match mem::Space::of(ir, self.result(ir)) {
            Some(mem::Space::Workgroup) => {
                Ok([t.emit(64, |to| Inst::WorkgroupAddress { to, from: address.first })])
            }
            _ => Ok([address]),
        })
    }
}

impl Interpret for Compare {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        t.lanewise(|t, [a, b]| Ok([t.compare(self.predicate(ir), a, b)]))
    }
}

impl Interpret for CallIndirect {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let callee = Callee::Pointer(t.regs(self.callee(ir))?.first);
        t.call(callee, self.args(ir))
    }
}

impl Interpret for Alloca {
    fn interpret(&self, _: &Body, _: &mut Translator) -> Translated {
        // The function's prologue has made the stack slot.
        Ok(())
    }
}

impl Interpret for mem::LifetimeStart {
    fn interpret(&self, _: &Body, _: &mut Translator) -> Translated {
        // What the slot held is as good as any uninitialized contents.
        Ok(())
    }
}

impl Interpret for New {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let (kind, text) = if self.untyped(ir) {
            (Memory::Heap, "a heap object")
        } else {
            (Memory::Global, "a managed object")
        };
        t.lanewise(|t, [size]| Ok([t.allocate(size, kind, text)]))
    }
}

impl Interpret for mem::Free {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let address = t.regs(self.ptr(ir))?.first;
        t.push(Inst::FreeObject { address });
        Ok(())
    }
}

impl Interpret for mem::UsableSize {
    fn interpret(&self, _: &Body, t: &mut Translator) -> Translated {
        t.lanewise(|t, [address]| Ok([t.emit(64, |to| Inst::UsableSize { to, address: address.first })]))
    }
}

impl Interpret for Undef {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let undefined = t.fresh_of(ir.ty(self.result(ir)))?;
        undefined.words().for_each(|(to, width)| t.push(Inst::Undef { to: to as Reg, width }));
        t.define(self.result(ir), undefined);
        Ok(())
    }
}

fn access(align: u64, flags: mem::Access) -> Access {
    if flags.contains(mem::Access::VOLATILE) { Access::volatile(align) } else { Access::plain(align) }
}

impl Interpret for Load {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let address = t.regs(self.ptr(ir))?;
        let value = t.load(address, ir.ty(self.result(ir)), access(self.align(ir), self.flags(ir)))?;
        t.define(self.result(ir), value);
        Ok(())
    }
}

impl Interpret for Store {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let value = t.regs(self.value(ir))?;
        let address = t.regs(self.ptr(ir))?;
        let padding = t.padding(self.value(ir));
        t.store_padded(value, address, access(self.align(ir), self.flags(ir)), padding);
        Ok(())
    }
}

impl Interpret for mem::Copy {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let from = t.regs(self.from(ir))?;
        let to = t.regs(self.to(ir))?;
        let size = t.regs(self.size(ir))?;
        t.copy(from, to, size, self.align(ir), self.may_overlap(ir));
        Ok(())
    }
}

impl Interpret for Fill {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let to = t.regs(self.ptr(ir))?;
        let byte = t.regs(self.byte(ir))?;
        let size = t.regs(self.size(ir))?;
        t.fill(to, byte, size, self.align(ir));
        Ok(())
    }
}
