"""Times the commands from cold, each in a new process. Needs Linux or macOS, for the memory figures."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.corpus import generate

COMMAND = str(Path(sys.executable).with_name("compendium"))
OUTPUT = "a new, empty folder"
_BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def measure(command: list[str]) -> tuple[float, float]:
    """Seconds, and the peak memory of its largest process in MB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{' '.join(command)} failed with status {process.returncode}")
    return time.perf_counter() - start, usage.ru_maxrss * _BYTES_PER_RSS_UNIT / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, help="a package to use in place of the generated one")
    parser.add_argument("--scale", type=int, default=1, help="how many times the usual size to generate")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        corpus = options.corpus or Path(scratch, "corpus")
        if not options.corpus:
            # In a process of its own, since a child's peak memory starts from its parent's.
            with ProcessPoolExecutor(1) as pool:
                pool.submit(generate, corpus, options.scale).result()
        sizes = [path.stat().st_size for path in corpus.rglob("*") if path.is_file()]
        print(f"{len(sizes)} files, {sum(sizes) / 1e6:.0f} MB; median of {options.rounds}; {os.cpu_count()} cores")
        commands = {
            "import typer": [sys.executable, "-c", "import typer"],
            "--help": [COMMAND, "--help"],
            "lint": [COMMAND, "lint", str(corpus), "--format", "json"],
            "convert": [COMMAND, "convert", str(corpus), "-o", OUTPUT],
            "convert --jobs 1": [COMMAND, "convert", str(corpus), "-o", OUTPUT, "--jobs", "1"],
        }
        for name, command in commands.items():
            runs = [
                measure([tempfile.mkdtemp(dir=scratch) if word == OUTPUT else word for word in command])
                for _ in range(options.rounds)
            ]
            seconds, memory = map(statistics.median, zip(*runs, strict=True))
            print(f"{name:<18}{seconds:7.2f} s{memory:7.0f} MB")


if __name__ == "__main__":
    main()
