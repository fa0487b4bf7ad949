//! The intrinsics of LLVM's NVPTX back end and of libNVVM, as the PTX instructions that they stand for.

use kopt_dialects::mem::{self, Space};
use kopt_dialects::target::{self, Arch};
use kopt_dialects::{Build, arith, gpu};
use kopt_ir::{Body, Type, Value, Values};
use rustc_hash::FxHashSet;

use super::PREFIX;
use super::instructions::{self, Instruction, Known, Operands, Source, resize, total_width};
use crate::Arg::{Any, Ptr};
use crate::numbers::integer_library::{field, join_halves};
use crate::{Arg, Call, Rule};

/// The rule for `llvm.nvvm.<name>`.
pub(super) fn lookup(name: &str) -> Option<Rule> {
    let mut words: Vec<_> = name.split('.').collect();
    // The space of a pointer is in its type.
    words.retain(|word| word.strip_prefix('p').is_none_or(|space| space.parse::<u32>().is_err()));
    Some(match words[..] {
        ["read", "ptx", "sreg", ref register @ ..] => {
            let name = register.join(if register.first() == Some(&"lanemask") { "_" } else { "." });
            Rule::new([], move |c, []| {
                let read = instructions::special_register(c, &name)?;
                (!read.stays_native(c)).then(|| read.build(c, &[]))
            })
        }
        ["ldu" | "ldg", "global", ..] => Rule::new([Ptr, Arg::I32], |c, [ptr, align]| {
            let align = c.const_u64(align).filter(|align| align.is_power_of_two())?;
            let ty = c.result_type;
            mem::size_of(c, ty)?;
            let load = mem::Load::create(c, ptr, ty, align);
            load.set_flags(c, mem::Access::INVARIANT);
            Some(load.result(c))
        }),
        ["isspacep", space] => is_in_space(space)?,
        ["d2i", half @ ("lo" | "hi")] => half_of_double(half == "hi"),
        ["lohi", "i2d"] => Rule::new([Arg::I32; 2], |c, [low, high]| {
            let bits = join_halves(c, low, high);
            c.bitcast(bits, Type::F64)
        }),
        ["atomic", operation, "gen", kind, scope, ..] => {
            let modifiers = format!("{scope}.{operation}.{}", if kind == "f" { 'f' } else { 's' });
            Rule::variadic([Ptr, Any], move |c, [ptr, value], _| {
                let space =
                    Space::of(c, ptr).filter(|&space| space != Space::Generic).map_or("", space_modifier);
                let opcode = format!("atom{space}.{modifiers}{}", c.ty(value).scalar_width()?);
                let args = c.args.clone();
                let instruction = find(c, &opcode, &args)?;
                Some(run(c, &instruction, &args))
            })
        }
        // These two have a constant among their arguments that is a modifier in PTX.
        ["flo", sign, ..] => {
            let sign = sign.to_owned();
            Rule::new([Arg::Int, Arg::BOOL], move |c, [x, gives_shift]| {
                let modifier = if c.const_u64(gives_shift)? == 0 { "" } else { ".shiftamt" };
                raise(c, &format!("bfind{modifier}.{sign}{}", c.ty(x).scalar_width()?), &[x])
            })
        }
        ["idp2a", first, second] => {
            let types = format!("{first}32.{second}32");
            Rule::new([Arg::I32, Arg::I32, Arg::BOOL, Arg::I32], move |c, [x, y, is_high, addend]| {
                let half = if c.const_u64(is_high)? == 0 { "lo" } else { "hi" };
                raise(c, &format!("dp2a.{half}.{types}"), &[x, y, addend])
            })
        }
        // libNVVM's, which LLVM lacks. They have their mode as an argument.
        ["shfl", "sync", "i32"] => Rule::new([Arg::I32; 5], |c, [mask, mode, value, operand, clamp]| {
            let mode = ["idx", "up", "down", "bfly"].get(c.const_u64(mode)? as usize)?;
            raise(c, &format!("shfl.sync.{mode}.b32"), &[value, operand, clamp, mask])
        }),
        ["vote", "sync"] => Rule::new([Arg::I32, Arg::I32, Arg::BOOL], |c, [mask, mode, holds]| {
            let mode = *["all.pred", "any.pred", "uni.pred", "ballot.b32"].get(c.const_u64(mode)? as usize)?;
            let operands = Operands {
                destinations: 1,
                sources: [Known::Register(1), Known::Register(32)].into_iter().collect(),
            };
            let vote =
                instructions::lookup(c, &format!("vote.sync.{mode}"), &operands)?.build(c, &[holds, mask]);
            // The ballot and the predicate are separate results, of which the mode sets one.
            Some([vote[0]; 2])
        }),
        ["match", "all", "sync", ty @ ("i32" | "i64")] => {
            let opcode = format!("match.all.sync.b{}", &ty[1..]);
            Rule::new([Arg::I32, Arg::Int], move |c, [mask, value]| {
                let instruction = find(c, &opcode, &[value, mask])?;
                Some(run(c, &instruction, &[value, mask]))
            })
        }
        _ => {
            let spelling = Spelling::of(&words)?;
            Rule::variadic([], move |c, [], args| {
                let args = spelling.arrange(c, args)?;
                raise(c, &spelling.opcode(c, &args), &args)
            })
        }
    })
}

