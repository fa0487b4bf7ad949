# Julia compiles its own compiler again for our `Interpreter`, which takes many seconds. Inferring a kernel while the
# package is precompiled keeps that code. The library is not needed for it, and may not be there yet.

function typical_kernel(to, from, scale)
    i = (blockIdx().x - 1) * blockDim().x + threadIdx().x
    tile = StaticSharedArray(Float32, 32)
    tile[threadIdx().x] = sum(view(from, i, :)) + sqrt(scale)
    sync_threads()
    for index in CartesianIndices(from)
        to[i] += tile[1] * from[index]^2
    end
    return
end

if Base.generating_output()
    ccall(:jl_tag_newly_inferred_enable, Cvoid, ())
    let signature = Tuple{typeof(typical_kernel),DeviceArray{Float32,1,GLOBAL},DeviceArray{Float32,2,GLOBAL},Float32}
        check_argument_types(signature)
        Parameter(1, signature.parameters[2])
        Objects.hand_over(Job(signature, (; required_threads = (32,)), Base.get_world_counter()).text)
        limits = parse_json("""{"grid": [1, 2, 3], "name": "a\\n", "exception": null}""")
        Device(C_NULL, :host, 1, limits["name"], Tuple(limits["grid"]), Tuple(limits["grid"]), limits["grid"][1], Queue[], ReentrantLock())
    end
    for signature in (
        Tuple{typeof(device)},
        Tuple{Type{Device},Symbol},
        Tuple{typeof(library)},
        Tuple{typeof(allocate),Device,Int},
        Tuple{typeof(launch),Call,Device,Geometry,NamedTuple},
        Tuple{typeof(device_of),Call,Nothing},
        Tuple{typeof(device_of),Call,Symbol},
        Tuple{typeof(synchronize)},
        Tuple{typeof(finish_devices)},
        (Tuple{Type{Array},KoptArray{T,N}} for T in (Float32, Float64, Int) for N in 1:2)...,
        (Tuple{Type{KoptArray},Array{T,N}} for T in (Float32, Float64, Int) for N in 1:2)...,
    )
        precompile(signature)
    end
    ccall(:jl_tag_newly_inferred_disable, Cvoid, ())
end
