using LinearAlgebra
using Random

julia(args::Cmd) = `$(Base.julia_cmd()) --startup-file=no --project=$(Base.active_project()) $args`

global_index() = (blockIdx().x - 1) * blockDim().x + threadIdx().x

"The exception that `f` and a synchronization throw, or `nothing`."
function thrown(f)
    try
        Kopt.@sync f()
        return nothing
    catch error
        return error
    end
end

"What `f` and a synchronization print."
function printed(f)
    return mktemp() do path, io
        redirect_stdout(() -> Kopt.@sync(f()), io)
        close(io)
        read(path, String)
    end
end

"Whether `stack` has the line of `file` that ends in the comment `mark`."
function has_line(stack, file::String, mark::String)
    line = findfirst(endswith("# $mark"), readlines(file))
    return any(frame -> frame.line == line && basename(String(frame.file)) == basename(file), stack)
end

function map_kernel(f, to, from)
    i = global_index()
    i <= length(to) && (to[i] = f(from[i]))
    return
end

"`f` of each of `values`, by a kernel."
function on_device(f, values::AbstractVector, T::Type = typeof(f(first(values))))
    to = KoptArray{T}(undef, length(values))
    @kopt threads = 32 blocks = cld(length(values), 32) map_kernel(f, to, KoptArray(values))
    return Array(to)
end
