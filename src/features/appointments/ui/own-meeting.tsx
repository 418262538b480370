import type { ReactNode } from "react";
import { useState } from "react";
import { Link } from "react-router";
import { STATUS_PAGE } from "~/features/admissions/labels";
import { linkIn } from "~/features/appointments/labels";
import type { MeetingChoices } from "~/features/appointments/schemas";
import { AddToCalendar } from "~/features/interviews/ui/interview-facts";
import { SlotPicker } from "~/features/interviews/ui/slot-picker";
import { plural, Trans, t } from "~/platform/macros";
import { formatInstant } from "~/platform/time";
import { Disclosure } from "~/ui/disclosure";
import { Facts } from "~/ui/facts";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { Instant, useViewerZone } from "~/ui/instant";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";

export function Where({ place }: { place: string }): ReactNode {
  const link = linkIn(place);
  return link ? (
    <a href={link} target="_blank" rel="noreferrer" style={{ overflowWrap: "anywhere" }}>
      {new URL(link).host}
    </a>
  ) : (
    place
  );
}

function SessionPicker({ sessions }: Pick<MeetingChoices, "sessions">): ReactNode {
  const timeZone = useViewerZone();
  const options = sessions.map(({ id, startsAt, place, free }) => ({
    value: id,
    label: [
      formatInstant(startsAt, timeZone),
      linkIn(place) ? t`Online` : place,
      plural(free, { one: "# place left", other: "# places left" }),
    ].join(" · "),
  }));
  return (
    <ActionForm intent="place" values={{ timeZone }}>
      <ChoiceField name="sessionId" label={t`Sessions`} options={options} />
      <SubmitButton size="md">
        <Trans>Take this place</Trans>
      </SubmitButton>
    </ActionForm>
  );
}

/** The page's action handles the intents "book", "place" and "cancel". Key it by the booked time. */
export function OwnMeeting({
  choices: { booked, slots, sessions },
  token,
}: {
  choices: MeetingChoices;
  token: string;
}): ReactNode {
  const form = useActionForm("book");
  const [moving, setMoving] = useState(false);
  const picker =
    slots.length > 0 ? (
      <SlotPicker form={form} slots={slots} usualZone={booked?.timeZone ?? null} />
    ) : (
      sessions.length > 0 && <SessionPicker sessions={sessions} />
    );
  if (!booked)
    return (
      picker || (
        <Notice>
          <Trans>No time is on offer just now. Please look again in a few days, or contact the school.</Trans>
        </Notice>
      )
    );
  const { startsAt, timeZone, place, host, isSession, changeable } = booked;
  return (
    <>
      <Facts
        items={{
          [t`When`]: <Instant value={startsAt} timeZone={timeZone} />,
          [t`Where`]: place ? <Where place={place} /> : t`Interview room`,
          [t`With`]: !isSession && host,
        }}
      />
      {moving ? (
        picker
      ) : (
        <Group gap="xs">
          {!place && (
            <Button component={Link} to={`${STATUS_PAGE}/${token}/room`}>
              <Trans>Open the interview room</Trans>
            </Button>
          )}
          <AddToCalendar href={`/api/v1/application-status/${token}/invitation`} />
          {picker && (
            <Button variant="default" onClick={() => setMoving(true)}>
              <Trans>Change the time</Trans>
            </Button>
          )}
        </Group>
      )}
      {changeable && (
        <Disclosure label={t`Can't make it?`}>
          <ActionForm intent="cancel">
            <Text size="sm">
              <Trans>Your application stays open, and you can pick another time later.</Trans>
            </Text>
            <SubmitButton color="red" w="fit-content">
              <Trans>Cancel this time</Trans>
            </SubmitButton>
          </ActionForm>
        </Disclosure>
      )}
    </>
  );
}
