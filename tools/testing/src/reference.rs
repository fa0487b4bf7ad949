//! A random kernel as a program for `lli`, so that LLVM alone says what its result is.
//!
//! The interpreter and the folder could share a mistake; this shares nothing with kopt.

use crate::Case;
use crate::case::{TABLE_WORDS, WORDS_PER_ITEM};

impl Case {
    /// For a kernel in LLVM text: a program that runs the launch with a thread for each work-item, and writes the bytes of `out` and
    /// then of `counters` to standard output.
    pub fn reference_text(&self) -> String {
        let definitions = self.definitions.replace("ptx_kernel ", "").replace("@llvm.nvvm.", "@reference.");
        let table = |words: [u64; TABLE_WORDS]| words.map(|word| format!("i64 {}", word as i64)).join(", ");
        let (grid, block, input, by_value) = (self.grid, self.block, table(self.input), table(self.by_value));
        let words = (grid * block) as usize * WORDS_PER_ITEM;
        format!(
            "{definitions}\n\
             @grid = constant i32 {grid}\n\
             @block = constant i32 {block}\n\
             @in = addrspace(1) global [{TABLE_WORDS} x i64] [{input}]\n\
             @table = global [{TABLE_WORDS} x i64] [{by_value}]\n\
             @out = addrspace(1) global [{} x i64] zeroinitializer\n\
             @out_words = constant i64 {words}\n\n{}",
            words + TABLE_WORDS,
            include_str!("reference.ll")
        )
    }
}
