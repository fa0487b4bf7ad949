//! What the modules of one compilation share: the registry, interned data and source texts.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::interner::Interner;
use crate::location::CallSites;
use crate::source::Sources;
use crate::{AttrKind, LocKind, Registry, TypeKind};

/// The owner of types, attributes and locations. Cloning gives another handle to the same context.
///
/// Nothing is freed before the last handle goes, so a long-lived program makes a context for each
/// compilation. That is cheap, as the registry is shared.
#[derive(Clone)]
pub struct Context(pub(crate) Arc<Tables>);

pub(crate) struct Tables {
    registry: Arc<Registry>,
    idents: Interner<Box<str>>,
    pub types: Interner<TypeKind>,
    pub attrs: Interner<AttrKind>,
    pub locs: Interner<LocKind>,
    pub call_sites: CallSites,
    pub sources: Sources,
    pub threading: AtomicBool,
}

impl Context {
    /// A context that knows the dialects and passes of `registry`.
    pub fn new(registry: impl Into<Arc<Registry>>) -> Self {
        Self(Arc::new(Tables {
            registry: registry.into(),
            idents: Interner::default(),
            types: Interner::default(),
            attrs: Interner::default(),
            locs: Interner::default(),
            call_sites: CallSites::default(),
            sources: Sources::default(),
            threading: AtomicBool::new(true),
        }))
    }

    /// The dialects and passes that can be named in text.
    #[inline]
    pub fn registry(&self) -> &Arc<Registry> {
        &self.0.registry
    }

    /// Interns a string.
    pub fn ident(&self, text: &str) -> Ident {
        Ident(self.0.idents.intern::<&str, str>(text, Box::from))
    }
}

/// An interned string: a symbol's name, a dictionary key, a file name.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Ident(pub(crate) u32);

impl Ident {
    /// The text.
    #[inline]
    pub fn as_str(self, cx: &Context) -> &str {
        cx.0.idents.get(self.0)
    }
}
