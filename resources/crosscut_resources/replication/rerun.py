"""Rerun this study: python rerun.py [the survey file, or its folder]"""

import sys
from pathlib import Path

import crosscut

if __name__ == "__main__":
    here = Path(__file__).parent
    verification = crosscut.verify(here, data=sys.argv[1:], out=here / "rerun")
    print(verification)
    sys.exit(not verification.agrees)
