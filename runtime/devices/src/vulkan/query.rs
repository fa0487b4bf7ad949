//! Finds the Vulkan devices, says what each can do in the words of `--features`, and switches that on.

use std::ffi::CStr;

use ash::{ext, khr, vk};
use kopt_abi::{DeviceInfo, DriverInfo, Error, Result};
use kopt_workarounds::Driver;

use super::check;
use super::commands::Clock;

/// A device that can run kopt's code.
pub(super) struct Candidate {
    pub handle: vk::PhysicalDevice,
    pub info: DeviceInfo,
    /// A family of queues that compute.
    pub family: u32,
    pub clock: Option<Clock>,
    /// Whether a pipeline can choose its subgroup size.
    pub chooses_subgroup_size: bool,
    /// Whether a pipeline can ask for subgroups without gaps.
    pub fills_subgroups: bool,
    /// What the start and the size of host memory must be multiples of, if it can be imported.
    pub host_import_alignment: Option<u64>,
    kind: vk::PhysicalDeviceType,
    support: Support,
    /// Those of [`EXTENSIONS`] that it has.
    extensions: Vec<&'static CStr>,
}

/// The extensions that are switched on wherever a device has them.
const EXTENSIONS: &[&CStr] = &[
    ext::external_memory_host::NAME,
    ext::shader_atomic_float::NAME,
    ext::subgroup_size_control::NAME,
    khr::cooperative_matrix::NAME,
    khr::push_descriptor::NAME,
    khr::shader_maximal_reconvergence::NAME,
    // A device that is layered on another API, as MoltenVK is, demands it.
    khr::portability_subset::NAME,
];

/// The optional features of a device. No structure points at another.
#[derive(Clone, Copy, Default)]
struct Support {
    core: vk::PhysicalDeviceFeatures,
    v11: vk::PhysicalDeviceVulkan11Features<'static>,
    v12: vk::PhysicalDeviceVulkan12Features<'static>,
    size_control: Option<vk::PhysicalDeviceSubgroupSizeControlFeatures<'static>>,
    float_atomics: Option<vk::PhysicalDeviceShaderAtomicFloatFeaturesEXT<'static>>,
    reconvergence: Option<vk::PhysicalDeviceShaderMaximalReconvergenceFeaturesKHR<'static>>,
    matrices: Option<vk::PhysicalDeviceCooperativeMatrixFeaturesKHR<'static>>,
}

impl Support {
    /// Links the structures for one call.
    fn chain(&mut self) -> vk::PhysicalDeviceFeatures2<'_> {
        let mut chain = vk::PhysicalDeviceFeatures2::default()
            .features(self.core)
            .push_next(&mut self.v11)
            .push_next(&mut self.v12);
        if let Some(size_control) = &mut self.size_control {
            chain = chain.push_next(size_control);
        }
        if let Some(float_atomics) = &mut self.float_atomics {
            chain = chain.push_next(float_atomics);
        }
        if let Some(reconvergence) = &mut self.reconvergence {
            chain = chain.push_next(reconvergence);
        }
        if let Some(matrices) = &mut self.matrices {
            chain = chain.push_next(matrices);
        }
        chain
    }

    /// Of what a device reported, the part that kernels use. The rest, such as robust access, has a cost.
    fn wanted(&self) -> Self {
        Self {
            core: vk::PhysicalDeviceFeatures {
                shader_int16: self.core.shader_int16,
                shader_int64: self.core.shader_int64,
                shader_float64: self.core.shader_float64,
                shader_storage_image_extended_formats: self.core.shader_storage_image_extended_formats,
                shader_storage_image_read_without_format: self.core.shader_storage_image_read_without_format,
                shader_storage_image_write_without_format: self
                    .core
                    .shader_storage_image_write_without_format,
                ..Default::default()
            },
            v11: vk::PhysicalDeviceVulkan11Features {
                storage_buffer16_bit_access: self.v11.storage_buffer16_bit_access,
                ..Default::default()
            },
            v12: vk::PhysicalDeviceVulkan12Features {
                buffer_device_address: self.v12.buffer_device_address,
                vulkan_memory_model: self.v12.vulkan_memory_model,
                vulkan_memory_model_device_scope: self.v12.vulkan_memory_model_device_scope,
                vulkan_memory_model_availability_visibility_chains: self
                    .v12
                    .vulkan_memory_model_availability_visibility_chains,
                timeline_semaphore: self.v12.timeline_semaphore,
                shader_int8: self.v12.shader_int8,
                shader_float16: self.v12.shader_float16,
                storage_buffer8_bit_access: self.v12.storage_buffer8_bit_access,
                shader_buffer_int64_atomics: self.v12.shader_buffer_int64_atomics,
                shader_shared_int64_atomics: self.v12.shader_shared_int64_atomics,
                ..Default::default()
            },
            size_control: self.size_control.map(|all| vk::PhysicalDeviceSubgroupSizeControlFeatures {
                p_next: std::ptr::null_mut(),
                ..all
            }),
            reconvergence: self.reconvergence.map(|all| {
                vk::PhysicalDeviceShaderMaximalReconvergenceFeaturesKHR {
                    p_next: std::ptr::null_mut(),
                    ..all
                }
            }),
            matrices: self.matrices.map(|all| vk::PhysicalDeviceCooperativeMatrixFeaturesKHR {
                cooperative_matrix: all.cooperative_matrix,
                ..Default::default()
            }),
            float_atomics: self.float_atomics.map(|all| vk::PhysicalDeviceShaderAtomicFloatFeaturesEXT {
                p_next: std::ptr::null_mut(),
                ..all
            }),
        }
    }
}

