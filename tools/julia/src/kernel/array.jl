# Arrays as kernels see them.

const GLOBAL = 1
const WORKGROUP = 3

"""
    Kopt.DeviceArray{T,N,A}

A dense array in the address space `A`: 1 for what a [`KoptArray`](@ref) becomes in a kernel, and 3 for shared memory.
"""
struct DeviceArray{T,N,A} <: DenseArray{T,N}
    start::LLVMPtr{T,A}
    dims::Dims{N}
end

"`p` as a plain pointer, which Base and Atomix can use. kopt finds its address space again."
@generated function generic(p::LLVMPtr{T,A}) where {T,A}
    ir = "%p = addrspacecast ptr addrspace($A) %0 to ptr\nret ptr %p"
    return :(@inline; llvmcall($ir, Ptr{T}, Tuple{LLVMPtr{T,A}}, p))
end

Base.size(a::DeviceArray) = a.dims
Base.IndexStyle(::Type{<:DeviceArray}) = IndexLinear()
Base.elsize(::Type{<:DeviceArray{T}}) where {T} = Base.aligned_sizeof(T)
Base.unsafe_convert(::Type{Ptr{T}}, a::DeviceArray{T}) where {T} = generic(a.start)
Base.dataids(a::DeviceArray) = (UInt(pointer(a)),)
Base.reshape(a::DeviceArray, dims::Dims) = prod(dims) == length(a) ? DeviceArray(a.start, dims) : throw(DimensionMismatch())

@generated alignment(::Type{T}) where {T} = Base.datatype_alignment(T)

@inline function Base.getindex(a::DeviceArray{T}, i::Int) where {T}
    @boundscheck checkbounds(a, i)
    return Core.Intrinsics.pointerref(generic(a.start), i, alignment(T))
end

@inline function Base.setindex!(a::DeviceArray{T}, value, i::Int) where {T}
    @boundscheck checkbounds(a, i)
    Core.Intrinsics.pointerset(generic(a.start), convert(T, value)::T, i, alignment(T))
    return a
end

"The address of a variable in workgroup memory. Each place into which this is inlined gets one of its own."
@generated function workgroup_variable(::Type{T}, ::Val{count}) where {T,count}
    isbitstype(T) && count >= 0 || return :(throw(ArgumentError("shared memory needs a bits type and a size")))
    ir = """
        @shared = internal addrspace(3) global [$(count * Base.aligned_sizeof(T)) x i8] undef, align $(max(16, Base.datatype_alignment(T)))
        define ptr addrspace(3) @entry() alwaysinline { ret ptr addrspace(3) @shared }"""
    return :(@inline; llvmcall(($ir, "entry"), LLVMPtr{T,WORKGROUP}, Tuple{}))
end

"""
    StaticSharedArray(T, dims)

An uninitialized array that the threads of a block share. `dims` is a constant.
"""
Base.@constprop :aggressive @inline function StaticSharedArray(::Type{T}, dims::Tuple{Vararg{Integer}}) where {T}
    return DeviceArray(workgroup_variable(T, Val(Int(prod(dims)))), map(Int, dims))
end

Base.@constprop :aggressive @inline StaticSharedArray(::Type{T}, length::Integer) where {T} = StaticSharedArray(T, (length,))

"""
    DynamicSharedArray(T, dims, offset = 0)

An uninitialized array that starts `offset` bytes into the `shmem` bytes of the launch, which the threads of a block share.
"""
@inline function DynamicSharedArray(::Type{T}, dims::Union{Integer,Tuple{Vararg{Integer}}}, offset::Integer = 0) where {T}
    start = llvmcall(("""
        @dynamic_shared = external addrspace(3) global [0 x i8], align 16
        define ptr addrspace(3) @entry(i64 %offset) alwaysinline {
          %start = getelementptr i8, ptr addrspace(3) @dynamic_shared, i64 %offset
          ret ptr addrspace(3) %start
        }""", "entry"), LLVMPtr{T,WORKGROUP}, Tuple{Int}, Int(offset))
    return DeviceArray(start, map(Int, (dims...,)))
end
