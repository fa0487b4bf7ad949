//! Writing an op: its generic form, and the parts that custom forms are made of.

use std::mem::replace;

use smallvec::SmallVec;

use super::aliases::Mode;
use super::{Printer, Show};
use crate::builtin::Unregistered;
use crate::text::{CASE_SEGMENTS, SEGMENTS, has_segments};
use crate::{Arity, Attr, AttrKind, Body, EnumAttr, EnumDef, Op, PropertyKind, Traits, Type, Value, Word};

/// The entries of a dictionary that is put together for printing.
type Entries<'k> = SmallVec<[(&'k str, Attr); 8]>;

/// The properties that a function's header shows.
const FUNCTION_HEADER: [&str; 5] = ["sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs"];

impl Printer<'_> {
    pub(super) fn op(&mut self, ir: &Body, op: Op) {
        if self.options.debug_info && self.aliases.mode == Mode::Recording {
            self.record_loc(ir.loc(op), true);
        }
        self.result_names(ir, op);
        self.op_without_results(ir, op);
    }

    /// `op` from its name on, for a custom form that holds it.
    pub fn op_without_results(&mut self, ir: &Body, op: Op) {
        let def = ir.op_def(op);
        // A custom form has one dictionary for both, so it cannot show an attribute that has a property's name.
        let shadows = |(key, _): &(crate::Ident, _)| def.property_index(key.as_str(ir)).is_some();
        if self.options.generic || def.syntax.form.is_none() || ir.attr_entries(op).iter().any(shadows) {
            self.generic_op(ir, op);
        } else if !def.traits.contains(Traits::ISOLATED) || op == ir.root() {
            self.custom_op(ir, op);
        } else if ir.body(op).is_some() && ir.operands(op).is_empty() && ir.results(op).is_empty() {
            self.inside(ir, op, Self::custom_op);
        } else {
            // A custom form sees one body, and the operands and regions of this op are in two.
            self.generic_op(ir, op);
        }
        if self.options.debug_info {
            self.op_loc(ir.loc(op));
        }
    }

    /// Runs `print` on the copy of `op` that has its regions.
    #[inline(never)]
    fn inside(&mut self, ir: &Body, op: Op, print: impl FnOnce(&mut Self, &Body, Op)) {
        let Some(body) = ir.body(op) else { return print(self, ir, op) };
        let inner = self.names.inside(op, body, self.options.generic);
        let outer = replace(&mut self.names, inner);
        print(self, body, body.root());
        self.names = outer;
    }

    #[inline(always)]
    fn custom_op(&mut self, ir: &Body, op: Op) {
        let def = ir.op_def(op);
        let dialect = self.default_dialect;
        let may_be_short =
            def.name.as_bytes().get(dialect.len()) == Some(&b'.') && def.name.starts_with(dialect);
        let short = may_be_short.then(|| &def.name[dialect.len() + 1..]);
        self.text(short.filter(|short| !short.contains('.')).unwrap_or(def.name));
        if let Some(form) = def.syntax.form {
            (form.print)(op, ir, self);
        }
    }

    #[inline(never)]
    fn generic_op(&mut self, ir: &Body, op: Op) {
        self.string(ir.name(op));
        self.list("(", ")", ir.operands(op).iter().copied(), Self::value);
        if !ir.targets(op).is_empty() {
            self.list("[", "]", ir.targets(op).iter().copied(), Self::block_name);
        }
        let met = self.aliases.met;
        self.muted(|p| p.generic_properties(ir, op));
        let mut was_muted = self.aliases.met != met;
        self.inside(ir, op, |p, ir, op| {
            if !ir.regions(op).is_empty() {
                p.list(" (", ")", ir.regions(op), |p, &region| p.region_with(ir, region, Show::all()));
            }
        });
        let met = self.aliases.met;
        self.muted(|p| p.dict_of(ir, op, " ", |_| false));
        was_muted |= self.aliases.met != met;
        self.text(" : ");
        self.functional_type(&ir.types(ir.operands(op)), &ir.result_types(op));
        if was_muted && self.aliases.mode == Mode::Recording {
            let end = self.out.len();
            self.dict_of(ir, op, "", |_| !ir.has(op, Traits::UNREGISTERED));
            self.out.truncate(end);
        }
    }

    /// Runs `print` without recording aliases: upstream numbers those in a generic op's attributes last.
    fn muted(&mut self, print: impl FnOnce(&mut Self)) {
        let mode = self.aliases.mode;
        self.aliases.mode = if mode == Mode::Recording { Mode::Muted } else { mode };
        print(self);
        self.aliases.mode = mode;
    }

    fn generic_properties(&mut self, ir: &Body, op: Op) {
        if let Some(unregistered) = ir.cast::<Unregistered>(op) {
            if let Some(properties) = unregistered.properties(ir) {
                self.list(" <", ">", [properties], Self::attr);
            }
            return;
        }
        let def = ir.op_def(op);
        let set = def.properties.iter().zip(ir.properties(op));
        let mut entries: Entries =
            set.filter_map(|(def, &word)| Some((def.name, def.kind.to_attr(ir, word)?))).collect();
        let mut passed: Vec<_> = ir.edges(op).iter().map(|edge| ir.edge_args(edge).len() as i64).collect();
        if def.successors.last().is_some_and(|last| last.arity == Arity::Many) {
            let cases = passed.split_off(passed.len().min(def.successors.len() - 1));
            entries.push((CASE_SEGMENTS, Attr::dense_array(ir, Type::I32, &cases)));
            passed.push(cases.iter().sum());
        }
        if has_segments(def) {
            let groups = (0..def.operands.len()).map(|group| ir.operand_group_range(op, group).len() as i64);
            entries.push((
                SEGMENTS,
                Attr::dense_array(ir, Type::I32, &groups.chain(passed).collect::<Vec<_>>()),
            ));
        }
        if !entries.is_empty() {
            entries.sort_by_key(|&(name, _)| name);
            self.list(" <", ">", [entries], Self::dict);
        }
    }

    /// `prefix` and the dictionary of the attributes of `op`, with the properties that are `wanted`
    /// and differ from their defaults; nothing if it would be empty.
    #[inline]
    pub(super) fn dict_of(&mut self, ir: &Body, op: Op, prefix: &str, wanted: impl Fn(usize) -> bool) {
        let mut properties = ir.op_def(op).properties.iter().zip(ir.properties(op)).enumerate();
        if ir.attrs(op).is_some()
            || properties.any(|(index, (def, &word))| word != def.default && wanted(index))
        {
            self.dict_without(ir, op, prefix, wanted, &[]);
        }
    }

    #[inline(never)]
    fn dict_without(
        &mut self,
        ir: &Body,
        op: Op,
        prefix: &str,
        wanted: impl Fn(usize) -> bool,
        elided: &[&str],
    ) {
        let properties = ir.op_def(op).properties.iter().zip(ir.properties(op)).enumerate();
        let mut shown =
            properties.filter(|&(index, (def, &word))| word != def.default && wanted(index)).peekable();
        if shown.peek().is_none() && ir.attrs(op).is_none() {
            return;
        }
        let declared = shown.filter_map(|(_, (def, &word))| Some((def.name, def.kind.to_attr(ir, word)?)));
        let others = ir.attr_entries(op).iter().map(|&(key, value)| (key.as_str(ir), value));
        let mut entries: Entries =
            declared.chain(others).filter(|(name, _)| !elided.contains(name)).collect();
        if !entries.is_empty() {
            entries.sort_by_key(|&(name, _)| name);
            self.text(prefix);
            self.dict(entries);
        }
    }

    fn custom_dict(&mut self, ir: &Body, op: Op, prefix: &str, elided: &[&str]) {
        let header: &[_] = if ir.has(op, Traits::FUNCTION) { &FUNCTION_HEADER } else { &[] };
        let elided: SmallVec<[_; 8]> = elided.iter().chain(header).copied().collect();
        self.dict_without(
            ir,
            op,
            prefix,
            |index| !elided.contains(&ir.op_def(op).properties[index].name),
            &elided,
        );
    }

    /// ` {key = value}` with the attributes and properties of `op`, unless none is left. It leaves out
    /// those named in `elided`, those at their defaults, and those in a function's header.
    pub fn attr_dict(&mut self, ir: &Body, op: impl Into<Op>, elided: &[&str]) {
        self.custom_dict(ir, op.into(), " ", elided);
    }

    /// [`attr_dict`](Self::attr_dict), as ` attributes {key = value}`.
    pub fn attr_dict_with_keyword(&mut self, ir: &Body, op: impl Into<Op>, elided: &[&str]) {
        self.custom_dict(ir, op.into(), " attributes ", elided);
    }

    /// The property `name` of `op`, as `$name` in a format would write it.
    #[track_caller]
    pub fn property(&mut self, ir: &Body, op: impl Into<Op>, name: &str) {
        let op = op.into();
        self.property_at(ir, op, ir.op_def(op).property_index(name).expect("a declared property"), true);
    }

    #[doc(hidden)]
    pub fn property_at(&mut self, ir: &Body, op: Op, index: usize, brackets: bool) {
        let word = ir.properties(op)[index];
        match (ir.op_def(op).properties[index].kind, word.attr()) {
            (_, None) => {}
            (PropertyKind::Flags(def), _) if brackets => {
                self.list("<", ">", [word], |p, Word(bits)| p.keywords(def, bits))
            }
            (PropertyKind::Enum(def) | PropertyKind::Flags(def), _) => {
                // Upstream cuts `#gpu<dim x>` down to ` x`, and keeps that space.
                self.text(if brackets && def.attr == EnumAttr::Spaced { " " } else { "" });
                self.keywords(def, word.0);
            }
            (PropertyKind::Int(_), Some(attr)) => self.attr_without_type(attr),
            (kind, Some(attr)) => match (kind, attr.kind(ir)) {
                (PropertyKind::SymbolName, &AttrKind::String(name)) => self.symbol_name(name),
                (PropertyKind::IntArray(_), AttrKind::DenseArray(_, values)) => {
                    self.list("[", "]", values.iter().copied(), Self::integer);
                }
                _ => self.attr(attr),
            },
        }
    }

    /// The keyword of `def` with the number `value`, or the keywords of those flags.
    pub fn keywords(&mut self, def: &EnumDef, value: u32) {
        if !def.is_flags {
            let found = def.keywords.iter().find(|&&(_, number)| number == value);
            return self.text(found.map_or("<<INVALID>>", |&(keyword, _)| keyword));
        }
        self.text(if value == 0 { "none" } else { "" });
        let mut left = value;
        for &(keyword, bits) in def.keywords {
            if bits != 0 && left & bits == bits {
                self.text(if left == value { "" } else { def.separator });
                self.text(keyword);
                left &= !bits;
            }
        }
    }

    /// `%a, %b`
    pub fn values(&mut self, values: &[Value]) {
        self.comma_separated(values.iter().copied(), Self::value);
    }

    /// The types of `values`, separated by commas.
    pub fn value_types(&mut self, ir: &Body, values: &[Value]) {
        self.types(values.iter().map(|&value| ir.ty(value)));
    }

    /// `%a, %b : type, type`, or nothing.
    pub fn typed_values(&mut self, ir: &Body, values: &[Value]) {
        if !values.is_empty() {
            self.values(values);
            self.text(" : ");
            self.value_types(ir, values);
        }
    }
}
