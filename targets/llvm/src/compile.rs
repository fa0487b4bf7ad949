//! Takes LLVM text through LLVM's verifier, optimizer and code generator.

use std::ffi::{CStr, CString, c_char, c_int};
use std::ptr;
use std::sync::Mutex;

use kopt_libllvm::LlvmError;
use kopt_libllvm::{Library, Ref};
use kopt_libllvm::{Session, with_session};

const OPT_LEVEL_AGGRESSIVE: c_int = 3;
const RELOC_PIC: c_int = 2;
const CODE_MODEL_DEFAULT: c_int = 0;
const FILE_ASSEMBLY: c_int = 0;
const FILE_OBJECT: c_int = 1;
const LINKAGE_LINK_ONCE_ODR: c_int = 3;

kopt_libllvm::llvm_functions! {
    struct Api {
        fn LLVMGetTargetFromTriple(triple: *const c_char, target: *mut Ref, message: *mut *mut c_char) -> c_int;
        fn LLVMCreateTargetMachine(
            target: Ref, triple: *const c_char, cpu: *const c_char, features: *const c_char,
            level: c_int, reloc: c_int, code_model: c_int,
        ) -> Ref;
        fn LLVMDisposeTargetMachine(machine: Ref);
        fn LLVMCreateTargetDataLayout(machine: Ref) -> Ref;
        fn LLVMCopyStringRepOfTargetData(layout: Ref) -> *mut c_char;
        fn LLVMDisposeTargetData(layout: Ref);
        fn LLVMSetDataLayout(module: Ref, layout: *const c_char);
        fn LLVMGetDataLayoutStr(module: Ref) -> *const c_char;
        fn LLVMSetTarget(module: Ref, triple: *const c_char);
        fn LLVMGetTarget(module: Ref) -> *const c_char;
        fn LLVMCreatePassBuilderOptions() -> Ref;
        fn LLVMPassBuilderOptionsSetLoopVectorization(options: Ref, on: c_int);
        fn LLVMPassBuilderOptionsSetSLPVectorization(options: Ref, on: c_int);
        fn LLVMDisposePassBuilderOptions(options: Ref);
        fn LLVMRunPasses(module: Ref, passes: *const c_char, machine: Ref, options: Ref) -> Ref;
        fn LLVMGetErrorMessage(error: Ref) -> *mut c_char;
        fn LLVMDisposeErrorMessage(message: *mut c_char);
        fn LLVMTargetMachineEmitToMemoryBuffer(
            machine: Ref, module: Ref, kind: c_int, message: *mut *mut c_char, buffer: *mut Ref,
        ) -> c_int;
        fn LLVMWriteBitcodeToMemoryBuffer(module: Ref) -> Ref;
        fn LLVMPrintModuleToString(module: Ref) -> *mut c_char;
        fn LLVMGetBufferStart(buffer: Ref) -> *const c_char;
        fn LLVMGetBufferSize(buffer: Ref) -> usize;
        fn LLVMDisposeMemoryBuffer(buffer: Ref);
        fn LLVMLinkModules2(into: Ref, from: Ref) -> c_int;
        fn LLVMGetFirstFunction(module: Ref) -> Ref;
        fn LLVMGetNextFunction(function: Ref) -> Ref;
        fn LLVMIsDeclaration(global: Ref) -> c_int;
        fn LLVMSetLinkage(global: Ref, linkage: c_int);
    }
}

/// What LLVM generates code for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Machine {
    /// The target triple, such as `nvptx64-nvidia-cuda`.
    pub triple: String,
    /// The processor, such as `sm_90`.
    pub cpu: String,
    /// LLVM's feature list, such as `+ptx80`.
    pub features: String,
}

/// The form that an LLVM module leaves in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// Optimized LLVM text.
    Text,
    /// Optimized LLVM bitcode.
    Bitcode,
    /// Assembly; for NVPTX, PTX.
    Assembly,
    /// An object file.
    Object,
}

