//! The numbers of the C API's enumerations, learned from the loaded library.
//!
//! They are not stable: LLVM 23 put a new kind of value between integers and floats, and split `br` in two. So
//! none is written down here. Each table pairs a sample of LLVM text with its meaning. The library reads all the
//! samples once, and the number that it gives for a sample stands for that meaning from then on.

use std::fmt::Debug;

use kopt_dialects::arith::{FastMath, FloatPredicate, IntPredicate};
use kopt_dialects::atomic::{Ordering, RmwKind};
use kopt_libllvm::Ref;

use super::{Atomicity, Linkage, MetadataKind, Module, Opcode, RmwOperation, Val, ValKind, call};

/// The kinds of type, without their parameters.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum TypeClass {
    Nothing,
    Half,
    BFloat,
    Float,
    Double,
    Int,
    Byte,
    Pointer,
    Vector,
    ScalableVector,
    Array,
    Struct,
}

/// One enumeration.
pub(super) struct Table<T>(Vec<(u32, T)>);

impl<T: Copy + PartialEq + Debug> Table<T> {
    /// The meaning of `number`, if a sample has it.
    pub(super) fn get(&self, number: u32) -> Option<T> {
        self.0.binary_search_by_key(&number, |entry| entry.0).ok().map(|at| self.0[at].1)
    }

    fn new(entries: impl Iterator<Item = (u32, T)>) -> Result<Self, String> {
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|entry| entry.0);
        entries.dedup();
        match entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(format!("it does not tell {:?} from {:?}", pair[0].1, pair[1].1)),
            None => Ok(Self(entries)),
        }
    }
}

/// Samples that differ in the word that takes the place of `#` in one line of text.
struct Samples<T: 'static> {
    line: &'static str,
    words: &'static [(&'static str, T)],
    /// Those that only LLVM 23 and later can read.
    since_23: &'static [(&'static str, T)],
}

