//! What named metadata says about single symbols: `!nvvm.annotations` and `!spirv.ExecutionMode`.

use rustc_hash::FxHashMap;

use super::api::{self, Metadata};
use super::source::Val;
use super::treatment::Category;

/// The numbers of SPIR-V's execution modes.
pub(super) mod mode {
    pub(crate) const LOCAL_SIZE: &str = "17";
    pub(crate) const SUBGROUP_SIZE: &str = "35";
    pub(crate) const DENORM_PRESERVE: &str = "4459";
    pub(crate) const DENORM_FLUSH_TO_ZERO: &str = "4460";
}

/// One key of an annotation, or one execution mode.
pub(super) struct Note {
    pub category: Category,
    pub name: String,
    pub values: Vec<u64>,
}

pub(crate) struct Annotations<V>(FxHashMap<V, Vec<Note>>);

impl<V> Default for Annotations<V> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl api::Module {
    pub(crate) fn annotations(self) -> Annotations<api::Val> {
        let mut notes = FxHashMap::<_, Vec<Note>>::default();
        let symbol = |node: Metadata| node.operand(0)?.constant();
        // `!{ptr @f, !"key", i32 1, ...}`
        for node in self.named_metadata(c"nvvm.annotations") {
            let note = |at| {
                let values = node.operand(at + 1).and_then(Metadata::number).into_iter().collect();
                Some(Note {
                    category: Category::Annotation,
                    name: node.operand(at)?.text()?.into_owned(),
                    values,
                })
            };
            if let Some(symbol) = symbol(node) {
                notes
                    .entry(symbol)
                    .or_default()
                    .extend((1..node.operand_count()).step_by(2).filter_map(note));
            }
        }
        // `!{ptr @f, i32 mode, i32 value, ...}`
        for node in self.named_metadata(c"spirv.ExecutionMode") {
            let mut numbers = node.operands().skip(1).filter_map(Metadata::number);
            if let (Some(symbol), Some(mode)) = (symbol(node), numbers.next()) {
                let note = Note {
                    category: Category::ExecutionMode,
                    name: mode.to_string(),
                    values: numbers.collect(),
                };
                notes.entry(symbol).or_default().push(note);
            }
        }
        Annotations(notes)
    }
}

impl<V: Val> Annotations<V> {
    pub(super) fn of(&self, symbol: V) -> &[Note] {
        self.0.get(&symbol).map_or(&[], Vec::as_slice)
    }

    /// The values of each note `name` of `symbol`.
    pub(super) fn values(&self, symbol: V, name: &str) -> impl Iterator<Item = &[u64]> {
        self.of(symbol).iter().filter(move |note| note.name == name).map(|note| &note.values[..])
    }

    /// Whether `symbol` has the annotation `name` with the value 1.
    pub(super) fn is_set(&self, symbol: V, name: &str) -> bool {
        self.values(symbol, name).any(|values| values == [1])
    }
}
