"""
Hands kopt the objects that a module's constants point at, in the form that docs/julia-input.md describes.

Each object becomes an *image*: a constant global with its address on the host, its type and its contents.
"""
module Objects

"The bytes of an image before its object: the address and the type."
const HEADER = 16
"The types with a tag below this have it in place of their address, and are listed in `jl_small_typeof`."
const SMALL_TAGS = 1024
"Objects past this many bytes stay on the host."
const MOST_BYTES = 256 << 20
"What the runtime makes or gives although no constant mentions it."
const IMPLIED = (nothing, Float16, Float32, Float64, String, Memory{UInt8})

"Bytes of an image that point into another: `offset` bytes after the start of `object`."
struct Pointer
    at::Int
    object::Any
    offset::Int
    Pointer(at, @nospecialize(object), offset = 0) = new(at, object, offset)
end

"The mutable objects that were handed over, each with the bytes that it had."
const Snapshot = Vector{Pair{Any,Vector{UInt8}}}

Base.@kwdef mutable struct Images
    const names::IdDict{Any,String} = IdDict{Any,String}()
    const pending::Vector{Any} = []
    const snapshot::Snapshot = Snapshot()
    const text::IOBuffer = IOBuffer()
    bytes::Int = 0
end

address(@nospecialize object) = ccall(:jl_value_ptr, Ptr{UInt8}, (Any,), object)
bytes_at(start::Ptr, count::Integer) = copy(unsafe_wrap(Array, Ptr{UInt8}(start), count))
words(values::Integer...) = collect(reinterpret(UInt8, Int64[values...]))
"The last six bits of a type's flags number the small tags."
small_tag(T::DataType) = Int(T.flags >> 10) << 4
escaped(bytes) = join(0x20 <= b < 0x7f && b ∉ b"\"\\" ? string(Char(b)) : "\\" * string(b; base = 16, pad = 2) for b in bytes)

"The LLVM constant for the address `offset` bytes into `object`."
function reference(images::Images, @nospecialize(object), offset::Int = 0)::String
    name = get!(images.names, object) do
        push!(images.pending, object)
        label = object === Memory{UInt8} ? "+Core.Memory{UInt8}" :
                object isa DataType ? "+$(parentmodule(object)).$(nameof(object))" :
                object isa Symbol ? "jl_sym#$object" : "jl_global"
        "@\"$(escaped(codeunits(label)))#image$(length(images.names))\""
    end
    return "getelementptr (i8, ptr $name, i64 $(HEADER + offset))"
end

## Contents

is_boxed(M::Type{<:GenericMemory}) = Base.datatype_arrayelem(M) == 1
is_union(M::Type{<:GenericMemory}) = Base.datatype_arrayelem(M) == 2
element_size(M::Type{<:GenericMemory}) = Int(Base.datatype_layoutsize(M))

"The bytes of `object` as they are now. Those of a `Memory` are followed by its elements."
function raw_contents(@nospecialize object)::Vector{UInt8}
    GC.@preserve object begin
        object isa String && return [words(sizeof(object)); codeunits(object); 0x00]
        object isa GenericMemory || return bytes_at(address(object), sizeof(typeof(object)))
        each = element_size(typeof(object)) + is_union(typeof(object))
        return [words(length(object), 0); bytes_at(object.ptr, each * length(object))]
    end
end

word_at(bytes::Vector{UInt8}, at::Int) = only(reinterpret(UInt, bytes[at+1:at+8]))

"Adds the reference that `bytes` hold at `at`, unless it is undefined."
function add_reference!(pointers::Vector{Pointer}, bytes::Vector{UInt8}, at::Int)::Bool
    word = word_at(bytes, at)
    word == 0 || push!(pointers, Pointer(at, unsafe_pointer_to_objref(Ptr{Cvoid}(word))))
    return true
end

