//! LLVM's values: constants, globals, functions and instructions.

use std::borrow::Cow;

use kopt_dialects::arith::{FastMath, FloatPredicate, IntPredicate};
use kopt_dialects::atomic::{Ordering, RmwKind};
use kopt_ir::ApInt;
use kopt_libllvm::Ref;

use super::numbers::TypeClass;
use super::{Ty, TyKind, bytes, call, list, numbers, take_text};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Val(pub(super) Ref);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct BasicBlock(Ref);

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum ValKind {
    Argument,
    Instruction,
    Function,
    Alias,
    Variable,
    /// The address of a block, for a computed goto.
    Label,
    Expression,
    /// An array, struct or vector of other constants.
    Aggregate,
    /// An array or vector of plain numbers.
    Data,
    /// `zeroinitializer` or `null`.
    Zero,
    Undef,
    Poison,
    Number,
    InlineAsm,
    Other,
}

#[rustfmt::skip]
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Opcode {
    Ret, Br, Switch, IndirectBr, Invoke, CallBr, Unreachable,
    Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor, FNeg, FAdd, FSub, FMul, FDiv, FRem,
    Alloca, Load, Store, GetElementPtr, Fence, CmpXchg, AtomicRmw,
    Trunc, ZExt, SExt, FPToUI, FPToSI, UIToFP, SIToFP, FPTrunc, FPExt,
    PtrToInt, PtrToAddr, IntToPtr, BitCast, AddrSpaceCast,
    ICmp, FCmp, Phi, Call, Select, VaArg, Freeze,
    ExtractElement, InsertElement, ShuffleVector, ExtractValue, InsertValue,
    Other,
}

/// LLVM's linkages, by what a linker does with them.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Linkage {
    External,
    /// Another definition may replace it.
    Weak,
    /// A declaration whose address is null if nothing defines it.
    ExternalWeak,
    /// A list for the linker, such as `llvm.used`.
    Appending,
    Internal,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Atomicity {
    Plain,
    /// The value is not torn, and a race is no error.
    Unordered,
    Ordered(Ordering),
}

/// What an `atomicrmw` computes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum RmwOperation {
    Kind(RmwKind),
    SubIfFits,
    SubSaturating,
    MinimumNumber,
    MaximumNumber,
}

pub(crate) struct Assembly {
    pub text: String,
    pub constraints: String,
    /// `sideeffect`
    pub has_effects: bool,
    /// `inteldialect`
    pub is_intel: bool,
}

impl BasicBlock {
    pub(crate) fn instructions(self) -> impl Iterator<Item = Val> {
        list(call!(LLVMGetFirstInstruction(self.0)), |at| call!(LLVMGetNextInstruction(at))).map(Val)
    }

    pub(crate) fn phis(self) -> impl Iterator<Item = Val> {
        self.instructions().take_while(|instruction| instruction.opcode() == Opcode::Phi)
    }

    pub(crate) fn terminator(self) -> Val {
        Val(call!(LLVMGetBasicBlockTerminator(self.0)))
    }
}

/// Any value.
impl Val {
    pub(crate) fn kind(self) -> ValKind {
        numbers().values.get(call!(LLVMGetValueKind(self.0))).unwrap_or(ValKind::Other)
    }

    pub(crate) fn ty(self) -> Ty {
        Ty(call!(LLVMTypeOf(self.0)))
    }

    pub(crate) fn name<'a>(self) -> Cow<'a, str> {
        let mut len = 0;
        let start = call!(LLVMGetValueName2(self.0, &mut len));
        String::from_utf8_lossy(bytes(start, len))
    }

    /// Its text, as in a `.ll` file.
    pub(crate) fn text(self) -> String {
        take_text(call!(LLVMPrintValueToString(self.0))).trim().to_owned()
    }

    /// The user of each use of an instruction, argument or global.
    pub(crate) fn users(self) -> impl Iterator<Item = Self> {
        let uses = list(call!(LLVMGetFirstUse(self.0)), |at| call!(LLVMGetNextUse(at)));
        uses.map(|operand| Self(call!(LLVMGetUser(operand))))
    }

    /// What an instruction or a constant expression does.
    pub(crate) fn opcode(self) -> Opcode {
        let number = match self.kind() {
            ValKind::Expression => call!(LLVMGetConstOpcode(self.0)),
            _ => call!(LLVMGetInstructionOpcode(self.0)),
        };
        numbers().opcodes.get(number).unwrap_or(Opcode::Other)
    }

    pub(crate) fn operand_count(self) -> u32 {
        call!(LLVMGetNumOperands(self.0)) as u32
    }

    pub(crate) fn operand(self, index: u32) -> Self {
        Self(call!(LLVMGetOperand(self.0, index)))
    }
}

