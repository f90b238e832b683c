"""The dump that is measured, and ReProspect's figures for it."""

import json
import os
import subprocess
import sys
import sysconfig
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from processes import TOOLS, run

LIBRARY = Path(sysconfig.get_path("purelib")) / "nvidia/cu13/lib/libcublas.so.13"
DUMP_BYTES = 260_000_000
MATCHER = "LoadGlobalMatcher(size=128)"


@cache
def dump() -> Path:
    """The library's first million instructions or so, in whole sections. It is made once."""
    path = TOOLS / "cublas.sm_90.sass"
    if path.exists():
        return path
    print("bench: disassembling cuBLAS, which takes a few minutes", file=sys.stderr)
    partial, programs = path.with_suffix(".partial"), TOOLS / "programs/bin"
    command = [str(programs / "cuobjdump"), "-sass", "-arch", "sm_90", str(LIBRARY)]
    environment = {**os.environ, "NVDISASM_PATH": str(programs)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as cuobjdump, partial.open("wb") as out:
        assert cuobjdump.stdout
        for line in cuobjdump.stdout:
            if line.startswith(b"Fatbin elf code:") and out.tell() >= DUMP_BYTES:
                cuobjdump.terminate()
                break
            out.write(line)
        else:
            sys.exit(f"bench: cuobjdump stopped after {out.tell():,} bytes of {LIBRARY}")
    return partial.rename(path)


@dataclass(frozen=True)
class Peer:
    read_seconds: float
    scan_seconds: float
    count: int
    peak_bytes: int

    @property
    def seconds(self) -> float:
        return self.read_seconds + self.scan_seconds


@cache
def reprospect() -> Peer:
    measured = run([sys.executable, Path(__file__).with_name("time_reprospect.py"), dump()])
    return Peer(**json.loads(measured.output), peak_bytes=measured.peak_bytes)
