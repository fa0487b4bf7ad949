//! Derives what a module needs from its instructions: capabilities, extensions and the version of SPIR-V.
//!
//! Nothing else declares any of these, so none is missing and none is unused.

use std::collections::BTreeSet;

use kopt_dialects::target::Feature;
use rspirv::dr::{Instruction, Module, Operand};
use rspirv::spirv::{AccessQualifier, BuiltIn, Capability, Dim, ExecutionMode, Op, StorageClass, Word};
use rustc_hash::FxHashMap;

use crate::Model;

/// The capabilities that `module` uses.
pub(crate) fn capabilities(module: &Module, model: Model) -> BTreeSet<Capability> {
    use Capability as C;
    let definitions: FxHashMap<Word, &Instruction> = module
        .all_inst_iter()
        .filter_map(|instruction| Some((instruction.result_id?, instruction)))
        .collect();
    let operand =
        |instruction: &Instruction, index: usize| definitions[&instruction.operands[index].unwrap_id_ref()];
    // The width of a number type or of a vector's lanes; 0 for other types.
    let width = |ty: &Instruction| {
        let lane = if ty.class.opcode == Op::TypeVector { operand(ty, 0) } else { ty };
        if matches!(lane.class.opcode, Op::TypeInt | Op::TypeFloat) {
            lane.operands[0].unwrap_literal_bit32()
        } else {
            0
        }
    };
    let by_width = |ty: &Instruction, table: &[(u32, Capability)]| {
        table.iter().find(|&&(bits, _)| bits == width(ty)).map(|&(_, capability)| capability)
    };
    let need = |instruction: &Instruction| match instruction.class.opcode {
        Op::TypeInt => by_width(instruction, &[(8, C::Int8), (16, C::Int16), (64, C::Int64)]),
        Op::TypeFloat => by_width(instruction, &[(16, C::Float16), (64, C::Float64)]),
        Op::TypePointer => match instruction.operands[0].unwrap_storage_class() {
            StorageClass::Generic => Some(C::GenericPointer),
            StorageClass::PhysicalStorageBuffer => by_width(
                operand(instruction, 1),
                &[(8, C::StorageBuffer8BitAccess), (16, C::StorageBuffer16BitAccess)],
            ),
            _ => None,
        },
        Op::ExecutionMode => match instruction.operands[1].unwrap_execution_mode() {
            ExecutionMode::SignedZeroInfNanPreserve => Some(C::SignedZeroInfNanPreserve),
            ExecutionMode::DenormPreserve => Some(C::DenormPreserve),
            ExecutionMode::RoundingModeRTE => Some(C::RoundingModeRTE),
            ExecutionMode::SubgroupSize => Some(C::SubgroupDispatch),
            _ => None,
        },
        Op::Decorate if model == Model::Shader => {
            use BuiltIn::{NumSubgroups, SubgroupId, SubgroupLocalInvocationId, SubgroupSize};
            let of_subgroup = matches!(
                instruction.operands.get(2),
                Some(Operand::BuiltIn(NumSubgroups | SubgroupId | SubgroupLocalInvocationId | SubgroupSize))
            );
            of_subgroup.then_some(C::GroupNonUniform)
        }
        Op::ImageRead if model == Model::Shader => Some(C::StorageImageReadWithoutFormat),
        Op::ImageWrite if model == Model::Shader => Some(C::StorageImageWriteWithoutFormat),
        Op::AtomicFAddEXT => by_width(
            definitions[&instruction.result_type?],
            &[(32, C::AtomicFloat32AddEXT), (64, C::AtomicFloat64AddEXT)],
        ),
        _ if is_atomic(instruction.class.opcode) => {
            let pointer = definitions[&operand(instruction, 0).result_type?];
            by_width(operand(pointer, 1), &[(64, C::Int64Atomics)])
        }
        _ => None,
    };
    let base = match model {
        Model::Kernel => &[C::Kernel, C::Addresses][..],
        Model::Shader => &[C::Shader, C::PhysicalStorageBufferAddresses, C::VulkanMemoryModel],
    };
    let mut all: BTreeSet<Capability> =
        module.all_inst_iter().filter_map(need).chain(base.iter().copied()).collect();
    let images = module.types_global_values.iter().filter(|it| it.class.opcode == Op::TypeImage);
    all.extend(images.flat_map(|image| of_image(image, model)).flatten());
    // The grammar lists, for each instruction, the capabilities of which any one enables it.
    for enabling in module.all_inst_iter().map(|instruction| instruction.class.capabilities) {
        if !enabling.iter().any(|capability| all.contains(capability)) {
            all.extend(enabling.first());
        }
    }
    if module.entry_points.is_empty() {
        all.insert(C::Linkage);
    }
    all
}

