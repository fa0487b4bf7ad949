//! One texel in memory. The format is known only at run time, and a kernel may have hundreds of accesses, so the code
//! is short: 32-bit channels are moved as they are, and one loop converts all the narrower kinds.

use kopt_abi::image::{Order, header};
use kopt_dialects::Build;
use kopt_dialects::arith::{Cast, IntPredicate, Rounding};
use kopt_dialects::idioms::{join, reinterpret, split};
use kopt_dialects::mem::{self, Access};
use kopt_ir::{Builder, Type, Value, Values};

use super::{Image, Texel, WORD, each_of_four, repeat, texel};
use crate::numbers::conversions::{Number, convert};

/// The bytes that a texel can have, the most usual first.
const SIZES: [u64; 5] = [16, 4, 8, 2, 1];

/// Builds `access` for each of `sizes`, with the type of so many bytes, and runs the one for `size`.
fn by_size(
    b: &mut Builder,
    size: Value,
    sizes: &[u64],
    results: &[Type],
    access: &dyn Fn(&mut Builder, Type, u64) -> Values,
) -> Values {
    let bytes = sizes[0];
    let ty = if bytes > 4 { Type::vector(b, bytes as usize / 4, WORD) } else { Type::int(8 * bytes as u32) };
    if sizes.len() == 1 {
        return access(b, ty, bytes);
    }
    let fits = b.cmpi(IntPredicate::Eq, size, bytes as i64);
    b.if_else(fits, results, |b| access(b, ty, bytes), |b| by_size(b, size, &sizes[1..], results, access))
}

/// What the header says of channels of 8 or 16 bits.
struct Narrow {
    bits: Value,
    least: Value,
    greatest: Value,
    scale: Value,
    is_half: Value,
    /// 2 if red and blue have changed places, and else 0.
    swap: Value,
}

impl Narrow {
    fn of(b: &mut Builder, image: Image, bits: Value) -> Self {
        let [least, greatest, order] =
            [header::LEAST, header::GREATEST, header::ORDER].map(|offset| image.field(b, offset, WORD));
        let is_swapped = b.cmpi(IntPredicate::Eq, order, Order::Bgra as i64);
        let is_swapped = b.zext(is_swapped, WORD);
        Self {
            bits,
            least,
            greatest,
            scale: image.field(b, header::SCALE, WORD),
            is_half: b.cmpi(IntPredicate::Eq, greatest, 0),
            swap: b.shli(is_swapped, 1),
        }
    }

    /// Where the channel `index` starts among the 64 bits of a texel.
    fn position(&self, b: &mut Builder, index: Value) -> Value {
        let is_odd = b.zext(index, Type::I1);
        let swapped = b.xori(index, self.swap);
        let place = b.select(is_odd, index, swapped);
        let position = b.muli(place, self.bits);
        b.zext(position, Type::I64)
    }

    fn mask(&self, b: &mut Builder) -> Value {
        let past = b.shli(1, self.bits);
        b.subi(past, 1)
    }

    /// The bits of the `f32` or `i32` that the low bits of `stored` stand for.
    fn widen(&self, b: &mut Builder, stored: Value) -> Value {
        let from_half = |b: &mut Builder| {
            let bits = b.zext(stored, Type::I16);
            let half = b.bitcast(bits, Type::F16);
            let single = Cast::ExtF.build(b, half, Type::F32);
            Values::from_elem(b.bitcast(single, WORD), 1)
        };
        let from_integer = |b: &mut Builder| {
            // This extends with the sign just if the least value is negative.
            let mask = self.mask(b);
            let above_least = b.subi(stored, self.least);
            let above_least = b.andi(above_least, mask);
            let integer = b.addi(above_least, self.least);
            let opposite = b.subi(0, self.greatest);
            let symmetric = b.maxsi(integer, opposite);
            let float = Cast::SIToFP.build(b, symmetric, Type::F32);
            let scale = b.bitcast(self.scale, Type::F32);
            let fraction = b.mulf(float, scale);
            let fraction = b.bitcast(fraction, WORD);
            let is_normalized = b.cmpi(IntPredicate::Ne, self.scale, 0);
            Values::from_elem(b.select(is_normalized, fraction, integer), 1)
        };
        b.if_else(self.is_half, &[WORD], from_half, from_integer)[0]
    }

    /// The channel that is nearest to `value`, in the low bits.
    fn narrow(&self, b: &mut Builder, value: Value, signed: bool) -> Value {
        let saturate = |b: &mut Builder, integer| {
            let integer = b.maxsi(integer, self.least);
            b.minsi(integer, self.greatest)
        };
        if b.ty(value).is_int() {
            return if signed { saturate(b, value) } else { b.minui(value, self.greatest) };
        }
        let to_half = |b: &mut Builder| {
            let half = Cast::TruncF.build(b, value, Type::F16);
            let bits = b.bitcast(half, Type::I16);
            Values::from_elem(b.zext(bits, WORD), 1)
        };
        let to_normalized = |b: &mut Builder| {
            let greatest = Cast::SIToFP.build(b, self.greatest, Type::F32);
            let scaled = b.mulf(value, greatest);
            let integer = convert(b, scaled, true, Number::signed(WORD), Rounding::NearestEven);
            Values::from_elem(saturate(b, integer), 1)
        };
        b.if_else(self.is_half, &[WORD], to_half, to_normalized)[0]
    }
}

impl Image {
    /// The bytes of one texel.
    pub(crate) fn texel_size(self, b: &mut Builder) -> Value {
        self.field(b, header::TEXEL_BYTES, WORD)
    }

