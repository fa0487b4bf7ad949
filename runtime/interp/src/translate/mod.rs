//! Translating the IR to [register code](crate::code), once for each function.
//!
//! Ops are told apart by their names and read through their declarations, as the generic form shows them.
//! An op that has no semantics here becomes an instruction that says so, which matters only if it is reached.

mod control;
mod emit;
mod gpu;
mod link;
mod memref;
mod middle;
mod num;
mod order;
mod scalar;
mod vector;

use kopt_dialects::gpu::WORKGROUP_ATTRIBUTIONS;
use kopt_dialects::memref::Alloca;
use kopt_ir::{Block, Body, DYNAMIC, Op, PropertyKind, Region, Traits, Type, TypeKind, Value};
use rustc_hash::FxHashMap;

use self::emit::{Emitter, Label};
pub(crate) use self::link::Linker;
use crate::DIALECT_TYPE_BITS;
use crate::code::{Inst, Memory, Padding, Run, Stop};
use crate::float::Format;

/// The most bits in one value.
const MAX_VALUE_BITS: u64 = 1 << 22;

/// The interpreter has no semantics for an op, or for these types or attributes of it.
struct Unsupported;

type Translated = Result<(), Unsupported>;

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

/// Translates one function.
struct Translator<'l, 'a> {
    linker: &'l mut Linker<'a>,
    /// The symbol table that the function is in.
    module: &'a Body,
    ir: &'a Body,
    out: Emitter<'a>,
    op: Op,
    tasks: Vec<Task<'l, 'a>>,
    values: FxHashMap<Value, Run>,
    blocks: FxHashMap<Block, Label>,
    /// Where a region's results go, and then control.
    exits: FxHashMap<Region, (Vec<Run>, Label)>,
    /// Whether the function makes stack buffers that end with a region.
    has_scoped_buffers: bool,
}

impl<'l, 'a> Translator<'l, 'a> {
    /// The code of `function`, and how many registers its arguments take.
    fn function(linker: &'l mut Linker<'a>, module: &'a Body, ir: &'a Body) -> (Emitter<'a>, u32) {
        let op = ir.root();
        let out = Emitter::new(ir.loc(ir.root()));
        let (tasks, values, blocks, exits) = Default::default();
        let has_scoped_buffers = ir.walk().any(|op| ir.is::<Alloca>(op));
        let mut this = Self { linker, module, ir, out, op, tasks, values, blocks, exits, has_scoped_buffers };
        let inputs = ir.signature(op).inputs.iter().map(|&ty| this.shape(ty)).collect::<Result<Vec<_>, _>>();
        let parameters: Vec<_> =
            inputs.iter().flatten().map(|&(lanes, width)| this.out.fresh(lanes, width)).collect();
        let arguments = this.out.registers;
        this.attempt(op, |this| inputs.and_then(|_| this.prologue(&parameters)));
        while let Some(task) = this.tasks.pop() {
            match task {
                Task::Block(block) => {
                    let label = this.block_label(block);
                    this.out.place(label);
                    this.tasks.extend(ir.first_op(block).map(Task::Ops));
                }
                Task::Ops(op) => {
                    this.tasks.extend(ir.next_op(op).map(Task::Ops));
                    this.attempt(op, |this| this.translate(op));
                }
                Task::Place(label) => this.out.place(label),
                Task::Rest(op, step) => this.attempt(op, step),
            }
        }
        this.out.stop(Stop::Fault("control runs off the end of a function".to_owned()));
        (this.out, arguments)
    }

    fn attempt(&mut self, op: Op, step: impl FnOnce(&mut Self) -> Translated) {
        (self.op, self.out.loc) = (op, self.ir.loc(op));
        let start = self.out.insts.len();
        if step(self).is_err() {
            // In place of the op's first instruction, since the rest may be incomplete.
            self.out
                .stop(Stop::Unsupported(format!("the interpreter cannot run this `{}`", self.ir.name(op))));
            let last = self.out.insts.len() - 1;
            self.out.insts.swap(start, last);
        }
    }

    /// Leaves `step` for after all the tasks that are pushed later.
    fn then(&mut self, step: impl FnOnce(&mut Self) -> Translated + 'l) {
        self.tasks.push(Task::Rest(self.op, Box::new(step)));
    }

