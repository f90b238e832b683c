"""Times ReProspect on a dump, leaving out Python's start and the imports."""

import json
import os
import sys
import time
from pathlib import Path

from reprospect.testing.binaries.sass.instruction import LoadGlobalMatcher
from reprospect.tools.architecture import NVIDIAArch
from reprospect.tools.binaries.sass import Decoder

SCANS = 3


def main() -> None:
    os.environ["CUDA_VERSION"] = "13.0.0"
    began = time.perf_counter()
    kernels = [Decoder(code=code).instructions for code in Path(sys.argv[1]).read_text().split("Function : ")[1:]]
    read_seconds = time.perf_counter() - began
    scans = []
    for _ in range(SCANS):
        began = time.perf_counter()
        matcher = LoadGlobalMatcher(NVIDIAArch.from_compute_capability(90), size=128)
        count = sum(1 for kernel in kernels for instruction in kernel if matcher.match(instruction))
        scans.append(time.perf_counter() - began)
    print(json.dumps({"read_seconds": read_seconds, "scan_seconds": min(scans), "count": count}))


if __name__ == "__main__":
    main()
