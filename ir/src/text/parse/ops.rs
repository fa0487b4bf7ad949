//! Reading an op: what both forms share, from its results to its location.

use std::fmt::Display;

use smallvec::SmallVec;

use super::attrs::Entries;
use super::{Parser, ValueName};
use crate::builtin::Unregistered;
use crate::text::{SEGMENTS, has_segments};
use crate::{
    Attr, AttrKind, Block, Body, Code, Context, Diagnostic, EnumDef, Loc, Op, OpDef, OpState, PropertyKind,
    PropertyValue, Region, Result, Traits, Type, Value, Word,
};

/// The parts of the op that is being read.
pub struct ParsedOp {
    pub(super) cx: Context,
    pub(super) def: &'static OpDef,
    pub(super) loc: Loc,
    /// The types of its results, in order.
    pub results: Vec<Type>,
    pub(super) operands: Vec<Value>,
    /// The size of each group of operands.
    pub(super) segments: Vec<u32>,
    pub(super) properties: Vec<Word>,
    pub(super) attrs: Entries,
    pub(super) successors: Vec<(Block, u32)>,
    pub(super) successor_args: Vec<Value>,
    pub(super) regions: Vec<Region>,
    /// What holds its regions, if it is isolated.
    pub(super) body: Option<Box<Body>>,
    /// The names of its results, each with the number of values that share it.
    pub(super) names: Vec<(ValueName, u32)>,
}

impl ParsedOp {
    fn new(cx: &Context) -> Box<Self> {
        Box::new(Self {
            cx: cx.clone(),
            def: Unregistered::DEF,
            loc: Loc::UNKNOWN,
            results: Vec::new(),
            operands: Vec::new(),
            segments: Vec::new(),
            properties: Vec::new(),
            attrs: Entries::new(),
            successors: Vec::new(),
            successor_args: Vec::new(),
            regions: Vec::new(),
            body: None,
            names: Vec::new(),
        })
    }

    #[inline(always)]
    pub(super) fn start(&mut self, def: &'static OpDef, loc: Loc) {
        (self.def, self.loc) = (def, loc);
        self.results.clear();
        self.operands.clear();
        self.segments.clear();
        def.operands.iter().for_each(|_| self.segments.push(0));
        self.properties.clear();
        def.properties.iter().for_each(|property| self.properties.push(property.default));
        self.attrs.clear();
        self.successors.clear();
        self.successor_args.clear();
        self.regions.clear();
        if def.traits.contains(Traits::ISOLATED) {
            self.start_body();
        }
    }

    #[cold]
    fn start_body(&mut self) {
        let root = OpState { segments: &self.segments, ..OpState::new(self.def, self.loc) };
        self.body = Some(Box::new(Body::new(&self.cx, root)));
    }

    /// Where the op's name stands.
    pub fn loc(&self) -> Loc {
        self.loc
    }

    /// An error at the op's name, which reads "'name' op `message`".
    #[cold]
    pub fn error(&self, message: impl Display) -> Diagnostic {
        Diagnostic::error(self.loc, format!("'{}' op {message}", self.def.name))
    }

    /// How many results the text gives names to.
    pub fn named_results(&self) -> usize {
        self.names.iter().map(|&(_, count)| count as usize).sum()
    }

    /// Adds `values` to the operands of the declared `field`. The fields may come in any order.
    #[track_caller]
    pub fn add_operands(&mut self, field: &str, values: &[Value]) {
        let group =
            self.def.operands.iter().position(|group| group.name == field).expect("a declared operand");
        let end = self.segments[..=group].iter().sum::<u32>() as usize;
        self.operands.extend_from_slice(values);
        self.operands[end..].rotate_right(values.len());
        self.segments[group] += values.len() as u32;
    }

    /// Makes the region that was read last the first, for a text that has them in another order.
    /// The op must not be isolated.
    pub fn move_last_region_first(&mut self) {
        let last = self.regions.len().min(1);
        self.regions.rotate_right(last);
    }

