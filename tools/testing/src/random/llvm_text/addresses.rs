//! Addresses of globals and functions that one launch leaves in a buffer for the next.
//!
//! The kernel `prepare` stores them in the last words of each work-item's output. The kernel `random` takes them
//! out again, since their bits differ between devices.

use std::fmt::Write;

use super::Generator;
use super::memory::{Pointer, REGION_BYTES};
use super::values::{Type, Value};
use crate::case::{MAX_BLOCK, MAX_GRID, WORDS_PER_ITEM};
use crate::writer::{Dice, emit, named, typed};

impl Generator {
    /// Writes the kernel `prepare`, which does nothing in a case that keeps no addresses.
    pub(super) fn prepare(&mut self) {
        if self.keeps_addresses {
            self.store_addresses();
        }
        emit!(self, "ret void");
        self.finish_function("ptx_kernel void @prepare(ptr addrspace(1) %out)");
    }

    fn store_addresses(&mut self) {
        let row = format!("[{REGION_BYTES} x i8]");
        let rows = MAX_GRID * MAX_BLOCK;
        _ = writeln!(
            self.module,
            "@kept = internal addrspace(1) global [{rows} x {row}] zeroinitializer, align 8"
        );
        for (name, op) in [("even", "xor"), ("odd", "mul")] {
            let constant = 3 + self.below(1000);
            _ = writeln!(
                self.module,
                "define internal i64 @{name}(i64 %x) {{\n  %y = {op} i64 %x, {constant}\n  ret i64 %y\n}}"
            );
        }
        self.read_ids();
        let own = Pointer::writable(&named!(self, "getelementptr {row}, ptr addrspace(1) @kept, i32 %id"), 1);
        let byte = named!(self, "trunc i32 %id to i8");
        emit!(self, "call void @llvm.memset({own}, i8 {byte}, i64 {REGION_BYTES}, i1 false)");
        let is_odd = named!(self, "trunc i32 %id to i1");
        let function = named!(self, "select i1 {is_odd}, ptr @odd, ptr @even");
        let addresses =
            [own.to_string(), "ptr addrspace(1) @constants".to_owned(), format!("ptr {function}")];
        for (address, place) in addresses.iter().zip(self.places()) {
            emit!(self, "store {address}, {place}, align 8");
        }
    }

    /// Uses what `prepare` stored: compares it, calls it, and leaves it to later statements.
    pub(super) fn take_addresses(&mut self) {
        let places = self.places();
        let own = named!(self, "load ptr addrspace(1), {}, align 8", places[0]);
        let constants = named!(self, "load ptr addrspace(1), {}, align 8", places[1]);
        let function = named!(self, "load ptr, {}, align 8", places[2]);
        for place in &places {
            emit!(self, "store i64 0, {place}, align 8");
        }
        let named_own = named!(self, "getelementptr [{REGION_BYTES} x i8], ptr addrspace(1) @kept, i32 %id");
        let pairs = [
            format!("ptr addrspace(1) {own}, {named_own}"),
            format!("ptr addrspace(1) {constants}, @constants"),
            format!("ptr {function}, @odd"),
        ];
        for pair in pairs {
            let is_same = typed!(self, Type::I1, "icmp eq {pair}");
            self.keep(is_same);
        }
        let argument = self.operand(Type::I64);
        let result = typed!(self, Type::I64, "call i64 {function}({argument})");
        self.keep(result);
        let regions = [own, named_own].map(|name| Pointer::writable(&name, 1));
        self.scope.pointers.extend(regions.into_iter().chain([Pointer::read_only(&constants, 1)]));
    }

    /// Where the work-item's three addresses are kept.
    fn places(&mut self) -> [Pointer; 3] {
        [1, 2, 3].map(|from_end| {
            let word = WORDS_PER_ITEM - from_end;
            let place = named!(
                self,
                "getelementptr [{WORDS_PER_ITEM} x i64], ptr addrspace(1) %out, i32 %id, i32 {word}"
            );
            Pointer::writable(&place, 1)
        })
    }
}
