//! Finding a kernel by the name that a user gives.

use crate::{Error, Kernel, Result};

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
            source_names(kernel).into_iter().flatten().any(|it| without_blanks(&it) == wanted)
        });
    }
    let message = match found[..] {
        [index] => return Ok(index),
        [] => {
            let spell = |kernel: &Kernel| {
                if let Some([short, _]) = source_names(kernel) {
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
                    source_names(kernels[index])
                        .map_or_else(|| kernels[index].qualified_name(), |[_, long]| long)
                })
                .collect();
            format!("several kernels are called `{name}`; write one of `{}`", names.join("`, `"))
        }
    };
    Err(Error::refused(message))
}

/// What the source calls a C++ kernel: without its parameters, and with them.
fn source_names(kernel: &Kernel) -> Option<[String; 2]> {
    // Without the prefix, a name such as `f` would be read as a type.
    if !kernel.name.starts_with("_Z") {
        return None;
    }
    let symbol = cpp_demangle::Symbol::new(&kernel.name).ok()?;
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
