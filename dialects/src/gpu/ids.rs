//! Where a work-item is in its launch.

use kopt_ir::accept::Index;
use kopt_ir::props::IndexInt;
use kopt_ir::text::{Hints, NameHints};
use kopt_ir::{Body, Builder, Op, OpState, PropertyValue, Type, Value, keyword_enum, op};

use crate::family::family;

keyword_enum! {
    /// A dimension of the grid.
    pub enum Dim("gpu.dim", Spaced) { X = "x", Y = "y", Z = "z" }
}

family! {
    /// The ids and sizes that have a dimension.
    pub enum GridId { ThreadId, BlockId, BlockDim, GridDim, GlobalId }
}

impl GridId {
    /// Which id `op` reads, and in which dimension.
    pub fn of(ir: &Body, op: Op) -> Option<(Self, Dim)> {
        Some((ir.family(op)?, Dim::unpack(ir, ir.properties(op)[0])))
    }

    /// Makes this op.
    pub fn build(self, b: &mut Builder, dim: Dim) -> Value {
        let state = OpState::new(self.def(), b.loc);
        let op = b.build(OpState { results: &[Type::INDEX], properties: &[Dim::pack(b, dim)], ..state });
        b.result(op)
    }
}

macro_rules! grid_ids {
    ($family:ident $($(#[$meta:meta])* $op:ident $name:literal;)*) => {$(
        #[op($name)]
        $(#[$meta])*
        #[format("$dimension (`upper_bound` $upper_bound^)? attr-dict")]
        #[traits(PURE)]
        #[family($family::$op)]
        #[implements(NameHints)]
        pub struct $op {
            dimension: Property<Dim>,
            #[default]
            upper_bound: Property<Option<IndexInt>>,
            #[fixed]
            result: Output<Index>,
        }

        impl NameHints for $op {
            fn name_hints(&self, ir: &Body, hints: &mut Hints) {
                hints.name(self.result(ir), format_args!("{}_{}", &$name["gpu.".len()..], self.dimension(ir).keyword()));
            }
        }
    )*};
}

grid_ids! {
    GridId
    /** The work-item's position in its workgroup. */ ThreadId "gpu.thread_id";
    /** The workgroup's position in the grid. */ BlockId "gpu.block_id";
    /** The size of a workgroup. */ BlockDim "gpu.block_dim";
    /** The number of workgroups. */ GridDim "gpu.grid_dim";
    /** `block_id * block_dim + thread_id` */ GlobalId "gpu.global_id";
}

family! {
    /// The ids and sizes of clusters of workgroups. In a launch by kopt, each workgroup is a cluster.
    pub enum ClusterId { ClusterIndex, ClusterDim, ClusterBlockId, ClusterDimBlocks }
}

grid_ids! {
    ClusterId
    /** The cluster's position in the grid. */ ClusterIndex "gpu.cluster_id";
    /** The number of clusters. */ ClusterDim "gpu.cluster_dim";
    /** The workgroup's position in its cluster. */ ClusterBlockId "gpu.cluster_block_id";
    /** The number of workgroups in a cluster. */ ClusterDimBlocks "gpu.cluster_dim_blocks";
}

family! {
    /// The ids and sizes of subgroups, which take a workgroup's work-items in order, x first.
    pub enum SubgroupId { LaneId, SubgroupIndex, SubgroupSize, NumSubgroups }
}

macro_rules! subgroup_ids {
    ($($(#[$meta:meta])* $op:ident $name:literal $format:literal;)*) => {$(
        #[op($name)]
        $(#[$meta])*
        #[format($format)]
        #[traits(PURE)]
        #[family(SubgroupId::$op)]
        pub struct $op {
            #[default]
            upper_bound: Property<Option<IndexInt>>,
            #[fixed]
            result: Output<Index>,
        }
    )*};
}

subgroup_ids! {
    /// The work-item's position in its subgroup.
    LaneId "gpu.lane_id" "(`upper_bound` $upper_bound^)? attr-dict";
    /// The subgroup's position in its workgroup.
    SubgroupIndex "gpu.subgroup_id" "(`upper_bound` $upper_bound^)? attr-dict `:` type($result)";
    /// The number of lanes in a full subgroup.
    SubgroupSize "gpu.subgroup_size" "(`upper_bound` $upper_bound^)? attr-dict `:` type($result)";
    /// The number of subgroups in a workgroup.
    NumSubgroups "gpu.num_subgroups" "(`upper_bound` $upper_bound^)? attr-dict `:` type($result)";
}
