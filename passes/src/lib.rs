//! Transformations of kopt's IR that know no target.
