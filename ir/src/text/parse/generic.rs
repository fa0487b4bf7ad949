//! Reading the generic form: `"name"(operands)[successors] <{properties}> (regions) {attributes} : type`.

use super::attrs::Entries;
use super::{ParsedOp, Parser};
use crate::builtin::Unregistered;
use crate::text::{CASE_SEGMENTS, SEGMENTS, has_segments};
use crate::{Arity, Attr, Code, Diagnostic, Ident, Result, Traits, Type, Word};

impl Parser<'_> {
    pub(super) fn generic_op(&mut self, op: &mut ParsedOp) -> Result<()> {
        let is_registered = self.generic_name(op)?;
        let names = self.enclosed("(", ")", Self::operands)?;
        if self.at("[") {
            self.list("[", "]", |p| p.label().map(|(_, block)| op.successors.push((block, 0))))?;
        }
        let properties = if self.at("<") { Some(self.enclosed("<", ">", Self::attr)?) } else { None };
        if self.at("(") {
            self.list("(", ")", |p| p.bare_region(op, &[]).map(drop))?;
        }
        if self.at("{") {
            self.dict_entries(&mut op.attrs)?;
        }
        if !self.eat(":") {
            return Err(self.expected("':' followed by operation type"));
        }
        let (inputs, results) = self.functional_type()?;
        op.operands.extend_from_slice(&self.resolve_all(&names, &inputs)?);
        op.results.extend_from_slice(&results);
        if !is_registered {
            op.set::<Option<Attr>>("properties", properties);
            return Ok(());
        }
        if op.body.is_some() && (op.regions.len() != op.def.regions.len() || !op.successors.is_empty()) {
            return Err(op.error(format_args!("requires {} regions and no successors", op.def.regions.len())));
        }
        self.declared_attrs(op, properties)
    }

    /// Starts `op`, and says whether it is registered.
    fn generic_name(&mut self, op: &mut ParsedOp) -> Result<bool> {
        let loc = self.loc();
        let name = self.bytes()?;
        if let Some(def) =
            self.cx.registry().op(&name).filter(|def| !def.traits.contains(Traits::UNREGISTERED))
        {
            op.start(def, loc);
            return Ok(true);
        }
        let name = match str::from_utf8(&name) {
            Ok(name) if !name.is_empty() && !name.contains('\0') => name,
            _ => {
                return Err(Diagnostic::error(
                    loc,
                    "an op's name is UTF-8 text that is not empty and has no null character",
                ));
            }
        };
        let dialect = name.split_once('.').and_then(|(dialect, _)| self.cx.registry().dialect(dialect));
        if dialect.is_some_and(|dialect| dialect.has_all_ops) {
            return Err(
                self.with_nearest_op(Diagnostic::error(loc, format!("there is no op '{name}'")), name)
            );
        }
        if !self.options.allow_unregistered {
            let error = Diagnostic::error(loc, format!("operation '{name}' is not registered"))
                .with_code(Code::UnknownDialect);
            let error = error.with_help("pass --allow-unregistered-dialect to carry it through");
            return Err(if dialect.is_some() { self.with_nearest_op(error, name) } else { error });
        }
        op.start(Unregistered::DEF, loc);
        op.properties[0] = Word::of_attr(Attr::string(self.cx, name));
        Ok(false)
    }

    /// Sorts the properties, which may also stand among the attributes, into their fields.
    fn declared_attrs(&mut self, op: &mut ParsedOp, properties: Option<Attr>) -> Result<()> {
        let cx = self.cx;
        let entries = properties.map_or(Some(&[][..]), |properties| properties.as_dict(cx));
        let mut entries =
            Entries::from_slice(entries.ok_or_else(|| op.error("expects a dictionary of properties"))?);
        let mut take = |name: &str, wanted: bool| {
            let from = |entries: &mut Entries| {
                let at = entries.iter().position(|(key, _): &(Ident, _)| wanted && key.as_str(cx) == name)?;
                Some(entries.remove(at).1)
            };
            [from(&mut entries), from(&mut op.attrs)].into_iter().flatten().next()
        };
        let has_cases = op.def.successors.last().is_some_and(|last| last.arity == Arity::Many);
        let segments = take(SEGMENTS, has_segments(op.def));
        let cases = take(CASE_SEGMENTS, has_cases);
        // An attribute stands for the property of its name, unless that is given too.
        let is_given = |(key, _): &(Ident, Attr)| entries.iter().any(|(given, _)| given == key);
        let (shadowing, others): (Entries, Entries) =
            std::mem::take(&mut op.attrs).into_iter().partition(is_given);
        op.attrs = others;
        self.lift_properties(op)?;
        op.attrs.extend(shadowing);
        for (key, value) in entries {
            let name = key.as_str(cx);
            let unknown = || {
                let declared = op.def.properties.iter().map(|property| property.name);
                op.error(format_args!("has no property '{name}'")).with_nearest(name, declared)
            };
            op.set_property(op.def.property_index(name).ok_or_else(unknown)?, value)?;
        }
        if has_segments(op.def) || !op.def.successors.is_empty() {
            self.split_operands(op, segments, cases)?;
        }
        Ok(())
    }

    /// The sizes in the property `name`, which must be `count` and add up to `total`.
    fn sizes(
        &self,
        op: &ParsedOp,
        name: &str,
        attr: Option<Attr>,
        count: usize,
        total: usize,
    ) -> Result<Vec<u32>> {
        let sizes = match attr.map(|attr| attr.kind(self.cx)) {
            Some(crate::AttrKind::DenseArray(Type::I32, sizes)) if sizes.len() == count => sizes,
            None if total == 0 => return Ok(vec![0; count]),
            _ => {
                return Err(
                    op.error(format_args!("requires '{name}' to be an array<i32: ...> of {count} sizes"))
                );
            }
        };
        if sizes.iter().any(|&size| size < 0) || sizes.iter().sum::<i64>() != total as i64 {
            return Err(
                op.error(format_args!("operand count ({total}) does not match the sizes in '{name}'"))
            );
        }
        Ok(sizes.iter().map(|&size| size as u32).collect())
    }

    /// Shares the operands out among the declared groups and the successors.
    fn split_operands(&self, op: &mut ParsedOp, segments: Option<Attr>, cases: Option<Attr>) -> Result<()> {
        let def = op.def;
        let total = op.operands.len();
        let singles = def.successors.iter().filter(|part| part.arity == Arity::One).count();
        let has_cases = singles < def.successors.len();
        if op.successors.len() < singles || (op.successors.len() > singles && !has_cases) {
            return Err(
                op.error(format_args!("requires {singles} successors but found {}", op.successors.len()))
            );
        }
        let groups = def.operands.len();
        let sizes = if has_segments(def) {
            self.sizes(op, SEGMENTS, segments, groups + def.successors.len(), total)?
        } else {
            let passed = total
                .checked_sub(groups)
                .ok_or_else(|| op.error(format_args!("expected {groups} or more operands")))?;
            std::iter::repeat_n(1, groups).chain([passed as u32]).collect()
        };
        for (group, &size) in def.operands.iter().zip(&sizes) {
            if (group.arity == Arity::One && size != 1) || (group.arity == Arity::Optional && size > 1) {
                return Err(
                    op.error(format_args!("cannot have {size} values for its operand '{}'", group.name))
                );
            }
        }
        op.segments.copy_from_slice(&sizes[..groups]);
        let mut counts = sizes[groups..groups + singles].to_vec();
        if has_cases {
            counts.extend(self.sizes(
                op,
                CASE_SEGMENTS,
                cases,
                op.successors.len() - singles,
                sizes[groups + singles] as usize,
            )?);
        }
        op.successors.iter_mut().zip(counts).for_each(|((_, count), size)| *count = size);
        Ok(())
    }
}
