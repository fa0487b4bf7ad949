//! Transfers and masked accesses: one load or store for each element, under its own condition.

use kopt_dialects::arith::IntPredicate;
use kopt_dialects::lists::integer_attrs;
use kopt_dialects::vector::{self, Addressing, MaskedAccess, Transfer, coordinates, lane_at};
use kopt_dialects::{Build, memref, scf};
use kopt_ir::{Attr, Builder, Code, DYNAMIC, MemRefType, Op, Result, Shape, Type, TypeKind, Value, Values};

use super::{Switches, all, lanes, of_lanes};

/// The element of `base` at `indices` if `condition` holds or there is none, and else `otherwise`.
fn load(
    b: &mut Builder,
    base: Value,
    indices: &[Value],
    condition: Option<Value>,
    otherwise: Value,
) -> Value {
    let Some(condition) = condition else { return memref::Load::build(b, base, indices) };
    let read = |b: &mut Builder| Values::from_elem(memref::Load::build(b, base, indices), 1);
    scf::If::with_arms(b, condition, read, &[otherwise]).results(b).at(0)
}

fn store(b: &mut Builder, value: Value, base: Value, indices: &[Value], condition: Option<Value>) {
    let write = |b: &mut Builder| {
        memref::Store::build(b, value, base, indices);
        Values::new()
    };
    match condition {
        Some(condition) => _ = scf::If::with_arms(b, condition, write, &[]),
        None => _ = write(b),
    }
}

fn plus(b: &mut Builder, index: Value, offset: usize) -> Value {
    if offset == 0 { index } else { b.addi(index, offset as i64) }
}

pub(super) fn transfer(b: &mut Builder, op: Op, transfer: &Transfer, outer: &Switches) -> Result<Values> {
    let Transfer { base, ty, .. } = *transfer;
    let element = memref::type_of(b, base).element;
    let shape = Shape::from_slice(ty.shape(b).unwrap_or_default());
    let (shape, inner) = shape.split_at(transfer.along.len());
    if element.scalar(b) != ty.scalar(b) || element.shape(b).unwrap_or_default() != inner {
        let message =
            "is not supported: the elements of its memref are not the lanes or the rows of its vector";
        return Err(b.error(op, message).with_code(Code::Legalize));
    }
    // The box in memory has the dimensions of the mask. Along each, every index and its bounds check is made once.
    let order = transfer.mask_order();
    let box_shape: Shape = order.iter().map(|&dim| shape[dim]).collect();
    let axis = |&dim: &usize| {
        let along = transfer.along[dim].expect("a dimension of the mask");
        let size = (!transfer.in_bounds[dim]).then(|| memref::build_size(b, base, along));
        let entry = |offset| {
            let index = plus(b, transfer.indices[along], offset);
            (index, size.map(|size| b.cmpi(IntPredicate::Ult, index, size)))
        };
        (along, (0..shape[dim] as usize).map(entry).collect::<Vec<_>>())
    };
    let axes: Vec<_> = order.iter().map(axis).collect();
    let own = Switches::of(b, transfer.mask);
    let place = |b: &mut Builder, cell: usize| {
        let mut indices = transfer.indices.clone();
        let mut conditions = vec![outer.get(cell), own.get(cell)];
        for ((along, entries), at) in axes.iter().zip(coordinates(&box_shape, cell)) {
            indices[*along] = entries[at].0;
            conditions.push(entries[at].1);
        }
        (indices, all(b, conditions))
    };
    let cells = (0..shape.iter().product::<i64>() as usize).map(|position| {
        let at = coordinates(shape, position);
        lane_at(&box_shape, order.iter().map(|&dim| at[dim]))
    });
    if let Some(read) = b.cast::<vector::TransferRead>(op) {
        let padding = read.padding(b);
        let read_cell = |cell| {
            let (indices, condition) = place(b, cell);
            let element = load(b, base, &indices, condition, padding);
            lanes(b, element)
        };
        let elements: Vec<_> = (0..box_shape.iter().product::<i64>() as usize).map(read_cell).collect();
        let all_lanes: Vec<_> = cells.flat_map(|cell| elements[cell].iter().copied()).collect();
        return Ok(Values::from_elem(of_lanes(b, &all_lanes, ty), 1));
    }
    let written = lanes(b, b.operands(op)[0]);
    for (cell, part) in cells.zip(written.chunks(inner.iter().product::<i64>() as usize)) {
        let (indices, condition) = place(b, cell);
        let value = of_lanes(b, part, element);
        store(b, value, base, &indices, condition);
    }
    Ok(Values::new())
}

/// A dense memref of several dimensions as one row, with the index in that; any other as it is. Offsets and packed
/// lanes count elements in memory, so they may run on into the next row.
fn as_one_row(b: &mut Builder, base: Value, indices: &[Value]) -> (Value, Values) {
    let ty = memref::type_of(b, base).clone();
    if indices.len() < 2 || ty.layout.is_some() {
        return (base, indices.into());
    }
    let position = indices.iter().enumerate().skip(1).fold(indices[0], |outer, (dim, &index)| {
        let size = memref::build_size(b, base, dim);
        let before = b.muli(outer, size);
        b.addi(before, index)
    });
    let count = b.ty(base).element_count(b).and_then(|count| i64::try_from(count).ok()).unwrap_or(DYNAMIC);
    let row = Type::new(b, TypeKind::MemRef(MemRefType { shape: Some(Shape::from_elem(count, 1)), ..ty }));
    let dims: Vec<_> = (0..indices.len() as i64).collect();
    let group = Attr::array(b, &integer_attrs(b, &dims));
    (memref::CollapseShape::build(b, base, &[group], row), Values::from_elem(position, 1))
}

pub(super) fn masked_access(b: &mut Builder, op: Op, access: &MaskedAccess, outer: &Switches) -> Values {
    let ty = b.ty(access.vector);
    let shape = Shape::from_slice(ty.shape(b).unwrap_or_default());
    let (base, mut start) = match access.addressing {
        Addressing::Box => (access.base, access.indices.clone()),
        _ => as_one_row(b, access.base, &access.indices),
    };
    let offsets =
        if let Addressing::Offsets(offsets) = access.addressing { lanes(b, offsets) } else { Vec::new() };
    let mask = lanes(b, access.mask);
    let mut values = lanes(b, access.vector);
    for (lane, value) in values.iter_mut().enumerate() {
        let mut indices = start.clone();
        match (access.addressing, indices.last_mut(), start.last_mut()) {
            (Addressing::Offsets(_), Some(last), _) => {
                let offset = b.sext(offsets[lane], Type::INDEX);
                *last = b.addi(*last, offset);
            }
            (Addressing::Packed, _, Some(next)) => {
                let taken = b.zext(mask[lane], Type::INDEX);
                *next = b.addi(*next, taken);
            }
            _ => {
                for (index, offset) in
                    indices.iter_mut().rev().zip(coordinates(&shape, lane).into_iter().rev())
                {
                    *index = plus(b, *index, offset);
                }
            }
        }
        let condition = all(b, [outer.get(lane), Some(mask[lane])]);
        if access.writes {
            store(b, *value, base, &indices, condition);
        } else {
            *value = load(b, base, &indices, condition, *value);
        }
    }
    b.results(op).iter().map(|_| of_lanes(b, &values, ty)).collect()
}
