//! Stack slots, globals and dynamic workgroup memory as SPIR-V variables.

use kopt_dialects::mem::{self, Space};
use kopt_ir::{Diagnostic, Ident, Op, Result, Type, Value};
use rspirv::spirv::{Decoration, Op as Code, StorageClass, Word};

use crate::writer::ids;
use crate::{Emitter, Model};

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
    pub id: Word,
    pub class: StorageClass,
    pub element: Type,
    pub is_array: bool,
}

impl Emitter<'_> {
    /// The piece of memory whose start `pointer` is.
    pub(crate) fn root(&self, pointer: Value) -> Option<Root> {
        let ir = self.ir;
        let op = self.ir.defining_op(pointer)?;
        match ir.cast::<mem::AddressOf>(op) {
            Some(address) => Some(Root::Global(address.symbol(ir))),
            None if ir.is::<mem::Alloca>(op) => Some(Root::Slot(op)),
            None => ir.is::<mem::DynamicWorkgroup>(op).then_some(Root::DynamicWorkgroup),
        }
    }

    /// The variable of `root`. If it is new, it is made of `element`s.
    pub(crate) fn variable(&mut self, root: Root, element: Type) -> Result<Variable> {
        let known = match root {
            Root::Global(name) => self.globals.get(&name),
            _ => self.function.variables.get(&root),
        };
        let variable = match known {
            Some(&variable) => variable,
            None => self.declare_variable(root, element)?,
        };
        if let Root::Global(name) = root {
            self.globals.insert(name, variable);
        } else {
            self.function.variables.insert(root, variable);
        }
        if variable.class != StorageClass::Function {
            self.function.interface.insert(variable.id);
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
