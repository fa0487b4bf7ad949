//! Reads an op declaration, and reports what it cannot read in the declaration's own terms.

use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Attribute, Error, Expr, Ident, ItemStruct, LitStr, Path, Result, Token, Type, Visibility};

pub(crate) struct Decl {
    pub name: LitStr,
    pub ident: Ident,
    pub vis: Visibility,
    pub docs: Vec<Attribute>,
    pub format: Option<LitStr>,
    pub traits: Vec<Ident>,
    pub effects: Vec<Ident>,
    pub implements: Vec<Path>,
    pub families: Vec<Expr>,
    pub parents: Vec<LitStr>,
    pub fields: Vec<Field>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Operand,
    Result,
    Property,
    Region,
    Successor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arity {
    One,
    Optional,
    Many,
}

pub(crate) struct Field {
    pub ident: Ident,
    /// The name in text.
    pub name: String,
    pub docs: Vec<Attribute>,
    pub kind: Kind,
    pub arity: Arity,
    /// The position among the fields of its kind.
    pub index: usize,
    /// The constraint or property type.
    pub param: Option<Type>,
    pub rule: Rule,
    pub effects: Vec<Ident>,
    /// Set by `#[default]`, with the keyword variant if one is given.
    pub default: Option<Option<Expr>>,
}

pub(crate) enum Rule {
    Free,
    Fixed,
    Same(Ident),
    From(Ident, Box<Expr>),
}

impl Rule {
    /// The field from whose type this one's follows.
    pub(crate) fn source(&self) -> Option<&Ident> {
        match self {
            Self::Same(source) | Self::From(source, _) => Some(source),
            Self::Free | Self::Fixed => None,
        }
    }
}

const FIELD_TYPES: [(&str, Kind, Arity); 11] = [
    ("Operand", Kind::Operand, Arity::One),
    ("OptionalOperand", Kind::Operand, Arity::Optional),
    ("Operands", Kind::Operand, Arity::Many),
    ("Output", Kind::Result, Arity::One),
    ("OptionalOutput", Kind::Result, Arity::Optional),
    ("Outputs", Kind::Result, Arity::Many),
    ("Property", Kind::Property, Arity::One),
    ("Region", Kind::Region, Arity::One),
    ("Regions", Kind::Region, Arity::Many),
    ("Successor", Kind::Successor, Arity::One),
    ("Successors", Kind::Successor, Arity::Many),
];

fn list<T: syn::parse::Parse>(attr: &Attribute) -> Result<Punctuated<T, Token![,]>> {
    attr.parse_args_with(Punctuated::parse_terminated)
}

fn effects(attr: &Attribute) -> Result<Vec<Ident>> {
    let flag = |effect: Ident| match effect.to_string().as_str() {
        name @ ("read" | "write" | "allocate" | "free" | "other") => {
            Ok(Ident::new(&name.to_uppercase(), effect.span()))
        }
        _ => Err(Error::new(effect.span(), "an effect is read, write, allocate, free or other")),
    };
    list(attr)?.into_iter().map(flag).collect()
}

fn attr_name(attr: &Attribute) -> String {
    attr.path().get_ident().map(Ident::to_string).unwrap_or_default()
}

impl Decl {
    pub(crate) fn parse(name: LitStr, item: &ItemStruct) -> Result<Self> {
        if !name.value().contains('.') {
            return Err(Error::new(name.span(), "an op's name is `dialect.op`"));
        }
        if !item.generics.params.is_empty() {
            return Err(Error::new(item.generics.span(), "an op has no generic parameters"));
        }
        let mut decl = Self {
            name,
            ident: item.ident.clone(),
            vis: item.vis.clone(),
            docs: Vec::new(),
            format: None,
            traits: Vec::new(),
            effects: Vec::new(),
            implements: Vec::new(),
            families: Vec::new(),
            parents: Vec::new(),
            fields: Vec::new(),
        };
        for attr in &item.attrs {
            match attr_name(attr).as_str() {
                "doc" => decl.docs.push(attr.clone()),
                "format" if decl.format.is_some() => {
                    return Err(Error::new(attr.span(), "an op has only one format"));
                }
                "format" => decl.format = Some(attr.parse_args()?),
                "traits" => decl.traits.extend(list::<Ident>(attr)?),
                "effects" => decl.effects.extend(effects(attr)?),
                "implements" => decl.implements.extend(list::<Path>(attr)?),
                "family" => decl.families.extend(list::<Expr>(attr)?),
                "parent" => decl.parents.extend(list::<LitStr>(attr)?),
                _ => {
                    return Err(Error::new(
                        attr.span(),
                        "an op takes format, traits, effects, implements, family and parent",
                    ));
                }
            }
        }
        for field in &item.fields {
            let mut field = Field::parse(field)?;
            field.index = decl.of_kind(field.kind).count();
            decl.fields.push(field);
        }
        crate::check::check(&decl)?;
        Ok(decl)
    }

