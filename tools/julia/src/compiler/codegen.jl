# From inferred code to the text of an unoptimized LLVM module, with Julia's code generator and its own libLLVM.

const TRIPLE = "nvptx64-nvidia-cuda"
const DATA_LAYOUT = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64-ni:10:11:12:13"

julias_llvm() = String(Base.libllvm_path())

macro llvm(call)
    name = call.args[1].args[1]
    call.args[1].args[1] = :(julias_llvm().$name)
    return esc(:(@ccall $call))
end

"Calls `f` with an empty `ThreadSafeModule` in a context of its own."
function with_new_module(f)
    safe_context = @llvm LLVMOrcCreateNewThreadSafeContext()::Handle
    context = @llvm LLVMOrcThreadSafeContextGetContext(safe_context::Handle)::Handle
    mod = @llvm LLVMModuleCreateWithNameInContext("kernel"::Cstring, context::Handle)::Handle
    @llvm LLVMSetTarget(mod::Handle, TRIPLE::Cstring)::Cvoid
    @llvm LLVMSetDataLayout(mod::Handle, DATA_LAYOUT::Cstring)::Cvoid
    i32 = @llvm LLVMInt32TypeInContext(context::Handle)::Handle
    warn_on_mismatch = 1
    for (flag, number) in ("Dwarf Version" => 4, "Debug Info Version" => 3)
        value = @llvm LLVMConstInt(i32::Handle, number::UInt64, false::Cint)::Handle
        node = @llvm LLVMValueAsMetadata(value::Handle)::Handle
        @llvm LLVMAddModuleFlag(mod::Handle, warn_on_mismatch::Cint, flag::Cstring, sizeof(flag)::Csize_t, node::Handle)::Cvoid
    end
    safe_module = @llvm LLVMOrcCreateNewThreadSafeModule(mod::Handle, safe_context::Handle)::Handle
    try
        return f(safe_module)
    finally
        @llvm LLVMOrcDisposeThreadSafeModule(safe_module::Handle)::Cvoid
        @llvm LLVMOrcDisposeThreadSafeContext(safe_context::Handle)::Cvoid
    end
end

name_of(value::Handle) = unsafe_string(@llvm LLVMGetValueName(value::Handle)::Cstring)

"Deletes the functions through which the host would call with boxed arguments."
function delete_wrappers(mod::Handle)
    next = @llvm LLVMGetFirstFunction(mod::Handle)::Handle
    while (f = next) != C_NULL
        next = @llvm LLVMGetNextFunction(f::Handle)::Handle
        is_unused = C_NULL == @llvm LLVMGetFirstUse(f::Handle)::Handle
        is_unused && startswith(name_of(f), "jfptr_") && @llvm LLVMDeleteFunction(f::Handle)::Cvoid
    end
end

const FUNCTION_ATTRIBUTES = typemax(Cuint)

"The function for `result` that takes unboxed arguments, or `nothing`."
function function_of(native::Handle, result::CodeInstance)
    wrapper = Ref{Int32}(0)
    body = Ref{Int32}(0)
    @ccall jl_get_function_id(native::Handle, result::Any, wrapper::Ref{Int32}, body::Ref{Int32})::Cvoid
    return body[] > 0 ? @ccall(jl_get_llvm_function(native::Handle, (body[] - 1)::UInt32)::Handle) : nothing
end

"""
Base marks rare paths `@noinline` to keep the host's code small, as in making a `StepRange`. A call would hide from kopt
that they cannot throw, and that all work-items get the same result.
"""
function allow_inlining_base(native::Handle, inferred::Inferred)
    noinline = @llvm LLVMGetEnumAttributeKindForName("noinline"::Cstring, sizeof("noinline")::Csize_t)::Cuint
    for result::CodeInstance in inferred.code[1:2:end]
        f = function_of(native, result)
        if f !== nothing && Base.moduleroot(Compiler.get_ci_mi(result).def.module) in (Base, Core)
            @llvm LLVMRemoveEnumAttributeAtIndex(f::Handle, FUNCTION_ATTRIBUTES::Cuint, noinline::Cuint)::Cvoid
        end
    end
end

"""
The text of the module of `inferred`, and the name of its entry: `name`, unless that is taken. Unless `threads` is
`nothing`, it is the only size of block that the entry takes.
"""
function emit_llvm(inferred::Inferred, name::String, threads::Union{Nothing,NTuple{3,UInt32}})
    line_tables = Cint(2)
    params = Base.CodegenParams(; track_allocations = false, code_coverage = false, prefer_specsig = true,
                                gnu_pubnames = false, safepoint_on_entry = false, gcstack_arg = false,
                                force_emit_all = true, debug_info_kind = line_tables, debug_info_level = Cint(1))
    return with_new_module() do safe_module
        native = @ccall jl_emit_native(inferred.code::Any, safe_module::Handle, params::Ref{Base.CodegenParams}, false::Cint)::Handle
        try
            entry = @something function_of(native, inferred.entry) error("Julia has generated no code for `$name`")
            if threads !== nothing
                @llvm LLVMAddTargetDependentFunctionAttr(entry::Handle, "nvvm.reqntid"::Cstring, join(threads, ',')::Cstring)::Cvoid
            end
            allow_inlining_base(native, inferred)
            @llvm LLVMSetValueName(entry::Handle, name::Cstring)::Cvoid
            mod = @llvm LLVMGetGlobalParent(entry::Handle)::Handle
            delete_wrappers(mod)
            message = @llvm LLVMPrintModuleToString(mod::Handle)::Cstring
            text = unsafe_string(message)
            @llvm LLVMDisposeMessage(message::Cstring)::Cvoid
            return text, name_of(entry)
        finally
            # Julia has no function that frees `native`. The module, which is nearly all of it, is its first member.
            moved = @ccall jl_get_llvm_module(native::Handle)::Handle
            moved == native && @llvm LLVMOrcDisposeThreadSafeModule(moved::Handle)::Cvoid
        end
    end
end
