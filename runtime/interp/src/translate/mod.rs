//! Translating the IR to [register code](crate::code), once for each function.
//!
//! This module walks the function and offers the steps; each op chooses its own through [`Interpret`]. An op that
//! has no meaning here becomes an instruction that says so, which matters only if it is reached.

mod collective;
mod control;
mod declared;
mod emit;
mod float;
mod int;
mod link;
mod listing;
mod memory;
mod memref;
mod order;

use kopt_dialects::memref::Alloca;
use kopt_dialects::{func, gpu, mem};
use kopt_ir::{Block, Body, Ident, Loc, Op, Region, Traits, Type, TypeKind, Value};
use rustc_hash::FxHashMap;

pub use self::collective::{Exchange, Group};
pub(crate) use self::emit::registers;
pub(crate) use self::link::Linker;
pub(crate) use self::listing::Label;
use self::listing::Listing;
pub use self::memory::Access;
pub(crate) use self::memref::{View, element_size, is_in_workgroup};
use crate::code::{Memory, Regs, Stop};
use crate::{DIALECT_TYPE_BITS, Interpret};

/// The most bits in one value.
const MAX_VALUE_BITS: u64 = 1 << 22;

/// The interpreter has no meaning for an op with these types or attributes. A kernel that reaches it is refused.
#[derive(Clone, Copy, Debug)]
pub struct Unsupported;

/// The outcome of translating.
pub type Translated<T = ()> = Result<T, Unsupported>;

/// What is left to translate. Regions nest without the host's stack.
enum Task<'l, 'a> {
    Block(Block),
    /// This op and those after it.
    Ops(Op),
    Place(Label),
    /// More of the op that was being translated when this was pushed.
    Rest(Op, Step<'l, 'a>),
}

type Step<'l, 'a> = Box<dyn FnOnce(&mut Translator<'l, 'a>) -> Translated + 'l>;

/// Collects the steps that a work-item takes in one function. Each method adds some, and gives the [`Regs`] of their
/// result.
///
/// | to | use |
/// |---|---|
/// | read operands and set results | [`regs`](Self::regs), [`define`](Self::define), [`lanewise`](Self::lanewise) |
/// | compute | [`number`](Self::number), [`int`](Self::int), [`float`](Self::float), [`compare`](Self::compare), [`select`](Self::select), [`resize`](Self::resize), [`gather`](Self::gather), or any Rust function with [`compute`](Self::compute) |
/// | touch memory | [`element_address`](Self::element_address), [`load`](Self::load), [`store`](Self::store), [`update`](Self::update), [`fence`](Self::fence) |
/// | work with other work-items | [`lane_id`](Self::lane_id), [`exchange`](Self::exchange), [`receive`](Self::receive), [`barrier`](Self::barrier) |
/// | report undefined behaviour | [`poison_unless`](Self::poison_unless), [`fault_unless`](Self::fault_unless) |
///
/// Operands are scalars, unless a method says otherwise. An address is a number of 64 bits.
pub struct Translator<'l, 'a> {
    pub(crate) linker: &'l mut Linker<'a>,
    /// The symbol table that the function is in.
    module: &'a Body,
    pub(crate) ir: &'a Body,
    out: Listing<'a>,
    op: Op,
    tasks: Vec<Task<'l, 'a>>,
    values: FxHashMap<Value, Regs>,
    blocks: FxHashMap<Block, Label>,
    /// Where a region's results go, and then control.
    exits: FxHashMap<Region, (Vec<Regs>, Label)>,
    /// Whether the function makes stack buffers that end with a region.
    has_scoped_buffers: bool,
}

