//! Finding a kernel or a variable by the name that a user gives.

use crate::{Error, Kernel, Result, Variable};

/// The index of the one of `kernels` that is called `name` or `module::name`. A C++ kernel also goes by its
/// name in the source, such as `ops::fold<2, int>`, and an overloaded one by that with its parameters' types.
pub fn find_kernel(name: &str, kernels: &[&Kernel]) -> Result<usize> {
    let matching = |matches: &dyn Fn(&Kernel) -> bool| -> Vec<usize> {
        (0..kernels.len()).filter(|&index| matches(kernels[index])).collect()
    };
    let mut found = matching(&|kernel| kernel.qualified_name() == name);
    if found.is_empty() {
        found = matching(&|kernel| kernel.name == name);
    }
    if found.is_empty() {
        let wanted = without_blanks(name);
        found = matching(&|kernel| {
            source_names(&kernel.name).into_iter().flatten().any(|it| without_blanks(&it) == wanted)
        });
    }
    let message = match found[..] {
        [index] => return Ok(index),
        [] => {
            let spell = |kernel: &Kernel| {
                if let Some([short, _]) = source_names(&kernel.name) {
                    short
                } else if name.contains("::") {
                    kernel.qualified_name()
                } else {
                    kernel.name.clone()
                }
            };
            format!("unknown kernel `{name}`{}", suggestion(name, kernels.iter().copied().map(spell)))
        }
        _ => {
            let names: Vec<_> = found
                .iter()
                .map(|&index| {
                    source_names(&kernels[index].name)
                        .map_or_else(|| kernels[index].qualified_name(), |[_, long]| long)
                })
                .collect();
            format!("several kernels are called `{name}`; write one of `{}`", names.join("`, `"))
        }
    };
    Err(Error::refused(message))
}

/// The index of the one of `variables` that is called `name`: in the source, such as `filter::taps`, or as a symbol.
pub fn find_variable(name: &str, variables: &[&Variable]) -> Result<usize> {
    let in_source = |variable: &Variable| source_name(&variable.name);
    let is_called = |variable: &Variable| {
        variable.name == name
            || variable.symbol == name
            || without_blanks(&in_source(variable)) == without_blanks(name)
    };
    let found: Vec<_> = (0..variables.len()).filter(|&index| is_called(variables[index])).collect();
    Err(Error::refused(match found[..] {
        [index] => return Ok(index),
        [] => {
            format!("unknown variable `{name}`{}", suggestion(name, variables.iter().copied().map(in_source)))
        }
        _ => {
            let symbols: Vec<_> = found.iter().map(|&index| &*variables[index].symbol).collect();
            format!("several variables are called `{name}`; write one of `{}`", symbols.join("`, `"))
        }
    }))
}

impl Kernel {
    /// Its name for messages: that of a C++ kernel is demangled.
    pub fn source_name(&self) -> String {
        source_name(&self.name)
    }
}

fn source_name(name: &str) -> String {
    source_names(name).map_or_else(|| name.to_owned(), |[short, _]| short)
}

/// What the source calls a C++ symbol: without its parameters, and with them.
fn source_names(name: &str) -> Option<[String; 2]> {
    // Without the prefix, a name such as `f` would be read as a type.
    if !name.starts_with("_Z") {
        return None;
    }
    let symbol = cpp_demangle::Symbol::new(name).ok()?;
    let long = cpp_demangle::DemangleOptions::new().no_return_type();
    Some([symbol.demangle(&long.no_params()).ok()?, symbol.demangle(&long).ok()?])
}

fn without_blanks(name: &str) -> String {
    name.split_whitespace().collect()
}

/// The end of a message about the unknown `name`: the nearest of `known`, or else a list of them.
pub fn suggestion<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> String {
    const MOST_LISTED: usize = 16;
    let known: Vec<S> = known.into_iter().collect();
    let known = known.iter().map(AsRef::as_ref);
    let lowercase = name.to_lowercase();
    let nearest = known
        .clone()
        .filter(|other| other.len().abs_diff(name.len()) <= name.len().min(other.len()))
        .map(|other| (strsim::osa_distance(&lowercase, &other.to_lowercase()), other))
        .filter(|&(distance, other)| distance <= name.len().max(other.len()).div_ceil(3))
        .min_by_key(|&(distance, _)| distance);
    if let Some((_, nearest)) = nearest {
        return format!("; did you mean `{nearest}`?");
    }
    let listed: Vec<_> = known.clone().take(MOST_LISTED).map(|other| format!("`{other}`")).collect();
    match known.count() {
        0 => "; there are none".to_owned(),
        1..=MOST_LISTED => format!("; the choices are {}", listed.join(", ")),
        _ => format!("; the choices are {}, ...", listed.join(", ")),
    }
}
