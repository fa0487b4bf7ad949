# Type inference with the overlays. This is the private interface of Julia 1.12's compiler.
#
# Results lie in Julia's own cache, under our name. So Julia ends their range of worlds when something that they rest on
# is redefined, and lets several threads infer at once.

const Compiler = Core.Compiler

struct Interpreter <: Compiler.AbstractInterpreter
    world::UInt
    method_table::Compiler.CachedMethodTable{Compiler.OverlayMethodTable}
    local_cache::Vector{Compiler.InferenceResult}
    "The optimized code of each result, where `Compiler.compile!` looks for it."
    codegen::IdDict{CodeInstance,Core.CodeInfo}
end

Interpreter(world::UInt) = Interpreter(world, Compiler.CachedMethodTable(Compiler.OverlayMethodTable(world, OVERLAYS)),
                                       Compiler.InferenceResult[], IdDict{CodeInstance,Core.CodeInfo}())

Compiler.cache_owner(::Interpreter) = :kopt
Compiler.codegen_cache(interpreter::Interpreter) = interpreter.codegen
Compiler.get_inference_cache(interpreter::Interpreter) = interpreter.local_cache
Compiler.get_inference_world(interpreter::Interpreter) = interpreter.world
Compiler.method_table(interpreter::Interpreter) = interpreter.method_table
Compiler.InferenceParams(::Interpreter) = Compiler.InferenceParams(; force_enable_inference = true)
# The host may call a method with widened types, which a device would have to dispatch on.
Compiler.OptimizationParams(::Interpreter) = Compiler.OptimizationParams(; compilesig_invokes = false)
# Each kernel's module needs the code of all its callees again.
Compiler.may_discard_trees(::Interpreter) = false
Compiler.may_compress(::Interpreter) = false

function Compiler.ci_has_source(interpreter::Interpreter, result::CodeInstance)
    code = Base.@atomic :monotonic result.inferred
    code isa Core.CodeInfo && (interpreter.codegen[result] = code)
    return Compiler.use_const_api(result) || haskey(interpreter.codegen, result)
end

# A constant string counts as mutable, and so as not worth propagating. But a print needs its text.
function Compiler.const_prop_argument_heuristic(interpreter::Interpreter, call::Compiler.ArgInfo, state::Compiler.AbsIntState)
    any(type -> type isa Core.Const && type.val isa String, call.argtypes) && return true
    return @invoke Compiler.const_prop_argument_heuristic(interpreter::Compiler.AbstractInterpreter, call, state::Compiler.AbsIntState)
end

"The world in which the compiler's own code runs, so that loading other packages does not make Julia compile it again."
const COMPILER_WORLD = Ref(typemax(UInt))

"The specialization that a kernel calls for `signature` in `world`, or `nothing`."
function method_instance(@nospecialize(signature::Type), world::UInt)
    match, _ = Compiler.findsup(signature, Compiler.OverlayMethodTable(world, OVERLAYS))
    return match === nothing ? nothing : Compiler.specialize_method(match)::MethodInstance
end

"A function with all that it calls."
struct Inferred
    entry::CodeInstance
    "Each `CodeInstance` and then its `CodeInfo`, as the code generator takes them."
    code::Vector{Any}
end

instances(inferred::Inferred) = (Compiler.get_ci_mi(result::CodeInstance) for result in inferred.code[1:2:end])

infer(instance::MethodInstance, world::UInt) = Base.invoke_in_world(COMPILER_WORLD[], infer, instance, Interpreter(world))::Inferred

function infer(instance::MethodInstance, interpreter::Interpreter)
    queue = Compiler.CompilationQueue(; interp = interpreter)
    push!(queue, instance)
    code = Compiler.compile!(Any[], queue)
    return Inferred(code[1], code)
end
