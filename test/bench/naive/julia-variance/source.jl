# The variance of each column, with one thread for each.
function variance!(v, A)
    j = global_idx()
    j <= size(A, 2) || return
    mean = 0.0
    for i in axes(A, 1)
        mean += A[i, j]
    end
    mean /= size(A, 1)
    v[j] = 0
    for i in axes(A, 1)
        v[j] += (A[i, j] - mean) * (A[i, j] - mean)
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
    A = random(:A, Float64, (777, 40_009), 1)
    v = output(:v, zeros(Float64, size(A, 2)))
    launch("variance", variance!, v, A; grid = cld(length(v), 256), block = 256)
end
