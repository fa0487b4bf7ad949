//! Images, and the descriptors that a launch pushes for them. An image is always in the general layout.

use std::sync::Arc;

use ash::vk;
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::{Allocation, AllocationCreateDesc, AllocationScheme};
use kopt_abi::image::{Channel, Layout, Order, Shape, Usage};
use kopt_abi::{Error, Kernel, Param, Result};
use kopt_runtime::driver::{Dispatch, NativeImage, downcast};
use kopt_runtime::lock;

use super::commands::Commands;
use super::{Context, check, pipeline_layout};

const COLOR: vk::ImageAspectFlags = vk::ImageAspectFlags::COLOR;

/// Its handles are valid, or null until they are created.
pub(super) struct Image {
    context: Arc<Context>,
    pub handle: vk::Image,
    view: vk::ImageView,
    memory: Allocation,
    pub layout: Layout,
    is_writable: bool,
}

fn format(layout: Layout) -> vk::Format {
    type F = vk::Format;
    let [one, two, four] = match layout.channel() {
        Channel::Snorm8 => [F::R8_SNORM, F::R8G8_SNORM, F::R8G8B8A8_SNORM],
        Channel::Snorm16 => [F::R16_SNORM, F::R16G16_SNORM, F::R16G16B16A16_SNORM],
        Channel::Unorm8 => [F::R8_UNORM, F::R8G8_UNORM, F::R8G8B8A8_UNORM],
        Channel::Unorm16 => [F::R16_UNORM, F::R16G16_UNORM, F::R16G16B16A16_UNORM],
        Channel::I8 => [F::R8_SINT, F::R8G8_SINT, F::R8G8B8A8_SINT],
        Channel::I16 => [F::R16_SINT, F::R16G16_SINT, F::R16G16B16A16_SINT],
        Channel::I32 => [F::R32_SINT, F::R32G32_SINT, F::R32G32B32A32_SINT],
        Channel::U8 => [F::R8_UINT, F::R8G8_UINT, F::R8G8B8A8_UINT],
        Channel::U16 => [F::R16_UINT, F::R16G16_UINT, F::R16G16B16A16_UINT],
        Channel::U32 => [F::R32_UINT, F::R32G32_UINT, F::R32G32B32A32_UINT],
        Channel::F16 => [F::R16_SFLOAT, F::R16G16_SFLOAT, F::R16G16B16A16_SFLOAT],
        Channel::F32 => [F::R32_SFLOAT, F::R32G32_SFLOAT, F::R32G32B32A32_SFLOAT],
    };
    match layout.order() {
        Order::R => one,
        Order::Rg => two,
        Order::Rgba => four,
        Order::Bgra => F::B8G8R8A8_UNORM,
    }
}

/// The size of one layer, and the number of layers.
fn extent(layout: Layout) -> (vk::Extent3D, u32) {
    let [width, height, last] = layout.extent();
    let (depth, layers) = if layout.shape().has_layers() { (1, last) } else { (last, 1) };
    (vk::Extent3D { width, height, depth }, layers)
}

fn unsupported(context: &Context, what: impl std::fmt::Display) -> Error {
    Error::unavailable(format!(
        "device `{}` cannot {what}; --features=-images samples in software",
        context.physical.info.name
    ))
}

