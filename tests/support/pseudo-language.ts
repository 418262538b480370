import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import PO from "pofile";
import type { Visitor } from "./visitor";

/** It passes for Greek, so that a date that was formatted in English shows as well. */
export const PSEUDO = "el";

const locales = (name: string) => PO.parse(readFileSync(join(import.meta.dirname, "../../locales", name), "utf8"));

const SYNTAX_OR_WORD = /\{\w+(?:, \w+,|\})|<\/?\d+\/?>|\b(?:one|other) \{|([A-Za-z]+)/g;

/** Each word grows by a third or more, and no longer has only English letters. */
const lengthen = (text: string) =>
  text.replace(SYNTAX_OR_WORD, (whole, word) => (word ? word + "é".repeat(Math.ceil(word.length / 3)) : whole));

export function writePseudoCatalogue(folder: string) {
  const file = locales("messages.pot");
  for (const item of file.items) item.msgstr = [lengthen(item.msgid)];
  writeFileSync(join(folder, `${PSEUDO}.po`), file.toString());
}

export async function offerPseudoLanguage(admin: Visitor) {
  await admin.ok("PUT", "settings/languages", { first: "en", others: ["es", PSEUDO] });
  for (const { id, source } of (await admin.ok("GET", `texts/${PSEUDO}?untranslated=true`)).items)
    await admin.ok("PUT", `texts/${PSEUDO}`, { id, text: lengthen(source) });
}

const SPANISH = new Map(locales("es.po").items.map(({ msgid, msgstr }) => [msgid, msgstr[0]]));

/** Tests name a control by its English, so that correcting a translation does not break them. */
export function spanish(english: string, values = {}) {
  if (!SPANISH.has(english)) throw new Error(`The catalogue has no "${english}".`);
  return SPANISH.get(english).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

/** All that a page says, shown or not, to the eye or to a screen reader. */
export function textsOn(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const elements = [...document.querySelectorAll("title, body *")].filter(
      (element) => !element.closest("script, style, pre, code, .cm-editor, [translate=no], body [lang]"),
    );
    return elements.flatMap((element) => [
      ...[...element.childNodes].flatMap((node) => (node.nodeType === Node.TEXT_NODE ? node.textContent : [])),
      ...["aria-label", "placeholder", "alt", "title", "data-label"].flatMap(
        (name) => element.getAttribute(name) ?? [],
      ),
    ]);
  });
}

/** Text that leaves its button, the screen, or a box that hides what sticks out. What can be scrolled to is whole. */
export function cutOffTexts(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const cut = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const range = document.createRange();
      range.selectNode(node);
      const text = range.getBoundingClientRect();
      if (!node.textContent.trim() || !text.width || !node.parentElement.checkVisibility({ visibilityProperty: true }))
        continue;
      for (let box = node.parentElement; box; box = box.parentElement) {
        const { overflowX } = getComputedStyle(box);
        const edges = box.getBoundingClientRect();
        const isForScreenReaders = edges.width <= 1 && overflowX !== "visible";
        if (isForScreenReaders || /auto|scroll/.test(overflowX)) break;
        if (overflowX === "visible" && !box.matches("button, html")) continue;
        // A line's box is a little taller than its letters.
        if (text.right > edges.right + 1 || text.left < edges.left - 1 || text.bottom > edges.bottom + 4) {
          cut.push(node.textContent);
          break;
        }
      }
    }
    return cut;
  });
}
