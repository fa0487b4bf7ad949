//! An MLIR-style IR and pass-pipeline framework for GPU kernels.
