//! The RUN lines of a test: reading them, and running them as lit would.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use regex_lite::{Captures, Regex};
use tempfile::TempDir;

use crate::Result;

pub(crate) fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

pub(crate) enum Run {
    /// `command | FileCheck %s`, with these prefixes.
    Checked { command: String, prefixes: Vec<String> },
    /// One that this tool cannot follow. Its checks stay as they are.
    Foreign { prefixes: Vec<String> },
    /// A command without FileCheck.
    Plain(String),
}

impl Run {
    /// The commands of the test `text`.
    pub(crate) fn all_in(text: &str) -> Vec<Self> {
        let mut commands = Vec::<String>::new();
        let mut continues = false;
        for (_, rest) in text.lines().filter_map(|line| line.split_once("RUN:")) {
            let part = rest.trim().trim_end_matches('\\');
            match commands.last_mut() {
                Some(command) if continues => *command += part,
                _ => commands.push(part.to_owned()),
            }
            continues = rest.trim_end().ends_with('\\');
        }
        commands.into_iter().map(Self::classify).collect()
    }

    fn classify(line: String) -> Self {
        // Only lit knows which of its features hold.
        let is_conditional = line.contains("%if ");
        let Some((before, flags)) = line.rsplit_once("FileCheck") else {
            return if is_conditional { Self::Foreign { prefixes: Vec::new() } } else { Self::Plain(line) };
        };
        let lists = regex(r"-check-prefix(?:es)?[= ]([\w,-]+)");
        let mut prefixes: Vec<_> = (lists.captures_iter(flags))
            .flat_map(|list| list[1].split(',').map(str::to_owned).collect::<Vec<_>>())
            .collect();
        if prefixes.is_empty() {
            prefixes.push("CHECK".to_owned());
        }
        let reads_otherwise = regex(r" <|-input-file|-strict-whitespace|-match-full-lines").is_match(flags);
        let reads_this_file = flags.split_whitespace().any(|word| word == "%s");
        match before.trim_end().strip_suffix('|') {
            Some(command) if reads_this_file && !reads_otherwise && !is_conditional => {
                Self::Checked { command: command.trim().into(), prefixes }
            }
            _ => Self::Foreign { prefixes: if reads_this_file { prefixes } else { Vec::new() } },
        }
    }
}

/// Runs the commands of one test.
pub(crate) struct Shell {
    /// The folder of the test, which differs between machines.
    pub folder: String,
    /// The longest name first.
    substitutions: Vec<(String, String)>,
    search_path: OsString,
    scratch: TempDir,
}

impl Shell {
    pub(crate) fn new(test: &Path, first_folders: &[PathBuf], more: &[(String, String)]) -> Result<Self> {
        let scratch = TempDir::new().map_err(|error| format!("cannot make a temporary folder: {error}"))?;
        let folder = test.parent().unwrap_or(test);
        let temporary = scratch.path().join("t");
        let standard = [("s", test), ("S", folder), ("p", folder), ("t", &temporary)];
        let mut substitutions = more.to_vec();
        substitutions.extend(standard.map(|(name, path)| (name.to_owned(), quoted(path))));
        substitutions.push(("%".to_owned(), "%".to_owned()));
        substitutions.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));

        let own_folder = std::env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let first = first_folders.iter().filter_map(|folder| std::path::absolute(folder).ok());
        let folders = first.chain(own_folder).chain(std::env::split_paths(&inherited));
        let search_path = std::env::join_paths(folders).map_err(|error| error.to_string())?;
        Ok(Self { folder: folder.to_string_lossy().into_owned(), substitutions, search_path, scratch })
    }

    /// What `command` prints. It must succeed.
    pub(crate) fn run(&self, command: &str) -> Result<String> {
        let names: Vec<_> = self.substitutions.iter().map(|(name, _)| regex_lite::escape(name)).collect();
        let value = |found: &Captures| {
            let pair = self.substitutions.iter().find(|(name, _)| *name == found[1]);
            pair.map(|(_, value)| value.clone()).unwrap_or_default()
        };
        let expanded = regex(&format!("%({})", names.join("|"))).replace_all(command, value);
        let output = Command::new("bash")
            .args(["-o", "pipefail", "-c", &format!("{NOT}\n{expanded}")])
            .env("PATH", &self.search_path)
            .current_dir(self.scratch.path())
            .stdin(Stdio::null())
            .output()
            .map_err(|error| format!("cannot start bash: {error}"))?;
        if !output.status.success() {
            return Err(format!(
                "`{command}` failed:\n{}",
                String::from_utf8_lossy(&output.stderr).trim_end()
            ));
        }
        String::from_utf8(output.stdout).map_err(|_| format!("`{command}` prints no text"))
    }
}

/// LLVM's `not`, which need not be installed. A missing program or a signal is still a failure.
const NOT: &str = r#"not() { "$@"; local status=$?; ((status > 0 && status < 126)); }"#;

fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "/._-+".contains(c));
    if is_plain { text.into_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
