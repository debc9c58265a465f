import os

import pytest

NO_OUTPUT = [
    "output.fields_every=false",
    "output.pictures_every=false",
    "output.checkpoint_every=false",
]


def peak_bytes(wakeline, cells, settings):
    square = ["domain.size=[1, 1]", f"domain.cells={cells}", "time.steps=32"]
    case = wakeline.case("channel-cylinder", *square, *settings)
    with wakeline.start("run", *case) as process:
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
    return 1024 * usage.ru_maxrss


@pytest.mark.parametrize(
    ("settings", "limit"),
    [(NO_OUTPUT, 39), ([], 53), ([*NO_OUTPUT, "output.change_metrics=true"], 39 + 12)],
    ids=["stepping", "output", "change metrics"],
)
def test_bytes_a_cell(wakeline, settings, limit):
    # What the program and its libraries take on a tiny grid is no cell's.
    large, tiny = (peak_bytes(wakeline, cells, settings) for cells in (3072, 64))
    assert (large - tiny) / (3072**2 - 64**2) <= limit
