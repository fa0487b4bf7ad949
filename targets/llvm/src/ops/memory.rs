//! Addresses, and plain accesses.

use kopt_dialects::mem::{self, Access, Space};
use kopt_dialects::target;
use kopt_dialects::target::Workaround;
use kopt_ir::{Attachments, Attr, Result, Value, attach};

use super::arithmetic::operands;
use crate::emit::constant_cast;
use crate::{EmitLlvm, Function, Placement};

pub(super) fn attach(to: &mut Attachments<dyn EmitLlvm>) {
    attach!(to, mem::Constant, mem::AddressOf, mem::Alloca, mem::DynamicWorkgroup);
    attach!(to, mem::Offset, mem::Cast, mem::ToInt, mem::FromInt, mem::Compare);
    attach!(to, mem::Load, mem::Store, mem::Copy, mem::Fill);
}

impl EmitLlvm for mem::Constant {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let result = self.result(f.ir());
        let pointer = match self.address(f.ir()) as i64 {
            0 => "null".into(),
            address => format!("inttoptr (i64 {address} to {})", f.stored_type(result)),
        };
        f.set_result(constant_cast(pointer, f.stored_address_space(result), f.address_space(result)));
        Ok(())
    }
}

impl EmitLlvm for mem::AddressOf {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let ir = f.ir();
        let symbol = self.symbol(ir);
        let to = f.address_space(self.result(ir));
        let name = f.module.name(symbol, ir, **self)?;
        match f.module.placements.get(&symbol) {
            Some(Placement::Packed { base, offset }) => {
                f.define(format_args!("getelementptr inbounds i8, ptr {base}, i64 {offset}"));
            }
            Some(&Placement::Variable(from)) => f.set_result(constant_cast(name, from, to)),
            None => f.set_result(constant_cast(name, 0, to)),
        }
        Ok(())
    }
}

impl EmitLlvm for mem::Alloca {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let ir = f.ir();
        let size = self.size(ir).max(1);
        let space = f.address_space(ir.result(**self));
        let slot =
            f.compute_first(format!("alloca [{size} x i8], align {}, addrspace({space})", self.align(ir)));
        f.set_result(slot);
        Ok(())
    }
}

impl EmitLlvm for mem::DynamicWorkgroup {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        f.isa().dynamic_workgroup(f);
        Ok(())
    }
}

impl EmitLlvm for mem::Offset {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let ir = f.ir();
        let flag = if self.inbounds(ir) { " inbounds" } else { "" };
        let base = f.isa().operand(f, 0);
        f.define(format!(
            "getelementptr{flag} i8, {} {base}, {}",
            f.ty(self.ptr(ir)),
            f.typed(self.bytes(ir))
        ));
        Ok(())
    }
}

impl EmitLlvm for mem::Cast {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let ir = f.ir();
        let [from, to] = [self.ptr(ir), self.result(ir)].map(|pointer| f.address_space(pointer));
        let pointer = f.convert(f.value(self.ptr(ir)).into(), from, to);
        f.set_result(pointer);
        Ok(())
    }
}

impl EmitLlvm for mem::ToInt {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let pointer = f.stored(self.ptr(f.ir()));
        f.define(format_args!("ptrtoint {pointer} to i64"));
        Ok(())
    }
}

impl EmitLlvm for mem::FromInt {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let ir = f.ir();
        let result = self.result(ir);
        f.define_stored(
            result,
            format!("inttoptr {} to {}", f.typed(self.address(ir)), f.stored_type(result)),
        );
        Ok(())
    }
}

impl EmitLlvm for mem::Compare {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let operands = operands(f);
        f.define(format!("icmp {} {operands}", self.predicate(f.ir()).keyword()));
        Ok(())
    }
}

