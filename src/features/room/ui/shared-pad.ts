import { fromBase64, toBase64 } from "lib0/buffer";
import { Awareness, applyAwarenessUpdate, encodeAwarenessUpdate } from "y-protocols/awareness";
import * as Y from "yjs";
import { PAD } from "~/features/room/labels";
import { languageOf } from "~/features/room/pad-language";
import type { ClientMessage } from "~/features/room/protocol";
import type { Language } from "~/platform/code";

const REMOTE = Symbol("remote");

/** Keystrokes travel in small bunches. */
const GATHER_MS = 60;

/** Dark enough for the white name on each cursor's flag. */
const CURSOR_COLORS = ["#b4500f", "#2f5fb5", "#96356f", "#19745f"];

/** The code that everybody types in. What is typed while the connection is down goes out with the next welcome. */
export class SharedPad {
  readonly #document = new Y.Doc();
  readonly text: Y.Text = this.#document.getText(PAD.code);
  readonly awareness: Awareness = new Awareness(this.#document);
  readonly #settings = this.#document.getMap(PAD.settings);
  readonly #send: (message: ClientMessage) => void;
  #gathered: Uint8Array[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(name: string, send: (message: ClientMessage) => void, onLanguage: () => void) {
    this.#send = send;
    const color = CURSOR_COLORS[this.#document.clientID % CURSOR_COLORS.length];
    this.awareness.setLocalStateField("user", { name, color, colorLight: `${color}66` });
    this.#settings.observe(onLanguage);
    this.#document.on("update", (update, origin) => {
      if (origin === REMOTE) return;
      this.#gathered.push(update);
      this.sendSoon();
    });
    this.awareness.on("update", (_: unknown, origin: unknown) => origin === REMOTE || this.sendSoon());
  }

  get language(): Language {
    return languageOf(this.#settings.get("language"));
  }

  set language(language: Language) {
    this.#settings.set("language", language);
  }

  /** Takes the server's whole document, and sends what that lacks. */
  catchUp(state: string): void {
    const stored = fromBase64(state);
    Y.applyUpdate(this.#document, stored, REMOTE);
    this.#gathered = [Y.encodeStateAsUpdate(this.#document, Y.encodeStateVectorFromUpdate(stored))];
    this.sendSoon();
  }

  receive({ type, update }: { type: "pad" | "cursor"; update: string }): void {
    if (type === "pad") Y.applyUpdate(this.#document, fromBase64(update), REMOTE);
    else applyAwarenessUpdate(this.awareness, fromBase64(update), REMOTE);
  }

  sendSoon(): void {
    this.#timer ??= setTimeout(() => this.#flush(), GATHER_MS);
  }

  close(): void {
    this.awareness.setLocalState(null);
    this.#flush();
    this.#document.destroy();
    clearTimeout(this.#timer);
  }

  #flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const updates = this.#gathered.splice(0);
    if (updates.length > 0) this.#send({ type: "pad", update: toBase64(Y.mergeUpdates(updates)) });
    this.#send({ type: "cursor", update: toBase64(encodeAwarenessUpdate(this.awareness, [this.#document.clientID])) });
  }
}
