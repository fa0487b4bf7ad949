//! The iteration space of a launch: its axes, and the values of the kernel that are affine in them.
//!
//! Each dimension's global id `g` is an axis, unless the kernel takes it apart. Dividing by constants, as for a
//! Cartesian index, *delinearizes* it into the digits of a mixed radix, and each digit is an axis:
//!
//! ```text
//! k = g % 300; i = g / 300 % 500; j = g / 300 / 500          g = k + 300 * i + 150000 * j
//! ```
//!
//! To find the digits, every such value is first written in the quotients `g / w`. There `k` is `g/1 - 300 * g/300`,
//! the workgroup's id is `g/B` and the local id `g/1 - B * g/B`, so that `B` cancels in a global id. The weights `w`
//! that the rest of the kernel still sees must each divide the next.

use kopt_dialects::Build;
use kopt_dialects::arith::{IntBinary, IntPredicate};
use kopt_dialects::gpu::GridId;
use kopt_ir::{Block, Body, Builder, IdMap, Op, Type, Value};

use super::exceptions::throw_for;
use super::geometry::Geometry;
use crate::analysis::{Evolution, Linear, width_of};

/// The most axes.
pub(super) const MAX_AXES: usize = 6;

/// One number for each axis.
pub(super) type Vector = [i64; MAX_AXES];

/// The global id of a dimension, divided by a weight and rounded down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
struct Quotient {
    dim: usize,
    weight: i64,
}

/// One digit of a global id.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub dim: usize,
    /// What a step along it adds to the id.
    pub weight: i64,
    pub extent: i64,
    /// Whether its last step is in the launch only for some values of the lower digits.
    pub is_ragged: bool,
}

pub(super) struct Space {
    pub geometry: Geometry,
    /// From the fastest of x to the slowest of z.
    pub axes: Vec<Axis>,
    /// The values that follow from the ids alone and that other ops use, in terms of the axes, modulo their width.
    pub indices: Vec<(Value, Linear<usize>)>,
    /// What the ids, and quotients and remainders of them, equal.
    exact: IdMap<Value, Option<Linear<Quotient>>>,
}

impl Space {
    pub(super) fn of(ir: &Body, evolution: &Evolution, geometry: Geometry) -> Option<Self> {
        let mut reader = Reader { ir, evolution, geometry, exact: IdMap::default() };
        let mut forms = IdMap::<Value, Option<Linear<Quotient>>>::default();
        let mut values = Vec::new();
        for op in ir.ops_in_dominance_order() {
            let Some(result) =
                ir.results(op).iter().find(|&it| width_of(ir, it).is_some() && ir.constant(it).is_none())
            else {
                continue;
            };
            reader.exact[result] = reader.digits(op);
            forms[result] = reader.in_quotients(&evolution.form(ir, result).linear);
            values.extend(forms[result].is_some().then_some(result));
        }
        values.retain(|&value| {
            ir.users(value).any(|user| ir.results(user).iter().all(|it| forms[it].is_none()))
        });

        let mut weights: Vec<Quotient> =
            (0..3).filter(|&dim| geometry.extent(dim) > 1).map(|dim| Quotient { dim, weight: 1 }).collect();
        weights.extend(values.iter().flat_map(|&value| &forms[value]).flat_map(Linear::symbols));
        weights.sort_unstable();
        weights.dedup();
        let axis = |(position, &Quotient { dim, weight }): (usize, &Quotient)| {
            let total = geometry.extent(dim);
            match weights.get(position + 1).filter(|next| next.dim == dim) {
                Some(next) => (next.weight % weight == 0).then(|| Axis {
                    dim,
                    weight,
                    extent: next.weight / weight,
                    is_ragged: false,
                }),
                None => Some(Axis {
                    dim,
                    weight,
                    extent: (total + weight - 1) / weight,
                    is_ragged: total % weight != 0,
                }),
            }
        };
        let axes: Vec<Axis> = weights.iter().enumerate().map(axis).collect::<Option<_>>()?;
        let mut this = Self { geometry, axes, indices: Vec::new(), exact: reader.exact };
        let index = |&value: &Value| Some((value, this.quotients_in_axes(forms[value].as_ref()?)?));
        this.indices = values.iter().map(index).collect::<Option<_>>()?;
        ((1..=MAX_AXES).contains(&this.axes.len()) && this.points() <= i32::MAX.into()).then_some(this)
    }

    /// `linear` in terms of the axes, if it follows from the ids alone.
    pub(super) fn in_axes(&self, linear: &Linear) -> Option<Linear<usize>> {
        self.quotients_in_axes(&linear.substituted(|symbol| self.exact[symbol].clone())?)
    }

    fn quotients_in_axes(&self, linear: &Linear<Quotient>) -> Option<Linear<usize>> {
        linear.substituted(|Quotient { dim, weight }| {
            let lowest = self.axes.iter().position(|axis| (axis.dim, axis.weight) == (dim, weight))?;
            let mut digits = self.axes.iter().enumerate().skip(lowest).filter(|(_, axis)| axis.dim == dim);
            digits.try_fold(Linear::constant(0), |sum, (at, axis)| {
                sum.plus(&Linear::symbol(at), axis.weight / weight)
            })
        })
    }

    pub(super) fn extents(&self) -> Vector {
        std::array::from_fn(|axis| self.axes.get(axis).map_or(1, |it| it.extent))
    }

    /// The points of the box that the axes span. With a ragged axis, not all are work-items.
    pub(super) fn points(&self) -> i64 {
        self.extents().iter().product()
    }

