import { expect, test } from "vitest";
import { codeWithoutName, withoutName } from "./name-hiding";

const nameOf = (full: string) => ({ first: full.split(" ")[0], last: full.split(" ").slice(1).join(" ") });

test.each([
  ["Emeka Núñez", "Emeka Nunez, portfolio: emekanunez.dev, @enunez", "_, portfolio: _, _"],
  ["Emeka Núñez", "Nunez Consulting, NUÑEZ LLC and nunez99", "_ Consulting, _ LLC and _"],
  ["Emeka Nunez", "By E. Núñez, at my-site.co.uk/work", "By E. _, at _"],
  ["Seán O'Neil", "Sean ONeil and O’Neil & Sons", "_ and _ & Sons"],
  ["Søren Müller", "Soren at Mueller GmbH", "_ at _ GmbH"],
  ["Max Li", "Max found the max of a list in Linux", "_ found the max of a list in Linux"],
  ["Ana Ruiz", "Node.js, ASP.NET and Socket.io, e.g. for cafés", "Node.js, ASP.NET and Socket.io, e.g. for cafés"],
  ["小龙 王", "我是小龙", "我是_"],
  ["Иван Петров", "Петров и сын", "_ и сын"],
])("%s is taken out of “%s”", (name, text, left) => {
  expect(withoutName(text, nameOf(name))).toBe(left.replaceAll("_", "[hidden]"));
});

test("code keeps what only looks like a domain or a handle", () => {
  const code = "@Override\nnew Scanner(System.in); list.map(f); // by @enz, see enz.dev";
  expect(codeWithoutName(code, nameOf("Emeka Núñez"))).toBe(
    code.replace("@enz", "[hidden]").replace("enz.dev", "[hidden]"),
  );
});
