//! Ops, their operands and their attributes as the values of LLVM IR.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use kopt_dialects::arith::{FastMath, FloatPredicate, IntPredicate, Overflow};
use kopt_dialects::atomic::{Ordering, RmwKind};
use kopt_ir::{ApInt, Attr, AttrKind, Body, Op, Traits, Type, Value};

use super::attributes::{self, AttributeView};
use super::layout::{DataLayout, TypeView, is_llvm};
use super::module::{ATTACHMENTS, Snapshot};
use crate::dialects::llvm::{self, AtomicOp, GepIndex, IntrinsicArgument, LlvmType};
use crate::dialects::number;
use crate::source::{
    Assembly, Atomicity, DenormalMode, Layout, Linkage, Module, Opcode, Place, RmwOperation, Ty, TyKind, Val,
    ValKind,
};

/// One value of LLVM IR.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub module: &'a Snapshot<'a>,
    /// The body that `item` is in: the module for a symbol or a parameter.
    pub ir: &'a Body,
    pub item: Item,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Item {
    /// A block argument, or the result of an op of another dialect.
    Value(Value),
    /// An instruction; in the region of a global, a constant expression.
    Op(Op),
    /// The intrinsic or the inline assembly that an op calls.
    Callee(Op),
    /// A global or a function.
    Symbol(Op),
    /// A function's parameter at a position.
    Param(Op, usize),
    /// The constant of a type that an attribute holds. Of a flat list of numbers, it takes those from a position on.
    Constant(Attr, Type, u64),
    /// Zeros, undefined bits or poison, as the attribute of this name is.
    Uniform(&'static str, Type),
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.ir, other.ir) && self.item == other.item
    }
}

impl Eq for Node<'_> {}

impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.item.hash(state);
    }
}

#[rustfmt::skip]
fn opcode(name: &str) -> Opcode {
    use Opcode::*;
    match name.strip_prefix("llvm.").unwrap_or_default() {
        "add" => Add, "sub" => Sub, "mul" => Mul, "udiv" => UDiv, "sdiv" => SDiv, "urem" => URem, "srem" => SRem,
        "shl" => Shl, "lshr" => LShr, "ashr" => AShr, "and" => And, "or" => Or, "xor" => Xor,
        "fneg" => FNeg, "fadd" => FAdd, "fsub" => FSub, "fmul" => FMul, "fdiv" => FDiv, "frem" => FRem,
        "alloca" => Alloca, "load" => Load, "store" => Store, "getelementptr" => GetElementPtr,
        "fence" => Fence, "cmpxchg" => CmpXchg, "atomicrmw" => AtomicRmw,
        "trunc" => Trunc, "zext" => ZExt, "sext" => SExt, "fptoui" => FPToUI, "fptosi" => FPToSI, "uitofp" => UIToFP,
        "sitofp" => SIToFP, "fptrunc" => FPTrunc, "fpext" => FPExt, "ptrtoint" => PtrToInt, "inttoptr" => IntToPtr,
        "bitcast" => BitCast, "addrspacecast" => AddrSpaceCast,
        "icmp" => ICmp, "fcmp" => FCmp, "select" => Select, "freeze" => Freeze,
        "extractelement" => ExtractElement, "insertelement" => InsertElement, "shufflevector" => ShuffleVector,
        "extractvalue" => ExtractValue, "insertvalue" => InsertValue,
        "call" | "call_intrinsic" | "inline_asm" => Call,
        name if name.starts_with("intr.") => Call,
        _ => Other,
    }
}

impl<'a> Node<'a> {
    pub(super) fn with(self, item: Item) -> Self {
        Self { item, ..self }
    }

