//! What host code prints, in the words of upstream's runner.

use std::ffi::{CStr, c_char};

use kopt_abi::printf::{Arguments, render};
use kopt_abi::{Error, Result};
use kopt_ir::Type;
use kopt_runtime::Element;

use super::memory::host_bytes;
use super::request::{Array, Words};

impl Arguments for Words<'_> {
    fn word(&mut self) -> Option<u64> {
        self.0.split_off_first().copied()
    }

    fn string(&mut self, limit: usize) -> Option<Vec<u8>> {
        let start = self.word().filter(|&address| address != 0)?;
        // SAFETY: host code passes a C string, of which no more is read than is printed.
        let bytes = (0..limit as u64).map(|offset| unsafe { *((start + offset) as *const u8) });
        Some(bytes.take_while(|&byte| byte != 0).collect())
    }
}

pub(super) fn printf(format: Option<&[u8]>, mut words: Words) -> Result<Vec<u8>> {
    let given = || {
        let address = words.word().filter(|&address| address != 0)?;
        // SAFETY: host code passes a C string.
        Some(unsafe { CStr::from_ptr(address as *const c_char) }.to_bytes())
    };
    let mut text = Vec::new();
    let printed = format.or_else(given).and_then(|format| render(format, &mut words, &mut text));
    printed
        .ok_or_else(|| Error::fault("a print has a null string, or fewer arguments than its format takes"))?;
    Ok(text)
}

pub(super) fn memref(array: &Array, element: Type, is_unranked: bool, has_data: bool) -> Vec<u8> {
    let list = |numbers: Vec<String>| numbers.join(", ");
    let mut text = format!(
        "{}Memref base@ = {:#x} rank = {} offset = {} sizes = [{}] strides = [{}]",
        if is_unranked { "Unranked " } else { "" },
        array.base,
        array.sizes.len(),
        array.offset,
        list(array.sizes.iter().map(u64::to_string).collect()),
        list(array.strides.iter().map(i64::to_string).collect()),
    )
    .into_bytes();
    if has_data {
        let is_scalar = array.sizes.is_empty();
        text.extend(if is_scalar { " data = \n[" } else { " data = \n" }.bytes());
        elements(array, element, 0, array.offset, &mut text);
        text.extend(is_scalar.then_some(b']'));
    }
    text.push(b'\n');
    text
}

/// Appends the part of `array` from the dimension `dim` on that starts at `position`.
fn elements(array: &Array, element: Type, dim: usize, position: i64, text: &mut Vec<u8>) {
    let Some(&size) = array.sizes.get(dim) else {
        // SAFETY: this is an element of a memref that host code has passed.
        let bytes = unsafe { host_bytes(&(array.address(position)..array.address(position + 1))) };
        let size = element.scalar_width().map_or(bytes.len(), |width| width as usize / 8);
        let (real, imaginary) = bytes.split_at(size);
        if imaginary.is_empty() {
            return number(element, real, text);
        }
        for (before, part) in [(b'(', real), (b',', imaginary)] {
            text.push(before);
            number(element, part, text);
        }
        return text.push(b')');
    };
    text.push(b'[');
    for index in 0..size as i64 {
        if index > 0 {
            text.extend(if dim + 1 < array.sizes.len() { ", \n" } else { ", " }.bytes());
            text.extend(std::iter::repeat_n(b' ', dim + 1));
        }
        elements(array, element, dim + 1, position + index * array.strides[dim], text);
    }
    text.push(b']');
}

fn number(ty: Type, bytes: &[u8], text: &mut Vec<u8>) {
    let size = bytes.len() as u8;
    let element = match ty {
        // C++ prints these as characters.
        Type::I8 => return text.push(bytes[0]),
        Type::INDEX => Element::Unsigned(size),
        Type::BF16 => Element::BFloat,
        _ if ty.is_float() => Element::Float(size),
        _ => Element::Signed(size),
    };
    match element.to_float(bytes) {
        Some(float) => _ = render(b"%g", &mut Words(&[float.to_bits()]), text),
        None => text.extend(element.show(bytes).bytes()),
    }
}
