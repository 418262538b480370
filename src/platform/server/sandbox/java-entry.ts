const COMMENT_OR_LITERAL =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?(?:"""|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;

const TOKEN = /[\p{L}\p{N}_$]{1,200}|[{}();.]/gu;

const TYPE_KEYWORDS = ["class", "interface", "enum", "record"];

const isName = (token = ""): boolean => /^[\p{L}_$]/u.test(token);

/**
 * What an IDE works out for one file: the name that its public type demands, and the class that has `main`.
 * Both are made of Java names alone, and so hold no quotation mark or slash.
 */
export function javaEntry(code: string): { file: string; main: string } {
  const tokens: string[] = code.replace(COMMENT_OR_LITERAL, " ").match(TOKEN) ?? [];
  const inPackage = tokens[0] === "package" ? `${tokens.slice(1, tokens.indexOf(";")).join("")}.` : "";
  /** For each open brace, the type whose body it begins. */
  const open: (string | undefined)[] = [];
  const mains: string[] = [];
  let [declared, publicType, isPublic]: [string?, string?, boolean?] = [];
  for (const [index, token] of tokens.entries()) {
    const [before, next] = [tokens[index - 1], tokens[index + 1]];
    if (token === "public" && open.length === 0) isPublic = true;
    else if (TYPE_KEYWORDS.includes(token) && before !== "." && isName(next)) {
      declared = next;
      if (isPublic) publicType ??= next;
    } else if (token === "main" && before === "void" && next === "(" && open.length < 50 && open.every(Boolean))
      mains.push(open.join("$"));
    else if (token === "{") open.push(declared);
    else if (token === "}") open.pop();
    if ("{};".includes(token)) declared = undefined;
  }
  const main = [publicType, "Main"].find((name) => name && mains.includes(name)) ?? mains[0] ?? publicType;
  return { file: `${publicType ?? "Main"}.java`, main: `${inPackage}${main || "Main"}` };
}
