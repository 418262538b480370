import { expect, test } from "vitest";
import { workbookOf } from "~tests/support/workbooks";
import { readWorkbook } from "./read-workbook";

const rowOf = async (cells, properties = "") =>
  (await readWorkbook(workbookOf([{ name: "People", rows: [cells] }], properties))).tabs[0].rows[0];

test("every cell reads as its format shows it, but for dates, which are given year first", async () => {
  const cells = [
    [[0.875, "0.0%"], "87.5%"],
    [[87.456, "0.0"], "87.5"],
    [[87.30000000000001, "General"], "87.3"],
    [[2025550143, "(000) 000-0000"], "(202) 555-0143"],
    [[90, "0\\%"], "90%"],
    [[2134, "00000"], "02134"],
    [[72000, "#,##0\\ [$€-407]"], "72,000 €"],
    [[46158, "dd/mm/yy"], "2026-05-16"],
    [[0.5, "h:mm"], "12:00:00"],
    [{ xml: '<c t="e"><f>1/0</f><v>#DIV/0!</v></c>' }, "#DIV/0!"],
    [{ xml: "<c><f>A1*2</f><v/></c>" }, "#UNCALCULATED!"],
    [{ xml: '<c t="str"><f>""</f><v></v></c>' }, ""],
    [{ xml: '<c t="b"><v>1</v></c>' }, "TRUE"],
  ];
  expect(await rowOf(cells.map(([cell]) => cell))).toEqual(cells.map(([, shown]) => shown));
});

test.each(["1", "true"])("dates count from 1904 where the workbook says %s", async (flag) => {
  expect(await rowOf([[44696, "yyyy-mm-dd"]], `date1904="${flag}"`)).toEqual(["2026-05-16"]);
});

test("hidden tabs and charts are not read, and a value that is merged down stands in each of its rows", async () => {
  const rows = [
    ["Spring", "Ana"],
    ["", "Ben"],
  ];
  const workbook = workbookOf([
    { name: "Draft", rows, state: "hidden" },
    { name: "Chart" },
    { name: "Final", rows, merged: "A1:A2" },
  ]);
  expect(await readWorkbook(workbook)).toMatchObject({
    hiddenTabs: ["Draft"],
    tabs: [
      {
        name: "Final",
        rows: [
          ["Spring", "Ana"],
          ["Spring", "Ben"],
        ],
      },
    ],
  });
});

test.each(['<c t="inlineStr"><is><t>Mary </t><r><t>Ann</t></r></is></c>', '<c t="str"><f>A1</f></c>'])(
  "a cell that would be misread is refused with its cause (%#)",
  async (xml) => {
    await expect(rowOf([{ xml }])).rejects.toThrow("save it again");
  },
);
