//! Loads and stores.
//!
//! In the Kernel model a pointer is cast at each access. In the Shader model an address is converted at each
//! access to a buffer; all other memory is arrays, and all accesses to one array have one type.

use kopt_dialects::arith::{self, IntBinary};
use kopt_dialects::mem::{self, Access, Space};
use kopt_dialects::target::Feature;
use kopt_ir::{Attachments, Result, Type, Value, attach};
use rspirv::dr::Operand;
use rspirv::spirv::{MemoryAccess, Op as Code, Scope, StorageClass, Word};

use crate::variables::Variable;
use crate::writer::ids;
use crate::{EmitSpirv, Emitter, Model};

pub(crate) fn attach(to: &mut Attachments<dyn EmitSpirv>) {
    attach!(to, mem::Load, mem::Store);
}

impl EmitSpirv for mem::Load {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let id = e.load(*self)?;
        e.bind(self.result(e.ir), id);
        Ok(())
    }
}

impl EmitSpirv for mem::Store {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let ir = e.ir;
        let value = e.value(self.value(ir))?;
        let (pointer, class) = e.typed_pointer(self.ptr(ir), ir.ty(self.value(ir)))?;
        let access = e.access(class, self.align(ir), self.flags(ir), MemoryAccess::MAKE_POINTER_AVAILABLE);
        e.w.statement(Code::Store, [ids(&[pointer, value]), access].concat());
        Ok(())
    }
}

