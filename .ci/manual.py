"""Runs every line of every `sh` block in the README and in docs/, and checks every link.

A line must exit 0, unless it ends in `# exits N`. One that ends in `# takes minutes` is left out.
"""

import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT: Path = Path(__file__).resolve().parent.parent
PAGES: list[Path] = [
    ROOT / "README.md",
    *sorted(ROOT.glob("docs/*.md")),
    ROOT / "reports/README.md",
]


def commands(page: Path) -> list[str]:
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
    lines = [line for block in blocks for line in block.splitlines()]
    # The tests and the fuzz targets have been run already.
    skipped = r"# takes minutes$|^cargo test\b|^fuzz/run 1$"
    return [line for line in lines if not re.search(skipped, line)]


def run(line: str, scratch: Path) -> None:
    marked = re.search(r"# exits (\d)$", line)
    folder = ROOT if line.startswith(("cargo ", "fuzz/")) else scratch
    # The release build is not optimised here, so it gets few cases.
    line = line.replace("--release -- compare", "--release -- compare --cases 20")
    start = time.monotonic()
    ran = subprocess.run(
        line, shell=True, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    print(f"{time.monotonic() - start:6.1f}s  {line}", flush=True)
    if ran.returncode != (int(marked[1]) if marked else 0):
        sys.exit(f"{ran.stdout}{ran.stderr}\nThe command above exited {ran.returncode}.")


def check_links(page: Path) -> None:
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        if not path.exists():
            sys.exit(f"{page.name} links to {target}, which does not exist.")
        headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE) if anchor else [""]
        if anchor not in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]:
            sys.exit(f"{page.name} links to {target}#{anchor}, which is no heading.")


def follow(page: Path) -> None:
    check_links(page)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for folder in ["corpus", "examples"]:
            (scratch / folder).symlink_to(ROOT / folder)
        # Stands for the reader's own program.
        (scratch / "solver").write_text("#!/bin/sh\nexec prunecheck solve three-kingdom --jobs 1\n")
        (scratch / "solver").chmod(0o755)
        for line in commands(page):
            run(line, scratch)


def main() -> None:
    # The README installs the command. Most lines of the other pages keep one core busy.
    follow(PAGES[0])
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(follow, PAGES[1:]))


if __name__ == "__main__":
    main()
