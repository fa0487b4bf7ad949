//! Fitting the arguments of a launch to the parameters of its kernel.
//!
//! This needs no device, so the compiler sees the same values for `--specialize` as a launch does later.

use std::ops::Range;

use kopt_abi::{
    Argument, BufferUse, Error, Kernel, Param, Result, Scalar, SpecializedLaunch, WorkgroupRange,
};

use crate::image::Object;
use crate::{Buffer, Device, Element, Image, Sampler, Span, View, check, view};

/// The shape of a launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Geometry {
    /// Workgroups.
    pub grid: [u32; 3],
    /// Work-items in a workgroup.
    pub block: [u32; 3],
    /// Dynamic workgroup memory.
    pub shared_bytes: u64,
}

impl Geometry {
    /// `grid` workgroups of `block` work-items, without dynamic workgroup memory.
    pub fn new(grid: [u32; 3], block: [u32; 3]) -> Self {
        Self { grid, block, shared_bytes: 0 }
    }

    /// `workgroups` of `items` work-items each, in one dimension.
    pub fn linear(workgroups: u32, items: u32) -> Self {
        Self::new([workgroups, 1, 1], [items, 1, 1])
    }

    /// The same, with this much dynamic workgroup memory.
    pub fn with_shared_bytes(self, shared_bytes: u64) -> Self {
        Self { shared_bytes, ..self }
    }
}

