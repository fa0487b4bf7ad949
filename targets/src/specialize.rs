//! From what a launch file says of each kernel to the options of the pass `specialize`.

use kopt_dialects::launch::KnownBytes;
use kopt_ir::pass::Pipeline;
use kopt_launch::{Assumptions, CodeParam, Kernel, Param, Source, SpecializedLaunch};
use kopt_passes::specialize::{BufferPlace, Specialize};

/// The passes that tell each of `kernels` what all launches in its assumptions have in common.
pub(crate) fn specializations(kernels: &[Kernel]) -> Pipeline {
    let passes =
        kernels.iter().filter_map(|kernel| Some(specialization(kernel, kernel.assumptions.as_ref()?)));
    passes.fold(Pipeline::default(), Pipeline::pass)
}

fn specialization(kernel: &Kernel, assumptions: &Assumptions) -> Specialize {
    let launches = &assumptions.launches;
    let mut bytes = Vec::new();
    let mut buffers = Vec::new();
    let mut sizes = Vec::new();
    for (position, code_param) in kernel.code_params.iter().enumerate() {
        let values: Vec<_> = launches.iter().map(|launch| known_bytes(launch, kernel, code_param)).collect();
        let known = |at: usize| common(values.iter().map(|value| value[at])).flatten();
        bytes.push(KnownBytes((0..code_param.size as usize).map(known).collect()));
        let offsets = |launch| buffer_uses(launch, code_param).into_iter().map(|it| it.0).collect::<Vec<_>>();
        let offsets = common(launches.iter().map(offsets)).unwrap_or_default();
        buffers.extend(offsets.iter().map(|&offset| BufferPlace { param: position, offset }));
        let uses = launches.iter().take(1).flat_map(|launch| buffer_uses(launch, code_param));
        sizes.extend(uses.take(offsets.len()).map(|(_, size)| size));
    }
    Specialize {
        kernel: kernel.symbol.clone(),
        grid: common(launches.iter().map(|launch| launch.grid.to_vec())).unwrap_or_default(),
        block: common(launches.iter().map(|launch| launch.block.to_vec())).unwrap_or_default(),
        bytes,
        buffers,
        sizes,
        align: assumptions.buffer_alignment.max(1),
        distinct: assumptions.distinct_buffers,
    }
}

/// The value that all of `values` have.
fn common<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    values.next().filter(|first| values.all(|other| other == *first))
}

/// The bytes of `code_param` in `launch`, but for those of addresses, which are not known yet.
fn known_bytes(launch: &SpecializedLaunch, kernel: &Kernel, code_param: &CodeParam) -> Vec<Option<u8>> {
    let is_hidden =
        code_param.source.param().is_none_or(|param| kernel.params[param as usize] == Param::Workgroup);
    let mut value = vec![0; code_param.size as usize];
    code_param.write(&kernel.params, &launch.args, &mut value);
    let mut bytes: Vec<_> = value.into_iter().map(|byte| (!is_hidden).then_some(byte)).collect();
    if let Source::Bytes { param, offset } = code_param.source {
        let arg = &launch.args[param as usize];
        let starts = arg.buffers.iter().map(|buffer| buffer.offset).chain(arg.handles.iter().copied());
        for at in starts.flat_map(|start| start..start + 8) {
            if let Some(byte) = at.checked_sub(offset).and_then(|at| bytes.get_mut(at as usize)) {
                *byte = None;
            }
        }
    }
    bytes
}

/// Where `code_param` holds the whole address of a buffer, and the size of that.
fn buffer_uses(launch: &SpecializedLaunch, code_param: &CodeParam) -> Vec<(u64, u64)> {
    let Source::Bytes { param, offset } = code_param.source else { return Vec::new() };
    let buffers = launch.args[param as usize].buffers.iter();
    let uses = buffers.filter_map(|buffer| Some((buffer.offset.checked_sub(offset)?, buffer.size)));
    uses.filter(|(at, _)| at + 8 <= code_param.size).collect()
}
