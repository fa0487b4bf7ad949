//! The names of values and blocks, chosen as upstream chooses them.
//!
//! A region numbers its own values first. Each region inside it then continues from there, so that
//! siblings use the same numbers again. The generic form never does: there the count runs on
//! through the regions, from the last to the first.

use std::fmt::{Display, Write};
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Printer;
use super::buffer::Buffer;
use crate::text::lexer::continues_suffix;
use crate::{Block, Body, Id, Op, Region, Value};

const NONE: u32 = u32::MAX;
const ARG: &str = "arg";
const TYPICAL_HINTS: usize = 28;

/// `%` `stem` `number` `#index`, where any part may be missing.
#[derive(Clone, Copy)]
struct Name {
    /// A range of [`Names::stems`].
    stem: (u32, u32),
    number: u32,
    index: u32,
}

impl Name {
    const UNKNOWN: Self = Self { stem: (0, 0), number: NONE, index: NONE };

    fn has_stem(&self) -> bool {
        self.stem.0 < self.stem.1
    }

    fn stem(&self) -> Range<usize> {
        self.stem.0 as usize..self.stem.1 as usize
    }
}

/// The next number of each kind.
#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    arg: u32,
    /// For a hint that is taken, as in `%cst_0`.
    conflict: u32,
}

/// Where the names of an isolated op start. They are made when it is printed, and dropped after.
#[derive(Clone, Default)]
struct Start {
    counters: Counters,
    /// The hints that the regions around it use.
    taken: Option<Arc<FxHashSet<Box<[u8]>>>>,
}

enum Inner {
    Later(Start),
    Named(Arc<Names>),
}

/// The names in one body.
#[derive(Default)]
pub(super) struct Names {
    values: Vec<Name>,
    blocks: Vec<u32>,
    stems: Buffer,
    inner: FxHashMap<Op, Inner>,
}

/// Where [`NameHints`](crate::text::NameHints) puts its names.
pub struct Hints<'a>(&'a mut Names);

impl Hints<'_> {
    /// Asks for `value` to be called `%name`. If that is taken, it gets a suffix.
    pub fn name(&mut self, value: Value, name: impl Display) {
        let stems = &mut self.0.stems;
        let start = stems.len();
        let _ = write!(stems, "{name}");
        let bytes = stems.bytes_mut();
        if bytes.get(start).is_some_and(u8::is_ascii_digit) {
            bytes.insert(start, b'_');
        }
        bytes[start..].iter_mut().filter(|byte| !continues_suffix(**byte)).for_each(|byte| *byte = b'_');
        self.assign(value, start);
    }

    /// Asks for the name of an integer constant: `%c42`, or with a `width` `%c42_i32`.
    pub fn integer(&mut self, value: Value, number: i64, width: Option<u32>) {
        let stems = &mut self.0.stems;
        let start = stems.len();
        stems.push_ascii(b'c');
        stems.push_integer(number);
        if let Some(width) = width {
            stems.push_str("_i");
            stems.push_integer(width.into());
        }
        self.assign(value, start);
    }

    /// Gives `value` the stem that has been written from `start` on.
    fn assign(&mut self, value: Value, start: usize) {
        let stems = &mut self.0.stems;
        self.0.values[value.index()].stem = (start as u32, stems.len() as u32);
        // A suffix is joined with this.
        stems.push_ascii(b'_');
    }
}

enum Work {
    Region(Region),
    Isolated(Op),
}

struct Namer<'a> {
    ir: &'a Body,
    is_generic: bool,
    names: Names,
    start: Start,
    counters: Counters,
    /// The hints in scope, and the same in the order they were taken.
    taken: HashTable<Range<usize>>,
    log: Vec<Range<usize>>,
}

impl Names {
    pub(super) fn of(ir: &Body, is_generic: bool) -> Self {
        Namer::run(ir, is_generic, Start::default()).0
    }

