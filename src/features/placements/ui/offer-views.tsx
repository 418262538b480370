import type { ReactNode } from "react";
import { Link } from "react-router";
import { recordPath } from "~/features/candidates/paths";
import { SIDES } from "~/features/interviews/labels";
import { EMPLOYMENT_TYPES, OFFER_STATES, type OfferState, payOf } from "~/features/placements/labels";
import type { Offer } from "~/features/placements/schemas";
import { Trans, t } from "~/platform/macros";
import type { Role } from "~/platform/roles";
import { isStaff } from "~/platform/roles";
import { formatDate } from "~/platform/time";
import { Facts } from "~/ui/facts";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { Notice } from "~/ui/notice";
import { Person } from "~/ui/person";
import { useSchool } from "~/ui/school";
import { Tag, type Tone } from "~/ui/tag";
import { OfferActions } from "./offer-actions";
import classes from "./placements.module.css";

const TONES: Partial<Record<OfferState, Tone>> = { open: "warm", accepted: "good" };

function OfferTag({ state }: { state: OfferState }): ReactNode {
  return <Tag tone={TONES[state]}>{OFFER_STATES[state]}</Tag>;
}

function Aside({ children }: { children: ReactNode }): ReactNode {
  return (
    <Text size="sm" c="dimmed" style={{ overflowWrap: "anywhere" }}>
      {children}
    </Text>
  );
}

function statusLine({ state, expiresOn, endedOn, endedBy, endReason }: Offer): string | null {
  if (state === "open") return expiresOn && t`Answer by ${formatDate(expiresOn)}`;
  if (state === "expired") return expiresOn && t`No answer by ${formatDate(expiresOn)}`;
  if (!endedOn) return null;
  const date = formatDate(endedOn);
  return `${endedBy ? t`On ${date}, by ${{ side: SIDES[endedBy] }}` : t`On ${date}`}${endReason ? `: ${endReason}` : ""}`;
}

interface OffersProps {
  offers: Offer[];
  viewer: Role;
}

export function OfferTable({ offers, viewer }: OffersProps): ReactNode {
  const { currency } = useSchool();
  return (
    <DataTable
      caption="Offers"
      rows={offers}
      columns={{
        Name: ({ candidate: { id, name }, company, requirement }) =>
          isStaff(viewer) ? (
            <Person name={name} label={<Link to={recordPath(id)}>{name}</Link>} detail={company} />
          ) : (
            <Person name={name} detail={requirement && `${requirement.position}, ${requirement.location}`} />
          ),
        Role: ({ role, employmentType, ...pay }) => (
          <div>
            {role}
            <Aside>{[EMPLOYMENT_TYPES[employmentType], payOf(pay, currency)].filter(Boolean).join(" · ")}</Aside>
          </div>
        ),
        Start: ({ startsOn }) => formatDate(startsOn),
        Status: (offer) => (
          <div>
            <OfferTag state={offer.state} />
            <Aside>{statusLine(offer)}</Aside>
          </div>
        ),
        Actions: (offer) => <OfferActions offer={offer} viewer={viewer} />,
      }}
    />
  );
}

/** One person's offers, in full. */
export function OfferCards({ offers, viewer }: OffersProps): ReactNode {
  const { currency } = useSchool();
  return (
    <ul className={classes.rows}>
      {offers.map((offer) => (
        <li key={offer.id}>
          <Group justify="space-between" gap="xs">
            <h3>
              <Trans>
                {offer.role} at {offer.company}
              </Trans>
            </h3>
            <OfferTag state={offer.state} />
          </Group>
          {viewer === "student" && offer.state === "accepted" && offer.can.decline && (
            <Notice tone="good" title={t`Congratulations!`}>
              <Trans>
                {offer.company} knows that you have accepted. Any documents that they send appear on this page.
              </Trans>
            </Notice>
          )}
          <div className={classes.terms}>
            <Facts
              items={{
                [t`Employment`]: EMPLOYMENT_TYPES[offer.employmentType],
                [t`Pay`]: payOf(offer, currency),
                [t`Start date`]: formatDate(offer.startsOn),
                [t`Location`]: offer.requirement?.location,
                [t`Answer by`]: offer.state === "open" && offer.expiresOn && formatDate(offer.expiresOn),
              }}
            />
          </div>
          {offer.note && <p className={classes.note}>{offer.note}</p>}
          {offer.state !== "open" && statusLine(offer) && <Aside>{statusLine(offer)}</Aside>}
          <OfferActions offer={offer} viewer={viewer} />
        </li>
      ))}
    </ul>
  );
}