/// The argument for one parameter as written. Rust's numbers, buffers, spans and views convert to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Arg<'a> {
    /// The address of these bytes. A memref takes its first dimension from their number.
    Buffer(Span<'a>),
    /// An array, for a memref; or the address of its first element.
    View(View<'a>),
    /// A number's type and bits.
    Number(Element, u64),
    /// The bytes of a number, of a struct, or of an address in a live buffer. Only their size is held against the type.
    Bytes(&'a [u8]),
    /// Fields in C layout.
    Struct(Vec<Arg<'a>>),
    /// So many bytes of workgroup memory, for a pointer to that, such as OpenCL's `local float *`.
    Workgroup(u32),
    /// For one of OpenCL's image types.
    Image(&'a Image),
    /// For OpenCL's `sampler_t`, which has one addressing for all axes.
    Sampler(Sampler),
    /// A texture object of CUDA or HIP, which takes 8 bytes.
    Texture(&'a Image, Sampler),
    /// A surface object of CUDA or HIP, which takes 8 bytes.
    Surface(&'a Image),
}

impl<'a> From<&'a Buffer> for Arg<'a> {
    fn from(buffer: &'a Buffer) -> Self {
        Self::Buffer(buffer.into())
    }
}

impl<'a> From<Span<'a>> for Arg<'a> {
    fn from(span: Span<'a>) -> Self {
        Self::Buffer(span)
    }
}

impl<'a> From<View<'a>> for Arg<'a> {
    fn from(view: View<'a>) -> Self {
        Self::View(view)
    }
}

impl From<bool> for Arg<'_> {
    fn from(truth: bool) -> Self {
        Self::Number(Element::Bool, truth.into())
    }
}

macro_rules! numbers {
    ($($kind:ident: $($number:ty),*;)*) => {$($(
        impl From<$number> for Arg<'_> {
            fn from(number: $number) -> Self {
                Self::Number(Element::$kind(size_of::<$number>() as u8), Element::bits(&number.to_le_bytes()))
            }
        }
    )*)*};
}

numbers! {
    Signed: i8, i16, i32, i64;
    Unsigned: u8, u16, u32, u64;
    Float: f32, f64;
}

/// Checks a launch against `kernel` alone, and gives what a compiler may assume of it. Its buffers may be
/// [placeholders](Span::placeholder).
pub fn specialized_launch(
    kernel: &Kernel,
    geometry: Geometry,
    args: &[Arg<'_>],
) -> Result<SpecializedLaunch> {
    let mut bound = Bound::default();
    let geometry = bound.bind(kernel, None, geometry, args)?;
    check::declared_sizes(kernel, geometry)?;
    Ok(bound.specialized(geometry))
}

/// The arguments of one launch. A queue keeps one, so that a launch allocates nothing.
#[derive(Default)]
pub(crate) struct Bound {
    /// With addresses in place. Those past `count` are left from earlier launches, for their capacity.
    values: Vec<Argument>,
    count: usize,
    uses: Vec<Use>,
}

/// The address of a buffer in an argument.
struct Use {
    arg: usize,
    offset: usize,
    address: u64,
    /// All that the kernel may reach through it.
    bytes: Range<u64>,
    /// The whole buffer of that.
    whole: [u64; 2],
}

/// What keeps an argument from its parameter.
enum Misfit {
    /// Its type or size.
    Type,
    /// This, which continues "it is".
    Because(String),
    Foreign(Error),
}

impl Bound {
    /// Takes in `args`, and gives the geometry with the workgroup memory that they add.
    pub(crate) fn bind(
        &mut self,
        kernel: &Kernel,
        device: Option<&Device>,
        mut geometry: Geometry,
        args: &[Arg<'_>],
    ) -> Result<Geometry> {
        let wanted = kernel.params.len();
        if wanted != args.len() {
            let params: Vec<_> = kernel.params.iter().map(Param::to_string).collect();
            let plural = if wanted == 1 { "" } else { "s" };
            return Err(Error::refused(format!(
                "kernel `{}` takes {wanted} argument{plural} ({}), but the launch gives {}",
                kernel.source_name(),
                params.join(", "),
                args.len()
            )));
        }
        self.count = wanted;
        self.uses.clear();
        if self.values.len() < wanted {
            self.values.resize_with(wanted, Argument::default);
        }
        for (index, (arg, param)) in args.iter().zip(&kernel.params).enumerate() {
            let value = &mut self.values[index];
            value.clear();
            let mut binder = Binder { device, index, value, uses: &mut self.uses };
            if let Err(misfit) = binder.bind(arg, param, &mut geometry.shared_bytes) {
                let place = format!("argument {} of kernel `{}`", index + 1, kernel.source_name());
                let given = match misfit {
                    Misfit::Type => describe(arg, binder.value.bytes.len()),
                    Misfit::Because(given) => given,
                    Misfit::Foreign(error) => return Err(error.at(place)),
                };
                return Err(Error::refused(format!("{place} must be {param}, but it is {given}")));
            }
        }
        Ok(geometry)
    }

    pub(crate) fn values(&self) -> &[Argument] {
        &self.values[..self.count]
    }

    pub(crate) fn addresses(&self) -> impl Iterator<Item = u64> {
        self.uses.iter().map(|used| used.address)
    }

    /// The argument and the offset in it of each of those.
    pub(crate) fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        self.uses.iter().map(|used| (used.arg, used.offset))
    }

    /// Whether no two addresses lead into one buffer, however far a kernel strays from its spans.
    pub(crate) fn has_distinct_allocations(&self) -> bool {
        self.uses.iter().enumerate().all(|(position, &Use { whole: [start, end], .. })| {
            self.uses[..position].iter().all(|other| other.whole[1] <= start || end <= other.whole[0])
        })
    }

    /// The launch without its addresses. Spans that overlap count as one buffer.
    pub(crate) fn specialized(&self, geometry: Geometry) -> SpecializedLaunch {
        let mut args = self.values().to_vec();
        for Argument { bytes, handles, .. } in &mut args {
            handles.iter().for_each(|&offset| bytes[offset as usize..][..8].fill(0));
        }
        let mut numbers = Vec::<u32>::new();
        for Use { arg, offset, bytes, .. } in &self.uses {
            let overlaps = |other: &Use| {
                other.bytes.start == bytes.start
                    || (other.bytes.start < bytes.end && bytes.start < other.bytes.end)
            };
            let earlier = self.uses.iter().zip(&numbers).find(|(other, _)| overlaps(other));
            let fresh = || numbers.iter().max().map_or(0, |last| last + 1);
            let number = earlier.map_or_else(fresh, |(_, &number)| number);
            numbers.push(number);
            args[*arg].bytes[*offset..][..8].fill(0);
            args[*arg].buffers.push(BufferUse::new(
                *offset as u64,
                number,
                bytes.end.wrapping_sub(bytes.start),
            ));
        }
        SpecializedLaunch::new(geometry.grid, geometry.block, geometry.shared_bytes, args)
    }
}

/// Makes the value of one argument.
struct Binder<'b> {
    device: Option<&'b Device>,
    index: usize,
    value: &'b mut Argument,
    uses: &'b mut Vec<Use>,
}

impl Binder<'_> {
    fn bind(&mut self, arg: &Arg<'_>, param: &Param, shared_bytes: &mut u64) -> Result<(), Misfit> {
        match (param, arg) {
            (Param::MemRef(memref), &Arg::Buffer(span)) => {
                view::fit_bytes(span, memref, self.value).ok_or(Misfit::Type)?;
                return self.address(span, span.address);
            }
            (Param::MemRef(memref), Arg::View(view)) => {
                view.check().map_err(Misfit::Because)?;
                let address = view.fit(memref, self.value).ok_or(Misfit::Type)?;
                return self.address(view.span, address);
            }
            (Param::Workgroup, &Arg::Workgroup(size)) => {
                let range = WorkgroupRange::after(*shared_bytes, size);
                *shared_bytes = range.end().max(*shared_bytes);
                self.value.bytes.extend(range.to_bytes());
                return Ok(());
            }
            (&Param::Image { shape, .. }, Arg::Image(image)) if image.layout().shape() == shape => {
                return self.handle(image.address(self.device));
            }
            (Param::Sampler { .. }, Arg::Sampler(sampler)) => {
                if sampler.addressing != [sampler.addressing[0]; 3] {
                    return Err(Misfit::Because("one whose addressing differs between the axes".to_owned()));
                }
                self.value.bytes.extend(u64::from(sampler.bits()).to_le_bytes());
                return Ok(());
            }
            // HIP's objects are pointers.
            (Param::Pointer, Arg::Texture(..) | Arg::Surface(_)) => return self.lay_out(arg).map(drop),
            (&Param::Scalar(scalar), Arg::Texture(..) | Arg::Surface(_)) if scalar != Scalar::Int(64) => {
                return Err(Misfit::Type);
            }
            _ => {}
        }
        let uses = self.uses.len();
        let end = self.lay_out(arg)? as u64;
        let size = self.value.bytes.len() as u64;
        let fits = match (param, arg) {
            (Param::Pointer, Arg::Number(Element::Signed(8) | Element::Unsigned(8), 0)) => true,
            (Param::Pointer, &Arg::Bytes(bytes)) if size == 8 => {
                return self.must_be_live(Element::bits(bytes));
            }
            (Param::Pointer, _) => self.uses.len() == uses + 1 && size == 8,
            (&Param::Scalar(scalar), &Arg::Number(element, bits)) => {
                element.serves_as(scalar) && fits_width(element, bits, scalar)
            }
            (&Param::Scalar(scalar), Arg::Buffer(_) | Arg::View(_)) => scalar == Scalar::Int(64),
            // Front ends pass a small struct as a number, and this is how to write an `i128`.
            (Param::Scalar(scalar), _) => size == scalar.size(),
            // An empty struct has one byte in C++. `alignas` adds padding that the fields do not show.
            (&Param::ByValue { size: wanted, align }, _) => {
                let is_padded = !matches!(arg, Arg::Bytes(_)) && end.next_multiple_of(align.max(1)) == wanted;
                size == wanted || (size, wanted) == (0, 1) || is_padded
            }
            _ => false,
        };
        if fits { Ok(()) } else { Err(Misfit::Type) }
    }

    fn must_be_live(&self, address: u64) -> Result<(), Misfit> {
        if address == 0 || self.device.is_none_or(|device| device.0.pool.is_live(address)) {
            return Ok(());
        }
        Err(Misfit::Because(format!("the address {address:#x}, which lies in no live buffer of this device")))
    }

    /// Appends an `address` through which the kernel may reach `span`.
    fn address(&mut self, span: Span<'_>, address: u64) -> Result<(), Misfit> {
        if let Some(device) = self.device {
            device.must_own(span.device, span).map_err(Misfit::Foreign)?;
        }
        let bytes = span.address..span.address.wrapping_add(span.size);
        self.uses.push(Use {
            arg: self.index,
            offset: self.value.bytes.len(),
            address,
            bytes,
            whole: span.whole,
        });
        self.value.bytes.extend(address.to_le_bytes());
        Ok(())
    }

    /// Appends a handle, which says nothing of the launch that a compiler may assume.
    fn handle(&mut self, handle: Result<u64>) -> Result<(), Misfit> {
        self.value.handles.push(self.value.bytes.len() as u64);
        self.value.bytes.extend(handle.map_err(Misfit::Foreign)?.to_le_bytes());
        Ok(())
    }

    /// Appends `arg` in C layout, and gives where its last field ends.
    fn lay_out(&mut self, arg: &Arg<'_>) -> Result<usize, Misfit> {
        let align = alignment(arg);
        self.pad(align);
        match *arg {
            Arg::Buffer(span) => self.address(span, span.address)?,
            Arg::View(view) => {
                view.check().map_err(Misfit::Because)?;
                self.address(view.span, view.first())?;
            }
            Arg::Number(element, bits) if element.is_number() => {
                self.value.bytes.extend_from_slice(&bits.to_le_bytes()[..element.size()]);
            }
            Arg::Number(element, _) => {
                return Err(Misfit::Because(format!("of the unknown type {element:?}")));
            }
            Arg::Bytes(bytes) => self.value.bytes.extend_from_slice(bytes),
            Arg::Struct(ref fields) => fields.iter().try_for_each(|field| self.lay_out(field).map(drop))?,
            Arg::Texture(image, sampler) => {
                self.handle(image.handle(self.device, Object::Texture(sampler)))?
            }
            Arg::Surface(image) => self.handle(image.handle(self.device, Object::Surface))?,
            Arg::Workgroup(_) | Arg::Image(_) | Arg::Sampler(_) => {
                return Err(Misfit::Because(describe(arg, 0)));
            }
        }
        let end = self.value.bytes.len();
        self.pad(align);
        Ok(end)
    }

    fn pad(&mut self, align: usize) {
        let bytes = &mut self.value.bytes;
        if !bytes.is_empty() {
            bytes.resize(bytes.len().next_multiple_of(align), 0);
        }
    }
}

