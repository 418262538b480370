import * as z from "zod";
import { failureCode, OUTAGES } from "~/features/moodle/failures";
import type { MoodleConfig } from "~/platform/server/config";

/** Holds a code alone. Moodle's messages are translated, and may quote a person or the token. @english */
export class MoodleError extends Error {
  readonly reason: string;
  readonly code: string;

  constructor(reason: string) {
    super("A call to Moodle failed.");
    this.reason = /^\w{1,40}$/.test(reason) ? reason : "unknown";
    this.code = failureCode(this.reason);
  }
}

export function failedWith(error: unknown, ...reasons: string[]): boolean {
  return error instanceof MoodleError && reasons.includes(error.reason);
}

/** After an outage nobody knows whether the call took effect. */
export function isOutage(error: unknown): boolean {
  return error instanceof MoodleError && OUTAGES.includes(error.code);
}

type Argument = string | number | Argument[] | { [name: string]: Argument };

/** Moodle reads only form fields, with PHP's bracket keys. */
function fieldsOf(name: string, value: Argument): [string, string][] {
  if (typeof value !== "object") return [[name, String(value)]];
  return Object.entries(value).flatMap(([key, inner]) => fieldsOf(name ? `${name}[${key}]` : key, inner));
}

function reasonOf(status: number): string {
  if (status >= 300 && status < 400) return "redirected";
  if (status === 403) return "restoff";
  return status >= 500 || status === 429 ? "unavailable" : "unreadable";
}

async function post({ url, timeoutMs }: MoodleConfig, body: URLSearchParams): Promise<unknown> {
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    // Following a redirect could hand the token to another host.
    const response = await fetch(`${url}/webservice/rest/server.php`, {
      method: "POST",
      body,
      signal,
      redirect: "manual",
    });
    const text = await response.text();
    if (!response.ok) throw new MoodleError(reasonOf(response.status));
    return JSON.parse(text);
  } catch (error) {
    if (error instanceof MoodleError) throw error;
    if (error instanceof SyntaxError) throw new MoodleError("unreadable");
    throw new MoodleError(signal.aborted ? "timeout" : "unreachable");
  }
}

const exception = z.object({ exception: z.string(), errorcode: z.string().catch("unknown") });

/** Some come with a sentence in place of a code. */
export function reasonIn(errorcode: string): string {
  if (errorcode === "Message was not sent.") return "nomail";
  return errorcode.includes(" ") ? "inwords" : errorcode;
}

/** Moodle sends its errors with status 200. They are thrown like any other. */
export async function callMoodle<Reply>(
  moodle: MoodleConfig,
  wsfunction: string,
  parameters: Record<string, Argument>,
  reply: z.ZodType<Reply>,
): Promise<Reply> {
  const fields = fieldsOf("", { wstoken: moodle.token, wsfunction, moodlewsrestformat: "json", ...parameters });
  const answer = await post(moodle, new URLSearchParams(fields));
  const refusal = exception.safeParse(answer);
  if (refusal.success) throw new MoodleError(reasonIn(refusal.data.errorcode));
  const parsed = reply.safeParse(answer);
  if (!parsed.success) throw new MoodleError("unreadable");
  return parsed.data;
}