    /// What `value`, of this node's body, is.
    pub(super) fn value(self, value: Value) -> Self {
        let ir = self.ir;
        let ty = ir.ty(value);
        let Some(op) = ir.defining_op(value) else { return self.with(Item::Value(value)) };
        if let Some(address) = ir.cast::<llvm::AddressOf>(op) {
            return self
                .module
                .symbol(self.module.symbols.get(address.global_name(ir)).expect("a verified symbol"));
        }
        let is_number =
            |constant: &Attr| matches!(constant.kind(ir), AttrKind::Int(..) | AttrKind::Float(..));
        let constant =
            ir.cast::<llvm::Constant>(op).map(|it| it.value(ir)).or(ir.constant(value).filter(is_number));
        self.with(match (constant, ir.op_def(op).name) {
            (Some(constant), _) => Item::Constant(constant, ty, 0),
            (_, "llvm.mlir.zero") => Item::Uniform(llvm::ZERO.name, ty),
            (_, "llvm.mlir.undef") => Item::Uniform(llvm::UNDEF.name, ty),
            (_, "llvm.mlir.poison") => Item::Uniform(llvm::POISON.name, ty),
            (_, name) if opcode(name) != Opcode::Other => Item::Op(op),
            _ => Item::Value(value),
        })
    }

    fn constant(self, attr: Attr, ty: Type, first: u64) -> Self {
        self.with(match attr.kind(self.ir) {
            AttrKind::Dialect(uniform) => Item::Uniform(uniform.def.name, ty),
            _ => Item::Constant(attr, ty, first),
        })
    }

    fn op(self) -> Option<Op> {
        match self.item {
            Item::Op(op) | Item::Callee(op) | Item::Symbol(op) => Some(op),
            _ => None,
        }
    }

    fn cast<K: kopt_ir::OpKind>(self) -> Option<K> {
        self.ir.cast(self.op()?)
    }

    /// The property or attribute `name` of its op.
    pub(super) fn property(self, name: &str) -> Option<Attr> {
        self.ir.named_attr(self.op()?, name)
    }

    /// The number of the keyword or flags in the property `name` of its op.
    fn number(self, name: &str) -> Option<usize> {
        Some(number(self.ir, self.op()?, name)? as usize)
    }

    fn view(self, ty: Type) -> TypeView<'a> {
        TypeView::new(self.ir, ty)
    }

    fn type_property(self, name: &str) -> TypeView<'a> {
        self.view(self.property(name).and_then(|ty| ty.as_type(self.ir)).expect("a verified type"))
    }

    fn param_types(self, function: Op) -> Vec<Type> {
        let ir = self.ir;
        match ir.cast::<llvm::Func>(function).and_then(|it| LlvmType::of(ir, it.function_type(ir))) {
            Some(LlvmType::Function(_, inputs, _)) => inputs.iter().map(|input| input.ty()).collect(),
            _ => ir.signature(function).inputs.to_vec(),
        }
    }

    /// The operands of an instruction; of a call, its arguments.
    fn operands(self) -> Vec<Self> {
        let ir = self.ir;
        let Item::Op(op) = self.item else { return Vec::new() };
        let values = |values: &[Value]| values.iter().map(|&value| self.value(value)).collect();
        if let Some(gep) = ir.cast::<llvm::GetElementPtr>(op) {
            let indices = gep.indices(ir).map(|index| match index {
                GepIndex::Constant(number) => self.constant(Attr::int(ir, Type::I32, number), Type::I32, 0),
                GepIndex::Dynamic(value) => self.value(value),
            });
            [self.value(gep.base(ir))].into_iter().chain(indices).collect()
        } else if let Some(call) = ir.cast::<llvm::Call>(op) {
            values(call.arguments(ir))
        } else if let Some(call) = ir.cast::<llvm::CallIntrinsic>(op) {
            values(call.args(ir))
        } else if llvm::intrinsic_name(ir.op_def(op)).is_some() {
            let argument = |argument| match argument {
                IntrinsicArgument::Value(value) => self.value(value),
                IntrinsicArgument::Immediate(number) => {
                    self.constant(number, number.ty(ir).expect("a number"), 0)
                }
                IntrinsicArgument::Poison(ty) => self.with(Item::Uniform(llvm::POISON.name, ty)),
            };
            llvm::intrinsic_arguments(ir, op).into_iter().map(argument).collect()
        } else {
            values(ir.operands(op))
        }
    }

    fn ordering(self, name: &str) -> Option<Atomicity> {
        Some(Atomicity::Ordered(match llvm::Ordering::ALL[self.number(name)?] {
            llvm::Ordering::NotAtomic => return Some(Atomicity::Plain),
            llvm::Ordering::Unordered => return Some(Atomicity::Unordered),
            llvm::Ordering::Monotonic => Ordering::Relaxed,
            llvm::Ordering::Consume | llvm::Ordering::Acquire => Ordering::Acquire,
            llvm::Ordering::Release => Ordering::Release,
            llvm::Ordering::AcqRel => Ordering::AcqRel,
            llvm::Ordering::SeqCst => Ordering::SeqCst,
        }))
    }

    fn overflow(self) -> Overflow {
        self.op().map_or(Overflow::empty(), |op| llvm::overflow(self.ir, op))
    }

    /// The inside of a symbol, if it has blocks.
    fn inside(self) -> Option<&'a Body> {
        let Item::Symbol(op) = self.item else { return None };
        self.ir.body(op).filter(|body| body.entry().is_some())
    }
}

