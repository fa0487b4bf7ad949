//! The address space as the host sees it: the allocations that it has made, and copies to and from them.

use std::collections::BTreeMap;
use std::ops::Range;

use kopt_abi::{BUFFER_ALIGNMENT, Error, Result};
use kopt_runtime::driver::Contents;

use crate::code::Memory;
use crate::machine::{AddressSpace, Layout, MAX_LIVE_BYTES};

/// The label that a program gives to all that the host has freed.
pub(super) const FREED: u32 = 0;

pub(super) struct Buffers {
    pub memory: AddressSpace,
    sanitize: bool,
    /// The host's allocations, by their addresses.
    records: BTreeMap<u64, Record>,
}

struct Record {
    /// What reports call it.
    label: String,
    /// The bytes that are undefined, though the allocation does not say so yet. Most buffers are written whole
    /// before their first launch, and so never need a shadow.
    unwritten: Range<usize>,
    mirror: Option<Mirror>,
}

/// Host memory that an allocation stands for. Commands run at once, so copying it in before each and out after
/// cannot be told from sharing it.
struct Mirror {
    host: Range<u64>,
    /// The bytes of the allocation before it, which give the two the same alignment.
    padding: usize,
    /// What was last copied in. Only changes go out, since another thread may be writing what a command does not use.
    copied_in: Vec<u8>,
    /// The imports that lie in it.
    users: usize,
}

pub(super) fn out_of_memory(what: &str, size: u64) -> Error {
    Error::unavailable(format!(
        "{what} of {size} bytes exceeds the interpreter's memory of {MAX_LIVE_BYTES} bytes"
    ))
}

impl Buffers {
    pub(super) fn new(sanitize: bool, layout: Layout) -> Self {
        Self { memory: AddressSpace::new(layout), sanitize, records: BTreeMap::new() }
    }

    pub(super) fn allocate(&mut self, size: u64, contents: Contents<'_>) -> Result<u64> {
        let (kind, label) = match contents {
            Contents::Buffer("") => (Memory::Buffer, "a buffer".to_owned()),
            Contents::Buffer(name) => (Memory::Buffer, format!("buffer `{name}`")),
            Contents::Runtime(what) => (Memory::Global, what.to_owned()),
        };
        let address =
            self.memory.allocate(size, kind, FREED, 0).ok_or_else(|| out_of_memory(&label, size))?;
        let unwritten = if kind == Memory::Buffer { 0..size as usize } else { 0..0 };
        self.records.insert(address, Record { label, unwritten, mirror: None });
        Ok(address)
    }

    /// # Safety
    /// The `size` bytes at `host` can be read and written during each command, until they are [freed](Self::free).
    #[expect(unsafe_code, reason = "foreign memory")]
    pub(super) unsafe fn mirror(&mut self, host: u64, size: u64) -> Result<u64> {
        for (&address, record) in &mut self.records {
            let Some(mirror) = &mut record.mirror else { continue };
            if mirror.host == (host..host + size) {
                mirror.users += 1;
                return Ok(address + mirror.padding as u64);
            }
            if mirror.host.start < host + size && host < mirror.host.end {
                return Err(Error::refused(
                    "the interpreter cannot import memory that overlaps an earlier import; pass a part of that buffer",
                ));
            }
        }
        let padding = host % BUFFER_ALIGNMENT;
        let address = self.allocate(size.saturating_add(padding), Contents::Buffer(""))?;
        let mirror = Some(Mirror {
            host: host..host + size,
            padding: padding as usize,
            copied_in: Vec::new(),
            users: 1,
        });
        self.records.insert(address, Record { label: "imported memory".to_owned(), unwritten: 0..0, mirror });
        Ok(address + padding)
    }

    pub(super) fn free(&mut self, address: u64) {
        let Some((&start, record)) = self.records.range_mut(..=address).next_back() else { return };
        if let Some(Mirror { users: users @ 2.., .. }) = &mut record.mirror {
            *users -= 1;
            return;
        }
        self.records.remove(&start);
        if let Some((allocation, _)) = self.memory.find(start) {
            allocation.label = FREED;
        }
        self.memory.free(start);
    }

    /// Readies all allocations for a kernel, which numbers their labels with `label`.
    pub(super) fn before_launch(&mut self, mut label: impl FnMut(&str) -> u32) -> Result<()> {
        for start in Vec::from_iter(self.records.keys().copied()) {
            self.settle(start)?;
            self.exchange(start, Direction::In);
            if let Some((allocation, _)) = self.memory.find(start) {
                allocation.label = label(&self.records[&start].label);
            }
        }
        Ok(())
    }

    pub(super) fn after_launch(&mut self) {
        self.memory.forget_accesses();
        for start in Vec::from_iter(self.records.keys().copied()) {
            self.exchange(start, Direction::Out);
        }
    }

