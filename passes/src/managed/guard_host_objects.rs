//! A kernel can hold and compare references to [objects of the host](host_objects), but not look inside them. And
//! where it has only a made-up address for one, it cannot exchange that reference with the host.
//!
//! Flow-insensitive propagation finds the pointers that may be such references. What is surely wrong is refused;
//! what may be wrong is checked at run time.
//!
//! ```text
//! %s = select %odd, %symbol_a, %symbol_b   ;  load %s + 16          refused
//! %r = select %odd, %symbol_a, %object     ;  load %r + 16          an exception if %r is the symbol
//! %p = load from a parameter               ;  compare %p, %nothing  refused
//! %p = load from a parameter               ;  load %p's header      an exception
//! ```
//!
//! An object that was handed over has a copy on the device, which a kernel may read. The host would see neither a
//! write to that copy nor its own object in the copy's address:
//!
//! ```text
//! %c = address_of @copy + 16               ;  store to %c + 8       refused
//!                                          ;  compare %p, %c        refused
//! store %c to an object; %q = load from it ;  store to %q + 8       an exception if %q is in a copy
//! ```

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::mem::host_objects::{self, END, FIRST_WITH_CONTENTS};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, atomic, debug, func, gpu};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Code, Effects, Ident, Op, Result, SymbolTable, Traits, Type, Value, pass};
use rustc_hash::{FxHashMap, FxHashSet};

use super::copies::{Copies, Globals, Targets};
use super::is_own_memory;
use crate::analysis::{Address, derived_pointer};

/// Keeps kernels from reading the objects of the host that a front end has declared, and from exchanging with the host
/// a reference whose address is made up.
///
/// An op that surely does so becomes `debug.unsupported`, and one that may do so gets an assertion. It is most precise
/// after inlining and `eliminate-allocations`.
#[pass("guard-host-objects", on = Module)]
pub struct GuardHostObjects {
    /// Leave accesses as they are, for a device that catches the bad ones itself.
    pub only_exchanges: bool,
}

impl Pass for GuardHostObjects {
    fn run(&self, module: &mut Body, cx: &PassContext) -> Result<()> {
        let Some(interned) = host_objects::interned(module) else { return Ok(()) };
        let copies = Globals::of(module);
        let lost_copies = copies.lost(module);
        let copy_test =
            (!lost_copies.is_empty()).then(|| SymbolTable::of(module).fresh_name(module, "kopt.is_in_copy"));
        let shares_own = module.bodies().any(|(_, ir)| ir.walk().any(|op| shares_own_object(ir, op)));
        let mut objects = Objects { interned, lost: Vec::new(), copies, copy_test, shares_own };
        let is_lost = |kind| {
            module.bodies().any(|(_, ir)| objects.holding(ir, kind).iter().any(|&it| leaves_sight(ir, it)))
        };
        objects.lost = Kind::ALL.into_iter().filter(|&kind| is_lost(kind)).collect();
        let have_tests = cx.for_each_body(module, &module.functions(), |ir, cx| {
            let module = cx.scope().expect("a function is in a module").module;
            let mut verdicts = Flow::new(ir, &objects).verdicts(module, self.only_exchanges);
            // A check may be of the result of an op that a refusal replaces.
            verdicts.sort_by_key(|(_, verdict)| matches!(verdict, Verdict::Refuse { .. }));
            let has_test =
                verdicts.iter().any(|(_, verdict)| matches!(verdict, Verdict::CheckAnyWrite { .. }));
            for (op, verdict) in verdicts {
                verdict.apply(&mut Builder::before(ir, op), op, &objects);
            }
            Ok(has_test)
        })?;
        if let Some(symbol) = copy_test
            && have_tests.contains(&true)
        {
            objects.copies.define_test(module, symbol, &lost_copies);
        }
        Ok(())
    }
}

/// What a literal address may stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// An object that has the host's own address.
    Interned,
    /// An object that has contents.
    WithContents,
    /// Any object that has a made-up address.
    MadeUp,
}

