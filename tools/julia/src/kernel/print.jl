# Printing. A kernel sends a record: a number for the type of what it prints, and the bits of each field. The host makes
# the values again and prints them itself, so any bits type looks as it does in Julia.

"A constant text, which takes no room in a record."
struct Literal{text} end

struct Formatted{format,T<:Tuple}
    values::T
end

Formatted(::Literal{format}, values::T) where {format,T} = Formatted{format,T}(values)

Base.print(io::IO, ::Literal{text}) where {text} = print(io, text)

function Base.print(io::IO, item::Formatted{format}) where {format}
    values = map(value -> value isa Literal ? string(value) : value, item.values)
    Printf.format(io, Printf.Format(String(format)), values...)
end

"The types of the records that compiled kernels may send."
const RECORD_TYPES = Base.Lockable(Dict{UInt64,DataType}())

"A number for `T` that is the same in every process, since inferred code outlasts one. `objectid` alone has only 32 bits."
record_id(T::DataType) = foldl((id, part) -> hash(record_id(part), id), (T.parameters..., layout_types(T)...); init = objectid(T))
record_id(parameter) = objectid(parameter)
layout_types(T::DataType) = isbitstype(T) && !(T <: Tuple) && isempty(T.parameters) ? fieldtypes(T) : ()

"Expressions for the 64-bit words of the `value` of type `T`, without its padding."
function record_words(value, T::DataType)
    isprimitivetype(T) && return Any[:((bits_of($value) >> $shift) % UInt64) for shift in 0:64:8sizeof(T)-1]
    return Any[word for k in 1:fieldcount(T) for word in record_words(:(getfield($value, $k)), fieldtype(T, k))]
end

"Takes a value of type `T` off the front of `words`."
function take_value!(words::Vector{UInt64}, @nospecialize(T::DataType))
    if isprimitivetype(T)
        bits = splice!(words, 1:cld(sizeof(T), 8))
        return ccall(:jl_new_bits, Any, (Any, Ptr{UInt64}), T, bits)
    end
    fields = Any[take_value!(words, F) for F in fieldtypes(T)]
    return ccall(:jl_new_structv, Any, (Any, Ptr{Any}, UInt32), T, fields, length(fields))
end

# It stays a function of its own, by which the compiler learns the type.
@generated function send_record(items::Tuple)
    isbitstype(items) || return :(throw(ArgumentError("a kernel prints only constant strings and values of bits types")))
    words = record_words(:items, items)
    format = "\\1E" * string(record_id(items); base = 16) * " %llx"^length(words) * "\\1F\\00"
    ir = """
        @format = private constant [$(length(format) - 6) x i8] c"$format"
        declare i32 @vprintf(ptr, ptr)
        define void @entry($(join(("i64 %word$k" for k in eachindex(words)), ", "))) alwaysinline {
          %words = alloca [$(length(words) + 1) x i64]
          $(join("%place$k = getelementptr i64, ptr %words, i64 $(k - 1)\nstore i64 %word$k, ptr %place$k\n" for k in eachindex(words)))
          call i32 @vprintf(ptr @format, ptr %words)
          ret void
        }"""
    return :(@noinline; llvmcall(($ir, "entry"), Cvoid, NTuple{$(length(words)),UInt64}, $(words...)))
end

function note_record_type(instance::MethodInstance)
    if instance.specTypes isa DataType && instance.specTypes <: Tuple{typeof(send_record),Tuple}
        T = instance.specTypes.parameters[2]
        isbitstype(T) && @lock RECORD_TYPES RECORD_TYPES[][record_id(T)] = T
    end
end

"Prints the `output` of a queue. What is no record comes from a kernel's own call of `vprintf`."
function print_records(io::IO, output::String)
    text = IOBuffer()
    done = 0
    for record in eachmatch(r"\x1e([0-9a-f ]+)\x1f", output)
        write(text, view(codeunits(output), done+1:record.offset-1))
        done = record.offset + ncodeunits(record.match) - 1
        words = [parse(UInt64, word; base = 16) for word in eachsplit(record[1])]
        T = @lock RECORD_TYPES RECORD_TYPES[][popfirst!(words)]
        foreach(item -> invokelatest(print, text, item), take_value!(words, T))
    end
    write(text, view(codeunits(output), done+1:ncodeunits(output)))
    write(io, take!(text))
    return
end

"`values`, with a `Literal` for each string and symbol. Constant propagation finds their texts."
Base.@constprop :aggressive @inline printable(value, rest...) = (literal(value), printable(rest...)...)
printable() = ()

literal(value) = value
Base.@constprop :aggressive @inline literal(text::Union{String,Symbol}) = Literal{Symbol(text)}()

const Printable = Union{Number,Char,String,Symbol,Nothing,Enum,Tuple,NamedTuple,CartesianIndex,AbstractArray}

Base.@constprop :aggressive @device_override @inline Base.print(x::Printable, xs...) = send_record(printable(x, xs...))
Base.@constprop :aggressive @device_override @inline Base.println(x::Printable, xs...) = send_record(printable(x, xs..., '\n'))
@device_override Base.println() = send_record(('\n',))

"The expression of a tuple of what `arguments` print, with interpolated strings taken apart."
function printed(arguments)
    parts(argument) = Meta.isexpr(argument, :string) ? mapreduce(parts, vcat, argument.args) : Any[argument]
    item(part) = part isa String ? Literal{Symbol(part)}() : esc(part)
    return :(printable($((item(part) for argument in arguments for part in parts(argument))...)))
end

"""
    @kprint(values...)

`print` in a kernel, where strings may also be interpolated. The text appears at the next synchronization.
"""
macro kprint(arguments...)
    return :(send_record($(printed(arguments))))
end

"""
    @kprintln(values...)

[`@kprint`](@ref), and a new line.
"""
macro kprintln(arguments...)
    return :(send_record($(printed((arguments..., "\n")))))
end

"""
    @kprintf(format, values...)

`Printf.@printf` in a kernel.
"""
macro kprintf(format::String, arguments...)
    wanted = Printf.Format(format).numarguments
    wanted == length(arguments) || throw(ArgumentError("the format takes $wanted values, but $(length(arguments)) are given"))
    return :(send_record((Formatted($(Literal{Symbol(format)}()), printable($(map(esc, arguments)...))),)))
end

"""
    @kshow expression

`@show` in a kernel.
"""
macro kshow(expression)
    return :(let value = $(esc(expression))
        send_record(($(Literal{Symbol(expression, " = ")}()), value, '\n'))
        value
    end)
end
