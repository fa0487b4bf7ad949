//! What the generators share: making choices, and appending lines.
//!
//! The macros take a generator with the methods `line` and `fresh`, and use the `Value` of the module that calls them.

use rand::prelude::*;

/// Random choices.
pub(crate) trait Dice {
    fn rng(&mut self) -> &mut SmallRng;

    fn below(&mut self, bound: u32) -> u32 {
        self.rng().random_range(0..bound)
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize].clone()
    }
}

/// Appends an instruction that has no result.
macro_rules! emit {
    ($generator:expr, $($text:tt)*) => {{
        let text = format!($($text)*);
        $generator.line(&text)
    }};
}

/// Appends an instruction, and gives the name of its result.
macro_rules! named {
    ($generator:expr, $($text:tt)*) => {{
        let text = format!($($text)*);
        let name = format!("%{}", $generator.fresh("v"));
        $crate::writer::emit!($generator, "{name} = {text}");
        name
    }};
}

/// Appends an instruction, and gives its result, which has type `$ty`.
macro_rules! typed {
    ($generator:expr, $ty:expr, $($text:tt)*) => {
        Value { ty: $ty, name: $crate::writer::named!($generator, $($text)*) }
    };
}

pub(crate) use {emit, named, typed};
