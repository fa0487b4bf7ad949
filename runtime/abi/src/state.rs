//! The layout of the kernel state: the hidden last argument of a kernel that throws, prints or allocates.
//!
//! The argument is the address of a header in global memory. The constants are byte offsets into it.
//! Each launch has a header of its own, without an exception. The cursors go on from those of earlier launches.
//!
//! A print record is a `u64` index into the program's formats, then one `u64` for
//! each argument: an integer extended either way, a float as `f64` bits, one word for each lane of a vector.
//! A `%s` argument is its length in bytes, then those bytes, padded to a multiple of 8.

/// `u32`: 0, or one more than the index in the program's sites of the first exception.
/// The work-item that changes it from 0, by compare-and-swap, writes the two ids.
pub const SITE: u64 = 0;
/// Three `u32`: the workgroup that threw.
pub const WORKGROUP_ID: u64 = 4;
/// Three `u32`: the work-item that threw, within its workgroup.
pub const WORK_ITEM_ID: u64 = 16;
/// `u32`: how many [`WORDS`] that work-item has written. If any, the site's message is a [format](crate::message).
pub const WORD_COUNT: u64 = 28;
/// `u64`: the bytes of the heap that are taken. Kernels move it atomically, maybe past the capacity.
pub const HEAP_CURSOR: u64 = 32;
/// `u64`: the size of the heap.
pub const HEAP_CAPACITY: u64 = 40;
/// `u64`: the address of the heap, which [`HEAP_LISTS_SIZE`] bytes follow.
pub const HEAP_ADDRESS: u64 = 48;
/// `u64`: the bytes of print records asked for. A kernel adds the size of a record atomically, and writes
/// the record only if all of it fits; the runtime reports a cursor past the capacity as lost output.
pub const PRINT_CURSOR: u64 = 56;
/// `u64`: the size of the print buffer.
pub const PRINT_CAPACITY: u64 = 64;
/// `u64`: the address of the print buffer.
pub const PRINT_ADDRESS: u64 = 72;
/// `u64`s: the values in the message of the exception.
pub const WORDS: u64 = 80;
/// The size of the header.
pub const HEADER_SIZE: u64 = WORDS + 8 * kopt_dialects::debug::ThrowFormatted::MOST_WORDS as u64;

/// The bytes after a heap in which kernels list its free blocks. They are zero at first.
pub const HEAP_LISTS_SIZE: u64 = 768 << 10;

/// The capacity of a heap with room for `size` bytes of objects. A block is at most twice as large as its object.
pub fn heap_capacity(size: u64) -> u64 {
    size.min(1 << 60).next_multiple_of(16) * 2
}
