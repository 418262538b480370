import type { ReactNode } from "react";
import { Link } from "react-router";
import { MAILS_OF, MAILS_PAGE } from "~/features/messages/labels";
import type { AutomaticMail } from "~/features/messages/schemas";
import { languageName } from "~/platform/speech";
import { Stack } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Line, Lines } from "~/ui/lines";
import { PageLink } from "~/ui/rights";
import { useSchool } from "~/ui/school";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import type { Route } from "./+types/automatic-mails";
import { MessagesHeader } from "./messages-header";

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<{
  mails: (Omit<AutomaticMail, "sentences"> & { rewordedIn: string[]; opening: string })[];
}> {
  const rewordings = new Map<string, string[]>();
  let all: AutomaticMail[] = [];
  const { languages, unusedParts } = await api.school.getSchool();
  for (const { tag } of languages) {
    all = (await api.messages.listAutomaticMails({ language: tag })).items;
    for (const { key, sentences } of all)
      if (sentences.some(({ own }) => own)) rewordings.set(key, [...(rewordings.get(key) ?? []), tag]);
  }
  return {
    mails: all
      .filter(({ key }) => !unusedParts.some((part) => MAILS_OF[part]?.some((start) => key.startsWith(start))))
      .map(({ key, title, group, sentences }) => ({
        key,
        title,
        group,
        opening: sentences.find(({ role, source }) => role === "text" && !source.startsWith("Hello"))?.source ?? "",
        rewordedIn: rewordings.get(key) ?? [],
      })),
  };
}

export default function AutomaticMails({ loaderData: { mails } }: Route.ComponentProps): ReactNode {
  const { name } = useSchool();
  const elided = (text: string): string =>
    text.replace(/\{school\w*\}/, () => name).replace(/\{\w+(, plural.*\})?\}/g, "…");
  const groups = [...new Set(mails.map(({ group }) => group))];
  return (
    <>
      <MessagesHeader
        title="Automatic mails"
        lead="What applicants and students get without anybody writing it. Each can be put in your own words."
      />
      <Stack maw="46rem">
        {[...groups.slice(1), ...groups.slice(0, 1)].map((group) => (
          <Panel key={group} title={group}>
            <Lines label={group}>
              {mails
                .filter((one) => one.group === group)
                .map(({ key, title, opening, rewordedIn }) => (
                  <Line
                    key={key}
                    title={<Link to={`${MAILS_PAGE}/${key}`}>{elided(title)}</Link>}
                    detail={elided(opening).split(/(?<=\.)\s/)[0]}
                  >
                    {rewordedIn.map((tag) => (
                      <Tag key={tag} tone="good">
                        Reworded in {languageName(tag, "en")}
                      </Tag>
                    ))}
                  </Line>
                ))}
            </Lines>
          </Panel>
        ))}
        <Text size="sm" c="dimmed">
          The mails that admit, hold and reject are worded as you decide, and in{" "}
          <PageLink to="/admin/admissions/settings">the settings of admissions</PageLink>.
        </Text>
      </Stack>
    </>
  );
}
