//! The portable math library.
//!
//! Its routines are ordinary Rust over values that record what is done to them. [`Function::program`] runs one
//! and returns a short [`Program`], which the compiler replays into its IR and which tests evaluate directly.
//!
//! ```
//! use kopt_mathlib::{Format, Function, Hardware};
//!
//! let cbrt = Function::Cbrt.program(Format::F32, Hardware::default());
//! assert_eq!(cbrt.evaluate(&[27f32.to_bits().into()]), [u128::from(3f32.to_bits())]);
//! ```

mod arithmetic;
#[rustfmt::skip]
mod coefficients;
mod eval;
mod format;
mod functions;
mod gradual;
mod program;
mod record;
mod values;

use std::f64::consts::{FRAC_2_SQRT_PI, PI};

pub use format::Format;
use functions::{bessel, erf, exact, exp, gamma, hyperbolic, inverse_trig, log, parts, power, trig};
pub use program::{Block, Exit, Inst, Op, Program, Relation, Table, Ty, ValueId};
use record::{Node, Values, record};
use values::{Float, Int};

/// What a routine may rely on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hardware {
    /// [`Op::Fma`] is available.
    pub fused_fma: bool,
    /// [`Op::ApproxExp2`] and [`Op::ApproxLog2`] are available.
    pub exp2: bool,
    /// [`Op::Add`], [`Op::Sub`] and [`Op::Mul`] may flush subnormal operands and results, and the routine has to be
    /// right all the same. So may [`Op::Fma`], which no function but
    /// [`Function::Fma`] may then be given.
    pub flushes: bool,
}

/// How a function is written.
enum Routine {
    Unary(fn(Float) -> Float),
    /// It passes through zero with this slope.
    Sloped(fn(Float) -> Float, f64),
    Binary(fn(Float, Float) -> Float),
    /// The second operand is an integer of this width.
    WithInt(fn(Float, Int) -> Float, u32),
    /// It works on bits, and so handles the 16-bit formats itself.
    Special(fn(Format, Hardware) -> Program),
}

macro_rules! functions {
    ($($variant:ident $name:literal $routine:expr,)*) => {
        /// A function of the library. Those that C has behave as in C, special values included.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Function {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Function {
            /// Every function.
            pub const ALL: &[Function] = &[$(Function::$variant),*];

            /// Its name, which is C's where C has it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Function::$variant => $name,)*
                }
            }

            fn routine(self) -> Routine {
                use Routine::*;
                match self {
                    $(Function::$variant => $routine,)*
                }
            }
        }
    };
}

functions! {
    Exp "exp" Unary(exp::exp),
    Exp2 "exp2" Unary(exp::exp2),
    Exp10 "exp10" Unary(exp::exp10),
    Expm1 "expm1" Sloped(exp::expm1, 1.0),
    Log "log" Unary(log::log),
    Log2 "log2" Unary(log::log2),
    Log10 "log10" Unary(log::log10),
    Log1p "log1p" Sloped(log::log1p, 1.0),
    Pow "pow" Binary(power::pow),
    Powi "powi" WithInt(power::powi, 32),
    Powi64 "powi64" WithInt(power::powi, 64),
    Rsqrt "rsqrt" Unary(power::rsqrt),
    Cbrt "cbrt" Unary(power::cbrt),
    Hypot "hypot" Binary(power::hypot),
    Sin "sin" Sloped(trig::sin, 1.0),
    Cos "cos" Unary(trig::cos),
    Tan "tan" Sloped(trig::tan, 1.0),
    Sinpi "sinpi" Sloped(trig::sinpi, PI),
    Cospi "cospi" Unary(trig::cospi),
    Tanpi "tanpi" Sloped(trig::tanpi, PI),
    Asin "asin" Sloped(inverse_trig::asin, 1.0),
    Acos "acos" Unary(inverse_trig::acos),
    Atan "atan" Sloped(inverse_trig::atan, 1.0),
    Atan2 "atan2" Binary(inverse_trig::atan2),
    Sinh "sinh" Sloped(hyperbolic::sinh, 1.0),
    Cosh "cosh" Unary(hyperbolic::cosh),
    Tanh "tanh" Sloped(hyperbolic::tanh, 1.0),
    Asinh "asinh" Sloped(hyperbolic::asinh, 1.0),
    Acosh "acosh" Unary(hyperbolic::acosh),
    Atanh "atanh" Sloped(hyperbolic::atanh, 1.0),
    Erf "erf" Sloped(erf::erf, FRAC_2_SQRT_PI),
    Erfc "erfc" Unary(erf::erfc),
    Erfinv "erfinv" Sloped(erf::erfinv, FRAC_2_SQRT_PI.recip()),
    Normcdf "normcdf" Unary(erf::normcdf),
    Erfcx "erfcx" Unary(erf::erfcx),
    Erfcinv "erfcinv" Unary(erf::erfcinv),
    J0 "j0" Unary(bessel::j0),
    J1 "j1" Sloped(bessel::j1, 0.5),
    Jn "jn" WithInt(bessel::jn, 32),
    Y0 "y0" Unary(bessel::y0),
    Y1 "y1" Unary(bessel::y1),
    Yn "yn" WithInt(bessel::yn, 32),
    I0 "cyl_bessel_i0" Unary(bessel::i0),
    I1 "cyl_bessel_i1" Sloped(bessel::i1, 0.5),
    Tgamma "tgamma" Unary(gamma::tgamma),
    Lgamma "lgamma" Unary(gamma::lgamma),
    Round "round" Unary(parts::round),
    Ldexp "ldexp" WithInt(parts::ldexp, 32),
    Frexp "frexp" Special(frexp),
    Ilogb "ilogb" Special(ilogb),
    Logb "logb" Unary(parts::logb),
    Nextafter "nextafter" Special(nextafter),
    Add "add" Binary(gradual::add),
    Mul "mul" Binary(gradual::mul),
    Div "div" Binary(exact::div),
    Sqrt "sqrt" Unary(exact::sqrt),
    Fma "fma" Special(fma),
    Fmod "fmod" Binary(exact::fmod),
    Remainder "remainder" Binary(exact::remainder),
    ToF32 "to_f32" Special(to_f32),
    FromF32 "from_f32" Special(|format, hardware| convert_from(Ty::F32, format, hardware)),
    FromF64 "from_f64" Special(|format, hardware| convert_from(Ty::F64, format, hardware)),
}

