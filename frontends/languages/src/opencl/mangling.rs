//! The mangled names of OpenCL's built-in functions, which alone say whether an integer is signed.

use kopt_dialects::image::{Shape, Usage};

/// A built-in's name, with what LLVM's types do not say about its parameters.
#[derive(PartialEq, Eq, Debug)]
pub(super) struct Mangled<'a> {
    pub name: &'a str,
    pub params: Vec<Param>,
}

/// A parameter's type, or what it points at.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct Param {
    /// Whether it is made of signed integers.
    pub signed: bool,
    /// The bytes of one lane; 0 if it is no number.
    pub lane_size: u8,
    pub lanes: u8,
    pub is_pointer: bool,
    pub image: Option<(Shape, Usage)>,
}

impl Param {
    const OPAQUE: Self = Self { signed: false, lane_size: 0, lanes: 1, is_pointer: false, image: None };

    /// The bytes that it takes in an array, where three lanes take the room of four.
    pub(super) fn size(self) -> u64 {
        u64::from(self.lane_size) * u64::from(self.lanes).next_power_of_two()
    }
}

/// What makes one type of another.
enum Wrapper {
    Pointer,
    Vector(u8),
    Qualifiers,
}

impl<'a> Mangled<'a> {
    /// Reads `_Z<length><name><parameters>`.
    pub(super) fn parse(symbol: &'a str) -> Option<Self> {
        let mut reader = Reader { rest: symbol.strip_prefix("_Z")?, substitutions: Vec::new() };
        let name = reader.name()?;
        let mut params = Vec::new();
        while !reader.rest.is_empty() {
            params.push(reader.ty()?);
        }
        Some(Self { name, params })
    }
}

struct Reader<'a> {
    rest: &'a str,
    /// The compound types so far, which `S_`, `S0_`, ... repeat.
    substitutions: Vec<Param>,
}

impl<'a> Reader<'a> {
    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn number(&mut self) -> Option<usize> {
        let (digits, rest) = self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        self.rest = rest;
        digits.parse().ok()
    }

    fn name(&mut self) -> Option<&'a str> {
        let length = self.number()?;
        let (name, rest) = self.rest.split_at_checked(length)?;
        self.rest = rest;
        Some(name)
    }

    /// Reads one type. Each wrapper around its core is a substitution; a run of qualifiers is one wrapper.
    fn ty(&mut self) -> Option<Param> {
        let mut wrappers = Vec::new();
        let mut in_qualifiers = false;
        loop {
            let wrapper = if self.eat("P") {
                Wrapper::Pointer
            } else if self.eat("Dv") {
                let lanes = self.number()?.try_into().ok()?;
                self.eat("_").then_some(Wrapper::Vector(lanes))?
            } else if self.eat("U7_Atomic") {
                Wrapper::Qualifiers
            } else if self.eat("K")
                || self.eat("V")
                || self.eat("r")
                || self.eat("U") && self.name().is_some()
            {
                wrappers.extend((!in_qualifiers).then_some(Wrapper::Qualifiers));
                in_qualifiers = true;
                continue;
            } else {
                break;
            };
            wrappers.push(wrapper);
            in_qualifiers = false;
        }
        let mut param = self.core()?;
        for wrapper in wrappers.into_iter().rev() {
            match wrapper {
                Wrapper::Pointer => param.is_pointer = true,
                Wrapper::Vector(lanes) => param.lanes = lanes,
                Wrapper::Qualifiers => {}
            }
            self.substitutions.push(param);
        }
        Some(param)
    }

    fn core(&mut self) -> Option<Param> {
        const NUMBERS: [(&str, u8); 14] = [
            ("a", 1),
            ("c", 1),
            ("s", 2),
            ("i", 4),
            ("l", 8),
            ("h", 1),
            ("t", 2),
            ("j", 4),
            ("m", 8),
            ("b", 1),
            ("Dh", 2),
            ("f", 4),
            ("d", 8),
            ("v", 0),
        ];
        if self.eat("S") {
            let index = self.number().map_or(0, |number| number.saturating_add(1));
            self.eat("_").then(|| self.substitutions.get(index).copied())?
        } else if let Some(name) = self.name() {
            let param = Param { image: image_type(name), ..Param::OPAQUE };
            self.substitutions.push(param);
            Some(param)
        } else {
            let (code, lane_size) = NUMBERS.into_iter().find(|(code, _)| self.eat(code))?;
            Some(Param { signed: "acsil".contains(code), lane_size, ..Param::OPAQUE })
        }
    }
}

/// `ocl_image2d_ro` and the like.
fn image_type(name: &str) -> Option<(Shape, Usage)> {
    let (shape, usage) = name.strip_prefix("ocl_image")?.rsplit_once('_')?;
    let usage = Usage::ALL[["ro", "wo", "rw"].iter().position(|&known| known == usage)?];
    Some((Shape::from_keyword(shape.trim_end_matches("_depth"))?, usage))
}

#[cfg(test)]
mod tests {
    use super::Mangled;

    #[test]
    fn signedness_follows_vectors_pointers_and_substitutions() {
        let parts = |symbol| {
            Mangled::parse(symbol).map(|mangled| {
                (mangled.name, mangled.params.iter().map(|param| param.signed).collect::<Vec<_>>())
            })
        };
        assert_eq!(parts("_Z6selectDv4_jS_Dv4_i"), Some(("select", vec![false, false, true])));
        assert_eq!(parts("_Z10atomic_maxPU3AS1Vii"), Some(("atomic_max", vec![true, true])));
        assert_eq!(parts("_Z8upsampleDv2_cDv2_h"), Some(("upsample", vec![true, false])));
        assert_eq!(parts("_Z1fPU3AS4VU7_Atomicj12memory_orderS_"), Some(("f", vec![false; 3])));
        assert_eq!(parts("_ZN3foo3barEv"), None);
        assert_eq!(parts("_Z9f"), None);
    }
}
