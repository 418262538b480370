// Which code can put words before a visitor, an applicant or a student.
import { nameOf, walk } from "./source.js";

/** What these are given is never read by a learner. */
const IN_ENGLISH = new Set([
  "describe",
  "Error",
  "OperatorError",
  "MoodleError",
  "for",
  "raw",
  "mergeEdit",
  "downloadRoute",
]);

/** Every request passes through these. */
export const FRAME = [
  ...["root", "site-layout", "shell-layout"].map((name) => `src/pages/${name}.tsx`),
  ...["guards", "plain-refusal", "spooled-form"].map((name) => `src/main/http/${name}.ts`),
  "src/platform/server/errors.ts",
];

/** Their texts become a school's own, and are translated as such. */
const isStarter = (path) => /^src\/main\/example\/|\/server\/shipped\/|\/decision-mails\.ts$/.test(path);

/** Whoever calls `queueMail` writes to a learner, and so does whoever hands words to a function that calls it. */
function callsMailer({ path, source }, node) {
  return Boolean(node.callee) && source.usedBy(path, node.callee, [node]).some(isMailer);
}

const mailers = new Map();

function isMailer(declaration) {
  if (mailers.has(declaration)) return mailers.get(declaration);
  mailers.set(declaration, declaration.name === "queueMail");
  const { source, path, node } = declaration;
  const takesWords = (node.declaration ?? node).params?.some(({ start, end }) =>
    /=>|Write\b/.test(source.textOf(path).slice(start, end)),
  );
  if (takesWords)
    walkForLearners(declaration, (inner) => void (callsMailer(declaration, inner) && mailers.set(declaration, true)));
  return mailers.get(declaration);
}

const isLog = ({ callee }) => /^(log|console)$/.test(callee?.object?.property?.name ?? callee?.object?.name);

/** A comment with `@english` says that no learner reads what follows it, nor what that function is given. */
const isMarked = (node) => node.leadingComments?.some(({ value }) => value.includes("@english"));

function isEnglish({ path, source }, node) {
  if (!node.callee) return isMarked(node);
  const called = source.usedBy(path, node.callee, [node]);
  return isMarked(node) || IN_ENGLISH.has(nameOf(node)) || isLog(node) || called.some((one) => isMarked(one.node));
}

/** A job's label is for staff, and its letters are found like any other. */
const isJob = ({ id }) => id?.typeAnnotation?.typeAnnotation.typeName?.name === "Job";

/** These take a table of labels for its codes alone. */
const givesCodes = (node, [parent]) =>
  /^(oneOf|keys|hasOwn)$/.test(nameOf(parent) ?? "") && parent.arguments?.[0] === node;

export function walkForLearners(declaration, visit) {
  if (declaration.path.endsWith("/tables.ts") || isStarter(declaration.path)) return;
  walk(
    declaration.node,
    (node, above) => !isEnglish(declaration, node) && !isJob(node) && !givesCodes(node, above) && visit(node, above),
  );
}

function servesLearners(declaration) {
  // An errand words the button of a link that is mailed again.
  let serves = declaration.name?.endsWith("Errand");
  walkForLearners(declaration, (node, above) => {
    const keys = node.properties?.map(nameOf) ?? [];
    const isLetter =
      (node.type === "ObjectExpression" && keys.includes("subject") && keys.includes("blocks")) ||
      callsMailer(declaration, node);
    const isAccess = node.type === "ObjectProperty" && nameOf(node) === "access" && nameOf(above[1]) === "procedure";
    if (isLetter || (isAccess && admitsLearners(declaration.path, node.value, declaration.source))) serves = true;
  });
  return serves;
}

function admitsLearners(path, rule, source) {
  let admits = false;
  walk(rule, (node, [parent = { type: "ExpressionStatement" }]) => {
    admits ||= node.value === "anyone" || node.value === "student";
    admits ||= source.usedBy(path, node, [parent]).some((used) => admitsLearners(used.path, used.node, source));
  });
  return admits;
}

/** Their pages, the procedures that they may call, every letter, and all that those use.  */
export function learnersDeclarations(source, pages) {
  const files = pages
    .filter(({ access }) => !access || access.includes("student"))
    .map(({ file }) => `src/pages/${file}`);
  const servers = source.paths.filter(
    (path) => path.includes("/server/") && /procedure\(|blocks|[mM]ail|Errand/.test(source.textOf(path)),
  );
  const roots = [
    ...[...FRAME, ...files].flatMap((path) =>
      source.moduleAt(path).declarations.filter(({ node }) => node.type.startsWith("Export")),
    ),
    ...servers.flatMap((path) => source.moduleAt(path).declarations).filter((one) => servesLearners(one)),
  ];
  const reached = new Set(roots);
  for (const declaration of reached) {
    walkForLearners(declaration, (node, above) => {
      for (const used of source.usedBy(declaration.path, node, above)) reached.add(used);
    });
  }
  return reached;
}
