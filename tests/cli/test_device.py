"""The choice of device where no GPU can be used."""

import pytest

NO_GPU = {"CUDA_VISIBLE_DEVICES": ""}


@pytest.mark.parametrize("choice", [[], ["--device", "auto"]], ids=["default", "auto"])
def test_auto_says_that_it_uses_the_cpu(wakeline, choice):
    case = wakeline.channel("time.end=0.3")
    automatic = wakeline("run", *case, "--out", "auto", *choice, env=NO_GPU)
    asked = wakeline("run", *case, "--out", "cpu", "--device", "cpu", env=NO_GPU)
    assert automatic.stderr.count("using the CPU: ") == 1
    assert "using the CPU" not in asked.stderr
    assert wakeline.summary("auto")["device"] == "cpu"
    assert wakeline.results("auto") == wakeline.results("cpu")


@pytest.mark.parametrize("command", ["run", "validate", "bench"])
def test_cuda_is_refused_and_nothing_is_written(wakeline, tmp_path, command):
    arguments = {"run": wakeline.channel(), "validate": ["--out", "out"], "bench": []}[command]
    result = wakeline(command, *arguments, "--device", "cuda", env=NO_GPU, expect=2)
    assert "--device cuda: error: no GPU can be used: " in result.stderr
    assert "help: use --device cpu" in result.stderr
    assert result.stdout == ""
    assert list(tmp_path.iterdir()) == []


def test_ranks_give_the_notice_and_the_refusal_once(wakeline, mpirun):
    run = ["run", *wakeline.channel("time.end=0.3"), "--threads", 1]
    notice = wakeline(*run, launcher=mpirun(2), env=NO_GPU)
    refusal = wakeline(*run, "--device", "cuda", launcher=mpirun(2), env=NO_GPU, expect=2)
    assert notice.stderr.count("using the CPU: ") == 1
    assert refusal.stderr.count("no GPU can be used") == 1
