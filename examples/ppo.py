"""Train PPO until it laps a circuit, export it to ONNX, and race it in the sandbox.

pip install stable-baselines3 onnxscript
python examples/ppo.py FOLDER
"""

import argparse
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import gymnasium
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

import racecraft

ROUND_STEPS, MOST_STEPS = 2**14, 2**21
TEST_SEEDS = range(1000, 1005)


class Driver(torch.nn.Module):
    """The policy's likeliest action, with the scaling of inputs that it learnt under."""

    def __init__(self, model: PPO) -> None:
        super().__init__()
        self.policy = model.policy
        seen = model.get_vec_normalize_env()
        self.limit = seen.clip_obs
        self.mean = torch.tensor(seen.obs_rms.mean, dtype=torch.float32)
        self.deviation = torch.tensor(seen.obs_rms.var + seen.epsilon, dtype=torch.float32).sqrt()

    def forward(self, observation: torch.Tensor) -> torch.Tensor:
        inputs = ((observation - self.mean) / self.deviation).clamp(-self.limit, self.limit)
        return self.policy.action_net(self.policy.mlp_extractor.forward_actor(inputs))


@torch.no_grad()
def drive(driver: Driver, env: gymnasium.Env, seed: int) -> dict[str, float]:
    observation, info = env.reset(seed=seed)
    is_over = False
    while not is_over:
        action = driver(torch.from_numpy(observation)).numpy()
        observation, _, terminated, truncated, info = env.step(action)
        is_over = terminated or truncated
    return info


def train(env: gymnasium.Env, seed: int) -> Driver:
    """Until it laps from five starts without leaving the road."""
    envs = VecNormalize(make_vec_env(env.spec.make, n_envs=16, seed=seed))
    model = PPO("MlpPolicy", envs, n_steps=256, batch_size=256, learning_rate=1e-3, seed=seed)
    while model.num_timesteps < MOST_STEPS:
        model.learn(ROUND_STEPS, reset_num_timesteps=False)
        driver = Driver(model).eval()
        runs = [drive(driver, env, seed) for seed in TEST_SEEDS]
        laps, least_m = sum(run["laps"] for run in runs), min(run["distance_m"] for run in runs)
        print(
            f"{model.num_timesteps:9,} steps, {time.process_time():3.0f} s of CPU: "
            f"{laps:.0f} laps of {len(runs)}, at least {least_m:,.0f} m",
            flush=True,
        )
        if laps == len(runs):
            return driver
    raise SystemExit("It has not learnt to lap. Try another seed.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="gets the entry")
    parser.add_argument("--venue", default="parkland")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    torch.set_num_threads(1)  # the network is too small for more

    env = gymnasium.make(
        "racecraft:Circuit-v0", venue=arguments.venue, laps=1, action_repeat=5, end_on_mistake=True
    )
    driver = train(env, arguments.seed)
    with TemporaryDirectory() as temporary:
        model = Path(temporary, "driver.onnx")
        example = torch.zeros(1, *env.observation_space.shape)
        torch.onnx.export(driver, (example,), model, verbose=False)
        entry = racecraft.save_policy(env, model, arguments.folder)

    for controller in (entry, "sample:simple"):
        (result,) = racecraft.run("circuit", arguments.venue, controller, laps=1).results
        print(f"{result.name} in the sandbox: {result.outcome.measures}")


if __name__ == "__main__":
    main()
