import { type DestinationStream, type Logger, pino } from "pino";

interface ErrorFacts {
  type: string;
  code?: string;
  frames?: string[];
  cause?: ErrorFacts;
}

/**
 * Messages are left out: those of Drizzle, PostgreSQL and SMTP servers quote parameters and addresses.
 * The type, code and stack frames locate a fault without them.
 */
export function describeError(error: unknown, depth = 0): ErrorFacts {
  if (!(error instanceof Error)) return { type: typeof error };
  const stack = error.stack ?? "";
  const afterMessage = stack.slice(stack.indexOf(error.message) + error.message.length);
  return {
    type: error.constructor.name,
    ...("code" in error && { code: String(error.code) }),
    frames: (afterMessage.match(/^ +at .+$/gm) ?? []).slice(0, 8).map((frame) => frame.trim()),
    ...(error.cause !== undefined && depth < 3 && { cause: describeError(error.cause, depth + 1) }),
  };
}

/** JSON lines on standard error, which leaves standard output to the messages meant for the operator. */
export function createLogger(level: string, destination: DestinationStream = pino.destination(2)): Logger {
  return pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { error: describeError },
    },
    destination,
  );
}
