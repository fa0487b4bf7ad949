//! Python's values as the arguments of a launch. A number takes the type of its parameter.
//!
//! What does not fit is passed on as it is, for the runtime to say why.

use std::sync::Arc;

use half::{bf16, f16};
use kopt::launch::{Param, Scalar};
use kopt::runtime::{Arg, Element};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyInt, PyTuple};

use super::view::{Layout, View, element};

/// A number that brings its type, as a field of a struct has to.
#[pyclass(frozen, module = "kopt._native")]
pub(crate) struct Number(Element, u64);

#[pymethods]
impl Number {
    #[new]
    fn new(element_name: &str, bytes: &[u8]) -> PyResult<Self> {
        Ok(Self(element(element_name)?, Element::bits(bytes)))
    }
}

/// An [`Arg`] that owns its parts.
pub(super) enum Argument {
    Number(Element, u64),
    View(Arc<Layout>),
    Bytes(Vec<u8>),
    Struct(Vec<Argument>),
    Workgroup(u32),
}

/// Tuples may nest as deeply as types do.
const MAX_DEPTH: usize = kopt::ir::text::MAX_DEPTH;

impl Argument {
    /// `value` for `param`, unless it is of a type that the package has to convert first.
    pub(super) fn new(value: &Bound<'_, PyAny>, param: Option<&Param>) -> Option<Self> {
        let fitted = match param {
            Some(&Param::Scalar(scalar)) if !value.is_instance_of::<View>() => Self::scalar(value, scalar),
            Some(Param::Workgroup) => value.extract().ok().map(Self::Workgroup),
            Some(Param::Pointer) if value.is_exact_instance_of::<PyInt>() => {
                value.extract().ok().map(|address: u64| Self::Bytes(address.to_le_bytes().into()))
            }
            // Its size alone would let a Python number pass for a struct of any fields.
            Some(Param::ByValue { .. }) => return Self::typed(value, 0),
            _ => None,
        };
        fitted.or_else(|| Self::typed(value, 0)).or_else(|| Self::untyped(value))
    }

    fn scalar(value: &Bound<'_, PyAny>, scalar: Scalar) -> Option<Self> {
        let size = scalar.size() as u8;
        let real = || value.extract::<f64>().ok();
        Some(match scalar {
            Scalar::Int(64) => {
                let bits = value.extract::<i64>().map(i64::cast_unsigned).or_else(|_| value.extract());
                Self::Number(Element::Signed(8), bits.ok()?)
            }
            Scalar::Int(width @ 1..64) => {
                let number = value.extract::<i64>().ok()?;
                let fits = (-1 << (width - 1)..=i64::MAX >> (63 - width)).contains(&number);
                let bits = number.cast_unsigned() & u64::MAX >> (64 - width);
                fits.then_some(Self::Number(Element::Unsigned(size), bits))?
            }
            Scalar::Int(128) => {
                let bits = value.extract::<i128>().map(i128::cast_unsigned).or_else(|_| value.extract());
                Self::Bytes(bits.ok()?.to_le_bytes().into())
            }
            Scalar::Float(16) => Self::Number(Element::Float(2), f16::from_f64(real()?).to_bits().into()),
            Scalar::Float(32) => Self::Number(Element::Float(4), (real()? as f32).to_bits().into()),
            Scalar::Float(64) => Self::Number(Element::Float(8), real()?.to_bits()),
            Scalar::BFloat => Self::Number(Element::BFloat, bf16::from_f64(real()?).to_bits().into()),
            _ => return None,
        })
    }

    fn typed(value: &Bound<'_, PyAny>, depth: usize) -> Option<Self> {
        if let Ok(view) = value.cast::<View>() {
            Some(Self::View(view.get().0.clone()))
        } else if let Ok(number) = value.cast::<Number>() {
            Some(Self::Number(number.get().0, number.get().1))
        } else if value.is_none() {
            Some(Self::Number(Element::Unsigned(8), 0))
        } else if let Ok(bytes) = value.cast_exact::<PyBytes>() {
            Some(Self::Bytes(bytes.as_bytes().into()))
        } else if depth < MAX_DEPTH {
            let fields = value.cast::<PyTuple>().ok()?.iter().map(|field| Self::typed(&field, depth + 1));
            fields.collect::<Option<_>>().map(Self::Struct)
        } else {
            None
        }
    }

    fn untyped(value: &Bound<'_, PyAny>) -> Option<Self> {
        if value.is_instance_of::<PyInt>() {
            return Some(Self::Number(Element::Signed(8), value.extract::<i64>().ok()?.cast_unsigned()));
        }
        Some(Self::Number(Element::Float(8), value.cast::<PyFloat>().ok()?.value().to_bits()))
    }

    pub(super) fn borrow(&self) -> Arg<'_> {
        match self {
            &Self::Number(element, bits) => Arg::Number(element, bits),
            Self::View(layout) => Arg::View(layout.view()),
            Self::Bytes(bytes) => Arg::Bytes(bytes),
            Self::Struct(fields) => Arg::Struct(fields.iter().map(Self::borrow).collect()),
            &Self::Workgroup(size) => Arg::Workgroup(size),
        }
    }
}
