//! Offers maturin the Rust toolchain's libLLVM for the wheel. It needs only libc, libgcc and zlib, and so runs
//! wherever the extension does.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it")).join("kopt-llvm");
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder)?;
    match toolchain_llvm() {
        Some(library) => {
            std::os::unix::fs::symlink(&library, folder.join(library.file_name().unwrap_or_default()))?
        }
        None => println!(
            "cargo::warning=this Rust toolchain has no libLLVM for the wheel, which will use the system's"
        ),
    }
    Ok(())
}

fn toolchain_llvm() -> Option<PathBuf> {
    let sysroot = Command::new(env::var_os("RUSTC")?).args(["--print", "sysroot"]).output().ok()?.stdout;
    let files = fs::read_dir(Path::new(str::from_utf8(&sysroot).ok()?.trim()).join("lib")).ok()?.flatten();
    files
        .into_iter()
        .find(|file| file.file_name().to_string_lossy().starts_with("libLLVM.so."))
        .map(|file| file.path())
}
