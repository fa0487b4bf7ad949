//! The types of the `llvm` dialect as the importer sees them, and LLVM's rules for laying them out.

use std::cell::RefCell;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use kopt_ir::{Context, Type};
use rustc_hash::FxHashMap;

use super::view::Node;
use crate::dialects::llvm::{self, LlvmType};
use crate::source::{Layout, Ty, TyKind, Val};

/// A type of any dialect.
#[derive(Clone, Copy)]
pub(super) struct TypeView<'a> {
    pub cx: &'a Context,
    pub ty: Type,
    /// Whether it stays as it is although LLVM has it too, as a parameter of a function of another dialect does.
    pub is_foreign: bool,
}

impl<'a> TypeView<'a> {
    pub(super) fn new(cx: &'a Context, ty: Type) -> Self {
        Self { cx, ty, is_foreign: false }
    }

    fn parts(self) -> Option<LlvmType<'a>> {
        LlvmType::of(self.cx, self.ty)
    }
}

/// Whether values of the type `ty` have to be replaced.
pub(super) fn is_llvm(cx: &Context, ty: Type) -> bool {
    LlvmType::of(cx, llvm::lane(cx, ty)).is_some()
}

impl PartialEq for TypeView<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.ty, self.is_foreign) == (other.ty, other.is_foreign)
    }
}

impl Eq for TypeView<'_> {}

impl Hash for TypeView<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.ty.hash(state);
    }
}

impl fmt::Display for TypeView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.ty.display(self.cx))
    }
}

impl Ty for TypeView<'_> {
    fn kind(self) -> TyKind<Self> {
        let view = |ty| Self::new(self.cx, ty);
        match (self.parts(), self.ty) {
            _ if self.is_foreign => TyKind::Foreign(self.ty),
            (Some(LlvmType::Pointer(space)), _) => TyKind::Pointer(space),
            (Some(LlvmType::Struct(fields, _)), _) => TyKind::Struct(fields.len() as u32),
            (Some(LlvmType::Array(element, length)), _) => TyKind::Array(view(element), length),
            (Some(LlvmType::Nothing), _) => TyKind::Nothing,
            (Some(LlvmType::Function(..) | LlvmType::Spirv), _) => TyKind::Other,
            (None, Type::F16) => TyKind::Half,
            (None, Type::BF16) => TyKind::BFloat,
            (None, Type::F32) => TyKind::Float,
            (None, Type::F64) => TyKind::Double,
            (None, ty) if let (true, Some(width)) = (ty.is_int(), ty.int_width()) => TyKind::Int(width),
            (None, ty) if let Some(lanes) = ty.lanes(self.cx).and_then(|lanes| lanes.try_into().ok()) => {
                TyKind::Vector(view(llvm::lane(self.cx, ty)), lanes)
            }
            (None, ty) => TyKind::Foreign(ty),
        }
    }

    fn field(self, index: u32) -> Self {
        Self::new(self.cx, llvm::part(self.cx, self.ty, index.into()).expect("a verified field"))
    }

    /// The results of a function of another dialect are not the importer's to lay out.
    fn result(self) -> Self {
        match self.parts() {
            Some(LlvmType::Function(result, ..)) => Self::new(self.cx, result),
            _ => Self::new(self.cx, llvm::void(self.cx)),
        }
    }

    fn is_variadic(self) -> bool {
        matches!(self.parts(), Some(LlvmType::Function(.., true)))
    }
}

/// The layouts of LLVM's back ends, as far as they differ from its defaults in sizes and alignments.
const NVPTX: &str = "e-i64:64-i128:128-i256:256";
const AMDGPU: &str = "e-p2:32:32-p3:32:32-p5:32:32-p6:32:32-p7:160:256-p8:128:128-p9:192:256-i64:64";
const DEFAULT: &str = "e-p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32";

/// A size and an alignment, in bytes.
type Extent = (u64, u32);

/// What a data layout string says.
pub(super) struct DataLayout {
    is_little_endian: bool,
    pointers: FxHashMap<u32, Extent>,
    /// The alignment of the integers, floats and vectors of each width, by their letters. The last entry holds.
    alignments: Vec<(char, u64, u32)>,
    structs: RefCell<FxHashMap<Type, StructLayout>>,
}

/// The extent of a struct, and the offsets of its fields.
type StructLayout = (Extent, Rc<[u64]>);

impl DataLayout {
    /// The layout of the target `triple`, but for these `entries`, as a layout string.
    pub(super) fn text_for(triple: &str, mut entries: Vec<String>) -> String {
        entries.insert(0, if triple.starts_with("amdg") { AMDGPU } else { NVPTX }.to_owned());
        entries.join("-")
    }

