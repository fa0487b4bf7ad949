//! Affine expressions, maps and sets.
//!
//! Expressions are simplified as they are built, by the same rules as in upstream MLIR, because
//! the simplified form is what gets printed and what decides whether two memref types are equal.
//! Sums also lean to the left: `a + (b + c)` is printed without its parentheses, so it has to equal
//! `(a + b) + c`.

use std::fmt::{self, Display};
use std::sync::Arc;

/// An operator of an affine expression. Subtraction is the addition of a multiple of -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOp {
    /// `+`
    Add,
    /// `*`
    Mul,
    /// `floordiv`
    FloorDiv,
    /// `ceildiv`
    CeilDiv,
    /// `mod`, whose result is never negative.
    Mod,
}

/// An expression over the dimensions and symbols of a map or set.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AffineExpr {
    /// A number.
    Constant(i64),
    /// The dimension at a position.
    Dim(u32),
    /// The symbol at a position.
    Symbol(u32),
    /// An operator and its two operands. Build it with [`AffineExpr::binary`].
    Binary(AffineOp, Arc<[AffineExpr; 2]>),
}

use AffineExpr::{Binary, Constant, Dim, Symbol};
use AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};

const LEAST_NEGATABLE: i64 = -i64::MAX;

impl AffineExpr {
    /// `lhs op rhs`, simplified.
    pub fn binary(op: AffineOp, lhs: &Self, rhs: &Self) -> Self {
        let simplified = match op {
            Add => simplify_add(lhs, rhs),
            Mul => simplify_mul(lhs, rhs),
            FloorDiv | CeilDiv => simplify_div(op, lhs, rhs),
            Mod => simplify_mod(lhs, rhs),
        };
        simplified.unwrap_or_else(|| {
            if let (Add, Some((middle, last))) = (op, rhs.sides(Add)) {
                return Self::binary(Add, &Self::binary(Add, lhs, middle), last);
            }
            let swap = matches!(op, Add | Mul)
                && match (lhs, rhs) {
                    (Dim(a), Dim(b)) | (Symbol(a), Symbol(b)) => a > b,
                    (Symbol(_), Dim(_)) => true,
                    _ => false,
                };
            let (lhs, rhs) = if swap { (rhs, lhs) } else { (lhs, rhs) };
            Binary(op, Arc::new([lhs.clone(), rhs.clone()]))
        })
    }

    /// `self - rhs`, simplified.
    pub fn minus(&self, rhs: &Self) -> Self {
        Self::binary(Add, self, &rhs.with(Mul, -1))
    }

    /// `self op constant`, simplified.
    pub fn with(&self, op: AffineOp, constant: i64) -> Self {
        Self::binary(op, self, &Constant(constant))
    }

    /// Whether no dimension occurs in it.
    pub fn is_symbolic(&self) -> bool {
        match self {
            Constant(_) | Symbol(_) => true,
            Dim(_) => false,
            Binary(_, sides) => sides[1].is_symbolic() && sides[0].is_symbolic(),
        }
    }

    /// The number, if that is all it is.
    pub fn as_constant(&self) -> Option<i64> {
        if let Constant(value) = *self { Some(value) } else { None }
    }

    /// The position of the dimension, if that is all it is.
    pub fn as_dim(&self) -> Option<usize> {
        if let Dim(position) = *self { Some(position as usize) } else { None }
    }

    /// Calls `visit` on each number, dimension and symbol, from left to right.
    pub fn for_each_leaf(&self, visit: &mut impl FnMut(&Self)) {
        match self {
            Binary(_, sides) => sides.iter().for_each(|side| side.for_each_leaf(visit)),
            leaf => visit(leaf),
        }
    }

    /// The expression with each outermost part replaced for which `replacement` gives another, simplified.
    pub fn replace(&self, replacement: &mut impl FnMut(&Self) -> Option<Self>) -> Self {
        replacement(self).unwrap_or_else(|| match self {
            Binary(op, sides) => {
                Self::binary(*op, &sides[0].replace(replacement), &sides[1].replace(replacement))
            }
            leaf => leaf.clone(),
        })
    }

    /// The operands, if the outermost operator is `wanted`.
    pub fn sides(&self, wanted: AffineOp) -> Option<(&Self, &Self)> {
        match self {
            Binary(op, sides) if *op == wanted => Some((&sides[0], &sides[1])),
            _ => None,
        }
    }

    /// The parts of `expr op constant`.
    pub fn with_constant(&self, op: AffineOp) -> Option<(&Self, i64)> {
        self.sides(op).and_then(|(lhs, rhs)| Some((lhs, rhs.as_constant()?)))
    }

