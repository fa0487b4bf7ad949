//! What kopt knows of each front end: raising its output to portable ops.

pub mod julia;
