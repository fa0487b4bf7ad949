# julia --project=tools/julia tools/julia/test/runtests.jl [KIND...]
#
# Tests the named kinds of device, which must be there. By default it tests `host`, `interp` and each other that is there.

using Kopt
using Test

Kopt.find_library() === nothing && Kopt.build()

const KINDS = isempty(ARGS) ? [:host; :interp; filter(Kopt.functional, [:cuda, :vulkan])] : Symbol.(ARGS)
const HAS_KERNEL_ABSTRACTIONS = Base.find_package("KernelAbstractions") !== nothing

include("helpers.jl")
include("arrays.jl")
include("kernels.jl")
include("errors.jl")
include("compiler.jl")
HAS_KERNEL_ABSTRACTIONS ? include("kernel_abstractions.jl") : @info "KernelAbstractions is not installed, so its back end is not tested"

@testset "Kopt" verbose = true begin
    @testset "$kind" for kind in KINDS
        Kopt.device!(kind) do
            test_arrays()
            test_kernels()
            test_exceptions()
            HAS_KERNEL_ABSTRACTIONS && test_backend(KoptBackend())
        end
    end
    if :host in KINDS
        test_refusals()
        test_cache()
        test_tasks()
        test_reflection()
        test_library()
    end
    if :interp in KINDS
        Kopt.device!(test_sanitizer, :interp)
        HAS_KERNEL_ABSTRACTIONS && test_sanitizing_backend()
    end
    # PoCL and lavapipe may not be able to share a process.
    if isempty(ARGS) && success(julia(`-e "using Kopt; exit(!Kopt.functional(:opencl))"`))
        @test success(pipeline(julia(`$(@__FILE__) opencl`); stdout, stderr))
    end
end