/// Verifies and optimizes LLVM `text`, which names no triple or data layout, and gives it in the form
/// `output`. What it calls of the bitcode `library` is linked in first.
pub fn compile(
    text: &str,
    machine: &Machine,
    library: Option<&[u8]>,
    output: Output,
) -> Result<Vec<u8>, LlvmError> {
    let api = Api::get()?;
    register_target(&machine.triple)?;
    let result = with_session(|session| {
        let generator = Generator::new(api, session, machine)?;
        let module = generator.read(text, &machine.triple)?;
        // SAFETY: the module belongs to the generator's session.
        unsafe {
            if let Some(library) = library {
                generator.link(module, library)?;
            }
            generator.optimize(module, &c_string(&crate::passes::pipeline(machine, library.is_some())))?;
            generator.write(module, output)
        }
    });
    result?.map_err(LlvmError::Refused)
}

/// Links the optimized bitcode of `first` and of `others`, and gives it in the form `output`.
pub(crate) fn join(
    first: &[u8],
    others: &[Vec<u8>],
    machine: &Machine,
    output: Output,
) -> Result<Vec<u8>, LlvmError> {
    let api = Api::get()?;
    let result = with_session(|session| {
        let generator = Generator::new(api, session, machine)?;
        let module = session.parse("kopt", first)?;
        // SAFETY: the modules belong to the generator's session, and the linker consumes all but the first.
        unsafe {
            for other in others {
                api.LLVMLinkModules2(module, session.parse("kopt", other)?);
            }
            session.check_diagnostics()?;
            generator.write(module, output)
        }
    });
    result?.map_err(LlvmError::Refused)
}

/// Registers the back end of `triple`, and no other: start-up time counts.
fn register_target(triple: &str) -> Result<(), LlvmError> {
    static REGISTERED: Mutex<Vec<&str>> = Mutex::new(Vec::new());
    let back_end = match triple.split('-').next() {
        Some("nvptx64") => "NVPTX",
        Some("amdgcn") => "AMDGPU",
        Some("x86_64") => "X86",
        Some("aarch64") => "AArch64",
        _ => return Err(LlvmError::Refused(format!("kopt generates no code for '{triple}'"))),
    };
    let library = Library::get()?;
    let mut registered = REGISTERED.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    if registered.contains(&back_end) {
        return Ok(());
    }
    // Inline assembly needs the parser, which NVPTX does without.
    let parser = (back_end != "NVPTX").then_some("AsmParser");
    for part in ["TargetInfo", "Target", "TargetMC", "AsmPrinter"].into_iter().chain(parser) {
        // SAFETY: these functions take and return nothing, and the lock keeps them from racing.
        unsafe { library.function::<unsafe extern "C" fn()>(&format!("LLVMInitialize{back_end}{part}"))?() };
    }
    registered.push(back_end);
    Ok(())
}

/// An LLVM target machine, at work in a session.
struct Generator<'a> {
    api: &'static Api,
    session: &'a Session,
    machine: Ref,
}

impl<'a> Generator<'a> {
    fn new(api: &'static Api, session: &'a Session, machine: &Machine) -> Result<Self, String> {
        let [triple, cpu, features] =
            [&machine.triple, &machine.cpu, &machine.features].map(|text| c_string(text));
        let mut target = ptr::null_mut();
        let mut message = ptr::null_mut();
        // SAFETY: the strings outlive the calls, which copy them.
        unsafe {
            if api.LLVMGetTargetFromTriple(triple.as_ptr(), &mut target, &mut message) != 0 {
                return Err(session.take_message(message));
            }
            let triple = triple.as_ptr();
            let cpu = cpu.as_ptr();
            let features = features.as_ptr();
            let machine = api.LLVMCreateTargetMachine(
                target,
                triple,
                cpu,
                features,
                OPT_LEVEL_AGGRESSIVE,
                RELOC_PIC,
                CODE_MODEL_DEFAULT,
            );
            Ok(Self { api, session, machine })
        }
    }

