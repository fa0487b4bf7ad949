//! Aliases, distinct ids and resources: what the output defines once, outside the ops.
//!
//! The first printing of a module records what deserves an alias. Usually nothing does, and that
//! output stands. Otherwise the records get upstream's names and order, and it is printed again.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Printer;
use super::attrs::Elide;
use crate::text::ExternalResources;
use crate::{Attr, AttrKind, Blob, Context, Loc, Opaque, Param, Resource, Type};

/// Something that can have an alias.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Aliased {
    Type(Type),
    Attr(Attr),
    Loc(Loc),
}

impl Aliased {
    /// A position from the parser and the same one written out share an alias.
    pub(super) fn loc(cx: &Context, loc: Loc) -> Self {
        Self::Loc(if loc.0 < Loc::FIRST_INTERNED { Loc::new(cx, loc.kind(cx).into_owned()) } else { loc })
    }
}

#[derive(Default)]
struct Entry {
    /// What its name is made from, as `#map2` is from `map`.
    stem: Option<&'static str>,
    /// With its sigil; until names are given, the one by which an unregistered body mentions it.
    name: Option<String>,
    /// The entries that its definition uses.
    uses: Vec<usize>,
    /// Whether it is defined before the ops. Only their locations can be defined after them.
    is_early: bool,
}

#[derive(Clone, Copy, PartialEq, Default)]
pub(super) enum Mode {
    /// Everything is written where it is used.
    #[default]
    Inline,
    Recording,
    /// Recording, but what upstream visits later or never is only counted.
    Muted,
    Named,
}

#[derive(Default)]
pub(super) struct Aliases {
    pub mode: Mode,
    /// How often the text so far depended on what comes before or after it.
    pub met: usize,
    entries: IndexMap<Aliased, Entry, FxBuildHasher>,
    /// The entry whose definition is being recorded.
    pub current: Option<usize>,
    /// The entries that have a name, in the order of their definitions.
    order: Vec<usize>,
    distinct_ids: FxHashMap<Attr, u64>,
    /// The ids that unregistered bodies spell out.
    reserved_ids: FxHashMap<u64, Attr>,
    next_id: u64,
    resources: IndexMap<Blob, String, FxBuildHasher>,
    resource_names: FxHashSet<String>,
}

impl Aliases {
    /// Notes a use of `value`, and gives its index if that is the first.
    pub(super) fn record(
        &mut self,
        value: Aliased,
        stem: Option<&'static str>,
        may_be_late: bool,
    ) -> Option<usize> {
        self.met += 1;
        let place = self.entries.entry(value);
        let index = place.index();
        let count = self.order.len();
        let entry = place.or_default();
        entry.stem = entry.stem.or(stem);
        entry.is_early |= self.current.is_none() && !may_be_late;
        if let Some(user) = self.current {
            self.entries[user].uses.push(index);
        }
        (index == count).then(|| self.order.push(index)).map(|()| index)
    }

    pub(super) fn name(&self, value: Aliased) -> Option<&str> {
        self.entries.get(&value).filter(|_| self.mode == Mode::Named)?.name.as_deref()
    }

    pub(super) fn distinct_id(&mut self, attr: Attr) -> u64 {
        self.met += 1;
        *self.distinct_ids.entry(attr).or_insert_with(|| {
            while self.reserved_ids.contains_key(&self.next_id) {
                self.next_id += 1;
            }
            self.next_id += 1;
            self.next_id - 1
        })
    }

    /// For each entry, the length of the longest chain of uses that starts there.
    fn depths(&self) -> Vec<usize> {
        let mut depths = vec![0; self.entries.len()];
        let mut pending: Vec<_> = (0..depths.len()).map(|index| (index, false)).collect();
        while let Some((index, uses_are_done)) = pending.pop() {
            let uses = &self.entries[index].uses;
            if uses_are_done {
                depths[index] = 1 + uses.iter().map(|&used| depths[used]).max().unwrap_or(0);
            } else if depths[index] == 0 {
                pending.push((index, true));
                pending.extend(uses.iter().map(|&used| (used, false)));
            }
        }
        depths
    }

