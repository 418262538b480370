/**
 * The parts of Node with which programs read their input and print. It is evaluated inside QuickJS, so it may use
 * nothing from outside itself. Returns the modules, and what runs the next timer once all promises have settled.
 */
export function defineNodeLike(write, exit, input) {
  const lines = input.replace(/\n$/, "").split("\n");
  const isData = (value) => typeof value === "object" && value !== null && !(value instanceof Error);
  const spread = (_key, value) => (value instanceof Map || value instanceof Set ? [...value] : value);
  const show = (value) => (isData(value) ? JSON.stringify(value, spread) : String(value));

  function format(...values) {
    const filled = (mark) => (mark === "%%" ? "%" : values.length > 1 ? show(values.splice(1, 1)[0]) : mark);
    if (typeof values[0] === "string" && values.length > 1) values[0] = values[0].replace(/%[sdifjoO%]/g, filled);
    return values.map(show).join(" ");
  }

  // Time does not pass: timers only keep their order.
  let timers = [];
  let [clock, lastId, ended] = [0, 0, false];
  function later(callback, ms = 0, ...values) {
    const timer = { id: ++lastId, at: clock + ms, run: () => callback(...values) };
    timers.splice(timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
    return timer.id;
  }
  function runNextTimer() {
    const timer = timers.shift();
    clock = timer?.at ?? clock;
    timer?.run();
    if (timer || ended) return timer !== undefined;
    ended = true;
    lifetime.emit("exit", 0);
    return true;
  }

  function emitter() {
    const listeners = {};
    const events = {
      on(name, listener) {
        listeners[name] = [...(listeners[name] ?? []), listener];
        return events;
      },
      off(name, listener) {
        listeners[name] = listeners[name]?.filter((other) => other !== listener);
        return events;
      },
      once(name, listener) {
        const wrapped = (value) => events.off(name, wrapped) && listener(value);
        return events.on(name, wrapped);
      },
      emit(name, value) {
        for (const listener of listeners[name] ?? []) listener(value);
      },
      ...Object.fromEntries(
        ["resume", "pause", "setEncoding", "setPrompt", "prompt"].map((name) => [name, () => events]),
      ),
    };
    events.addListener = events.on;
    return events;
  }

  const unreadInput = input ? [input] : [];
  const stdin = Object.assign(emitter(), {
    fd: 0,
    read: () => unreadInput.pop() ?? null,
    async *[Symbol.asyncIterator]() {
      yield input;
    },
  });
  later(() => input && stdin.emit("data", input));
  later(() => stdin.emit("readable"));
  later(() => stdin.emit("end"));
  later(() => stdin.emit("close"));

  function createInterface({ output } = {}) {
    const unread = input ? [...lines] : [];
    let [next, open, asked] = [0, true, undefined];
    const reader = Object.assign(emitter(), {
      question(prompt, callback) {
        output?.write(prompt);
        return new Promise((resolve) => {
          asked = callback ?? resolve;
        });
      },
      close() {
        if (open) later(() => reader.emit("close"));
        open = false;
      },
      async *[Symbol.asyncIterator]() {
        while (open && next < unread.length) yield unread[next++];
      },
    });
    function feed() {
      if (!open || next === unread.length) return reader.close();
      const [answer, line] = [asked, unread[next++]];
      asked = undefined;
      if (answer) answer(line);
      else reader.emit("line", line);
      later(feed);
    }
    later(feed);
    return reader;
  }

  const onlyInput = () => {
    throw new Error("There are no files here, and no modules but fs and readline. Read the input with readLine().");
  };
  const printTo =
    (stream) =>
    (...values) =>
      write(stream, `${format(...values)}\n`);
  const streamOf = (stream) => ({ write: (text) => write(stream, String(text)) });
  const lifetime = emitter();
  const process = {
    on: lifetime.on,
    once: lifetime.once,
    ...{ stdin, stdout: streamOf(1), stderr: streamOf(2), argv: ["node", "main.js"], env: {} },
    exit: (code = 0) => exit(code),
    nextTick: (callback) => void Promise.resolve().then(callback),
  };
  const modules = {
    fs: { readFileSync: (file) => (file === 0 || file === "/dev/stdin" ? input : onlyInput()) },
    readline: { createInterface },
    "readline/promises": { createInterface },
    process,
  };
  const module = { exports: {} };
  let linesRead = 0;
  Object.assign(globalThis, {
    ...{ process, module, exports: module.exports, global: globalThis },
    // Input comes as text, which has the `toString` that programs call on these.
    Buffer: { concat: (chunks) => chunks.join("") },
    readLine: () => lines[linesRead++] ?? null,
    console: { log: printTo(1), info: printTo(1), debug: printTo(1), warn: printTo(2), error: printTo(2) },
    require: Object.assign((name) => modules[name.replace(/^node:/, "")] ?? onlyInput(), { main: module }),
    setTimeout: later,
    setImmediate: (callback, ...values) => later(callback, 0, ...values),
    clearTimeout(id) {
      timers = timers.filter((timer) => timer.id !== id);
    },
  });
  return {
    runNextTimer,
    exported: JSON.stringify(Object.entries(modules).map(([name, parts]) => [name, Object.keys(parts)])),
  };
}
