//! Finds the OpenCL devices, and says what each can do in the words of `--features`.

use std::ffi::CStr;
use std::ptr::null_mut;

use kopt_abi::{DeviceInfo, DriverInfo, Error, Result};
use kopt_workarounds::Driver;

use super::api::{self, Answer, Api};
use crate::Handle;

/// What the full profile promises, and SPIR-V can say.
const ALWAYS: [&str; 11] = [
    "int8",
    "int16",
    "storage-8",
    "storage-16",
    "signed-remainder",
    "division-64",
    "bit-counts",
    "float-intrinsics",
    "fused-fma",
    "vector-memory",
    "full-subgroups",
];

/// A device that can run kopt's code.
pub(super) struct Candidate {
    pub handle: Handle,
    pub info: DeviceInfo,
    pub build_options: &'static CStr,
    pub is_gpu: bool,
}

/// The usable devices, GPUs first. It is an error if there are none.
pub(super) fn candidates(api: &Api) -> Result<Vec<Candidate>> {
    // SAFETY: `handles` passes room for as many handles as it names.
    let platforms = handles(|room, to, count| unsafe { api.clGetPlatformIDs(room, to, count) });
    let devices = platforms.into_iter().flat_map(|platform| {
        // SAFETY: as above, and the platform is one that the loader listed.
        handles(|room, to, count| unsafe {
            api.clGetDeviceIDs(platform, api::DEVICE_TYPE_ALL, room, to, count)
        })
    });
    let mut usable = Vec::new();
    let mut reasons = Vec::new();
    for device in devices {
        match describe(api, device) {
            Ok(candidate) => usable.push(candidate),
            Err(reason) => reasons.push(reason),
        }
    }
    usable.sort_by_key(|candidate| !candidate.is_gpu);
    match (usable.is_empty(), reasons.is_empty()) {
        (true, true) => Err(Error::unavailable("no OpenCL driver is installed, or it found no device")),
        (true, false) => Err(Error::unavailable(format!("no usable OpenCL device: {}", reasons.join("; ")))),
        (false, _) => Ok(usable),
    }
}

fn handles(list: impl Fn(u32, *mut Handle, *mut u32) -> i32) -> Vec<Handle> {
    let mut count = 0;
    if list(0, null_mut(), &raw mut count) != 0 || count == 0 {
        return Vec::new();
    }
    let mut handles = vec![Handle::NULL; count as usize];
    if list(count, handles.as_mut_ptr(), null_mut()) == 0 { handles } else { Vec::new() }
}

