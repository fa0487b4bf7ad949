//! Moves, and the special registers that say where a thread is.

use kopt_dialects::Build;
use kopt_dialects::gpu::{Dim, GridId};
use kopt_dialects::idioms::{join, split};
use kopt_dialects::mem::{self, Space};
use kopt_dialects::target::{Arch, Intrinsic};
use kopt_ir::Type;
use kopt_ptx::Opcode;

use super::{Data, Instruction, Operands, resize, total_width};
use crate::Call;
use crate::numbers::integer_library::field;
use crate::values::grid_value;

/// `mov`, which packs several sources into one register, or unpacks one into several destinations.
pub(super) fn lookup(c: &Call, opcode: &mut Opcode, operands: &Operands) -> Option<Instruction> {
    if opcode.name() != "mov" {
        return None;
    }
    let data = Data::take(c, opcode)?;
    let count = operands.sources.len().max(operands.destinations);
    if count == 1 {
        return Some(Instruction::new([data.ty], |_, same| same).plain());
    } else if !matches!(count, 2 | 4) || data.width() < 16 {
        return None;
    }
    let part = Type::int(total_width(c, data.ty)? / count as u32);
    let parts = Type::vector(c, count, part);
    Some(if operands.destinations == 1 {
        Instruction::listed(vec![part; count], 1, move |c, args| [join(c, parts, args)].into_iter().collect())
    } else {
        Instruction::listed([parts], count, |c, args| split(c, args[0]))
    })
}

pub(super) fn special(c: &Call, name: &str) -> Option<Instruction> {
    let (register, dim) = name.split_once('.').unwrap_or((name, ""));
    let id = match register {
        "tid" => GridId::ThreadId,
        "ntid" => GridId::BlockDim,
        "ctaid" => GridId::BlockId,
        "nctaid" => GridId::GridDim,
        "warpsize" => {
            return Some(Instruction::nullary(|c| [c.int(Type::I32, super::warps::LANES.into())]).plain());
        }
        "dynamic_smem_size" => {
            return Some(Instruction::nullary(|c| [mem::DynamicWorkgroupSize::build(c)]).plain());
        }
        "clock" | "clock64" => return cycle_counter(c),
        "envreg1" => return Some(grid_workspace(1)),
        "envreg2" => return Some(grid_workspace(0)),
        "reserved_smem_offset_1" => return Some(reserved_memory()),
        _ => return None,
    };
    let dim = Dim::from_keyword(dim)?;
    Some(Instruction::nullary(move |c| [grid_value(c, id, dim, Type::I32)]).plain())
}

/// The cycles of the processor that runs the thread. SPIR-V and the interpreter have no such counter.
fn cycle_counter(c: &Call) -> Option<Instruction> {
    let arch = [Arch::Amdgpu, Arch::Host].into_iter().find(|&arch| c.is_for(arch))?;
    Some(Instruction::nullary(move |c| {
        let name = c.ident("llvm.readcyclecounter");
        let read = *Intrinsic::create(c, arch, name, &[], &[Type::I64], false);
        c.mark_not_convergent(read);
        [c.result(read)]
    }))
}

/// The shared memory that the driver sets aside, where cooperative groups keep the state of their larger tiles.
fn reserved_memory() -> Instruction {
    Instruction::nullary(|c| {
        let start = c.variable("ptx.reserved", Space::Workgroup, 512);
        [resize(c, start, Type::I32, false)]
    })
}

/// A word of the address at which a cooperative launch has the barrier of its grid.
fn grid_workspace(word: u32) -> Instruction {
    let read = Instruction::nullary(move |c| {
        let address = mem::GridWorkspace::build(c);
        [field(c, address, word, 32)]
    });
    read.plain()
}
