# Launches. Only the conversion of the arguments is compiled for their types, since each new kernel waits for that.

"A `KoptGeometry`."
struct Geometry
    blocks::NTuple{3,UInt32}
    threads::NTuple{3,UInt32}
    shared_bytes::UInt64
end

function extent(sizes, name::String)
    is_valid = sizes isa Union{Integer,Tuple{Integer,Vararg{Integer}}} && length(sizes) <= 3 && all(n -> 1 <= n <= typemax(Int32), sizes)
    is_valid || throw(ArgumentError("`$name` must be one to three positive numbers that fit an `Int32`, but is $(repr(sizes))"))
    return ntuple(d -> d <= length(sizes) ? UInt32(sizes[d]) : UInt32(1), Val(3))
end

function Geometry(; blocks, threads, shmem::Integer = 0)
    shmem >= 0 || throw(ArgumentError("`shmem` must be a number of bytes, but is $shmem"))
    return Geometry(extent(blocks, "blocks"), extent(threads, "threads"), shmem)
end

"A `KoptArg`."
Base.@kwdef struct Arg
    kind::UInt32
    element::UInt32 = 0
    data::Ptr{Cvoid} = C_NULL
    size::Csize_t = 0
    buffer::Handle = C_NULL
    offset::UInt64 = 0
    rank::Csize_t = 0
    shape::Ptr{UInt64} = C_NULL
    strides::Ptr{Int64} = C_NULL
end

const ARG_BYTES = 2
const ARG_BUFFER = 3
const ARG_STRUCT = 6

"The function and the arguments of a launch, as the kernel gets them."
struct Call
    signature::DataType
    values::Vector{Any}
    buffers::Vector{Buffer}
end

function call_of(f::F, args::Vararg{Any,N}) where {F,N}
    converter = Converter()
    values = map(x -> convert_argument(converter, x), (f, args...))
    return Call(Tuple{map(Core.Typeof, values)...}, Any[values...], converter.buffers)
end

"`call`, which is used up, with a value of a bits type before its arguments."
function with_first_argument(call::Call, @nospecialize(value))
    f, args... = call.signature.parameters
    return Call(Tuple{f,typeof(value),args...}, insert!(call.values, 2, value), call.buffers)
end

"The device of the arrays of `call`, which must be `wanted` unless that is `nothing`."
function device_of(call::Call, wanted::Union{Nothing,Device,Symbol} = nothing)
    isempty(call.buffers) && return wanted === nothing ? device() : device(wanted)
    found = first(call.buffers).device
    for buffer in call.buffers
        buffer.device === found || throw(ArgumentError("the arguments lie on two devices, $found and $(buffer.device)"))
    end
    if wanted !== nothing && wanted !== found && wanted !== found.kind
        throw(ArgumentError("the arguments lie on $found, but the kernel is launched on $(repr(wanted))"))
    end
    return found
end

"""
Appends the fields of a struct whose bytes are at `data`. Each array's buffer is named, so that the library can check
that it lives, and can specialize the kernel for buffers that do not overlap.
"""
function push_fields!(fields::Vector{Arg}, data::Ptr{UInt8}, parameter::Parameter, buffers::Vector{Buffer})
    done = 0
    for offset in parameter.addresses
        address = unsafe_load(Ptr{UInt64}(data + offset))
        holder = findfirst(buffer -> address - buffer.address < buffer.size, buffers)
        holder === nothing && continue
        offset > done && push!(fields, Arg(; kind = ARG_BYTES, data = data + done, size = offset - done))
        push!(fields, Arg(; kind = ARG_BUFFER, buffer = buffers[holder].handle, offset = address - buffers[holder].address))
        done = offset + sizeof(address)
    end
    size = length(parameter.mask)
    size > done && push!(fields, Arg(; kind = ARG_BYTES, data = data + done, size = size - done))
    return
end