impl<'a> Val for Node<'a> {
    type Ty = TypeView<'a>;
    type Layout = &'a DataLayout;
    type Attribute = AttributeView<'a>;
    type Module = &'a Snapshot<'a>;

    fn kind(self) -> ValKind {
        let ir = self.ir;
        match self.item {
            Item::Value(_) | Item::Param(..) => ValKind::Argument,
            Item::Op(_) if ir.is::<llvm::Global>(ir.root()) => ValKind::Expression,
            Item::Op(_) => ValKind::Instruction,
            Item::Callee(op) if ir.is::<llvm::InlineAsm>(op) => ValKind::InlineAsm,
            Item::Symbol(op) if ir.is::<llvm::Global>(op) => ValKind::Variable,
            Item::Callee(_) | Item::Symbol(_) => ValKind::Function,
            Item::Uniform(name, _) if name == llvm::ZERO.name => ValKind::Zero,
            Item::Uniform(name, _) if name == llvm::UNDEF.name => ValKind::Undef,
            Item::Uniform(..) => ValKind::Poison,
            Item::Constant(_, ty, _) if ty.scalar_width().is_some() => ValKind::Number,
            Item::Constant(attr, ..) if attr.as_bytes(ir).is_some() => ValKind::Data,
            Item::Constant(attr, ..) if attr.splat_bits(ir).is_some_and(|bits| bits.is_zero()) => {
                ValKind::Zero
            }
            Item::Constant(..) => ValKind::Aggregate,
        }
    }

