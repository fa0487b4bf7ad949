# From the signature of a kernel to a request that the library can compile.

const COMPILER = OncePerProcess{Handle}() do
    @api kopt_compiler_new(C_NULL::Ptr{Cchar}, C_NULL::Ptr{Cchar})::Handle
end

"A kernel as Julia has compiled it, which is the same for all devices."
struct Job
    "The call as users know it, for messages."
    title::String
    instance::MethodInstance
    inferred::Inferred
    "Whether the entry takes a seed before the kernel's function and arguments."
    is_seeded::Bool
    name::String
    "The module as Julia has emitted it, with the host's addresses for its constant objects."
    text::String
    "The options that are kopt's."
    options::NamedTuple
end

without(@nospecialize(options::NamedTuple), name::Symbol) = haskey(options, name) ? Base.structdiff(options, NamedTuple{(name,)}) : options

function title_of(@nospecialize(signature::DataType))
    return sprint(io -> Base.show_tuple_as_call(IOContext(io, :compact => true), :kernel, signature))
end

function refuse(@nospecialize(signature::DataType), code::String, message::String, help::String, stack = StackFrame[])
    throw(CompileError(title_of(signature), [Diagnostic(code, message, help, stack)]))
end

"The inlined calls at statement number `position` of `code`, innermost first."
function stack_at(instance::MethodInstance, code::Core.CodeInfo, position::Int)
    scopes = Compiler.IRShow.buildLineInfoNode(code.debuginfo, instance, position)
    return StackFrame[StackFrame(Compiler.IRShow.normalize_method_name(it.method), it.file, it.line) for it in reverse(scopes)]
end

function check_arrays_are_passed(@nospecialize(signature::DataType), inferred::Inferred)
    for (result, code) in Iterators.partition(inferred.code, 2), (position, statement) in enumerate(code.code)
        callee = Meta.isexpr(statement, :invoke, 3) ? statement.args[1] : nothing
        callee isa CodeInstance && Compiler.get_ci_mi(callee).specTypes <: Tuple{typeof(unconverted_array),Any} || continue
        array = statement.args[3]
        name = array isa GlobalRef ? "the global variable `$(array.mod).$(array.name)`" : "a global variable"
        refuse(signature, "global-variable", "$name holds a `KoptArray`, which a kernel can reach only through an argument",
               "pass the array to the kernel, or capture a local variable", stack_at(Compiler.get_ci_mi(result), code, position))
    end
end

"A name for `method` that every target takes."
function symbol_for(method::Method)
    name = strip(replace(String(method.name), r"[^A-Za-z0-9]+" => "_"), '_')
    return isempty(name) || isdigit(first(name)) ? "anonymous" * name : String(name)
end

function Job(@nospecialize(signature::DataType), @nospecialize(options::NamedTuple), world::UInt; is_kernel::Bool = true)
    instance = method_instance(signature, world)
    if instance === nothing
        refuse(signature, "no-method", "no one method matches these types of arguments",
               "in a kernel, a `KoptArray` is a `Kopt.DeviceArray`; `AbstractArray` fits both")
    end
    method = instance.def::Method
    inferred = infer(instance, world)
    check_arrays_are_passed(signature, inferred)
    returned = inferred.entry.rettype
    # Code of unknown type has a cause of its own, which the library names.
    if is_kernel && !(returned <: Nothing) && returned !== Any
        refuse(signature, "kernel-result", "it returns a value of type `$returned`",
               "end it with `return`, and write results into an array", [StackFrame(method.name, method.file, method.line)])
    end
    is_seeded = is_kernel && any(needs_seed, instances(inferred))
    if is_seeded
        inferred = infer(method_instance(Tuple{typeof(seeded),UInt64,signature.parameters...}, world), world)
    end
    foreach(note_record_type, instances(inferred))
    threads = haskey(options, :required_threads) ? extent(options.required_threads, "required_threads") : nothing
    text, name = emit_llvm(inferred, symbol_for(method), threads)
    return Job(title_of(signature), instance, inferred, is_seeded, name, text, without(options, :required_threads))
end

"""
Calls `f` with a request for `job`, and the snapshot of the constant objects in it. `options` are those of
`kopt_request_set`, with `_` for `-`.
"""
function with_request(f, job::Job, @nospecialize(options::NamedTuple) = job.options)
    text, snapshot = GC.@preserve job Objects.hand_over(job.text)
    request = @api kopt_request_new()::Handle
    try
        @api kopt_request_add_input(request::Handle, "$(job.name).ll"::Cstring, text::Ptr{UInt8}, sizeof(text)::Csize_t)::Cvoid
        @api kopt_request_set(request::Handle, "kernel"::Cstring, job.name::Cstring)::Cvoid
        for (name, value) in pairs(options)
            @api kopt_request_set(request::Handle, replace(String(name), '_' => '-')::Cstring, string(value)::Cstring)::Cvoid
        end
        return f(request, snapshot)
    finally
        @api kopt_request_free(request::Handle)::Cvoid
    end
end
