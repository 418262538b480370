import { expect, test } from "vitest";
import { splitName } from "./split-name";

test.each([
  ["Ana Ruel", "Ana", "Ruel", true],
  ["Smith, Mary Ann", "Mary Ann", "Smith", true],
  ["Rui Voss, Jr.", "Rui", "Voss Jr.", true],
  ["Rui Voss III", "Rui", "Voss III", true],
  ["Voss, Rui, Jr.", "Rui", "Voss Jr.", true],
  ["Voss Jr., Rui", "Rui", "Voss Jr.", true],
  ["Dr. Ida  Moss, PhD", "Ida", "Moss", true],
  ["Ida J. Moss", "Ida J.", "Moss", true],
  ["Ann Lee, BA", "Ann", "Lee", false],
  ["Bo Ray, CPA, MBA", "Bo", "Ray", false],
  ["Bo Ray, CISSP", "CISSP", "Bo Ray", false],
  ["Lee, JD", "JD", "Lee", true],
  ["Dr. Smith", "Dr.", "Smith", false],
  ["Naoki Ii", "Naoki", "Ii", true],
  ["Mary Ann Lee", "Mary Ann", "Lee", false],
  ["Inès de la Cruz", "Inès", "de la Cruz", false],
  ["Sukarno", "Sukarno", "Sukarno", false],
])("%s is %s, %s", (name, first, last, sure) => {
  expect(splitName(name)).toEqual({ first, last, sure });
});