    /// The largest number that is known to divide every value of the expression.
    pub fn known_divisor(&self) -> u64 {
        match self {
            Constant(value) => value.unsigned_abs(),
            Dim(_) | Symbol(_) => 1,
            Binary(op, sides) => {
                let [lhs, rhs] = [sides[0].known_divisor(), sides[1].known_divisor()];
                match op {
                    Mul => lhs.checked_mul(rhs).unwrap_or(1),
                    Add | Mod => gcd(lhs, rhs),
                    _ if sides[1].as_constant().is_some() && rhs != 0 && lhs % rhs == 0 => lhs / rhs,
                    FloorDiv | CeilDiv => 1,
                }
            }
        }
    }

    fn is_multiple_of(&self, factor: i64) -> bool {
        self.known_divisor().is_multiple_of(factor.unsigned_abs())
    }

    /// Writes the expression, in parentheses if it is an `operand` that needs them.
    fn write(&self, f: &mut fmt::Formatter<'_>, operand: bool) -> fmt::Result {
        let (op, lhs, rhs) = match self {
            Constant(value) => return write!(f, "{value}"),
            Dim(position) => return write!(f, "d{position}"),
            Symbol(position) => return write!(f, "s{position}"),
            Binary(..) if operand => return write!(f, "({self})"),
            Binary(op, sides) => (*op, &sides[0], &sides[1]),
        };
        let spelling = match op {
            Add => return Self::write_sum(f, lhs, rhs),
            Mul if *rhs == Constant(-1) => return f.write_str("-").and_then(|()| lhs.write(f, true)),
            Mul => " * ",
            FloorDiv => " floordiv ",
            CeilDiv => " ceildiv ",
            Mod => " mod ",
        };
        lhs.write(f, true)?;
        f.write_str(spelling)?;
        rhs.write(f, true)
    }

    fn write_sum(f: &mut fmt::Formatter<'_>, lhs: &Self, rhs: &Self) -> fmt::Result {
        match (rhs.with_constant(Mul), rhs) {
            (Some((term, -1)), _) => {
                write!(f, "{lhs} - ")?;
                term.write(f, term.sides(Add).is_some())
            }
            // A factor that overflowed beside this one might not without its sign.
            (Some((term, factor @ LEAST_NEGATABLE..-1)), _)
                if term.as_constant().is_none() && term.with_constant(Mul).is_none() =>
            {
                write!(f, "{lhs} - ")?;
                term.write(f, true)?;
                write!(f, " * {}", factor.unsigned_abs())
            }
            (_, Constant(value @ LEAST_NEGATABLE..0)) => write!(f, "{lhs} - {}", value.unsigned_abs()),
            _ => write!(f, "{lhs} + {rhs}"),
        }
    }
}

/// The greatest common divisor; that of 0 and `b` is `b`.
pub fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// Whether the operands of `+` or `*` swap, so that constants and symbols come last.
fn belongs_right(lhs: &AffineExpr, rhs: &AffineExpr) -> bool {
    matches!(lhs, Constant(_)) || (!rhs.is_symbolic() && lhs.is_symbolic())
}

/// The rules that `+` and `*` share: constants fold, and move to the right where they can meet.
fn simplify_commutative(op: AffineOp, lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    let (fold, identity): (fn(i64, i64) -> Option<i64>, _) =
        if op == Add { (i64::checked_add, 0) } else { (i64::checked_mul, 1) };
    match (lhs, rhs) {
        (Constant(a), Constant(b)) => fold(*a, *b).map(Constant),
        _ if belongs_right(lhs, rhs) => Some(AffineExpr::binary(op, rhs, lhs)),
        (_, Constant(value)) if *value == identity => Some(lhs.clone()),
        (_, Constant(0)) => Some(Constant(0)),
        (_, Constant(value)) => {
            let (inner, first) = lhs.with_constant(op)?;
            Some(inner.with(op, fold(first, *value)?))
        }
        _ => {
            let (inner, constant) = lhs.with_constant(op)?;
            Some(AffineExpr::binary(op, inner, rhs).with(op, constant))
        }
    }
}

fn simplify_mul(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    (rhs.is_symbolic() || lhs.is_symbolic()).then(|| simplify_commutative(Mul, lhs, rhs))?
}

fn simplify_add(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    let (a, a_factor) = lhs.with_constant(Mul).unwrap_or((lhs, 1));
    let (b, b_factor) = rhs.with_constant(Mul).unwrap_or((rhs, 1));
    if a == b && a.as_constant().is_none() {
        return Some(a.with(Mul, a_factor.checked_add(b_factor)?));
    }
    if let Some(simplified) = simplify_commutative(Add, lhs, rhs) {
        return Some(simplified);
    }
    // `x - (x floordiv q) * q` is `x mod q`.
    let (term, factor) = rhs.with_constant(Mul)?;
    if let (Some((quotient, q)), -1) = (term.sides(Mul), factor) {
        return (quotient.sides(FloorDiv)? == (lhs, q)).then(|| AffineExpr::binary(Mod, lhs, q));
    }
    let (x, q) = term.sides(FloorDiv)?;
    if x == lhs && q.as_constant().is_some_and(|q| q > 0 && -q == factor) {
        return Some(AffineExpr::binary(Mod, lhs, q));
    }
    let (first, last) = lhs.sides(Add)?;
    Some(AffineExpr::binary(Add, first, &simplify_add(last, rhs)?))
}

