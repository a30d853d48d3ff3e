"""Checks the manual.

    manual_test.py links    every relative link and anchor resolves, and the README lists every page
"""

import re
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


def main() -> None:
    faults = list(link_faults())
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
