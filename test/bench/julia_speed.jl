# Times ten KernelAbstractions kernels on `KoptBackend(:host)` beside `CPU()`, on as many threads as Julia has, and the
# time to a first result. Exits with 1 if kopt is not twice as fast in the geometric mean.
#
#   julia --threads=2 --project=ENVIRONMENT test/bench/julia_speed.jl [KERNEL...]
#
# The environment needs Kopt and KernelAbstractions. Both back ends run the same source with the same workgroups.

ENV["RAYON_NUM_THREADS"] = Threads.nthreads()

using KernelAbstractions
using KernelAbstractions: @atomic
using KernelAbstractions.Adapt: adapt
using Kopt
using Printf
using Random

## Without barriers

@kernel inbounds = true function triad!(a, @Const(b), @Const(c), s)
    i = @index(Global)
    a[i] = b[i] + s * c[i]
end

@kernel inbounds = true function diffuse!(next, @Const(u))
    i, j = @index(Global, NTuple)
    if 1 < i < size(u, 1) && 1 < j < size(u, 2)
        next[i, j] = u[i, j] + 0.1f0 * (u[i - 1, j] + u[i + 1, j] + u[i, j - 1] + u[i, j + 1] - 4u[i, j])
    end
end

@kernel function matmul!(c, a, b)
    i, j = @index(Global, NTuple)
    total = zero(eltype(c))
    for k in axes(a, 2)
        total += a[i, k] * b[k, j]
    end
    c[i, j] = total
end

@kernel inbounds = true function gravity!(force, @Const(position))
    i = @index(Global)
    x, y, z = position[i, 1], position[i, 2], position[i, 3]
    fx = fy = fz = 0.0f0
    for j in axes(position, 1)
        dx, dy, dz = position[j, 1] - x, position[j, 2] - y, position[j, 3] - z
        square = dx^2 + dy^2 + dz^2 + 0.01f0
        weight = 1 / (square * sqrt(square))
        fx, fy, fz = fx + weight * dx, fy + weight * dy, fz + weight * dz
    end
    force[i, 1], force[i, 2], force[i, 3] = fx, fy, fz
end

@kernel inbounds = true function mandelbrot!(steps)
    i, j = @index(Global, NTuple)
    c = complex(3.0f0 * i / size(steps, 1) - 2, 2.0f0 * j / size(steps, 2) - 1)
    z = zero(c)
    count = Int32(0)
    while count < 100 && abs2(z) < 4
        z = z^2 + c
        count += Int32(1)
    end
    steps[i, j] = count
end

## With barriers

@kernel inbounds = true function tree_sum!(sums, @Const(a))
    i = @index(Global)
    item = @index(Local)
    group = @index(Group)
    tile = @localmem eltype(a) (256,)
    tile[item] = a[i]
    @synchronize
    for level in 7:-1:0
        if item <= 1 << level
            tile[item] += tile[item + 1 << level]
        end
        @synchronize
    end
    if item == 1
        sums[group] = tile[1]
    end
end

@kernel inbounds = true function tiled_matmul!(c, @Const(a), @Const(b))
    row, column = @index(Global, NTuple)
    i, j = @index(Local, NTuple)
    left = @localmem eltype(c) (16, 16)
    right = @localmem eltype(c) (16, 16)
    total = @private eltype(c) 1
    total[1] = 0
    for start in 0:16:size(a, 2)-1
        left[i, j] = a[row, start + j]
        right[i, j] = b[start + i, column]
        @synchronize
        for k in 1:16
            total[1] += left[i, k] * right[k, j]
        end
        @synchronize
    end
    c[row, column] = total[1]
end

@kernel inbounds = true function tiled_transpose!(b, @Const(a))
    row, column = @index(Group, NTuple)
    i, j = @index(Local, NTuple)
    tile = @localmem eltype(a) (17, 16)
    tile[i, j] = a[16(row - 1) + i, 16(column - 1) + j]
    @synchronize
    b[16(column - 1) + i, 16(row - 1) + j] = tile[j, i]
end

@kernel inbounds = true function scan!(sums, @Const(a))
    i = @index(Global)
    item = @index(Local)
    tile = @localmem eltype(a) (256, 2)
    tile[item, 1] = a[i]
    @synchronize
    for level in 0:7
        from = 1 + level % 2
        tile[item, 3 - from] = item > 1 << level ? tile[item, from] + tile[item - 1 << level, from] : tile[item, from]
        @synchronize
    end
    sums[i] = tile[item, 1]
end

@kernel inbounds = true function histogram!(counts, @Const(a))
    item = @index(Local)
    group = @index(Group)
    bins = @localmem Int32 (256,)
    bins[item] = 0
    @synchronize
    for k in 0:15
        @atomic bins[a[(16(group - 1) + k) * 256 + item] + 1] += Int32(1)
    end
    @synchronize
    counts[item, group] = bins[item]
