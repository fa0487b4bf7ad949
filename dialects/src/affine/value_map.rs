//! A map with its operands, and its canonical form.

use indexmap::IndexSet;
use kopt_ir::AffineExpr::{self, Binary, Constant, Dim, Symbol};
use kopt_ir::AffineOp::{Add, Mul};
use kopt_ir::{AffineMap, Body, Op, Value, Values};

use super::scope::{Role, Scope};
use super::{Apply, DelinearizeIndex, flatten};

/// The most numbers and variables that composing leaves in an expression, which it could otherwise double each time.
const MAX_LEAVES: usize = 128;

/// An affine map that is applied to values.
#[derive(Clone, PartialEq, Eq)]
pub struct ValueMap {
    /// The function.
    pub map: AffineMap,
    /// Its dimensions, and then its symbols.
    pub operands: Values,
}

impl ValueMap {
    /// `map` on `operands`.
    pub fn new(map: &AffineMap, operands: &[Value]) -> Self {
        Self { map: map.clone(), operands: operands.into() }
    }

    /// The operand that `expr` is, if it is a dimension or a symbol.
    pub fn operand(&self, expr: &AffineExpr) -> Option<Value> {
        match *expr {
            Dim(position) => Some(self.operands[position as usize]),
            Symbol(position) => Some(self.operands[(self.map.dims + position) as usize]),
            _ => None,
        }
    }

    /// The values of the results, if `constant` gives enough operands, by their positions.
    pub(super) fn evaluate(&self, constant: impl Fn(usize) -> Option<i64>) -> Option<Vec<i64>> {
        let mut known = |expr: &AffineExpr| match *expr {
            Dim(position) => constant(position as usize).map(Constant),
            Symbol(position) => constant((self.map.dims + position) as usize).map(Constant),
            _ => None,
        };
        self.map.results.iter().map(|result| result.replace(&mut known).as_constant()).collect()
    }

    pub(super) fn drop_repeated_results(&mut self) {
        self.map.results = self.map.results.drain(..).collect::<IndexSet<_>>().into_iter().collect();
    }

    /// Takes on the operands of `other` too, and gives the results of that in terms of them.
    pub(super) fn adopt(&mut self, other: &Self) -> Vec<AffineExpr> {
        let AffineMap { dims, symbols, .. } = self.map;
        let (new_dims, new_symbols) = other.operands.split_at(other.map.dims as usize);
        self.operands.insert_from_slice(dims as usize, new_dims);
        self.operands.extend_from_slice(new_symbols);
        self.map.dims += other.map.dims;
        self.map.symbols += other.map.symbols;
        let mut shift = |expr: &AffineExpr| match *expr {
            Dim(position) => Some(Dim(dims + position)),
            Symbol(position) => Some(Symbol(symbols + position)),
            _ => None,
        };
        other.map.results.iter().map(|result| result.replace(&mut shift)).collect()
    }

    fn replace(&mut self, mut replacement: impl FnMut(&AffineExpr) -> Option<AffineExpr>) {
        self.map.results.iter_mut().for_each(|result| *result = result.replace(&mut replacement));
    }

    fn inputs(&self) -> impl Iterator<Item = AffineExpr> + use<> {
        (0..self.map.dims).map(Dim).chain((0..self.map.symbols).map(Symbol))
    }

    /// The canonical form for the op `user`: the `affine.apply` ops that give operands are part of the map, constants
    /// are too, whatever may be a symbol is one, and each operand is there once and is needed.
    pub(super) fn canonical(mut self, ir: &Body, user: Op) -> Self {
        let scope = Scope::around(ir, user);
        for input in self.inputs() {
            let operand = self.operand(&input).expect("an input");
            if let Some(inner) = ir.def::<Apply>(operand) {
                self.compose(&input, &inner.value_map(ir).normalized(ir, scope));
            } else if let Some(split) = ir.def::<DelinearizeIndex>(operand) {
                self.rejoin(ir, split, &input);
            }
        }
        let mut all = self.normalized(ir, scope);
        all.map.results.iter_mut().for_each(|result| *result = flatten::simplify(result));
        all.normalized(ir, scope)
    }

    /// Puts the result of `inner` in the place of `input`, unless the map would be too large or not affine.
    fn compose(&mut self, input: &AffineExpr, inner: &Self) {
        let mut composed = self.clone();
        let value = composed.adopt(inner).remove(0);
        composed.replace(|expr| (expr == input).then(|| value.clone()));
        if composed.map.results.iter().all(|result| is_small(result) && is_affine(result)) {
            *self = composed;
        }
    }

