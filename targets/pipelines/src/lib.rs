//! The standard pipeline of each target, and the compile cache.
