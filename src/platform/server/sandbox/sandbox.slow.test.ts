import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { CODE_LIMITS } from "~/platform/code";
import { scratchFolder } from "~tests/support/scratch";
import { createSandbox } from "./sandbox";

const sandbox = createSandbox(undefined);
const run = async (language, code: string, input = "") =>
  (await sandbox.run({ language, code }, [input], "waiting"))[0];
const inMain = (body: string) =>
  `import java.util.*;\npublic class Solution { public static void main(String[] a) throws Exception { ${body} } }`;

const folder = scratchFolder();
const secretFile = join(folder.path, "secret.txt");
writeFileSync(secretFile, "canary", { mode: 0o644 });
process.env.SANDBOX_CANARY = "canary";
const listener = createServer((socket) => socket.end("canary"));
await once(listener.listen(0, "127.0.0.1"), "listening");
const { port } = listener.address();
afterAll(() => {
  listener.close();
  return folder.remove();
});

const PROGRAMS = {
  javascript: {
    echo: "console.log(readLine() + require('fs').readFileSync(0, 'utf8').length)",
    broken: "console.log(",
    loop: "console.log('start'); while (true) {}",
    backtracking: "/^(a+)+$/.test('a'.repeat(60) + 'b')",
    hog: "const all = []; while (true) all.push(new Array(1e5).fill(1));",
    flood: "for (let i = 0; i < 200000; i++) console.log('debug', i);",
    deep: "const down = () => down() + 1; down();",
    file: `console.log(require('fs').readFileSync(${JSON.stringify(secretFile)}, 'utf8'))`,
    environment: "console.log(process.env, console.log.constructor('return process')().env)",
    network: `fetch('http://127.0.0.1:${port}').then(console.log)`,
  },
  python: {
    echo: "line = input()\nprint(line + str(len(line) + 1))",
    broken: "print(",
    loop: "print('start')\nwhile True: pass",
    hog: "all = []\nwhile True: all.append([1] * 100000)",
    flood: "for i in range(200000): print('debug', i)",
    deep: "def down(): down()\ndown()",
    file: `print(open(${JSON.stringify(secretFile)}).read())`,
    environment: "import os\nprint(os.environ)",
    network: `import socket\nprint(socket.create_connection(('127.0.0.1', ${port}), 2).recv(9))`,
  },
  java: {
    echo: inMain("String line = new Scanner(System.in).nextLine(); System.out.println(line + (line.length() + 1));"),
    broken: inMain("int x = ;"),
    loop: inMain('System.out.println("start"); while (true) {}'),
    hog: inMain("List<int[]> all = new ArrayList<>(); while (true) all.add(new int[100000]);"),
    flood: inMain('for (int i = 0; i < 200000; i++) System.out.println("debug " + i);'),
    deep: inMain("main(a);"),
    file: inMain(
      `System.out.println(java.nio.file.Files.readString(java.nio.file.Path.of(${JSON.stringify(secretFile)})));`,
    ),
    environment: inMain("System.out.println(System.getenv());"),
    network: inMain(
      `System.out.println(new String(new java.net.Socket("127.0.0.1", ${port}).getInputStream().readAllBytes()));`,
    ),
  },
};

for (const [language, programs] of Object.entries(PROGRAMS)) {
  // Bubblewrap exists only on Linux.
  describe.skipIf(language !== "javascript" && process.platform !== "linux")(language, () => {
    test("reads its input and writes its output, accents included", async () => {
      expect(await run(language, programs.echo, "Zoë\n")).toEqual({ outcome: "ok", stdout: "Zoë4\n", stderr: "" });
    });

    test.each([
      ["broken", "error", ""],
      ["loop", "time_limit", "start\n"],
      ["hog", "memory_limit", ""],
      ["flood", "output_limit", "debug 0\n"],
    ])("the %s program ends as %s", async (name, outcome, start) => {
      const execution = await run(language, programs[name]);
      expect([execution.outcome, execution.stdout.slice(0, start.length)]).toEqual([outcome, start]);
      expect(execution.stdout.length).toBeLessThanOrEqual(CODE_LIMITS.outputBytes);
    });

    test("endless recursion is an error", async () => {
      expect(await run(language, programs.deep)).toMatchObject({
        outcome: "error",
        stderr: expect.stringMatching(/stack ?overflow|recursion/i),
      });
    });

    test("sees no file, setting or port of the host", async () => {
      const executions = await Promise.all(
        ["file", "environment", "network"].map((name) => run(language, programs[name])),
      );
      expect(executions.map(({ outcome }) => outcome)).toEqual(["error", "ok", "error"]);
      expect(JSON.stringify(executions)).not.toContain("canary");
    });
  });
}

test("a built-in that never returns is stopped too", async () => {
  expect((await run("javascript", PROGRAMS.javascript.backtracking)).outcome).toBe("time_limit");
});

