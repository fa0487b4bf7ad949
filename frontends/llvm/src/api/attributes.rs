//! What stands around a function or a call: attributes, operand bundles and the calling convention.

use std::borrow::Cow;

use kopt_libllvm::Ref;

use super::{Ty, Val, ValKind, bytes, call};

/// The numbers of calling conventions. Text and bitcode hold them, so they cannot change.
pub(crate) mod convention {
    /// `ptx_kernel`, `spir_kernel` and `amdgpu_kernel`.
    pub(crate) const KERNELS: [u32; 3] = [71, 76, 91];
}

/// Where in a function or call an attribute stands.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    Function,
    Result,
    Param(usize),
}

impl Place {
    fn index(self) -> u32 {
        match self {
            Self::Function => u32::MAX,
            Self::Result => 0,
            Self::Param(position) => position as u32 + 1,
        }
    }
}

/// LLVM has one of these for each distinct attribute.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub(crate) struct Attribute(Ref);

pub(crate) enum AttributeName<'a> {
    /// One of LLVM's keywords, by the number that [`Attribute::kind_of`] gives for it.
    Kind(u32),
    /// One of them by its name, where no library has numbered them.
    Keyword(&'a str),
    /// The key of `"key"="value"`.
    Key(Cow<'a, str>),
}

impl Attribute {
    /// The number of the keyword `name`, if the library has it.
    pub(crate) fn kind_of(name: &str) -> Option<u32> {
        let kind = call!(LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()));
        (kind != 0).then_some(kind)
    }

    pub(crate) fn name<'a>(self) -> AttributeName<'a> {
        if call!(LLVMIsStringAttribute(self.0)) == 0 {
            return AttributeName::Kind(call!(LLVMGetEnumAttributeKind(self.0)));
        }
        let mut len = 0;
        let start = call!(LLVMGetStringAttributeKind(self.0, &mut len));
        AttributeName::Key(String::from_utf8_lossy(bytes(start, len as usize)))
    }

    /// The number in `align(8)`.
    pub(crate) fn number(self) -> u64 {
        call!(LLVMGetEnumAttributeValue(self.0))
    }

    /// The type in `byval(T)`.
    pub(crate) fn ty(self) -> Ty {
        Ty(call!(LLVMGetTypeAttributeValue(self.0)))
    }
}

/// What becomes of a subnormal number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Denormal {
    Ieee,
    PreserveSign,
    PositiveZero,
    Dynamic,
}

/// What becomes of subnormal results, and of subnormal operands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct DenormalMode {
    pub output: Denormal,
    pub input: Denormal,
}

impl DenormalMode {
    /// In the order of their numbers.
    const KINDS: [(&str, Denormal); 4] = [
        ("ieee", Denormal::Ieee),
        ("preserve-sign", Denormal::PreserveSign),
        ("positive-zero", Denormal::PositiveZero),
        ("dynamic", Denormal::Dynamic),
    ];

    /// `output,input`, or one word for both.
    fn from_text(text: &str) -> Option<Self> {
        let kind = |word| Some(Self::KINDS.iter().find(|(name, _)| *name == word)?.1);
        let (output, input) = text.split_once(',').unwrap_or((text, text));
        Some(Self { output: kind(output)?, input: kind(input)? })
    }

    /// The modes in a function's string attributes, which `value` gives: for `float`, and for the other types.
    pub(crate) fn from_strings<'a>(value: impl Fn(&str) -> Option<&'a str>) -> [Option<Self>; 2] {
        let mode = |key| value(key).and_then(Self::from_text);
        let general = mode("denormal-fp-math");
        [mode("denormal-fp-math-f32").or(general), general]
    }

    /// The lowest four bits.
    fn from_bits(bits: u64) -> Self {
        let kind = |bits: u64| Self::KINDS[bits as usize & 3].1;
        Self { output: kind(bits), input: kind(bits >> 2) }
    }
}

/// Functions and calls.
impl Val {
    pub(crate) fn convention(self) -> u32 {
        match self.kind() {
            ValKind::Function => call!(LLVMGetFunctionCallConv(self.0)),
            _ => call!(LLVMGetInstructionCallConv(self.0)),
        }
    }

    pub(crate) fn attributes(self, place: Place) -> Vec<Attribute> {
        let is_function = self.kind() == ValKind::Function;
        let count = match is_function {
            true => call!(LLVMGetAttributeCountAtIndex(self.0, place.index())),
            false => call!(LLVMGetCallSiteAttributeCount(self.0, place.index())),
        };
        let mut attributes = vec![Attribute(std::ptr::null_mut()); count as usize];
        let start = attributes.as_mut_ptr().cast();
        match is_function {
            true => call!(LLVMGetAttributesAtIndex(self.0, place.index(), start)),
            false => call!(LLVMGetCallSiteAttributes(self.0, place.index(), start)),
        }
        attributes
    }

    /// An attribute that is a keyword, such as `noalias`.
    pub(crate) fn attribute(self, place: Place, name: &str) -> Option<Attribute> {
        let kind = Attribute::kind_of(name)?;
        let attribute = match self.kind() {
            ValKind::Function => call!(LLVMGetEnumAttributeAtIndex(self.0, place.index(), kind)),
            _ => call!(LLVMGetCallSiteEnumAttribute(self.0, place.index(), kind)),
        };
        (!attribute.is_null()).then_some(Attribute(attribute))
    }

    /// Whether it has `memory(none)`.
    pub(crate) fn touches_no_memory(self) -> bool {
        self.attribute(Place::Function, "memory").is_some_and(|memory| memory.number() == 0)
    }

    /// The value in a function's `"key"="value"`.
    pub(crate) fn text_attribute<'a>(self, key: &str) -> Option<&'a str> {
        let index = Place::Function.index();
        let attribute =
            call!(LLVMGetStringAttributeAtIndex(self.0, index, key.as_ptr().cast(), key.len() as u32));
        if attribute.is_null() {
            return None;
        }
        let mut len = 0;
        let start = call!(LLVMGetStringAttributeValue(attribute, &mut len));
        str::from_utf8(bytes(start, len as usize)).ok()
    }

    /// The denormal modes that a function states: for `float`, and for the other types.
    pub(crate) fn denormal_modes(self) -> [Option<DenormalMode>; 2] {
        // LLVM 23 has one keyword in place of the two strings.
        if let Some(modes) = self.attribute(Place::Function, "denormal_fpenv") {
            return [modes.number() >> 4, modes.number()].map(|bits| Some(DenormalMode::from_bits(bits)));
        }
        DenormalMode::from_strings(|key| self.text_attribute(key))
    }

    /// The tags of a call's operand bundles.
    pub(crate) fn bundles(self) -> impl Iterator<Item = String> {
        (0..call!(LLVMGetNumOperandBundles(self.0))).map(move |index| {
            let bundle = call!(LLVMGetOperandBundleAtIndex(self.0, index));
            let mut len = 0;
            let start = call!(LLVMGetOperandBundleTag(bundle, &mut len));
            let tag = String::from_utf8_lossy(bytes(start, len)).into_owned();
            call!(LLVMDisposeOperandBundle(bundle));
            tag
        })
    }
}
