//! What a specialized kernel knows of its launches, and how it would like to be launched.

use kopt_ir::{ApInt, Attr, Body, Context, Op, Type};

/// The `array<i64>` attribute of a parameter: at each of these offsets it holds the address of a
/// buffer that no other argument of the launch holds.
pub const DISTINCT_BUFFERS: &str = "launch.distinct_buffers";
/// The `array<i64>` attribute of a kernel with the bytes of each of its distinct buffers. They may steer choices, but no
/// result depends on them.
pub const BUFFER_SIZES: &str = "launch.buffer_sizes";
/// The integer attribute of a kernel that the address of each of its distinct buffers is a multiple of.
pub const BUFFER_ALIGN: &str = "launch.buffer_align";
/// The `array<i32: workgroups, items>` attribute of a kernel that does the same work, only faster, when it is
/// launched with this one-dimensional geometry in place of the one that it was specialized for.
pub const PREFERRED_GEOMETRY: &str = "launch.preferred_geometry";

/// The parameter and the offset in it of each distinct buffer of `kernel`.
pub fn distinct_buffers(ir: &Body, kernel: Op) -> impl Iterator<Item = (usize, u64)> {
    (0..ir.signature(kernel).inputs.len()).flat_map(move |position| {
        let offsets =
            ir.arg_attr(kernel, position, DISTINCT_BUFFERS).and_then(|list| list.as_dense_array(ir));
        offsets.unwrap_or_default().iter().map(move |&offset| (position, offset as u64))
    })
}

/// The bytes of a parameter, with `None` for each that differs between launches.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub struct KnownBytes(pub Vec<Option<u8>>);

impl KnownBytes {
    /// The name of the parameter's `array<i16>` attribute, where -1 is a byte that is not known.
    pub const KEY: &str = "launch.known_bytes";

    /// The attribute, unless nothing is known.
    pub fn attr(&self, cx: &Context) -> Option<Attr> {
        let numbers: Vec<i64> = self.0.iter().map(|byte| byte.map_or(-1, i64::from)).collect();
        self.0.iter().any(Option::is_some).then(|| Attr::dense_array(cx, Type::I16, &numbers))
    }

    /// The number of type `ty` at `offset` in the parameter of `kernel` at `position`, if all its bytes are known.
    pub fn number(ir: &Body, kernel: Op, position: usize, offset: u64, ty: Type) -> Option<ApInt> {
        let all = ir.arg_attr(kernel, position, Self::KEY)?.as_dense_array(ir)?;
        let width = ty.scalar_width()?;
        let bytes = all.get(usize::try_from(offset).ok()?..)?.get(..width.div_ceil(8) as usize)?;
        let bytes: Option<Vec<u8>> = bytes.iter().map(|&byte| byte.try_into().ok()).collect();
        Some(ApInt::from_le_bytes(width, &bytes?))
    }
}

/// As a pass's option, each byte is two hexadecimal digits or `??`.
impl kopt_ir::pass::OptionValue for KnownBytes {
    fn set(&mut self, text: &str) -> Result<(), String> {
        let byte = |at: usize| match text.get(at..at + 2)? {
            "??" => Some(None),
            digits => u8::from_str_radix(digits, 16).ok().map(Some),
        };
        let bytes: Option<_> = (0..text.len()).step_by(2).map(byte).collect();
        self.0 = bytes.ok_or("two hexadecimal digits or '??' for each byte")?;
        Ok(())
    }

    fn text(&self) -> Option<String> {
        let known = self.0.iter().rposition(Option::is_some).map_or(&[None][..], |last| &self.0[..=last]);
        Some(known.iter().map(|byte| byte.map_or("??".to_owned(), |byte| format!("{byte:02x}"))).collect())
    }
}