impl<'l, 'a> Translator<'l, 'a> {
    /// The code of the function `ir`, and how many registers its arguments take.
    fn function(linker: &'l mut Linker<'a>, module: &'a Body, ir: &'a Body) -> (Listing<'a>, u32) {
        let op = ir.root();
        let mut this = Self {
            linker,
            module,
            ir,
            out: Listing::new(ir.loc(op)),
            op,
            tasks: Vec::new(),
            values: FxHashMap::default(),
            blocks: FxHashMap::default(),
            exits: FxHashMap::default(),
            has_scoped_buffers: ir.walk().any(|op| ir.is::<Alloca>(op)),
        };
        let parameters: Translated<Vec<_>> =
            ir.signature(op).inputs.iter().map(|&ty| this.fresh_of(ty)).collect();
        let arguments = this.out.registers;
        this.attempt(op, |this| this.prologue(&parameters?));
        while let Some(task) = this.tasks.pop() {
            match task {
                Task::Block(block) => {
                    let label = this.block_label(block);
                    this.place(label);
                    this.tasks.extend(ir.first_op(block).map(Task::Ops));
                }
                Task::Ops(op) => {
                    this.tasks.extend(ir.next_op(op).map(Task::Ops));
                    this.attempt(op, |this| this.translate(op));
                }
                Task::Place(label) => this.place(label),
                Task::Rest(op, step) => this.attempt(op, step),
            }
        }
        this.stop(Stop::Fault("control runs off the end of a function".to_owned()));
        (this.out, arguments)
    }

    fn attempt(&mut self, op: Op, step: impl FnOnce(&mut Self) -> Translated) {
        self.op = op;
        self.out.loc = self.ir.loc(op);
        let start = self.out.insts.len();
        if step(self).is_err() {
            // In place of the op's first instruction, since the rest may be incomplete.
            self.stop(Stop::Unsupported(format!("the interpreter cannot run this `{}`", self.ir.name(op))));
            let last = self.out.insts.len() - 1;
            self.out.insts.swap(start, last);
        }
    }

    /// Leaves `step` for after all the tasks that are pushed later.
    pub(crate) fn then(&mut self, step: impl FnOnce(&mut Self) -> Translated + 'l) {
        self.tasks.push(Task::Rest(self.op, Box::new(step)));
    }

    fn prologue(&mut self, parameters: &[Regs]) -> Translated {
        let ir = self.ir;
        let name = ir.symbol_name(self.op).map_or("", |name| name.as_str(ir));
        if !ir.registry().implements::<dyn Interpret>(func::Return::DEF) {
            let message = "the module's registry lacks the interpreter: add `kopt::interp::register` to it";
            self.stop(Stop::Unsupported(message.to_owned()));
            return Ok(());
        }
        let Some(entry) = ir.entry() else {
            self.stop(Stop::Unsupported(format!(
                "the kernel calls `{name}`, which is declared but not defined"
            )));
            return Ok(());
        };
        ir.args(entry).iter().zip(parameters).for_each(|(&argument, &regs)| self.define(argument, regs));
        if let Some(function) = ir.cast::<gpu::Func>(self.op) {
            let [workgroup, private] = function.attributions(ir);
            for (position, &buffer) in workgroup.iter().enumerate() {
                self.define_in_workgroup(buffer, format!("workgroup buffer {position} of `{name}`"))?;
            }
            for (position, &buffer) in private.iter().enumerate() {
                let text = format!("private buffer {position} of `{name}`");
                self.allocate_memref(buffer, &[], &[], Memory::Stack, &text)?;
            }
        }
        self.allocate_stack_slots();
        self.tasks.extend(self.block_order(ir.root_region()).into_iter().rev().map(Task::Block));
        Ok(())
    }

    /// Each `mem.alloca` is one stack slot for the whole call, wherever it stands.
    fn allocate_stack_slots(&mut self) {
        let ir = self.ir;
        let start = self.out.loc;
        for slot in ir.find_all::<mem::Alloca>() {
            self.out.loc = ir.loc(*slot);
            let size = self.number(64, slot.size(ir) as i64);
            let address = self.allocate(size, Memory::Stack, "a stack slot");
            self.define(slot.result(ir), address);
        }
        self.out.loc = start;
    }

    /// [`can_interpret`](crate::can_interpret) lists the same cases.
    fn translate(&mut self, op: Op) -> Translated {
        let ir = self.ir;
        if let Some(op) = ir.interface::<dyn Interpret>(op) {
            op.interpret(ir, self)
        } else if ir.has(op, Traits::RETURN) {
            let values = self.all_regs(ir.operands(op))?;
            self.leave_region(&values)
        } else {
            self.as_declared()
        }
    }

    /// Where the op came from.
    pub(crate) fn loc(&self) -> Loc {
        self.out.loc
    }