end

noise(T, dims...) = rand(Xoshiro(sum(dims)), T, dims...)

"Each has its kernel, its workgroup, its `ndrange` and its arguments. The first argument is the result."
const CASES = (
    triad = () -> (triad!, 256, 1 << 20, zeros(Float32, 1 << 20), noise(Float32, 1 << 20), noise(Float32, 1 << 20), 3.0f0),
    diffuse = () -> (diffuse!, (64, 4), (1000, 1000), zeros(Float32, 1000, 1000), noise(Float32, 1000, 1000)),
    matmul = () -> (matmul!, (64, 4), (200, 200), zeros(Float32, 200, 200), noise(Float32, 200, 150), noise(Float32, 150, 200)),
    gravity = () -> (gravity!, 64, 1500, zeros(Float32, 1500, 3), noise(Float32, 1500, 3)),
    mandelbrot = () -> (mandelbrot!, (16, 16), (300, 200), zeros(Int32, 300, 200)),
    tree_sum = () -> (tree_sum!, 256, 1 << 20, zeros(Float32, 1 << 12), noise(Float32, 1 << 20)),
    tiled_matmul = () -> (tiled_matmul!, (16, 16), (208, 208), zeros(Float32, 208, 208), noise(Float32, 208, 160), noise(Float32, 160, 208)),
    tiled_transpose = () -> (tiled_transpose!, (16, 16), (1008, 992), zeros(Float32, 992, 1008), noise(Float32, 1008, 992)),
    scan = () -> (scan!, 256, 1 << 19, zeros(Int32, 1 << 19), noise(Int32, 1 << 19)),
    histogram = () -> (histogram!, 256, 1 << 16, zeros(Int32, 256, 256), noise(UInt8, 1 << 20)),
)

"After so many launches of any size, kopt specializes a kernel."
const LAUNCHES_UNTIL_HOT = 256

"A function that launches a case and waits, and its result."
function prepare(backend, kernel, workgroup, ndrange, args...)
    args = map(arg -> adapt(backend, deepcopy(arg)), args)
    compiled = kernel(backend, workgroup)
    return () -> (compiled(args...; ndrange); synchronize(backend)), first(args)
end

"The least seconds of each of `launches`, which take turns so that a busy machine treats them alike."
function least_times(launches; turns = 10, repeats = 5)
    least = fill(Inf, length(launches))
    for _ in 1:turns, (k, launch) in enumerate(launches)
        least[k] = min(least[k], minimum(_ -> @elapsed(launch()), 1:repeats))
        # Idle threads spin for a while, and kopt specializes a kernel in the background.
        sleep(0.05)
    end
    return least
end

"The seconds that a new process takes to load its packages, and then to get the result of a new kernel, and of a second."
function first_results(packages::String, backend::String)
    script = """
        start = time()
        using $packages
        loaded = time()
        @kernel add!(a, x) = (i = @index(Global); a[i] += x)
        @kernel scale!(a, x) = (i = @index(Global); a[i] *= x)
        a = KernelAbstractions.zeros($backend, Float32, 1000)
        add!($backend)(a, 1f0; ndrange = 1000)
        @assert sum(Array(a)) == 1000
        first = time()
        scale!($backend)(a, 2f0; ndrange = 1000)
        @assert sum(Array(a)) == 2000
        println(loaded - start, " ", first - loaded, " ", time() - first)
        """
    command = `$(Base.julia_cmd()) --startup-file=no --project=$(Base.active_project()) -e $script`
    return parse.(Float64, split(read(command, String)))
end

function main(names)
    println("kernel            CPU() ms   kopt ms  speed-up   on $(Threads.nthreads()) threads of $(Sys.cpu_info()[1].model)")
    ratios = map(isempty(names) ? keys(CASES) : Symbol.(names)) do name
        case = CASES[name]()
        peer, wanted = prepare(CPU(), case...)
        ours, result = prepare(KoptBackend(:host), case...)
        foreach(_ -> ours(), 1:LAUNCHES_UNTIL_HOT)
        theirs, mine = least_times((peer, ours))
        Array(result) == wanted || error("the results of $name differ")
        @printf("%-16s %9.3f %9.3f %9.2f\n", name, 1000theirs, 1000mine, theirs / mine)
        theirs / mine
    end
    mean = prod(ratios)^(1 / length(ratios))
    @printf("%-36s %9.2f\n", "geometric mean", mean)
    if isempty(names)
        println("\nseconds             using     first    second")
        @printf("CPU()           %9.2f %9.2f %9.2f\n", first_results("KernelAbstractions", "CPU()")...)
        @printf("kopt            %9.2f %9.2f %9.2f\n", first_results("KernelAbstractions, Kopt", "KoptBackend(:host)")...)
    end
    return mean >= 2
end

if abspath(PROGRAM_FILE) == @__FILE__
    exit(!main(ARGS))
end
