# Device memory, and its garbage collection.

const FIRST_COLLECTION = 256 << 20

"The bytes of all buffers that have not been finalized, and the number at which garbage is next collected."
const ALLOCATED = Threads.Atomic{Int}(0)
const COLLECT_AT = Threads.Atomic{Int}(FIRST_COLLECTION)

"Bytes on a device. The library keeps them until the commands that use them have finished."
mutable struct Buffer
    const handle::Handle
    const device::Device
    const address::UInt64
    const size::Int
    "The Julia array whose memory this is, if any."
    const owner::Any
    "The queue that used it last."
    queue::Union{Nothing,Queue}

    function Buffer(handle::Handle, device::Device, size::Int, owner)
        address = @given kopt_buffer_address(handle::Handle)::UInt64
        Threads.atomic_add!(ALLOCATED, size)
        return finalizer(new(handle, device, address, size, owner, nothing)) do buffer
            Threads.atomic_sub!(ALLOCATED, buffer.size)
            @checked kopt_buffer_free(buffer.handle::Handle)
        end
    end
end

function allocate(device::Device, size::Int)
    attempt() = @given kopt_buffer_allocate(device.handle::Handle, C_NULL::Ptr{Cchar}, size::UInt64)::Handle
    is_due = size > COLLECT_AT[] - ALLOCATED[]
    is_due && collect_garbage()
    handle = try
        attempt()
    catch error
        error isa KoptError && error.status == UNAVAILABLE || rethrow()
        reclaim(device)
        attempt()
    end
    is_due && (COLLECT_AT[] = max(FIRST_COLLECTION, 2 * (ALLOCATED[] + size)))
    return Buffer(handle, device, size, nothing)
end

"Julia's collector does not see device memory. So it is run whenever that has doubled, and fully if that frees little."
function collect_garbage()
    before = ALLOCATED[]
    GC.gc(false)
    4 * ALLOCATED[] > 3 * before && GC.gc(true)
    return
end

"""
    Kopt.memory(device = Kopt.device()) -> (; in_use, pooled)

The bytes that arrays hold, and those that are kept for later ones.
"""
function memory(device::Device = device())
    in_use = Ref{UInt64}()
    pooled = @given kopt_device_memory(device.handle::Handle, in_use::Ref{UInt64})::UInt64
    return (; in_use = Int(in_use[]), pooled = Int(pooled))
end

"""
    Kopt.reclaim(device = Kopt.device())

Collect garbage, and give the driver back all memory that no array holds.
"""
function reclaim(device::Device = device())
    GC.gc(true)
    @checked kopt_device_trim(device.handle::Handle)
end

function write_bytes(buffer::Buffer, offset::Int, data::Ptr, size::Int)
    enqueue(buffer.device, (buffer,)) do queue
        @checked kopt_queue_write(queue::Handle, buffer.handle::Handle, offset::UInt64, data::Ptr{Cvoid}, size::Csize_t)
    end
end

function read_bytes(buffer::Buffer, offset::Int, data::Ptr, size::Int)
    # Other tasks may go on while this one waits.
    queue = enqueue(identity, buffer.device, (buffer,))
    error = GC.@preserve buffer begin
        @api kopt_queue_read(queue::Handle, buffer.handle::Handle, offset::UInt64, data::Ptr{Cvoid}, size::Csize_t)::Handle
    end
    # A read that is refused has not waited.
    error != C_NULL && @api(kopt_error_status(error::Handle)::Cint) == REFUSED && check(error)
    report(current_queue(buffer.device), error)
    await_abandoned(buffer.device)
end

function copy_bytes(to::Buffer, to_offset::Int, from::Buffer, from_offset::Int, size::Int)
    if to.device !== from.device
        bytes = Vector{UInt8}(undef, size)
        GC.@preserve bytes read_bytes(from, from_offset, pointer(bytes), size)
        GC.@preserve bytes write_bytes(to, to_offset, pointer(bytes), size)
    elseif abs(Int128(to.address + to_offset) - Int128(from.address + from_offset)) < size
        between = allocate(to.device, size)
        copy_bytes(between, 0, from, from_offset, size)
        copy_bytes(to, to_offset, between, 0, size)
        finalize(between)
    else
        enqueue(to.device, (to, from)) do queue
            @checked kopt_queue_copy(queue::Handle, to.handle::Handle, to_offset::UInt64, from.handle::Handle,
                                     from_offset::UInt64, size::UInt64)
        end
    end
    return
end

function fill_bytes(buffer::Buffer, offset::Int, size::Int, pattern::Ptr, period::Int)
    enqueue(buffer.device, (buffer,)) do queue
        @checked kopt_queue_fill(queue::Handle, buffer.handle::Handle, offset::UInt64, size::UInt64, pattern::Ptr{Cvoid},
                                 period::Csize_t)
    end
end
