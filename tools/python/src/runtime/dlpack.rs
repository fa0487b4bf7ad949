//! The capsules of DLPack, in its forms before and since version 1.0.

#![allow(unsafe_code, reason = "DLPack's structs are foreign memory")]

use std::ffi::CStr;

use pyo3::exceptions::PyBufferError;
use pyo3::ffi;
use pyo3::prelude::*;

/// `DLPACK_FLAG_BITMASK_READ_ONLY`
const READ_ONLY: u64 = 1;

/// `DLTensor`
#[repr(C)]
struct Tensor {
    data: usize,
    device: [i32; 2],
    rank: i32,
    code: u8,
    bits: u8,
    lanes: u16,
    shape: *const i64,
    strides: *const i64,
    byte_offset: u64,
}

type Deleter<M> = Option<unsafe extern "C" fn(*mut M)>;

/// `DLManagedTensor`
#[repr(C)]
struct Unversioned {
    tensor: Tensor,
    context: usize,
    deleter: Deleter<Self>,
}

/// `DLManagedTensorVersioned`
#[repr(C)]
struct Versioned {
    version: [u32; 2],
    context: usize,
    deleter: Deleter<Self>,
    flags: u64,
    tensor: Tensor,
}

trait Managed: Sized + 'static {
    /// The name of a capsule that holds one, and its name once a consumer has taken that over.
    const NAME: &CStr;
    const USED: &CStr;

    fn new(tensor: Tensor, deleter: Deleter<Self>) -> Self;
    fn deleter(&self) -> Deleter<Self>;
    /// The tensor and the flags, unless the version is unknown.
    fn contents(&self) -> Option<(&Tensor, u64)>;
}

impl Managed for Unversioned {
    const NAME: &CStr = c"dltensor";
    const USED: &CStr = c"used_dltensor";

    fn new(tensor: Tensor, deleter: Deleter<Self>) -> Self {
        Self { tensor, context: 0, deleter }
    }

    fn deleter(&self) -> Deleter<Self> {
        self.deleter
    }

    fn contents(&self) -> Option<(&Tensor, u64)> {
        Some((&self.tensor, 0))
    }
}

impl Managed for Versioned {
    const NAME: &CStr = c"dltensor_versioned";
    const USED: &CStr = c"used_dltensor_versioned";

    fn new(tensor: Tensor, deleter: Deleter<Self>) -> Self {
        Self { version: [1, 0], context: 0, deleter, flags: 0, tensor }
    }

    fn deleter(&self) -> Deleter<Self> {
        self.deleter
    }

    fn contents(&self) -> Option<(&Tensor, u64)> {
        (self.version[0] == 1).then_some((&self.tensor, self.flags))
    }
}

/// A tensor as a Python dictionary. Strides count elements, and none stand for row-major order.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Description {
    address: usize,
    device: (i32, i32),
    dtype: (u8, u8, u16),
    shape: Vec<i64>,
    strides: Option<Vec<i64>>,
}

/// What a capsule of ours points to. Its start is what the consumer sees.
#[repr(C)]
struct Export<M> {
    managed: M,
    description: Description,
    owner: Py<PyAny>,
}

/// A capsule of the tensor that `description` gives, which keeps `owner` alive.
#[pyfunction]
pub(crate) fn to_dlpack<'py>(
    description: Description,
    owner: Bound<'py, PyAny>,
    versioned: bool,
) -> PyResult<Bound<'py, PyAny>> {
    if versioned {
        export::<Versioned>(description, owner)
    } else {
        export::<Unversioned>(description, owner)
    }
}

fn export<M: Managed>(description: Description, owner: Bound<'_, PyAny>) -> PyResult<Bound<'_, PyAny>> {
    unsafe extern "C" fn delete<M>(managed: *mut M) {
        // SAFETY: it is the start of the box below, and is deleted once.
        let export = unsafe { Box::from_raw(managed.cast::<Export<M>>()) };
        Python::try_attach(move |_| drop(export));
    }
    unsafe extern "C" fn destroy<M: Managed>(capsule: *mut ffi::PyObject) {
        // SAFETY: a capsule that still has its first name still owns its tensor.
        unsafe {
            if ffi::PyCapsule_IsValid(capsule, M::NAME.as_ptr()) != 0 {
                delete::<M>(ffi::PyCapsule_GetPointer(capsule, M::NAME.as_ptr()).cast());
            }
        }
    }
    let py = owner.py();
    let (code, bits, lanes) = description.dtype;
    let tensor = Tensor {
        data: description.address,
        device: description.device.into(),
        rank: description.shape.len() as i32,
        code,
        bits,
        lanes,
        shape: description.shape.as_ptr(),
        strides: description.strides.as_ref().map_or(std::ptr::null(), Vec::as_ptr),
        byte_offset: 0,
    };
    let export =
        Box::new(Export { managed: M::new(tensor, Some(delete::<M>)), description, owner: owner.unbind() });
    // SAFETY: the name is static, and the destructor fits the pointer.
    unsafe {
        let capsule = ffi::PyCapsule_New(Box::into_raw(export).cast(), M::NAME.as_ptr(), Some(destroy::<M>));
        Bound::from_owned_ptr_or_err(py, capsule)
    }
}

/// Keeps a producer's tensor alive.
#[pyclass(frozen, module = "kopt._native")]
pub(crate) struct Lease {
    managed: usize,
    end: unsafe fn(usize),
}

impl Drop for Lease {
    fn drop(&mut self) {
        // SAFETY: the two were paired when the tensor was taken over.
        unsafe { (self.end)(self.managed) };
    }
}

/// Takes over the tensor in `capsule`: its description, whether it is read-only, and what keeps it alive.
#[pyfunction]
pub(crate) fn from_dlpack(capsule: &Bound<'_, PyAny>) -> PyResult<(Description, bool, Lease)> {
    let taken = take::<Versioned>(capsule).or_else(|| take::<Unversioned>(capsule));
    taken.ok_or_else(|| PyBufferError::new_err("__dlpack__ gave no unused capsule of DLPack 0 or 1"))
}

fn take<M: Managed>(capsule: &Bound<'_, PyAny>) -> Option<(Description, bool, Lease)> {
    unsafe fn end<M: Managed>(managed: usize) {
        let managed = std::ptr::with_exposed_provenance_mut::<M>(managed);
        // SAFETY: the lease owns the tensor.
        unsafe { (*managed).deleter().map(|delete| delete(managed)) };
    }
    let capsule = capsule.as_ptr();
    // SAFETY: the name vouches for the struct and its arrays. Renaming the capsule makes them ours.
    unsafe {
        if ffi::PyCapsule_IsValid(capsule, M::NAME.as_ptr()) == 0 {
            return None;
        }
        let managed = ffi::PyCapsule_GetPointer(capsule, M::NAME.as_ptr()).cast::<M>();
        let (tensor, flags) = (*managed).contents()?;
        let rank = usize::try_from(tensor.rank).ok()?;
        let list =
            |first: *const i64| (!first.is_null()).then(|| std::slice::from_raw_parts(first, rank).to_vec());
        let description = Description {
            address: tensor.data.wrapping_add(tensor.byte_offset as usize),
            device: tensor.device.into(),
            dtype: (tensor.code, tensor.bits, tensor.lanes),
            shape: list(tensor.shape).unwrap_or_default(),
            strides: list(tensor.strides),
        };
        ffi::PyCapsule_SetName(capsule, M::USED.as_ptr());
        Some((
            description,
            flags & READ_ONLY != 0,
            Lease { managed: managed.expose_provenance(), end: end::<M> },
        ))
    }
}
