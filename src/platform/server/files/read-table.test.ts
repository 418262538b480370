import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import writeXlsxFile from "write-excel-file/node";
import { readTable } from "./read-table";

test("a workbook's error cell is read as its text, not as an empty cell", async () => {
  const parts = unzipSync(await writeXlsxFile([[1, 2]]).toBuffer());
  const path = "xl/worksheets/sheet1.xml";
  const broken = '<c r="A1" t="e"><f>1/0</f><v>#DIV/0!</v></c>';
  parts[path] = strToU8(strFromU8(parts[path]).replace(/<c r="A1".*?<\/c>/, broken));
  expect(await readTable(Buffer.from(zipSync(parts)), () => 1)).toEqual([["#DIV/0!", "2"]]);
});
