//! Facts about code that several passes share.
