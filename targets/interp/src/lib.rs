//! An interpreter and sanitizer for every level of kopt's IR.
