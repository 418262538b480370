import { defineConfig } from "vite";
import { lingui } from "./vite.lingui.ts";
import { SERVER_PACKAGES } from "./vite.shared.ts";

export default defineConfig({
  plugins: [lingui()],
  envDir: false,
  publicDir: false,
  resolve: { alias: { "~": `${import.meta.dirname}/src` } },
  ssr: SERVER_PACKAGES,
  build: { ssr: "src/main/cli.ts", outDir: "build/cli", target: "node20" },
});