    /// The start of the allocation that holds `size` bytes at `address`, and their range in it.
    fn locate(&mut self, address: u64, size: usize) -> Result<(u64, Range<usize>)> {
        let found = self.memory.find(address).and_then(|(allocation, offset)| {
            let range = usize::try_from(offset).ok()?..offset as usize + size;
            (range.end <= allocation.bytes.len()).then(|| (address - offset as u64, range))
        });
        found.ok_or_else(|| Error::refused(format!("there are not {size} bytes at {address:#x}")))
    }

    pub(super) fn read(&mut self, address: u64, bytes: &mut [u8]) -> Result<()> {
        let (start, range) = self.locate(address, bytes.len())?;
        self.exchange(start, Direction::In);
        self.memory.find(start).inspect(|(allocation, _)| bytes.copy_from_slice(&allocation.bytes[range]));
        Ok(())
    }

    /// Lets `write` define the `size` bytes at `address`.
    pub(super) fn write(&mut self, address: u64, size: usize, write: impl FnOnce(&mut [u8])) -> Result<()> {
        let (start, range) = self.locate(address, size)?;
        if let Some(Record { unwritten, .. }) = self.records.get_mut(&start) {
            if range.start <= unwritten.start {
                unwritten.start = unwritten.start.max(range.end).min(unwritten.end);
            } else if range.end >= unwritten.end {
                unwritten.end = unwritten.end.min(range.start);
            } else {
                self.settle(start)?;
            }
        }
        self.exchange(start, Direction::In);
        if let Some((allocation, _)) = self.memory.find(start) {
            write(&mut allocation.bytes[range.clone()]);
            allocation.shadow.get_mut(range).unwrap_or_default().fill(0);
        }
        self.exchange(start, Direction::Out);
        Ok(())
    }

    /// A copy keeps what is undefined so.
    pub(super) fn copy(&mut self, to: u64, from: u64, size: usize) -> Result<()> {
        let (source, range) = self.locate(from, size)?;
        self.settle(source)?;
        let mut bytes = vec![0; size];
        self.read(from, &mut bytes)?;
        let shadow =
            self.memory.find(source).and_then(|(allocation, _)| Some(allocation.shadow.get(range)?.to_vec()));
        self.write(to, size, |place| place.copy_from_slice(&bytes))?;
        if let Some((shadow, (allocation, offset))) = shadow.zip(self.memory.find(to)) {
            allocation.shadow.resize(allocation.bytes.len(), 0);
            allocation.shadow[offset as usize..][..size].copy_from_slice(&shadow);
        }
        Ok(())
    }

    /// Marks the unwritten bytes of the allocation at `start` as undefined.
    fn settle(&mut self, start: u64) -> Result<()> {
        let Some(record) = self.records.get_mut(&start) else { return Ok(()) };
        let unwritten = std::mem::take(&mut record.unwritten);
        let Some((allocation, _)) = self.memory.find(start).filter(|_| !unwritten.is_empty()) else {
            return Ok(());
        };
        let size = allocation.bytes.len();
        let written = [0..unwritten.start, unwritten.end..size]
            .map(|range| (range.clone(), allocation.bytes[range].to_vec()));
        self.memory.forget(start, self.sanitize).ok_or_else(|| out_of_memory(&record.label, size as u64))?;
        let Some((allocation, _)) = self.memory.find(start) else { return Ok(()) };
        for (range, bytes) in written {
            allocation.bytes[range.clone()].copy_from_slice(&bytes);
            allocation.shadow.get_mut(range).unwrap_or_default().fill(0);
        }
        Ok(())
    }

    /// Brings the allocation at `start` and the host memory that it mirrors, if any, in line.
    #[expect(unsafe_code, reason = "foreign memory")]
    fn exchange(&mut self, start: u64, direction: Direction) {
        let Some(Record { mirror: Some(mirror), .. }) = self.records.get_mut(&start) else { return };
        let Some((allocation, _)) = self.memory.find(start) else { return };
        let own = &mut allocation.bytes[mirror.padding..];
        let host = std::ptr::with_exposed_provenance_mut::<u8>(mirror.host.start as usize);
        match direction {
            Direction::In => {
                // SAFETY: the promise that `mirror` was given.
                unsafe { host.copy_to_nonoverlapping(own.as_mut_ptr(), own.len()) };
                (*own).clone_into(&mut mirror.copied_in);
            }
            Direction::Out => {
                for (at, (&byte, _)) in
                    own.iter().zip(&mirror.copied_in).enumerate().filter(|(_, (new, old))| new != old)
                {
                    // SAFETY: as above.
                    unsafe { host.add(at).write(byte) };
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Direction {
    In,
    Out,
}