/// The capabilities of an image type.
fn of_image(image: &Instruction, model: Model) -> [Option<Capability>; 3] {
    let is_storage = image.operands[5] == 2_u32.into();
    let shape = match image.operands[1].unwrap_dim() {
        Dim::Dim1D if is_storage => Some(Capability::Image1D),
        Dim::Dim1D => Some(Capability::Sampled1D),
        Dim::DimBuffer => Some(Capability::SampledBuffer),
        _ => None,
    };
    let is_read_write = image.operands.get(7) == Some(&AccessQualifier::ReadWrite.into());
    [
        shape,
        (model == Model::Kernel).then_some(Capability::ImageBasic),
        is_read_write.then_some(Capability::ImageReadWrite),
    ]
}

fn is_atomic(code: Op) -> bool {
    (Op::AtomicLoad..=Op::AtomicXor).contains(&code)
}

/// The extensions that `capabilities` and the execution modes of `module` belong to, but for those that are core in the module's version.
pub(crate) fn extensions(module: &Module, capabilities: &BTreeSet<Capability>) -> BTreeSet<&'static str> {
    let extended = capabilities.iter().filter(|&&capability| core_since(capability).is_none());
    let reconverges = |mode: &&Instruction| mode.operands[1] == ExecutionMode::MaximallyReconvergesKHR.into();
    let modes = module.execution_modes.iter().filter(reconverges).map(|mode| mode.operands[1].clone());
    let operands = extended.map(|&capability| Operand::Capability(capability)).chain(modes);
    operands.filter_map(|operand| operand.required_extensions().first().copied()).collect()
}

/// The feature that a device must have for `capability`, unless every device has it.
pub(crate) fn feature(capability: Capability) -> Option<Feature> {
    use Capability as C;
    Some(match capability {
        C::GenericPointer => Feature::GenericPointers,
        C::Int8 => Feature::Int8,
        C::Int16 => Feature::Int16,
        C::Float16 => Feature::F16,
        C::Float64 => Feature::F64,
        C::StorageBuffer8BitAccess => Feature::Storage8,
        C::StorageBuffer16BitAccess => Feature::Storage16,
        C::SignedZeroInfNanPreserve | C::RoundingModeRTE => Feature::FloatControls,
        C::Int64Atomics => Feature::Atomic64,
        C::AtomicFloat32AddEXT => Feature::AtomicF32Add,
        C::AtomicFloat64AddEXT => Feature::AtomicF64Add,
        C::GroupNonUniformShuffle => Feature::SubgroupShuffle,
        C::GroupNonUniformShuffleRelative => Feature::SubgroupShuffleRelative,
        C::GroupNonUniformBallot => Feature::SubgroupBallot,
        C::GroupNonUniformVote => Feature::SubgroupVote,
        _ => return None,
    })
}

/// The oldest minor version of SPIR-V 1 that has `capabilities`, but for those of extensions.
pub(crate) fn minor_version(capabilities: &BTreeSet<Capability>) -> u8 {
    capabilities.iter().filter_map(|&capability| core_since(capability)).max().unwrap_or(0)
}

/// The minor version that brought `capability`, if that is later than 1.0 and no later than Vulkan 1.2's 1.5.
fn core_since(capability: Capability) -> Option<u8> {
    use Capability as C;
    match capability {
        C::PhysicalStorageBufferAddresses | C::VulkanMemoryModel | C::StorageBuffer8BitAccess => Some(5),
        C::SignedZeroInfNanPreserve | C::DenormPreserve | C::DenormFlushToZero | C::RoundingModeRTE => {
            Some(4)
        }
        C::StorageBuffer16BitAccess => Some(3),
        _ if (C::GroupNonUniform..=C::GroupNonUniformQuad).contains(&capability) => Some(3),
        C::SubgroupDispatch => Some(1),
        _ => None,
    }
}
