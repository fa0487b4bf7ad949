//! Holds every launch against its kernel and the device, before the first one runs.

use crate::arguments::{Bound, volume};
use crate::{DeviceInfo, Error, Kernel, LaunchFile, Program, Result, SpecializedLaunch};

/// A launch that has passed all checks.
pub(crate) struct Checked<'p> {
    /// In the order of loading.
    pub program: usize,
    pub kernel: &'p Kernel,
    pub bound: Bound,
}

/// The programs that `file` needs, and its launches.
pub(crate) fn check<'p>(
    device: &DeviceInfo,
    programs: &'p [Program],
    file: &LaunchFile,
) -> Result<(Vec<&'p Program>, Vec<Checked<'p>>)> {
    file.validate()?;
    let owned: Vec<_> = programs
        .iter()
        .flat_map(|program| program.kernels.iter().map(move |kernel| (program, kernel)))
        .collect();
    let kernels: Vec<_> = owned.iter().map(|&(_, kernel)| kernel).collect();
    if let Some(kernel) = kernels.iter().find(|kernel| !kernel.is_consistent()) {
        return Err(Error::refused(format!(
            "the parameters of kernel `{}` are too large, or come from nowhere",
            kernel.name
        )));
    }
    let mut needed = Vec::<&Program>::new();
    let mut launches = Vec::new();
    for launch in &file.launches {
        let bound = file.bind(launch, &kernels)?;
        let (program, kernel) = owned[bound.kernel];
        if let Some(difference) = broken_assumption(kernel, &bound) {
            return Err(Error::refused(format!(
                "{}: kernel `{}` was specialized for other launches: {difference}; \
                 compile it again with `--specialize` for this file, or without",
                launch.place, kernel.name
            )));
        }
        let program = needed.iter().position(|&other| std::ptr::eq(other, program)).unwrap_or_else(|| {
            needed.push(program);
            needed.len() - 1
        });
        launches.push(Checked { program, kernel, bound });
    }
    needed.iter().try_for_each(|program| check_device(device, program))?;
    for (Checked { kernel, bound, .. }, launch) in launches.iter().zip(&file.launches) {
        if let Some(excess) = exceeded_limit(device, kernel, &bound.launch) {
            return Err(Error::unavailable(format!(
                "{}: {excess} on device `{}`",
                launch.place, device.name
            )));
        }
    }
    Ok((needed, launches))
}

fn broken_assumption(kernel: &Kernel, bound: &Bound) -> Option<String> {
    let assumed = kernel.assumptions.as_ref()?;
    if assumed.distinct_buffers && !bound.has_distinct_buffers() {
        return Some("it assumes that no buffer is passed twice".to_owned());
    }
    let given = &bound.launch;
    if assumed.launches.contains(given) {
        return None;
    }
    let same_sizes =
        assumed.launches.iter().find(|other| (other.grid, other.block) == (given.grid, given.block));
    let nearest = same_sizes.or(assumed.launches.first())?;
    Some(if nearest.grid != given.grid {
        format!("it assumes `grid = {:?}`", nearest.grid)
    } else if nearest.block != given.block {
        format!("it assumes `block = {:?}`", nearest.block)
    } else if nearest.shared_bytes != given.shared_bytes {
        format!("it assumes `shared_bytes = {}`", nearest.shared_bytes)
    } else {
        let same = nearest.args.iter().zip(&given.args).take_while(|(assumed, given)| assumed == given);
        format!("argument {} has another value or size", same.count() + 1)
    })
}

fn check_device(device: &DeviceInfo, program: &Program) -> Result<()> {
    let name = &device.name;
    if device.target != program.target {
        return Err(Error::refused(format!(
            "the program was compiled for `{}`, so it cannot run on a `{}` device",
            program.target, device.target
        )));
    }
    let missing: Vec<_> =
        program.features.iter().filter(|&feature| !device.features.contains(feature)).cloned().collect();
    if !missing.is_empty() {
        let missing = missing.join("`, `");
        return Err(Error::unavailable(format!("the kernels need `{missing}`, which device `{name}` lacks")));
    }
    let sizes = &device.subgroup_sizes;
    match program.subgroup_size {
        Some(size) if !sizes.is_empty() && !sizes.contains(&size) => Err(Error::unavailable(format!(
            "the kernels need a subgroup size of {size}, and device `{name}` gives only {sizes:?}"
        ))),
        _ => Ok(()),
    }
}

fn exceeded_limit(device: &DeviceInfo, kernel: &Kernel, launch: &SpecializedLaunch) -> Option<String> {
    let limits = &device.limits;
    for (what, given, most) in [("grid", launch.grid, limits.grid), ("block", launch.block, limits.block)] {
        if given.iter().zip(most).any(|(&given, most)| given > most) {
            return Some(format!("`{what} = {given:?}` exceeds the limit of {most:?}"));
        }
    }
    let items = volume(launch.block);
    if items > limits.block_items.into() {
        return Some(format!("a block of {items} work-items exceeds the limit of {}", limits.block_items));
    }
    if kernel.workgroup_bytes > limits.static_workgroup_bytes {
        return Some(format!(
            "{} bytes of static workgroup memory exceed the limit of {}",
            kernel.workgroup_bytes, limits.static_workgroup_bytes
        ));
    }
    let bytes = kernel.workgroup_bytes.saturating_add(launch.shared_bytes);
    (bytes > limits.workgroup_bytes)
        .then(|| format!("{bytes} bytes of workgroup memory exceed the limit of {}", limits.workgroup_bytes))
}
