import { mkdirSync, writeFileSync } from "node:fs";
import { transformAsync } from "@babel/core";
import macros from "@lingui/babel-plugin-lingui-macro";
import { makeConfig } from "@lingui/conf";
import type { Plugin } from "vite";
import { areaOf, PAGES } from "./src/pages/route-table.ts";

const MACROS = "~/platform/macros";

const linguiConfig = makeConfig({
  locales: ["en"],
  macro: { corePackage: [MACROS], jsxPackage: [MACROS] },
  runtimeConfigModule: { i18n: ["~/platform/words", "i18n"], Trans: ["~/ui/trans", "Trans"] },
});

/** @public */
export const usesMacros = (code: string): boolean => code.includes(`from "${MACROS}"`);

/** @public scripts/texts.js loads it */
export function expandMacros(code: string, filename: string, options: object, ...others: object[]) {
  return transformAsync(code, {
    filename,
    configFile: false,
    babelrc: false,
    sourceMaps: true,
    parserOpts: { plugins: filename.endsWith("x") ? ["typescript", "jsx"] : ["typescript"] },
    plugins: [[macros, { linguiConfig, ...options }], ...others],
  });
}

const idsIn = (code: string): string[] =>
  [...code.matchAll(/\bid[:=] ?["`]([\w+/-]{6})["`]/g)].map(([, id]) => id as string);

/** The browser's scripts keep only the ids of messages. The server's keep the English too. */
export function lingui(): Plugin {
  const idsByModule = new Map<string, string[]>();
  return {
    name: "lingui",
    enforce: "pre",
    async transform(code, id) {
      if (!/\/src\/.*\.tsx?$/.test(id) || !usesMacros(code)) return;
      const { consumer, command } = this.environment.config;
      const result = await expandMacros(code, id, { stripMessageField: consumer === "client" && command === "build" });
      idsByModule.set(id, idsIn(result.code));
      return result;
    },
    generateBundle(_, bundle) {
      if (this.environment.config.consumer !== "client") return;
      const shipped = new Set(Object.values(bundle).flatMap((file) => ("code" in file ? idsIn(file.code) : [])));
      const areas = [...new Set(PAGES.map(areaOf))].map((area) => {
        const pages = PAGES.filter((page) => areaOf(page) === area);
        const files = pages.flatMap(({ file, access }) => [file, access ? "shell-layout.tsx" : "site-layout.tsx"]);
        const modules = new Set(["root.tsx", ...files].map((file) => `${import.meta.dirname}/src/pages/${file}`));
        for (const module of modules) {
          const { importedIds = [], dynamicallyImportedIds = [] } = this.getModuleInfo(module) ?? {};
          for (const next of [...importedIds, ...dynamicallyImportedIds]) modules.add(next);
        }
        const ids = [...modules].flatMap((module) => idsByModule.get(module) ?? []);
        return [area, [...new Set(ids)].filter((one) => shipped.has(one))];
      });
      mkdirSync("build", { recursive: true });
      writeFileSync("build/areas.json", JSON.stringify(Object.fromEntries(areas)));
    },
  };
}
