//! Launch files: the buffers of a run, and the launches to make on them.
//!
//! Everything is checked while reading, and every message starts with `file:line:column`. No key is ever
//! ignored: a misspelt `fill` would otherwise leave a buffer of zeros.

use std::ops::Range;
use std::path::Path;

use half::{bf16, f16};
use kopt_runtime::driver::DefaultFloatMode;
use rustc_hash::FxHashMap;
use toml::Spanned;
use toml::de::DeValue;

use crate::document::{Document, Node, decode, one_or_many};
use crate::npy::MAX_RANK;
use crate::{Buffer, Element, Error, Image, Result};
use kopt_abi::image::Sampler;
use kopt_abi::suggestion;

/// The newest format, and that of a file which names none.
const VERSION: i128 = 1;

/// The contents of a launch file, with its `.npy` files loaded.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LaunchFile {
    /// In the order of the file.
    pub buffers: Vec<Buffer>,
    /// In the order of the file.
    pub variables: Vec<Variable>,
    /// In the order of the file.
    pub images: Vec<Image>,
    /// In the order in which they run.
    pub launches: Vec<Launch>,
}

/// A variable of the program that is read after the last launch, and perhaps set before the first.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Variable {
    /// The `file:line:column` that messages about it start with.
    pub place: String,
    /// Its name in the source, its type and shape, and what it is set to.
    pub buffer: Buffer,
    /// Whether it is set. Otherwise it starts with the value that the program gives it.
    pub is_set: bool,
}

/// One `[[launch]]` table.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Launch {
    /// The `file:line:column` that messages about it start with.
    pub place: String,
    /// `name` or `module::name`.
    pub kernel: String,
    /// Workgroups.
    pub grid: [u32; 3],
    /// Work-items in a workgroup.
    pub block: [u32; 3],
    /// Dynamic workgroup memory.
    pub shared_bytes: u64,
    /// One for each parameter as written.
    pub args: Vec<Arg>,
}

/// An argument as a launch file gives it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Arg {
    /// The address of the buffer with this index in [`LaunchFile::buffers`].
    Buffer(usize),
    /// A number's type and bits.
    Number(Element, u64),
    /// Fields in C layout.
    Struct(Vec<Arg>),
    /// So many bytes of workgroup memory, for a pointer to that.
    Local(u32),
    /// The image with this index in [`LaunchFile::images`].
    Image(usize),
    /// A sampler.
    Sampler(Sampler),
    /// A texture object of the image with this index.
    Texture(usize, Sampler),
    /// A surface object of the image with this index.
    Surface(usize),
}

impl LaunchFile {
    /// Reads the launch file at `path`, and the data that it names.
    pub fn read(path: &Path) -> Result<Self> {
        Self::decode(&std::fs::read(path).map_err(|error| unreadable(path, error))?, path)
    }

    /// Parses `text`. Messages name `path`, and data files are found beside it.
    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        Self::decode(text.as_bytes(), path)
    }

    /// The launches, and the buffers without their bytes. That is enough to specialize for, and cheap to copy.
    pub fn without_data(&self) -> Self {
        let empty = |it: &Buffer| Buffer::new(&it.name, it.element, it.shape.clone(), Vec::new());
        Self {
            buffers: self.buffers.iter().map(empty).collect(),
            variables: Vec::new(),
            images: self.images.clone(),
            launches: self.launches.clone(),
        }
    }

    fn decode(bytes: &[u8], path: &Path) -> Result<Self> {
        let _mode = DefaultFloatMode::enter();
        let text = decode(bytes).map_err(|why| unreadable(path, why))?;
        let mut reader = Reader {
            toml: Document::new(&text, path),
            buffer_indices: FxHashMap::default(),
            images: Vec::new(),
        };
        let root = reader.toml.root()?;
        // First, since a newer file may have keys that are unknown here.
        reader.check_version(&root)?;
        let [_, buffer_table, variable_table, image_table, launch_tables] = reader.toml.fields(
            &root,
            "a launch file",
            ["version", "buffers", "variables", "images", "launch"],
        )?;

        let mut buffers = Vec::new();
        for (name, value) in
            buffer_table.map_or(Ok(Vec::new()), |table| reader.toml.entries(table, "`buffers`"))?
        {
            reader.buffer_indices.insert((*name.get_ref()).to_owned(), buffers.len());
            buffers.push(reader.buffer("buffer", &name, value)?);
        }
        let variables =
            variable_table.map_or(Ok(Vec::new()), |table| reader.toml.entries(table, "`variables`"))?;
        let variables =
            variables.iter().map(|(name, table)| reader.variable(name, table)).collect::<Result<_>>()?;
        for (name, table) in
            image_table.map_or(Ok(Vec::new()), |table| reader.toml.entries(table, "`images`"))?
        {
            let image =
                reader.toml.image(&name, table, &buffers, |node| reader.buffer_index(node, &buffers))?;
            reader.images.push(image);
        }
        let tables = match launch_tables {
            Some(one) if one.get_ref().is_table() => std::slice::from_ref(one),
            Some(several) => reader.toml.array(several, "`launch`")?,
            None => &[],
        };
        if tables.is_empty() {
            return Err(reader.toml.error(0..0, "the file has no `[[launch]]` table"));
        }
        let launches = tables.iter().map(|table| reader.launch(table, &buffers)).collect::<Result<_>>()?;
        Ok(Self { buffers, variables, images: reader.images, launches })
    }
}

