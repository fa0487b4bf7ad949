//! Driving a device through a launch file.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use crate::check::{Checked, check};
use crate::state::{Report, State};
use crate::{
    Buffer, Contents, Data, Device, Dispatch, Error, LaunchFile, Program, Result, Source, SpecializedLaunch,
};

/// How to run a launch file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunOptions {
    /// How often to repeat the last launch for timing; 0 not to.
    pub timed_repeats: u32,
    /// The bytes of print records that one launch may make.
    pub print_buffer_size: u64,
}

impl Default for RunOptions {
    fn default() -> Self {
        Self { timed_repeats: 0, print_buffer_size: 8 << 20 }
    }
}

/// What a run that ended well leaves.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// Every buffer after the last launch. Timed repeats do not change it.
    pub buffers: Vec<Buffer>,
    /// The median time of the repeats, if any were asked for.
    pub median: Option<Duration>,
    /// What the user should be told, without a `warning:` prefix.
    pub warnings: Vec<String>,
}

impl Outcome {
    /// Writes each buffer to `folder/<name>.npy`. No file is replaced until all have been written.
    pub fn write_buffers(&self, folder: &Path) -> Result<()> {
        let refuse = |path: &Path, error| Error::refused(format!("cannot write {}: {error}", path.display()));
        std::fs::create_dir_all(folder).map_err(|error| refuse(folder, error))?;
        let mut builder = tempfile::Builder::new();
        // As for any new file, the umask decides; a temporary file would be private.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut written = Vec::new();
        for buffer in &self.buffers {
            let path = folder.join(format!("{}.npy", buffer.name));
            let mut file = builder.tempfile_in(folder).map_err(|error| refuse(&path, error))?;
            file.write_all(&buffer.to_npy()).map_err(|error| refuse(&path, error))?;
            written.push((file.into_temp_path(), path));
        }
        written
            .into_iter()
            .try_for_each(|(file, path)| file.persist(&path).map_err(|failed| refuse(&path, failed.error)))
    }
}

/// Makes the launches of `file` on `device`. Each kernel is looked for in all of `programs`, and only those that
/// are needed are loaded. What the kernels print goes to `output`, also when one of them throws.
pub fn run(
    device: &mut dyn Device,
    programs: &(impl AsRef<[Program]> + ?Sized),
    file: &LaunchFile,
    options: &RunOptions,
    output: &mut dyn Write,
) -> Result<Outcome> {
    let (programs, launches) = check(&device.info(), programs.as_ref(), file)?;
    device.clear();
    programs.iter().try_for_each(|program| device.load(program))?;
    let mut addresses = Vec::new();
    for buffer in &file.buffers {
        let address = device.allocate(buffer.bytes.len() as u64, Contents::Buffer(&buffer.name))?;
        if !buffer.bytes.is_empty() {
            device.write(address, &buffer.bytes)?;
        }
        addresses.push(address);
    }
    let mut loaded = Vec::new();
    for (index, program) in programs.into_iter().enumerate() {
        let needs_state =
            launches.iter().any(|launch| launch.program == index && launch.kernel.takes_state());
        let state =
            needs_state.then(|| State::new(device, program, options.print_buffer_size)).transpose()?;
        let data = program.data.as_ref().map_or(Ok(0), |data| place_data(device, data))?;
        loaded.push(Loaded { program, state, data });
    }
    let mut session = Session { device, loaded, addresses };

    let mut outcome = Outcome::default();
    for (launch, remaining) in launches.iter().zip((0..launches.len()).rev()) {
        let (_, report) = session.launch(&session.dispatch(launch)?, output)?;
        let (Some(report), Some(state)) = (report, &mut session.loaded[launch.program].state) else {
            continue;
        };
        let warning = report.overflow.map(|asked| {
            let name = &launch.kernel.name;
            let size = options.print_buffer_size;
            format!("output was lost: kernel `{name}` printed {asked} bytes of records into a print buffer of {size}")
        });
        if let Some(mut exception) = report.exception {
            exception.message.extend(warning.map(|warning| format!("\n{warning}")));
            return Err(exception);
        }
        outcome.warnings.extend(warning);
        // Each timed repeat finds the heap as the last launch did.
        if remaining > 0 {
            state.set(kopt_abi::state::HEAP_CURSOR, report.heap_cursor);
        }
    }

    outcome.buffers = file.buffers.clone();
    for (buffer, &address) in outcome.buffers.iter_mut().zip(&session.addresses) {
        if !buffer.bytes.is_empty() {
            session.device.read(address, &mut buffer.bytes)?;
        }
    }
    if let Some(last) = launches.last().filter(|_| options.timed_repeats > 0) {
        outcome.median = Some(session.time(last, options.timed_repeats, &mut outcome.warnings)?);
    }
    Ok(outcome)
}

