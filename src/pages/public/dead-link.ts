import { data } from "react-router";
import { isRefusal } from "~/ui/forms/refusal";

export type OrDeadLink<Opened> = Opened | ReturnType<typeof data<null>>;

/** Null, with the refusal's status, for a mailed link that opens nothing. The page can then say what to do instead. */
export function orDeadLink<Opened>(opening: Promise<Opened>): Promise<OrDeadLink<Opened>> {
  return opening.catch((thrown) => {
    if (!isRefusal(thrown)) throw thrown;
    return data(null, thrown.init ?? 404);
  });
}
