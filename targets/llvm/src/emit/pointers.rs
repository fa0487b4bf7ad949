//! Pointers in registers, and the form that they have in memory and as numbers.

use kopt_dialects::mem::Space;
use kopt_ir::Value;

use super::Function;
use super::types::pointer_type;

impl Function<'_> {
    /// LLVM's address space of `pointer`.
    pub fn address_space(&self, pointer: Value) -> u32 {
        Space::of(self.ir(), pointer).map_or(0, |space| self.isa().address_space(space))
    }

    pub(crate) fn stored_address_space(&self, pointer: Value) -> u32 {
        Space::of(self.ir(), pointer).map_or(0, |space| self.isa().stored_address_space(space))
    }

    /// The type that `value` has in memory.
    pub fn stored_type(&self, value: Value) -> String {
        match Space::of(self.ir(), value) {
            Some(_) => pointer_type(self.stored_address_space(value)),
            None => self.ty(value),
        }
    }

    /// `value` as it is stored, with its type.
    pub fn stored(&mut self, value: Value) -> String {
        let text = self.value(value).to_owned();
        let stored = self.convert(text, self.address_space(value), self.stored_address_space(value));
        format!("{} {stored}", self.stored_type(value))
    }

    /// Makes `value` what `instruction` gives in stored form.
    pub fn define_stored(&mut self, value: Value, instruction: String) {
        let stored = self.compute(instruction);
        let loaded = self.convert(stored, self.stored_address_space(value), self.address_space(value));
        self.set(value, loaded);
    }

    /// `pointer`, seen from another address space. Back ends convert only to and from generic pointers.
    pub fn convert(&mut self, mut pointer: String, from: u32, to: u32) -> String {
        if from == to {
            return pointer;
        }
        for (from, to) in [(from, 0), (0, to)].into_iter().filter(|(from, to)| from != to) {
            let [from, to] = [from, to].map(pointer_type);
            pointer = self.compute(format_args!("addrspacecast {from} {pointer} to {to}"));
        }
        pointer
    }
}
