import { reactRouter } from "@react-router/dev/vite";
import { defineConfig } from "vite";

import { exactChunks } from "./vite.chunks.ts";
import { inlineIcons } from "./vite.icons.ts";
import { lingui } from "./vite.lingui.ts";
import { SERVER_PACKAGES } from "./vite.shared.ts";

export default defineConfig({
  plugins: [inlineIcons(), lingui(), reactRouter(), exactChunks()],
  envDir: false,
  resolve: { alias: { "~": `${import.meta.dirname}/src` } },
  // The content security policy allows no data: fonts.
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 600 },
  optimizeDeps: { entries: ["src/pages/**/*.tsx"] },
  server: {
    // Vite would otherwise serve every file of the checkout, the data folder included.
    fs: { allow: ["src", "node_modules"] },
    watch: { ignored: ["data", "data-demo", "build"].map((folder) => `${import.meta.dirname}/${folder}/**`) },
  },
  environments: {
    ssr: { resolve: process.env.NODE_ENV === "production" ? SERVER_PACKAGES : {} },
  },
});
