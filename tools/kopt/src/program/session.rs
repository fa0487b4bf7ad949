//! One run of a program: it answers the requests of the host code.
//!
//! A token is the number of a queue. Work that depends on several goes to the first, behind events of the others. A wait
//! is for all queues, and ends all [loans](super::memory).

use std::io::Write;
use std::ops::Range;
use std::time::SystemTime;

use kopt_abi::{Error, ErrorKind, HostCallback, Result};
use kopt_ir::{Context, Diagnostic};
use kopt_runtime::{Geometry, Kernel, Module, Queue};
use rustc_hash::FxHashMap;

use super::memory::{Memory, host_bytes};
use super::request::{Argument, Array, FAILED, Request, Site, Words};
use super::{launch, print};
use crate::error::guarded;

/// More chains of tokens than this between two waits share queues.
const MOST_QUEUES: usize = 16;

pub(super) struct Session<'a> {
    cx: &'a Context,
    module: &'a Module,
    sites: &'a [Site],
    output: &'a mut (dyn Write + Send),
    kernels: FxHashMap<&'a str, Kernel>,
    /// Before the memory, so that they have finished when that is freed.
    queues: Vec<Queue>,
    /// How many chains of tokens have started since the last wait.
    chains: usize,
    memory: Memory,
    failure: Option<crate::Error>,
}

/// The [`HostCallback`] of host code.
extern "C" fn answer(session: u64, site: u64, words: u64) -> u64 {
    // SAFETY: this is the session that launched the code and waits for it, and the code is one work-item.
    let session = unsafe { &mut *(session as *mut Session) };
    let answered = guarded(|| {
        let site = &session.sites[site as usize];
        // SAFETY: the code has filled a stack slot with so many words.
        let words = unsafe { std::slice::from_raw_parts(words as *const u64, site.words) };
        session.serve(site, Words(words)).map_err(|error| session.place(site, error))
    });
    answered.unwrap_or_else(|error| {
        session.failure = Some(error);
        FAILED
    })
}

impl<'a> Session<'a> {
    pub(super) fn new(
        cx: &'a Context,
        module: &'a Module,
        sites: &'a [Site],
        output: &'a mut (dyn Write + Send),
    ) -> Result<Self> {
        let memory = Memory::new(module.device())?;
        let queues = vec![module.device().queue()?];
        Ok(Self {
            cx,
            module,
            sites,
            output,
            kernels: FxHashMap::default(),
            queues,
            chains: 0,
            memory,
            failure: None,
        })
    }

    /// Runs the host code whose entry is `main`.
    pub(super) fn run(mut self, main: &Kernel) -> crate::Result<()> {
        let queue = main.device().queue()?;
        let args = [answer as HostCallback as usize as u64, &raw mut self as u64].map(Into::into);
        let ran = queue.launch(main, Geometry::linear(1, 1), &args).and_then(|()| queue.wait());
        // Nothing is taken back: nobody would read it, and it may have been lent from the stack.
        let finished = self.wait_for_queues();
        self.failure.map_or_else(|| Ok(ran.and(finished)?), Err)
    }

    /// An exception of a kernel has a place of its own.
    fn place(&self, site: &Site, error: Error) -> crate::Error {
        if error.kind == ErrorKind::Exception {
            return error.into();
        }
        let placed = crate::Error::from_diagnostics(self.cx, [&Diagnostic::error(site.loc, error.message)]);
        crate::Error { kind: error.kind, ..placed }
    }

    fn serve(&mut self, site: &'a Site, mut words: Words) -> Result<u64> {
        let tokens = words.take(site.dependencies);
        let queue = if site.is_async { self.join(tokens)? } else { 0 };
        if !site.is_async && !tokens.is_empty() {
            self.wait()?;
        }
        match &site.request {
            &Request::Allocate { element_size, align, is_device_only } => {
                let size = words
                    .0
                    .iter()
                    .try_fold(element_size, |size, &count| size.checked_mul((count as i64).try_into().ok()?));
                let size = size
                    .ok_or_else(|| Error::fault("an allocation has a size that is negative or overflows"))?;
                return self.memory.allocate(size, align, is_device_only);
            }
            Request::Free => {
                let address = words.one();
                self.reclaim(&(address..address))?;
                self.memory.free(address);
                return Ok(queue as u64);
            }
            Request::Wait => {}
            &Request::Copy(memref) => self.copy(queue, &words.array(memref), &words.array(memref))?,
            &Request::Fill(memref) => self.fill(queue, &words.array(memref), words.0)?,
            Request::Launch { kernel, args } => self.launch(queue, kernel, args, &mut words)?,
            Request::ChooseDevice if words.one() == 0 => {}
            Request::ChooseDevice => {
                return Err(Error::unavailable("a program has only device 0, which --device chooses"));
            }
            Request::Printf { format } => return self.write(&print::printf(format.as_deref(), words)?),
            &Request::PrintMemRef { memref, element, is_unranked, has_data } => {
                let array = words.array(memref);
                launch::reach(&self.memory, &array)?;
                return self.write(&print::memref(&array, element, is_unranked, has_data));
            }
            Request::Time => {
                return Ok(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64);
            }
        }
        if !site.is_async {
            self.wait()?;
        }
        Ok(queue as u64)
    }

