import { expect, test } from "vitest";
import { wordFileWith } from "~tests/support/word-file";
import { wordPages } from "./word-pages";

test("a resume's headers and footers are shown once, around its text", async () => {
  const file = wordFileWith({ header1: "Ida Moss", header2: "Ida Moss", footer1: "ida@example.com" }, "Work", "School");
  const pages = await wordPages(new Uint8Array(await file.arrayBuffer()));
  expect(pages.map((page) => page.content.map(({ content }) => content[0].text))).toEqual([
    ["Ida Moss", "Work"],
    ["School", "ida@example.com"],
  ]);
});
