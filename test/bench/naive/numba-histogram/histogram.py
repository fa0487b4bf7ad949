# Numba takes its types from KERNELS.
# mypy: ignore-errors
from numba import cuda, float32, float64, int32, int64


def histogram(x, low, high, counts):
    """A histogram, in a grid-stride loop."""
    width = (high - low) / counts.shape[0]
    for i in range(cuda.grid(1), x.shape[0], cuda.gridsize(1)):
        number = int32((x[i] - low) / width)
        if 0 <= number < counts.shape[0]:
            cuda.atomic.add(counts, number, 1)


def fill_uniform(a, seed):
    i = cuda.grid(1)
    if i < a.size:
        x = ((i + 1) * 0x1E3779B1 + seed * 0x632BE5AB) & 0xFFFFFFFF
        x = ((x ^ x >> 15) * 0x2C1B3C6D) & 0xFFFFFFFF
        x = ((x ^ x >> 12) * 0x297A2D39) & 0xFFFFFFFF
        a[i] = ((x ^ x >> 15) >> 8) / 16777216


KERNELS = {histogram: (float32[::1], float64, float64, int32[::1]), fill_uniform: (float32[::1], int64)}
