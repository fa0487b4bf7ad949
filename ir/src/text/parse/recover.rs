//! Reading on after an error, and recording an [`Outline`] on the way.
//!
//! This is panic-mode recovery with the op as its unit. An op that cannot be read is [skipped](super::skip), but
//! for its regions. Two invariants keep one mistake to one error:
//!
//! - The names that such an op would have defined stand for values that fit any type.
//! - The body around it is *damaged*, and the verifier asks nothing of it that a missing op could break.
//!
//! ```text
//! %a = arith.adi %x, %x : i32     error: the op is unknown
//! %b = arith.addi %a, %y : i32    error: %y is not declared; none about %a
//! ```

use std::mem::replace;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::skip::{self, Stop};
use super::{Argument, ParseOptions, ParsedOp, Parser, ValueName};
use crate::builtin::{Module, Unregistered};
use crate::text::lexer::Lexer;
use crate::text::{Definition, OpSpan, Outline, RegionSpan, Token, TokenKind, Tokens, default_dialect};
use crate::{
    Block, Context, Diagnostic, Id, Loc, Opaque, Region, Result, Source, Traits, Type, TypeKind, Types, Value,
};

/// The most errors that an outline holds. A failed op may have read far ahead, so this also bounds the time.
const MAX_OUTLINE_ERRORS: usize = 2000;

/// After so many errors, no time goes into guessing what a misspelt name meant.
const MAX_SUGGESTIONS: usize = 20;

/// The most values that one name of a failed op stands for.
const MAX_UNKNOWN_RESULTS: u32 = 1024;

#[derive(Clone, Copy)]
struct Settings {
    max_errors: usize,
    /// Whether an op has the location that is written after it, rather than its place in the text.
    keeps_locations: bool,
    /// Whether a region ends at a line that is indented no further than its op.
    trusts_indentation: bool,
}

/// The state of a parser that recovers.
pub(super) struct Recovery<'a> {
    settings: Settings,
    outline: Outline,
    /// The op and the region that are being read, as indices into the outline.
    op: usize,
    region: Option<usize>,
    /// Where the region that was closed last ends.
    last_region_end: usize,
    /// The type of a value whose definition could not be read.
    unknown: Type,
    broken_aliases: FxHashSet<&'a str>,
    lacks_brace: bool,
}

impl Context {
    /// The first `limit` errors that reading and verifying a range of bytes of `source` finds, in the order of the text.
    pub fn errors_in(
        &self,
        source: &Source,
        range: Range<usize>,
        options: &ParseOptions,
        limit: usize,
    ) -> Vec<Diagnostic> {
        let settings = Settings { max_errors: limit, keeps_locations: true, trusts_indentation: false };
        self.best_outline(source, range, options, settings).errors
    }

    /// Reads and verifies a range of bytes of `source` for an editor. Each error has a [place](Source::offset) in
    /// the text, whatever location is written after its op.
    pub fn outline(&self, source: &Source, range: Range<usize>, options: &ParseOptions) -> Outline {
        let settings =
            Settings { max_errors: MAX_OUTLINE_ERRORS, keeps_locations: false, trusts_indentation: false };
        self.best_outline(source, range, options, settings)
    }

    /// A missing `}` shows only at the end of the text. Then the indentation may tell where it belongs.
    fn best_outline(
        &self,
        source: &Source,
        range: Range<usize>,
        options: &ParseOptions,
        settings: Settings,
    ) -> Outline {
        let origin = source.loc(range.start);
        let text = source.text.get(range).unwrap_or_default();
        let read = |settings| {
            Parser::new(self, text, origin, *options, Module::empty(self, origin)).outline(settings)
        };
        let plain = read(settings);
        if !plain.lacks_brace {
            return plain.outline;
        }
        let indented = read(Settings { trusts_indentation: true, ..settings });
        if indented.syntax_errors <= plain.syntax_errors { indented.outline } else { plain.outline }
    }
}

struct Reading {
    outline: Outline,
    syntax_errors: usize,
    lacks_brace: bool,
}

