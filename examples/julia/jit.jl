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

const Handle = Ptr{Cvoid}

struct Geometry
    grid::NTuple{3,UInt32}
    block::NTuple{3,UInt32}
    shared_bytes::UInt64
end

Base.@kwdef struct Arg
    kind::UInt32
    element::UInt32 = 0
    data::Ptr{Cvoid} = C_NULL
    size::Csize_t = 0
    buffer::Handle = C_NULL
    offset::UInt64 = 0
    rank::Csize_t = 0
    shape::Ptr{UInt64} = C_NULL
    strides::Ptr{Int64} = C_NULL
end

const ARG_KIND_BUFFER = 3

"Throws what a function of the runtime has returned, unless that is null."
function check(failure::Ptr{Cvoid})::Nothing
    failure == C_NULL && return
    message = unsafe_string(@ccall LIB.kopt_error_message(failure::Ptr{Cvoid})::Cstring)
    @ccall LIB.kopt_error_free(failure::Ptr{Cvoid})::Cvoid
    error(message)
end

"The handle that `call` gives through its argument."
function handle(call::Function)::Handle
    out = Ref{Handle}(C_NULL)
    check(call(out))
    return out[]
end

"The unoptimized LLVM module of `f`, and the name of `f` in it."
function module_of(f::Function, types::Tuple)::Tuple{String,String}
    text = sprint(io -> code_llvm(io, f, types; raw = true, dump_module = true, optimize = false))
    return text, match(Regex("define [^@]*@\"?(julia_$(nameof(f))_\\d+)"), text)[1]
end

function load_kernel(device::Handle, f::Function, types::Tuple)::Handle
    text, name = module_of(f, types)
    compiler = @ccall LIB.kopt_compiler_new(C_NULL::Ptr{Cchar}, C_NULL::Ptr{Cchar})::Ptr{Cvoid}
    request = @ccall LIB.kopt_request_new()::Ptr{Cvoid}
    @ccall LIB.kopt_request_add_input(request::Ptr{Cvoid}, "kernel.ll"::Cstring, text::Ptr{UInt8}, sizeof(text)::Csize_t)::Cvoid
    @ccall LIB.kopt_request_set(request::Ptr{Cvoid}, "kernel"::Cstring, name::Cstring)::Cvoid
    @ccall LIB.kopt_request_set(request::Ptr{Cvoid}, "heap-size"::Cstring, "0"::Cstring)::Cvoid
    loaded = handle() do out
        @ccall LIB.kopt_module_load(compiler::Ptr{Cvoid}, request::Ptr{Cvoid}, device::Handle, out::Ref{Handle})::Ptr{Cvoid}
    end
    kernel = handle(out -> @ccall LIB.kopt_module_kernel(loaded::Handle, name::Cstring, out::Ref{Handle})::Ptr{Cvoid})
    check(@ccall LIB.kopt_module_free(loaded::Handle)::Ptr{Cvoid})
    @ccall LIB.kopt_request_free(request::Ptr{Cvoid})::Cvoid
    @ccall LIB.kopt_compiler_free(compiler::Ptr{Cvoid})::Cvoid
    return kernel
end

"Runs `f` with a work-item for each element of the first of `arrays`, and reads them all back."
function launch(f::Function, types::Tuple, arrays::Vector{Vector{Float32}})::Nothing
    device = handle(out -> @ccall LIB.kopt_device_open(DEVICE::Cstring, 0::Csize_t, out::Ref{Handle})::Ptr{Cvoid})
    queue = handle(out -> @ccall LIB.kopt_queue_new(device::Handle, out::Ref{Handle})::Ptr{Cvoid})
    kernel = load_kernel(device, f, types)
    buffers = map(arrays) do array
        size = sizeof(array)
        buffer = handle(out -> @ccall LIB.kopt_buffer_allocate(device::Handle, ""::Cstring, size::UInt64, out::Ref{Handle})::Ptr{Cvoid})
        check(@ccall LIB.kopt_queue_write(queue::Handle, buffer::Handle, 0::UInt64, array::Ptr{Float32}, size::Csize_t)::Ptr{Cvoid})
        buffer
    end
    args = [Arg(; kind = ARG_KIND_BUFFER, buffer) for buffer in buffers]
    geometry = Geometry((1, 1, 1), (length(arrays[1]), 1, 1), 0)
    check(@ccall LIB.kopt_queue_launch(queue::Handle, kernel::Handle, geometry::Ref{Geometry}, args::Ptr{Arg}, length(args)::Csize_t)::Ptr{Cvoid})
    for (buffer, array) in zip(buffers, arrays)
        check(@ccall LIB.kopt_queue_read(queue::Handle, buffer::Handle, 0::UInt64, array::Ptr{Float32}, sizeof(array)::Csize_t)::Ptr{Cvoid})
        check(@ccall LIB.kopt_buffer_free(buffer::Handle)::Ptr{Cvoid})
    end
    check(@ccall LIB.kopt_kernel_free(kernel::Handle)::Ptr{Cvoid})
    check(@ccall LIB.kopt_queue_free(queue::Handle)::Ptr{Cvoid})
    check(@ccall LIB.kopt_device_free(device::Handle)::Ptr{Cvoid})
    return
end

x = Float32.(1:8)
out = zero(x)
launch(prefix_sums, (Ptr{Float32}, Ptr{Float32}), [out, x])
out == cumsum(x) || error("wrong result: $out")
println("prefix sums: ", out)