impl Candidate {
    /// The logical device, with one queue and every feature that [`Self::info`] lists.
    pub(super) fn create_device(&self, instance: &ash::Instance) -> Result<ash::Device> {
        let queues =
            [vk::DeviceQueueCreateInfo::default().queue_family_index(self.family).queue_priorities(&[1.0])];
        let mut support = self.support;
        let extensions: Vec<_> = self.extensions.iter().map(|name| name.as_ptr()).collect();
        let mut features = support.chain();
        let info =
            vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_extension_names(&extensions);
        // SAFETY: the device is the instance's, and `info` borrows all that it points at.
        check(
            unsafe { instance.create_device(self.handle, &info.push_next(&mut features), None) },
            "open the device",
        )
    }
}

/// The usable devices, GPUs first. It is an error if there are none.
pub(super) fn candidates(instance: &ash::Instance) -> Result<Vec<Candidate>> {
    // SAFETY: a valid instance.
    let devices = unsafe { instance.enumerate_physical_devices() }.unwrap_or_default();
    let mut usable = Vec::new();
    let mut reasons = Vec::new();
    for device in devices {
        match describe(instance, device) {
            Ok(candidate) => usable.push(candidate),
            Err(reason) => reasons.push(reason),
        }
    }
    type Kind = vk::PhysicalDeviceType;
    usable.sort_by_key(|candidate| (candidate.kind != Kind::DISCRETE_GPU, candidate.kind == Kind::CPU));
    match (usable.is_empty(), reasons.is_empty()) {
        (true, true) => Err(Error::unavailable("no Vulkan driver found a device")),
        (true, false) => Err(Error::unavailable(format!("no usable Vulkan device: {}", reasons.join("; ")))),
        (false, _) => Ok(usable),
    }
}