/// Builds a call of the pure intrinsic `llvm.nvvm.<name>`, whose arguments are in PTX's order, or what it is
/// raised to.
pub(super) fn call(c: &mut Call, name: &str, args: &[Value], result: Type) -> Value {
    let words: Vec<_> = name.split('.').collect();
    let opcode = Spelling::of(&words).expect("an intrinsic").opcode;
    let operands = Operands { destinations: 1, sources: args.iter().map(|&arg| known(c, arg)).collect() };
    let instruction = instructions::lookup(c, &opcode, &operands).expect("an instruction");
    if instruction.stays_native(c) {
        let name = c.ident(&format!("{PREFIX}{name}"));
        let intrinsic = target::Intrinsic::create(c, Arch::Cuda, name, args, &[result], true);
        return c.result(*intrinsic);
    }
    let value = instruction.build(c, args)[0];
    resize(c, value, result, false)
}

pub(super) fn half_of_double(is_high: bool) -> Rule {
    Rule::new([Arg::Of(Type::F64)], move |c, [x]| {
        let bits = c.bitcast(x, Type::I64);
        field(c, bits, is_high.into(), 32)
    })
}

/// No op asks for the space of a pointer, so this waits until the code shows it.
fn is_in_space(word: &str) -> Option<Rule> {
    let space = *Space::ALL.iter().find(|&&space| space_modifier(space).strip_prefix('.') == Some(word))?;
    Some(Rule::new([Ptr], move |c, [ptr]| {
        let spaces = possible_spaces(c, ptr)?;
        let is_in = spaces.contains(&space);
        (!is_in || spaces.iter().all(|&other| other == space)).then(|| c.bool(is_in))
    }))
}

/// The space of each object that `ptr` may point into, unless one is not known.
fn possible_spaces(ir: &Body, ptr: Value) -> Option<Vec<Space>> {
    let mut spaces = Vec::new();
    let mut seen = FxHashSet::default();
    let mut pending = vec![ptr];
    while let Some(ptr) = pending.pop() {
        if !seen.insert(ptr) {
            continue;
        }
        match (Space::of(ir, ptr)?, ir.defining_op(ptr)) {
            (Space::Param, _) => return None,
            (Space::Generic, Some(op)) if ir.is::<mem::Offset>(op) || ir.is::<mem::Cast>(op) => {
                pending.push(ir.operands(op)[0]);
            }
            (Space::Generic, Some(op)) if ir.is::<arith::Select>(op) => pending.extend(&ir.operands(op)[1..]),
            (Space::Generic, Some(_)) => return None,
            (Space::Generic, None) if ir.entry_position(ptr).is_some() => {
                spaces.push(gpu::is_kernel(ir, ir.root()).then_some(Space::Global)?);
            }
            (Space::Generic, None) => {
                let block = ir.defining_block(ptr)?;
                let position = ir.args(block).iter().position(|&arg| arg == ptr)?;
                // The first block of a region gets its arguments in another way.
                ir.incoming(block).next()?;
                for edge in ir.incoming(block) {
                    pending.push(*ir.edge_args(edge).get(position)?);
                }
            }
            (known, _) => spaces.push(known),
        }
    }
    Some(spaces)
}

fn space_modifier(space: Space) -> &'static str {
    match space {
        Space::Global => ".global",
        Space::Workgroup => ".shared",
        Space::Private => ".local",
        Space::Constant => ".const",
        Space::Generic | Space::Param => "",
    }
}

fn known(c: &Call, arg: Value) -> Known {
    match c.const_i64(arg) {
        _ if Space::of(c, arg).is_some() => Known::Address,
        Some(constant) => Known::Constant(constant),
        None => Known::Register(total_width(c, c.ty(arg)).unwrap_or(0)),
    }
}

/// Builds the instruction `opcode` in the place of `c`, unless the target runs the intrinsic itself.
fn raise(c: &mut Call, opcode: &str, args: &[Value]) -> Option<Values> {
    let instruction = find(c, opcode, args)?;
    (!instruction.stays_native(c)).then(|| run(c, &instruction, args))
}