fn unreadable(path: &Path, why: impl std::fmt::Display) -> Error {
    Error::refused(format!("cannot read launch file {}: {why}", path.display()))
}

struct Reader<'a> {
    toml: Document<'a>,
    buffer_indices: FxHashMap<String, usize>,
    images: Vec<Image>,
}

impl Reader<'_> {
    fn check_version(&self, root: &Node<'_>) -> Result<()> {
        let Some(node) = root.get_ref().get("version") else { return Ok(()) };
        let version = self.toml.integer(node, "`version`", 1, i64::MAX.into())?;
        if version > VERSION {
            let why = format!(
                "the launch file has format version {version}, and this kopt reads version {VERSION}; use a newer kopt"
            );
            return Err(self.toml.error(node.span(), why));
        }
        Ok(())
    }

    fn variable(&self, name: &Spanned<&str>, table: &Node<'_>) -> Result<Variable> {
        if self.buffer_indices.contains_key(*name.get_ref()) {
            return Err(self
                .toml
                .error(name.span(), "a buffer has this name too, and both would be written to one file"));
        }
        Ok(Variable {
            place: self.toml.place(name.span().start),
            buffer: self.buffer("variable", name, table)?,
            is_set: ["file", "fill", "values"].into_iter().any(|key| table.get_ref().get(key).is_some()),
        })
    }

    /// `what` says whether it is a buffer or a variable.
    fn buffer(&self, what: &str, name: &Spanned<&str>, table: &Node<'_>) -> Result<Buffer> {
        let name_span = name.span();
        let name = *name.get_ref();
        if name.is_empty() || name.contains(|c: char| c.is_control() || c == '/' || c == '\\') {
            let why = format!(
                "a {what}'s name becomes a file name, so it cannot be empty or hold a slash or a control character"
            );
            return Err(self.toml.error(name_span, why));
        }
        let [file, element, shape, fill, values] = self.toml.fields(
            table,
            &format!("{what} `{name}`"),
            ["file", "type", "shape", "fill", "values"],
        )?;
        if let [_, second, ..] = [file, fill, values].into_iter().flatten().collect::<Vec<_>>()[..] {
            return Err(self
                .toml
                .error(second.span(), format!("a {what} takes only one of `file`, `fill` and `values`")));
        }
        let element =
            element.map(|node| self.element(self.toml.string(node, "`type`")?, node.span())).transpose()?;
        let shape = shape.map(|node| self.shape(node)).transpose()?;
        if let Some(file) = file {
            let buffer = self.data_file(name, file)?;
            if element.is_some_and(|element| element != buffer.element)
                || shape.is_some_and(|shape| shape != buffer.shape)
            {
                let why = format!("the file holds {}, unlike the `type` or `shape` here", buffer.type_name());
                return Err(self.toml.error(file.span(), why));
            }
            return Ok(buffer);
        }

        let lacks =
            |key| self.toml.error(table.span(), format!("{what} `{name}` needs a `file`, or a {key}"));
        let element = element.ok_or_else(|| lacks("`type`"))?;
        let values = values.map(|node| self.nested_values(node)).transpose()?;
        let shape = shape.or_else(|| Some(values.as_ref()?.0.clone())).ok_or_else(|| lacks("`shape`"))?;
        let mut bytes = Vec::new();
        let size = Buffer::size_of(element, &shape).filter(|&size| bytes.try_reserve_exact(size).is_ok());
        let too_large = || format!("{what} `{name}` is {element}{shape:?}, which does not fit in memory");
        let size = size.ok_or_else(|| self.toml.error(table.span(), too_large()))?;
        if let Some((nesting, leaves)) = values {
            if leaves.len() * element.size() != size || (nesting.len() > 1 && nesting != shape) {
                let why =
                    format!("{what} `{name}` has shape {shape:?}, but its `values` have shape {nesting:?}");
                return Err(self.toml.error(table.span(), why));
            }
            for leaf in leaves {
                bytes.extend_from_slice(&self.number(leaf, element)?.to_le_bytes()[..element.size()]);
            }
        } else if size > 0 {
            let bits = fill.map_or(Ok(0), |node| self.number(node, element))?;
            if bits == 0 {
                // Fresh pages are zero, and cost nothing until they are touched.
                drop(bytes);
                return Ok(Buffer::new(name, element, shape, vec![0; size]));
            }
            bytes.extend_from_slice(&bits.to_le_bytes()[..element.size()]);
            while bytes.len() < size {
                bytes.extend_from_within(..bytes.len().min(size - bytes.len()));
            }
        }
        Ok(Buffer { name: name.to_owned(), element, shape, bytes })
    }

    fn data_file(&self, name: &str, node: &Node<'_>) -> Result<Buffer> {
        let path = self.toml.path.parent().unwrap_or(Path::new("")).join(self.toml.string(node, "`file`")?);
        let refuse =
            |why: String| self.toml.error(node.span(), format!("cannot read {}: {why}", path.display()));
        // A device or a pipe may never end.
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(refuse("it is not a regular file".to_owned()));
        }
        let file = std::fs::read(&path).map_err(|error| refuse(error.to_string()))?;
        Buffer::from_npy_in_place(name, file).map_err(|error| refuse(error.message))
    }

    /// The shape of a rectangular nest of arrays, and its leaves.
    fn nested_values<'n, 'i>(&self, node: &'n Node<'i>) -> Result<(Vec<u64>, Vec<&'n Node<'i>>)> {
        let mut shape = Vec::new();
        let mut level = vec![node];
        while shape.is_empty() || level.first().is_some_and(|first| first.get_ref().is_array()) {
            let length = self.toml.array(level[0], "`values`")?.len();
            let mut next = Vec::new();
            for row in level {
                let items = self.toml.array(row, "a row of `values`")?;
                if items.len() != length {
                    let why = format!("this row has {} values, but the first has {length}", items.len());
                    return Err(self.toml.error(row.span(), why));
                }
                next.extend(items);
            }
            shape.push(length as u64);
            level = next;
        }
        Ok((shape, level))
    }

    fn shape(&self, node: &Node<'_>) -> Result<Vec<u64>> {
        let dims = one_or_many(node);
        if dims.len() > MAX_RANK {
            return Err(self.toml.error(node.span(), format!("a shape has at most {MAX_RANK} dimensions")));
        }
        dims.iter()
            .map(|dim| self.toml.integer(dim, "a dimension", 0, i64::MAX.into()).map(|dim| dim as u64))
            .collect()
    }

    fn launch(&self, table: &Node<'_>, buffers: &[Buffer]) -> Result<Launch> {
        let [kernel, grid, block, shared_bytes, args] =
            self.toml.fields(table, "a launch", ["kernel", "grid", "block", "shared_bytes", "args"])?;
        let lacks = |key| self.toml.error(table.span(), format!("this launch has no `{key}`"));
        let args = args.map_or(Ok(&[][..]), |args| self.toml.array(args, "`args`"))?;
        let shared_bytes =
            shared_bytes.map(|node| self.toml.integer(node, "`shared_bytes`", 0, u32::MAX.into()));
        Ok(Launch {
            place: self.toml.place(table.span().start),
            kernel: self.toml.string(kernel.ok_or_else(|| lacks("kernel"))?, "`kernel`")?.to_owned(),
            grid: self.extent(grid.ok_or_else(|| lacks("grid"))?, "`grid`")?,
            block: self.extent(block.ok_or_else(|| lacks("block"))?, "`block`")?,
            shared_bytes: shared_bytes.transpose()?.unwrap_or(0) as u64,
            args: args.iter().map(|arg| self.arg(arg, buffers)).collect::<Result<_>>()?,
        })
    }

    fn extent(&self, node: &Node<'_>, what: &str) -> Result<[u32; 3]> {
        let dims = one_or_many(node);
        if !(1..=3).contains(&dims.len()) {
            return Err(self
                .toml
                .error(node.span(), format!("{what} takes 1 to 3 numbers, not {}", dims.len())));
        }
        let mut extent = [1; 3];
        for (size, dim) in extent.iter_mut().zip(dims) {
            *size = self.toml.integer(dim, &format!("a dimension of {what}"), 1, u32::MAX.into())? as u32;
        }
        Ok(extent)
    }

    /// Recursion is bounded by the TOML parser's limit on nesting.
    fn arg(&self, node: &Node<'_>, buffers: &[Buffer]) -> Result<Arg> {
        let entries = self.toml.entries(node, "").unwrap_or_default();
        let [(key, value)] = &entries[..] else {
            let why = "an argument is a table with one key, such as `{ f32 = 2.0 }` or `{ buffer = \"x\" }`";
            return Err(self.toml.error(node.span(), why));
        };
        match *key.get_ref() {
            "buffer" => self.buffer_index(value, buffers).map(Arg::Buffer),
            kind @ ("image" | "sampler" | "texture" | "surface") => {
                self.toml.image_arg(kind, value, &self.images)
            }
            "local" => Ok(Arg::Local(self.toml.integer(value, "`local`", 0, u32::MAX.into())? as u32)),
            "struct" => {
                let fields = self.toml.array(value, "`struct`")?.iter().map(|field| self.arg(field, buffers));
                fields.collect::<Result<_>>().map(Arg::Struct)
            }
            name => {
                let element = Element::named(name).ok_or_else(|| {
                    let known = ["buffer", "struct", "local", "image", "sampler", "texture", "surface"]
                        .into_iter()
                        .chain(Element::NAMES.map(|(name, _)| name));
                    self.toml.error(
                        key.span(),
                        format!("unknown kind of argument `{name}`{}", suggestion(name, known)),
                    )
                })?;
                Ok(Arg::Number(element, self.number(value, element)?))
            }
        }
    }

    fn buffer_index(&self, node: &Node<'_>, buffers: &[Buffer]) -> Result<usize> {
        let name = self.toml.string(node, "`buffer`")?;
        self.buffer_indices.get(name).copied().ok_or_else(|| {
            let hint = suggestion(name, buffers.iter().map(|buffer| &buffer.name));
            self.toml.error(node.span(), format!("unknown buffer `{name}`{hint}"))
        })
    }

    fn element(&self, name: &str, span: Range<usize>) -> Result<Element> {
        Element::named(name).ok_or_else(|| {
            let short = name.replace("uint", "u").replace("int", "i").replace("float", "f");
            let hint = suggestion(&short, Element::NAMES.map(|(name, _)| name));
            self.toml.error(span, format!("unknown type `{name}`{hint}"))
        })
    }

    /// The bits of `node` as an `element`.
    fn number(&self, node: &Node<'_>, element: Element) -> Result<u64> {
        let what = format!("a value of type {element}");
        let bits = 8 * element.size() as u32;
        let integer =
            |min, max| Ok(self.toml.integer(node, &what, min, max)? as u64 & (u64::MAX >> (64 - bits)));
        let digits = match (element, node.get_ref()) {
            (Element::Bool, DeValue::Boolean(truth)) => return Ok(u64::from(*truth)),
            (Element::Bool, _) => return integer(0, 1),
            (Element::Signed(_), _) => return integer(-(1 << (bits - 1)), (1 << (bits - 1)) - 1),
            (Element::Unsigned(_), _) => return integer(0, (1 << bits) - 1),
            (_, DeValue::Float(float)) => float.as_str().to_owned(),
            (_, DeValue::Integer(_)) => self.toml.integer(node, &what, i128::MIN, i128::MAX)?.to_string(),
            _ => return Err(self.toml.mismatch(node, &what, "a number")),
        };
        let malformed = |_| self.toml.mismatch(node, &what, "a number");
        let wide: f64 = digits.parse().map_err(malformed)?;
        let bits = match element {
            Element::Float(2) => f16::from_f64(wide).to_bits().into(),
            // Parsed again, since rounding twice can miss the nearest `f32`.
            Element::Float(4) => digits.parse::<f32>().map_err(malformed)?.to_bits().into(),
            Element::BFloat => bf16::from_f64(wide).to_bits().into(),
            _ => wide.to_bits(),
        };
        if element.to_float(&bits.to_le_bytes()).is_some_and(f64::is_infinite) && !digits.ends_with("inf") {
            return Err(self.toml.error(node.span(), format!("{digits} is too large for {element}")));
        }
        Ok(bits)
    }
}
