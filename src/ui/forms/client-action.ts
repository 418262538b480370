import { type ClientActionFunctionArgs, data } from "react-router";

const NOT_SENT = {
  code: "NOT_SENT",
  message: "We could not get that through. What you typed is still here; check your connection and try again.",
};

/** Every page with an action exports this. Otherwise a failed request would swap the form for the error page. */
export async function clientAction({ serverAction }: ClientActionFunctionArgs): Promise<unknown> {
  try {
    return await serverAction();
  } catch (thrown) {
    if (thrown instanceof Response) throw thrown;
    return data({ problem: NOT_SENT }, { status: 503 });
  }
}
