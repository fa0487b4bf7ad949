//! Reading regions, blocks and successors.

use std::mem::{replace, swap, take};

use rustc_hash::FxHashMap;

use super::{ParsedOp, Parser, ValueName};
use crate::text::{ImplicitTerminator, default_dialect};
use crate::{
    Arity, Attr, Block, Body, Builder, Diagnostic, Loc, Op, OpDef, OpState, Point, Region, Result, Traits,
    Type, Types,
};

/// The tables of a body start at this size, and skip the first steps of their growth.
const SMALL_FUNCTION_OPS: usize = 16;

/// An argument of a region's entry block that the op's own syntax declares.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    /// Its name; only a function without a body can do without.
    pub name: Option<ValueName>,
    /// Its type.
    pub ty: Type,
    /// The dictionary after its type.
    pub attrs: Option<Attr>,
    /// Its location, if that is not where its name stands.
    pub loc: Option<Loc>,
}

impl Argument {
    /// An argument whose type is known from elsewhere.
    pub fn new(name: ValueName, ty: Type) -> Self {
        Self { name: Some(name), ty, attrs: None, loc: None }
    }
}

/// The blocks of the current region, each with the place of its first use until it is defined.
pub(super) type Labels<'a> = FxHashMap<&'a str, (Block, Option<Loc>)>;

