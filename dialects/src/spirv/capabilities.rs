//! The names of SPIR-V's capabilities.

/// Whether `name` is a capability of the core specification, or ends in a vendor's tag, as one of an extension does.
pub(super) fn is_capability(name: &str) -> bool {
    name.bytes().rev().take_while(u8::is_ascii_uppercase).count() > 1
        || CORE.split(' ').any(|core| core == name)
}

const CORE: &str = "\
    Addresses AtomicStorage AtomicStorageOps BitInstructions ClipDistance CullDistance DemoteToHelperInvocation \
    DenormFlushToZero DenormPreserve DerivativeControl DeviceEnqueue DeviceGroup DotProduct DotProductInput4x8Bit \
    DotProductInput4x8BitPacked DotProductInputAll DrawParameters Float16 Float16Buffer Float64 GenericPointer \
    Geometry GeometryPointSize GeometryStreams GroupNonUniform GroupNonUniformArithmetic GroupNonUniformBallot \
    GroupNonUniformClustered GroupNonUniformQuad GroupNonUniformShuffle GroupNonUniformShuffleRelative \
    GroupNonUniformVote Groups Image1D ImageBasic ImageBuffer ImageCubeArray ImageGatherExtended ImageMSArray \
    ImageMipmap ImageQuery ImageReadWrite ImageRect InputAttachment InputAttachmentArrayDynamicIndexing \
    InputAttachmentArrayNonUniformIndexing Int16 Int64 Int64Atomics Int8 InterpolationFunction Kernel Linkage \
    LiteralSampler Matrix MinLod MultiView MultiViewport NamedBarrier PhysicalStorageBufferAddresses PipeStorage \
    Pipes RoundingModeRTE RoundingModeRTZ RuntimeDescriptorArray SampleMaskPostDepthCoverage SampleRateShading \
    Sampled1D SampledBuffer SampledCubeArray SampledImageArrayDynamicIndexing SampledImageArrayNonUniformIndexing \
    SampledRect Shader ShaderLayer ShaderNonUniform ShaderViewportIndex SignedZeroInfNanPreserve SparseResidency \
    StorageBuffer16BitAccess StorageBuffer8BitAccess StorageBufferArrayDynamicIndexing \
    StorageBufferArrayNonUniformIndexing StorageImageArrayDynamicIndexing StorageImageArrayNonUniformIndexing \
    StorageImageExtendedFormats StorageImageMultisample StorageImageReadWithoutFormat \
    StorageImageWriteWithoutFormat StorageInputOutput16 StoragePushConstant16 StoragePushConstant8 \
    StorageTexelBufferArrayDynamicIndexing StorageTexelBufferArrayNonUniformIndexing StorageUniform16 \
    StorageUniformBufferBlock16 SubgroupDispatch Tessellation TessellationPointSize TransformFeedback \
    UniformAndStorageBuffer16BitAccess UniformAndStorageBuffer8BitAccess UniformBufferArrayDynamicIndexing \
    UniformBufferArrayNonUniformIndexing UniformDecoration UniformTexelBufferArrayDynamicIndexing \
    UniformTexelBufferArrayNonUniformIndexing VariablePointers VariablePointersStorageBuffer Vector16 \
    VulkanMemoryModel VulkanMemoryModelDeviceScope";
