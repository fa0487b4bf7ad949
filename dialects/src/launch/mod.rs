//! What a launch needs to know about a kernel, kept on it while passes change its signature.
//!
//! Until a pass says otherwise, a kernel's parameters are those that the user wrote. A pass that
//! splits, drops, retypes or adds one first calls [`record_params`], and then gives each new
//! parameter a [`Source`].

mod facts;
mod host;

pub use facts::*;
pub use host::{PackedVariable, literal_addresses, set_literal_addresses};
use kopt_ir::{Attr, Body, Context, Dialect, Op, Param, ParamDef, ParamKind, ParametricDef};
use serde::{Deserialize, Serialize};

use crate::image::Handle;
use crate::mem::ByValue;

/// The `launch` dialect.
pub static DIALECT: Dialect = Dialect {
    attrs: &[&FROM, &SITE, &host::VARIABLE, &host::ADDRESS],
    ..Dialect::new("launch", "Attributes that tell the runtime how to launch a kernel.", &[])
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
/// The unit attribute of a kernel whose workgroups wait for each other, and so must all run at once.
pub const COOPERATIVE: &str = "launch.cooperative";
/// The attribute of a module that lists a [`SITE`] for each place that throws.
pub const SITES: &str = "launch.sites";
/// The attribute of a module that lists the `printf` formats.
pub const FORMATS: &str = "launch.formats";
/// The integer attribute of a module that allocates: the bytes of device heap to provide.
pub const HEAP_SIZE: &str = "launch.heap_size";
/// The attribute of a kernel that lists its parameters as written: a type, a `#mem.by_value` or a
/// [`Handle`] each.
const PARAMS: &str = "launch.params";

/// `#launch.site<"bounds", "message", loc(...)>`
pub static SITE: ParametricDef = ParametricDef::new(
    "launch.site",
    "A place that throws: the kind of exception, its message and its location.",
    &[ParamDef::bare(ParamKind::Text), ParamDef::bare(ParamKind::Text), ParamDef::bare(ParamKind::Attr)],
);

static FROM: ParametricDef = ParametricDef::new(
    "launch.from",
    "Where the runtime finds the value of a kernel's parameter.",
    &[
        ParamDef::bare(ParamKind::Keyword(SOURCES)),
        ParamDef::labelled("param", ParamKind::Int),
        ParamDef::labelled("at", ParamKind::Int),
    ],
);

/// How text spells each kind of [`Source`].
const SOURCES: &[&str] = &[
    "bytes",
    "dim",
    "stride",
    "offset",
    "state",
    "data",
    "dynamic_workgroup",
    "dynamic_workgroup_size",
    "grid_workspace",
];

/// Where the value of a kernel's parameter comes from. `param` is the position of a parameter as written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields are described with their variants")]
#[non_exhaustive]
pub enum Source {
    /// The bytes of the argument from `offset` on; for a memref, its address.
    Bytes { param: u32, offset: u64 },
    /// The size of dimension `dim` of a memref.
    Dim { param: u32, dim: u32 },
    /// The stride of dimension `dim` of a memref, in elements.
    Stride { param: u32, dim: u32 },
    /// The offset of a memref, in elements.
    Offset { param: u32 },
    /// The address of the kernel state.
    State,
    /// The address of the program's data.
    Data,
    /// The start of dynamic workgroup memory, which the device provides.
    DynamicWorkgroup,
    /// The bytes of dynamic workgroup memory, as an `i32`.
    DynamicWorkgroupSize,
    /// The address of the [grid's workspace](crate::mem::GridWorkspace).
    GridWorkspace,
}

impl Source {
    /// The name of the parameter's attribute.
    pub const KEY: &str = "launch.from";

    /// The source of the parameter of `kernel` at `position`.
    pub fn of(ir: &Body, kernel: Op, position: usize) -> Self {
        let whole = Self::Bytes { param: position as u32, offset: 0 };
        ir.arg_attr(kernel, position, Self::KEY).and_then(|attr| Self::read(ir, attr)).unwrap_or(whole)
    }

    /// The parameter as written that it belongs to, unless the runtime adds it.
    pub fn param(self) -> Option<u32> {
        match self {
            Self::Bytes { param, .. }
            | Self::Dim { param, .. }
            | Self::Stride { param, .. }
            | Self::Offset { param } => Some(param),
            Self::State
            | Self::Data
            | Self::DynamicWorkgroup
            | Self::DynamicWorkgroupSize
            | Self::GridWorkspace => None,
        }
    }

    /// One of each kind, in the order of [`SOURCES`].
    fn each_kind(param: u32, at: u64) -> [Self; SOURCES.len()] {
        let dim = at as u32;
        [
            Self::Bytes { param, offset: at },
            Self::Dim { param, dim },
            Self::Stride { param, dim },
            Self::Offset { param },
            Self::State,
            Self::Data,
            Self::DynamicWorkgroup,
            Self::DynamicWorkgroupSize,
            Self::GridWorkspace,
        ]
    }

    /// Reads the attribute.
    pub fn read(cx: &Context, attr: Attr) -> Option<Self> {
        let &[kind, param, at] = attr.as_dialect(cx, &FROM)? else { return None };
        Some(Self::each_kind(param.int() as u32, at.int() as u64)[kind.int() as usize])
    }

    /// The attribute.
    pub fn attr(self, cx: &Context) -> Attr {
        let param = self.param().unwrap_or(0);
        let at = match self {
            Self::Bytes { offset, .. } => offset,
            Self::Dim { dim, .. } | Self::Stride { dim, .. } => dim.into(),
            _ => 0,
        };
        let kind =
            Self::each_kind(param, at).iter().position(|&other| other == self).expect("a kind of source");
        Attr::dialect(cx, &FROM, &[kind as i64, param.into(), at as i64].map(Param::Int))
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

/// The parameters of `kernel` as the user wrote them: a type, a `#mem.by_value` or a [`Handle`] each.
pub fn written_params(ir: &Body, kernel: Op) -> Vec<Attr> {
    if let Some(recorded) = ir.attr(kernel, PARAMS).and_then(|list| list.as_array(ir)) {
        return recorded.to_vec();
    }
    let param = |(position, &ty)| {
        let stated =
            [ByValue::KEY, Handle::KEY].into_iter().find_map(|key| ir.arg_attr(kernel, position, key));
        stated.unwrap_or_else(|| Attr::of_type(ir, ty))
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
