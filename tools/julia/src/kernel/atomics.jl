# Atomic updates, with the scope of the device. Each acquires and releases.

replace_with(_, new) = new

"LLVM's name for an atomic `op` on a `T`, if it has one with Julia's meaning."
function atomic_instruction(op, T::Type)
    T <: Union{Float32,Float64} && return op === (+) ? "fadd" : op === (-) ? "fsub" : nothing
    T <: Base.BitInteger || return nothing
    prefix = T <: Unsigned ? "u" : ""
    names = IdDict{Any,String}((+) => "add", (-) => "sub", (&) => "and", (|) => "or", xor => "xor", min => prefix * "min",
                               max => prefix * "max", replace_with => "xchg")
    return get(names, op, nothing)
end

"""
    Kopt.atomic_cas!(pointer, expected, new) -> old

Store `new` if the memory holds the bits of `expected`, and give what it held.
"""
@generated function atomic_cas!(p::Ptr{T}, expected, new) where {T}
    U = bits_type(T)
    type = "i$(8sizeof(T))"
    ir = """
        %result = cmpxchg ptr %0, $type %1, $type %2 syncscope("device") acq_rel acquire
        %old = extractvalue { $type, i1 } %result, 0
        ret $type %old"""
    return quote
        @inline
        Core.bitcast(T, llvmcall($ir, $U, Tuple{Ptr{T},$U,$U}, p, bits_of(convert(T, expected)), bits_of(convert(T, new))))
    end
end

"Replaces what `p` points to with `op` of it and `value`, and gives the old contents."
@generated function atomic_update!(p::Ptr{T}, op, value) where {T}
    instruction = value === T && Base.issingletontype(op) ? atomic_instruction(op.instance, T) : nothing
    instruction === nothing && return :(@inline; update_by_cas!(p, op, value))
    type = T === Float32 ? "float" : T === Float64 ? "double" : "i$(8sizeof(T))"
    ir = "%old = atomicrmw $instruction ptr %0, $type %1 syncscope(\"device\") acq_rel\nret $type %old"
    return :(@inline; llvmcall($ir, T, Tuple{Ptr{T},T}, p, value))
end

@inline function update_by_cas!(p::Ptr, op, value)
    old = unsafe_load(p, :monotonic)
    while true
        seen = atomic_cas!(p, old, op(old, value))
        seen === old && return old
        old = seen
    end
end

for (name, op) in (:add => +, :sub => -, :and => &, :or => |, :xor => xor, :min => min, :max => max, :xchg => replace_with)
    f = Symbol(:atomic_, name, :!)
    @eval @inline $f(p::Ptr{T}, value) where {T} = atomic_update!(p, $op, convert(T, value))
    @eval @doc $("    Kopt.$f(pointer, value) -> old\n\nAn atomic `$name`, which gives what the memory held.") $f
end

@propagate_inbounds function atomic_update!(a::AbstractArray{T}, indices::Tuple, op, value) where {T}
    @boundscheck checkbounds(a, indices...)
    # An integer wraps or is rounded alike before and after these, and the device has instructions for them.
    is_exact = value isa Integer && op isa Union{typeof(+),typeof(-)}
    return atomic_update!(pointer(a, @inbounds LinearIndices(a)[indices...]), op, is_exact ? convert(T, value) : value)
end

"""
    Kopt.@atomic a[i...] += value
    Kopt.@atomic a[i...] = op(a[i...], value)
    Kopt.@atomic a[i...] = value

Update an element of a primitive type atomically, with any operator or function. Gives the old element.
"""
macro atomic(update)
    is_update = update isa Expr && endswith(String(update.head), '=') && Meta.isexpr(update.args[1], :ref)
    is_update || throw(ArgumentError("`Kopt.@atomic` takes an assignment to an element, such as `a[i] += 1`"))
    element, value = update.args
    mentions(expression) = expression == element || expression isa Expr && any(mentions, expression.args)
    op = if update.head !== :(=)
        Symbol(chop(String(update.head)))
    elseif Meta.isexpr(value, :call, 3) && value.args[2] == element
        f, _, value = value.args
        f
    else
        replace_with
    end
    mentions(value) && throw(ArgumentError("`Kopt.@atomic` can read `$element` only as in `$element = op($element, value)`"))
    array, indices... = element.args
    return :(atomic_update!($(esc(array)), ($(map(esc, indices)...),), $(esc(op)), $(esc(value))))
end
