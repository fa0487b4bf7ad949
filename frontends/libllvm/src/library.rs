//! Finds libLLVM, opens it once for the process, and looks up its C functions.
//!
//! The library is opened with local symbol scope and called only through its own handle, so it can
//! share a process with another libLLVM, such as Julia's. It is never closed.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use kopt_workarounds::{Driver, Workaround};
use libloading::os::unix;

/// The oldest major version whose IR and C API we speak.
const OLDEST: u32 = 22;
/// The major versions looked for on the system: the tested ones first, then newer ones.
const SEARCHED: [u32; 6] = [22, 23, 24, 25, 26, 27];
const ADVICE: &str = "install LLVM 22 or 23 (Debian: libllvm22; conda-forge: libllvm22), or set KOPT_LLVM to \
                      the path of its libLLVM";

/// Where a package puts its own libLLVM: in this folder, beside the file that holds kopt's code.
pub const BUNDLED_FOLDER: &str = "kopt-llvm";

/// A program name, and then the process-wide options.
const OPTIONS: [&CStr; 2] = [
    c"kopt",
    // Without it, one bad location strips all debug info, and invalid IR aborts the reader.
    c"-disable-auto-upgrade-debug-info",
];
/// For [`Workaround::WrappingIndices`]: proofs that the iterations of a loop are independent may not assume that an
/// index does not wrap, since LLVM can lose the check of that.
const NO_WRAP_CHECKS: &CStr = c"-vectorize-scev-check-threshold=0";

/// The options that older versions lack.
const OPTIONS_SINCE_23: [&CStr; 1] = [
    // `atom.add.f32` flushes subnormal numbers in global memory, and is CUDA's `atomicAdd` all the same. Without this,
    // LLVM makes a compare-and-swap loop of it.
    c"-nvptx-allow-ftz-atomics",
];

/// An opaque handle of LLVM's C API.
pub type Ref = *mut c_void;

/// Why LLVM did not do what it was asked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LlvmError {
    /// No usable libLLVM was found. The text says what to install.
    Unavailable(String),
    /// LLVM refused its input.
    Refused(String),
    /// LLVM gave up with a fatal error.
    Fatal(String),
}

impl fmt::Display for LlvmError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unavailable(text) | Self::Refused(text) => f.write_str(text),
            Self::Fatal(text) => write!(f, "LLVM gave up: {text}"),
        }
    }
}

impl std::error::Error for LlvmError {}

/// Which libLLVM is in use.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LlvmInfo {
    /// Major, minor and patch version.
    pub version: [u32; 3],
    /// The file that was loaded.
    pub path: PathBuf,
}

impl fmt::Display for LlvmInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [major, minor, patch] = self.version;
        write!(f, "LLVM {major}.{minor}.{patch} ({})", self.path.display())
    }
}

/// Loads libLLVM if need be, and says which one it is.
pub fn llvm_info() -> Result<&'static LlvmInfo, LlvmError> {
    Ok(Library::get()?.info())
}

