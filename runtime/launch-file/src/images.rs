//! The images of a launch file, and the arguments that name them.
//!
//! An image shows one of the file's buffers, which holds its texels before and after each launch. So images are read
//! from files, written to files and passed from kernel to kernel as buffers are.

use kopt_abi::image::{Addressing, Layout, Order, Sampler, Shape, Usage};
use kopt_abi::suggestion;
use toml::Spanned;

use crate::document::{Document, Node, one_or_many};
use crate::{Arg, Buffer, Error, Kernel, Launch, LaunchFile, Param, Result};

/// One entry of `[images]`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Image {
    /// Its key in the launch file.
    pub name: String,
    /// The index in [`LaunchFile::buffers`] of its texels.
    pub buffer: usize,
    /// Its shape, size and format.
    pub layout: Layout,
}

impl Document<'_> {
    /// The meaning of the string `node`, which is one of `choices`.
    fn choice<T: Copy>(&self, node: &Node<'_>, what: &str, choices: &[(&str, T)]) -> Result<T> {
        let word = self.string(node, what)?;
        choices.iter().find(|(name, _)| *name == word).map(|&(_, meaning)| meaning).ok_or_else(|| {
            let hint = suggestion(word, choices.iter().map(|(name, _)| name));
            self.error(node.span(), format!("{what} cannot be `{word}`{hint}"))
        })
    }

    fn flag(&self, node: Option<&Node<'_>>, what: &str) -> Result<bool> {
        node.map_or(Ok(false), |node| {
            node.get_ref().as_bool().ok_or_else(|| self.mismatch(node, what, "true or false"))
        })
    }

    /// `find` gives the index in `buffers` of the one that a string names.
    pub(crate) fn image(
        &self,
        name: &Spanned<&str>,
        table: &Node<'_>,
        buffers: &[Buffer],
        find: impl Fn(&Node<'_>) -> Result<usize>,
    ) -> Result<Image> {
        let name = *name.get_ref();
        let what = format!("image `{name}`");
        let [buffer, shape, order, normalized] =
            self.fields(table, &what, ["buffer", "kind", "channels", "normalized"])?;
        let refuse = |why: String| self.error(table.span(), format!("{what}: {why}"));
        let index = find(buffer.ok_or_else(|| refuse("it needs a `buffer`".to_owned()))?)?;
        let buffer = &buffers[index];
        let order = order.map_or(Ok(Order::R), |node| self.choice(node, "`channels`", &Order::NAMES))?;
        let count = u64::from(order.count());
        let rows = match buffer.shape.split_last() {
            _ if count == 1 => &buffer.shape[..],
            Some((&last, rows)) if last == count => rows,
            _ => {
                let ty = buffer.type_name();
                return Err(refuse(format!(
                    "its buffer is {ty}, whose last dimension is not its {count} channels"
                )));
            }
        };
        let shapes: Vec<_> = Shape::ALL.iter().map(|&shape| (shape.keyword(), shape)).collect();
        let shape = match (shape, rows.len()) {
            (Some(node), _) => self.choice(node, "`kind`", &shapes)?,
            (None, 1) => Shape::Line,
            (None, 2) => Shape::Plane,
            (None, _) => Shape::Volume,
        };
        let normalized = self.flag(normalized, "`normalized`")?;
        let channel = buffer.element.as_channel(normalized).map_err(|error| refuse(error.message))?;
        let sizes: Vec<_> = rows.iter().rev().copied().collect();
        let layout = Layout::new(shape, &sizes, order, channel).map_err(|error| refuse(error.message))?;
        Ok(Image { name: name.to_owned(), buffer: index, layout })
    }

    /// The argument `{ kind = value }`, where that is `image`, `sampler`, `texture` or `surface`.
    pub(crate) fn image_arg(&self, kind: &str, value: &Node<'_>, images: &[Image]) -> Result<Arg> {
        let find = |node: &Node<'_>| {
            let name = self.string(node, "an image's name")?;
            images.iter().position(|image| image.name == name).ok_or_else(|| {
                let hint = suggestion(name, images.iter().map(|image| &image.name));
                self.error(node.span(), format!("unknown image `{name}`{hint}"))
            })
        };
        Ok(match kind {
            "image" => Arg::Image(find(value)?),
            "surface" => Arg::Surface(find(value)?),
            "sampler" => Arg::Sampler(self.sampler(self.fields(
                value,
                "a sampler",
                ["filter", "address", "coordinates"],
            )?)?),
            _ if value.get_ref().is_str() => Arg::Texture(find(value)?, Sampler::default()),
            _ => {
                let [image, rest @ ..] =
                    self.fields(value, "a texture", ["image", "filter", "address", "coordinates"])?;
                let image = image.ok_or_else(|| self.error(value.span(), "a texture needs an `image`"))?;
                Arg::Texture(find(image)?, self.sampler(rest)?)
            }
        })
    }

    fn sampler(&self, [filter, address, coordinates]: [Option<&Node<'_>>; 3]) -> Result<Sampler> {
        let either = |node: Option<&Node<'_>>, what, [no, yes]: [&str; 2]| {
            node.map_or(Ok(false), |node| self.choice(node, what, &[(no, false), (yes, true)]))
        };
        let mut sampler = Sampler {
            is_linear: either(filter, "`filter`", ["nearest", "linear"])?,
            is_normalized: either(coordinates, "`coordinates`", ["texels", "normalized"])?,
            ..Sampler::default()
        };
        let Some(address) = address else { return Ok(sampler) };
        let nodes = one_or_many(address);
        if !(1..=3).contains(&nodes.len()) {
            return Err(
                self.error(address.span(), "`address` takes one mode, or one for each of up to three axes")
            );
        }
        let modes: Vec<_> = Addressing::ALL.iter().map(|&mode| (mode.keyword(), mode)).collect();
        for (axis, node) in nodes.iter().enumerate() {
            let mode = self.choice(node, "`address`", &modes)?;
            if matches!(mode, Addressing::Repeat | Addressing::Mirror) && !sampler.is_normalized {
                return Err(self.error(node.span(), "this mode needs `coordinates = \"normalized\"`"));
            }
            sampler.addressing[axis..].fill(mode);
        }
        Ok(sampler)
    }
}