impl Kind {
    const ALL: [Self; 3] = [Self::Interned, Self::WithContents, Self::MadeUp];
}

/// The host's objects in one module.
struct Objects {
    interned: Vec<u64>,
    /// The kinds that some function stores, passes or returns. Any pointer of unknown origin may be one of those.
    lost: Vec<Kind>,
    copies: Globals,
    /// If a pointer of unknown origin may lead into a copy: the function that says whether it does.
    copy_test: Option<Ident>,
    /// Whether a buffer may also hold objects that a kernel has made.
    shares_own: bool,
}

impl Objects {
    fn is(&self, kind: Kind, address: u64) -> bool {
        match kind {
            Kind::Interned => self.interned.binary_search(&address).is_ok(),
            Kind::WithContents => (FIRST_WITH_CONTENTS..END).contains(&address),
            Kind::MadeUp => (1..END).contains(&address),
        }
    }

    /// The values of `ir` that are visibly made of a literal of `kind`.
    fn holding(&self, ir: &Body, kind: Kind) -> FxHashSet<Value> {
        derived_from(ir, |value| literal(ir, value).is_some_and(|address| self.is(kind, address)))
    }

    /// Builds whether `ptr` is an object of `kind`.
    fn test(&self, b: &mut Builder, kind: Kind, ptr: Value) -> Value {
        let address = mem::ToInt::build(b, ptr);
        let start = match kind {
            Kind::WithContents => FIRST_WITH_CONTENTS,
            Kind::MadeUp => 1,
            Kind::Interned => {
                let never = b.bool(false);
                return self.interned.iter().fold(never, |so_far, &known| {
                    let is_same = b.cmpi(IntPredicate::Eq, address, known.cast_signed());
                    b.ori(so_far, is_same)
                });
            }
        };
        let distance = b.subi(address, start.cast_signed());
        b.cmpi(IntPredicate::Ult, distance, (END - start).cast_signed())
    }
}

fn literal(ir: &Body, value: Value) -> Option<u64> {
    ir.def::<mem::Constant>(value).map(|constant| constant.address(ir))
}

fn generic_pointers(ir: &Body) -> impl Iterator<Item = Value> {
    let args =
        ir.all_regions().into_iter().flat_map(|region| ir.blocks(region)).flat_map(|block| ir.args(block));
    args.copied()
        .chain(ir.walk().flat_map(|op| ir.results(op)))
        .filter(|&it| Space::of(ir, it) == Some(Space::Generic))
}

/// The generic pointers for which `is_seed` holds, and all that are offsets of those or choices among them.
fn derived_from(ir: &Body, is_seed: impl Fn(Value) -> bool) -> FxHashSet<Value> {
    let mut pending: Vec<_> = generic_pointers(ir).filter(|&value| is_seed(value)).collect();
    let mut found = FxHashSet::default();
    while let Some(value) = pending.pop() {
        if found.insert(value) {
            pending.extend(ir.uses(value).filter_map(|operand| derived_pointer(ir, operand)));
        }
    }
    found
}

/// Whether `value` is stored, passed or returned.
pub(super) fn leaves_sight(ir: &Body, value: Value) -> bool {
    ir.users(value).any(|user| {
        stored(ir, user).is_some_and(|(it, _)| it == value)
            || ir.has(user, Traits::CALL)
            || ir.is::<func::Return>(user)
    })
}

/// The value that `op` writes to memory, and where.
fn stored(ir: &Body, op: Op) -> Option<(Value, Value)> {
    let plain = ir.cast(op).map(|it: mem::Store| (it.value(ir), it.ptr(ir)));
    plain.or_else(|| ir.cast(op).map(|it: atomic::Store| (it.value(ir), it.ptr(ir))))
}

/// Whether `op` may leave an object of the device where the host passes its own.
fn shares_own_object(ir: &Body, op: Op) -> bool {
    stored(ir, op).is_some_and(|(value, ptr)| {
        let value = ir.def::<mem::ToInt>(value).map_or(value, |number| number.ptr(ir));
        Space::of(ir, value) == Some(Space::Generic)
            && literal(ir, value).is_none()
            && is_shared_with_host(ir, ptr)
    })
}

