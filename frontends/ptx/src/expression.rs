//! Literals and constant expressions, by precedence climbing.

use crate::Operand;
use crate::lexer::{Cursor, Token};

/// Parentheses and signs nest no deeper than this, so that no input can overflow the stack.
const MAX_DEPTH: u32 = 32;

/// A float with or without a sign, or an expression of integers.
pub(crate) fn constant(cursor: &mut Cursor) -> Option<Operand> {
    let is_negated = cursor.peek() == Some(Token::Mark("-"));
    let position = usize::from(is_negated);
    if let Some(&Token::Number(text)) = cursor.0.get(position)
        && let Some(literal) = float(text, is_negated)
    {
        cursor.0 = &cursor.0[position + 1..];
        return Some(literal);
    }
    integer(cursor).map(Operand::Int)
}

/// An expression of 64-bit integers.
pub(crate) fn integer(cursor: &mut Cursor) -> Option<i64> {
    binary(cursor, 0, 0)
}

fn float(text: &str, is_negated: bool) -> Option<Operand> {
    let magnitude = match text.split_at_checked(2) {
        Some(("0f" | "0F", digits)) if digits.len() == 8 => {
            return Some(Operand::Single(
                u32::from_str_radix(digits, 16).ok()? ^ u32::from(is_negated) << 31,
            ));
        }
        Some(("0d" | "0D", digits)) if digits.len() == 16 => {
            f64::from_bits(u64::from_str_radix(digits, 16).ok()?)
        }
        _ if text.contains(['.', 'e', 'E']) => text.parse().ok()?,
        _ => return None,
    };
    Some(Operand::Double(if is_negated { -magnitude } else { magnitude }))
}

fn literal(text: &str) -> Option<i64> {
    let text = text.strip_suffix('U').unwrap_or(text);
    let (radix, digits) = match text.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (16, digits),
        Some(("0b" | "0B", digits)) => (2, digits),
        _ => (if text.starts_with('0') { 8 } else { 10 }, text),
    };
    u64::from_str_radix(digits, radix).ok().map(u64::cast_signed)
}

type Operation = fn(i64, i64) -> Option<i64>;

/// The precedence and the meaning of a binary operator. `/` and `>>` are known only where it does not matter
/// whether their operands are signed.
fn operator(mark: &str) -> Option<(u32, Operation)> {
    Some(match mark {
        "|" => (1, |x, y| Some(x | y)),
        "^" => (2, |x, y| Some(x ^ y)),
        "&" => (3, |x, y| Some(x & y)),
        "<<" => (4, |x, y| x.checked_shl(y.try_into().ok()?)),
        ">>" => (4, |x, y| u64::try_from(x).ok()?.checked_shr(y.try_into().ok()?).map(u64::cast_signed)),
        "+" => (5, |x, y| Some(x.wrapping_add(y))),
        "-" => (5, |x, y| Some(x.wrapping_sub(y))),
        "*" => (6, |x, y| Some(x.wrapping_mul(y))),
        "/" => (6, |x, y| u64::try_from(x).ok()?.checked_div(y.try_into().ok()?).map(u64::cast_signed)),
        _ => return None,
    })
}

/// An expression whose operators bind more tightly than `precedence`.
fn binary(cursor: &mut Cursor, precedence: u32, depth: u32) -> Option<i64> {
    let mut value = unary(cursor, depth)?;
    while let Some(Token::Mark(mark)) = cursor.peek()
        && let Some((tighter, apply)) = operator(mark)
        && tighter > precedence
    {
        cursor.next();
        value = apply(value, binary(cursor, tighter, depth)?)?;
    }
    Some(value)
}

fn unary(cursor: &mut Cursor, depth: u32) -> Option<i64> {
    if depth == MAX_DEPTH {
        return None;
    }
    match cursor.next()? {
        Token::Number(text) => literal(text),
        Token::Word("WARP_SZ") => Some(32),
        Token::Mark("+") => unary(cursor, depth + 1),
        Token::Mark("-") => unary(cursor, depth + 1).map(i64::wrapping_neg),
        Token::Mark("~") => unary(cursor, depth + 1).map(|value| !value),
        Token::Mark("!") => unary(cursor, depth + 1).map(|value| (value == 0).into()),
        Token::Mark("(") => {
            let value = binary(cursor, 0, depth + 1)?;
            cursor.expect(")").map(|()| value)
        }
        _ => None,
    }
}
