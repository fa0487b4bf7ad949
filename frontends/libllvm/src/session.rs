//! Runs LLVM so that it can neither print nor end the process.
//!
//! All work with LLVM happens inside [`with_session`], on a thread with a large stack, in a context of its
//! own. LLVM exits when a fatal-error handler returns, so ours sends the message to the waiting
//! caller and then sleeps for good. That thread's memory is the only thing that is ever leaked.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Sender, channel};
use std::{ptr, thread};

use crate::LlvmError;
use crate::library::Ref;

/// LLVM's readers and some of its passes recurse. Pages that are never touched cost nothing.
const STACK_BYTES: usize = 512 << 20;

const SEVERITY_ERROR: c_int = 0;
const VERIFIER_RETURNS_STATUS: c_int = 2;

llvm_functions! {
    struct Api {
        fn LLVMContextCreate() -> Ref;
        fn LLVMContextDispose(context: Ref);
        fn LLVMContextSetDiagnosticHandler(context: Ref, handler: unsafe extern "C" fn(Ref, *mut c_void), data: *mut c_void);
        fn LLVMGetDiagInfoDescription(info: Ref) -> *mut c_char;
        fn LLVMGetDiagInfoSeverity(info: Ref) -> c_int;
        fn LLVMDisposeMessage(message: *mut c_char);
        fn LLVMCreateMemoryBufferWithMemoryRangeCopy(data: *const c_char, len: usize, name: *const c_char) -> Ref;
        fn LLVMDisposeMemoryBuffer(buffer: Ref);
        fn LLVMParseIRInContext2(context: Ref, buffer: Ref, module: *mut Ref, message: *mut *mut c_char) -> c_int;
        fn LLVMGetBitcodeModuleInContext2(context: Ref, buffer: Ref, module: *mut Ref) -> c_int;
        fn LLVMVerifyModule(module: Ref, action: c_int, message: *mut *mut c_char) -> c_int;
    }
}

