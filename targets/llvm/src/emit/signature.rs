//! The header of a function: its parameters and its attributes.

use std::fmt::Write;

use kopt_dialects::mem::{self, ByValue};
use kopt_dialects::{func, gpu};
use kopt_ir::{Result, Value};

use super::Function;

impl Function<'_> {
    pub(super) fn header(&mut self, name: &str) -> Result<String> {
        let ir = self.ir();
        let root = ir.root();
        let isa = self.isa();
        let is_kernel = gpu::is_kernel(ir, root);
        let mut params = isa.hidden_params(self);
        let args = ir.entry().map_or(&[][..], |entry| ir.args(entry));
        params.extend(
            args.iter().enumerate().filter_map(|(position, &arg)| self.param(position, arg, is_kernel)),
        );

        let start = if is_kernel {
            isa.kernel_start(name)
        } else {
            format!("internal {} {name}", self.aggregate_type(&ir.signature(root).results))
        };
        let mut header = format!("define {start}({}) nounwind", params.join(", "));
        if isa.collectives().is_some() && !ir.is_marked_not_convergent(root) {
            header += " convergent";
        }
        if is_kernel {
            header += &isa.kernel_attributes(self)?;
        } else if ir.cast::<func::Func>(root).is_some_and(|it| it.no_inline(ir)) {
            header += " noinline";
        }
        if let Some(subprogram) = &self.subprogram {
            let _ = write!(header, " !dbg !{}", subprogram.node);
        }
        Ok(header)
    }

    /// The text of a parameter; nothing for one that takes no room in a launch.
    fn param(&mut self, position: usize, arg: Value, is_kernel: bool) -> Option<String> {
        let ir = self.ir();
        let root = ir.root();
        let mut text = self.ty(arg);
        if is_kernel && let Some(layout) = ByValue::of(ir, root, position) {
            let Some(attributes) = self.isa().by_value_attributes(layout) else {
                self.set(arg, "null");
                return None;
            };
            let _ = write!(text, " {attributes}");
        } else if mem::Space::of(ir, arg).is_some() {
            for (key, attribute) in [(mem::NO_ALIAS, " noalias"), (mem::READ_ONLY, " readonly")] {
                text += ir.arg_attr(root, position, key).map_or("", |_| attribute);
            }
            if let Some(align) = ir.arg_attr(root, position, mem::ALIGN).and_then(|align| align.as_i64(ir)) {
                let _ = write!(text, " align {align}");
            }
        }
        if is_kernel {
            text += " noundef";
        }
        let register = self.register();
        self.set(arg, &register);
        Some(format!("{text} {register}"))
    }
}
