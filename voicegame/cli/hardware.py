"""What this computer can carry."""

import os
import sys

import psutil

_CORES_FOR_LARGE = 4
_BYTES_FOR_LARGE = 7e9  # an "8 GB" laptop reports what its firmware and graphics leave; a "6 GB" one has 6.4e9


def suits_large_model() -> bool:
    return _cores() >= _CORES_FOR_LARGE and psutil.virtual_memory().total >= _BYTES_FOR_LARGE


def _cores() -> int:
    """Those that this process may use. A core's second thread adds too little to count."""
    cores = psutil.cpu_count(logical=False) or os.cpu_count() or 1
    if sys.platform == "linux":
        return min(cores, len(os.sched_getaffinity(0)))
    return cores
