//! The passes that take kopt's IR from one level to the next.