    /// If `last` is the last digit that `split` gives: puts the whole index in the place of the sum of all digits.
    fn rejoin(&mut self, ir: &Body, split: DelinearizeIndex, last: &AffineExpr) -> Option<()> {
        let digits = split.digits(ir);
        if !split.dynamic_basis(ir).is_empty() || self.operand(last) != digits.iter().next_back() {
            return None;
        }
        let mut sizes = split.static_basis(ir).iter().rev();
        let mut stride = 1i64;
        let mut terms = Vec::new();
        for digit in digits.iter().rev() {
            terms.push(self.inputs().find(|input| self.operand(input) == Some(digit))?.with(Mul, stride));
            stride = stride.checked_mul(*sizes.next().unwrap_or(&1))?;
        }
        let symbols = u32::from(last.is_symbolic());
        let map = AffineMap {
            dims: 1 - symbols,
            symbols,
            results: vec![if symbols == 0 { Dim(0) } else { Symbol(0) }],
        };
        let whole = self.adopt(&Self::new(&map, &[split.linear_index(ir)])).remove(0);
        self.replace(|expr| {
            let mut summands = Vec::new();
            let mut rest = expr;
            while let Some((front, back)) = rest.sides(Add) {
                summands.push(back);
                rest = front;
            }
            summands.push(rest);
            for term in &terms {
                summands.remove(summands.iter().position(|&summand| summand == term)?);
            }
            Some(summands.iter().rev().fold(whole.clone(), |sum, other| AffineExpr::binary(Add, &sum, other)))
        });
        Some(())
    }

    /// The same function of those operands that it needs, each once and in its proper role.
    pub(super) fn normalized(mut self, ir: &Body, scope: Scope) -> Self {
        let first_symbol = self.map.dims as usize;
        let position = |expr: &AffineExpr| match *expr {
            Dim(position) => Some(position as usize),
            Symbol(position) => Some(first_symbol + position as usize),
            _ => None,
        };
        let mut is_used = vec![false; self.operands.len()];
        for result in &self.map.results {
            result.for_each_leaf(&mut |leaf| position(leaf).into_iter().for_each(|at| is_used[at] = true));
        }
        let mut dims = IndexSet::new();
        let mut symbols = IndexSet::new();
        let mut renamed = vec![None; self.operands.len()];
        // The symbols go first, so that dimensions which become symbols follow them.
        for at in (first_symbol..self.operands.len()).chain(0..first_symbol).filter(|&at| is_used[at]) {
            let operand = self.operands[at];
            renamed[at] = Some(match ir.const_i64(operand) {
                Some(value) => Constant(value),
                None if at < first_symbol && scope.allows(ir, operand, Role::Symbol) != Some(true) => {
                    Dim(dims.insert_full(operand).0 as u32)
                }
                None => Symbol(symbols.insert_full(operand).0 as u32),
            });
        }
        self.replace(|expr| renamed[position(expr)?].clone());
        self.map.dims = dims.len() as u32;
        self.map.symbols = symbols.len() as u32;
        self.operands = dims.into_iter().chain(symbols).collect();
        self.demote_symbols(ir, scope);
        self
    }

    /// Makes dimensions of the symbols that can only be dimensions, which `affine.min` and `affine.max` may bring.
    fn demote_symbols(&mut self, ir: &Body, scope: Scope) {
        for input in (0..self.map.symbols).map(Symbol) {
            let operand = self.operand(&input).expect("an input");
            if scope.is_only_dim(ir, operand) {
                self.compose(&input, &Self::new(&AffineMap::projection(1, [0]), &[operand]));
            }
        }
    }

    /// Whether each operand may have the role that it has, in the op `user`.
    pub(super) fn has_valid_roles(&self, ir: &Body, user: Op) -> bool {
        super::scope::verify_roles(ir, user, self.map.dims as usize, &self.operands).is_ok()
    }
}

fn is_small(expr: &AffineExpr) -> bool {
    let mut leaves = 0;
    expr.for_each_leaf(&mut |_| leaves += 1);
    leaves <= MAX_LEAVES
}

/// Whether no dimension multiplies another, or divides anything.
fn is_affine(expr: &AffineExpr) -> bool {
    let Binary(op, sides) = expr else { return true };
    (*op == Add || sides[1].is_symbolic() || *op == Mul && sides[0].is_symbolic())
        && sides.iter().all(is_affine)
}
