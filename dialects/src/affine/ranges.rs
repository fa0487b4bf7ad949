//! Simplifies maps by what the loops around them say of their induction variables.

use kopt_ir::AffineExpr::{self, Binary, Constant};
use kopt_ir::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
use kopt_ir::{Body, gcd};

use super::ValueMap;
use super::scope::induction_loop;

/// The least and the greatest value, as far as they are known.
type Range = [Option<i64>; 2];

impl ValueMap {
    fn range(&self, ir: &Body, expr: &AffineExpr) -> Range {
        let (op, [lhs, rhs]) = match expr {
            Constant(value) => return [Some(*value); 2],
            Binary(op, sides) => (*op, &**sides),
            input => {
                let owner = self.operand(input).and_then(|value| induction_loop(ir, value));
                return owner.map_or([None; 2], |owner| owner.induction_range(ir));
            }
        };
        let range = self.range(ir, lhs);
        let image = |op, number| range.map(|end| Constant(end?).with(op, number).as_constant());
        match (op, rhs.as_constant()) {
            (Add, _) => {
                let other = self.range(ir, rhs);
                [0, 1].map(|end| range[end]?.checked_add(other[end]?))
            }
            (Mul, Some(factor @ ..=0)) => [1, 0].map(|end| image(Mul, factor)[end]),
            (Mul | FloorDiv | CeilDiv, Some(number @ 1..)) => image(op, number),
            (Mod, Some(modulus @ 1..)) => match only_value(image(FloorDiv, modulus)) {
                Some(_) => image(Mod, modulus),
                None => [Some(0), Some(modulus - 1)],
            },
            _ => [None; 2],
        }
    }

    /// The largest number that is known to divide every value of `expr`.
    fn divisor(&self, ir: &Body, expr: &AffineExpr) -> u64 {
        match self.operand(expr).and_then(|value| induction_loop(ir, value)) {
            Some(owner) => {
                let starts = owner.lower_bound_map(ir).results.iter().map(AffineExpr::known_divisor);
                starts.fold(owner.step(ir) as u64, gcd)
            }
            None => expr.known_divisor(),
        }
    }

    /// Drops the divisions and remainders that do nothing within the ranges of the operands.
    pub(super) fn simplify_in_ranges(&mut self, ir: &Body) {
        self.map.results = self.map.results.iter().map(|result| self.in_ranges(ir, result)).collect();
    }

    fn in_ranges(&self, ir: &Body, expr: &AffineExpr) -> AffineExpr {
        let Binary(op, sides) = expr else { return expr.clone() };
        let expr = AffineExpr::binary(*op, &self.in_ranges(ir, &sides[0]), &self.in_ranges(ir, &sides[1]));
        self.without_division(ir, &expr).unwrap_or(expr)
    }

    fn without_division(&self, ir: &Body, expr: &AffineExpr) -> Option<AffineExpr> {
        let Binary(op @ (FloorDiv | CeilDiv | Mod), sides) = expr else { return None };
        let [dividend, Constant(by @ 1..)] = &**sides else { return None };
        let is_below = |expr, limit: u64| matches!(self.range(ir, expr), [Some(0..), Some(most @ 0..)] if (most as u64) < limit);
        match op {
            Mod if is_below(dividend, *by as u64) => return Some(dividend.clone()),
            Mod if self.divisor(ir, dividend).is_multiple_of(*by as u64) => return Some(Constant(0)),
            FloorDiv | CeilDiv if let Some(value) = only_value(self.range(ir, expr)) => {
                return Some(Constant(value));
            }
            _ => {}
        }
        // The start of a tile, plus a position within it.
        let (first, second) = dividend.sides(Add)?;
        [(first, second), (second, first)].into_iter().find_map(|(start, position)| {
            let tile = self.divisor(ir, start);
            match op {
                _ if !is_below(position, tile) => None,
                FloorDiv if (*by as u64).is_multiple_of(tile) => Some(start.with(FloorDiv, *by)),
                Mod if tile.is_multiple_of(*by as u64) => Some(position.with(Mod, *by)),
                _ => None,
            }
        })
    }

    /// Drops the results that cannot be the greatest, or else those that cannot be the least.
    pub(super) fn drop_dominated(&mut self, ir: &Body, wants_greatest: bool) {
        let ranges: Vec<_> = self.map.results.iter().map(|result| self.range(ir, result)).collect();
        let beats = |winner: usize, loser: usize| {
            let (low, high) = if wants_greatest { (loser, winner) } else { (winner, loser) };
            ranges[low][1].zip(ranges[high][0]).is_some_and(|(below, above)| below <= above)
        };
        // Of two results that always have one value, the first stays.
        let is_beaten = |at: usize| {
            (0..ranges.len())
                .any(|other| other != at && beats(other, at) && (other < at || !beats(at, other)))
        };
        let kept = self.map.results.iter().enumerate().filter(|&(at, _)| !is_beaten(at));
        let kept: Vec<_> = kept
            .map(|(at, result)| only_value(ranges[at]).map_or_else(|| result.clone(), Constant))
            .collect();
        // The range in a loop that never runs is empty, so the results may beat each other in a circle.
        if !kept.is_empty() {
            self.map.results = kept;
        }
    }
}

fn only_value([least, most]: Range) -> Option<i64> {
    if least == most { least } else { None }
}
