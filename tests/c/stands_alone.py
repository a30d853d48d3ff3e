"""Checks that a libalmanac.so needs only the C runtime, and exports just its header's calls."""

import re
import subprocess
import sys
from pathlib import Path

HEADER = Path(__file__).resolve().parents[2] / "kit/include/almanac/almanac.h"
C_RUNTIME = r"lib(c|m|dl|pthread)\.so\.\d|ld-linux.*"
# Only libm's inexact functions differ between platforms.
FORBIDDEN = r"(a?(sin|cos|tan)2?|sincos|pow|exp|log)[fl]?|pthread_create|socket|dlopen"


def read_elf(library: str, option: str) -> str:
    return subprocess.check_output(["readelf", "--wide", option, library], text=True)


def main(library: str) -> None:
    needed = re.findall(r"\(NEEDED\).*\[(.*)\]", read_elf(library, "--dynamic"))
    assert needed and all(re.fullmatch(C_RUNTIME, name) for name in needed), needed

    table = read_elf(library, "--dyn-syms")
    symbols = re.findall(r"(?:GLOBAL|WEAK|UNIQUE) +\w+ +(\w+) (\w+)", table)
    exported = {name for section, name in symbols if section != "UND"}
    declared = set(re.findall(r"^ALMANAC_API .*?(almanac_\w+)\(", HEADER.read_text(), re.MULTILINE))
    assert "almanac_sample" in declared and exported == declared, exported ^ declared

    imported = {name for section, name in symbols if section == "UND"}
    forbidden = {name for name in imported if re.fullmatch(FORBIDDEN, name)}
    assert "malloc" in imported and not forbidden, forbidden


if __name__ == "__main__":
    main(sys.argv[1])
