function positions(to)
    t, b = threadIdx(), blockIdx()
    to[t.x, t.y, t.z, b.x, b.y, b.z] = (t..., b..., blockDim()..., gridDim()...)
    return
end

struct Scaled{A}
    scale::Float32
    flag::Bool
    array::A
end

function mixed_arguments(to, ::Type{T}, ::Val{n}, scaled, pair, wide, ::Nothing, rest...) where {T,n}
    to[1] = sizeof(T) + n + scaled.scale * scaled.array[2] + scaled.flag + pair.a[1] + pair.b + Int(wide >> 100) + sum(rest)
    return
end

@noinline stepped_sum(n) = sum(k^2 for k in 1:2:n; init = 0)
fibonacci(n) = n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2)

mutable struct Counter
    count::Int
end

function counted(n)
    counter = Counter(0)
    foreach(k -> counter.count += k, 1:n)
    return counter.count
end

row_sums(to, a) = (i = global_index(); to[i] = sum(view(a, i, :)); nothing)

function reverse_twice(a)
    i, n = threadIdx().x, blockDim().x
    first, second = StaticSharedArray(Int, 8), StaticSharedArray(Int, 8)
    third = DynamicSharedArray(Int32, n, 4n)
    first[i], second[i], third[i] = a[i], 100a[i], 10_000a[i]
    sync_threads()
    a[i] = first[n + 1 - i] + second[i] + third[n + 1 - i]
    a[n + i] = sync_threads_count(isodd(i)) + 10 * sync_threads_and(i > 1) + 100 * sync_threads_or(i > 1)
    return
end

function warp_ops(to)
    i, all = laneid(), 0xffffffff
    to[i] = (shfl_sync(all, Float64(i), 3), shfl_down_sync(all, (i % Int8, i * 1im), 1)[2].im, shfl_up_sync(all, i, 2, 8),
             shfl_xor_sync(all, i, 1), vote_ballot_sync(all, i <= 4), vote_any_sync(all, i == 7), vote_all_sync(all, i == 7))
    return
end

function atomics(ints, floats)
    i = global_index()
    Kopt.@atomic ints[1] += i
    Kopt.@atomic ints[2] = max(ints[2], i)
    Kopt.@atomic ints[3] *= i % 16 == 0 ? 2 : 1
    Kopt.@atomic ints[4] = 5
    Kopt.atomic_sub!(pointer(ints, 5), 2)
    Kopt.atomic_cas!(pointer(ints, 6), 1, -1) == 1 && Kopt.@atomic ints[7] += 1
    Kopt.@atomic floats[1, 1] += 0.5f0
    Kopt.@atomic floats[1, 2] = min(floats[1, 2], -i)
    return
end

function prints(a)
    x = a[1]
    @kprintln("x = $x, 100% of ", (x, 0x2, 'é'), " and ", Int128(x) << 70)
    println("a third: ", x / 9, ' ', x > 1, " ", :symbol, " ", x + 2im)
    @kprintf("%5.2f|%s|%03d\n", x / 2, "text", x)
    @kshow x + 1
    return
end

draws(to) = (i = global_index(); to[i] = (rand(), rand(Float32), randn(), rand(1:6)); nothing)

const TABLE = [10, 20]
look_up(i) = TABLE[i]

