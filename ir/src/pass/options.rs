//! The types that a pass's options can have, and their text.

/// A value that can be written in a pipeline.
pub trait OptionValue {
    /// Takes the value from `text`, whose quotes are gone; or says what was expected.
    fn set(&mut self, text: &str) -> Result<(), String>;
    /// The text that gives this value, or `None` if only leaving the option out does.
    fn text(&self) -> Option<String>;
}

macro_rules! parsed_options {
    ($($ty:ty: $expected:literal,)*) => {$(
        impl OptionValue for $ty {
            fn set(&mut self, text: &str) -> Result<(), String> {
                text.parse().map(|value| *self = value).map_err(|_| $expected.to_owned())
            }

            fn text(&self) -> Option<String> {
                Some(self.to_string())
            }
        }
    )*};
}

parsed_options! {
    u32: "a number from 0 to 2^32 - 1",
    u64: "a number from 0 to 2^64 - 1",
    usize: "a number from 0 to 2^64 - 1",
    i64: "a 64-bit signed number",
    String: "text",
}

impl OptionValue for bool {
    fn set(&mut self, text: &str) -> Result<(), String> {
        *self = match text {
            "" | "true" | "True" | "TRUE" | "1" => true,
            "false" | "False" | "FALSE" | "0" => false,
            _ => return Err("true or false".to_owned()),
        };
        Ok(())
    }

    fn text(&self) -> Option<String> {
        Some(self.to_string())
    }
}

impl<T: OptionValue + Default> OptionValue for Option<T> {
    fn set(&mut self, text: &str) -> Result<(), String> {
        self.get_or_insert_default().set(text)
    }

    fn text(&self) -> Option<String> {
        self.as_ref()?.text()
    }
}

/// A list separated by commas; `\,` is a comma within an element.
impl<T: OptionValue + Default> OptionValue for Vec<T> {
    fn set(&mut self, text: &str) -> Result<(), String> {
        self.clear();
        for part in text.replace("\\,", "\0").split(',').filter(|_| !text.is_empty()) {
            let mut element = T::default();
            element.set(&part.replace('\0', ","))?;
            self.push(element);
        }
        Ok(())
    }

    fn text(&self) -> Option<String> {
        let texts: Vec<_> = self.iter().filter_map(T::text).map(|text| text.replace(',', "\\,")).collect();
        (!texts.is_empty()).then(|| texts.join(","))
    }
}
