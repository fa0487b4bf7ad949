//! The device's own images. In OpenCL they and their samplers are parameters. In Vulkan each is bound in set 0, at
//! the position of its parameter as written.

use kopt_dialects::image::{self, Addressing, Fact, Handle, Sampler, Shape, Usage};
use kopt_dialects::launch::Source;
use kopt_dialects::mem;
use kopt_dialects::target::Feature;
use kopt_ir::{Attachments, Body, Diagnostic, Op, Result, Type, Value, attach};
use rspirv::dr::Operand;
use rspirv::spirv::{
    AccessQualifier, Decoration, Dim, ImageFormat, ImageOperands, Op as Code, SamplerAddressingMode,
    SamplerFilterMode, Scope, StorageClass, Word,
};

use crate::writer::ids;
use crate::{EmitSpirv, Emitter, Model};

/// OpenCL C's numbers for the first channel order and type, which SPIR-V counts from 0.
const FIRST_ORDER: u64 = 0x10B0;
const FIRST_TYPE: u64 = 0x10D0;

pub(crate) fn attach(to: &mut Attachments<dyn EmitSpirv>) {
    attach!(to, image::Load, image::Sample, image::Store, image::Query);
}

/// An image, ready for an instruction.
struct Bound {
    id: Word,
    ty: Word,
    shape: Shape,
    usage: Usage,
    /// The type of a channel.
    channel: Word,
}

impl EmitSpirv for image::Load {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let ir = e.ir;
        let image = e.image(self.image(ir), ir.result_types(**self)[0], self.signed(ir))?;
        let at = e.coordinates(self.coordinates(ir), image.shape)?;
        let mut operands = ids(&[image.id, at]);
        let is_sampled = e.model == Model::Shader && image.usage == Usage::Read;
        if is_sampled {
            operands.extend([ImageOperands::LOD.into(), Operand::IdRef(e.w.constant(32, 0))]);
        } else {
            operands.extend(e.coherence(&image, ImageOperands::MAKE_TEXEL_VISIBLE));
        }
        e.read_texel(**self, if is_sampled { Code::ImageFetch } else { Code::ImageRead }, &image, operands)
    }
}

impl EmitSpirv for image::Sample {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let ir = e.ir;
        if e.model != Model::Kernel {
            return Err(e.unsupported_op(**self));
        }
        let image = e.image(self.image(ir), ir.result_types(**self)[0], self.signed(ir))?;
        let sampler = e.sampler(self.sampler(ir))?;
        let ty = e.w.unique(Code::TypeSampledImage, None, ids(&[image.ty]));
        let sampled = e.w.apply(Code::SampledImage, ty, &[image.id, sampler]);
        let at = e.coordinates(self.coordinates(ir), image.shape)?;
        let float = e.w.float(32);
        let level = Operand::IdRef(e.w.number(float, 32, 0));
        let operands = [ids(&[sampled, at]), vec![ImageOperands::LOD.into(), level]].concat();
        e.read_texel(**self, Code::ImageSampleExplicitLod, &image, operands)
    }
}

impl EmitSpirv for image::Store {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let ir = e.ir;
        let image = e.image(self.image(ir), ir.ty(self.red(ir)), self.signed(ir))?;
        let at = e.coordinates(self.coordinates(ir), image.shape)?;
        let own = e.ty(ir.ty(self.red(ir)))?;
        let channels = e.values(&[self.red(ir), self.green(ir), self.blue(ir), self.alpha(ir)])?;
        let channels: Vec<_> = channels.into_iter().map(|id| e.retype(id, own, image.channel)).collect();
        let ty = e.w.vector(image.channel, 4);
        let texel = e.w.apply(Code::CompositeConstruct, ty, &channels);
        let mut operands = ids(&[image.id, at, texel]);
        operands.extend(e.coherence(&image, ImageOperands::MAKE_TEXEL_AVAILABLE));
        e.w.statement(Code::ImageWrite, operands);
        Ok(())
    }
}

