//! Addresses in PTX's constant and local state spaces, for inline assembly.
//!
//! `ld.const` takes an offset into the constant window. Our constant and private pointers are generic addresses on
//! `cuda`, which no code but assembly can tell. So where assembly names the state space, the numbers that stand for
//! its pointers are converted.

use kopt_dialects::mem::{self, Space};
use kopt_dialects::target::{self, Arch};
use kopt_ir::{Builder, Type, Value};

use super::function::Function;
use super::module::Importer;
use super::source::{Module, Ty, Val};

const STATE_SPACES: [(Space, &str); 2] = [(Space::Constant, ".const"), (Space::Private, ".local")];

impl<V: Val> Importer<'_, V> {
    /// The state space of the pointer type `ty`, if some inline assembly of the module names it.
    fn window(&self, ty: V::Ty) -> Option<&'static str> {
        if self.types.arch != Arch::Cuda {
            return None;
        }
        let space = self.types.pointer_space(ty.address_space()?);
        let &(_, name) = STATE_SPACES.iter().find(|&&(windowed, _)| windowed == space)?;
        self.named_windows.get_or_init(|| self.find_named_windows()).contains(&name).then_some(name)
    }

    fn find_named_windows(&self) -> Vec<&'static str> {
        let texts = self.module.assembly_texts();
        let names = STATE_SPACES.into_iter().map(|(_, name)| name);
        names.filter(|name| texts.iter().any(|text| text.contains(name))).collect()
    }
}

impl<V: Val> Function<'_, '_, V> {
    /// The number that the source has for `pointer`, of its type `ty`.
    pub(super) fn pointer_to_int(&mut self, pointer: Value, ty: V::Ty) -> Value {
        let address = mem::ToInt::build(&mut self.b, pointer);
        self.module.window(ty).map_or(address, |name| convert(&mut self.b, &format!(".to{name}"), address))
    }

    /// Undoes [`pointer_to_int`](Self::pointer_to_int).
    pub(super) fn int_to_pointer(&mut self, number: Value, ty: V::Ty, result: Type) -> Value {
        let address = self.module.window(ty).map_or(number, |name| convert(&mut self.b, name, number));
        mem::FromInt::build(&mut self.b, address, result)
    }

    /// `value`, of the source's type `ty`, as an operand of the assembly `text`.
    pub(super) fn assembly_operand(&mut self, value: Value, ty: V::Ty, text: &str) -> Value {
        let is_offset = self.module.window(ty).is_some_and(|name| text.contains(name));
        if is_offset { self.pointer_to_int(value, ty) } else { value }
    }
}

fn convert(b: &mut Builder, direction: &str, address: Value) -> Value {
    let text = b.ident(&format!("cvta{direction}.u64 $0, $1;"));
    let constraints = b.ident("=l,l");
    let op = target::Asm::create(b, Arch::Cuda, text, constraints, &[address], &[Type::I64], true);
    b.result(*op)
}