    /// The names inside the isolated op `op`, whose body is `body`.
    pub(super) fn inside(&self, op: Op, body: &Body, is_generic: bool) -> Arc<Self> {
        match self.inner.get(&op) {
            Some(Inner::Named(names)) => names.clone(),
            Some(Inner::Later(start)) => Arc::new(Namer::run(body, is_generic, start.clone()).0),
            None => Arc::new(Self::of(body, is_generic)),
        }
    }

    pub(super) fn block_number(&self, block: Block) -> u32 {
        self.blocks.get(block.index()).copied().unwrap_or(NONE)
    }
}

impl<'a> Namer<'a> {
    fn run(ir: &'a Body, is_generic: bool, start: Start) -> (Names, Counters) {
        let values = vec![Name::UNKNOWN; ir.value_bound()];
        let blocks = vec![NONE; ir.block_bound()];
        let mut stems = Buffer::default();
        stems.bytes_mut().reserve(2 * ir.value_bound());
        stems.push_str(ARG);
        let names = Names { values, blocks, stems, inner: FxHashMap::default() };
        let counters = start.counters;
        let taken = HashTable::with_capacity(TYPICAL_HINTS);
        let log = Vec::with_capacity(TYPICAL_HINTS);
        let mut namer = Self { ir, is_generic, names, start, counters, taken, log };
        namer.ask_for_hints(ir.root());
        let mut pending: Vec<_> =
            ir.regions(ir.root()).iter().map(|&region| (Work::Region(region), counters, 0)).collect();
        let mut found = Vec::new();
        while let Some((work, counters, mark)) = pending.pop() {
            if !is_generic {
                namer.counters = counters;
                namer.release(mark);
            }
            match work {
                Work::Region(region) => namer.region(region, &mut found),
                Work::Isolated(op) => namer.isolated_now(op),
            }
            pending.extend(found.drain(..).map(|work| (work, namer.counters, namer.log.len())));
        }
        (namer.names, namer.counters)
    }

    fn isolated_now(&mut self, op: Op) {
        let Some(body) = self.ir.body(op) else { return };
        let (names, counters) = Self::run(body, true, Start { counters: self.counters, taken: None });
        self.names.inner.insert(op, Inner::Named(Arc::new(names)));
        self.counters = counters;
    }

    fn region(&mut self, region: Region, found: &mut Vec<Work>) {
        let ir = self.ir;
        let mut isolated = Vec::new();
        for (number, block) in ir.blocks(region).enumerate() {
            self.names.blocks[block.index()] = number as u32;
            for &arg in ir.args(block) {
                self.value(arg, number == 0);
            }
            for op in ir.ops(block) {
                self.results(op);
                found.extend(ir.regions(op).iter().map(|&region| Work::Region(region)));
                match ir.body(op) {
                    Some(_) if self.is_generic => found.push(Work::Isolated(op)),
                    Some(_) => isolated.push(op),
                    None => {}
                }
            }
        }
        if !isolated.is_empty() {
            let outer = self.start.taken.iter().flat_map(|taken| taken.iter().cloned());
            let own = self.log.iter().map(|stem| self.names.stems.bytes()[stem.clone()].into());
            let taken = if self.log.is_empty() {
                self.start.taken.clone()
            } else {
                Some(Arc::new(outer.chain(own).collect()))
            };
            let start = Start { counters: self.counters, taken };
            self.names.inner.extend(isolated.into_iter().map(|op| (op, Inner::Later(start.clone()))));
        }
    }

    fn ask_for_hints(&mut self, op: Op) {
        if let Some(hints) = self.ir.op_def(op).syntax.name_hints.filter(|_| !self.is_generic) {
            hints(op, self.ir, &mut Hints(&mut self.names));
        }
    }

    fn results(&mut self, op: Op) {
        self.ask_for_hints(op);
        let results = self.ir.results(op).indices();
        let mut leader = results.start;
        for at in results {
            if at == leader || self.names.values[at].has_stem() {
                leader = at;
                self.value(Value::from_index(at), false);
            } else {
                self.names.values[leader].index = 0;
                self.names.values[at] = Name { index: (at - leader) as u32, ..self.names.values[leader] };
            }
        }
    }

