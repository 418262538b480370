import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import type { SecureHeadersVariables } from "hono/secure-headers";

export interface HttpEnvironment {
  Bindings: HttpBindings;
  Variables: SecureHeadersVariables & {
    /** The route's pattern, for the log. The path itself may hold a token. */
    route?: string;
    /** The path without a language at its start. */
    pagePath: string;
    /** A large form, whose files are on disk. */
    form?: FormData;
  };
}

export type HttpContext = Context<HttpEnvironment>;
