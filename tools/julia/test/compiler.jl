inlined_callee(x) = x + 1
@noinline called_callee(x) = 10x
const OFFSET = 100
redefined(a) = (a[1] = called_callee(inlined_callee(a[2])) + OFFSET; nothing)

overridden() = 1
Kopt.@device_override overridden() = 2

function test_cache()
    @testset "cache" begin
        a = KoptArray([0, 1]; device = :host)
        kernel = @kopt redefined(a)
        result() = (invokelatest(kernel, a); a[1])
        program() = invokelatest(Kopt.program_for, kernel.signature, kernel.device, kernel.options)
        first = program()
        @eval unrelated() = 1
        @test result() == 120 && program() === first
        @eval inlined_callee(x) = x + 2
        @test result() == 130
        @eval @noinline called_callee(x::Int) = 20x
        @test result() == 160
        @eval const OFFSET = 200
        @test result() == 260
        @eval redefined(a) = (a[1] = -1; nothing)
        @test result() == -1
        # This function still runs in the world in which it was called.
        kernel(a)
        @test a[1] == 120
        @test on_device(x -> x * overridden(), [1]) == [2]
        TABLE[2] = -1
        @test on_device(look_up, 1:2) == [10, -1]
        TABLE[2] = 20
        @test on_device(look_up, 1:2) == [10, 20]
    end
end

const TASKS = """
    using Kopt
    fill_with(a, ::Val{n}) where {n} = (a[threadIdx().x] = n + round(Int, sin(a[threadIdx().x])); nothing)
    tasks = map(1:8) do k
        Threads.@spawn begin
            a = Kopt.zeros(Int, 4)
            @kopt threads = 4 fill_with(a, Val(k % 4))
            GC.gc(false)
            Array(a) == fill(k % 4, 4)
        end
    end
    exit(!all(fetch, tasks))
    """

function test_tasks()
    @testset "tasks" begin
        @test success(pipeline(julia(`--threads=4 -e $TASKS`); stderr))
        # Each task's command follows that of the last, though none waits.
        a = Kopt.zeros(Int, 10_000; device = :host)
        foreach(_ -> wait(Threads.@spawn a .+= 1), 1:50)
        @test all(==(50), Array(a))
        @test length(Kopt.device(a).queues) < 10
        wait(Threads.@spawn @kopt past_the_end(view(a, 1:2)))
        @test_throws Kopt.KernelException Array(a)
    end
end

function test_reflection()
    @testset "reflection" begin
        a = KoptArray([1.0f0]; device = :host)
        launch() = @kopt map_kernel(abs2, a, a)
        both = sprint(io -> @device_code io = io (launch(); launch()))
        @test count("// ir code of map_kernel(", both) == 1 && contains(both, "arith.mulf") && contains(both, r"mul[sp]s")
        @test contains(sprint(io -> @device_code_typed io = io launch()), "mul_float")
        @test contains(sprint(io -> @device_code_llvm io = io optimize = false launch()), "@ijl_throw")
        @test contains(sprint(io -> @device_code_ir io = io optimize = false launch()), "gpu.thread_id")
        @test contains(sprint(io -> @device_code_native io = io target = "vulkan" launch()), "OpFMul")
        types = Tuple{typeof(abs2),Kopt.DeviceArray{Float32,1,1},Kopt.DeviceArray{Float32,1,1}}
        ptx = sprint(io -> Kopt.code_native(io, map_kernel, types; target = "cuda:sm_90"))
        @test contains(ptx, ".entry map_kernel") && contains(ptx, "st.global")
        Sys.which("ptxas") === nothing || @test success(`ptxas -arch=sm_90 -o /dev/null --input-as-string $ptx`)
        @test_throws Kopt.CompileError Kopt.code_ir(devnull, dispatches, Tuple{Kopt.DeviceArray{Int,1,1}})
    end
end

function test_library()
    @testset "library" begin
        @test withenv(Kopt.build, "KOPT_LIBRARY" => Kopt.library()) == Kopt.library()
        example = joinpath(pkgdir(Kopt), "..", "..", "examples", "julia", "jit.jl")
        @test readchomp(julia(`$example`)) == "prefix sums: Float32[1.0, 3.0, 6.0, 10.0, 15.0, 21.0, 28.0, 36.0]"
        @test_throws "does not exist" withenv(Kopt.find_library, "KOPT_LIBRARY" => tempname())
        @test Kopt.parse_json(raw"""{"a":[1,-2.5,true,null,{}],"é":"\\\n\u001b\u0022"}""") ==
              Dict("a" => [1, -2.5, true, nothing, Dict()], "é" => "\\\n\e\"")
    end
end
