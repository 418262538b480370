// Finds the sentences of every automatic mail to a learner, so that a school can reword them.
import { walkForLearners } from "./readership.js";
import { nameOf } from "./source.js";

const isFunction = ({ type }) => /Function/.test(type);

function isLetter(node) {
  const keys = node.type === "ObjectExpression" ? node.properties.map(nameOf) : [];
  return keys.includes("blocks") || (keys.includes("subject") && keys.includes("says"));
}

/** What these say goes to whoever made the request, and never into a mail. */
const REFUSALS = new Set(["found", "onlyRow", "notFound", "conflict", "invalid", "refusal", "forbidden"]);

/** Tables of labels are shared with pages, and a calendar's entry with feeds, so those stay as they are. */
const mayHoldSentences = ({ path }) =>
  /^src\/features\/.*\/(server\/.*|offer-rules\.ts)$/.test(path) &&
  !/\/(tables|calendar-events?|invitation)\.ts$/.test(path);

/** It puts the words that it is given into a letter, with some of its own. */
function isWrapper(declaration) {
  const { source, path, node } = declaration;
  const { params = [] } = node.declarations?.[0].init ?? node.declaration ?? node;
  const code = ({ start, end }) => source.textOf(path).slice(start, end);
  return !code(node).includes("subject: t`") && params.some((one) => /=>|\b(Write|Letter|Blocks)\b/.test(code(one)));
}

/** `{0}` is `{first}` to the school. */
function namesOf(placeholders) {
  const names = {};
  for (const [number, code] of Object.entries(placeholders).filter(([name]) => /^\d/.test(name))) {
    const word = /^\w*(Instant|Date|time|Day)\w*\(/.test(code)
      ? "date"
      : /^\w*(Cents|[mM]oney)\(/.test(code)
        ? "amount"
        : (/(\w+)\W*$/.exec(code)?.[1] ?? "value");
    const taken = [...Object.keys(placeholders), ...Object.values(names)];
    names[number] = taken.includes(word) ? `${word}${Number(number) + 1}` : word;
  }
  return names;
}

function roleOf(node, above, outer) {
  const key = above.find(
    (one) => one.type === "ObjectProperty" && ["subject", "label", "button"].includes(nameOf(one)),
  );
  if (key) return nameOf(key) === "subject" ? "subject" : "button";
  // Some functions give a subject and a text as a pair.
  const pair = above.find((one, place) => one.elements?.length === 2 && above[place + 1]?.body === one);
  if (pair && [node, ...above].includes(pair.elements[0])) return "subject";
  return /Button$/.test(nameOf(above[0]) ?? "") ? "button" : outer;
}

function sentencesIn(declaration, scope, siteAt, role, seen) {
  const sentences = [];
  walkForLearners({ ...declaration, node: scope }, (node, above) => {
    if (node.type === "ThrowStatement" || (node.callee && REFUSALS.has(nameOf(node)))) return false;
    const site = siteAt(declaration.path, node);
    if (site)
      sentences.push({ source: site.message, role: roleOf(node, above, role), names: namesOf(site.placeholders) });
    for (const used of declaration.source.usedBy(declaration.path, node, above)) {
      if (seen.has(used) || !mayHoldSentences(used) || lettersIn(used).length > 0) continue;
      sentences.push(...sentencesIn(used, used.node, siteAt, roleOf(node, above, role), seen.add(used)));
    }
  });
  return sentences;
}

/** The part of the declaration that each of its letters is written in. */
function lettersIn(declaration) {
  if (isWrapper(declaration)) return [];
  const { source, path, name } = declaration;
  const isWrapped = (node) =>
    node.callee &&
    source.usedBy(path, node.callee, [node]).some((used) => /^(mail|tell)/.test(used.name) && isWrapper(used));
  const scopes = [];
  walkForLearners(declaration, (node, above) => {
    if (!isLetter(node) && !isWrapped(node)) return true;
    scopes.push(node.callee ? node : (above.find(isFunction) ?? node));
    return false;
  });
  return scopes.length > 0 && /^(mail|tell)|Letter$/.test(name) ? [declaration.node] : scopes;
}

const rankOf = ({ role, source }) => (role === "subject" ? 0 : source.startsWith("Hello") ? 1 : 2);

export function collectMails(declarations, sites) {
  // A sentence has the same names in every mail: those of the place where it first stands.
  const firstOf = (site) => sites.find(({ message }) => message === site.message);
  const byPlace = new Map(sites.map((site) => [`${site.path} ${site.line} ${site.column}`, firstOf(site)]));
  const siteAt = (path, { type, loc }) =>
    /Tagged|Call/.test(type) && byPlace.get(`${path} ${loc.start.line} ${loc.start.column}`);
  return [...declarations]
    .filter(mayHoldSentences)
    .sort((a, b) => a.path.localeCompare(b.path, "en") || a.node.start - b.node.start)
    .flatMap((declaration) =>
      lettersIn(declaration).map((scope, place) => {
        const found = sentencesIn(declaration, scope, siteAt, "text", new Set());
        const sentences = found.filter(
          ({ source }, index) => found.findIndex((one) => one.source === source) === index,
        );
        const key = `${declaration.path.split("/")[2]}.${declaration.name}${place ? `.${place + 1}` : ""}`;
        return { key, sentences: sentences.sort((a, b) => rankOf(a) - rankOf(b)) };
      }),
    )
    .filter(({ sentences }) => sentences.some((one) => rankOf(one) !== 1));
}
