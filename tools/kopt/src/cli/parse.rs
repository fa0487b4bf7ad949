//! Reads the command line, with the spellings that `mlir-opt` users bring.

use std::ffi::{OsStr, OsString};
use std::io::IsTerminal;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, Command, CommandFactory, FromArgMatches};
use kopt_ir::Registry;

use crate::compilation::{USE_A_TARGET, is_upstream_lowering};

/// Flags that a tool lacks and that people try, each with what to say to them.
pub(super) type Tips = &'static [(&'static str, &'static str)];

/// Parses the process's arguments, or says what is wrong with them.
pub(super) fn parse<A: CommandFactory + FromArgMatches>(
    registry: &Registry,
    tips: Tips,
) -> Result<A, ExitCode> {
    // Without arguments, nobody at a terminal means to type a module.
    let command =
        A::command().args_override_self(true).arg_required_else_help(std::io::stdin().is_terminal());
    let parsed = matches(command, registry, tips).and_then(|matches| A::from_arg_matches(&matches));
    parsed.map_err(|mut error| {
        if error.kind() == ErrorKind::UnknownArgument {
            add_tip(&mut error, registry, tips);
        }
        // There is nobody left to tell if the help cannot be written.
        _ = error.print();
        ExitCode::from(error.exit_code() as u8)
    })
}

pub(super) fn has_flag(command: &Command, name: &str) -> bool {
    command.get_arguments().any(|arg| arg.get_long() == Some(name))
}

/// `-name` stands for `--name`, a switch may be given `=true` or `=false`, and passes given as flags
/// become `--pass-pipeline`.
fn matches(mut command: Command, registry: &Registry, tips: Tips) -> Result<clap::ArgMatches, clap::Error> {
    let mut words = Vec::<OsString>::new();
    let mut passes = Vec::new();
    let mut given = super::process::command_line().into_iter();
    words.extend(given.next());
    while let Some(word) = given.next() {
        let Some(flag) = word.to_str().and_then(|word| word.strip_prefix('-')) else {
            words.push(word);
            continue;
        };
        if flag == "-" {
            words.extend(std::iter::once(word).chain(given.by_ref()));
            break;
        }
        let flag = flag.strip_prefix('-').unwrap_or(flag);
        let (name, value) = flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
        let is_short = |arg: &Arg| arg.get_short().is_some_and(|short| name.chars().eq([short]));
        let arg = command.get_arguments().find(|arg| arg.get_long() == Some(name) || is_short(arg));
        let is_switch = arg.is_some_and(|arg| !arg.get_action().takes_values() && !is_short(arg));
        if is_switch && let Some(truth @ ("true" | "1" | "false" | "0")) = value {
            words.extend(matches!(truth, "true" | "1").then(|| format!("--{name}").into()));
        } else if let Some(arg) = arg {
            words.push(if is_short(arg) { word.clone() } else { format!("--{flag}").into() });
            if arg.is_allow_hyphen_values_set() && value.is_none() {
                words.extend(given.next());
            }
        } else if registry.passes().iter().any(|pass| pass.info.name == name) {
            passes.push(value.map_or_else(|| name.to_owned(), |options| format!("{name}{{{options}}}")));
        } else if name.is_empty()
            || tips.iter().any(|(tried, _)| !tried.starts_with("--") && is_spelled(&word, tried))
        {
            words.push(word);
        } else {
            // Left with one dash, `-one-shot-bufferize` would be `-o ne-shot-bufferize`.
            words.push(format!("--{flag}").into());
        }
    }
    let pipeline = format!("any({})", passes.join(","));
    if !passes.is_empty() {
        words.insert(1, format!("--pass-pipeline={pipeline}").into());
    }
    let matches = command.try_get_matches_from_mut(words)?;
    // The last of several pipelines counts, so one that was spelled out would hide the flags.
    if !passes.is_empty() && matches.get_one("pass_pipeline") != Some(&pipeline) {
        let message = "--pass-pipeline cannot be used with passes given as flags";
        return Err(command.error(ErrorKind::ArgumentConflict, message));
    }
    Ok(matches)
}

/// Whether `word` is the short flag `tried`, perhaps with a number, as in `-O3`.
fn is_spelled(word: &OsStr, tried: &str) -> bool {
    word.to_str().is_some_and(|word| word.trim_end_matches(|c: char| c.is_ascii_digit()) == tried)
}

fn add_tip(error: &mut clap::Error, registry: &Registry, tips: Tips) {
    let Some(ContextValue::String(flag)) = error.get(ContextKind::InvalidArg).cloned() else { return };
    // This one says how to pass the flag as the name of a file.
    error.remove(ContextKind::Suggested);
    let passes = registry.passes().iter().map(|pass| pass.info.name);
    let tip = tips.iter().find(|(tried, _)| *tried == flag).map(|&(_, tip)| tip);
    if let Some(tip) = tip.or(is_upstream_lowering(flag.trim_start_matches('-')).then_some(USE_A_TARGET)) {
        error.remove(ContextKind::SuggestedArg);
        error.remove(ContextKind::Usage);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    } else if let Some(pass) = kopt_ir::nearest(flag.trim_start_matches('-'), passes) {
        error.insert(ContextKind::SuggestedArg, ContextValue::String(format!("--{pass}")));
    }
}