impl Image {
    pub(super) fn new(context: Arc<Context>, layout: Layout) -> Result<Self> {
        type Uses = vk::ImageUsageFlags;
        let (kind, view_kind) = match layout.shape() {
            Shape::Line | Shape::Buffer => (vk::ImageType::TYPE_1D, vk::ImageViewType::TYPE_1D),
            Shape::LineArray => (vk::ImageType::TYPE_1D, vk::ImageViewType::TYPE_1D_ARRAY),
            Shape::Plane => (vk::ImageType::TYPE_2D, vk::ImageViewType::TYPE_2D),
            Shape::PlaneArray => (vk::ImageType::TYPE_2D, vk::ImageViewType::TYPE_2D_ARRAY),
            Shape::Volume => (vk::ImageType::TYPE_3D, vk::ImageViewType::TYPE_3D),
        };
        let format = format(layout);
        let (extent, layers) = extent(layout);
        let fits = |&uses: &Uses| {
            let (device, tiling) = (context.physical.handle, vk::ImageTiling::OPTIMAL);
            // SAFETY: a valid device.
            let limits = unsafe {
                context.instance.get_physical_device_image_format_properties(
                    device,
                    format,
                    kind,
                    tiling,
                    uses,
                    Default::default(),
                )
            };
            limits.is_ok_and(|it| {
                let most = it.max_extent;
                extent.width <= most.width
                    && extent.height <= most.height
                    && extent.depth <= most.depth
                    && layers <= it.max_array_layers
            })
        };
        let reading = Uses::SAMPLED | Uses::TRANSFER_SRC | Uses::TRANSFER_DST;
        let uses = [reading | Uses::STORAGE, reading].into_iter().find(fits);
        let uses = uses.ok_or_else(|| unsupported(&context, format_args!("make {layout}")))?;
        let info = vk::ImageCreateInfo::default()
            .image_type(kind)
            .format(format)
            .extent(extent)
            .mip_levels(1)
            .array_layers(layers)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(uses);
        let mut image = Self {
            context: context.clone(),
            // SAFETY: the description points at nothing.
            handle: check(unsafe { context.api.create_image(&info, None) }, "create an image")?,
            view: vk::ImageView::null(),
            memory: Allocation::default(),
            layout,
            is_writable: uses.contains(Uses::STORAGE),
        };
        image.bind_memory()?;
        let whole =
            vk::ImageSubresourceRange::default().aspect_mask(COLOR).level_count(1).layer_count(layers);
        let view = vk::ImageViewCreateInfo::default().image(image.handle).view_type(view_kind).format(format);
        // SAFETY: the image has memory.
        let view = unsafe { context.api.create_image_view(&view.subresource_range(whole), None) };
        image.view = check(view, "create an image view")?;
        image.make_general(whole)?;
        Ok(image)
    }

    fn bind_memory(&mut self) -> Result<()> {
        let Context { api, heap, .. } = &*self.context;
        let memory = lock(&heap.allocator).allocate(&AllocationCreateDesc {
            name: "",
            // SAFETY: a valid image.
            requirements: unsafe { api.get_image_memory_requirements(self.handle) },
            location: MemoryLocation::GpuOnly,
            linear: false,
            allocation_scheme: AllocationScheme::GpuAllocatorManaged,
        });
        self.memory = memory
            .map_err(|why| Error::unavailable(format!("Vulkan could not allocate {}: {why}", self.layout)))?;
        // SAFETY: the memory is of a type and size that the image asks for.
        check(
            unsafe { api.bind_image_memory(self.handle, self.memory.memory(), self.memory.offset()) },
            "bind an image",
        )
    }

    fn make_general(&self, whole: vk::ImageSubresourceRange) -> Result<()> {
        let transition = vk::ImageMemoryBarrier::default()
            .image(self.handle)
            .new_layout(vk::ImageLayout::GENERAL)
            .src_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
            .dst_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
            .subresource_range(whole);
        let all = vk::PipelineStageFlags::ALL_COMMANDS;
        let mut commands = Commands::new(self.context.clone())?;
        // SAFETY: the image is new.
        commands.submit(Vec::new(), |api, commands| unsafe {
            api.cmd_pipeline_barrier(commands, all, all, Default::default(), &[], &[], &[transition]);
        })?;
        commands.finish()
    }

    /// All of it, with its texels at `offset` of a buffer.
    pub(super) fn region(&self, offset: u64) -> vk::BufferImageCopy {
        let (extent, layers) = extent(self.layout);
        vk::BufferImageCopy::default()
            .buffer_offset(offset)
            .image_subresource(vk::ImageSubresourceLayers::default().aspect_mask(COLOR).layer_count(layers))
            .image_extent(extent)
    }
}

impl NativeImage for Image {}

impl Drop for Image {
    fn drop(&mut self) {
        let Context { api, heap, .. } = &*self.context;
        // SAFETY: no command uses the image, and null handles are allowed.
        unsafe {
            api.destroy_image_view(self.view, None);
            api.destroy_image(self.handle, None);
        }
        _ = lock(&heap.allocator).free(std::mem::take(&mut self.memory));
    }
}

