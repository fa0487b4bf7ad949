//! Fitting the arguments of a launch to the parameters of its kernel.
//!
//! This needs no device, so every launch of a file is checked before the first one runs, and the compiler
//! sees the same values for `--specialize` as the runner does later.

use kopt_abi::find_kernel;

use crate::{
    Arg, Argument, Assumptions, BUFFER_ALIGNMENT, Buffer, BufferUse, Element, Error, Kernel, Launch,
    LaunchFile, MemRef, Param, Result, Scalar, SpecializedLaunch,
};

/// A launch that fits its kernel.
pub(crate) struct Bound {
    /// The index of the kernel.
    pub kernel: usize,
    pub launch: SpecializedLaunch,
    /// The index in the file of each buffer, by [`BufferUse::buffer`].
    pub buffers: Vec<usize>,
}

impl Bound {
    pub(crate) fn has_distinct_buffers(&self) -> bool {
        self.launch.args.iter().map(|arg| arg.buffers.len()).sum::<usize>() == self.buffers.len()
    }
}

impl LaunchFile {
    /// What each of `kernels` may assume if it runs only as this file says; `None` for one that it does not
    /// launch. Only the names, the parameters as written and the required sizes of the kernels are read.
    pub fn assumptions(&self, kernels: &[Kernel]) -> Result<Vec<Option<Assumptions>>> {
        self.validate()?;
        let mut all = vec![None; kernels.len()];
        let kernels: Vec<_> = kernels.iter().collect();
        for launch in &self.launches {
            let bound = self.bind(launch, &kernels)?;
            let assumptions = all[bound.kernel].get_or_insert_with(|| Assumptions::new(BUFFER_ALIGNMENT));
            assumptions.distinct_buffers &= bound.has_distinct_buffers();
            if !assumptions.launches.contains(&bound.launch) {
                assumptions.launches.push(bound.launch);
            }
        }
        Ok(all)
    }

    pub(crate) fn bind(&self, launch: &Launch, kernels: &[&Kernel]) -> Result<Bound> {
        let refuse = |why: String| Error::refused(format!("{}: {why}", launch.place));
        let index = find_kernel(&launch.kernel, kernels).map_err(|error| refuse(error.message))?;
        let kernel = kernels[index];
        check_sizes(launch, kernel).map_err(refuse)?;
        let name = &kernel.name;
        let wanted = kernel.params.len();
        let given = launch.args.len();
        if wanted != given {
            let params: Vec<_> = kernel.params.iter().map(Param::to_string).collect();
            let plural = if wanted == 1 { "" } else { "s" };
            let params = params.join(", ");
            return Err(refuse(format!(
                "kernel `{name}` takes {wanted} argument{plural} ({params}), but the launch gives {given}"
            )));
        }
        let mut binder = Binder { buffers: &self.buffers, used: Vec::new() };
        let mut args = Vec::new();
        for (position, (arg, param)) in (1..).zip(launch.args.iter().zip(&kernel.params)) {
            args.push(binder.bind(arg, param).map_err(|given| {
                refuse(format!("argument {position} of kernel `{name}` must be {param}, but it is {given}"))
            })?);
        }
        let &Launch { grid, block, shared_bytes, .. } = launch;
        let mut launch = SpecializedLaunch::default();
        (launch.grid, launch.block, launch.shared_bytes, launch.args) = (grid, block, shared_bytes, args);
        Ok(Bound { kernel: index, launch, buffers: binder.used })
    }
}

fn check_sizes(launch: &Launch, kernel: &Kernel) -> Result<(), String> {
    let name = &kernel.name;
    for (what, required, given) in
        [("block", kernel.required_block, launch.block), ("grid", kernel.required_grid, launch.grid)]
    {
        if let Some(required) = required.filter(|&required| required != given) {
            return Err(format!(
                "kernel `{name}` requires `{what} = {required:?}`, but the launch has {given:?}"
            ));
        }
    }
    match (kernel.max_block_items, volume(launch.block)) {
        (Some(most), items) if items > most.into() => Err(format!(
            "kernel `{name}` takes a block of at most {most} work-items, but the launch has {items}"
        )),
        _ => Ok(()),
    }
}

pub(crate) fn volume(extent: [u32; 3]) -> u128 {
    extent.into_iter().map(u128::from).product()
}

struct Binder<'a> {
    buffers: &'a [Buffer],
    used: Vec<usize>,
}