function launch(call::Call, device::Device, geometry::Geometry, @nospecialize(options::NamedTuple))
    program = program_for(call.signature, device, options)
    parameters = program.parameters
    seed = Ref(program.is_seeded ? Base.rand(UInt64) : zero(UInt64))
    # `args` points into these two, so they must not move.
    bytes = Vector{UInt8}(undef, sum(it -> length(it.mask), parameters; init = 0))
    fields = sizehint!(Arg[], sum(it -> 2 * length(it.addresses) + 1, parameters; init = 0))
    args = sizehint!(Arg[], length(parameters) + 1)
    GC.@preserve call program seed bytes fields begin
        program.is_seeded && push!(args, Arg(; kind = ARG_BYTES, data = pointer_from_objref(seed), size = sizeof(UInt64)))
        data = pointer(bytes)
        for parameter in parameters
            value = @ccall jl_value_ptr(call.values[parameter.position]::Any)::Ptr{UInt8}
            # Padding is cleared, so that equal arguments have equal bytes.
            for (k, mask) in enumerate(parameter.mask)
                unsafe_store!(data, unsafe_load(value, k) & mask, k)
            end
            start = length(fields) + 1
            push_fields!(fields, data, parameter, call.buffers)
            count = length(fields) - start + 1
            push!(args, count == 1 ? fields[start] : Arg(; kind = ARG_STRUCT, data = pointer(fields, start), size = count))
            data += length(parameter.mask)
        end
        enqueue(device, call.buffers) do queue
            @checked kopt_queue_launch(queue::Handle, program.handle::Handle, geometry::Ref{Geometry}, args::Ptr{Arg},
                                       length(args)::Csize_t)
        end
    end
    return
end

"""
A compiled kernel, as [`@kopt`](@ref) gives it. `kernel(args...; threads, blocks, shmem)` launches it. Like a function,
it follows later redefinitions.
"""
struct Kernel{F}
    f::F
    signature::DataType
    device::Device
    options::NamedTuple
end

Base.show(io::IO, kernel::Kernel) = print(io, "Kopt.Kernel for ", title_of(kernel.signature), " on ", kernel.device)

function (kernel::Kernel)(args::Vararg{Any,N}; threads = 1, blocks = 1, shmem::Integer = 0) where {N}
    call = call_of(kernel.f, args...)
    launch(call, device_of(call, kernel.device), Geometry(; blocks, threads, shmem), kernel.options)
end

"""
    Kopt.launch(f, args...; threads = 1, blocks = 1, shmem = 0, launch = true, device, options...) -> Kernel

[`@kopt`](@ref) as a function.
"""
function launch(f::F, args::Vararg{Any,N}; threads = 1, blocks = 1, shmem::Integer = 0, launch::Bool = true,
                device::Union{Nothing,Device,Symbol} = nothing, options...) where {F,N}
    call = call_of(f, args...)
    kernel = Kernel(f, call.signature, device_of(call, device), NamedTuple(options))
    if launch
        Kopt.launch(call, kernel.device, Geometry(; blocks, threads, shmem), kernel.options)
    else
        program_for(kernel.signature, kernel.device, kernel.options)
    end
    return kernel
end

"The keyword arguments for a macro's `name=value` and `name`."
function keywords(arguments)
    return map(arguments) do argument
        argument isa Symbol && return Expr(:kw, argument, esc(argument))
        Meta.isexpr(argument, :(=), 2) && argument.args[1] isa Symbol || throw(ArgumentError("`$argument` is no `name=value`"))
        return Expr(:kw, argument.args[1], esc(argument.args[2]))
    end
end

"""
    @kopt [threads=1] [blocks=1] [shmem=0] [launch=true] [option=value...] f(args...) -> Kernel

Start `f` on `blocks` blocks of `threads` threads each, on the device of its arrays. Both are a number or a tuple of up
to three. `shmem` is the size of [`DynamicSharedArray`](@ref)s in bytes. With `launch=false` the kernel is only compiled.
`device` is where a kernel without arrays runs. `required_threads` compiles for that one
size of block. The other options are kopt's, such as `heap_size` and `subgroup_size`.

It returns at once. Exceptions and prints arrive with [`synchronize`](@ref), or when an array is read.
"""
macro kopt(arguments...)
    call = isempty(arguments) ? nothing : last(arguments)
    Meta.isexpr(call, :call) || throw(ArgumentError("`@kopt` takes a call, as in `@kopt threads=32 f(a)`"))
    any(Base.Fix2(Meta.isexpr, (:kw, :parameters)), call.args) && throw(ArgumentError("a kernel takes no keyword arguments"))
    return :(launch($(map(esc, call.args)...); $(keywords(Base.front(arguments))...)))
end

"""
    launch_configuration(kernel; shmem = 0) -> (; threads, max_threads)

A size of block that is likely to be fast for a [`Kernel`](@ref), and the largest that it may have.
"""
function launch_configuration(kernel::Kernel; shmem::Integer = 0)
    program = program_for(kernel.signature, kernel.device, kernel.options)
    GC.@preserve program begin
        block = @given kopt_kernel_suggest_block(program.handle::Handle, shmem::UInt64)::NTuple{3,UInt32}
        most = @given kopt_kernel_max_block_items(program.handle::Handle)::UInt32
    end
    return (; threads = prod(Int, block), max_threads = Int(most))
end
