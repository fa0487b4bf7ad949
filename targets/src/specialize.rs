//! From what a launch file says of each kernel to the options of the pass `specialize`.

use kopt_ir::pass::Pipeline;
use kopt_launch::{Assumptions, Kernel, Slot, Source, SpecializedLaunch};
use kopt_passes::specialize::Specialize;

/// The passes that promise each of `kernels` what all launches in its assumptions have in common.
pub(crate) fn specializations(kernels: &[Kernel]) -> Pipeline {
    let passes =
        kernels.iter().filter_map(|kernel| Some(specialization(kernel, kernel.assumptions.as_ref()?)));
    passes.fold(Pipeline::default(), Pipeline::pass)
}

fn specialization(kernel: &Kernel, assumptions: &Assumptions) -> Specialize {
    let launches = &assumptions.launches;
    let mut bytes = Vec::new();
    let mut buffers = Vec::new();
    for (position, slot) in kernel.slots.iter().enumerate() {
        let values: Vec<_> = launches.iter().map(|launch| known_bytes(launch, kernel, slot)).collect();
        let digits = |at: usize| match common(values.iter().map(|value| value[at])).flatten() {
            Some(byte) => format!("{byte:02x}"),
            None => "??".to_owned(),
        };
        let text: String = (0..slot.size as usize).map(digits).collect();
        bytes.push(if text.contains(|digit| digit != '?') { text } else { "??".to_owned() });
        let offsets = common(launches.iter().map(|launch| buffer_offsets(launch, slot))).unwrap_or_default();
        buffers.extend(offsets.iter().map(|offset| format!("{position}:{offset}")));
    }
    Specialize {
        kernel: kernel.symbol.clone(),
        grid: common(launches.iter().map(|launch| launch.grid.to_vec())).unwrap_or_default(),
        block: common(launches.iter().map(|launch| launch.block.to_vec())).unwrap_or_default(),
        bytes,
        buffers,
        align: assumptions.buffer_alignment.max(1),
        distinct: assumptions.distinct_buffers,
    }
}

/// The value that all of `values` have.
fn common<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    values.next().filter(|first| values.all(|other| other == *first))
}

/// The bytes of `slot` in `launch`, but for those of addresses, which are not known yet.
fn known_bytes(launch: &SpecializedLaunch, kernel: &Kernel, slot: &Slot) -> Vec<Option<u8>> {
    let is_hidden = matches!(slot.source, Source::State | Source::Data | Source::DynamicWorkgroup);
    let mut bytes: Vec<_> = launch
        .slot_bytes(&kernel.params, slot)
        .into_iter()
        .map(|byte| (!is_hidden).then_some(byte))
        .collect();
    if let Source::Bytes { param, offset } = slot.source {
        for at in
            launch.args[param as usize].buffers.iter().flat_map(|buffer| buffer.offset..buffer.offset + 8)
        {
            if let Some(byte) = at.checked_sub(offset).and_then(|at| bytes.get_mut(at as usize)) {
                *byte = None;
            }
        }
    }
    bytes
}

/// Where `slot` holds the whole address of a buffer.
fn buffer_offsets(launch: &SpecializedLaunch, slot: &Slot) -> Vec<u64> {
    let Source::Bytes { param, offset } = slot.source else { return Vec::new() };
    let offsets =
        launch.args[param as usize].buffers.iter().filter_map(|buffer| buffer.offset.checked_sub(offset));
    offsets.filter(|at| at + 8 <= slot.size).collect()
}
