"""Run by gym.test.ts."""

import signal
import unittest
import warnings
from pathlib import Path

import gymnasium
import numpy
from gymnasium.utils.env_checker import check_env
from rulewright_gym import RulewrightEnv, RulewrightError

# The checker of Gymnasium 0.26 uses this alias, which NumPy 2 has dropped.
numpy.bool8 = numpy.bool_


class WrapperTest(unittest.TestCase):
    def make(self, game, **options):
        env = gymnasium.make("Rulewright-v0", game=game, **options)
        self.addCleanup(env.close)
        return env

    def test_check_env_passes_with_no_warning(self):
        for game, text in [("kitchen", True), ("kitchen", False), ("cloak", True)]:
            with self.subTest(game=game, text=text), warnings.catch_warnings():
                warnings.simplefilter("error", UserWarning)
                check_env(self.make(game, text=text).unwrapped)

    def test_the_walkthrough_wins(self):
        env = self.make("kitchen", allow=["walkthrough"], render_mode=None)
        env.reset(seed=4)
        path, _, _, _, info = env.step("walkthrough")
        total = 0
        for line in path.splitlines():
            self.assertIn(line, info["actions"])
            _, reward, terminated, truncated, info = env.step(line)
            total += reward
        self.assertEqual((total, terminated, truncated, info["won"]), (11, True, False, True))
        with self.assertRaises(gymnasium.error.ResetNeeded):
            env.step("look")

    def test_a_bad_line_is_a_step_that_changes_nothing(self):
        env = self.make("kitchen")
        _, before = env.reset(seed=1)
        env.action_space.seed(1)
        samples = [env.action_space.sample() for _ in range(50)]
        for line in ["", "frobnicate", "walkthrough", "undo", "take caf\u00e9\u2028\n", *samples]:
            text, reward, terminated, _, info = env.step(line)
            self.assertIn(text, env.observation_space)
            self.assertIsInstance(info["error"], str, line)
            self.assertEqual((reward, terminated, {**info, "error": None}), (0, False, before))

    def test_one_seed_decides_the_later_episodes(self):
        env = self.make("kitchen")
        first, second = ([env.reset(seed=seed)[0] for seed in (9, None, None)] for _ in range(2))
        self.assertEqual(first, second)
        self.assertEqual(len(set(first)), 3)

    def test_the_manuals_example_plays_an_episode(self):
        page = (Path(__file__).parents[2] / "docs/reference/env.md").read_text(encoding="utf-8")
        names = {}
        exec(page.split("```python")[1].split("```")[0], names)
        self.assertTrue(names["terminated"] or names["truncated"])
        self.assertIsNone(names["info"]["error"])

    def test_an_interrupted_call_does_not_give_its_reply_to_the_next(self):
        env = self.make("kitchen").unwrapped
        self.addCleanup(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, signal.default_int_handler))
        with self.assertRaises(KeyboardInterrupt):
            # Node takes longer than this to load the game.
            signal.setitimer(signal.ITIMER_REAL, 0.05)
            env.reset(seed=1)
        self.assertRaisesRegex(gymnasium.error.ResetNeeded, "interrupted", env.step, "look")
        self.assertIn("seed 2", env.reset(seed=2)[0])

    def test_a_vector_of_processes_plays(self):
        makers = [lambda: RulewrightEnv("kitchen")] * 2
        envs = gymnasium.vector.AsyncVectorEnv(makers, shared_memory=False)
        self.addCleanup(envs.close)
        texts, _ = envs.reset(seed=[1, 2])
        self.assertEqual(["seed 1" in texts[0], "seed 2" in texts[1]], [True, True])
        self.assertEqual(list(envs.step(["i", "i"])[0]), ["You are empty-handed."] * 2)

    def test_misuse_raises(self):
        env = RulewrightEnv("kitchen")
        self.assertRaises(gymnasium.error.ResetNeeded, env.step, "look")
        env.reset(seed=1)
        self.assertRaisesRegex(RulewrightError, r'one of info\["actions"\], not 3', env.step, 3)
        self.assertRaisesRegex(RulewrightError, "a line of text", env.step, numpy.int64(3))
        self.assertRaisesRegex(ValueError, "no options", env.reset, options={"rooms": 3})
        self.assertRaisesRegex(TypeError, "must be a list", RulewrightEnv, "kitchen", command="npx rulewright")
        env.close()
        env.close()
        self.assertRaisesRegex(RulewrightError, "closed", env.reset)
        self.assertRaisesRegex(RulewrightError, "exited with 1", self.make("no-such-game").reset)


unittest.main()
