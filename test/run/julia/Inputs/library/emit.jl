# Writes the module of each kernel, with its constant objects, and the results that Julia itself computes.
#
#     julia emit.jl FOLDER [KERNEL...]

include(joinpath(@__DIR__, "../../../../../tools/julia/src/objects.jl"))
include("kernels.jl")

struct DeviceVector <: AbstractVector{Float64}
    start::Ptr{Float64}
    length::Int
end
Base.size(v::DeviceVector) = (v.length,)
Base.IndexStyle(::Type{DeviceVector}) = IndexLinear()
Base.@propagate_inbounds Base.getindex(v::DeviceVector, i::Int) = (@boundscheck checkbounds(v, i); unsafe_load(v.start, i))

const INPUT = [3.25, 7.5, 1.125, 9.75, 4.5, 0.375, 6.25, 2.875, 8.125, 5.625, 1.75, 7.125, 3.875, 9.25, 0.625, 5.25]

result(f, x::Ptr{Float64}, i::Int)::Float64 = f(DeviceVector(x, 16), i)

function entry(f, out::Ptr{Float64}, x::Ptr{Float64})::Nothing
    i = ccall("llvm.nvvm.read.ptx.sreg.tid.x", llvmcall, Int32, ()) + 1
    unsafe_store!(out, result(f, x, i), i)
    return
end

const Handle = Ptr{Cvoid}
const LLVM = String(Base.libllvm_path())

"The unoptimized module of the kernel `run` that calls `f`, with all that this calls."
function module_of(@nospecialize f)::String
    shared_context = @ccall LLVM.LLVMOrcCreateNewThreadSafeContext()::Handle
    context = @ccall LLVM.LLVMOrcThreadSafeContextGetContext(shared_context::Handle)::Handle
    code = @ccall LLVM.LLVMModuleCreateWithNameInContext("kernels"::Cstring, context::Handle)::Handle
    @ccall LLVM.LLVMSetTarget(code::Handle, "nvptx64-nvidia-cuda"::Cstring)::Cvoid
    @ccall LLVM.LLVMSetDataLayout(code::Handle, "e-i64:64-i128:128-n16:32:64-ni:10:11:12:13"::Cstring)::Cvoid
    shared = @ccall LLVM.LLVMOrcCreateNewThreadSafeModule(code::Handle, shared_context::Handle)::Handle
    instance = Core.Compiler.specialize_method(Base._which(Tuple{typeof(entry),typeof(f),Ptr{Float64},Ptr{Float64}}))
    inferred = Core.Compiler.typeinf_ext_toplevel(Any[instance], [Base.get_world_counter()], 0x00)
    params = Base.CodegenParams(; prefer_specsig = true, safepoint_on_entry = false, gcstack_arg = false,
                                force_emit_all = true, debug_info_kind = Cint(2), debug_info_level = Cint(1))
    @ccall jl_emit_native(inferred::Any, shared::Handle, params::Ref{Base.CodegenParams}, 0::Cint)::Handle
    text = unsafe_string(@ccall LLVM.LLVMPrintModuleToString(code::Handle)::Cstring)
    return replace(text, r"@julia_entry_\d+" => "@run")
end

folder = mkpath(ARGS[1])
write(joinpath(folder, "launch.toml"), """
    buffers.out = { type = "f64", shape = [8] }
    buffers.x = { type = "f64", shape = [16], values = $INPUT }
    launch = [{ kernel = "run", grid = [1], block = [8], args = [{ buffer = "out" }, { buffer = "x" }] }]
    """)
for f in (length(ARGS) > 1 ? [getglobal(Main, Symbol(name)) for name in ARGS[2:end]] : [KERNELS; FAILING])
    stem = joinpath(folder, string(f))
    text = module_of(f)
    write("$stem.bare.ll", text)
    write("$stem.ll", first(Objects.hand_over(text)))
    write("$stem.expected", f in FAILING ? "" : join((result(f, pointer(INPUT), i) for i in 1:8), ' '))
end
