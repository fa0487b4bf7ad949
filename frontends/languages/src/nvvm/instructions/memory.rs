//! Loads, stores, atomics, asynchronous copies and address spaces.

use kopt_dialects::Build;
use kopt_dialects::arith::IntPredicate;
use kopt_dialects::atomic::{self, Ordering, RmwKind, Scope};
use kopt_dialects::idioms::{join, split};
use kopt_dialects::mem::{self, Access, Space};
use kopt_ir::{Builder, Context, Type, Value, Values};
use kopt_ptx::Opcode;

use super::{Data, Instruction, Known, Operands, Source};
use crate::Call;

pub(super) fn lookup(c: &Call, opcode: &mut Opcode, operands: &Operands) -> Option<Instruction> {
    match opcode.name() {
        "ld" | "ldu" => load(c, opcode, operands),
        "st" => store(c, opcode),
        "atom" | "red" => read_modify_write(c, opcode),
        "cvta" => convert_address(c, opcode),
        "cp" if opcode.take("async") => asynchronous_copy(opcode, operands),
        "prefetch" | "prefetchu" | "applypriority" | "discard" | "createpolicy" => {
            take_space(opcode);
            take_hints(opcode);
            while opcode.take_one_of(&["L1", "L2", "fractional", "range", "cvt", "b64"]).is_some() {}
            Some(Instruction::hint(operands, usize::from(opcode.name() == "createpolicy")))
        }
        _ => None,
    }
}

pub(super) fn take_space(opcode: &mut Opcode) -> Space {
    let space = opcode.take_with(|word| match word {
        "global" => Some(Space::Global),
        "shared" | "shared::cta" => Some(Space::Workgroup),
        "local" => Some(Space::Private),
        "const" => Some(Space::Constant),
        _ => None,
    });
    space.unwrap_or(Space::Generic)
}

/// A cluster has no scope of its own, and gets the next wider one.
pub(super) fn scope(word: &str) -> Option<Scope> {
    match word {
        "cta" => Some(Scope::Workgroup),
        "cluster" | "gl" | "gpu" => Some(Scope::Device),
        "sys" => Some(Scope::System),
        _ => None,
    }
}

pub(super) fn ordering(word: &str) -> Option<Ordering> {
    if word == "sc" { Some(Ordering::SeqCst) } else { Ordering::from_keyword(word) }
}

/// Takes what only steers the caches. With a cache policy, the instruction has a last source of this type.
fn take_hints(opcode: &mut Opcode) -> Option<Source> {
    let has_policy = opcode.take("L2::cache_hint");
    let is_hint = |word: &str| {
        word.starts_with("L1::")
            || word.starts_with("L2::")
            || ["weak", "nc", "ca", "cs", "lu", "wb"].contains(&word)
    };
    while opcode.take_with(|word| is_hint(word).then_some(())).is_some() {}
    has_policy.then_some(Type::I64.into())
}

/// What the modifiers of a load, a store or an atomic say.
#[derive(Clone, Copy)]
struct Transfer {
    space: Space,
    data: Data,
    /// How many registers it moves.
    count: usize,
    ordering: Option<Ordering>,
    scope: Scope,
    flags: Access,
    policy: Option<Source>,
}

impl Transfer {
    fn take(cx: &Context, opcode: &mut Opcode) -> Option<Self> {
        // Code polls with the operators that go past the first cache, so those accesses have to happen.
        let is_volatile = opcode.take_one_of(&["volatile", "cg", "cv", "wt"]).is_some();
        Some(Self {
            space: take_space(opcode),
            data: Data::take(cx, opcode).filter(|data| data.width() >= 8)?,
            count: opcode.take_one_of(&["v2", "v4", "v8"]).map_or(Some(1), |word| word[1..].parse().ok())?,
            ordering: opcode.take_with(ordering),
            scope: opcode.take_with(scope).unwrap_or(Scope::Device),
            flags: if is_volatile { Access::VOLATILE } else { Access::empty() },
            policy: take_hints(opcode),
        })
    }

    /// The address, so many values for each register, and the cache policy.
    fn sources(self, values: usize) -> impl Iterator<Item = Source> {
        let values = std::iter::repeat_n(Source::Value(self.data.ty), values * self.count);
        [Source::Address(self.space)].into_iter().chain(values).chain(self.policy)
    }

    /// The type of all its registers together, which it is aligned to, and their size.
    fn whole(self, cx: &Context) -> Option<(Type, u64)> {
        let ty = if self.count == 1 { self.data.ty } else { Type::vector(cx, self.count, self.data.scalar) };
        (!self.data.is_packed()).then_some((ty, mem::size_of(cx, ty)?))
    }

    /// The address of the scalar `index`. Each is atomic on its own.
    fn element(self, b: &mut Builder, ptr: Value, index: usize) -> Value {
        b.offset(ptr, index as i64 * i64::from(self.data.width() / 8))
    }
}

fn load(c: &Call, opcode: &mut Opcode, operands: &Operands) -> Option<Instruction> {
    let it = Transfer::take(c, opcode).filter(|it| it.count == operands.destinations)?;
    let (ty, size) = it.whole(c)?;
    if it.ordering.is_some_and(Ordering::releases) {
        return None;
    }
    let instruction = Instruction::listed(it.sources(0), it.count, move |c, args| match it.ordering {
        Some(ordering) => (0..it.count)
            .map(|index| {
                let ptr = it.element(c, args[0], index);
                atomic::Load::build(c, ptr, it.data.ty, ordering, it.scope)
            })
            .collect(),
        None => {
            let load = mem::Load::create(c, args[0], ty, size);
            load.set_flags(c, it.flags);
            let loaded = load.result(c);
            split(c, loaded)
        }
    });
    Some(instruction.signed_if(it.data.signed))
}

