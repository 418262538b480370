import { describe, expect, test } from "vitest";
import { runLimited } from "./limited-process";

const SPIN = "while :; do :; done";

const run = (script: string, idleSeconds: number) =>
  runLimited({ program: "/bin/sh", args: ["-c", script], files: [], idleSeconds });

describe.concurrent("the limit on elapsed time", () => {
  test("stops a program that sleeps", async () => {
    expect((await run("exec sleep 7", 2)).limit).toBe("time_limit");
  });

  test.skipIf(process.platform !== "linux")("leaves out the time in which a descendant wants a processor", async () => {
    const { limit, stdout } = await run(`timeout 4 sh -c '${SPIN}'; echo done`, 3);
    expect([limit, stdout.toString()]).toEqual([undefined, "done\n"]);
  });

  test("stops a program that never rests in the end", async () => {
    expect((await run(SPIN, 1)).limit).toBe("time_limit");
  });
});
