module KoptKernelAbstractionsExt

import Adapt
import KernelAbstractions as KA
using KernelAbstractions.NDIteration: DynamicCheck, DynamicSize, StaticSize, blocks, expand, workitems
using Kopt
using Kopt: @device_override, Device, Geometry

"What `KoptBackend` gives."
struct Backend <: KA.GPU
    kind::Symbol
end

Kopt.KoptBackend(kind::Union{Symbol,AbstractString} = Kopt.device().kind) = Backend(Kopt.known_kind(kind))
Base.show(io::IO, backend::Backend) = print(io, "KoptBackend(:", backend.kind, ")")

## Devices and arrays

Kopt.device(backend::Backend) = Kopt.device(backend.kind)
KA.device(backend::Backend) = Kopt.device(backend).index
KA.functional(backend::Backend) = Kopt.functional(backend.kind)
KA.ndevices(backend::Backend) = first(n for n in Iterators.countfrom(0) if !Kopt.functional(backend.kind, n + 1))

function KA.device!(backend::Backend, index::Int)
    1 <= index <= KA.ndevices(backend) || throw(ArgumentError("$backend has no device $index"))
    Kopt.device!(Device(backend.kind, index))
    return
end

function KA.synchronize(backend::Backend)
    for device in Kopt.open_devices()
        device.kind === backend.kind && Kopt.synchronize(device)
    end
end

function KA.allocate(backend::Backend, ::Type{T}, dims::Tuple; unified::Bool = false) where {T}
    unified && throw(ArgumentError("$backend has no unified memory; see `unsafe_wrap(KoptArray, array)`"))
    return KoptArray{T}(undef, dims; device = backend.kind)
end

KA.get_backend(a::KoptArray) = Backend(Kopt.device(a).kind)
KA.copyto!(::Backend, to, from) = copyto!(to, from)
KA.unsafe_free!(a::KoptArray) = Kopt.unsafe_free!(a)

Adapt.adapt_storage(backend::Backend, a::Array) = KoptArray(a; device = backend.kind)
Adapt.adapt_storage(backend::Backend, a::KoptArray) = KA.get_backend(a) == backend ? a : KoptArray(a; device = backend.kind)
Adapt.adapt_storage(::KA.CPU, a::KoptArray) = Array(a)

## Launches

"""
How an iteration space lies on the device's grid: each of its first `K - 1` dimensions is an axis, and the others share
axis `K`. Up to three dimensions thus need no division, which would keep the processor from vectorizing.

It takes the place of the group's index in the context, and so marks the contexts of this back end.
"""
struct Axes{K} end

const Context{K} = KA.CompilerMetadata{<:Any,<:Any,Axes{K}}

"The sizes along the axes."
folded(::Axes{K}, dims::Tuple) where {K} = ntuple(d -> d < K ? dims[d] : prod(dims[K:end]; init = 1), Val(K))

"As many work-items as suit the device, which fill the leading dimensions first."
function default_workgroupsize(device::Device, ndrange::Tuple)
    room = Ref(min(device.kind === :host ? 1024 : 256, device.max_threads))
    return map(ndrange) do size
        items = clamp(Int(size), 1, room[])
        room[] ÷= items
        items
    end
end

function KA.launch_config(kernel::KA.Kernel{Backend}, ndrange, workgroupsize)
    ndrange = ndrange isa Integer ? (ndrange,) : ndrange
    workgroupsize = workgroupsize isa Integer ? (workgroupsize,) : workgroupsize
    range = KA.ndrange(kernel) <: StaticSize ? KA.get(KA.ndrange(kernel)) : ndrange
    if KA.workgroupsize(kernel) <: DynamicSize && workgroupsize === nothing && range !== nothing
        workgroupsize = default_workgroupsize(Kopt.device(kernel.backend), range)
    end
    space, check = KA.partition(kernel, ndrange, workgroupsize)
    return KA.ndrange(kernel) <: StaticSize ? nothing : ndrange, workgroupsize, space, check
end

natural_axes(space) = Axes{clamp(ndims(space), 1, 3)}()

function KA.mkcontext(kernel::KA.Kernel{Backend}, ndrange, space, axes::Axes = natural_axes(space), check = DynamicCheck())
    return KA.CompilerMetadata{KA.ndrange(kernel),typeof(check)}(axes, ndrange, space)
end

KA.argconvert(::KA.Kernel{Backend}, x) = Kopt.convert_argument(Kopt.Converter(), x)

function (kernel::KA.Kernel{Backend})(args::Vararg{Any,N}; ndrange = nothing, workgroupsize = nothing) where {N}
    ndrange, _, space, check = KA.launch_config(kernel, ndrange, workgroupsize)
    isempty(blocks(space)) && return
    call = Kopt.call_of(kernel.f, args...)
    device = Kopt.device_of(call, kernel.backend.kind)
    fits(sizes, limits) = all(map(<=, folded(natural_axes(space), sizes), limits))
    is_natural = fits(size(blocks(space)), device.max_blocks) && fits(size(workitems(space)), device.max_block)
    axes = is_natural ? natural_axes(space) : Axes{1}()
    threads = folded(axes, size(workitems(space)))
    geometry = Geometry(; blocks = folded(axes, size(blocks(space))), threads)
    options = KA.workgroupsize(kernel) <: StaticSize ? (; required_threads = threads) : (;)
    Kopt.launch(Kopt.with_first_argument(call, KA.mkcontext(kernel, ndrange, space, axes, check)), device, geometry, options)
