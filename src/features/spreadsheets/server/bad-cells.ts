/** Says why a cell or a row cannot be taken. */
class Unreadable extends Error {}

export function fail(cause: string): never {
  throw new Unreadable(cause);
}

/** Notes why `read` could not, so that a row's faults are all named at once. */
export function attempt(causes: string[], prefix: string, read: () => unknown): void {
  try {
    read();
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    causes.push(`${prefix}${error.message}`);
  }
}
