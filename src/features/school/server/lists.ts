import { allLists, listInput } from "~/features/school/setting-schemas";
import type { ChoiceList, ListName } from "~/platform/choices";
import { DEMOGRAPHIC_LISTS, offered, reviseChoices, wantedChoices } from "~/platform/choices";
import { DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import type { Scope } from "~/platform/server/context";
import { lockForEdit, mergeEdit } from "~/platform/server/edits";
import { invalid } from "~/platform/server/errors";
import { publish } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";
import { readSettings, saveSettings } from "~/platform/server/settings";
import { positionOf } from "./programmes";
import { programmes } from "./tables";

declare module "~/platform/server/events" {
  interface Events {
    listEdited: { name: ListName };
  }
}

export const getLists = procedure({
  access: ["school.manage", "admissions.setup", "inbox.manage", "website.manage"],
  route: "GET /lists",
  summary: "Read the school's lists of choices",
})
  .output(allLists)
  .handler(async ({ context }) => (await readSettings(context.db)).lists);

export const saveList = procedure({
  access: ["school.manage"],
  route: "PUT /lists/{name}",
  summary: "Replace what one of the school's lists offers. No answer is lost",
  audit: "list.edited",
})
  .input(listInput)
  .output(done)
  .handler(async ({ input, context }) => {
    await lockForEdit(context, "settings");
    const { lists } = await readSettings(context.db);
    const stored = lists[input.name];
    const { name, choices, question, multiple } = mergeEdit(
      input,
      { choices: wantedChoices(stored), question: stored?.question, multiple: stored?.multiple ?? false },
      { multiple: "number of answers" },
    );
    if (name === "degreeLevels" && choices.length === 0)
      throw invalid("choices", "Every entry of education needs a level, so keep at least one.");
    const asking = DEMOGRAPHIC_LISTS.some((one) => one === name) && {
      question: question || stored?.question,
      // False, and not left out, once anybody can have chosen several.
      multiple: multiple || (stored?.multiple === undefined ? undefined : false),
    };
    const list = { choices: reviseChoices(stored?.choices ?? [], choices), ...asking };
    await saveSettings(context.db, { lists: { ...lists, [name]: list } });
    await publish(context, "listEdited", { name });
    return DONE;
  });

/** For a field of a form or of the API. What somebody chose before it was retired still passes. */
export function checkChoice(list: ChoiceList | undefined, code: string | null | undefined, field: string): void {
  if (code && !list?.choices.some((choice) => choice.code === code))
    throw invalid(field, t`Please choose from the list.`);
}

/** The listed ones, but for those of archived programmes, and the name of each programme that has none listed. */
export async function hiringRoles({ db }: Scope): Promise<string[]> {
  const listed = offered((await readSettings(db)).lists.hiringRoles);
  const all = await db.select().from(programmes).orderBy(programmes.position);
  const current = listed.filter(({ group }) => !all.some(({ code, archived }) => archived && code === group));
  const unlisted = all.filter(({ code, archived }) => !archived && !listed.some(({ group }) => group === code));
  return [...new Set([...current.map(({ label }) => label), ...unlisted.map(positionOf)])];
}
