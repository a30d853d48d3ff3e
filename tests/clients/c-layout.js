// Has a C compiler check a binding's idea of the structs in almanac.h.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { ROOT } from "./server.js";

const HEADER = join(ROOT, "kit/include/almanac/almanac.h");

/** `structs` has, for each struct's name without "almanac_", its `size` and its members' offsets. */
export function assertLayouts(compiler, structs) {
  const declared = readFileSync(HEADER, "utf8").matchAll(/typedef struct almanac_(\w+) \{/g);
  assert.deepEqual(Object.keys(structs).sort(), Array.from(declared, ([, name]) => name).sort());
  const input = Object.entries(structs)
    .flatMap(([name, { size, ...offsets }]) => [
      `sizeof(almanac_${name}) == ${size}`,
      ...Object.entries(offsets).map(
        ([member, at]) => `offsetof(almanac_${name}, ${member}) == ${at}`,
      ),
    ])
    .map((claim) => `_Static_assert(${claim}, "${claim}");\n`)
    .join("");
  const flags = ["-fsyntax-only", "-include", HEADER, "-x", "c", "-"];
  const { status, stderr, error } = spawnSync(compiler, flags, { input, encoding: "utf8" });
  assert.equal(status, 0, error ?? stderr);
}
