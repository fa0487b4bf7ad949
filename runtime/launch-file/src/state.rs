//! Setting up and decoding the kernel state, whose layout [`kopt_abi::state`] gives.

use kopt_abi::printf::{self, Arguments};
use kopt_abi::state::{
    HEADER_SIZE, HEAP_ADDRESS, HEAP_CAPACITY, HEAP_CURSOR, PRINT_ADDRESS, PRINT_CAPACITY, PRINT_CURSOR, SITE,
    WORK_ITEM_ID, WORKGROUP_ID,
};

use crate::buffer::little_endian;
use crate::{Contents, Device, Error, Kernel, Program, Result};

/// A word that no record starts with. Unused parts of the print buffer hold it, so that decoding stops
/// where a record did not fit.
const NO_RECORD: u8 = 0xff;

/// The kernel state of one run, on its device.
pub(crate) struct State {
    pub address: u64,
    /// What the next launch starts with.
    header: [u8; HEADER_SIZE as usize],
}

/// What a launch left in the state.
pub(crate) struct Report {
    pub exception: Option<Error>,
    pub output: Vec<u8>,
    /// The bytes of print records that were asked for, if they did not all fit.
    pub overflow: Option<u64>,
    pub heap_cursor: u64,
}

impl State {
    pub(crate) fn new(device: &mut dyn Device, program: &Program, print_capacity: u64) -> Result<Self> {
        let address = device.allocate(HEADER_SIZE, Contents::State)?;
        let mut state = Self { address, header: [0; _] };
        if program.heap_size > 0 {
            state.set(HEAP_ADDRESS, device.allocate(program.heap_size, Contents::Heap)?);
            state.set(HEAP_CAPACITY, program.heap_size);
        }
        if !program.formats.is_empty() {
            let prints = device.allocate(print_capacity, Contents::Prints)?;
            device.write(prints, &vec![NO_RECORD; print_capacity as usize])?;
            state.set(PRINT_ADDRESS, prints);
            state.set(PRINT_CAPACITY, print_capacity);
        }
        Ok(state)
    }

    pub(crate) fn set(&mut self, field: u64, value: u64) {
        self.header[field as usize..][..8].copy_from_slice(&value.to_le_bytes());
    }

    pub(crate) fn before_launch(&self, device: &mut dyn Device) -> Result<()> {
        device.write(self.address, &self.header)
    }

    pub(crate) fn after_launch(
        &self,
        device: &mut dyn Device,
        program: &Program,
        kernel: &Kernel,
    ) -> Result<Report> {
        let mut header = [0; HEADER_SIZE as usize];
        device.read(self.address, &mut header)?;
        let long = |header: &[u8], field: u64| little_endian(&header[field as usize..]);
        let word = |field: u64| long(&header, field) as u32;
        let id = |field: u64| [0, 4, 8].map(|dim| word(field + dim));

        let exception = word(SITE).checked_sub(1).map(|site| match program.sites.get(site as usize) {
            Some(site) => site.raised(&kernel.name, id(WORKGROUP_ID), id(WORK_ITEM_ID)),
            None => Error::fault(format!("kernel `{}` wrote out of bounds, over its own state", kernel.name)),
        });

        // These come from our copy, which no kernel can have overwritten.
        let prints = long(&self.header, PRINT_ADDRESS);
        let capacity = long(&self.header, PRINT_CAPACITY);
        let asked = long(&header, PRINT_CURSOR);
        let mut records = vec![0; asked.min(capacity) as usize];
        let mut output = Vec::new();
        if !records.is_empty() {
            device.read(prints, &mut records)?;
            output = render_records(&records, &program.formats);
            records.fill(NO_RECORD);
            device.write(prints, &records)?;
        }
        let overflow = (asked > capacity).then_some(asked);
        Ok(Report { exception, output, overflow, heap_cursor: long(&header, HEAP_CURSOR) })
    }
}

fn render_records(mut words: &[u8], formats: &[String]) -> Vec<u8> {
    let mut output = Vec::new();
    while let Some(format) = words.word().and_then(|index| formats.get(index as usize)) {
        if printf::render(format.as_bytes(), &mut words, &mut output).is_none() {
            break;
        }
    }
    output
}
