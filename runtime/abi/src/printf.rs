//! C's `printf`, with OpenCL's vector conversions, over the words of a [print record](crate).
//!
//! Kernels only record their arguments and all formatting happens here, so every device prints the same text.
//! A directive that is not understood is printed as it stands and takes no argument.

/// The most characters that a width or a precision may ask for.
const MAX_WIDTH: usize = 4096;

/// Where the arguments of a format come from. `None` says that they have run out.
pub trait Arguments {
    /// The next integer, or the bits of the next `f64`.
    fn word(&mut self) -> Option<u64>;

    /// The next string, or its first `limit` bytes.
    fn string(&mut self, limit: usize) -> Option<Vec<u8>>;
}

/// The rest of a print record.
impl Arguments for &[u8] {
    fn word(&mut self) -> Option<u64> {
        let (word, rest) = self.split_first_chunk()?;
        *self = rest;
        Some(u64::from_le_bytes(*word))
    }

    fn string(&mut self, limit: usize) -> Option<Vec<u8>> {
        let length = usize::try_from(self.word()?).ok()?;
        let (text, rest) = self.split_at_checked(length.checked_next_multiple_of(8)?)?;
        *self = rest;
        Some(text[..length.min(limit)].to_vec())
    }
}

/// Appends `format` to `out`. `None` if the arguments run out.
pub fn render(format: &[u8], arguments: &mut dyn Arguments, out: &mut Vec<u8>) -> Option<()> {
    for piece in pieces(format) {
        match piece {
            Piece::Byte(byte) => out.push(byte),
            Piece::Directive(directive) => directive.render(arguments, out)?,
        }
    }
    Some(())
}

/// What a format takes from a print record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    /// A word that holds what C passes as an `int`.
    Int,
    /// A word that holds an integer of 64 bits, or an address.
    Long,
    /// A word that holds an `f64`.
    Float,
    /// A string, with the most bytes of it that are printed.
    Text(Option<Count>),
}

/// What `format` takes, in order. Each `*` and each lane of a vector counts.
pub fn parameters(format: &[u8]) -> Vec<Parameter> {
    let mut parameters = Vec::new();
    for piece in pieces(format) {
        let Piece::Directive(Directive { width, precision, lanes, integer_bits, conversion, .. }) = piece
        else {
            continue;
        };
        let stars = [width, precision].into_iter().filter(|&count| count == Some(Count::FromArgument));
        parameters.extend(stars.map(|_| Parameter::Int));
        let parameter = match conversion.to_ascii_lowercase() {
            b's' => Parameter::Text(precision),
            b'f' | b'e' | b'g' | b'a' => Parameter::Float,
            b'p' => Parameter::Long,
            b'd' | b'i' | b'o' | b'u' | b'x' if integer_bits == 64 => Parameter::Long,
            _ => Parameter::Int,
        };
        parameters.extend(std::iter::repeat_n(parameter, lanes));
    }
    parameters
}

enum Piece<'a> {
    Byte(u8),
    Directive(Directive<'a>),
}

fn pieces(mut rest: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let byte = *rest.split_off_first()?;
        if byte == b'%'
            && !take_byte(&mut rest, b'%')
            && let Some((directive, tail)) = Directive::parse(rest)
        {
            rest = tail;
            return Some(Piece::Directive(directive));
        }
        Some(Piece::Byte(byte))
    })
}

/// A width or a precision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// It stands in the format.
    Given(usize),
    /// `*`: it is the `int` before the value, and a negative precision counts as none.
    FromArgument,
}

/// What follows a `%`.
struct Directive<'a> {
    flags: &'a [u8],
    width: Option<Count>,
    precision: Option<Count>,
    lanes: usize,
    integer_bits: u32,
    conversion: u8,
}