/// The instruction `opcode`, if `args` and the results of `c` fit it.
fn find(c: &Call, opcode: &str, args: &[Value]) -> Option<Instruction> {
    let results = c.result_types(c.op);
    let operands =
        Operands { destinations: results.len(), sources: args.iter().map(|&arg| known(c, arg)).collect() };
    let instruction = instructions::lookup(c, opcode, &operands)?;
    let fits = |(source, &arg): (&Source, &Value)| match source {
        Source::Value(_) => total_width(c, c.ty(arg)).is_some(),
        Source::Address(_) => Space::of(c, arg).is_some(),
    };
    let has_bits = |&ty: &Type| total_width(c, ty).is_some();
    (instruction.sources.iter().zip(args).all(fits) && results.iter().all(has_bits)).then_some(instruction)
}

fn run(c: &mut Call, instruction: &Instruction, args: &[Value]) -> Values {
    let values = instruction.build(c, args);
    let types = c.result_types(c.op);
    values.into_iter().zip(types).map(|(value, ty)| resize(c, value, ty, instruction.signed)).collect()
}

/// How PTX writes an intrinsic.
struct Spelling {
    opcode: String,
    order: Order,
}

/// How the arguments of an intrinsic become the sources of its instruction.
#[derive(Clone, Copy)]
enum Order {
    Same,
    /// PTX has the mask of lanes last.
    MaskLast,
    /// PTX has the two words of a funnel shift the other way round.
    LowFirst,
    /// PTX has a source at this position that the intrinsic lacks.
    Insert(usize, i64),
    /// PTX has the space of the first argument as a modifier.
    WithSpace,
}

impl Spelling {
    fn of(words: &[&str]) -> Option<Self> {
        let spelled = |opcode: String, order| Some(Self { opcode, order });
        let same = |opcode: String| spelled(opcode, Order::Same);
        let all = words.join(".");
        match *words {
            ["activemask"] => same("activemask.b32".into()),
            ["griddepcontrol", ref what @ ..] => same(format!("griddepcontrol.{}", what.join("_"))),
            ["nanosleep"] => same("nanosleep.u32".into()),
            ["barrier0"] => spelled("bar.sync".into(), Order::Insert(0, 0)),
            ["barrier", "cta", "sync", .., "all"] => same(all.strip_suffix(".all")?.into()),
            ["barrier", "cta", "red", .., "all"] => same(format!("{}.pred", all.strip_suffix(".all")?)),
            ["shfl", "sync", mode, _] => spelled(format!("shfl.sync.{mode}.b32"), Order::MaskLast),
            ["shfl", mode, _] => same(format!("shfl.{mode}.b32")),
            ["vote", _] => same(format!("{all}.pred")),
            ["vote", _, "sync"] => spelled(format!("{all}.pred"), Order::MaskLast),
            ["match", mode, "sync", ty] => {
                spelled(format!("match.{mode}.sync.b{}", ty.get(1..3)?), Order::MaskLast)
            }
            ["redux", "sync", kind, ref rest @ ..] => same(match kind.split_at_checked(1)? {
                ("f", kind) => [&["redux.sync.f32", kind], rest].concat().join("."),
                ("u", kind) => format!("redux.sync.{kind}.u32"),
                _ => format!("{all}.s32"),
            }),
            ["cp", "async", "commit" | "wait", what] => same(format!("cp.async.{}_{what}", words[2])),
            ["cp", "async", cache, "shared", "global", size, ..] => {
                spelled(format!("cp.async.{cache}.shared.global"), Order::Insert(2, size.parse().ok()?))
            }
            [name @ ("tex" | "tld4"), "unified", ref rest @ ..] => Some(Self::of_image(name, rest)),
            [name @ ("suld" | "sust"), "b", ref rest @ ..] | [name @ "suld", ref rest @ ..] => {
                Some(Self::of_image(&format!("{name}.b"), rest))
            }
            ["prefetch" | "prefetchu", ..] => same("prefetch".into()),
            ["wmma" | "ldmatrix" | "stmatrix", ..] => spelled(all, Order::WithSpace),
            ["bar" | "membar" | "fence" | "exit" | "elect" | "mma" | "movmatrix", ..] => same(all),
            // These modes read only the first word.
            ["prmt", "rc8" | "ecl" | "ecr" | "rc16"] => spelled(format!("{all}.b32"), Order::Insert(1, 0)),
            ["prmt" | "fns" | "bmsk", ..] => same(format!("{all}.b32")),
            ["sext", mode] => same(format!("szext.{mode}.s32")),
            ["zext", mode] => same(format!("szext.{mode}.u32")),
            [name @ ("fshl" | "fshr"), "clamp", ..] => {
                spelled(format!("shf.{}.clamp.b32", &name[3..]), Order::LowFirst)
            }
            ["idp4a", first, second] => same(format!("dp4a.{first}32.{second}32")),
            ["div", "full", ..] => same(format!("{all}.f32")),
            ["sqrt", "f"] => same("sqrt.rn.f32".into()),
            _ => same(conversion(words).or_else(|| arithmetic(words))?),
        }
    }

