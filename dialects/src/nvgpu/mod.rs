//! NVIDIA's warp-wide instructions on memrefs and vectors, as far as chips before Hopper have them.

use kopt_ir::accept::{Index, MemRef, Vector};
use kopt_ir::props::{Array, Bool, IndexInt};
use kopt_ir::{
    Attr, Body, Dialect, FloatKind, Op, ParametricDef, Result, Type, Value, Verify, constraints,
    keyword_enum, op, ops,
};

use crate::mem::Space;
use crate::memref::{has_dense_rows, shape_of, space_of, type_of};

/// The `nvgpu` dialect.
pub static DIALECT: Dialect = Dialect {
    types: &[&ASYNC_TOKEN],
    enums: &[RcpRounding::DEF],
    ..Dialect::new(
        "nvgpu",
        "NVIDIA's warp-wide instructions before Hopper, as in upstream MLIR.",
        &[ops![
            LdMatrix,
            MmaSync,
            MmaSparseSync,
            DeviceAsyncCopy,
            DeviceAsyncCreateGroup,
            DeviceAsyncWait,
            Rcp
        ]],
    )
};

/// `!nvgpu.device.async.token`
pub static ASYNC_TOKEN: ParametricDef =
    ParametricDef::new("nvgpu.device.async.token", "Stands for copies that have been started.", &[]);

constraints! {
    pub DeviceToken "!nvgpu.device.async.token" = only |cx| Type::dialect(cx, &ASYNC_TOKEN, &[]);
    pub SparseMetadata "vector<2xi16>" = only |cx| Type::vector(cx, 2, Type::I16);
    pub Registers "a 2 dimensional vector" = |cx, ty| ty.as_vector(cx).is_some_and(|it| it.shape.len() == 2 && it.scalable == 0);
}

fn verify_indexed(ir: &Body, op: Op, memref: Value, indices: &[Value], is_shared: bool) -> Result<()> {
    let rank = shape_of(ir, memref).len();
    if is_shared && space_of(ir, type_of(ir, memref)) != Some(Space::Workgroup) {
        Err(ir.error(op, "needs a memref in the memory space 3 or #gpu.address_space<workgroup>"))
    } else if indices.len() != rank {
        Err(ir.error(op, format!("expected {rank} indices, got {}", indices.len())))
    } else {
        Ok(())
    }
}

/// The number of rows of a vector of registers, the number of elements in each, and their type.
fn registers(ir: &Body, value: Value) -> (i64, i64, Type) {
    let vector = ir.ty(value).as_vector(ir).expect("a verified vector");
    (vector.shape[0], vector.shape[1], vector.element)
}

/// Loads tiles of 8 rows of 16 bytes. Each lane names one row, and gets 4 bytes of each tile.
#[op("nvgpu.ldmatrix")]
#[format("$memref `[` $indices `]` attr-dict `:` type($memref) `->` type($result)")]
#[traits(CONVERGENT)]
#[implements(Verify)]
pub struct LdMatrix {
    #[effects(read)]
    memref: Operand<MemRef>,
    indices: Operands<Index>,
    transpose: Property<Bool>,
    #[name("numTiles")]
    tiles: Property<u32>,
    result: Output<Registers>,
}

impl Verify for LdMatrix {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_indexed(ir, *self, self.memref(ir), self.indices(ir), true)?;
        let (rows, columns, element) = registers(ir, self.result(ir));
        let problem = match element.scalar_width().map(i64::from) {
            _ if element != type_of(ir, self.memref(ir)).element => "needs the element type of its memref",
            None | Some(33..) => "works for elements of 32 bits or fewer",
            Some(width) if self.transpose(ir) && width != 16 => "transposes only elements of 16 bits",
            Some(width) if columns.checked_mul(width) != Some(32) => {
                "needs 32 bits in each row of its result"
            }
            _ if rows != self.tiles(ir).into() => "needs a row of its result for each of 'numTiles'",
            _ => return Ok(()),
        };
        Err(ir.error(self, problem))
    }
}

