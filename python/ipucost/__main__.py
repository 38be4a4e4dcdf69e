"""`python -m ipucost` is the command."""

import os
import subprocess
import sys

from . import executable

if __name__ == "__main__":
    command = [executable(), *sys.argv[1:]]
    if sys.platform == "win32":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
