# A step of heat diffusion in three dimensions, with bounds checks.
function diffuse!(T2, T, Ci, dt)
    i = (block_idx_x() - 1) * block_dim_x() + thread_idx_x()
    j = (block_idx_y() - 1) * block_dim_y() + thread_idx_y()
    k = (block_idx_z() - 1) * block_dim_z() + thread_idx_z()
    if 1 < i < size(T, 1) && 1 < j < size(T, 2) && 1 < k < size(T, 3)
        T2[i, j, k] = T[i, j, k] + dt * Ci[i, j, k] * (T[i+1, j, k] + T[i-1, j, k] + T[i, j+1, k] + T[i, j-1, k] +
                                                       T[i, j, k+1] + T[i, j, k-1] - 6 * T[i, j, k])
    end
    return
end

function fill_uniform!(a, seed)
    i = global_idx()
    i <= length(a) || return
    x = (i % UInt32) * 0x9e3779b1 + seed * 0x632be5ab
    x = (x ⊻ x >> 15) * 0x2c1b3c6d
    x = (x ⊻ x >> 12) * 0x297a2d39
    a[i] = eltype(a)((x ⊻ x >> 15) >> 8) / 16777216
    return
end

function random(name, T, dims, seed)
    a = input(name, zeros(T, dims))
    launch("fill_$name", fill_uniform!, a, UInt32(seed); grid = cld(length(a), 256), block = 256)
    a
end

function host()
    T = random(:T, Float32, (333, 301, 277), 1)
    Ci = random(:Ci, Float32, size(T), 2)
    T2 = output(:T2, zeros(Float32, size(T)))
    launch("diffuse", diffuse!, T2, T, Ci, 0.1f0; grid = cld.(size(T), 8), block = (8, 8, 8))
end
