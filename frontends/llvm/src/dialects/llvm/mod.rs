//! The `llvm` dialect.

mod aggregates;
mod arithmetic;
mod attrs;
mod constants;
mod control;
mod hints;
mod inlining;
mod intrinsics;
mod meaning;
mod memory;
mod signatures;
mod symbols;
mod types;

pub use aggregates::*;
pub use arithmetic::*;
pub use attrs::*;
pub use constants::*;
pub use control::*;
pub use hints::*;
pub use intrinsics::*;
use kopt_ir::{Dialect, OpDef};
pub(crate) use meaning::check_meaning;
pub use memory::*;
pub(crate) use signatures::fits_signature;
pub use symbols::*;
pub use types::*;

use super::op_table;

/// The `llvm` dialect.
pub static DIALECT: Dialect = Dialect {
    types: TYPES,
    has_all_types: true,
    attrs: &[
        &CONSTANT_RANGE,
        &DEREFERENCEABLE,
        &TARGET_FEATURES,
        &MODULE_FLAG,
        &ZERO,
        &UNDEF,
        &POISON,
        &LOOP_ANNOTATION,
        &LOOP_VECTORIZE,
        &LOOP_INTERLEAVE,
        &LOOP_UNROLL,
        &LOOP_UNROLL_AND_JAM,
        &LOOP_LICM,
        &LOOP_DISTRIBUTE,
        &LOOP_PIPELINE,
        &LOOP_PEELED,
        &LOOP_UNSWITCH,
        &ACCESS_GROUP,
        &TBAA_ROOT,
        &TBAA_TYPE,
        &TBAA_MEMBER,
        &TBAA_TAG,
        &PROFILE_SUMMARY,
        &PROFILE_PERCENTILE,
    ],
    enums: &[FastMath::DEF, Linkage::DEF, Convention::DEF, TailCall::DEF],
    // Debug info and assumptions, none of which changes a result.
    opaque_attrs: &[
        "di_",
        "alias_scope",
        "memory_effects",
        "mmra_tag",
        "framePointerKind",
        "uwtableKind",
        "vscale_range",
        "vec_type_hint",
        "cgprofile_entry",
        "dependent_libraries",
        "comdat",
    ],
    ..Dialect::new(
        "llvm",
        "LLVM IR, as in upstream MLIR. `import-llvm` replaces it.",
        &[OPS, intrinsics::OPS],
    )
};

static OPS: &[&OpDef] = op_table! {
    "llvm.";
    Add: "sub" "mul" "shl";
    UDiv: "sdiv" "lshr" "ashr";
    URem: "srem" "and" "xor";
    Or;
    FAdd: "fsub" "fmul" "fdiv" "frem";
    FNeg; ICmp; FCmp; Select; Freeze;
    Trunc;
    ZExt: "uitofp";
    SExt: "sitofp" "fptosi" "fptoui" "fpext" "fptrunc" "bitcast" "ptrtoint" "inttoptr" "addrspacecast";
    Constant; AddressOf;
    Undef: "mlir.poison" "mlir.zero";
    ExtractValue; InsertValue; ExtractElement; InsertElement; ShuffleVector;
    Alloca; GetElementPtr; Load; Store; AtomicRmw; CmpXchg; Fence;
    Br; CondBr; Switch; Return; Unreachable; Call; CallIntrinsic; InlineAsm;
    Func; Global; Comdat; ComdatSelector; ModuleFlags;
};