/// `c + a * b`, where each lane holds the elements that PTX's `mma.sync` gives it, one register to a row.
#[op("nvgpu.mma.sync")]
#[format(
    "`(` $a `,` $b `,` $c `)` attr-dict `:` `(` type($a) `,` type($b) `,` type($c) `)` `->` type($result)"
)]
#[traits(NO_EFFECT, CONVERGENT)]
#[implements(Verify)]
pub struct MmaSync {
    a: Operand<Registers>,
    b: Operand<Registers>,
    c: Operand<Registers>,
    #[name("mmaShape")]
    shape: Property<Array>,
    /// Whether `f32` factors may be taken as `tf32`.
    #[name("tf32Enabled")]
    allows_tf32: Property<bool>,
    #[same_type(c)]
    result: Output<Registers>,
}

/// As `nvgpu.mma.sync`, with half of the elements of `a` zero and left out. `metadata` says which.
#[op("nvgpu.mma.sp.sync")]
#[format(
    "`(` $a `,` $b `,` $c `)` `metadata` `(` $metadata `)` attr-dict `:` `(` type($a) `,` type($b) `,` type($c) `)` `->` type($result)"
)]
#[traits(NO_EFFECT, CONVERGENT)]
#[implements(Verify)]
pub struct MmaSparseSync {
    a: Operand<Registers>,
    b: Operand<Registers>,
    c: Operand<Registers>,
    metadata: Operand<SparseMetadata>,
    #[name("mmaShape")]
    shape: Property<Array>,
    /// Which lanes give the metadata.
    #[name("sparsitySelector")]
    selector: Property<Option<u32>>,
    #[name("tf32Enabled")]
    allows_tf32: Property<bool>,
    #[same_type(c)]
    result: Output<Registers>,
}

/// The sizes `m`, `n` and `k` in an `mmaShape`.
pub fn mma_shape(ir: &Body, sizes: &[Attr]) -> Option<[i64; 3]> {
    let size = |size: &Attr| size.as_i64(ir).filter(|size| (1..=1 << 16).contains(size));
    sizes.iter().map(size).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// `a` holds one in `sparsity` of its matrix's elements.
fn verify_product(ir: &Body, op: Op, shape: &[Attr], allows_tf32: bool, sparsity: i64) -> Result<()> {
    let [m, n, k] =
        mma_shape(ir, shape).ok_or_else(|| ir.error(op, "mmaShape must have exactly 3 positive sizes"))?;
    let [a, b, c] = [0, 1, 2].map(|position| registers(ir, ir.operands(op)[position]));
    let is_fp8 = matches!(a.2.float_kind().map(FloatKind::keyword), Some("f8E4M3FN" | "f8E5M2"));
    let per_register = match a.2 {
        Type::F64 if sparsity == 1 => 1,
        ty if is_fp8 || [Type::F32, Type::F16, Type::BF16, Type::I8, Type::int(4)].contains(&ty) => {
            32 / i64::from(ty.scalar_width().expect("a number"))
        }
        _ => {
            return Err(ir.error(op, "multiplies i4, i8, floats of 8 bits, f16, bf16, f32 or, if dense, f64"));
        }
    };
    if allows_tf32 && a.2 != Type::F32 {
        return Err(ir.error(op, "expected tf32 tensor cores only for F32 operands"));
    }
    let wanted =
        [("A", a, m * k / sparsity, per_register), ("B", b, k * n, per_register), ("C", c, m * n, 2)];
    for (name, (rows, columns, _), elements, per_row) in wanted {
        if columns != per_row || rows.checked_mul(32 * columns) != Some(elements) {
            let rows = elements / (32 * per_row);
            return Err(ir.error(op, format!("expected matrix {name} to be shaped ({rows} x {per_row})")));
        }
    }
    if a.2 != b.2 {
        return Err(ir.error(op, "needs the same element type in matrix A and matrix B"));
    }
    Ok(())
}

impl Verify for MmaSync {
    fn verify(self, ir: &Body) -> Result<()> {
        verify_product(ir, *self, self.shape(ir), self.allows_tf32(ir), 1)
    }
}

impl Verify for MmaSparseSync {
    fn verify(self, ir: &Body) -> Result<()> {
        if self.selector(ir) > Some(1) {
            return Err(ir.error(self, "sparsity selector should be 0 or 1"));
        }
        verify_product(ir, *self, self.shape(ir), self.allows_tf32(ir), 2)
    }
}

/// Starts to copy `dstElements` elements to workgroup memory. Those after the first `available` become zero.
#[op("nvgpu.device_async_copy")]
#[format(
    "$src `[` $src_indices `]` `,` $dst `[` $dst_indices `]` `,` $count (`,` $available^)? attr-dict `:` type($src) `to` type($dst)"
)]
#[implements(Verify)]
pub struct DeviceAsyncCopy {
    #[effects(write)]
    dst: Operand<MemRef>,
    dst_indices: Operands<Index>,
    #[effects(read)]
    src: Operand<MemRef>,
    src_indices: Operands<Index>,
    available: OptionalOperand<Index>,
    #[name("dstElements")]
    count: Property<IndexInt>,
    #[name("bypassL1")]
    bypasses_l1: Property<bool>,
    #[fixed]
    token: Output<DeviceToken>,
}

