export default {
  base: "./",
  // The development server would otherwise move the package's script away from its .wasm file.
  optimizeDeps: { exclude: ["almanac-sky"] },
  build: { chunkSizeWarningLimit: 1000 },
};
