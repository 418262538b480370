import { type ClientActionFunctionArgs, data } from "react-router";
import { msg } from "~/platform/macros";
import { say } from "~/platform/words";
import { confirmDone, DONE_FIELD } from "~/ui/confirmations";

const NOT_SENT = msg`We could not get that through. What you typed is still here; check your connection and try again.`;

/** Every page with an action exports this. Otherwise a failed request would swap the form for the error page. */
export async function clientAction({ request, serverAction }: ClientActionFunctionArgs): Promise<unknown> {
  // Here, because the form itself may be gone by the time that its reply is drawn.
  const done = (await request.clone().formData()).get(DONE_FIELD);
  const confirm = (): void => void (typeof done === "string" && confirmDone(done));
  try {
    const reply = await serverAction();
    if (!Object(reply).problem) confirm();
    return reply;
  } catch (thrown) {
    if (thrown instanceof Response && thrown.headers.has("location")) confirm();
    if (thrown instanceof Response) throw thrown;
    return data({ problem: { code: "NOT_SENT", message: say(NOT_SENT) } }, { status: 503 });
  }
}
