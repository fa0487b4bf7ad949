//! The IR of kopt: operations, text, verifier, rewriting and the pass manager.
