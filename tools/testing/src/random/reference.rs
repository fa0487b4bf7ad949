//! A random kernel as a program for `lli`, so that LLVM alone says what its result is.
//!
//! The interpreter and the folder could share a mistake; this shares nothing with kopt.

use crate::case::{Case, MAX_INT_BITS, TABLE_WORDS, WORDS_PER_ITEM};

impl Case {
    /// For a kernel in LLVM text: a program that runs the launch with a thread for each work-item, and writes
    /// the bytes of `out` and then of `counters` to standard output.
    pub(crate) fn reference_text(&self) -> String {
        let definitions = self.definitions.replace("ptx_kernel ", "").replace("@llvm.nvvm.", "@reference.");
        let definitions = spell_wide_funnel_shifts(definitions);
        let table = |words: [u64; TABLE_WORDS]| words.map(|word| format!("i64 {}", word as i64)).join(", ");
        let grid = self.grid;
        let block = self.block;
        let input = table(self.input);
        let by_value = table(self.by_value);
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

/// LLVM 22's x86 back end aborts on a funnel shift of more than 128 bits by a variable amount, so each becomes
/// a call of its definition.
fn spell_wide_funnel_shifts(mut text: String) -> String {
    for bits in 129..=MAX_INT_BITS {
        for (name, shift, position) in [("fshl", "shl", bits), ("fshr", "lshr", 0)] {
            let ty = format!("i{bits}");
            let wide = format!("i{}", 2 * bits);
            let call = format!("@llvm.{name}({ty} ");
            let function = format!("@reference.{name}.{ty}");
            if text.contains(&call) {
                text = text.replace(&call, &format!("{function}({ty} "));
                text += &format!(
                    "define {ty} {function}({ty} %a, {ty} %b, {ty} %c) {{
                       %wide.a = zext {ty} %a to {wide}
                       %high = shl {wide} %wide.a, {bits}
                       %low = zext {ty} %b to {wide}
                       %both = or {wide} %high, %low
                       %rest = urem {ty} %c, {bits}
                       %amount = zext {ty} %rest to {wide}
                       %shifted = {shift} {wide} %both, %amount
                       %half = lshr {wide} %shifted, {position}
                       %result = trunc {wide} %half to {ty}
                       ret {ty} %result
                     }}\n"
                );
            }
        }
    }
    text
}
