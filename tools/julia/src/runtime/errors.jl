# The library's errors as Julia's exceptions.

const REFUSED = 1
const RAISED = 3
const UNAVAILABLE = 4

"A request that was refused (`status` 1), or a device that is missing, is full or lacks a feature (`status` 4)."
struct KoptError <: Exception
    status::Int
    message::String
end

"One reason why a kernel cannot be compiled, with the inlined calls that lead to it, innermost first."
struct Diagnostic
    code::String
    message::String
    help::String
    stack::Vector{StackFrame}
end

"A kernel that cannot be compiled. Each of its `diagnostics` has a `code`, a `message`, `help` and a `stack`."
struct CompileError <: Exception
    kernel::String
    diagnostics::Vector{Diagnostic}
end

"""
What a kernel threw, or a fault that `interp` found. `kind` is `:bounds` for a `BoundsError`, `:domain` for a
`DomainError` and so on, or `:fault`. `stack` has the inlined calls, innermost first.
"""
struct KernelException <: Exception
    kind::Symbol
    message::String
    stack::Vector{StackFrame}
end

Base.showerror(io::IO, error::KoptError) = print(io, "KoptError: ", error.message)

function Base.showerror(io::IO, error::CompileError)
    print(io, "CompileError: ", error.kernel, " cannot be a kernel")
    for (; message, help, stack) in error.diagnostics
        print(io, "\n\nCause: ", message)
        isempty(help) || print(io, "\nHelp: ", help)
        show_stack(io, stack)
    end
end

function Base.showerror(io::IO, error::KernelException)
    print(io, "KernelException: ", error.message)
    # The report of a fault has its stacks in place, since a race has two.
    error.kind === :fault || show_stack(io, error.stack)
end

function show_stack(io::IO, stack::Vector{StackFrame})
    for (depth, frame) in enumerate(stack)
        print(io, "\n  [", depth, "] ", frame.func, " @ ", frame.file, ":", frame.line)
    end
end

stack_of(frames::Vector) = StackFrame[StackFrame(Symbol(it["function"]), Symbol(it["file"]), Int(it["line"])) for it in frames]

"The first stack in the text of a fault."
function stack_of(report::AbstractString)
    lines = match(r"(\n  in .*)+", report)
    frames = eachmatch(r"\n  in (.*?) at (.*?):(\d+)(?::\d+)?$"m, lines === nothing ? "" : lines.match)
    return StackFrame[StackFrame(Symbol(it[1]), Symbol(it[2]), parse(Int, it[3])) for it in frames]
end

"`text` with the positions of work-items as `threadIdx()` and `blockIdx()` give them."
function count_from_one(text::AbstractString)
    return replace(text, r"work-item \[[\d, ]+\] of workgroup \[[\d, ]+\]" => function (place)
        ids = [parse(Int, it.match) + 1 for it in eachmatch(r"\d+", place)]
        return "thread ($(join(ids[1:3], ", "))) of block ($(join(ids[4:6], ", ")))"
    end)
end

function Diagnostic(message::Dict)
    text = join([message["message"]; [note["message"] for note in message["notes"]]], "\n  ")
    stack = stack_of(message["frames"])
    formats = any(frame -> frame.func === :host_string, stack)
    help = formats ? "format values only in exceptions, `@kprintln`, `@kprintf` and `@kshow`" : something(message["help"], "")
    return Diagnostic(something(message["code"], ""), text, help, stack)
end

"Frees `error`, and gives its exception. A refusal is one to compile `kernel`, unless that is `nothing`."
function take_exception(error::Handle, kernel::Union{Nothing,String} = nothing)::Exception
    status = @api kopt_error_status(error::Handle)::Cint
    text = unsafe_string(@api kopt_error_message(error::Handle)::Cstring)
    details = parse_json(unsafe_string(@api kopt_error_json(error::Handle)::Cstring))
    @api kopt_error_free(error::Handle)::Cvoid
    if status == RAISED
        report = count_from_one(join((it["message"] for it in details["errors"]), '\n'))
        site = details["exception"]
        site === nothing && return KernelException(:fault, report, stack_of(report))
        return KernelException(Symbol(site["kind"]), first(split(report, "\n  in ")), stack_of(site["frames"]))
    elseif status == REFUSED && kernel !== nothing
        return CompileError(kernel, map(Diagnostic, details["errors"]))
    end
    return KoptError(status, chomp(chopprefix(text, "error: ")))
end

check(error::Handle) = error == C_NULL ? nothing : throw(take_exception(error))
