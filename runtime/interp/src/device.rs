//! The interpreter as a [`Device`].

use std::time::{Duration, Instant};

use kopt_abi::state;
use kopt_dialects::launch::{Part, Source};
use kopt_dialects::mem::ByValue;
use kopt_ir::{ApInt, Body, Loc, Op};
use kopt_launch::{Contents, Device, DeviceInfo, Dispatch, Error, Kernel, Program, Result};

use crate::code::{Memory, Regs};
use crate::machine::{AddressSpace, Argument, MAX_LIVE_BYTES, Machine, Tables};
use crate::translate::{Linker, shape};

/// The symbol of the global whose address a kernel gets as its [`Part::Data`].
const DATA: &str = "kopt.data";

/// How to interpret.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Whether to report races, divergent barriers and uses of undefined values. An access out of bounds and a
    /// division by zero are faults either way.
    pub sanitize: bool,
    /// How many steps may pass without any workgroup finishing. A simple op is one; a slow one counts for more.
    pub step_limit: u64,
    /// The lanes of a subgroup, from 1 to 64.
    pub subgroup_size: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self { sanitize: true, step_limit: 1_000_000_000, subgroup_size: 32 }
    }
}

/// A device that runs the IR of a module as it stands. Its program is what [`kopt_describe::describe`] gives.
pub struct Interpreter<'a> {
    module: &'a Body,
    options: Options,
    linker: Linker<'a>,
    /// Each kernel of the program, with its module and op.
    kernels: Vec<(Kernel, &'a Body, Op)>,
    memory: AddressSpace,
    tables: Tables,
    /// The address of each global that has been linked; 0 for one in workgroup memory.
    globals: Vec<u64>,
    /// The address of each buffer of the launch file, in order.
    buffers: Vec<u64>,
    state: Option<u64>,
    output: Vec<u8>,
}

impl<'a> Interpreter<'a> {
    /// An interpreter of the kernels in the verified `module`.
    pub fn new(module: &'a Body, options: Options) -> Self {
        Self {
            module,
            options: Options { subgroup_size: options.subgroup_size.clamp(1, 64), ..options },
            linker: Linker::default(),
            kernels: Vec::new(),
            memory: AddressSpace::default(),
            tables: Tables::default(),
            globals: Vec::new(),
            buffers: Vec::new(),
            state: None,
            output: Vec::new(),
        }
    }

    /// For each buffer, the undefined bits of each byte. The list is empty for one that has none.
    pub(crate) fn undefined_bits(&mut self) -> Vec<Vec<u8>> {
        let bits = |&address: &u64| match self.memory.find(address) {
            Some((allocation, _)) => allocation.shadow.iter().map(|&shadow| shadow as u8).collect(),
            None => Vec::new(),
        };
        self.buffers.iter().map(bits).collect()
    }

    fn reserve(&mut self, size: u64, kind: Memory, label: u32) -> Result<u64> {
        self.memory.allocate(size, kind, label, 0).ok_or_else(|| self.out_of_memory(size, label))
    }

    fn out_of_memory(&self, size: u64, label: u32) -> Error {
        let name = &self.linker.code.labels[label as usize].text;
        Error::unavailable(format!(
            "{name} of {size} bytes exceeds the interpreter's memory of {MAX_LIVE_BYTES} bytes"
        ))
    }

    fn bytes(&mut self, address: u64, size: usize) -> Result<&mut [u8]> {
        let bytes = self.memory.find(address).and_then(|(allocation, _)| allocation.bytes.get_mut(..size));
        bytes.ok_or_else(|| Error::refused(format!("there are not {size} bytes at {address:#x}")))
    }

    /// Gives memory to the globals that have been linked since the last time.
    fn place_globals(&mut self) -> Result<()> {
        let new = self.globals.len()..self.linker.code.globals.len();
        for index in new.clone() {
            let global = &self.linker.code.globals[index];
            let address = match global.kind {
                Memory::Workgroup => 0,
                kind => self.reserve(global.size.unwrap_or(0), kind, global.label)?,
            };
            self.globals.push(address);
        }
        for (global, &address) in self.linker.code.globals[new.clone()].iter().zip(&self.globals[new]) {
            if global.kind == Memory::Workgroup {
                continue;
            }
            if global.initial.is_none() && self.memory.forget(address, self.options.sanitize).is_none() {
                return Err(self.out_of_memory(global.size.unwrap_or(0), global.label));
            }
            let Some((allocation, _)) = self.memory.find(address) else { continue };
            let initial = global.initial.iter().flatten();
            allocation.bytes.iter_mut().zip(initial).for_each(|(byte, &initial)| *byte = initial);
            for &(at, target, addend) in &global.relocations {
                let pointer = self.globals[target as usize].wrapping_add_signed(addend).to_le_bytes();
                allocation
                    .bytes
                    .iter_mut()
                    .skip(at as usize)
                    .zip(pointer)
                    .for_each(|(byte, new)| *byte = new);
            }
        }
        Ok(())
    }

