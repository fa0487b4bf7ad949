//! Addresses, and plain accesses.

use std::fmt::Write;

use kopt_dialects::mem::{self, Access, Space};
use kopt_dialects::target::{self, Arch};
use kopt_ir::{Attr, Op, Result, Value};

use super::function::Function;
use super::globals::Placement;
use super::machine::{WORKGROUP, address_space, constant_cast, is_narrow, pointer_type};

impl Function<'_, '_> {
    /// Writes `op` if it is one of these.
    pub(super) fn memory(&mut self, op: Op) -> Result<bool> {
        Ok(self.address(op)? || self.access(op))
    }

    fn space(&self, pointer: Value) -> u32 {
        Space::of(self.ir, pointer).map_or(0, |space| address_space(self.arch, space))
    }

    /// The address space of the form that a value has in memory, and as a number.
    fn stored_space(&self, value: Value) -> u32 {
        if Space::of(self.ir, value).is_some_and(|space| is_narrow(self.arch, space)) {
            0
        } else {
            self.space(value)
        }
    }

    pub(super) fn stored_type(&self, value: Value) -> String {
        if Space::of(self.ir, value).is_some() {
            pointer_type(self.stored_space(value))
        } else {
            self.ty(value)
        }
    }

    /// `value` as it is stored, with its type.
    pub(super) fn stored(&mut self, value: Value) -> String {
        let stored = self.convert(self.value(value).into(), self.space(value), self.stored_space(value));
        format!("{} {stored}", self.stored_type(value))
    }

    /// Makes `value` what the instruction gives in stored form.
    pub(super) fn define_stored(&mut self, value: Value, instruction: String) {
        let stored = self.compute(instruction);
        let loaded = self.convert(stored, self.stored_space(value), self.space(value));
        self.set(value, loaded);
    }

    /// Back ends convert only to and from generic pointers.
    fn convert(&mut self, mut pointer: String, from: u32, to: u32) -> String {
        for (from, to) in [(from, 0), (0, to)].into_iter().filter(|step| from != to && step.0 != step.1) {
            pointer = self.compute(format_args!(
                "addrspacecast {} {pointer} to {}",
                pointer_type(from),
                pointer_type(to)
            ));
        }
        pointer
    }

