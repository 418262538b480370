import type { Plugin } from "vite";

const IMPORTS = /import \{([^}]*)\} from "@tabler\/icons-react";/g;

async function outlineOf(name: string): Promise<string> {
  const { __iconNode: parts } = await import(`@tabler/icons-react/dist/esm/icons/${name}.mjs`);
  return parts
    .map(([tag, { d, key: _, ...rest }]: [string, Record<string, string>]) => {
      if (tag !== "path" || !d?.startsWith("M") || Object.keys(rest).length > 0)
        throw new Error(`${name} is more than an outline. Please choose another icon.`);
      return d.replaceAll(" -", "-");
    })
    .join("");
}

/** Writes each icon into the module that imports it, as one path. That spares a page some kilobytes and many small files. */
export function inlineIcons(): Plugin {
  return {
    name: "inline-icons",
    enforce: "pre",
    async transform(code, id) {
      if (!/\/src\/.*\.tsx?$/.test(id)) return;
      const names = [...code.matchAll(IMPORTS)].flatMap(([, list]) => list?.match(/(?<!type )\bIcon\w+/g) ?? []);
      if (names.length === 0) return;
      const icons = await Promise.all(
        names.map(async (name) => `const ${name} = /* @__PURE__ */ outlined("${await outlineOf(name)}");`),
      );
      // No line moves, so that source maps stay true.
      const rest = code.replace(IMPORTS, (statement) => statement.replace(/.+/g, ""));
      return { code: `import { outlined } from "~/ui/kit/outlined";${icons.join("")}${rest}`, map: null };
    },
  };
}
