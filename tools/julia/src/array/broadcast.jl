# Operations on each element, as kernels.

function each_index(f, indices)
    i = (blockIdx().x - 1) * blockDim().x + threadIdx().x
    while i <= length(indices)
        f(@inbounds indices[i])
        i += Int(gridDim().x) * blockDim().x
    end
    return
end

"Calls `f` on `device` with each of `indices`, in parallel."
function foreach_index(f, device::Device, indices::AbstractArray)
    isempty(indices) && return
    threads = min(length(indices), device.max_threads, 256)
    blocks = min(cld(length(indices), threads), device.max_blocks[1])
    call = call_of(each_index, f, indices)
    launch(call, device_of(call, device), Geometry(; blocks, threads), (;))
end

struct KoptStyle{N} <: Broadcast.AbstractArrayStyle{N} end

KoptStyle{M}(::Val{N}) where {M,N} = KoptStyle{N}()
Base.BroadcastStyle(A::Type{<:Union{KoptArray,SubArray{<:Any,<:Any,<:KoptArray}}}) = KoptStyle{ndims(A)}()
Base.BroadcastStyle(::Type{<:LinearAlgebra.AdjOrTrans{<:Any,<:Viewed}}) = KoptStyle{2}()
Base.BroadcastStyle(::Type{<:Base.ReshapedArray{<:Any,N,<:Viewed}}) where {N} = KoptStyle{N}()
Base.BroadcastStyle(::Type{<:PermutedDimsArray{<:Any,N,<:Any,<:Any,<:Viewed}}) where {N} = KoptStyle{N}()

function Base.similar(bc::Broadcasted{<:KoptStyle}, ::Type{T}, axes) where {T}
    converter = Converter()
    to_device(converter, bc)
    return KoptArray{T}(undef, map(length, axes); device = first(converter.buffers).device)
end

function Base.copyto!(to::OnDevice, bc::Broadcasted{Nothing})
    axes(to) == axes(bc) || Broadcast.throwdm(axes(to), axes(bc))
    let bc = Broadcast.preprocess(to, bc)
        foreach_index(i -> (@inbounds to[i] = bc[i]), device(to), CartesianIndices(to))
    end
    return to
end

function Base.fill!(a::SubArray{T,<:Any,<:KoptArray}, value) where {T}
    element = convert(T, value)
    foreach_index(i -> (@inbounds a[i] = element), device(a), eachindex(a))
    return a
end

function Base.map(f, a::KoptArray, others::KoptArray...)
    all(b -> size(b) == size(a), others) || throw(DimensionMismatch("`map` takes `KoptArray`s of one size"))
    return f.(a, others...)
end

for (name, draw) in (:rand! => Base.rand, :randn! => Base.randn)
    @eval function Random.$name(a::AnyKoptArray)
        foreach_index(i -> (@inbounds a[i] = $draw(eltype(a))), device(a), eachindex(a))
        return a
    end
end
