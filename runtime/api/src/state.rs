//! The kernel states of a queue's launches, whose layout [`kopt_abi::state`] gives.
//!
//! Each launch that can throw, print or allocate gets the next header of an array, and all are read back together
//! when the queue is awaited. So an exception is known with its launch, though nobody waited for that.
//!
//! Unused headers are zero, which is all that a kernel needs to throw: its launch is one command, like any other.
//! For a kernel that prints or allocates, the header is written first, and the cursors are copied into it on the
//! device from the last header that had them:
//!
//! ```text
//! launch        a (prints)     b (throws)     c (prints)
//! print cursor  0 -> 48        -              48 -> 80       so bytes 48..80 are records of c's formats
//! ```

use kopt_abi::printf::{self, Arguments};
use kopt_abi::state::{
    HEADER_SIZE, HEAP_ADDRESS, HEAP_CAPACITY, HEAP_CURSOR, PRINT_ADDRESS, PRINT_CAPACITY, PRINT_CURSOR, SITE,
    WORD_COUNT, WORDS, WORK_ITEM_ID, WORKGROUP_ID,
};
use kopt_abi::{Error, ExceptionSite, Result, message};

use crate::driver::Contents;
use crate::heap::Heap;
use crate::timeline::Timeline;
use crate::{Buffer, Device, Element, Kernel, Queue};

/// With this many launches outstanding, the next one gathers their results first.
const HEADERS: usize = 4096;
/// Keeps the headers of two launches in different cache lines.
const STRIDE: usize = HEADER_SIZE.next_power_of_two() as usize;
/// A word that no record starts with. Unused parts of the print buffer hold it, so that decoding stops where a
/// record did not fit.
const NO_RECORD: [u8; 4] = [0xff; 4];

pub(crate) struct States {
    /// What the kernels have printed.
    pub output: Vec<u8>,
    /// The first failure that has not been reported.
    pub failure: Option<Error>,
    headers: Option<Buffer>,
    /// The kernel of each header that is in use.
    launches: Vec<Kernel>,
    prints: Option<Buffer>,
    print_capacity: u64,
    /// The last launch that has the print cursor.
    last_printer: Option<usize>,
    /// The heaps that are borrowed, each with the last launch that has its cursor.
    heaps: Vec<(Heap, usize)>,
}

impl Default for States {
    fn default() -> Self {
        Self {
            output: Vec::new(),
            failure: None,
            headers: None,
            launches: Vec::new(),
            prints: None,
            print_capacity: Queue::PRINT_CAPACITY,
            last_printer: None,
            heaps: Vec::new(),
        }
    }
}

