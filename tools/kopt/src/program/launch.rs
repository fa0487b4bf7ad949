//! The arguments of a `gpu.launch_func`, fitted to the parameters of its kernel.

use std::ops::Range;

use kopt_abi::{Error, Param, Result, Scalar};
use kopt_runtime::{Arg, Element, Geometry, View};

use super::memory::{Memory, host_bytes};
use super::request::{Argument, Array, Words};

/// The value for one parameter.
pub(super) enum Given {
    Bytes(Vec<u8>),
    /// An address, and the memory that the kernel may reach through it.
    Address(u64, Range<u64>),
    Array {
        first: u64,
        reach: Range<u64>,
        element: Element,
        shape: Vec<u64>,
        strides: Vec<i64>,
    },
}

impl Given {
    pub(super) fn reach(&self) -> Option<&Range<u64>> {
        match self {
            Self::Bytes(_) => None,
            Self::Address(_, reach) | Self::Array { reach, .. } => Some(reach),
        }
    }

    pub(super) fn arg<'a>(&'a self, memory: &'a Memory) -> Result<Arg<'a>> {
        Ok(match self {
            Self::Bytes(bytes) => Arg::Bytes(bytes),
            Self::Address(address, reach) => {
                View::strided(memory.span(reach)?, Element::Unsigned(1), &[0], &[1], address - reach.start)
                    .into()
            }
            Self::Array { first, reach, element, shape, strides } => {
                let offset = if shape.contains(&0) { 0 } else { first - reach.start };
                View::strided(memory.span(reach)?, *element, shape, strides, offset).into()
            }
        })
    }
}

pub(super) fn geometry(words: &mut Words) -> Result<Geometry> {
    let mut sizes = || -> Result<[u32; 3]> {
        let given = words.take(3);
        let size = |dim: usize| {
            u32::try_from(given[dim])
                .map_err(|_| Error::refused(format!("a launch cannot have the size {}", given[dim] as i64)))
        };
        Ok([size(0)?, size(1)?, size(2)?])
    };
    Ok(Geometry::new(sizes()?, sizes()?).with_shared_bytes(words.one()))
}

/// A value for each of `params`. A kernel that upstream has lowered takes each memref as a bare pointer, or as the
/// fields of its descriptor.
pub(super) fn fit(
    memory: &Memory,
    params: &[Param],
    args: &[Argument],
    words: &mut Words,
) -> Result<Vec<Given>> {
    let takes_descriptors = params.len() != args.len();
    let mut given = Vec::new();
    for &arg in args {
        let param = params.get(given.len());
        match (arg, param) {
            (Argument::Pointer, Some(&Param::ByValue { size, .. })) => {
                let address = words.one();
                // SAFETY: host code passes the address of the value.
                given.push(Given::Bytes(unsafe { host_bytes(&(address..address + size)) }.to_vec()));
            }
            (Argument::Pointer, _) => given.push(pointer(memory, words.one())?),
            (Argument::Bits(count), _) => given.push(match (words.take(count), param) {
                // The number is an address, as from `memref.extract_aligned_pointer_as_index`.
                (&[word], Some(Param::Scalar(Scalar::Int(64)))) if memory.allocation(word).is_some() => {
                    pointer(memory, word)?
                }
                (words, _) => bits(words, param),
            }),
            (Argument::MemRef(memref), _) => {
                let array = words.array(memref);
                let reach = reach(memory, &array)?;
                if let Some(Param::MemRef(wanted)) = param {
                    given.push(view(&array, reach, wanted.element, wanted.lanes));
                    continue;
                }
                given.push(Given::Address(array.base, reach.clone()));
                if takes_descriptors {
                    given.push(Given::Address(array.base, reach));
                    let strides = array.strides.iter().map(|&stride| stride as u64);
                    for number in
                        [array.offset as u64].into_iter().chain(array.sizes.iter().copied()).chain(strides)
                    {
                        given.push(bits(&[number], params.get(given.len())));
                    }
                }
            }
        }
    }
    Ok(given)
}

fn bits(words: &[u64], param: Option<&Param>) -> Given {
    let mut bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    match param {
        Some(Param::Scalar(scalar)) => bytes.resize(scalar.size() as usize, 0),
        Some(&Param::ByValue { size, .. }) => bytes.resize(size as usize, 0),
        _ => {}
    }
    Given::Bytes(bytes)
}

fn pointer(memory: &Memory, address: u64) -> Result<Given> {
    match memory.allocation(address) {
        Some(whole) => Ok(Given::Address(address, whole)),
        None if address == 0 => Ok(Given::Bytes(vec![0; 8])),
        None if memory.is_shared() => Ok(Given::Address(address, address..address + 1)),
        None => Err(Error::refused(
            "a pointer that a kernel takes must lie in memory from 'memref.alloc', 'gpu.alloc' or 'malloc', whose size is known",
        )),
    }
}

/// All that a kernel may reach through `array`: its allocation, or else its own elements.
pub(super) fn reach(memory: &Memory, array: &Array) -> Result<Range<u64>> {
    let own = array.reach();
    match memory.allocation(array.base) {
        Some(whole) if whole.start <= own.start && own.end <= whole.end => Ok(whole),
        None if own.start <= own.end && own.start != 0 => Ok(own),
        _ => Err(Error::fault("a memref reaches outside its allocation")),
    }
}

/// The lanes of an element that is a vector, and the words of a wide integer, are one more dimension.
fn view(array: &Array, reach: Range<u64>, scalar: Scalar, lanes: u64) -> Given {
    let size = scalar.size().min(8) as u8;
    let element = match scalar {
        Scalar::Float(_) => Element::Float(size),
        _ => Element::Unsigned(size),
    };
    let mut shape = array.sizes.to_vec();
    let mut strides = array.strides.clone();
    if lanes > 1 || scalar.size() > 8 {
        let parts = array.element_size / u64::from(size);
        strides.iter_mut().for_each(|stride| *stride = stride.wrapping_mul(parts as i64));
        shape.push(parts);
        strides.push(1);
    }
    Given::Array { first: array.address(array.offset), reach, element, shape, strides }
}