/// An image that a launch takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct ImageUse {
    pub image: usize,
    pub writes: bool,
}

/// `args` and all the fields in them.
fn leaves(args: &[Arg]) -> Vec<&Arg> {
    args.iter()
        .flat_map(|arg| if let Arg::Struct(fields) = arg { leaves(fields) } else { vec![arg] })
        .collect()
}

impl LaunchFile {
    /// The images of `launch`, whose arguments fit `kernel`. One that is written must be the only way to its buffer.
    pub(crate) fn image_uses(&self, launch: &Launch, kernel: &Kernel) -> Result<Vec<ImageUse>> {
        let is_written =
            |param: &Param| matches!(param, Param::Image { usage: Usage::Write | Usage::ReadWrite, .. });
        let parameters = launch.args.iter().zip(&kernel.params).filter_map(|(arg, param)| match *arg {
            Arg::Image(image) => Some(ImageUse { image, writes: is_written(param) }),
            _ => None,
        });
        let leaves = leaves(&launch.args);
        let objects = leaves.iter().filter_map(|&arg| match *arg {
            Arg::Texture(image, _) => Some(ImageUse { image, writes: false }),
            Arg::Surface(image) => Some(ImageUse { image, writes: true }),
            _ => None,
        });
        let uses: Vec<_> = parameters.chain(objects).collect();
        for written in uses.iter().filter(|used| used.writes) {
            let Image { name, buffer, .. } = &self.images[written.image];
            let is_rival =
                |other: &ImageUse| other.image != written.image && self.images[other.image].buffer == *buffer;
            if uses.iter().any(is_rival) || leaves.contains(&&Arg::Buffer(*buffer)) {
                return Err(Error::refused(format!(
                    "the launch may write image `{name}`, so no other argument can name its buffer `{}`",
                    self.buffers[*buffer].name
                )));
            }
        }
        Ok(uses)
    }
}
