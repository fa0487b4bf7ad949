//! Reads LLVM IR into kopt's dialects.