impl DeviceAsyncCopy {
    /// How many bytes it writes, unless its elements are no numbers.
    pub fn bytes(self, ir: &Body) -> Option<i64> {
        Some(self.count(ir).checked_mul(type_of(ir, self.dst(ir)).element.scalar_width()?.into())? / 8)
    }
}

impl Verify for DeviceAsyncCopy {
    fn verify(self, ir: &Body) -> Result<()> {
        let [dst, src] = [self.dst(ir), self.src(ir)];
        verify_indexed(ir, *self, dst, self.dst_indices(ir), true)?;
        verify_indexed(ir, *self, src, self.src_indices(ir), false)?;
        let problem = match self.bytes(ir) {
            _ if !has_dense_rows(ir, dst) || !has_dense_rows(ir, src) => {
                "needs memrefs whose most minor dim has unit stride"
            }
            _ if type_of(ir, dst).element != type_of(ir, src).element => {
                "source and destination must have the same element type"
            }
            Some(4 | 8) if self.bypasses_l1(ir) => "copies 16 bytes if it has 'bypassL1'",
            Some(4 | 8 | 16) => return Ok(()),
            _ => "copies 4, 8 or 16 bytes",
        };
        Err(ir.error(self, problem))
    }
}

/// Makes a group of the copies that the work-item has started since the last one.
#[op("nvgpu.device_async_create_group")]
#[format("$copies attr-dict")]
pub struct DeviceAsyncCreateGroup {
    copies: Operands<DeviceToken>,
    #[fixed]
    token: Output<DeviceToken>,
}

/// Waits for all groups of copies but the last `numGroups`.
#[op("nvgpu.device_async_wait")]
#[format("$token attr-dict")]
pub struct DeviceAsyncWait {
    token: Operand<DeviceToken>,
    #[name("numGroups")]
    pending: Property<Option<u32>>,
}

keyword_enum! {
    /// How `nvgpu.rcp` rounds.
    pub enum RcpRounding("nvgpu.rcp_rounding_mode", Spaced) { Approx = "approx", Rn = "rn", Rz = "rz", Rm = "rm", Rp = "rp" }
}

/// The reciprocal of each element of a vector of `f32`.
#[op("nvgpu.rcp")]
#[format("$input `{` `rounding` `=` $rounding (`,` `ftz` $ftz^)? `}` attr-dict `:` type($result)")]
#[traits(PURE)]
#[implements(Verify)]
pub struct Rcp {
    #[same_type(result)]
    input: Operand<Vector>,
    rounding: Property<RcpRounding>,
    ftz: Property<bool>,
    result: Output<Vector>,
}

impl Verify for Rcp {
    fn verify(self, ir: &Body) -> Result<()> {
        if self.rounding(ir) != RcpRounding::Approx
            || !self.ftz(ir)
            || ir.ty(self.input(ir)).scalar(ir) != Type::F32
        {
            return Err(ir.error(self, "takes only a vector of f32, with 'rounding = approx' and 'ftz'"));
        }
        Ok(())
    }
}
