//! Reads rules, and reports what it cannot read in their own terms.

use proc_macro2::Span;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::token::{Brace, Paren};
use syn::{Attribute, Error, Expr, Ident, Lit, Pat, Path, Result, Token, Visibility, braced, parenthesized};

syn::custom_keyword!(splat);

pub(crate) struct RuleSet {
    pub docs: Vec<Attribute>,
    pub vis: Visibility,
    pub name: Ident,
    pub rules: Vec<Rule>,
}

pub(crate) struct Rule {
    pub name: Ident,
    /// Each name that stands for one of several ops.
    pub choices: Vec<(Ident, Vec<Path>)>,
    pub pattern: Pattern,
    pub condition: Option<Expr>,
    pub replacement: Replacement,
}

/// `Op(operands) { properties }`
pub(crate) struct Node<Operand, Value> {
    pub path: Path,
    pub operands: Vec<Operand>,
    pub properties: Vec<(Ident, Value)>,
}

pub(crate) enum Pattern {
    Any,
    Variable(Ident),
    /// `name @ pattern`
    Named(Ident, Box<Pattern>),
    Constant(Ident),
    Splat(Ident),
    Literal(Literal),
    Op(Node<Pattern, Pat>),
}

pub(crate) enum Replacement {
    Variable(Ident),
    Literal(Literal),
    /// `{ bits }`
    Bits(syn::Block),
    Op(Node<Replacement, Expr>),
    /// `replacement as type`
    Typed(Box<Replacement>, Box<Expr>),
}

#[derive(Clone, Copy)]
pub(crate) enum Literal {
    Int(i64),
    Float(f64),
}

impl Parse for RuleSet {
    fn parse(input: ParseStream) -> Result<Self> {
        let docs = input.call(Attribute::parse_outer)?;
        let vis = input.parse()?;
        let header = || -> Result<Ident> {
            input.parse::<Token![const]>()?;
            let name = input.parse()?;
            input.parse::<Token![;]>().map(|_| name)
        };
        let name =
            header().map_err(|error| Error::new(error.span(), "start with the set's name: `const NAME;`"))?;
        let mut rules = Vec::new();
        while !input.is_empty() {
            rules.push(input.parse()?);
        }
        Ok(Self { docs, vis, name, rules })
    }
}

fn expect<T: Parse>(input: ParseStream, message: &str) -> Result<T> {
    input.parse().map_err(|error| Error::new(error.span(), message))
}

impl Parse for Rule {
    fn parse(input: ParseStream) -> Result<Self> {
        const USAGE: &str =
            "a rule is `name: pattern => replacement;`, with perhaps `if condition` before `=>`";
        input.call(Attribute::parse_outer)?;
        let name = expect(input, USAGE)?;
        let mut choices = Vec::new();
        if input.parse::<Option<Token![<]>>()?.is_some() {
            choices.extend(Punctuated::<_, Token![,]>::parse_separated_nonempty_with(input, choice)?);
            input.parse::<Token![>]>()?;
        }
        expect::<Token![:]>(input, USAGE)?;
        let pattern = input.parse()?;
        let condition = input.parse::<Option<Token![if]>>()?.map(|_| input.parse()).transpose()?;
        expect::<Token![=>]>(input, USAGE)?;
        let replacement = input.parse()?;
        expect::<Token![;]>(input, "expected `;` after the replacement")?;
        Ok(Self { name, choices, pattern, condition, replacement })
    }
}

fn choice(input: ParseStream) -> Result<(Ident, Vec<Path>)> {
    let name = input.parse()?;
    expect::<Token![:]>(input, "list the ops that it stands for: `Name: First | Second`")?;
    let ops = Punctuated::<_, Token![|]>::parse_separated_nonempty_with(input, Path::parse_mod_style)?;
    Ok((name, ops.into_iter().collect()))
}

