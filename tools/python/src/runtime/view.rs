//! An array, as a launch needs it.

use std::sync::Arc;

use kopt::runtime::{Buffer, Element};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::Memory;

pub(super) struct Layout {
    buffer: Arc<Buffer>,
    offset: u64,
    element: Element,
    shape: Vec<u64>,
    strides: Vec<i64>,
}

impl Layout {
    pub(super) fn view(&self) -> kopt::runtime::View<'_> {
        kopt::runtime::View::strided(&*self.buffer, self.element, &self.shape, &self.strides, self.offset)
    }
}

/// The type that launch files call `name`, or a complex one.
pub(super) fn element(name: &str) -> PyResult<Element> {
    match name {
        "complex64" => Ok(Element::Complex(4)),
        "complex128" => Ok(Element::Complex(8)),
        _ => Element::named(name)
            .ok_or_else(|| PyValueError::new_err(format!("there is no element type {name}"))),
    }
}

/// The base of `kopt.Array`. Its offset counts bytes, and its strides elements.
#[pyclass(frozen, subclass, module = "kopt._native")]
pub(crate) struct View(pub(super) Arc<Layout>);

#[pymethods]
impl View {
    #[new]
    fn new(
        memory: &Memory,
        offset: u64,
        element_name: &str,
        shape: Vec<u64>,
        strides: Vec<i64>,
    ) -> PyResult<Self> {
        let element = element(element_name)?;
        Ok(Self(Arc::new(Layout { buffer: memory.0.clone(), offset, element, shape, strides })))
    }
}
