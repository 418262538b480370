import { expect, test } from "vitest";
import { loadAll } from "./listing";

test.each([0, 99, 100, 201])("all of %i rows are loaded", async (total) => {
  const rows = Array.from({ length: total }, (_, index) => index);
  const fetchList = async ({ page, pageSize }) => ({
    items: rows.slice((page - 1) * pageSize, page * pageSize),
    total,
  });
  expect(await loadAll(fetchList)).toEqual(rows);
});
