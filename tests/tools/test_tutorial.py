"""Follows docs/tutorial.md: writes the files that it shows, and runs its commands."""

import re
import shlex
import shutil
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_tutorial(nlg, write, tmp_path):
    shutil.copytree(ROOT / "examples" / "tutorial", tmp_path, dirs_exist_ok=True)
    page = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    commands = 0
    for kind, block in re.findall(r"```(yaml|console)\n(.*?)```", page, re.DOTALL):
        if kind == "yaml":
            write(block.split()[1], block)
            continue
        for command, shown in re.findall(r"\$ nlg (.*)\n((?:(?!\$ ).*\n)*)", block):
            run = nlg(*shlex.split(command))
            assert run.status == 0, run.err
            pattern = "(?:.*\n)*".join(map(re.escape, re.split(r"(?m)^\.\.\.\n", shown)))
            assert re.fullmatch(pattern, run.out), run.out
            commands += 1
    assert commands == page.count("$ nlg")
