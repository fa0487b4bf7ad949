//! The result of a run, and when two results count as the same.

use kopt_launch::{Buffer, Element, Error};

/// What a user sees of a run.
pub(super) struct Observed {
    pub subgroup_size: u32,
    pub result: Result<Vec<Buffer>, Error>,
    pub output: Vec<u8>,
}

impl Observed {
    /// How `after` differs, apart from the `undefined` bits of each buffer.
    pub(super) fn difference(&self, after: &Self, undefined: &[Vec<u8>], is_inexact: bool) -> Option<String> {
        let headline = |error: &Error| error.message.lines().next().unwrap_or_default().to_owned();
        let (old, new) = match (&self.result, &after.result) {
            (Ok(old), Ok(new)) => (old, new),
            (Err(old), Err(new)) if headline(old) == headline(new) => return None,
            (_, Err(new)) => return Some(format!("now {new}")),
            (Err(old), Ok(_)) => {
                return Some(format!("the launches now succeed, but before, {}", headline(old)));
            }
        };
        let mut buffers = old.iter().zip(new).zip(undefined);
        buffers
            .find_map(|((old, new), undefined)| buffer_difference(old, new, undefined, is_inexact))
            .or_else(|| {
                let [old, new] = [self, after].map(|observed| String::from_utf8_lossy(&observed.output));
                // Rounding may change digits, and another order of atomics that of lines.
                let is_same =
                    if is_inexact { old.lines().count() == new.lines().count() } else { old == new };
                let (old, new) = old
                    .lines()
                    .chain([""])
                    .zip(new.lines().chain([""]))
                    .find(|(old, new)| old != new)
                    .unwrap_or((&old, &new));
                (!is_same).then(|| format!("it prints {new:?} in place of {old:?}"))
            })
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
