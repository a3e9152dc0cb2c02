"""Times Orbium in NumPy. Given a side, a radius and steps, it prints the steps a second."""

import sys
import time

import numpy as np


def main(side: int, radius: int, steps: int) -> None:
    offsets = np.fft.fftfreq(side, 1 / side)
    q = np.hypot(offsets[:, None], offsets) / radius
    kernel = (q < 1) * (4 * q * (1 - q)) ** 4
    spectrum = np.fft.rfft2((kernel / kernel.sum()).astype(np.float32))
    # The work of a step does not depend on the values.
    life = np.random.default_rng(1).random((side, side), np.float32) * (q < 1)
    started = time.perf_counter()
    for _ in range(steps):
        around = np.fft.irfft2(np.fft.rfft2(life) * spectrum, life.shape)
        fit = np.square(np.square(np.maximum(0, 1 - np.square(around - 0.15) / (9 * 0.015**2))))
        life = np.clip(life + (2 * fit - 1) / 10, 0, 1)
    seconds = time.perf_counter() - started
    if life.dtype != np.float32:
        sys.exit("this NumPy transforms in 64 bits: version 2 is needed")
    print(steps / seconds)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