    /// The address that is `offset` bytes into a row, given the coordinates after the first.
    pub(crate) fn in_row(self, b: &mut Builder, row: &[Value], offset: Value) -> Value {
        let mut bytes = offset;
        let size = self.texel_size(b);
        let mut stride = b.zext(size, Type::I64);
        // An array of lines has a height of 1, so its layers lie as rows do.
        for (&coordinate, extent) in row.iter().zip(header::EXTENT) {
            let size = self.field(b, extent, WORD);
            let [coordinate, size] = [coordinate, size].map(|number| b.zext(number, Type::I64));
            stride = b.muli(stride, size);
            let skipped = b.muli(coordinate, stride);
            bytes = b.addi(bytes, skipped);
        }
        let texels = self.address(b, header::TEXELS);
        b.offset(texels, bytes)
    }

    fn texel_address(self, b: &mut Builder, at: &[Value]) -> Value {
        let size = self.texel_size(b);
        let [x, size] = [at[0], size].map(|number| b.zext(number, Type::I64));
        let offset = b.muli(x, size);
        self.in_row(b, &at[1..], offset)
    }

    /// The bits of the four `f32` or `i32` that the texel `at` these coordinates is read as.
    pub(super) fn decode(self, b: &mut Builder, at: &[Value]) -> Texel {
        let address = self.texel_address(b, at);
        let size = self.texel_size(b);
        let words = by_size(b, size, &SIZES, &[WORD; 4], &|b, ty, bytes| {
            let load = mem::Load::create(b, address, ty, bytes);
            load.set_flags(b, if self.is_constant { Access::INVARIANT } else { Access::empty() });
            let loaded = load.result(b);
            let mut words: Values = split(b, loaded).into_iter().map(|word| b.zext(word, WORD)).collect();
            words.resize(4, b.int(WORD, 0));
            words
        });
        let bits = self.field(b, header::CHANNEL_BITS, WORD);
        let widened = |b: &mut Builder| {
            let narrow = Narrow::of(b, self, bits);
            let pair = Type::vector(b, 2, WORD);
            let packed = join(b, pair, &words[..2]);
            let packed = reinterpret(b, packed, Type::I64);
            let channels = each_of_four(b, WORD, |b, index| {
                let position = narrow.position(b, index);
                let stored = b.shrui(packed, position);
                let stored = b.zext(stored, WORD);
                narrow.widen(b, stored)
            });
            Values::from_slice(&channels)
        };
        let is_wide = b.cmpi(IntPredicate::Eq, bits, 32);
        let mut channels = texel(&b.if_else(is_wide, &[WORD; 4], |_| words.clone(), widened));
        let missing = self.field(b, header::MISSING_ALPHA, WORD);
        channels[3] = b.ori(channels[3], missing);
        channels
    }

    /// As [`Self::store`], for four floats whose bits are integers if the image's channels are.
    pub(crate) fn store_bits(self, b: &mut Builder, at: &[Value], texel: Texel) {
        let [greatest, scale] = [header::GREATEST, header::SCALE].map(|offset| self.field(b, offset, WORD));
        let has_range = b.cmpi(IntPredicate::Ne, greatest, 0);
        let is_unscaled = b.cmpi(IntPredicate::Eq, scale, 0);
        let is_narrow_integer = b.andi(has_range, is_unscaled);
        let store_as = |b: &mut Builder, ty| {
            let texel = texel.map(|channel| b.bitcast(channel, ty));
            self.store(b, at, texel, true);
            Values::new()
        };
        b.if_else(is_narrow_integer, &[], |b| store_as(b, WORD), |b| store_as(b, Type::F32));
    }

    /// Writes `texel`, whose channels are `f32` or `i32`, `at` these coordinates.
    pub(super) fn encode(self, b: &mut Builder, at: &[Value], texel: Texel, signed: bool) {
        let bits = self.field(b, header::CHANNEL_BITS, WORD);
        let as_they_are =
            |b: &mut Builder| texel.into_iter().map(|channel| b.bitcast(channel, WORD)).collect();
        let narrowed = |b: &mut Builder| {
            let narrow = Narrow::of(b, self, bits);
            let mask = narrow.mask(b);
            let count = b.int(WORD, 4);
            let nothing = b.int(Type::I64, 0);
            let [red, green, blue, alpha] = texel;
            let state = repeat(b, count, &[nothing, red, green, blue, alpha], |b, index, state| {
                let channel = narrow.narrow(b, state[1], signed);
                let channel = b.andi(channel, mask);
                let channel = b.zext(channel, Type::I64);
                let position = narrow.position(b, index);
                let placed = b.shli(channel, position);
                Values::from_slice(&[b.ori(state[0], placed), state[2], state[3], state[4], state[1]])
            });
            let pair = Type::vector(b, 2, WORD);
            let words = reinterpret(b, state[0], pair);
            let mut words = split(b, words);
            words.resize(4, b.int(WORD, 0));
            words
        };
        let is_wide = b.cmpi(IntPredicate::Eq, bits, 32);
        let words = b.if_else(is_wide, &[WORD; 4], as_they_are, narrowed);
        let address = self.texel_address(b, at);
        let size = self.texel_size(b);
        by_size(b, size, &SIZES, &[], &|b, ty, bytes| {
            let value = match ty.lanes(b) {
                Some(lanes) => join(b, ty, &words[..lanes]),
                None => b.zext(words[0], ty),
            };
            b.store(value, address, bytes);
            Values::new()
        });
    }
}
