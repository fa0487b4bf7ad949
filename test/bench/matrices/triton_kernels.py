# mypy: ignore-errors
"""A matrix product and attention, for sizes that the tiles divide."""

import triton
import triton.language as tl


@triton.jit
def matmul(a, b, c, n, M: tl.constexpr, N: tl.constexpr, K: tl.constexpr):
    rows = tl.program_id(1) * M + tl.arange(0, M)
    columns = tl.program_id(0) * N + tl.arange(0, N)
    depths = tl.arange(0, K)
    left = a + rows[:, None] * n + depths[None, :]
    right = b + depths[:, None] * n + columns[None, :]
    sums = tl.zeros((M, N), tl.float32)
    for _ in range(0, n, K):
        sums = tl.dot(tl.load(left), tl.load(right), sums)
        left += K
        right += K * n
    tl.store(c + rows[:, None] * n + columns[None, :], sums)


@triton.jit
def attention(q, k, v, out, n, M: tl.constexpr, N: tl.constexpr, D: tl.constexpr):
    head = tl.program_id(1) * n * D
    features = tl.arange(0, D)
    own = head + (tl.program_id(0) * M + tl.arange(0, M))[:, None] * D + features[None, :]
    queries = tl.load(q + own)
    peak = tl.full((M,), float("-inf"), tl.float32)
    total = tl.zeros((M,), tl.float32)
    sums = tl.zeros((M, D), tl.float32)
    for start in range(0, n, N):
        others = head + (start + tl.arange(0, N))[:, None] * D + features[None, :]
        scores = tl.dot(queries, tl.trans(tl.load(k + others))) * (1.44269504 / D**0.5)
        higher = tl.maximum(peak, tl.max(scores, 1))
        weights = tl.exp2(scores - higher[:, None])
        decay = tl.exp2(peak - higher)
        total = total * decay + tl.sum(weights, 1)
        sums = tl.dot(weights.to(tl.float16), tl.load(v + others), sums * decay[:, None])
        peak = higher
    tl.store(out + own, sums / total[:, None])
