import { reactRouter } from "@react-router/dev/vite";
import { defineConfig } from "vite";
import { PAGES } from "./src/pages/route-table.ts";
import { lingui } from "./vite.lingui.ts";
import { SERVER_PACKAGES } from "./vite.shared.ts";

const isSource = (id: string): boolean => id.startsWith(`${import.meta.dirname}/src/`);

/** What only signed-in pages have. It brings Mantine's dialogs, which would take a public page over its budget. */
const SHELL = /\/pages\/shell-layout\.tsx$|\/ui\/(lists\/(?!pager|list(ing|s)\.)|(form|confirm)-dialog|section-tabs)/;

/** So many of all pages. A fixed number would let what the staff's pages share into the public ones as they grow. */
const shareOfPages = (share: number): number => Math.round(share * new Set(PAGES.map(({ file }) => file)).size);

/**
 * Left alone, the bundler makes a file of every shared module, and a page asks for some eighty of them.
 * A module goes to the first group that matches it, and takes its imports along.
 */
const SCRIPT_GROUPS = [
  { name: "common", test: /node_modules.*\.m?js$/, minShareCount: shareOfPages(0.68) },
  { name: "icons", test: /icons-react/, minShareCount: 2 },
  { name: "frame", test: /\/pages\/root\.tsx$/ },
  {
    name: "parts",
    test: (id: string) => isSource(id) && /\.tsx?$/.test(id) && !SHELL.test(id),
    minShareCount: shareOfPages(0.16),
  },
  { name: "site", test: /\/pages\/site-layout\.tsx$/ },
  // The shell imports these, and so do a few public pages.
  { name: "bits", test: /\/(use-debounced-callback|create-safe-context|call-api)\./ },
  { name: "door", test: /\/door-forms\.|\/calendars\/labels\.|\/DirectionProvider\./ },
  { name: "shell", test: SHELL },
];

export default defineConfig({
  plugins: [lingui(), reactRouter()],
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
    client: { build: { rolldownOptions: { output: { codeSplitting: { groups: SCRIPT_GROUPS } } } } },
    ssr: { resolve: process.env.NODE_ENV === "production" ? SERVER_PACKAGES : {} },
  },
});
