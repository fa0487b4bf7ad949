//! LLVM's values: constants, globals, functions and instructions.

use std::borrow::Cow;

use kopt_ir::ApInt;

use super::{Ty, TyKind, bytes, call, list, take_text};
use kopt_libllvm::Ref;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Val(pub(super) Ref);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct BasicBlock(Ref);

#[derive(Clone, Copy, PartialEq, Eq)]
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

macro_rules! opcodes {
    ($($name:ident = $number:literal,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub(crate) enum Opcode { $($name,)* Other }

        impl Opcode {
            fn new(number: u32) -> Self {
                match number {
                    $($number => Self::$name,)*
                    // LLVM 23 splits `br` into an unconditional and a conditional instruction.
                    70 | 71 => Self::Br,
                    _ => Self::Other,
                }
            }
        }
    };
}

opcodes! {
    Ret = 1, Br = 2, Switch = 3, IndirectBr = 4, Invoke = 5, Unreachable = 7, Add = 8, FAdd = 9, Sub = 10, FSub = 11,
    Mul = 12, FMul = 13, UDiv = 14, SDiv = 15, FDiv = 16, URem = 17, SRem = 18, FRem = 19, Shl = 20, LShr = 21,
    AShr = 22, And = 23, Or = 24, Xor = 25, Alloca = 26, Load = 27, Store = 28, GetElementPtr = 29, Trunc = 30,
    ZExt = 31, SExt = 32, FPToUI = 33, FPToSI = 34, UIToFP = 35, SIToFP = 36, FPTrunc = 37, FPExt = 38,
    PtrToInt = 39, IntToPtr = 40, BitCast = 41, ICmp = 42, FCmp = 43, Phi = 44, Call = 45, Select = 46, VaArg = 49,
    ExtractElement = 50, InsertElement = 51, ShuffleVector = 52, ExtractValue = 53, InsertValue = 54, Fence = 55,
    CmpXchg = 56, AtomicRmw = 57, AddrSpaceCast = 60, FNeg = 66, CallBr = 67, Freeze = 68, PtrToAddr = 69,
}

/// LLVM's linkages, by what a linker does with them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Linkage {
    External,
    /// Another definition may replace it.
    Weak,
    /// A list for the linker, such as `llvm.used`.
    Appending,
    Internal,
}

/// Where in a function or call an attribute stands.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    Function,
    Param(usize),
}