end

## The kernel language

"The index in a box of size `dims` of the position `id` along the axes."
@inline function unfolded(::Context{K}, id::NamedTuple, dims::Dims{N}) where {K,N}
    N == 0 && return CartesianIndex()
    leading = ntuple(d -> Int(id[d]), Val(K - 1))
    return CartesianIndex(leading..., digits_of(id[K] - 1, ntuple(d -> dims[K - 1 + d], Val(N - K + 1)))...)
end

digits_of(n::Int, ::Tuple{Int}) = (n + 1,)

@inline function digits_of(n::Int, dims::Dims)
    # No size is zero in a launch, and an axis has 32 bits.
    quotient = Int(Core.Intrinsics.udiv_int(n % UInt32, first(dims) % UInt32))
    return (n - quotient * first(dims) + 1, digits_of(quotient, Base.tail(dims))...)
end

@inline linear(indices::CartesianIndices, index::CartesianIndex) = @inbounds LinearIndices(indices)[index]

@inline KA.__index_Local_Cartesian(ctx::Context) = unfolded(ctx, threadIdx(), size(workitems(KA.__iterspace(ctx))))
@inline KA.__index_Group_Cartesian(ctx::Context) = unfolded(ctx, blockIdx(), size(blocks(KA.__iterspace(ctx))))

@inline function KA.__index_Global_Cartesian(ctx::Context)
    return expand(KA.__iterspace(ctx), KA.__index_Group_Cartesian(ctx), KA.__index_Local_Cartesian(ctx))
end

@inline KA.__index_Local_Linear(ctx::Context) = linear(workitems(KA.__iterspace(ctx)), KA.__index_Local_Cartesian(ctx))
@inline KA.__index_Group_Linear(ctx::Context) = linear(blocks(KA.__iterspace(ctx)), KA.__index_Group_Cartesian(ctx))
@inline KA.__index_Global_Linear(ctx::Context) = linear(KA.__ndrange(ctx), KA.__index_Global_Cartesian(ctx))

@inline function KA.__validindex(ctx::Context)
    KA.__dynamic_checkbounds(ctx) || return true
    return reduce(&, map(<=, Tuple(KA.__index_Global_Cartesian(ctx)), size(KA.__ndrange(ctx))); init = true)
end

@inline KA.Scratchpad(::Context, ::Type{T}, ::Val{dims}) where {T,dims} = KA.MArray{KA.__size(dims),T}(undef)

@device_override @inline KA.SharedMemory(::Type{T}, ::Val{dims}, ::Val) where {T,dims} = StaticSharedArray(T, dims)
@device_override @inline KA.__synchronize() = sync_threads()

# `@kernel` drops the line of a statement that stands alone between barriers, as in `a[i] = b[i]`, and then no report can
# name it. So such a statement gets a neighbour that does nothing. The code is the same for every back end.
@static if isdefined(KA, :emit_gpu) && isdefined(KA, :WorkgroupLoop)
    function KA.emit_gpu(segment::KA.WorkgroupLoop)
        isempty(segment.stmts) || push!(segment.stmts, nothing)
        return @invoke KA.emit_gpu(segment::Any)
    end
end

literal(item) = item
literal(::Val{value}) where {value} = Kopt.Literal{value}()

@device_override @inline KA.__print(items...) = Kopt.send_record(map(literal, items))

## The time to a first result

# StaticArrays, which KernelAbstractions loads, adds methods that make the compiler in Kopt's image stale if they come
# first. This image has another, which was compiled beside them.
function __init__()
    if first(methods(KA.partition)).primary_world <= Kopt.COMPILER_WORLD[]
        Kopt.COMPILER_WORLD[] = Base.get_world_counter()
    end
end

KA.@kernel function typical_kernel(to, from)
    i = KA.@index(Global)
    to[i] += from[i]
end

if Base.generating_output()
    ccall(:jl_tag_newly_inferred_enable, Cvoid, ())
    let kernel = typical_kernel(Backend(:host)), array = Kopt.DeviceArray{Float32,1,Kopt.GLOBAL}
        ndrange, _, space, check = KA.launch_config(kernel, 1, 1)
        context = KA.mkcontext(kernel, ndrange, space, natural_axes(space), check)
        Kopt.COMPILER_WORLD[] = Base.get_world_counter()
        job = Kopt.Job(Tuple{typeof(kernel.f),typeof(context),array,array}, (;), Base.get_world_counter())
        Kopt.Objects.hand_over(job.text)
    end
    ccall(:jl_tag_newly_inferred_disable, Cvoid, ())
end

end
