# Looking at a kernel's code. `types` are those that the kernel sees, as in `Tuple{Kopt.DeviceArray{Float32,1,1},Int}`.

"What is told of each kernel that is launched or compiled."
const OBSERVER = ScopedValue{Union{Nothing,Function}}(nothing)

signature_of(@nospecialize(f), @nospecialize(types)) = Base.signature_type(f, types)::DataType

"The text of `kind`, as `kopt_emit` names it, for `device` unless that is `nothing`."
function emit(job::Job, kind::String, device::Union{Nothing,Device}, @nospecialize(options::NamedTuple); passes::String = "")
    result = with_request(job, options) do request, _
        device === nothing || @checked kopt_request_set_device(request::Handle, device.handle::Handle)
        @api kopt_request_add_passes(request::Handle, passes::Cstring)::Cvoid
        @api kopt_emit(COMPILER()::Handle, request::Handle, kind::Cstring)::Handle
    end
    try
        if 0 != @api kopt_result_status(result::Handle)::Cint
            messages = parse_json(unsafe_string(@api kopt_result_messages_json(result::Handle)::Cstring))
            throw(CompileError(job.title, [Diagnostic(it) for it in messages if it["severity"] == "error"]))
        end
        return unsafe_string(@api kopt_result_data(result::Handle)::Cstring)
    finally
        @api kopt_result_free(result::Handle)::Cvoid
    end
end

"The text of `job` at a `stage`. The option `target`, such as `\"cuda:sm_90\"`, stands for a device that need not be here."
function code_at(stage::Symbol, job::Job, choice::Union{Nothing,Device,Symbol}, optimize::Bool)
    (; options) = job
    stage === :typed && return sprint(show, job.inferred.code[2] => job.inferred.entry.rettype) * "\n"
    stage === :llvm && !optimize && return job.text
    raised() = emit(job, "mlir", nothing, without(options, :target); passes = "raise")
    stage === :ir && !optimize && return raised()
    chosen = haskey(options, :target) ? nothing : choice === nothing ? device() : device(choice)
    kind = chosen === nothing ? Symbol(first(split(string(options.target), ':'))) : chosen.kind
    stage === :llvm && kind in (:interp, :opencl, :vulkan) && return job.text
    kind === :interp && return raised()
    return emit(job, stage === :ir ? "mlir" : stage === :llvm ? "llvm" : "asm", chosen, options)
end

const STAGES = (
    typed = "Julia's inferred and optimized code",
    llvm = "the LLVM module: Julia's own with `optimize = false` or for a device that does not use LLVM, and else kopt's",
    ir = "kopt's IR: the last before emission, or with `optimize = false` or on `interp` the first after raising",
    native = "the final code: PTX, SPIR-V or assembly, and on `interp` the IR that it runs",
)

for (stage, what) in pairs(STAGES)
    f = Symbol(:code_, stage)
    m = Symbol(:device_code_, stage)
    @eval begin
        function $f(io::IO, @nospecialize(f), @nospecialize(types); device = nothing, optimize::Bool = true, kernel::Bool = true, options...)
            job = Job(signature_of(f, types), NamedTuple(options), Base.tls_world_age(); is_kernel = kernel)
            print(io, code_at($(QuoteNode(stage)), job, device, optimize && kernel))
        end
        $f(@nospecialize(f), @nospecialize(types); options...) = $f(stdout, f, types; options...)

        macro $m(arguments...)
            return observation(($(QuoteNode(stage)),), arguments)
        end

        @doc $("    Kopt.$f([io], f, types; device, target, optimize = true, options...)\n\nPrint $what.") $f
        @doc $("    @$m [io=stdout] [target=...] [optimize=true] expression\n\nFor each kernel that `expression` uses, print $what.") $(Symbol('@', m))
    end
end

"""
    @device_code [io=stdout] [target=...] [optimize=true] expression

For each kernel that `expression` launches or compiles, print kopt's IR and the final code.
"""
macro device_code(arguments...)
    return observation((:ir, :native), arguments)
end

function observation(stages::Tuple, arguments::Tuple)
    isempty(arguments) && throw(ArgumentError("the macro takes an expression that launches kernels"))
    return :(observe(() -> $(esc(last(arguments))), $stages; $(keywords(Base.front(arguments))...)))
end

function observe(@nospecialize(f), stages::Tuple; io::IO = stdout, optimize::Bool = true, overrides...)
    seen = Base.Lockable(Set{Any}())
    function observer(signature, device, options)
        @lock seen begin
            (signature, device, options) in seen[] && return
            push!(seen[], (signature, device, options))
            job = Job(signature, merge(options, overrides), Base.tls_world_age())
            for stage in stages
                println(io, "// ", stage, " code of ", job.title)
                print(io, code_at(stage, job, device, optimize))
            end
        end
    end
    return with(f, OBSERVER => observer)
end
