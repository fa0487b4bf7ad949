//! Ops that make and compare addresses.
//!
//! In the Kernel model a pointer points at bytes. In the Shader model a buffer's address is a number, and a pointer
//! into any other memory has no value: each access through it names its variable and an offset. Tables are reached
//! that directly in both.

use kopt_dialects::mem::{self, Space};
use kopt_dialects::ub;
use kopt_ir::{Attachments, Result, Type, Value, attach};
use rspirv::spirv::{Op as Code, StorageClass, Word};

use crate::{EmitSpirv, Emitter, Model};

pub(crate) fn attach(to: &mut Attachments<dyn EmitSpirv>) {
    attach!(to, mem::Alloca, mem::AddressOf, mem::DynamicWorkgroup, mem::Offset, mem::Cast);
    attach!(to, mem::Constant, mem::FromInt, mem::ToInt, mem::Compare);
}

impl EmitSpirv for mem::Alloca {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        e.start_of_variable(e.ir.result(**self))
    }
}

impl EmitSpirv for mem::AddressOf {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        e.start_of_variable(e.ir.result(**self))
    }
}

impl EmitSpirv for mem::DynamicWorkgroup {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        e.start_of_variable(e.ir.result(**self))
    }
}

impl EmitSpirv for mem::Offset {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let ir = e.ir;
        if e.is_direct(self.result(ir)) {
            return Ok(());
        }
        let code = match e.model {
            Model::Shader => Code::IAdd,
            Model::Kernel if self.inbounds(ir) => Code::InBoundsPtrAccessChain,
            Model::Kernel => Code::PtrAccessChain,
        };
        let operands = e.values(ir.operands(**self))?;
        e.define(self.result(ir), code, &operands)
    }
}

impl EmitSpirv for mem::Cast {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let ir = e.ir;
        let result = ir.result(**self);
        // A generic parameter arrives as the global pointer that it is cast to.
        if !e.function.values.contains_key(&result) {
            let pointer = e.value(self.ptr(ir))?;
            let id = e.cast_pointer(pointer, e.class_of(self.ptr(ir)), e.class_of(result));
            e.bind(result, id);
        }
        Ok(())
    }
}

impl EmitSpirv for mem::Constant {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let address = e.w.constant(64, self.address(e.ir));
        e.define_pointer(e.ir.result(**self), address)
    }
}

impl EmitSpirv for mem::FromInt {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let address = e.value(self.address(e.ir))?;
        e.define_pointer(e.ir.result(**self), address)
    }
}

impl EmitSpirv for mem::ToInt {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let address = e.address(self.ptr(e.ir))?;
        e.bind(self.result(e.ir), address);
        Ok(())
    }
}

impl EmitSpirv for mem::Compare {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let ir = e.ir;
        let addresses = [e.address(self.lhs(ir))?, e.address(self.rhs(ir))?];
        let id = e.compare_ints(self.predicate(ir), Type::I64, &addresses);
        e.bind(self.result(ir), id);
        Ok(())
    }
}

impl Emitter<'_> {
    pub(crate) fn class_of(&self, pointer: Value) -> StorageClass {
        self.storage_class(Space::of(self.ir, pointer).unwrap_or(Space::Generic))
    }

    fn start_of_variable(&mut self, pointer: Value) -> Result<()> {
        if self.is_direct(pointer) {
            return Ok(());
        }
        let root = self.root(pointer).expect("the start of a variable");
        let variable = self.variable(root, Type::I8)?;
        self.define(pointer, Code::Bitcast, &[variable.id])
    }

    fn define_pointer(&mut self, pointer: Value, address: Word) -> Result<()> {
        if self.model == Model::Kernel {
            return self.define(pointer, Code::ConvertUToPtr, &[address]);
        }
        self.bind(pointer, address);
        Ok(())
    }

    pub(crate) fn cast_pointer(&mut self, mut pointer: Word, from: StorageClass, to: StorageClass) -> Word {
        if from != to && from != StorageClass::Generic {
            let generic = self.byte_pointer(StorageClass::Generic);
            pointer = self.w.apply(Code::PtrCastToGeneric, generic, &[pointer]);
        }
        if from != to && to != StorageClass::Generic {
            let specific = self.byte_pointer(to);
            pointer = self.w.apply(Code::GenericCastToPtr, specific, &[pointer]);
        }
        pointer
    }

    fn address(&mut self, pointer: Value) -> Result<Word> {
        let pointer = self.value(pointer)?;
        let number = self.w.int(64);
        Ok(if self.model == Model::Shader {
            pointer
        } else {
            self.w.apply(Code::ConvertPtrToU, number, &[pointer])
        })
    }

    /// Whether `pointer` has no value of its own: each access goes to its variable.
    pub(crate) fn is_direct(&self, pointer: Value) -> bool {
        let ir = self.ir;
        if let Some(offset) = ir.def::<mem::Offset>(pointer) {
            let base = offset.ptr(ir);
            return !self.function.values.contains_key(&base) && ir.def::<ub::Poison>(base).is_none();
        }
        let is_table = matches!(Space::of(ir, pointer), Some(Space::Constant | Space::Global));
        self.root(pointer).is_some() && (self.model == Model::Shader || is_table)
    }
}
