"""Where both of the frozen app's programs begin."""

import os
import sys
from pathlib import Path

if sys.argv[1:] == ["--read-for-parent"]:  # a frozen app has no Python to start but itself
    from crosscut.data.readers.isolation import serve

    sys.exit(serve())

# PyInstaller would give matplotlib a new folder at every start, and so have it search all fonts again.
caches = os.environ.get("LOCALAPPDATA") or os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
os.environ["MPLCONFIGDIR"] = str(Path(caches) / "Crosscut" / "matplotlib")

if Path(sys.argv[0]).stem == "crosscut-cli":
    from crosscut.cli import main
else:
    from crosscut_gui.main import main
sys.exit(main())
