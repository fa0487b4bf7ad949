//! Reads a format string into a tree whose names are the op's fields.

use super::Checked;
use crate::decl::{Decl, Field, Kind};

pub(super) enum Element<'a> {
    /// What stands between backquotes.
    Literal(String),
    Newline,
    /// A bare property leaves its angle brackets, if it has any, to the literals around it.
    Variable {
        field: &'a Field,
        is_bare: bool,
    },
    Types(Typed<'a>),
    FunctionalType(Typed<'a>, Typed<'a>),
    AttrDict {
        keyword: bool,
    },
    /// `anchor` is a position in `then`.
    Optional {
        anchor: usize,
        then: Vec<Element<'a>>,
        otherwise: Vec<Element<'a>>,
    },
    /// Optional groups that are read in any order.
    AnyOrder(Vec<Element<'a>>),
}

impl Element<'_> {
    /// The first of `elements` that is more than white space.
    pub(super) fn first_visible(elements: &[Self]) -> Option<&Self> {
        elements.iter().find(|element| match element {
            Element::Literal(text) => !text.trim().is_empty(),
            other => !matches!(other, Element::Newline),
        })
    }
}

/// The values whose types a directive stands for.
#[derive(Clone, Copy)]
pub(super) enum Typed<'a> {
    Field(&'a Field),
    All(Kind),
}

impl<'a> Typed<'a> {
    pub(super) fn fields(self, decl: &'a Decl) -> Vec<&'a Field> {
        match self {
            Self::Field(field) => vec![field],
            Self::All(kind) => decl.of_kind(kind).collect(),
        }
    }
}

pub(super) fn parse<'a>(decl: &'a Decl, format: &str) -> Checked<Vec<Element<'a>>> {
    let mut reader = Reader { decl, rest: format };
    match reader.sequence()? {
        (_, Some(_)) => Err("an anchor `^` can stand only in an optional group, `(...)?`".into()),
        _ if !reader.rest.is_empty() => Err(reader.expected("an element")),
        (elements, None) => Ok(elements),
    }
}

struct Reader<'a, 't> {
    decl: &'a Decl,
    rest: &'t str,
}

impl<'a, 't> Reader<'a, 't> {
    fn expected(&self, what: &str) -> String {
        match self.rest.trim_start() {
            "" => format!("expected {what} at the end"),
            rest => format!("expected {what} at \"{rest}\""),
        }
    }

    fn eat(&mut self, token: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, token: char) -> Checked<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn word(&mut self) -> &'t str {
        let rest = self.rest.trim_start();
        let length =
            rest.find(|c: char| !(c.is_alphanumeric() || c == '_' || c == '-')).unwrap_or(rest.len());
        self.rest = &rest[length..];
        &rest[..length]
    }

    /// Elements up to a closing parenthesis, a bar or the end, and the position of their anchor.
    fn sequence(&mut self) -> Checked<(Vec<Element<'a>>, Option<usize>)> {
        let mut elements = Vec::new();
        let mut anchor = None;
        loop {
            self.rest = self.rest.trim_start();
            if self.rest.is_empty() || self.rest.starts_with([')', '|']) {
                return Ok((elements, anchor));
            }
            let is_bare = matches!(elements.last(), Some(Element::Literal(text)) if text == "<");
            elements.push(self.element(is_bare)?);
            if self.eat('^') && anchor.replace(elements.len() - 1).is_some() {
                return Err("an optional group has only one anchor `^`".into());
            }
        }
    }

    fn element(&mut self, is_bare: bool) -> Checked<Element<'a>> {
        if self.eat('`') {
            return self.literal();
        }
        if self.eat('$') {
            return self.field().map(|field| Element::Variable { field, is_bare });
        }
        if self.eat('(') {
            return self.optional();
        }
        let element = match self.word() {
            "attr-dict" => return Ok(Element::AttrDict { keyword: false }),
            "attr-dict-with-keyword" => return Ok(Element::AttrDict { keyword: true }),
            "type" if self.eat('(') => Element::Types(self.typed()?),
            "qualified" if self.eat('(') => self.element(is_bare)?,
            "oilist" if self.eat('(') => self.clauses()?,
            "functional-type" if self.eat('(') => {
                let inputs = self.typed()?;
                self.expect(',')?;
                Element::FunctionalType(inputs, self.typed()?)
            }
            "" => return Err(self.expected("a `literal`, a $field or a directive")),
            word => {
                return Err(format!(
                    "`{word}` is none of attr-dict, attr-dict-with-keyword, type(...), functional-type(...), \
                     qualified(...) and oilist(...); a keyword goes in backquotes, and other syntax implements Syntax"
                ));
            }
        };
        self.expect(')')?;
        Ok(element)
    }

    fn literal(&mut self) -> Checked<Element<'a>> {
        let (text, rest) = self.rest.split_once('`').ok_or("a backquote is not closed")?;
        self.rest = rest;
        let is_keyword = text.starts_with(|c: char| c == '_' || c.is_ascii_alphabetic())
            && text.chars().all(|c| c.is_ascii_alphanumeric() || "_$.".contains(c));
        let is_punctuation =
            matches!(text, "->" | "...") || (text.len() == 1 && ":,=<>(){}[]?+-*|".contains(text));
        match text {
            "\\n" | "\n" => Ok(Element::Newline),
            _ if is_keyword || is_punctuation || matches!(text, "" | " ") => {
                Ok(Element::Literal(text.into()))
            }
            _ => Err(format!("the literal `{text}` is not one keyword or one piece of punctuation")),
        }
    }

    fn field(&mut self) -> Checked<&'a Field> {
        let name = self.word();
        let fields = &self.decl.fields;
        fields.iter().find(|field| field.ident == name || field.name == name).ok_or_else(|| {
            let names: Vec<_> = fields.iter().map(|field| format!("${}", field.ident)).collect();
            format!("`${name}` is not a field; there are {}", names.join(", "))
        })
    }

    fn typed(&mut self) -> Checked<Typed<'a>> {
        if self.eat('$') {
            return match self.field()? {
                field if matches!(field.kind, Kind::Operand | Kind::Result) => Ok(Typed::Field(field)),
                field => Err(format!("`${}` is not an operand or a result, so it has no type", field.ident)),
            };
        }
        match self.word() {
            "operands" => Ok(Typed::All(Kind::Operand)),
            "results" => Ok(Typed::All(Kind::Result)),
            _ => Err(self.expected("a $field, `operands` or `results`")),
        }
    }

    fn optional(&mut self) -> Checked<Element<'a>> {
        let (then, anchor) = self.sequence()?;
        self.expect(')')?;
        let mut otherwise = Vec::new();
        if self.eat(':') {
            self.expect('(')?;
            otherwise = self.sequence()?.0;
            self.expect(')')?;
        }
        self.expect('?')?;
        let anchor = anchor.ok_or(
            "an optional group needs an anchor: put `^` after the field that decides whether it is printed",
        )?;
        Ok(Element::Optional { anchor, then, otherwise })
    }

    fn clauses(&mut self) -> Checked<Element<'a>> {
        let mut clauses = Vec::new();
        while clauses.is_empty() || self.eat('|') {
            let (then, _) = self.sequence()?;
            let anchor = then
                .iter()
                .position(|element| matches!(element, Element::Variable { .. }))
                .filter(|&at| at > 0);
            let anchor = anchor.ok_or("each clause of an oilist starts with a keyword and has a $field")?;
            clauses.push(Element::Optional { anchor, then, otherwise: Vec::new() });
        }
        Ok(Element::AnyOrder(clauses))
    }
}
