import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { CODE_LIMITS, type Execution, type Language } from "~/platform/code";
import { MEGABYTE } from "~/platform/limits";
import { PACKAGE_ROOT } from "~/platform/server/package-root";
import { type Cell, confined } from "./bubblewrap";
import { type Exit, runLimited } from "./limited-process";

/** Readies a program once, for any number of inputs. */
type Runtime = (code: string, bubblewrap: string) => Promise<(input: string) => Promise<Execution>>;

const { cpuSeconds, memoryMegabytes } = CODE_LIMITS;

const OUT_OF_MEMORY = /^MemoryError\b|java\.lang\.OutOfMemoryError|^InternalError: (out of memory|string too long)/m;

function toExecution({ limit, succeeded, stdout, stderr }: Exit): Execution {
  const ending = succeeded ? "ok" : OUT_OF_MEMORY.test(stderr) ? "memory_limit" : "error";
  return { outcome: limit ?? ending, stdout: stdout.toString(), stderr };
}

const TRIAL_SECONDS = 1;

/**
 * Optimizing the engine takes longer than most programs do, so it is done only for one that outlasts a trial.
 * A program can change nothing outside itself, and may therefore run twice.
 */
const javascript: Runtime = async (code) => async (input) => {
  const run = (engine: "plain" | "optimized", seconds: number): Promise<Exit> =>
    runLimited({
      program: "/bin/sh",
      args: [
        "-c",
        `ulimit -c 0; ulimit -t ${seconds}; exec "$0" "$1" ${engine}`,
        process.execPath,
        join(PACKAGE_ROOT, "sandbox/javascript.js"),
      ],
      files: [JSON.stringify({ code, input, memoryMegabytes })],
    });
  const trial = await run("plain", TRIAL_SECONDS);
  return toExecution(trial.limit === "time_limit" ? await run("optimized", cpuSeconds.javascript) : trial);
};

const python: Runtime = async (code, bubblewrap) => (input) =>
  runLimited(
    confined(bubblewrap, {
      // Unbuffered, so that what was printed before a limit struck is there to read.
      script: "exec python3 -I -B -u -X utf8 /main.py < /input",
      files: { "/main.py": code, "/input": input },
      limits: { cpuSeconds: cpuSeconds.python, addressSpaceMegabytes: memoryMegabytes + 32, processes: 4 },
    }),
  ).then(toExecution);

const JVM_OPTIONS = [
  `-Xmx${memoryMegabytes}m`,
  ...[
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-XX:ActiveProcessorCount=1",
    "-Dfile.encoding=UTF-8",
  ],
  ...[
    "-Dstdout.encoding=UTF-8",
    "-XX:CompressedClassSpaceSize=32m",
    "-XX:ReservedCodeCacheSize=32m",
    "-XX:MaxMetaspaceSize=96m",
  ],
];

/** The system's JDK, which Debian reaches through /etc and configures there. */
function javaCell(cell: Pick<Cell, "script" | "files">, seconds: number): Cell {
  const bin = existsSync("/usr/bin/javac") ? dirname(realpathSync("/usr/bin/javac")) : "/usr/bin";
  const settings = readdirSync("/etc")
    .filter((name) => name.startsWith("java"))
    .flatMap((name) => ["--ro-bind", `/etc/${name}`, `/etc/${name}`]);
  return {
    ...cell,
    mounts: [
      ...settings,
      "--proc",
      "/proc",
      "--setenv",
      "PATH",
      `${bin}:/usr/bin:/bin`,
      "--setenv",
      "MALLOC_ARENA_MAX",
      "1",
    ],
    limits: { cpuSeconds: seconds, addressSpaceMegabytes: 768, processes: 24 },
  };
}

/** Java ties a public class to its file's name, so both follow the code. The pattern admits no shell syntax. */
function mainClassOf(code: string): string {
  const declared = (modifier: string): string | undefined =>
    new RegExp(`^${modifier}(?:final +)?class +(\\w+)`, "m").exec(code)?.[1];
  return declared("public +") ?? (/\bclass +Main\b/.test(code) ? "Main" : (/\bclass +(\w+)/.exec(code)?.[1] ?? "Main"));
}

const COMPILE_SECONDS = 15;

const java: Runtime = async (code, bubblewrap) => {
  const main = mainClassOf(code).slice(0, 200);
  const javac = `javac ${JVM_OPTIONS.map((option) => `-J${option}`).join(" ")} -proc:none -encoding UTF-8 -d . /${main}.java`;
  const compiled = await runLimited({
    ...confined(
      bubblewrap,
      javaCell({ script: `${javac} >&2 && tar -cf - .`, files: { [`/${main}.java`]: code } }, COMPILE_SECONDS),
    ),
    maxOutputBytes: 4 * MEGABYTE,
    idleSeconds: 3 * COMPILE_SECONDS,
  });
  if (!compiled.succeeded) return async () => ({ ...toExecution(compiled), stdout: "" });
  const script = `tar -xf /classes.tar && exec java ${JVM_OPTIONS.join(" ")} -cp . ${main} < /input`;
  return (input) =>
    runLimited(
      confined(
        bubblewrap,
        javaCell({ script, files: { "/classes.tar": compiled.stdout, "/input": input } }, cpuSeconds.java),
      ),
    ).then(toExecution);
};

export const RUNTIMES: Record<Language, Runtime> = { javascript, python, java };
