//! The C functions that the importer calls.

use std::ffi::{c_char, c_int};

use kopt_libllvm::Ref;

kopt_libllvm::llvm_functions! {
    pub(crate) struct Api {
        fn LLVMDisposeMessage(message: *mut c_char);
        fn LLVMStripModuleDebugInfo(module: Ref) -> c_int;
        fn LLVMGetTarget(module: Ref) -> *const c_char;
        fn LLVMGetModuleContext(module: Ref) -> Ref;
        fn LLVMGetModuleDataLayout(module: Ref) -> Ref;
        fn LLVMGetFirstFunction(module: Ref) -> Ref;
        fn LLVMGetNextFunction(function: Ref) -> Ref;
        fn LLVMGetFirstGlobal(module: Ref) -> Ref;
        fn LLVMGetNextGlobal(global: Ref) -> Ref;
        fn LLVMGetFirstGlobalAlias(module: Ref) -> Ref;
        fn LLVMGetNextGlobalAlias(alias: Ref) -> Ref;
        fn LLVMGetNamedMetadataNumOperands(module: Ref, name: *const c_char) -> u32;
        fn LLVMGetNamedMetadataOperands(module: Ref, name: *const c_char, nodes: *mut Ref);
        fn LLVMGetMDKindIDInContext(context: Ref, name: *const c_char, len: u32) -> u32;
        fn LLVMGetSyncScopeID(context: Ref, name: *const c_char, len: usize) -> u32;

        fn LLVMGetTypeKind(ty: Ref) -> u32;
        fn LLVMGetTypeContext(ty: Ref) -> Ref;
        fn LLVMPrintTypeToString(ty: Ref) -> *mut c_char;
        fn LLVMTypeIsSized(ty: Ref) -> c_int;
        fn LLVMIntTypeInContext(context: Ref, width: u32) -> Ref;
        fn LLVMGetIntTypeWidth(ty: Ref) -> u32;
        fn LLVMGetPointerAddressSpace(ty: Ref) -> u32;
        fn LLVMGetElementType(ty: Ref) -> Ref;
        fn LLVMGetArrayLength2(ty: Ref) -> u64;
        fn LLVMGetVectorSize(ty: Ref) -> u32;
        fn LLVMCountStructElementTypes(ty: Ref) -> u32;
        fn LLVMStructGetTypeAtIndex(ty: Ref, index: u32) -> Ref;
        fn LLVMGetReturnType(ty: Ref) -> Ref;
        fn LLVMIsFunctionVarArg(ty: Ref) -> c_int;
        fn LLVMByteOrder(layout: Ref) -> u32;
        fn LLVMPointerSizeForAS(layout: Ref, space: u32) -> u32;
        fn LLVMABISizeOfType(layout: Ref, ty: Ref) -> u64;
        fn LLVMABIAlignmentOfType(layout: Ref, ty: Ref) -> u32;
        fn LLVMPreferredAlignmentOfGlobal(layout: Ref, global: Ref) -> u32;
        fn LLVMOffsetOfElement(layout: Ref, ty: Ref, index: u32) -> u64;

        fn LLVMGetValueKind(value: Ref) -> u32;
        fn LLVMTypeOf(value: Ref) -> Ref;
        fn LLVMGetValueName2(value: Ref, len: *mut usize) -> *const c_char;
        fn LLVMPrintValueToString(value: Ref) -> *mut c_char;
        fn LLVMGetNumOperands(value: Ref) -> c_int;
        fn LLVMGetOperand(value: Ref, index: u32) -> Ref;
        fn LLVMGetFirstUse(value: Ref) -> Ref;
        fn LLVMGetNextUse(slot: Ref) -> Ref;
        fn LLVMGetUser(slot: Ref) -> Ref;
        fn LLVMConstIntGetZExtValue(value: Ref) -> u64;
        fn LLVMConstBitCast(value: Ref, ty: Ref) -> Ref;
        fn LLVMGetAggregateElement(value: Ref, index: u32) -> Ref;
        fn LLVMGetRawDataValues(value: Ref, len: *mut usize) -> *const c_char;
        fn LLVMGetConstOpcode(value: Ref) -> u32;
        fn LLVMGetBlockAddressBasicBlock(address: Ref) -> Ref;

        fn LLVMGlobalGetValueType(global: Ref) -> Ref;
        fn LLVMGetLinkage(global: Ref) -> u32;
        fn LLVMIsDeclaration(global: Ref) -> c_int;
        fn LLVMGetInitializer(global: Ref) -> Ref;
        fn LLVMIsGlobalConstant(global: Ref) -> c_int;
        fn LLVMAliasGetAliasee(alias: Ref) -> Ref;
        fn LLVMGetAlignment(value: Ref) -> u32;
        fn LLVMGetFunctionCallConv(function: Ref) -> u32;
        fn LLVMGetIntrinsicID(function: Ref) -> u32;
        fn LLVMCountParams(function: Ref) -> u32;
        fn LLVMGetParam(function: Ref, index: u32) -> Ref;
        fn LLVMGetFirstBasicBlock(function: Ref) -> Ref;
        fn LLVMGetNextBasicBlock(block: Ref) -> Ref;
        fn LLVMGetBasicBlockTerminator(block: Ref) -> Ref;
        fn LLVMGetFirstInstruction(block: Ref) -> Ref;
        fn LLVMGetNextInstruction(instruction: Ref) -> Ref;

        fn LLVMGetEnumAttributeKindForName(name: *const c_char, len: usize) -> u32;
        fn LLVMGetEnumAttributeAtIndex(function: Ref, index: u32, kind: u32) -> Ref;
        fn LLVMGetStringAttributeAtIndex(function: Ref, index: u32, key: *const c_char, len: u32) -> Ref;
        fn LLVMGetCallSiteEnumAttribute(call: Ref, index: u32, kind: u32) -> Ref;
        fn LLVMGetEnumAttributeValue(attribute: Ref) -> u64;
        fn LLVMGetTypeAttributeValue(attribute: Ref) -> Ref;
        fn LLVMGetStringAttributeValue(attribute: Ref, len: *mut u32) -> *const c_char;

        fn LLVMGetInstructionOpcode(instruction: Ref) -> u32;
        fn LLVMGetNumSuccessors(instruction: Ref) -> u32;
        fn LLVMGetSuccessor(instruction: Ref, index: u32) -> Ref;
        fn LLVMGetCondition(branch: Ref) -> Ref;
        fn LLVMGetSwitchCaseValue(switch: Ref, successor: u32) -> Ref;
        fn LLVMCountIncoming(phi: Ref) -> u32;
        fn LLVMGetIncomingValue(phi: Ref, index: u32) -> Ref;
        fn LLVMGetIncomingBlock(phi: Ref, index: u32) -> Ref;
        fn LLVMGetICmpPredicate(instruction: Ref) -> u32;
        fn LLVMGetFCmpPredicate(instruction: Ref) -> u32;
        fn LLVMGetNSW(instruction: Ref) -> c_int;
        fn LLVMGetNUW(instruction: Ref) -> c_int;
        fn LLVMGetExact(instruction: Ref) -> c_int;
        fn LLVMCanValueUseFastMathFlags(value: Ref) -> c_int;
        fn LLVMGetFastMathFlags(instruction: Ref) -> u32;
        fn LLVMGEPGetNoWrapFlags(gep: Ref) -> u32;
        fn LLVMGetGEPSourceElementType(gep: Ref) -> Ref;
        fn LLVMGetAllocatedType(alloca: Ref) -> Ref;
        fn LLVMGetVolatile(instruction: Ref) -> c_int;
        fn LLVMGetOrdering(instruction: Ref) -> u32;
        fn LLVMGetCmpXchgSuccessOrdering(instruction: Ref) -> u32;
        fn LLVMGetCmpXchgFailureOrdering(instruction: Ref) -> u32;
        fn LLVMGetAtomicRMWBinOp(instruction: Ref) -> u32;
        fn LLVMGetAtomicSyncScopeID(instruction: Ref) -> u32;
        fn LLVMGetNumIndices(instruction: Ref) -> u32;
        fn LLVMGetIndices(instruction: Ref) -> *const u32;
        fn LLVMGetNumMaskElements(shuffle: Ref) -> u32;
        fn LLVMGetMaskValue(shuffle: Ref, index: u32) -> c_int;
        fn LLVMGetCalledValue(call: Ref) -> Ref;
        fn LLVMGetCalledFunctionType(call: Ref) -> Ref;
        fn LLVMGetNumArgOperands(call: Ref) -> u32;
        fn LLVMGetInlineAsmAsmString(asm: Ref, len: *mut usize) -> *const c_char;
        fn LLVMGetInlineAsmConstraintString(asm: Ref, len: *mut usize) -> *const c_char;
        fn LLVMGetInlineAsmHasSideEffects(asm: Ref) -> c_int;

        fn LLVMGetMetadata(instruction: Ref, kind: u32) -> Ref;
        fn LLVMGlobalCopyAllMetadata(global: Ref, count: *mut usize) -> Ref;
        fn LLVMValueMetadataEntriesGetKind(entries: Ref, index: u32) -> u32;
        fn LLVMValueMetadataEntriesGetMetadata(entries: Ref, index: u32) -> Ref;
        fn LLVMDisposeValueMetadataEntries(entries: Ref);
        fn LLVMValueAsMetadata(value: Ref) -> Ref;
        fn LLVMMetadataAsValue(context: Ref, metadata: Ref) -> Ref;
        fn LLVMGetMetadataKind(metadata: Ref) -> u32;
        fn LLVMGetMDString(value: Ref, len: *mut u32) -> *const c_char;
        fn LLVMGetMDNodeNumOperands(value: Ref) -> u32;
        fn LLVMInstructionGetDebugLoc(instruction: Ref) -> Ref;
        fn LLVMDILocationGetLine(location: Ref) -> u32;
        fn LLVMDILocationGetColumn(location: Ref) -> u32;
        fn LLVMDISubprogramGetLine(subprogram: Ref) -> u32;
        fn LLVMDIVariableGetLine(variable: Ref) -> u32;
        fn LLVMGetFirstDbgRecord(instruction: Ref) -> Ref;
        fn LLVMGetNextDbgRecord(record: Ref) -> Ref;
        fn LLVMDbgRecordGetKind(record: Ref) -> u32;
        fn LLVMDbgRecordGetDebugLoc(record: Ref) -> Ref;
        fn LLVMDbgVariableRecordGetValue(record: Ref, index: u32) -> Ref;
        fn LLVMDbgVariableRecordGetVariable(record: Ref) -> Ref;
        fn LLVMDbgVariableRecordGetExpression(record: Ref) -> Ref;
    }
}
