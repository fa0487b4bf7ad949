# Reductions, comparisons and the matrix product. They are plain kernels: AcceleratedKernels has tuned ones.

"Each of at most so many threads reduces one run of a whole array. The host reduces their results, in order."
const MAX_RUNS = 1 << 14
const MIN_RUN_LENGTH = 64

"The reduction of `a[place(i)]` for each `i` of `indices`, which are not empty."
@inline function reduce_run(f, op, ::Type{T}, a, place, indices) where {T}
    start, rest = Iterators.peel(indices)
    total = convert(T, Base.mapreduce_first(f, op, @inbounds a[place(start)]))
    for i in rest
        total = convert(T, op(total, f(@inbounds a[place(i)])))
    end
    return total
end

callable(f) = f
callable(::Type{T}) where {T} = TypeScalar{T}()

function Base.mapreduce(f, op, a::OnDevice; dims = :, options...)
    if isempty(a)
        result = mapreduce(f, op, host_copy(a); dims, options...)
        return dims === (:) ? result : KoptArray(result; device = device(a))
    end
    First = Base.promote_op((f, op, x) -> Base.mapreduce_first(f, op, x), Core.Typeof(f), typeof(op), eltype(a))
    init = haskey(options, :init) ? (options[:init],) : ()
    T = promote_type(First, Base.promote_op(op, (isempty(init) ? First : typeof(only(init))), First))
    dims === (:) && return reduce(op, reduce_runs(callable(f), op, T, a); options...)
    result = reduce_slices(callable(f), op, T, a, map(length, Base.reduced_indices(a, dims)))
    return isempty(init) ? result : op.(Ref(only(init)), result)
end

function reduce_runs(f, op, ::Type{T}, a::OnDevice) where {T}
    run = max(MIN_RUN_LENGTH, cld(length(a), MAX_RUNS))
    totals = similar(a, T, (cld(length(a), run),))
    foreach_index(device(a), eachindex(totals)) do k
        @inbounds totals[k] = reduce_run(f, op, eltype(totals), a, identity, (k - 1) * run + 1:min(k * run, length(a)))
    end
    return host_copy(totals)
end

function reduce_slices(f, op, ::Type{T}, a::OnDevice, dims::Dims) where {T}
    totals = similar(a, T, dims)
    slice = CartesianIndices(map(÷, size(a), dims))
    foreach_index(device(a), CartesianIndices(totals)) do k
        @inbounds totals[k] = reduce_run(f, op, eltype(totals), a, i -> max(i, k), slice)
    end
    return totals
end

Base._any(f, a::OnDevice, ::Colon) = mapreduce(f, |, a; init = false)
Base._all(f, a::OnDevice, ::Colon) = mapreduce(f, &, a; init = true)

# These work on a copy on the host, where Base would read each element by itself.
for f in (:(==), :isequal)
    @eval Base.$f(a::KoptArray, b::KoptArray) = $f(host_copy(a), host_copy(b))
    @eval Base.$f(a::KoptArray, b::Union{Array,LinearAlgebra.AdjOrTrans{<:Any,<:KoptMatrix},SubArray}) = $f(host_copy(a), collect(b))
    @eval Base.$f(a::Union{Array,LinearAlgebra.AdjOrTrans{<:Any,<:KoptMatrix},SubArray}, b::KoptArray) = $f(b, a)
end

LinearAlgebra.norm(a::OnDevice, p::Real = 2) = LinearAlgebra.norm(host_copy(a), p)
LinearAlgebra.dot(a::KoptArray, b::KoptArray) = LinearAlgebra.dot(host_copy(a), host_copy(b))

function multiply!(c::KoptArray, a::OnDevice, b::OnDevice, α::Number, β::Number)
    if size(a, 2) != size(b, 1) || (size(c, 1), size(c, 2)) != (size(a, 1), size(b, 2))
        throw(DimensionMismatch("cannot multiply $(size(a)) by $(size(b)) into $(size(c))"))
    end
    (Base.mightalias(c, a) || Base.mightalias(c, b)) && throw(ArgumentError("the product must not share memory with a factor"))
    foreach_index(device(c), CartesianIndices((size(c, 1), size(c, 2)))) do index
        i, j = Tuple(index)
        total = zero(eltype(c))
        for k in axes(a, 2)
            total = convert(eltype(c), @inbounds muladd(a[i, k], b[k, j], total))
        end
        @inbounds c[i, j] = iszero(β) ? total * α : total * α + c[i, j] * β
    end
    return c
end

const DeviceMatrix = Union{Viewed{<:Any,2},LinearAlgebra.AdjOrTrans{<:Any,<:Viewed}}

LinearAlgebra.mul!(c::KoptMatrix, a::DeviceMatrix, b::DeviceMatrix, α::Number, β::Number) = multiply!(c, a, b, α, β)
LinearAlgebra.mul!(c::KoptVector, a::DeviceMatrix, b::Viewed{<:Any,1}, α::Number, β::Number) = multiply!(c, a, b, α, β)
