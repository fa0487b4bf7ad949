//! x86-64 processors, with the host's calling convention.
//!
//! A kernel's symbol is the C function `void (const void *arguments, const struct workgroup *)`, which
//! runs work-item 0 of one workgroup; by now that does the work of all. The entry unpacks the
//! arguments and makes room for the workgroup's memory. Every other function takes the description of
//! the workgroup and that memory before its own parameters.

mod wrapping;

use std::fmt::Write;
use std::ops::Range;

use kopt_abi::PAUSE_HOOK;
use kopt_dialects::atomic::Scope;
use kopt_dialects::gpu::{self, Dim, GridId};
use kopt_dialects::mem::{self, ByValue, Space};
use kopt_dialects::target::Target;
use kopt_ir::{Body, Diagnostic, Result};

use super::{Isa, block_size};
use crate::emit::with_suffix;
use crate::{Extent, Function, Machine, Placement};

/// Dynamic workgroup memory starts at a page.
const PAGE_BYTES: u64 = 4096;

/// `struct workgroup { void *dynamic_memory; uint32_t grid[3], block[3], id[3]; }`
const WORKGROUP_BYTES: u32 = 44;
const GRID: u32 = 8;
const BLOCK: u32 = 20;
const ID: u32 = 32;
/// Half of the stack that the host device gives each thread.
const MAX_FRAME_BYTES: u64 = 128 << 20;
/// Ends the name of the function that a kernel's entry calls.
const BODY: &str = ".workgroup";

/// The back end of the target `host`.
#[derive(Clone, Copy, Debug)]
pub struct X86;

impl Isa for X86 {
    fn machine(&self, _: &Body, target: &Target) -> Result<Machine> {
        Ok(Machine {
            triple: "x86_64-unknown-linux-gnu".into(),
            cpu: target.chip.clone(),
            features: String::new(),
        })
    }

    fn address_space(&self, _: Space) -> u32 {
        0
    }

    fn place_global(&self, ir: &Body, global: mem::Global, shared: &mut Extent) -> Placement {
        match global.space(ir) {
            Space::Workgroup => Placement::Packed { base: "%shared", offset: shared.push(ir, global) },
            _ => Placement::Variable(0),
        }
    }

    fn dynamic_workgroup(&self, f: &mut Function<'_>) {
        f.define("load ptr, ptr %workgroup, align 8");
    }

    fn kernel_start(&self, name: &str) -> String {
        format!("internal void {}", with_suffix(name, BODY))
    }

    fn kernel_attributes(&self, f: &Function<'_>) -> Result<String> {
        if f.module.dynamic_align > PAGE_BYTES {
            let message =
                format!("on the host, dynamic workgroup memory can be aligned to at most {PAGE_BYTES} bytes");
            return Err(Diagnostic::error(f.ir().loc(f.ir().root()), message));
        }
        // Inlined into its entry, the attributes of its parameters would say less.
        Ok(" noinline".into())
    }

    fn by_value_attributes(&self, ByValue { size, align }: ByValue) -> Option<String> {
        Some(format!("noalias readonly dereferenceable({}) align {align}", size.max(1)))
    }

    fn hidden_params(&self, f: &Function<'_>) -> Vec<String> {
        let Extent { size, align } = f.packed_globals();
        // Only the kernel gets the memory before any other pointer into it can exist.
        let alone = if gpu::is_kernel(f.ir(), f.ir().root()) { "noalias " } else { "" };
        vec![
            format!("ptr noalias readonly dereferenceable({WORKGROUP_BYTES}) align 8 %workgroup"),
            format!("ptr {alone}dereferenceable({}) align {align} %shared", size.max(1)),
        ]
    }

