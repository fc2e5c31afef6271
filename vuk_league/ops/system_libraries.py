"""WeasyPrint needs libraries that pip cannot install."""

import shutil
import subprocess
import sys

_INSTALL = {
    "apt-get": "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "dnf": "sudo dnf install pango",
    "pacman": "sudo pacman -S pango",
    "brew": "brew install pango",
}


def missing() -> str | None:
    """One line that says what to install, if WeasyPrint cannot load."""
    # In a process of its own: a failing import prints pages of advice, and a good one is large.
    probe = subprocess.run([sys.executable, "-c", "import weasyprint"], capture_output=True)
    if probe.returncode == 0:
        return None
    command = next((line for tool, line in _INSTALL.items() if shutil.which(tool)), None)
    return f"Printing needs Pango and HarfBuzz. Install them with: {command or _INSTALL['apt-get']}"
