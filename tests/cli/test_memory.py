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
    [(NO_OUTPUT, 42), ([], 56), ([*NO_OUTPUT, "output.change_metrics=true"], 42 + 12)],
    ids=["stepping", "output", "change metrics"],
)
def test_bytes_a_cell(wakeline, settings, limit):
    assert peak_bytes(wakeline, 3072, settings) / 3072**2 <= limit