test.skipIf(process.platform !== "linux")("processes and scratch space run out", async () => {
  const forks = "import os, time\nfor n in range(20):\n  if os.fork() == 0:\n    time.sleep(60)";
  expect((await run("python", forks)).stderr).toContain("BlockingIOError");
  const fill =
    "for n in range(20): open(f'/tmp/{n}', 'w').write('x' * 1000000)\nopen('/tmp/last', 'w').write('x' * 1000000)";
  expect((await run("python", fill)).stderr).toContain("No space left");
});

test("without bubblewrap, Python and Java are not run at all, and JavaScript still is", async () => {
  const bare = createSandbox(join(folder.path, "missing"));
  const outcomes = Object.entries(PROGRAMS).map(
    async ([language, { echo }]) => (await bare.run({ language, code: echo }, ["a\n"], "waiting"))[0].outcome,
  );
  expect(await Promise.all(outcomes)).toEqual(["ok", "not_run", "not_run"]);
});

const RIGHT_PROGRAMS = {
  javascript: {
    "10,000 nested calls": "const sum = (n) => (n ? n + sum(n - 1) : 0); console.log(sum(10000) && readLine());",
    "10,000 nested calls through a callback":
      "function walk(n) { if (n) [n - 1].forEach(walk); } walk(10000); console.log(readLine());",
    "readline's events": `const lines = [];
      const reader = require("readline").createInterface({ input: process.stdin });
      reader.on("line", (line) => lines.push(line)).on("close", () => { console.log(lines[0]); process.exit(0); });`,
    "readline's question": `const reader = require("readline").createInterface({ input: process.stdin, output: process.stdout });
      reader.question("", (answer) => { console.log("%s", answer); reader.close(); });`,
    "events of stdin, and a readLine of its own": `let all = "";
      function readLine() { return all.split("\\n")[0]; }
      process.stdin.resume(); process.stdin.setEncoding("utf8");
      process.stdin.on("data", (chunk) => { all += chunk; }); process.stdin.on("end", () => console.log(readLine()));`,
    "reading when readable, and printing at the exit": `const chunks = [];
      process.stdin.on("readable", () => { for (let chunk; (chunk = process.stdin.read()) !== null; ) chunks.push(chunk); });
      process.on("exit", () => console.log(Buffer.concat(chunks).toString().split("\\n")[0]));`,
    "imports and await": `import { createInterface } from "node:readline";
      for await (const line of createInterface({ input: process.stdin })) { console.log(line); break; }`,
    "a main guard": `const process = require("process"), fs = require("fs");
      if (require.main === module) setTimeout(() => console.log(fs.readFileSync(process.stdin.fd).toString().split("\\n")[0]), 5);`,
  },
  python: {
    "10,000 nested calls":
      "def total(n): return n and n + total(n - 1)\nif __name__ == '__main__': print(total(10000) and input())",
    "10,000 nested calls through a cache":
      "from functools import lru_cache\n@lru_cache(None)\ndef total(n): return n and n + total(n - 1)\nprint(total(10000) and input())",
  },
  java: {
    "a package, and 10,000 nested calls": `package my.stairs;
      public class Main {
        static long sum(int n, long a, long b, long c) { return n == 0 ? 0 : n + sum(n - 1, a, b, c); }
        public static void main(String[] args) { sum(10000, 1, 2, 3); System.out.println(new java.util.Scanner(System.in).nextLine()); }
      }`,
    "main in a nested class with an accent": `// public class Wrong { void main() }
      class Helper { String brace = "}"; char other = '{'; Class<?> own = Helper.class; }
      public abstract class Solución { static class Año {
        public static void main(String... args) { System.out.println(new java.util.Scanner(System.in).nextLine()); }
      } }`,
  },
};

for (const [language, programs] of Object.entries(RIGHT_PROGRAMS)) {
  test.skipIf(language !== "javascript" && process.platform !== "linux").each(Object.entries(programs))(
    `a ${language} program with %s runs as it would at home`,
    async (_, code) => {
      expect(await run(language, code, "first\nsecond\n")).toEqual({ outcome: "ok", stdout: "first\n", stderr: "" });
    },
  );
}

test.skipIf(process.platform !== "linux")("a Python traceback holds only the program's own lines", async () => {
  const { stderr } = await run("python", "print(1 / 0)");
  expect([stderr.match(/File "[^"]+"/g), stderr]).toEqual([['File "/main.py"'], expect.stringContaining("1 / 0")]);
});

test("an error after an await is an error", async () => {
  expect(await run("javascript", 'import fs from "fs"; await 1; throw new Error("late");')).toMatchObject({
    outcome: "error",
    stderr: expect.stringContaining("late"),
  });
});