impl<'a> Directive<'a> {
    fn parse(text: &'a [u8]) -> Option<(Self, &'a [u8])> {
        let mut rest = text;
        let flags = take_while(&mut rest, b"-+ #0'");
        let width = take_count(&mut rest);
        let precision = take_byte(&mut rest, b'.').then(|| take_count(&mut rest).unwrap_or(Count::Given(0)));
        let lanes = match take_byte(&mut rest, b'v').then(|| take_count(&mut rest)) {
            None => 1,
            Some(Some(Count::Given(lanes @ (2 | 3 | 4 | 8 | 16)))) => lanes,
            Some(_) => return None,
        };
        let integer_bits = match take_while(&mut rest, b"hlLjzt") {
            b"hh" => 8,
            b"h" => 16,
            b"" | b"hl" => 32,
            b"l" | b"ll" | b"L" | b"j" | b"z" | b"t" => 64,
            _ => return None,
        };
        let (&conversion, rest) = rest.split_first().filter(|(c, _)| b"diouxXcspfFeEgGaA".contains(c))?;
        Some((Self { flags, width, precision, lanes, integer_bits, conversion }, rest))
    }

    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn render(&self, arguments: &mut dyn Arguments, out: &mut Vec<u8>) -> Option<()> {
        let mut resolve = |count, absent| match count {
            None => Some(absent),
            Some(Count::Given(count)) => Some(count as i32),
            Some(Count::FromArgument) => Some(arguments.word()? as i32),
        };
        let width = resolve(self.width, 0)?;
        let precision =
            usize::try_from(resolve(self.precision, -1)?).ok().map(|digits| digits.min(MAX_WIDTH));
        for lane in 0..self.lanes {
            if lane > 0 {
                out.push(b',');
            }
            let field = match self.conversion {
                b'c' => Field::text(&[arguments.word()? as u8]),
                b'p' => match arguments.word()? {
                    0 => Field::text(b"(nil)"),
                    address => Field::text(format!("{address:#x}").as_bytes()),
                },
                b's' => Field::text(&arguments.string(precision.unwrap_or(usize::MAX))?),
                b'd' | b'i' | b'o' | b'u' | b'x' | b'X' => self.integer(arguments.word()?, precision),
                _ => self.float(f64::from_bits(arguments.word()?), precision),
            };
            self.pad(field, width, out);
        }
        Some(())
    }

    fn pad(&self, field: Field, width: i32, out: &mut Vec<u8>) {
        let Field { prefix, mut body, takes_zeros } = field;
        let gap = (width.unsigned_abs() as usize).min(MAX_WIDTH).saturating_sub(prefix.len() + body.len());
        let mut prefix = prefix.into_bytes();
        if matches!(self.conversion, b'X' | b'F' | b'E' | b'G' | b'A') {
            prefix.make_ascii_uppercase();
            body.make_ascii_uppercase();
        }
        let pieces = if width < 0 || self.has(b'-') {
            [prefix, body, vec![b' '; gap]]
        } else if takes_zeros && self.has(b'0') {
            [prefix, vec![b'0'; gap], body]
        } else {
            [vec![b' '; gap], prefix, body]
        };
        out.extend(pieces.concat());
    }

    fn sign(&self, negative: bool) -> &'static str {
        match (negative, self.has(b'+'), self.has(b' ')) {
            (true, ..) => "-",
            (_, true, _) => "+",
            (.., true) => " ",
            _ => "",
        }
    }

    fn integer(&self, word: u64, precision: Option<usize>) -> Field {
        let unused = 64 - self.integer_bits;
        let unsigned = word << unused >> unused;
        let signed = (word << unused) as i64 >> unused;
        let (prefix, digits) = match self.conversion {
            b'd' | b'i' => (self.sign(signed < 0), signed.unsigned_abs().to_string()),
            b'u' => ("", unsigned.to_string()),
            b'o' => ("", format!("{unsigned:o}")),
            _ => (if self.has(b'#') && unsigned != 0 { "0x" } else { "" }, format!("{unsigned:x}")),
        };
        let mut digits = format!("{:0>1$}", digits.trim_start_matches('0'), precision.unwrap_or(1));
        if self.conversion == b'o' && self.has(b'#') && !digits.starts_with('0') {
            digits.insert(0, '0');
        }
        Field { prefix: prefix.to_owned(), body: digits.into_bytes(), takes_zeros: precision.is_none() }
    }

    fn float(&self, value: f64, precision: Option<usize>) -> Field {
        // Devices disagree on the sign of a NaN that arithmetic makes, so none is printed.
        let mut prefix = self.sign(value.is_sign_negative() && !value.is_nan()).to_owned();
        if !value.is_finite() {
            return Field { prefix, ..Field::text(if value.is_nan() { b"nan" } else { b"inf" }) };
        }
        let value = value.abs();
        let digits = precision.unwrap_or(6);
        let (mut mantissa, exponent) = match self.conversion.to_ascii_lowercase() {
            b'f' => (format!("{value:.digits$}"), String::new()),
            b'e' => {
                let (mantissa, exponent) = scientific(value, digits);
                (mantissa, format!("e{exponent:+03}"))
            }
            b'g' => general(value, digits.max(1), self.has(b'#')),
            _ => {
                prefix.push_str("0x");
                hexadecimal(value, precision)
            }
        };
        if self.has(b'#') && !mantissa.contains('.') {
            mantissa.push('.');
        }
        Field { prefix, body: (mantissa + &exponent).into_bytes(), takes_zeros: true }
    }
}

