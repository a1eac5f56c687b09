"""Building half of a batch of roadmaps in a second process. Most of that work holds the GIL.

The process is a fresh interpreter: a fork is unsafe beside threads, and multiprocessing's spawn
would run the caller's script again.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from citetree.analytics.embedding.papers import sentence_vectors
from citetree.analytics.roadmap.build import Stages, build, economy, is_light
from citetree.library import models
from citetree.library.cache import Cache
from citetree.schema.roadmap import RoadmapInputs, RoadmapRecord
from citetree.schema.settings import RoadmapSettings

# Fewer do not repay starting it.
FROM_ROADMAPS = 8

Builder = Callable[[Sequence[RoadmapInputs]], list[RoadmapRecord]]
Process = subprocess.Popen[bytes]


@contextmanager
def builder(
    count: int, settings: RoadmapSettings, stages: Stages, cache: Path
) -> Iterator[Builder]:
    """Enter it before reading the graph, so that the process starts meanwhile."""
    build_here: Builder = partial(_build, settings, stages)
    pays = count >= FROM_ROADMAPS and (os.cpu_count() or 1) > 1
    with ExitStack() as stack:
        process = (
            _started(stack) if pays and is_light(settings) and stages.device != "cuda" else None
        )
        yield partial(_shared, process, settings, stages, cache) if process else build_here


def _started(stack: ExitStack) -> Process | None:
    command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
    same_code = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    try:
        process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=same_code
        )
    except OSError:
        return None
    stack.enter_context(process)
    stack.callback(process.kill)
    return process


def _shared(
    process: Process,
    settings: RoadmapSettings,
    stages: Stages,
    cache: Path,
    inputs: Sequence[RoadmapInputs],
) -> list[RoadmapRecord]:
    """If the process fails, its half is built here, where any error then shows."""
    ours, theirs = inputs[: len(inputs) // 2], inputs[len(inputs) // 2 :]
    if stages.encoder:
        # Encoding takes every core anyway, and the process then finds its vectors cached.
        sentence_vectors(list({p.id: p for i in theirs for p in i.papers}.values()), stages.encoder)
    if process.stdin:
        with suppress(OSError), process.stdin:
            pickle.dump((settings, cache, theirs), process.stdin)
    built = _build(settings, stages, ours)
    answer = process.stdout.read() if process.stdout else b""
    succeeded = process.wait() == 0
    return built + (pickle.loads(answer) if succeeded else _build(settings, stages, theirs))


def _build(
    settings: RoadmapSettings, stages: Stages, inputs: Sequence[RoadmapInputs]
) -> list[RoadmapRecord]:
    stages = stages.having_read(inputs)
    with economy(settings):
        return [build(one, settings, stages) for one in inputs]


def main() -> None:
    # It lives for a second or two: collecting garbage, and tidying up, would only slow it.
    gc.disable()
    with os.fdopen(os.dup(1), "wb") as answer:
        # What a dependency prints must not be taken for the answer.
        os.dup2(2, 1)
        settings, cache, inputs = pickle.load(sys.stdin.buffer)
        stages = models.stages_for(settings.model, "cpu", Cache(cache))
        pickle.dump(_build(settings, stages, inputs), answer)
    os._exit(0)


if __name__ == "__main__":
    main()
