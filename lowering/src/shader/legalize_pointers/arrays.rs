//! Lays out the objects without device addresses in arrays of words, and gives them addresses of 32 bits.

use indexmap::IndexMap;
use kopt_dialects::atomic::RmwKind;
use kopt_dialects::mem::{self, Space};
use kopt_ir::{Body, Builder, Diagnostic, Ident, Loc, Result, SymbolTable, Type, Value};
use rustc_hash::FxHashMap;

use super::access::{Access, Kind};
use super::origins::{Areas, Object, Origins};

/// The addresses that each area has. They start at this times the position of its bit, so none is null.
pub(super) const AREA_BYTES: u64 = 1 << 29;

pub(super) fn area_start(area: Areas) -> u64 {
    AREA_BYTES * u64::from(area.bits().trailing_zeros())
}

/// The objects of one class in one area.
pub(super) struct Array {
    pub area: Areas,
    /// The address of its first byte.
    pub start: u64,
    /// The type of its words.
    pub element: Type,
    /// Whether some store covers only part of a word, which work-items may then share.
    pub has_partial_stores: bool,
    /// The pointer to it, once it is declared.
    pub root: Option<Value>,
    size: u64,
    /// A table's contents.
    bytes: Vec<u8>,
    loc: Loc,
}

impl Array {
    pub(super) fn word_bytes(&self) -> u64 {
        u64::from(self.element.scalar_width().unwrap_or(8) / 8)
    }

    /// The word is as wide as the widest atomic access, or else the one that takes the fewest accesses. It is a float
    /// only for the sake of atomic additions.
    fn choose_element(&mut self, ir: &Body, accesses: &[&Access]) {
        let is_shared = self.area != Areas::PRIVATE;
        let atomics = || accesses.iter().filter(|access| is_shared && access.is_atomic());
        let cost = |word: u64| accesses.iter().map(|access| self.cost(ir, access, word)).sum::<Option<u64>>();
        let cheapest = [1, 2, 4, 8].into_iter().filter_map(|word| Some((cost(word)?, word))).min();
        let word =
            atomics().map(|access| access.unit(ir)).max().or(cheapest.map(|(_, word)| word)).unwrap_or(1);
        self.has_partial_stores =
            is_shared && accesses.iter().any(|access| access.writes() && access.unit(ir) < word);
        let adds_floats =
            |access: &&&Access| access.kind == Kind::Update(RmwKind::AddF) && access.unit(ir) == word;
        self.element = match atomics().next() {
            Some(first) if atomics().all(|access| adds_floats(&access)) && !self.has_partial_stores => {
                first.ty
            }
            _ => Type::int(word as u32 * 8),
        };
    }

    /// The loads and stores that `access` takes with words of `word` bytes, unless those are too wide for it.
    fn cost(&self, ir: &Body, access: &Access, word: u64) -> Option<u64> {
        let unit = access.unit(ir);
        let pieces = mem::size_of(ir, access.ty)? / unit.min(word);
        match self.area {
            _ if word <= unit => Some(pieces),
            // The launch may end this memory in the middle of a word.
            Areas::DYNAMIC_WORKGROUP => None,
            _ if !access.writes() => Some(pieces),
            Areas::PRIVATE => Some(2 * pieces),
            // The rest of the word may be another work-item's, so the store would have to be atomic.
            _ => None,
        }
    }
}

/// A global that an array needs in the module.
pub(super) struct NewGlobal {
    pub name: Ident,
    pub space: Space,
    pub size: u64,
    pub bytes: Vec<u8>,
    pub loc: Loc,
}

/// The arrays of a kernel, and where each object is.
pub(super) struct Arrays {
    arrays: IndexMap<(usize, Areas), Array>,
    pub addresses: FxHashMap<Object, u64>,
}

/// There is one dynamic workgroup memory, whatever classes point into it.
fn key(class: usize, area: Areas) -> (usize, Areas) {
    (if area == Areas::DYNAMIC_WORKGROUP { 0 } else { class }, area)
}

