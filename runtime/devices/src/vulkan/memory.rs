//! Buffers, their memory, and the way from a device address back to its buffer.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, Weak};

use ash::ext::external_memory_host;
use ash::vk;
use gpu_allocator::vulkan::{
    self as allocator, AllocationCreateDesc, AllocationScheme, Allocator, AllocatorCreateDesc,
};
use gpu_allocator::{AllocationSizes, MemoryLocation};
use kopt_abi::{BUFFER_ALIGNMENT, Error, Result};
use kopt_runtime::driver::Memory;
use kopt_runtime::lock;

use super::{Context, check};

/// The allocator asks the driver for blocks of the first size, and then for ever larger ones up to the second.
const BLOCK_BYTES: [u64; 2] = [16 << 20, 256 << 20];

pub(super) struct Heap {
    pub allocator: Mutex<Allocator>,
    /// The buffers of all allocations, by address and handle: imported ones may overlap.
    buffers: Mutex<BTreeMap<(u64, vk::Buffer), Registered>>,
}

struct Registered {
    buffer: Weak<Buffer>,
    /// The address past the bytes that were asked for.
    end: u64,
}

impl Heap {
    pub(super) fn new(
        instance: &ash::Instance,
        device: &ash::Device,
        physical: vk::PhysicalDevice,
    ) -> Result<Self> {
        let [least, most] = BLOCK_BYTES;
        let allocator = Allocator::new(&AllocatorCreateDesc {
            instance: instance.clone(),
            device: device.clone(),
            physical_device: physical,
            debug_settings: Default::default(),
            buffer_device_address: true,
            allocation_sizes: AllocationSizes::new(least, least)
                .with_max_device_memblock_size(most)
                .with_max_host_memblock_size(most),
        });
        let allocator =
            allocator.map_err(|why| Error::unavailable(format!("Vulkan has no allocator: {why}")))?;
        Ok(Self { allocator: Mutex::new(allocator), buffers: Mutex::default() })
    }

    /// The buffer that holds the `size` bytes at `address`, and where they start in it.
    pub(super) fn find(&self, address: u64, size: u64) -> Result<(Arc<Buffer>, u64)> {
        let buffers = lock(&self.buffers);
        let candidates = buffers.range(..(address + 1, vk::Buffer::null())).rev();
        let found = candidates
            .filter(|(_, it)| address + size <= it.end)
            .find_map(|(&(start, _), it)| Some((it.buffer.upgrade()?, address - start)));
        found.ok_or_else(|| {
            Error::refused(format!("the device has no allocation of {size} bytes at {address:#x}"))
        })
    }
}

/// A buffer and its memory. Its handles are valid, or null until they are created.
pub(super) struct Buffer {
    context: Arc<Context>,
    pub handle: vk::Buffer,
    pub size: u64,
    memory: Backing,
}

enum Backing {
    Allocated(allocator::Allocation),
    Imported(vk::DeviceMemory),
}

impl Buffer {
    fn unbound(context: &Arc<Context>, size: u64, info: vk::BufferCreateInfo<'_>) -> Result<Self> {
        type Usage = vk::BufferUsageFlags;
        let device = &context.physical.info;
        if size > device.limits.buffer_bytes {
            return Err(Error::unavailable(format!(
                "a buffer of {size} bytes, with its padding, exceeds the limit of {} on device `{}`",
                device.limits.buffer_bytes, device.name
            )));
        }
        let usage =
            Usage::STORAGE_BUFFER | Usage::SHADER_DEVICE_ADDRESS | Usage::TRANSFER_SRC | Usage::TRANSFER_DST;
        // SAFETY: the description borrows all that it points at.
        let handle = unsafe { context.api.create_buffer(&info.size(size).usage(usage), None) };
        let handle = check(handle, format_args!("create a buffer of {size} bytes"))?;
        Ok(Self {
            context: context.clone(),
            handle,
            size,
            memory: Backing::Imported(vk::DeviceMemory::null()),
        })
    }

    pub(super) fn new(context: &Arc<Context>, size: u64, location: MemoryLocation) -> Result<Arc<Self>> {
        let mut buffer = Self::unbound(context, size, Default::default())?;
        let allocation = lock(&context.heap.allocator).allocate(&AllocationCreateDesc {
            name: "",
            // SAFETY: a valid buffer.
            requirements: unsafe { context.api.get_buffer_memory_requirements(buffer.handle) },
            location,
            linear: true,
            allocation_scheme: AllocationScheme::GpuAllocatorManaged,
        });
        let allocation = allocation.map_err(|why| {
            Error::unavailable(format!("Vulkan could not allocate a buffer of {size} bytes: {why}"))
        })?;
        // SAFETY: the memory is of a type and size that the buffer asks for.
        let bound = unsafe {
            context.api.bind_buffer_memory(buffer.handle, allocation.memory(), allocation.offset())
        };
        buffer.memory = Backing::Allocated(allocation);
        check(bound, "bind a buffer").map(|()| Arc::new(buffer))
    }

