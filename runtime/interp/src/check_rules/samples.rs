//! The values that are tried.

use kopt_ir::{ApInt, Context, Type};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use crate::float::Format;

/// Every value of a number of at most so many bits is tried.
const SMALL_WIDTH: u32 = 4;
/// The arbitrary values of a wider type, besides its edge values.
const ARBITRARY: usize = 6;

/// Whether [`numbers`] gives all values of a lane of `ty`.
pub(super) fn is_small(cx: &Context, ty: Type) -> bool {
    ty.scalar(cx).scalar_width().is_some_and(|width| width <= SMALL_WIDTH)
}

/// The bits of the values to try for the integer or float type `ty`, plain ones first.
pub(super) fn numbers(ty: Type) -> Vec<ApInt> {
    let width = ty.scalar_width().expect("a number");
    if width <= SMALL_WIDTH {
        return (0..1 << width).map(|value| ApInt::from_u64(width, value)).collect();
    }
    let positive = ty.float_kind().and_then(Format::of).map_or_else(|| edge_integers(width), edge_floats);
    let negate =
        |value: &ApInt| if ty.is_float() { value.xor(&ApInt::signed_min(width)) } else { value.neg() };
    let mut all: Vec<_> = positive.iter().flat_map(|value| [value.clone(), negate(value)]).collect();
    let mut random = SmallRng::seed_from_u64(width.into());
    all.extend((0..ARBITRARY).map(|_| ApInt::from_u128(width, random.random())));
    all.dedup();
    all
}

/// Small numbers, the amounts that shifts care about, and the limits of the type and of its half.
fn edge_integers(width: u32) -> Vec<ApInt> {
    let number = |value: u32| ApInt::from_u64(width, value.into());
    let half = number(1).shl(width / 2);
    let mut all = [0, 1, 2, 3, width / 2, width - 1, width].map(number).to_vec();
    all.extend([
        half.sub(&number(1)),
        half.lshr(1),
        half,
        ApInt::signed_max(width),
        ApInt::signed_min(width),
    ]);
    all
}

/// Plain numbers, ties, and each end of each class with its neighbour.
fn edge_floats(format: Format) -> Vec<ApInt> {
    let plain = [0.0, 1.0, 2.0, 0.5, 1.5, 3.0, 0.1, 2.0_f64.powi(31)].map(|value| format.encode(value));
    let one = format.encode(1.0);
    let normal = format.encode(format.least_normal());
    let infinity = format.encode(f64::INFINITY);
    let edges = [one - 1, one + 1, 1, normal - 1, normal, infinity - 1, infinity, format.encode(f64::NAN)];
    plain.into_iter().chain(edges).map(|bits| ApInt::from_u64(format.width().into(), bits)).collect()
}

/// A list of choices for each dimension.
pub(super) struct Space<T>(pub Vec<Vec<T>>);

impl<T> Space<T> {
    pub(super) fn size(&self) -> usize {
        self.0.iter().fold(1, |size, choices| size.saturating_mul(choices.len()))
    }

    /// All points, or `most` random ones if there are more.
    pub(super) fn points(&self, most: usize, seed: u64) -> Vec<Vec<&T>> {
        if self.size() > most {
            let mut random = SmallRng::seed_from_u64(seed);
            let mut point =
                || self.0.iter().map(|choices| &choices[random.random_range(0..choices.len())]).collect();
            return (0..most).map(|_| point()).collect();
        }
        let point = |mut number: usize| {
            let digit = |choices: &Vec<T>| {
                let digit = number % choices.len();
                number /= choices.len();
                digit
            };
            self.0.iter().map(digit).zip(&self.0).map(|(digit, choices)| &choices[digit]).collect()
        };
        (0..self.size()).map(point).collect()
    }
}
