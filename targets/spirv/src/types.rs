//! The SPIR-V types of the IR's types.

use kopt_dialects::mem::{self, Space};
use kopt_dialects::target::Feature;
use kopt_ir::{Result, Type};
use rspirv::spirv::{StorageClass, Word};

use crate::{Emitter, Model};

impl Emitter<'_> {
    /// The storage class of pointers into `space`. Constant memory is ordinary global memory, since SPIR-V's
    /// own has no generic pointers.
    pub(crate) fn storage_class(&self, space: Space) -> StorageClass {
        match (space, self.model) {
            (Space::Global | Space::Constant, Model::Kernel) => StorageClass::CrossWorkgroup,
            (Space::Generic, Model::Kernel) => StorageClass::Generic,
            (Space::Global | Space::Constant | Space::Generic, Model::Shader) => {
                StorageClass::PhysicalStorageBuffer
            }
            (Space::Workgroup, _) => StorageClass::Workgroup,
            (Space::Private | Space::Param, _) => StorageClass::Function,
        }
    }

    /// A pointer to bytes, which is what every pointer is in the Kernel model between accesses.
    pub(crate) fn byte_pointer(&mut self, class: StorageClass) -> Word {
        let byte = self.w.int(8);
        self.w.pointer(class, byte)
    }

    /// The SPIR-V type of values of type `ty`. In the Shader model a buffer's address is a number.
    pub fn ty(&mut self, ty: Type) -> Result<Word> {
        let cx = self.module;
        let optional = [
            (Type::I8, Feature::Int8),
            (Type::I16, Feature::Int16),
            (Type::F16, Feature::F16),
            (Type::F64, Feature::F64),
        ];
        optional
            .into_iter()
            .filter(|&(of, _)| of == ty)
            .try_for_each(|(_, feature)| self.require(feature))?;
        let class = Space::of_type(cx, ty).map(|space| self.storage_class(space));
        if class == Some(StorageClass::Generic) {
            self.require(Feature::GenericPointers)?;
        }
        Ok(match (ty, ty.int_or_index_width(), ty.lanes(cx), class) {
            (_, Some(width @ (1 | 8 | 16 | 32 | 64)), ..) => self.w.int(width),
            (Type::F16, ..) => self.w.float(16),
            (Type::F32, ..) => self.w.float(32),
            (Type::F64, ..) => self.w.float(64),
            (_, _, Some(lanes @ (2 | 4)), _) => {
                let lane = self.ty(ty.scalar(cx))?;
                self.w.vector(lane, lanes as u32)
            }
            (.., Some(StorageClass::PhysicalStorageBuffer)) => self.w.int(64),
            (.., Some(class)) if self.model == Model::Kernel => self.byte_pointer(class),
            _ => return Err(self.unsupported(format_args!("a value of type '{}'", ty.display(cx)))),
        })
    }

    pub(crate) fn size_of(&self, ty: Type) -> u64 {
        mem::size_of(self.ir, ty).unwrap_or(1)
    }
}
