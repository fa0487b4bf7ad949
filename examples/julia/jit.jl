# Takes a kernel from Julia's own compiler, compiles it in this process with kopt, launches it and checks it.
#
#   julia examples/julia/jit.jl target/release/libkopt_c.so host

using InteractiveUtils: code_llvm

const LIB = abspath(ARGS[1])
const DEVICE = get(ARGS, 2, "host")

"The work-item's position in its workgroup, from 1."
thread_index()::Int = ccall("llvm.nvvm.read.ptx.sreg.tid.x", llvmcall, Int32, ()) + 1

mutable struct Total
    value::Float32
end

"Prefix sums. The accumulator is a garbage-collected object, which kopt turns into a register."
function prefix_sums(out::Ptr{Float32}, x::Ptr{Float32})::Nothing
    i = thread_index()
    total = Total(0f0)
    for k in 1:i
        total.value += unsafe_load(x, k)
    end
    unsafe_store!(out, total.value, i)
    return
end

struct Buffer
    name::Cstring
    data::Ptr{Cvoid}
    size::Csize_t
end

"The unoptimized LLVM module of `f`, and the name of `f` in it."
function module_of(f::Function, types::Tuple)::Tuple{String,String}
    text = sprint(io -> code_llvm(io, f, types; raw = true, dump_module = true, optimize = false))
    return text, match(Regex("define [^@]*@\"?(julia_$(nameof(f))_\\d+)"), text)[1]
end

function launch(f::Function, types::Tuple, arrays::Vector{Vector{Float32}})::Nothing
    text, kernel = module_of(f, types)
    names = ["array$k" for k in eachindex(arrays)]
    launches = """
        $(join(("buffers.$name = { type = 'f32', shape = [$(length(array))] }" for (name, array) in zip(names, arrays)), '\n'))
        [[launch]]
        kernel = '$kernel'
        grid = [1]
        block = [$(length(arrays[1]))]
        args = [$(join(("{ buffer = '$name' }" for name in names), ", "))]
        """
    compiler = @ccall LIB.kopt_compiler_new(C_NULL::Ptr{Cchar}, C_NULL::Ptr{Cchar})::Ptr{Cvoid}
    request = @ccall LIB.kopt_request_new()::Ptr{Cvoid}
    @ccall LIB.kopt_request_add_input(request::Ptr{Cvoid}, "kernel.ll"::Cstring, text::Ptr{UInt8}, sizeof(text)::Csize_t)::Cvoid
    @ccall LIB.kopt_request_set(request::Ptr{Cvoid}, "kernel"::Cstring, kernel::Cstring)::Cvoid
    @ccall LIB.kopt_request_set(request::Ptr{Cvoid}, "heap-size"::Cstring, "0"::Cstring)::Cvoid
    result = GC.@preserve names arrays begin
        buffers = [Buffer(pointer(name), pointer(array), sizeof(array)) for (name, array) in zip(names, arrays)]
        @ccall LIB.kopt_run(compiler::Ptr{Cvoid}, request::Ptr{Cvoid}, DEVICE::Cstring, launches::Cstring,
                            buffers::Ptr{Buffer}, length(buffers)::Csize_t)::Ptr{Cvoid}
    end
    status = @ccall LIB.kopt_result_status(result::Ptr{Cvoid})::Cint
    messages = unsafe_string(@ccall LIB.kopt_result_messages(result::Ptr{Cvoid})::Cstring)
    @ccall LIB.kopt_result_free(result::Ptr{Cvoid})::Cvoid
    @ccall LIB.kopt_request_free(request::Ptr{Cvoid})::Cvoid
    @ccall LIB.kopt_compiler_free(compiler::Ptr{Cvoid})::Cvoid
    status == 0 || error(messages)
    return
end

x = Float32.(1:8)
out = zero(x)
launch(prefix_sums, (Ptr{Float32}, Ptr{Float32}), [out, x])
out == cumsum(x) || error("wrong result: $out")
println("prefix sums: ", out)
