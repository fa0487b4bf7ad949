//! LLVM's metadata. Debug info is not verified, so each accessor checks the kind of its node.

use std::borrow::Cow;

use super::{Val, bytes, call, list, numbers};
use crate::source::Val as _;
use kopt_libllvm::Ref;

/// The positions of the raw operands of debug nodes.
pub(crate) mod operand {
    pub(crate) const LOCATION_SCOPE: u32 = 0;
    pub(crate) const INLINED_AT: u32 = 1;
    pub(crate) const SCOPE_FILE: u32 = 0;
    pub(crate) const SCOPE_PARENT: u32 = 1;
    pub(crate) const SUBPROGRAM_NAME: u32 = 2;
    pub(crate) const LINKAGE_NAME: u32 = 3;
    pub(crate) const FILE_NAME: u32 = 0;
    pub(crate) const VARIABLE_NAME: u32 = 1;
}

/// A node, string or constant. The C API reaches operands only through the value that wraps a node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Metadata {
    node: Ref,
    context: Ref,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum MetadataKind {
    String,
    Constant,
    Tuple,
    Location,
    Expression,
    File,
    Subprogram,
    LexicalBlock,
    LocalVariable,
    Other,
}

impl Metadata {
    fn new(node: Ref, context: Ref) -> Option<Self> {
        (!node.is_null()).then_some(Self { node, context })
    }

    pub(super) fn of_value(value: Ref) -> Option<Self> {
        if value.is_null() {
            None
        } else {
            Self::new(call!(LLVMValueAsMetadata(value)), Val(value).ty().context())
        }
    }

    fn wrapper(self) -> Ref {
        call!(LLVMMetadataAsValue(self.context, self.node))
    }

    pub(crate) fn kind(self) -> MetadataKind {
        numbers().metadata.get(call!(LLVMGetMetadataKind(self.node))).unwrap_or(MetadataKind::Other)
    }

    /// This node, if it is of `kind`.
    pub(crate) fn only(self, kind: MetadataKind) -> Option<Self> {
        (self.kind() == kind).then_some(self)
    }

    pub(crate) fn text<'a>(self) -> Option<Cow<'a, str>> {
        let mut len = 0;
        let start = call!(LLVMGetMDString(self.only(MetadataKind::String)?.wrapper(), &mut len));
        Some(String::from_utf8_lossy(bytes(start, len as usize)))
    }

    pub(crate) fn constant(self) -> Option<Val> {
        Some(Val(self.only(MetadataKind::Constant)?.wrapper()).operand(0))
    }

    pub(crate) fn number(self) -> Option<u64> {
        self.constant()?.as_u64()
    }

    pub(crate) fn operand_count(self) -> u32 {
        match self.kind() {
            MetadataKind::String | MetadataKind::Constant | MetadataKind::Other => 0,
            _ => call!(LLVMGetMDNodeNumOperands(self.wrapper())),
        }
    }

    /// A raw operand. Debug nodes keep their names, files and scopes there.
    pub(crate) fn operand(self, index: u32) -> Option<Self> {
        if index < self.operand_count() {
            Self::of_value(call!(LLVMGetOperand(self.wrapper(), index)))
        } else {
            None
        }
    }

    pub(crate) fn operands(self) -> impl Iterator<Item = Self> {
        (0..self.operand_count()).filter_map(move |index| self.operand(index))
    }

    /// The line of a location, subprogram or local variable.
    pub(crate) fn line(self) -> u32 {
        match self.kind() {
            MetadataKind::Location => call!(LLVMDILocationGetLine(self.node)),
            MetadataKind::Subprogram => call!(LLVMDISubprogramGetLine(self.node)),
            MetadataKind::LocalVariable => call!(LLVMDIVariableGetLine(self.node)),
            _ => 0,
        }
    }

    pub(crate) fn column(self) -> u32 {
        self.only(MetadataKind::Location).map_or(0, |location| call!(LLVMDILocationGetColumn(location.node)))
    }

    /// Whether this is `!DIExpression()`.
    fn is_empty_expression(self) -> bool {
        self.kind() == MetadataKind::Expression && Val(self.wrapper()).text() == "!DIExpression()"
    }
}

/// A `#dbg_declare` or `#dbg_value`.
pub(crate) struct VariableRecord {
    /// Whether `value` is the variable's address.
    pub is_address: bool,
    pub value: Val,
    pub variable: Metadata,
    pub location: Option<Metadata>,
    expression: Metadata,
}

impl VariableRecord {
    /// What tells [`is_whole`](Self::is_whole), for a cache.
    pub(crate) fn expression(&self) -> Metadata {
        self.expression
    }

    /// Whether the value is the whole variable as it is, with no expression applied. This is slow.
    pub(crate) fn is_whole(&self) -> bool {
        self.expression.is_empty_expression()
    }
}

impl Val {
    /// The `!dbg` of an instruction.
    pub(crate) fn location(self) -> Option<Metadata> {
        Metadata::new(call!(LLVMInstructionGetDebugLoc(self.0)), self.ty().context())?
            .only(MetadataKind::Location)
    }

    /// An attachment of an instruction.
    pub(crate) fn attachment(self, kind: u32) -> Option<Metadata> {
        Metadata::of_value(call!(LLVMGetMetadata(self.0, kind)))
    }

    pub(crate) fn has_attachment(self, kind: u32) -> bool {
        self.attachment(kind).is_some()
    }

    /// An attachment of a global variable or function.
    pub(crate) fn global_attachment(self, kind: u32) -> Option<Metadata> {
        let mut count = 0;
        let entries = call!(LLVMGlobalCopyAllMetadata(self.0, &mut count));
        let index =
            (0..count as u32).find(|&index| call!(LLVMValueMetadataEntriesGetKind(entries, index)) == kind);
        let node = index.map(|index| call!(LLVMValueMetadataEntriesGetMetadata(entries, index)));
        call!(LLVMDisposeValueMetadataEntries(entries));
        Metadata::new(node?, self.ty().context())
    }

    /// The records of variables that stand before an instruction.
    pub(crate) fn variable_records(self) -> impl Iterator<Item = VariableRecord> {
        let records = list(call!(LLVMGetFirstDbgRecord(self.0)), |at| call!(LLVMGetNextDbgRecord(at)));
        records.filter_map(move |record| {
            let is_address = numbers().records.get(call!(LLVMDbgRecordGetKind(record)))?;
            let node = |node| Metadata::new(node, self.ty().context());
            let value = call!(LLVMDbgVariableRecordGetValue(record, 0));
            Some(VariableRecord {
                is_address,
                value: (!value.is_null()).then_some(Val(value))?,
                variable: node(call!(LLVMDbgVariableRecordGetVariable(record)))?
                    .only(MetadataKind::LocalVariable)?,
                location: node(call!(LLVMDbgRecordGetDebugLoc(record)))
                    .and_then(|at| at.only(MetadataKind::Location)),
                expression: node(call!(LLVMDbgVariableRecordGetExpression(record)))?,
            })
        })
    }
}