    /// The point of the work-item with these global ids.
    pub(super) fn point_of(&self, ids: [i64; 3]) -> Vector {
        std::array::from_fn(|axis| self.axes.get(axis).map_or(0, |it| ids[it.dim] / it.weight % it.extent))
    }

    /// Makes the kernel's code run the work-item at a point: it moves to the returned block, whose `i32` arguments
    /// are the coordinates. The entry block is left empty.
    pub(super) fn parameterize(&self, ir: &mut Body) -> Block {
        let entry = ir.entry().expect("a kernel");
        let body = ir.split_block(ir.start_of(entry));
        let loc = ir.loc(ir.root());
        let point: Vec<Value> = self.axes.iter().map(|_| ir.add_arg(body, Type::I32, loc)).collect();
        for (value, linear) in &self.indices {
            let ty = ir.ty(*value);
            let mut b = Builder::before(ir, ir.defining_op(*value).expect("a result"));
            let rebuilt = build_sum(&mut b, linear, &point, ty);
            ir.replace_uses(*value, rebuilt);
        }
        throw_for(ir, self, &point);
        body
    }

    /// Builds the global id in `dim` of the work-item at `point`.
    pub(super) fn global_id(&self, b: &mut Builder, dim: usize, point: &[Value]) -> Value {
        let mut id = b.zero(Type::I32);
        for (axis, &coordinate) in self.axes.iter().zip(point).filter(|(axis, _)| axis.dim == dim) {
            let part = b.muli(coordinate, axis.weight);
            id = b.addi(id, part);
        }
        id
    }

    /// Builds the test of whether `point` is a work-item of the launch.
    pub(super) fn contains(&self, b: &mut Builder, point: &[Value]) -> Value {
        let mut holds = b.bool(true);
        for ragged in self.axes.iter().filter(|axis| axis.is_ragged) {
            let id = self.global_id(b, ragged.dim, point);
            let is_launched = b.cmpi(IntPredicate::Ult, id, self.geometry.extent(ragged.dim));
            holds = b.andi(holds, is_launched);
        }
        holds
    }
}

fn build_sum(b: &mut Builder, linear: &Linear<usize>, point: &[Value], ty: Type) -> Value {
    let mut sum = b.zero(ty);
    for &(axis, coefficient) in linear.terms() {
        let coordinate = b.zext(point[axis], ty);
        let term = b.muli(coordinate, coefficient);
        sum = b.addi(sum, term);
    }
    b.addi(sum, linear.constant)
}

/// The digits of the `i32` `number` in the mixed radix `radices`, lowest first.
pub(super) fn build_digits(
    b: &mut Builder,
    mut number: Value,
    radices: impl IntoIterator<Item = i64>,
) -> Vec<Value> {
    let digit = |radix| {
        let digit = b.remui(number, radix);
        number = b.divui(number, radix);
        digit
    };
    radices.into_iter().map(digit).collect()
}

struct Reader<'a> {
    ir: &'a Body,
    evolution: &'a Evolution,
    geometry: Geometry,
    /// What the ids, and quotients and remainders of them, equal.
    exact: IdMap<Value, Option<Linear<Quotient>>>,
}

impl Reader<'_> {
    fn in_quotients(&self, linear: &Linear) -> Option<Linear<Quotient>> {
        linear.substituted(|symbol| self.exact[symbol].clone())
    }

    /// `g / low % (high / low)` for the global id `g` of `dim`, where `low` divides `high`.
    fn field(&self, dim: usize, low: i64, high: Option<i64>) -> Option<Linear<Quotient>> {
        let quotient = |weight| {
            if weight < self.geometry.extent(dim) {
                Linear::symbol(Quotient { dim, weight })
            } else {
                Linear::constant(0)
            }
        };
        high.map_or(Some(quotient(low)), |high| quotient(low).plus(&quotient(high), -(high / low)))
    }

    /// The result of `op`, if that is an id, or digits of one.
    fn digits(&self, op: Op) -> Option<Linear<Quotient>> {
        let ir = self.ir;
        if let Some((id, dim)) = GridId::of(ir, op) {
            let dim = dim as usize;
            let block = self.geometry.block[dim];
            return match id {
                GridId::ThreadId => self.field(dim, 1, Some(block)),
                GridId::BlockId => self.field(dim, block, None),
                GridId::GlobalId => self.field(dim, 1, None),
                GridId::BlockDim => Some(Linear::constant(block)),
                GridId::GridDim => Some(Linear::constant(self.geometry.grid[dim])),
            };
        }
        let kind = ir.family::<IntBinary>(op)?;
        let constant = ir.const_i64(ir.operands(op)[1]).filter(|it| (1..=i32::MAX.into()).contains(it))?;
        let (divisor, is_remainder) = match kind {
            IntBinary::DivUI | IntBinary::DivSI => (constant, false),
            IntBinary::RemUI | IntBinary::RemSI => (constant, true),
            IntBinary::ShRUI | IntBinary::ShRSI if constant < 31 => (1 << constant, false),
            IntBinary::AndI if constant & (constant + 1) == 0 => (constant + 1, true),
            _ => return None,
        };
        let dividend = self.in_quotients(&self.evolution.exact(ir, ir.operands(op)[0]))?;
        let (Quotient { dim, weight: low }, high) = match *dividend.terms() {
            [(low, 1)] => (low, None),
            [(low, 1), (high, _)] if high.weight % low.weight == 0 => (low, Some(high.weight)),
            _ => return None,
        };
        let middle = low * divisor;
        if self.field(dim, low, high)? != dividend || high.is_some_and(|high| high % middle != 0) {
            return None;
        }
        if is_remainder { self.field(dim, low, Some(middle)) } else { self.field(dim, middle, high) }
    }
}