fn simplify_div(op: AffineOp, lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    let divisor = rhs.as_constant().filter(|&divisor| divisor != 0)?;
    if let Constant(value) = *lhs {
        let quotient = value.checked_div(divisor)?;
        let step =
            if (value < 0) == (divisor < 0) { i64::from(op == CeilDiv) } else { -i64::from(op == FloorDiv) };
        return Some(Constant(if value % divisor == 0 { quotient } else { quotient + step }));
    }
    if divisor == 1 {
        return Some(lhs.clone());
    }
    if let Some((term, factor)) = lhs.with_constant(Mul) {
        return (factor.checked_rem(divisor)? == 0).then(|| term.with(Mul, factor / divisor));
    }
    let (a, b) = lhs.sides(Add)?;
    (op == FloorDiv && (a.is_multiple_of(divisor) || b.is_multiple_of(divisor)))
        .then(|| AffineExpr::binary(Add, &a.with(op, divisor), &b.with(op, divisor)))
}

fn simplify_mod(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    let modulus = rhs.as_constant().filter(|&modulus| modulus > 0)?;
    if let Constant(value) = *lhs {
        return Some(Constant(value.rem_euclid(modulus)));
    }
    if lhs.is_multiple_of(modulus) {
        return Some(Constant(0));
    }
    let rest = match (lhs.sides(Add), lhs.with_constant(Mod)) {
        (Some((a, b)), _) if a.is_multiple_of(modulus) => b,
        (Some((a, b)), _) if b.is_multiple_of(modulus) => a,
        (_, Some((inner, first))) if first > 0 && first % modulus == 0 => inner,
        _ => return None,
    };
    Some(rest.with(Mod, modulus))
}

impl Display for AffineExpr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, false)
    }
}

/// `(d0, d1)[s0] -> (d0 + s0, d1)`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineMap {
    /// How many dimensions it takes.
    pub dims: u32,
    /// How many symbols it takes.
    pub symbols: u32,
    /// What it gives.
    pub results: Vec<AffineExpr>,
}

impl AffineMap {
    /// The map without symbols that takes `dims` dimensions, and gives those at the positions `picked`.
    pub fn projection(dims: usize, picked: impl IntoIterator<Item = usize>) -> Self {
        let results = picked.into_iter().map(|position| Dim(position as u32)).collect();
        Self { dims: dims as u32, symbols: 0, results }
    }

    /// The positions of the dimensions that it gives, if each result is another dimension.
    pub fn as_projection(&self) -> Option<Vec<usize>> {
        let mut is_taken = vec![false; self.dims as usize];
        let mut take =
            |position: usize| (!std::mem::replace(&mut is_taken[position], true)).then_some(position);
        self.results.iter().map(|result| take(result.as_dim()?)).collect()
    }

    /// How many dimensions and symbols it takes.
    pub fn inputs(&self) -> usize {
        (self.dims + self.symbols) as usize
    }

    /// Whether it gives its dimensions back in order.
    pub fn is_identity(&self) -> bool {
        self.results.iter().cloned().eq((0..self.dims).map(Dim))
    }
}

/// `(d0)[s0] : (d0 >= 0, d0 - s0 == 0)`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineSet {
    /// How many dimensions it has.
    pub dims: u32,
    /// How many symbols it has.
    pub symbols: u32,
    /// Expressions that equal zero (`true`) or are at least zero (`false`).
    pub constraints: Vec<(AffineExpr, bool)>,
}

fn list(items: impl Iterator<Item = impl Display>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn write_inputs(f: &mut fmt::Formatter<'_>, dims: u32, symbols: u32) -> fmt::Result {
    write!(f, "({})", list((0..dims).map(Dim)))?;
    if symbols > 0 {
        write!(f, "[{}]", list((0..symbols).map(Symbol)))?;
    }
    Ok(())
}

impl Display for AffineMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_inputs(f, self.dims, self.symbols)?;
        write!(f, " -> ({})", list(self.results.iter()))
    }
}

impl Display for AffineSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_inputs(f, self.dims, self.symbols)?;
        let constraints = self.constraints.iter();
        let spell =
            |(expr, equal): &(AffineExpr, bool)| format!("{expr} {} 0", if *equal { "==" } else { ">=" });
        write!(f, " : ({})", list(constraints.map(spell)))
    }
}