/// The address of `buffer`, which is first made, and filled with `word`, if there is none.
fn ensure(
    buffer: &mut Option<Buffer>,
    device: &Device,
    timeline: &Timeline,
    (what, size, word): (&'static str, u64, [u8; 4]),
) -> Result<u64> {
    if let Some(buffer) = buffer {
        return Ok(buffer.address());
    }
    let new = device.allocate_for(Contents::Runtime(what), size)?;
    timeline.submit(|stream| stream.fill(new.address(), size, word))?;
    Ok(buffer.insert(new).address())
}

impl States {
    pub(crate) fn set_print_capacity(&mut self, bytes: u64, timeline: &Timeline) {
        self.gather(timeline);
        self.prints = None;
        self.print_capacity = bytes.max(8) / 8 * 8;
    }

    /// Readies a header for the next launch, which is of `kernel`, and gives its address.
    pub(crate) fn prepare(&mut self, kernel: &Kernel, timeline: &Timeline) -> Result<u64> {
        if self.launches.len() == HEADERS {
            self.gather(timeline);
        }
        let device = kernel.device();
        let program = &kernel.loaded.program;
        let array = ("the kernel state", (HEADERS * STRIDE) as u64, [0; 4]);
        let headers = ensure(&mut self.headers, device, timeline, array)?;
        let address = |launch: usize| headers + (launch * STRIDE) as u64;
        let launch = self.launches.len();
        let mut header = Header([0; _]);
        // For each cursor, the launch that has its value.
        let mut inherited = [(PRINT_CURSOR, None), (HEAP_CURSOR, None)];

        if !program.formats.is_empty() {
            let buffer = ("the print buffer", self.print_capacity, NO_RECORD);
            header.set(PRINT_ADDRESS, ensure(&mut self.prints, device, timeline, buffer)?);
            header.set(PRINT_CAPACITY, self.print_capacity);
        }
        if program.heap_size > 0 {
            let is_own = |(_, last): &(Heap, usize)| {
                std::sync::Arc::ptr_eq(&self.launches[*last].loaded, &kernel.loaded)
            };
            let mut heap = match self.heaps.iter().position(is_own) {
                Some(index) => {
                    let (heap, last) = self.heaps.swap_remove(index);
                    inherited[1].1 = Some(last);
                    heap
                }
                None => kernel.loaded.heaps.borrow(device, timeline, program.heap_size)?,
            };
            heap.prepare(timeline)?;
            header.set(HEAP_ADDRESS, heap.memory.address());
            header.set(HEAP_CAPACITY, heap.capacity());
            header.set(HEAP_CURSOR, heap.cursor);
            self.heaps.push((heap, launch));
        }
        if !program.formats.is_empty() {
            inherited[0].1 = self.last_printer.replace(launch);
        }
        self.launches.push(kernel.clone());

        if !header.is_zero() {
            timeline.submit(|stream| {
                stream.write(address(launch), &header.0[..WORDS as usize])?;
                let mut cursors = inherited.into_iter().filter_map(|(field, from)| Some((field, from?)));
                cursors.try_for_each(|(field, from)| {
                    stream.copy(address(launch) + field, address(from) + field, 8)
                })
            })?;
        }
        Ok(address(launch))
    }

    /// Waits for the queue, and adds what its launches have left to the output and the failure.
    pub(crate) fn gather(&mut self, timeline: &Timeline) {
        let decoded = self.decode(timeline);
        timeline.finish();
        let (output, fault) = timeline.take_results();
        self.output.extend(output);
        // A fault after an exception most likely follows from it.
        self.failure = self.failure.take().or(decoded.err()).or(fault);
        for (heap, last) in self.heaps.drain(..) {
            self.launches[last].loaded.heaps.give_back(heap);
        }
        self.last_printer = None;
        self.launches.clear();
    }

    fn decode(&mut self, timeline: &Timeline) -> Result<()> {
        let (Some(array), [_, ..]) = (&self.headers, &self.launches[..]) else { return Ok(()) };
        let mut bytes = vec![0; self.launches.len() * STRIDE];
        timeline.submit(|stream| stream.read(array.address(), &mut bytes))?;
        let headers: Vec<_> =
            bytes.chunks(STRIDE).filter_map(|bytes| bytes.first_chunk().copied()).map(Header).collect();
        if !headers.iter().all(Header::is_zero) {
            timeline.submit(|stream| stream.fill(array.address(), bytes.len() as u64, [0; 4]))?;
        }
        for (heap, last) in &mut self.heaps {
            heap.cursor = headers[*last].long(HEAP_CURSOR);
        }
        let overflow = self.decode_prints(&headers, timeline)?;
        let exception =
            headers.iter().zip(&self.launches).find_map(|(header, kernel)| header.exception(kernel));
        match (exception, overflow) {
            (Some(mut exception), overflow) => {
                exception.message.extend(overflow.map(|overflow| format!("\n{overflow}")));
                Err(exception)
            }
            (None, overflow) => overflow.map_or(Ok(()), Err),
        }
    }

    /// Adds the records to the output, and gives the error for those that did not fit.
    fn decode_prints(&mut self, headers: &[Header], timeline: &Timeline) -> Result<Option<Error>> {
        let (Some(prints), Some(last)) = (&self.prints, self.last_printer) else { return Ok(None) };
        // The capacity is our own, which no kernel can have overwritten.
        let capacity = prints.size();
        let asked = headers[last].long(PRINT_CURSOR);
        let mut records = vec![0; asked.min(capacity).next_multiple_of(4) as usize];
        if records.is_empty() {
            return Ok(None);
        }
        timeline.submit(|stream| {
            stream.read(prints.address(), &mut records)?;
            stream.fill(prints.address(), records.len() as u64, NO_RECORD)
        })?;
        let mut start = 0;
        for (header, kernel) in headers.iter().zip(&self.launches) {
            let cursor = header.long(PRINT_CURSOR);
            let end = (cursor.min(records.len() as u64) as usize).max(start);
            render(&records[start..end], &kernel.loaded.program.formats, &mut self.output);
            start = end;
            if cursor > capacity {
                return Ok(Some(Error::unavailable(format!(
                    "output was lost: kernel `{}` filled the print buffer of {capacity} bytes, and all prints need \
                     {asked}; --print-buffer-size or a queue's print capacity makes it larger",
                    kernel.description().source_name()
                ))));
            }
        }
        Ok(None)
    }
}

fn render(mut words: &[u8], formats: &[String], output: &mut Vec<u8>) {
    while let Some(format) = words.word().and_then(|index| formats.get(index as usize)) {
        if printf::render(format.as_bytes(), &mut words, output).is_none() {
            break;
        }
    }
}

struct Header([u8; HEADER_SIZE as usize]);

impl Header {
    fn set(&mut self, field: u64, value: u64) {
        self.0[field as usize..][..8].copy_from_slice(&value.to_le_bytes());
    }

    fn long(&self, field: u64) -> u64 {
        Element::bits(&self.0[field as usize..])
    }

    fn is_zero(&self) -> bool {
        self.0 == [0; _]
    }

    fn with_values(&self, site: &ExceptionSite) -> ExceptionSite {
        let fields = (WORDS..HEADER_SIZE).step_by(8).take(self.long(WORD_COUNT) as u32 as usize);
        let words: Vec<_> = fields.map(|field| self.long(field)).collect();
        let mut site = site.clone();
        if !words.is_empty()
            && let Some(text) = message::render(&site.message, &words)
        {
            site.message = text;
        }
        site
    }

    fn exception(&self, kernel: &Kernel) -> Option<Error> {
        let id = |field: u64| [0, 4, 8].map(|dim| self.long(field + dim) as u32);
        let site = (self.long(SITE) as u32).checked_sub(1)?;
        let name = kernel.description().source_name();
        Some(match kernel.loaded.program.sites.get(site as usize) {
            Some(site) => self.with_values(site).raised(&name, id(WORKGROUP_ID), id(WORK_ITEM_ID)),
            None => Error::fault(format!("kernel `{name}` wrote out of bounds, over its own state")),
        })
    }
}
