//! Finds the Vulkan devices, says what each can do in the words of `--features`, and switches that on.

use ash::ext::shader_atomic_float;
use ash::vk;
use kopt_launch::{DeviceInfo, Error, Result, Target};

use super::check;
use super::queue::Clock;

/// A device that can run kopt's code.
pub(super) struct Candidate {
    pub handle: vk::PhysicalDevice,
    pub info: DeviceInfo,
    /// A family of queues that compute.
    pub family: u32,
    pub clock: Option<Clock>,
    kind: vk::PhysicalDeviceType,
    support: Support,
}

/// The optional features of a device. No structure points at another.
#[derive(Clone, Copy, Default)]
struct Support {
    core: vk::PhysicalDeviceFeatures,
    v11: vk::PhysicalDeviceVulkan11Features<'static>,
    v12: vk::PhysicalDeviceVulkan12Features<'static>,
    v13: Option<vk::PhysicalDeviceVulkan13Features<'static>>,
    float_atomics: Option<vk::PhysicalDeviceShaderAtomicFloatFeaturesEXT<'static>>,
}

impl Support {
    /// Links the structures for one call.
    fn chain(&mut self) -> vk::PhysicalDeviceFeatures2<'_> {
        let mut chain = vk::PhysicalDeviceFeatures2::default()
            .features(self.core)
            .push_next(&mut self.v11)
            .push_next(&mut self.v12);
        if let Some(v13) = &mut self.v13 {
            chain = chain.push_next(v13);
        }
        if let Some(float_atomics) = &mut self.float_atomics {
            chain = chain.push_next(float_atomics);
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
                ..Default::default()
            },
            v11: vk::PhysicalDeviceVulkan11Features {
                storage_buffer16_bit_access: self.v11.storage_buffer16_bit_access,
                ..Default::default()
            },
            v12: vk::PhysicalDeviceVulkan12Features {
                buffer_device_address: self.v12.buffer_device_address,
                vulkan_memory_model: self.v12.vulkan_memory_model,
                shader_int8: self.v12.shader_int8,
                shader_float16: self.v12.shader_float16,
                storage_buffer8_bit_access: self.v12.storage_buffer8_bit_access,
                shader_buffer_int64_atomics: self.v12.shader_buffer_int64_atomics,
                shader_shared_int64_atomics: self.v12.shader_shared_int64_atomics,
                ..Default::default()
            },
            v13: self.v13.map(|v13| vk::PhysicalDeviceVulkan13Features {
                subgroup_size_control: v13.subgroup_size_control,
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
        let extensions: Vec<_> =
            support.float_atomics.iter().map(|_| shader_atomic_float::NAME.as_ptr()).collect();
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
    let float_atomics =
        extensions.iter().any(|it| it.extension_name_as_c_str() == Ok(shader_atomic_float::NAME));
    let mut support = Support {
        v13: is_v13.then(Default::default),
        float_atomics: float_atomics.then(Default::default),
        ..Support::default()
    };
    let mut v11 = vk::PhysicalDeviceVulkan11Properties::default();
    let mut v12 = vk::PhysicalDeviceVulkan12Properties::default();
    let mut v13 = vk::PhysicalDeviceVulkan13Properties::default();
    let properties = vk::PhysicalDeviceProperties2::default().push_next(&mut v11).push_next(&mut v12);
    let mut properties = if is_v13 { properties.push_next(&mut v13) } else { properties };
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
    ];
    if let Some((lacking, _)) = essentials.iter().find(|(_, present)| *present == vk::FALSE) {
        return Err(lacks(lacking));
    }
    let family = families.iter().position(|family| family.queue_flags.contains(vk::QueueFlags::COMPUTE));
    let family = family.ok_or_else(|| lacks("a compute queue"))?;

    let mut subgroup_sizes = vec![v11.subgroup_size];
    if support.v13.is_some_and(|v13| v13.subgroup_size_control == vk::TRUE)
        && v13.required_subgroup_size_stages.contains(vk::ShaderStageFlags::COMPUTE)
    {
        let is_other = |size: &u32| {
            (v13.min_subgroup_size..=v13.max_subgroup_size).contains(size) && *size != v11.subgroup_size
        };
        subgroup_sizes.extend((0..=6).map(|power| 1 << power).filter(is_other));
    }
    let mut info = DeviceInfo::new(Target::Vulkan, name);
    info.features = features(&support, &v11, &v12);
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
        kind: basics.device_type,
        support,
    })
}

fn features(
    support: &Support,
    v11: &vk::PhysicalDeviceVulkan11Properties<'_>,
    v12: &vk::PhysicalDeviceVulkan12Properties<'_>,
) -> Vec<String> {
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
        ("vector-memory", vk::TRUE),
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
        ("subgroup-shuffle", subgroup(Subgroup::SHUFFLE)),
        ("subgroup-ballot", subgroup(Subgroup::BALLOT)),
        ("subgroup-vote", subgroup(Subgroup::VOTE)),
        ("eager-loads", (v12.driver_id == vk::DriverId::MESA_LLVMPIPE).into()),
    ];
    all.into_iter()
        .filter(|&(_, present)| present == vk::TRUE)
        .map(|(feature, _)| feature.to_owned())
        .collect()
}
