//! A function that is being imported, and the choice of who imports each instruction.

use kopt_dialects::mem::{self, Space};
use kopt_dialects::{Build, debug, ub};
use kopt_ir::{Attr, Body, Builder, Code, Point, Type, Value, Values};
use rustc_hash::FxHashMap;

use super::module::Importer;
use super::signature::Passing;
use super::source::{Layout, Opcode, Ty, Val};
use super::{Supported, Unsupported, julia};

pub(super) struct Function<'a, 'b, V: Val> {
    pub module: &'a Importer<'a, V>,
    pub b: Builder<'b>,
    /// The function whose parameters it has received.
    pub source: Option<V>,
    /// Where stack slots and constants go, so that every instruction can use them.
    prologue: Point,
    /// The leaves of each value so far.
    pub values: FxHashMap<V, Values>,
    /// The slot that holds what each load of a large aggregate read.
    pub copies: FxHashMap<V, Value>,
    /// Whether the `alloca` being imported can run again while its last slot is in use.
    pub is_in_loop: bool,
}

/// Makes the op that stands for unsupported code.
pub(super) fn refuse(b: &mut Builder, Unsupported(what): &Unsupported, results: &[Type]) -> Values {
    debug::unsupported(b, Code::UnsupportedLlvm, &format!("a kernel cannot use {what}"), None, results)
}

/// Makes all of the function `body` unsupported.
pub(super) fn refuse_function(body: &mut Body, unsupported: &Unsupported) {
    let region = body.root_region();
    for block in body.blocks(region).collect::<Vec<_>>() {
        body.erase_block(block);
    }
    let inputs = body.signature(body.root()).inputs.clone();
    let loc = body.loc(body.root());
    let entry = body.append_block(region, &inputs);
    let b = &mut Builder::at_end(body, entry, loc);
    refuse(b, unsupported, &[]);
    ub::Unreachable::build(b);
}

/// Completes the function `body`, once all its instructions have been imported.
pub(super) fn finish(body: &mut Body) {
    super::dynamic_stack::finish(body);
    for cast in body.find_all::<mem::Cast>().into_iter().rev() {
        if body.is_dead(*cast) {
            body.erase(*cast);
        }
    }
}

impl<'a, 'b, V: Val> Function<'a, 'b, V> {
    pub(super) fn new(module: &'a Importer<'a, V>, b: Builder<'b>, prologue: Point) -> Self {
        Self {
            module,
            b,
            source: None,
            prologue,
            values: FxHashMap::default(),
            copies: FxHashMap::default(),
            is_in_loop: false,
        }
    }

    /// Gives the parameters of `source` their leaves, from the `args` of the new function.
    pub(super) fn receive_params(&mut self, source: V, passing: &[Passing], args: &[Value]) -> Supported<()> {
        self.source = Some(source);
        let mut args = args.iter().copied();
        for (param, &passing) in source.params().zip(passing) {
            let given: Values = args.by_ref().take(self.module.received_count(param, passing)).collect();
            let leaves = match passing {
                Passing::Leaves => given,
                Passing::Dropped => {
                    let null = mem::Constant::create(&mut self.b, 0, self.module.types.leaf(param.ty())?);
                    self.b.set_attr(*null, julia::TASK, Attr::unit(self.module.cx));
                    Values::from_elem(null.result(&self.b), 1)
                }
                Passing::InMemory => {
                    let align = self.module.types.layout.alignment(param.ty());
                    self.load_leaves(given[0], param.ty(), align.into(), |_, _| {})?
                }
                Passing::ReadOnly => Values::from_elem(self.cast_to(given[0], param.ty()), 1),
                Passing::Shared(bytes) => {
                    let slot = self.slot(bytes.size, bytes.align);
                    let size = self.b.int(Type::I64, bytes.size as i64);
                    mem::Copy::build(&mut self.b, given[0], slot, size, bytes.align, false);
                    Values::from_elem(self.cast_to(slot, param.ty()), 1)
                }
            };
            self.values.insert(param, leaves);
        }
        Ok(())
    }

    /// Imports an instruction that is neither a phi nor a branch, or a constant expression.
    pub(super) fn instruction(&mut self, source: V) -> Supported<Values> {
        use Opcode::*;
        let one = |value| Values::from_elem(value, 1);
        match source.opcode() {
            Call | Invoke => self.call(source),
            Alloca => self.alloca(source).map(one),
            Load => self.load(source),
            Store => self.store(source).map(|()| Values::new()),
            GetElementPtr => self.element_pointer(source),
            Fence | CmpXchg | AtomicRmw => self.atomic(source),
            ExtractElement | InsertElement | ShuffleVector => self.rearrange(source),
            ExtractValue | InsertValue => {
                let mut whole = self.leaves(source.operand(0))?;
                let range = self.module.types.range(source.operand(0).ty(), &source.indices());
                if source.opcode() == ExtractValue {
                    return Ok(whole[range].into());
                }
                whole[range].copy_from_slice(&self.leaves(source.operand(1))?);
                Ok(whole)
            }
            VaArg => Err("a variable number of arguments".into()),
            _ => self.arithmetic(source),
        }
    }

    /// Builds in the prologue, whose values every block can use.
    pub(super) fn in_prologue<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let saved = (self.b.point, self.b.loc);
        (self.b.point, self.b.loc) = (self.prologue, self.b.loc(self.b.root()));
        let built = build(self);
        (self.b.point, self.b.loc) = saved;
        built
    }

    /// A new stack slot.
    pub(super) fn slot(&mut self, size: u64, align: u64) -> Value {
        self.in_prologue(|function| mem::Alloca::build(&mut function.b, size, align))
    }

    /// `ptr` as a pointer of the source's type `ty`.
    pub(super) fn cast_to(&mut self, ptr: Value, ty: V::Ty) -> Value {
        let space =
            ty.address_space().map_or(Space::Generic, |number| self.module.types.pointer_space(number));
        self.b.cast_ptr(ptr, space)
    }
}
