//! The dialects of kopt, and its target descriptions.
