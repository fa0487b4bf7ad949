//! Modules on a device, and launches of their kernels.

use std::sync::Arc;

use kopt::runtime::{Geometry, HeapMark};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PySequence, PyTuple};

use super::arguments::Argument;
use super::{Memory, Stream};
use crate::errors::Raise;
use crate::interrupt::interruptible;

#[pyclass(frozen, module = "kopt._native")]
pub(crate) struct Loaded(pub Arc<kopt::runtime::Module>);

#[pymethods]
impl Loaded {
    fn kernel_names(&self) -> Vec<String> {
        self.0.kernels().map(|kernel| kernel.name.clone()).collect()
    }

    fn variable(&self, py: Python<'_>, name: String) -> PyResult<Memory> {
        let module = self.0.clone();
        interruptible(py, move |_| module.variable(&name))?.or_raise(py).map(Memory::from)
    }

    fn reset_heap(&self) {
        self.0.release_heap(&HeapMark::default());
    }
}

/// The base of `kopt.Kernel`.
#[pyclass(frozen, subclass, module = "kopt._native")]
pub(crate) struct Kernel {
    kernel: kopt::runtime::Kernel,
    default_stream: Py<Stream>,
}

#[pymethods]
impl Kernel {
    #[new]
    fn new(py: Python<'_>, module: &Loaded, name: String, default_stream: Py<Stream>) -> PyResult<Self> {
        let module = module.0.clone();
        Ok(Self { kernel: interruptible(py, move |_| module.kernel(&name))?.or_raise(py)?, default_stream })
    }

    /// What each argument must be, in words.
    #[getter]
    fn parameters(&self) -> Vec<String> {
        self.kernel.description().params.iter().map(ToString::to_string).collect()
    }

    /// The most work-items that a workgroup may have on this device.
    #[getter]
    fn max_threads_per_block(&self) -> u32 {
        self.kernel.max_block_items()
    }

    /// The bytes of workgroup memory that the kernel declares.
    #[getter]
    fn shared_size_bytes(&self) -> u64 {
        self.kernel.description().workgroup_bytes
    }

    /// How many specialized variants of it are ready.
    #[getter]
    fn variants(&self) -> usize {
        self.kernel.variants()
    }

    /// A workgroup size that is allowed and likely to be fast, with `shared_mem` bytes of dynamic workgroup memory.
    #[pyo3(signature = (shared_mem = 0))]
    fn suggest_block(&self, shared_mem: u64) -> (u32, u32, u32) {
        self.kernel.suggest_block(shared_mem).into()
    }

    /// How many workgroups of so many `threads` are sure to run at once. A kernel that synchronizes its grid takes no more.
    #[pyo3(signature = (threads, shared_mem = 0))]
    fn resident_blocks(&self, threads: u32, shared_mem: u64) -> u64 {
        self.kernel.resident_workgroups(threads.max(1), shared_mem)
    }

    /// Queues a launch. Arguments of other libraries take the way through the subclass's `_launch_foreign`.
    #[pyo3(signature = (grid, block, args = None, shared_mem = 0, stream = None))]
    fn __call__(
        this: &Bound<'_, Self>,
        grid: &Bound<'_, PyAny>,
        block: &Bound<'_, PyAny>,
        args: Option<&Bound<'_, PyAny>>,
        shared_mem: u64,
        stream: Option<Bound<'_, Stream>>,
    ) -> PyResult<()> {
        let py = this.py();
        let Self { kernel, default_stream } = this.get();
        let geometry =
            Geometry::new(extent(grid, "grid")?, extent(block, "block")?).with_shared_bytes(shared_mem);
        let stream = stream.unwrap_or_else(|| Stream::current(default_stream.bind(py)));
        let values = args.map_or_else(|| Ok(PyTuple::empty(py)), |args| tuple(args, "the arguments"))?;
        let params = &kernel.description().params;
        let mut arguments = Vec::with_capacity(values.len());
        for (index, value) in values.iter_borrowed().enumerate() {
            let Some(argument) = Argument::new(&value, params.get(index)) else {
                return this
                    .call_method1("_launch_foreign", (grid, block, &values, shared_mem, stream))
                    .map(drop);
            };
            arguments.push(argument);
        }
        stream.get().launch(py, kernel, geometry, arguments)
    }
}

fn tuple<'py>(value: &Bound<'py, PyAny>, what: &str) -> PyResult<Bound<'py, PyTuple>> {
    if let Ok(tuple) = value.cast::<PyTuple>() {
        return Ok(tuple.clone());
    }
    let refuse = |_| PyTypeError::new_err(format!("{what} must be a tuple, not {}", value.get_type()));
    value.cast::<PySequence>().map_err(refuse)?.to_tuple()
}

/// A number, or up to three; missing dimensions are 1.
fn extent(value: &Bound<'_, PyAny>, what: &str) -> PyResult<[u32; 3]> {
    let refuse = || {
        PyTypeError::new_err(format!(
            "the {what} must be one to three integers from 0 to 2**32 - 1, not {value:?}"
        ))
    };
    let mut extent = [1; 3];
    let dimensions = if value.is_instance_of::<PyInt>() { None } else { tuple(value, what).ok() };
    match dimensions {
        None => extent[0] = value.extract().map_err(|_| refuse())?,
        Some(dimensions) if (1..=3).contains(&dimensions.len()) => {
            for (size, dimension) in extent.iter_mut().zip(dimensions.iter_borrowed()) {
                *size = dimension.extract().map_err(|_| refuse())?;
            }
        }
        Some(_) => return Err(refuse()),
    }
    Ok(extent)
}
