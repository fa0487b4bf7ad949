//! Memory that has a name.

use kopt_ir::accept::{I32, I64};
use kopt_ir::props::{Array, Bytes, SymbolName};
use kopt_ir::{
    Attr, Body, Builder, Context, Ident, Param, ParamDef, ParamKind, ParametricDef, Result, Scope, Value,
    Verify, VerifySymbols, op,
};

use super::{Space, WorkgroupPtr};

/// `#mem.relocation<at = 8, @target, addend = 0, generic>`
pub static RELOCATION: ParametricDef = ParametricDef::new(
    "mem.relocation",
    "Says that 8 bytes of a global hold the address of a symbol plus a number, as a pointer of some space.",
    &[
        ParamDef::labelled("at", ParamKind::Int),
        ParamDef::bare(ParamKind::Attr),
        ParamDef::labelled("addend", ParamKind::Int),
        ParamDef::bare(ParamKind::Keyword(Space::KEYWORDS)),
    ],
);

/// A pointer among the initial bytes of a global.
#[derive(Clone, std::marker::Copy, PartialEq, Eq, Debug)]
pub struct Relocation {
    /// Where the pointer is.
    pub at: u64,
    /// The global or function that it points into.
    pub target: Ident,
    /// How far into it.
    pub addend: i64,
    /// The space of the pointer's type.
    pub space: Space,
}

impl Relocation {
    /// The attribute.
    pub fn attr(self, cx: &Context) -> Attr {
        let target = Param::Attr(Attr::symbol(cx, self.target));
        let params =
            [Param::Int(self.at as i64), target, Param::Int(self.addend), Param::Int(self.space as i64)];
        Attr::dialect(cx, &RELOCATION, &params)
    }

    /// Reads the attribute.
    pub fn of(cx: &Context, attr: Attr) -> Option<Self> {
        let &[at, target, addend, space] = attr.as_dialect(cx, &RELOCATION)? else { return None };
        let target = *target.attr().as_symbol(cx)?.first()?;
        let space = Space::ALL[space.int() as usize];
        Some(Self { at: at.int() as u64, target, addend: addend.int(), space })
    }
}

/// A named piece of memory. One in global space keeps its contents from launch to launch; one in
/// workgroup space is uninitialized for each workgroup; one in private space starts anew for each work-item.
///
/// ```mlir
/// mem.global @table constant 8 align 4 readonly = "\01\00\00\00\02"
/// ```
#[op("mem.global")]
#[format(
    "$sym_name $space $size `align` $align (`readonly` $read_only^)? (`external` $external^)? (`exported` $exported^)? (`=` $bytes^)? attr-dict"
)]
#[traits(SYMBOL, NO_EFFECT)]
#[implements(Verify, VerifySymbols)]
pub struct Global {
    sym_name: Property<SymbolName>,
    space: Property<Space>,
    size: Property<u64>,
    align: Property<u64>,
    /// The first of its initial bytes; the rest are zero.
    #[default]
    bytes: Property<Option<Bytes>>,
    /// A `#mem.relocation` for each pointer among them.
    #[default]
    relocations: Property<Option<Array>>,
    /// Whether it is never written.
    #[default]
    read_only: Property<bool>,
    /// Whether it is only declared here.
    #[default]
    external: Property<bool>,
    /// Whether the host may read and write it by name between launches. Its initial bytes then hold only until
    /// it does, in constant space too.
    #[default]
    exported: Property<bool>,
    #[default]
    sym_visibility: Property<Option<Ident>>,
}

impl Global {
    /// The pointers among its initial bytes.
    pub fn pointers(self, ir: &Body) -> Vec<Relocation> {
        self.relocations(ir).unwrap_or_default().iter().filter_map(|&attr| Relocation::of(ir, attr)).collect()
    }
}

impl Verify for Global {
    fn verify(self, ir: &Body) -> Result<()> {
        let size = self.size(ir);
        let bytes = self.bytes(ir).unwrap_or_default();
        let pointers = self.pointers(ir);
        let problem = match self.space(ir) {
            Space::Generic | Space::Param => "must be in global, workgroup, private or constant space",
            Space::Workgroup | Space::Private if self.exported(ir) => {
                "cannot be exported, as only a launch has its memory"
            }
            _ if self.exported(ir) && self.read_only(ir) => "cannot be read-only, as the host may write it",
            _ if bytes.len() as u64 > size => "has more initial bytes than its size",
            _ if pointers.len() != self.relocations(ir).unwrap_or_default().len() => {
                "must list only '#mem.relocation's"
            }
            _ if pointers.iter().any(|pointer| pointer.at.saturating_add(8) > size) => {
                "has a relocation past its end"
            }
            space if (space == Space::Workgroup || self.external(ir)) && bytes.len() + pointers.len() > 0 => {
                "cannot have contents, as it is external or in workgroup space"
            }
            _ => return super::access::verify_alignment(ir, *self, self.align(ir)),
        };
        Err(ir.error(self, problem))
    }
}

impl VerifySymbols for Global {
    fn verify_symbols(&self, ir: &Body, scope: &Scope) -> Result<()> {
        match self.pointers(ir).into_iter().find(|pointer| scope.lookup(&[pointer.target]).is_none()) {
            Some(pointer) => {
                Err(ir.error(*self, format!("points at '{}', which is no symbol", pointer.target.as_str(ir))))
            }
            None => Ok(()),
        }
    }
}

/// The start of the workgroup memory whose size the launch chooses. It is a multiple of 16, and of `align`.
#[op("mem.dynamic_workgroup")]
#[format("(`align` $align^)? attr-dict")]
#[traits(PURE)]
#[implements(Verify)]
pub struct DynamicWorkgroup {
    #[default]
    align: Property<Option<u64>>,
    #[fixed]
    result: Output<WorkgroupPtr>,
}

impl DynamicWorkgroup {
    /// The alignment that the start has unasked.
    pub const LEAST_ALIGN: u64 = 16;

    /// The start, where it must be a multiple of `align`.
    pub fn aligned(b: &mut Builder, align: u64) -> Value {
        let op = Self::create(b);
        op.set_align(b, (align > Self::LEAST_ALIGN).then_some(align));
        op.result(b)
    }

    /// The alignment that all of these ops in the function `ir` ask for, since they give one address.
    pub fn alignment_in(ir: &Body) -> u64 {
        let asked = ir.walk().filter_map(|op| ir.cast::<Self>(op)?.align(ir));
        asked.fold(Self::LEAST_ALIGN, u64::max)
    }
}

impl Verify for DynamicWorkgroup {
    fn verify(self, ir: &Body) -> Result<()> {
        self.align(ir).map_or(Ok(()), |align| super::access::verify_alignment(ir, *self, align))
    }
}

/// How many bytes the launch has chosen for `mem.dynamic_workgroup`.
#[op("mem.dynamic_workgroup_size")]
#[format("attr-dict")]
#[traits(PURE)]
pub struct DynamicWorkgroupSize {
    #[fixed]
    result: Output<I32>,
}

/// The address of 8 bytes that are zero when the launch starts, for a barrier of the whole grid. A kernel that uses
/// them is launched only if the device can run all of its workgroups at once.
#[op("mem.grid_workspace")]
#[format("attr-dict")]
#[traits(PURE)]
pub struct GridWorkspace {
    #[fixed]
    result: Output<I64>,
}

impl GridWorkspace {
    /// In bytes.
    pub const SIZE: u64 = 8;
}