/// The rest of an op, after its `path`. A property without a value stands for the variable of its name.
fn node<Operand: Parse, Value>(
    input: ParseStream,
    path: Path,
    value: fn(ParseStream) -> Result<Value>,
) -> Result<Node<Operand, Value>> {
    let inside;
    parenthesized!(inside in input);
    let operands = inside.parse_terminated(Operand::parse, Token![,])?.into_iter().collect();
    let mut properties = Vec::new();
    if input.peek(Brace) {
        let inside;
        braced!(inside in input);
        while !inside.is_empty() {
            let name: Ident = expect(&inside, "expected the name of a property")?;
            let given = match inside.parse::<Option<Token![:]>>()? {
                Some(_) => value(&inside)?,
                None => syn::parse::Parser::parse2(value, quote::quote!(#name))?,
            };
            properties.push((name, given));
            if !inside.is_empty() {
                inside.parse::<Token![,]>()?;
            }
        }
    }
    Ok(Node { path, operands, properties })
}

/// A path without operands is a variable.
fn variable(path: &Path) -> Result<Ident> {
    let name = path.get_ident().filter(|name| !name.to_string().starts_with(char::is_uppercase));
    name.cloned().ok_or_else(|| Error::new_spanned(path, "an op needs its operands in parentheses"))
}

impl Parse for Pattern {
    fn parse(input: ParseStream) -> Result<Self> {
        if input.parse::<Option<Token![_]>>()?.is_some() {
            Ok(Self::Any)
        } else if input.parse::<Option<Token![const]>>()?.is_some() {
            Ok(Self::Constant(input.parse()?))
        } else if input.peek(splat) && input.peek2(Ident) {
            input.parse::<splat>()?;
            Ok(Self::Splat(input.parse()?))
        } else if Literal::is_next(input) {
            Ok(Self::Literal(input.parse()?))
        } else {
            let usage = "expected a variable, `_`, a number, `const name`, `splat name` or `Op(operands)`";
            let path = Path::parse_mod_style(input).map_err(|error| Error::new(error.span(), usage))?;
            if input.peek(Paren) {
                return Ok(Self::Op(node(input, path, Pat::parse_multi)?));
            }
            let name = variable(&path)?;
            Ok(match input.parse::<Option<Token![@]>>()? {
                Some(_) => Self::Named(name, input.parse()?),
                None => Self::Variable(name),
            })
        }
    }
}

impl Parse for Replacement {
    fn parse(input: ParseStream) -> Result<Self> {
        let plain = if input.peek(Brace) {
            Self::Bits(input.parse()?)
        } else if Literal::is_next(input) {
            Self::Literal(input.parse()?)
        } else {
            let usage = "expected a variable, a number, `{ bits }` or `Op(operands)`";
            let path = Path::parse_mod_style(input).map_err(|error| Error::new(error.span(), usage))?;
            if input.peek(Paren) {
                Self::Op(node(input, path, Expr::parse)?)
            } else {
                Self::Variable(variable(&path)?)
            }
        };
        match (input.parse::<Option<Token![as]>>()?, plain) {
            (None, plain) => Ok(plain),
            (Some(word), Self::Variable(_)) => Err(Error::new(word.span, "a variable has its type already")),
            (Some(_), plain) => Ok(Self::Typed(Box::new(plain), input.parse()?)),
        }
    }
}

impl Literal {
    fn is_next(input: ParseStream) -> bool {
        input.peek(Lit) || input.peek(Token![-])
    }
}

impl Parse for Literal {
    fn parse(input: ParseStream) -> Result<Self> {
        let refuse = |span: Span| Error::new(span, "a number in a rule is an integer of 64 bits, or a float");
        match input.parse().map_err(|error| refuse(error.span()))? {
            Lit::Int(int) => int.base10_parse().map(Self::Int).map_err(|_| refuse(int.span())),
            Lit::Float(float) => float.base10_parse().map(Self::Float),
            other => Err(refuse(other.span())),
        }
    }
}
