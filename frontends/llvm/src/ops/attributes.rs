//! LLVM's attributes, which the dialect keeps in properties, in the dictionaries of parameters, and in `passthrough`.

use std::hash::{Hash, Hasher};

use kopt_ir::{Attr, Context};

use super::layout::TypeView;
use super::view::{Item, Node};
use crate::dialects::llvm;
use crate::source::{Attribute, AttributeName, Place};
use crate::treatment::Category;

/// The properties that stand for attributes which the importer honours. The others are assumptions, permissions and hints.
const PROPERTIES: [(&str, &str); 7] = [
    ("convergent", "convergent"),
    ("no_inline", "noinline"),
    ("optimize_none", "optnone"),
    ("target_cpu", "target-cpu"),
    ("target_features", "target-features"),
    ("denormal_fp_math", "denormal-fp-math"),
    ("denormal_fp_math_f32", "denormal-fp-math-f32"),
];

/// The attributes of other dialects that make a function a kernel.
const KERNEL_MARKS: [&str; 3] = ["gpu.kernel", "nvvm.kernel", "rocdl.kernel"];

#[derive(Clone, Copy)]
pub(super) struct AttributeView<'a> {
    cx: &'a Context,
    pub name: &'a str,
    value: Option<Attr>,
}

impl PartialEq for AttributeView<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.name, self.value) == (other.name, other.value)
    }
}

impl Eq for AttributeView<'_> {}

impl Hash for AttributeView<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl<'a> AttributeView<'a> {
    /// The value in `"key"="value"`.
    pub(super) fn text(self) -> &'a str {
        let cx = self.cx;
        match self.value.and_then(|value| value.as_dialect(cx, &llvm::TARGET_FEATURES)) {
            Some(features) => {
                let features: Vec<_> = features.iter().map(|feature| feature.text().as_str(cx)).collect();
                cx.ident(&features.join(",")).as_str(cx)
            }
            None => self.value.and_then(|value| value.as_str(cx)).unwrap_or_default(),
        }
    }
}

impl<'a> Attribute for AttributeView<'a> {
    type Ty = TypeView<'a>;

    /// No alignment or size is 0.
    fn number(self) -> u64 {
        let number = self.value.and_then(|value| value.as_int(self.cx)?.to_u64());
        number.or_else(|| self.text().parse().ok()).unwrap_or(1).max(1)
    }

    fn ty(self) -> TypeView<'a> {
        TypeView::new(
            self.cx,
            self.value.and_then(|value| value.as_type(self.cx)).unwrap_or_else(|| llvm::void(self.cx)),
        )
    }

    fn name(&self) -> AttributeName<'_> {
        match Category::Attribute.row(self.name) {
            Some(_) => AttributeName::Keyword(self.name),
            None => AttributeName::Key(self.name.into()),
        }
    }
}

/// The attributes at `place` of a function or a call.
pub(super) fn of<'a>(node: Node<'a>, place: Place) -> Vec<AttributeView<'a>> {
    let ir = node.ir;
    let view = |name, value| AttributeView { cx: ir, name, value };
    let (dicts, position) = match (place, node.item) {
        (Place::Param(position), _) => ("arg_attrs", position),
        (Place::Result, _) => ("res_attrs", 0),
        (Place::Function, Item::Symbol(_)) => {
            let passed = node.property("passthrough").and_then(|list| list.as_array(ir)).unwrap_or_default();
            let passed = passed.iter().map(|&entry| match entry.as_array(ir) {
                Some(&[key, value]) => view(key.as_str(ir).unwrap_or_default(), Some(value)),
                _ => view(entry.as_str(ir).unwrap_or_default(), None),
            });
            let own = PROPERTIES
                .iter()
                .filter_map(|&(property, name)| Some(view(name, Some(node.property(property)?))));
            let is_kernel = KERNEL_MARKS.iter().any(|mark| node.property(mark).is_some());
            return passed.chain(own).chain(is_kernel.then(|| view("nvvm.kernel", None))).collect();
        }
        (Place::Function, _) => return Vec::new(),
    };
    // A masked access has the alignment of its pointer as a property.
    if let (Item::Op(_), Some(alignment)) = (node.item, node.property("alignment")) {
        return vec![view("align", Some(alignment))];
    }
    let dict = llvm::dict_at(ir, node.property(dicts), position)
        .and_then(|dict| dict.as_dict(ir))
        .unwrap_or_default();
    let attribute = |&(key, value): &(kopt_ir::Ident, Attr)| match key.as_str(ir).strip_prefix("llvm.")? {
        // LLVM now spells this `captures(none)`.
        "nocapture" => None,
        name => Some(view(name, Some(value))),
    };
    dict.iter().filter_map(attribute).collect()
}
