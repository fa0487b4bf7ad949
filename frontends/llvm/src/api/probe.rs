//! Checks a library once, before it reads any input: it must read a small module as the importer expects.

use std::sync::OnceLock;

use kopt_dialects::atomic::Ordering;
use kopt_libllvm::{Library, LlvmError, Session};

use super::numbers::Numbers;
use super::{Atomicity, Denormal, DenormalMode, Metadata, Module, Place, TyKind, Val, convention, operand};
use crate::source::Val as _;

const PROBE: &str = include_str!("probe.ll");
const PROBE_SINCE_23: &str =
    "declare void @modes() denormal_fpenv(preservesign|ieee, float: dynamic|positivezero)
    declare void @one_mode() denormal_fpenv(preservesign)";

static NUMBERS: OnceLock<Numbers> = OnceLock::new();

/// What the numbers of the library mean.
pub(super) fn numbers() -> &'static Numbers {
    NUMBERS.get().expect("a handle exists only once the library has passed")
}

/// Learns the numbers of the library, and refuses it if it reads the probe wrongly.
pub(super) fn check_library(session: &Session) -> Result<(), LlvmError> {
    static VERDICT: OnceLock<Result<(), String>> = OnceLock::new();
    let library = Library::get()?;
    let [major, ..] = library.version();
    let verdict = VERDICT.get_or_init(|| {
        let text = Numbers::samples(major) + PROBE + if major >= 23 { PROBE_SINCE_23 } else { "" };
        let module = Module(session.parse("<probe>", text.as_bytes())?);
        let learned = Numbers::learn(module, major)?;
        NUMBERS.get_or_init(|| learned);
        check_readings(module, major).map_err(|what| format!("it misreads {what}"))
    });
    verdict.clone().map_err(|why| library.unusable(&format!("cannot be used to read LLVM IR: {why}")))
}

/// The error names the first thing that is read wrongly.
type Checked = Result<(), &'static str>;

fn expect<T: PartialEq>(what: &'static str, read: T, expected: T) -> Checked {
    if read == expected { Ok(()) } else { Err(what) }
}

fn check_readings(module: Module, major: u32) -> Checked {
    let function = module.functions().nth(1).ok_or("functions")?;
    let instructions: Vec<_> = function.blocks().flat_map(|block| block.instructions()).collect();
    let [constants, assembly, computing @ .., branch, switch, phi, end] = &instructions[..] else {
        return Err("instructions");
    };
    check_globals(module)?;
    check_constants(*constants)?;
    check_calls(function, *constants, *assembly)?;
    check_instructions(module, computing)?;
    check_control_flow(function, *branch, *switch, *phi)?;
    check_debug_info(module, function, computing[0], *end)?;
    if major >= 23 { check_denormal_modes(module) } else { Ok(()) }
}

fn check_globals(module: Module) -> Checked {
    let [.., plain, special] = module.globals().collect::<Vec<_>>()[..] else { return Err("globals") };
    let properties = |it: Val| [it.is_constant(), it.is_thread_local(), it.is_externally_initialized()];
    expect("the properties of globals", [plain, special].map(properties), [[false; 3], [true; 3]])?;
    expect("the alignment of a global", plain.alignment(), 32)?;
    expect("constant arrays", plain.initializer().map(Val::data), Some(&[2, 1, 4, 3]))
}

fn check_constants(call: Val) -> Checked {
    let read: Vec<_> = call.arguments().take(5).map(Val::as_u64).collect();
    expect("constants", &read[..], &[0x3e00, 0x3fc0, 0xbfc0_0000, 0x3ff8 << 48, 1].map(Some))?;
    let wide = call.operand(5).bits().map(|bits| bits.to_le_bytes().to_vec());
    expect("wide constants", wide, Some((-2_i128).to_le_bytes().to_vec()))?;
    expect("constant vectors", call.operand(6).element(1).and_then(Val::as_u64), Some(0x3fc0_0000))
}

