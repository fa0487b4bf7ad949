@inline element(a, i) = a[i] # reads
past_the_end(a) = (a[1] = element(a, global_index() + 2); nothing) # calls

function test_exceptions()
    @testset "exceptions" begin
        error = thrown(() -> @kopt past_the_end(KoptArray([1, 2])))
        @test error isa Kopt.KernelException && error.kind === :bounds
        @test has_line(error.stack, @__FILE__, "reads") && has_line(error.stack, @__FILE__, "calls")
        @test contains(sprint(showerror, error), r"BoundsError.*thread \(1, 1, 1\) of block \(1, 1, 1\).*element @"s)
        @test thrown(() -> on_device(sqrt, [1.0, -1.0])).kind === :domain
        @test thrown(() -> on_device(Int8, [1, 300])).kind === :inexact
        @test thrown(() -> on_device(x -> x > 0 ? x : throw(ArgumentError("$x and $(x / 2)")), [1, 0])).kind === :argument
        @test on_device(sqrt, [4.0]) == [2]
    end
end

untyped_global = 2
typed_global::Int = 2
const DEVICE_GLOBAL = KoptArray([1]; device = :host)

reads_untyped(a) = (a[1] = a[1] * untyped_global + untyped_global; a[2] = sin(untyped_global); nothing) # untyped
reads_typed(a) = (a[1] = typed_global; a[2] = typed_global; nothing)
reads_missing(a) = (a[1] = no_such_name + 1; nothing)
reads_device_global(a) = (a[1] = DEVICE_GLOBAL[1]; nothing)
dispatches(a) = (a[1] = Base.inferencebarrier(a[2]) + 1; nothing) # dispatches
returns_value(a) = a[1]
prints_text(a) = print("first: $(a[1])") # prints
takes_int(::Int) = nothing

struct Rigid
    array::KoptVector{Int}
end

function test_refusals()
    a = KoptArray([1, 2]; device = :host)
    function cause(f, args...; options...)
        error = thrown(() -> Kopt.launch(f, args...; options...))
        @test error isa Kopt.CompileError
        return only(error.diagnostics)
    end
    @testset "refusals" begin
        @test contains(cause(reads_untyped, a).message, "untyped_global")
        @test has_line(cause(reads_untyped, a).stack, @__FILE__, "untyped")
        @test contains(cause(reads_typed, a).message, "typed_global")
        @test contains(cause(reads_missing, a).message, "no_such_name")
        @test contains(cause(reads_device_global, a).message, "DEVICE_GLOBAL")
        @test cause(dispatches, a).code == "dynamic-dispatch"
        @test has_line(cause(dispatches, a).stack, @__FILE__, "dispatches")
        @test cause(returns_value, a).code == "kernel-result"
        @test contains(cause(prints_text, a).help, "@kprintln") && has_line(cause(prints_text, a).stack, @__FILE__, "prints")
        @test cause(takes_int, 1.0).code == "no-method"
        @test contains(cause(returns_value, [1]).help, "KoptArray")
        @test contains(cause(returns_value, (; rigid = Rigid(a))).message, "`.rigid.array` of argument 1")
        boxed = 1
        boxed += 1
        @test contains(cause(() -> (a[1] = boxed; nothing)).message, "`boxed`")
        @test contains(cause(takes_int, 1; no_such_option = 1).message, "no-such-option")
        @test_throws "two devices" @kopt map_kernel(identity, a, KoptArray([1]; device = :interp))
        @test_throws ArgumentError @macroexpand @kopt threads = 1
        @test_throws ArgumentError @macroexpand @kopt f(a; b = 1)
        @test_throws ArgumentError @macroexpand Kopt.@atomic a[1] = 1 + a[1]
        @test_throws ArgumentError Kopt.Device(:abacus)
        @test !Kopt.functional(:host, 2)
    end
end

function races(a)
    i = threadIdx().x
    x = a[length(a) + 1 - i] # loads
    a[i] = x # stores
    return
end

strays(a) = (@inbounds a[global_index() + 1] = 1; nothing) # strays

function test_sanitizer()
    @testset "sanitizer" begin
        race = thrown(() -> @kopt threads = 2 races(KoptArray([1, 2])))
        @test race.kind === :fault && contains(race.message, "data race")
        @test has_line(race.stack, @__FILE__, "loads") || has_line(race.stack, @__FILE__, "stores")
        stray = thrown(() -> @kopt threads = 2 strays(KoptArray([1, 2])))
        @test contains(stray.message, "out-of-bounds") && contains(stray.message, "thread (2, 1, 1)")
        @test has_line(stray.stack, @__FILE__, "strays")
    end
end
