//! How LLVM names each target, its address spaces and its types.

use kopt_dialects::atomic::Scope;
use kopt_dialects::mem::Space;
use kopt_dialects::target::{Arch, Target};
use kopt_ir::{Context, Diagnostic, Loc, Result, Type};

use crate::Machine;

/// From each chip on, the PTX version that we write: the oldest that has the chip and all that we
/// use, so that as many drivers as possible take it.
const PTX_VERSIONS: [(u32, u32); 9] =
    [(70, 77), (88, 90), (89, 78), (90, 80), (100, 86), (103, 88), (110, 90), (120, 87), (121, 88)];

/// The address space of workgroup memory on both GPUs.
pub(super) const WORKGROUP: u32 = 3;

pub(super) fn machine(target: &Target) -> Result<Machine> {
    let mut cpu = target.chip.clone();
    let (triple, features) = match target.arch {
        Arch::Cuda => {
            let number = cpu.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap_or(0);
            let &(newest, version) =
                PTX_VERSIONS.iter().rfind(|&&(chip, _)| chip <= number).unwrap_or(&PTX_VERSIONS[0]);
            // A chip that is newer than all we know runs the PTX of the last one.
            if number > PTX_VERSIONS[PTX_VERSIONS.len() - 1].0 {
                cpu = format!("sm_{newest}");
            }
            ("nvptx64-nvidia-cuda", format!("+ptx{version}"))
        }
        Arch::Amdgpu => {
            ("amdgcn-amd-amdhsa", format!("+wavefrontsize{}", target.subgroup_size.unwrap_or(64)))
        }
        Arch::Host => ("x86_64-unknown-linux-gnu", String::new()),
        _ => {
            return Err(Diagnostic::error(
                Loc::UNKNOWN,
                format!("the target {target} does not go through LLVM"),
            ));
        }
    };
    Ok(Machine { triple: triple.into(), cpu, features })
}

/// LLVM's number for the pointers of a space.
///
/// On NVPTX a constant pointer may be a kernel's argument, which is not in the constant bank, and LLVM
/// wants stack slots and by-value parameters generic. It infers the real space of all three.
pub(super) fn address_space(arch: Arch, space: Space) -> u32 {
    match (arch, space) {
        (Arch::Cuda | Arch::Amdgpu, Space::Global) => 1,
        (Arch::Cuda | Arch::Amdgpu, Space::Workgroup) => WORKGROUP,
        (Arch::Amdgpu, Space::Constant | Space::Param) => 4,
        (Arch::Amdgpu, Space::Private) => 5,
        _ => 0,
    }
}

/// Whether the pointers of a space have 32 bits, and a null that is not zero. In memory and as
/// numbers they are widened to generic pointers.
pub(super) fn is_narrow(arch: Arch, space: Space) -> bool {
    arch == Arch::Amdgpu && matches!(space, Space::Workgroup | Space::Private)
}

pub(super) fn pointer_type(address_space: u32) -> String {
    if address_space == 0 { "ptr".into() } else { format!("ptr addrspace({address_space})") }
}

/// The constant pointer `pointer`, seen from another address space.
pub(super) fn constant_cast(pointer: String, from: u32, to: u32) -> String {
    if from == to {
        return pointer;
    }
    format!("addrspacecast ({} {pointer} to {})", pointer_type(from), pointer_type(to))
}

/// LLVM's name for a type of legal IR.
pub(super) fn type_name(cx: &Context, arch: Arch, ty: Type) -> Option<String> {
    if let Some(lanes) = ty.lanes(cx) {
        return Some(format!("<{lanes} x {}>", type_name(cx, arch, ty.scalar(cx))?));
    }
    Some(match ty {
        Type::F16 => "half".into(),
        Type::BF16 => "bfloat".into(),
        Type::F32 => "float".into(),
        Type::F64 => "double".into(),
        _ => match ty.int_or_index_width() {
            Some(width) => format!("i{width}"),
            None => pointer_type(address_space(arch, Space::of_type(cx, ty)?)),
        },
    })
}

/// What stands before the ordering of an atomic instruction.
pub(super) fn sync_scope(arch: Arch, scope: Scope) -> &'static str {
    match (arch, scope) {
        (Arch::Cuda, Scope::WorkItem | Scope::Subgroup | Scope::Workgroup) => "syncscope(\"block\") ",
        (Arch::Cuda, Scope::Device) => "syncscope(\"device\") ",
        (Arch::Amdgpu, Scope::WorkItem | Scope::Subgroup) => "syncscope(\"wavefront\") ",
        (Arch::Amdgpu, Scope::Workgroup) => "syncscope(\"workgroup\") ",
        (Arch::Amdgpu, Scope::Device) => "syncscope(\"agent\") ",
        // One thread runs the whole workgroup.
        (Arch::Host, Scope::WorkItem | Scope::Subgroup | Scope::Workgroup) => "syncscope(\"singlethread\") ",
        _ => "",
    }
}
