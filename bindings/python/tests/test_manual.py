"""The manual's Python runs as it is written."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from project import ROOT

PAGES = [ROOT / "README.md", ROOT / "bindings/python/README.md", ROOT / "docs/python.md"]
BLOCKS = {
    f"{page.relative_to(ROOT)} {number}": block
    for page in PAGES
    for number, block in enumerate(re.findall(r"(?ms)^```python\n(.*?)^```", page.read_text()))
}


@pytest.mark.parametrize("name", BLOCKS)
def test_block(name: str, tmp_path: Path) -> None:
    script = tmp_path / "block.py"
    script.write_text(BLOCKS[name])
    subprocess.run([sys.executable, script], cwd=ROOT, check=True)
