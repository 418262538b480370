import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const NEEDS_BUILD_OR_S3 = /from "[^"]*\/(running-app|live-school|built-site|support\/bucket)"/;

// Misnamed, it would run in `npm run check` on a stale build, or skip its S3 tests.
test("a test file that needs the build or the S3 server is named *.slow.test.ts", () => {
  const quick = ["src", "tests"]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
    .filter((path) => /(?<!\.slow)\.test\.ts$/.test(path));
  expect(quick).toContain("tests/slow-files.test.ts");
  expect(quick.filter((path) => NEEDS_BUILD_OR_S3.test(readFileSync(path, "utf8")))).toEqual([]);
});
