//! Links modules into one, whichever languages they came from.

mod flags;
mod merge;
mod modes;
mod nested;
mod overlay;

use kopt_dialects::mem::linkage;
use kopt_ir::{Body, Diagnostic, Result, Traits};

use self::flags::merge_flags;
use self::merge::merge;
use self::modes::settle_modes;
use self::nested::share_with_nested;
use self::overlay::apply_overlays;

/// Links `inputs` in order, after the functions of `overlays` have replaced theirs. Warnings are added to
/// `warnings`. There must be an input.
pub fn link(mut inputs: Vec<Body>, overlays: Vec<Body>, warnings: &mut Vec<Diagnostic>) -> Result<Body> {
    let is_alone = inputs.len() + overlays.len() == 1;
    let mut linked = if is_alone { inputs.remove(0) } else { link_several(inputs, overlays, warnings)? };
    if linked.has(linked.root(), Traits::SYMBOL_TABLE) {
        settle_modes(&mut linked);
    }
    Ok(linked)
}

fn link_several(
    mut inputs: Vec<Body>,
    mut overlays: Vec<Body>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Body> {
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
