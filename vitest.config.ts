import { defaultExclude, defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";
import { lingui } from "./vite.lingui.ts";

/** On a first run Vitest goes by the files' sizes, and would leave the access matrix to run alone at the end. */
class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const isSlow = ({ moduleId }: TestSpecification) => Number(/\.slow\.test|\/tests\/model\//.test(moduleId));
    return (await super.sort(files)).sort((one, other) => isSlow(other) - isSlow(one));
  }
}

// `npm run check` sets the mode "check", which leaves out the slow files and the S3 server that only they use.
export default defineConfig(({ mode }) => ({
  plugins: [lingui()],
  envDir: false,
  resolve: { alias: { "~": `${import.meta.dirname}/src`, "~tests": `${import.meta.dirname}/tests` } },
  test: {
    include: ["src/**/*.test.ts", "tests/**/*.test.ts"],
    exclude: [...defaultExclude, ...(mode === "check" ? ["**/*.slow.test.ts"] : [])],
    setupFiles: ["tests/support/speech-setup.ts"],
    globalSetup: [
      "tests/support/sandbox-setup.ts",
      ...(mode === "check" ? [] : ["tests/support/seaweed-setup.ts"]),
      "tests/support/database-setup.ts",
    ],
    // One more than the cores, since many tests wait for another process.
    maxWorkers: 3,
    sequence: { sequencer: SlowFirst },
    // Loading the whole server takes longer than most files' tests. Each file still has a database of its own.
    isolate: false,
    // Most of what a request allocates dies young, if it is given the room.
    execArgv: ["--max-semi-space-size=64", "--min-semi-space-size=64"],
    // Or every run would transform the whole server twice, for the set-up and for the workers.
    experimental: { fsModuleCache: true },
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 30_000 } },
  },
}));
