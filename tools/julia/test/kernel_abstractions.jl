using KernelAbstractions
import KernelAbstractions as KA
using KernelAbstractions.Adapt: Adapt, adapt
using KernelAbstractions.Extras: @unroll

@kernel function indices!(to)
    i = @index(Global, Cartesian)
    a = @index(Global, Linear)
    b = @index(Group, Linear)
    c = @index(Local, Linear)
    d = @index(Group, Cartesian)
    e = @index(Local, Cartesian)
    to[i] = (a, b, c, d, e)
end

@kernel function unrolled_sum!(sums, @Const(a))
    i = @index(Global)
    item = @index(Local)
    group = @index(Group)
    tile = @localmem eltype(a) (64,)
    tile[item] = a[i]
    @synchronize
    @unroll for level in 5:-1:0
        item <= 1 << level && (tile[item] += tile[item + 1 << level])
        @synchronize
    end
    item == 1 && (sums[group] = tile[1])
end

@noinline function rotate!(tile, item)
    value = tile[mod1(item + 1, length(tile))]
    @synchronize
    tile[item] = value
    @synchronize
end

# The barriers are in a callee, under a branch, in a loop whose trip count depends on what they order.
@kernel cpu = false function rotate_to_least!(a)
    i = @index(Global)
    item = @index(Local)
    tile = @localmem Int (8,)
    tile[item] = a[i]
    @synchronize
    for _ in 1:8
        tile[1] == minimum(tile) && break
        rotate!(tile, item)
    end
    a[i] = tile[item]
end

@kernel function count_digits!(counts, a)
    i = @index(Global)
    digits = @private Int (2,)
    digits[1], digits[2] = divrem(a[i], 10)
    @synchronize
    for k in 1:2
        KA.@atomic counts[digits[k] + 1] += 1
    end
    i == 1 && @print("first: $(a[i])\n")
end

"Only a rule of Adapt's can convert it."
mutable struct Table
    values::KoptVector{Int}
end

Adapt.adapt_structure(to, table::Table) = (; values = adapt(to, table.values))

@kernel function look_up!(to, table)
    i = @index(Global)
    to[i] = table.values[i + 1] # looks up
end

function test_backend(backend)
    @testset "KernelAbstractions" begin
        @test KA.functional(backend) && KA.device(backend) == 1
        @test get_backend(view(allocate(backend, Int, 3, 3), 1, :)) == backend
        @test adapt(CPU(), adapt(backend, [1, 2])) isa Vector{Int}
        @test adapt(Array, adapt(KoptArray, [1, 2])) == [1, 2]

        # The last has more workgroups along its second axis than CUDA allows. Vulkan may refuse so many along any.
        shapes = [((13,), (4,)), ((5, 7), (2, 3)), ((3, 2, 3, 5), (2, 1, 2, 2))]
        backend.kind in (:interp, :vulkan) || push!(shapes, ((2, 70_000), (2, 1)))
        for (ndrange, group) in shapes
            T = Tuple{Int,Int,Int,CartesianIndex{length(group)},CartesianIndex{length(group)}}
            to, wanted = allocate(backend, T, ndrange), Array{T}(undef, ndrange)
            indices!(backend)(to; ndrange, workgroupsize = group)
            indices!(CPU())(wanted; ndrange, workgroupsize = group)
            @test Array(to) == wanted
        end

        a = adapt(backend, collect(1:256))
        for launch in (sums -> unrolled_sum!(backend, 64, 256)(sums, a), sums -> unrolled_sum!(backend, 64)(sums, a; ndrange = 256))
            sums = KA.zeros(backend, Int, 4)
            launch(sums)
            @test Array(sums) == vec(sum(reshape(1:256, 64, 4); dims = 1))
        end

        a = adapt(backend, [circshift(1:8, 3); circshift(1:8, 6)])
        rotate_to_least!(backend, 8)(a; ndrange = 16)
        @test Array(a) == [1:8; 1:8]

        counts = KA.zeros(backend, Int32, 10)
        @test printed(() -> count_digits!(backend)(counts, adapt(backend, collect(0:99)); ndrange = 100)) == "first: 0\n"
        @test Array(counts) == fill(20, 10)

        to, table = KA.zeros(backend, Int, 3), Table(adapt(backend, [5, 6, 7]))
        look_up!(backend)(to, table; ndrange = 0)
        look_up!(backend)(to, table; ndrange = 2)
        @test Array(to) == [6, 7, 0]
        look_up!(backend)(to, table; ndrange = 3)
        error = thrown(() -> KA.synchronize(backend))
        @test error.kind === :bounds && has_line(error.stack, @__FILE__, "looks up")
    end
end

@kernel function without_barrier!(a)
    item = @index(Local)
    tile = @localmem Int (4,)
    tile[item] = item; a[item] = tile[5 - item] # races
end

@kernel inbounds = true function shifted!(a)
    i = @index(Global)
    a[i + 1] = i # strays
end

function test_sanitizing_backend()
    @testset "KernelAbstractions on the sanitizer" begin
        backend = KoptBackend(:interp)
        a = KA.zeros(backend, Int, 4)
        race = thrown(() -> without_barrier!(backend, 4)(a; ndrange = 4))
        @test contains(race.message, r"data race|uninitialized") && has_line(race.stack, @__FILE__, "races")
        stray = thrown(() -> shifted!(backend)(a; ndrange = 4))
        @test contains(stray.message, "out-of-bounds") && has_line(stray.stack, @__FILE__, "strays")
        @test_throws "is launched on" shifted!(KoptBackend(:host))(a; ndrange = 1)
    end
end
