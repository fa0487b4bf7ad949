//! The ops of the `memref` dialect that allocate or touch memory.

use kopt_dialects::arith::IntBinary::{MinUI, MulI};
use kopt_dialects::atomic::{Ordering, Scope};
use kopt_dialects::memref::{
    self, Alloc, Alloca, AllocaScope, AtomicRmw, Dealloc, GenericAtomicRmw, GetGlobal, Load, Prefetch,
    Realloc, Reshape, Store,
};
use kopt_ir::{Body, DYNAMIC, Value, attach};

use super::Table;
use super::atomic::combine;
use crate::code::{Inst, Memory};
use crate::translate::{element_size, is_in_workgroup};
use crate::{Access, Interpret, Translated, Translator, Unsupported};

pub(super) fn attach(to: &mut Table) {
    attach!(to, Alloc, Alloca, Dealloc, Realloc, AllocaScope, GetGlobal);
    attach!(to, Load, Store, memref::Copy, Prefetch, Reshape, AtomicRmw, GenericAtomicRmw);
}

const HEAP_BUFFER: &str = "a heap buffer";

impl Interpret for Alloc {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        allocate(t, self.memref(ir), [self.sizes(ir), self.symbols(ir)], Memory::Heap, HEAP_BUFFER)
    }
}

impl Interpret for Alloca {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        allocate(t, self.memref(ir), [self.sizes(ir), self.symbols(ir)], Memory::Stack, "a stack slot")
    }
}

fn allocate(
    t: &mut Translator,
    memref: Value,
    [sizes, symbols]: [&[Value]; 2],
    kind: Memory,
    text: &str,
) -> Translated {
    if is_in_workgroup(t.ir, t.ir.ty(memref)) {
        return t.define_in_workgroup(memref, "a workgroup buffer".to_owned());
    }
    let sizes = t.all_regs(sizes)?;
    let symbols = t.all_regs(symbols)?;
    t.allocate_memref(memref, &sizes, &symbols, kind, text)
}

impl Interpret for Dealloc {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        if !is_in_workgroup(ir, ir.ty(self.memref(ir))) {
            let address = t.view(self.memref(ir))?.address.first;
            t.push(Inst::Free { address });
        }
        Ok(())
    }
}

impl Interpret for Realloc {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let sizes = t.all_regs(self.size(ir).as_slice())?;
        t.allocate_memref(self.result(ir), &sizes, &[], Memory::Heap, HEAP_BUFFER)?;
        let old = t.view(self.source(ir))?;
        let new = t.view(self.result(ir))?;
        let kept = t.int(MinUI, old.sizes[0], new.sizes[0]);
        let size = t.int_by(MulI, kept, element_size(ir, ir.ty(self.source(ir))).ok_or(Unsupported)? as i64);
        t.copy(old.address, new.address, size, 1, false);
        t.push(Inst::Free { address: old.address.first });
        Ok(())
    }
}

impl Interpret for AllocaScope {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let results = t.result_regs()?;
        t.region(self.region(ir), &[], &results)
    }
}

impl Interpret for GetGlobal {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let address = t.address_of(self.name(ir))?;
        t.define_dense(self.result(ir), address, &[])
    }
}

impl Interpret for Load {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        t.load_elements(self.memref(ir), self.indices(ir), self.result(ir), self.alignment(ir))
    }
}

impl Interpret for Store {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        t.store_elements(self.memref(ir), self.indices(ir), self.value(ir), self.alignment(ir))
    }
}

impl Interpret for memref::Copy {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let size = t.number(64, element_size(ir, ir.ty(self.source(ir))).ok_or(Unsupported)? as i64);
        let loops: Vec<_> =
            t.view(self.source(ir))?.sizes.into_iter().map(|size| t.open_count(size)).collect();
        let indices: Vec<_> = loops.iter().map(|counted| counted.induction).collect();
        let from = t.element_address(self.source(ir), &indices)?;
        let to = t.element_address(self.target(ir), &indices)?;
        t.copy(from, to, size, 1, false);
        loops.into_iter().rev().for_each(|counted| t.close_loop(counted));
        Ok(())
    }
}

impl Interpret for Prefetch {
    fn interpret(&self, _: &Body, _: &mut Translator) -> Translated {
        Ok(())
    }
}

impl Interpret for Reshape {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let address = t.view(self.source(ir))?.address;
        let size_type = ir.ty(self.shape(ir)).element(ir).ok_or(Unsupported)?;
        let mut sizes = Vec::new();
        for (dim, &size) in (0..).zip(ir.ty(self.result(ir)).shape(ir).ok_or(Unsupported)?) {
            if size == DYNAMIC {
                let dim = t.number(64, dim);
                let place = t.element_address(self.shape(ir), &[dim])?;
                let size = t.load(place, size_type, Access::plain(1))?;
                sizes.push(t.resize(size, 64, true));
            }
        }
        t.define_dense(self.result(ir), address, &sizes)
    }
}

/// Upstream lowers `memref`'s atomics with this ordering, so kernels may rely on it.
const ORDERING: Ordering = Ordering::AcqRel;

impl Interpret for AtomicRmw {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let kind = self.kind(ir).into();
        let value = t.regs(self.value(ir))?;
        let indices = t.all_regs(self.indices(ir))?;
        let address = t.element_address(self.memref(ir), &indices)?;
        let ty = ir.ty(self.result(ir));
        let old =
            t.update(address, ty, ORDERING, Scope::Device, |t, old| combine(t, kind, ty, old, value))?;
        t.define(self.result(ir), old);
        Ok(())
    }
}

impl Interpret for GenericAtomicRmw {
    fn interpret(&self, ir: &Body, t: &mut Translator) -> Translated {
        let indices = t.all_regs(self.indices(ir))?;
        let address = t.element_address(self.memref(ir), &indices)?;
        let access = Access::update(ORDERING, Scope::Device);
        let old = t.load(address, ir.ty(self.result(ir)), access)?;
        t.define(self.result(ir), old);
        let new = t.fresh(1, old.width);
        t.push(Inst::Critical(true));
        t.then(move |t| {
            t.push(Inst::Critical(false));
            t.store(new, address, access);
            Ok(())
        });
        t.region(self.region(ir), &[old], &[new])
    }
}
