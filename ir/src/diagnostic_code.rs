//! The kinds of problem that a diagnostic can name.

macro_rules! codes {
    ($($(#[$doc:meta])* $code:ident = $name:literal,)*) => {
        /// The kind of problem. Its name is stable, for front ends that read JSON.
        #[derive(Clone, PartialEq, Eq, Hash, Debug)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[$doc])* $code,)*
            /// One that a front end or an outside pass has named. Make it with `From`.
            #[non_exhaustive]
            Other(String),
        }

        impl Code {
            /// Its name, such as `missing-feature`.
            pub fn as_str(&self) -> &str {
                match self {
                    $(Self::$code => $name,)*
                    Self::Other(name) => name,
                }
            }
        }

        impl From<&str> for Code {
            fn from(name: &str) -> Self {
                match name {
                    $($name => Self::$code,)*
                    _ => Self::Other(name.to_owned()),
                }
            }
        }
    };
}

codes! {
    /// An op, type or attribute is of no registered dialect.
    UnknownDialect = "unknown-dialect",
    /// LLVM refuses the input.
    InvalidLlvm = "invalid-llvm",
    /// No usable libLLVM was found.
    NoLlvm = "no-llvm",
    /// LLVM code has no counterpart.
    UnsupportedLlvm = "unsupported-llvm",
    /// Two inputs define one name.
    DuplicateSymbol = "duplicate-symbol",
    /// The inputs' module flags disagree.
    ConflictingFlags = "conflicting-flags",
    /// A call's type disagrees with its callee.
    WrongSignature = "wrong-signature",
    /// No function has the name that was given for a kernel.
    UnknownKernel = "unknown-kernel",
    /// The inputs have no kernel.
    NoKernel = "no-kernel",
    /// No input defines a function that a kernel calls.
    UndefinedFunction = "undefined-function",
    /// No input defines a global that a kernel uses.
    UndefinedGlobal = "undefined-global",
    /// A function pointer can be no function of the program.
    IndirectCall = "indirect-call",
    /// A literal address is read or written.
    HostAddress = "host-address",
    /// The target lacks something that a kernel needs.
    MissingFeature = "missing-feature",
    /// An intrinsic or inline assembly is of another target.
    ForeignOp = "foreign-op",
    /// Debug info was repaired.
    DebugInfo = "debug-info",
    /// A pass made something faster.
    Optimized = "optimized",
    /// Something stood in the way of that.
    NotOptimized = "not-optimized",
    /// An object stays on the heap.
    Escapes = "escapes",
    /// An object stays on the heap, and there is none.
    HeapAllocation = "heap-allocation",
    /// Only some work-items reach a barrier.
    DivergentBarrier = "divergent-barrier",
    /// An op or type cannot be lowered.
    Legalize = "legalize",
    /// Code is too large.
    Limit = "limit",
    /// A pass changes the result.
    CheckPasses = "check-passes",
    /// A bug of kopt, or of a pass.
    Internal = "internal",
}

impl std::fmt::Display for Code {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.as_str())
    }
}
