import { defineConfig } from "vite";

export default defineConfig({
  envDir: false,
  publicDir: false,
  resolve: { alias: { "~": `${import.meta.dirname}/src` } },
  ssr: { noExternal: ["swagger-ui-dist"] },
  build: { ssr: "src/main/cli.ts", outDir: "build/cli", target: "node20" },
});