"Adds the pointers of the `T` that lies in `bytes` at `at`. Says whether a device can use all of them."
function add_fields!(pointers::Vector{Pointer}, @nospecialize(T), bytes::Vector{UInt8}, at::Int)::Bool
    T <: Ptr && return word_at(bytes, at) == 0
    T isa DataType || return true
    if T <: GenericMemoryRef && word_at(bytes, at + 8) != 0
        memory = unsafe_pointer_to_objref(Ptr{Cvoid}(word_at(bytes, at + 8)))
        # Where elements have no address of their own, the first word is an index.
        if element_size(typeof(memory)) > 0 && !is_union(typeof(memory))
            push!(pointers, Pointer(at, memory, 16 + Int(word_at(bytes, at) - UInt(memory.ptr))))
        end
        return add_reference!(pointers, bytes, at + 8)
    end
    return all(1:fieldcount(T)) do k
        field = at + Int(fieldoffset(T, k))
        Base.allocatedinline(fieldtype(T, k)) ? add_fields!(pointers, fieldtype(T, k), bytes, field) :
                                                add_reference!(pointers, bytes, field)
    end
end

holds_pointers(@nospecialize T) =
    T <: Ptr || T isa DataType && any(F -> !Base.allocatedinline(F) || holds_pointers(F), fieldtypes(T))

"The pointers among the `bytes` of `object`, or `nothing` if one leads to memory that Julia does not manage."
function pointers_of(@nospecialize(object), bytes::Vector{UInt8})::Union{Vector{Pointer},Nothing}
    pointers = Pointer[]
    object isa String && return pointers
    object isa GenericMemory || return add_fields!(pointers, typeof(object), bytes, 0) ? pointers : nothing
    M = typeof(object)
    push!(pointers, Pointer(8, object, 16))
    places = (16 + element_size(M) * k for k in 0:length(object)-1)
    is_usable = is_boxed(M) ? all(at -> add_reference!(pointers, bytes, at), places) :
                !holds_pointers(eltype(M)) || all(at -> add_fields!(pointers, eltype(M), bytes, at), places)
    return is_usable ? pointers : nothing
end

"What kopt wants to know of a type, in place of its contents."
function descriptor(T::DataType)::Tuple{Vector{UInt8},Vector{Pointer}}
    has_layout = isconcretetype(T) && !ismutabletype(T)
    bytes = words(small_tag(T), has_layout ? sizeof(T) : 0, ismutabletype(T), 0, 0)
    pointers = [Pointer(24, supertype(T))]
    isdefined(T, :instance) && push!(pointers, Pointer(32, T.instance))
    fields = has_layout ? fieldtypes(T) : ()
    any(F -> F isa Union && Base.allocatedinline(F), fields) && return bytes, pointers
    for (k, F) in enumerate(fields)
        Base.allocatedinline(F) && push!(pointers, Pointer(length(bytes) + 8, F))
        append!(bytes, words(fieldoffset(T, k), 0))
    end
    return bytes, pointers
end

"Whether `object` is part of the running Julia, which is no data of the user's."
is_runtime(@nospecialize object) =
    object isa Union{Type,TypeVar,Module,Task,Method,Core.TypeName,Core.SimpleVector,Core.Binding,
                     Core.MethodInstance,Core.CodeInstance,Core.MethodTable,WeakRef}

"Whether `object` keeps the host's address, with the bytes and the pointers of its image."
function contents(images::Images, @nospecialize object)::Tuple{Bool,Vector{UInt8},Vector{Pointer}}
    object isa DataType && return true, descriptor(object)...
    object isa Symbol && return true, [words(0, 0, objectid(object) % Int); codeunits(String(object)); 0x00], []
    if !is_runtime(object) && (object isa Union{String,GenericMemory} || !Base.issingletontype(typeof(object)))
        bytes = raw_contents(object)
        pointers = pointers_of(object, bytes)
        if !isnothing(pointers) && images.bytes + length(bytes) <= MOST_BYTES
            images.bytes += length(bytes)
            ismutable(object) && !(object isa String) && push!(images.snapshot, object => bytes)
            return false, bytes, pointers
        end
    end
    return true, [], []
