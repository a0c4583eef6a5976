"""Times the commands from cold and after an edit. Needs Linux or macOS, for the memory figures."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.corpus import generate

COMMAND = str(Path(sys.executable).with_name("compendium"))
_BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def measure(command: list[str]) -> tuple[float, float]:
    """Runs a command, and gives its seconds and the peak memory of its largest process in MB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{' '.join(command)} failed with status {process.returncode}")
    return time.perf_counter() - start, usage.ru_maxrss * _BYTES_PER_RSS_UNIT / 1e6


def edit_one_file(corpus: Path) -> None:
    """Adds a word to the first paragraph of a source file in the middle of the corpus."""
    sources = sorted(path for path in corpus.rglob("*") if path.suffix in (".json", ".yml"))
    path = next(path for path in sources[len(sources) // 2 :] if b"<p>" in path.read_bytes())
    path.write_bytes(path.read_bytes().replace(b"<p>", b"<p>Edited. ", 1))


def cold_and_warm(command: str, corpus: Path, scratch: str) -> tuple[float, float, float]:
    """Gives a command's seconds and memory with an empty cache and output folder, and its seconds after an edit."""
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        os.environ["COMPENDIUM_CACHE_DIR"] = f"{folder}/cache"
        options = ["-o", f"{folder}/output"] if command == "convert" else ["--format", "json"]
        cold = measure([COMMAND, command, str(corpus), *options])
        edit_one_file(corpus)
        return *cold, measure([COMMAND, command, str(corpus), *options])[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, help="a package to use in place of the generated one")
    parser.add_argument("--scale", type=int, default=1, help="how many times the usual size to generate")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        corpus = Path(scratch, "corpus")
        if options.corpus:
            shutil.copytree(options.corpus, corpus, ignore=shutil.ignore_patterns(".*", "node_modules"))
        else:
            # In a process of its own, since a child's peak memory starts from its parent's.
            with ProcessPoolExecutor(1) as pool:
                pool.submit(generate, corpus, options.scale).result()
        sizes = [path.stat().st_size for path in corpus.rglob("*") if path.is_file()]
        print(f"{len(sizes)} files, {sum(sizes) / 1e6:.0f} MB; median of {options.rounds}; {os.cpu_count()} cores")
        for command in ("lint", "convert"):
            runs = [cold_and_warm(command, corpus, scratch) for _ in range(options.rounds)]
            cold, memory, warm = map(statistics.median, zip(*runs, strict=True))
            print(f"{command}: {cold:.1f} s and {memory:.0f} MB from cold, {warm:.1f} s after an edit")


if __name__ == "__main__":
    main()
