//! Interfaces that a later crate attaches to ops, as MLIR's external models do.
//!
//! A dialect cannot name the crates that depend on it, such as the interpreter and the emitters. Each of those
//! declares a trait, implements it for the ops that it knows, and lists them for [`Registry::with_interface`]:
//!
//! ```
//! use kopt_ir::{Attachments, Registry, attach, builtin};
//!
//! trait Cost {
//!     fn cycles(&self) -> u32;
//! }
//!
//! impl Cost for builtin::Module {
//!     fn cycles(&self) -> u32 {
//!         0
//!     }
//! }
//!
//! fn costs(to: &mut Attachments<dyn Cost>) {
//!     attach!(to, builtin::Module);
//! }
//!
//! let registry = Registry::default().with_interface(costs);
//! assert!(registry.implements::<dyn Cost>(builtin::Module::DEF));
//! ```
//!
//! [`Body::interface`](crate::Body::interface) then finds them as it finds those of an op's declaration.
//!
//! [`Registry::with_interface`]: crate::Registry::with_interface

use std::any::{Any, TypeId};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::{Op, OpDef};

type View<I> = Box<dyn Fn(Op) -> Box<I> + Send + Sync>;

/// The ops to which the interface `I`, a `dyn Trait`, is attached.
pub struct Attachments<I: ?Sized>(FxHashMap<usize, View<I>>);

impl<I: ?Sized> Attachments<I> {
    /// Attaches the interface to the ops of the kind `def`, in place of an earlier attachment.
    pub fn add(&mut self, def: &'static OpDef, view: impl Fn(Op) -> Box<I> + Send + Sync + 'static) {
        self.0.insert(key(def), Box::new(view));
    }

    pub(crate) fn get(&self, def: &OpDef) -> Option<&View<I>> {
        self.0.get(&key(def))
    }
}

fn key(def: &OpDef) -> usize {
    std::ptr::from_ref(def).addr()
}

/// An op as a member of the family `F`, so that one `impl` can serve all of a family.
#[derive(Clone, Copy, Debug)]
pub struct Member<F> {
    /// The op.
    pub op: Op,
    /// Which member it is.
    pub kind: F,
}

/// Adds kinds of op to [`Attachments`]. With `families`, it adds every [`Member`] of each family.
#[macro_export]
macro_rules! attach {
    ($to:expr, families $($family:ty),+ $(,)?) => {
        $(for &kind in <$family>::ALL {
            $to.add(kind.def(), move |op| Box::new($crate::Member { op, kind }));
        })+
    };
    ($to:expr, $($op:ty),+ $(,)?) => {
        $($to.add(<$op as $crate::OpKind>::def(), |op| Box::new(<$op as $crate::OpKind>::wrap(op)));)+
    };
}

/// One interface of a registry. Its table is filled when first asked for, so that start-up pays nothing for it.
struct Interface<I: ?Sized> {
    lists: Vec<fn(&mut Attachments<I>)>,
    table: OnceLock<Attachments<I>>,
}

/// All the attached interfaces of a registry, which are few.
#[derive(Clone, Default)]
pub(crate) struct Interfaces(Vec<(TypeId, Arc<dyn Any + Send + Sync>)>);

impl Interfaces {
    pub(crate) fn add<I: ?Sized + 'static>(&mut self, list: fn(&mut Attachments<I>)) {
        let mut lists = self.find::<I>().map_or_else(Vec::new, |interface| interface.lists.clone());
        lists.push(list);
        self.0.retain(|(id, _)| *id != TypeId::of::<I>());
        self.0.push((TypeId::of::<I>(), Arc::new(Interface { lists, table: OnceLock::new() })));
    }

    #[inline]
    pub(crate) fn table<I: ?Sized + 'static>(&self) -> Option<&Attachments<I>> {
        let interface = self.find::<I>()?;
        Some(interface.table.get_or_init(|| {
            let mut table = Attachments(FxHashMap::default());
            interface.lists.iter().for_each(|list| list(&mut table));
            table
        }))
    }

    #[inline]
    fn find<I: ?Sized + 'static>(&self) -> Option<&Interface<I>> {
        self.0.iter().find(|(id, _)| *id == TypeId::of::<I>())?.1.downcast_ref()
    }
}