impl Binder<'_> {
    /// The value of `arg`, or else a description of it that shows why it does not fit.
    fn bind(&mut self, arg: &Arg, param: &Param) -> Result<Argument, String> {
        let mut value = Argument::default();
        let end = self.lay_out(arg, &mut value) as u64;
        let size = value.bytes.len() as u64;
        let is_address = value.buffers.len() == 1 && size == 8;
        let fits = match (param, arg) {
            (Param::MemRef(memref), &Arg::Buffer(index)) => {
                memref.shape_of(&self.buffers[index]).map(|shape| value.shape = shape).is_some()
            }
            (Param::MemRef(_), _) => false,
            (Param::Pointer, Arg::Number(Element::Signed(8) | Element::Unsigned(8), 0)) => true,
            (Param::Pointer, _) => is_address,
            (&Param::Scalar(scalar), &Arg::Number(element, bits)) => {
                element.serves_as(scalar) && fits_width(element, bits, scalar)
            }
            (&Param::Scalar(scalar), Arg::Buffer(_)) => scalar == Scalar::Int(64),
            // Front ends pass a small struct as a number, and this is how to write an `i128`.
            (Param::Scalar(scalar), Arg::Struct(_)) => size == scalar.size(),
            // An empty struct has one byte in C++. `alignas` adds padding that the fields do not show.
            (&Param::ByValue { size: wanted, align }, _) => {
                size == wanted || (size, wanted) == (0, 1) || end.next_multiple_of(align.max(1)) == wanted
            }
            _ => false,
        };
        if fits {
            return Ok(value);
        }
        Err(match *arg {
            Arg::Buffer(index) => {
                format!("buffer `{}`, which is {}", self.buffers[index].name, self.buffers[index].type_name())
            }
            Arg::Number(element, bits) => format!("the {element} {}", element.show(&bits.to_le_bytes())),
            Arg::Struct(_) => format!("a struct of {size} bytes"),
        })
    }

    /// Appends `arg` in C layout, and returns where its last field ends.
    fn lay_out(&mut self, arg: &Arg, value: &mut Argument) -> usize {
        let align = alignment(arg);
        let pad = |bytes: &mut Vec<u8>| bytes.resize(bytes.len().next_multiple_of(align), 0);
        pad(&mut value.bytes);
        match arg {
            &Arg::Buffer(index) => {
                let number = self.used.iter().position(|&used| used == index).unwrap_or_else(|| {
                    self.used.push(index);
                    self.used.len() - 1
                });
                let offset = value.bytes.len() as u64;
                let size = self.buffers[index].bytes.len() as u64;
                value.buffers.push(BufferUse::new(offset, number as u32, size));
                value.bytes.extend([0; 8]);
            }
            Arg::Number(element, bits) => value.bytes.extend(bits.to_le_bytes().iter().take(element.size())),
            Arg::Struct(fields) => {
                for field in fields {
                    self.lay_out(field, value);
                }
            }
        }
        let end = value.bytes.len();
        pad(&mut value.bytes);
        end
    }
}

fn alignment(arg: &Arg) -> usize {
    match arg {
        Arg::Buffer(_) => 8,
        Arg::Number(element, _) => element.size(),
        Arg::Struct(fields) => fields.iter().map(alignment).max().unwrap_or(1),
    }
}

/// Whether a number survives being passed as an integer of an odd width, such as `i1` or `i48`.
fn fits_width(element: Element, bits: u64, scalar: Scalar) -> bool {
    let Scalar::Int(width @ 1..64) = scalar else { return true };
    let all_ones = u64::MAX >> (64 - 8 * element.size());
    let is_small_negative = matches!(element, Element::Signed(_)) && (bits ^ all_ones) >> (width - 1) == 0;
    bits >> width == 0 || (is_small_negative && width > 1)
}

trait Backed {
    fn shape_of(&self, buffer: &Buffer) -> Option<Vec<u64>>;
    fn stays_within(&self, shape: &[u64]) -> bool;
}

impl Backed for MemRef {
    /// The shape of `buffer` in elements of this memref, if it can back one.
    fn shape_of(&self, buffer: &Buffer) -> Option<Vec<u64>> {
        let mut shape = buffer.shape.clone();
        let mut element = buffer.element;
        if let Element::Complex(part) = element {
            element = Element::Float(part);
            shape.push(2);
        }
        // NumPy has no integer of more than 64 bits, so those come as several words.
        let (scalar, words) = match self.element {
            Scalar::Int(65..) => (Scalar::Int(64), self.element.size() / 8),
            scalar => (scalar, 1),
        };
        if !element.serves_as(scalar) {
            return None;
        }
        let per_element = self.lanes.checked_mul(words)?;
        let mut trailing = 1_u64;
        while shape.len() > self.shape.len() {
            trailing = trailing.checked_mul(shape.pop()?)?;
        }
        if trailing != per_element {
            let last = shape.last_mut().filter(|last| trailing == 1 && last.is_multiple_of(per_element))?;
            *last /= per_element;
        }
        if shape.len() != self.shape.len() {
            return None;
        }
        if self.strides.is_empty() && self.offset.unwrap_or(0) == 0 {
            let same =
                self.shape.iter().zip(&shape).all(|(wanted, &dim)| wanted.is_none_or(|wanted| wanted == dim));
            return same.then_some(shape);
        }
        self.stays_within(&shape).then_some(shape)
    }

    /// Whether every element of a strided view lies in a buffer of `shape`.
    fn stays_within(&self, shape: &[u64]) -> bool {
        let offset = i128::from(self.offset.unwrap_or(0));
        let (mut first, mut last) = (offset, offset);
        for dim in 0..shape.len() {
            let Some(steps) = self.dim(shape, dim).checked_sub(1) else { return true };
            let reach = i128::from(steps).saturating_mul(self.stride(shape, dim).into());
            (first, last) = (first.saturating_add(reach.min(0)), last.saturating_add(reach.max(0)));
        }
        first >= 0 && last < shape.iter().fold(1_i128, |count, &dim| count.saturating_mul(dim.into()))
    }
}