    /// `2d.array.v4f32.f32` is `a2d.v4.f32.f32`, and `1d.v2i16.trap` is `1d.v2.b16.trap`.
    fn of_image(name: &str, words: &[&str]) -> Self {
        let spellings =
            [("1d.array", "a1d"), ("2d.array", "a2d"), ("v2", "v2."), ("v4", "v4."), (".i", ".b")];
        let modifiers = spellings.iter().fold(words.join("."), |text, (from, to)| text.replace(from, to));
        // PTX pads three coordinates to four.
        let is_padded = modifiers.contains("3d") || modifiers.contains("a2d");
        Self {
            opcode: format!("{name}.{modifiers}"),
            order: if is_padded { Order::Insert(4, 0) } else { Order::Same },
        }
    }

    fn arrange(&self, c: &mut Call, args: &[Value]) -> Option<Values> {
        let mut args = Values::from_slice(args);
        match self.order {
            Order::Same | Order::WithSpace => {}
            Order::MaskLast if !args.is_empty() => args.rotate_left(1),
            Order::LowFirst if args.len() > 1 => args.swap(0, 1),
            Order::Insert(position, number) if position <= args.len() => {
                args.insert(position, c.int(Type::I32, number))
            }
            _ => return None,
        }
        Some(args)
    }

    fn opcode(&self, c: &Call, args: &[Value]) -> String {
        let space = args.first().and_then(|&first| Space::of(c, first));
        match (self.order, space) {
            (Order::WithSpace, Some(space)) => format!("{}{}", self.opcode, space_modifier(space)),
            _ => self.opcode.clone(),
        }
    }
}

/// PTX's name of the type that the name of an intrinsic spells `word`.
fn type_name(word: &str) -> Option<&str> {
    Some(match word {
        "f" | "ff" => "f32",
        "d" => "f64",
        "h" => "f16",
        "s" => "s16",
        "us" => "u16",
        "i" => "s32",
        "ui" => "u32",
        "ll" => "s64",
        "ull" => "u64",
        "v2f16" => "f16x2",
        "v2bf16" => "bf16x2",
        "f16" | "f16x2" | "bf16" | "bf16x2" | "f32" | "f64" | "tf32" | "e4m3x2" | "e5m2x2" => word,
        _ => return None,
    })
}

/// `f2i.rn.ftz`, `ff.to.e4m3x2.rn` and the like.
fn conversion(words: &[&str]) -> Option<String> {
    let ((from, to), mode, rest) = match *words {
        [from, "to", to, mode, ref rest @ ..] => ((from, to), mode, rest),
        [types, mode, ref rest @ ..] => (types.split_once('2')?, mode, rest),
        _ => return None,
    };
    let (from, to) = (type_name(from)?, type_name(to)?);
    let mode = if to.starts_with(['s', 'u']) { format!("{mode}i") } else { mode.to_owned() };
    let saturation = if to.starts_with('e') { "cvt.satfinite" } else { "cvt" };
    Some([&[saturation, &mode, to, from], rest].concat().join("."))
}

/// `add.rm.ftz.f`, `fmax.nan.f16x2` and the like.
fn arithmetic(words: &[&str]) -> Option<String> {
    let [name, ref modifiers @ .., ty] = *words else { return None };
    let ty = type_name(ty)?;
    let name = match name {
        "fmin" | "fmax" | "fabs" => name[1..].to_owned(),
        "mulhi" => "mul.hi".to_owned(),
        "mul24" => "mul24.lo".to_owned(),
        "floor" => format!("cvt.rmi.{ty}"),
        "ceil" => format!("cvt.rpi.{ty}"),
        "trunc" => format!("cvt.rzi.{ty}"),
        "round" => format!("cvt.rni.{ty}"),
        "saturate" => format!("cvt.sat.{ty}"),
        _ => name.to_owned(),
    };
    let modifiers = modifiers.iter().map(|&word| if word == "nan" { "NaN" } else { word });
    Some([&*name].into_iter().chain(modifiers).chain([ty]).collect::<Vec<_>>().join("."))
}
