//! Notes on a kernel what all its launches have in common.

use kopt_dialects::launch::{self, KnownBytes};
use kopt_dialects::{gpu, mem};
use kopt_ir::pass::{OptionValue, Pass, PassContext};
use kopt_ir::{Attr, Body, Diagnostic, Op, Result, SymbolTable, Type, pass};

/// Where a launch passes the address of a buffer. As a pass's option it is `parameter:offset`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct BufferPlace {
    /// The position of the parameter.
    pub param: usize,
    /// The offset in it.
    pub offset: u64,
}

impl OptionValue for BufferPlace {
    fn set(&mut self, text: &str) -> Result<(), String> {
        let parse = |(param, offset): (&str, &str)| {
            Some(Self { param: param.parse().ok()?, offset: offset.parse().ok()? })
        };
        *self = text
            .split_once(':')
            .and_then(parse)
            .ok_or("the position of a parameter, a colon and an offset")?;
        Ok(())
    }

    fn text(&self) -> Option<String> {
        Some(format!("{}:{}", self.param, self.offset))
    }
}

/// Promises that one kernel is launched only as the options say, and notes that on the kernel for the
/// other tuning passes. Its parameters stay as they are.
///
/// `--specialize` adds one such pass for each kernel of its launch file, and has the runner refuse any
/// launch that breaks a promise.
#[pass("specialize", on = Module)]
pub struct Specialize {
    /// The kernel's symbol.
    pub kernel: String,
    /// The workgroups in x, y and z; empty if they vary.
    pub grid: Vec<u32>,
    /// The work-items of a workgroup in x, y and z; empty if they vary.
    pub block: Vec<u32>,
    /// The bytes of each parameter, first to last, in hexadecimal, with `??` for one that varies.
    pub bytes: Vec<KnownBytes>,
    /// Each `parameter:offset` that holds the address of a buffer.
    pub buffers: Vec<BufferPlace>,
    /// The usual bytes of each of those, in the order of their places; empty if they are not known.
    pub sizes: Vec<u64>,
    /// What the address of each buffer is a multiple of.
    #[option(default = 1u64)]
    pub align: u64,
    /// Whether no buffer is passed twice.
    pub distinct: bool,
}

impl Pass for Specialize {
    fn run(&self, module: &mut Body, _: &PassContext) -> Result<()> {
        let kernel =
            SymbolTable::of(module).get(module.ident(&self.kernel)).filter(|&op| gpu::is_kernel(module, op));
        let kernel = kernel.ok_or_else(|| self.refusal(module, module.root(), "there is no such kernel"))?;
        for (key, size) in [(launch::GRID_SIZE, &self.grid), (launch::BLOCK_SIZE, &self.block)] {
            match size[..] {
                [] => {}
                [x, y, z] if !size.contains(&0) => {
                    module.set_attr(
                        kernel,
                        key,
                        Attr::dense_array(module, Type::I32, &[x, y, z].map(i64::from)),
                    );
                }
                _ => {
                    return Err(self.refusal(
                        module,
                        kernel,
                        "'grid' and 'block' take three positive numbers",
                    ));
                }
            }
        }
        self.note_params(module, kernel).map_err(|why| self.refusal(module, kernel, why))
    }
}

impl Specialize {
    fn refusal(&self, module: &Body, op: Op, why: &str) -> Diagnostic {
        Diagnostic::error(module.loc(op), format!("cannot specialize '{}': {why}", self.kernel))
    }

    fn note_params(&self, module: &mut Body, kernel: Op) -> Result<(), &'static str> {
        let mut dicts = module.arg_dicts(kernel);
        let mut offsets = vec![Vec::new(); dicts.len()];
        for place in &self.buffers {
            offsets
                .get_mut(place.param)
                .ok_or("each of 'buffers' is the position of a parameter, a colon and an offset")?
                .push(place.offset as i64);
        }
        if self.bytes.len() > dicts.len() || !self.align.is_power_of_two() {
            return Err("'bytes' has at most one entry for each parameter, and 'align' is a power of two");
        }
        for (position, dict) in dicts.iter_mut().enumerate() {
            let is_pointer = mem::Space::of_type(module, module.signature(kernel).inputs[position]).is_some();
            let is_buffer = is_pointer
                && offsets[position] == [0]
                && mem::ByValue::of(module, kernel, position).is_none();
            let is_distinct = self.distinct && !offsets[position].is_empty();
            let facts = [
                (KnownBytes::KEY, self.bytes.get(position).and_then(|bytes| bytes.attr(module))),
                (
                    launch::DISTINCT_BUFFERS,
                    is_distinct.then(|| Attr::dense_array(module, Type::I64, &offsets[position])),
                ),
                (
                    mem::ALIGN,
                    (is_buffer && self.align > 1).then(|| Attr::int(module, Type::I64, self.align as i64)),
                ),
            ];
            for (key, value) in facts.into_iter().filter(|fact| fact.1.is_some()) {
                *dict = Some(Attr::dict_with(module, *dict, key, value));
            }
        }
        module.set_arg_dicts(kernel, &dicts);
        if self.distinct && !self.sizes.is_empty() {
            let sizes: Vec<i64> = self.sizes.iter().map(|&size| size as i64).collect();
            module.set_attr(kernel, launch::BUFFER_SIZES, Attr::dense_array(module, Type::I64, &sizes));
        }
        if self.distinct && self.align > 1 {
            module.set_attr(kernel, launch::BUFFER_ALIGN, Attr::int(module, Type::I64, self.align as i64));
        }
        Ok(())
    }
}
