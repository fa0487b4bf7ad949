# Random numbers. Each work-item has a SplitMix64 generator, which starts from its position and a seed of the launch.

"The default generator in a kernel."
struct DeviceRNG <: Random.AbstractRNG end

const GOLDEN_GAMMA = 0x9e3779b97f4a7c15

function mix(z::UInt64)
    z = (z ⊻ z >> 30) * 0xbf58476d1ce4e5b9
    z = (z ⊻ z >> 27) * 0x94d049bb133111eb
    return z ⊻ z >> 31
end

# It stays a function of its own, so that there is one variable, and the compiler sees who needs a seed.
@noinline generator_state() = llvmcall(("""
    @generator = internal thread_local global i64 0, align 8
    define ptr @entry() alwaysinline { ret ptr @generator }""", "entry"), Ptr{UInt64}, Tuple{})

needs_seed(instance::MethodInstance) = instance.specTypes === Tuple{typeof(generator_state)}

"The entry point of a kernel `f` that draws random numbers."
function seeded(seed::UInt64, f::F, args::Vararg{Any,N}) where {F,N}
    Random.seed!(DeviceRNG(), seed)
    return f(args...)
end

function Random.seed!(rng::DeviceRNG, seed::Integer)
    linear(id, dims) = ((id.z - 1) * dims.y + id.y - 1) * dims.x + id.x - 1
    position = linear(blockIdx(), gridDim()) * prod(Int, blockDim()) + linear(threadIdx(), blockDim())
    unsafe_store!(generator_state(), mix(mix(seed % UInt64) + (position % UInt64) * GOLDEN_GAMMA))
    return rng
end

function Random.rand(::DeviceRNG, ::Random.SamplerType{UInt64})
    state = unsafe_load(generator_state()) + GOLDEN_GAMMA
    unsafe_store!(generator_state(), state)
    return mix(state)
end

Random.rng_native_52(::DeviceRNG) = UInt64
Random.rand(rng::DeviceRNG, ::Random.SamplerType{Bool}) = Base.rand(rng, UInt64) % Bool

for T in (Int8, UInt8, Int16, UInt16, Int32, UInt32, Int64)
    @eval Random.rand(rng::DeviceRNG, ::Random.SamplerType{$T}) = Base.rand(rng, UInt64) % $T
end

for T in (Int128, UInt128)
    @eval Random.rand(rng::DeviceRNG, ::Random.SamplerType{$T}) = (Base.rand(rng, UInt64) % $T) << 64 | Base.rand(rng, UInt64)
end

# Base's ziggurat methods recurse, branch apart and work in Float64. These are Box-Muller's and the inverse distribution.
for (T, Wide) in (Float16 => Float32, Float32 => Float32, Float64 => Float64)
    @eval Random.randexp(rng::DeviceRNG, ::Type{$T}) = $T(abs(log(1 - Base.rand(rng, $Wide))))
    @eval Random.randn(rng::DeviceRNG, ::Type{$T}) = $T(sqrt(2 * Random.randexp(rng, $Wide)) * cospi(2 * Base.rand(rng, $Wide)))
end

Random.randexp(rng::DeviceRNG) = Random.randexp(rng, Float64)
Random.randn(rng::DeviceRNG) = Random.randn(rng, Float64)

@device_override Random.default_rng() = DeviceRNG()
@device_override Random.seed!(seed::Integer) = Random.seed!(DeviceRNG(), seed)