fn alignment(arg: &Arg<'_>) -> usize {
    match arg {
        Arg::Buffer(_) | Arg::View(_) | Arg::Texture(..) | Arg::Surface(_) => 8,
        Arg::Number(element, _) => element.size().max(1),
        Arg::Bytes(_) | Arg::Workgroup(_) | Arg::Image(_) | Arg::Sampler(_) => 1,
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

/// An argument that takes `size` bytes, in words that show why it does not fit.
fn describe(arg: &Arg<'_>, size: usize) -> String {
    match *arg {
        Arg::Buffer(span) => {
            format!("{span}, which has {} bytes from address {:#x}", span.size, span.address)
        }
        Arg::View(view) => view.to_string(),
        Arg::Number(element, bits) => format!("the {element} {}", element.show(&bits.to_le_bytes())),
        Arg::Bytes(_) => format!("{size} bytes"),
        Arg::Struct(_) => format!("a struct of {size} bytes"),
        Arg::Workgroup(size) => format!("{size} bytes of workgroup memory"),
        Arg::Image(image) => image.to_string(),
        Arg::Sampler(_) => "a sampler".to_owned(),
        Arg::Texture(image, _) => format!("a texture of {image}"),
        Arg::Surface(image) => format!("a surface of {image}"),
    }
}
