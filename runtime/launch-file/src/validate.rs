//! What the reader makes sure of, checked again: a program may build or change a [`LaunchFile`] itself.

use crate::{Arg, Error, Image, LaunchFile, Result};

impl LaunchFile {
    /// Unless it `needs_data`, a buffer may be [without](Self::without_data) its bytes.
    pub(crate) fn validate(&self, needs_data: bool) -> Result<()> {
        for buffer in self.buffers.iter().chain(self.variables.iter().map(|variable| &variable.buffer)) {
            let name = &buffer.name;
            let element = buffer.element;
            let size = buffer.bytes.len();
            if !element.is_valid() {
                return Err(Error::refused(format!("buffer `{name}` has the unknown type {element:?}")));
            }
            if buffer.declared_size() != size as u64 && (needs_data || size > 0) {
                let ty = buffer.type_name();
                return Err(Error::refused(format!("buffer `{name}` is {ty}, but it has {size} bytes")));
            }
        }
        for Image { name, buffer, layout } in &self.images {
            if self.buffers.get(*buffer).is_none_or(|buffer| buffer.declared_size() != layout.size()) {
                return Err(Error::refused(format!("image `{name}` has no buffer of its size")));
            }
        }
        for launch in &self.launches {
            let refuse = |why: String| Error::refused(format!("{}: {why}", launch.place));
            launch.args.iter().try_for_each(|arg| self.validate_arg(arg)).map_err(refuse)?;
        }
        Ok(())
    }

    fn validate_arg(&self, arg: &Arg) -> Result<(), String> {
        match *arg {
            Arg::Buffer(index) if index >= self.buffers.len() => Err(format!("there is no buffer {index}")),
            Arg::Number(element, _) if !element.is_number() => {
                Err(format!("an argument cannot be of type {element:?}"))
            }
            Arg::Image(index) | Arg::Texture(index, _) | Arg::Surface(index)
                if index >= self.images.len() =>
            {
                Err(format!("there is no image {index}"))
            }
            Arg::Struct(ref fields) => fields.iter().try_for_each(|field| self.validate_arg(field)),
            _ => Ok(()),
        }
    }
}