    fn address(&mut self, op: Op) -> Result<bool> {
        let ir = self.ir;
        let Some(result) = ir.results(op).iter().next() else { return Ok(false) };
        if let Some(offset) = ir.cast::<mem::Offset>(op) {
            let flag = if offset.inbounds(ir) { " inbounds" } else { "" };
            self.define(
                op,
                format!("getelementptr{flag} i8, {}", self.typed_list(ir.operands(op)).join(", ")),
            );
        } else if let Some(constant) = ir.cast::<mem::Constant>(op) {
            let pointer = match constant.address(ir) as i64 {
                0 => "null".into(),
                address => format!("inttoptr (i64 {address} to {})", self.stored_type(result)),
            };
            self.set(result, constant_cast(pointer, self.stored_space(result), self.space(result)));
        } else if let Some(address) = ir.cast::<mem::AddressOf>(op) {
            let symbol = address.symbol(ir);
            let to = self.space(result);
            let name = self.module.name(symbol, ir, op)?;
            match self.module.placements.get(&symbol) {
                Some(&Placement::Workgroup(offset)) => self.host_workgroup_global(op, offset),
                Some(&Placement::Variable(from)) => self.set(result, constant_cast(name, from, to)),
                None => self.set(result, constant_cast(name, 0, to)),
            }
        } else if let Some(cast) = ir.cast::<mem::Cast>(op) {
            let pointer =
                self.convert(self.value(cast.ptr(ir)).into(), self.space(cast.ptr(ir)), self.space(result));
            self.set(result, pointer);
        } else if let Some(to_int) = ir.cast::<mem::ToInt>(op) {
            let pointer = self.stored(to_int.ptr(ir));
            self.define(op, format_args!("ptrtoint {pointer} to i64"));
        } else if let Some(from_int) = ir.cast::<mem::FromInt>(op) {
            self.define_stored(
                result,
                format!("inttoptr {} to {}", self.typed(from_int.address(ir)), self.stored_type(result)),
            );
        } else if let Some(compare) = ir.cast::<mem::Compare>(op) {
            self.binary(op, &format!("icmp {}", compare.predicate(ir).keyword()));
        } else if let Some(slot) = ir.cast::<mem::Alloca>(op) {
            let register = self.register();
            let space = self.space(result);
            let (size, align) = (slot.size(ir).max(1), slot.align(ir));
            let _ = writeln!(
                self.slots,
                "  {register} = alloca [{size} x i8], align {align}, addrspace({space})"
            );
            self.set(result, register);
        } else if ir.is::<mem::DynamicWorkgroup>(op) {
            self.dynamic_workgroup(op);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn dynamic_workgroup(&mut self, op: Op) {
        const NAME: &str = "@kopt$dynamic_workgroup";
        if self.arch == Arch::Host {
            return self.host_dynamic_workgroup(op);
        }
        self.module.declarations.insert(
            NAME.into(),
            format!("{NAME} = external addrspace({WORKGROUP}) global [0 x i8], align 16\n"),
        );
        self.set(self.ir.result(op), NAME);
    }

    fn access(&mut self, op: Op) -> bool {
        let ir = self.ir;
        let volatile = |flags: Access| if flags.contains(Access::VOLATILE) { " volatile" } else { "" };
        let aligned = |this: &Self, pointer, align| {
            format!("{} align {align} {}", this.ty(pointer), this.value(pointer))
        };
        if let Some(load) = ir.cast::<mem::Load>(op) {
            let pointer = load.ptr(ir);
            let result = load.result(ir);
            let mut flags = load.flags(ir);
            if Space::of(ir, pointer) == Some(Space::Constant) {
                flags |= Access::INVARIANT;
            }
            let tags = self.tags(op, flags, load.alias_type(ir));
            let ty = self.stored_type(result);
            let pointer = self.typed(pointer);
            let align = load.align(ir);
            self.define_stored(
                result,
                format!("load{} {ty}, {pointer}, align {align}{tags}", volatile(flags)),
            );
        } else if let Some(store) = ir.cast::<mem::Store>(op) {
            let flags = store.flags(ir) - Access::INVARIANT;
            let value = self.stored(store.value(ir));
            let tags = self.tags(op, flags, store.alias_type(ir));
            self.run(format!(
                "store{} {value}, {}, align {}{tags}",
                volatile(flags),
                self.typed(store.ptr(ir)),
                store.align(ir)
            ));
        } else if let Some(copy) = ir.cast::<mem::Copy>(op) {
            let name = if copy.may_overlap(ir) { "memmove" } else { "memcpy" };
            let [to, from] =
                [copy.to(ir), copy.from(ir)].map(|pointer| aligned(self, pointer, copy.align(ir)));
            let size = self.typed(copy.size(ir));
            let is_volatile = copy.flags(ir).contains(Access::VOLATILE);
            self.run(format_args!("call void @llvm.{name}({to}, {from}, {size}, i1 {is_volatile})"));
        } else if let Some(fill) = ir.cast::<mem::Fill>(op) {
            let to = aligned(self, fill.ptr(ir), fill.align(ir));
            let byte = self.typed(fill.byte(ir));
            let size = self.typed(fill.size(ir));
            let is_volatile = fill.flags(ir).contains(Access::VOLATILE);
            self.run(format_args!("call void @llvm.memset({to}, {byte}, {size}, i1 {is_volatile})"));
        } else {
            return false;
        }
        true
    }

    /// The metadata of a load or store.
    fn tags(&mut self, op: Op, flags: Access, alias_type: Option<Attr>) -> String {
        let ir = self.ir;
        let metadata = &mut self.module.metadata;
        let tags = [
            ("tbaa", alias_type.map(|ty| metadata.alias_tag(ir, ty))),
            ("invariant.load", flags.contains(Access::INVARIANT).then(|| metadata.node("!{}"))),
            ("nontemporal", flags.contains(Access::NONTEMPORAL).then(|| metadata.node("!{i32 1}"))),
            ("llvm.access.group", ir.attr(op, target::INDEPENDENT).map(|_| metadata.access_group())),
        ];
        tags.into_iter().filter_map(|(name, node)| Some(format!(", !{name} !{}", node?))).collect()
    }
}
