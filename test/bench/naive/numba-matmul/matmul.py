# Numba takes its types from KERNELS.
# mypy: ignore-errors
from numba import cuda, float32, int64


def matmul(a, b, c):
    """A matrix product, whose sum Python makes a double."""
    i, j = cuda.grid(2)
    if i < c.shape[0] and j < c.shape[1]:
        total = 0.0
        for k in range(a.shape[1]):
            total += a[i, k] * b[k, j]
        c[i, j] = total


def fill_uniform(a, seed):
    i = cuda.grid(1)
    if i < a.size:
        x = ((i + 1) * 0x1E3779B1 + seed * 0x632BE5AB) & 0xFFFFFFFF
        x = ((x ^ x >> 15) * 0x2C1B3C6D) & 0xFFFFFFFF
        x = ((x ^ x >> 12) * 0x297A2D39) & 0xFFFFFFFF
        a[i] = ((x ^ x >> 15) >> 8) / 16777216


KERNELS = {matmul: (float32[:, ::1], float32[:, ::1], float32[:, ::1]), fill_uniform: (float32[::1], int64)}