    /// Ends the recording, and says whether the text has to be printed again.
    pub(super) fn assign_names(&mut self) -> bool {
        self.order.retain(|&index| self.entries[index].stem.is_some() || self.entries[index].name.is_some());
        if self.order.is_empty() && self.reserved_ids.is_empty() {
            return false;
        }
        let mut early: Vec<_> =
            (0..self.entries.len()).filter(|&index| self.entries[index].is_early).collect();
        while let Some(index) = early.pop() {
            for used in self.entries[index].uses.clone() {
                if !std::mem::replace(&mut self.entries[used].is_early, true) {
                    early.push(used);
                }
            }
        }
        let depths = self.depths();
        let entries = &mut self.entries;
        let is_type = |value: &Aliased| matches!(value, Aliased::Type(_));
        self.order.sort_by_key(|&at| {
            entries.get_index(at).map(|(value, entry)| (depths[at], !is_type(value), entry.stem))
        });

        let mut taken = FxHashSet::default();
        let is_named = |at: &usize| entries[*at].name.as_ref().is_some_and(|name| taken.insert(name.clone()));
        let (_, unnamed): (Vec<_>, Vec<_>) = self.order.iter().copied().partition(is_named);
        let mut counts = FxHashMap::default();
        for index in unnamed {
            let Some((value, entry)) = entries.get_index_mut(index) else { continue };
            let stem = format!("{}{}", if is_type(value) { '!' } else { '#' }, entry.stem.unwrap_or("alias"));
            let count = counts.entry(stem.clone()).or_insert(0..);
            let mut names =
                count.map(|number| if number == 0 { stem.clone() } else { format!("{stem}{number}") });
            entry.name = names.find(|name| !taken.contains(name));
        }
        self.distinct_ids = self.reserved_ids.iter().map(|(&id, &attr)| (attr, id)).collect();
        (self.mode, self.next_id) = (Mode::Named, 0);
        true
    }
}