    fn prologue(&mut self, parameters: &[Run]) -> Translated {
        let ir = self.ir;
        let function = self.op;
        let name = ir.symbol_name(function).map_or("", |name| name.as_str(ir));
        let Some(entry) = ir.entry() else {
            self.out.stop(Stop::Unsupported(format!(
                "the kernel calls `{name}`, which is declared but not defined"
            )));
            return Ok(());
        };
        let (arguments, attributions) = ir.args(entry).split_at(parameters.len());
        arguments.iter().zip(parameters).for_each(|(&argument, &run)| self.define(argument, run));
        let in_workgroup = self.integer(function, WORKGROUP_ATTRIBUTIONS).unwrap_or(0);
        for (position, &buffer) in (0..).zip(attributions) {
            if position < in_workgroup {
                self.define_in_workgroup(buffer, format!("workgroup buffer {position} of `{name}`"))?;
            } else {
                self.allocate_memref(
                    buffer,
                    &[],
                    &[],
                    Memory::Stack,
                    &format!("private buffer {} of `{name}`", position - in_workgroup),
                )?;
            }
        }
        self.allocate_stack_slots();
        self.tasks.extend(self.block_order(ir.root_region()).into_iter().rev().map(Task::Block));
        Ok(())
    }

    fn translate(&mut self, op: Op) -> Translated {
        let ir = self.ir;
        let name = self.ir.name(op);
        if ir.has(op, Traits::UNREGISTERED) {
            return Err(Unsupported);
        }
        match name {
            "ub.poison" => {
                let (lanes, width) = self.shape(ir.ty(ir.result(op)))?;
                let poison = self.out.poison(lanes, width, "an undefined constant");
                self.define(ir.result(op), poison);
            }
            "ub.unreachable" => {
                self.out.stop(Stop::Fault("it reached code that is marked unreachable".to_owned()))
            }
            "builtin.unrealized_conversion_cast" => {
                let (from, to) = (self.runs(ir.operands(op))?, self.runs(&ir.results(op).to_vec())?);
                if emit::registers(&from).len() != emit::registers(&to).len() {
                    return Err(Unsupported);
                }
                self.out.assign(&to, &from);
            }
            "arith.constant" | "index.constant" | "index.bool.constant" => return self.constant(op),
            "index.sizeof" => {
                let bits = self.out.number(64, 64);
                self.define(ir.result(op), bits);
            }
            "func.return" | "gpu.return" | "scf.condition" | "scf.reduce" => return self.control(op, name),
            "vector.load" | "vector.store" | "gpu.dynamic_shared_memory" => return self.memref(op, name),
            _ if ir.has(op, Traits::RETURN) => {
                let values = self.runs(ir.operands(op))?;
                return self.leave_region(op, &values);
            }
            _ => {
                return match ir.op_def(op).dialect() {
                    "cf" | "func" | "scf" => self.control(op, name),
                    "memref" => self.memref(op, name),
                    "vector" => self.vector(op, name),
                    "gpu" => self.gpu(op, name),
                    "mem" => self.memory(op, name),
                    "atomic" => self.atomic(op, name),
                    "subgroup" => self.subgroup(op, name),
                    "debug" => self.debug(op, name),
                    _ => self.computation(op),
                };
            }
        }
        Ok(())
    }

    fn constant(&mut self, op: Op) -> Translated {
        let ir = self.ir;
        let result = self.ir.result(op);
        let value = ir.constant(result).ok_or(Unsupported)?;
        let mut lanes = Vec::new();
        for lane in 0..self.shape(ir.ty(result))?.0 {
            let bits = value
                .as_dense(ir)
                .map_or_else(|| value.splat_bits(ir), |dense| dense.element(ir, lane as usize));
            lanes.push(self.out.constant(&bits.ok_or(Unsupported)?));
        }
        // They were made one after another.
        self.define(result, Run { lanes: lanes.len() as u32, ..lanes[0] });
        Ok(())
    }

    /// The lanes and width of the registers of a `ty`.
    fn shape(&self, ty: Type) -> Result<(u32, u32), Unsupported> {
        shape(self.ir, ty).ok_or(Unsupported)
    }

    fn format(&self, ty: Type) -> Option<Format> {
        Format::of(ty.scalar(self.ir).float_kind()?)
    }

    /// The format of `ty`, or `None` if it is no float. Other floats must not pass for integers.
    fn format_if_float(&self, ty: Type) -> Result<Option<Format>, Unsupported> {
        ty.scalar(self.ir).float_kind().map(|kind| Format::of(kind).ok_or(Unsupported)).transpose()
    }

    fn run(&mut self, value: Value) -> Result<Run, Unsupported> {
        if let Some(&run) = self.values.get(&value) {
            return Ok(run);
        }
        let (lanes, width) = self.shape(self.ir.ty(value))?;
        Ok(*self.values.entry(value).or_insert(self.out.fresh(lanes, width)))
    }

