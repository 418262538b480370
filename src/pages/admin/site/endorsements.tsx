import { IconBuilding, IconQuote } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { employerLogoInput, testimonialInput } from "~/features/site/schemas";
import { EmployerLogo } from "~/features/site/ui/endorsements";
import { ImageField } from "~/features/site/ui/image-field";
import type { Endorsements } from "~/features/site/views";
import { pickParts } from "~/platform/edits";
import { byId } from "~/platform/fields";
import { DeleteButton } from "~/ui/confirm-dialog";
import { AddDialog, EditDialog } from "~/ui/form-dialog";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Group, Stack } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Person } from "~/ui/person";
import { CardGrid, EmptyState, Panel } from "~/ui/surfaces";
import { useSubmissionKey } from "~/ui/use-submission-key";
import type { Route } from "./+types/endorsements";
import { WebsiteHeader } from "./website-header";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ context: { api } }: Route.LoaderArgs): Promise<Endorsements> {
  return api.site.getEndorsements();
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { site } = args.context.api;
  return submitForm(args, {
    testimonial: withForm(testimonialInput, site.saveTestimonial),
    deleteTestimonial: withForm(byId, site.deleteTestimonial),
    logo: withForm(employerLogoInput, site.saveEmployerLogo),
    deleteLogo: withForm(byId, site.deleteEmployerLogo),
  });
}

function TestimonialForm({ given, close }: { given?: Endorsements["testimonials"][number]; close(): void }): ReactNode {
  const newId = useSubmissionKey();
  return (
    <ActionForm
      intent="testimonial"
      editing={given && pickParts(given, "quote", "name", "detail")}
      values={{ id: given?.id ?? newId }}
      onDone={close}
    >
      <TextareaField name="quote" label="What they said" defaultValue={given?.quote ?? ""} />
      <TextField name="name" label="Name" autoComplete="off" defaultValue={given?.name ?? ""} />
      <TextField name="detail" label="Role and employer (optional)" defaultValue={given?.detail ?? ""} />
      <SubmitButton size="md">Save</SubmitButton>
    </ActionForm>
  );
}

function LogoForm({ given, close }: { given?: Endorsements["employers"][number]; close(): void }): ReactNode {
  const newId = useSubmissionKey();
  return (
    <ActionForm
      intent="logo"
      editing={given && pickParts(given, "name", "imageId")}
      values={{ id: given?.id ?? newId }}
      onDone={close}
    >
      <TextField name="name" label="Employer" autoComplete="off" defaultValue={given?.name ?? ""} />
      <ImageField name="imageId" label="Logo" use="logo" initial={given?.imageId} />
      <SubmitButton size="md">Save</SubmitButton>
    </ActionForm>
  );
}

export default function EditEndorsements({ loaderData: { testimonials, employers } }: Route.ComponentProps): ReactNode {
  return (
    <>
      <WebsiteHeader
        title="Endorsements"
        lead="Show only what people and employers have agreed to. An empty section is left off the site."
      />
      <Panel
        title="Testimonials"
        aside={<AddDialog label="Add a testimonial">{(close) => <TestimonialForm close={close} />}</AddDialog>}
      >
        {testimonials.length === 0 && <EmptyState icon={IconQuote} title="No testimonials yet" />}
        <CardGrid>
          {testimonials.map((given) => (
            <Panel key={given.id}>
              <Text flex={1}>“{given.quote}”</Text>
              <Person name={given.name} detail={given.detail} />
              <Group gap="xs">
                <EditDialog what={`the testimonial of ${given.name}`}>
                  {(close) => <TestimonialForm given={given} close={close} />}
                </EditDialog>
                <DeleteButton intent="deleteTestimonial" id={given.id} what={`the testimonial of ${given.name}`} />
              </Group>
            </Panel>
          ))}
        </CardGrid>
      </Panel>
      <Panel
        title="Employer logos"
        aside={<AddDialog label="Add a logo">{(close) => <LogoForm close={close} />}</AddDialog>}
      >
        {employers.length === 0 && <EmptyState icon={IconBuilding} title="No logos yet" />}
        <Group align="flex-start">
          {employers.map((given) => (
            <Stack key={given.id} gap="xs">
              <EmployerLogo {...given} />
              <Group gap="xs">
                <EditDialog what={`the logo of ${given.name}`}>
                  {(close) => <LogoForm given={given} close={close} />}
                </EditDialog>
                <DeleteButton intent="deleteLogo" id={given.id} what={`the logo of ${given.name}`} />
              </Group>
            </Stack>
          ))}
        </Group>
      </Panel>
    </>
  );
}