    fn hidden_args(&self) -> &'static [&'static str] {
        &["ptr %workgroup", "ptr %shared"]
    }

    /// The arguments are laid out as a C struct.
    fn entry(&self, f: &Function<'_>, name: &str) -> Result<String> {
        let ir = f.ir();
        let Extent { size, align } = f.packed_globals();
        check_frame(ir, size)?;
        let mut text = format!("define void {name}(ptr %arguments, ptr %workgroup) nounwind {{\n");
        let _ = writeln!(text, "  %shared = alloca [{} x i8], align {align}", size.max(1));
        let mut args: Vec<_> = self.hidden_args().iter().map(|&arg| arg.to_owned()).collect();
        let mut end = 0_u64;
        for (position, &ty) in ir.signature(ir.root()).inputs.iter().enumerate() {
            let by_value = ByValue::of(ir, ir.root(), position);
            let scalar = mem::size_of(ir, ty).unwrap_or(8).next_power_of_two();
            let ByValue { size, align } = by_value.unwrap_or(ByValue { size: scalar, align: scalar });
            let offset = end.next_multiple_of(align.max(1));
            let ty = f.type_name(ty);
            end = offset + size;
            let _ = writeln!(text, "  %at{position} = getelementptr i8, ptr %arguments, i64 {offset}");
            if by_value.is_some() {
                args.push(format!("ptr %at{position}"));
            } else {
                let _ = writeln!(text, "  %arg{position} = load {ty}, ptr %at{position}, align {align}");
                args.push(format!("{ty} %arg{position}"));
            }
        }
        Ok(format!("{text}  call void {}({})\n  ret void\n}}\n\n", with_suffix(name, BODY), args.join(", ")))
    }

    fn grid_id(&self, f: &mut Function<'_>, id: GridId, dim: Dim, range: Option<Range<i32>>) -> String {
        let known_size = block_size(f.ir()).and_then(|block| block.get(dim as usize));
        // A range in LLVM may wrap.
        let (fields, least, end) = match (id, known_size) {
            (GridId::BlockDim, Some(size)) => return size.to_string(),
            (GridId::BlockDim, None) => (BLOCK, 1, 1025),
            (GridId::GridDim, _) => (GRID, 1, i32::MIN),
            (GridId::BlockId, _) => (ID, 0, i32::MAX),
            (GridId::ThreadId | GridId::GlobalId, _) => return "0".into(),
        };
        let range =
            f.metadata.node(format!("!{{i32 {least}, i32 {}}}", range.map_or(end, |range| range.end)));
        let offset = fields + 4 * dim as u32;
        let field = f.compute(format_args!("getelementptr inbounds i8, ptr %workgroup, i64 {offset}"));
        f.compute(format_args!("load i32, ptr {field}, align 4, !range !{range}"))
    }

    fn sync_scope(&self, scope: Scope) -> Option<&'static str> {
        // One thread runs the whole workgroup.
        (scope <= Scope::Workgroup).then_some("singlethread")
    }

    fn pause(&self, f: &mut Function<'_>) {
        const NAME: &str = "@kopt.pause";
        // The hook is weak, so that several objects can be linked.
        let definitions = format!(
            "@{PAUSE_HOOK} = weak protected global ptr null
define internal void {NAME}() nounwind noinline {{
  %hook = load ptr, ptr @{PAUSE_HOOK}
  %is_set = icmp ne ptr %hook, null
  br i1 %is_set, label %call, label %end
call:
  call void %hook() nounwind
  br label %end
end:
  ret void
}}"
        );
        f.declare(NAME, definitions);
        f.run(format_args!("call void {NAME}()"));
    }

    fn operand(&self, f: &mut Function<'_>, position: usize) -> String {
        let hidden = if position == 0 { wrapping::hide_wrapping(f) } else { None };
        hidden.unwrap_or_else(|| f.value(f.ir().operands(f.op())[position]).to_owned())
    }
}

/// Refuses a kernel whose stack slots, with `shared` bytes of workgroup memory, do not fit on the stack.
fn check_frame(ir: &Body, shared: u64) -> Result<()> {
    let frame =
        ir.find_all::<mem::Alloca>().iter().fold(shared, |frame, slot| frame.saturating_add(slot.size(ir)));
    if frame <= MAX_FRAME_BYTES {
        return Ok(());
    }
    let message =
        format!("a workgroup of this kernel needs {frame} bytes of memory; the host gives {MAX_FRAME_BYTES}");
    Err(Diagnostic::error(ir.loc(ir.root()), message).with_help("a launch bound makes it need less"))
}