/// Declares a table of LLVM's C functions. `Table::get()` loads the library and looks them all up,
/// once; each function is then an unsafe method of the table.
///
/// ```text
/// llvm_functions! {
///     struct Api {
///         fn LLVMGetFirstFunction(module: Ref) -> Ref;
///     }
/// }
/// ```
#[macro_export]
macro_rules! llvm_functions {
    (
        $(#[$meta:meta])*
        $vis:vis struct $table:ident { $(fn $name:ident($($arg:ident: $ty:ty),* $(,)?) $(-> $ret:ty)?;)* }
    ) => {
        $crate::c_functions! {
            $(#[$meta])*
            $vis struct $table { $(fn $name($($arg: $ty),*) $(-> $ret)?;)* }
        }

        impl $table {
            $vis fn get() -> Result<&'static Self, $crate::LlvmError> {
                static TABLE: std::sync::OnceLock<Result<$table, $crate::LlvmError>> = std::sync::OnceLock::new();
                let look_up = || {
                    let library = $crate::Library::get()?;
                    // SAFETY: the table's signatures are those of LLVM's C headers.
                    unsafe { Self::look_up(|name| library.function(name)) }
                };
                TABLE.get_or_init(look_up).as_ref().map_err(Clone::clone)
            }
        }
    };
}

/// The open libLLVM.
pub struct Library {
    handle: unix::Library,
    version: [u32; 3],
    /// The name that it was opened by.
    name: PathBuf,
    info: OnceLock<LlvmInfo>,
}

impl Library {
    /// The process's libLLVM: from `KOPT_LLVM`, else the one that came with this code, else the system's, else the Rust toolchain's.
    pub fn get() -> Result<&'static Self, LlvmError> {
        static LIBRARY: OnceLock<Result<Library, LlvmError>> = OnceLock::new();
        let load = || {
            let library = find().map_err(LlvmError::Unavailable)?;
            library.configure()?;
            Ok(library)
        };
        LIBRARY.get_or_init(load).as_ref().map_err(Clone::clone)
    }

    /// Its major and minor version.
    pub fn version(&self) -> [u32; 2] {
        [self.version[0], self.version[1]]
    }

    /// Looks up a C function.
    ///
    /// # Safety
    /// `F` must be the function's type.
    pub unsafe fn function<F: Copy>(&self, name: &str) -> Result<F, LlvmError> {
        // SAFETY: the caller vouches for the type, and the library stays open for good.
        let symbol = unsafe { self.handle.get::<F>(name.as_bytes()) };
        symbol.map(|function| *function).map_err(|_| self.unusable(&format!("lacks {name}")))
    }

    /// The error that says `why` this library will not do, and what to install.
    pub fn unusable(&self, why: &str) -> LlvmError {
        LlvmError::Unavailable(format!("{} {why}; {ADVICE}", self.info()))
    }

    fn open(path: &Path) -> Result<Self, String> {
        type GetVersion = unsafe extern "C" fn(*mut c_uint, *mut c_uint, *mut c_uint);
        // SAFETY: loading runs the initializers of a library that the user installed or named.
        let handle =
            unsafe { unix::Library::open(Some(path), binding()) }.map_err(|error| error.to_string())?;
        // SAFETY: this is the signature of `LLVMGetVersion`.
        let get_version = *unsafe { handle.get::<GetVersion>(b"LLVMGetVersion") }
            .map_err(|_| format!("{} is not libLLVM {OLDEST} or later", path.display()))?;
        let [mut major, mut minor, mut patch] = [0; 3];
        // SAFETY: it writes three integers.
        unsafe { get_version(&mut major, &mut minor, &mut patch) };
        if major < OLDEST {
            return Err(format!("{} is LLVM {major}.{minor}, which is too old", path.display()));
        }
        Ok(Self { handle, version: [major, minor, patch], name: path.to_owned(), info: OnceLock::new() })
    }

    /// Finding the file means a search through all its symbols, so that waits until somebody asks.
    fn info(&self) -> &LlvmInfo {
        self.info.get_or_init(|| {
            // SAFETY: the address is only compared.
            let symbol = unsafe { self.handle.get::<*const c_void>(b"LLVMGetVersion") };
            let path = symbol.ok().and_then(|address| file_holding(*address));
            LlvmInfo { version: self.version, path: path.unwrap_or_else(|| self.name.clone()) }
        })
    }

    fn configure(&self) -> Result<(), LlvmError> {
        type ParseOptions = unsafe extern "C" fn(c_int, *const *const c_char, *const c_char);
        type InstallHandler = unsafe extern "C" fn(unsafe extern "C" fn(*const c_char));
        let newer = if self.version[0] >= 23 { &OPTIONS_SINCE_23[..] } else { &[] };
        let loses_checks = Workaround::WrappingIndices.affects(Driver::Llvm, self.version());
        let options = OPTIONS.iter().chain(newer).copied().chain(loses_checks.then_some(NO_WRAP_CHECKS));
        let options: Vec<_> = options.map(CStr::as_ptr).collect();
        // SAFETY: the signatures are LLVM's, the strings are static, and `get` runs this only once.
        unsafe {
            let parse = self.function::<ParseOptions>("LLVMParseCommandLineOptions")?;
            parse(options.len() as c_int, options.as_ptr(), c"".as_ptr());
            self.function::<InstallHandler>("LLVMInstallFatalErrorHandler")?(crate::session::on_fatal_error);
        }
        Ok(())
    }
}

