//! Handles that know when they are stale.
//!
//! A body never reuses an id, so an id that is not marked as erased still means what it did. A pipeline may replace
//! whole bodies, so it starts a new epoch, which makes every handle stale.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex};

use kopt::ir::{Block, Body, Def, Op, Region, Value, catch_panic};
use kopt::runtime::lock;
use pyo3::prelude::*;

use crate::errors::{Raise, exception, internal};

/// Why a call on a handle did nothing.
pub(super) enum Refusal {
    Stale(&'static str),
    /// It would break the structure.
    Unsound(String),
    Invalid(kopt::Error),
    Panic(String),
}

pub(super) type Result<T> = std::result::Result<T, Refusal>;

impl Refusal {
    pub(super) fn of(ir: &Body, diagnostic: &kopt::ir::Diagnostic) -> Self {
        Self::Invalid(kopt::Error::from_diagnostics(ir, [diagnostic]))
    }
}

impl From<Refusal> for PyErr {
    fn from(refusal: Refusal) -> Self {
        Python::attach(|py| match refusal {
            Refusal::Stale(why) => exception(py, "StaleHandleError", why, &[]),
            Refusal::Unsound(why) => exception(py, "UsageError", &why, &[]),
            Refusal::Invalid(error) => Err::<(), _>(error).or_raise(py).expect_err("it is an error"),
            Refusal::Panic(panic) => internal(py, &panic),
        })
    }
}

const ERASED: Refusal = Refusal::Stale("this part of the IR has been erased");
pub(super) const RETURNED: Refusal = Refusal::Stale("the pass that was given this module has returned");

pub(super) struct State {
    /// Gone once the pass that it was lent to has returned.
    pub body: Option<Body>,
    pub epoch: u64,
}

/// One body of a module, in one epoch.
#[derive(Clone)]
pub(super) struct Scope {
    state: Arc<Mutex<State>>,
    epoch: u64,
    /// The isolated ops that lead to it from the module, each in the body of the one before.
    path: Arc<[Op]>,
}

impl Scope {
    /// The outermost body of `state`, and its root.
    pub(super) fn root(state: &Arc<Mutex<State>>) -> Result<Handle<Op>> {
        let State { body, epoch } = &*lock(state);
        let id = body.as_ref().ok_or(RETURNED)?.root();
        Ok(Self { state: state.clone(), epoch: *epoch, path: [].into() }.handle(id))
    }

    pub(super) fn handle<I>(&self, id: I) -> Handle<I> {
        Handle { scope: self.clone(), id }
    }

    /// The body of the isolated `op`.
    pub(super) fn inside(&self, op: Op) -> Self {
        Self { path: self.path.iter().copied().chain([op]).collect(), ..self.clone() }
    }

    /// The handle of `op` of `ir`. The root of an inner body is known by its twin in the body around.
    pub(super) fn op(&self, ir: &Body, op: Op) -> Handle<Op> {
        match self.path.split_last() {
            Some((&twin, outer)) if op == ir.root() => {
                Self { path: outer.into(), ..self.clone() }.handle(twin)
            }
            _ => self.handle(op),
        }
    }

    pub(super) fn depth(&self) -> usize {
        self.path.len()
    }

    /// Does `work` on the body. It must not call Python, which could come back here.
    fn visit<T>(&self, work: impl FnOnce(&mut Body) -> Result<T>) -> Result<T> {
        fn descend<T>(ir: &mut Body, path: &[Op], work: impl FnOnce(&mut Body) -> Result<T>) -> Result<T> {
            match path {
                [] => catch_panic(|| work(ir)).unwrap_or_else(|panic| Err(Refusal::Panic(panic))),
                &[op, ..] if ir.is_erased(op) => Err(ERASED),
                &[op, ref rest @ ..] => ir.edit_body(op, |inner, _| descend(inner, rest, work)),
            }
        }
        let State { body, epoch } = &mut *lock(&self.state);
        let body = body.as_mut().ok_or(RETURNED)?;
        if *epoch != self.epoch {
            return Err(Refusal::Stale("a pipeline has run on the module since this handle was made"));
        }
        descend(body, &self.path, work)
    }

    fn key(&self) -> (*const Mutex<State>, u64, &[Op]) {
        (Arc::as_ptr(&self.state), self.epoch, &self.path)
    }
}

impl PartialEq for Scope {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Hash for Scope {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key().hash(hasher);
    }
}

/// An id whose entity can be erased.
pub(super) trait Entity: Copy {
    fn is_live(self, ir: &Body) -> bool;
}

impl Entity for Op {
    fn is_live(self, ir: &Body) -> bool {
        !ir.is_erased(self)
    }
}

impl Entity for Region {
    fn is_live(self, ir: &Body) -> bool {
        ir.region_op(self).is_some_and(|op| op.is_live(ir))
    }
}

impl Entity for Block {
    fn is_live(self, ir: &Body) -> bool {
        ir.parent_region(self).is_some_and(|region| region.is_live(ir))
    }
}

impl Entity for Value {
    fn is_live(self, ir: &Body) -> bool {
        match ir.origin(self) {
            Def::Result(op, _) => op.is_live(ir),
            Def::Arg(block, _) => block.is_live(ir),
            Def::Detached => false,
        }
    }
}

#[derive(Clone, PartialEq, Hash)]
pub(super) struct Handle<I> {
    pub scope: Scope,
    id: I,
}

impl<I: Entity> Handle<I> {
    /// Does `work` on the entity in its body, unless it is gone.
    pub(super) fn with<T>(&self, work: impl FnOnce(&mut Body, I) -> Result<T>) -> Result<T> {
        self.scope.visit(|ir| if self.id.is_live(ir) { work(ir, self.id) } else { Err(ERASED) })
    }

    pub(super) fn get<T>(&self, read: impl FnOnce(&Body, I) -> T) -> Result<T> {
        self.with(|ir, id| Ok(read(ir, id)))
    }

    /// Its id, for use in `ir`, which is the body of `scope`.
    pub(super) fn id_in(&self, scope: &Scope, ir: &Body) -> Result<I> {
        if Arc::ptr_eq(&self.scope.state, &scope.state) && self.scope.epoch != scope.epoch {
            return Err(Refusal::Stale("a pipeline has run on the module since that handle was made"));
        }
        if self.scope != *scope {
            return Err(Refusal::Unsound("the two belong to different functions or modules".to_owned()));
        }
        if self.id.is_live(ir) { Ok(self.id) } else { Err(ERASED) }
    }
}