/// Describes a device, or says what it lacks.
fn describe(instance: &ash::Instance, handle: vk::PhysicalDevice) -> Result<Candidate, String> {
    // SAFETY: a device that the instance listed.
    let (basics, extensions, families) = unsafe {
        (
            instance.get_physical_device_properties(handle),
            instance.enumerate_device_extension_properties(handle).unwrap_or_default(),
            instance.get_physical_device_queue_family_properties(handle),
        )
    };
    let name = basics.device_name_as_c_str().unwrap_or_default().to_string_lossy().into_owned();
    let lacks = |what: &str| format!("'{name}' lacks {what}");
    if basics.api_version < vk::API_VERSION_1_2 {
        return Err(lacks("Vulkan 1.2"));
    }
    let is_v13 = basics.api_version >= vk::API_VERSION_1_3;
    let has = |name| extensions.iter().any(|it| it.extension_name_as_c_str() == Ok(name));
    let has_size_control = is_v13 || has(ext::subgroup_size_control::NAME);
    let mut support = Support {
        size_control: has_size_control.then(Default::default),
        float_atomics: has(ext::shader_atomic_float::NAME).then(Default::default),
        reconvergence: has(khr::shader_maximal_reconvergence::NAME).then(Default::default),
        matrices: has(khr::cooperative_matrix::NAME).then(Default::default),
        ..Support::default()
    };
    let mut v11 = vk::PhysicalDeviceVulkan11Properties::default();
    let mut v12 = vk::PhysicalDeviceVulkan12Properties::default();
    let mut sizes = vk::PhysicalDeviceSubgroupSizeControlProperties::default();
    let mut buffers = vk::PhysicalDeviceMaintenance4Properties::default().max_buffer_size(u64::MAX);
    let mut imports = vk::PhysicalDeviceExternalMemoryHostPropertiesEXT::default();
    let mut nvidia_cores = vk::PhysicalDeviceShaderSMBuiltinsPropertiesNV::default();
    let mut amd_cores = vk::PhysicalDeviceShaderCoreProperties2AMD::default();
    let mut properties = vk::PhysicalDeviceProperties2::default().push_next(&mut v11).push_next(&mut v12);
    if has(ext::external_memory_host::NAME) {
        properties = properties.push_next(&mut imports);
    }
    if has(ash::nv::shader_sm_builtins::NAME) {
        properties = properties.push_next(&mut nvidia_cores);
    }
    if has(ash::amd::shader_core_properties2::NAME) {
        properties = properties.push_next(&mut amd_cores);
    }
    if has_size_control {
        properties = properties.push_next(&mut sizes);
    }
    if is_v13 || has(khr::maintenance4::NAME) {
        properties = properties.push_next(&mut buffers);
    }
    let mut chain = support.chain();
    // SAFETY: both chains hold only structures that the device's version and extensions define.
    unsafe {
        instance.get_physical_device_features2(handle, &mut chain);
        instance.get_physical_device_properties2(handle, &mut properties);
    }
    support.core = chain.features;
    let support = support.wanted();

    let essentials = [
        ("bufferDeviceAddress", support.v12.buffer_device_address),
        ("shaderInt64", support.core.shader_int64),
        ("vulkanMemoryModel", support.v12.vulkan_memory_model),
        ("timelineSemaphore", support.v12.timeline_semaphore),
    ];
    if let Some((lacking, _)) = essentials.iter().find(|(_, present)| *present == vk::FALSE) {
        return Err(lacks(lacking));
    }
    let family = families.iter().position(|family| family.queue_flags.contains(vk::QueueFlags::COMPUTE));
    let family = family.ok_or_else(|| lacks("a compute queue"))?;

    let mut subgroup_sizes = vec![v11.subgroup_size];
    let size_control = support.size_control.unwrap_or_default();
    let chooses_subgroup_size = size_control.subgroup_size_control == vk::TRUE
        && sizes.required_subgroup_size_stages.contains(vk::ShaderStageFlags::COMPUTE);
    if chooses_subgroup_size {
        let is_other = |size: &u32| {
            (sizes.min_subgroup_size..=sizes.max_subgroup_size).contains(size) && *size != v11.subgroup_size
        };
        subgroup_sizes.extend((0..=6).map(|power| 1 << power).filter(is_other));
    }
    let mut info = DeviceInfo::new("vulkan", name);
    info.driver = driver(&v12);
    info.limits.buffer_bytes = buffers.max_buffer_size.min(v11.max_memory_allocation_size);
    info.features = features(&support, &basics, has(khr::push_descriptor::NAME), &v11, &v12);
    info.limits.resident_workgroups = match info.driver.known_as {
        Some(Driver::Lavapipe) => lavapipe_threads(),
        _ => nvidia_cores.shader_sm_count.max(amd_cores.active_compute_unit_count).into(),
    }
    .max(1);
    info.subgroup_sizes = subgroup_sizes;
    info.limits.grid = basics.limits.max_compute_work_group_count;
    info.limits.block = basics.limits.max_compute_work_group_size;
    info.limits.block_items = basics.limits.max_compute_work_group_invocations;
    info.limits.workgroup_bytes = basics.limits.max_compute_shared_memory_size.into();
    let clock = Clock {
        valid_bits: families[family].timestamp_valid_bits,
        tick_nanoseconds: basics.limits.timestamp_period,
    };
    Ok(Candidate {
        handle,
        info,
        family: family as u32,
        clock: (clock.valid_bits != 0).then_some(clock),
        chooses_subgroup_size,
        fills_subgroups: size_control.compute_full_subgroups == vk::TRUE,
        host_import_alignment: Some(imports.min_imported_host_pointer_alignment).filter(|&bytes| bytes != 0),
        kind: basics.device_type,
        support,
        extensions: EXTENSIONS.iter().copied().filter(|&name| has(name)).collect(),
    })
}

/// How many threads lavapipe runs workgroups on.
fn lavapipe_threads() -> u64 {
    const MOST: u64 = 32;
    let chosen = std::env::var("LP_NUM_THREADS").ok().and_then(|count| count.parse().ok());
    chosen
        .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, |count| count.get() as u64))
        .min(MOST)
}

/// The version comes from the driver's text: Mesa 22 gives lavapipe the `driverVersion` 0.0.1.
fn driver(v12: &vk::PhysicalDeviceVulkan12Properties<'_>) -> DriverInfo {
    let known_as = match v12.driver_id {
        vk::DriverId::MESA_LLVMPIPE => Some(Driver::Lavapipe),
        vk::DriverId::NVIDIA_PROPRIETARY => Some(Driver::NvidiaVulkan),
        _ => None,
    };
    let name = v12.driver_name_as_c_str().unwrap_or_default().to_string_lossy();
    DriverInfo::new(name, v12.driver_info_as_c_str().unwrap_or_default().to_string_lossy(), known_as)
}

