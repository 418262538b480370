// Finds words for people that no macro takes to the catalogue.
import { walkForLearners } from "./readership.js";
import { nameOf } from "./source.js";

const MACROS = new Set(["t", "msg", "plural", "Trans"]);

/** Whatever stands here is shown, be it one small word. */
const SHOWN = /^(label|title|placeholder|alt|description|legend|aria-(label|description|valuetext))$/;

/** Whatever stands here is for machines. */
const UNSHOWN =
  /^(className|style|d|points|transform|viewBox|rel|sandbox|sameSite|allow|accept|autoComplete|sizes|route|summary|font|fontFamily|code|key|aria-keyshortcuts)$/;

const STARTS_A_SENTENCE = /^[\s“(…·]*([A-Z][a-z]+(?![\w/-]*[A-Z_/])|[AI] )/;
const HAS_WORDS = /(^|[\s(“])([a-z]{2,}|a)[,:]? ([a-z]+|¤)(?![\w=/-])|¤,? ([a-z]{2,}|a [a-z]+)(?![\w=/-])|^ (and|or) $/;

function wordsOf(node) {
  if (node.type === "TemplateLiteral") return node.quasis.map(({ value }) => value.cooked).join("¤");
  return node.type === "StringLiteral" || node.type === "JSXText" ? node.value : "";
}

const passesOn = (node) => /^(Conditional|Logical)Expression$/.test(node.type);

function isProse(node, above) {
  const [words, [parent]] = [wordsOf(node), above];
  if (!/[A-Za-z]{2}/.test(words)) return false;
  if (/^query|^closest/.test(nameOf(parent) ?? "") || /^[\w-]+(:\/\/|\.com\/)/.test(words)) return false;
  if (parent.key === node || parent.type === "SwitchCase" || /^[=!]==$|^in$/.test(parent.operator)) return false;
  const [holder, outer] = above.filter((one) => !passesOn(one));
  const attribute = [holder, outer].find((one) => one?.type === "JSXAttribute");
  if (holder.type === "TemplateLiteral" && MACROS.has(nameOf(outer))) return true;
  if (node.type === "JSXText" || (holder.type === "JSXExpressionContainer" && !attribute)) return true;
  if (attribute && SHOWN.test(nameOf(attribute))) return true;
  if (UNSHOWN.test(nameOf(attribute ?? (holder.type === "ObjectProperty" ? holder : undefined)) ?? "")) return false;
  return STARTS_A_SENTENCE.test(words) || HAS_WORDS.test(words);
}

/** A macro's own words. What it takes as a value is not among them. */
function isTranslated(above) {
  const at = above.findIndex(
    (node) => /^(CallExpression|TaggedTemplateExpression|JSXElement)$/.test(node.type) && MACROS.has(nameOf(node)),
  );
  const OWN = /^(ObjectProperty|ObjectExpression|JSXElement|JSXFragment)$/;
  return at >= 0 && above.slice(0, at).every(({ type }) => OWN.test(type));
}

/** The keys of these tables are shown, as headings. */
function isHeading(node, [table, , attribute]) {
  if (node.type !== "ObjectProperty" || node.computed || table.type !== "ObjectExpression") return false;
  return /^(items|columns|more)$/.test(nameOf(attribute) ?? "") || /^[A-Z][a-z]+ [a-z]/.test(nameOf(node));
}

export function untranslatedIn(declaration) {
  const found = [];
  walkForLearners(declaration, (node, above) => {
    if (node.type === "TaggedTemplateExpression" && !MACROS.has(nameOf(node))) return false;
    if (node.type === "JSXAttribute" && nameOf(node) === "style") return false;
    if (isHeading(node, above)) found.push({ node, above, words: nameOf(node) });
    if (isProse(node, above) && !isTranslated(above))
      found.push({ node, above, words: wordsOf(node).trim().replace(/\s+/g, " ") });
  });
  return found;
}
