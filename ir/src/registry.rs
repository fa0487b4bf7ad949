//! The dialects and passes that text can name.

use std::any::Any;
use std::sync::OnceLock;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::op::{Caster, Interfaces};
use crate::pass::{Pass, PassDef};
use crate::{Attachments, Attr, Body, Builder, EnumDef, OpDef, ParametricDef, Type, Value, builtin};

/// A named family of ops, types and attributes.
pub struct Dialect {
    /// The prefix of its names.
    pub name: &'static str,
    /// What it is for, for the reference.
    pub doc: &'static str,
    /// Its ops, in one list for each file that declares some.
    pub ops: &'static [&'static [&'static OpDef]],
    /// Whether no other op has its prefix, so that none is carried through as unregistered.
    pub has_all_ops: bool,
    /// Its types.
    pub types: &'static [&'static ParametricDef],
    /// Whether no other type has its prefix, so that none is carried through as unregistered.
    pub has_all_types: bool,
    /// Its attributes.
    pub attrs: &'static [&'static ParametricDef],
    /// Its attributes that are keywords.
    pub enums: &'static [&'static EnumDef],
    /// How the names of those of its attributes start that are only carried through, as text. `""` stands for all.
    pub opaque_attrs: &'static [&'static str],
    /// Makes a constant of this value and type, if the dialect has an op for it.
    pub constant: Option<MakeConstant>,
    /// Checks an attribute whose key starts with the dialect's name, on a module, a function, a parameter or a result.
    pub verify_attr: Option<VerifyAttr>,
}

/// Says why the attribute of this key cannot have this value, in the module or function that is given.
type VerifyAttr = fn(&Body, &str, Attr) -> Result<(), String>;

type MakeConstant = fn(&mut Builder, Attr, Type) -> Option<Value>;

impl Dialect {
    /// A dialect that has only ops.
    pub const fn new(
        name: &'static str,
        doc: &'static str,
        ops: &'static [&'static [&'static OpDef]],
    ) -> Self {
        Self {
            name,
            doc,
            ops,
            has_all_ops: false,
            types: &[],
            has_all_types: false,
            attrs: &[],
            enums: &[],
            opaque_attrs: &[],
            constant: None,
            verify_attr: None,
        }
    }

    /// Every op.
    pub fn all_ops(&self) -> impl Iterator<Item = &'static OpDef> {
        self.ops.iter().copied().flatten().copied()
    }
}

/// The list of the declarations of these ops, for [`Dialect::ops`].
#[macro_export]
macro_rules! ops {
    ($($op:ty),* $(,)?) => { &[$(<$op>::DEF),*] };
}

type OpTable = FxHashMap<&'static [u8], &'static OpDef>;

/// The dialects and passes that text can name. It always has `builtin`.
#[derive(Clone)]
pub struct Registry {
    dialects: Vec<&'static Dialect>,
    ops: OpTable,
    /// The dialects whose ops are not in `ops`, with their own tables.
    lazy: Vec<(&'static Dialect, OnceLock<OpTable>)>,
    passes: Vec<PassDef>,
    pub(crate) interfaces: Interfaces,
    extensions: Vec<&'static (dyn Any + Send + Sync)>,
}

impl Default for Registry {
    fn default() -> Self {
        // Room for the standard dialects: growing step by step shows in the tools' start-up.
        const OPS: usize = 400;
        let ops = FxHashMap::with_capacity_and_hasher(OPS, FxBuildHasher);
        Self {
            dialects: Vec::new(),
            ops,
            lazy: Vec::new(),
            passes: Vec::new(),
            interfaces: Interfaces::default(),
            extensions: Vec::new(),
        }
        .with_dialect(&builtin::DIALECT)
    }
}

impl Registry {
    /// Adds a dialect, unless one of its name is there.
    pub fn with_dialect(mut self, dialect: &'static Dialect) -> Self {
        if self.dialect(dialect.name).is_none() {
            self.ops.extend(dialect.all_ops().map(|op| (op.name.as_bytes(), op)));
            self.dialects.push(dialect);
        }
        self
    }

    /// As [`with_dialect`](Self::with_dialect), for one that most inputs do not use. Start-up pays nothing for its
    /// ops, which are listed when text first names one.
    pub fn with_lazy_dialect(mut self, dialect: &'static Dialect) -> Self {
        if self.dialect(dialect.name).is_none() {
            self.lazy.push((dialect, OnceLock::new()));
            self.dialects.push(dialect);
        }
        self
    }

    /// Adds a pass, in place of any of its name.
    #[inline]
    pub fn with_pass<P: Pass + Default>(self) -> Self {
        self.with_pass_def(PassDef::of::<P>())
    }

    // One copy for all passes: each page of code that start-up touches costs a page fault.
    #[inline(never)]
    fn with_pass_def(mut self, def: PassDef) -> Self {
        self.passes.retain(|other| other.info.name != def.info.name);
        self.passes.push(def);
        self
    }

    /// Attaches the interface `I` to the ops that `list` names with [`attach!`](crate::attach). It is called when
    /// the interface is first asked for, after the lists that were added before it.
    pub fn with_interface<I: ?Sized + 'static>(mut self, list: fn(&mut Attachments<I>)) -> Self {
        self.interfaces.add(list);
        self
    }

    /// Adds a value of a type that a later crate defines, such as a front end's table of rules.
    pub fn with_extension<T: Any + Send + Sync>(mut self, extension: &'static T) -> Self {
        self.extensions.push(extension);
        self
    }

    /// The extensions of type `T`, in the order they were added.
    pub fn extensions<T: Any>(&self) -> impl DoubleEndedIterator<Item = &'static T> {
        self.extensions.iter().filter_map(|&extension| extension.downcast_ref())
    }

    /// Whether ops of the kind `def` have the interface `I`, by their declaration or attached.
    pub fn implements<I: ?Sized + 'static>(&self, def: &OpDef) -> bool {
        def.fact::<Caster<I>>().is_some()
            || self.interfaces.table::<I>().is_some_and(|it| it.get(def).is_some())
    }

    /// The dialects, in the order they were added.
    pub fn dialects(&self) -> &[&'static Dialect] {
        &self.dialects
    }

    /// The dialect `name`.
    pub fn dialect(&self, name: &str) -> Option<&'static Dialect> {
        self.dialects.iter().copied().find(|dialect| dialect.name == name)
    }

    /// The op `name`.
    #[inline]
    pub fn op(&self, name: impl AsRef<[u8]>) -> Option<&'static OpDef> {
        self.ops.get(name.as_ref()).copied().or_else(|| self.lazy_op(name.as_ref()))
    }

    #[inline(never)]
    fn lazy_op(&self, name: &[u8]) -> Option<&'static OpDef> {
        let prefix = &name[..name.iter().position(|&byte| byte == b'.')?];
        let (dialect, ops) = self.lazy.iter().find(|(dialect, _)| dialect.name.as_bytes() == prefix)?;
        ops.get_or_init(|| dialect.all_ops().map(|op| (op.name.as_bytes(), op)).collect()).get(name).copied()
    }

    /// Whether the attribute `name`, which starts with its dialect, is one that the dialect carries as text.
    pub(crate) fn has_opaque_attr(&self, name: &str) -> bool {
        let (dialect, name) = name.split_once('.').unwrap_or((name, ""));
        self.dialect(dialect).is_some_and(|it| it.opaque_attrs.iter().any(|start| name.starts_with(start)))
    }

    /// The passes, in the order they were added.
    pub fn passes(&self) -> &[PassDef] {
        &self.passes
    }
}