fn features(
    support: &Support,
    basics: &vk::PhysicalDeviceProperties,
    pushes_descriptors: bool,
    v11: &vk::PhysicalDeviceVulkan11Properties<'_>,
    v12: &vk::PhysicalDeviceVulkan12Properties<'_>,
) -> Vec<String> {
    /// The least PCI id of the chips whose tensor cores have `mma.m16n8k16` or its halves.
    const TURING: u32 = 0x1E00;
    let limits = &basics.limits;
    // What this driver does beyond what it reports was measured, so other versions are not trusted with it.
    let is_nvidia = v12.driver_id == vk::DriverId::NVIDIA_PROPRIETARY;
    let is_nvidia_580 = vk::Bool32::from(is_nvidia && driver(v12).version[0] == 580);
    type Subgroup = vk::SubgroupFeatureFlags;
    let subgroup = |operations| vk::Bool32::from(v11.subgroup_supported_operations.contains(operations));
    let atomics = support.float_atomics.unwrap_or_default();
    let denormals = [
        v12.shader_denorm_preserve_float16,
        v12.shader_denorm_preserve_float32,
        v12.shader_denorm_preserve_float64,
    ];
    let independent = v12.denorm_behavior_independence == vk::ShaderFloatControlsIndependence::ALL;
    let denormals =
        denormals.map(|own| if independent { own } else { denormals[0] & denormals[1] & denormals[2] });
    let controls = [
        v12.shader_signed_zero_inf_nan_preserve_float16 & v12.shader_rounding_mode_rte_float16,
        v12.shader_signed_zero_inf_nan_preserve_float32 & v12.shader_rounding_mode_rte_float32,
        v12.shader_signed_zero_inf_nan_preserve_float64 & v12.shader_rounding_mode_rte_float64,
    ];
    // Vulkan fills subgroups only along x, so a kernel that needs that has all its work-items in one row.
    let takes_one_row = limits.max_compute_work_group_size[0] >= limits.max_compute_work_group_invocations;
    let all = [
        // Subnormal halves are everyday numbers, so emulation is better than losing them.
        ("f16", support.v12.shader_float16 & denormals[0] & controls[0]),
        ("f64", support.core.shader_float64),
        ("int8", support.v12.shader_int8),
        ("int16", support.core.shader_int16),
        ("storage-8", support.v12.storage_buffer8_bit_access),
        ("storage-16", support.v11.storage_buffer16_bit_access),
        ("float-controls", controls[1] & (controls[2] | !support.core.shader_float64)),
        ("denormals-f16", denormals[0]),
        ("denormals-f32", denormals[1]),
        ("denormals-f64", denormals[2]),
        ("denormals-with-f16", is_nvidia_580 & denormals[0]),
        ("fused-fma", is_nvidia_580),
        ("vector-memory", vk::TRUE),
        ("extended-arithmetic", vk::TRUE),
        ("atomic-64", support.v12.shader_buffer_int64_atomics & support.v12.shader_shared_int64_atomics),
        (
            "atomic-f32-add",
            atomics.shader_buffer_float32_atomic_add & atomics.shader_shared_float32_atomic_add,
        ),
        (
            "atomic-f64-add",
            atomics.shader_buffer_float64_atomic_add & atomics.shader_shared_float64_atomic_add,
        ),
        ("subgroups", subgroup(Subgroup::BASIC)),
        (
            "full-subgroups",
            support.size_control.unwrap_or_default().compute_full_subgroups & vk::Bool32::from(takes_one_row),
        ),
        ("maximal-reconvergence", support.reconvergence.unwrap_or_default().shader_maximal_reconvergence),
        ("visibility-chains", support.v12.vulkan_memory_model_availability_visibility_chains),
        ("subgroup-shuffle", subgroup(Subgroup::SHUFFLE)),
        ("subgroup-ballot", subgroup(Subgroup::BALLOT)),
        ("subgroup-vote", subgroup(Subgroup::VOTE)),
        // Vulkan does not say which lane holds which element.
        (
            "cooperative-matrix",
            support.matrices.unwrap_or_default().cooperative_matrix
                & is_nvidia_580
                & vk::Bool32::from(basics.device_id >= TURING),
        ),
        (
            "images",
            support.core.shader_storage_image_extended_formats
                & support.core.shader_storage_image_read_without_format
                & support.core.shader_storage_image_write_without_format
                & vk::Bool32::from(pushes_descriptors),
        ),
    ];
    all.into_iter()
        .filter(|&(_, present)| present == vk::TRUE)
        .map(|(feature, _)| feature.to_owned())
        .collect()
}
