//! Finding the functions and globals that a kernel reaches, and numbering them.

use kopt_dialects::mem::{self, Space};
use kopt_dialects::{gpu, memref};
use kopt_ir::{AttrKind, Body, Ident, Loc, Op, SymbolTable, Traits, Type};
use kopt_passes::program::demangle;
use rustc_hash::FxHashMap;

use super::Translator;
use super::memref::{element_size, is_in_workgroup};
use crate::code::{Code, Function, Global, Inst, Label, Memory, Mode, Party, Pc};
use crate::machine::MAX_LIVE_BYTES;

/// An op of any body.
type Key = (*const Body, Op);

#[derive(Default)]
pub(crate) struct Linker<'a> {
    pub code: Code<'a>,
    symbols: FxHashMap<*const Body, SymbolTable>,
    meets_in_subgroups: FxHashMap<*const Body, bool>,
    functions: FxHashMap<Key, u32>,
    globals: FxHashMap<Key, u32>,
    dynamic_workgroup: Option<u32>,
    /// The global of `mem.grid_workspace`, if the code has one.
    pub(crate) grid_workspace: Option<u32>,
    workgroup_parameters: FxHashMap<(Key, usize), u32>,
    /// Numbered, but not yet translated.
    pending_functions: Vec<(u32, &'a Body, Op)>,
    /// Numbered, but without their relocations.
    pending_globals: Vec<(u32, &'a Body, mem::Global)>,
}

impl<'a> Linker<'a> {
    /// Translates all that has been asked for, and all that it reaches.
    pub(crate) fn link(&mut self) {
        loop {
            if let Some((index, module, op)) = self.pending_functions.pop() {
                self.translate(index, module, module.body(op).expect("a function is isolated"));
            } else if let Some((index, module, global)) = self.pending_globals.pop() {
                for pointer in global.pointers(module) {
                    let target = self
                        .lookup(module, &[pointer.target])
                        .and_then(|(module, op)| self.global(module, op));
                    if target
                        .is_some_and(|target| self.code.globals[target as usize].kind == Memory::Workgroup)
                    {
                        self.refuse(module, global, "holds workgroup addresses", "localize-workgroup-tables");
                    }
                    let relocation = target.map(|target| (pointer.at, target, pointer.addend));
                    self.code.globals[index as usize].relocations.extend(relocation);
                }
            } else {
                return;
            }
        }
    }

    fn refuse(&mut self, module: &Body, global: mem::Global, what: &str, pass: &str) {
        let name = demangle(global.sym_name(module).as_str(module));
        self.code.refusal =
            Some(format!("the global `{name}` {what}, so the interpreter needs '{pass}' to run first"));
    }

    /// Translates a `function` that is in no module, and gives it the next number.
    pub(crate) fn add_alone(&mut self, function: &'a Body) {
        self.code.functions.push(Function::default());
        self.translate(self.code.functions.len() as u32 - 1, function, function);
    }

    fn translate(&mut self, index: u32, module: &'a Body, body: &'a Body) {
        let (mut out, arguments) = Translator::function(self, module, body);
        let entry = self.code.insts.len() as Pc;
        out.finish(entry);
        let calls_may_meet =
            *self.meets_in_subgroups.entry(module).or_insert_with(|| meets_in_subgroups(module));
        self.code.ranks.extend(out.rejoin_in_loops(entry, |inst| match inst {
            Inst::Call(_) => calls_may_meet,
            _ => matches!(inst, Inst::Meet { party: Party::ActiveLanes, .. }),
        }));
        let name = demangle(body.symbol_name(body.root()).map_or("", |name| name.as_str(body)));
        self.code.functions[index as usize] = Function { name, entry, arguments, registers: out.registers };
        self.code.has_fine_synchronization |= out.insts.iter().any(|inst| match *inst {
            Inst::Store { mode: Mode::Atomic { orders, .. }, .. } => orders,
            Inst::Meet { party, orders, .. } => orders && !party.is_workgroup(),
            Inst::Fence { .. } => true,
            _ => false,
        });
        self.code.insts.extend(out.insts);
        self.code.locs.extend(out.locs);
    }

    pub(crate) fn lookup(&mut self, module: &'a Body, path: &[Ident]) -> Option<(&'a Body, Op)> {
        let mut find = |module: &'a Body, name| {
            self.symbols.entry(module).or_insert_with(|| SymbolTable::of(module)).get(name)
        };
        let (&name, outer) = path.split_last()?;
        let module = outer.iter().try_fold(module, |module, &name| module.body(find(module, name)?))?;
        Some((module, find(module, name)?))
    }

    pub(crate) fn function(&mut self, module: &'a Body, op: Op) -> u32 {
        *self.functions.entry((module, op)).or_insert_with(|| {
            let index = self.code.functions.len() as u32;
            self.code.functions.push(Function::default());
            self.pending_functions.push((index, module, op));
            index
        })
    }

    pub(crate) fn label(&mut self, text: String, loc: Loc) -> u32 {
        self.code.labels.push(Label { text, loc });
        self.code.labels.len() as u32 - 1
    }

    fn add_global(
        &mut self,
        text: String,
        loc: Loc,
        kind: Memory,
        size: Option<u64>,
        initial: Option<Vec<u8>>,
    ) -> u32 {
        let label = self.label(text, loc);
        self.code.globals.push(Global { label, kind, size, initial, relocations: Vec::new() });
        self.code.globals.len() as u32 - 1
    }

    pub(crate) fn dynamic_workgroup_memory(&mut self) -> u32 {
        let known = self.dynamic_workgroup;
        let index = known.unwrap_or_else(|| {
            self.add_global(
                "dynamic workgroup memory".to_owned(),
                Loc::UNKNOWN,
                Memory::Workgroup,
                None,
                None,
            )
        });
        *self.dynamic_workgroup.insert(index)
    }

    pub(crate) fn grid_workspace(&mut self) -> u32 {
        let known = self.grid_workspace;
        let index = known.unwrap_or_else(|| {
            let size = Some(mem::GridWorkspace::SIZE);
            self.add_global(
                "the grid's barrier".to_owned(),
                Loc::UNKNOWN,
                Memory::Global,
                size,
                Some(Vec::new()),
            )
        });
        *self.grid_workspace.insert(index)
    }

    /// The workgroup memory that the parameter of `kernel` at `position` points at, which now has `size` bytes.
    pub(crate) fn workgroup_parameter(
        &mut self,
        module: &Body,
        kernel: Op,
        position: usize,
        size: u64,
    ) -> u32 {
        let key = ((module as *const Body, kernel), position);
        let index = self.workgroup_parameters.get(&key).copied().unwrap_or_else(|| {
            let text = format!("the workgroup memory of parameter {}", position + 1);
            self.add_global(text, Loc::UNKNOWN, Memory::Workgroup, None, None)
        });
        self.workgroup_parameters.insert(key, index);
        self.code.globals[index as usize].size = Some(size);
        index
    }

    /// Uninitialized memory for a memref of static shape.
    pub(crate) fn memref_variable(
        &mut self,
        ir: &Body,
        ty: Type,
        kind: Memory,
        text: String,
        loc: Loc,
    ) -> Option<u32> {
        let layout = memref::strided(ir, ty.as_memref(ir)?)?;
        let mut steps = ty.shape(ir)?.iter().zip(&layout.strides);
        let last = steps.try_fold(layout.offset, |last, (&size, &stride)| {
            last.checked_add(size.checked_sub(1)?.checked_mul(stride)?)
        })?;
        let count = if ty.element_count(ir)? == 0 { 0 } else { u64::try_from(last).ok()? + 1 };
        Some(self.add_global(text, loc, kind, Some(count.checked_mul(element_size(ir, ty)?)?), None))
    }

    /// The number of the global or function `op`.
    pub(crate) fn global(&mut self, module: &'a Body, op: Op) -> Option<u32> {
        if let Some(&index) = self.globals.get(&(module as *const Body, op)) {
            return Some(index);
        }
        let name = demangle(module.symbol_name(op)?.as_str(module));
        let loc = module.loc(op);
        let describe = |kind| match kind {
            Memory::Workgroup => format!("workgroup variable `{name}`"),
            _ => format!("global `{name}`"),
        };
        let index = if module.has(op, Traits::FUNCTION) {
            let kind = Memory::Function(self.function(module, op));
            self.add_global(format!("function `{name}`"), loc, kind, Some(0), None)
        } else if let Some(global) = module.cast::<mem::Global>(op) {
            if global.space(module) == Space::Private {
                self.refuse(module, global, "is private to each work-item", "lower-thread-locals");
            }
            let kind = match global.space(module) {
                Space::Workgroup => Memory::Workgroup,
                _ if global.read_only(module) => Memory::Constant,
                _ => Memory::Global,
            };
            let is_dynamic = kind == Memory::Workgroup && global.external(module);
            let initial =
                (!global.external(module)).then(|| global.bytes(module).unwrap_or_default().to_vec());
            let index = self.add_global(
                describe(kind),
                loc,
                kind,
                (!is_dynamic).then(|| global.size(module)),
                initial,
            );
            self.pending_globals.push((index, module, global));
            index
        } else {
            let global = module.cast::<memref::Global>(op)?;
            let ty = global.memref_type(module);
            let kind = match (is_in_workgroup(module, ty), global.is_constant(module)) {
                (true, _) => Memory::Workgroup,
                (_, true) => Memory::Constant,
                _ => Memory::Global,
            };
            let initial = match global.initial_value(module) {
                Some(data) if *data.kind(module) != AttrKind::Unit => {
                    let size = ty.element_count(module)?.checked_mul(element_size(module, ty)?);
                    size.filter(|&size| size <= MAX_LIVE_BYTES)?;
                    Some(memref::initial_bytes(module, ty, data)?)
                }
                _ => None,
            };
            let index = self.memref_variable(module, ty, kind, describe(kind), loc)?;
            let made = &mut self.code.globals[index as usize];
            made.initial = initial;
            // Upstream's name for dynamic workgroup memory is a declared buffer of no elements.
            if kind == Memory::Workgroup && global.initial_value(module).is_none() {
                made.size.take_if(|size| *size == 0);
            }
            index
        };
        self.globals.insert((module, op), index);
        Some(index)
    }
}

/// Whether a function of `module` that can be called has an op that the lanes of a subgroup run together.
fn meets_in_subgroups(module: &Body) -> bool {
    let mut callees = module.bodies().filter(|&(op, _)| !gpu::is_kernel(module, op));
    callees.any(|(_, ir)| ir.walk().any(|op| ir.has(op, Traits::CONVERGENT) && !ir.is::<gpu::Barrier>(op)))
}