impl Function {
    /// Records the function for `format`. The 16-bit formats compute in f32 and round the result. `ToF32`,
    /// `FromF32` and `FromF64` convert from and to those formats, and exist for no other.
    pub fn program(self, format: Format, hardware: Hardware) -> Program {
        let ty = format.ty();
        let read = |node| read(format, node);
        let write = |x| vec![write(format, x)];
        match self.routine() {
            Routine::Unary(f) => record(hardware, &[ty], |args| write(f(read(args[0])))),
            Routine::Sloped(f, slope) => {
                record(hardware, &[ty], |args| write(gradual::through_zero(read(args[0]), slope, f)))
            }
            Routine::Binary(f) => record(hardware, &[ty, ty], |args| write(f(read(args[0]), read(args[1])))),
            Routine::WithInt(f, width) => {
                record(hardware, &[ty, Ty::Int(width)], |args| write(f(read(args[0]), Int(args[1]))))
            }
            Routine::Special(f) => f(format, hardware),
        }
    }
}

/// An argument as a float to compute with.
fn read(format: Format, arg: Node) -> Float {
    if format.width() == 16 { parts::widen(format, Int(arg)) } else { Float(arg) }
}

/// A computed float as a result.
fn write(format: Format, x: Float) -> Node {
    if format.width() == 16 { parts::narrow(format, x).0 } else { x.0 }
}

fn to_bits(format: Format, arg: Node) -> Int {
    if format.width() == 16 { Int(arg) } else { Float(arg).bits() }
}

fn from_bits(format: Format, bits: Int) -> Vec<Node> {
    if format.width() == 16 { bits.nodes() } else { bits.as_float().nodes() }
}

fn frexp(format: Format, hardware: Hardware) -> Program {
    record(hardware, &[format.ty()], |args| {
        let (fraction, exponent) = parts::frexp(read(format, args[0]));
        vec![write(format, fraction), exponent.0]
    })
}

fn ilogb(format: Format, hardware: Hardware) -> Program {
    record(hardware, &[format.ty()], |args| parts::ilogb(read(format, args[0])).nodes())
}

fn nextafter(format: Format, hardware: Hardware) -> Program {
    record(hardware, &[format.ty(); 2], |args| {
        let (x, y) = (read(format, args[0]), read(format, args[1]));
        from_bits(format, parts::next_bits(x, y, to_bits(format, args[0]), to_bits(format, args[1])))
    })
}

fn fma(format: Format, hardware: Hardware) -> Program {
    record(hardware, &[format.ty(); 3], |args| {
        let operands = [0, 1, 2].map(|i| read(format, args[i]));
        let by_integers = || exact::fma(format, operands, |x| to_bits(format, write(format, x)));
        let is_native = hardware.fused_fma && format.width() > 16;
        from_bits(format, if is_native { gradual::fma(operands, by_integers) } else { by_integers() })
    })
}

fn to_f32(format: Format, hardware: Hardware) -> Program {
    record(hardware, &[format.ty()], |args| read(format, args[0]).nodes())
}

fn convert_from(source: Ty, format: Format, hardware: Hardware) -> Program {
    record(hardware, &[source], |args| vec![write(format, Float(args[0]))])
}