/// The pointers through which `op` has one of `effects`.
fn accessed(ir: &Body, op: Op, effects: Effects) -> impl Iterator<Item = Value> {
    let groups = ir.op_def(op).operands.iter().enumerate();
    let groups = groups.filter(move |(_, group)| group.effects.intersects(effects));
    groups.flat_map(move |(position, _)| ir.operand_group(op, position)).copied()
}

/// Where the pointers of one function may come from.
struct Flow<'a> {
    ir: &'a Body,
    objects: &'a Objects,
    /// Those that are visibly made of a literal, for each [`Kind`].
    holding: [FxHashSet<Value>; 3],
    /// Those that may be no literal.
    ordinary: FxHashSet<Value>,
    /// Those that may come from memory or from another function.
    unknown: FxHashSet<Value>,
    /// Those that the host may have passed.
    passed: FxHashSet<Value>,
    /// Those that may be an object of the device.
    own: FxHashSet<Value>,
    copies: Copies,
}

/// What becomes of an op.
enum Verdict {
    Refuse {
        message: String,
        help: &'static str,
    },
    /// An exception if the pointer is an object of the kind.
    Check {
        ptr: Value,
        kind: Kind,
        message: &'static str,
    },
    /// An exception if the pointer is in one of these copies.
    CheckWrite {
        ptr: Value,
        copies: Vec<Ident>,
    },
    /// The same for those that the function `test` knows.
    CheckAnyWrite {
        ptr: Value,
        test: Ident,
    },
    /// An exception if the op is reached.
    Throw(&'static str),
}

const READS_HOST: &str = "the kernel reads an object that is in the memory of the host";
const WRITES_COPY: &str = "the kernel changes a constant object, of which the device has only a copy";
const ASKS_TYPE: &str = "the kernel asks for the type of an object that only the host knows";
const EXCHANGES: &str = "the kernel exchanges a type, a singleton or a constant object with the host, whose address for it is not known";

impl<'a> Flow<'a> {
    fn new(ir: &'a Body, objects: &'a Objects) -> Self {
        let is_kernel = gpu::is_kernel(ir, ir.root());
        let is_param = |value| ir.entry_position(value).is_some();
        let is_fetched =
            |value| ir.defining_op(value).is_some_and(|op| ir.effects(op).contains(Effects::READ));
        let is_derived = |value| match ir.defining_op(value) {
            Some(op) => {
                ir.operands(op).iter().any(|&operand| Space::of(ir, operand) == Some(Space::Generic))
                    && !is_fetched(value)
            }
            None => !is_param(value),
        };
        let copies = Copies::of(ir, &objects.copies);
        let is_passed = |value| match ir.def::<mem::Load>(value) {
            Some(load) => is_shared_with_host(ir, load.ptr(ir)) && !copies.may_hold(load.ptr(ir)),
            None => is_kernel && is_param(value),
        };
        Self {
            ir,
            objects,
            holding: Kind::ALL.map(|kind| objects.holding(ir, kind)),
            ordinary: derived_from(ir, |value| !is_derived(value) && literal(ir, value).is_none()),
            unknown: derived_from(ir, |value| (is_fetched(value) || is_param(value)) && !is_passed(value)),
            passed: derived_from(ir, is_passed),
            own: derived_from(ir, |value| {
                let is_in_buffer = |load: mem::Load| Address::of(ir, load.ptr(ir)).space != Space::Param;
                match is_passed(value) {
                    true => objects.shares_own && ir.def::<mem::Load>(value).is_some_and(is_in_buffer),
                    false => !is_derived(value) && literal(ir, value).is_none(),
                }
            }),
            copies,
        }
    }

    fn may_be(&self, kind: Kind, ptr: Value) -> bool {
        self.holding[kind as usize].contains(&ptr)
            || self.objects.lost.contains(&kind) && self.unknown.contains(&ptr)
    }