/// Constants.
impl Val {
    /// The bits of a scalar integer or floating-point constant.
    pub(crate) fn bits(self) -> Option<ApInt> {
        if self.kind() != ValKind::Number {
            return None;
        }
        let width = match self.ty().kind() {
            TyKind::Int(width @ ..=64) if self.ty().class() == Some(TypeClass::Int) => {
                return Some(ApInt::from_u64(width, call!(LLVMConstIntGetZExtValue(self.0))));
            }
            // The C API has no other way to the words of a wide integer, and in LLVM 22 none to those of a byte.
            TyKind::Int(width) => {
                return Some(ApInt::from_big(width, &self.text().rsplit(' ').next()?.parse().ok()?));
            }
            TyKind::Half | TyKind::BFloat => 16,
            TyKind::Float => 32,
            TyKind::Double => 64,
            _ => return None,
        };
        let integer = call!(LLVMIntTypeInContext(self.ty().context(), width));
        Self(call!(LLVMConstBitCast(self.0, integer))).bits()
    }

    /// A field, element or lane of a constant that is no expression.
    pub(crate) fn element(self, index: u32) -> Option<Self> {
        let element = call!(LLVMGetAggregateElement(self.0, index));
        (!element.is_null()).then_some(Self(element))
    }

    /// The packed elements of [`ValKind::Data`].
    pub(crate) fn data<'a>(self) -> &'a [u8] {
        let mut len = 0;
        let start = call!(LLVMGetRawDataValues(self.0, &mut len));
        bytes(start, len)
    }

    /// The block of a [`ValKind::Label`].
    pub(crate) fn labeled_block(self) -> BasicBlock {
        BasicBlock(call!(LLVMGetBlockAddressBasicBlock(self.0)))
    }

    /// What a [`ValKind::InlineAsm`] says.
    pub(crate) fn assembly(self) -> Assembly {
        let mut text_len = 0;
        let mut constraints_len = 0;
        let text = call!(LLVMGetInlineAsmAsmString(self.0, &mut text_len));
        let constraints = call!(LLVMGetInlineAsmConstraintString(self.0, &mut constraints_len));
        let copy = |start, len| String::from_utf8_lossy(bytes(start, len)).into_owned();
        Assembly {
            text: copy(text, text_len),
            constraints: copy(constraints, constraints_len),
            has_effects: call!(LLVMGetInlineAsmHasSideEffects(self.0)) != 0,
            is_intel: call!(LLVMGetInlineAsmDialect(self.0)) != 0,
        }
    }
}

/// Global variables, aliases and functions.
impl Val {
    /// The type of a variable's contents, or a function's signature.
    pub(crate) fn value_type(self) -> Ty {
        Ty(call!(LLVMGlobalGetValueType(self.0)))
    }

    pub(crate) fn linkage(self) -> Linkage {
        numbers().linkages.get(call!(LLVMGetLinkage(self.0))).unwrap_or(Linkage::External)
    }

    pub(crate) fn is_declaration(self) -> bool {
        call!(LLVMIsDeclaration(self.0)) != 0
    }

    pub(crate) fn initializer(self) -> Option<Self> {
        (!self.is_declaration()).then(|| Self(call!(LLVMGetInitializer(self.0))))
    }

    pub(crate) fn is_constant(self) -> bool {
        call!(LLVMIsGlobalConstant(self.0)) != 0
    }

    pub(crate) fn aliasee(self) -> Self {
        Self(call!(LLVMAliasGetAliasee(self.0)))
    }

    /// The alignment of a variable, a stack slot or an access; 0 if it names none.
    pub(crate) fn alignment(self) -> u32 {
        call!(LLVMGetAlignment(self.0))
    }

    pub(crate) fn is_thread_local(self) -> bool {
        call!(LLVMIsThreadLocal(self.0)) != 0
    }

    pub(crate) fn is_externally_initialized(self) -> bool {
        call!(LLVMIsExternallyInitialized(self.0)) != 0
    }

    pub(crate) fn has_prologue(self) -> bool {
        call!(LLVMHasPrologueData(self.0)) != 0
    }

    /// Whether LLVM knows this function, and so has checked its signature.
    pub(crate) fn is_intrinsic(self) -> bool {
        call!(LLVMGetIntrinsicID(self.0)) != 0
    }

    pub(crate) fn params(self) -> impl Iterator<Item = Self> {
        (0..call!(LLVMCountParams(self.0))).map(move |index| Self(call!(LLVMGetParam(self.0, index))))
    }

    pub(crate) fn blocks(self) -> impl Iterator<Item = BasicBlock> {
        list(call!(LLVMGetFirstBasicBlock(self.0)), |at| call!(LLVMGetNextBasicBlock(at))).map(BasicBlock)
    }
}

