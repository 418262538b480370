import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname } from "node:path";
import { CODE_LIMITS, type Execution, type Language } from "~/platform/code";
import { MEGABYTE } from "~/platform/limits";
import { type Cell, confined } from "./bubblewrap";
import { runHelper } from "./helper-process";
import { javaEntry } from "./java-entry";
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
    runHelper({
      ...{ script: "javascript.js", args: [engine], cpuSeconds: seconds },
      files: [JSON.stringify({ code, input, memoryMegabytes })],
    });
  const trial = await run("plain", TRIAL_SECONDS);
  return toExecution(trial.limit === "time_limit" ? await run("optimized", cpuSeconds.javascript) : trial);
};

/** Lifts the limit of 1,000 nested calls, and leaves its own frame out of tracebacks. */
const PYTHON_LAUNCHER = `
import sys
def launch():
    sys.setrecursionlimit(${2.5 * CODE_LIMITS.nestedCalls})
    show = sys.excepthook
    def without_launcher(kind, error, trace):
        while trace and trace.tb_frame.f_code.co_filename == "/launch.py":
            trace = trace.tb_next
        show(kind, error.with_traceback(trace), trace)
    sys.excepthook = without_launcher
    main = type(sys)("__main__")
    main.__file__ = sys.argv[0] = "/main.py"
    sys.modules["__main__"] = main
    with open("/main.py", "rb") as source:
        exec(compile(source.read(), "/main.py", "exec"), vars(main))
launch()
`;

const python: Runtime = async (code, bubblewrap) => (input) =>
  runLimited(
    confined(bubblewrap, {
      // Unbuffered, so that what was printed before a limit struck is there to read.
      script: "ulimit -s 16384; exec python3 -I -B -u -X utf8 /launch.py < /input",
      files: { "/launch.py": PYTHON_LAUNCHER, "/main.py": code, "/input": input },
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
      // Lets a class, and so its file, have accents.
      ...["--setenv", "LC_ALL", "C.UTF-8"],
    ],
    limits: { cpuSeconds: seconds, addressSpaceMegabytes: 768, processes: 24 },
  };
}

const COMPILE_SECONDS = 15;

const java: Runtime = async (code, bubblewrap) => {
  const { file, main } = javaEntry(code);
  const javac = `javac ${JVM_OPTIONS.map((option) => `-J${option}`).join(" ")} -proc:none -encoding UTF-8 -d . '/${file}'`;
  const compiled = await runLimited({
    ...confined(
      bubblewrap,
      javaCell(
        { script: `${javac} >&2 && tar -cf - .`, files: { [`/${file}`]: code.replace(/^\uFEFF/, "") } },
        COMPILE_SECONDS,
      ),
    ),
    maxOutputBytes: 4 * MEGABYTE,
    idleSeconds: 3 * COMPILE_SECONDS,
  });
  if (!compiled.succeeded) return async () => ({ ...toExecution(compiled), stdout: "" });
  const script = `tar -xf /classes.tar && exec java ${JVM_OPTIONS.join(" ")} -Xss8m -cp . '${main}' < /input`;
  return (input) =>
    runLimited(
      confined(
        bubblewrap,
        javaCell({ script, files: { "/classes.tar": compiled.stdout, "/input": input } }, cpuSeconds.java),
      ),
    ).then(toExecution);
};

export const RUNTIMES: Record<Language, Runtime> = { javascript, python, java };
