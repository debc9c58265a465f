"""Time lbmpy's D2Q9 TRT kernel in the fastest set-up found for it.

That is float32, AA streaming, aligned SIMD and no boundaries.
"""

import argparse
import statistics
import time
from collections.abc import Callable

import numpy as np
import numpy.typing as npt
import pystencils as ps
from lbmpy import LBMConfig, LBMOptimisation, LBStencil, Method, Stencil, create_lb_function
from lbmpy.advanced_streaming.utility import get_timesteps
from pystencils.backends.simd_instruction_sets import get_supported_instruction_sets

SAMPLES = 9


def populations(nx: int, ny: int) -> npt.NDArray[np.float32]:
    """Rows whose first inner cell is 64-byte aligned; directions five cache lines apart."""
    row = -(-(nx + 2) // 16) * 16
    plane = row * (ny + 2) + 80
    raw = np.random.default_rng(1).random(9 * plane + 2048, np.float32) * np.float32(1e-4)
    start = -(raw.ctypes.data + 4) % 4096 // 4
    return np.lib.stride_tricks.as_strided(
        raw[start:], shape=(nx + 2, ny + 2, 9), strides=(4, 4 * row, 4 * plane)
    )


def kernels(threads: int) -> list[Callable[..., None]]:
    """The even step and the odd step."""
    field = ps.fields("src(9): float32[2D]", layout="fzyx")
    supported = get_supported_instruction_sets()
    vectors = {
        "instruction_set": "avx512" if "avx512" in supported else supported[-1],
        "assume_aligned": True,
        "assume_inner_stride_one": True,
        "assume_sufficient_line_padding": True,
    }
    return [
        create_lb_function(
            lbm_config=LBMConfig(
                stencil=LBStencil(Stencil.D2Q9),
                method=Method.TRT,
                relaxation_rate=1.6,
                zero_centered=True,
                streaming_pattern="aa",
                timestep=parity,
            ),
            lbm_optimisation=LBMOptimisation(symbolic_field=field, cse_pdfs=True),
            config=ps.CreateKernelConfig(
                data_type="float32",
                default_number_float="float32",
                ghost_layers=1,
                cpu_openmp=threads if threads > 1 else False,
                cpu_vectorize_info=vectors,
            ),
        ).kernel
        for parity in get_timesteps("aa")
    ]


def median_mlups(nx: int, ny: int, threads: int) -> float:
    data, (even, odd) = populations(nx, ny), kernels(threads)
    pairs = max(1, 100_000_000 // (nx * ny))
    rates = []
    for _ in range(SAMPLES):
        start = time.perf_counter()
        for _ in range(pairs):
            even(src=data)
            odd(src=data)
        rates.append(2e-6 * pairs * nx * ny / (time.perf_counter() - start))
    return statistics.median(rates)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("nx", "ny", "threads"):
        parser.add_argument(name, type=int)
    options = parser.parse_args()
    rate = median_mlups(options.nx, options.ny, options.threads)
    print(f"{rate:.0f} MLUPS (median of {SAMPLES})")


if __name__ == "__main__":
    main()