    /// # Safety
    /// The `size` bytes at `start` are host memory that outlives the buffer, and both numbers are aligned as the
    /// device asks.
    unsafe fn import(context: &Arc<Context>, start: u64, size: u64) -> Result<Arc<Self>> {
        const KIND: vk::ExternalMemoryHandleTypeFlags =
            vk::ExternalMemoryHandleTypeFlags::HOST_ALLOCATION_EXT;
        const ACTION: &str = "import host memory";
        let api = &context.api;
        let pointer = std::ptr::with_exposed_provenance_mut(start as usize);
        let mut external = vk::ExternalMemoryBufferCreateInfo::default().handle_types(KIND);
        let mut buffer =
            Self::unbound(context, size, vk::BufferCreateInfo::default().push_next(&mut external))?;
        let mut properties = vk::MemoryHostPointerPropertiesEXT::default();
        let mut import =
            vk::ImportMemoryHostPointerInfoEXT::default().handle_type(KIND).host_pointer(pointer);
        let mut flags = vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
        let extension = external_memory_host::Device::new(context.instance, api);
        // SAFETY: the caller's promise, and the extension is enabled.
        unsafe {
            let ask = extension.fp().get_memory_host_pointer_properties_ext;
            check(ask(api.handle(), KIND, pointer, &mut properties).result(), ACTION)?;
            let kinds = properties.memory_type_bits
                & api.get_buffer_memory_requirements(buffer.handle).memory_type_bits;
            if kinds == 0 {
                return Err(Error::unavailable(format!("Vulkan has no type of memory to {ACTION}")));
            }
            let info = vk::MemoryAllocateInfo::default()
                .allocation_size(size)
                .memory_type_index(kinds.trailing_zeros());
            let memory =
                check(api.allocate_memory(&info.push_next(&mut import).push_next(&mut flags), None), ACTION)?;
            buffer.memory = Backing::Imported(memory);
            check(api.bind_buffer_memory(buffer.handle, memory, 0), ACTION)?;
        }
        Ok(Arc::new(buffer))
    }

    pub(super) fn address(&self) -> u64 {
        // SAFETY: the buffer was made for its address to be taken, and has memory.
        unsafe {
            self.context
                .api
                .get_buffer_device_address(&vk::BufferDeviceAddressInfo::default().buffer(self.handle))
        }
    }

    /// Where the host reaches a buffer that was made for copies.
    pub(super) fn mapped(&self) -> Result<*mut u8> {
        let start =
            if let Backing::Allocated(allocation) = &self.memory { allocation.mapped_ptr() } else { None };
        start
            .map(|start| start.as_ptr().cast())
            .ok_or_else(|| Error::unavailable("Vulkan could not map a buffer"))
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        let Context { api, heap, .. } = &*self.context;
        // SAFETY: no command uses the buffer, and a null handle is allowed.
        unsafe {
            api.destroy_buffer(self.handle, None);
            match &mut self.memory {
                Backing::Allocated(allocation) => _ = lock(&heap.allocator).free(std::mem::take(allocation)),
                Backing::Imported(memory) => api.free_memory(*memory, None),
            }
        }
    }
}

/// A buffer that kernels know by its address.
pub(super) struct Allocation {
    buffer: Arc<Buffer>,
    start: u64,
    address: u64,
}

impl Allocation {
    pub(super) fn new(context: &Arc<Context>, size: u64) -> Result<Self> {
        let buffer = Buffer::new(context, crate::padded_size(size)?, MemoryLocation::GpuOnly)?;
        Ok(Self::register(buffer, |start| start.next_multiple_of(BUFFER_ALIGNMENT), size))
    }

    /// # Safety
    /// The `size` bytes at `address` are host memory that outlives the allocation.
    pub(super) unsafe fn import(context: &Arc<Context>, address: u64, size: u64) -> Result<Self> {
        let Some(page) = context.physical.host_import_alignment else {
            return Err(Error::unavailable(format!(
                "device `{}` cannot use host memory in place: it lacks VK_EXT_external_memory_host",
                context.physical.info.name
            )));
        };
        let skipped = address % page;
        // SAFETY: the pages around the caller's memory are mapped with it.
        let buffer =
            unsafe { Buffer::import(context, address - skipped, (skipped + size).next_multiple_of(page)) }?;
        Ok(Self::register(buffer, |start| start + skipped, size))
    }

    /// The `size` bytes of `buffer` that begin at the `address` of its start.
    fn register(buffer: Arc<Buffer>, address: impl FnOnce(u64) -> u64, size: u64) -> Self {
        let start = buffer.address();
        let address = address(start);
        lock(&buffer.context.heap.buffers).insert(
            (start, buffer.handle),
            Registered { buffer: Arc::downgrade(&buffer), end: address + size },
        );
        Self { buffer, start, address }
    }
}

impl Memory for Allocation {
    fn address(&self) -> u64 {
        self.address
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        lock(&self.buffer.context.heap.buffers).remove(&(self.start, self.buffer.handle));
    }
}