macro_rules! getters {
    ($($(#[$doc:meta])* $name:ident: $function:ident -> $ty:ty = $convert:expr;)*) => {$(
        $(#[$doc])*
        pub(crate) fn $name(self) -> $ty {
            let convert = $convert;
            convert(call!($function(self.0)))
        }
    )*};
}

fn is_set(flag: i32) -> bool {
    flag != 0
}

/// Instructions. `None` stands for what only a newer LLVM has.
impl Val {
    getters! {
        has_nsw: LLVMGetNSW -> bool = is_set;
        has_nuw: LLVMGetNUW -> bool = is_set;
        is_exact: LLVMGetExact -> bool = is_set;
        is_volatile: LLVMGetVolatile -> bool = is_set;
        is_inbounds: LLVMGEPGetNoWrapFlags -> bool = |it| numbers().gep_flags.get(it) == Some(true);
        int_predicate: LLVMGetICmpPredicate -> Option<IntPredicate> = |it| numbers().int_predicates.get(it);
        float_predicate: LLVMGetFCmpPredicate -> Option<FloatPredicate> = |it| numbers().float_predicates.get(it);
        atomicity: LLVMGetOrdering -> Option<Atomicity> = |it| numbers().orderings.get(it);
        rmw_operation: LLVMGetAtomicRMWBinOp -> Option<RmwOperation> = |it| numbers().rmw_operations.get(it);
        sync_scope: LLVMGetAtomicSyncScopeID -> u32 = u32::from;
        /// The type that a `getelementptr` steps through.
        source_type: LLVMGetGEPSourceElementType -> Ty = Ty;
        allocated_type: LLVMGetAllocatedType -> Ty = Ty;
        /// The condition of a branch with two successors.
        condition: LLVMGetCondition -> Self = Self;
        callee: LLVMGetCalledValue -> Self = Self;
        /// The signature that a call assumes.
        called_type: LLVMGetCalledFunctionType -> Ty = Ty;
    }

    /// Whether a call or `invoke` is marked `musttail`.
    pub(crate) fn must_be_tail_call(self) -> bool {
        self.opcode() == Opcode::Call
            && call!(LLVMIsTailCall(self.0)) != 0
            && self.text().contains("musttail call")
    }

    /// Those of a `cmpxchg`: on success, and on failure.
    pub(crate) fn exchange_atomicities(self) -> [Option<Atomicity>; 2] {
        [call!(LLVMGetCmpXchgSuccessOrdering(self.0)), call!(LLVMGetCmpXchgFailureOrdering(self.0))]
            .map(|number| numbers().orderings.get(number))
    }

    pub(crate) fn fast_math(self) -> FastMath {
        let can_have =
            self.kind() == ValKind::Instruction && call!(LLVMCanValueUseFastMathFlags(self.0)) != 0;
        if can_have { numbers().fast_math(call!(LLVMGetFastMathFlags(self.0))) } else { FastMath::empty() }
    }

    pub(crate) fn successors(self) -> impl ExactSizeIterator<Item = BasicBlock> {
        (0..call!(LLVMGetNumSuccessors(self.0)))
            .map(move |index| BasicBlock(call!(LLVMGetSuccessor(self.0, index))))
    }

    /// The value for which a switch takes `successor`; the first one is the default.
    pub(crate) fn case_value(self, successor: u32) -> Self {
        Self(call!(LLVMGetSwitchCaseValue(self.0, successor)))
    }

    /// What a phi is for each predecessor.
    pub(crate) fn incoming(self) -> impl Iterator<Item = (BasicBlock, Self)> {
        (0..call!(LLVMCountIncoming(self.0))).map(move |index| {
            (
                BasicBlock(call!(LLVMGetIncomingBlock(self.0, index))),
                Self(call!(LLVMGetIncomingValue(self.0, index))),
            )
        })
    }

    /// The path of an `extractvalue` or `insertvalue`.
    pub(crate) fn indices(self) -> Vec<u32> {
        let start = call!(LLVMGetIndices(self.0));
        let len = call!(LLVMGetNumIndices(self.0));
        // SAFETY: the instruction owns that many indices, and has at least one.
        unsafe { std::slice::from_raw_parts(start, len as usize) }.to_vec()
    }

    /// The lanes that a `shufflevector` picks; -1 is poison.
    pub(crate) fn mask(self) -> Vec<i64> {
        (0..call!(LLVMGetNumMaskElements(self.0)))
            .map(|index| call!(LLVMGetMaskValue(self.0, index)).into())
            .collect()
    }

    pub(crate) fn arguments(self) -> impl ExactSizeIterator<Item = Self> {
        (0..call!(LLVMGetNumArgOperands(self.0))).map(move |index| self.operand(index))
    }
}