impl Parser<'_> {
    /// `%name: type`, perhaps with a dictionary and a location.
    pub fn argument(&mut self) -> Result<Argument> {
        let name = self.value_name()?;
        self.expect(":")?;
        self.argument_after(Some(name))
    }

    pub(super) fn argument_after(&mut self, name: Option<ValueName>) -> Result<Argument> {
        let ty = self.ty()?;
        let attrs = if self.at("{") { Some(self.dict()?) } else { None };
        Ok(Argument { name, ty, attrs, loc: self.optional_loc()? })
    }

    /// `{ ... }` as the next region of `op`. Its entry block has `args`, or declares its own if there
    /// are none. An [`ImplicitTerminator`] is added if it is missing.
    pub fn region(&mut self, op: &mut ParsedOp, args: &[Argument]) -> Result<()> {
        let outer = replace(&mut self.default_dialect, default_dialect(op.def));
        let region = self.bare_region(op, args);
        self.default_dialect = outer;
        let region = region?;

        let body = op.body.as_mut().unwrap_or(&mut self.body);
        let implicit = op.def.fact::<ImplicitTerminator>();
        if implicit.is_some() || op.def.traits.contains(Traits::NO_TERMINATOR) {
            let block = body.last_block(region).unwrap_or_else(|| body.append_block(region, &[]));
            let is_ended = body.last_op(block).is_some_and(|last| body.has(last, Traits::TERMINATOR));
            if let Some(&ImplicitTerminator(def)) = implicit.filter(|_| !is_ended) {
                let terminator = empty_op(body, def, op.loc);
                body.insert(terminator, Point::End(block));
            }
        }
        Ok(())
    }

    /// `{ op }` as the next region of `op`. Its [`ImplicitTerminator`] hands on the results of that one op.
    pub fn region_of_one_op(&mut self, op: &mut ParsedOp) -> Result<()> {
        self.region(op, &[])?;
        let block = op.regions.last().and_then(|&region| self.body.last_block(region));
        if let Some(end) = block.and_then(|block| self.body.last_op(block))
            && let Some(only) = self.body.prev_op(end)
            && self.body.loc(end) == op.loc
        {
            let results = self.body.results(only).to_vec();
            self.body.set_operand_group(end, 0, &results);
        }
        Ok(())
    }

    /// Makes the next region of `op`, which the text leaves out and which is not isolated, with a block that takes
    /// `args`. Gives a builder for that block.
    pub fn implied_region(&mut self, op: &mut ParsedOp, args: &[Type]) -> Result<Builder<'_>> {
        let region = self.next_region(op)?;
        let block = self.body.append_block(region, &[]);
        for &ty in args {
            self.body.add_arg(block, ty, op.loc);
        }
        Ok(Builder::at_end(&mut self.body, block, op.loc))
    }

    /// Makes the next region of `op` one without blocks. Those after the last that is read need no call.
    pub fn skip_region(&mut self, op: &mut ParsedOp) -> Result<()> {
        self.next_region(op).map(drop)
    }

    fn next_region(&mut self, op: &mut ParsedOp) -> Result<Region> {
        let region = match &op.body {
            Some(body) => body.regions(body.root()).get(op.regions.len()).copied(),
            None => Some(self.body.new_region()),
        };
        let region = region.ok_or_else(|| op.error("has too many regions"))?;
        op.regions.push(region);
        Ok(region)
    }

    /// The next region of `op`, exactly as it is written. Even if it fails, the parser is back outside.
    pub(super) fn bare_region(&mut self, op: &mut ParsedOp, args: &[Argument]) -> Result<Region> {
        let region = self.next_region(op)?;
        let labels = take(&mut self.labels);
        let read = if let Some(body) = &mut op.body {
            let values = replace(&mut self.values, self.spare_values.pop().unwrap_or_default());
            body.reserve(SMALL_FUNCTION_OPS);
            swap(&mut self.body, body);
            let read = self.nested(|p| p.blocks(region, args)).and_then(|()| self.check_values());
            swap(&mut self.body, body);
            let mut used = replace(&mut self.values, values);
            if used.defined.is_small() {
                used.defined.leave(0);
                self.spare_values.push(used);
            }
            read
        } else {
            let mark = self.values.defined.enter();
            let read = self.nested(|p| p.blocks(region, args));
            self.values.defined.leave(mark);
            read
        };
        self.labels = labels;
        read.map(|()| region)
    }

    fn blocks(&mut self, region: Region, args: &[Argument]) -> Result<()> {
        let start = self.lex.pos();
        self.expect("{")?;
        if self.recovery.is_some() {
            self.blocks_or_skip(region, args, start);
            return self.check_labels();
        }
        let mut current = self.entry_block(region, args)?;
        let mut op = self.spare_op();
        while !self.eat("}") {
            if self.at("^") {
                current = Some(self.block_header(region)?);
            } else {
                let block = *current.get_or_insert_with(|| self.body.append_block(region, &[]));
                self.read_op(block, &mut op)?;
            }
        }
        self.spare_ops.push(op);
        self.check_labels()
    }

    /// The entry block of `region`, if the op's own syntax has declared `args` for it.
    pub(super) fn entry_block(&mut self, region: Region, args: &[Argument]) -> Result<Option<Block>> {
        if args.is_empty() {
            return Ok(None);
        }
        if self.at("^") {
            return Err(self.error("invalid block name in region with named arguments"));
        }
        let entry = self.body.append_block(region, &[]);
        args.iter().try_for_each(|arg| self.add_argument(entry, arg))?;
        Ok(Some(entry))
    }

    fn add_argument(&mut self, block: Block, arg: &Argument) -> Result<()> {
        let name = arg.name.ok_or_else(|| self.error("the arguments of a region need names"))?;
        let loc = arg.loc.unwrap_or(self.name_loc(name));
        let value = self.body.add_arg(block, arg.ty, loc);
        self.define(name, value, 1)?;
        if self.recovery.is_some() {
            self.note_definition(name.start(), None, Types::from_slice(&[arg.ty]));
        }
        Ok(())
    }

    /// `^name(%arg: type):`
    pub(super) fn block_header(&mut self, region: Region) -> Result<Block> {
        let loc = self.loc();
        let (name, block) = self.label()?;
        if self.labels.insert(name, (block, None)).is_some_and(|(_, used)| used.is_none()) {
            return Err(Diagnostic::error(loc, format!("redefinition of block '^{name}'")));
        }
        self.body.insert_block(block, region, None);
        if self.at("(") {
            self.list("(", ")", |p| {
                let name = p.value_name()?;
                p.expect(":")?;
                let arg = Argument::new(name, p.ty()?);
                let loc = p.optional_loc()?;
                p.add_argument(block, &Argument { loc, ..arg })
            })?;
        }
        self.expect(":")?;
        Ok(block)
    }

    /// `^name(%a, %b : type, type)` as the next successor of `op`.
    pub fn successor(&mut self, op: &mut ParsedOp) -> Result<()> {
        let (_, block) = self.label()?;
        let args =
            if self.at("(") { self.enclosed("(", ")", Self::typed_operands)? } else { Default::default() };
        op.successors.push((block, args.len() as u32));
        op.successor_args.extend_from_slice(&args);
        Ok(())
    }

    /// Reports the first use of each block that the current region does not define.
    pub(super) fn check_labels(&mut self) -> Result<()> {
        let mut uses: Vec<_> = self.labels.values().filter_map(|&(_, used)| used).collect();
        uses.sort_unstable_by_key(|loc| loc.0);
        uses.into_iter()
            .try_for_each(|loc| self.report(Diagnostic::error(loc, "reference to an undefined block")))
    }
}

/// An op without operands, with an empty block in each region that it must have.
fn empty_op(body: &mut Body, def: &'static OpDef, loc: Loc) -> Op {
    let segments = vec![0; if def.has_segments { def.operands.len() } else { 0 }];
    let regions: Vec<_> =
        def.regions.iter().filter(|part| part.arity == Arity::One).map(|_| body.new_region()).collect();
    for &region in &regions {
        body.append_block(region, &[]);
    }
    body.create(OpState { segments: &segments, regions: &regions, ..OpState::new(def, loc) })
}

impl<'a> Parser<'a> {
    /// `^name`, and its block, which may be defined later.
    pub(super) fn label(&mut self) -> Result<(&'a str, Block)> {
        let loc = self.loc();
        let name = self.lex.prefixed(b'^').ok_or_else(|| self.expected("block name"))?;
        Ok((name, self.labels.entry(name).or_insert_with(|| (self.body.new_block(), Some(loc))).0))
    }
}
