import { type Context, createContext } from "react";

/** Set on the server only. Browsers hide a nonce from the page once they have checked it. */
export const NonceContext: Context<string | undefined> = createContext<string | undefined>(undefined);
