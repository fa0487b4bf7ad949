//! Flags and predicates.

use kopt_ir::{Body, Op, PropertyKind, Type, Word, keyword_enum, keyword_flags};

keyword_flags! {
    /// The liberties that may be taken with a floating-point op.
    pub struct FastMath("arith.fastmath", separator = ",") {
        FAST = 127, "fast";
        REASSOC = 1, "reassoc";
        NNAN = 2, "nnan";
        NINF = 4, "ninf";
        NSZ = 8, "nsz";
        ARCP = 16, "arcp";
        CONTRACT = 32, "contract";
        AFN = 64, "afn";
    }
}

keyword_flags! {
    /// The kinds of overflow that make an integer op's result poison.
    pub struct Overflow("arith.overflow") {
        NSW = 1, "nsw";
        NUW = 2, "nuw";
    }
}

macro_rules! flags_of_any_op {
    ($($flags:ident)*) => {$(
        impl $flags {
            fn position(ir: &Body, op: Op) -> Option<usize> {
                let is_ours = |kind| matches!(kind, PropertyKind::Flags(def) if def.name == Self::DEF.name);
                ir.op_def(op).properties.iter().position(|property| is_ours(property.kind))
            }

            /// The flags of `op`; none if it has no such property.
            pub fn of(ir: &Body, op: Op) -> Self {
                let word = Self::position(ir, op).map(|position| ir.properties(op)[position]).filter(|&word| word != Word::ABSENT);
                word.map_or(Self::empty(), |word| Self::from_bits_retain(word.0))
            }

            /// Gives `op` these flags, if it has such a property.
            pub fn apply(self, ir: &mut Body, op: Op) {
                if let Some(position) = Self::position(ir, op) {
                    ir.set_property(op, position, Word(self.bits()));
                }
            }
        }
    )*};
}

flags_of_any_op!(FastMath Overflow);

keyword_enum! {
    /// How integers are compared.
    pub enum IntPredicate("arith.cmpi_predicate", Number(Type::I64)) {
        Eq = "eq", Ne = "ne", Slt = "slt", Sle = "sle", Sgt = "sgt", Sge = "sge",
        Ult = "ult", Ule = "ule", Ugt = "ugt", Uge = "uge",
    }
}

keyword_enum! {
    /// How floats are compared. With a NaN, those that start with `o` fail and those with `u` hold.
    pub enum FloatPredicate("arith.cmpf_predicate", Number(Type::I64)) {
        False = "false", Oeq = "oeq", Ogt = "ogt", Oge = "oge", Olt = "olt", Ole = "ole", One = "one", Ord = "ord",
        Ueq = "ueq", Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule", Une = "une", Uno = "uno", True = "true",
    }
}

keyword_enum! {
    /// Which way an inexact result goes.
    pub enum Rounding("arith.rounding", Number(Type::I32)) {
        NearestEven = "to_nearest_even", Downward = "downward", Upward = "upward",
        TowardZero = "toward_zero", NearestAway = "to_nearest_away",
    }
}
