//! Addresses, variables, loads and stores.
//!
//! In the Kernel model a pointer points at bytes, and is cast at each access. In the Shader model a buffer's
//! address is a number, and all other memory is arrays: an access names its array and an offset directly, and
//! all accesses to one array have one type. Tables are reached that directly in both.

use kopt_dialects::mem::{self, Access, Space};
use kopt_dialects::target::Feature;
use kopt_dialects::ub;
use kopt_ir::{Diagnostic, Ident, Op, Result, Type, Value};
use rspirv::dr::Operand;
use rspirv::spirv::{Decoration, MemoryAccess, Op as Code, Scope, StorageClass, Word};

use crate::Model;
use crate::function::FunctionEmitter;
use crate::writer::ids;

/// A piece of memory that becomes a variable.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Root {
    Slot(Op),
    Global(Ident),
    DynamicWorkgroup,
}

/// The variable of a [`Root`].
#[derive(Clone, Copy)]
pub(crate) struct Variable {
    id: Word,
    class: StorageClass,
    element: Type,
    is_array: bool,
}

impl FunctionEmitter<'_, '_> {
    /// Writes `op` if it is of the `mem` dialect, and says whether it did.
    pub(crate) fn emit_memory(&mut self, op: Op) -> Result<bool> {
        let ir = self.ir;
        if let Some(load) = ir.cast::<mem::Load>(op) {
            let id = self.load(load)?;
            self.values.insert(load.result(ir), id);
        } else if let Some(store) = ir.cast::<mem::Store>(op) {
            let value = self.value(store.value(ir))?;
            let (pointer, class) = self.typed_pointer(store.ptr(ir), ir.ty(store.value(ir)))?;
            let access =
                self.access(class, store.align(ir), store.flags(ir), MemoryAccess::MAKE_POINTER_AVAILABLE);
            self.w.statement(Code::Store, [ids(&[pointer, value]), access].concat());
        } else if let Some(compare) = ir.cast::<mem::Compare>(op) {
            let addresses = [self.address(compare.lhs(ir))?, self.address(compare.rhs(ir))?];
            let id = self.compare_ints(compare.predicate(ir), Type::I64, &addresses);
            self.values.insert(compare.result(ir), id);
        } else if let Some(number) = ir.cast::<mem::ToInt>(op) {
            let id = self.address(number.ptr(ir))?;
            self.values.insert(number.result(ir), id);
        } else if let Some(undef) = ir.cast::<mem::Undef>(op) {
            let ty = self.ty(ir.ty(undef.result(ir)))?;
            let id = self.w.null(ty);
            self.values.insert(undef.result(ir), id);
        } else {
            return self.emit_pointer(op);
        }
        Ok(true)
    }

