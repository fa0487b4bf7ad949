//! A launch file's arguments as the runtime's.

use kopt_abi::find_kernel;
use kopt_runtime::{self as runtime, Geometry, Span, View, specialized_launch};

use crate::{Arg, Assumptions, BUFFER_ALIGNMENT, Kernel, Launch, LaunchFile, Result, SpecializedLaunch};

impl Launch {
    pub(crate) fn geometry(&self) -> Geometry {
        Geometry::new(self.grid, self.block).with_shared_bytes(self.shared_bytes)
    }
}

impl LaunchFile {
    /// What each of `kernels` may assume if it runs only as this file says; `None` for one that it does not
    /// launch. Only the names, the parameters as written and the required sizes of the kernels are read.
    pub fn assumptions(&self, kernels: &[Kernel]) -> Result<Vec<Option<Assumptions>>> {
        self.validate(false)?;
        let mut all = vec![None; kernels.len()];
        self.check(&Vec::from_iter(kernels), |index, launch| {
            let assumptions = all[index].get_or_insert_with(|| Assumptions::new(BUFFER_ALIGNMENT));
            assumptions.distinct_buffers &= launch.has_distinct_buffers();
            if !assumptions.launches.contains(&launch) {
                assumptions.launches.push(launch);
            }
        })?;
        Ok(all)
    }

    /// Holds each launch of this valid file against its kernel, and gives it to `visit` with the index of that in `kernels`.
    pub(crate) fn check(
        &self,
        kernels: &[&Kernel],
        mut visit: impl FnMut(usize, SpecializedLaunch),
    ) -> Result<()> {
        let images: Vec<_> =
            self.images.iter().map(|it| runtime::Image::placeholder(&it.name, it.layout)).collect();
        for launch in &self.launches {
            let placeholder = |index: usize| {
                let buffer = &self.buffers[index];
                Span::placeholder(index, &buffer.name, buffer.declared_size())
            };
            let index = find_kernel(&launch.kernel, kernels).map_err(|error| error.at(&launch.place))?;
            let specialized = specialized_launch(
                kernels[index],
                launch.geometry(),
                &self.args(&launch.args, &placeholder, &images),
            )
            .map_err(|error| error.at(&launch.place))?;
            visit(index, specialized);
        }
        Ok(())
    }

    /// `args`, with the `span` of each buffer's index, and the runtime's `images`.
    pub(crate) fn args<'a>(
        &'a self,
        args: &[Arg],
        span: &dyn Fn(usize) -> Span<'a>,
        images: &'a [runtime::Image],
    ) -> Vec<runtime::Arg<'a>> {
        let convert = |arg: &Arg| match *arg {
            Arg::Buffer(index) => {
                View::new(span(index), self.buffers[index].element, &self.buffers[index].shape).into()
            }
            Arg::Number(element, bits) => runtime::Arg::Number(element, bits),
            Arg::Struct(ref fields) => runtime::Arg::Struct(self.args(fields, span, images)),
            Arg::Local(size) => runtime::Arg::Workgroup(size),
            Arg::Image(index) => runtime::Arg::Image(&images[index]),
            Arg::Sampler(sampler) => runtime::Arg::Sampler(sampler),
            Arg::Texture(index, sampler) => runtime::Arg::Texture(&images[index], sampler),
            Arg::Surface(index) => runtime::Arg::Surface(&images[index]),
        };
        args.iter().map(convert).collect()
    }
}