    fn runs(&mut self, values: &[Value]) -> Result<Vec<Run>, Unsupported> {
        values.iter().map(|&value| self.run(value)).collect()
    }

    /// Says that `value` is in `run`. Sharing registers is safe: whatever writes them again also passes the
    /// definition of `value` before any use of it.
    fn define(&mut self, value: Value, run: Run) {
        let own = *self.values.entry(value).or_insert(run);
        self.out.assign(&[own], &[run]);
    }

    fn block_label(&mut self, block: Block) -> Label {
        *self.blocks.entry(block).or_insert_with(|| self.out.label())
    }

    /// How much of `value` may be padding when it is stored.
    fn padding(&self, value: Value) -> Padding {
        let ir = self.ir;
        let ty = self.ir.ty(value);
        match ir.defining_op(value).map(|op| ir.name(op)) {
            Some("mem.undef") => Padding::All,
            _ if ty.as_vector(ir).is_some() => Padding::SomeLanes,
            _ => Padding::AsLoaded,
        }
    }

    /// The keyword that the property `name` of `op` holds.
    fn keyword(&self, op: Op, name: &str) -> Option<&'static str> {
        let def = self.ir.op_def(op);
        let index = def.property_index(name)?;
        let PropertyKind::Enum(keywords) = def.properties[index].kind else { return None };
        let word = self.ir.properties(op)[index];
        keywords.keywords.iter().find(|&&(_, number)| number == word.0).map(|&(keyword, _)| keyword)
    }

    /// Whether `op` has the unit property `name`, or a flag of that name in any set.
    fn has_flag(&self, op: Op, name: &str) -> bool {
        self.ir.op_def(op).properties.iter().zip(self.ir.properties(op)).any(
            |(property, word)| match property.kind {
                PropertyKind::Unit => property.name == name && word.attr().is_some(),
                PropertyKind::Flags(flags) => {
                    flags.keywords.iter().any(|&(flag, bits)| flag == name && word.0 & bits == bits)
                }
                _ => false,
            },
        )
    }

    fn integer(&self, op: Op, name: &str) -> Option<i64> {
        self.ir.named_attr(op, name)?.as_i64(self.ir)
    }

    fn integers(&self, op: Op, name: &str) -> Result<&'a [i64], Unsupported> {
        self.ir.named_attr(op, name).and_then(|list| list.as_dense_array(self.ir)).ok_or(Unsupported)
    }

    fn bytes(&self, op: Op, name: &str) -> &'a [u8] {
        self.ir.named_attr(op, name).and_then(|text| text.as_bytes(self.ir)).unwrap_or_default()
    }

    fn text(&self, op: Op, name: &str) -> String {
        String::from_utf8_lossy(self.bytes(op, name)).into_owned()
    }

    /// The list `name` of `op`, with the operands of `group` in its dynamic places.
    fn mixed(&mut self, op: Op, name: &str, group: usize) -> Result<Vec<Run>, Unsupported> {
        let dynamic = self.runs(self.ir.operand_group(op, group))?;
        self.fill_in(self.integers(op, name)?, &dynamic)
    }

    fn fill_in(&mut self, numbers: &[i64], dynamic: &[Run]) -> Result<Vec<Run>, Unsupported> {
        let mut dynamic = dynamic.iter().copied();
        let fill = |&number: &i64| {
            if number == DYNAMIC {
                dynamic.next().ok_or(Unsupported)
            } else {
                Ok(self.out.number(64, number))
            }
        };
        numbers.iter().map(fill).collect()
    }

    /// What the property `name` of `op` refers to, and the module that holds it.
    fn symbol(&mut self, op: Op, name: &str) -> Result<(&'a Body, Op), Unsupported> {
        let path =
            self.ir.named_attr(op, name).and_then(|symbol| symbol.as_symbol(self.ir)).ok_or(Unsupported)?;
        self.linker.lookup(self.module, path).ok_or(Unsupported)
    }

    fn address_of(&mut self, op: Op, name: &str) -> Result<Run, Unsupported> {
        let (module, symbol) = self.symbol(op, name)?;
        let global = self.linker.global(module, symbol).ok_or(Unsupported)?;
        Ok(self.out.compute(64, |to| Inst::AddressOf { to, global }))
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
        TypeKind::Dialect(instance) => {
            (1, if instance.def.name == "mem.ptr" { 64 } else { DIALECT_TYPE_BITS })
        }
        _ => (1, ty.scalar_width()?),
    };
    (1..=MAX_VALUE_BITS).contains(&lanes.checked_mul(width.into())?).then_some((lanes as u32, width))
}
