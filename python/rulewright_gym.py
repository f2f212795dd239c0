"""A Gymnasium environment for any Rulewright game. It only relays to `rulewright env`."""

import contextlib
import json
import os
import string
import subprocess
from pathlib import Path

import gymnasium

OWN_COMMAND = ("node", str(Path(__file__).resolve().parent.parent / "dist/src/cli/bin.cjs"))
MAX_LINE = 1_000
MAX_TEXT = 1_000_000
# These are the fault of the caller or the game. Any other error from a step is about the agent's line.
NEEDS_RESET = ("UNKNOWN_ENV", "NOT_STARTED", "OVER")
FAULTS = ("INVALID_REQUEST", "TOO_LARGE", "GAME_FAULT")


class RulewrightError(RuntimeError):
    """The game has a fault, a request was malformed, or the process has ended."""


class UnicodeText(gymnasium.spaces.Text):
    """Samples are ASCII, but any character is a member, since a game may write any."""

    def __init__(self, max_length):
        charset = string.ascii_letters + string.digits + string.punctuation + " "
        super().__init__(max_length, min_length=0, charset=charset)

    def contains(self, x):
        return isinstance(x, str) and len(x) <= self.max_length

    @property
    def is_np_flattenable(self):
        return False


class RulewrightEnv(gymnasium.Env):
    """An action is a typed line, and an observation is the game's reply.

    `game` is a bundled game's name or a module's path. `text` and `allow` are the options of `rulewright env`, and
    `command` is how to run `rulewright`.
    """

    metadata = {"render_modes": []}

    def __init__(self, game, *, text=True, allow=(), command=OWN_COMMAND, render_mode=None):
        if render_mode is not None:
            raise ValueError(f"There is no render mode {render_mode!r}. Each observation is the game's text.")
        if isinstance(command, (str, os.PathLike)):
            raise TypeError(f'command must be a list, such as ["npx", "rulewright"], not {command!r}.')
        self.action_space = UnicodeText(MAX_LINE)
        self.observation_space = UnicodeText(MAX_TEXT)
        self._text = text
        self._latest = None
        options = [] if text else ["--no-text"]
        options += [f"--allow={verb}" for verb in ([allow] if isinstance(allow, str) else allow)]
        self._command = [*command, "env", *options, "--", os.fspath(game)]
        self._start()

    def reset(self, *, seed=None, options=None):
        if options:
            raise ValueError("reset takes no options. For other settings, give `game` a module that has them.")
        if self._was_interrupted:
            # Its reply may still be in the pipe, where it would be taken for this one's.
            self.close()
            self._start()
        super().reset(seed=seed)
        # Drawn from np_random, so that one seeded reset decides all the episodes after it.
        game_seed = int(self.np_random.integers(2**32)) if seed is None else seed
        reply = self._request(op="reset", seed=game_seed)
        if not reply["ok"]:
            raise RulewrightError(reply["error"]["message"])
        self._latest = reply
        return reply["text"], self._info()

    def step(self, action):
        if not isinstance(action, str):
            raise RulewrightError(f'An action is a line of text, such as one of info["actions"], not {action!r}.')
        if self._was_interrupted:
            raise gymnasium.error.ResetNeeded("The last call was interrupted, so its reply was lost. Call reset first.")
        reply = self._request(op="step", line=action)
        if reply["ok"]:
            self._latest = reply
            return reply["text"], float(reply["reward"]), reply["done"], False, self._info()
        code, message = reply["error"]["code"], reply["error"]["message"]
        if code in NEEDS_RESET:
            raise gymnasium.error.ResetNeeded("No episode is under way. Call reset first.")
        if code in FAULTS:
            raise RulewrightError(message)
        # Every member of the action space must be a valid step, so a line that is not understood cannot raise.
        return message if self._text else "", 0.0, False, False, self._info(code)

    def close(self):
        self._was_interrupted = False
        with contextlib.suppress(BrokenPipeError):
            self._process.stdin.close()
        # A forked process may still hold the pipe open, so the end of input alone might never come.
        self._process.terminate()
        self._process.wait()
        self._process.stdout.close()

    def _start(self):
        self._process = subprocess.Popen(self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
        self._was_interrupted = False

    def _info(self, error=None):
        latest = self._latest
        return {"actions": list(latest["actions"]), "score": latest["score"], "won": latest["won"], "error": error}

    def _request(self, **request):
        if self._process.stdin.closed:
            raise RulewrightError("The environment is closed.")
        self._was_interrupted = True
        with contextlib.suppress(BrokenPipeError):
            print(json.dumps(request), file=self._process.stdin, flush=True)
        line = self._process.stdout.readline()
        self._was_interrupted = False
        if not line:
            raise RulewrightError(f"rulewright env exited with {self._process.wait()}. Standard error has the reason.")
        return json.loads(line)


gymnasium.register("Rulewright-v0", entry_point=RulewrightEnv)
