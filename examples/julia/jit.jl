# Compiles a Julia function in this process, launches it and checks it. KOPT_DEVICE chooses the device.
#
#   julia --project=tools/julia examples/julia/jit.jl

using Kopt

mutable struct Total
    value::Float32
end

"The accumulator is a garbage-collected object, which kopt turns into a register."
function prefix_sums!(sums, x)
    i = threadIdx().x
    total = Total(0)
    for k in 1:i
        total.value += x[k]
    end
    sums[i] = total.value
    return
end

x = KoptArray{Float32}(1:8)
sums = similar(x)
@kopt threads = length(x) prefix_sums!(sums, x)
sums == cumsum(Array(x)) || error("wrong result: $sums")
println("prefix sums: ", sums)