fn check_calls(function: Val, plain: Val, call: Val) -> Checked {
    let number = |owner: Val, place, name| owner.attribute(place, name).map(|it| it.number());
    expect("calling conventions", [function, plain, call].map(Val::convention), convention::KERNELS)?;
    expect("'align'", number(function, Place::Param(0), "align"), Some(64))?;
    let pointee = function.attribute(Place::Param(0), "byval").map(|it| it.ty().kind());
    expect("'byval'", pointee, Some(TyKind::Int(24)))?;
    expect("'memory'", [function, call].map(Val::touches_no_memory), [true, false])?;
    expect("string attributes", function.text_attribute("key"), Some("value"))?;
    let counts = [Place::Function, Place::Result, Place::Param(0)].map(|place| call.attributes(place).len());
    expect("the attributes of a call", counts, [1, 0, 1])?;
    expect("operand bundles", call.bundles().collect(), vec!["tag".to_owned()])?;
    let assembly = call.callee().assembly();
    let read = (&*assembly.text, &*assembly.constraints, assembly.has_effects, assembly.is_intel);
    expect("inline assembly", read, ("text", "r", true, false))
}

fn check_instructions(module: Module, instructions: &[Val]) -> Checked {
    let &[add, trunc, division, store, exchange, field, lanes, element] = instructions else {
        return Err("instructions");
    };
    let flags = [add, trunc].map(|it| [it.has_nsw(), it.has_nuw()]);
    expect("overflow flags", flags, [[true, false], [false, true]])?;
    expect("'exact'", division.is_exact(), true)?;
    expect("stores", (store.is_volatile(), store.alignment()), (true, 2))?;
    let orderings = [Ordering::Release, Ordering::Acquire].map(|it| Some(Atomicity::Ordered(it)));
    expect("'cmpxchg'", exchange.exchange_atomicities(), orderings)?;
    expect("'syncscope'", exchange.sync_scope(), module.sync_scope("agent"))?;
    expect("'extractvalue'", field.indices(), vec![1, 2])?;
    expect("'shufflevector'", lanes.mask(), vec![3, -1, 0])?;
    expect("'getelementptr'", element.source_type().kind(), TyKind::Int(24))
}

fn check_control_flow(function: Val, branch: Val, switch: Val, phi: Val) -> Checked {
    let [first, second, third] = function.blocks().collect::<Vec<_>>()[..] else { return Err("blocks") };
    expect("'br'", branch.successors().collect(), vec![second, third])?;
    expect("'br'", Some(branch.condition()), function.params().nth(1))?;
    expect("'switch'", switch.successors().collect(), vec![third, second])?;
    expect("'switch'", Some(switch.operand(0)), function.params().nth(2))?;
    expect("'switch'", switch.case_value(1).as_u64(), Some(7))?;
    let incoming = phi.incoming().map(|(block, value)| (block, value.as_u64()));
    expect("'phi'", incoming.collect(), vec![(first, Some(5)), (second, Some(6))])
}

fn check_debug_info(module: Module, function: Val, located: Val, described: Val) -> Checked {
    use operand::*;
    const WHAT: &str = "debug info";
    let follow =
        |node: Metadata, path: &[u32]| path.iter().try_fold(node, |node, &index| node.operand(index));
    let text = |node, path: &[u32]| follow(node, path).and_then(Metadata::text).unwrap_or_default();
    let subprogram = function.global_attachment(module.attachment_kind("dbg")).ok_or(WHAT)?;
    let location = located.location().ok_or(WHAT)?;
    let record = described.variable_records().next().ok_or(WHAT)?;
    let caller = location.operand(INLINED_AT).ok_or(WHAT)?;
    let numbers =
        [subprogram.line(), location.line(), location.column(), caller.line(), record.variable.line()];
    expect(WHAT, numbers, [11, 12, 13, 14, 15])?;
    expect(WHAT, follow(location, &[LOCATION_SCOPE, SCOPE_PARENT]), Some(subprogram))?;
    let names = [
        text(subprogram, &[SUBPROGRAM_NAME]),
        text(subprogram, &[LINKAGE_NAME]),
        text(subprogram, &[SCOPE_FILE, FILE_NAME]),
        text(record.variable, &[VARIABLE_NAME]),
    ];
    expect(WHAT, names, ["name", "linkage", "file", "variable"].map(Into::into))?;
    expect(WHAT, record.is_whole(), true)
}

fn check_denormal_modes(module: Module) -> Checked {
    use Denormal::*;
    let mode = |output, input| Some(DenormalMode { output, input });
    let expected =
        vec![[mode(Dynamic, PositiveZero), mode(PreserveSign, Ieee)], [mode(PreserveSign, PreserveSign); 2]];
    expect("'denormal_fpenv'", module.functions().skip(2).map(Val::denormal_modes).collect(), expected)
}
