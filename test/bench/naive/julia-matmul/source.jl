# A matrix product with bounds checks.
function matmul!(C, A, B)
    i = (block_idx_x() - 1) * block_dim_x() + thread_idx_x()
    j = (block_idx_y() - 1) * block_dim_y() + thread_idx_y()
    if i <= size(C, 1) && j <= size(C, 2)
        sum = zero(eltype(C))
        for k in 1:size(A, 2)
            sum += A[i, k] * B[k, j]
        end
        C[i, j] = sum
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
    A = random(:A, Float32, (1537, 1201), 1)
    B = random(:B, Float32, (1201, 1799), 2)
    C = output(:C, zeros(Float32, 1537, 1799))
    launch("matmul", matmul!, C, A, B; grid = cld.(size(C), 16), block = (16, 16))
end
