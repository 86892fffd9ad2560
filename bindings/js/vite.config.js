import { defineConfig } from "vite";

export default defineConfig({
  root: "page",
  // The site works from any folder of any static host.
  base: "./",
  build: { outDir: "../dist", emptyOutDir: true, assetsInlineLimit: 0 },
  worker: { format: "es" },
});
