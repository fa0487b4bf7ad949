function test_arrays()
    @testset "copies" begin
        host = reshape(collect(1:24), 2, 3, 4)
        a = KoptArray(host)
        @test a isa KoptArray{Int,3} && Array(a) == host
        @test Array(KoptArray{Float32}(1:3)) == Float32[1, 2, 3]
        @test Array{Float64}(a) == host
        @test Array(KoptArray(Int[])) == Int[]
        @test Array(KoptArray([(1, 0x2, 3.0f0)])) == [(1, 0x2, 3.0f0)]
        b = copy(a)
        b[2, 3, 4] = -1
        @test (a[end], b[end]) == (24, -1)
        @test Array(deepcopy(b)) == Array(b) && deepcopy(b).buffer !== b.buffer
        @test Array(copyto!(vec(b), 2, vec(b), 1, 23)) == [1; 1:23]
        @test Array(fill!(b, 7)) == fill(7, 2, 3, 4)
        @test Array(Kopt.zeros(2)) == [0, 0] && Array(Kopt.ones(Int8, (1, 3))) == [1 1 1]
        @test Array(KoptArray(a; device = :interp)) == host
        @test repr(KoptArray([1, 2])) == "[1, 2]"
        @test endswith(repr("text/plain", KoptArray([1, 2])), "\n 1\n 2")
        @test_throws BoundsError a[25]
        @test_throws BoundsError copyto!(a, 1:25)
        @test_throws BoundsError copyto!(zeros(Int, 3), a)
        @test_throws ArgumentError KoptArray(["text"])
        @test_throws ArgumentError KoptArray{Int}(undef, -1)
        @test_throws Kopt.KoptError KoptArray{Int}(undef, 1 << 50)
    end

    @testset "views" begin
        host = reshape(collect(1:20), 4, 5)
        a = KoptArray(host)
        @test view(a, :, 2:3) isa KoptMatrix{Int}
        for indices in ((:, 2), (2:3, 5:-2:1), ([4, 1], 2), (host .> 17,), (3, 1:0))
            @test Array(a[indices...]) == host[indices...]
        end
        for b in (a, host)
            view(b, :, 2) .= 0
            fill!(view(b, 1, :), -1)
            b[2:3, 4] = [8, 9]
        end
        @test Array(a) == host
        @test Array(reshape(a, 2, :)) == reshape(host, 2, :)
        @test Array(reinterpret(Int32, a)) == reinterpret(Int32, host)
        @test Array(a') == host' && Array(permutedims(a, (2, 1))) == host'
        @test_throws BoundsError view(a, [5], 1)
        @test_throws DimensionMismatch reshape(a, 3, 3)
    end

    @testset "operations" begin
        host = reshape(Float32.(1:300), 20, 15)
        a = KoptArray(host)
        @test Array(Int.(a .+ a[:, 1] .* 2)) == host .+ host[:, 1] .* 2
        @test Array(round.(Int16, a .^ 2 ./ 7)) == round.(Int16, host .^ 2 ./ 7)
        @test sum(a) == sum(host) && maximum(abs, a) == 300
        @test Array(sum(a; dims = 2)) == sum(host; dims = 2)
        @test any(>(299), a) && !all(>(1), a) && count(>(100), a) == 200
        @test sum(KoptArray(Int[])) == 0
        @test a' * a ≈ KoptArray(host' * host)
        v = KoptArray(collect(1:100))
        v .= view(v, 100:-1:1)
        @test v == collect(100:-1:1)
    end

    @testset "lifetimes" begin
        a = KoptArray(collect(1:1000))
        part = view(a, 11:12)
        a = nothing
        GC.gc(false)
        @test Array(part) == [11, 12]
        Kopt.synchronize()
        before = Kopt.memory().in_use
        Kopt.unsafe_free!(part)
        Kopt.unsafe_free!(part)
        @test Kopt.memory().in_use <= before - 8000
        @test_throws "has been freed" Array(part)
        @test_throws "has been freed" part .= 2 .* part
    end

    Kopt.device().kind === :host && @testset "garbage and shared memory" begin
        peak = maximum(_ -> (KoptArray{UInt8}(undef, 64 << 20); Kopt.memory().in_use), 1:40)
        @test peak <= 1 << 30
        host = [1, 2, 3]
        Kopt.@sync unsafe_wrap(KoptArray, host) .*= 2
        @test host == [2, 4, 6]
    end
end
