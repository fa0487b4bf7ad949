//! Import from LLVM and emission through it, with libLLVM loaded at run time.
