// Collects the messages of the source, and keeps the PO files in step with them.
import extraction from "@lingui/babel-plugin-extract-messages";
import PO from "pofile";

const keyOf = ({ msgctxt, msgid }) => `${msgctxt ?? ""} ${msgid}`;

/** In the order of the source, so that a translator meets a page's texts together. `sites` say where each stands. */
export async function collectEntries(source, { expandMacros, usesMacros }, starters) {
  const [entries, sites] = [new Map(), []];
  function add(entry, path, comments = []) {
    const known = entries.get(keyOf(entry)) ?? { ...entry, references: [], extractedComments: comments };
    entries.set(keyOf(entry), { ...known, references: [...new Set([...known.references, path])].slice(0, 3) });
  }
  for (const path of source.paths.filter((one) => usesMacros(source.textOf(one)))) {
    function onMessageExtracted({ message, placeholders, origin: [, line, column] }) {
      sites.push({ path, line, column, message, placeholders });
      const numbered = Object.entries(placeholders).filter(([name]) => /^\d/.test(name));
      add(
        { msgid: message },
        path,
        numbered.map(([name, code]) => `{${name}} is ${code.replace(/\s+/g, " ")}`),
      );
    }
    await expandMacros(source.textOf(path), path, { extract: true }, [extraction, { onMessageExtracted }]);
  }
  for (const msgid of starters) add({ msgctxt: "school", msgid }, "src/main/example");
  return { entries: [...entries.values()], sites };
}

/** The file with exactly these entries, and whatever translations it had for them. */
export function merged(text, entries) {
  const file = PO.parse(text);
  const before = new Map(file.items.map((item) => [keyOf(item), item]));
  file.items = entries.map((entry) => Object.assign(before.get(keyOf(entry)) ?? new PO.Item(), entry));
  return file.toString();
}
