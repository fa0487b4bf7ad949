//! What `canonicalize` does to digits: it drops those that are always 0, and cancels joining against splitting.

use kopt_ir::AffineOp::Mul;
use kopt_ir::{
    AffineExpr, AffineMap, Attr, Body, Builder, Canonicalize, Op, Point, Rewrite, Type, Value, Values,
};

use super::{Apply, DelinearizeIndex, LinearizeIndex};
use crate::Build;
use crate::memref::{Extent, Extents, with_constants};

/// The size of a digit. Only the first may have none.
type Size = Option<Extent>;

/// A value for each digit, with its size.
type Digits = Vec<(Value, Size)>;

fn with_sizes(values: &[Value], basis: Extents) -> Digits {
    let sizes = std::iter::repeat_n(None, values.len() - basis.len()).chain(basis.into_iter().map(Some));
    values.iter().copied().zip(sizes).collect()
}

fn outputs(ir: &Body, op: DelinearizeIndex) -> Digits {
    with_sizes(&op.digits(ir).to_vec(), op.basis(ir))
}

fn inputs(ir: &Body, op: LinearizeIndex) -> Digits {
    with_sizes(op.digits(ir), op.basis(ir))
}

fn basis(digits: &[(Value, Size)]) -> Extents {
    digits.iter().filter_map(|&(_, size)| size).collect()
}

/// The digits of `index`, with the sizes of `like`.
fn split(b: &mut Builder, index: Value, like: &[(Value, Size)]) -> Values {
    if like.is_empty() {
        return Values::new();
    }
    let (numbers, values) = with_constants(b, &basis(like), |size| size > 0);
    let op = DelinearizeIndex::create(b, index, &values, &numbers, &vec![Type::INDEX; like.len()]);
    op.digits(b).to_vec()
}

fn join(b: &mut Builder, digits: &[(Value, Size)], is_disjoint: bool) -> Value {
    let (numbers, values) = with_constants(b, &basis(digits), |size| size > 0);
    let digits: Values = digits.iter().map(|&(digit, _)| digit).collect();
    LinearizeIndex::build(b, &digits, &values, &numbers, is_disjoint)
}

fn by_joining(op: LinearizeIndex, digits: Digits) -> impl Rewrite + use<> {
    move |b: &mut Builder| {
        let index = join(b, &digits, op.disjoint(b));
        b.replace(op, &[index]);
    }
}

fn constant_basis(op: Op, ir: &Body, basis: Extents) -> Option<impl Rewrite + use<>> {
    let (numbers, values) = with_constants(ir, &basis, |size| size > 0);
    (values.len() < ir.operand_group(op, 1).len()).then_some(move |b: &mut Builder| {
        let numbers = Attr::dense_array(b, Type::I64, &numbers);
        b.set_named_attr(op, "static_basis", Some(numbers));
        b.set_operand_group(op, 1, &values);
    })
}

impl Canonicalize for DelinearizeIndex {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, |op, ir| constant_basis(*op, ir, op.basis(ir)))
            || b.apply(self, same_last_digits)
            || b.apply(self, unit_outputs)
            || b.apply(self, split_last_input)
    }
}

fn unit_outputs(op: DelinearizeIndex, ir: &Body) -> Option<impl Rewrite + use<>> {
    let is_unit = |&(_, size): &(Value, Size)| size == Some(Extent::Static(1));
    let all = outputs(ir, op);
    all.iter().any(is_unit).then_some(move |b: &mut Builder| {
        let zero = b.zero(Type::INDEX);
        let others: Digits = all.iter().copied().filter(|digit| !is_unit(digit)).collect();
        let mut others = split(b, op.linear_index(b), &others).into_iter();
        let digits: Values =
            all.iter().filter_map(|digit| if is_unit(digit) { Some(zero) } else { others.next() }).collect();
        b.replace(op, &digits);
    })
}

/// The digits that were joined to the index which `op` splits, if they are within their sizes.
fn disjoint_inputs(ir: &Body, op: DelinearizeIndex) -> Option<Digits> {
    let joined = ir.def::<LinearizeIndex>(op.linear_index(ir))?;
    joined.disjoint(ir).then(|| inputs(ir, joined))
}

/// Last digits that are split off with the sizes that they were joined with are what they were.
fn same_last_digits(op: DelinearizeIndex, ir: &Body) -> Option<impl Rewrite + use<>> {
    let mut given = disjoint_inputs(ir, op)?;
    let wanted = outputs(ir, op);
    let pairs = given.iter().rev().zip(wanted.iter().rev());
    let count = pairs.take_while(|(given, wanted)| given.1.is_some() && given.1 == wanted.1).count();
    (count > 0).then_some(move |b: &mut Builder| {
        let same = given.split_off(given.len() - count);
        let rest = join(b, &given, true);
        let mut digits = split(b, rest, &wanted[..wanted.len() - count]);
        digits.extend(same.into_iter().map(|(digit, _)| digit));
        b.replace(op, &digits);
    })
}

