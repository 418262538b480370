import { expect, test } from "vitest";
import { layOutPaste, readGradeCell } from "./grade-cells";

test("a cell is read as people type it", () => {
  expect(["87,5", " 90% ", "0", "", "–"].map(readGradeCell)).toEqual([87.5, 90, 0, null, null]);
  expect(["101", "-4", "B+", "8 7"].map(readGradeCell)).toEqual([undefined, undefined, undefined, undefined]);
});

test("a paste lands from the chosen cell on, skips empty cells and counts what does not fit", () => {
  expect(layOutPaste("1\t\t3\r\n\t5\r\n7\r\n", { row: 1, column: 1 }, { row: 3, column: 3 })).toEqual({
    cells: [
      { row: 1, column: 1, text: "1" },
      { row: 2, column: 2, text: "5" },
    ],
    leftOver: 2,
  });
});
