//! Launch files, buffers and compiled programs of kopt.
