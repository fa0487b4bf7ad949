# Views, and indexing by more than one element. A contiguous view is a `KoptArray` itself.

function Base.reshape(a::KoptArray{T}, dims::Dims{N}) where {T,N}
    Core.checked_dims(dims...) == length(a) || throw(DimensionMismatch("an array of size $(size(a)) cannot have the size $dims"))
    return KoptArray{T,N}(a.buffer, a.offset, dims)
end

function Base.reinterpret(::Type{S}, a::KoptArray{T,N}) where {S,T,N}
    # Base's wrapper checks the sizes, and reads the elements that would be misaligned.
    wrapper = invoke(reinterpret, Tuple{Type{S},AbstractArray{T,N}}, S, a)
    is_plain = a.offset % Base.datatype_alignment(S) == 0 && !Base.datatype_haspadding(S) && !Base.datatype_haspadding(T)
    return is_plain ? KoptArray{S,N}(a.buffer, a.offset, size(wrapper)) : wrapper
end

index_on_host(index) = index isa OnDevice ? host_copy(index) : index

index_on_device(_, index) = index
index_on_device(a::KoptArray, index::AbstractArray) = isbits(index) ? index : KoptArray(collect(index); device = device(a))

function Base.view(a::KoptArray, indices::Vararg{Any,N}) where {N}
    indices = to_indices(a, map(index_on_host, indices))
    checkbounds(a, indices...)
    parent = Base._maybe_reshape_parent(a, Base.index_ndims(indices...))
    return unwrap_contiguous(Base.unsafe_view(parent, map(index -> index_on_device(a, index), indices)...))
end

unwrap_contiguous(v::SubArray) = v

function unwrap_contiguous(v::Base.FastContiguousSubArray{T,N}) where {T,N}
    a = parent(v)
    return KoptArray{T,N}(a.buffer, isempty(v) ? a.offset : byte_offset(a, Base.first_index(v)), size(v))
end

# Base comes to these when some index is no scalar.

function Base._unsafe_getindex(::IndexStyle, a::KoptArray, indices::Vararg{Union{Real,AbstractArray},N}) where {N}
    return copy(view(a, indices...))
end

function Base._unsafe_setindex!(::IndexStyle, a::KoptArray, values, indices::Vararg{Union{Real,AbstractArray},N}) where {N}
    Base.setindex_shape_check(values, Base.index_lengths(indices...)...)
    copyto!(view(a, indices...), values)
    return a
end

Base.to_index(::KoptArray, mask::KoptArray{Bool}) = Base.to_index(host_copy(mask))
Base.permutedims(a::KoptArray, order) = copy(PermutedDimsArray(a, order))
