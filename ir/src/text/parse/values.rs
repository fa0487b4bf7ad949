//! The names of values: their uses, their definitions, and the uses that come first.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Parser;
use super::scoped::{Key, ScopedTable};
use crate::text::lexer::Lexer;
use crate::{Diagnostic, Id, Loc, Result, Type, Value, Values};

/// `%name` or `%name#index`, before its type is known. [`Parser::resolve`] makes it a value.
#[derive(Clone, Copy, Debug)]
pub struct ValueName {
    key: Key,
    index: u32,
    pos: u32,
}

impl ValueName {
    /// Where it stands in the text.
    pub(super) fn start(self) -> usize {
        self.pos as usize
    }
}

/// A short list of names.
pub type ValueNames = SmallVec<[ValueName; 4]>;

/// The values that are in scope in one isolated op.
#[derive(Default)]
pub(super) struct ValueTable {
    pub defined: ScopedTable,
    /// A placeholder for each value that is used but not defined yet.
    pending: FxHashMap<(Key, u32), (Value, ValueName)>,
}

impl ValueTable {
    pub(super) fn defines(&self, name: ValueName) -> bool {
        self.defined.get(name.key).is_some()
    }
}

impl Parser<'_> {
    /// `%name`, where a value is defined.
    #[inline(always)]
    pub fn value_name(&mut self) -> Result<ValueName> {
        let pos = self.lex.pos() as u32;
        let key = match self.lex.short_value_name() {
            Some(key) => key,
            None => self.any_value_name()?,
        };
        Ok(ValueName { key, index: 0, pos })
    }

    #[inline(never)]
    fn any_value_name(&mut self) -> Result<Key> {
        let Some(name) = self.lex.prefixed(b'%') else { return Err(self.expected("SSA operand")) };
        Ok(if name.len() <= 8 {
            name.bytes().fold(0, |key, byte| key << 8 | Key::from(byte))
        } else {
            let next = 1 << 63 | self.long_names.len() as Key;
            *self.long_names.entry(name).or_insert(next)
        })
    }

    /// Whether an operand is next, and not the result of the next op.
    pub fn at_operand(&self) -> bool {
        self.lex.at_value_use()
    }

    /// `%name` or `%name#index`
    pub fn operand(&mut self) -> Result<ValueName> {
        let mut name = self.value_name()?;
        if self.lex.peek() == b'#' && self.lex.byte_at(self.lex.pos() + 1).is_ascii_digit() {
            let index = self.lex.prefixed(b'#').and_then(|digits| digits.parse().ok());
            name.index = index.ok_or_else(|| self.name_error(name, "invalid SSA value result number"))?;
        }
        Ok(name)
    }

    /// Any number of operands, separated by commas. A comma before anything else is left.
    pub fn operands(&mut self) -> Result<ValueNames> {
        let mut names = ValueNames::new();
        let mut more = self.at_operand();
        while more {
            names.push(self.operand()?);
            let before = self.lex;
            more = self.eat(",") && self.at("%");
            if !more {
                self.lex = before;
            }
        }
        Ok(names)
    }

    /// `%a, %b : type, type`, or nothing.
    pub fn typed_operands(&mut self) -> Result<Values> {
        let names = self.operands()?;
        if names.is_empty() {
            return Ok(Values::new());
        }
        self.expect(":")?;
        let types = self.types()?;
        self.resolve_all(&names, &types)
    }

    /// The value called `name`, which must have the type `ty`. It may be defined later.
    #[inline(always)]
    pub fn resolve(&mut self, name: ValueName, ty: Type) -> Result<Value> {
        let value = match self.values.defined.get(name.key) {
            Some((first, count)) if name.index < count => {
                Value::from_index(first.index() + name.index as usize)
            }
            Some(_) => return Err(self.name_error(name, "reference to invalid result number")),
            None => self.placeholder(name, ty),
        };
        if self.body.ty(value) != ty {
            return self.mismatch(name, value, ty);
        }
        Ok(value)
    }

    /// [`resolve`](Self::resolve) for each name, with the type at its position.
    pub fn resolve_all(&mut self, names: &[ValueName], types: &[Type]) -> Result<Values> {
        self.check_count(names, types.len())?;
        names.iter().zip(types).map(|(&name, &ty)| self.resolve(name, ty)).collect()
    }

    /// [`resolve`](Self::resolve) for each name, with one type for all.
    pub fn resolve_each(&mut self, names: &[ValueName], ty: Type) -> Result<Values> {
        names.iter().map(|&name| self.resolve(name, ty)).collect()
    }

    #[inline]
    pub(super) fn check_count(&self, names: &[ValueName], types: usize) -> Result<()> {
        if names.len() == types { Ok(()) } else { Err(self.wrong_count(names, types)) }
    }

    #[cold]
    fn wrong_count(&self, names: &[ValueName], types: usize) -> Diagnostic {
        let loc = self.loc_at(names.first().map_or(self.lex.last_end(), |name| name.pos as usize));
        Diagnostic::error(
            loc,
            format!(
                "number of operands and types do not match: got {} operands and {types} types",
                names.len()
            ),
        )
    }

    #[inline(never)]
    fn placeholder(&mut self, name: ValueName, ty: Type) -> Value {
        self.values.pending.entry((name.key, name.index)).or_insert_with(|| (self.body.new_value(ty), name)).0
    }

    /// Gives `name` to `count` consecutive values.
    #[inline]
    pub(super) fn define(&mut self, name: ValueName, first: Value, count: u32) -> Result<()> {
        if let Some((earlier, _)) = self.values.defined.insert(name.key, (first, count)) {
            return Err(self.redefinition(name, earlier));
        }
        if self.values.pending.is_empty() { Ok(()) } else { self.replace_placeholders(name, first, count) }
    }

    #[cold]
    fn redefinition(&self, name: ValueName, earlier: Value) -> Diagnostic {
        let message = format!("redefinition of SSA value '%{}'", self.spelling(name));
        self.name_error(name, message).with_note(self.body.value_loc(earlier), "previously defined here")
    }

    #[inline(never)]
    fn replace_placeholders(&mut self, name: ValueName, first: Value, count: u32) -> Result<()> {
        for index in 0..count {
            let Some((placeholder, used)) = self.values.pending.remove(&(name.key, index)) else { continue };
            let value = Value::from_index(first.index() + index as usize);
            let [has, wanted] = [value, placeholder].map(|value| self.body.ty(value));
            if self.is_unknown(value) {
                continue;
            }
            if has != wanted {
                let message = format!(
                    "definition of SSA value '%{}#{index}' has type '{}'",
                    self.spelling(name),
                    has.display(self.cx)
                );
                let note = format!("previously used here with type '{}'", wanted.display(self.cx));
                return Err(self.name_error(name, message).with_note(self.name_loc(used), note));
            }
            self.body.replace_uses(placeholder, value);
        }
        Ok(())
    }

    /// Reports the first use of each value that the current isolated op does not define.
    pub(super) fn check_values(&mut self) -> Result<()> {
        let mut names: Vec<_> = self.values.pending.drain().map(|(_, (_, name))| name).collect();
        names.sort_unstable_by_key(|name| name.pos);
        names.into_iter().try_for_each(|name| {
            let message = format!("use of undeclared SSA value name '%{}'", self.spelling(name));
            self.report(self.name_error(name, message))
        })
    }

    /// Where `name` is written.
    pub(super) fn name_loc(&self, name: ValueName) -> Loc {
        self.loc_at(name.pos as usize)
    }

    fn spelling(&self, name: ValueName) -> &str {
        Lexer::new(self.lex.text(), name.pos as usize).prefixed(b'%').unwrap_or_default()
    }

    #[cold]
    fn name_error(&self, name: ValueName, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.name_loc(name), message)
    }

    /// The error that `value` has not the type `wanted`; or if its type is unknown, a value that has.
    #[cold]
    fn mismatch(&mut self, name: ValueName, value: Value, wanted: Type) -> Result<Value> {
        if self.is_unknown(value) {
            return Ok(self.body.new_value(wanted));
        }
        let pending = self.values.pending.get(&(name.key, name.index));
        let prior = pending.map_or_else(|| self.body.value_loc(value), |&(_, first)| self.name_loc(first));
        let wanted = wanted.display(self.cx);
        let has = self.body.ty(value).display(self.cx);
        let message = format!(
            "use of value '%{}' expects different type than prior uses: '{wanted}' vs '{has}'",
            self.spelling(name)
        );
        Err(self.name_error(name, message).with_note(prior, "prior use here"))
    }
}
