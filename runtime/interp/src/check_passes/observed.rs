//! The result of a run, and when two results count as the same.

use std::collections::{BTreeMap, BTreeSet};

use kopt_launch::{Buffer, Element, Error};

use crate::machine::Layout;

/// What a user sees of a run.
pub(super) struct Observed {
    /// The size that each kernel, by its name, was told to have.
    pub subgroup_sizes: BTreeMap<String, Option<u32>>,
    pub result: Result<Vec<Buffer>, Error>,
    /// The undefined bits of each byte of each buffer. The list is empty for one that has none.
    pub undefined: Vec<Vec<u8>>,
    pub output: Vec<u8>,
}

/// The parts of a result that a pass may change.
pub(super) struct Unspecified {
    /// As [`Observed::undefined`].
    bits: Vec<Vec<u8>>,
    /// The numbers of printed lines.
    lines: BTreeSet<usize>,
}

impl Unspecified {
    /// What `first` left undefined.
    pub(super) fn of(first: &Observed) -> Self {
        Self { bits: first.undefined.clone(), lines: BTreeSet::new() }
    }

    /// Adds what differs between two runs of one module, the second in the mirrored [`Layout`].
    pub(super) fn add_addresses(&mut self, plain: &Observed, mirrored: &Observed) {
        let lines = plain.lines().zip(mirrored.lines()).enumerate();
        self.lines.extend(lines.filter(|(_, (one, other))| one != other).map(|(number, _)| number));
        let (Ok(plain), Ok(mirrored)) = (&plain.result, &mirrored.result) else { return };
        for ((one, other), bits) in plain.iter().zip(mirrored).zip(&mut self.bits) {
            bits.resize(one.bytes.len(), 0);
            let size = one.element.size();
            for ((one, other), bits) in
                one.bytes.chunks(size).zip(other.bytes.chunks(size)).zip(bits.chunks_mut(size))
            {
                if one != other {
                    bits.fill(u8::MAX);
                }
            }
            // A pointer may span several elements, and its lowest and its middle bytes are alike in both layouts.
            for (at, (one, other)) in one.bytes.array_windows().zip(other.bytes.array_windows()).enumerate() {
                if Layout::mirrors(u64::from_le_bytes(*one), u64::from_le_bytes(*other)) {
                    bits[at..at + 8].fill(u8::MAX);
                }
            }
        }
    }
}

impl Observed {
    fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.output.split(|&byte| byte == b'\n')
    }

    /// How `after` differs, apart from what is `unspecified`.
    pub(super) fn difference(
        &self,
        after: &Self,
        unspecified: &Unspecified,
        is_inexact: bool,
    ) -> Option<String> {
        let headline = |error: &Error| error.message.lines().next().unwrap_or_default().to_owned();
        let (old, new) = match (&self.result, &after.result) {
            (Ok(old), Ok(new)) => (old, new),
            (Err(old), Err(new)) if headline(old) == headline(new) => return None,
            (_, Err(new)) => return Some(format!("now {new}")),
            (Err(old), Ok(_)) => {
                return Some(format!("the launches now succeed, but before, {}", headline(old)));
            }
        };
        let mut buffers = old.iter().zip(new).zip(&unspecified.bits);
        buffers
            .find_map(|((old, new), bits)| buffer_difference(old, new, bits, is_inexact))
            .or_else(|| self.print_difference(after, &unspecified.lines, is_inexact))
    }

    fn print_difference(
        &self,
        after: &Self,
        unspecified: &BTreeSet<usize>,
        is_inexact: bool,
    ) -> Option<String> {
        let [old, new] = [self, after].map(|observed| observed.lines().collect::<Vec<_>>());
        // Rounding may change digits, and another order of atomics that of lines.
        if is_inexact && old.len() == new.len() {
            return None;
        }
        let differs = |number: &usize| old.get(*number) != new.get(*number) && !unspecified.contains(number);
        let number = (0..old.len().max(new.len())).find(differs)?;
        let [old, new] =
            [old, new].map(|lines| String::from_utf8_lossy(lines.get(number).copied().unwrap_or_default()));
        Some(format!("it prints {new:?} in place of {old:?}"))
    }
}

/// How far an integer may move in an inexact pass: it may be a rounded float, or the bits of one.
const INTEGER_TOLERANCE: u64 = 4;

fn buffer_difference(old: &Buffer, new: &Buffer, undefined: &[u8], is_inexact: bool) -> Option<String> {
    let element = match old.element {
        Element::Complex(part) => Element::Float(part),
        element => element,
    };
    let size = element.size();
    let [olds, news] = [old, new].map(|buffer| {
        let undefined = undefined.iter().chain(std::iter::repeat(&0));
        buffer.bytes.iter().zip(undefined).map(|(byte, undefined)| byte & !undefined).collect::<Vec<u8>>()
    });
    let magnitudes =
        olds.chunks(size).filter_map(|bytes| element.to_float(bytes)).map(f64::abs).filter(|x| x.is_finite());
    let typical = magnitudes.map(|x| x / (olds.len() / size) as f64).sum::<f64>();
    let relative = match element {
        Element::Float(8) => 1e-9,
        Element::Float(4) => 1e-4,
        _ => 2e-2,
    };
    let agree = |a: &[u8], b: &[u8]| match (element.to_float(a), element.to_float(b)) {
        _ if a == b => true,
        (Some(a), Some(b)) if a.is_nan() && b.is_nan() => true,
        (Some(a), Some(b)) => is_inexact && a.is_finite() && (a - b).abs() <= relative * (a.abs() + typical),
        _ => {
            let [a, b] = [a, b].map(|bytes| {
                bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)) << (64 - 8 * size)
            });
            is_inexact && (a.wrapping_sub(b) as i64 >> (64 - 8 * size)).unsigned_abs() <= INTEGER_TOLERANCE
        }
    };
    let mut wrong = olds.chunks(size).zip(news.chunks(size)).enumerate().filter(|(_, (a, b))| !agree(a, b));
    let (index, (was, is)) = wrong.next()?;
    let sorted = |bytes: &'_ [u8]| {
        let mut elements: Vec<_> = bytes.chunks(size).map(<[u8]>::to_vec).collect();
        elements.sort();
        elements
    };
    // Tickets from an atomic counter may be dealt in another order.
    if is_inexact && !matches!(element, Element::Float(_) | Element::BFloat) && sorted(&olds) == sorted(&news)
    {
        return None;
    }
    let index = index * size / old.element.size();
    let count = wrong.count() + 1;
    Some(format!(
        "{}[{index}] is {}, and was {} ({count} differ)",
        old.name,
        element.show(is),
        element.show(was)
    ))
}