/// A converted argument, before padding. Zeros go between the prefix and the body.
struct Field {
    prefix: String,
    body: Vec<u8>,
    takes_zeros: bool,
}

impl Field {
    fn text(text: &[u8]) -> Self {
        Self { prefix: String::new(), body: text.to_vec(), takes_zeros: false }
    }
}

fn scientific(value: f64, digits: usize) -> (String, i32) {
    let text = format!("{value:.digits$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    (mantissa.to_owned(), exponent.parse().unwrap_or(0))
}

fn general(value: f64, significant: usize, keep_zeros: bool) -> (String, String) {
    let (mantissa, exponent) = scientific(value, significant - 1);
    let (mantissa, exponent) = if (-4..significant as i32).contains(&exponent) {
        (format!("{value:.*}", (significant as i32 - 1 - exponent) as usize), String::new())
    } else {
        (mantissa, format!("e{exponent:+03}"))
    };
    (if keep_zeros { mantissa } else { without_trailing_zeros(&mantissa) }, exponent)
}

fn hexadecimal(value: f64, precision: Option<usize>) -> (String, String) {
    const DIGITS: usize = 13;
    let biased = (value.to_bits() >> 52) as i32;
    let fraction = value.to_bits() & ((1 << 52) - 1);
    let mut significand = fraction | u64::from(biased != 0) << 52;
    let exponent = if value == 0.0 { 0 } else { biased.max(1) - 1023 };
    let kept = precision.unwrap_or(DIGITS).min(DIGITS);
    let dropped = 4 * (DIGITS - kept);
    if dropped > 0 {
        let tie_to_even = significand >> dropped & 1;
        significand = (significand + (1 << (dropped - 1)) - 1 + tie_to_even) >> dropped;
    }
    let digits = format!("{significand:00$x}", kept + 1);
    let mantissa = format!("{}.{:0<2$}", &digits[..1], &digits[1..], precision.unwrap_or(0));
    let mantissa = if precision.unwrap_or(0) > 0 { mantissa } else { without_trailing_zeros(&mantissa) };
    (mantissa, format!("p{exponent:+}"))
}

fn without_trailing_zeros(number: &str) -> String {
    if number.contains('.') { number.trim_end_matches('0').trim_end_matches('.') } else { number }.to_owned()
}

fn take_while<'a>(text: &mut &'a [u8], set: &[u8]) -> &'a [u8] {
    let (taken, rest) = text.split_at(text.iter().take_while(|byte| set.contains(byte)).count());
    *text = rest;
    taken
}

fn take_byte(text: &mut &[u8], byte: u8) -> bool {
    text.strip_prefix(&[byte]).map(|rest| *text = rest).is_some()
}

fn take_count(text: &mut &[u8]) -> Option<Count> {
    if take_byte(text, b'*') {
        return Some(Count::FromArgument);
    }
    let digits = take_while(text, b"0123456789");
    let count = digits.iter().fold(0, |count, digit| (count * 10 + usize::from(digit - b'0')).min(MAX_WIDTH));
    (!digits.is_empty()).then_some(Count::Given(count))
}
