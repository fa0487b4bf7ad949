//! A read-only view of an LLVM module, through handles that are plain pointers.
//!
//! This is the only part of the importer that calls LLVM. Every handle descends from one [`Module`],
//! is not `Send`, and never leaves the session that owns that module. A method that names a kind of
//! value ("of a load") is called only on that kind, which LLVM's verifier has vouched for. Debug
//! metadata may be broken, so [`Metadata`] checks kinds itself.
//!
//! All that depends on the version of LLVM is here: [`numbers`] learns the enumerations of the loaded library, and
//! [`probe`] checks the rest of its behaviour.

mod attributes;
mod float_literals;
mod functions;
mod lazy;
mod metadata;
mod numbers;
mod probe;
mod types;
mod value;

use std::ffi::{CStr, c_char};

pub(super) use attributes::{Attribute, AttributeName, Denormal, DenormalMode, Place, convention};
use functions::Api;
use kopt_libllvm::{LlvmError, Ref, Session};
pub(super) use metadata::{Metadata, MetadataKind, VariableRecord, operand};
use probe::numbers;
pub(super) use types::{Layout, Ty, TyKind};
pub(super) use value::{Assembly, Atomicity, BasicBlock, Linkage, Opcode, RmwOperation, Val, ValKind};

fn api() -> &'static Api {
    Api::get().expect("a handle exists only once the functions were found")
}

/// Calls one of LLVM's functions.
macro_rules! call {
    ($name:ident($($arg:expr),*)) => {{
        let api = $crate::api::api();
        #[allow(clippy::macro_metavars_in_unsafe)]
        // SAFETY: handles are live and of the kind that the function takes, as the module's comment says.
        let result = unsafe { api.$name($($arg),*) };
        result
    }};
}
use call;

/// The `len` bytes at `start`, which the module owns.
fn bytes<'a>(start: *const c_char, len: usize) -> &'a [u8] {
    if start.is_null() {
        return &[];
    }
    // SAFETY: LLVM gave both, and the importer copies what it keeps before the session ends.
    unsafe { std::slice::from_raw_parts(start.cast(), len) }
}

/// Copies and frees a string that LLVM printed.
fn take_text(text: *mut c_char) -> String {
    // SAFETY: LLVM's printers return a C string.
    let copy = unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned();
    call!(LLVMDisposeMessage(text));
    copy
}

/// The handles from `first` on, in one of LLVM's linked lists.
fn list(first: Ref, next: impl Fn(Ref) -> Ref) -> impl Iterator<Item = Ref> {
    let present = |handle: Ref| (!handle.is_null()).then_some(handle);
    std::iter::successors(present(first), move |&handle| present(next(handle)))
}

/// A module that LLVM's verifier accepts, but perhaps for its debug info.
#[derive(Clone, Copy)]
pub(super) struct Module(Ref);

impl Module {
    /// Reads and verifies text or bitcode.
    pub(super) fn read(session: &Session, name: &str, bytes: &[u8]) -> Result<Self, LlvmError> {
        Api::get()?;
        probe::check_library(session)?;
        let parsed = session.parse(name, bytes);
        let downgraded = parsed.as_ref().err().and_then(|_| float_literals::downgrade(bytes));
        let bytes = downgraded.as_ref().map_or(bytes, String::as_bytes);
        let module = if downgraded.is_some() { session.parse(name, bytes) } else { parsed };
        let module = module.map_err(LlvmError::Refused)?;
        // SAFETY: the session has just made the module.
        if unsafe { session.verify(module) }.is_err() {
            // The C API cannot tell broken debug info, which a pass repairs, from broken code.
            let stripped = session.parse(name, bytes).map_err(LlvmError::Refused)?;
            call!(LLVMStripModuleDebugInfo(stripped));
            // SAFETY: as above.
            let complaints = unsafe { session.verify(stripped) }.err().unwrap_or_default();
            // A flag that is there twice is repaired too. The line after that complaint names it.
            let mut lines = complaints.lines().peekable();
            while lines.next_if(|line| line.starts_with("module flag identifiers must be unique")).is_some() {
                lines.next();
            }
            if lines.peek().is_some() {
                return Err(LlvmError::Refused(format!("invalid LLVM IR: {complaints}")));
            }
        }
        Ok(Self(module))
    }

    pub(super) fn triple(self) -> String {
        let triple = call!(LLVMGetTarget(self.0));
        // SAFETY: LLVM returns a C string that the module owns.
        unsafe { CStr::from_ptr(triple) }.to_string_lossy().into_owned()
    }

    /// Whether it has `module asm`.
    pub(super) fn has_assembly(self) -> bool {
        let mut len = 0;
        let start = call!(LLVMGetModuleInlineAsm(self.0, &mut len));
        !bytes(start, len).trim_ascii().is_empty()
    }

    pub(super) fn layout(self) -> Layout {
        Layout(call!(LLVMGetModuleDataLayout(self.0)))
    }

    pub(super) fn functions(self) -> impl Iterator<Item = Val> {
        list(call!(LLVMGetFirstFunction(self.0)), |at| call!(LLVMGetNextFunction(at))).map(Val)
    }

    pub(super) fn globals(self) -> impl Iterator<Item = Val> {
        list(call!(LLVMGetFirstGlobal(self.0)), |at| call!(LLVMGetNextGlobal(at))).map(Val)
    }

    pub(super) fn aliases(self) -> impl Iterator<Item = Val> {
        list(call!(LLVMGetFirstGlobalAlias(self.0)), |at| call!(LLVMGetNextGlobalAlias(at))).map(Val)
    }

    /// The nodes of `!name = !{...}`.
    pub(super) fn named_metadata(self, name: &CStr) -> Vec<Metadata> {
        let count = call!(LLVMGetNamedMetadataNumOperands(self.0, name.as_ptr()));
        let mut nodes = vec![std::ptr::null_mut(); count as usize];
        call!(LLVMGetNamedMetadataOperands(self.0, name.as_ptr(), nodes.as_mut_ptr()));
        nodes.into_iter().filter_map(Metadata::of_value).collect()
    }

    /// The number by which attachments such as `!tbaa` are found.
    pub(super) fn attachment_kind(self, name: &str) -> u32 {
        call!(LLVMGetMDKindIDInContext(self.context(), name.as_ptr().cast(), name.len() as u32))
    }

    /// The numbers in the attachment `name` of `function`.
    pub(super) fn attached_numbers(self, function: Val, name: &str) -> Option<Vec<u64>> {
        function.global_attachment(self.attachment_kind(name))?.operands().map(Metadata::number).collect()
    }

    /// The number of the keyword attribute `name`, if the library has it.
    pub(super) fn attribute_kind(self, name: &str) -> Option<u32> {
        Attribute::kind_of(name)
    }

    /// The text of each call of inline assembly.
    pub(super) fn assembly_texts(self) -> Vec<String> {
        let instructions = self.functions().flat_map(Val::blocks).flat_map(BasicBlock::instructions);
        let callees = instructions.filter(|it| it.opcode() == Opcode::Call).map(Val::callee);
        callees.filter(|it| it.kind() == ValKind::InlineAsm).map(|it| it.assembly().text).collect()
    }

    /// The number of `syncscope("name")`.
    pub(super) fn sync_scope(self, name: &str) -> u32 {
        call!(LLVMGetSyncScopeID(self.context(), name.as_ptr().cast(), name.len()))
    }

    fn context(self) -> Ref {
        call!(LLVMGetModuleContext(self.0))
    }
}