    #[track_caller]
    fn property_index(&self, name: &str) -> usize {
        self.def.property_index(name).expect("a declared property")
    }

    /// Sets the property `name`, which is declared as `Property<P>` or `Property<Option<P>>`.
    #[track_caller]
    pub fn set<P: PropertyValue>(&mut self, name: &str, value: P::Value<'_>) {
        let index = self.property_index(name);
        self.properties[index] = P::pack(&self.cx, value);
    }

    /// Sets the property `name` or, if the op declares none, the attribute.
    pub fn set_attr(&mut self, name: &str, value: Attr) -> Result<()> {
        match self.def.property_index(name) {
            Some(index) => self.set_property(index, value),
            None => {
                let key = self.cx.ident(name);
                self.attrs.retain(|(other, _)| *other != key);
                self.attrs.push((key, value));
                Ok(())
            }
        }
    }

    pub(super) fn set_property(&mut self, index: usize, value: Attr) -> Result<()> {
        let cx = &self.cx;
        let property = &self.def.properties[index];
        let Some(word) = property.kind.to_word(cx, value) else {
            let wanted = match property.kind {
                PropertyKind::Enum(def) | PropertyKind::Flags(def) => format!("a valid {}", def.name),
                kind => kind.mismatch(cx, value).unwrap_or("another attribute").to_owned(),
            };
            return Err(self.error(format_args!(
                "attribute '{}' must be {wanted}, but is {}",
                property.name,
                value.display(cx)
            )));
        };
        self.properties[index] = word;
        Ok(())
    }
}