impl Emitter<'_> {
    /// The pointer that `pointer` is an offset from, and that offset.
    fn split(&self, pointer: Value) -> (Value, Option<Value>) {
        let offset = self.ir.def::<mem::Offset>(pointer);
        offset.map_or((pointer, None), |offset| (offset.ptr(self.ir), Some(offset.bytes(self.ir))))
    }

    fn load(&mut self, load: mem::Load) -> Result<Word> {
        let ir = self.ir;
        let ty = self.ir.ty(load.result(self.ir));
        if Space::of(ir, load.ptr(ir)) == Some(Space::Param) && self.model == Model::Shader {
            let (base, offset) = self.split(load.ptr(ir));
            let start = self
                .function
                .arguments
                .by_value
                .get(&base)
                .zip(offset.map_or(Some(0), |offset| ir.const_i64(offset)));
            let at = start.map(|(start, offset)| start.wrapping_add_signed(offset));
            return self.read_argument(at.ok_or_else(|| self.unsupported("this access to a parameter"))?, ty);
        }
        let (pointer, class) = self.typed_pointer(load.ptr(ir), ty)?;
        let access = self.access(class, load.align(ir), load.flags(ir), MemoryAccess::MAKE_POINTER_VISIBLE);
        let ty = self.ty(ty)?;
        Ok(self.w.instruction(Code::Load, ty, [ids(&[pointer]), access].concat()))
    }

    /// The memory operands of a load or store. `publish` is what makes a volatile one reach the device.
    fn access(
        &mut self,
        class: StorageClass,
        align: u64,
        flags: Access,
        publish: MemoryAccess,
    ) -> Vec<Operand> {
        let is_buffer = class == StorageClass::PhysicalStorageBuffer;
        let is_shared = is_buffer || class == StorageClass::Workgroup && self.model == Model::Shader;
        let mut mask = MemoryAccess::NONE;
        let mut operands = Vec::new();
        mask.set(MemoryAccess::VOLATILE, flags.contains(Access::VOLATILE));
        // Barriers and fences order only the accesses that say they are not private.
        mask.set(MemoryAccess::NON_PRIVATE_POINTER, is_shared && !flags.contains(Access::INVARIANT));
        if is_buffer || self.model == Model::Kernel {
            mask |= MemoryAccess::ALIGNED;
            operands.push((align.min(16) as u32).into());
        }
        if is_shared && flags.contains(Access::VOLATILE) {
            mask |= publish | MemoryAccess::NON_PRIVATE_POINTER;
            let scope = if is_buffer { Scope::QueueFamily } else { Scope::Workgroup };
            operands.push(Operand::IdScope(self.w.constant(32, scope as u64)));
        }
        if !mask.is_empty() {
            operands.insert(0, mask.into());
        }
        operands
    }

    /// `pointer` as a pointer to a `pointee`, and its storage class.
    pub fn typed_pointer(&mut self, pointer: Value, pointee: Type) -> Result<(Word, StorageClass)> {
        let pointee_type = self.ty(pointee)?;
        if !self.is_direct(pointer) {
            let class = self.class_of(pointer);
            match (self.model, pointee.scalar(self.ir).scalar_width()) {
                (Model::Shader, Some(8)) => self.require(Feature::Storage8)?,
                (Model::Shader, Some(16)) => self.require(Feature::Storage16)?,
                _ => {}
            }
            let pointer = self.value(pointer)?;
            let ty = self.w.pointer(class, pointee_type);
            let id = match self.model {
                Model::Shader => self.w.apply(Code::ConvertUToPtr, ty, &[pointer]),
                Model::Kernel if pointee == Type::I8 => pointer,
                Model::Kernel => self.w.apply(Code::Bitcast, ty, &[pointer]),
            };
            return Ok((id, class));
        }

        let (base, offset) = self.split(pointer);
        let root = self.root(base).ok_or_else(|| self.unsupported("this form of address"))?;
        let Variable { id, class, element, is_array } =
            self.variable(root, if self.model == Model::Shader { pointee } else { Type::I8 })?;
        let ty = self.w.pointer(class, pointee_type);
        if self.model == Model::Kernel {
            let offset = offset.map(|offset| self.value(offset)).transpose()?;
            let bytes = self.byte_pointer(class);
            let offset = offset.unwrap_or_else(|| self.w.constant(64, 0));
            let start = self.w.apply(Code::Bitcast, bytes, &[id]);
            let byte = self.w.apply(Code::InBoundsPtrAccessChain, bytes, &[start, offset]);
            return Ok((self.w.apply(Code::Bitcast, ty, &[byte]), class));
        }
        if element != pointee {
            return Err(self.unsupported("type punning").with_help("run 'legalize-pointers' first"));
        }
        if !is_array {
            return Ok((id, class));
        }
        let index = match offset {
            None => self.w.constant(32, 0),
            Some(offset) => self.index(offset, self.size_of(element))?,
        };
        Ok((self.w.apply(Code::AccessChain, ty, &[id, index]), class))
    }

    /// The index of the element of `size` bytes at `offset`. A constant is added last, where a driver sees which
    /// accesses are neighbours.
    fn index(&mut self, offset: Value, size: u64) -> Result<Word> {
        let ir = self.ir;
        let narrow =
            ir.def::<arith::ExtUI>(offset).map(|it| it.input(ir)).filter(|&it| ir.ty(it) == Type::I32);
        let mut rest = narrow.unwrap_or(offset);
        let mut constant = 0;
        while let Some((inner, bytes)) = added_constant(ir, rest)
            && bytes % size as i64 == 0
            && bytes.saturating_add(constant).unsigned_abs() < 1 << 30
        {
            rest = inner;
            constant += bytes;
        }
        let bytes = self.value(rest)?;
        let bytes = if narrow.is_some() { bytes } else { self.resize(bytes, 64, 32, false) };
        let word = self.w.int(32);
        let shift = self.w.constant(32, size.ilog2().into());
        // Without the constant, the offset may be negative.
        let code = if constant == 0 { Code::ShiftRightLogical } else { Code::ShiftRightArithmetic };
        let index = self.w.apply(code, word, &[bytes, shift]);
        if constant == 0 {
            return Ok(index);
        }
        let elements = self.w.constant(32, ((constant / size as i64) as u32).into());
        Ok(self.w.apply(Code::IAdd, word, &[index, elements]))
    }
}

/// `x` and `c`, if `value` is `x + c` or `x - -c` for a constant.
fn added_constant(ir: &kopt_ir::Body, value: Value) -> Option<(Value, i64)> {
    [(IntBinary::AddI, 1), (IntBinary::SubI, -1)].into_iter().find_map(|(kind, sign)| {
        let [inner, constant] = kind.operands_of(ir, value)?;
        Some((inner, ir.const_i64(constant)?.checked_mul(sign)?))
    })
}
