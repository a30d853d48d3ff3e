"""Checks the manual.

    manual_test.py links             every link and anchor resolves, and the README lists every page
    manual_test.py keys ALMANACCTL   docs/keys.md is what the schema gives, and no cell is empty
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent


def prose(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page: Path) -> list[str]:
    """The anchors that GitHub makes of a page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), flags=re.M)
    return [re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings]


def link_faults() -> Iterator[str]:
    manual = sorted(CHECKOUT.glob("docs/*.md"))
    for page in [*CHECKOUT.glob("*.md"), *manual]:
        for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists():
                yield f"{page.name}: {link} names no file"
            elif anchor and anchors(target).count(anchor) != 1:
                yield f"{page.name}: {link} does not name exactly one heading"
    for page in manual:
        if f"(docs/{page.name})" not in prose(CHECKOUT / "README.md"):
            yield f"README.md does not list {page.name}"


def key_faults(almanacctl: str) -> Iterator[str]:
    printed = subprocess.check_output([almanacctl, "config", "keys"], encoding="utf-8")
    for row in printed.splitlines():
        if re.search(r"\| +\|", row):
            yield f"the schema gives this key no meaning: {row}"
    if printed != (CHECKOUT / "docs/keys.md").read_text(encoding="utf-8"):
        yield "docs/keys.md is stale; run: build/bin/almanacctl config keys > docs/keys.md"


def main() -> None:
    faults = list(key_faults(sys.argv[2]) if sys.argv[1] == "keys" else link_faults())
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