/// How the library's references are bound. A driver may have put another LLVM among the global symbols, as PoCL
/// does, and then ours must prefer its own. That is not done where `malloc` has been replaced, since
/// LLVM would pass what the replacement made to the C library's `free`.
fn binding() -> c_int {
    let usual = unix::RTLD_LAZY | unix::RTLD_LOCAL;
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: the addresses are only compared.
        let global = |name: &CStr| unsafe { libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr()) };
        if !global(c"LLVMContextCreate").is_null()
            && file_holding(global(c"malloc")) == file_holding(global(c"gnu_get_libc_version"))
        {
            return usual | libc::RTLD_DEEPBIND;
        }
    }
    usual
}

fn find() -> Result<Library, String> {
    if let Some(named) = std::env::var_os("KOPT_LLVM").filter(|named| !named.is_empty()) {
        return open_named(Path::new(&named))
            .map_err(|why| format!("KOPT_LLVM names no usable libLLVM: {why}; {ADVICE}"));
    }
    let first_usable = |paths: Vec<PathBuf>| paths.iter().find_map(|path| Library::open(path).ok());
    let places = [bundled_libraries, system_names, toolchain_libraries];
    places.into_iter().find_map(|place| first_usable(place())).ok_or_else(|| {
        format!("found no libLLVM {OLDEST} or later on the system or in the Rust toolchain; {ADVICE}")
    })
}

/// `KOPT_LLVM` may name the library, its folder, or the prefix that it is installed under.
fn open_named(path: &Path) -> Result<Library, String> {
    if !path.is_dir() {
        return Library::open(path);
    }
    let mut result = Err(format!("{} holds no libLLVM", path.display()));
    for file in libraries_in(path).into_iter().chain(libraries_in(&path.join("lib"))) {
        result = result.or_else(|_| Library::open(&file));
    }
    result
}

fn bundled_libraries() -> Vec<PathBuf> {
    // A program's own name may be relative, and then says nothing of where the program is.
    let own = file_holding(bundled_libraries as *const c_void).filter(|file| file.is_absolute());
    own.map(|file| libraries_in(&file.with_file_name(BUNDLED_FOLDER))).unwrap_or_default()
}

/// Names for the dynamic loader to search. All carry a version: a bare `libLLVM.so` may be an old one.
fn system_names() -> Vec<PathBuf> {
    let names = |major| [format!("libLLVM.so.{major}.1"), format!("libLLVM-{major}.so")];
    SEARCHED.into_iter().flat_map(names).map(PathBuf::from).collect()
}

fn toolchain_libraries() -> Vec<PathBuf> {
    let rustc = std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    match Command::new(rustc).args(["--print", "sysroot"]).output() {
        Ok(output) if output.status.success() => {
            libraries_in(&Path::new(String::from_utf8_lossy(&output.stdout).trim()).join("lib"))
        }
        _ => Vec::new(),
    }
}

fn libraries_in(folder: &Path) -> Vec<PathBuf> {
    let is_library =
        |name: &str| name.starts_with("libLLVM") && (name.contains(".so") || name.ends_with(".dylib"));
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries
        .filter(|entry| is_library(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.path())
        .collect();
    files.sort();
    files
}

/// The shared object that holds an address.
fn file_holding(address: *const c_void) -> Option<PathBuf> {
    // SAFETY: `Dl_info` is plain data, and `dladdr` fills it with a name that outlives this call.
    unsafe {
        let mut info: libc::Dl_info = std::mem::zeroed();
        let found = libc::dladdr(address, &mut info) != 0 && !info.dli_fname.is_null();
        found.then(|| CStr::from_ptr(info.dli_fname).to_string_lossy().into_owned().into())
    }
}
