"""The contended runs by which a build's cost for one coherence request is judged."""

import json
import subprocess
from collections.abc import Sequence

# A mesh, SMT on two sockets, and SMT on chiplets. Every CPU has a thread.
CASES = (("graviton4", "tas"), ("graviton4", "ttas"), ("graviton4", "mcs"), ("xeon-8375c", "tas"),
         ("xeon-8375c", "ttas"), ("epyc-7601", "tas"), ("epyc-7601", "ttas"))
# Only keys that every release has.
SETTINGS = ("workload={use: critical-section, hold: 50ns, think: 200ns, lines: 1}", "replicas=2", "warmup=1us")


def requests_of(program: Sequence[str], machine: str, lock: str, duration: str) -> int:
    """Runs one case, and gives its requests."""
    command = [*program, "run", "--jobs", "1", "--format", "json"]
    for setting in (*SETTINGS, f"machine={machine}", f"lock={lock}", f"duration={duration}"):
        command += ["--set", setting]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise SystemExit(f"{program[-1]} failed for {lock} on {machine}:\n{done.stderr}")
    return int(json.loads(done.stdout)["points"][0]["metrics"]["requests"])
