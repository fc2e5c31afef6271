"""What the site needs that pip cannot install.

`make` runs this before there is a virtual environment, so it uses the standard library alone.
"""

import ctypes
import ctypes.util
import importlib.util
import os
import shutil
import subprocess
import sys

# WeasyPrint does without the subsetter, but more slowly, and says that one day it will not.
_PANGO_ON_DEBIAN = ["libpango-1.0-0", "libpangoft2-1.0-0", "libharfbuzz-subset0"]
_PANGO_FILE = "libpangoft2-1.0.dylib" if sys.platform == "darwin" else "libpangoft2-1.0.so.0"
_PANGO_ELSEWHERE = {
    "dnf": "sudo dnf install pango",
    "pacman": "sudo pacman -S pango",
    "brew": "brew install pango",
}


def missing() -> str | None:
    """One line that says what to install, if WeasyPrint cannot load."""
    # In a process of its own: a failing import prints pages of advice, and a good one is large.
    probe = subprocess.run([sys.executable, "-c", "import weasyprint"], capture_output=True)
    return _advice(_PANGO_ON_DEBIAN) if probe.returncode else None


def provide() -> str | None:
    """Installs what is lacking if that takes no password; else returns the line that would."""
    if (packages := _lacking()) and shutil.which("apt-get") and (root := _as_root()):
        print("Installing", *packages, flush=True)
        apt = [*root, "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        # Its status is ignored: one unreachable source fails it, and the others may be enough.
        subprocess.run([*apt, "update"])
        install = [*apt, "install", "--yes", "--no-install-recommends", "--no-remove", *packages]
        subprocess.run(install, stdout=subprocess.DEVNULL)
        packages = _lacking()
    return _advice(packages) if packages else None


def _lacking() -> list[str]:
    """By their names on Debian, the one system that ships Python without `ensurepip`."""
    packages = [] if _has_pango() else list(_PANGO_ON_DEBIAN)
    importlib.invalidate_caches()
    if not importlib.util.find_spec("ensurepip"):
        packages.append(f"python3.{sys.version_info.minor}-venv")
    return packages


def _has_pango() -> bool:
    try:
        ctypes.CDLL(ctypes.util.find_library("pangoft2-1.0") or _PANGO_FILE)
    except OSError:
        return False
    return True


def _as_root() -> list[str] | None:
    if os.geteuid() == 0:
        return ["env"]
    sudo = ["sudo", "--non-interactive", "env"]
    if shutil.which("sudo") and not subprocess.run([*sudo, "true"], capture_output=True).returncode:
        return sudo
    return None


def _advice(packages: list[str]) -> str:
    lead = "System packages are missing. Install them"
    if not shutil.which("apt-get"):
        for tool, command in _PANGO_ELSEWHERE.items():
            if shutil.which(tool):
                return f"{lead} with: {command}"
    install = f"apt-get install {' '.join(packages)}"
    if os.geteuid() != 0 and shutil.which("sudo"):
        return f"{lead} with: sudo apt-get update && sudo {install}"
    return f"{lead}, as root, with: apt-get update && {install}"


if __name__ == "__main__":
    sys.exit(provide())
