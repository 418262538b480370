import { IconLanguage } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { data } from "react-router";
import type { SchoolText } from "~/features/school/language-schemas";
import { textQuery, versionInput } from "~/features/school/language-schemas";
import { TextPairs } from "~/features/school/ui/text-pairs";
import { listQuery } from "~/platform/lists";
import { languageName, SOURCE_LANGUAGE } from "~/platform/speech";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { filterOf } from "~/ui/lists/filters";
import { ListView } from "~/ui/lists/list-view";
import type { Listing } from "~/ui/lists/listing";
import { loadListing } from "~/ui/lists/listing";
import { EmptyState } from "~/ui/surfaces";
import type { Route } from "./+types/translations";
import { WebsiteHeader } from "./website-header";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  request,
  params: { language },
  context: { api },
}: Route.LoaderArgs): Promise<Listing<SchoolText> & { places: string[]; name: string }> {
  const { languages } = await api.school.getSchool();
  if (!languages.some(({ tag }) => tag === language)) throw data(null, { status: 404 });
  const query = textQuery.omit({ language: true }).extend(listQuery.shape);
  const list = await loadListing(request, query, (paging) => api.school.listTextVersions({ ...paging, language }));
  return { ...list, name: languageName(language, SOURCE_LANGUAGE) };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(versionInput, args.context.api.school.saveTextVersion));
}

export default function Translations({ loaderData: list, params: { language } }: Route.ComponentProps): ReactNode {
  const kinds = list.places.flatMap((place) => /^[^:]+:/.exec(place) ?? []);
  const places = [...new Set([...kinds, ...list.places])].map((place) => [
    place,
    place.endsWith(":") ? `Every ${place.slice(0, -1).toLowerCase()}` : place,
  ]);
  return (
    <>
      <WebsiteHeader
        title={`Your texts in ${list.name}`}
        lead="Each is saved when you leave it. If you reword an original, it needs a new translation."
      />
      <ListView
        list={list}
        searchLabel="Search in both languages"
        filters={[
          filterOf("untranslated", "State", "All texts", { on: "Untranslated" }),
          filterOf("place", "Place", "Everywhere", Object.fromEntries(places)),
        ]}
        empty={<EmptyState icon={IconLanguage} title="Nothing is written yet" />}
      >
        <TextPairs texts={list.items} language={language} name={list.name} />
      </ListView>
    </>
  );
}