fn descriptor_type(param: &Param) -> Option<vk::DescriptorType> {
    match *param {
        Param::Image { is_native: true, usage: Usage::Read, .. } => Some(vk::DescriptorType::SAMPLED_IMAGE),
        Param::Image { is_native: true, .. } => Some(vk::DescriptorType::STORAGE_IMAGE),
        _ => None,
    }
}

/// The layout of a kernel that takes images.
pub(super) struct Bindings {
    context: Arc<Context>,
    set: vk::DescriptorSetLayout,
    pub layout: vk::PipelineLayout,
    extension: ash::khr::push_descriptor::Device,
}

impl Bindings {
    /// What every device with push descriptors takes.
    const MOST: usize = 32;

    pub(super) fn of(context: &Arc<Context>, kernel: &Kernel) -> Result<Option<Self>> {
        let binding = |(position, param)| {
            let binding = vk::DescriptorSetLayoutBinding::default().binding(position).descriptor_count(1);
            Some(binding.descriptor_type(descriptor_type(param)?).stage_flags(vk::ShaderStageFlags::COMPUTE))
        };
        let bindings: Vec<_> = (0..).zip(&kernel.params).filter_map(binding).collect();
        if bindings.is_empty() {
            return Ok(None);
        } else if bindings.len() > Self::MOST
            || !context.physical.info.features.iter().any(|it| it == "images")
        {
            return Err(unsupported(context, format_args!("give a kernel {} images", bindings.len())));
        }
        let info = vk::DescriptorSetLayoutCreateInfo::default()
            .flags(vk::DescriptorSetLayoutCreateFlags::PUSH_DESCRIPTOR_KHR)
            .bindings(&bindings);
        // SAFETY: the description borrows all that it points at.
        let set = unsafe { context.api.create_descriptor_set_layout(&info, None) };
        let mut this = Self {
            context: context.clone(),
            set: check(set, "create a descriptor set layout")?,
            layout: vk::PipelineLayout::null(),
            extension: ash::khr::push_descriptor::Device::new(context.instance, &context.api),
        };
        this.layout = pipeline_layout(&context.api, &[this.set])?;
        Ok(Some(this))
    }

    /// Refuses a launch that writes an image which the device can only read.
    pub(super) fn check(&self, dispatch: &Dispatch<'_>) -> Result<()> {
        let is_storage = |kind| kind == vk::DescriptorType::STORAGE_IMAGE;
        match descriptors(dispatch).find(|&(_, kind, image)| is_storage(kind) && !image.is_writable) {
            Some((.., image)) => Err(unsupported(&self.context, format_args!("write {}", image.layout))),
            None => Ok(()),
        }
    }

    /// # Safety
    /// `commands` is being recorded, and `dispatch` is a launch of this kernel.
    pub(super) unsafe fn push(&self, commands: vk::CommandBuffer, dispatch: &Dispatch<'_>) {
        for (binding, kind, image) in descriptors(dispatch) {
            let info = [vk::DescriptorImageInfo::default()
                .image_view(image.view)
                .image_layout(vk::ImageLayout::GENERAL)];
            let write = vk::WriteDescriptorSet::default()
                .dst_binding(binding)
                .descriptor_type(kind)
                .image_info(&info);
            let point = vk::PipelineBindPoint::COMPUTE;
            // SAFETY: the caller's promise, and the extension is enabled.
            unsafe { self.extension.cmd_push_descriptor_set(commands, point, self.layout, 0, &[write]) };
        }
    }
}

fn descriptors<'a>(
    dispatch: &Dispatch<'a>,
) -> impl Iterator<Item = (u32, vk::DescriptorType, &'a Image)> + use<'a> {
    let params = &dispatch.kernel.params;
    dispatch.images.iter().filter_map(|(position, image)| {
        Some((*position, descriptor_type(&params[*position as usize])?, downcast::<Image>(&**image)))
    })
}

impl Drop for Bindings {
    fn drop(&mut self) {
        // SAFETY: no command uses them, and a null handle is allowed.
        unsafe {
            self.context.api.destroy_pipeline_layout(self.layout, None);
            self.context.api.destroy_descriptor_set_layout(self.set, None);
        }
    }
}