    #[inline(always)]
    fn value(&mut self, value: Value, is_entry_arg: bool) {
        let mut name = self.names.values[value.index()];
        let counter = if name.has_stem() {
            if self.take(name.stem()) {
                return;
            }
            name.stem.1 += 1;
            &mut self.counters.conflict
        } else if is_entry_arg {
            name.stem = (0, ARG.len() as u32);
            &mut self.counters.arg
        } else {
            &mut self.counters.value
        };
        name.number = std::mem::replace(counter, *counter + 1);
        self.names.values[value.index()] = name;
    }

    /// Takes the hint `stem` for the current region, if it is free.
    #[inline(never)]
    fn take(&mut self, stem: Range<usize>) -> bool {
        let stems = self.names.stems.bytes();
        let text = &stems[stem.clone()];
        let hash = FxBuildHasher.hash_one(text);
        // `%arg0` and `%cst_0` are never free, as a counter may reach them.
        let before_digits =
            &text[..text.iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |last| last + 1)];
        let is_taken = (before_digits.len() < text.len()
            && (before_digits == ARG.as_bytes()
                || (before_digits.len() > 1 && before_digits.ends_with(b"_"))))
            || self.taken.find(hash, |other| stems[other.clone()] == *text).is_some()
            || self.start.taken.as_ref().is_some_and(|taken| taken.contains(text));
        if !is_taken {
            self.taken
                .insert_unique(hash, stem.clone(), |other| FxBuildHasher.hash_one(&stems[other.clone()]));
            self.log.push(stem);
        }
        !is_taken
    }

    /// Frees the hints that were taken since the log was `mark` long.
    fn release(&mut self, mark: usize) {
        for stem in self.log.drain(mark..) {
            let hash = FxBuildHasher.hash_one(&self.names.stems.bytes()[stem.clone()]);
            if let Ok(entry) = self.taken.find_entry(hash, |other| *other == stem) {
                entry.remove();
            }
        }
    }
}

impl Printer<'_> {
    /// Writes the name that `value` shares with its group, and returns its index there.
    #[inline(always)]
    fn group_name(&mut self, value: Value) -> u32 {
        let name = *self.names.values.get(value.index()).unwrap_or(&Name::UNKNOWN);
        self.out.push_ascii(b'%');
        if name.has_stem() {
            self.out.push_start_of(&self.names.stems.bytes()[name.stem().start..], name.stem().len());
        } else if name.number == NONE {
            self.out.push_str("<<UNKNOWN SSA VALUE>>");
        }
        if name.number != NONE {
            self.out.push_integer(name.number.into());
        }
        name.index
    }

    /// A use of `value`.
    pub fn value(&mut self, value: Value) {
        let index = self.group_name(value);
        if index != NONE {
            self.text("#");
            self.integer(index.into());
        }
    }

    /// `%a, %b:2 = `, if `op` has results.
    pub(super) fn result_names(&mut self, ir: &Body, op: Op) {
        let results = ir.results(op).indices();
        let mut at = results.start;
        while at < results.end {
            let mut count = 1;
            if self.group_name(Value::from_index(at)) != NONE {
                count += self.names.values[at + 1..results.end]
                    .iter()
                    .take_while(|name| !matches!(name.index, 0 | NONE))
                    .count();
                self.text(":");
                self.integer(count as i64);
            }
            at += count;
            if at < results.end { self.text(", ") } else { self.text(" = ") }
        }
    }

    /// `^bb1`
    pub(super) fn block_name(&mut self, block: Block) {
        match self.names.block_number(block) {
            NONE => self.text("^INVALIDBLOCK"),
            number => {
                self.text("^bb");
                self.integer(number.into());
            }
        }
    }
}
