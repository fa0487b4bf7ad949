//! Finds which memory each generic pointer points into.
//!
//! A pointer's space follows from where it starts: a cast, a kernel's parameter, or a pointer among the
//! bytes of a by-value parameter, since the host can only pass addresses of global memory. It flows through
//! offsets, selects and block arguments. Null joins only global pointers: no object is at the generic null,
//! but a target may put one at the 0 of another space, as CUDA does in workgroup memory.

use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, arith, gpu, ub};
use kopt_ir::pass::{Pass, PassContext};
use kopt_ir::{Body, Builder, Effects, Op, Result, Traits, Use, Value, pass};
use rustc_hash::FxHashMap;

use crate::analysis::dataflow::{Dataflow, Facts, solve};

/// Gives each generic pointer that can only point into one kind of memory that space, and makes accesses use
/// it. Signatures stay as they are, so the pass finds most after inlining.
#[pass("infer-address-spaces", on = Functions)]
pub struct InferAddressSpaces {}

/// `None` is a pointer that is never dereferenced, such as poison.
type Fact = Option<Space>;

struct Spaces;

impl Dataflow for Spaces {
    type Fact = Fact;

    fn unknown(&self, ir: &Body, value: Value) -> Fact {
        match Space::of(ir, value) {
            Some(Space::Generic) if is_kernel_param(ir, value) => Some(Space::Global),
            space => space.or(Some(Space::Generic)),
        }
    }

    fn join(&self, first: Fact, second: Fact) -> Fact {
        first
            .zip(second)
            .map(|(first, second)| if first == second { first } else { Space::Generic })
            .or(first)
            .or(second)
    }

    fn transfer(&self, ir: &Body, op: Op, facts: &Facts<Fact>, results: &mut Vec<Fact>) {
        if ir.results(op).len() != 1 || Space::of(ir, ir.result(op)) != Some(Space::Generic) {
            return;
        }
        let of = |position: usize| facts[ir.operands(op)[position]].flatten();
        let is_null = ir.cast::<mem::Constant>(op).is_some_and(|constant| constant.address(ir) == 0);
        results.push(match () {
            () if ir.is::<mem::Offset>(op) || ir.is::<mem::Cast>(op) => of(0),
            () if ir.is::<arith::Select>(op) => self.join(of(1), of(2)),
            () if ir.is::<ub::Poison>(op) || ir.is::<mem::Undef>(op) => None,
            () if ir.is::<mem::Load>(op) => {
                of(0).map(|space| if space == Space::Param { Space::Global } else { Space::Generic })
            }
            () if is_null
                || ir.cast::<mem::FromInt>(op).is_some_and(|made| is_from_host(ir, made.address(ir))) =>
            {
                Some(Space::Global)
            }
            () => Some(Space::Generic),
        });
    }
}

fn is_kernel_param(ir: &Body, value: Value) -> bool {
    ir.entry_position(value).is_some() && gpu::is_kernel(ir, ir.root())
}

/// Whether `address` is a number that the launch passed, perhaps plus a constant or a scaled index.
fn is_from_host(ir: &Body, address: Value) -> bool {
    let is_passed = |value| {
        is_kernel_param(ir, value)
            || ir
                .def::<mem::Load>(value)
                .is_some_and(|load| Space::of(ir, load.ptr(ir)) == Some(Space::Param))
    };
    let is_offset = |value| {
        ir.constant(value).is_some()
            || ir.def::<arith::MulI>(value).is_some()
            || ir.def::<arith::ShLI>(value).is_some()
    };
    let sum = ir.def::<arith::AddI>(address).map(|sum| [sum.lhs(ir), sum.rhs(ir)]);
    is_passed(address)
        || sum.is_some_and(|[lhs, rhs]| is_passed(lhs) && is_offset(rhs) || is_passed(rhs) && is_offset(lhs))
}

impl Pass for InferAddressSpaces {
    fn run(&self, ir: &mut Body, cx: &PassContext) -> Result<()> {
        let is_generic = |ir: &Body, value| Space::of(ir, value) == Some(Space::Generic);
        if !ir.walk().any(|op| ir.operands(op).iter().any(|&operand| is_generic(ir, operand))) {
            return Ok(());
        }
        ir.erase_unreachable_blocks();
        let facts = solve(ir, &Spaces);
        let space_of = |value: Value| facts[value].flatten().filter(|&space| space != Space::Generic);
        let blocks: Vec<_> = ir.all_regions().into_iter().flat_map(|region| ir.blocks(region)).collect();
        let args =
            blocks.iter().filter(|&&block| !ir.is_entry(block)).flat_map(|&block| ir.args(block)).copied();
        let passes_on = |op: &Op| ir.is::<mem::Offset>(*op) || ir.is::<arith::Select>(*op);
        let values = args.chain(ir.walk().filter(passes_on).map(|op| ir.result(op)));
        let inferred: Vec<_> = values
            .filter(|&value| is_generic(ir, value))
            .filter_map(|value| Some((value, space_of(value)?)))
            .collect();

        // The operands that must take a pointer of some space: what each inferred value is made of, and addresses.
        let mut wanted: Vec<(Use, Space)> = Vec::new();
        let spaces: FxHashMap<_, _> = inferred.iter().copied().collect();
        for op in ir.walk() {
            for used in ir.operand_uses(op).iter().filter(|&used| is_generic(ir, ir.used_value(used))) {
                let made = ir.receiving_arg(used).or_else(|| passes_on(&op).then(|| ir.result(op)));
                let space = made.map_or_else(
                    || space_of(ir.used_value(used)).filter(|&space| may_narrow(ir, used, space)),
                    |made| spaces.get(&made).copied(),
                );
                wanted.extend(space.map(|space| (used, space)));
            }
        }
        for &(value, space) in &inferred {
            ir.set_type(value, space.ptr(cx));
            let view = cast_at_definition(ir, value, Space::Generic);
            ir.replace_uses_if(value, view, |ir, used| ir.defining_op(view) != Some(ir.user(used)));
        }
        let mut narrowed = FxHashMap::default();
        for (used, space) in wanted {
            let value = ir.used_value(used);
            let narrow = *narrowed.entry((value, space)).or_insert_with(|| narrow(ir, value, space));
            ir.set_use(used, narrow);
        }
        for cast in ir.find_all::<mem::Cast>().into_iter().rev() {
            if ir.is_dead(*cast) {
                ir.erase(*cast);
            }
        }
        cx.count("inferred pointers", inferred.len());
        Ok(())
    }
}

/// Whether the operand `used` is the address of an access that memory of `space` allows. A write to read-only memory
/// never runs, but has to stay one that targets can emit.
fn may_narrow(ir: &Body, used: Use, space: Space) -> bool {
    let def = ir.op_def(ir.user(used));
    let effects = def.operands.get(ir.use_position(used)).map_or(Effects::empty(), |operand| operand.effects);
    let is_writable = !matches!(space, Space::Param | Space::Constant);
    !def.traits.contains(Traits::CALL)
        && (effects == Effects::READ || effects.contains(Effects::WRITE) && is_writable)
}

fn cast_at_definition(ir: &mut Body, value: Value, space: Space) -> Value {
    let point = ir.after_value(value);
    let loc = ir.value_loc(value);
    Builder::new(ir, point, loc).cast_ptr(value, space)
}

/// The generic pointer `value`, which points into `space` if anywhere, as a pointer of that space.
fn narrow(ir: &mut Body, value: Value, space: Space) -> Value {
    let inner = mem::without_cast(ir, value);
    if Space::of(ir, inner) == Some(space) { inner } else { cast_at_definition(ir, value, space) }
}
