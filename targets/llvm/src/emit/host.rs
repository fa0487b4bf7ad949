//! The host's calling convention.
//!
//! A kernel's symbol is the C function `void (const void *arguments, const struct workgroup *)`, which
//! runs work-item 0 of one workgroup; by now that does the work of all. The entry unpacks the
//! arguments and makes room for the workgroup's memory. Every other function takes the description of
//! the workgroup and that memory before its own parameters.

use std::fmt::Write;

use kopt_dialects::gpu::{self, Dim, GridId};
use kopt_dialects::launch;
use kopt_dialects::mem::{self, ByValue};
use kopt_dialects::target::Arch;
use kopt_ir::{Diagnostic, Op, Result, Value};

use super::function::Function;

/// `struct workgroup { void *dynamic_memory; uint32_t grid[3], block[3], id[3]; }`
const WORKGROUP_BYTES: u32 = 44;
const GRID: u32 = 8;
const BLOCK: u32 = 20;
const ID: u32 = 32;
/// Half of the stack that the host device gives each thread.
const MAX_FRAME_BYTES: u64 = 128 << 20;

/// The name of the function that the entry `name` calls.
pub(super) fn body_name(name: &str) -> String {
    format!("@\"{}.workgroup\"", &name[2..name.len() - 1])
}

impl Function<'_, '_> {
    pub(super) fn hidden_params(&self) -> Vec<String> {
        if self.arch != Arch::Host {
            return Vec::new();
        }
        let (size, align) = self.module.workgroup_layout;
        // Only the kernel gets the memory before any other pointer into it can exist.
        let alone = if gpu::is_kernel(self.ir, self.ir.root()) { "noalias " } else { "" };
        vec![
            format!("ptr noalias readonly dereferenceable({WORKGROUP_BYTES}) align 8 %workgroup"),
            format!("ptr {alone}dereferenceable({}) align {align} %shared", size.max(1)),
        ]
    }

    pub(super) fn with_hidden_args(&self, args: &[Value]) -> Vec<String> {
        let hidden = ["ptr %workgroup", "ptr %shared"].into_iter().filter(|_| self.arch == Arch::Host);
        hidden.map(String::from).chain(self.typed_list(args)).collect()
    }

    pub(super) fn host_workgroup_global(&mut self, op: Op, offset: u64) {
        self.define(op, format_args!("getelementptr inbounds i8, ptr %shared, i64 {offset}"));
    }

    pub(super) fn host_dynamic_workgroup(&mut self, op: Op) {
        self.define(op, "load ptr, ptr %workgroup, align 8");
    }

    /// An id or size, as an `i32`, that is below `end` if that is given.
    pub(super) fn host_grid_id(&mut self, id: GridId, dim: Dim, end: Option<i64>) -> String {
        let block =
            self.ir.attr(self.ir.root(), launch::BLOCK_SIZE).and_then(|size| size.as_dense_array(self.ir));
        let (start, least, most) = match (id, block.and_then(|block| block.get(dim as usize))) {
            (GridId::BlockDim, Some(size)) => return size.to_string(),
            (GridId::BlockDim, None) => (BLOCK, 1, 1024),
            (GridId::GridDim, _) => (GRID, 1, i32::MAX),
            (GridId::BlockId, _) => (ID, 0, i32::MAX - 1),
            (GridId::ThreadId | GridId::GlobalId, _) => return "0".into(),
        };
        let end = end.map_or(most.wrapping_add(1), |end| end as i32);
        let range = self.module.metadata.node(format!("!{{i32 {least}, i32 {end}}}"));
        let field = self.compute(format_args!(
            "getelementptr inbounds i8, ptr %workgroup, i64 {}",
            start + 4 * dim as u32
        ));
        self.compute(format_args!("load i32, ptr {field}, align 4, !range !{range}"))
    }

    /// Writes the entry of this kernel. The arguments are laid out as a C struct.
    pub(super) fn host_entry(&mut self, name: &str) -> Result<()> {
        let ir = self.ir;
        let (size, align) = self.module.workgroup_layout;
        let frame =
            ir.find_all::<mem::Alloca>().iter().fold(size, |frame, slot| frame.saturating_add(slot.size(ir)));
        if frame > MAX_FRAME_BYTES {
            let message = format!(
                "a workgroup of this kernel needs {frame} bytes of memory; the host gives {MAX_FRAME_BYTES}"
            );
            return Err(
                Diagnostic::error(ir.loc(ir.root()), message).with_help("a launch bound makes it need less")
            );
        }
        let mut text = format!("define void {name}(ptr %arguments, ptr %workgroup) nounwind {{\n");
        let _ = writeln!(text, "  %shared = alloca [{} x i8], align {align}", size.max(1));
        let mut args = self.with_hidden_args(&[]);
        let mut end = 0_u64;
        for (position, &ty) in ir.signature(ir.root()).inputs.iter().enumerate() {
            let by_value = ByValue::of(ir, ir.root(), position);
            let scalar = mem::size_of(ir, ty).unwrap_or(8).next_power_of_two();
            let ByValue { size, align } = by_value.unwrap_or(ByValue { size: scalar, align: scalar });
            let offset = end.next_multiple_of(align.max(1));
            let ty = self.type_name(ty);
            end = offset + size;
            let _ = writeln!(text, "  %at{position} = getelementptr i8, ptr %arguments, i64 {offset}");
            if by_value.is_some() {
                args.push(format!("ptr %at{position}"));
            } else {
                let _ = writeln!(text, "  %arg{position} = load {ty}, ptr %at{position}, align {align}");
                args.push(format!("{ty} %arg{position}"));
            }
        }
        let _ = write!(
            self.module.text,
            "{text}  call void {}({})\n  ret void\n}}\n\n",
            body_name(name),
            args.join(", ")
        );
        Ok(())
    }
}