impl Place {
    fn index(self) -> u32 {
        match self {
            Self::Function => u32::MAX,
            Self::Param(position) => position as u32 + 1,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Attribute(Ref);

impl Attribute {
    /// The number in `align(8)`.
    pub(crate) fn number(self) -> u64 {
        call!(LLVMGetEnumAttributeValue(self.0))
    }

    /// The type in `byval(T)`.
    pub(crate) fn ty(self) -> Ty {
        Ty(call!(LLVMGetTypeAttributeValue(self.0)))
    }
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
        match call!(LLVMGetValueKind(self.0)) {
            0 => ValKind::Argument,
            5 => ValKind::Function,
            6 => ValKind::Alias,
            8 => ValKind::Variable,
            9 => ValKind::Label,
            10 => ValKind::Expression,
            11..=13 => ValKind::Aggregate,
            14 => ValKind::Undef,
            15 | 20 | 26 => ValKind::Zero,
            16 | 17 => ValKind::Data,
            18 | 19 => ValKind::Number,
            23 => ValKind::InlineAsm,
            24 => ValKind::Instruction,
            25 => ValKind::Poison,
            _ => ValKind::Other,
        }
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
        uses.map(|slot| Self(call!(LLVMGetUser(slot))))
    }

    /// What an instruction or a constant expression does.
    pub(crate) fn opcode(self) -> Opcode {
        Opcode::new(match self.kind() {
            ValKind::Expression => call!(LLVMGetConstOpcode(self.0)),
            _ => call!(LLVMGetInstructionOpcode(self.0)),
        })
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
            TyKind::Int(width @ ..=64) => {
                return Some(ApInt::from_u64(width, call!(LLVMConstIntGetZExtValue(self.0))));
            }
            // The C API has no other way to the words of a wide integer.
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

    /// The value of an integer constant, read as unsigned.
    pub(crate) fn as_u64(self) -> Option<u64> {
        self.bits()?.to_u64()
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

    /// The text, constraints and `sideeffect` of inline assembly.
    pub(crate) fn assembly(self) -> (String, String, bool) {
        let (mut text_len, mut constraints_len) = (0, 0);
        let text = call!(LLVMGetInlineAsmAsmString(self.0, &mut text_len));
        let constraints = call!(LLVMGetInlineAsmConstraintString(self.0, &mut constraints_len));
        let copy = |start, len| String::from_utf8_lossy(bytes(start, len)).into_owned();
        (
            copy(text, text_len),
            copy(constraints, constraints_len),
            call!(LLVMGetInlineAsmHasSideEffects(self.0)) != 0,
        )
    }
}

/// Global variables, aliases and functions.
impl Val {
    /// The type of a variable's contents, or a function's signature.
    pub(crate) fn value_type(self) -> Ty {
        Ty(call!(LLVMGlobalGetValueType(self.0)))
    }

    pub(crate) fn linkage(self) -> Linkage {
        match call!(LLVMGetLinkage(self.0)) {
            1..=6 | 14 => Linkage::Weak,
            7 => Linkage::Appending,
            8 | 9 => Linkage::Internal,
            _ => Linkage::External,
        }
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

    pub(crate) fn has_kernel_convention(self) -> bool {
        const PTX_KERNEL: u32 = 71;
        const SPIR_KERNEL: u32 = 76;
        const AMDGPU_KERNEL: u32 = 91;
        matches!(call!(LLVMGetFunctionCallConv(self.0)), PTX_KERNEL | SPIR_KERNEL | AMDGPU_KERNEL)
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

    /// An attribute of a function or call, such as `noalias`.
    pub(crate) fn attribute(self, place: Place, name: &str) -> Option<Attribute> {
        let kind = call!(LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()));
        let attribute = match self.kind() {
            _ if kind == 0 => return None,
            ValKind::Function => call!(LLVMGetEnumAttributeAtIndex(self.0, place.index(), kind)),
            _ => call!(LLVMGetCallSiteEnumAttribute(self.0, place.index(), kind)),
        };
        (!attribute.is_null()).then_some(Attribute(attribute))
    }

    /// Whether a function promises not to write through its parameter at `position`.
    pub(crate) fn is_only_read(self, position: usize) -> bool {
        ["readonly", "readnone"]
            .into_iter()
            .any(|name| self.attribute(Place::Param(position), name).is_some())
    }

    /// The value in a function's `"key"="value"`.
    pub(crate) fn text_attribute<'a>(self, key: &str) -> Option<&'a str> {
        let index = Place::Function.index();
        let attribute =
            call!(LLVMGetStringAttributeAtIndex(self.0, index, key.as_ptr().cast(), key.len() as u32));
        if attribute.is_null() {
            return None;
        }
        let mut len = 0;
        let start = call!(LLVMGetStringAttributeValue(attribute, &mut len));
        str::from_utf8(bytes(start, len as usize)).ok()
    }
}

macro_rules! getters {
    ($($(#[$doc:meta])* $name:ident: $function:ident -> $ty:ty = $convert:expr;)*) => {$(
        $(#[$doc])*
        pub(crate) fn $name(self) -> $ty {
            $convert(call!($function(self.0)))
        }
    )*};
}

fn is_set(flag: i32) -> bool {
    flag != 0
}

/// Instructions. A `u32` is a number of the C API's enumeration.
impl Val {
    getters! {
        has_nsw: LLVMGetNSW -> bool = is_set;
        has_nuw: LLVMGetNUW -> bool = is_set;
        is_exact: LLVMGetExact -> bool = is_set;
        is_volatile: LLVMGetVolatile -> bool = is_set;
        int_predicate: LLVMGetICmpPredicate -> u32 = u32::from;
        float_predicate: LLVMGetFCmpPredicate -> u32 = u32::from;
        ordering: LLVMGetOrdering -> u32 = u32::from;
        success_ordering: LLVMGetCmpXchgSuccessOrdering -> u32 = u32::from;
        failure_ordering: LLVMGetCmpXchgFailureOrdering -> u32 = u32::from;
        rmw_operation: LLVMGetAtomicRMWBinOp -> u32 = u32::from;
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

    pub(crate) fn is_inbounds(self) -> bool {
        call!(LLVMGEPGetNoWrapFlags(self.0)) & 1 != 0
    }

    /// The fast-math flags, of which `reassoc` is the lowest bit.
    pub(crate) fn fast_math(self) -> u32 {
        let can_have =
            self.kind() == ValKind::Instruction && call!(LLVMCanValueUseFastMathFlags(self.0)) != 0;
        if can_have { call!(LLVMGetFastMathFlags(self.0)) } else { 0 }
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
