//! The names of NVIDIA's matrix intrinsics. The ops of `gpu`, `nvgpu` and `nvvm` all become these.
//!
//! Types, layouts and matrices are spelt as PTX spells them: `f16`, `row`, `a`.

/// What the name of each starts with.
pub const PREFIX: &str = "llvm.nvvm.";

/// The sizes `m`, `n` and `k` of a product of `m` by `k` and `k` by `n` elements.
pub type Shape = [i64; 3];

fn geometry([m, n, k]: Shape) -> String {
    format!("m{m}n{n}k{k}")
}

/// The load of the fragment `a`, `b` or `c`, or the store of `d`, through a pointer of this address space.
pub fn wmma_access(shape: Shape, matrix: &str, layout: &str, element: &str, space: u32) -> String {
    let verb = if matrix == "d" { "store" } else { "load" };
    format!("{PREFIX}wmma.{}.{verb}.{matrix}.{layout}.stride.{element}.p{space}", geometry(shape))
}

/// A multiplication of matrices.
#[derive(Clone, Copy, Debug)]
pub struct Product<'a> {
    /// Its sizes.
    pub shape: Shape,
    /// Of A and of B.
    pub layouts: [&'a str; 2],
    /// The elements of A and of B.
    pub factors: [&'a str; 2],
    /// The elements of the result and of the addend.
    pub sums: [&'a str; 2],
    /// Whether a sum of integers saturates.
    pub saturates: bool,
}

impl Product<'_> {
    /// As `wmma.mma`.
    pub fn wmma(&self) -> String {
        format!("{PREFIX}wmma.{}.mma.{}", geometry(self.shape), self.modifiers())
    }

    /// As `mma.sync`, or with a sparse A as `mma.sp`.
    pub fn mma(&self, is_sparse: bool) -> String {
        format!(
            "{PREFIX}mma.{}{}.{}",
            if is_sparse { "sp." } else { "" },
            geometry(self.shape),
            self.modifiers()
        )
    }

    /// A name has only the types that the others do not imply.
    fn modifiers(&self) -> String {
        let Self { factors: [a, b], sums: [d, c], .. } = *self;
        let types: &[&str] = match a {
            "f16" => &[d, c],
            "e4m3" | "e5m2" => &[d, a, b, c],
            _ if a != b => &[a, b],
            _ => &[a],
        };
        [&self.layouts[..], self.saturates.then_some("satfinite").as_slice(), types].concat().join(".")
    }
}

/// `ldmatrix` or `stmatrix`, as `verb` says, of `count` tiles of 8 by 8 elements of 16 bits.
pub fn tile_access(verb: &str, count: i64, is_transposed: bool) -> String {
    format!("{PREFIX}{verb}.sync.aligned.m8n8.x{count}{}.b16.p3", if is_transposed { ".trans" } else { "" })
}

/// `cp.async` of so many `bytes` with the cache operator `ca` or `cg`. If `is_partial`, an operand counts those to read.
pub fn async_copy(cache: &str, bytes: i64, is_partial: bool) -> String {
    format!("{PREFIX}cp.async.{cache}.shared.global.{bytes}{}", if is_partial { ".s" } else { "" })
}