impl Parser<'_> {
    /// Reads an op, and appends it to `block`.
    pub(super) fn op(&mut self, block: Block) -> Result<()> {
        let mut op = self.spare_op();
        self.read_op(block, &mut op)?;
        self.spare_ops.push(op);
        Ok(())
    }

    pub(super) fn spare_op(&mut self) -> Box<ParsedOp> {
        self.spare_ops.pop().unwrap_or_else(|| ParsedOp::new(self.cx))
    }

    /// [`op`](Self::op), which gathers the parts in `op`.
    pub(super) fn read_op(&mut self, block: Block, op: &mut ParsedOp) -> Result<()> {
        if self.take_guess(block) {
            return Ok(());
        }
        let start = self.loc();
        self.result_names(op)?;
        if self.lex.peek() == b'"' {
            self.generic_op(op)?;
        } else {
            let loc = self.loc();
            op.start(self.op_name()?, loc);
            let form = op.def.syntax.form.ok_or_else(|| op.error("has no custom assembly form"))?;
            (form.parse)(self, op)?;
            while op.regions.len()
                < op.def.regions.iter().filter(|part| part.arity == crate::Arity::One).count()
            {
                self.skip_region(op)?;
            }
        }
        let made = self.finish(op)?;
        self.body.append(made, block);
        self.bind_results(op, made, start)?;
        if self.guesses.is_none() && op.def.traits.contains(Traits::FUNCTION) {
            self.read_ahead();
        }
        Ok(())
    }

    fn result_names(&mut self, op: &mut ParsedOp) -> Result<()> {
        op.names.clear();
        if self.lex.peek() != b'%' {
            return Ok(());
        }
        self.comma_separated(|p| {
            let name = p.value_name()?;
            let count = if p.eat(":") { u32::try_from(p.integer()?).unwrap_or(0) } else { 1 };
            if count == 0 {
                return Err(p
                    .error("expected named operation to have at least 1 result")
                    .at(p.name_loc(name)));
            }
            op.names.push((name, count));
            Ok(())
        })?;
        if self.eat("=") { Ok(()) } else { Err(self.expected("'=' after SSA name")) }
    }

    /// The name of a registered op.
    #[inline]
    pub fn op_name(&mut self) -> Result<&'static OpDef> {
        // Nearly every name is short and ends at a space, which is found without a look at each byte.
        let Some((word, length)) = self.lex.peek_packed_word() else { return self.any_op_name() };
        let end = self.lex.pos() + length;
        if let Some(def) = self.recent_ops.get(word) {
            self.lex.advance_to(end);
            return Ok(def);
        }
        let def = self.any_op_name()?;
        // What a name without its dialect means depends on the op around it.
        if self.lex.last_end() == end && def.name.len() == length {
            self.recent_ops.insert(word, def);
        }
        Ok(def)
    }

    /// The registered op that `name` stands for here.
    pub(super) fn find_op(&self, name: &str) -> Option<&'static OpDef> {
        let registry = self.cx.registry();
        let in_dialect = |dialect: &str| {
            let mut full = SmallVec::<[u8; 64]>::new();
            [dialect, ".", name].iter().for_each(|part| full.extend_from_slice(part.as_bytes()));
            registry.op(full)
        };
        let def =
            registry.op(name).or_else(|| in_dialect(self.default_dialect)).or_else(|| in_dialect("builtin"));
        def.filter(|def| !def.traits.contains(Traits::UNREGISTERED))
    }

    #[inline(never)]
    fn any_op_name(&mut self) -> Result<&'static OpDef> {
        let loc = self.loc();
        let name = self.lex.identifier().ok_or_else(|| self.expected("operation name in quotes"))?;
        let registry = self.cx.registry();
        self.find_op(name).ok_or_else(|| {
            let error = Diagnostic::error(loc, format!("custom op '{name}' is unknown")).with_code(Code::UnknownDialect);
            match name.split_once('.').filter(|(dialect, _)| registry.dialect(dialect).is_none()) {
                Some((dialect, _)) => error.with_help(format!(
                    "the dialect '{dialect}' is not registered: its ops pass through only in generic form, with --allow-unregistered-dialect"
                )),
                None => self.with_nearest_op(error, name),
            }
        })
    }

    pub(super) fn with_nearest_op(&self, error: Diagnostic, name: &str) -> Diagnostic {
        if !self.wants_suggestions() {
            return error;
        }
        error.with_nearest(
            name,
            self.cx.registry().dialects().iter().flat_map(|dialect| dialect.all_ops()).map(|def| def.name),
        )
    }

    fn finish(&mut self, op: &mut ParsedOp) -> Result<Op> {
        let loc = self.optional_loc()?.unwrap_or(op.loc);
        let attrs = (!op.attrs.is_empty()).then(|| Attr::dict(self.cx, op.attrs.iter().copied()));
        if let Some(mut body) = op.body.take() {
            let root = body.root();
            op.properties.iter().enumerate().for_each(|(index, &word)| body.set_property(root, index, word));
            body.set_attrs(root, attrs);
            body.set_loc(root, loc);
            body.trim();
            // It is cheapest to check while it is in the cache. An error is found again when the module is verified.
            if self.recovery.is_none() {
                _ = body.verify_ops();
            }
            return Ok(self.body.adopt_with(body, &op.operands, &op.segments, &op.results));
        }
        if !op.successor_args.is_empty() {
            op.operands.extend_from_slice(&op.successor_args);
        }
        let ParsedOp { def, results, operands, segments, properties, successors, regions, .. } = op;
        Ok(self.body.create(OpState {
            def,
            loc,
            operands,
            segments,
            results,
            properties,
            attrs,
            successors,
            regions,
        }))
    }

    fn bind_results(&mut self, op: &ParsedOp, made: Op, start: Loc) -> Result<()> {
        let results = self.body.results(made);
        if let ([(name, 1)], 1) = (&op.names[..], results.len()) {
            return self.define(*name, results.at(0), 1);
        }
        let named = op.named_results();
        if named != 0 && named != results.len() {
            let message = match results.len() {
                0 => "cannot name an operation with no results".to_owned(),
                count => format!("operation defines {count} results but was provided {named} to bind"),
            };
            return Err(Diagnostic::error(start, message));
        }
        let mut position = 0;
        for &(name, count) in &op.names {
            self.define(name, results.at(position), count)?;
            position += count as usize;
        }
        Ok(())
    }

    /// `{key = value}`, if it is next. The keys that `op` declares set its properties.
    #[inline]
    pub fn attr_dict(&mut self, op: &mut ParsedOp) -> Result<()> {
        if self.lex.peek() == b'{' { self.attr_dict_entries(op) } else { Ok(()) }
    }

    fn attr_dict_entries(&mut self, op: &mut ParsedOp) -> Result<()> {
        if self.at("{-#") {
            return Ok(());
        }
        self.dict_entries(&mut op.attrs)?;
        op.attrs.retain(|(key, _)| key.as_str(self.cx) != SEGMENTS || !has_segments(op.def));
        self.lift_properties(op)
    }

    /// `attributes {key = value}`, if it is next.
    pub fn attr_dict_with_keyword(&mut self, op: &mut ParsedOp) -> Result<()> {
        match self.eat("attributes") {
            true if !self.at("{") => self.expect("{"),
            true => self.attr_dict(op),
            false => Ok(()),
        }
    }

    /// Moves the attributes that `op` declares to their own fields.
    pub(super) fn lift_properties(&self, op: &mut ParsedOp) -> Result<()> {
        for (key, value) in std::mem::take(&mut op.attrs) {
            match op.def.property_index(key.as_str(self.cx)) {
                Some(index) => op.set_property(index, value)?,
                None => op.attrs.push((key, value)),
            }
        }
        Ok(())
    }

    /// The property `name` of `op`, as `$name` in a format would read it.
    #[track_caller]
    pub fn property(&mut self, op: &mut ParsedOp, name: &str) -> Result<()> {
        self.property_at(op, op.property_index(name), true)
    }

    #[doc(hidden)]
    pub fn property_at(&mut self, op: &mut ParsedOp, index: usize, brackets: bool) -> Result<()> {
        let cx = self.cx;
        let value = match op.def.properties[index].kind {
            PropertyKind::Enum(def) | PropertyKind::Flags(def) => {
                let (open, close) = if brackets && def.is_flags { ("<", ">") } else { ("", "") };
                op.properties[index] = Word(self.enclosed(open, close, |p| p.keywords(def))?);
                return Ok(());
            }
            PropertyKind::SymbolName => Attr::new(cx, AttrKind::String(self.symbol_name()?)),
            PropertyKind::Text | PropertyKind::Bytes => self.attr_of_type(Type::NONE)?,
            PropertyKind::Int(ty) => self.attr_of_type(ty)?,
            PropertyKind::IntArray(ty) => {
                let mut values = Vec::new();
                self.list("[", "]", |p| p.array_element(ty).map(|value| values.push(value)))?;
                Attr::dense_array(cx, ty, &values)
            }
            _ => self.attr()?,
        };
        op.set_property(index, value)
    }

    /// A keyword of `def` as its number, or several as their flags.
    pub fn keywords(&mut self, def: &EnumDef) -> Result<u32> {
        if def.is_flags && self.eat("none") {
            return Ok(0);
        }
        let mut bits = 0;
        loop {
            // Upstream also reads a keyword in quotes.
            let before = self.lex;
            let word =
                if self.at("\"") { Some(self.string()?.as_str(self.cx)) } else { self.lex.identifier() };
            let Some(&(_, value)) = def.keywords.iter().find(|&&(keyword, _)| Some(keyword) == word) else {
                self.lex = before;
                return Err(self.expected_one_of(def.keywords.iter().map(|&(keyword, _)| keyword)));
            };
            bits |= value;
            if !(def.is_flags && self.eat(",")) {
                return Ok(bits);
            }
        }
    }
}