    fn must_be(&self, kind: Kind, ptr: Value) -> bool {
        self.holding[kind as usize].contains(&ptr) && !self.ordinary.contains(&ptr)
    }

    fn verdicts(&self, module: &Body, only_exchanges: bool) -> Vec<(Op, Verdict)> {
        let kept = self.kept_in_own_memory();
        let mut verdicts = Vec::new();
        for op in self.ir.walk() {
            let mut found = Vec::from_iter(self.exchange(op));
            if !only_exchanges {
                let pointers = accessed(self.ir, op, Effects::READ | Effects::WRITE);
                found.extend(pointers.flat_map(|ptr| self.access(ptr, &kept, module)));
                found.extend(accessed(self.ir, op, Effects::WRITE).flat_map(|ptr| self.write(ptr)));
                found.extend(self.header_read(op));
            }
            // A refusal takes the place of the op.
            if let Some(position) = found.iter().position(|verdict| matches!(verdict, Verdict::Refuse { .. }))
            {
                found = vec![found.swap_remove(position)];
            }
            verdicts.extend(found.into_iter().map(|verdict| (op, verdict)));
        }
        verdicts
    }

    fn access(&self, ptr: Value, kept: &FxHashMap<Value, u64>, module: &Body) -> Vec<Verdict> {
        let Address { object, base, offset, .. } = Address::of(self.ir, ptr);
        let refusal = |what: &str| Verdict::Refuse {
            message: format!("the kernel accesses host memory: {what}"),
            help: "pass the data as an argument, or have the front end hand over its constant objects",
        };
        if base == object && offset < 0 {
            // The code that reads a header knows that a literal has none.
            Vec::new()
        } else if self.must_be(Kind::Interned, object) {
            vec![refusal("the contents of a symbol, such as its hash or its name")]
        } else if let Some(&address) = kept.get(&object) {
            vec![refusal(host_objects::description(module, address).unwrap_or("a constant object"))]
        } else {
            let kinds =
                [Kind::Interned, Kind::WithContents].into_iter().filter(|&kind| self.may_be(kind, object));
            kinds.map(|kind| Verdict::Check { ptr: object, kind, message: READS_HOST }).collect()
        }
    }

    fn write(&self, ptr: Value) -> Vec<Verdict> {
        match self.copies.targets(self.ir, ptr) {
            Targets::Among(names) => {
                let mut checks = Vec::new();
                if !names.is_empty() {
                    checks.push(Verdict::CheckWrite { ptr, copies: names.into_iter().collect() });
                }
                if self.unknown.contains(&Address::of(self.ir, ptr).object) {
                    checks.extend(self.objects.copy_test.map(|test| Verdict::CheckAnyWrite { ptr, test }));
                }
                checks
            }
            Targets::Unchecked => vec![Verdict::Refuse {
                message: WRITES_COPY.to_owned(),
                help: "pass the data to the kernel as an argument, or change a `copy` of it",
            }],
        }
    }

    /// The front end has already told apart all the literals that it knows.
    fn header_read(&self, op: Op) -> Option<Verdict> {
        let load = self.ir.cast::<mem::Load>(op)?;
        let object = Address::of(self.ir, load.ptr(self.ir)).object;
        let is_header = || load.alias_type(self.ir) == Some(host_objects::header_type(self.ir));
        if !self.passed.contains(&object) || !is_header() {
            None
        } else if !self.own.contains(&object) {
            Some(Verdict::Throw(ASKS_TYPE))
        } else if self.objects.shares_own {
            None
        } else {
            let help = "keep what the host passes apart from the objects that the kernel makes";
            Some(Verdict::Refuse { message: ASKS_TYPE.to_owned(), help })
        }
    }