    fn ty(self) -> TypeView<'a> {
        let ir = self.ir;
        self.view(match self.item {
            Item::Value(value) => ir.ty(value),
            Item::Op(op) => ir.result_types(op).first().copied().unwrap_or_else(|| llvm::void(ir)),
            Item::Callee(_) | Item::Symbol(_) => {
                llvm::pointer(ir, self.cast::<llvm::Global>().map_or(0, |it| it.space(ir)))
            }
            Item::Param(function, position) => {
                let ty = self.param_types(function)[position];
                return TypeView {
                    is_foreign: ir.has(function, Traits::FUNCTION) && !is_llvm(ir, ty),
                    ..self.view(ty)
                };
            }
            Item::Constant(_, ty, _) | Item::Uniform(_, ty) => ty,
        })
    }

    fn name(&self) -> Cow<'_, str> {
        let ir = self.ir;
        match self.item {
            Item::Symbol(op) => ir.symbol_name(op).map_or("", |name| name.as_str(ir)).into(),
            Item::Callee(op) if let Some(name) = llvm::intrinsic_name(ir.op_def(op)) => {
                format!("llvm.{name}").into()
            }
            _ => self.property("intrin").and_then(|name| name.as_str(ir)).unwrap_or_default().into(),
        }
    }

    fn text(self) -> String {
        match self.item {
            Item::Constant(attr, ..) => attr.display(self.ir),
            _ => self.op().map_or_else(|| self.ty().to_string(), |op| self.ir.name(op).to_owned()),
        }
    }

    /// Of a function, only one call is listed.
    fn users(self) -> impl Iterator<Item = Self> {
        let users: Vec<_> = match self.item {
            Item::Op(op) => self.ir.users(self.ir.result(op)).map(|user| (self.ir, user)).collect(),
            Item::Symbol(op) => self
                .ir
                .symbol_name(op)
                .and_then(|name| self.module.calls.get(&name).copied())
                .into_iter()
                .collect(),
            _ => Vec::new(),
        };
        users.into_iter().map(move |(ir, user)| Self { ir, item: Item::Op(user), ..self })
    }

    fn opcode(self) -> Opcode {
        if let Item::Op(op) = self.item { opcode(self.ir.op_def(op).name) } else { Opcode::Other }
    }

    fn operand_count(self) -> u32 {
        match (self.item, self.ty().kind()) {
            (Item::Op(_), _) => self.operands().len() as u32,
            (_, TyKind::Array(_, length)) => length as u32,
            (_, TyKind::Struct(count) | TyKind::Vector(_, count)) => count,
            _ => 0,
        }
    }

    fn operand(self, index: u32) -> Self {
        self.element(index).unwrap_or_else(|| self.operands()[index as usize])
    }

    fn bits(self) -> Option<ApInt> {
        let ir = self.ir;
        let Item::Constant(attr, ty, position) = self.item else {
            return (self.kind() == ValKind::Zero).then(|| self.ty().ty.scalar_width().map(ApInt::zero))?;
        };
        let width = ty.scalar_width()?;
        let position = position as usize;
        let bits = match attr.kind(ir) {
            AttrKind::Dense(dense) => dense.element(ir, position)?,
            AttrKind::Resource(resource) => {
                let width = resource.ty.scalar(ir).scalar_width()?;
                let size = width.div_ceil(8) as usize;
                ApInt::from_le_bytes(width, resource.blob.get()?.1.chunks_exact(size).nth(position)?)
            }
            AttrKind::String(_) | AttrKind::Bytes(_) => {
                ApInt::from_u64(8, (*attr.as_bytes(ir)?.get(position)?).into())
            }
            _ => attr.splat_bits(ir)?,
        };
        let is_unsigned =
            attr.ty(ir).is_some_and(|ty| ty.scalar(ir).signedness() == Some(kopt_ir::Signedness::Unsigned));
        Some(if bits.width() == 1 || is_unsigned { bits.zext(width) } else { bits.sext(width) })
    }

    fn element(self, index: u32) -> Option<Self> {
        let ir = self.ir;
        let (Item::Constant(_, ty, _) | Item::Uniform(_, ty)) = self.item else { return None };
        let part = llvm::part(ir, ty, index.into()).or_else(|| ty.element(ir))?;
        Some(match self.item {
            Item::Constant(attr, ..) if let Some(parts) = attr.as_array(ir) => {
                self.constant(parts[index as usize], part, 0)
            }
            Item::Constant(attr, _, first) => {
                self.constant(attr, part, first + u64::from(index) * llvm::innermost(ir, part).0)
            }
            Item::Uniform(name, _) => self.with(Item::Uniform(name, part)),
            _ => return None,
        })
    }

    fn data(&self) -> &[u8] {
        if let Item::Constant(attr, ..) = self.item {
            attr.as_bytes(self.ir).unwrap_or_default()
        } else {
            &[]
        }
    }

    fn assembly(self) -> Assembly {
        let ir = self.ir;
        let op = self.cast::<llvm::InlineAsm>().expect("inline assembly");
        Assembly {
            text: op.asm_string(ir).as_str(ir).to_owned(),
            constraints: op.constraints(ir).as_str(ir).to_owned(),
            has_effects: op.has_side_effects(ir),
            is_intel: op.asm_dialect(ir) == Some(llvm::AsmDialect::Intel),
        }
    }

    fn value_type(self) -> TypeView<'a> {
        match self.item {
            Item::Callee(op) => self.with(Item::Op(op)).called_type(),
            _ if self.kind() == ValKind::Variable => self.type_property("global_type"),
            _ => self.type_property("function_type"),
        }
    }

    fn linkage(self) -> Linkage {
        match self.number("linkage").map_or(llvm::Linkage::External, |number| llvm::Linkage::ALL[number]) {
            llvm::Linkage::External => Linkage::External,
            llvm::Linkage::Internal | llvm::Linkage::Private => Linkage::Internal,
            llvm::Linkage::ExternWeak => Linkage::ExternalWeak,
            llvm::Linkage::Appending => Linkage::Appending,
            _ => Linkage::Weak,
        }
    }

    fn is_declaration(self) -> bool {
        let is_empty = self.inside().is_none() && self.property("value").is_none();
        is_empty && matches!(self.linkage(), Linkage::External | Linkage::ExternalWeak)
    }

    fn initializer(self) -> Option<Self> {
        let ty = self.value_type().ty;
        match (self.inside(), self.property("value")) {
            (Some(ir), _) => Some(Self { ir, ..self }.value(ir.operands(ir.terminator(ir.entry()?))[0])),
            (_, Some(value)) => Some(self.constant(value, ty, 0)),
            _ => (!self.is_declaration()).then(|| self.with(Item::Uniform(llvm::UNDEF.name, ty))),
        }
    }

    fn is_constant(self) -> bool {
        self.property("constant").is_some()
    }

    fn alignment(self) -> u32 {
        let layout = &self.module.layout;
        let stated =
            self.property("alignment").and_then(|bytes| bytes.as_i64(self.ir)).filter(|&bytes| bytes > 0);
        stated.map(|bytes| bytes as u32).unwrap_or_else(|| match self.opcode() {
            Opcode::Alloca => layout.alignment(self.allocated_type()),
            Opcode::Load => layout.alignment(self.ty()),
            Opcode::Store => layout.alignment(self.operand(0).ty()),
            Opcode::AtomicRmw | Opcode::CmpXchg => layout.size(self.operand(1).ty()) as u32,
            _ => 0,
        })
    }

    fn is_thread_local(self) -> bool {
        self.property("thread_local_").is_some()
    }

    fn is_externally_initialized(self) -> bool {
        self.property("externally_initialized").is_some()
    }

    fn is_intrinsic(self) -> bool {
        self.name().starts_with("llvm.")
    }

    fn params(self) -> impl Iterator<Item = Self> {
        let function = if let Item::Symbol(op) = self.item { Some(op) } else { None };
        let params = move |op| {
            (0..self.param_types(op).len()).map(move |position| self.with(Item::Param(op, position)))
        };
        function.into_iter().flat_map(params)
    }

    fn has_nsw(self) -> bool {
        self.overflow().contains(Overflow::NSW)
    }

    fn has_nuw(self) -> bool {
        self.overflow().contains(Overflow::NUW)
    }

    fn is_exact(self) -> bool {
        self.property("isExact").is_some()
    }

    fn is_volatile(self) -> bool {
        self.property("volatile_").is_some()
    }

    fn is_inbounds(self) -> bool {
        self.cast::<llvm::GetElementPtr>().is_some_and(|gep| gep.is_inbounds(self.ir))
    }

    fn fast_math(self) -> FastMath {
        FastMath::from_bits_truncate(self.number("fastmathFlags").unwrap_or(0) as u32)
    }

    fn int_predicate(self) -> Option<IntPredicate> {
        IntPredicate::ALL.get(self.number("predicate")?).copied()
    }

    fn float_predicate(self) -> Option<FloatPredicate> {
        FloatPredicate::ALL.get(self.number("predicate")?).copied()
    }

    fn atomicity(self) -> Option<Atomicity> {
        self.ordering("ordering")
    }

    fn exchange_atomicities(self) -> [Option<Atomicity>; 2] {
        ["success_ordering", "failure_ordering"].map(|name| self.ordering(name))
    }

    fn rmw_operation(self) -> Option<RmwOperation> {
        Some(RmwOperation::Kind(match self.cast::<llvm::AtomicRmw>()?.bin_op(self.ir) {
            AtomicOp::Exchange => RmwKind::Exchange,
            AtomicOp::Add => RmwKind::Add,
            AtomicOp::Sub => RmwKind::Sub,
            AtomicOp::And => RmwKind::And,
            AtomicOp::Nand => RmwKind::Nand,
            AtomicOp::Or => RmwKind::Or,
            AtomicOp::Xor => RmwKind::Xor,
            AtomicOp::Max => RmwKind::MaxS,
            AtomicOp::Min => RmwKind::MinS,
            AtomicOp::UMax => RmwKind::MaxU,
            AtomicOp::UMin => RmwKind::MinU,
            AtomicOp::FAdd => RmwKind::AddF,
            AtomicOp::FSub => RmwKind::SubF,
            AtomicOp::FMax => RmwKind::MaxNumF,
            AtomicOp::FMin => RmwKind::MinNumF,
            AtomicOp::FMaximum => RmwKind::MaximumF,
            AtomicOp::FMinimum => RmwKind::MinimumF,
            AtomicOp::IncWrap => RmwKind::IncWrap,
            AtomicOp::DecWrap => RmwKind::DecWrap,
            AtomicOp::SubIfFits => return Some(RmwOperation::SubIfFits),
            AtomicOp::SubSaturating => return Some(RmwOperation::SubSaturating),
        }))
    }

    fn sync_scope(self) -> u32 {
        self.module
            .sync_scope(self.property("syncscope").and_then(|name| name.as_str(self.ir)).unwrap_or_default())
    }

    fn source_type(self) -> TypeView<'a> {
        self.type_property("elem_type")
    }

    fn allocated_type(self) -> TypeView<'a> {
        self.type_property("elem_type")
    }

    fn indices(self) -> Vec<u32> {
        let path =
            self.property("position").and_then(|path| path.as_dense_array(self.ir)).unwrap_or_default();
        path.iter().map(|&position| position as u32).collect()
    }

    fn mask(self) -> Vec<i64> {
        self.property("mask").and_then(|mask| mask.as_dense_array(self.ir)).unwrap_or_default().to_vec()
    }

    fn callee(self) -> Self {
        let ir = self.ir;
        match self.cast::<llvm::Call>().map(|call| (call, call.callee(ir))) {
            Some((_, Some(name))) => {
                self.module.symbol(self.module.symbols.get(name).expect("a verified callee"))
            }
            Some((call, None)) => self.value(call.args(ir)[0]),
            None => self.with(Item::Callee(self.op().expect("a call"))),
        }
    }

    fn called_type(self) -> TypeView<'a> {
        self.view(match self.cast::<llvm::Call>() {
            Some(call) => call.called_type(self.ir),
            None => {
                let inputs: Vec<_> = self.arguments().map(|argument| argument.ty().ty).collect();
                llvm::function(self.ir, Some(self.ty().ty), &inputs, false)
            }
        })
    }

    fn arguments(self) -> impl ExactSizeIterator<Item = Self> {
        self.operands().into_iter()
    }

    fn must_be_tail_call(self) -> bool {
        self.cast::<llvm::Call>().is_some_and(|call| call.tail_call(self.ir) == llvm::TailCall::MustTail)
    }

    fn bundles(self) -> impl Iterator<Item = String> {
        let tags = self.op().map_or(&[][..], |op| llvm::bundle_tags(self.ir, op));
        tags.iter().filter_map(move |tag| Some(tag.as_str(self.ir)?.to_owned()))
    }

    fn convention(self) -> u32 {
        self.number("CConv").map_or(0, |number| llvm::Convention::ALL[number].number())
    }

    fn attributes(self, place: Place) -> Vec<AttributeView<'a>> {
        attributes::of(self, place)
    }

    fn attribute(self, place: Place, name: &str) -> Option<AttributeView<'a>> {
        self.attributes(place).into_iter().find(|attribute| attribute.name == name)
    }

    fn text_attribute(&self, key: &str) -> Option<&str> {
        Some(self.attribute(Place::Function, key)?.text())
    }

    /// `memory_effects` is carried as text, and dropped.
    fn touches_no_memory(self) -> bool {
        false
    }

    fn denormal_modes(self) -> [Option<DenormalMode>; 2] {
        DenormalMode::from_strings(|key| self.text_attribute(key))
    }

    fn has_attachment(self, kind: u32) -> bool {
        ATTACHMENTS.get(kind as usize).is_some_and(|(_, property)| self.property(property).is_some())
    }
}
