//! The mangled names of OpenCL's built-in functions, which alone say whether an integer is signed.

/// A built-in's name, with what LLVM's types do not say about its parameters.
#[derive(PartialEq, Eq, Debug)]
pub(super) struct Mangled<'a> {
    pub name: &'a str,
    /// For each parameter: whether it, or its lanes or pointee, is a signed integer.
    pub signed: Vec<bool>,
}

impl<'a> Mangled<'a> {
    /// Reads `_Z<length><name><parameters>`.
    pub fn parse(symbol: &'a str) -> Option<Self> {
        let mut reader = Reader { rest: symbol.strip_prefix("_Z")?, substitutions: Vec::new() };
        let name = reader.name()?;
        let mut signed = Vec::new();
        while !reader.rest.is_empty() {
            signed.push(reader.ty()?);
        }
        Some(Self { name, signed })
    }
}

struct Reader<'a> {
    rest: &'a str,
    /// The signedness of the compound types so far, which `S_`, `S0_`, ... repeat.
    substitutions: Vec<bool>,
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
    fn ty(&mut self) -> Option<bool> {
        let (mut wrappers, mut in_qualifiers) = (0, false);
        loop {
            if self.eat("P") || self.eat("U7_Atomic") {
                (wrappers, in_qualifiers) = (wrappers + 1, false);
            } else if self.eat("Dv") {
                self.number()?;
                self.eat("_").then_some(())?;
                (wrappers, in_qualifiers) = (wrappers + 1, false);
            } else if self.eat("K")
                || self.eat("V")
                || self.eat("r")
                || self.eat("U") && self.name().is_some()
            {
                wrappers += usize::from(!in_qualifiers);
                in_qualifiers = true;
            } else {
                break;
            }
        }
        let signed = if self.eat("S") {
            let index = self.number().map_or(0, |number| number.saturating_add(1));
            self.eat("_").then_some(())?;
            *self.substitutions.get(index)?
        } else if self.rest.starts_with(|first: char| first.is_ascii_digit()) {
            self.name()?;
            wrappers += 1;
            false
        } else if self.eat("Dh") || self.eat("DF16_") {
            false
        } else {
            let (letter, rest) = self.rest.split_at_checked(1)?;
            self.rest = rest;
            "acsilx".contains(letter) || "vbhtjmyfdz".contains(letter).then_some(false)?
        };
        self.substitutions.extend(std::iter::repeat_n(signed, wrappers));
        Some(signed)
    }
}

#[cfg(test)]
mod tests {
    use super::Mangled;

    #[test]
    fn signedness_follows_vectors_pointers_and_substitutions() {
        let parts = |symbol| Mangled::parse(symbol).map(|mangled| (mangled.name, mangled.signed));
        assert_eq!(parts("_Z6selectDv4_jS_Dv4_i"), Some(("select", vec![false, false, true])));
        assert_eq!(parts("_Z10atomic_maxPU3AS1Vii"), Some(("atomic_max", vec![true, true])));
        assert_eq!(parts("_Z8upsampleDv2_cDv2_h"), Some(("upsample", vec![true, false])));
        assert_eq!(parts("_Z1fPU3AS4VU7_Atomicj12memory_orderS_"), Some(("f", vec![false; 3])));
        assert_eq!(parts("_ZN3foo3barEv"), None);
        assert_eq!(parts("_Z9f"), None);
    }
}
