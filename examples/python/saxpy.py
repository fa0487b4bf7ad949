"""Runs examples/saxpy.mlir from the repository's root. The variable KOPT_DEVICE chooses the device."""

import kopt
import numpy as np

saxpy = kopt.Program("examples/saxpy.mlir").kernel("saxpy")  # On an NVIDIA GPU if there is one.
x = kopt.asarray(np.arange(1, 6, dtype=np.float32))
y = kopt.full(5, 0.5, np.float32)
saxpy((1,), (64,), (2.0, x, y))
print(y.get())  # [ 2.5  4.5  6.5  8.5 10.5]
