//! Links modules into one, whichever languages they came from.

mod flags;
mod merge;
mod nested;
mod overlay;

use kopt_dialects::mem::linkage;
use kopt_ir::{Body, Diagnostic, Result, Traits};

use self::flags::merge_flags;
use self::merge::merge;
use self::nested::share_with_nested;
use self::overlay::apply_overlays;

/// Links `inputs` in order, after the functions of `overlays` have replaced theirs. Warnings are added to
/// `warnings`. There must be an input.
pub fn link(mut inputs: Vec<Body>, mut overlays: Vec<Body>, warnings: &mut Vec<Diagnostic>) -> Result<Body> {
    if inputs.len() + overlays.len() == 1 {
        return Ok(inputs.remove(0));
    }
    if let Some(other) =
        inputs.iter().chain(&overlays).find(|input| !input.has(input.root(), Traits::SYMBOL_TABLE))
    {
        return Err(other.error(other.root(), "cannot be linked, since it is not a module"));
    }
    apply_overlays(&mut inputs, &mut overlays)?;
    inputs.append(&mut overlays);
    let flags = merge_flags(&inputs, warnings)?;
    share_with_nested(&mut inputs)?;
    let mut linked = merge(inputs)?;
    linkage::set_flags(&mut linked, &flags);
    Ok(linked)
}
