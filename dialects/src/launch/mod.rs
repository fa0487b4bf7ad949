//! What a launch needs to know about a kernel, kept on it while passes change its signature.
//!
//! Until a pass says otherwise, a kernel's parameters are those that the user wrote. A pass that
//! splits, drops, retypes or adds one first calls [`record_params`], and then gives each new
//! parameter a [`Source`].

mod facts;

pub use facts::*;
use kopt_ir::{Attr, Body, Context, Dialect, Op, Param, ParamDef, ParamKind, ParametricDef, keyword_enum};

use crate::mem::ByValue;

/// The `launch` dialect.
pub static DIALECT: Dialect = Dialect {
    attrs: &[&FROM, &SITE],
    ..Dialect::new("launch", "Attributes that tell the runner how to launch a kernel.", &[])
};

/// The string attribute of a kernel or exported global whose symbol is not its name in the source.
pub const NAME: &str = "launch.name";
/// The string attribute of a kernel that names the `gpu.module` which held it.
pub const MODULE: &str = "launch.module";
/// The `array<i32: x, y, z>` attribute of a kernel that takes only this workgroup size.
pub const BLOCK_SIZE: &str = "launch.block_size";
/// The `array<i32: x, y, z>` attribute of a kernel that takes only this grid.
pub const GRID_SIZE: &str = "launch.grid_size";
/// The integer attribute of a kernel that takes at most so many work-items in a workgroup.
pub const MAX_BLOCK_ITEMS: &str = "launch.max_block_items";
/// The `array<i32: x, y, z>` attribute of a kernel whose workgroups run in clusters of this size. The grid is a
/// multiple of it.
pub const CLUSTER_SIZE: &str = "launch.cluster_size";
/// The integer attribute of a kernel that is written for subgroups of so many lanes.
pub const SUBGROUP_SIZE: &str = "launch.subgroup_size";
/// The integer attribute of a kernel that needs so many more bytes of dynamic workgroup memory than the launch asks
/// for, to align their start.
pub const DYNAMIC_PADDING: &str = "launch.dynamic_padding";
/// The attribute of a module that lists a [`SITE`] for each place that throws.
pub const SITES: &str = "launch.sites";
/// The attribute of a module that lists the `printf` formats.
pub const FORMATS: &str = "launch.formats";
/// The integer attribute of a module that allocates: the bytes of device heap to provide.
pub const HEAP_SIZE: &str = "launch.heap_size";
/// The attribute of a kernel that lists its parameters as written: a type or a `#mem.by_value` each.
const PARAMS: &str = "launch.params";

/// `#launch.site<"bounds", "message", loc(...)>`
pub static SITE: ParametricDef = ParametricDef::new(
    "launch.site",
    "A place that throws: the kind of exception, its message and its location.",
    &[ParamDef::bare(ParamKind::Text), ParamDef::bare(ParamKind::Text), ParamDef::bare(ParamKind::Attr)],
);

static FROM: ParametricDef = ParametricDef::new(
    "launch.from",
    "Where the runner finds the value of a kernel's parameter.",
    &[
        ParamDef::bare(ParamKind::Keyword(Part::KEYWORDS)),
        ParamDef::labelled("param", ParamKind::Int),
        ParamDef::labelled("at", ParamKind::Int),
    ],
);

keyword_enum! {
    /// What the runner passes.
    pub enum Part("launch.part", Angled) {
        /// The bytes of the argument from offset `at` on; for a memref, its address.
        Bytes = "bytes",
        /// The size of dimension `at` of a memref.
        Dim = "dim",
        /// The stride of dimension `at` of a memref.
        Stride = "stride",
        /// The offset of a memref.
        Offset = "offset",
        /// The address of the kernel state.
        State = "state",
        /// The address of the program's data.
        Data = "data",
        /// The start of dynamic workgroup memory.
        DynamicWorkgroup = "dynamic_workgroup",
    }
}

/// Where the value of a kernel's parameter comes from.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Source {
    /// What is passed.
    pub part: Part,
    /// The position of the parameter as written, where `part` belongs to one.
    pub param: u32,
    /// The byte offset or dimension.
    pub at: u64,
}

impl Source {
    /// The name of the parameter's attribute.
    pub const KEY: &str = "launch.from";

    /// Something that the runner adds.
    pub fn hidden(part: Part) -> Self {
        Self { part, param: 0, at: 0 }
    }

    /// The source of the parameter of `kernel` at `position`.
    pub fn of(ir: &Body, kernel: Op, position: usize) -> Self {
        let whole = Self { part: Part::Bytes, param: position as u32, at: 0 };
        ir.arg_attr(kernel, position, Self::KEY).and_then(|attr| Self::read(ir, attr)).unwrap_or(whole)
    }

    /// Reads the attribute.
    pub fn read(cx: &Context, attr: Attr) -> Option<Self> {
        let &[part, param, at] = attr.as_dialect(cx, &FROM)? else { return None };
        Some(Self { part: Part::ALL[part.int() as usize], param: param.int() as u32, at: at.int() as u64 })
    }

    /// The attribute.
    pub fn attr(self, cx: &Context) -> Attr {
        Attr::dialect(cx, &FROM, &[self.part as i64, self.param.into(), self.at as i64].map(Param::Int))
    }

    /// A parameter's dictionary `attrs` with this source in it.
    pub fn in_dict(self, cx: &Context, attrs: Option<Attr>) -> Attr {
        Attr::dict_with(cx, attrs, Self::KEY, Some(self.attr(cx)))
    }
}

/// The [`SUBGROUP_SIZE`] of `kernel`.
pub fn subgroup_size(ir: &Body, kernel: Op) -> Option<u32> {
    ir.attr(kernel, SUBGROUP_SIZE)?.as_i64(ir)?.try_into().ok()
}

/// The name that `kernel` has in the source.
pub fn source_name(ir: &Body, kernel: Op) -> &str {
    let renamed = ir.attr(kernel, NAME).and_then(|name| name.as_str(ir));
    renamed.or_else(|| Some(ir.symbol_name(kernel)?.as_str(ir))).unwrap_or_default()
}

/// The parameters of `kernel` as the user wrote them: a type or a `#mem.by_value` each.
pub fn written_params(ir: &Body, kernel: Op) -> Vec<Attr> {
    if let Some(recorded) = ir.attr(kernel, PARAMS).and_then(|list| list.as_array(ir)) {
        return recorded.to_vec();
    }
    let param = |(position, &ty)| {
        ir.arg_attr(kernel, position, ByValue::KEY).unwrap_or_else(|| Attr::of_type(ir, ty))
    };
    ir.signature(kernel).inputs.iter().enumerate().map(param).collect()
}

/// Notes the parameters of `kernel` as they are now, and the source of each, unless that was done.
pub fn record_params(ir: &mut Body, kernel: Op) {
    if ir.attr(kernel, PARAMS).is_some() {
        return;
    }
    ir.set_attr(kernel, PARAMS, Attr::array(ir, &written_params(ir, kernel)));
    let with_source = |(position, attrs)| Some(Source::of(ir, kernel, position).in_dict(ir, attrs));
    let dicts: Vec<_> = ir.arg_dicts(kernel).into_iter().enumerate().map(with_source).collect();
    ir.set_arg_dicts(kernel, &dicts);
}