    /// The lanes and width of the registers of a `ty`.
    pub(crate) fn shape(&self, ty: Type) -> Translated<(u32, u32)> {
        shape(self.ir, ty).ok_or(Unsupported)
    }

    /// The registers that hold `value`.
    pub fn regs(&mut self, value: Value) -> Translated<Regs> {
        if let Some(&regs) = self.values.get(&value) {
            return Ok(regs);
        }
        let regs = self.fresh_of(self.ir.ty(value))?;
        self.values.insert(value, regs);
        Ok(regs)
    }

    /// The registers of each of `values`.
    pub fn all_regs(&mut self, values: &[Value]) -> Translated<Vec<Regs>> {
        values.iter().map(|&value| self.regs(value)).collect()
    }

    /// The registers of the op's results, for steps that assign to them.
    pub(crate) fn result_regs(&mut self) -> Translated<Vec<Regs>> {
        self.all_regs(&self.ir.results(self.op).to_vec())
    }

    /// Says that the op's result `value` is in `regs`.
    ///
    /// If `regs` has another shape than the type, its lanes are read as one number from the lowest bits up, which is
    /// extended with zeros or truncated. So a value of an outside dialect's type can be made of parts.
    pub fn define(&mut self, value: Value, regs: Regs) {
        let regs = match self.shape(self.ir.ty(value)) {
            Ok((lanes, width)) if (lanes, width) != (regs.lanes, regs.width) => {
                let whole = self.join(regs);
                let sized = self.resize(whole, lanes * width, false);
                self.regroup(sized, width)
            }
            _ => regs,
        };
        // Sharing registers is safe: whatever writes them again also passes the definition before any use.
        let own = *self.values.entry(value).or_insert(regs);
        self.assign(&[own], &[regs]);
    }

    /// Defines the op's results lane by lane. `lane` is given that lane of each operand, or a scalar operand itself.
    /// Where it is [`Unsupported`], the op's fold is used if it has one.
    pub fn lanewise<const OPERANDS: usize, const RESULTS: usize>(
        &mut self,
        mut lane: impl FnMut(&mut Self, [Regs; OPERANDS]) -> Translated<[Regs; RESULTS]>,
    ) -> Translated {
        let ir = self.ir;
        let results = ir.results(self.op);
        let operands: [Regs; OPERANDS] =
            self.all_regs(ir.operands(self.op))?.try_into().or(Err(Unsupported))?;
        if RESULTS == 0 || results.len() != RESULTS {
            return Err(Unsupported);
        }
        let (lanes, _) = self.shape(ir.ty(results.at(0)))?;
        let by_lane = (0..lanes).map(|index| lane(self, operands.map(|operand| operand.lane(index))));
        let Ok(by_lane) = by_lane.collect::<Translated<Vec<_>>>() else { return self.as_declared() };
        for (index, result) in results.iter().enumerate() {
            let regs = self.gather(&by_lane.iter().map(|outputs| outputs[index]).collect::<Vec<_>>());
            self.define(result, regs);
        }
        Ok(())
    }

    /// What the symbol `name` refers to, and the module that holds it.
    pub(crate) fn symbol(&mut self, name: Ident) -> Translated<(&'a Body, Op)> {
        self.linker.lookup(self.module, &[name]).ok_or(Unsupported)
    }
}

/// The lanes and width of the registers of a `ty`.
pub(crate) fn shape(ir: &Body, ty: Type) -> Option<(u32, u32)> {
    let (lanes, width) = match ty.kind(ir) {
        TypeKind::Vector(vector) if vector.scalable == 0 => {
            (ty.element_count(ir)?, vector.element.scalar_width()?)
        }
        TypeKind::MemRef(memref) => (2 + 2 * memref.shape.as_ref()?.len() as u64, 64),
        TypeKind::Complex(part) => (2, part.scalar_width()?),
        TypeKind::Function(_) => (1, 64),
        TypeKind::Dialect(_) if mem::Space::of_type(ir, ty).is_some() => (1, 64),
        TypeKind::Dialect(_) => (1, DIALECT_TYPE_BITS),
        _ => (1, ty.scalar_width()?),
    };
    (1..=MAX_VALUE_BITS).contains(&lanes.checked_mul(width.into())?).then_some((lanes as u32, width))
}
