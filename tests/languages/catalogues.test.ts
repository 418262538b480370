import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { openCatalogues } from "~/platform/server/language/catalogues";
import { scratchFolder } from "~tests/support/scratch";
import { untranslatedIn } from "../../scripts/texts/prose.js";
import { FRAME, learnersDeclarations } from "../../scripts/texts/readership.js";
import { openSource } from "../../scripts/texts/source.js";

function folderWith(files: Record<string, string>) {
  const folder = scratchFolder();
  made.push(folder);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder.path, name)), { recursive: true });
    writeFileSync(join(folder.path, name), text);
  }
  return folder.path;
}

const made = [];
afterAll(() => Promise.all(made.map((folder) => folder.remove())));

const po = (...pairs: string[][]) => pairs.map(([id, text]) => `msgid "${id}"\nmsgstr "${text}"\n`).join("\n");

test("the check finds words that reach a learner past the catalogue, and leaves staff's alone", () => {
  const root = folderWith({
    ...Object.fromEntries(FRAME.map((path) => [path, ""])),
    "src/pages/open.tsx": `import { Card } from "~/ui/card";
      export default () => <Card label="phone" className="wide box">{t\`Translated words\`}<b>Bare words</b></Card>;`,
    "src/pages/staff.tsx": "export default () => <p>For staff</p>;",
    "src/ui/card.tsx": "export const Card = () => <p>In a shared part</p>; export const Other = () => <p>Not used</p>;",
    "src/features/x/server/x.ts": `
      export const open = procedure({ access: "anyone" }).handler(() => { throw conflict("An open refusal."); });
      export const shut = procedure({ access: ["people.read"] }).handler(() => { throw conflict("A refusal for staff."); });
      export const letter = () => ({ subject: "A mailed subject", blocks: [] });`,
  });
  const pages = [{ file: "open.tsx" }, { file: "staff.tsx", access: ["staff"] }];
  const found = [...learnersDeclarations(openSource(root), pages)].flatMap(untranslatedIn).map(({ words }) => words);
  expect(found.sort()).toEqual(["A mailed subject", "An open refusal.", "Bare words", "In a shared part", "phone"]);
});

test("Spanish is whole", () => {
  expect(openCatalogues().of("es").missing).toEqual([]);
});

test("one file adds a language, as a translator's tool saves it, and English stands in for the rest", () => {
  const text = `\uFEFF${po(["Continue", "Prosseguir"], ["Add at most {most} entries.", "Poucas."])}`;
  const catalogues = openCatalogues(folderWith({ "pt_BR.po": text.replaceAll("\n", "\r\n") }));
  const { messages, missing } = catalogues.of("pt-BR");
  expect(catalogues.languages).toEqual(["en", "es", "pt-BR"]);
  expect(Object.values(messages)).toEqual(expect.arrayContaining(["Prosseguir", "Add at most {most} entries."]));
  expect(missing).toContain("Add at most {most} entries.");
  expect(missing).not.toContain("Continue");
});

test("a correction replaces its entry alone", () => {
  const { messages, missing } = openCatalogues(folderWith({ "es.po": po(["Continue", "Adelante"]) })).of("es");
  expect(Object.values(messages)).toContain("Adelante");
  expect(missing).toEqual([]);
});

test("a file that is not named after a language is refused by name", () => {
  expect(() => openCatalogues(folderWith({ "french.po": "" }))).toThrow(/french\.po after its language/);
});