/// Last digits that together are as large as the last one that was joined come from that alone.
fn split_last_input(op: DelinearizeIndex, ir: &Body) -> Option<impl Rewrite + use<>> {
    let mut given = disjoint_inputs(ir, op)?;
    let (last, Some(Extent::Static(size))) = given.pop()? else { return None };
    let wanted = outputs(ir, op);
    let mut products = wanted.iter().rev().scan(1i64, |product, &(_, size)| {
        let Extent::Static(size) = size? else { return None };
        *product = product.checked_mul(size)?;
        Some(*product)
    });
    let count = products.position(|product| product == size)? + 1;
    (count > 1).then_some(move |b: &mut Builder| {
        let (front, back) = wanted.split_at(wanted.len() - count);
        let rest = join(b, &given, true);
        let mut digits = split(b, rest, front);
        digits.extend(split(b, last, back));
        b.replace(op, &digits);
    })
}

impl Canonicalize for LinearizeIndex {
    fn canonicalize(self, b: &mut Builder) -> bool {
        b.apply(self, |op, ir| constant_basis(*op, ir, op.basis(ir)))
            || b.apply(self, rejoined_digits)
            || b.apply(self, zero_inputs)
    }
}

/// Drops a leading zero, and the zeros of size 1.
fn zero_inputs(op: LinearizeIndex, ir: &Body) -> Option<impl Rewrite + use<>> {
    let is_zero = |digit| ir.const_i64(digit) == Some(0);
    let mut digits = inputs(ir, op);
    if is_zero(digits.first()?.0) {
        digits.remove(0);
    }
    digits.retain(|&(digit, size)| size != Some(Extent::Static(1)) || !(op.disjoint(ir) || is_zero(digit)));
    (digits.len() < op.digits(ir).len()).then(|| by_joining(op, digits))
}

/// Neighbouring digits that are joined as they were split need not be split from each other.
fn rejoined_digits(op: LinearizeIndex, ir: &Body) -> Option<impl Rewrite + use<>> {
    let mut digits = inputs(ir, op);
    let (start, source, from, length) = (0..digits.len()).find_map(|start| {
        let (first, size) = digits[start];
        let source = ir.def::<DelinearizeIndex>(first)?;
        let made = outputs(ir, source);
        let from = made.iter().position(|&(digit, _)| digit == first)?;
        let is_first_alike =
            made[from].1 == size || from == 0 && (start == 0 || op.disjoint(ir) && made[0].1.is_none());
        let pairs = digits[start + 1..].iter().zip(&made[from + 1..]);
        let length = 1 + pairs.take_while(|(given, made)| given == made).count();
        // The sizes are needed where the digits are split.
        let is_known = size.is_none_or(|size| match size {
            Extent::Dynamic(size) => length == made.len() || ir.operands(*source).contains(&size),
            Extent::Static(_) => true,
        });
        (is_first_alike && is_known && length > 1).then_some((start, source, from, length))
    })?;
    Some(move |b: &mut Builder| {
        let mut made = outputs(b, source);
        let mut whole = (source.linear_index(b), None);
        if length == made.len() {
            whole.1 = product(b, &digits[start..][..length]);
        } else {
            let before = &mut b.at(Point::Before(*source));
            whole.1 = product(before, &digits[start..][..length]);
            // The size that a join gives the first digit says nothing about the other users of that.
            let size =
                if made[from].1 == digits[start].1 { whole.1 } else { product(before, &made[..length]) };
            let parts: Digits = made.splice(from..from + length, [(whole.0, size)]).collect();
            let mut results = split(before, whole.0, &made);
            whole.0 = results.remove(from);
            results.insert_many(from, split(before, whole.0, &parts));
            b.replace(source, &results);
            digits = inputs(b, op);
        }
        digits.splice(start..start + length, [whole]);
        by_joining(op, digits)(b);
    })
}

/// The size of `digits` together.
fn product(b: &mut Builder, digits: &[(Value, Size)]) -> Size {
    let mut symbols = Values::new();
    let mut all = AffineExpr::Constant(1);
    for &(_, size) in digits {
        let factor = match size? {
            Extent::Static(number) => AffineExpr::Constant(number),
            Extent::Dynamic(value) => {
                symbols.push(value);
                AffineExpr::Symbol(symbols.len() as u32 - 1)
            }
        };
        all = AffineExpr::binary(Mul, &all, &factor);
    }
    Some(match all.as_constant() {
        Some(number) => Extent::Static(number),
        None => {
            let map = AffineMap { dims: 0, symbols: symbols.len() as u32, results: vec![all] };
            Extent::Dynamic(Apply::build(b, &map, &symbols))
        }
    })
}
