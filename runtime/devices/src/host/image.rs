//! Loads an x86-64 ELF object into memory, so that a bundle runs with neither LLVM nor a linker.
//!
//! The image is one mapping: a link for each symbol, the sections that are not written (code and
//! constants), then those that are. A link is a jump to the symbol followed by its address, and stands
//! in for both the procedure linkage table and the global offset table.

use std::collections::HashMap;
use std::fmt::Display;
use std::ops::Range;
use std::sync::OnceLock;

use kopt_abi::{Error, Result};
use object::read::elf::{ElfFile64, ElfSection64};
use object::{
    Architecture, LittleEndian, Object, ObjectSection, ObjectSymbol, RelocationFlags, RelocationTarget,
};
use object::{SectionIndex, SymbolIndex, elf};

use super::pages::{PAGE, Pages};

type File<'a> = ElfFile64<'a, LittleEndian>;
type Section<'a, 'file> = ElfSection64<'a, 'file, LittleEndian>;

/// `jmp *2(%rip)` and `ud2`: jumps to the address that follows these bytes.
const JUMP: [u8; 8] = [0xff, 0x25, 2, 0, 0, 0, 0x0f, 0x0b];
const LINK_SIZE: usize = JUMP.len() + 8;

/// An object that is ready to run.
pub(super) struct Image {
    symbols: HashMap<String, u64>,
    writable: Range<u64>,
    _pages: Pages,
}

impl Image {
    pub(super) fn load(code: &[u8]) -> Result<Self> {
        let file = File::parse(code).map_err(malformed)?;
        if file.architecture() != Architecture::X86_64 {
            return Err(Error::unavailable("the host device runs only x86-64 code"));
        }
        let layout = Layout::of(&file)?;
        let mut loader = Loader { pages: Pages::new(layout.size as u64)?, layout, file: &file };
        for section in file.sections() {
            loader.place(&section)?;
        }
        let mut symbols = HashMap::new();
        for symbol in file.symbols().filter(|symbol| symbol.is_global() && symbol.is_definition()) {
            symbols.insert(symbol.name().map_err(malformed)?.to_owned(), loader.address_of(symbol.index())?);
        }
        loader.pages.make_executable(0..loader.layout.writable)?;
        let [start, end] =
            [loader.layout.writable, loader.layout.size].map(|at| loader.pages.address() + at as u64);
        Ok(Self { symbols, writable: start..end, _pages: loader.pages })
    }

    /// The address of a global symbol that the object defines.
    pub(super) fn symbol(&self, name: &str) -> Option<u64> {
        self.symbols.get(name).copied()
    }

    /// Whether the `size` bytes at `address` lie in a section that may be written.
    pub(super) fn is_writable(&self, address: u64, size: u64) -> bool {
        self.writable.start <= address && address.saturating_add(size) <= self.writable.end
    }
}

fn malformed(why: impl Display) -> Error {
    Error::refused(format!("the program's code is no object for the host device: {why}"))
}

/// Offsets within the image.
struct Layout {
    sections: HashMap<SectionIndex, usize>,
    writable: usize,
    size: usize,
}

impl Layout {
    fn of(file: &File<'_>) -> Result<Self> {
        let links = file.elf_symbol_table().len() * LINK_SIZE;
        let mut layout = Self { sections: HashMap::new(), writable: 0, size: links };
        layout.append(file, elf::SHF_ALLOC)?;
        layout.size = layout.size.next_multiple_of(PAGE);
        layout.writable = layout.size;
        layout.append(file, elf::SHF_ALLOC | elf::SHF_WRITE)?;
        Ok(layout)
    }

    fn append(&mut self, file: &File<'_>, wanted: u32) -> Result<()> {
        for section in file.sections() {
            let flags = section.elf_section_header().sh_flags.get(LittleEndian) as u32;
            if flags & (elf::SHF_ALLOC | elf::SHF_WRITE) != wanted {
                continue;
            }
            if section.align() > PAGE as u64 || section.size() > i32::MAX as u64 {
                return Err(malformed("a section is larger than 2 GiB, or aligned to more than a page"));
            }
            let start = self.size.next_multiple_of(section.align().max(1) as usize);
            self.sections.insert(section.index(), start);
            self.size = start + section.size() as usize;
        }
        Ok(())
    }
}