impl<T: Copy + PartialEq + Debug> Samples<T> {
    const fn new(line: &'static str, words: &'static [(&'static str, T)]) -> Self {
        Self { line, words, since_23: &[] }
    }

    fn readable(&self, major: u32) -> impl Iterator<Item = &(&'static str, T)> {
        self.words.iter().chain(if major >= 23 { self.since_23 } else { &[] })
    }

    fn text(&self, major: u32) -> String {
        self.readable(major).map(|(word, _)| self.line.replace('#', word) + "\n").collect()
    }

    /// Takes what these samples became from the front of `read`.
    fn learn(
        &self,
        major: u32,
        read: &mut impl Iterator<Item = Val>,
        number: impl Fn(Ref) -> u32,
    ) -> Result<Table<T>, String> {
        Table::new(self.readable(major).zip(read).map(|(&(_, meaning), sample)| (number(sample.0), meaning)))
    }
}

const OPCODES: Samples<Opcode> = {
    use Opcode::*;
    Samples::new(
        "#",
        &[
            ("ret void", Ret),
            ("br label %end", Br),
            ("br i1 %c, label %end, label %end", Br),
            ("switch i32 %i, label %end []", Switch),
            ("indirectbr ptr %p, []", IndirectBr),
            ("invoke void %p() to label %end unwind label %end", Invoke),
            ("callbr void asm \"\", \"\"() to label %end []", CallBr),
            ("unreachable", Unreachable),
            ("add i32 %i, %i", Add),
            ("sub i32 %i, %i", Sub),
            ("mul i32 %i, %i", Mul),
            ("udiv i32 %i, %i", UDiv),
            ("sdiv i32 %i, %i", SDiv),
            ("urem i32 %i, %i", URem),
            ("srem i32 %i, %i", SRem),
            ("shl i32 %i, %i", Shl),
            ("lshr i32 %i, %i", LShr),
            ("ashr i32 %i, %i", AShr),
            ("and i32 %i, %i", And),
            ("or i32 %i, %i", Or),
            ("xor i32 %i, %i", Xor),
            ("fneg float %f", FNeg),
            ("fadd float %f, %f", FAdd),
            ("fsub float %f, %f", FSub),
            ("fmul float %f, %f", FMul),
            ("fdiv float %f, %f", FDiv),
            ("frem float %f, %f", FRem),
            ("alloca i8", Alloca),
            ("load i8, ptr %p", Load),
            ("store i32 %i, ptr %p", Store),
            ("getelementptr i8, ptr %p", GetElementPtr),
            ("trunc i32 %i to i8", Trunc),
            ("zext i32 %i to i64", ZExt),
            ("sext i32 %i to i64", SExt),
            ("fptoui float %f to i32", FPToUI),
            ("fptosi float %f to i32", FPToSI),
            ("uitofp i32 %i to float", UIToFP),
            ("sitofp i32 %i to float", SIToFP),
            ("fptrunc float %f to half", FPTrunc),
            ("fpext float %f to double", FPExt),
            ("ptrtoint ptr %p to i64", PtrToInt),
            ("ptrtoaddr ptr %p to i64", PtrToAddr),
            ("inttoptr i32 %i to ptr", IntToPtr),
            ("bitcast i32 %i to float", BitCast),
            ("addrspacecast ptr %p to ptr addrspace(1)", AddrSpaceCast),
            ("icmp eq i32 %i, %i", ICmp),
            ("fcmp oeq float %f, %f", FCmp),
            ("phi i32 [%i, %end]", Phi),
            ("call void %p()", Call),
            ("select i1 %c, i32 %i, i32 %i", Select),
            ("va_arg ptr %p, i32", VaArg),
            ("extractelement <2 x i8> %v, i32 %i", ExtractElement),
            ("insertelement <2 x i8> %v, i8 0, i32 %i", InsertElement),
            ("shufflevector <2 x i8> %v, <2 x i8> %v, <2 x i32> poison", ShuffleVector),
            ("extractvalue {i8} poison, 0", ExtractValue),
            ("insertvalue {i8} poison, i8 0, 0", InsertValue),
            ("fence acquire", Fence),
            ("cmpxchg ptr %p, i32 %i, i32 %i acquire acquire", CmpXchg),
            ("atomicrmw add ptr %p, i32 %i acquire", AtomicRmw),
            ("freeze i32 %i", Freeze),
        ],
    )
};

/// Each is the first operand of its call.
const VALUES: Samples<ValKind> = {
    use ValKind::*;
    Samples {
        line: "call void #",
        words: &[
            ("%p(i32 %i)", Argument),
            ("%p(i32 %last)", Instruction),
            ("%p(ptr @samples)", Function),
            ("%p(ptr @alias)", Alias),
            ("%p(ptr @internal)", Variable),
            ("%p(ptr blockaddress(@samples, %end))", Label),
            ("%p(i64 ptrtoint (ptr @internal to i64))", Expression),
            ("%p([1 x ptr] [ptr @internal])", Aggregate),
            ("%p({i8} {i8 1})", Aggregate),
            ("%p(<2 x i8> <i8 1, i8 poison>)", Aggregate),
            ("%p([2 x i8] [i8 1, i8 2])", Data),
            ("%p(<2 x i8> <i8 1, i8 2>)", Data),
            ("%p({i8} zeroinitializer)", Zero),
            ("%p(ptr null)", Zero),
            ("%p(target(\"spirv.Event\") zeroinitializer)", Zero),
            ("%p(i8 undef)", Undef),
            ("%p(i8 poison)", Poison),
            ("%p(i8 1)", Number),
            ("%p(float 1.0)", Number),
            ("asm \"\", \"\"()", InlineAsm),
        ],
        since_23: &[("%p(b8 1)", Number)],
    }
};

/// Each is the type of the first operand of its call. That of the call itself is `void`.
const TYPES: Samples<TypeClass> = {
    use TypeClass::*;
    Samples {
        line: "call void %p(#)",
        words: &[
            ("token none", Nothing),
            ("metadata !{}", Nothing),
            ("half poison", Half),
            ("bfloat poison", BFloat),
            ("float poison", Float),
            ("double poison", Double),
            ("i8 poison", Int),
            ("ptr poison", Pointer),
            ("<2 x i8> poison", Vector),
            ("<vscale x 2 x i8> poison", ScalableVector),
            ("[2 x i8] poison", Array),
            ("{i8} poison", Struct),
        ],
        since_23: &[("b8 poison", Byte)],
    }
};

const INT_PREDICATES: Samples<IntPredicate> = {
    use IntPredicate::*;
    Samples::new(
        "icmp # i32 %i, %i",
        &[
            ("eq", Eq),
            ("ne", Ne),
            ("ugt", Ugt),
            ("uge", Uge),
            ("ult", Ult),
            ("ule", Ule),
            ("sgt", Sgt),
            ("sge", Sge),
            ("slt", Slt),
            ("sle", Sle),
        ],
    )
};

const FLOAT_PREDICATES: Samples<FloatPredicate> = {
    use FloatPredicate::*;
    Samples::new(
        "fcmp # float %f, %f",
        &[
            ("false", False),
            ("oeq", Oeq),
            ("ogt", Ogt),
            ("oge", Oge),
            ("olt", Olt),
            ("ole", Ole),
            ("one", One),
            ("ord", Ord),
            ("uno", Uno),
            ("ueq", Ueq),
            ("ugt", Ugt),
            ("uge", Uge),
            ("ult", Ult),
            ("ule", Ule),
            ("une", Une),
            ("true", True),
        ],
    )
};

const ORDERINGS: Samples<Atomicity> = {
    use Atomicity::*;
    Samples::new(
        "#",
        &[
            ("load i8, ptr %p", Plain),
            ("load atomic i8, ptr %p unordered, align 1", Unordered),
            ("load atomic i8, ptr %p monotonic, align 1", Ordered(Ordering::Relaxed)),
            ("fence acquire", Ordered(Ordering::Acquire)),
            ("fence release", Ordered(Ordering::Release)),
            ("fence acq_rel", Ordered(Ordering::AcqRel)),
            ("fence seq_cst", Ordered(Ordering::SeqCst)),
        ],
    )
};

const RMW_OPERATIONS: Samples<RmwOperation> = {
    use RmwKind::*;
    use RmwOperation::*;
    Samples {
        line: "atomicrmw # acquire",
        words: &[
            ("xchg ptr %p, i32 %i", Kind(Exchange)),
            ("add ptr %p, i32 %i", Kind(Add)),
            ("sub ptr %p, i32 %i", Kind(Sub)),
            ("and ptr %p, i32 %i", Kind(And)),
            ("nand ptr %p, i32 %i", Kind(Nand)),
            ("or ptr %p, i32 %i", Kind(Or)),
            ("xor ptr %p, i32 %i", Kind(Xor)),
            ("max ptr %p, i32 %i", Kind(MaxS)),
            ("min ptr %p, i32 %i", Kind(MinS)),
            ("umax ptr %p, i32 %i", Kind(MaxU)),
            ("umin ptr %p, i32 %i", Kind(MinU)),
            ("uinc_wrap ptr %p, i32 %i", Kind(IncWrap)),
            ("udec_wrap ptr %p, i32 %i", Kind(DecWrap)),
            ("usub_cond ptr %p, i32 %i", SubIfFits),
            ("usub_sat ptr %p, i32 %i", SubSaturating),
            ("fadd ptr %p, float %f", Kind(AddF)),
            ("fsub ptr %p, float %f", Kind(SubF)),
            ("fmax ptr %p, float %f", Kind(MaxNumF)),
            ("fmin ptr %p, float %f", Kind(MinNumF)),
            ("fmaximum ptr %p, float %f", Kind(MaximumF)),
            ("fminimum ptr %p, float %f", Kind(MinimumF)),
        ],
        since_23: &[
            ("fmaximumnum ptr %p, float %f", MaximumNumber),
            ("fminimumnum ptr %p, float %f", MinimumNumber),
        ],
    }
};

/// Each number is one bit of a set.
const FAST_MATH: Samples<FastMath> = Samples::new(
    "fneg # float %f",
    &[
        ("reassoc", FastMath::REASSOC),
        ("nnan", FastMath::NNAN),
        ("ninf", FastMath::NINF),
        ("nsz", FastMath::NSZ),
        ("arcp", FastMath::ARCP),
        ("contract", FastMath::CONTRACT),
        ("afn", FastMath::AFN),
    ],
);

const GEP_FLAGS: Samples<bool> = Samples::new(
    "getelementptr # i8, ptr %p",
    &[
        ("", false),
        ("nuw", false),
        ("nusw", false),
        ("nusw nuw", false),
        ("inbounds", true),
        ("inbounds nuw", true),
    ],
);

/// Each is the first operand of its call.
const METADATA: Samples<MetadataKind> = {
    use MetadataKind::*;
    Samples::new(
        "call void %p(metadata #)",
        &[
            ("!\"\"", String),
            ("i8 0", Constant),
            ("!{}", Tuple),
            ("!DILocation(scope: !{})", Location),
            ("!DIExpression()", Expression),
            ("!DIFile(filename: \"\", directory: \"\")", File),
            ("!DISubprogram(type: !{}, spFlags: 0)", Subprogram),
            ("!DILexicalBlock(scope: !{})", LexicalBlock),
            ("!DILexicalBlockFile(scope: !{}, discriminator: 0)", LexicalBlock),
            ("!DILocalVariable(scope: !{})", LocalVariable),
        ],
    )
};

/// Whether a debug record gives its variable's address, or its value. `!0` is any location.
const RECORDS: Samples<bool> = Samples::new(
    "#(ptr %p, !DILocalVariable(scope: !{}), !DIExpression(), !0) fence acquire",
    &[("#dbg_declare", true), ("#dbg_value", false)],
);

const LINKAGES: Samples<Linkage> = {
    use Linkage::*;
    Samples::new(
        "@#",
        &[
            ("internal = internal global i8 0", Internal),
            ("private = private global i8 0", Internal),
            ("weak = weak global i8 0", Weak),
            ("weak_odr = weak_odr global i8 0", Weak),
            ("linkonce = linkonce global i8 0", Weak),
            ("linkonce_odr = linkonce_odr global i8 0", Weak),
            ("common = common global i8 0", Weak),
            ("available = available_externally global i8 0", Weak),
            ("extern_weak = extern_weak global i8", ExternalWeak),
            ("appending = appending global [0 x i8] []", Appending),
            ("external = global i8 0", External),
        ],
    )
};

/// What the numbers of the loaded library mean.
pub(super) struct Numbers {
    pub opcodes: Table<Opcode>,
    pub values: Table<ValKind>,
    pub types: Table<TypeClass>,
    pub int_predicates: Table<IntPredicate>,
    pub float_predicates: Table<FloatPredicate>,
    pub orderings: Table<Atomicity>,
    pub rmw_operations: Table<RmwOperation>,
    fast_math: Table<FastMath>,
    /// Whether the flags of a `getelementptr` include `inbounds`.
    pub gep_flags: Table<bool>,
    pub metadata: Table<MetadataKind>,
    /// Whether a debug record gives an address.
    pub records: Table<bool>,
    pub linkages: Table<Linkage>,
    pub little_endian: u32,
}

impl Numbers {
    /// The samples for LLVM `major`, as the start of a module. It is read but not verified, so it need not make sense.
    pub(super) fn samples(major: u32) -> String {
        [
            "target datalayout = \"e\"\n",
            &LINKAGES.text(major),
            "@alias = alias i8, ptr @internal\n",
            "define void @samples(i1 %c, i32 %i, float %f, ptr %p, <2 x i8> %v) {\n",
            &OPCODES.text(major),
            &VALUES.text(major),
            &TYPES.text(major),
            &INT_PREDICATES.text(major),
            &FLOAT_PREDICATES.text(major),
            &ORDERINGS.text(major),
            &RMW_OPERATIONS.text(major),
            &FAST_MATH.text(major),
            &GEP_FLAGS.text(major),
            &METADATA.text(major),
            &RECORDS.text(major),
            "unreachable\nend:\n%last = freeze i32 %i\nunreachable\n}\n",
            "!0 = !DILocation(scope: !{})\n",
        ]
        .concat()
    }

    /// Reads the numbers off the `module` that starts with the [samples](Self::samples), in their order.
    pub(super) fn learn(module: Module, major: u32) -> Result<Self, String> {
        let function = module.functions().next().ok_or("it finds no function")?;
        let read = &mut function.blocks().flat_map(|block| block.instructions());
        let operand = |call: Ref| call!(LLVMGetOperand(call, 0));
        let type_kind = |value: Ref| call!(LLVMGetTypeKind(Val(value).ty().0));
        let node = |value: Ref| call!(LLVMValueAsMetadata(value));
        let record = |instruction: Ref| call!(LLVMGetFirstDbgRecord(instruction));
        let void = call!(LLVMGetTypeKind(function.value_type().result().0));
        Ok(Self {
            opcodes: OPCODES.learn(major, read, |it| call!(LLVMGetInstructionOpcode(it)))?,
            values: VALUES.learn(major, read, |it| call!(LLVMGetValueKind(operand(it))))?,
            types: {
                let Table(types) = TYPES.learn(major, read, |it| type_kind(operand(it)))?;
                Table::new(types.into_iter().chain([(void, TypeClass::Nothing)]))?
            },
            int_predicates: INT_PREDICATES.learn(major, read, |it| call!(LLVMGetICmpPredicate(it)))?,
            float_predicates: FLOAT_PREDICATES.learn(major, read, |it| call!(LLVMGetFCmpPredicate(it)))?,
            orderings: ORDERINGS.learn(major, read, |it| call!(LLVMGetOrdering(it)))?,
            rmw_operations: RMW_OPERATIONS.learn(major, read, |it| call!(LLVMGetAtomicRMWBinOp(it)))?,
            fast_math: FAST_MATH.learn(major, read, |it| call!(LLVMGetFastMathFlags(it)))?,
            gep_flags: GEP_FLAGS.learn(major, read, |it| call!(LLVMGEPGetNoWrapFlags(it)))?,
            metadata: METADATA.learn(major, read, |it| call!(LLVMGetMetadataKind(node(operand(it)))))?,
            records: RECORDS.learn(major, read, |it| call!(LLVMDbgRecordGetKind(record(it))))?,
            linkages: LINKAGES.learn(major, &mut module.globals(), |it| call!(LLVMGetLinkage(it)))?,
            little_endian: call!(LLVMByteOrder(module.layout().0)),
        })
    }

    /// The fast-math flags that `bits` stand for.
    pub(super) fn fast_math(&self, bits: u32) -> FastMath {
        let present = self.fast_math.0.iter().filter(|(bit, _)| bits & bit != 0);
        present.fold(FastMath::empty(), |flags, &(_, flag)| flags | flag)
    }
}
