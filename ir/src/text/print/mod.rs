//! The printer: its state, its entry points, and the tokens and lists that all syntax is made of.

mod aliases;
mod attrs;
mod buffer;
mod format;
mod function;
mod locations;
mod names;
mod ops;
mod regions;
mod types;

use std::fmt::{self, Display, Write};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::aliases::{Aliases, Mode};
use self::buffer::Buffer;
pub use self::names::Hints;
use self::names::Names;
pub use self::regions::Show;
use super::IMPLICIT_MODULE;
use crate::{Attr, Body, Context, Loc, Op, Type};

/// How to print.
#[derive(Clone, Copy, Default, Debug)]
#[non_exhaustive]
pub struct PrintOptions {
    /// Every op is in generic form. IR that may be invalid has to be printed so.
    pub generic: bool,
    /// Locations are printed.
    pub debug_info: bool,
    /// Nothing gets an alias.
    pub local_scope: bool,
    /// Constants of more elements than this are left out.
    pub elide_elements_above: Option<usize>,
}

impl PrintOptions {
    /// These options, with [`generic`](#structfield.generic) set.
    pub fn generic(self, generic: bool) -> Self {
        Self { generic, ..self }
    }

    /// These options, with [`debug_info`](#structfield.debug_info) set.
    pub fn debug_info(self, debug_info: bool) -> Self {
        Self { debug_info, ..self }
    }

    /// These options, with [`local_scope`](#structfield.local_scope) set.
    pub fn local_scope(self, local_scope: bool) -> Self {
        Self { local_scope, ..self }
    }

    /// These options, with [`elide_elements_above`](#structfield.elide_elements_above) set.
    pub fn elide_elements_above(self, elide_elements_above: Option<usize>) -> Self {
        Self { elide_elements_above, ..self }
    }
}

/// A text that is being written. [`Syntax::print`](super::Syntax::print) is given one.
pub struct Printer<'a> {
    cx: &'a Context,
    options: PrintOptions,
    /// The text before `out`, if threads have written some of it.
    pieces: Vec<String>,
    out: Buffer,
    indent: usize,
    aliases: Aliases,
    known_types: FxHashMap<Type, Box<str>>,
    known_floats: FxHashMap<(Type, u128), String>,
    /// The names of the values and blocks of the innermost isolated op.
    names: Arc<Names>,
    default_dialect: &'static str,
    /// How many levels of modules may still share their ops out among threads. An attempt can be in vain.
    forks_left: u8,
}

impl Body {
    /// The text of this module or function, as `mlir-opt` would write it.
    pub fn print(&self, options: &PrintOptions) -> String {
        self.print_pieces(options).into_iter().collect()
    }

    /// The text of `op` alone, without aliases. Its values have the names that they have in this body's text.
    pub fn print_op(&self, op: Op, options: &PrintOptions) -> String {
        let mut p = Printer::new(self, options.local_scope(true));
        p.names = Arc::new(Names::of(self, options.generic));
        p.op(self, op);
        p.finish().concat()
    }

    /// The text of [`print`](Self::print) in the pieces that threads wrote, for a caller that need not join them.
    #[doc(hidden)]
    pub fn print_pieces(&self, options: &PrintOptions) -> Vec<String> {
        let mut p = Printer::new(self, *options);
        p.aliases.mode = if options.local_scope { Mode::Inline } else { Mode::Recording };
        p.top(self);
        if p.aliases.assign_names() {
            p.pieces.clear();
            p.out.truncate(0);
            p.alias_definitions(true);
            p.top(self);
            p.alias_definitions(false);
        }
        if !options.local_scope {
            p.resource_section(self.external_resources.as_deref());
            p.text("\n");
        }
        p.finish()
    }
}

impl Display for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.print(&PrintOptions::default()))
    }
}

fn shown(cx: &Context, print: impl FnOnce(&mut Printer)) -> String {
    let mut p = Printer::new(cx, PrintOptions { elide_elements_above: Some(64), ..PrintOptions::default() });
    print(&mut p);
    p.out.into_string()
}

impl Type {
    /// Its text, for a message.
    pub fn display(self, cx: &Context) -> String {
        shown(cx, |p| p.ty(self))
    }
}

impl Attr {
    /// Its text, for a message. Large constants are left out.
    pub fn display(self, cx: &Context) -> String {
        shown(cx, |p| p.attr(self))
    }

    /// Its whole text, which [`Context::parse_attr`] reads back.
    pub fn to_text(self, cx: &Context) -> String {
        let mut p = Printer::new(cx, PrintOptions::default());
        p.attr(self);
        p.out.into_string()
    }
}

impl Loc {
    /// Its text, as `loc(...)`.
    pub fn display(self, cx: &Context) -> String {
        shown(cx, |p| p.loc_in_full(self))
    }
}

impl<'a> Printer<'a> {
    fn new(cx: &'a Context, options: PrintOptions) -> Self {
        Self {
            cx,
            options,
            pieces: Vec::new(),
            out: Buffer::default(),
            indent: 0,
            aliases: Aliases::default(),
            known_types: FxHashMap::default(),
            known_floats: FxHashMap::default(),
            names: Arc::default(),
            default_dialect: "builtin",
            forks_left: 2,
        }
    }

    fn finish(mut self) -> Vec<String> {
        self.pieces.push(self.out.into_string());
        self.pieces
    }

    fn top(&mut self, ir: &Body) {
        self.names = Arc::new(Names::of(ir, self.options.generic));
        let only = ir.attr(ir.root(), IMPLICIT_MODULE).and_then(|_| ir.first_op(ir.entry()?));
        self.op(ir, only.filter(|&op| ir.next_op(op).is_none()).unwrap_or(ir.root()));
        self.text("\n");
    }

    /// The context that holds the types and attributes.
    pub fn cx(&self) -> &'a Context {
        self.cx
    }

    /// `text` as it is.
    #[inline]
    pub fn text(&mut self, text: &str) {
        self.out.push_str(text);
    }

    /// Anything that can be formatted.
    pub fn display(&mut self, value: impl Display) {
        let _ = write!(self.out, "{value}");
    }

    /// A number in decimal.
    #[inline]
    pub fn integer(&mut self, value: i64) {
        self.out.push_integer(value);
    }

    /// Starts a line at the current indentation.
    pub fn newline(&mut self) {
        const START: [u8; 16] = *b"\n               ";
        let length = 1 + self.indent;
        self.out.push_prefix(START, length.min(START.len()));
        if length > START.len() {
            let end = self.out.len() + length - START.len();
            self.out.bytes_mut().resize(end, b' ');
        }
    }

    /// Runs `print` one level of indentation deeper.
    pub fn indented(&mut self, print: impl FnOnce(&mut Self)) {
        self.indent += 2;
        print(self);
        self.indent -= 2;
    }

    /// Each item, with `, ` between them.
    #[inline]
    pub fn comma_separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            print(self, item);
        }
    }

    /// `open`, each item with `, ` between them, and `close`.
    pub fn list<T>(
        &mut self,
        open: &str,
        close: &str,
        items: impl IntoIterator<Item = T>,
        print: impl FnMut(&mut Self, T),
    ) {
        self.text(open);
        self.comma_separated(items, print);
        self.text(close);
    }
}
