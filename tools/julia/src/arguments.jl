# What a kernel gets for each argument: the same value, with a `DeviceArray` in the place of each `KoptArray`.

"Collects the buffers that the arguments of a launch hold."
struct Converter
    buffers::Vector{Buffer}
end

Converter() = Converter(Buffer[])

"Where Adapt is loaded, its extension lets the rules that packages have for their types go first."
adapt_argument(_, x) = x

convert_argument(converter::Converter, x) = to_device(converter, adapt_argument(converter, x))

function to_device(converter::Converter, a::KoptArray{T,N}) where {T,N}
    push!(converter.buffers, a.buffer)
    return DeviceArray{T,N,GLOBAL}(reinterpret(LLVMPtr{T,GLOBAL}, a.buffer.address + a.offset), a.dims)
end

to_device(::Converter, ::Type{T}) where {T} = T
to_device(converter::Converter, x::Union{Tuple,NamedTuple}) = map(field -> to_device(converter, field), x)

@generated function to_device(converter::Converter, x::T) where {T}
    (isbitstype(T) || ismutabletype(T) || Compiler.datatype_min_ninitialized(T) < fieldcount(T)) && return :x
    return :(rebuild(x, ($((:(to_device(converter, getfield(x, $k))) for k in 1:fieldcount(T))...),)))
end

"`x` with other `fields`, if their types are parameters of its type, as in closures and wrappers of arrays."
@generated function rebuild(x::T, fields::Tuple) where {T}
    declared = Base.unwrap_unionall(T.name.wrapper)
    parameters = collect(Any, T.parameters)
    for (field, type) in zip(fieldtypes(declared), fields.parameters), (k, parameter) in enumerate(declared.parameters)
        field === parameter && (parameters[k] = type)
    end
    rebuilt = try
        T.name.wrapper{parameters...}
    catch
        return :x
    end
    return Tuple{fieldtypes(rebuilt)...} === fields ? Expr(:splatnew, rebuilt, :fields) : :x
end

# A broadcast holds its scalars in a `Ref`, and may hold types. Neither is a bits type.

struct Scalar{T} <: Ref{T}
    value::T
end

struct TypeScalar{T} <: Ref{DataType} end

Base.getindex(scalar::Scalar) = scalar.value
Base.getindex(::TypeScalar{T}) where {T} = T
(::TypeScalar{T})(args...) where {T} = T(args...)

function to_device(converter::Converter, bc::Broadcasted)
    argument(x) = to_device(converter, x)
    argument(x::Base.RefValue) = Scalar(to_device(converter, x[]))
    argument(::Union{Type{T},Base.RefValue{Type{T}}}) where {T} = TypeScalar{T}()
    return Broadcasted(bc.style, argument(bc.f), map(argument, bc.args), bc.axes)
end

"The innermost field of `T` that is of no bits type: its path from `place`, and its type."
function offending_field(place::String, @nospecialize(T))
    if isconcretetype(T) && !ismutabletype(T) && !(T <: KoptArray)
        for k in 1:fieldcount(T)
            name = fieldname(T, k)
            isbitstype(fieldtype(T, k)) || return offending_field(name isa Int ? "$place[$name]" : "$place.$name", fieldtype(T, k))
        end
    end
    return place, T
end

function check_argument_types(@nospecialize(signature::DataType))
    for (k, T) in enumerate(signature.parameters)
        (isbitstype(T) || Base.isType(T)) && continue
        path, F = offending_field("", T)
        argument = k == 1 ? "the function" : "argument $(k - 1)"
        if F === Core.Box
            refuse(signature, "boxed-variable",
                   "$argument captures the variable `$(last(split(path, '.')))`, which is assigned more than once and so lies in a box on the host",
                   "capture a new variable, as in `let x = x; ... end`")
        end
        help = F <: Array ? "copy it to the device with `KoptArray`" :
               F <: KoptArray ? "make the type of that field a parameter of its struct, so that it can become a `Kopt.DeviceArray`" :
               F <: Union{Symbol,Type} ? "wrap it in `Val`" : "pass an immutable value that holds only bits and `KoptArray`s"
        refuse(signature, "argument-type", "$(isempty(path) ? "" : "`$path` of ")$argument has the type `$F`, which is no bits type", help)
    end
end