impl<'a> Parser<'a> {
    fn outline(mut self, settings: Settings) -> Reading {
        let unknown = Opaque { text: self.cx.ident("<unknown>"), mentions: Box::default() };
        self.guesses = Some(Vec::new());
        self.recovery = Some(Box::new(Recovery {
            settings,
            outline: Outline::default(),
            op: 0,
            region: None,
            last_region_end: 0,
            unknown: Type::new(self.cx, TypeKind::Opaque(unknown)),
            broken_aliases: FxHashSet::default(),
            lacks_brace: false,
        }));
        let read = self.items();
        let Recovery { mut outline, lacks_brace, .. } = *self.recovery.take().expect("it was just set");
        let errors = &mut outline.errors;
        errors.extend(read.err());
        let syntax_errors = errors.len();
        match if self.body.is_damaged { Ok(*self.body) } else { self.top() } {
            Ok(top) => top.find_errors(errors),
            Err(error) => errors.push(error),
        }
        errors.sort_by_key(|error| error.loc.0.min(Loc::FIRST_INTERNED));
        errors.dedup_by(|next, first| next.loc == first.loc && next.message == first.message);
        errors.truncate(settings.max_errors);
        Reading { outline, syntax_errors, lacks_brace }
    }

    fn recovery(&mut self) -> &mut Recovery<'a> {
        self.recovery.as_mut().expect("a parser that recovers")
    }

    /// Records `error` if this parser recovers, and otherwise fails with it.
    #[cold]
    pub(super) fn report(&mut self, error: Diagnostic) -> Result<()> {
        if self.recovery.is_none() {
            return Err(error);
        }
        self.record(error);
        Ok(())
    }

    fn record(&mut self, error: Diagnostic) {
        self.body.is_damaged = true;
        self.deepest = self.depth;
        let culprit =
            self.offset(error.loc).and_then(|start| Tokens::starting_at(self.lex.text(), start).next());
        let recovery = self.recovery();
        let is_consequence = culprit.is_some_and(|token| recovery.broken_aliases.contains(token.text));
        if !is_consequence && !recovery.is_full() {
            recovery.outline.errors.push(error);
        }
    }

    fn offset(&self, loc: Loc) -> Option<usize> {
        let offset = loc.0.checked_sub(self.origin.0)? as usize;
        self.lex.text().is_char_boundary(offset).then_some(offset)
    }

    pub(super) fn ignores_locations(&self) -> bool {
        self.recovery.as_ref().is_some_and(|recovery| !recovery.settings.keeps_locations)
    }

    pub(super) fn wants_suggestions(&self) -> bool {
        self.recovery.as_ref().is_none_or(|recovery| recovery.outline.errors.len() < MAX_SUGGESTIONS)
    }

    /// Whether `value` stands for a definition that could not be read.
    pub(super) fn is_unknown(&self, value: Value) -> bool {
        self.recovery.as_ref().is_some_and(|recovery| recovery.unknown == self.body.ty(value))
    }

    /// Records that a name is defined at `start`, for the current region.
    pub(super) fn note_definition(&mut self, start: usize, op: Option<usize>, mut types: Types) {
        if let Some(recovery) = &mut self.recovery {
            types.retain(|ty| *ty != recovery.unknown);
            recovery.outline.definitions.push(Definition { start, region: recovery.region, op, types });
        }
    }

    /// Keeps the uses of the alias at `start`, whose definition has failed, from being errors too.
    pub(super) fn note_broken_alias(&mut self, start: usize) {
        let name = Tokens::starting_at(self.lex.text(), start).next().map(|token| token.text);
        self.recovery().broken_aliases.extend(name);
    }

    /// Reads an alias definition or the file's metadata with `read`, or else skips it.
    pub(super) fn item_or_skip(&mut self, read: fn(&mut Self) -> Result<()>) -> Result<()> {
        if self.recovery.is_none() {
            return read(self);
        }
        let text = self.lex.text();
        let start = self.lex.pos();
        let first = Tokens::starting_at(text, start).next().expect("an item");
        if first.kind != TokenKind::Punctuation {
            self.note_definition(start, None, Types::new());
        }
        if self.recovery().is_full() {
            self.lex.advance_to(text.len());
        } else if let Err(error) = read(self) {
            self.recovery().broken_aliases.remove(first.text);
            self.record(error);
            self.note_broken_alias(start);
            self.lex = Lexer::new(text, skip::rest_of_op(self, first.end(), false).end);
        }
        Ok(())
    }

    /// Reads an op into `block`, or else records why not and skips it.
    pub(super) fn op_or_skip(&mut self, block: Block) {
        let start = self.lex.pos();
        let recovery = self.recovery();
        if recovery.is_full() {
            self.body.is_damaged = true;
            return self.lex.advance_to(self.lex.text().len());
        }
        let index = recovery.outline.ops.len();
        let outer = replace(&mut recovery.op, index);
        let region = recovery.region;
        recovery.outline.ops.push(OpSpan {
            span: start..start,
            name_start: start,
            def: None,
            region,
            is_symbol: false,
        });

        let mut op = self.spare_op();
        op.def = Unregistered::DEF;
        let (name_start, is_symbol) = match self.read_op(block, &mut op) {
            Ok(()) => {
                let made = self.body.last_op(block).expect("the op that was read");
                let mut results = self.body.results(made).iter();
                for &(name, count) in &op.names {
                    let types =
                        results.by_ref().take(count as usize).map(|value| self.body.ty(value)).collect();
                    self.note_definition(name.start(), Some(index), types);
                }
                (self.offset(op.loc).unwrap_or(start), self.body.symbol_name(made).is_some())
            }
            Err(error) => {
                let name_start = skip::results(self.lex.text(), start);
                self.skip_op(block, &mut op, start..name_start, error);
                for &(name, count) in &op.names {
                    self.define_unknown(name, count, Some(index));
                }
                (name_start, op.def.traits.contains(Traits::SYMBOL))
            }
        };
        let span = start..self.lex.last_end().max(start);
        let def = Some(op.def).filter(|def| !def.traits.contains(Traits::UNREGISTERED));
        let recovery = self.recovery();
        recovery.outline.ops[index] = OpSpan { span, name_start, def, region, is_symbol };
        recovery.op = outer;
        op.body = None;
        self.spare_ops.push(op);
    }

    /// Records `error`, and moves past the op whose `results` have these bytes.
    fn skip_op(&mut self, block: Block, op: &mut ParsedOp, results: Range<usize>, error: Diagnostic) {
        let text = self.lex.text();
        let last_region_end = self.recovery().last_region_end;
        let has_read_region = last_region_end > results.start;
        let from = if has_read_region { last_region_end } else { skip::op_name(text, &results) };
        let mut skipped = skip::rest_of_op(self, from, true);

        // An op that is cut short reads on into the next one, and fails there. Alone, it says what it lacks.
        let is_beyond = self.offset(error.loc).is_some_and(|at| at > skipped.end);
        let error = if is_beyond && !has_read_region && skipped.stop == Stop::NextOp {
            self.lex = Lexer::new(&text[..skipped.end], results.start);
            op.body = None;
            self.read_op(block, op).err().unwrap_or(error)
        } else {
            error
        };
        self.lex = Lexer::new(text, skipped.end);
        self.record(error);
        while skipped.stop == Stop::Region {
            self.salvage_region(op, &skipped.values);
            skipped = skip::rest_of_op(self, self.lex.last_end(), true);
            self.lex = Lexer::new(text, skipped.end);
        }
    }

    /// Reads the region that is next, of the failed op `failed`. Any of the `values` before it may be its arguments.
    fn salvage_region(&mut self, failed: &ParsedOp, values: &[Token]) {
        let is_isolated = failed.def.traits.contains(Traits::ISOLATED);
        let unknown = self.recovery().unknown;
        let mut after_brace = self.lex;
        after_brace.eat("{");
        let mut seen = FxHashSet::default();
        let mut args = Vec::new();
        for token in values.iter().filter(|token| seen.insert(token.text)) {
            let Some(name) = self.value_name_at(token.start) else { continue };
            if !after_brace.at("^") && (is_isolated || !self.values.defines(name)) {
                args.push(Argument::new(name, unknown));
            }
        }
        let mut op = self.spare_op();
        op.start(failed.def, self.loc());
        // An unknown op may be a misspelt function.
        let is_registered = !failed.def.traits.contains(Traits::UNREGISTERED);
        let dialect = if is_registered { default_dialect(failed.def) } else { "func" };
        let outer = replace(&mut self.default_dialect, dialect);
        if self.bare_region(&mut op, &args).is_err() {
            self.lex.advance_to(skip::braces(self.lex.text(), self.lex.pos()));
        }
        self.default_dialect = outer;
    }

    fn value_name_at(&mut self, start: usize) -> Option<ValueName> {
        let there = Lexer::new(self.lex.text(), start);
        let resume = replace(&mut self.lex, there);
        let name = self.value_name();
        self.lex = resume;
        name.ok()
    }

    /// Gives `name`, unless it is taken, to `count` values that fit any type.
    fn define_unknown(&mut self, name: ValueName, count: u32, op: Option<usize>) {
        if self.values.defines(name) {
            return;
        }
        let unknown = self.recovery().unknown;
        let count = count.min(MAX_UNKNOWN_RESULTS);
        let first = Value::from_index(self.body.value_bound());
        for _ in 0..count {
            self.body.new_value(unknown);
        }
        if self.define(name, first, count).is_ok() {
            self.note_definition(name.start(), op, Types::new());
        }
    }

    /// Reads the blocks of `region`, whose `{` at `start` has been read. Whatever they hold, it ends the region.
    pub(super) fn blocks_or_skip(&mut self, region: Region, args: &[Argument], start: usize) {
        let text = self.lex.text();
        let recovery = self.recovery();
        let index = recovery.outline.regions.len();
        let outer = recovery.region.replace(index);
        recovery.outline.regions.push(RegionSpan { span: start..start, op: recovery.op });
        let owner_start = recovery.outline.ops[recovery.op].span.start;
        let margin =
            if recovery.settings.trusts_indentation { skip::indentation(text, owner_start) } else { None };

        let mut current = self.entry_block(region, args).unwrap_or_else(|error| {
            self.record(error);
            for name in args.iter().filter_map(|arg| arg.name) {
                self.define_unknown(name, 1, None);
            }
            None
        });
        loop {
            if self.lex.at_end() || margin.is_some_and(|margin| self.is_outside(margin)) {
                let recovery = self.recovery();
                recovery.lacks_brace |= !recovery.is_full();
                self.record(self.expected("'}'").with_note(self.loc_at(start), "to match this '{'"));
                break;
            } else if self.eat("}") {
                break;
            } else if self.at("^") {
                current = self.block_header_or_skip(region);
            } else {
                let block = *current.get_or_insert_with(|| self.body.append_block(region, &[]));
                self.op_or_skip(block);
            }
        }
        let end = self.lex.last_end();
        let recovery = self.recovery();
        recovery.outline.regions[index].span.end = end;
        recovery.last_region_end = end;
        recovery.region = outer;
    }

    /// Whether the next token is too far left for the region of an op that is indented by `margin`.
    fn is_outside(&self, margin: usize) -> bool {
        let is_level_with_op = self.at("}") || self.at("^");
        skip::indentation(self.lex.text(), self.lex.pos())
            .is_some_and(|indent| indent < margin || (indent == margin && !is_level_with_op))
    }

    fn block_header_or_skip(&mut self, region: Region) -> Option<Block> {
        let text = self.lex.text();
        let start = self.lex.pos();
        self.note_definition(start, None, Types::new());
        let error = match self.block_header(region) {
            Ok(block) => return Some(block),
            Err(error) => error,
        };
        self.record(error);
        let skipped = skip::rest_of_op(self, start + 1, false);
        for token in &skipped.values {
            if let Some(name) = self.value_name_at(token.start) {
                self.define_unknown(name, 1, None);
            }
        }
        self.lex = Lexer::new(text, skipped.end);
        None
    }
}

impl Recovery<'_> {
    fn is_full(&self) -> bool {
        self.outline.errors.len() >= self.settings.max_errors
    }
}
