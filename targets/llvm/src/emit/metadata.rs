//! The metadata of a module: line tables, alias types and loop hints.
//!
//! Line tables are made from source stacks alone. Each function gets a subprogram of its own and each
//! instruction a location that ends in it, so LLVM's verifier accepts them whatever the input had.

use std::fmt::Write;

use indexmap::IndexSet;
use kopt_dialects::mem::ALIAS_TYPE;
use kopt_ir::{Attr, Context, Frame, Loc, LocKind};
use rustc_hash::FxHashMap;

use super::quoted;

/// The number of a metadata node.
pub(crate) type Node = usize;

/// The scope of a function that is being written.
pub(super) struct Subprogram {
    pub node: Node,
    home: Frame,
    /// Nothing for a location without frames.
    locations: FxHashMap<Loc, Option<Node>>,
}

pub(crate) struct Metadata {
    /// The text of each node. A comment keeps distinct nodes of equal text apart.
    nodes: IndexSet<String>,
    flags: Vec<Node>,
    /// What kind of line tables to write, if any.
    emission: Option<&'static str>,
    unit: Option<Node>,
    alias_tags: FxHashMap<Attr, Node>,
}

impl Metadata {
    pub(super) fn new(emission: Option<&'static str>) -> Self {
        Self {
            nodes: IndexSet::new(),
            flags: Vec::new(),
            emission,
            unit: None,
            alias_tags: FxHashMap::default(),
        }
    }

    pub(crate) fn node(&mut self, text: impl Into<String>) -> Node {
        self.nodes.insert_full(text.into()).0
    }

    pub(super) fn add_flag(&mut self, name: &str, value: u32) {
        let flag = self.node(format!("!{{i32 7, !\"{name}\", i32 {value}}}"));
        self.flags.push(flag);
    }

    /// The id of a loop with these properties, each the inside of a tuple.
    pub(crate) fn loop_id(&mut self, properties: &[String]) -> Node {
        let properties: String = properties.iter().map(|text| format!(", !{{{text}}}")).collect();
        self.node(format!("distinct !{{!{}{properties}}}", self.nodes.len()))
    }

    /// The group of the accesses that work-items make independently of each other.
    pub(crate) fn access_group(&mut self) -> Node {
        self.node("distinct !{}")
    }

    /// The tag of an access of the `#mem.alias_type` `ty`.
    pub(crate) fn alias_tag(&mut self, cx: &Context, ty: Attr) -> Node {
        if let Some(&tag) = self.alias_tags.get(&ty) {
            return tag;
        }
        let mut names = Vec::new();
        let mut root = ty;
        while let Some(&[name, parent]) = root.as_dialect(cx, &ALIAS_TYPE) {
            names.push(name.text().as_str(cx));
            root = parent.attr();
        }
        let root = self.node(format!("!{{!{}}}", quoted(root.as_str(cx).unwrap_or_default())));
        let node = names
            .iter()
            .rfold(root, |parent, name| self.node(format!("!{{!{}, !{parent}, i64 0}}", quoted(name))));
        let tag = self.node(format!("!{{!{node}, !{node}, i64 0}}"));
        self.alias_tags.insert(ty, tag);
        tag
    }

    /// The scope of the function `symbol` whose place in the source is `home`, if line tables are wanted.
    pub(super) fn subprogram(
        &mut self,
        symbol: &str,
        home: impl FnOnce() -> Option<Frame>,
    ) -> Option<Subprogram> {
        let emission = self.emission?;
        let home = home().unwrap_or_else(|| Frame::new("", "<unknown>", 0, 0));
        if self.unit.is_none() {
            let file = self.file(&home.file);
            self.unit = Some(self.node(format!(
                "distinct !DICompileUnit(language: DW_LANG_C, file: !{file}, producer: \"kopt\", isOptimized: true, \
                 emissionKind: {emission}, nameTableKind: None)"
            )));
            self.add_flag("Debug Info Version", 3);
        }
        let name = if home.function.is_empty() { symbol } else { &home.function };
        let text = self.subprogram_text(name, &home.file, home.line);
        let node = self.node(format!("{text} ; {}", self.nodes.len()));
        Some(Subprogram { node, home, locations: FxHashMap::default() })
    }

    fn subprogram_text(&mut self, name: &str, file: &str, line: u32) -> String {
        let name = quoted(name);
        let file = self.file(file);
        let unit = self.unit.unwrap_or_default();
        format!(
            "distinct !DISubprogram(name: {name}, linkageName: {name}, scope: !{file}, file: !{file}, line: {line}, \
             scopeLine: {line}, type: !DISubroutineType(types: !{{}}), spFlags: DISPFlagDefinition, unit: !{unit})"
        )
    }

    fn file(&mut self, name: &str) -> Node {
        self.node(format!("!DIFile(filename: {}, directory: \"\")", quoted(name)))
    }

    /// The location of an instruction of `function`, with the calls that it was inlined through.
    pub(super) fn location(&mut self, cx: &Context, function: &mut Subprogram, loc: Loc) -> Node {
        // The instructions of one inlined call share its node, so a deep chain is walked only once.
        let mut chain = Vec::new();
        let mut rest = Some(loc);
        while let Some(loc) = rest.filter(|loc| !function.locations.contains_key(loc)) {
            let (inner, caller) = match *loc.kind(cx) {
                LocKind::CallSite { callee, caller } => (callee, Some(caller)),
                _ => (loc, None),
            };
            chain.push((loc, inner));
            rest = caller;
        }
        let mut node = rest.and_then(|known| function.locations[&known]);
        for (loc, inner) in chain.into_iter().rev() {
            for frame in inner.frames(cx).iter().rev() {
                node = Some(self.frame(function, frame, node));
            }
            function.locations.insert(loc, node);
        }
        node.unwrap_or_else(|| self.frame(function, &Frame::new("", &function.home.file, 0, 0), None))
    }

    /// The location of `frame`, which was inlined at `caller` or else is one of `function` itself.
    fn frame(&mut self, function: &Subprogram, frame: &Frame, caller: Option<Node>) -> Node {
        let position = format!("line: {}, column: {}", frame.line, frame.column.min(u16::MAX.into()));
        if let Some(caller) = caller {
            let name = if frame.function.is_empty() { "inlined" } else { &frame.function };
            let text = self.subprogram_text(name, &frame.file, 0);
            let scope = self.node(text);
            return self.node(format!("!DILocation({position}, scope: !{scope}, inlinedAt: !{caller})"));
        }
        let mut scope = function.node;
        if frame.file != function.home.file {
            let file = self.file(&frame.file);
            scope =
                self.node(format!("!DILexicalBlockFile(scope: !{scope}, file: !{file}, discriminator: 0)"));
        }
        self.node(format!("!DILocation({position}, scope: !{scope})"))
    }

    pub(super) fn finish(self) -> String {
        let mut text = String::new();
        for (name, list) in [("llvm.module.flags", &self.flags[..]), ("llvm.dbg.cu", self.unit.as_slice())] {
            if !list.is_empty() {
                let list: Vec<_> = list.iter().map(|node| format!("!{node}")).collect();
                let _ = writeln!(text, "!{name} = !{{{}}}", list.join(", "));
            }
        }
        for (number, node) in self.nodes.iter().enumerate() {
            let _ = writeln!(text, "!{number} = {node}");
        }
        text
    }
}