struct Loader<'a> {
    file: &'a File<'a>,
    layout: Layout,
    pages: Pages,
}

impl Loader<'_> {
    /// Copies a section into the image, if it belongs there, and relocates it.
    fn place(&mut self, section: &Section<'_, '_>) -> Result<()> {
        let Some(&start) = self.layout.sections.get(&section.index()) else { return Ok(()) };
        self.put(start, section.data().map_err(malformed)?)?;
        for (offset, relocation) in section.relocations() {
            let (RelocationTarget::Symbol(symbol), RelocationFlags::Elf { r_type }) =
                (relocation.target(), relocation.flags())
            else {
                return Err(malformed("a relocation has no symbol"));
            };
            let at = start.saturating_add(offset as usize);
            let here = self.pages.address().wrapping_add(at as u64);
            let target = match r_type {
                elf::R_X86_64_64 | elf::R_X86_64_PC32 | elf::R_X86_64_PC64 => self.address_of(symbol)?,
                elf::R_X86_64_PLT32 => self.link(symbol)?,
                elf::R_X86_64_GOTPCREL | elf::R_X86_64_GOTPCRELX | elf::R_X86_64_REX_GOTPCRELX => {
                    self.link(symbol)? + JUMP.len() as u64
                }
                _ => return Err(malformed(format_args!("it has a relocation of type {r_type}"))),
            };
            let target = target.wrapping_add_signed(relocation.addend());
            let distance = target.wrapping_sub(here) as i64;
            match r_type {
                elf::R_X86_64_64 => self.put(at, &target.to_le_bytes())?,
                elf::R_X86_64_PC64 => self.put(at, &distance.to_le_bytes())?,
                _ => self.put(at, &i32::try_from(distance).map_err(malformed)?.to_le_bytes())?,
            }
        }
        Ok(())
    }

    fn put(&mut self, at: usize, bytes: &[u8]) -> Result<()> {
        let place = self.pages.bytes().get_mut(at..at.saturating_add(bytes.len()));
        place.ok_or_else(|| malformed("an offset is out of range"))?.copy_from_slice(bytes);
        Ok(())
    }

    /// Fills in the link of a symbol, and gives the link's address.
    fn link(&mut self, symbol: SymbolIndex) -> Result<u64> {
        let target = self.address_of(symbol)?;
        let at = symbol.0 * LINK_SIZE;
        self.put(at, &[JUMP, target.to_le_bytes()].concat())?;
        Ok(self.pages.address() + at as u64)
    }

    fn address_of(&self, symbol: SymbolIndex) -> Result<u64> {
        let symbol = self.file.symbol_by_index(symbol).map_err(malformed)?;
        let name = symbol.name().map_err(malformed)?;
        match symbol.section_index().and_then(|section| self.layout.sections.get(&section)) {
            Some(&start) => Ok((self.pages.address() + start as u64).wrapping_add(symbol.address())),
            None if name == kopt_abi::HOST_CALLBACK => Ok(call_back as *const () as u64),
            None => system_function(name).ok_or_else(|| {
                Error::unavailable(format!("the host device lacks '{name}', which the kernel's code calls"))
            }),
        }
    }
}

/// The function [`kopt_abi::HOST_CALLBACK`].
extern "C" fn call_back(callback: kopt_abi::HostCallback, context: u64, request: u64, words: u64) -> u64 {
    callback(context, request, words)
}

/// LLVM turns large copies, and arithmetic that an old processor lacks, into calls of the C library.
fn system_function(name: &str) -> Option<u64> {
    static LIBRARIES: OnceLock<Vec<libloading::Library>> = OnceLock::new();
    // SAFETY: these are the system's C libraries, and only the addresses of their symbols are taken.
    unsafe {
        let open = |name| libloading::Library::new(name).ok();
        let libraries =
            LIBRARIES.get_or_init(|| ["libm.so.6", "libgcc_s.so.1"].into_iter().filter_map(open).collect());
        libraries.iter().find_map(|library| Some(*library.get::<*const u8>(name.as_bytes()).ok()? as u64))
    }
}