    /// The kernel's first registers. The addresses of by-value parameters are added to `temporaries`.
    fn arguments(
        &mut self,
        ir: &'a Body,
        kernel: Op,
        mut given: &[Vec<u8>],
        temporaries: &mut Vec<u64>,
    ) -> Result<Vec<Argument>> {
        let mismatch =
            || Error::refused("the program does not describe the module that the interpreter holds");
        let mut arguments = Vec::new();
        for (position, &ty) in ir.signature(kernel).inputs.iter().enumerate() {
            let count = kopt_describe::code_params(ir, kernel, position).ok_or_else(mismatch)?.len();
            let bytes = given.split_off(..count).ok_or_else(mismatch)?.concat();
            match Source::of(ir, kernel, position).part {
                Part::DynamicWorkgroup => {
                    arguments.push(Argument::AddressOf(self.linker.dynamic_workgroup_memory()))
                }
                Part::Data => {
                    let data = self
                        .linker
                        .lookup(ir, &[ir.ident(DATA)])
                        .and_then(|(module, op)| self.linker.global(module, op));
                    arguments.push(data.map_or(Argument::Bits(0), Argument::AddressOf));
                }
                _ if ByValue::of(ir, kernel, position).is_some() => {
                    let label = self.linker.label(format!("parameter {}", position + 1), Loc::UNKNOWN);
                    let address = self.reserve(bytes.len() as u64, Memory::Constant, label)?;
                    self.write(address, &bytes)?;
                    temporaries.push(address);
                    arguments.push(Argument::Bits(address));
                }
                _ => {
                    let (lanes, width) = shape(ir, ty).ok_or_else(mismatch)?;
                    for lane in bytes.chunks(width.div_ceil(8) as usize).take(lanes as usize) {
                        let number = ApInt::from_le_bytes(width, lane);
                        let words = Regs::scalar(0, width).registers();
                        arguments.extend(words.map(|word| Argument::Bits(number.lshr(64 * word).low_u64())));
                    }
                }
            }
        }
        Ok(arguments)
    }

    /// Whether a kernel whose throws were lowered has recorded one.
    fn has_thrown(&mut self) -> bool {
        let site = self.state.and_then(|address| self.bytes(address, state::HEADER_SIZE as usize).ok());
        site.is_some_and(|header| header[state::SITE as usize..][..4] != [0; 4])
    }
}

impl Device for Interpreter<'_> {
    fn info(&self) -> DeviceInfo {
        let mut info = DeviceInfo::new(kopt_abi::INTERPRETER, "interp");
        info.subgroup_sizes = vec![self.options.subgroup_size];
        info.limits.block_items = 1 << 16;
        info
    }

    fn clear(&mut self) {
        *self = Self::new(self.module, self.options.clone());
    }

    fn load(&mut self, program: &Program) -> Result<()> {
        self.kernels = program
            .kernels
            .iter()
            .zip(kopt_describe::kernels(self.module))
            .map(|(kernel, (module, op))| (kernel.clone(), module, op))
            .collect();
        Ok(())
    }

    fn allocate(&mut self, size: u64, contents: Contents<'_>) -> Result<u64> {
        let (kind, text) = match contents {
            Contents::Buffer(name) => (Memory::Buffer, format!("buffer `{name}`")),
            Contents::State => (Memory::Global, "the kernel state".to_owned()),
            Contents::Prints => (Memory::Global, "the print buffer".to_owned()),
            Contents::Heap => (Memory::Global, "the device heap".to_owned()),
            Contents::Data => (Memory::Global, "the program's data".to_owned()),
            _ => (Memory::Global, "the runner's memory".to_owned()),
        };
        let label = self.linker.label(text, Loc::UNKNOWN);
        let address = self.reserve(size, kind, label)?;
        match contents {
            Contents::Buffer(_) => self.buffers.push(address),
            Contents::State => self.state = Some(address),
            _ => {}
        }
        Ok(address)
    }

    fn write(&mut self, address: u64, bytes: &[u8]) -> Result<()> {
        self.bytes(address, bytes.len())?.copy_from_slice(bytes);
        if let Some((allocation, _)) = self.memory.find(address) {
            allocation.shadow.iter_mut().take(bytes.len()).for_each(|shadow| *shadow = 0);
        }
        Ok(())
    }

    fn read(&mut self, address: u64, bytes: &mut [u8]) -> Result<()> {
        self.bytes(address, bytes.len()).map(|memory| bytes.copy_from_slice(memory))
    }

    fn launch(&mut self, dispatch: &Dispatch<'_>) -> Result<Duration> {
        let &Dispatch { kernel, grid, block, shared_bytes, .. } = dispatch;
        if grid.iter().chain(&block).try_fold(1_u32, |items, &size| items.checked_mul(size)).is_none() {
            return Err(Error::unavailable(format!(
                "the interpreter runs at most {} work-items in a launch",
                u32::MAX
            )));
        }
        let loaded = self.kernels.iter().find(|(loaded, ..)| loaded == kernel);
        let &(_, module, op) =
            loaded.ok_or_else(|| Error::refused(format!("kernel `{}` is not loaded", kernel.name)))?;
        let function = self.linker.function(module, op);
        let mut temporaries = Vec::new();
        let arguments = self.arguments(module, op, &dispatch.slots, &mut temporaries)?;
        self.linker.link();
        self.place_globals()?;

        let start = Instant::now();
        let machine = Machine {
            cx: self.module.cx(),
            code: &self.linker.code,
            options: &self.options,
            memory: &mut self.memory,
            tables: &mut self.tables,
            output: &mut self.output,
            globals: &self.globals,
            kernel: &kernel.name,
            grid,
            block,
            shared_bytes,
        };
        let outcome = machine.run(function, &arguments);
        temporaries.into_iter().for_each(|address| self.memory.free(address));
        self.memory.forget_accesses();
        // Whatever goes wrong after an exception follows from it, and the runner reports that.
        outcome.or_else(|fault| if self.has_thrown() { Ok(()) } else { Err(fault) })?;
        Ok(start.elapsed())
    }

    fn take_output(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.output)
    }
}