/// Describes a device, or says what it lacks.
fn describe(api: &Api, handle: Handle) -> Result<Candidate, String> {
    let ask = |what| api.ask_device(handle, what);
    let name = ask(api::DEVICE_NAME).text();
    let essentials = [
        ("SPIR-V", ask(api::DEVICE_IL_VERSION).text().contains("SPIR-V")),
        ("shared virtual memory", ask(api::DEVICE_SVM_CAPABILITIES).number() != 0),
        ("64-bit addresses", ask(api::DEVICE_ADDRESS_BITS).number() == 64),
    ];
    if let Some((lacking, _)) = essentials.iter().find(|(_, present)| !present) {
        return Err(format!("'{name}' lacks {lacking}"));
    }

    let extensions = ask(api::DEVICE_EXTENSIONS).text();
    let has = |wanted: &str| extensions.split_whitespace().any(|extension| extension == wanted);
    let adds = |what| {
        let wanted = api::FP_ATOMIC_ADD_GLOBAL_AND_LOCAL;
        has("cl_ext_float_atomics") && ask(what).number() & wanted == wanted
    };
    let exact_division =
        ask(api::DEVICE_SINGLE_FP_CONFIG).number() & api::FP_CORRECTLY_ROUNDED_DIVIDE_SQRT != 0;
    // OpenCL 2 has all of these, and does not know the questions.
    let is_v2 = ask(api::DEVICE_VERSION).text().starts_with("OpenCL 2");
    let allows = |what, capability| is_v2 || ask(what).number() & capability != 0;
    let both_allow = |capability| {
        allows(api::DEVICE_ATOMIC_MEMORY_CAPABILITIES, capability)
            && allows(api::DEVICE_ATOMIC_FENCE_CAPABILITIES, capability)
    };
    let optional = [
        ("atomic-orderings", both_allow(api::ATOMIC_ORDER_ACQ_REL)),
        ("atomic-seq-cst", both_allow(api::ATOMIC_ORDER_SEQ_CST)),
        ("atomic-device-scope", both_allow(api::ATOMIC_SCOPE_DEVICE)),
        ("generic-pointers", allows(api::DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, 1)),
        // Subnormal halves are everyday numbers, so emulation is better than losing them.
        ("f16", has("cl_khr_fp16") && ask(api::DEVICE_HALF_FP_CONFIG).number() & api::FP_DENORM != 0),
        ("denormals-f32", ask(api::DEVICE_SINGLE_FP_CONFIG).number() & api::FP_DENORM != 0),
        ("denormals-f64", has("cl_khr_fp64")),
        ("f64", has("cl_khr_fp64")),
        ("exact-division", exact_division),
        ("atomic-64", has("cl_khr_int64_base_atomics") && has("cl_khr_int64_extended_atomics")),
        ("atomic-f32-add", adds(api::DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES)),
        ("atomic-f64-add", adds(api::DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES)),
        (
            "images",
            ask(api::DEVICE_IMAGE_SUPPORT).number() != 0
                && ask(api::DEVICE_MAX_READ_WRITE_IMAGE_ARGS).number() != 0,
        ),
        ("subgroups", has("cl_khr_subgroups") || has("cl_intel_subgroups")),
        ("subgroup-shuffle", has("cl_khr_subgroup_shuffle")),
        ("subgroup-ballot", has("cl_khr_subgroup_ballot")),
        ("subgroup-vote", has("cl_khr_subgroup_non_uniform_vote")),
    ];
    let present = optional.into_iter().filter_map(|(feature, present)| present.then_some(feature));

    // Only this extension lets a kernel choose, or even know, its subgroup size. A ballot has 64 bits.
    let sizes = has("cl_intel_required_subgroup_size").then(|| ask(api::DEVICE_SUB_GROUP_SIZES_INTEL));
    let mut subgroup_sizes: Vec<u32> = sizes
        .iter()
        .flat_map(Answer::numbers)
        .filter(|&size| size <= 64 && size.is_power_of_two())
        .map(|size| size as u32)
        .collect();
    subgroup_sizes.sort_by_key(|size| size.abs_diff(32));

    let clamp = |limit: u64| limit.min(u32::MAX.into()) as u32;
    let block: Vec<u32> = ask(api::DEVICE_MAX_WORK_ITEM_SIZES).numbers().map(clamp).collect();
    let mut info = DeviceInfo::new("opencl", name);
    let version = ask(api::DEVICE_VERSION).text();
    let is_pocl = version.to_lowercase().contains("pocl");
    let is_gpu = ask(api::DEVICE_TYPE).number() & api::DEVICE_TYPE_GPU != 0;
    let driver = if is_pocl { "PoCL".to_owned() } else { ask(api::DEVICE_VENDOR).text() };
    let build = format!("{} ({version})", ask(api::DRIVER_VERSION).text());
    info.driver = DriverInfo::new(driver, build, (is_pocl && !is_gpu).then_some(Driver::Pocl));
    info.limits.buffer_bytes = ask(api::DEVICE_MAX_MEM_ALLOC_SIZE).number();
    info.features = ALWAYS.into_iter().chain(present).map(str::to_owned).collect();
    info.subgroup_sizes = subgroup_sizes;
    info.limits.block = [0, 1, 2].map(|axis| block.get(axis).copied().unwrap_or(1));
    info.limits.block_items = clamp(ask(api::DEVICE_MAX_WORK_GROUP_SIZE).number());
    info.limits.resident_workgroups = ask(api::DEVICE_MAX_COMPUTE_UNITS).number();
    info.limits.workgroup_bytes = ask(api::DEVICE_LOCAL_MEM_SIZE).number();
    Ok(Candidate {
        handle,
        info,
        build_options: if exact_division { c"-cl-fp32-correctly-rounded-divide-sqrt" } else { c"" },
        is_gpu,
    })
}
