//! Writes and renews the CHECK lines of lit tests, from what their RUN lines print today.

mod captures;
mod checks;
mod runs;
mod test_file;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use kopt_launch::replace_file;

use self::runs::Shell;
use self::test_file::TestFile;

type Result<T> = std::result::Result<T, String>;

/// Output that holds line numbers changes with the checks that are added, and is right only in a later attempt.
const MAX_ATTEMPTS: usize = 4;

/// Writes or renews the CHECK lines of lit tests, from what their RUN lines print. It runs those lines.
#[derive(Parser)]
#[command(name = "kopt-update-checks", version)]
struct Args {
    /// Tests; a folder stands for those in it whose checks this tool has written
    #[arg(required = true, value_name = "TEST")]
    paths: Vec<PathBuf>,
    /// Change nothing, and exit with 1 if a test would change
    #[arg(long)]
    check: bool,
    /// Also replace checks that were written by hand
    #[arg(long)]
    force: bool,
    /// Look for the tests' programs here first, and then beside this one
    #[arg(long, value_name = "DIR")]
    path: Vec<PathBuf>,
    /// A substitution of the lit configuration: %NAME stands for VALUE
    #[arg(short = 'D', value_name = "NAME=VALUE", value_parser = parse_substitution)]
    substitutions: Vec<(String, String)>,
}

fn parse_substitution(text: &str) -> Result<(String, String)> {
    let (name, value) = text.trim_start_matches('%').split_once('=').ok_or("there is no '='")?;
    Ok((name.to_owned(), value.to_owned()))
}

/// Is `kopt-update-checks`. The first of `args` is the name of the program.
pub fn main_with_args(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    let args = match Args::try_parse_from(args) {
        Ok(args) => args,
        Err(error) => {
            _ = error.print();
            return ExitCode::from(error.exit_code() as u8);
        }
    };
    let mut is_failure = false;
    for path in args.paths.iter().flat_map(|path| tests_in(path)) {
        match args.update(&path) {
            Ok(false) => {}
            Ok(true) => {
                is_failure |= args.check;
                let verdict = if args.check { "out of date" } else { "updated" };
                _ = writeln!(std::io::stdout(), "{}: {verdict}", path.display());
            }
            Err(error) => {
                is_failure = true;
                eprintln!("{}: error: {error}", path.display());
            }
        }
    }
    ExitCode::from(u8::from(is_failure))
}

/// The file `path`, or the tests below the folder `path` that have this tool's note.
fn tests_in(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    let mut tests = Vec::new();
    let mut pending = vec![path.to_owned()];
    while let Some(folder) = pending.pop() {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                pending.push(entry.path());
            } else if entry.path().is_file()
                && std::fs::read_to_string(entry.path()).is_ok_and(|text| test_file::has_note(&text))
            {
                tests.push(entry.path());
            }
        }
    }
    tests.sort();
    tests
}

impl Args {
    /// Says whether the test was out of date. After an error it is as it was.
    fn update(&self, path: &Path) -> Result<bool> {
        let path = path.canonicalize().map_err(|error| error.to_string())?;
        let original = std::fs::read_to_string(&path).map_err(|error| error.to_string())?;
        let shell = Shell::new(&path, &self.path, &self.substitutions)?;
        let test = TestFile::read(&original, self.force)?;
        let mut current = original.clone();
        let mut settle = || {
            for _ in 0..MAX_ATTEMPTS {
                let renewed = test.renewed(&shell)?;
                if renewed == current || self.check {
                    return Ok(renewed != original);
                }
                write(&path, &renewed)?;
                current = renewed;
            }
            Err("its output differs from run to run".to_owned())
        };
        let outcome = settle();
        if outcome.is_err() && current != original {
            write(&path, &original)?;
        }
        outcome
    }
}

fn write(path: &Path, text: &str) -> Result<()> {
    replace_file(path, &[text.as_bytes()]).map_err(|error| format!("cannot write it: {error}"))
}
