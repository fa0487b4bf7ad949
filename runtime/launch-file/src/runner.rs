//! Making the launches of a file, as a client of the runtime.

use std::borrow::Cow;
use std::io::Write;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use kopt_runtime::{self as runtime, Device, HeapMark, Module, Queue};

use crate::buffer::{SHOWN_AT_EACH_END, SHOWN_WHOLE};
use crate::output::write_npy_files;
use crate::{Buffer, Error, ErrorKind, Launch, LaunchFile, Program, Result};

/// Large buffers move in parts of this size, so that the host never needs a second copy of one.
const PART_BYTES: usize = 16 << 20;

/// How to run a launch file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunOptions {
    /// How often to repeat the last launch for timing; 0 not to.
    pub timed_repeats: u32,
    /// The bytes of print records that one launch may make. More is an error.
    pub print_buffer_size: u64,
}

impl Default for RunOptions {
    fn default() -> Self {
        Self { timed_repeats: 0, print_buffer_size: Queue::PRINT_CAPACITY }
    }
}

/// What a run that ended well leaves.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// Every buffer, and then every variable, after the last launch. Timed repeats do not change it.
    pub buffers: Vec<Buffer>,
    /// The median time of the repeats, if any were asked for.
    pub median: Option<Duration>,
    /// What the user should be told, without a `warning:` prefix.
    pub warnings: Vec<String>,
}

impl Outcome {
    /// Writes each buffer to `folder/<name>.npy`. No file is replaced until all have been written.
    pub fn write_buffers(&self, folder: &Path) -> Result<()> {
        write_npy_files(folder, self.buffers.iter().map(|buffer| &*buffer.name), |index, sink| {
            sink(&self.buffers[index].npy_header())?;
            sink(&self.buffers[index].bytes)
        })
    }
}

/// Makes the launches of `file` on `device`. Each kernel is looked for in all of `programs`, and only those that
/// are needed are loaded. What the kernels print goes to `output`, also when one of them throws.
pub fn run(
    device: &Device,
    programs: &(impl AsRef<[Program]> + ?Sized),
    file: &LaunchFile,
    options: &RunOptions,
    output: &mut dyn Write,
) -> Result<Outcome> {
    Run::new(device.load(programs.as_ref().to_vec())?, Cow::Borrowed(file), options)?.finish(output)
}

/// A launch file on a device, to take the steps of [`run`] one by one.
pub struct Run<'f> {
    module: Module,
    queue: Queue,
    /// If it is owned, its buffers have lost their bytes.
    file: Cow<'f, LaunchFile>,
    /// For each buffer, and then for each variable.
    memory: Vec<runtime::Buffer>,
    /// For each image.
    images: Vec<runtime::Image>,
    /// For each launch.
    kernels: Vec<runtime::Kernel>,
    timed_repeats: u32,
    /// The heap as the last launch found it.
    heap: HeapMark,
}

impl<'f> Run<'f> {
    /// Checks every launch of `file` against `module` and its device, and moves the buffers there. Those of a file
    /// that is owned are freed on the host as they go.
    pub fn new(module: Module, file: Cow<'f, LaunchFile>, options: &RunOptions) -> Result<Self> {
        // What is wrong with the file comes before what the device lacks.
        file.validate(true)?;
        file.check(&Vec::from_iter(module.kernels()), |_, _| ())?;
        let device = module.device();
        let kernels =
            file.launches.iter().map(|launch| module.kernel(&launch.kernel)).collect::<Result<_>>()?;
        let mut memory = Vec::new();
        for buffer in &file.buffers {
            memory.push(device.allocate_named(&buffer.name, buffer.bytes.len() as u64)?);
        }
        for variable in &file.variables {
            memory
                .push(variable_memory(&module, &variable.buffer).map_err(|error| error.at(&variable.place))?);
        }
        let images =
            file.images.iter().map(|image| device.image(&image.name, image.layout)).collect::<Result<_>>()?;
        let queue = device.queue()?;
        queue.set_print_capacity(options.print_buffer_size);
        let timed_repeats = options.timed_repeats;
        let mut run =
            Self { module, queue, file, memory, images, kernels, timed_repeats, heap: HeapMark::default() };
        for (launch, kernel) in run.file.launches.iter().zip(&run.kernels) {
            let checked = kernel.check(launch.geometry(), &run.args(launch));
            checked
                .and_then(|()| run.file.image_uses(launch, kernel.description()))
                .map_err(|error| error.at(&launch.place))?;
        }
        run.upload()?;
        Ok(run)
    }