impl EmitLlvm for mem::Load {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let ir = f.ir();
        let result = self.result(ir);
        let mut flags = self.flags(ir);
        if Space::of(ir, self.ptr(ir)) == Some(Space::Constant) {
            flags |= Access::INVARIANT;
        }
        let tags = tags(f, flags, self.alias_type(ir));
        let ty = f.stored_type(result);
        let pointer = f.typed(self.ptr(ir));
        let align = self.align(ir);
        f.define_stored(result, format!("load{} {ty}, {pointer}, align {align}{tags}", volatile(flags)));
        Ok(())
    }
}

impl EmitLlvm for mem::Store {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let ir = f.ir();
        let flags = self.flags(ir) - Access::INVARIANT;
        let value = f.stored(self.value(ir));
        let tags = tags(f, flags, self.alias_type(ir));
        let pointer = f.typed(self.ptr(ir));
        f.run(format_args!("store{} {value}, {pointer}, align {}{tags}", volatile(flags), self.align(ir)));
        Ok(())
    }
}

impl EmitLlvm for mem::Copy {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let ir = f.ir();
        // For PTX, LLVM would copy an `int4` in two halves.
        let is_vector = ir.const_u64(self.size(ir)) == Some(16) && self.align(ir) >= 16;
        if is_vector && f.target().arch == target::Arch::Cuda {
            let [to, from] = [self.to(ir), self.from(ir)].map(|pointer| f.typed(pointer));
            let volatile = volatile(self.flags(ir));
            let words = f.compute(format_args!("load{volatile} <4 x i32>, {from}, align 16"));
            f.run(format_args!("store{volatile} <4 x i32> {words}, {to}, align 16"));
            return Ok(());
        }
        let name = if self.may_overlap(ir) {
            "memmove"
        } else if f.target().works_around(Workaround::DroppedMemmove) {
            // LLVM would make a `memmove` of two plain copies through a temporary.
            "memcpy.inline"
        } else {
            "memcpy"
        };
        let [to, from] = [self.to(ir), self.from(ir)].map(|pointer| aligned(f, pointer, self.align(ir)));
        let size = f.typed(self.size(ir));
        let is_volatile = self.flags(ir).contains(Access::VOLATILE);
        f.run(format_args!("call void @llvm.{name}({to}, {from}, {size}, i1 {is_volatile})"));
        Ok(())
    }
}

impl EmitLlvm for mem::Fill {
    fn emit_llvm(&self, f: &mut Function<'_>) -> Result<()> {
        let ir = f.ir();
        let to = aligned(f, self.ptr(ir), self.align(ir));
        let byte = f.typed(self.byte(ir));
        let size = f.typed(self.size(ir));
        let is_volatile = self.flags(ir).contains(Access::VOLATILE);
        f.run(format_args!("call void @llvm.memset({to}, {byte}, {size}, i1 {is_volatile})"));
        Ok(())
    }
}

fn volatile(flags: Access) -> &'static str {
    if flags.contains(Access::VOLATILE) { " volatile" } else { "" }
}

fn aligned(f: &Function<'_>, pointer: Value, align: u64) -> String {
    format!("{} align {align} {}", f.ty(pointer), f.value(pointer))
}

/// The metadata of the current load or store.
fn tags(f: &mut Function<'_>, flags: Access, alias_type: Option<Attr>) -> String {
    let ir = f.ir();
    let is_independent = ir.attr(f.op(), target::INDEPENDENT).is_some();
    let metadata = &mut *f.metadata;
    let tags = [
        ("tbaa", alias_type.map(|ty| metadata.alias_tag(ir, ty))),
        ("invariant.load", flags.contains(Access::INVARIANT).then(|| metadata.node("!{}"))),
        ("nontemporal", flags.contains(Access::NONTEMPORAL).then(|| metadata.node("!{i32 1}"))),
        ("llvm.access.group", is_independent.then(|| metadata.access_group())),
    ];
    tags.into_iter().filter_map(|(name, node)| Some(format!(", !{name} !{}", node?))).collect()
}
