//! Affine expressions: a constant plus constant multiples of symbols.

use kopt_ir::Value;
use smallvec::SmallVec;

use super::Range;

/// Longer sums are not kept, so that each op costs a bounded time.
const MAX_TERMS: usize = 12;

/// `constant + c1 * s1 + c2 * s2 + ...` over the integers. Operations give `None` where a number would overflow.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Linear<S = Value> {
    /// What is added to the terms.
    pub constant: i64,
    /// In the order of their symbols; no coefficient is 0.
    terms: SmallVec<[(S, i64); 3]>,
}

impl<S: Copy + Ord> Linear<S> {
    /// Just `constant`.
    pub fn constant(constant: i64) -> Self {
        Self { constant, terms: SmallVec::new() }
    }

    /// Just `symbol`.
    pub fn symbol(symbol: S) -> Self {
        Self { constant: 0, terms: SmallVec::from_slice(&[(symbol, 1)]) }
    }

    /// Each symbol with its coefficient.
    pub fn terms(&self) -> &[(S, i64)] {
        &self.terms
    }

    /// The symbols.
    pub fn symbols(&self) -> impl Iterator<Item = S> {
        self.terms.iter().map(|term| term.0)
    }

    /// The coefficient of `symbol`; 0 if it is not there.
    pub fn coefficient(&self, symbol: S) -> i64 {
        self.terms.iter().find(|term| term.0 == symbol).map_or(0, |term| term.1)
    }

    /// Its value, if it has no symbols.
    pub fn as_constant(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    /// The same terms with no constant.
    pub fn without_constant(&self) -> Self {
        Self { constant: 0, terms: self.terms.clone() }
    }

    /// `self + factor * other`
    pub fn plus(&self, other: &Self, factor: i64) -> Option<Self> {
        let mut terms = self.terms.clone();
        for &(symbol, coefficient) in &other.terms {
            let added = coefficient.checked_mul(factor)?;
            match terms.binary_search_by_key(&symbol, |term| term.0) {
                Ok(at) => terms[at].1 = terms[at].1.checked_add(added)?,
                Err(at) => terms.insert(at, (symbol, added)),
            }
        }
        terms.retain(|term| term.1 != 0);
        let constant = self.constant.checked_add(other.constant.checked_mul(factor)?)?;
        (terms.len() <= MAX_TERMS).then_some(Self { constant, terms })
    }

    /// `factor * self`
    pub fn scaled(&self, factor: i64) -> Option<Self> {
        Self::constant(0).plus(self, factor)
    }

    /// The expression with each symbol replaced by what `meaning` gives for it.
    pub fn substituted<T: Copy + Ord>(
        &self,
        mut meaning: impl FnMut(S) -> Option<Linear<T>>,
    ) -> Option<Linear<T>> {
        let start = Linear::constant(self.constant);
        self.terms
            .iter()
            .try_fold(start, |sum, &(symbol, coefficient)| sum.plus(&meaning(symbol)?, coefficient))
    }

    /// Its range, from those of its symbols.
    pub fn range(&self, mut range_of: impl FnMut(S) -> Option<Range>) -> Option<Range> {
        let start = Range::exactly(self.constant.into());
        self.terms.iter().try_fold(start, |sum, &(symbol, coefficient)| {
            // With both factors in 64 bits, the sum of a few products could still overflow.
            Some(range_of(symbol)?.scaled(coefficient))
                .filter(|it| it.is_within(Range::of_width(120)))
                .map(|it| sum.plus(it))
        })
    }
}
