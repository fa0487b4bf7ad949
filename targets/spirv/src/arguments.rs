//! How a kernel gets its arguments: as parameters in OpenCL, and in push constants or a buffer in Vulkan.

use kopt_dialects::mem::{self, ByValue, Space};
use kopt_ir::{Op, Result, Type, Value};
use kopt_lowering::shader::ArgumentBlock;
use rspirv::dr::{Instruction, Operand};
use rspirv::spirv::{
    Decoration, FunctionControl, FunctionParameterAttribute, MemoryAccess, Op as Code, StorageClass, Word,
};
use rustc_hash::FxHashMap;

use crate::writer::ids;
use crate::{Emitter, Model};

/// The size of the widest vector that needs no capability. No access claims a greater alignment.
const MAX_VECTOR_BYTES: u64 = 32;

/// Where a Vulkan kernel finds its arguments.
#[derive(Default)]
pub(crate) struct Arguments {
    /// The push constants, and how many words they have.
    pushed: Option<(Word, u64)>,
    /// The offset in the push constants of each parameter that is passed by value.
    pub by_value: FxHashMap<Value, u64>,
}

impl Emitter<'_> {
    /// Starts the kernel `id` and its first block, and gives its parameters their values.
    pub(crate) fn begin_kernel(&mut self, id: Word, label: Word) -> Result<()> {
        let ir = self.ir;
        let args = ir.entry().map_or(&[][..], |entry| ir.args(entry));
        if self.model == Model::Kernel {
            return self.receive_parameters(id, label, args);
        }
        let void = self.w.void();
        self.w.begin_function(id, FunctionControl::NONE, void, &[]);
        self.begin(label);
        let block = ArgumentBlock::of(ir, ir.root());
        self.function.arguments.pushed =
            args.iter().any(|&arg| ir.is_used(arg)).then(|| self.push_constants(&block));
        for (position, (&arg, &offset)) in args.iter().zip(&block.offsets).enumerate() {
            let by_value = ByValue::of(ir, ir.root(), position).is_some();
            if !ir.is_used(arg) {
                continue;
            }
            if by_value && block.is_pushed() {
                self.function.arguments.by_value.insert(arg, offset);
                continue;
            }
            let value = if block.is_pushed() {
                self.read_argument(offset, ir.ty(arg))?
            } else {
                let start = self.read_argument(0, Type::I64)?;
                let long = self.w.int(64);
                let offset = self.w.constant(64, offset);
                let address = self.w.apply(Code::IAdd, long, &[start, offset]);
                if by_value { address } else { self.load_argument(address, ir.ty(arg))? }
            };
            self.bind(arg, value);
        }
        Ok(())
    }

    /// OpenCL passes each parameter that has any bytes by itself.
    fn receive_parameters(&mut self, id: Word, label: Word, args: &[Value]) -> Result<()> {
        let ir = self.ir;
        let mut passed = Vec::new();
        let mut types = Vec::new();
        for (position, &arg) in args.iter().enumerate() {
            let by_value = ByValue::of(ir, ir.root(), position);
            let handle = self.handle_type(position);
            let ty = match (by_value, Space::of(ir, arg)) {
                _ if let Some(ty) = handle => ty,
                (Some(ByValue { size: 0, .. }), _) => {
                    let ty = self.ty(ir.ty(arg))?;
                    let null = self.w.null(ty);
                    self.bind(arg, null);
                    continue;
                }
                (Some(ByValue { size, align }), _) => {
                    let unit = 1 << (size | align | MAX_VECTOR_BYTES).trailing_zeros();
                    let element = self.aligned_type(unit);
                    let length = self.w.constant(32, size / unit);
                    let array = self.w.array(element, length);
                    let whole = self.w.structure(&[array]);
                    self.w.pointer(StorageClass::Function, whole)
                }
                (None, Some(Space::Generic)) => self.byte_pointer(StorageClass::CrossWorkgroup),
                (None, Some(Space::Workgroup)) => {
                    let element = self.aligned_type(MAX_VECTOR_BYTES);
                    self.w.pointer(StorageClass::Workgroup, element)
                }
                (None, _) => self.ty(ir.ty(arg))?,
            };
            passed.push((arg, by_value, handle.is_some()));
            types.push(ty);
        }
        let void = self.w.void();
        let parameters = self.w.begin_function(id, FunctionControl::NONE, void, &types);
        self.begin(label);
        for ((arg, by_value, is_handle), parameter) in passed.into_iter().zip(parameters) {
            if is_handle {
                self.function.handles.insert(arg, parameter);
                // Casts may stand between it and the ops that take it, but nothing reads their results.
                let ty = self.ty(ir.ty(arg))?;
                let nothing = self.w.null(ty);
                self.bind(arg, nothing);
                continue;
            }
            if let Some(ByValue { align, .. }) = by_value {
                let by_val = FunctionParameterAttribute::ByVal;
                self.w.decorate(parameter, Decoration::FuncParamAttr, vec![by_val.into()]);
                self.w.decorate(
                    parameter,
                    Decoration::Alignment,
                    vec![(align.clamp(1, 1 << 30) as u32).into()],
                );
            }
            let value = if by_value.is_some() || Space::of(ir, arg) == Some(Space::Workgroup) {
                let ty = self.ty(ir.ty(arg))?;
                self.w.apply(Code::Bitcast, ty, &[parameter])
            } else if Space::of(ir, arg) == Some(Space::Generic) {
                // A kernel whose spaces are all inferred needs no generic pointers, which not every device has.
                let to_global =
                    |&op: &Op| ir.is::<mem::Cast>(op) && Space::of(ir, ir.result(op)) == Some(Space::Global);
                self.function
                    .values
                    .extend(ir.users(arg).filter(to_global).map(|cast| (ir.result(cast), parameter)));
                if ir.users(arg).all(|op| to_global(&op)) {
                    continue;
                }
                self.cast_pointer(parameter, StorageClass::CrossWorkgroup, StorageClass::Generic)
            } else {
                parameter
            };
            self.bind(arg, value);
        }
        Ok(())
    }

    /// A type whose size and alignment are both `bytes`. A driver need align a parameter only for its declared type.
    fn aligned_type(&mut self, bytes: u64) -> Word {
        let lane = self.w.int(bytes.min(8) as u32 * 8);
        if bytes > 8 { self.w.vector(lane, bytes as u32 / 8) } else { lane }
    }

    /// Declares the push constants as plain words, which need no optional feature.
    fn push_constants(&mut self, block: &ArgumentBlock) -> (Word, u64) {
        let words = if block.is_pushed() { block.size.div_ceil(4).max(1) } else { 2 };
        let word = self.w.int(32);
        let length = self.w.constant(32, words);
        // These types have a layout, so no other variable may share them.
        let array = self.w.declare(Code::TypeArray, None, ids(&[word, length]));
        self.w.decorate(array, Decoration::ArrayStride, vec![4_u32.into()]);
        let whole = self.w.declare(Code::TypeStruct, None, ids(&[array]));
        self.w.decorate(whole, Decoration::Block, Vec::new());
        let member = vec![Operand::IdRef(whole), 0_u32.into(), Decoration::Offset.into(), 0_u32.into()];
        self.w.module.annotations.push(Instruction::new(Code::MemberDecorate, None, None, member));
        let variable = self.w.global_variable(StorageClass::PushConstant, whole, None);
        self.function.interface.insert(variable);
        (variable, words)
    }

    /// The value of type `ty` whose bytes start at `offset` of the push constants.
    pub(crate) fn read_argument(&mut self, offset: u64, ty: Type) -> Result<Word> {
        let result = self.ty(ty)?;
        let lane = ty.scalar(self.ir);
        if let Some(lanes) = ty.lanes(self.ir) {
            let step = self.size_of(lane);
            let lanes =
                (0..lanes as u64).map(|index| self.read_argument(offset.wrapping_add(index * step), lane));
            let lanes = lanes.collect::<Result<Vec<_>>>()?;
            return Ok(self.w.apply(Code::CompositeConstruct, result, &lanes));
        }
        let size = self.size_of(ty);
        let pushed =
            self.function.arguments.pushed.filter(|&(_, words)| offset.saturating_add(size) <= 4 * words);
        // A read outside the parameter can only stand on a path that is never taken.
        let Some((variable, _)) = pushed else { return Ok(self.w.null(result)) };

        let width = (size as u32 * 8).max(32);
        let word = self.w.int(32);
        let wide = self.w.int(width);
        let member = self.w.constant(32, 0);
        let pointer = self.w.pointer(StorageClass::PushConstant, word);
        let mut bits = None;
        for index in offset / 4..(offset + size).div_ceil(4) {
            let position = self.w.constant(32, index);
            let element = self.w.apply(Code::AccessChain, pointer, &[variable, member, position]);
            let loaded = self.w.apply(Code::Load, word, &[element]);
            let mut part = self.resize(loaded, 32, width, false);
            if 4 * index != offset {
                let code = if 4 * index < offset { Code::ShiftRightLogical } else { Code::ShiftLeftLogical };
                let amount = self.w.constant(32, 8 * offset.abs_diff(4 * index));
                part = self.w.apply(code, wide, &[part, amount]);
            }
            bits = Some(bits.map_or(part, |low| self.w.apply(Code::BitwiseOr, wide, &[low, part])));
        }
        let bits =
            self.resize(bits.expect("a value has bytes"), width, ty.scalar_width().unwrap_or(64), false);
        Ok(if ty.is_float() { self.w.apply(Code::Bitcast, result, &[bits]) } else { bits })
    }

    /// The value of type `ty` at `address` in the buffer of arguments.
    fn load_argument(&mut self, address: Word, ty: Type) -> Result<Word> {
        let result = self.ty(ty)?;
        let align = self.size_of(ty) as u32;
        let pointer = self.w.pointer(StorageClass::PhysicalStorageBuffer, result);
        let pointer = Operand::IdRef(self.w.apply(Code::ConvertUToPtr, pointer, &[address]));
        Ok(self.w.instruction(Code::Load, result, vec![pointer, MemoryAccess::ALIGNED.into(), align.into()]))
    }
}
