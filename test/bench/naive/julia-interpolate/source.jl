# Bilinear interpolation of a table at scattered points. The bounds checks depend on the data.
function interpolate!(out, table, xs, ys)
    n = global_idx()
    n <= length(out) || return
    x = xs[n] * (size(table, 1) - 1) + 1
    y = ys[n] * (size(table, 2) - 1) + 1
    i = min(unsafe_trunc(Int, x), size(table, 1) - 1)
    j = min(unsafe_trunc(Int, y), size(table, 2) - 1)
    s, t = x - i, y - j
    out[n] = (1 - t) * ((1 - s) * table[i, j] + s * table[i+1, j]) + t * ((1 - s) * table[i, j+1] + s * table[i+1, j+1])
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
    table = random(:table, Float32, (61, 47), 1)
    xs = random(:xs, Float32, 30_000_001, 2)
    ys = random(:ys, Float32, length(xs), 3)
    out = output(:out, zeros(Float32, length(xs)))
    launch("interpolate", interpolate!, out, table, xs, ys; grid = cld(length(out), 256), block = 256)
end
