// The page's action handles the intents "contact", "deleteContact" and "add", and those of `memberForms`.
import type { ReactNode } from "react";
import { ACCOUNT_STATES } from "~/features/accounts/labels";
import { MemberActions, STATE_TONES } from "~/features/accounts/ui/member-table";
import type { Member } from "~/features/accounts/views";
import type { Contact, PartnerDetails } from "~/features/partners/schemas";
import { pickParts } from "~/platform/edits";
import { fullName } from "~/platform/names";
import { ConfirmDialog, DeleteButton } from "~/ui/confirm-dialog";
import { EditDialog, FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, FieldRow, SubmitButton } from "~/ui/forms/action-form";
import { EmailField, optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { Text } from "~/ui/kit/text";
import { Line, Lines } from "~/ui/lines";
import { May, useMay } from "~/ui/rights";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";

function ContactForm({ contact, onDone }: { contact?: Contact; onDone(): void }): ReactNode {
  return (
    <ActionForm
      intent="contact"
      values={contact ? { contactId: contact.id } : {}}
      editing={contact && pickParts(contact, "first", "last", "email", "title", "phone")}
      done="The contact is saved."
      onDone={onDone}
    >
      <FieldRow>
        <TextField name="first" label="First name" defaultValue={contact?.first} autoComplete="off" data-autofocus />
        <TextField name="last" label="Last name" defaultValue={contact?.last} autoComplete="off" />
      </FieldRow>
      <EmailField
        name="email"
        label="Email address (optional)"
        description="Nothing is mailed to it."
        defaultValue={contact?.email ?? ""}
        autoComplete="off"
      />
      <FieldRow>
        <TextField name="title" label="Job title (optional)" defaultValue={contact?.title ?? ""} autoComplete="off" />
        <TextField
          name="phone"
          type="tel"
          label="Phone (optional)"
          defaultValue={contact?.phone ?? ""}
          autoComplete="off"
        />
      </FieldRow>
      <SubmitButton size="md">Save contact</SubmitButton>
    </ActionForm>
  );
}

function GiveLogin({ partner, contact }: { partner: PartnerDetails; contact: Contact }): ReactNode {
  const { first, last, email, title, phone } = contact;
  const name = fullName(contact);
  if (!email || !partner.approved) return null;
  const values = { first, last, email, title: title ?? "", phone: phone ?? "", organizationId: partner.id };
  return (
    <ConfirmDialog
      intent="add"
      values={partner.kind === "university" ? { ...values, role: "university" } : values}
      question={`Give ${name} a login?`}
      confirmLabel="Send invitation"
      done={`An invitation is on its way to ${email}.`}
      trigger={openButton("Invite", { "aria-label": `Invite ${name}` })}
    >
      They are mailed a link to choose a password, and then see the candidates that {partner.name} may see.
      {partner.kind === "company" && (
        <SelectField
          name="role"
          label="Type"
          placeholder={null}
          options={optionsOf({ employer: "Hiring manager", hr: "HR user" })}
        />
      )}
    </ConfirmDialog>
  );
}

function reachOf({ title, email, phone }: Pick<Contact, "title" | "email" | "phone">): string {
  return [title, email, phone].filter(Boolean).join(" · ");
}

export function ContactsPanel({ partner, members }: { partner: PartnerDetails; members: Member[] }): ReactNode {
  const manages = useMay()("partners.manage");
  const add = manages && (
    <FormDialog title="Add a contact" trigger={openButton("Add a contact")}>
      {(close) => <ContactForm onDone={close} />}
    </FormDialog>
  );
  return (
    <Panel title="Contacts" aside={add}>
      {members.length + partner.contacts.length === 0 ? (
        <Text c="dimmed">Nobody yet.</Text>
      ) : (
        <Lines label="Contacts">
          {members.map((member) => (
            <Line key={member.id} title={fullName(member)} detail={reachOf(member)}>
              <Tag tone={STATE_TONES[member.state]}>
                {member.state === "active" ? "Has a login" : ACCOUNT_STATES[member.state]}
              </Tag>
              <MemberActions member={member} verbs={["Deactivate", "Reactivate"]} />
            </Line>
          ))}
          {partner.contacts.map((contact) => (
            <Line key={contact.id} title={fullName(contact)} detail={reachOf(contact)}>
              {manages && (
                <>
                  <May to="partners.logins">
                    <GiveLogin partner={partner} contact={contact} />
                  </May>
                  <EditDialog what={fullName(contact)}>
                    {(close) => <ContactForm contact={contact} onDone={close} />}
                  </EditDialog>
                  <DeleteButton intent="deleteContact" name="contactId" id={contact.id} what={fullName(contact)} />
                </>
              )}
            </Line>
          ))}
        </Lines>
      )}
    </Panel>
  );
}
