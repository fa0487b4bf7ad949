# Positions, barriers and warps, with CUDA.jl's names and types. kopt gives NVVM's intrinsics their meaning on every device.

"`a + b`, for positions. No launch makes them overflow, which lets the compiler see that neighbours have neighbouring indices."
@inline add_exactly(a::Int32, b::Int32) = llvmcall("%sum = add nuw nsw i32 %0, %1\nret i32 %sum", Int32, Tuple{Int32,Int32}, a, b)

for (name, register, base, what) in (
    (:threadIdx, "tid", 1, "The position of this thread in its block, from 1."),
    (:blockIdx, "ctaid", 1, "The position of this block in the grid, from 1."),
    (:blockDim, "ntid", 0, "The number of threads in a block."),
    (:gridDim, "nctaid", 0, "The number of blocks in the grid."),
)
    x, y, z = (:(add_exactly(ccall($("llvm.nvvm.read.ptx.sreg.$register.$axis"), llvmcall, Int32, ()), $(Int32(base)))) for axis in "xyz")
    @eval @inline $name() = (x = $x, y = $y, z = $z)
    @eval @doc $("    $name() -> (; x, y, z)\n\n$what") $name
end

"Wait for all threads of the block that have not returned. What they wrote is then visible."
@inline sync_threads() = ccall("llvm.nvvm.barrier0", llvmcall, Cvoid, ())

"[`sync_threads`](@ref), and give the number of threads for which `condition` holds."
@inline sync_threads_count(condition::Bool) = ccall("llvm.nvvm.barrier0.popc", llvmcall, Int32, (Int32,), condition)

"[`sync_threads`](@ref), and tell whether `condition` holds for all threads."
@inline sync_threads_and(condition::Bool) = ccall("llvm.nvvm.barrier0.and", llvmcall, Int32, (Int32,), condition) != 0

"[`sync_threads`](@ref), and tell whether `condition` holds for any thread."
@inline sync_threads_or(condition::Bool) = ccall("llvm.nvvm.barrier0.or", llvmcall, Int32, (Int32,), condition) != 0

"Order this thread's accesses to memory, as all threads of the device see them."
@inline threadfence() = ccall("llvm.nvvm.membar.gl", llvmcall, Cvoid, ())

"Order this thread's accesses to memory, as the threads of its block see them."
@inline threadfence_block() = ccall("llvm.nvvm.membar.cta", llvmcall, Cvoid, ())

"The number of threads in a warp, which is 32 on every device."
warpsize() = Int32(32)

"The position of this thread in its warp, from 1."
@inline laneid() = ccall("llvm.nvvm.read.ptx.sreg.laneid", llvmcall, Int32, ()) + Int32(1)

"Wait for the lanes of `mask`."
@inline sync_warp(mask::Integer = 0xffffffff) = ccall("llvm.nvvm.bar.warp.sync", llvmcall, Cvoid, (UInt32,), mask % UInt32)

for (name, mode, type, T, what) in (
    (:vote_all_sync, "all", "i1", Bool, "Whether `condition` holds in all lanes of `mask`."),
    (:vote_any_sync, "any", "i1", Bool, "Whether `condition` holds in any lane of `mask`."),
    (:vote_ballot_sync, "ballot", "i32", UInt32, "A bit for each lane of `mask` in which `condition` holds."),
)
    ir = """
        declare $type @llvm.nvvm.vote.$mode.sync(i32, i1)
        define i32 @entry(i32 %mask, i8 %byte) alwaysinline {
          %condition = trunc i8 %byte to i1
          %vote = call $type @llvm.nvvm.vote.$mode.sync(i32 %mask, i1 %condition)
          %word = $(type == "i1" ? "zext" : "bitcast") $type %vote to i32
          ret i32 %word
        }"""
    @eval @inline function $name(mask::Integer, condition::Bool)
        return llvmcall(($ir, "entry"), UInt32, Tuple{UInt32,Bool}, mask % UInt32, condition) % $T
    end
    @eval @doc $("    $name(mask, condition)\n\n$what") $name
end

for (name, mode, base, last_lane, source) in (
    (:shfl_sync, "idx", 1, 31, "the lane number `n`, from 1"),
    (:shfl_up_sync, "up", 0, 0, "the lane `n` below this one"),
    (:shfl_down_sync, "down", 0, 31, "the lane `n` above this one"),
    (:shfl_xor_sync, "bfly", 0, 31, "the lane whose number from 0 differs from this one's in the bits `n`"),
)
    @eval @inline function $name(mask::Integer, value, n::Integer, width::Integer = warpsize())
        segment = ((32 - width) << 8 | $last_lane) % UInt32
        return map_words(value) do word
            ccall($("llvm.nvvm.shfl.sync.$mode.i32"), llvmcall, UInt32, (UInt32, UInt32, UInt32, UInt32),
                  mask % UInt32, word, (n - $base) % UInt32, segment)
        end
    end
    @eval @doc $("    $name(mask, value, n, width = 32)\n\nThe `value`, of any bits type, of $source.") $name
end

"The unsigned integer of the size of the primitive type `T`."
bits_type(::Type{T}) where {T} = (UInt8, UInt16, UInt32, UInt64, UInt128)[trailing_zeros(sizeof(T)) + 1]

bits_of(x::T) where {T} = Core.bitcast(bits_type(T), x)

"`x` with `f` applied to each 32-bit word of each field."
@generated function map_words(f, x::T) where {T}
    if isprimitivetype(T)
        U = bits_type(T)
        words = [:((f((bits_of(x) >> $shift) % UInt32) % $U) << $shift) for shift in 0:32:8sizeof(T)-1]
        return :(@inline; Core.bitcast(T, |(zero($U), $(words...))))
    end
    fields = [:(map_words(f, getfield(x, $k))) for k in 1:fieldcount(T)]
    return :(@inline; $(T <: Tuple ? Expr(:tuple, fields...) : Expr(:new, T, fields...)))
end