    fn exchange(&self, op: Op) -> Option<Verdict> {
        let refusal = || Verdict::Refuse {
            message: EXCHANGES.to_owned(),
            help: "pass a number or a symbol in its place",
        };
        if let Some(compare) = self.ir.cast::<mem::Compare>(op) {
            let sides = [compare.lhs(self.ir), compare.rhs(self.ir)];
            let is_foreign = |side| self.passed.contains(&side) && !self.may_be(Kind::MadeUp, side);
            let is_moved = |side| {
                self.holding[Kind::MadeUp as usize].contains(&side) || self.copies.is_start(self.ir, side)
            };
            let is_mixed = |[x, y]: [Value; 2]| is_foreign(x) && is_moved(y);
            let is_equality = matches!(compare.predicate(self.ir), IntPredicate::Eq | IntPredicate::Ne);
            return (is_equality && (is_mixed(sides) || is_mixed([sides[1], sides[0]]))).then(refusal);
        }
        let (value, _) = stored(self.ir, op).filter(|&(_, ptr)| is_shared_with_host(self.ir, ptr))?;
        if self.must_be(Kind::MadeUp, value) && !self.may_be(Kind::Interned, value)
            || self.copies.is_start(self.ir, value)
        {
            return Some(refusal());
        }
        self.may_be(Kind::MadeUp, value).then_some(Verdict::Check {
            ptr: value,
            kind: Kind::MadeUp,
            message: EXCHANGES,
        })
    }

    /// The pointers that may be an object with contents, with its address, because they are loaded from where the
    /// function has stored one in its own memory.
    fn kept_in_own_memory(&self) -> FxHashMap<Value, u64> {
        let ir = self.ir;
        let place = |ptr| {
            let Address { object, base, offset, .. } = Address::of(ir, ptr);
            is_own_memory(ir, object).then_some((object, (base == object).then_some(offset)))
        };
        // For each object: what is at a constant offset, and under `None`, what is anywhere in it.
        let mut cells = FxHashMap::default();
        for (value, ptr) in ir.walk().filter_map(|op| stored(ir, op)) {
            if let Some(address) =
                literal(ir, value).filter(|&address| self.objects.is(Kind::WithContents, address))
                && let Some((object, offset)) = place(ptr)
            {
                cells.extend([((object, offset), address), ((object, None), address)]);
            }
        }
        let loaded = |load: mem::Load| Some((load.result(ir), *cells.get(&place(load.ptr(ir))?)?));
        ir.find_all::<mem::Load>().into_iter().filter_map(loaded).collect()
    }
}

/// Whether `ptr` points into a buffer or a parameter of a kernel.
fn is_shared_with_host(ir: &Body, ptr: Value) -> bool {
    let address = Address::of(ir, ptr);
    let is_parameter = ir.entry_position(address.object).is_some() && gpu::is_kernel(ir, ir.root());
    is_parameter || address.space == Space::Global && !address.is_named(ir)
}

impl Verdict {
    fn apply(self, b: &mut Builder, op: Op, objects: &Objects) {
        match self {
            Self::Refuse { message, help } => {
                let types = b.result_types(op);
                let results = debug::unsupported(b, Code::HostAddress, &message, Some(help), &types);
                b.replace(op, &results);
            }
            Self::Check { ptr, kind, message } => {
                let is_object = objects.test(b, kind, ptr);
                throw_if(b, is_object, message);
            }
            Self::CheckWrite { ptr, copies } => {
                let address = mem::ToInt::build(b, ptr);
                let is_inside = objects.copies.contain(b, &copies, address);
                throw_if(b, is_inside, WRITES_COPY);
            }
            Self::CheckAnyWrite { ptr, test } => {
                let address = mem::ToInt::build(b, ptr);
                let call = *func::Call::create(b, test, &[address], &[Type::I1]);
                b.mark_not_convergent(call);
                let is_inside = b.result(call);
                throw_if(b, is_inside, WRITES_COPY);
            }
            Self::Throw(message) => debug::raise(b, EXCEPTION, message),
        }
    }
}

const EXCEPTION: &str = "host-memory";

fn throw_if(b: &mut Builder, is_wrong: Value, message: &str) {
    let is_right = b.not(is_wrong);
    let [kind, message] = [EXCEPTION, message].map(|text| b.ident(text));
    debug::Assert::build(b, is_right, kind, message);
}
