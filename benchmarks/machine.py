"""Names the hardware that a figure was measured on."""

import os
import platform
import re
from pathlib import Path


def described() -> str:
    details = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", details.read_text()) if details.exists() else None
    processor = name[1] if name else platform.processor()
    return f"{processor}, {os.cpu_count()} cores, Python {platform.python_version()}"
