//! A loaded program: its translated code, its globals, and running its kernels.
//!
//! Translated code borrows the IR and cannot change threads. So each program has a thread that owns both, and
//! serves whoever holds the program.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::JoinHandle;

use kopt_abi::{Error, Kernel, Param, Result, Source, Variable, WorkgroupRange, state};
use kopt_dialects::mem::ByValue;
use kopt_ir::{ApInt, Body, Loc, Op};
use kopt_runtime::driver::{Code, Dispatch, Function};
use kopt_runtime::{Geometry, lock};

use super::buffers::{Buffers, FREED, out_of_memory};
use super::{Interpreter, Options};
use crate::code::{Memory, Regs};
use crate::machine::{Argument, Machine, Tables};
use crate::translate::{Linker, shape};

/// The symbol of the global whose address a kernel gets as its [`Source::Data`].
const DATA: &str = "kopt.data";

type Request = Box<dyn FnOnce(&mut Linked<'_>, &mut Buffers) + Send>;

pub(super) struct Loaded {
    /// Taken to end the thread.
    server: Option<(Sender<Request>, JoinHandle<()>)>,
}

impl Loaded {
    pub(super) fn new(Interpreter { options, buffers }: Interpreter, module: Arc<Body>) -> Result<Self> {
        let (sender, requests) = mpsc::channel::<Request>();
        let serve = move || {
            let mut linked = Linked::new(&module, options);
            requests.iter().for_each(|request| request(&mut linked, &mut lock(&buffers)));
            linked.globals.iter().for_each(|&address| lock(&buffers).memory.free(address));
        };
        let thread = std::thread::Builder::new().stack_size(kopt_ir::STACK_BYTES).spawn(serve);
        let thread = thread
            .map_err(|why| Error::unavailable(format!("the interpreter cannot start a thread: {why}")))?;
        Ok(Self { server: Some((sender, thread)) })
    }

    fn ask<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Linked<'_>, &mut Buffers) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let internal = |why: &str| Error::refused(format!("internal error, a bug in kopt: {why}"));
        let (reply, answer) = mpsc::sync_channel(1);
        let request: Request = Box::new(move |linked, buffers| {
            let result = kopt_ir::catch_panic(|| work(linked, buffers));
            _ = reply.send(result.unwrap_or_else(|panic| Err(internal(&panic.to_string()))));
        });
        self.server.as_ref().inspect(|(sender, _)| _ = sender.send(request));
        answer.recv().map_err(|_| internal("the interpreter's thread has ended"))?
    }
}

impl Drop for Loaded {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.server.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}

impl Code for Loaded {
    fn function(self: Arc<Self>, index: usize, kernel: &Kernel) -> Result<Box<dyn Function>> {
        Ok(Box::new(Entry { program: self, index, kernel: Arc::new(kernel.clone()) }))
    }

    fn variable(&self, variable: &Variable) -> Result<u64> {
        let variable = variable.clone();
        self.ask(move |linked, buffers| linked.variable(&variable, buffers))
    }
}

pub(super) struct Entry {
    program: Arc<Loaded>,
    index: usize,
    kernel: Arc<Kernel>,
}

impl Function for Entry {}

/// A [`Dispatch`] that owns its parts.
struct Launch {
    index: usize,
    kernel: Arc<Kernel>,
    geometry: Geometry,
    subgroup_size: Option<u32>,
    arguments: Vec<Vec<u8>>,
}

impl Entry {
    /// What the kernel printed, and its fault.
    pub(super) fn run(&self, dispatch: &Dispatch<'_>) -> Result<(Vec<u8>, Result<()>)> {
        let launch = Launch {
            index: self.index,
            kernel: self.kernel.clone(),
            geometry: dispatch.geometry,
            subgroup_size: dispatch.subgroup_size,
            arguments: dispatch.arguments().map(|(_, bytes)| bytes.to_vec()).collect(),
        };
        self.program.ask(move |linked, buffers| linked.run(&launch, buffers))
    }
}

fn mismatch() -> Error {
    Error::refused("the program does not describe the module that it holds")
}

struct Linked<'a> {
    module: &'a Body,
    options: Options,
    linker: Linker<'a>,
    /// The module and the op of each kernel.
    kernels: Vec<(&'a Body, Op)>,
    tables: Tables,
    /// The address of each global that has been linked; 0 for one in workgroup memory.
    globals: Vec<u64>,
    /// The labels of buffers and parameters. Each launch gives them out anew, so that their number stays bounded.
    passing_labels: Vec<u32>,
    labels_in_use: usize,
}

impl<'a> Linked<'a> {
    fn new(module: &'a Body, options: Options) -> Self {
        let mut linker = Linker::default();
        let freed = linker.label("a buffer".to_owned(), Loc::UNKNOWN);
        debug_assert_eq!(freed, FREED);
        Self {
            module,
            options,
            linker,
            kernels: kopt_describe::kernels(module).collect(),
            tables: Tables::default(),
            globals: Vec::new(),
            passing_labels: Vec::new(),
            labels_in_use: 0,
        }
    }

    fn passing_label(&mut self, text: &str) -> u32 {
        if self.labels_in_use == self.passing_labels.len() {
            self.passing_labels.push(self.linker.label(String::new(), Loc::UNKNOWN));
        }
        let label = self.passing_labels[self.labels_in_use];
        self.labels_in_use += 1;
        text.clone_into(&mut self.linker.code.labels[label as usize].text);
        label
    }

    fn reserve(&self, buffers: &mut Buffers, size: u64, kind: Memory, label: u32) -> Result<u64> {
        let text = &self.linker.code.labels[label as usize].text;
        buffers.memory.allocate(size, kind, label, 0).ok_or_else(|| out_of_memory(text, size))
    }