    /// `None` if `text` is malformed.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let mut layout = Self {
            is_little_endian: true,
            pointers: FxHashMap::default(),
            alignments: Vec::new(),
            structs: RefCell::default(),
        };
        let bytes =
            |bits: &str| Some(bits.parse::<u32>().ok().filter(|bits| bits.is_power_of_two())?.div_ceil(8));
        for entry in DEFAULT.split('-').chain(text.split('-')) {
            let mut characters = entry.chars();
            let letter = characters.next();
            match (letter, &characters.as_str().split(':').collect::<Vec<_>>()[..]) {
                (Some(letter @ ('e' | 'E')), _) => layout.is_little_endian = letter == 'e',
                (Some('p'), [space, size, align, ..]) => {
                    let space = space.trim_start_matches(char::is_alphabetic);
                    let space = if space.is_empty() { 0 } else { space.parse().ok()? };
                    layout.pointers.insert(space, (size.parse::<u64>().ok()?.div_ceil(8), bytes(align)?));
                }
                (Some(letter @ ('i' | 'f' | 'v')), [width, align, ..]) => {
                    layout.alignments.push((letter, width.parse().ok()?, bytes(align)?));
                }
                (Some('p' | 'i' | 'f' | 'v'), _) => return None,
                _ => {}
            }
        }
        Some(layout)
    }

    fn pointer(&self, space: u32) -> Extent {
        *self.pointers.get(&space).unwrap_or_else(|| &self.pointers[&0])
    }

    /// A number or a vector of so many `bits`, by the letter of its kind.
    fn primitive(&self, letter: char, bits: u64) -> Extent {
        let listed = || self.alignments.iter().rev().filter(|entry| entry.0 == letter);
        // An integer that is not listed is aligned as the next wider one, or else as the widest.
        let chosen = match letter {
            'i' => listed()
                .filter(|entry| entry.1 >= bits)
                .min_by_key(|entry| entry.1)
                .or(listed().rev().max_by_key(|entry| entry.1)),
            _ => listed().find(|entry| entry.1 == bits),
        };
        let size = bits.div_ceil(8);
        let align = chosen.map_or(size.next_power_of_two().min(1 << 31) as u32, |entry| entry.2);
        (size.next_multiple_of(align.into()), align)
    }

    fn bits(&self, view: TypeView) -> u64 {
        let own = || view.ty.scalar_width().unwrap_or(0).into();
        view.address_space().map_or_else(own, |space| 8 * self.pointer(space).0)
    }

    fn extent(&self, view: TypeView) -> Extent {
        match view.kind() {
            TyKind::Pointer(space) => {
                let (size, align) = self.pointer(space);
                (size.next_multiple_of(align.into()), align)
            }
            TyKind::Int(width) => self.primitive('i', width.into()),
            TyKind::Vector(lane, lanes) => self.primitive('v', self.bits(lane) * u64::from(lanes)),
            TyKind::Array(element, length) => {
                let (size, align) = self.extent(element);
                (size.saturating_mul(length), align)
            }
            TyKind::Struct(_) => self.fields(view).0,
            _ => self.primitive('f', self.bits(view)),
        }
    }

    fn fields(&self, view: TypeView) -> (Extent, Rc<[u64]>) {
        if let Some(known) = self.structs.borrow().get(&view.ty) {
            return known.clone();
        }
        let Some(LlvmType::Struct(fields, is_packed)) = view.parts() else { unreachable!("a struct") };
        let padded = |size: u64, align: u32| size.checked_next_multiple_of(align.into()).unwrap_or(u64::MAX);
        let mut end = 0;
        let mut most_aligned = 1;
        let place = |field: &kopt_ir::Param| {
            let (size, align) = self.extent(TypeView::new(view.cx, field.ty()));
            let align = if is_packed { 1 } else { align };
            let start = padded(end, align);
            end = start.saturating_add(size);
            most_aligned = most_aligned.max(align);
            start
        };
        let offsets: Rc<[u64]> = fields.iter().map(place).collect();
        let laid_out = ((padded(end, most_aligned), most_aligned), offsets);
        self.structs.borrow_mut().insert(view.ty, laid_out.clone());
        laid_out
    }
}

impl<'a> Layout for &'a DataLayout {
    type Val = Node<'a>;

    fn is_little_endian(self) -> bool {
        self.is_little_endian
    }

    fn pointer_size(self, space: u32) -> u32 {
        self.pointer(space).0 as u32
    }

    fn size(self, ty: TypeView<'a>) -> u64 {
        self.extent(ty).0
    }

    fn alignment(self, ty: TypeView<'a>) -> u32 {
        self.extent(ty).1
    }

    /// LLVM gives 16 bytes to whatever is larger than that.
    fn global_alignment(self, global: Node<'a>) -> u32 {
        let (size, align) = self.extent(global.value_type());
        if size > 16 && !global.is_declaration() { align.max(16) } else { align }
    }

    fn offset(self, ty: TypeView<'a>, field: u32) -> u64 {
        self.fields(ty).1[field as usize]
    }
}