impl Arrays {
    pub(super) fn new(
        ir: &Body,
        module: &Body,
        symbols: &SymbolTable,
        origins: &Origins,
        accesses: &[Access],
    ) -> Result<Self> {
        let mut members = IndexMap::<_, Vec<_>>::new();
        for (&object, &(area, address)) in &origins.objects {
            members
                .entry(key(origins.class(address), area))
                .or_default()
                .push((object, ir.value_loc(address)));
        }
        let mut users = FxHashMap::<_, Vec<&Access>>::default();
        for access in accesses {
            access
                .areas
                .iter()
                .for_each(|area| users.entry(key(access.class, area)).or_default().push(access));
        }

        let mut this = Self { arrays: IndexMap::new(), addresses: FxHashMap::default() };
        let mut ends = FxHashMap::<Areas, u64>::default();
        for (key @ (_, area), objects) in members {
            let layouts = objects.iter().map(|&(object, loc)| layout(ir, module, symbols, object, loc));
            let layouts = layouts.collect::<Result<Vec<_>>>()?;
            let align = layouts.iter().map(|&(_, align, _)| align).fold(16, u64::max);
            let end = ends.entry(area).or_insert(area_start(area));
            let start = end.next_multiple_of(align);
            let loc = objects[0].1;
            let mut bytes = Vec::new();
            *end = start;
            for (&(object, loc), (size, align, contents)) in objects.iter().zip(layouts) {
                let address = end.next_multiple_of(align);
                this.addresses.insert(object, address);
                *end = address.saturating_add(size.max(1));
                if *end > area_start(area) + AREA_BYTES {
                    return Err(Diagnostic::error(loc, "the kernel's variables take more than 512 MiB"));
                }
                if !contents.is_empty() {
                    bytes.resize((address - start) as usize, 0);
                    bytes.extend(contents);
                }
            }
            let size = *end - start;
            let element = Type::I32;
            let mut array =
                Array { area, start, element, has_partial_stores: false, root: None, size, bytes, loc };
            if let Some(users) = users.get(&key) {
                array.choose_element(ir, users);
                array.size = size.next_multiple_of(array.word_bytes());
                this.arrays.insert(key, array);
            }
        }
        Ok(this)
    }

    pub(super) fn get(&self, class: usize, area: Areas) -> Option<&Array> {
        self.arrays.get(&key(class, area))
    }

    /// Builds the pointer to each array. Returns the globals that they need, named by `fresh_name`.
    pub(super) fn declare(
        &mut self,
        b: &mut Builder,
        mut fresh_name: impl FnMut() -> Ident,
    ) -> Vec<NewGlobal> {
        let mut globals = Vec::new();
        for array in self.arrays.values_mut() {
            b.loc = array.loc;
            array.root = Some(match array.area {
                Areas::PRIVATE => mem::Alloca::build(b, array.size, array.word_bytes()),
                Areas::DYNAMIC_WORKGROUP => mem::DynamicWorkgroup::build(b),
                area => {
                    let name = fresh_name();
                    let space = if area == Areas::TABLE { Space::Constant } else { Space::Workgroup };
                    let size = array.size;
                    let bytes = std::mem::take(&mut array.bytes);
                    let ty = space.ptr(b);
                    globals.push(NewGlobal { name, space, size, bytes, loc: array.loc });
                    mem::AddressOf::build(b, name, ty)
                }
            });
        }
        globals
    }
}

/// The size, the alignment and the first initial bytes of `object`.
fn layout<'a>(
    ir: &Body,
    module: &'a Body,
    symbols: &SymbolTable,
    object: Object,
    loc: Loc,
) -> Result<(u64, u64, &'a [u8])> {
    let (size, align, bytes) = match object {
        Object::DynamicWorkgroup => (0, mem::DynamicWorkgroup::alignment_in(ir), None),
        Object::Slot(op) => {
            ir.cast::<mem::Alloca>(op).map_or((0, 1, None), |slot| (slot.size(ir), slot.align(ir), None))
        }
        Object::Global(name) => {
            let Some(global) = symbols.get(name).and_then(|op| module.cast::<mem::Global>(op)) else {
                return Err(Diagnostic::error(loc, "a function pointer is not supported on vulkan"));
            };
            let is_held = matches!(global.space(module), Space::Workgroup | Space::Constant)
                || global.read_only(module);
            if !is_held || !global.pointers(module).is_empty() {
                let error =
                    Diagnostic::error(loc, format!("the global '{}' has no address", name.as_str(ir)));
                return Err(error.with_help("run 'pack-globals' first"));
            }
            (global.size(module), global.align(module), global.bytes(module))
        }
    };
    Ok((size, align.clamp(1, AREA_BYTES), bytes.unwrap_or_default()))
}