thread_local! {
    /// Where this thread's fatal error goes.
    static FATAL: RefCell<Option<Sender<String>>> = const { RefCell::new(None) };
    /// The errors that LLVM reported to this thread's context and nobody has asked for yet.
    static ERRORS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// An LLVM context. It owns the modules in it, and frees them when the session ends.
pub struct Session {
    api: &'static Api,
    context: Ref,
}

/// Runs `work` with a fresh LLVM context. A fatal error of LLVM's becomes [`LlvmError::Fatal`].
pub fn with_session<T: Send>(work: impl FnOnce(&Session) -> T + Send) -> Result<T, LlvmError> {
    let api = Api::get()?;
    let (fatal, fatal_errors) = channel();
    let run = move || {
        FATAL.set(Some(fatal));
        let result = catch_unwind(AssertUnwindSafe(|| work(&Session::new(api))));
        FATAL.take();
        result
    };
    let builder = thread::Builder::new().name("kopt-llvm".into()).stack_size(STACK_BYTES);
    // SAFETY: we return only once the thread is joined, or asleep for good in `on_fatal_error`, so it
    // never touches what it borrowed after that.
    let worker = unsafe { builder.spawn_unchecked(run) }
        .map_err(|error| LlvmError::Fatal(format!("cannot start a thread: {error}")))?;
    match fatal_errors.recv() {
        Ok(message) => Err(LlvmError::Fatal(message)),
        Err(_) => Ok(worker.join().flatten().unwrap_or_else(|panic| resume_unwind(panic))),
    }
}

impl Session {
    fn new(api: &'static Api) -> Self {
        // SAFETY: the handler has LLVM's signature and needs no data.
        unsafe {
            let context = api.LLVMContextCreate();
            api.LLVMContextSetDiagnosticHandler(context, on_diagnostic, ptr::null_mut());
            Self { api, context }
        }
    }

    /// The `LLVMContextRef`.
    pub fn context(&self) -> Ref {
        self.context
    }

    /// Reads LLVM text or bitcode, without verifying it. The error is LLVM's message, which for text
    /// has the form `name:line:column: error: ...` followed by the line and a caret.
    pub fn parse(&self, name: &str, bytes: &[u8]) -> Result<Ref, String> {
        let buffer = self.buffer(name, bytes);
        let mut module = ptr::null_mut();
        let mut message = ptr::null_mut();
        // SAFETY: the module keeps no reference to the buffer.
        unsafe {
            let api = self.api;
            let failed = api.LLVMParseIRInContext2(self.context, buffer, &mut module, &mut message) != 0;
            api.LLVMDisposeMemoryBuffer(buffer);
            if failed { Err(self.take_message(message)) } else { Ok(module) }
        }
    }

    /// Reads bitcode but for the bodies of its functions, which LLVM reads when it needs them.
    pub fn parse_lazily(&self, name: &str, bytes: &[u8]) -> Result<Ref, String> {
        let mut module = ptr::null_mut();
        let buffer = self.buffer(name, bytes);
        // SAFETY: on success the module owns the buffer.
        unsafe {
            if self.api.LLVMGetBitcodeModuleInContext2(self.context, buffer, &mut module) != 0 {
                self.api.LLVMDisposeMemoryBuffer(buffer);
                return Err(self.check_diagnostics().err().unwrap_or_default());
            }
        }
        Ok(module)
    }

    /// A copy of `bytes`, with the terminator that LLVM's lexer needs.
    fn buffer(&self, name: &str, bytes: &[u8]) -> Ref {
        let name = CString::new(name.replace('\0', "")).unwrap_or_default();
        // SAFETY: both are copied during the call.
        unsafe {
            self.api.LLVMCreateMemoryBufferWithMemoryRangeCopy(
                bytes.as_ptr().cast(),
                bytes.len(),
                name.as_ptr(),
            )
        }
    }

    /// Runs LLVM's verifier, which counts broken debug info as an error.
    ///
    /// # Safety
    /// `module` must be a module of this session.
    pub unsafe fn verify(&self, module: Ref) -> Result<(), String> {
        let mut message = ptr::null_mut();
        // SAFETY: the module is live, and the message is ours to free.
        unsafe {
            let failed = self.api.LLVMVerifyModule(module, VERIFIER_RETURNS_STATUS, &mut message) != 0;
            let message = self.take_message(message);
            if failed { Err(message) } else { Ok(()) }
        }
    }

    /// Fails with the errors that LLVM has reported to the context since the last call.
    pub fn check_diagnostics(&self) -> Result<(), String> {
        let errors = ERRORS.take();
        if errors.is_empty() { Ok(()) } else { Err(errors.join("\n")) }
    }

    /// Copies and frees a string that LLVM allocated.
    ///
    /// # Safety
    /// `message` must be null or a string that is to be freed with `LLVMDisposeMessage`.
    pub unsafe fn take_message(&self, message: *mut c_char) -> String {
        // SAFETY: as the caller promises.
        unsafe { take_message(self.api, message) }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // SAFETY: the session owns the context, and no handle into it outlives the session.
        unsafe { self.api.LLVMContextDispose(self.context) }
    }
}

unsafe fn take_message(api: &Api, message: *mut c_char) -> String {
    if message.is_null() {
        return String::new();
    }
    // SAFETY: the caller hands over a string of LLVM's.
    unsafe {
        let text = CStr::from_ptr(message).to_string_lossy().trim_end().to_owned();
        api.LLVMDisposeMessage(message);
        text
    }
}

/// Keeps errors. Warnings and remarks are about IR that the user did not write, and are dropped.
unsafe extern "C" fn on_diagnostic(info: Ref, _: *mut c_void) {
    let Ok(api) = Api::get() else { return };
    // SAFETY: LLVM passes a live diagnostic.
    unsafe {
        if api.LLVMGetDiagInfoSeverity(info) == SEVERITY_ERROR {
            let text = take_message(api, api.LLVMGetDiagInfoDescription(info));
            ERRORS.with_borrow_mut(|errors| errors.push(text));
        }
    }
}

/// The process-wide handler of LLVM's fatal errors.
pub(crate) unsafe extern "C" fn on_fatal_error(reason: *const c_char) {
    // SAFETY: LLVM passes a C string.
    let reason = unsafe { CStr::from_ptr(reason) }.to_string_lossy().trim_end().to_owned();
    let Some(caller) = FATAL.take() else {
        // Another user of the same libLLVM failed: do as LLVM does without a handler.
        return eprintln!("LLVM ERROR: {reason}");
    };
    let _ = caller.send(reason);
    loop {
        thread::park();
    }
}
