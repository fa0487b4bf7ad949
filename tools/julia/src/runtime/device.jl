# Devices, and which of them a task uses.

const KINDS = (:host, :interp, :cuda, :opencl, :vulkan)

"The commands of one task on one device."
mutable struct Queue
    const handle::Handle
    "The task whose it is. Once that has ended, another may take it over."
    task::WeakRef
    "Whether it has had commands since it was last awaited."
    is_busy::Bool
    "Julia's arrays that those commands may use."
    const borrowed::Base.IdSet{Any}
end

"""
    Kopt.Device(kind, index = 1)

The device number `index` of a `kind`: `:host`, `:interp`, `:cuda`, `:opencl` or `:vulkan`. Each is opened once.
"""
mutable struct Device
    const handle::Handle
    const kind::Symbol
    const index::Int
    const name::String
    const max_blocks::NTuple{3,Int}
    const max_block::NTuple{3,Int}
    const max_threads::Int
    const queues::Vector{Queue}
    "Held while a command is ordered after those of other queues, and enqueued."
    const lock::ReentrantLock
end

const DEVICES = Base.Lockable(Dict{Tuple{Symbol,Int},Device}())

function known_kind(kind::Union{Symbol,AbstractString})
    Symbol(kind) in KINDS || throw(ArgumentError("there is no kind of device `$kind`; there are $(join(KINDS, ", "))"))
    return Symbol(kind)
end

function Device(name::Union{Symbol,AbstractString}, index::Integer = 1)
    kind = known_kind(name)
    index >= 1 || throw(ArgumentError("devices are counted from 1, so there is no device $index"))
    return @lock DEVICES get!(() -> open_device(kind, Int(index)), DEVICES[], (kind, index))
end

function open_device(kind::Symbol, index::Int)
    kind === :opencl && set_driver_environment()
    handle = @given kopt_device_open(kind::Cstring, (index - 1)::Csize_t)::Handle
    description = parse_json(unsafe_string(@given kopt_device_describe(handle::Handle)::Cstring))
    limits = description["limits"]
    return Device(handle, kind, index, description["name"], Tuple(min.(limits["grid"], typemax(Int32))), Tuple(limits["block"]),
                  limits["block_items"], Queue[], ReentrantLock())
end

function set_driver_environment()
    for line in eachsplit(unsafe_string(@api kopt_device_environment()::Cstring), '\n'; keepempty = false)
        name, value = split(line, '='; limit = 2)
        get!(ENV, name, value)
    end
end

open_devices() = @lock DEVICES collect(values(DEVICES[]))

Base.show(io::IO, device::Device) = print(io, "Kopt.Device(:", device.kind, ", ", device.index, ")")
Base.show(io::IO, ::MIME"text/plain", device::Device) = print(io, device, ": ", device.name)
Base.deepcopy_internal(device::Device, ::IdDict) = device

"The choices of `device!` in this task: the last of all under `:any`, and the last of each kind."
chosen_devices() = get!(Dict{Symbol,Device}, task_local_storage(), :kopt_devices)::Dict{Symbol,Device}

"""
    Kopt.device() -> Device
    Kopt.device(kind) -> Device
    Kopt.device(array) -> Device

The device on which this task makes new arrays; the one of a `kind` that it last chose; or that of an array. Until
[`device!`](@ref) is called, it is the first of the kind that `KOPT_DEVICE` names, or else `host`.
"""
device() = get(() -> Device(get(ENV, "KOPT_DEVICE", "host")), chosen_devices(), :any)
device(kind::Symbol) = get(() -> Device(kind), chosen_devices(), kind)
device(device::Device) = device

"""
    Kopt.device!(device)
    Kopt.device!(f, device)

Make `device`, a [`Device`](@ref) or a kind, that of this task: from now on, or while `f()` runs.
"""
function device!(choice::Union{Device,Symbol})
    chosen = device(choice)
    return chosen_devices()[:any] = chosen_devices()[chosen.kind] = chosen
end

function device!(f::Function, choice::Union{Device,Symbol})
    return task_local_storage(:kopt_devices, copy(chosen_devices())) do
        device!(choice)
        f()
    end
end

"""
    Kopt.functional(kind = :host, index = 1) -> Bool

Whether the library is there and can open that device.
"""
function functional(kind::Symbol = :host, index::Integer = 1)
    try
        Device(kind, index)
        return true
    catch error
        error isa KoptError || rethrow()
        return false
    end
end
