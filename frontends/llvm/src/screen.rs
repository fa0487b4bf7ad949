//! Looks each function, global and call over for what the [table](crate::treatment) refuses.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::annotations::Annotations;
use super::source::{Assembly, Attribute, AttributeName, Module, Place, Val, ValKind};
use super::treatment::{Category, Treatment};
use super::{Supported, Unsupported};

pub(super) struct Screen<V: Val> {
    /// The name of each keyword attribute in the table, by its number.
    keywords: FxHashMap<u32, &'static str>,
    /// The attachments that are refused, with their numbers.
    attachments: Vec<(u32, &'static str)>,
    has_module_assembly: bool,
    /// What has passed. A module has few distinct ones, and many uses of each.
    passed_attributes: RefCell<FxHashSet<V::Attribute>>,
    passed_conventions: RefCell<FxHashSet<u32>>,
    passed_symbols: RefCell<FxHashSet<V>>,
}

/// Refuses `name` unless the table honours or drops it.
fn admit(category: Category, name: &str) -> Supported<()> {
    let reason = match category.row(name).map(|row| row.treatment) {
        Some(Treatment::Honoured(_) | Treatment::Dropped(_)) => return Ok(()),
        Some(Treatment::Refused(reason)) => reason,
        None => "kopt does not know whether it changes the result",
    };
    Err(Unsupported(format!("the {} '{name}': {reason}", category.noun())))
}

impl<V: Val> Screen<V> {
    pub(super) fn new(module: V::Module) -> Self {
        let keywords = Category::Attribute.rows().flat_map(|row| row.names());
        let refused =
            Category::Attachment.rows().filter(|row| matches!(row.treatment, Treatment::Refused(_)));
        Self {
            keywords: keywords.filter_map(|name| Some((module.attribute_kind(name)?, name))).collect(),
            attachments: refused
                .flat_map(|row| row.names())
                .map(|name| (module.attachment_kind(name), name))
                .collect(),
            has_module_assembly: module.has_assembly(),
            passed_attributes: RefCell::default(),
            passed_conventions: RefCell::default(),
            passed_symbols: RefCell::default(),
        }
    }

    /// A function or a global variable.
    pub(super) fn symbol(&self, symbol: V, annotations: &Annotations<V>) -> Supported<()> {
        if self.passed_symbols.borrow().contains(&symbol) {
            return Ok(());
        }
        if symbol.kind() == ValKind::Function {
            self.header(symbol, symbol.params().count())?;
            if symbol.has_prologue() {
                admit(Category::SymbolProperty, "prologue")?;
            }
        }
        for &(kind, name) in &self.attachments {
            if symbol.global_attachment(kind).is_some() {
                admit(Category::Attachment, name)?;
            }
        }
        annotations.of(symbol).iter().try_for_each(|note| admit(note.category, &note.name))?;
        self.passed_symbols.borrow_mut().insert(symbol);
        Ok(())
    }

    /// A call that stays one. Those of LLVM's own intrinsics mean what their names say, whatever is around them.
    pub(super) fn call(&self, call: V) -> Supported<()> {
        self.header(call, call.arguments().len())?;
        call.bundles().try_for_each(|tag| admit(Category::Bundle, &tag))
    }

    pub(super) fn assembly(&self, assembly: &Assembly) -> Supported<()> {
        let text = assembly.text.trim();
        if self.has_module_assembly && !text.is_empty() {
            admit(Category::SymbolProperty, "module-asm")?;
        }
        if assembly.is_intel && text.contains([' ', '\t']) {
            admit(Category::InstructionFlag, "inteldialect")?;
        }
        Ok(())
    }

    /// The calling convention and the attributes of a function or call with so many `params`.
    fn header(&self, owner: V, params: usize) -> Supported<()> {
        let convention = owner.convention();
        if !self.passed_conventions.borrow().contains(&convention) {
            admit(Category::Convention, &convention.to_string())?;
            self.passed_conventions.borrow_mut().insert(convention);
        }
        let places = [Place::Function, Place::Result].into_iter().chain((0..params).map(Place::Param));
        places.flat_map(|place| owner.attributes(place)).try_for_each(|attribute| self.attribute(attribute))
    }

    fn attribute(&self, attribute: V::Attribute) -> Supported<()> {
        if self.passed_attributes.borrow().contains(&attribute) {
            return Ok(());
        }
        match attribute.name() {
            AttributeName::Key(key) => admit(Category::StringAttribute, &key)?,
            AttributeName::Keyword(name) => admit(Category::Attribute, name)?,
            AttributeName::Kind(kind) => {
                let name =
                    self.keywords.get(&kind).ok_or("an attribute that is newer than this version of kopt")?;
                admit(Category::Attribute, name)?
            }
        }
        self.passed_attributes.borrow_mut().insert(attribute);
        Ok(())
    }
}
