//! The macros that declare kopt's ops and passes.
