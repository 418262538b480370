// Runs one JavaScript program inside QuickJS, which is WebAssembly and sees nothing of Node.
// The server starts this as a process of its own, so that it can kill it.
import { readFileSync, writeSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import releaseVariant from "@jitl/quickjs-wasmfile-release-sync";
import { newQuickJSWASMModuleFromVariant, newVariant } from "quickjs-emscripten-core";

// Left alone, V8 starts QuickJS unoptimized and optimizes it alongside. A running loop never gets the faster code, yet
// its processor time pays for both. So it is one or the other.
setFlagsFromString(process.argv[2] === "optimized" ? "--no-liftoff" : "--no-wasm-tier-up --no-wasm-dynamic-tiering");

const PAGES_PER_MEGABYTE = 16;

// A deeper stack overflows Node's own before QuickJS notices.
const STACK_BYTES = 256 * 1024;

/** Evaluated inside QuickJS, so it may use nothing from this file. */
function defineGlobals(write, input) {
  const lines = input.replace(/\n$/, "").split("\n");
  const isData = (value) => typeof value === "object" && value !== null && !(value instanceof Error);
  const spread = (_key, value) => (value instanceof Map || value instanceof Set ? [...value] : value);
  const show = (value) => (isData(value) ? JSON.stringify(value, spread) : String(value));
  const printTo =
    (stream) =>
    (...values) =>
      write(stream, `${values.map(show).join(" ")}\n`);
  const onlyInput = () => {
    throw new Error("There are no modules or files here. Read the input with readLine().");
  };
  const fs = { readFileSync: (file) => (file === 0 || file === "/dev/stdin" ? input : onlyInput()) };
  Object.assign(globalThis, {
    readLine: () => lines.shift() ?? null,
    console: { log: printTo(1), info: printTo(1), warn: printTo(2), error: printTo(2) },
    process: { stdout: { write: (text) => write(1, String(text)) } },
    require: (name) => (name === "fs" || name === "node:fs" ? fs : onlyInput()),
  });
}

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
vm.unwrapResult(
  vm.callFunction(vm.unwrapResult(vm.evalCode(`(${defineGlobals})`)), vm.undefined, write, vm.newString(input)),
);

function failure() {
  const { error } = vm.evalCode(code, "main.js");
  const thrown = error ?? runtime.executePendingJobs().error;
  if (!thrown) return undefined;
  const value = vm.dump(thrown);
  if (value?.message !== undefined) return `${value.name}: ${value.message}\n${value.stack ?? ""}`;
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
