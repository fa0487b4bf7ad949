//! The PTX version of a module: the oldest that has its chip and all that its code uses, so that as many drivers as
//! possible take it.

use kopt_dialects::mem::{self, ByValue, linkage};
use kopt_dialects::{gpu, launch, target};
use kopt_ir::{Body, Code, Diagnostic, Op, Result};

/// Ten times the major version, plus the minor one.
pub(super) type Version = u32;

/// The newest version that every supported LLVM knows. What is newer can only come from inline assembly.
pub(super) const NEWEST_IN_LLVM: Version = 90;

/// From each chip on, the version that has the chip and all that kopt itself writes.
const CHIPS: [(u32, Version); 9] =
    [(70, 77), (88, 90), (89, 78), (90, 80), (100, 86), (103, 88), (110, 90), (120, 87), (121, 88)];
/// The version that brought the chips whose names end in `f`.
const FAMILIES: Version = 88;

/// Kernels take more than `SMALL_PARAM_BYTES` from this version on.
const LARGE_PARAMS: Version = 81;
const SMALL_PARAM_BYTES: u64 = 4096;
const MAX_PARAM_BYTES: u64 = 32764;

/// What came to PTX later than the first chip that can run it. An instruction or an intrinsic needs the version if it
/// has all of the runs of words.
const ADDITIONS: &[(&[&str], Version)] = &[
    (&["bar.cta"], 78),
    (&["barrier.cta"], 78),
    (&["shared.cta"], 78),
    (&["movmatrix"], 78),
    (&["mbarrier", "acquire"], 80),
    (&["mbarrier", "release"], 80),
    (&["current.graph.exec"], 80),
    (&["satfinite"], 81),
    (&["e4m3x2"], 81),
    (&["e5m2x2"], 81),
    (&["st.async"], 81),
    (&["red.async"], 81),
    (&["fma", "oob"], 81),
    (&["atom", "v2"], 81),
    (&["atom", "v4"], 81),
    (&["atom", "v8"], 81),
    (&["red", "v2"], 81),
    (&["red", "v4"], 81),
    (&["red", "v8"], 81),
    (&["multimem"], 81),
    (&["aggr.smem.size"], 81),
    (&["sured"], 81),
    (&["multimem", "acc.f32"], 82),
    (&["mmio"], 82),
    (&["lop3.or"], 82),
    (&["lop3.and"], 82),
    (&["wgmma", "sp"], 82),
    (&["b128"], 83),
    (&["tensormap.replace"], 83),
    (&["tensormap.generic"], 83),
    (&["param.entry"], 83),
    (&["param.func"], 83),
    (&["used.bytes.mask"], 83),
    (&["b128", "sys"], 84),
    (&["mma", "row.col", "e4m3"], 84),
    (&["mma", "row.col", "e5m2"], 84),
    (&["wgmma", "u8", "s8"], 84),
    (&["ordered.metadata"], 85),
    (&["satfinite.tf32", "rn"], 86),
    (&["satfinite.tf32", "rz"], 86),
    (&["fence.acquire"], 86),
    (&["fence.release"], 86),
    (&["sync.restrict"], 86),
    (&["cp.async.bulk", "shared.cta.global"], 86),
    (&["mbarrier.arrive", "relaxed"], 86),
    (&["mbarrier", "wait", "relaxed"], 86),
    (&["mma", "m16n8k16", "e4m3"], 87),
    (&["mma", "m16n8k16", "e5m2"], 87),
    (&["mma", "row.col.f16.e4m3"], 87),
    (&["mma", "row.col.f16.e5m2"], 87),
    (&["st.async", "release"], 87),
    (&["red.async", "release"], 87),
    (&["cvt.rs"], 87),
    (&["enable.smem.spilling"], 87),
    (&["ld", "v8"], 88),
    (&["st", "v8"], 88),
    (&["v4.b64"], 88),
    (&["v4.u64"], 88),
    (&["v4.s64"], 88),
    (&["v4.f64"], 88),
    (&["min", "abs.f32"], 88),
    (&["max", "abs.f32"], 88),
];

/// The chip that LLVM is told of for `chip`. One that is newer than all we know runs the PTX of the last.
pub(super) fn known_chip(chip: &str) -> String {
    let (newest, _) = CHIPS[CHIPS.len() - 1];
    if number(chip) > newest { format!("sm_{newest}") } else { chip.to_owned() }
}

/// The `90` of `sm_90a`.
pub(super) fn number(chip: &str) -> u32 {
    chip.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap_or(0)
}

/// The version of the module `ir` on `chip`.
pub(super) fn of_module(ir: &Body, chip: &str) -> Result<Version> {
    let &(_, mut version) = CHIPS.iter().rfind(|&&(first, _)| first <= number(chip)).unwrap_or(&CHIPS[0]);
    if chip.ends_with('f') {
        version = version.max(FAMILIES);
    }
    for kernel in gpu::kernels(ir) {
        version = version.max(of_params(ir, kernel)?);
    }
    // Only what is passed through can need the version of the input, which is that of its author's toolkit.
    let of_input = linkage::flag(ir, target::PTX_VERSION).and_then(|it| it.try_into().ok()).unwrap_or(0);
    for (_, body) in ir.bodies() {
        for text in body.walk().filter_map(|op| passed_through(body, op)) {
            version = version.max(of_input).max(of_text(text));
        }
    }
    Ok(version)
}

fn of_params(ir: &Body, kernel: Op) -> Result<Version> {
    let mut bytes = 0_u64;
    for (position, &ty) in ir.signature(kernel).inputs.iter().enumerate() {
        let scalar = mem::size_of(ir, ty).unwrap_or(8).next_power_of_two();
        let layout = ByValue::of(ir, kernel, position).unwrap_or(ByValue { size: scalar, align: scalar });
        bytes = bytes.next_multiple_of(layout.align.max(1)).saturating_add(layout.size);
        if bytes > MAX_PARAM_BYTES {
            let name = launch::source_name(ir, kernel);
            let message = format!(
                "the parameters of kernel '{name}' take more than the {MAX_PARAM_BYTES} bytes that CUDA allows"
            );
            let error = Diagnostic::error(ir.loc(kernel), message).with_code(Code::MissingFeature);
            return Err(error.with_help("pass the large ones in buffers"));
        }
    }
    Ok(if bytes > SMALL_PARAM_BYTES { LARGE_PARAMS } else { 0 })
}

/// The text of inline assembly, or the name of one of LLVM's intrinsics.
fn passed_through(ir: &Body, op: Op) -> Option<&str> {
    match ir.cast::<target::Intrinsic>(op) {
        Some(intrinsic) => intrinsic.name(ir).as_str(ir).strip_prefix("llvm."),
        None => ir.cast::<target::Asm>(op).map(|asm| asm.text(ir).as_str(ir)),
    }
}

fn of_text(text: &str) -> Version {
    let statements = text.lines().flat_map(|line| line.split("//").next().unwrap_or(line).split(';'));
    statements.map(of_statement).max().unwrap_or(0)
}

fn of_statement(statement: &str) -> Version {
    let words: Vec<_> =
        statement.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let has = |run: &&str| {
        let length = run.split('.').count();
        words.windows(length).any(|window| run.split('.').eq(window.iter().copied()))
    };
    ADDITIONS.iter().filter(|(runs, _)| runs.iter().all(has)).map(|&(_, version)| version).max().unwrap_or(0)
}
