//! The attributes that say which part of the device runs which dimension of a parallel loop.

use kopt_ir::text::{ParamSyntax, Parser, Printer};
use kopt_ir::{Attr, AttrKind, Context, Param, ParamDef, ParamKind, ParametricDef, Params, Result};

use super::Dim;

/// The parts of a device that the iterations of a loop can be shared out among, the larger ones first.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Unit {
    /// A workgroup.
    Block,
    /// A subgroup.
    Warp,
    /// A work-item of a workgroup.
    Thread,
    /// A work-item of a subgroup.
    Lane,
}

impl Unit {
    /// Every unit, in order.
    pub const ALL: [Self; 4] = [Self::Block, Self::Warp, Self::Thread, Self::Lane];

    /// Whether all the units `inner` that share a loop lie in one of these.
    pub fn contains(self, inner: Self) -> bool {
        self == Self::Block && inner != Self::Block || (self, inner) == (Self::Warp, Self::Lane)
    }
}

/// What runs one dimension of a parallel loop.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Mapping {
    /// Every unit runs all of it.
    Sequential,
    /// The units along an axis: `x`, `y` and `z`, and then `linear_dim_0` and on, into which all units are folded.
    Along(Unit, usize),
}

impl Mapping {
    /// Reads an entry of a loop's `mapping`, unless it asks for more than one of these says.
    pub fn read(cx: &Context, attr: Attr) -> Option<Self> {
        if let Some(&[processor, map, _]) = attr.as_dialect(cx, &LOOP_DIM_MAP) {
            let is_identity = matches!(map.attr().kind(cx), AttrKind::AffineMap(map) if map.is_identity());
            let processor = processor.int() as usize;
            let unit = [Unit::Block, Unit::Thread].get(processor / Dim::ALL.len());
            return is_identity.then(|| {
                unit.map_or(Self::Sequential, |&unit| Self::Along(unit, processor % Dim::ALL.len()))
            });
        }
        let mut units = Unit::ALL.into_iter().zip([&BLOCK, &WARP, &THREAD, &LANE]);
        units.find_map(|(unit, def)| Some(Self::Along(unit, attr.as_dialect(cx, def)?[0].int() as usize)))
    }
}

const AXIS: &[ParamDef] = &[ParamDef::bare(ParamKind::Keyword(&[
    "x",
    "y",
    "z",
    "linear_dim_0",
    "linear_dim_1",
    "linear_dim_2",
    "linear_dim_3",
    "linear_dim_4",
    "linear_dim_5",
    "linear_dim_6",
    "linear_dim_7",
    "linear_dim_8",
    "linear_dim_9",
]))];

pub(super) static BLOCK: ParametricDef =
    ParametricDef::new("gpu.block", "A loop runs across workgroups.", AXIS);
pub(super) static WARPGROUP: ParametricDef =
    ParametricDef::new("gpu.warpgroup", "A loop runs across groups of subgroups.", AXIS);
pub(super) static WARP: ParametricDef = ParametricDef::new("gpu.warp", "A loop runs across subgroups.", AXIS);
pub(super) static THREAD: ParametricDef =
    ParametricDef::new("gpu.thread", "A loop runs across work-items.", AXIS);
pub(super) static LANE: ParametricDef =
    ParametricDef::new("gpu.lane", "A loop runs across the lanes of a subgroup.", AXIS);

pub(crate) static MASK: ParametricDef = ParametricDef::new(
    "gpu.mask",
    "A loop runs only on the units whose bits are set.",
    &[ParamDef::bare(ParamKind::Int)],
);

pub(super) static MEMORY_SPACE: ParametricDef = ParametricDef::new(
    "gpu.memory_space",
    "Data is copied to this memory.",
    &[ParamDef::bare(ParamKind::Keyword(&["global", "workgroup", "private"]))],
);

pub(super) static LOOP_DIM_MAP: ParametricDef = ParametricDef::with_syntax(
    "gpu.loop_dim_map",
    "The id that runs a dimension of `scf.parallel`, a map from that id to the induction variable, and one from the trip count to its bound.",
    ParamSyntax { parse: parse_loop_dim_map, print: print_loop_dim_map },
);

const PARTS: [&str; 3] = ["processor", "map", "bound"];
const PROCESSORS: [&str; 7] =
    ["block_x", "block_y", "block_z", "thread_x", "thread_y", "thread_z", "sequential"];

fn parse_loop_dim_map(p: &mut Parser) -> Result<Params> {
    let loc = p.loc();
    let mut params = [None; PARTS.len()];
    p.list("<", ">", |p| {
        let part = p.keyword_of(&PARTS)?;
        p.expect("=")?;
        params[part] = Some(match part {
            0 => Param::Int(p.keyword_of(&PROCESSORS)? as i64),
            _ => Param::Attr(Attr::new(p.cx(), AttrKind::AffineMap(p.affine_map()?))),
        });
        Ok(())
    })?;
    params
        .into_iter()
        .collect::<Option<_>>()
        .ok_or_else(|| p.error("expected a processor, a map and a bound").at(loc))
}

fn print_loop_dim_map(p: &mut Printer, params: &[Param]) {
    p.list("<", ">", PARTS.into_iter().zip(params), |p, (label, &param)| match param {
        Param::Int(processor) => p.display(format_args!("{label} = {}", PROCESSORS[processor as usize])),
        _ => {
            if let AttrKind::AffineMap(map) = param.attr().kind(p.cx()) {
                p.display(format_args!("{label} = {map}"));
            }
        }
    });
}
