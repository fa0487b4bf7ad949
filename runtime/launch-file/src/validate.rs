//! What the reader makes sure of, checked again: a program may build or change a [`LaunchFile`] itself.

use crate::{Arg, Buffer, Element, Error, LaunchFile, Result};

impl LaunchFile {
    pub(crate) fn validate(&self) -> Result<()> {
        for buffer in &self.buffers {
            let name = &buffer.name;
            let element = buffer.element;
            let size = buffer.bytes.len();
            if !is_number(element) && !matches!(element, Element::Complex(4 | 8)) {
                return Err(Error::refused(format!("buffer `{name}` has the unknown type {element:?}")));
            }
            if Buffer::size_of(element, &buffer.shape) != Some(size) {
                let ty = buffer.type_name();
                return Err(Error::refused(format!("buffer `{name}` is {ty}, but it has {size} bytes")));
            }
        }
        for launch in &self.launches {
            let refuse = |why: String| Error::refused(format!("{}: {why}", launch.place));
            if launch.grid.contains(&0) || launch.block.contains(&0) {
                return Err(refuse("a dimension of `grid` or `block` is 0".to_owned()));
            }
            launch.args.iter().try_for_each(|arg| self.validate_arg(arg)).map_err(refuse)?;
        }
        Ok(())
    }

    fn validate_arg(&self, arg: &Arg) -> Result<(), String> {
        match *arg {
            Arg::Buffer(index) if index >= self.buffers.len() => Err(format!("there is no buffer {index}")),
            Arg::Number(element, _) if !is_number(element) => {
                Err(format!("an argument cannot be of type {element:?}"))
            }
            Arg::Buffer(_) | Arg::Number(..) => Ok(()),
            Arg::Struct(ref fields) => fields.iter().try_for_each(|field| self.validate_arg(field)),
        }
    }
}

fn is_number(element: Element) -> bool {
    Element::NAMES.iter().any(|&(_, known)| known == element)
}
