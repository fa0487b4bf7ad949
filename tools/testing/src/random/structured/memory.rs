//! Memrefs and views of them. Every view is initialized, and is the work-item's own.

use std::fmt;

use super::Generator;
use super::values::{Type, Value};
use crate::writer::{Dice, emit, typed};

/// A memref whose sizes the generator knows, though its type may not say them. It displays as that type.
#[derive(Clone)]
pub(super) struct View {
    name: String,
    element: Type,
    sizes: Vec<u32>,
    /// Whether it is a whole allocation, with the identity layout.
    is_dense: bool,
    /// Whether its type hides its sizes.
    is_dynamic: bool,
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("memref<")?;
        self.sizes
            .iter()
            .try_for_each(|size| if self.is_dynamic { f.write_str("?x") } else { write!(f, "{size}x") })?;
        match self.is_dense {
            true => write!(f, "{}>", self.element),
            false => write!(
                f,
                "{}, strided<[{}], offset: ?>>",
                self.element,
                vec!["?"; self.sizes.len()].join(", ")
            ),
        }
    }
}

impl Generator {
    /// The first 12 words of the work-item's row of the output.
    pub(super) fn add_output_view(&mut self) {
        let view = View {
            name: "%mine".to_owned(),
            element: Type::I64,
            sizes: vec![3, 4],
            is_dense: false,
            is_dynamic: false,
        };
        let row = "memref<12xi64, strided<[1], offset: ?>>";
        let rows = "memref<3x4xi64, strided<[4, 1], offset: ?>>";
        emit!(self, "%row = memref.subview %out[%id, 0] [1, 12] [1, 1] : memref<?x16xi64> to {row}");
        emit!(self, "%rows = memref.expand_shape %row [[0, 1]] output_shape [3, 4] : {row} into {rows}");
        emit!(self, "%mine = memref.cast %rows : {rows} to {view}");
        self.scope.views.push(view);
    }

    pub(super) fn add_stack_view(&mut self) {
        let element = self.any_type().scalar();
        let sizes = vec![1 + self.below(3), 2 + self.below(3)];
        let view = View { name: self.fresh("%slot"), element, sizes, is_dense: true, is_dynamic: false };
        emit!(self, "{} = memref.alloca() : {view}", view.name);
        let [zero, one, rows, columns] =
            [0, 1, view.sizes[0], view.sizes[1]].map(|number| self.index(number));
        let value = self.operand(element).name;
        let i = self.fresh("%i");
        let j = self.fresh("%j");
        emit!(
            self,
            "scf.parallel ({i}, {j}) = ({zero}, {zero}) to ({rows}, {columns}) step ({one}, {one}) {{"
        );
        emit!(self, "  memref.store {value}, {}[{i}, {j}] : {view}", view.name);
        emit!(self, "}}");
        self.scope.views.push(view);
    }

    /// An element of `view` that has `more` after it in its row.
    fn element(&mut self, view: &View, more: u32) -> String {
        let last = view.sizes.len() - 1;
        let indices: Vec<_> = (0..=last)
            .map(|dim| self.bounded(view.sizes[dim] - if dim == last { more } else { 0 }))
            .collect();
        format!("{}[{}] : {view}", view.name, indices.join(", "))
    }

    pub(super) fn memory_statement(&mut self) {
        let view = self.pick(&self.scope.views.clone());
        let element = view.element;
        let pair = Type { lanes: 2, ..view.element };
        // In a vector, the lanes of other widths are not laid out as the elements of a memref are.
        let has_vectors = view.is_dense && matches!(element.bits, 8 | 16 | 32 | 64);
        match self.below(12) {
            0 if has_vectors => {
                let place = self.element(&view, 1);
                let value = typed!(self, pair, "vector.load {place}, {pair}");
                self.keep(value);
            }
            1 if has_vectors => {
                let value = self.operand(pair).name;
                let place = self.element(&view, 1);
                emit!(self, "vector.store {value}, {place}, {pair}");
            }
            2..5 => {
                let derived = self.derive(&view);
                self.scope.views.push(derived);
            }
            5 => {
                let dim = self.bounded(view.sizes.len() as u32);
                let size = typed!(self, Type::INDEX, "memref.dim {}, {dim} : {view}", view.name);
                self.keep(size);
            }
            6 => {
                let copy =
                    View { name: self.fresh("%copy"), is_dense: true, is_dynamic: false, ..view.clone() };
                emit!(self, "{} = memref.alloca() : {copy}", copy.name);
                emit!(self, "memref.copy {}, {} : {view} to {copy}", view.name, copy.name);
                if copy.sizes.last() > Some(&1) {
                    self.scope.views.push(copy);
                }
            }
            7..9 => {
                let value = self.operand(element).name;
                let place = self.element(&view, 0);
                emit!(self, "memref.store {value}, {place}");
            }
            _ => {
                let place = self.element(&view, 0);
                let value = typed!(self, element, "memref.load {place}");
                self.keep(value);
            }
        }
    }

    fn derive(&mut self, source: &View) -> View {
        let mut view = View { name: self.fresh("%view"), ..source.clone() };
        if source.is_dense && source.sizes.len() == 2 && self.one_in(3) {
            view.sizes = vec![source.sizes.iter().product()];
            emit!(
                self,
                "{} = memref.collapse_shape {} [[0, 1]] : {source} into {view}",
                view.name,
                source.name
            );
        } else if self.one_in(3) {
            (view.is_dynamic, view.is_dense) = (!source.is_dynamic, source.is_dense && self.one_in(2));
            emit!(self, "{} = memref.cast {} : {source} to {view}", view.name, source.name);
        } else {
            let mut starts = Vec::new();
            let mut sizes = Vec::new();
            let mut steps = Vec::new();
            (view.is_dense, view.is_dynamic) = (false, self.one_in(2));
            for (size, &whole) in view.sizes.iter_mut().zip(&source.sizes) {
                let step = 1 + self.below(2);
                *size = 1 + self.below(whole.div_ceil(step));
                starts.push(self.bounded(whole - (*size - 1) * step));
                sizes.push(if view.is_dynamic { self.index(*size) } else { size.to_string() });
                steps.push(self.index(step));
            }
            if !view.is_dynamic && view.sizes.len() == 2 && view.sizes[0] == 1 && view.sizes[1] > 1 {
                view.sizes.remove(0);
            }
            let [starts, sizes, steps] = [starts, sizes, steps].map(|list| list.join(", "));
            emit!(
                self,
                "{} = memref.subview {}[{starts}] [{sizes}] [{steps}] : {source} to {view}",
                view.name,
                source.name
            );
        }
        view
    }
}
