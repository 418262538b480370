// Runs the program inside QuickJS, which is WebAssembly and sees nothing of Node.
import { readFileSync, writeSync } from "node:fs";
import releaseVariant from "@jitl/quickjs-wasmfile-release-sync";
import { newQuickJSWASMModuleFromVariant, newVariant } from "quickjs-emscripten-core";
import { defineNodeLike } from "./node-like.js";

const PAGES_PER_MEGABYTE = 16;

// For 10,000 nested calls, also through callbacks. At 5,400 KB it outgrows the engine's own memory for it.
const STACK_BYTES = 5000 * 1024;

const { code, input, memoryMegabytes } = JSON.parse(readFileSync(3, "utf8"));

// QuickJS's own memory limit does not hold, but the size of its WebAssembly memory does.
const wasmMemory = new WebAssembly.Memory({
  initial: 16 * PAGES_PER_MEGABYTE,
  maximum: memoryMegabytes * PAGES_PER_MEGABYTE,
});
const quickJs = await newQuickJSWASMModuleFromVariant(newVariant(releaseVariant, { wasmMemory }));
const runtime = quickJs.newRuntime({ maxStackSizeBytes: STACK_BYTES });
const vm = runtime.newContext();

const write = vm.newFunction(
  "write",
  (stream, text) => void writeSync(vm.getNumber(stream) === 1 ? 1 : 2, vm.getString(text)),
);
const exit = vm.newFunction("exit", (status) => process.exit(vm.getNumber(status) === 0 ? 0 : 1));
const nodeLike = vm.unwrapResult(
  vm.callFunction(vm.unwrapResult(vm.evalCode(`(${defineNodeLike})`)), vm.undefined, write, exit, vm.newString(input)),
);
const runNextTimer = vm.getProp(nodeLike, "runNextTimer");
const exported = new Map(JSON.parse(vm.getString(vm.getProp(nodeLike, "exported"))));

runtime.setModuleLoader((name) => {
  const parts = exported.get(name.replace(/^node:/, "")) ?? [];
  return `const all = require(${JSON.stringify(name)}); export default all; export const { ${parts} } = all;`;
});

/** Runs the program, its promises and its timers, and returns what was thrown. */
function run() {
  const { error, value } = vm.evalCode(code, "main.js");
  if (error) return error;
  for (;;) {
    const settled = runtime.executePendingJobs();
    const timer = settled.error ? settled : vm.callFunction(runNextTimer, vm.undefined);
    if (timer.error) return timer.error;
    if (!timer.value.consume(vm.dump)) return vm.getPromiseState(value).error;
  }
}

function failure() {
  const thrown = run();
  // A promise that is still pending answers with an Error of Node's.
  if (!thrown || thrown instanceof Error) return undefined;
  const value = vm.dump(thrown);
  // The trace of an overflow is as long as the stack.
  if (value?.message !== undefined) return `${value.name}: ${value.message}\n${value.stack?.slice(0, 2000) ?? ""}`;
  // With no room left for an error, QuickJS throws null or something that cannot be read back.
  const full = wasmMemory.buffer.byteLength > 0.8 * memoryMegabytes * 2 ** 20;
  return full ? "InternalError: out of memory" : `Uncaught ${JSON.stringify(value)}`;
}

try {
  const message = failure();
  if (message) writeSync(2, message);
  process.exit(message ? 1 : 0);
} catch (error) {
  // Its stack would name the server's folders.
  writeSync(2, `InternalError: ${error.message}`);
  process.exit(1);
}
