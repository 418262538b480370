// The source as top-level declarations, each with those that it uses.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseSync, types } from "@babel/core";

const isType = (node) => /^TS(?!(As|Satisfies|NonNull|Instantiation)Expression)/.test(node.type);

/** Calls `visit` with each node and those above it, nearest first. It returns false to stay out of one. */
export function walk(node, visit, above = []) {
  if (!node || isType(node) || visit(node, above) === false) return;
  const inside = [node, ...above];
  for (const key of types.VISITOR_KEYS[node.type] ?? []) {
    for (const child of [node[key]].flat()) walk(child, visit, inside);
  }
}

/** The name that a call, a tag or an element goes by: `b` of `a.b()`. */
export function nameOf(node) {
  const named = node?.callee ?? node?.tag ?? node?.openingElement?.name ?? node?.key ?? node?.name;
  return named?.property?.name ?? named?.name ?? named?.value;
}

function declaredNames(node) {
  if (node.type === "ExportDefaultDeclaration") return ["default"];
  return Object.keys(types.getOuterBindingIdentifiers(node.declaration ?? node));
}

export function openSource(root) {
  const paths = readdirSync(join(root, "src"), { recursive: true })
    .filter((path) => /(?<!\.test)\.tsx?$/.test(path))
    .map((path) => `src/${path}`)
    .sort();
  const texts = new Map(paths.map((path) => [path, readFileSync(join(root, path), "utf8")]));
  const textOf = (path) => texts.get(path);
  const modules = new Map();

  function resolve(from, name) {
    const stem = name.startsWith("~/") ? `src/${name.slice(2)}` : name.startsWith(".") && join(dirname(from), name);
    return stem && [`${stem}.ts`, `${stem}.tsx`].find((path) => texts.has(path));
  }

  function read(path) {
    const plugins = path.endsWith("x") ? ["typescript", "jsx"] : ["typescript"];
    const { program } = parseSync(textOf(path), { configFile: false, babelrc: false, parserOpts: { plugins } });
    const [declarations, names] = [[], new Map()];
    for (const node of program.body) {
      if (node.source) {
        const target = resolve(path, node.source.value);
        for (const { local, imported, exported } of target ? node.specifiers : []) {
          const name = exported ? local.name : (imported?.name ?? "default");
          names.set((exported ?? local).name, () => moduleAt(target).names.get(name)?.());
        }
      } else {
        const declaration = { source, path, node, name: declaredNames(node)[0] };
        declarations.push(declaration);
        for (const name of declaredNames(node)) names.set(name, () => declaration);
      }
    }
    return { declarations, names };
  }

  function moduleAt(path) {
    if (!modules.has(path)) modules.set(path, read(path));
    return modules.get(path);
  }

  /** The declarations that a node inside one at `path` stands for. */
  function usedBy(path, node, [parent]) {
    if (node.callee?.type === "Import") {
      const target = resolve(path, node.arguments[0].value ?? "");
      return target ? moduleAt(target).declarations : [];
    }
    const isUse =
      node.type === "JSXIdentifier"
        ? parent.type !== "JSXAttribute"
        : types.isIdentifier(node) && types.isReferenced(node, parent);
    return (isUse && moduleAt(path).names.get(node.name)?.()) || [];
  }

  const source = { paths, textOf, moduleAt, usedBy: (...args) => [usedBy(...args)].flat() };
  return source;
}
