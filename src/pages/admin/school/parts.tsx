import type { ReactNode } from "react";
import { PART_LABELS } from "~/features/school/part-labels";
import { type PartState, partForm } from "~/features/school/setting-schemas";
import { InstantSwitch } from "~/ui/forms/instant-switch";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { TwoColumns } from "~/ui/kit/layout";
import { Panel } from "~/ui/surfaces";
import type { Route } from "./+types/parts";
import { SchoolHeader } from "./school-header";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<PartState[]> {
  return (await api.school.listParts()).items;
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, { part: withForm(partForm, args.context.api.school.setPart) });
}

export default function Parts({ loaderData: parts }: Route.ComponentProps): ReactNode {
  return (
    <>
      <SchoolHeader
        title="Parts in use"
        lead="Menus and forms leave out a part that is switched off. One that holds records stays on, so that none is out of sight."
      />
      <Panel>
        <TwoColumns from="sm" rowGap="lg">
          {parts.map(({ part, used, hasRecords }) => {
            const { name, about, kept } = PART_LABELS[part];
            return (
              <InstantSwitch
                key={part}
                intent="part"
                values={{ part }}
                name="used"
                label={name}
                description={
                  used && hasRecords ? (
                    <>
                      {about}
                      <br />
                      <em>Stays on: {kept}</em>
                    </>
                  ) : (
                    about
                  )
                }
                disabled={used && hasRecords}
                checked={used}
              />
            );
          })}
        </TwoColumns>
      </Panel>
    </>
  );
}
