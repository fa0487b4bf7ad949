# Arrays in the memory of a device: making, copying and showing them.

"""
    KoptArray(array; device = Kopt.device())
    KoptArray{T}(undef, dims...; device = Kopt.device())

A dense array of a bits type on a device. Its memory is freed when it and its views have become garbage.
"""
struct KoptArray{T,N} <: AbstractArray{T,N}
    buffer::Buffer
    "In bytes."
    offset::Int
    dims::Dims{N}
end

const KoptVector{T} = KoptArray{T,1}
const KoptMatrix{T} = KoptArray{T,2}

const Viewed{T,N} = Union{KoptArray{T,N},SubArray{T,N,<:KoptArray}}

"A `KoptArray`, or one of Base's wrappers of one."
const AnyKoptArray{T,N} = Union{
    Viewed{T,N},
    Base.ReshapedArray{T,N,<:Viewed},
    Base.ReinterpretArray{T,N,<:Any,<:Viewed},
    PermutedDimsArray{T,N,<:Any,<:Any,<:Viewed},
}

"The same, or a transposed one."
const OnDevice{T} = Union{AnyKoptArray{T},LinearAlgebra.AdjOrTrans{T,<:Viewed}}

function KoptArray{T,N}(::UndefInitializer, dims::Dims{N}; device::Union{Device,Symbol} = device()) where {T,N}
    isbitstype(T) || throw(ArgumentError("the elements of a `KoptArray` must be of a bits type, which `$T` is not"))
    all(>=(0), dims) || throw(ArgumentError("an array cannot have the size $dims"))
    size = Base.checked_mul(Core.checked_dims(dims...), Base.aligned_sizeof(T))
    return KoptArray{T,N}(allocate(Kopt.device(device), size), 0, dims)
end

KoptArray{T,N}(::UndefInitializer, dims::Vararg{Integer,N}; kw...) where {T,N} = KoptArray{T,N}(undef, map(Int, dims); kw...)
KoptArray{T}(::UndefInitializer, dims::Vararg{Integer,N}; kw...) where {T,N} = KoptArray{T,N}(undef, dims...; kw...)
KoptArray{T}(::UndefInitializer, dims::NTuple{N,Integer}; kw...) where {T,N} = KoptArray{T,N}(undef, dims...; kw...)
KoptArray{T,N}(a::AbstractArray{<:Any,N}; kw...) where {T,N} = copyto!(KoptArray{T,N}(undef, size(a); kw...), a)
KoptArray{T}(a::AbstractArray{<:Any,N}; kw...) where {T,N} = KoptArray{T,N}(a; kw...)
KoptArray(a::AbstractArray{T,N}; kw...) where {T,N} = KoptArray{T,N}(a; kw...)
(::Type{KoptArray{<:Any,N}})(a::AbstractArray{T,N}; kw...) where {T,N} = KoptArray{T,N}(a; kw...)
Base.convert(::Type{A}, a::AbstractArray) where {A<:KoptArray} = a isa A ? a : A(a)

"""
    unsafe_wrap(KoptArray, array::Array; device = Kopt.device())

A `KoptArray` that shares the memory of `array`, on a device that runs on the processor. Synchronize before the host
uses `array` again, and do not resize it.
"""
function Base.unsafe_wrap(::Type{KoptArray}, a::Array{T,N}; device::Union{Device,Symbol} = device()) where {T,N}
    device = Kopt.device(device)
    isbitstype(T) && device.kind !== :cuda || throw(ArgumentError("$device cannot share the memory of an `$(typeof(a))`"))
    handle = GC.@preserve a @given kopt_buffer_import(device.handle::Handle, UInt64(pointer(a))::UInt64, sizeof(a)::UInt64)::Handle
    return KoptArray{T,N}(Buffer(handle, device, sizeof(a), a), 0, size(a))
end

"""
    Kopt.unsafe_free!(array)

Free the memory of `array` and its views once the queued commands have finished. A later use is an error.
"""
unsafe_free!(a::KoptArray) = finalize(a.buffer)

device(a::KoptArray) = a.buffer.device
device(a::OnDevice) = device(parent(a))

Base.size(a::KoptArray) = a.dims
Base.IndexStyle(::Type{<:KoptArray}) = IndexLinear()
Base.elsize(::Type{<:KoptArray{T}}) where {T} = Base.aligned_sizeof(T)
Base.sizeof(a::KoptArray) = length(a) * Base.elsize(a)
Base.dataids(a::KoptArray) = (UInt(a.buffer.address),)
Base.similar(a::KoptArray, ::Type{T}, dims::Dims) where {T} = KoptArray{T}(undef, dims; device = device(a))
Base.copy(a::OnDevice) = copyto!(similar(a, eltype(a), size(a)), a)
Base.deepcopy_internal(a::KoptArray, seen::IdDict) = get!(() -> copy(a), seen, a)::typeof(a)

