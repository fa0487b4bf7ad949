//! The interfaces through which passes see ops of any dialect.