impl Printer<'_> {
    fn in_full(&mut self, value: Aliased) {
        match value {
            Aliased::Type(ty) => self.type_in_full(ty),
            Aliased::Attr(attr) => self.attr_in_full(attr, Elide::Never),
            Aliased::Loc(loc) => self.loc_in_full(loc),
        }
    }

    /// Records `value` and, the first time, what it is made of. Says whether that printed it.
    fn record(&mut self, value: Aliased, stem: Option<&'static str>) -> bool {
        if let Aliased::Loc(loc) = value {
            self.record_loc(loc, false);
            return true;
        }
        let Some(index) = self.aliases.record(value, stem, false) else { return false };
        let outer = self.aliases.current.replace(index);
        let mode = std::mem::replace(&mut self.aliases.mode, Mode::Recording);
        self.in_full(value);
        (self.aliases.current, self.aliases.mode) = (outer, mode);
        true
    }

    /// The alias of `value` if it has one, or else the value. With a `stem` it gets one; an
    /// unregistered attribute has one if the body of another mentions it.
    pub(super) fn alias_or_value(&mut self, value: Aliased, stem: Option<&'static str>) {
        match self.aliases.mode {
            _ if stem.is_none() && matches!(value, Aliased::Type(_)) => {}
            Mode::Muted if stem.is_some() => self.aliases.met += 1,
            Mode::Recording | Mode::Muted => {
                // With a stem there will be a second printing, so this text does not matter.
                if self.record(value, stem) || stem.is_some() {
                    return;
                }
            }
            _ => {
                if let Some(name) = self.aliases.name(value) {
                    return self.out.push_str(name);
                }
            }
        }
        self.in_full(value);
    }

    /// An unregistered type or attribute. Its text stays as it is, unless two modules were linked
    /// that use one name or id for different things.
    pub(super) fn opaque(&mut self, sigil: &str, opaque: &Opaque) {
        let text = opaque.text.as_str(self.cx);
        let mut done = 0;
        self.text(sigil);
        for mention in &opaque.mentions {
            self.text(&text[done..mention.range.start]);
            self.mention(&text[mention.range.clone()], mention.value);
            done = mention.range.end;
        }
        self.text(&text[done..]);
    }

    fn mention(&mut self, written: &str, value: Param) {
        let is_recording = matches!(self.aliases.mode, Mode::Recording | Mode::Muted);
        let value = match value {
            Param::Attr(attr) => match *attr.kind(self.cx) {
                AttrKind::Distinct(distinct, _) if written.starts_with("distinct") => {
                    if is_recording {
                        self.aliases.reserved_ids.entry(distinct.id).or_insert(attr);
                    }
                    return self.attr_in_full(attr, Elide::Never);
                }
                AttrKind::Loc(loc) => Aliased::loc(self.cx, loc),
                _ => Aliased::Attr(attr),
            },
            _ => Aliased::Type(value.ty()),
        };
        if is_recording {
            self.record(value, None);
            self.aliases.entries[&value].name.get_or_insert_with(|| written.to_owned());
        } else if let Some(name) = self.aliases.name(value) {
            self.out.push_str(name);
        } else {
            self.in_full(value);
        }
    }

    /// The definitions that go before the ops, or those that go after them.
    pub(super) fn alias_definitions(&mut self, early: bool) {
        for at in 0..self.aliases.order.len() {
            let Some((&value, entry)) = self.aliases.entries.get_index(self.aliases.order[at]) else {
                continue;
            };
            if let Some(name) = entry.name.as_ref().filter(|_| entry.is_early == early) {
                self.out.push_str(name);
                self.text(" = ");
                self.in_full(value);
                self.text("\n");
            }
        }
    }

    pub(super) fn resource(&mut self, resource: &Resource) {
        let aliases = &mut self.aliases;
        let written = resource.name.as_str(self.cx);
        aliases.met += 1;
        let name = aliases.resources.entry(resource.blob.clone()).or_insert_with(|| {
            let mut name = written.to_owned();
            while resource.blob.get().is_some() && !aliases.resource_names.insert(name.clone()) {
                name = format!("{name}_{}", aliases.resource_names.len());
            }
            name
        });
        let name = name.clone();
        self.text("dense_resource<");
        self.keyword_or_string(&name);
        self.text(">");
    }

    /// The data of the resources that were used, and those that the file held for other tools.
    pub(super) fn resource_section(&mut self, external: Option<&ExternalResources>) {
        let resources = std::mem::take(&mut self.aliases.resources);
        let blobs: Vec<_> = resources.iter().filter_map(|(blob, name)| Some((name, blob.get()?))).collect();
        if blobs.is_empty() && external.is_none() {
            return;
        }
        self.text("\n{-#");
        self.indented(|p| {
            if !blobs.is_empty() {
                p.newline();
                p.resource_group("dialect_resources", [&blobs], |p, blobs| {
                    p.resource_group("builtin", blobs, |p, (name, (alignment, data))| {
                        p.keyword_or_string(name);
                        p.text(": \"0x");
                        p.hex(&alignment.to_le_bytes());
                        p.hex(data);
                        p.text("\"");
                    });
                });
            }
            if let Some(groups) = external {
                p.text(if blobs.is_empty() { "" } else { "," });
                p.newline();
                p.resource_group("external_resources", groups, |p, (name, entries)| {
                    p.resource_group(name, entries, |p, (key, value)| {
                        p.display(format_args!("{key}: {value}"))
                    });
                });
            }
        });
        self.text("\n#-}\n");
    }

    /// `name: { ... }`, with each item on a line of its own.
    fn resource_group<T>(
        &mut self,
        name: &str,
        items: impl IntoIterator<Item = T>,
        print: impl Fn(&mut Self, T),
    ) {
        self.out.extend([name, ": {"]);
        self.indented(|p| {
            for (index, item) in items.into_iter().enumerate() {
                p.text(if index > 0 { "," } else { "" });
                p.newline();
                print(p, item);
            }
        });
        self.newline();
        self.text("}");
    }
}