fn store(c: &Call, opcode: &mut Opcode) -> Option<Instruction> {
    let it = Transfer::take(c, opcode).filter(|it| !it.ordering.is_some_and(Ordering::acquires))?;
    let (ty, size) = it.whole(c)?;
    Some(Instruction::listed(it.sources(1), 0, move |c, args| {
        let values = &args[1..=it.count];
        if let Some(ordering) = it.ordering {
            for (index, &value) in values.iter().enumerate() {
                let ptr = it.element(c, args[0], index);
                atomic::Store::build(c, value, ptr, ordering, it.scope);
            }
        } else {
            let whole = join(c, ty, values);
            mem::Store::create(c, whole, args[0], size).set_flags(c, it.flags);
        }
        Values::new()
    }))
}

fn read_modify_write(c: &Call, opcode: &mut Opcode) -> Option<Instruction> {
    let it = Transfer::take(c, opcode)?;
    let ordering = it.ordering.unwrap_or(Ordering::Relaxed);
    if opcode.take("cas") {
        return (it.count == 1 && it.data.ty.is_int()).then(|| {
            Instruction::listed(it.sources(2), 1, move |c, args| {
                Values::from_elem(atomic::Cas::build(c, args[0], args[1], args[2], ordering, it.scope)[0], 1)
            })
        });
    }
    opcode.take("noftz");
    let kind = opcode.take_with(|word| rmw_kind(word, it.data.scalar.is_float(), it.data.signed))?;
    Some(Instruction::listed(it.sources(1), it.count, move |c, args| {
        let mut indices = 0..;
        let mut register = |&value: &Value| {
            let lanes = split(c, value).into_iter().zip(&mut indices).map(|(lane, index)| {
                let ptr = it.element(c, args[0], index);
                atomic::Rmw::build(c, kind, ptr, lane, ordering, it.scope)
            });
            let old: Values = lanes.collect();
            join(c, it.data.ty, &old)
        };
        args[1..=it.count].iter().map(&mut register).collect()
    }))
}

fn rmw_kind(word: &str, is_float: bool, signed: bool) -> Option<RmwKind> {
    use RmwKind::*;
    Some(match (word, is_float) {
        ("exch", _) => Exchange,
        ("add", true) => AddF,
        ("min", true) => MinNumF,
        ("max", true) => MaxNumF,
        ("add", false) => Add,
        ("min", false) if signed => MinS,
        ("min", false) => MinU,
        ("max", false) if signed => MaxS,
        ("max", false) => MaxU,
        ("inc", false) => IncWrap,
        ("dec", false) => DecWrap,
        ("and" | "or" | "xor", false) => RmwKind::from_keyword(word)?,
        _ => return None,
    })
}

/// `cvta` makes a generic address of one in a space, and `cvta.to` the reverse.
fn convert_address(c: &Call, opcode: &mut Opcode) -> Option<Instruction> {
    let space = take_space(opcode);
    Data::take(c, opcode).filter(|data| data.ty == Type::I64)?;
    let (from, to) = if opcode.take("to") { (Space::Generic, space) } else { (space, Space::Generic) };
    Some(Instruction::new([Source::Address(from)], move |c, [ptr]| [c.cast_ptr(ptr, to)]))
}

/// `cp.async` may complete at any time until it is waited for, so it completes at once.
fn asynchronous_copy(opcode: &mut Opcode, operands: &Operands) -> Option<Instruction> {
    if opcode.take_one_of(&["commit_group", "wait_group", "wait_all"]).is_some() {
        return Some(Instruction::hint(operands, 0));
    }
    opcode.take("cg");
    let spaces = [take_space(opcode), take_space(opcode)];
    let policy = take_hints(opcode);
    let given = &operands.sources[..operands.sources.len().checked_sub(policy.iter().len())?];
    let (&[_, _, Known::Constant(size @ (4 | 8 | 16)), ref rest @ ..], [Space::Workgroup, Space::Global]) =
        (given, spaces)
    else {
        return None;
    };
    // The last source says how many bytes are read, or whether none are. The others become zeros.
    let limit =
        rest.first().map(|last| if matches!(last, Known::Register(1)) { Type::I1 } else { Type::I32 });
    let sources =
        spaces.map(Source::Address).into_iter().chain([Type::I32.into()]).chain(limit.map(Into::into));
    Some(Instruction::listed(sources.chain(policy), 0, move |c, args| {
        let whole = c.int(Type::I64, size);
        let copy = |b: &mut Builder, bytes| {
            mem::Copy::build(b, args[1], args[0], bytes, size as u64, false);
            Values::new()
        };
        let bytes = match limit {
            None => return copy(c, whole),
            Some(Type::I1) => c.select(args[3], 0, whole),
            Some(_) => c.zext(args[3], Type::I64),
        };
        let partial = |b: &mut Builder| {
            let zero = b.int(Type::I8, 0);
            mem::Fill::build(b, args[0], zero, whole, size as u64);
            let has_bytes = b.cmpi(IntPredicate::Ne, bytes, 0);
            b.if_else(has_bytes, &[], |b| copy(b, bytes), |_| Values::new())
        };
        let is_whole = c.cmpi(IntPredicate::Eq, bytes, whole);
        c.if_else(is_whole, &[], |b| copy(b, whole), partial)
    }))
}
