// Runs tests/c/pinned_hash.c against the module that ships, in Node or a page. The test is a side
// module, whose calls to the library go to the package's own instance.

const STACK_BYTES = 1 << 20;
const DATA_BYTES = 1 << 16;

/**
 * Returns the hash in hexadecimal.
 * @param library the package's library.js
 * @param {BufferSource} test the side module
 * @param {Uint8Array} timeline
 */
export async function pinnedHash(library, test, timeline) {
  await library.load();
  const { c } = library;
  const aligned = (size) => (c.malloc(size + 16) + 15) & ~15;
  const address = (value, mutable = false) =>
    new WebAssembly.Global({ value: "i32", mutable }, value);
  const { instance } = await WebAssembly.instantiate(test, {
    env: {
      ...c,
      strlen: (text) => library.bytes.indexOf(0, text) - text,
      __memory_base: address(aligned(DATA_BYTES)),
      __table_base: address(0),
      __stack_pointer: address(aligned(STACK_BYTES) + STACK_BYTES, true),
    },
  });
  instance.exports.__wasm_apply_data_relocs();
  const hash = library.withCopy(timeline, instance.exports.pinned_hash);
  return BigInt.asUintN(64, hash).toString(16).padStart(16, "0");
}
