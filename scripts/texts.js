// Brings locales/ up to date with the source. With --check it changes nothing, and fails where it would have.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runnerImport } from "vite";
import { ROOT } from "./checkout.js";
import { collectEntries, merged } from "./texts/catalogue.js";
import { collectMails } from "./texts/mails.js";
import { untranslatedIn } from "./texts/prose.js";
import { learnersDeclarations } from "./texts/readership.js";
import { openSource } from "./texts/source.js";

const load = async (path) =>
  (await runnerImport(join(ROOT, path), { resolve: { alias: { "~": join(ROOT, "src") } } })).module;

function complain(message) {
  console.error(message);
  process.exitCode = 1;
}

const source = openSource(ROOT);
const declarations = learnersDeclarations(source, (await load("src/pages/route-table.ts")).PAGES);
for (const declaration of declarations) {
  for (const { node, words } of untranslatedIn(declaration))
    complain(
      `${declaration.path}:${node.loc.start.line}: A learner can read “${words}”. Put it in t, msg or Trans, or mark it @english.`,
    );
}

const { starterTexts } = await load("src/main/example/starter-texts.ts");
const { entries, sites } = await collectEntries(source, await load("vite.lingui.ts"), starterTexts());
for (const name of readdirSync(join(ROOT, "locales"))) {
  const path = join(ROOT, "locales", name);
  const before = readFileSync(path, "utf8");
  const after =
    name === "mails.json" ? `${JSON.stringify(collectMails(declarations, sites), null, 2)}\n` : merged(before, entries);
  if (!process.argv.includes("--check")) writeFileSync(path, after);
  else if (after !== before) complain(`locales/${name} is out of date. Run npm run texts.`);
}

const { openCatalogues } = await load("src/platform/server/language/catalogues.ts");
for (const message of openCatalogues().of("es").missing)
  complain(`locales/es.po has no translation, or none with the same placeholders, of ${JSON.stringify(message)}.`);
