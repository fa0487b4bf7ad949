//! The devices that run kopt's programs.
