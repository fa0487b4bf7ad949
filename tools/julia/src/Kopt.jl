"""
Julia kernels on NVIDIA GPUs, OpenCL, Vulkan, the processor and a sanitizing interpreter, through kopt's C API.

```julia
using Kopt

function double!(a)
    i = threadIdx().x
    a[i] *= 2
    return
end

a = KoptArray([1, 2, 3])
@kopt threads=3 double!(a)
Array(a) == [2, 4, 6]
```
"""
module Kopt

import Libdl
import LinearAlgebra
import Printf
import Random
using Base: @propagate_inbounds, llvmcall
using Base.Broadcast: Broadcasted
using Base.Experimental: @consistent_overlay, @MethodTable
using Base.ScopedValues: ScopedValue, with
using Base.StackTraces: StackFrame
using Core: CodeInstance, LLVMPtr, MethodInstance

export KoptArray, KoptVector, KoptMatrix, KoptBackend, @kopt, launch_configuration
export @device_code, @device_code_typed, @device_code_llvm, @device_code_ir, @device_code_native
export threadIdx, blockIdx, blockDim, gridDim, sync_threads, sync_threads_count, sync_threads_and, sync_threads_or
export threadfence, threadfence_block, StaticSharedArray, DynamicSharedArray
export warpsize, laneid, sync_warp, shfl_sync, shfl_up_sync, shfl_down_sync, shfl_xor_sync
export vote_all_sync, vote_any_sync, vote_ballot_sync, @kprint, @kprintln, @kprintf, @kshow
public build, Device, device, device!, functional, memory, reclaim, synchronize, @sync, unsafe_free!
public zeros, ones, fill, rand, randn, DeviceArray, Kernel, launch, @device_override
public @atomic, atomic_add!, atomic_sub!, atomic_and!, atomic_or!, atomic_xor!, atomic_min!, atomic_max!
public atomic_xchg!, atomic_cas!, code_typed, code_llvm, code_ir, code_native
public KoptError, CompileError, KernelException

include("runtime/library.jl")
include("runtime/json.jl")
include("runtime/errors.jl")
include("runtime/device.jl")
include("runtime/queue.jl")
include("runtime/buffer.jl")

include("kernel/overlays.jl")
include("kernel/intrinsics.jl")
include("kernel/array.jl")
include("kernel/atomics.jl")
include("kernel/print.jl")
include("kernel/random.jl")

include("objects.jl")
include("compiler/inference.jl")
include("compiler/codegen.jl")
include("compiler/job.jl")
include("compiler/cache.jl")
include("compiler/reflection.jl")

include("array/array.jl")
include("arguments.jl")
include("launch.jl")
include("array/views.jl")
include("array/broadcast.jl")
include("array/reductions.jl")

"""
    KoptBackend(kind = Kopt.device().kind)

The KernelAbstractions back end for the devices of a `kind`: `:host`, `:interp`, `:cuda`, `:opencl` or `:vulkan`.
It needs `using KernelAbstractions`.
"""
function KoptBackend end

function __init__()
    COMPILER_WORLD[] = Base.get_world_counter()
    atexit(finish_devices)
    Base.Experimental.register_error_hint(MethodError) do io, error, _, _
        error.f === KoptBackend && isempty(methods(KoptBackend)) && print(io, "\nIt needs `using KernelAbstractions`.")
    end
    return
end

include("precompile.jl")

end