impl EmitSpirv for image::Query {
    fn emit(&self, e: &mut Emitter) -> Result<()> {
        let ir = e.ir;
        if e.model != Model::Kernel {
            return Err(e.unsupported_op(**self));
        }
        let image = e.image(self.image(ir), Type::I32, false)?;
        let word = e.w.int(32);
        let numbered = |e: &mut Emitter, code, first| {
            let terms = [e.w.apply(code, word, &[image.id]), e.w.constant(32, first)];
            e.w.apply(Code::IAdd, word, &terms)
        };
        let answer = match self.fact(ir) {
            Fact::ChannelOrder => numbered(e, Code::ImageQueryOrder, FIRST_ORDER),
            Fact::ChannelType => numbered(e, Code::ImageQueryFormat, FIRST_TYPE),
            Fact::Layers => e.size(&image, image.shape.dimensions()),
            axis => e.size(&image, axis as usize),
        };
        e.bind(self.result(ir), answer);
        Ok(())
    }
}

/// `handle`, without the casts that a source whose handles are pointers has put around it.
fn origin(ir: &Body, mut handle: Value) -> Value {
    while let Some(op) = ir.defining_op(handle)
        && (ir.is::<mem::ToInt>(op) || ir.is::<mem::FromInt>(op) || ir.is::<mem::Cast>(op))
    {
        handle = ir.operands(op)[0];
    }
    handle
}

