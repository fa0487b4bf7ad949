//! NumPy's `.npy` format.
//!
//! Reading takes every header version, either byte order and either element order, and gives little-endian
//! row-major data. The size that a header claims is held against the file before anything is allocated.

use crate::{Buffer, Element, Error, Result};

const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy's own limit.
pub(crate) const MAX_RANK: usize = 64;

impl Buffer {
    /// Decodes the contents of a `.npy` file.
    pub fn from_npy(name: &str, file: &[u8]) -> Result<Self> {
        Self::from_npy_in_place(name, file.to_vec())
    }

    /// Keeps the memory of `file`, unless its elements have to be reordered.
    pub(crate) fn from_npy_in_place(name: &str, mut file: Vec<u8>) -> Result<Self> {
        let (header, data) = split(&file)?;
        let Header { element, big_endian, fortran_order, shape } = Header::parse(&header)?;
        let size = Self::size_of(element, &shape);
        if size != Some(data.len()) {
            let flaw = if size.is_some_and(|size| size < data.len()) { "too long" } else { "cut short" };
            let found = data.len();
            return Err(Error::refused(format!(
                "it is {flaw}: its header says {element}{shape:?}, but {found} bytes follow"
            )));
        }
        let mut bytes = if fortran_order {
            to_row_major(data, element.size(), &shape)
        } else {
            file.drain(..file.len() - data.len());
            file
        };
        if big_endian {
            let word = if let Element::Complex(part) = element { part.into() } else { element.size() };
            bytes.chunks_exact_mut(word).for_each(<[u8]>::reverse);
        }
        Ok(Self { name: name.to_owned(), element, shape, bytes })
    }

    /// The contents of a `.npy` file that holds this buffer.
    pub fn to_npy(&self) -> Vec<u8> {
        [&self.npy_header()[..], &self.bytes].concat()
    }

    /// What comes before its bytes in a `.npy` file.
    pub(crate) fn npy_header(&self) -> Vec<u8> {
        let kind = match self.element {
            Element::Bool => 'b',
            Element::Signed(_) => 'i',
            Element::Float(_) => 'f',
            Element::Complex(_) => 'c',
            // What NumPy lacks is written as its bits.
            _ => 'u',
        };
        let size = self.element.size();
        let order = if size == 1 { '|' } else { '<' };
        let dims: Vec<_> = self.shape.iter().map(u64::to_string).collect();
        let shape = dims.join(", ") + if dims.len() == 1 { "," } else { "" };
        let header =
            format!("{{'descr': '{order}{kind}{size}', 'fortran_order': False, 'shape': ({shape}), }}");
        let prefix = MAGIC.len() + 4;
        let length = (prefix + header.len() + 1).next_multiple_of(64) - prefix;
        let header = format!("{header:<width$}\n", width = length - 1);
        [MAGIC, &[1, 0], &(length as u16).to_le_bytes(), header.as_bytes()].concat()
    }
}

/// The text of the header, and the data.
fn split(file: &[u8]) -> Result<(String, &[u8])> {
    let cut_short = || Error::refused("it is cut short within its header");
    let Some(rest) = file.strip_prefix(MAGIC) else {
        return Err(Error::refused(match file {
            [] => "it is empty",
            [b'P', b'K', ..] => "it is a .npz archive; save the one array with `numpy.save`",
            _ => "it is not a .npy file; write it with `numpy.save`",
        }));
    };
    let (&[major, minor], rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let length_size = match major {
        1 => 2,
        2 | 3 => 4,
        _ => return Err(Error::refused(format!("it has .npy version {major}.{minor}; kopt reads 1 to 3"))),
    };
    let (length, rest) = rest.split_at_checked(length_size).ok_or_else(cut_short)?;
    let (header, data) = rest.split_at_checked(Element::bits(length) as usize).ok_or_else(cut_short)?;
    Ok((String::from_utf8_lossy(header).into_owned(), data))
}

struct Header {
    element: Element,
    big_endian: bool,
    fortran_order: bool,
    shape: Vec<u64>,
}

impl Header {
    /// Reads a Python dictionary of three known keys.
    fn parse(text: &str) -> Result<Self> {
        let text: String = text.split_whitespace().collect::<String>().replace('"', "'");
        let bad = |key: &str| Error::refused(format!("its header has no valid `{key}`"));
        let after = |key: &str| Some(text.split_once(&format!("'{key}':"))?.1);
        let between = |key: &str, open: char, close: char| {
            let inside = after(key).and_then(|value| value.strip_prefix(open)?.split_once(close));
            inside.map(|(inside, _)| inside).ok_or_else(|| bad(key))
        };

        if after("descr").is_some_and(|descr| descr.starts_with('[')) {
            return Err(Error::refused(
                "it holds records; save `array.view(numpy.uint8)` to pass their bytes",
            ));
        }
        let descr = between("descr", '\'', '\'')?;
        let fortran_order = match after("fortran_order") {
            Some(value) if value.starts_with("True") => true,
            Some(value) if value.starts_with("False") => false,
            _ => return Err(bad("fortran_order")),
        };
        // Python 2 wrote `3L`.
        let dims = between("shape", '(', ')')?.split_terminator(',');
        let shape: Result<Vec<u64>, _> = dims.map(|dim| dim.trim_end_matches('L').parse()).collect();
        let shape = shape.ok().filter(|shape| shape.len() <= MAX_RANK).ok_or_else(|| bad("shape"))?;
        Ok(Self { element: element(descr)?, big_endian: descr.starts_with('>'), fortran_order, shape })
    }
}

fn element(descr: &str) -> Result<Element> {
    let code = descr.strip_prefix(['<', '>', '|', '=']).unwrap_or(descr);
    let size = code.get(1..).and_then(|size| size.parse().ok());
    match (code.chars().next(), size) {
        (Some('b'), Some(1)) | (Some('?'), None) => Ok(Element::Bool),
        (Some('i'), Some(size @ (1 | 2 | 4 | 8))) => Ok(Element::Signed(size)),
        (Some('u'), Some(size @ (1 | 2 | 4 | 8))) => Ok(Element::Unsigned(size)),
        (Some('f'), Some(size @ (2 | 4 | 8))) => Ok(Element::Float(size)),
        (Some('c'), Some(size @ (8 | 16))) => Ok(Element::Complex(size / 2)),
        _ => Err(Error::refused(format!(
            "its element type `{}` is not a bool, integer, float or complex number of a size that kernels use; \
             convert it with `astype` or `view`",
            descr.escape_debug()
        ))),
    }
}

/// Reorders `data`, whose first index varies fastest, so that the last one does.
fn to_row_major(data: &[u8], element_size: usize, shape: &[u64]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(data.len());
    for position in 0..(data.len() / element_size) as u64 {
        let mut rest = position;
        let mut source = 0;
        for &dim in shape.iter().rev() {
            source = source * dim + rest % dim;
            rest /= dim;
        }
        bytes.extend_from_slice(&data[source as usize * element_size..][..element_size]);
    }
    bytes
}