end

## Text

function write_image(images::Images, @nospecialize object)::Nothing
    keeps_address, bytes, pointers = contents(images, object)
    T = typeof(object)
    tag = small_tag(T) == 0 ? reference(images, T) : "inttoptr (i64 $(small_tag(T)) to ptr)"
    fields = ["i64" => string(keeps_address ? UInt(address(object)) : 0), "ptr" => tag]
    done = 0
    add_bytes(stop) = stop > done && push!(fields, "[$(stop - done) x i8]" => "c\"$(escaped(@view bytes[done+1:stop]))\"")
    for (; at, object, offset) in pointers
        add_bytes(at)
        push!(fields, "ptr" => reference(images, object, offset))
        done = at + 8
    end
    add_bytes(length(bytes))
    println(images.text, images.names[object], " = private constant <{ ", join(first.(fields), ", "), " }> <{ ",
            join(("$type $value" for (type, value) in fields), ", "), " }>, align 16")
end

object_at(number::AbstractString) = unsafe_pointer_to_objref(Ptr{Cvoid}(parse(Int, number) % UInt))

"The definition of a variable of Julia's runtime that the module declares, if it holds references."
function runtime_variable(images::Images, name::AbstractString)::Union{String,Nothing}
    if name == "jl_small_typeof"
        table = cglobal(:jl_small_typeof, Ptr{Cvoid})
        types = [unsafe_load(table, k) for k in 1:SMALL_TAGS÷8]
        entries = ("ptr " * (T == C_NULL ? "null" : reference(images, unsafe_pointer_to_objref(T))) for T in types)
        return "[$(length(types)) x ptr] [$(join(entries, ", "))]"
    end
    name in ("jl_nothing", "jl_emptytuple", "jl_true", "jl_false") || return nothing
    object = name == "jl_nothing" ? nothing : name == "jl_emptytuple" ? () : name == "jl_true"
    return "ptr " * reference(images, object)
end

"""
    hand_over(text; passed = ()) -> (text, snapshot)

The module `text`, which this process has emitted, with images of the objects that its constants lead to.

`passed` are symbols, types and singletons that only the host passes, and whose type or hash a kernel may ask for.
[`is_current`](@ref) tells whether the images still hold.
"""
function hand_over(text::AbstractString; passed = ())::Tuple{String,Snapshot}
    images = Images()
    constant = r"^(@(?!\"\*)[^\n]* ptr )inttoptr \(i64 (-?\d+) to ptr\)(.*!julia\.constgv.*)$"
    variable = r"^@(jl_\w+) = external "
    lines = map(eachsplit(text, '\n')) do line
        startswith(line, '@') || return String(line)
        if (found = match(constant, line)) !== nothing
            return found[1] * reference(images, object_at(found[2])) * found[3]
        elseif (found = match(variable, line)) !== nothing
            definition = runtime_variable(images, found[1])
            isnothing(definition) || return "@$(found[1]) = weak constant $definition, align 16, !julia.constgv !{}"
        end
        return String(line)
    end
    listed = ["ptr " * reference(images, object) for object in Any[IMPLIED..., passed...]]
    println(images.text, "\n@julia.objects = weak externally_initialized global [$(length(listed)) x ptr] [",
            join(listed, ", "), "], !julia.constgv !{}")
    while !isempty(images.pending)
        write_image(images, pop!(images.pending))
    end
    return join(lines, '\n') * String(take!(images.text)), images.snapshot
end

"Whether the objects that `hand_over` gave `snapshot` for are unchanged."
is_current(snapshot::Snapshot)::Bool = all(((object, bytes),) -> raw_contents(object) == bytes, snapshot)

end
