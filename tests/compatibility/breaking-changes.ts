/** A caller breaks when the API accepts less than it did, or may answer with more than it promised. */
type Direction = "request" | "reply";

const METHODS = ["get", "post", "put", "patch", "delete"];

const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minLength", "minItems"];
const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems"];

/** The plain alternatives that a schema allows, each with one type. */
function variantsOf(schema = {}): object[] {
  const { anyOf, oneOf, allOf, ...rest } = schema;
  if (anyOf ?? oneOf) return (anyOf ?? oneOf).flatMap((variant) => variantsOf({ ...rest, ...variant }));
  if (allOf) {
    const join = (a, b) => ({
      ...a,
      ...b,
      properties: { ...a.properties, ...b.properties },
      required: [...(a.required ?? []), ...(b.required ?? [])],
    });
    return allOf.reduce((all, part) => all.flatMap((a) => variantsOf(part).map((b) => join(a, b))), [rest]);
  }
  if (Array.isArray(rest.type)) return rest.type.map((type) => ({ ...rest, type }));
  // This is how the generator writes "may be left out".
  if (rest.not) return [];
  const values = "const" in rest ? [rest.const] : rest.enum;
  return [values ? { type: values[0] === null ? "null" : typeof values[0], ...rest, enum: values } : rest];
}

function narrowedValues(before, after, at: string): string[] {
  const lost = after.enum ? (before.enum ?? ["other values"]).filter((value) => !after.enum.includes(value)) : [];
  const tightened = [
    ...LOWER_BOUNDS.filter((bound) => after[bound] > (before[bound] ?? Number.NEGATIVE_INFINITY)),
    ...UPPER_BOUNDS.filter((bound) => after[bound] < (before[bound] ?? Number.POSITIVE_INFINITY)),
  ];
  return [
    ...lost.map((value) => `${at} no longer takes ${value}`),
    ...tightened.map((bound) => `${at} has a stricter ${bound}`),
  ];
}

function changedFields(before, after, direction: Direction, at: string): string[] {
  const [narrow, wide] = direction === "request" ? [before, after] : [after, before];
  const kept = (name: string) => direction === "request" || after.properties?.[name];
  return [
    ...Object.entries(before.properties ?? {}).flatMap(([name, field]) =>
      after.properties?.[name]
        ? compare(field, after.properties[name], direction, `${at}.${name}`)
        : [`${at}.${name} was removed`],
    ),
    ...(wide.required ?? [])
      .filter((name) => kept(name) && !narrow.required?.includes(name))
      .map((name) => `${at}.${name} ${direction === "request" ? "is now required" : "may now be missing"}`),
  ];
}

function compareVariants(before, after, direction: Direction, at: string): string[] {
  const [narrow, wide] = direction === "request" ? [before, after] : [after, before];
  if (!wide.type) return [];
  const sameType = narrow.type === wide.type || (narrow.type === "integer" && wide.type === "number");
  if (!sameType || (wide.format && wide.format !== narrow.format)) {
    return [
      `${at} changed from ${before.format ?? before.type ?? "anything"} to ${after.format ?? after.type ?? "anything"}`,
    ];
  }
  const within = (key: string) =>
    typeof before[key] === "object" ? compare(before[key], after[key], direction, `${at}[]`) : [];
  return [
    ...(direction === "request" ? narrowedValues(before, after, at) : []),
    ...changedFields(before, after, direction, at),
    ...within("items"),
    ...within("additionalProperties"),
    ...(before.prefixItems ?? []).flatMap((item, index) =>
      compare(item, after.prefixItems?.[index] ?? after.items, direction, `${at}[${index}]`),
    ),
  ];
}

/** Every old kind of request needs a new one that takes it, and every new kind of reply an old one that foresaw it. */
function compare(before, after, direction: Direction, at: string): string[] {
  const [olds, news] = [variantsOf(before), variantsOf(after)];
  const closest = (tries: string[][]) => tries.sort((a, b) => a.length - b.length)[0] ?? [`${at} changed its type`];
  return direction === "request"
    ? olds.flatMap((old) => closest(news.map((now) => compareVariants(old, now, direction, at))))
    : news.flatMap((now) => closest(olds.map((old) => compareVariants(old, now, direction, at))));
}

function compareContent(before = {}, after = {}, direction: Direction, at: string): string[] {
  return Object.entries(before).flatMap(([type, { schema }]) => {
    if (after[type]) return compare(schema, after[type].schema, direction, at);
    return variantsOf(schema).some((variant) => variant.type) ? [`${at} is no longer ${type}`] : [];
  });
}

/** Path parameters go by position, since their names never travel. */
function parametersOf(path: string, { parameters = [] }) {
  const names = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
  const keyOf = (parameter) => (parameter.in === "path" ? `{${names.indexOf(parameter.name) + 1}}` : parameter.name);
  return {
    type: "object",
    properties: Object.fromEntries(parameters.map((parameter) => [keyOf(parameter), parameter.schema])),
    required: parameters.filter(({ required }) => required).map(keyOf),
  };
}

function operationsOf({ paths }) {
  return new Map(
    Object.entries(paths).flatMap(([path, item]) =>
      METHODS.filter((method) => item[method]).map((method) => [
        `${method} ${path.replace(/\{\w+\}/g, "{}")}`,
        { ...item[method], name: `${method.toUpperCase()} ${path}`, parameters: parametersOf(path, item[method]) },
      ]),
    ),
  );
}

/** What would stop a program written for `before` from working with `after`. Additions are not listed. */
export function breakingChanges(before, after): string[] {
  const current = operationsOf(after);
  const changes = [...operationsOf(before)].flatMap(([key, old]) => {
    const now = current.get(key);
    if (!now) return [`${old.name} was removed`];
    const replies = Object.entries(old.responses).flatMap(([status, { content }]) =>
      now.responses[status]
        ? compareContent(content, now.responses[status].content, "reply", "reply")
        : [`reply ${status} was removed`],
    );
    return [
      ...compare(old.parameters, now.parameters, "request", "parameters"),
      ...(now.requestBody?.required && !old.requestBody?.required ? ["body is now required"] : []),
      ...compareContent(old.requestBody?.content, now.requestBody?.content, "request", "body"),
      ...replies,
    ].map((change) => `${old.name}: ${change}`);
  });
  return [...new Set(changes)];
}
