"""Text encoders, and the propagation of their vectors over the citation graph."""

import os

# ONNX Runtime reads this as it is imported, and would otherwise report its use to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
