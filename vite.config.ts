import { reactRouter } from "@react-router/dev/vite";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [reactRouter()],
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
    client: {
      build: {
        rolldownOptions: {
          // Every page loads a manifest that lists each route's scripts, so what nearly all of them need is one file.
          output: { codeSplitting: { groups: [{ name: "common", test: /node_modules.*\.m?js$/, minShareCount: 60 }] } },
        },
      },
    },
    // Bundled, so that the server loads the few icons in use rather than thousands.
    ssr: { resolve: { noExternal: process.env.NODE_ENV === "production" ? ["@tabler/icons-react"] : [] } },
  },
});
