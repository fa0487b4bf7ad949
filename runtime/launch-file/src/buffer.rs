//! Arrays on the host: what goes into a launch and what comes out.

use std::fmt;

use crate::Element;

/// A buffer of more elements is shown by its two ends.
pub(crate) const SHOWN_WHOLE: usize = 32;
pub(crate) const SHOWN_AT_EACH_END: usize = 8;

/// A named array, little-endian and in row-major order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Buffer {
    /// Its key in the launch file.
    pub name: String,
    /// The type of its elements.
    pub element: Element,
    /// The size of each dimension.
    pub shape: Vec<u64>,
    /// The elements.
    pub bytes: Vec<u8>,
}

impl Buffer {
    /// A buffer of these `bytes`. A run refuses it if they are not as many as its type and shape take.
    pub fn new(name: impl Into<String>, element: Element, shape: Vec<u64>, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), element, shape, bytes }
    }

    /// The bytes of an array of this type and shape, unless that overflows.
    pub(crate) fn size_of(element: Element, shape: &[u64]) -> Option<usize> {
        shape.iter().try_fold(element.size(), |size, &dim| size.checked_mul(usize::try_from(dim).ok()?))
    }

    /// The bytes that its type and shape take, whether or not it holds them.
    pub(crate) fn declared_size(&self) -> u64 {
        Self::size_of(self.element, &self.shape).map_or(u64::MAX, |size| size as u64)
    }

    /// The bytes of each element in turn.
    pub fn elements(&self) -> std::slice::ChunksExact<'_, u8> {
        self.bytes.chunks_exact(self.element.size())
    }

    /// Its line of text, given the bytes of its first elements and, if some are left out, those of its last.
    pub(crate) fn summary(&self, head: &[u8], tail: &[u8]) -> String {
        let [head, tail] = [head, tail].map(|bytes| {
            bytes
                .chunks_exact(self.element.size())
                .map(|bytes| self.element.show(bytes))
                .collect::<Vec<_>>()
                .join(", ")
        });
        let gap = if tail.is_empty() { "" } else { ", ..., " };
        format!("{}: {} = [{head}{gap}{tail}]", self.name, self.type_name())
    }

    /// Such as `f32[3, 1000]`.
    pub(crate) fn type_name(&self) -> String {
        format!("{}{:?}", self.element, self.shape)
    }
}

/// One line: the name, the type, and the elements, or the two ends of a long buffer.
impl fmt::Display for Buffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_cut = self.elements().len() > SHOWN_WHOLE;
        let end = if is_cut { SHOWN_AT_EACH_END * self.element.size() } else { 0 };
        let head = if is_cut { &self.bytes[..end] } else { &self.bytes };
        f.write_str(&self.summary(head, &self.bytes[self.bytes.len() - end..]))
    }
}
