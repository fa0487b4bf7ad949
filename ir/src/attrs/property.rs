//! A property as the attribute that the generic form writes for it.

use crate::{Attr, AttrKind, Context, EnumAttr, PropertyKind, Word};

impl PropertyKind {
    /// The attribute for a property of this kind, unless it is absent.
    pub fn to_attr(self, cx: &Context, word: Word) -> Option<Attr> {
        let attr = word.attr()?;
        let (Self::Enum(def) | Self::Flags(def)) = self else { return Some(attr) };
        Some(match def.attr {
            EnumAttr::Number(ty) => Attr::int(cx, ty, word.0.into()),
            EnumAttr::Angled | EnumAttr::Spaced => Attr::new(cx, AttrKind::Enum(def, word.0)),
        })
    }

    /// The property of this kind that `attr` stands for, if it can be one.
    pub fn to_word(self, cx: &Context, attr: Attr) -> Option<Word> {
        let (Self::Enum(def) | Self::Flags(def)) = self else {
            let is_absent = matches!(self, Self::Truth) && attr == Attr::bool(cx, false);
            return self.mismatch(cx, attr).is_none().then(|| Word::of_attr((!is_absent).then_some(attr)));
        };
        match attr.kind(cx) {
            AttrKind::Enum(other, value) if other.name == def.name => Some(Word(*value)),
            AttrKind::Int(ty, value) if def.attr == EnumAttr::Number(*ty) => {
                let mut numbers = def.keywords.iter().map(|&(_, number)| number);
                numbers.find(|&number| value.to_u64() == Some(number.into())).map(Word)
            }
            _ => None,
        }
    }
}