impl Emitter<'_> {
    /// The type of the OpenCL kernel's parameter at `position`, if that is one of the device's own images or samplers.
    pub(crate) fn handle_type(&mut self, position: usize) -> Option<Word> {
        let handle = Handle::of(self.ir, self.ir.root(), position)?;
        self.try_require(Feature::Images).then(|| match handle {
            Handle::Image(shape, usage) => {
                let void = self.w.void();
                self.image_type(shape, usage, void)
            }
            Handle::Sampler => self.w.unique(Code::TypeSampler, None, Vec::new()),
        })
    }

    fn image_type(&mut self, shape: Shape, usage: Usage, channel: Word) -> Word {
        let dim = match shape {
            Shape::Line | Shape::LineArray => Dim::Dim1D,
            Shape::Buffer => Dim::DimBuffer,
            Shape::Plane | Shape::PlaneArray => Dim::Dim2D,
            Shape::Volume => Dim::Dim3D,
        };
        let (sampled, access) = match (self.model, usage) {
            (Model::Shader, Usage::Read) => (1, None),
            (Model::Shader, _) => (2, None),
            (_, Usage::Read) => (0, Some(AccessQualifier::ReadOnly)),
            (_, Usage::Write) => (0, Some(AccessQualifier::WriteOnly)),
            (_, Usage::ReadWrite) => (0, Some(AccessQualifier::ReadWrite)),
        };
        let (depth, multisampled) = (0, 0);
        let numbers = [depth, u32::from(shape.has_layers()), multisampled, sampled].map(Operand::from);
        let mut operands = [&[Operand::IdRef(channel), dim.into()], &numbers[..]].concat();
        operands.push(ImageFormat::Unknown.into());
        operands.extend(access.map(Operand::from));
        self.w.unique(Code::TypeImage, None, operands)
    }

    fn not_a_parameter(&self) -> Diagnostic {
        self.unsupported("an image or sampler that is chosen at run time")
            .with_help("name the kernel's parameter itself, or sample in software with --features=-images")
    }

    /// The image of `handle`, whose channels are accessed as the type `channel`.
    fn image(&mut self, handle: Value, channel: Type, signed: bool) -> Result<Bound> {
        self.require(Feature::Images)?;
        let ir = self.ir;
        let parameter = origin(ir, handle);
        let position = ir.entry_position(parameter).ok_or_else(|| self.not_a_parameter())?;
        let Some(Handle::Image(shape, usage)) = Handle::of(ir, ir.root(), position) else {
            return Err(self.not_a_parameter());
        };
        if self.model == Model::Kernel {
            let ty = self.handle_type(position).expect("an image");
            return Ok(Bound {
                id: self.function.handles[&parameter],
                ty,
                shape,
                usage,
                channel: self.ty(channel)?,
            });
        }
        let channel = match channel {
            Type::I32 if signed => self.w.unique(Code::TypeInt, None, vec![32_u32.into(), 1_u32.into()]),
            _ => self.ty(channel)?,
        };
        let ty = self.image_type(shape, usage, channel);
        let binding = Source::of(ir, ir.root(), position).param().unwrap_or_default();
        let variable = *self.function.bindings.entry((binding, ty)).or_insert_with(|| {
            let variable = self.w.global_variable(StorageClass::UniformConstant, ty, None);
            self.w.decorate(variable, Decoration::DescriptorSet, vec![0_u32.into()]);
            self.w.decorate(variable, Decoration::Binding, vec![binding.into()]);
            if usage == Usage::Write {
                self.w.decorate(variable, Decoration::NonReadable, Vec::new());
            }
            variable
        });
        self.function.interface.insert(variable);
        Ok(Bound { id: self.w.apply(Code::Load, ty, &[variable]), ty, shape, usage, channel })
    }

    fn sampler(&mut self, handle: Value) -> Result<Word> {
        let ir = self.ir;
        let handle = origin(ir, handle);
        let literal = ir.def::<mem::Constant>(handle).map(|constant| constant.address(ir));
        let Some(bits) = literal.or_else(|| ir.const_u64(handle)) else {
            return self.function.handles.get(&handle).copied().ok_or_else(|| self.not_a_parameter());
        };
        let sampler = Sampler::from_bits(bits as u8);
        let addressing = match sampler.addressing[0] {
            Addressing::Clamp => SamplerAddressingMode::ClampToEdge,
            Addressing::Border => SamplerAddressingMode::Clamp,
            Addressing::Repeat => SamplerAddressingMode::Repeat,
            Addressing::Mirror => SamplerAddressingMode::RepeatMirrored,
        };
        let filter = if sampler.is_linear { SamplerFilterMode::Linear } else { SamplerFilterMode::Nearest };
        let ty = self.w.unique(Code::TypeSampler, None, Vec::new());
        let operands = vec![addressing.into(), u32::from(sampler.is_normalized).into(), filter.into()];
        Ok(self.w.unique(Code::ConstantSampler, Some(ty), operands))
    }

    /// OpenCL takes four coordinates in place of three.
    fn coordinates(&mut self, coordinates: &[Value], shape: Shape) -> Result<Word> {
        if coordinates.len() != shape.coordinates() {
            return Err(
                self.unsupported(format_args!("this number of coordinates for a {} image", shape.keyword()))
            );
        }
        let lane = self.ty(self.ir.ty(coordinates[0]))?;
        let mut lanes = self.values(coordinates)?;
        if lanes.len() == 1 {
            return Ok(lanes[0]);
        } else if lanes.len() == 3 && self.model == Model::Kernel {
            lanes.push(self.w.null(lane));
        }
        let ty = self.w.vector(lane, lanes.len() as u32);
        Ok(self.w.apply(Code::CompositeConstruct, ty, &lanes))
    }

    /// What lets the work-items of a workgroup see each other's texels after a barrier, in Vulkan's memory model.
    fn coherence(&mut self, image: &Bound, operation: ImageOperands) -> Vec<Operand> {
        if self.model == Model::Kernel || image.usage != Usage::ReadWrite {
            return Vec::new();
        }
        let scope = self.w.constant(32, Scope::Workgroup as u64);
        vec![(operation | ImageOperands::NON_PRIVATE_TEXEL).into(), Operand::IdRef(scope)]
    }

    fn retype(&mut self, id: Word, from: Word, to: Word) -> Word {
        if from == to { id } else { self.w.apply(Code::Bitcast, to, &[id]) }
    }

    /// Makes the results of `op` the channels that the instruction `code` gives.
    fn read_texel(&mut self, op: Op, code: Code, image: &Bound, operands: Vec<Operand>) -> Result<()> {
        let ir = self.ir;
        let ty = self.w.vector(image.channel, 4);
        let texel = self.w.instruction(code, ty, operands);
        for (index, result) in (0..).zip(ir.results(op)) {
            let channel = self.w.extract(image.channel, texel, index);
            let own = self.ty(ir.ty(result))?;
            let channel = self.retype(channel, image.channel, own);
            self.bind(result, channel);
        }
        Ok(())
    }

    /// The size along the coordinate `axis`, which is 1 if there is none.
    fn size(&mut self, image: &Bound, axis: usize) -> Word {
        let count = image.shape.coordinates();
        if axis >= count {
            return self.w.constant(32, 1);
        }
        let word = self.w.int(32);
        let ty = if count == 1 { word } else { self.w.vector(word, count as u32) };
        let sizes = if image.shape == Shape::Buffer {
            self.w.apply(Code::ImageQuerySize, ty, &[image.id])
        } else {
            let level = self.w.constant(32, 0);
            self.w.apply(Code::ImageQuerySizeLod, ty, &[image.id, level])
        };
        if count == 1 { sizes } else { self.w.extract(word, sizes, axis as u32) }
    }
}
