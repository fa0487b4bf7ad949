# The methods that kernels call in place of the host's.

@MethodTable OVERLAYS

"""
    Kopt.@device_override f(x) = ...

Define a method that only kernels see. There it comes before all ordinary methods that match.
"""
macro device_override(definition)
    return esc(:(Base.Experimental.@overlay $(GlobalRef(Kopt, :OVERLAYS)) $definition))
end

# Kernels format values for the messages of exceptions, which a device does not build. Base's code for that is megabytes.
# So it is one call of the host, which is refused if its result is needed, and which constants are still folded through.
@inline host_string() = ccall(:jl_print_to_string, Ref{String}, ())

@consistent_overlay OVERLAYS @inline Base.print_to_string(_...) = host_string()
@consistent_overlay OVERLAYS @inline Base.sprint(_...) = host_string()
@consistent_overlay OVERLAYS @inline Base.repr(_...) = host_string()
@consistent_overlay OVERLAYS @inline Base.string(::Base.IEEEFloat) = host_string()
@consistent_overlay OVERLAYS @inline Core.kwcall(::NamedTuple, ::Union{typeof(sprint),typeof(repr)}, _...) = host_string()

# Base's has paths that can throw and never do, which would keep the work-items of a loop over `a:step:b` apart.
@device_override @inline function Base.steprange_last(start::T, step::T, stop::T) where {T<:Union{Int32,Int64}}
    step == 0 && throw(ArgumentError("step cannot be zero"))
    stop == start && return stop
    (step > 0) == (stop > start) || return Base.steprange_last_empty(start, step, stop)
    excess = Core.Intrinsics.urem_int(flipsign(stop - start, step), abs(step))
    return stop - flipsign(excess, step)
end

# Base's recurses, which needs a stack that most kernels can do without.
@device_override function Base.mapreduce_impl(f, op, a::Base.AbstractArrayOrBroadcasted, first::Integer, last::Integer, ::Int)
    total = Base.mapreduce_first(f, op, @inbounds a[first])
    for i in first+1:last
        total = op(total, f(@inbounds a[i]))
    end
    return total
end
