# Numba takes its types from KERNELS.
# mypy: ignore-errors
from numba import cuda, float32, int64


def blur(image, out, radius):
    """The mean over a box, of an image with three channels."""
    row, column = cuda.grid(2)
    if row < image.shape[0] and column < image.shape[1]:
        for channel in range(image.shape[2]):
            total = float32(0)
            count = 0
            for r in range(max(row - radius, 0), min(row + radius + 1, image.shape[0])):
                for c in range(max(column - radius, 0), min(column + radius + 1, image.shape[1])):
                    total += image[r, c, channel]
                    count += 1
            out[row, column, channel] = total / float32(count)


def fill_uniform(a, seed):
    i = cuda.grid(1)
    if i < a.size:
        x = ((i + 1) * 0x1E3779B1 + seed * 0x632BE5AB) & 0xFFFFFFFF
        x = ((x ^ x >> 15) * 0x2C1B3C6D) & 0xFFFFFFFF
        x = ((x ^ x >> 12) * 0x297A2D39) & 0xFFFFFFFF
        a[i] = ((x ^ x >> 15) >> 8) / 16777216


KERNELS = {blur: (float32[:, :, ::1], float32[:, :, ::1], int64), fill_uniform: (float32[::1], int64)}