fn place_data(device: &mut dyn Device, data: &Data) -> Result<u64> {
    let address = device.allocate(data.bytes.len() as u64, Contents::Data)?;
    let mut bytes = data.bytes.clone();
    for &offset in &data.relocations {
        let word = bytes.get_mut(offset as usize..).and_then(|rest| rest.first_chunk_mut());
        let word = word.ok_or_else(|| Error::refused("the program has a relocation outside its data"))?;
        *word = u64::from_le_bytes(*word).wrapping_add(address).to_le_bytes();
    }
    if !bytes.is_empty() {
        device.write(address, &bytes)?;
    }
    Ok(address)
}

struct Loaded<'p> {
    program: &'p Program,
    state: Option<State>,
    /// The address of the program's data.
    data: u64,
}

struct Session<'a, 'p> {
    device: &'a mut dyn Device,
    loaded: Vec<Loaded<'p>>,
    /// Of each buffer of the file.
    addresses: Vec<u64>,
}

impl<'p> Session<'_, 'p> {
    fn dispatch(&self, &Checked { program, kernel, ref bound }: &Checked<'p>) -> Result<Dispatch<'p>> {
        let Loaded { state, data, .. } = &self.loaded[program];
        let alignment = kernel.assumptions.as_ref().map_or(1, |assumed| assumed.buffer_alignment.max(1));
        let mut launch = bound.launch.clone();
        for arg in &mut launch.args {
            for buffer in &arg.buffers {
                let address = self.addresses[bound.buffers[buffer.buffer as usize]];
                if !address.is_multiple_of(alignment) {
                    return Err(Error::unavailable(format!(
                        "kernel `{}` was specialized for buffers aligned to {alignment} bytes, \
                         which this device does not give",
                        kernel.name
                    )));
                }
                arg.bytes[buffer.offset as usize..][..8].copy_from_slice(&address.to_le_bytes());
            }
        }
        let slots = kernel.code_params.iter().map(|slot| match (state, slot.source) {
            (Some(state), Source::State) => state.address.to_le_bytes().to_vec(),
            (_, Source::Data) => data.to_le_bytes().to_vec(),
            _ => {
                let mut bytes = vec![0; slot.size as usize];
                slot.write(&kernel.params, &launch.args, &mut bytes);
                bytes
            }
        });
        let SpecializedLaunch { grid, block, shared_bytes, .. } = launch;
        Ok(Dispatch { program, kernel, grid, block, shared_bytes, slots: slots.collect() })
    }

    fn launch(
        &mut self,
        dispatch: &Dispatch<'_>,
        output: &mut dyn Write,
    ) -> Result<(Duration, Option<Report>)> {
        let Loaded { program, state, .. } = &self.loaded[dispatch.program];
        let state = state.as_ref().filter(|_| dispatch.kernel.takes_state());
        if let Some(state) = state {
            state.before_launch(self.device)?;
        }
        let time = self.device.launch(dispatch);
        print(output, &self.device.take_output())?;
        let time = time?;
        let report =
            state.map(|state| state.after_launch(self.device, program, dispatch.kernel)).transpose()?;
        if let Some(report) = &report {
            print(output, &report.output)?;
        }
        Ok((time, report))
    }

    fn time(&mut self, launch: &Checked<'p>, repeats: u32, warnings: &mut Vec<String>) -> Result<Duration> {
        let dispatch = self.dispatch(launch)?;
        // Reading the buffers back has cooled the caches since the launch that counted.
        self.launch(&dispatch, &mut std::io::sink())?;
        let mut times = Vec::new();
        let mut threw = false;
        for _ in 0..repeats {
            let (time, report) = self.launch(&dispatch, &mut std::io::sink())?;
            threw |= report.is_some_and(|report| report.exception.is_some());
            times.push(time);
        }
        if threw {
            warnings.push("a timed repeat raised an exception on the data that earlier ones left".to_owned());
        }
        times.sort();
        Ok((times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2)
    }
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
