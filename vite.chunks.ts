import { parse } from "node:path";
import type { Plugin } from "vite";
import { PAGES, type Page } from "./src/pages/route-table.ts";

interface Graph {
  getModuleInfo(id: string): { importedIds: string[]; code: string | null } | null;
}

const inPages = (file: string): string => `${import.meta.dirname}/src/pages/${file}`;

/** It imports all that its package has, of which a module takes what it names. */
const HOOKS = "/hooks/esm/index.mjs";

function importsOf(id: string, graph: Graph): string[] {
  const { importedIds = [], code } = graph.getModuleInfo(id) ?? {};
  return importedIds.flatMap((imported) => {
    if (!imported.endsWith(HOOKS)) return imported;
    const names = new Set(code?.toLowerCase().match(/\buse\w+/g));
    return importsOf(imported, graph).filter((one) => names.has(parse(one).name.replaceAll("-", "").toLowerCase()));
  });
}

function readUsers(graph: Graph): Map<string, Page[]> {
  const [users, imports] = [new Map<string, Page[]>(), new Map<string, string[]>()];
  for (const page of new Map(PAGES.toReversed().map((one) => [one.file, one])).values()) {
    const layout = page.access ? "shell-layout.tsx" : "site-layout.tsx";
    const reached = new Set(["entry.client.tsx", "root.tsx", layout, page.file].map(inPages));
    for (const id of reached) {
      imports.set(id, imports.get(id) ?? importsOf(id, graph));
      for (const next of imports.get(id) ?? []) reached.add(next);
      users.set(id, [...(users.get(id) ?? []), page]);
    }
  }
  return users;
}

const STUDENTS_FILES = new Set(PAGES.filter(({ access }) => access?.includes("student")).map(({ file }) => file));

/** The pages that most people load first, often on a cheap phone. */
const LIGHTEST = {
  site: "public/page.tsx",
  apply: "public/apply.tsx",
  exam: "public/exam.tsx",
  programme: "public/programme.tsx",
};

/** What fewer signed-in pages than this share is left to the bundler. */
const WIDELY_USED = 6;

/** The lightest pages get a few files, with nothing in them that they do not use. */
function chunkFor(pages: Page[]): string | null {
  const lightest = Object.entries(LIGHTEST).filter(([, file]) => pages.some((page) => page.file === file));
  const names = lightest.map(([name]) => name);
  // A small file packs badly, so it is cheaper to give these to every page than to tell apart who needs which.
  if (names.includes("site") && names.includes("apply")) return "base";
  const forStudents = pages.some(({ file }) => STUDENTS_FILES.has(file));
  const reach = forStudents ? ["students"] : pages.length > names.length + 1 ? ["shared"] : [];
  if (names.length > 0) return [...names, ...reach].join("-");
  if (pages.length < WIDELY_USED || pages.some(({ access }) => !access)) return null;
  return forStudents ? "shell" : "staff";
}

/**
 * Left alone, the bundler makes a file of every shared module, and a page asks for some eighty of them.
 * This puts modules together by who loads them.
 */
export function exactChunks(): Plugin {
  let users: Map<string, Page[]> | undefined;
  function name(id: string, graph: Graph): string | null {
    users ??= readUsers(graph);
    return id.endsWith("/entry.client.tsx") ? null : chunkFor(users.get(id) ?? []);
  }
  return {
    name: "exact-chunks",
    apply: "build",
    applyToEnvironment: (environment) => environment.name === "client",
    // The router asks for another signature, with which a module would take all its imports into its file.
    options: (options) => ({ ...options, preserveEntrySignatures: "allow-extension" }),
    outputOptions: (options) => ({
      ...options,
      codeSplitting: { groups: [{ name }], includeDependenciesRecursively: false },
    }),
  };
}
