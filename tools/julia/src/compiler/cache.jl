# Compiled kernels, by method instance and world age.

"Where the library finds one parameter among the function and the arguments of a launch."
struct Parameter
    position::Int
    "0xff for each byte that is no padding."
    mask::Vector{UInt8}
    "The offsets of the addresses of its arrays."
    addresses::Vector{Int}
end

function Parameter(position::Int, @nospecialize(T::DataType))
    parameter = Parameter(position, Base.zeros(UInt8, sizeof(T)), Int[])
    function visit(@nospecialize(T::DataType), offset::Int)
        T <: LLVMPtr{<:Any,GLOBAL} && push!(parameter.addresses, offset)
        isprimitivetype(T) && fill!(view(parameter.mask, offset+1:offset+sizeof(T)), 0xff)
        for k in 1:fieldcount(T)
            visit(fieldtype(T, k), offset + Int(fieldoffset(T, k)))
        end
    end
    visit(T, 0)
    return parameter
end

"A kernel on a device."
mutable struct Program
    const handle::Handle
    const instance::MethodInstance
    "Julia ends its range of worlds when something that the kernel calls or reads is redefined."
    const result::CodeInstance
    "The mutable objects that it has copies of, such as a `const` array, as they were then."
    const constants::Objects.Snapshot
    const is_seeded::Bool
    const parameters::Vector{Parameter}
    "The last world in which it was found to be current."
    world::UInt
end

function Program(@nospecialize(signature::DataType), device::Device, @nospecialize(options::NamedTuple), world::UInt)
    check_argument_types(signature)
    job = Job(signature, options, world)
    loaded = Ref{Handle}()
    constants = with_request(job) do request, snapshot
        error = @api kopt_module_load(COMPILER()::Handle, request::Handle, device.handle::Handle, loaded::Ref{Handle})::Handle
        error == C_NULL ? snapshot : throw(take_exception(error, job.title))
    end
    handle = try
        @given kopt_module_kernel(loaded[]::Handle, job.name::Cstring)::Handle
    finally
        @checked kopt_module_free(loaded[]::Handle)
    end
    parameters = Parameter[Parameter(k, T) for (k, T) in enumerate(signature.parameters) if isbitstype(T) && sizeof(T) > 0]
    return finalizer(Program(handle, job.instance, job.inferred.entry, constants, job.is_seeded, parameters, world)) do program
        @checked kopt_kernel_free(program.handle::Handle)
    end
end

function is_current(program::Program, @nospecialize(signature::DataType), world::UInt)
    Objects.is_current(program.constants) || return false
    program.world == world && return true
    program.result.min_world <= world <= program.result.max_world || return false
    method_instance(signature, world) === program.instance || return false
    program.world = world
    return true
end

"The place for one kernel. Its lock makes tasks that want the same kernel compile it once, and leaves others alone."
mutable struct CacheEntry
    const device::Device
    const options::NamedTuple
    const lock::ReentrantLock
    program::Union{Nothing,Program}
end

const CACHE = Base.Lockable(IdDict{DataType,Vector{CacheEntry}}())

function cache_entry(@nospecialize(signature::DataType), device::Device, @nospecialize(options::NamedTuple))
    @lock CACHE begin
        entries = get!(Vector{CacheEntry}, CACHE[], signature)
        for entry in entries
            entry.device === device && entry.options === options && return entry
        end
        return last(push!(entries, CacheEntry(device, options, ReentrantLock(), nothing)))
    end
end

"The kernel of `signature` as the caller's world has it."
function program_for(@nospecialize(signature::DataType), device::Device, @nospecialize(options::NamedTuple))
    observer = OBSERVER[]
    observer === nothing || observer(signature, device, options)
    world = Base.tls_world_age()
    entry = cache_entry(signature, device, options)
    @lock entry.lock begin
        program = entry.program
        program !== nothing && is_current(program, signature, world) && return program
        return entry.program = Program(signature, device, options, world)
    end
end
