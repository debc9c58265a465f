"""The Gymnasium environments."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from small_cases import lattice, wind

from wakeline import Simulation
from wakeline.envs import CylinderJets, CylinderSpin, VibrationSuppression, WakeSteering

QUICK = {"case": lattice(), "episode_length": 3}


def hold(env, action, count):
    env.reset(seed=1)
    return [env.step(np.array(action, np.float32)) for _ in range(count)][-1]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", [name for name in gymnasium.registry if "wakeline/" in name])
def test_each_passes_check_env(name):
    check_env(gymnasium.make(name).unwrapped)


def test_it_observes_the_probes_of_the_users_case():
    env = CylinderSpin(lattice(), starts=1, overrides={"fluid.density": 2})
    observation, _ = env.reset()
    reference = Simulation(lattice(), {"fluid.density": 2})
    reference.run()
    probes = [reference.probe(name) for name in ("front", "back")]
    wanted = [value for each in probes for value in (each.ux, each.uy, each.pressure / 2)]
    assert observation == pytest.approx([*wanted, 0])


def test_the_seed_chooses_the_start():
    env = CylinderSpin(**QUICK)
    starts = [env.reset(seed=seed)[0].tobytes() for seed in [*range(30), 0]]
    assert len(set(starts)) == 4
    assert starts[0] == starts[-1]


@pytest.mark.parametrize("kind", [CylinderSpin, CylinderJets])
def test_opposite_actions_give_opposite_lift(kind):
    env = kind(lattice(), overrides={"domain.spacing": 0.005})
    lifts = [hold(env, [action], 20)[4]["cl"] for action in (1, -1)]
    assert lifts[0] < -0.2 < 0.2 < lifts[1]


def test_yaw_raises_the_farms_power():
    env = WakeSteering(starts=1)
    straight, away, toward = (hold(env, [yaw, 0], 8)[1] for yaw in (0, 0.7, -0.7))
    assert away > straight > toward


def test_a_failure_ends_the_episode_at_a_cost():
    env = CylinderSpin(lattice(), episode_length=7, action_time=0.2)
    env.reset()
    env.simulation.set_force("fan", (3e3, 0))
    _, reward, terminated, _, info = env.step(np.zeros(1))
    assert (reward, terminated) == (-70, True)
    assert "help:" in info["error"]
    assert not hold(env, [0], 1)[2]


def test_a_cache_saves_developing_the_flow(tmp_path, monkeypatch):
    options = QUICK | {"cache": tmp_path / "flows", "starts": 2}
    wanted = hold(CylinderSpin(**options), [0.5], 2)
    monkeypatch.delattr(Simulation, "run_until")
    assert np.array_equal(hold(CylinderSpin(**options), [0.5], 2)[0], wanted[0])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: CylinderSpin(wind()), "lattice"),
        (lambda: CylinderSpin(lattice() | {"probe": {}}), "probes"),
        (lambda: CylinderSpin(lattice(), body="pole"), "cylinder"),
        (lambda: CylinderSpin(lattice(), max_spin=7), "cannot spin"),
        (lambda: VibrationSuppression(lattice()), "spring"),
        (lambda: hold(CylinderSpin(lattice()), [np.nan], 1), "finite"),
    ],
)
def test_what_does_not_suit_a_task_is_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_the_vector_form_gives_what_gymnasiums_own_does():
    forms = [
        gymnasium.make_vec("wakeline/CylinderSpin-v0", 3, mode, **QUICK) for mode in (None, "sync")
    ]
    assert type(forms[0]).__name__ == "ThreadedVectorEnv"
    np.testing.assert_equal(*(form.reset(seed=5) for form in forms))
    for actions in np.random.default_rng(1).uniform(-1, 1, (9, 3, 1)).astype(np.float32):
        np.testing.assert_equal(*(form.step(actions) for form in forms))
    for form in forms:
        form.close()
