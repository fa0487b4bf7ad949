//! Holds programs and launches against what their kernels declare and what the device has.

use kopt_abi::{Assumptions, DeviceInfo, Error, Kernel, Program, Result};

use crate::Geometry;
use crate::arguments::Bound;

fn volume(extent: [u32; 3]) -> u128 {
    extent.into_iter().map(u128::from).product()
}

pub(crate) fn program_suits(device: &DeviceInfo, program: &Program) -> Result<()> {
    if device.target != program.target {
        return Err(Error::refused(format!(
            "the program was compiled for `{}`, so it cannot run on a `{}` device",
            program.target, device.target
        )));
    }
    match program.kernels.iter().find(|kernel| !kernel.is_consistent()) {
        Some(kernel) => Err(Error::refused(format!(
            "the parameters of kernel `{}` are too large, or come from nowhere",
            kernel.source_name()
        ))),
        None => Ok(()),
    }
}

pub(crate) fn features(device: &DeviceInfo, program: &Program) -> Result<()> {
    let missing = program.features.iter().filter(|&feature| !device.features.contains(feature));
    match missing.cloned().collect::<Vec<_>>().join("`, `") {
        missing if missing.is_empty() => Ok(()),
        missing => Err(Error::unavailable(format!(
            "the kernels need `{missing}`, which device `{}` lacks",
            device.name
        ))),
    }
}

/// The subgroup size to run with, if the kernel relies on one. A device that lists none checks it at the launch.
pub(crate) fn subgroup_size(
    device: &DeviceInfo,
    program: &Program,
    kernel: &Kernel,
    block: [u32; 3],
) -> Result<Option<u32>> {
    let Some(needed) = kernel.subgroup_size.or(program.subgroup_size) else { return Ok(None) };
    let sizes = &device.subgroup_sizes;
    match sizes.iter().max() {
        None => Ok(Some(needed)),
        Some(_) if sizes.contains(&needed) => Ok(Some(needed)),
        // A workgroup that is one subgroup of either size cannot tell the two apart.
        Some(&largest) if kernel.subgroup_size.is_some() && volume(block) <= needed.min(largest).into() => {
            Ok(Some(largest))
        }
        Some(_) => Err(Error::unavailable(format!(
            "the kernels need a subgroup size of {needed}, and device `{}` gives only {sizes:?}",
            device.name
        ))),
    }
}

pub(crate) fn declared_sizes(kernel: &Kernel, Geometry { grid, block, .. }: Geometry) -> Result<()> {
    let refuse = |why: String| Err(Error::refused(format!("kernel `{}` {why}", kernel.source_name())));
    for (what, required, given) in
        [("block", kernel.required_block, block), ("grid", kernel.required_grid, grid)]
    {
        if given.contains(&0) {
            return refuse(format!("cannot run with `{what} = {given:?}`: a dimension of `{what}` is 0"));
        }
        if let Some(required) = required
            && required != given
        {
            return refuse(format!("requires `{what} = {required:?}`, but the launch has {given:?}"));
        }
    }
    if let Some(cluster) = kernel.cluster
        && grid.iter().zip(cluster).any(|(workgroups, size)| !workgroups.is_multiple_of(size))
    {
        return refuse(format!(
            "runs in clusters of {cluster:?} workgroups, which do not divide `grid = {grid:?}`"
        ));
    }
    match (kernel.max_block_items, volume(block)) {
        (Some(most), items) if items > most.into() => {
            refuse(format!("takes a block of at most {most} work-items, but the launch has {items}"))
        }
        _ => Ok(()),
    }
}

/// `most_items` is the limit that the driver has for this kernel.
pub(crate) fn limits(
    device: &DeviceInfo,
    kernel: &Kernel,
    most_items: u32,
    geometry: Geometry,
) -> Result<()> {
    let limits = &device.limits;
    let exceeds = |excess: String| Err(Error::unavailable(format!("{excess} on device `{}`", device.name)));
    for (what, given, most) in [("grid", geometry.grid, limits.grid), ("block", geometry.block, limits.block)]
    {
        if given.iter().zip(most).any(|(&given, most)| given > most) {
            return exceeds(format!("`{what} = {given:?}` exceeds the limit of {most:?}"));
        }
    }
    let items = volume(geometry.block);
    if items > limits.block_items.into() {
        return exceeds(format!("a block of {items} work-items exceeds the limit of {}", limits.block_items));
    }
    if items > most_items.into() {
        let name = kernel.source_name();
        return exceeds(format!(
            "a block of {items} work-items exceeds the limit of {most_items} for kernel `{name}`"
        ));
    }
    let resident = limits.resident(items as u32);
    if kernel.is_cooperative && volume(geometry.grid) > resident.into() {
        return exceeds(format!(
            "kernel `{}` synchronizes its grid, whose {} workgroups exceed the {resident} that run at once",
            kernel.source_name(),
            volume(geometry.grid)
        ));
    }
    let bytes =
        kernel.workgroup_bytes.saturating_add(kernel.dynamic_padding).saturating_add(geometry.shared_bytes);
    if bytes > limits.workgroup_bytes {
        return exceeds(format!(
            "{bytes} bytes of workgroup memory exceed the limit of {}",
            limits.workgroup_bytes
        ));
    }
    Ok(())
}

pub(crate) fn assumptions(
    kernel: &Kernel,
    assumed: &Assumptions,
    bound: &Bound,
    geometry: Geometry,
) -> Result<()> {
    broken_assumption(assumed, bound, geometry).map_or(Ok(()), |difference| {
        Err(Error::refused(format!(
            "kernel `{}` was specialized for other launches: {difference}; \
             compile it again with `--specialize` for these, or without",
            kernel.source_name()
        )))
    })
}

fn broken_assumption(assumed: &Assumptions, bound: &Bound, geometry: Geometry) -> Option<String> {
    let given = bound.specialized(geometry);
    if assumed.distinct_buffers && !given.has_distinct_buffers() {
        return Some("it assumes that no buffer is passed twice".to_owned());
    }
    let alignment = assumed.buffer_alignment.max(1);
    if bound.addresses().any(|address| !address.is_multiple_of(alignment)) {
        return Some(format!("it assumes that each buffer starts at a multiple of {alignment} bytes"));
    }
    if assumed.launches.contains(&given) {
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
