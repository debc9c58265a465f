"""Time lbmpy's D2Q9 or D3Q27 kernel in the fastest set-up found for it.

That is float32, AA streaming, aligned SIMD and no boundaries.
"""

import argparse
import math
import statistics
import time
from collections.abc import Callable, Sequence

import numpy as np
import numpy.typing as npt
import pystencils as ps
from lbmpy import LBMConfig, LBMOptimisation, LBStencil, Method, Stencil, create_lb_function
from lbmpy.advanced_streaming.utility import get_timesteps
from pystencils.backends.simd_instruction_sets import get_supported_instruction_sets

SAMPLES = 9


def populations(cells: Sequence[int]) -> npt.NDArray[np.float32]:
    """Rows whose first inner cell is 64-byte aligned; directions five cache lines apart."""
    shape = [count + 2 for count in cells]
    strides = [1, -(-shape[0] // 16) * 16]
    for count in shape[1:]:
        strides.append(strides[-1] * count)
    strides[-1] += 80
    directions = 3 ** len(cells)
    raw = np.random.default_rng(1).random(directions * strides[-1] + 2048, np.float32)
    raw *= np.float32(1e-4)
    start = -(raw.ctypes.data + 4) % 4096 // 4
    return np.lib.stride_tricks.as_strided(
        raw[start:], shape=(*shape, directions), strides=[4 * stride for stride in strides]
    )


def kernels(dimensions: int, collision: str, threads: int) -> list[Callable[..., None]]:
    """The even step and the odd step."""
    field = ps.fields(f"src({3**dimensions}): float32[{dimensions}D]", layout="fzyx")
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
                stencil=LBStencil(Stencil.D2Q9 if dimensions == 2 else Stencil.D3Q27),
                method=Method[collision.upper()],
                compressible=collision == "cumulant",
                relaxation_rate=1.6,
                zero_centered=True,
                streaming_pattern="aa",
                timestep=parity,
            ),
            lbm_optimisation=LBMOptimisation(
                symbolic_field=field, cse_pdfs=dimensions == 2, cse_global=dimensions == 3
            ),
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


def median_mlups(cells: Sequence[int], collision: str, threads: int) -> float:
    data, (even, odd) = populations(cells), kernels(len(cells), collision, threads)
    pairs = max(1, 100_000_000 // math.prod(cells))
    rates = []
    for _ in range(SAMPLES):
        start = time.perf_counter()
        for _ in range(pairs):
            even(src=data)
            odd(src=data)
        rates.append(2e-6 * pairs * math.prod(cells) / (time.perf_counter() - start))
    return statistics.median(rates)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collision", choices=["trt", "cumulant"])
    parser.add_argument("threads", type=int)
    parser.add_argument("cells", type=int, nargs="+", help="along each of two or three axes")
    options = parser.parse_args()
    rate = median_mlups(options.cells, options.collision, options.threads)
    print(f"{rate:.0f} MLUPS (median of {SAMPLES})")


if __name__ == "__main__":
    main()
