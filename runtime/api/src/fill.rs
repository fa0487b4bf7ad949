//! Fills with any pattern at any address, from what drivers can do.

use kopt_abi::Result;

use crate::driver::Stream;

/// The bytes of a fill that are written from the host before copies take over.
const SEED_BYTES: u64 = 4096;

/// The endless repetition of `pattern`, from byte `start` on.
fn repeated(pattern: &[u8], start: u64) -> impl Iterator<Item = u8> {
    pattern.iter().copied().cycle().skip((start % pattern.len() as u64) as usize)
}

/// Writes the bytes from `start` to `end` of a fill at `to`.
fn write(stream: &mut dyn Stream, to: u64, pattern: &[u8], start: u64, end: u64) -> Result<()> {
    let bytes: Vec<_> = repeated(pattern, start).take((end - start) as usize).collect();
    if bytes.is_empty() { Ok(()) } else { stream.write(to + start, &bytes) }
}

/// Drivers repeat only aligned words, so the ends of the range are written.
pub(crate) fn fill(stream: &mut dyn Stream, to: u64, size: u64, pattern: &[u8]) -> Result<()> {
    let is_of_words = repeated(pattern, 4).zip(pattern).all(|(later, &byte)| later == byte);
    if !is_of_words {
        return fill_by_copying(stream, to, size, pattern);
    }
    let start = (to.next_multiple_of(4) - to).min(size);
    let end = size - (size - start) % 4;
    write(stream, to, pattern, 0, start)?;
    if start < end {
        let word = [0, 1, 2, 3].map(|at| pattern[((start + at) % pattern.len() as u64) as usize]);
        stream.fill(to + start, end - start, word)?;
    }
    write(stream, to, pattern, end, size)
}

/// Repeats `pattern` over a range without [`Stream::fill`]: it writes the start, and doubles that with copies.
pub fn fill_by_copying(stream: &mut dyn Stream, to: u64, size: u64, pattern: &[u8]) -> Result<()> {
    let mut done = SEED_BYTES.next_multiple_of(pattern.len() as u64).min(size);
    write(stream, to, pattern, 0, done)?;
    while done < size {
        stream.copy(to + done, to, done.min(size - done))?;
        done = done.saturating_mul(2);
    }
    Ok(())
}
