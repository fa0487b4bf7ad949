//! Devices and their memory.

use std::sync::Arc;

use kopt::runtime::Buffer;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::Raise;

/// The environment variables that drivers need, each with its value.
#[pyfunction]
pub(crate) fn environment() -> Vec<(&'static str, &'static str)> {
    kopt::devices::ENVIRONMENT.to_vec()
}

#[pyclass(frozen, module = "kopt._native")]
pub(crate) struct Device(pub kopt::runtime::Device);

#[pymethods]
impl Device {
    #[new]
    fn new(py: Python<'_>, kind: &str, index: usize) -> PyResult<Self> {
        py.detach(|| kopt::devices::open(kind, index)).or_raise(py).map(|device| Self(*device))
    }

    /// The fields of `kopt.DeviceInfo`.
    fn info<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let info = self.0.info();
        let fields = PyDict::new(py);
        fields.set_item("name", &info.name)?;
        fields.set_item("driver", info.driver.to_string())?;
        fields.set_item("chip", &info.chip)?;
        fields.set_item("features", &info.features)?;
        fields.set_item("subgroup_sizes", &info.subgroup_sizes)?;
        fields.set_item("max_grid", info.limits.grid)?;
        fields.set_item("max_block", info.limits.block)?;
        fields.set_item("max_block_items", info.limits.block_items)?;
        fields.set_item("max_shared_bytes", info.limits.workgroup_bytes)?;
        fields.set_item("max_buffer_bytes", info.limits.buffer_bytes)?;
        Ok(fields)
    }

    fn allocate(&self, py: Python<'_>, size: u64, name: &str) -> PyResult<Memory> {
        py.detach(|| self.0.allocate_named(name, size)).or_raise(py).map(Memory::from)
    }

    /// The `size` bytes at `address`, which stay valid while `owner` lives.
    #[expect(unsafe_code, reason = "foreign memory")]
    fn borrow(&self, py: Python<'_>, address: u64, size: u64, owner: Py<PyAny>) -> PyResult<Memory> {
        // SAFETY: the package takes the range from `owner`, which the buffer keeps until no command can use it.
        let buffer = py.detach(|| unsafe { self.0.import(address, size) }).or_raise(py)?;
        Ok(buffer.keeping(owner).into())
    }

    /// The bytes in use, and those that are pooled.
    fn memory_usage(&self) -> (u64, u64) {
        let usage = self.0.memory_usage();
        (usage.in_use, usage.pooled)
    }

    fn trim(&self, py: Python<'_>) {
        py.detach(|| self.0.trim());
    }
}

#[pyclass(frozen, weakref, module = "kopt._native")]
pub(crate) struct Memory(pub Arc<Buffer>);

impl From<Buffer> for Memory {
    fn from(buffer: Buffer) -> Self {
        Self(Arc::new(buffer))
    }
}

#[pymethods]
impl Memory {
    #[getter]
    fn address(&self) -> u64 {
        self.0.address()
    }

    #[getter]
    fn size(&self) -> u64 {
        self.0.size()
    }

    /// Another object for the same buffer.
    fn shared(&self) -> Self {
        Self(self.0.clone())
    }
}
