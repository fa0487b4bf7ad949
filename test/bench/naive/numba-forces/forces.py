# Numba takes its types from KERNELS.
# mypy: ignore-errors
from numba import cuda, float64, int64


def forces(position, force, cutoff):
    """Soft repulsion between all pairs of particles within a cutoff."""
    i = cuda.grid(1)
    if i < position.shape[0]:
        for d in range(3):
            force[i, d] = 0.0
        for j in range(position.shape[0]):
            if j != i:
                r2 = 0.0
                for d in range(3):
                    r2 += (position[i, d] - position[j, d]) ** 2
                if r2 < cutoff * cutoff:
                    for d in range(3):
                        force[i, d] += (position[i, d] - position[j, d]) / (r2 + 0.01)


def fill_uniform(a, seed):
    i = cuda.grid(1)
    if i < a.size:
        x = ((i + 1) * 0x1E3779B1 + seed * 0x632BE5AB) & 0xFFFFFFFF
        x = ((x ^ x >> 15) * 0x2C1B3C6D) & 0xFFFFFFFF
        x = ((x ^ x >> 12) * 0x297A2D39) & 0xFFFFFFFF
        a[i] = ((x ^ x >> 15) >> 8) / 16777216


KERNELS = {forces: (float64[:, ::1], float64[:, ::1], float64), fill_uniform: (float64[::1], int64)}