    fn global_named(&mut self, module: &'a Body, symbol: &str) -> Option<u32> {
        let (module, op) = self.linker.lookup(module, &[module.ident(symbol)])?;
        self.linker.global(module, op)
    }

    fn variable(&mut self, variable: &Variable, buffers: &mut Buffers) -> Result<u64> {
        let mut all = kopt_describe::variables(self.module).into_iter();
        let (module, _) = all.find(|(_, other)| other == variable).ok_or_else(mismatch)?;
        let holder = if variable.offset.is_some() { DATA } else { &variable.symbol };
        let index = self.global_named(module, holder).ok_or_else(mismatch)?;
        self.link(buffers)?;
        Ok(self.globals[index as usize] + variable.offset.unwrap_or(0))
    }

    /// Translates what has been asked for, and gives memory to the globals that are new.
    fn link(&mut self, buffers: &mut Buffers) -> Result<()> {
        self.linker.link();
        let new = self.globals.len()..self.linker.code.globals.len();
        for index in new.clone() {
            let global = &self.linker.code.globals[index];
            let address = match global.kind {
                Memory::Workgroup => 0,
                kind => self.reserve(buffers, global.size.unwrap_or(0), kind, global.label)?,
            };
            self.globals.push(address);
        }
        for (global, &address) in self.linker.code.globals[new.clone()].iter().zip(&self.globals[new]) {
            if global.kind == Memory::Workgroup {
                continue;
            }
            if global.initial.is_none() && buffers.memory.forget(address, self.options.sanitize).is_none() {
                let text = &self.linker.code.labels[global.label as usize].text;
                return Err(out_of_memory(text, global.size.unwrap_or(0)));
            }
            let Some((allocation, _)) = buffers.memory.find(address) else { continue };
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
        launch: &Launch,
        buffers: &mut Buffers,
        temporaries: &mut Vec<u64>,
    ) -> Result<Vec<Argument>> {
        let (ir, kernel) = self.kernels[launch.index];
        let mut given = &launch.arguments[..];
        let mut arguments = Vec::new();
        for (position, &ty) in ir.signature(kernel).inputs.iter().enumerate() {
            let params = kopt_describe::code_params(ir, kernel, position).ok_or_else(mismatch)?;
            let bytes = given.split_off(..params.len()).ok_or_else(mismatch)?.concat();
            match (params[0].source, <[u8; 8]>::try_from(&bytes[..])) {
                (Source::DynamicWorkgroup, _) => {
                    arguments.push(Argument::AddressOf(self.linker.dynamic_workgroup_memory()));
                }
                (Source::Data, _) => {
                    arguments
                        .push(self.global_named(ir, DATA).map_or(Argument::Bits(0), Argument::AddressOf));
                }
                (Source::Bytes { param, .. }, Ok(range))
                    if launch.kernel.params[param as usize] == Param::Workgroup =>
                {
                    let size = WorkgroupRange::from_bytes(range).size.into();
                    arguments.push(Argument::AddressOf(
                        self.linker.workgroup_parameter(ir, kernel, position, size),
                    ));
                }
                _ if ByValue::of(ir, kernel, position).is_some() => {
                    let label = self.passing_label(&format!("parameter {}", position + 1));
                    let address = self.reserve(buffers, bytes.len() as u64, Memory::Constant, label)?;
                    temporaries.push(address);
                    buffers.write(address, bytes.len(), |place| place.copy_from_slice(&bytes))?;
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

    fn run(&mut self, launch: &Launch, buffers: &mut Buffers) -> Result<(Vec<u8>, Result<()>)> {
        let &(module, op) = self.kernels.get(launch.index).ok_or_else(mismatch)?;
        let function = self.linker.function(module, op);
        self.labels_in_use = 0;
        buffers.before_launch(|text| self.passing_label(text))?;
        let mut temporaries = Vec::new();
        let arguments = self.arguments(launch, buffers, &mut temporaries)?;
        self.link(buffers)?;

        if let Some(workspace) = self.linker.grid_workspace {
            let size = kopt_dialects::mem::GridWorkspace::SIZE as usize;
            buffers.write(self.globals[workspace as usize], size, |bytes| bytes.fill(0))?;
        }

        let Geometry { grid, block, shared_bytes, .. } = launch.geometry;
        let subgroup_size = launch.subgroup_size.unwrap_or(self.options.subgroup_size);
        let mut output = Vec::new();
        let machine = Machine {
            cx: self.module.cx(),
            code: &self.linker.code,
            options: &Options { subgroup_size, ..self.options.clone() },
            memory: &mut buffers.memory,
            tables: &mut self.tables,
            output: &mut output,
            globals: &self.globals,
            kernel: &launch.kernel.source_name(),
            grid,
            block,
            shared_bytes,
        };
        let outcome = machine.run(function, &arguments);
        temporaries.into_iter().for_each(|address| buffers.memory.free(address));
        buffers.after_launch();
        // Whatever goes wrong after an exception follows from it, and the runtime reports that.
        Ok((output, outcome.or_else(|fault| if launch.has_thrown(buffers) { Ok(()) } else { Err(fault) })))
    }
}

impl Launch {
    /// Whether a kernel whose throws were lowered has recorded one.
    fn has_thrown(&self, buffers: &mut Buffers) -> bool {
        let mut arguments = self.kernel.code_params.iter().zip(&self.arguments);
        let header = arguments.find(|(param, _)| param.source == Source::State);
        let Some(&header) = header.and_then(|(_, bytes)| bytes.first_chunk()) else { return false };
        let mut site = [0; 4];
        buffers.read(u64::from_le_bytes(header) + state::SITE, &mut site).is_ok() && site != [0; 4]
    }
}
