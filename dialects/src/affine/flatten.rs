//! Simplifies an expression by flattening it to a linear form.
//!
//! The form is a sum of multiples of *terms*, plus a number. A term is a dimension, a symbol, or a *local*: a quotient,
//! or a product of two variables. A remainder is written with a quotient, so that the two can cancel.
//!
//! ```text
//! (d0 floordiv 4) * 4 + d0 mod 4   =>   4 q + (d0 - 4 q)   =>   d0
//! ```

use std::collections::BTreeMap;

use kopt_ir::AffineExpr::{self, Binary, Constant, Dim, Symbol};
use kopt_ir::AffineOp::{self, Add, CeilDiv, FloorDiv, Mod, Mul};
use kopt_ir::{AffineMap, gcd};

/// A term, in the order in which sums are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    Dim(u32),
    Symbol(u32),
    Local(usize),
    One,
}

/// The factor of each term.
type Form = BTreeMap<Term, i64>;

#[derive(Default)]
struct Flattener {
    locals: Vec<AffineExpr>,
    /// Whether something was multiplied or divided by a variable.
    is_semi_affine: bool,
}

/// The simplest equal of `expr`, as upstream MLIR writes it.
pub(super) fn simplify(expr: &AffineExpr) -> AffineExpr {
    let mut flattener = Flattener::default();
    let Some(form) = flattener.flatten(expr) else { return expr.clone() };
    let plain = flattener.sum(&form);
    if !flattener.is_semi_affine || plain == *expr {
        return plain;
    }
    let mut terms: Vec<_> = form.into_iter().collect();
    terms.sort_by_key(|&(term, _)| flattener.rank(term));
    flattener.sum(terms.iter().map(|(term, factor)| (term, factor)))
}

/// The factor of each input of `map` in `expr` and then its number, if it is linear.
pub(super) fn coefficients(map: &AffineMap, expr: &AffineExpr) -> Option<Vec<i64>> {
    let mut flattener = Flattener::default();
    let form = flattener.flatten(expr)?;
    let terms = (0..map.dims).map(Term::Dim).chain((0..map.symbols).map(Term::Symbol)).chain([Term::One]);
    flattener.locals.is_empty().then(|| terms.map(|term| form.get(&term).copied().unwrap_or(0)).collect())
}

/// `sum + factor * other`, unless a number overflows.
fn add_multiple(mut sum: Form, other: &Form, factor: i64) -> Option<Form> {
    for (&term, value) in other {
        let total = sum.entry(term).or_default();
        *total = total.checked_add(value.checked_mul(factor)?)?;
    }
    Some(sum)
}

/// `expr / symbol`, if that leaves no remainder.
fn exact_quotient(expr: &AffineExpr, symbol: &AffineExpr) -> Option<AffineExpr> {
    let both = |op, lhs, rhs| {
        Some(AffineExpr::binary(op, &exact_quotient(lhs, symbol)?, &exact_quotient(rhs, symbol)?))
    };
    let product = |divided, other| Some(AffineExpr::binary(Mul, &exact_quotient(divided, symbol)?, other));
    match expr {
        _ if expr == symbol => Some(Constant(1)),
        Constant(0) => Some(Constant(0)),
        Binary(op @ (Add | Mod), sides) => both(*op, &sides[0], &sides[1]),
        Binary(Mul, sides) => product(&sides[0], &sides[1]).or_else(|| product(&sides[1], &sides[0])),
        _ => None,
    }
}

impl Flattener {
    /// `None` if a number overflows, or a divisor is not positive.
    fn flatten(&mut self, expr: &AffineExpr) -> Option<Form> {
        let (op, [lhs, rhs]) = match expr {
            Constant(value) => return Some([(Term::One, *value)].into()),
            Dim(position) => return Some([(Term::Dim(*position), 1)].into()),
            Symbol(position) => return Some([(Term::Symbol(*position), 1)].into()),
            Binary(op, sides) => (*op, &**sides),
        };
        if let (FloorDiv | CeilDiv | Mod, Symbol(_)) = (op, rhs)
            && let Some(quotient) = exact_quotient(lhs, rhs)
        {
            return if op == Mod { Some(Form::new()) } else { self.flatten(&quotient) };
        }
        let left = self.flatten(lhs)?;
        let right = self.flatten(rhs)?;
        match (op, rhs.as_constant()) {
            (Add, _) => add_multiple(left, &right, 1),
            (Mul, Some(factor)) => add_multiple(Form::new(), &left, factor),
            (_, Some(..=0)) => None,
            (Mod, Some(modulus)) => {
                let quotient = self.divide(FloorDiv, left.clone(), modulus);
                add_multiple(left, &quotient, -modulus)
            }
            (_, Some(divisor)) => Some(self.divide(op, left, divisor)),
            (Mod, None) if self.lacks_its_remainder(&left, &right) => Some(Form::new()),
            (_, None) => {
                self.is_semi_affine = true;
                Some(self.local(AffineExpr::binary(op, &self.sum(&left), &self.sum(&right))))
            }
        }
    }

    /// Whether `form` is `x - x mod modulus` for some `x`.
    fn lacks_its_remainder(&self, form: &Form, modulus: &Form) -> bool {
        form.iter().any(|(&term, &factor)| {
            let Term::Local(local) = term else { return false };
            let x = self.sum(form.iter().filter(|&(&other, _)| other != term));
            factor == -1 && self.locals[local] == AffineExpr::binary(Mod, &x, &self.sum(modulus))
        })
    }

    fn divide(&mut self, op: AffineOp, mut dividend: Form, divisor: i64) -> Form {
        let common =
            dividend.values().fold(divisor as u64, |common, factor| gcd(common, factor.unsigned_abs()));
        dividend.values_mut().for_each(|factor| *factor /= common as i64);
        match divisor / common as i64 {
            1 => dividend,
            rest => self.local(self.sum(&dividend).with(op, rest)),
        }
    }

    fn local(&mut self, expr: AffineExpr) -> Form {
        let position = self.locals.iter().position(|known| *known == expr).unwrap_or_else(|| {
            self.locals.push(expr);
            self.locals.len() - 1
        });
        [(Term::Local(position), 1)].into()
    }

    fn sum<'a>(&self, terms: impl IntoIterator<Item = (&'a Term, &'a i64)>) -> AffineExpr {
        terms.into_iter().fold(Constant(0), |sum, (&term, &factor)| {
            let term = match term {
                Term::Dim(position) => Dim(position),
                Term::Symbol(position) => Symbol(position),
                Term::Local(position) => self.locals[position].clone(),
                Term::One => Constant(1),
            };
            AffineExpr::binary(Add, &sum, &term.with(Mul, factor))
        })
    }

    /// The place of `term` in a semi-affine sum, which keeps the terms in one variable together.
    fn rank(&self, term: Term) -> (u32, i64) {
        const SYMBOLS: i64 = 1 << 32;
        match term {
            Term::Dim(position) => (position, -1),
            Term::Symbol(position) => (position, 2 * SYMBOLS),
            Term::Local(local) => match &self.locals[local] {
                Binary(_, sides) => match **sides {
                    [Dim(position), Constant(_)] => (position, -2 - local as i64),
                    [Dim(position), Symbol(other)] => (position, other.into()),
                    [Symbol(position), Constant(_) | Symbol(_)] => (position, SYMBOLS + local as i64),
                    _ => (u32::MAX, 0),
                },
                _ => (u32::MAX, 0),
            },
            Term::One => (u32::MAX, 1),
        }
    }
}