    /// Parses and verifies `text`. The parser needs the layout, which moves with LLVM's version.
    fn read(&self, text: &str, triple: &str) -> Result<Ref, String> {
        // SAFETY: the machine is live, and the layout is freed after its last use.
        let layout = unsafe {
            let data = self.api.LLVMCreateTargetDataLayout(self.machine);
            let layout = self.session.take_message(self.api.LLVMCopyStringRepOfTargetData(data));
            self.api.LLVMDisposeTargetData(data);
            layout
        };
        let text = format!("target datalayout = \"{layout}\"\ntarget triple = \"{triple}\"\n{text}");
        let refused = |why| format!("LLVM refuses the generated code: {why}");
        let module = self.session.parse("kopt", text.as_bytes()).map_err(refused)?;
        // SAFETY: the module was just made in this session.
        unsafe { self.session.verify(module) }.map_err(refused)?;
        Ok(module)
    }

    /// Links what `module` calls of a bitcode library. The rest of it is never even read.
    unsafe fn link(&self, module: Ref, bitcode: &[u8]) -> Result<(), String> {
        let api = self.api;
        let refused = |why| format!("cannot link the bitcode library: {why}");
        let library = self.session.parse_lazily("library", bitcode).map_err(refused)?;
        // SAFETY: both modules are live, and the linker consumes the library.
        unsafe {
            api.LLVMSetTarget(library, api.LLVMGetTarget(module));
            api.LLVMSetDataLayout(library, api.LLVMGetDataLayoutStr(module));
            let mut function = api.LLVMGetFirstFunction(library);
            while !function.is_null() {
                if api.LLVMIsDeclaration(function) == 0 {
                    api.LLVMSetLinkage(function, LINKAGE_LINK_ONCE_ODR);
                }
                function = api.LLVMGetNextFunction(function);
            }
            api.LLVMLinkModules2(module, library);
        }
        self.session.check_diagnostics().map_err(refused)
    }

    unsafe fn optimize(&self, module: Ref, passes: &CStr) -> Result<(), String> {
        let api = self.api;
        // SAFETY: the module is live; the options and the error's text are freed after their last use.
        unsafe {
            let options = api.LLVMCreatePassBuilderOptions();
            api.LLVMPassBuilderOptionsSetLoopVectorization(options, 1);
            api.LLVMPassBuilderOptionsSetSLPVectorization(options, 1);
            let error = api.LLVMRunPasses(module, passes.as_ptr(), self.machine, options);
            api.LLVMDisposePassBuilderOptions(options);
            if !error.is_null() {
                let message = api.LLVMGetErrorMessage(error);
                let text = CStr::from_ptr(message).to_string_lossy().into_owned();
                api.LLVMDisposeErrorMessage(message);
                return Err(text);
            }
        }
        self.session.check_diagnostics()
    }

    unsafe fn write(&self, module: Ref, output: Output) -> Result<Vec<u8>, String> {
        let api = self.api;
        // SAFETY: the module is live, and each buffer is copied before it is freed.
        let bytes = unsafe {
            let mut buffer = ptr::null_mut();
            let mut message = ptr::null_mut();
            match output {
                Output::Text => {
                    return Ok((self.session.take_message(api.LLVMPrintModuleToString(module)) + "\n").into());
                }
                Output::Bitcode => buffer = api.LLVMWriteBitcodeToMemoryBuffer(module),
                Output::Assembly | Output::Object => {
                    let kind = if output == Output::Object { FILE_OBJECT } else { FILE_ASSEMBLY };
                    if api.LLVMTargetMachineEmitToMemoryBuffer(
                        self.machine,
                        module,
                        kind,
                        &mut message,
                        &mut buffer,
                    ) != 0
                    {
                        api.LLVMDisposeMemoryBuffer(buffer);
                        return Err(self.session.take_message(message));
                    }
                }
            }
            let start = api.LLVMGetBufferStart(buffer).cast::<u8>();
            let bytes = std::slice::from_raw_parts(start, api.LLVMGetBufferSize(buffer)).to_vec();
            api.LLVMDisposeMemoryBuffer(buffer);
            bytes
        };
        self.session.check_diagnostics().map(|()| bytes)
    }
}

impl Drop for Generator<'_> {
    fn drop(&mut self) {
        // SAFETY: the generator owns the machine.
        unsafe { self.api.LLVMDisposeTargetMachine(self.machine) }
    }
}

fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "")).unwrap_or_default()
}
