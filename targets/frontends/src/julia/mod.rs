//! Julia: its runtime, raised to `mem` and `debug` ops.
