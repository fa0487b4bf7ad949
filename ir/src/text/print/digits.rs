//! Writing decimal numbers, most of which are small: those of values.

/// The numbers below this are looked up.
const SMALL: usize = 1000;

/// Each of them in a cell of four bytes: its digits, and in the last byte how many those are.
static CELLS: &str = {
    const BYTES: [u8; 4 * SMALL] = {
        let mut bytes = [0; 4 * SMALL];
        let mut number = 0;
        while number < SMALL {
            let length = 1 + (number >= 10) as usize + (number >= 100) as usize;
            let mut left = number;
            let mut digit = length;
            while digit > 0 {
                digit -= 1;
                bytes[4 * number + digit] = b'0' + (left % 10) as u8;
                left /= 10;
            }
            bytes[4 * number + 3] = length as u8;
            number += 1;
        }
        bytes
    };
    match str::from_utf8(&BYTES) {
        Ok(text) => text,
        Err(_) => panic!("all of it is ASCII"),
    }
};

#[inline(always)]
pub(super) fn push_integer(out: &mut String, value: i64) {
    let Ok(small @ 0..SMALL) = usize::try_from(value) else { return push_large(out, value) };
    // A copy of a fixed size needs no call.
    let cell = &CELLS[4 * small..4 * small + 4];
    let end = out.len() + usize::from(cell.as_bytes()[3]);
    out.push_str(cell);
    out.truncate(end);
}

#[inline(never)]
fn push_large(out: &mut String, value: i64) {
    out.push_str(itoa::Buffer::new().format(value));
}