    fn emit_pointer(&mut self, op: Op) -> Result<bool> {
        let ir = self.ir;
        let Some(result) = ir.results(op).iter().next() else { return Ok(false) };
        let Some(space) = Space::of(ir, result) else { return Ok(false) };
        let class = self.storage_class(space);
        if self.is_direct(result) || self.values.contains_key(&result) {
            return Ok(true);
        }
        let id = if let Some(root) = self.root(result) {
            let variable = self.variable(root, Type::I8)?;
            let ty = self.byte_pointer(class);
            self.w.apply(Code::Bitcast, ty, &[variable.id])
        } else if let Some(offset) = ir.cast::<mem::Offset>(op) {
            let code = match self.model {
                Model::Shader => Code::IAdd,
                Model::Kernel if offset.inbounds(ir) => Code::InBoundsPtrAccessChain,
                Model::Kernel => Code::PtrAccessChain,
            };
            let operands = self.values_of(ir.operands(op))?;
            self.define(result, code, &operands)?
        } else if let Some(cast) = ir.cast::<mem::Cast>(op) {
            let from = self.storage_class(Space::of(ir, cast.ptr(ir)).unwrap_or(space));
            let pointer = self.value(cast.ptr(ir))?;
            self.cast_pointer(pointer, from, class)
        } else {
            let address = match (ir.cast::<mem::Constant>(op), ir.cast::<mem::FromInt>(op)) {
                (Some(constant), _) => self.w.constant(64, constant.address(ir)),
                (_, Some(number)) => self.value(number.address(ir))?,
                _ => return Ok(false),
            };
            if self.model == Model::Shader {
                address
            } else {
                self.define(result, Code::ConvertUToPtr, &[address])?
            }
        };
        self.values.insert(result, id);
        Ok(true)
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

    fn root(&self, pointer: Value) -> Option<Root> {
        let ir = self.ir;
        let op = self.ir.defining_op(pointer)?;
        match ir.cast::<mem::AddressOf>(op) {
            Some(address) => Some(Root::Global(address.symbol(ir))),
            None if ir.is::<mem::Alloca>(op) => Some(Root::Slot(op)),
            None => ir.is::<mem::DynamicWorkgroup>(op).then_some(Root::DynamicWorkgroup),
        }
    }

    /// The pointer that `pointer` is an offset from, and that offset.
    fn split(&self, pointer: Value) -> (Value, Option<Value>) {
        let offset = self.ir.def::<mem::Offset>(pointer);
        offset.map_or((pointer, None), |offset| (offset.ptr(self.ir), Some(offset.bytes(self.ir))))
    }

    /// Whether `pointer` has no value of its own: each access goes to its variable.
    fn is_direct(&self, pointer: Value) -> bool {
        let ir = self.ir;
        if let Some(offset) = ir.def::<mem::Offset>(pointer) {
            let base = offset.ptr(ir);
            return !self.values.contains_key(&base) && ir.def::<ub::Poison>(base).is_none();
        }
        let is_table = matches!(Space::of(ir, pointer), Some(Space::Constant | Space::Global));
        self.root(pointer).is_some() && (self.model == Model::Shader || is_table)
    }

    fn load(&mut self, load: mem::Load) -> Result<Word> {
        let ir = self.ir;
        let ty = self.ir.ty(load.result(self.ir));
        if Space::of(ir, load.ptr(ir)) == Some(Space::Param) && self.model == Model::Shader {
            let (base, offset) = self.split(load.ptr(ir));
            let start =
                self.arguments.by_value.get(&base).zip(offset.map_or(Some(0), |offset| ir.const_i64(offset)));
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
    pub(crate) fn typed_pointer(&mut self, pointer: Value, pointee: Type) -> Result<(Word, StorageClass)> {
        let pointee_type = self.ty(pointee)?;
        if !self.is_direct(pointer) {
            let class = self.storage_class(Space::of(self.ir, pointer).unwrap_or(Space::Generic));
            match (self.model, pointee.scalar(self.ir).scalar_width()) {
                (Model::Shader, Some(8)) => self.require(Feature::Storage8, self.loc)?,
                (Model::Shader, Some(16)) => self.require(Feature::Storage16, self.loc)?,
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
        let offset = offset.map(|offset| self.value(offset)).transpose()?;
        if self.model == Model::Kernel {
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
            Some(offset) => {
                let offset = self.resize(offset, 64, 32, false);
                let word = self.w.int(32);
                let shift = self.size_of(element).ilog2();
                let shift = self.w.constant(32, shift.into());
                self.w.apply(Code::ShiftRightLogical, word, &[offset, shift])
            }
        };
        Ok((self.w.apply(Code::AccessChain, ty, &[id, index]), class))
    }

    pub(crate) fn size_of(&self, ty: Type) -> u64 {
        mem::size_of(self.ir, ty).unwrap_or(1)
    }

    /// The variable of `root`. If it is new, it is made of `element`s.
    fn variable(&mut self, root: Root, element: Type) -> Result<Variable> {
        let known = match root {
            Root::Global(name) => self.globals.get(&name),
            _ => self.variables.get(&root),
        };
        let variable = match known {
            Some(&variable) => variable,
            None => self.declare_variable(root, element)?,
        };
        if let Root::Global(name) = root {
            self.globals.insert(name, variable);
        } else {
            self.variables.insert(root, variable);
        }
        if variable.class != StorageClass::Function {
            self.interface.insert(variable.id);
        }
        Ok(variable)
    }

    fn declare_variable(&mut self, root: Root, element: Type) -> Result<Variable> {
        let ir = self.ir;
        let module = self.module;
        let element_type = self.ty(element)?;
        let stride = self.size_of(element);
        let (class, size, align, bytes) = match root {
            Root::Slot(op) => {
                let slot = ir.cast::<mem::Alloca>(op).expect("a slot is an alloca");
                (StorageClass::Function, slot.size(ir), slot.align(ir), None)
            }
            Root::Global(name) => {
                let global = self.symbols.get(name).and_then(|op| module.cast::<mem::Global>(op));
                let global = global.ok_or_else(|| self.unsupported("a function pointer"))?;
                let is_constant = global.space(module) == Space::Constant || global.read_only(module);
                let (class, bytes) = match self.model {
                    _ if global.space(module) == Space::Workgroup => (StorageClass::Workgroup, None),
                    _ if !is_constant || !global.pointers(module).is_empty() => {
                        return Err(self.unpacked(name));
                    }
                    Model::Kernel => (StorageClass::UniformConstant, Some(global.bytes(module))),
                    Model::Shader => (StorageClass::Private, Some(global.bytes(module))),
                };
                (class, global.size(module), global.align(module), bytes.map(Option::unwrap_or_default))
            }
            Root::DynamicWorkgroup if self.model == Model::Shader => {
                let length = self.dynamic_workgroup_length(stride);
                let ty = self.w.array(element_type, length);
                let id = self.w.global_variable(StorageClass::Workgroup, ty, None);
                return Ok(Variable { id, class: StorageClass::Workgroup, element, is_array: true });
            }
            Root::DynamicWorkgroup => {
                return Err(self.unsupported("dynamic workgroup memory outside a parameter"));
            }
        };
        let length = size.div_ceil(stride).max(1);
        if size > i32::MAX as u64 {
            return Err(self.unsupported("a variable of 2 GiB or more"));
        }
        let is_array = length > 1 || bytes.is_some() || self.model == Model::Kernel;
        let ty = if is_array {
            let length = self.w.constant(32, length);
            self.w.array(element_type, length)
        } else {
            element_type
        };
        let initializer = bytes.map(|bytes: &[u8]| {
            let word = |index: u64| {
                let bytes = bytes.iter().skip((index * stride) as usize).take(stride as usize);
                let bits = bytes.rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
                self.w.number(element_type, stride as u32 * 8, bits)
            };
            let words: Vec<Word> = (0..length).map(word).collect();
            self.w.unique(Code::ConstantComposite, Some(ty), ids(&words))
        });
        let id = match class {
            StorageClass::Function => self.w.local_variable(ty),
            _ => self.w.global_variable(class, ty, initializer),
        };
        if self.model == Model::Kernel {
            self.w.decorate(id, Decoration::Alignment, vec![(align.min(1 << 30) as u32).into()]);
            if initializer.is_some() {
                self.w.decorate(id, Decoration::Constant, Vec::new());
            }
        }
        Ok(Variable { id, class, element, is_array })
    }

    fn unpacked(&self, name: Ident) -> Diagnostic {
        self.unsupported(format_args!("the global '{}'", name.as_str(self.ir)))
            .with_help("run 'pack-globals' first")
    }
}