function test_kernels()
    @testset "geometry" begin
        to = KoptArray{NTuple{12,Int32}}(undef, 2, 3, 2, 3, 1, 2)
        @kopt threads = (2, 3, 2) blocks = (3, 1, 2) positions(to)
        @test Array(to) == [(Tuple(i)..., size(to)...) for i in CartesianIndices(to)]
        kernel = @kopt launch = false positions(to)
        @test 1 <= launch_configuration(kernel).threads <= launch_configuration(kernel).max_threads
        kernel(to)
        @test to[1] == ntuple(Returns(1), 12)
        @test_throws ArgumentError kernel(to; threads = 0)
        @test_throws ArgumentError kernel(to; blocks = (1, 1, 1, 1))
        @test_throws ArgumentError kernel(to; shmem = -1)
    end

    @testset "arguments" begin
        to, a = Kopt.zeros(1), KoptArray(Float32[1, 2, 3, 4])
        @kopt mixed_arguments(to, Int16, Val(3), Scaled(10.0f0, true, view(a, 1:2:3)), (a = view(a, 4:4), b = 0x5),
                              Int128(6) << 100, nothing, 100, 200.0f0)
        @test to[1] == 2 + 3 + 30 + 1 + 4 + 5 + 6 + 300
        @test on_device(i -> a[5 - i], 1:4) == [4, 3, 2, 1]
    end

    @testset "callees" begin
        xs = collect(range(-30.0, 1.0e6; length = 40))
        math(x) = sin(x) + exp(-abs(x)) + log(abs(x)) + abs(x)^0.3 + atan(x, 2.0)
        @test on_device(math, xs) ≈ math.(xs) rtol = 1.0e-15
        @test on_device(n -> 1.5f0^n + 3^n, 0:9) ≈ 1.5f0 .^ (0:9) .+ 3 .^ (0:9)
        for f in (stepped_sum, fibonacci, counted)
            @test on_device(f, 0:9) == f.(0:9)
        end
        ends = (typemin(Int), -7, 0, 5, typemax(Int))
        ranges = vec(collect(Iterators.product(ends, (typemin(Int), -3, 1, 2, typemax(Int)), ends)))
        @test on_device(r -> StepRange(r...).stop, ranges) == [StepRange(r...).stop for r in ranges]
        @test on_device(look_up, 1:2) == TABLE
        to = KoptArray{Int}(undef, 2)
        @kopt threads = 2 row_sums(to, KoptArray(reshape(1:4000, 2, :)))
        @test Array(to) == [sum(1:2:4000), sum(2:2:4000)]
    end

    @testset "shared memory and warps" begin
        a = KoptArray([1:8; 1:8])
        @kopt threads = 8 shmem = 64 reverse_twice(a)
        @test Array(a) == [10_001 .* (8:-1:1) .+ 100 .* (1:8); fill(104, 8)]
        to = KoptArray{Tuple{Float64,Int,Int,Int,UInt32,Bool,Bool}}(undef, 32)
        @kopt threads = 32 warp_ops(to)
        @test Array(to) == [(3.0, min(i + 1, 32), mod1(i, 8) > 2 ? i - 2 : i, xor(i - 1, 1) + 1, 0xf, true, false) for i in 1:32]
    end

    @testset "atomics" begin
        ints, floats = Kopt.ones(Int32, 7), Kopt.zeros(1, 2)
        @kopt threads = 16 blocks = 4 atomics(ints, floats)
        @test Array(ints) == [1 + sum(1:64), 64, 16, 5, -127, -1, 2]
        @test Array(floats) == [32 -64]
    end

    @testset "prints" begin
        @test printed(() -> @kopt prints(KoptArray([3]))) == """
            x = 3, 100% of (3, 0x02, 'é') and $(Int128(3) << 70)
            a third: 0.3333333333333333 true symbol 3 + 2im
             1.50|text|003
            x + 1 = 4
            """
    end

    @testset "random numbers" begin
        function sample(seed)
            seed === nothing || Random.seed!(seed)
            to = KoptArray{Tuple{Float64,Float32,Float64,Int}}(undef, 2048)
            @kopt threads = 64 blocks = 32 draws(to)
            return Array(to)
        end
        values = sample(1)
        @test isdisjoint(first.(sample(nothing)), first.(values))
        @test sample(1) == values
        uniform, narrow, normal, dice = (getindex.(values, k) for k in 1:4)
        @test allunique(uniform) && all(0 .<= uniform .< 1) && all(0 .<= narrow .< 1)
        @test sum(uniform) / 2048 ≈ 0.5 atol = 0.03
        @test sum((uniform .- 0.5) .* (narrow .- 0.5)) / 2048 ≈ 0 atol = 0.01
        @test sum(abs2, normal) / 2048 ≈ 1 atol = 0.15
        @test sort(unique(dice)) == 1:6
        @test allunique(Array(Kopt.rand(Float64, 100)))
    end
end
