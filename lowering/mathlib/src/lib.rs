//! The portable math library that kopt links into kernels.
