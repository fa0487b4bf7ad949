//! What differs between the families of processors that LLVM generates code for.

mod amdgpu;
mod nvptx;
mod x86;

use std::ops::Range;

use kopt_dialects::atomic::{self, Scope};
use kopt_dialects::gpu::{self, Dim, GridId};
use kopt_dialects::mem::{self, ByValue, Space};
use kopt_dialects::num::Estimate;
use kopt_dialects::target::{self, Target};
use kopt_dialects::{launch, subgroup};
use kopt_ir::{Attr, Body, Ident, Result, Type};

pub use self::amdgpu::Amdgpu;
pub use self::nvptx::Nvptx;
pub use self::x86::X86;
use crate::emit::quoted;
use crate::{EmitOptions, Extent, Function, Job, Machine, Placement};

/// An instruction set with its conventions: one of LLVM's back ends, as the emitter sees it.
///
/// A method that takes a [`Function`] writes at its current op.
pub trait Isa: Sync {
    /// What LLVM generates the code of the module `ir` for.
    fn machine(&self, ir: &Body, target: &Target) -> Result<Machine>;

    /// Has LLVM compile the module, and finishes what it gives.
    fn generate(&self, job: &Job<'_>) -> Result<Vec<u8>> {
        job.compile(job.options.output)
    }

    /// The flags of the LLVM module, with their values.
    fn module_flags(&self, _options: &EmitOptions<'_>) -> Vec<(&'static str, u32)> {
        Vec::new()
    }

    /// The `emissionKind` of a module with line tables.
    fn line_table_kind(&self) -> &'static str {
        "LineTablesOnly"
    }

    /// LLVM's number for the pointers of `space`.
    fn address_space(&self, space: Space) -> u32;

    /// The same for the form that they have in memory and as numbers, which has 64 bits and a null of 0.
    fn stored_address_space(&self, space: Space) -> u32 {
        self.address_space(space)
    }

    /// Where `global` lives. `packed` is one block of memory that the back end may fill as it likes.
    fn place_global(&self, ir: &Body, global: mem::Global, _packed: &mut Extent) -> Placement {
        Placement::Variable(self.address_space(global.space(ir)))
    }

    /// The most bytes of workgroup globals that a kernel may have, if the assembler sets a limit.
    fn max_workgroup_bytes(&self, _target: &Target) -> Option<u64> {
        None
    }

    /// For a back end that cannot take globals which point at each other in a cycle: the suffix of the declaration
    /// that stands for a global until it is defined. [`generate`](Self::generate) has to join the two.
    fn forward_suffix(&self) -> Option<&'static str> {
        None
    }

    /// Writes `mem.dynamic_workgroup`.
    fn dynamic_workgroup(&self, f: &mut Function<'_>) {
        let align = f.module.dynamic_align;
        let name = format!("@kopt$dynamic_workgroup_{align}");
        let space = self.address_space(Space::Workgroup);
        f.declare(&name, format!("{name} = external addrspace({space}) global [0 x i8], align {align}"));
        f.set_result(name);
    }

    /// What stands between `define` and the parameters of the kernel `name`.
    fn kernel_start(&self, name: &str) -> String;

    /// The attributes of a kernel, each after a space.
    fn kernel_attributes(&self, f: &Function<'_>) -> Result<String>;

    /// The attributes of the pointer to a kernel's by-value parameter, or nothing if the parameter is left out.
    fn by_value_attributes(&self, layout: ByValue) -> Option<String>;

    /// The parameters that every function takes before its own.
    fn hidden_params(&self, _f: &Function<'_>) -> Vec<String> {
        Vec::new()
    }

    /// The arguments that every call passes for those.
    fn hidden_args(&self) -> &'static [&'static str] {
        &[]
    }

    /// The function that a launch enters the kernel `name` through, if that is not the kernel itself.
    fn entry(&self, _f: &Function<'_>, _name: &str) -> Result<String> {
        Ok(String::new())
    }

    /// Reads an id or a size other than the global id, as an `i32` that is known to be in `range`.
    fn grid_id(&self, f: &mut Function<'_>, id: GridId, dim: Dim, range: Option<Range<i32>>) -> String;

    /// The barriers and subgroup ops, where the processor has them. Only then do functions count as convergent.
    fn collectives(&self) -> Option<&dyn Collectives> {
        None
    }

    /// LLVM's name for `scope`; nothing for that of the whole system.
    fn sync_scope(&self, scope: Scope) -> Option<&'static str>;

    /// Writes `op`.
    fn read_modify_write(&self, f: &mut Function<'_>, op: atomic::Rmw) -> Result<()> {
        f.atomic_rmw(op, "")
    }

    /// Writes `atomic.pause`. A GPU switches between its work-items without being asked.
    fn pause(&self, _f: &mut Function<'_>) {}

    /// The intrinsic that gives this estimate for the type `ty`, without its `llvm.`.
    fn estimate(&self, _kind: Estimate, _ty: Type) -> Option<&'static str> {
        None
    }

    /// The text of an operand of the current op, which is arithmetic or an offset. A back end may hide its value from LLVM.
    fn operand(&self, f: &mut Function<'_>, position: usize) -> String {
        f.value(f.ir().operands(f.op())[position]).to_owned()
    }
}

/// What the work-items of a GPU do together. A method that takes an op writes it.
pub trait Collectives {
    /// Reads the work-item's position in its subgroup, as an `i32`.
    fn lane_id(&self, f: &mut Function<'_>) -> String;

    /// `gpu.barrier`
    fn workgroup_barrier(&self, f: &mut Function<'_>, op: gpu::Barrier);

    /// `subgroup.barrier`
    fn subgroup_barrier(&self, f: &mut Function<'_>, op: subgroup::Barrier);

    /// `subgroup.shuffle` of an `i32`
    fn shuffle(&self, f: &mut Function<'_>, op: subgroup::Shuffle);

    /// `subgroup.ballot`
    fn ballot(&self, f: &mut Function<'_>, op: subgroup::Ballot);

    /// `subgroup.vote`
    fn vote(&self, f: &mut Function<'_>, op: subgroup::Vote);
}

/// Calls the intrinsic `llvm.NAME.DIM`, which gives an `i32` in `range`.
fn read_id(f: &mut Function<'_>, name: &str, dim: Dim, range: Option<Range<i32>>) -> String {
    let range = range.map_or_else(String::new, |Range { start, end }| format!("range(i32 {start}, {end}) "));
    f.compute(format_args!("call {range}i32 @llvm.{name}.{}()", dim.keyword()))
}

/// The one workgroup size that the kernel whose body is `ir` takes, if it takes only one.
fn block_size(ir: &Body) -> Option<&[i64]> {
    ir.attr(ir.root(), launch::BLOCK_SIZE)?.as_dense_array(ir)
}

/// The most work-items that it takes in a workgroup.
fn max_block_items(ir: &Body) -> Option<i64> {
    ir.attr(ir.root(), launch::MAX_BLOCK_ITEMS)?.as_i64(ir)
}

/// The entries of its [`target::TUNING`] whose keys start with `vendor`, as attributes, each after a space.
fn tuning(ir: &Body, vendor: &str) -> String {
    let entries =
        ir.attr(ir.root(), target::TUNING).and_then(|tuning| tuning.as_dict(ir)).unwrap_or_default();
    let attribute = |&(key, value): &(Ident, Attr)| {
        let key = key.as_str(ir);
        key.starts_with(vendor).then_some(format!(" {}={}", quoted(key), quoted(value.as_str(ir)?)))
    };
    entries.iter().filter_map(attribute).collect()
}
