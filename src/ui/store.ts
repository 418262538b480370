import { useSyncExternalStore } from "react";

/** State that lives outside React, and tells components when it has changed. */
export class Store {
  readonly #listeners = new Set<() => void>();
  #version = 0;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  readonly version = (): number => this.#version;

  protected get watched(): boolean {
    return this.#listeners.size > 0;
  }

  protected changed(): void {
    this.#version += 1;
    for (const listener of this.#listeners) listener();
  }
}

export function useStore(store: Store): void {
  useSyncExternalStore(store.subscribe, store.version, store.version);
}