"Where element `i` starts in the buffer."
byte_offset(a::KoptArray, i::Integer) = a.offset + (Int(i) - 1) * Base.elsize(a)

for (To, From) in ((KoptArray, KoptArray), (KoptArray, Array), (Array, KoptArray))
    @eval function Base.copyto!(to::$To{T}, i::Integer, from::$From{T}, j::Integer, n::Integer) where {T}
        n >= 0 || throw(ArgumentError("cannot copy $n elements"))
        n == 0 && return to
        checkbounds(to, i:i+n-1)
        checkbounds(from, j:j+n-1)
        GC.@preserve to from transfer(to, i, from, j, Int(n) * Base.elsize(to))
        return to
    end
end

transfer(to::KoptArray, i, from::KoptArray, j, size) = copy_bytes(to.buffer, byte_offset(to, i), from.buffer, byte_offset(from, j), size)
transfer(to::KoptArray, i, from::Array, j, size) = write_bytes(to.buffer, byte_offset(to, i), pointer(from, j), size)
transfer(to::Array, i, from::KoptArray, j, size) = read_bytes(from.buffer, byte_offset(from, j), pointer(to, i), size)

# Wrappers and other types of element are converted where they lie.

dense(a::KoptArray) = a
dense(a::OnDevice) = copy(a)
host_copy(a::OnDevice{T}) where {T} = copyto!(Array{T}(undef, size(a)), 1, dense(a), 1, length(a))

function copy_to_device!(to::OnDevice{T}, from::AbstractArray) where {T}
    length(from) <= length(to) || throw(BoundsError(to, 1:length(from)))
    if !(from isa OnDevice)
        from = from isa Array{T} ? from : copyto!(Array{T}(undef, size(from)), from)
    end
    to isa KoptArray && from isa Union{Array{T},KoptArray{T}} && return copyto!(to, 1, from, 1, length(from))
    if !(from isa OnDevice) || device(from) !== device(to)
        from = KoptArray(from isa OnDevice ? dense(from) : from; device = device(to))
    end
    let from = Base.unalias(to, from)
        foreach_index(i -> (@inbounds to[i] = from[i]), device(to), Base.OneTo(length(from)))
    end
    return to
end

# Base has methods for some wrappers, which those for a union of them would be ambiguous with.
for A in (KoptArray, SubArray{<:Any,<:Any,<:KoptArray})
    @eval Base.copyto!(to::$A, from::AbstractArray) = copy_to_device!(to, from)
end

Base.copyto!(to::Array, from::OnDevice) = copyto!(to, host_copy(from))
Base.copyto!(to::Array{T}, from::KoptArray{T}) where {T} = copyto!(to, 1, from, 1, length(from))
Base.Array{T,N}(a::OnDevice) where {T,N} = convert(Array{T,N}, host_copy(a))
Base.collect(a::OnDevice) = host_copy(a)

function Base.getindex(a::KoptArray{T}, i::Int) where {T}
    return only(copyto!(Vector{T}(undef, 1), 1, a, i, 1))
end

Base.setindex!(a::KoptArray{T}, value, i::Int) where {T} = copyto!(a, i, T[value], 1, 1)

function Base.fill!(a::KoptArray{T}, value) where {T}
    pattern = T[value]
    sizeof(a) > 0 && GC.@preserve pattern fill_bytes(a.buffer, a.offset, sizeof(a), pointer(pattern), sizeof(pattern))
    return a
end

# A kernel reaches a `KoptArray` only through a global, since arguments are converted. `Job` refuses it by this call.
@noinline unconverted_array(a::KoptArray) = ccall(:jl_unconverted_array, Any, (Any,), a)
@device_override @inline Base.getindex(a::KoptArray{T}, ::Int) where {T} = unconverted_array(a)::T
@device_override @inline Base.setindex!(a::KoptArray, _, ::Int) = (unconverted_array(a); a)

Base.show(io::IO, a::OnDevice) = show(io, host_copy(a))
Base.print_array(io::IO, a::OnDevice) = Base.print_array(io, host_copy(a))

"""
    Kopt.fill(value, dims...; device)
    Kopt.zeros([T = Float32], dims...; device)
    Kopt.ones([T = Float32], dims...; device)
    Kopt.rand([T = Float32], dims...; device)
    Kopt.randn([T = Float32], dims...; device)

A new `KoptArray` with such contents.
"""
fill(value, dims...; kw...) = fill!(KoptArray{typeof(value)}(undef, dims...; kw...), value)

for (name, initialize) in (:zeros => :(fill!(a, zero(T))), :ones => :(fill!(a, one(T))), :rand => :(Random.rand!(a)),
                           :randn => :(Random.randn!(a)))
    @eval $name(::Type{T}, dims...; kw...) where {T} = (a = KoptArray{T}(undef, dims...; kw...); $initialize)
    @eval $name(dims::Union{Integer,Tuple}...; kw...) = $name(Float32, dims...; kw...)
    @eval @doc (@doc fill) $name
end