    fn upload(&mut self) -> Result<()> {
        let (buffers, variables) = self.memory.split_at(self.file.buffers.len());
        for (variable, memory) in
            self.file.variables.iter().zip(variables).filter(|(variable, _)| variable.is_set)
        {
            self.queue.write(memory, &variable.buffer.bytes)?;
        }
        for (index, memory) in buffers.iter().enumerate() {
            let Cow::Owned(file) = &mut self.file else {
                self.queue.write(memory, &self.file.buffers[index].bytes)?;
                continue;
            };
            let bytes = &mut file.buffers[index].bytes;
            while !bytes.is_empty() {
                let start = bytes.len().saturating_sub(PART_BYTES);
                self.queue.write(memory.slice(start as u64..)?, &bytes[start..])?;
                bytes.truncate(start);
                bytes.shrink_to_fit();
            }
        }
        self.queue.wait()
    }

    fn args(&self, launch: &Launch) -> Vec<runtime::Arg<'_>> {
        self.file.args(&launch.args, &|index| (&self.memory[index]).into(), &self.images)
    }

    /// Queues a launch, between the copies from the buffers of its images and back.
    fn start(&self, launch: &Launch, kernel: &runtime::Kernel) -> Result<()> {
        let uses = self.file.image_uses(launch, kernel.description())?;
        let texels = |image: usize| &self.memory[self.file.images[image].buffer];
        uses.iter().try_for_each(|it| self.queue.copy_to_image(&self.images[it.image], texels(it.image)))?;
        self.queue.launch(kernel, launch.geometry(), &self.args(launch))?;
        let mut written = uses.iter().filter(|it| it.writes);
        written.try_for_each(|it| self.queue.copy_from_image(texels(it.image), &self.images[it.image]))
    }

    /// The name, type and shape of each buffer and variable, with its memory.
    fn arrays(&self) -> impl Iterator<Item = (&Buffer, &runtime::Buffer)> {
        self.file
            .buffers
            .iter()
            .chain(self.file.variables.iter().map(|variable| &variable.buffer))
            .zip(&self.memory)
    }

    /// The memory of each buffer, and then of each variable.
    pub fn memory(&self) -> &[runtime::Buffer] {
        &self.memory
    }

    /// Makes the launches, up to the first that fails. What they print goes to `output`.
    pub fn launch(&mut self, output: &mut dyn Write) -> Result<()> {
        self.launch_some(0..self.kernels.len(), output)
    }

    /// The same for the launches with these `indices`.
    pub fn launch_some(&mut self, indices: Range<usize>, output: &mut dyn Write) -> Result<()> {
        let launches = self.file.launches.iter().zip(&self.kernels).enumerate();
        for (index, (launch, kernel)) in launches.take(indices.end).skip(indices.start) {
            if index + 1 == self.kernels.len() {
                self.heap = self.module.heap_mark();
            }
            let launched = self.start(launch, kernel);
            let outcome = launched.and_then(|()| self.queue.wait());
            print(output, &self.queue.take_output())?;
            // Exceptions and faults have a place in the kernel's source.
            outcome.map_err(|error| {
                if error.kind == ErrorKind::Unavailable { error.at(&launch.place) } else { error }
            })?;
        }
        Ok(())
    }

    /// Every buffer, and then every variable, as it is now.
    pub fn read(&self) -> Result<Vec<Buffer>> {
        let read = |(array, memory): (&Buffer, &runtime::Buffer)| {
            let mut bytes = vec![0; memory.size() as usize];
            self.queue.read(memory, &mut bytes)?;
            Ok(Buffer::new(&array.name, array.element, array.shape.clone(), bytes))
        };
        self.arrays().map(read).collect()
    }

    /// What [`Self::read`] gives, as text with a line for each. Only what is shown is read.
    pub fn show(&self) -> Result<String> {
        let show = |(array, memory): (&Buffer, &runtime::Buffer)| {
            let size = array.element.size();
            let is_cut = memory.size() > (SHOWN_WHOLE * size) as u64;
            let mut head = vec![0; if is_cut { SHOWN_AT_EACH_END * size } else { memory.size() as usize }];
            let mut tail = vec![0; if is_cut { head.len() } else { 0 }];
            self.queue.read(memory, &mut head)?;
            self.queue.read(memory.slice(memory.size() - tail.len() as u64..)?, &mut tail)?;
            Ok(array.summary(&head, &tail) + "\n")
        };
        self.arrays().map(show).collect()
    }

    /// Writes what [`Self::read`] gives to `folder/<name>.npy`. No file is replaced until all have been written.
    pub fn write_buffers(&self, folder: &Path) -> Result<()> {
        let arrays: Vec<_> = self.arrays().collect();
        write_npy_files(folder, arrays.iter().map(|(array, _)| &*array.name), |index, sink| {
            let (array, memory) = arrays[index];
            sink(&array.npy_header())?;
            let mut part = vec![0; PART_BYTES.min(memory.size() as usize)];
            for start in (0..memory.size()).step_by(PART_BYTES) {
                part.truncate((memory.size() - start) as usize);
                self.queue.read(memory.slice(start..)?, &mut part)?;
                sink(&part)?;
            }
            Ok(())
        })
    }

    /// Repeats the last launch as often as the options say, and gives the median time. What the user should be
    /// told is added to `warnings`.
    pub fn time(&self, warnings: &mut Vec<String>) -> Result<Option<Duration>> {
        let (Some(launch), Some(kernel), 1..) =
            (self.file.launches.last(), self.kernels.last(), self.timed_repeats)
        else {
            return Ok(None);
        };
        let args = self.args(launch);
        let mut times = Vec::new();
        let mut threw = false;
        // Reading the buffers back has cooled the caches, so the first does not count.
        for _ in 0..=self.timed_repeats {
            self.module.release_heap(&self.heap);
            times.push(self.queue.time(kernel, launch.geometry(), &args)?);
            match self.queue.wait() {
                Err(error) if error.kind == ErrorKind::Exception => threw = true,
                outcome => outcome?,
            }
            self.queue.take_output();
        }
        if threw {
            warnings.push("a timed repeat raised an exception on the data that earlier ones left".to_owned());
        }
        Ok(Some(median(&mut times[1..])))
    }

    /// The median time of so many `repeats` of the launch at `index`, with `kernel` in place of its own. Each finds the
    /// buffers as they are now, and they are left so.
    pub fn time_in_place_of(
        &self,
        index: usize,
        kernel: &runtime::Kernel,
        repeats: usize,
    ) -> Result<Duration> {
        let launch = self
            .file
            .launches
            .get(index)
            .ok_or_else(|| Error::refused(format!("there is no launch {index}")))?;
        let save = |memory: &runtime::Buffer| {
            let copy = self.module.device().allocate(memory.size())?;
            self.queue.copy(&copy, memory).map(|()| copy)
        };
        let saved: Vec<_> = self.memory.iter().map(save).collect::<Result<_>>()?;
        let args = self.args(launch);
        let mut times = Vec::new();
        // The first loads the code, and does not count.
        for _ in 0..=repeats.max(1) {
            let time = self.queue.time(kernel, launch.geometry(), &args);
            self.memory.iter().zip(&saved).try_for_each(|(memory, copy)| self.queue.copy(memory, copy))?;
            self.queue.wait()?;
            self.queue.take_output();
            times.push(time?);
        }
        Ok(median(&mut times[1..]))
    }

    /// Launches, reads and times.
    pub fn finish(mut self, output: &mut dyn Write) -> Result<Outcome> {
        self.launch(output)?;
        let buffers = self.read()?;
        let mut warnings = Vec::new();
        let median = self.time(&mut warnings)?;
        Ok(Outcome { buffers, median, warnings })
    }
}

fn median(times: &mut [Duration]) -> Duration {
    times.sort();
    (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2
}

fn variable_memory(module: &Module, array: &Buffer) -> Result<runtime::Buffer> {
    let memory = module.variable(&array.name)?;
    if memory.size() != array.bytes.len() as u64 {
        return Err(Error::refused(format!(
            "variable `{}` has {} bytes, but the file makes it {}, which has {}",
            array.name,
            memory.size(),
            array.type_name(),
            array.bytes.len()
        )));
    }
    Ok(memory)
}

fn print(output: &mut dyn Write, text: &[u8]) -> Result<()> {
    match output.write_all(text) {
        // Whoever stopped reading the prints may still want the buffers.
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Error::refused(format!("cannot write what the kernel printed: {error}")))
        }
        _ => Ok(()),
    }
}