    /// The queue for work that follows `tokens`.
    fn join(&mut self, tokens: &[u64]) -> Result<usize> {
        let Some((&first, others)) = tokens.split_first() else {
            let queue = self.chains % MOST_QUEUES;
            self.chains += 1;
            if queue == self.queues.len() {
                self.queues.push(self.module.device().queue()?);
            }
            return Ok(queue);
        };
        let queue =
            |token: u64| self.queues.get(token as usize).ok_or_else(|| Error::fault("a token is undefined"));
        let own = queue(first)?;
        for &other in others.iter().filter(|&&other| other != first) {
            own.wait_for(&queue(other)?.record()?)?;
        }
        Ok(first as usize)
    }

    fn wait(&mut self) -> Result<()> {
        self.wait_for_queues()?;
        self.memory.take_back()
    }

    fn wait_for_queues(&mut self) -> Result<()> {
        self.chains = 0;
        let mut outcome = Ok(());
        for index in 0..self.queues.len() {
            outcome = outcome.and(self.queues[index].wait());
            self.write(&self.queues[index].take_output())?;
        }
        outcome
    }

    /// Lets the host touch `range` again, if a device has it.
    fn reclaim(&mut self, range: &Range<u64>) -> Result<()> {
        if self.memory.is_lent(range) { self.wait() } else { Ok(()) }
    }

    /// Gives the number of bytes.
    fn write(&mut self, text: &[u8]) -> Result<u64> {
        match self.output.write_all(text) {
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
                Err(Error::refused(format!("cannot write what the program printed: {error}")))
            }
            _ => Ok(text.len() as u64),
        }
    }

    /// The bytes of `array`, ready for a copy or a fill.
    fn whole(&mut self, array: &Array) -> Result<Range<u64>> {
        launch::reach(&self.memory, array)?;
        let bytes = array.contiguous().ok_or_else(|| {
            Error::refused("a copy or a fill needs a memref without gaps, in row-major order")
        })?;
        self.reclaim(&bytes)?;
        Ok(bytes)
    }

    fn copy(&mut self, queue: usize, dst: &Array, src: &Array) -> Result<()> {
        if dst.sizes != src.sizes {
            return Err(Error::fault(format!(
                "a memref of the shape {:?} is copied to one of {:?}",
                src.sizes, dst.sizes
            )));
        }
        let to = self.whole(dst)?;
        let from = self.whole(src)?;
        let memory = &self.memory;
        let queue = &self.queues[queue];
        // SAFETY: host code has passed both memrefs, and the device has neither of those that are read or written here.
        unsafe {
            match (memory.is_on_device(dst.base), memory.is_on_device(src.base)) {
                (true, true) => queue.copy(memory.span(&to)?, memory.span(&from)?)?,
                (true, false) => queue.write(memory.span(&to)?, host_bytes(&from))?,
                (false, true) => queue.read(memory.span(&from)?, host_bytes(&to))?,
                (false, false) if to.is_empty() => {}
                (false, false) => {
                    std::ptr::copy(from.start as *const u8, to.start as *mut u8, (to.end - to.start) as usize)
                }
            }
        }
        Ok(())
    }

    fn fill(&mut self, queue: usize, dst: &Array, element: &[u64]) -> Result<()> {
        let mut pattern: Vec<_> = element.iter().flat_map(|word| word.to_le_bytes()).collect();
        pattern.resize(dst.element_size as usize, 0);
        let to = self.whole(dst)?;
        if self.memory.is_on_device(dst.base) {
            return self.queues[queue].fill(self.memory.span(&to)?, &pattern);
        }
        // SAFETY: host code has passed the memref, and the device does not have it.
        unsafe { host_bytes(&to) }
            .chunks_mut(pattern.len())
            .for_each(|element| element.copy_from_slice(&pattern));
        Ok(())
    }

    fn launch(&mut self, queue: usize, name: &'a str, args: &[Argument], words: &mut Words) -> Result<()> {
        if !self.kernels.contains_key(name) {
            self.kernels.insert(name, self.module.kernel(name)?);
        }
        let geometry = launch::geometry(words)?;
        let given = launch::fit(&self.memory, &self.kernels[name].description().params, args, words)?;
        // Arguments that overlap must do so on the device too.
        let mut ranges: Vec<_> = given.iter().filter_map(|it| it.reach().cloned()).collect();
        ranges.sort_by_key(|range| range.start);
        ranges.dedup_by(|next, joined| {
            let overlaps = next.start < joined.end || next.start == joined.start;
            if overlaps {
                joined.end = joined.end.max(next.end);
            }
            overlaps
        });
        if !ranges.iter().all(|range| self.memory.can_lend(range)) {
            self.wait()?;
        }
        ranges.iter().try_for_each(|range| self.memory.lend(range))?;
        let args = given.iter().map(|it| it.arg(&self.memory)).collect::<Result<Vec<_>>>()?;
        self.queues[queue].launch(&self.kernels[name], geometry, &args)
    }
}
