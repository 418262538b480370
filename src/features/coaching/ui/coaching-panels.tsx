import type { ReactNode } from "react";
import { BARRIERS, HELP_KINDS } from "~/features/coaching/labels";
import type { CoachingRecord } from "~/features/coaching/schemas";
import { formatDate } from "~/platform/time";
import { DeleteButton } from "~/ui/confirm-dialog";
import { Text } from "~/ui/kit/text";
import { Line, Lines } from "~/ui/lines";
import { Panel } from "~/ui/surfaces";
import { useMoney } from "~/ui/use-money";
import { HelpDialog } from "./help-form";

/** The page's action handles the intents "help" and "deleteHelp". */
export function CoachingPanels({ id, name, answers, help }: CoachingRecord & { id: string; name: string }): ReactNode {
  const formatCents = useMoney();
  return (
    <>
      <Panel title="Help given" aside={<HelpDialog id={id} name={name} />}>
        {help.length === 0 && <Text c="dimmed">None is recorded. Only coaches see this.</Text>}
        <Lines label="Help">
          {help.map((one) => (
            <Line
              key={one.id}
              title={HELP_KINDS[one.kind]}
              detail={[formatDate(one.givenOn), one.barrier && BARRIERS[one.barrier], one.by, one.note]
                .filter(Boolean)
                .join(" · ")}
            >
              {formatCents(one.costCents)}
              <DeleteButton
                id={one.id}
                name="helpId"
                intent="deleteHelp"
                what={`the ${HELP_KINDS[one.kind].toLowerCase()}`}
              />
            </Line>
          ))}
        </Lines>
      </Panel>
      {answers.length > 0 && (
        <Panel title="What got in the way">
          <Lines label="Absences">
            {answers.map(({ id: key, day, barrier, words }) => (
              <Line key={key} title={barrier ? BARRIERS[barrier] : "No answer"} detail={words}>
                {formatDate(day)}
              </Line>
            ))}
          </Lines>
        </Panel>
      )}
    </>
  );
}
