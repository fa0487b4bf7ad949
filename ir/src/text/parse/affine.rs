//! Reading affine maps and sets.

use rustc_hash::FxHashMap;

use super::Parser;
use crate::text::MAX_DEPTH;
use crate::{AffineExpr, AffineMap, AffineOp, AffineSet, Result, Type, Value, Values};

/// The names of a map's inputs.
#[derive(Default)]
struct Inputs<'a> {
    names: FxHashMap<&'a str, AffineExpr>,
    dims: u32,
    symbols: u32,
    /// The operators in the current expression, which bound the height of its tree.
    operators: usize,
    /// The inputs so far, where values stand in place of names.
    operands: Option<AffineOperands>,
}

/// The values that some affine expressions have named, as `%i` for a dimension and `symbol(%n)` for a symbol.
#[derive(Default)]
pub struct AffineOperands {
    known: FxHashMap<Value, AffineExpr>,
    dims: Values,
    symbols: Values,
}

impl AffineOperands {
    /// The map that gives `results`, and its operands.
    pub fn finish(mut self, results: Vec<AffineExpr>) -> (AffineMap, Values) {
        let map = AffineMap { dims: self.dims.len() as u32, symbols: self.symbols.len() as u32, results };
        self.dims.extend(self.symbols);
        (map, self.dims)
    }

    fn input(&mut self, value: Value, is_symbol: bool) -> AffineExpr {
        let add = || {
            let list = if is_symbol { &mut self.symbols } else { &mut self.dims };
            let position = list.len() as u32;
            list.push(value);
            if is_symbol { AffineExpr::Symbol(position) } else { AffineExpr::Dim(position) }
        };
        self.known.entry(value).or_insert_with(add).clone()
    }
}

impl<'a> Parser<'a> {
    /// `(d0)[s0] -> (d0 + s0)`
    pub fn affine_map(&mut self) -> Result<AffineMap> {
        let mut inputs = self.affine_inputs()?;
        let mut results = Vec::new();
        self.expect("->")?;
        self.list("(", ")", |p| {
            inputs.operators = 0;
            p.affine_sum(&mut inputs).map(|expr| results.push(expr))
        })?;
        Ok(AffineMap { dims: inputs.dims, symbols: inputs.symbols, results })
    }

    /// `%i + symbol(%n) * 2`. Values that are new join `operands`.
    pub fn affine_expr_of_values(&mut self, operands: &mut AffineOperands) -> Result<AffineExpr> {
        let mut inputs = Inputs { operands: Some(std::mem::take(operands)), ..Inputs::default() };
        let expr = self.affine_sum(&mut inputs)?;
        *operands = inputs.operands.unwrap_or_default();
        Ok(expr)
    }

    /// `(d0)[s0] : (d0 - s0 >= 0)`
    pub(super) fn affine_set(&mut self) -> Result<AffineSet> {
        let mut inputs = self.affine_inputs()?;
        let mut constraints = Vec::new();
        self.expect(":")?;
        self.list("(", ")", |p| {
            inputs.operators = 0;
            let lhs = p.affine_sum(&mut inputs)?;
            let relation =
                [">", "<", "="].into_iter().find(|relation| p.eat(relation)).filter(|_| p.eat("="));
            let relation =
                relation.ok_or_else(|| p.expected("'==', '>=' or '<=' in an affine constraint"))?;
            let rhs = p.affine_sum(&mut inputs)?;
            constraints
                .push((if relation == "<" { rhs.minus(&lhs) } else { lhs.minus(&rhs) }, relation == "="));
            Ok(())
        })?;
        if constraints.is_empty() {
            constraints.push((AffineExpr::Constant(0), true));
        }
        Ok(AffineSet { dims: inputs.dims, symbols: inputs.symbols, constraints })
    }

    fn affine_inputs(&mut self) -> Result<Inputs<'a>> {
        let mut inputs = Inputs::default();
        let mut declare = |p: &mut Self, count: &mut u32, make: fn(u32) -> AffineExpr| {
            let loc = p.loc();
            let name = p.keyword()?;
            *count += 1;
            match inputs.names.insert(name, make(*count - 1)) {
                Some(_) => Err(p.error(format!("redefinition of identifier '{name}'")).at(loc)),
                None => Ok(()),
            }
        };
        self.list("(", ")", |p| declare(p, &mut inputs.dims, AffineExpr::Dim))?;
        if self.at("[") {
            self.list("[", "]", |p| declare(p, &mut inputs.symbols, AffineExpr::Symbol))?;
        }
        Ok(inputs)
    }

    fn affine_sum(&mut self, inputs: &mut Inputs) -> Result<AffineExpr> {
        let mut sum = self.affine_product(inputs)?;
        loop {
            sum = if self.eat("+") {
                AffineExpr::binary(AffineOp::Add, &sum, &self.affine_product(inputs)?)
            } else if self.eat("-") {
                sum.minus(&self.affine_product(inputs)?)
            } else {
                return Ok(sum);
            };
        }
    }

    fn affine_product(&mut self, inputs: &mut Inputs) -> Result<AffineExpr> {
        use AffineOp::{CeilDiv, FloorDiv, Mod, Mul};
        let mut product = self.affine_operand(inputs)?;
        loop {
            let loc = self.loc();
            let operators = [("*", Mul), ("floordiv", FloorDiv), ("ceildiv", CeilDiv), ("mod", Mod)];
            let Some((word, op)) = operators.into_iter().find(|(word, _)| self.eat(word)) else {
                return Ok(product);
            };
            let rhs = self.affine_operand(inputs)?;
            if !(rhs.is_symbolic() || (op == Mul && product.is_symbolic())) {
                let message =
                    format!("non-affine expression: an operand of '{word}' has to be constant or symbolic");
                return Err(self.error(message).at(loc));
            }
            product = AffineExpr::binary(op, &product, &rhs);
        }
    }

    fn affine_operand(&mut self, inputs: &mut Inputs) -> Result<AffineExpr> {
        inputs.operators += 1;
        if inputs.operators > MAX_DEPTH {
            return Err(self.error(format!("an affine expression is limited to {MAX_DEPTH} terms")));
        }
        match self.lex.peek() {
            b'(' => self.nested(|p| p.enclosed("(", ")", |p| p.affine_sum(inputs))),
            b'0'..=b'9' => self.integer().map(AffineExpr::Constant),
            b'-' if self.lex.byte_at(self.lex.pos() + 1).is_ascii_digit() => {
                self.integer().map(AffineExpr::Constant)
            }
            _ if self.eat("-") => Ok(self.affine_operand(inputs)?.with(AffineOp::Mul, -1)),
            _ if let Some(operands) = &mut inputs.operands => {
                let is_symbol = self.eat("symbol");
                let name = if is_symbol { self.enclosed("(", ")", Self::operand)? } else { self.operand()? };
                Ok(operands.input(self.resolve(name, Type::INDEX)?, is_symbol))
            }
            _ => {
                let loc = self.loc();
                let name = self.lex.identifier().ok_or_else(|| self.expected("affine expression"))?;
                inputs
                    .names
                    .get(name)
                    .cloned()
                    .ok_or_else(|| self.error("use of undeclared identifier").at(loc))
            }
        }
    }
}
