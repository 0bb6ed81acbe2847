import os
import sys

# Each of NumPy's threads would reserve memory, and the matrices here are 3×3.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["BOKEH_RESOURCES"] = "server"

from .server import run

run(port=int(sys.argv[1]), chapters=sys.argv[2])