    pub(crate) fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(move |field| field.kind == kind)
    }

    /// The operands, then the results.
    pub(crate) fn values(&self) -> impl Iterator<Item = &Field> {
        self.of_kind(Kind::Operand).chain(self.of_kind(Kind::Result))
    }

    pub(crate) fn field(&self, ident: &Ident) -> Result<&Field> {
        let found = self.fields.iter().find(|field| field.ident == *ident);
        found.ok_or_else(|| Error::new(ident.span(), format!("`{}` has no field `{ident}`", self.ident)))
    }

    pub(crate) fn has_trait(&self, name: &str) -> bool {
        self.traits.iter().any(|ident| ident == name)
    }

    /// The path by which `#[implements]` lists the trait `name`.
    pub(crate) fn implemented(&self, name: &str) -> Option<&Path> {
        self.implements.iter().find(|path| path.segments.last().is_some_and(|last| last.ident == name))
    }

    pub(crate) fn has_segments(&self) -> bool {
        self.of_kind(Kind::Operand).filter(|field| field.arity != Arity::One).count() > 1
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.ident == other.ident
    }
}

impl Field {
    /// What an operand or result field is called in messages.
    pub(crate) fn role(&self) -> &'static str {
        if self.kind == Kind::Operand { "operand" } else { "result" }
    }

    /// A name for it in generated code, which no choice of the user's can clash with.
    pub(crate) fn label(&self) -> String {
        format!("{}_{}", self.role(), self.index)
    }

    /// Whether it is a unit attribute, which has no text of its own.
    pub(crate) fn is_unit(&self) -> bool {
        self.kind == Kind::Property && matches!(&self.param, Some(Type::Path(ty)) if ty.path.is_ident("bool"))
    }

    fn parse(field: &syn::Field) -> Result<Self> {
        let unknown = || {
            let names: Vec<_> = FIELD_TYPES.iter().map(|&(name, ..)| name).collect();
            Error::new(field.ty.span(), format!("an op's field is one of: {}", names.join(", ")))
        };
        let ident =
            field.ident.clone().ok_or_else(|| Error::new(field.span(), "an op's fields have names"))?;
        let Type::Path(path) = &field.ty else { return Err(unknown()) };
        let last = path.path.segments.last().ok_or_else(unknown)?;
        let &(_, kind, arity) =
            FIELD_TYPES.iter().find(|(name, ..)| last.ident == name).ok_or_else(unknown)?;
        let param = match &last.arguments {
            syn::PathArguments::AngleBracketed(angled) => match angled.args.first() {
                Some(syn::GenericArgument::Type(param)) => Some(param.clone()),
                _ => return Err(unknown()),
            },
            _ => None,
        };
        if matches!(kind, Kind::Region | Kind::Successor) && param.is_some() {
            return Err(Error::new(field.ty.span(), "a region or successor takes no parameter"));
        }
        if kind == Kind::Property && param.is_none() {
            return Err(Error::new(field.ty.span(), "say what the property holds, as in `Property<i64>`"));
        }
        let name = ident.to_string().trim_start_matches("r#").to_owned();
        let docs = Vec::new();
        let rule = Rule::Free;
        let effects = Vec::new();
        let mut parsed =
            Self { ident, name, docs, kind, arity, index: 0, param, rule, effects, default: None };
        field.attrs.iter().try_for_each(|attr| parsed.apply(attr))?;
        Ok(parsed)
    }

    fn apply(&mut self, attr: &Attribute) -> Result<()> {
        let is_value = matches!(self.kind, Kind::Operand | Kind::Result);
        match attr_name(attr).as_str() {
            "doc" => self.docs.push(attr.clone()),
            "name" => self.name = attr.parse_args::<LitStr>()?.value(),
            "effects" if is_value => self.effects = effects(attr)?,
            "fixed" | "same_type" | "type_from" if !matches!(self.rule, Rule::Free) => {
                return Err(Error::new(
                    attr.span(),
                    "a field takes only one of same_type, type_from and fixed",
                ));
            }
            "fixed" if is_value => self.rule = Rule::Fixed,
            "same_type" if is_value => self.rule = Rule::Same(attr.parse_args()?),
            "type_from" if is_value => {
                self.rule = attr.parse_args_with(|input: syn::parse::ParseStream| {
                    let (field, _, function) = (input.parse()?, input.parse::<Token![,]>()?, input.parse()?);
                    Ok(Rule::From(field, function))
                })?;
            }
            "default" if self.kind == Kind::Property => {
                self.default = Some(attr.meta.require_list().is_ok().then(|| attr.parse_args()).transpose()?);
            }
            _ => {
                let message = "an operand or result takes same_type, type_from, fixed and effects; \
                               a property takes default; any field takes name";
                return Err(Error::new(attr.span(), message));
            }
        }
        Ok(())
    }
}
