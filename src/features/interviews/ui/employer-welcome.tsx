import { Button, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { CardGrid, PageHeader, Panel } from "~/ui/surfaces";

const FEATURES = {
  "Command Center": "Your next interviews and what is waiting for you, at a glance.",
  "View Candidates": "Browse graduates with their resumes and the grades that they earned.",
  "Saved Candidates": "Star the people who stand out, and come back to them.",
  "Hiring Requirements": "Record the roles that you are filling. Your HR colleagues see them too.",
  "Hire Candidates Now": "Say when you are free. The candidate picks a time, and you are both invited.",
};

export function EmployerWelcome({ name, chosen }: { name: string; chosen: boolean }): ReactNode {
  return (
    <>
      <PageHeader title={`Welcome, ${name}`} lead="Here is how hiring works." />
      <Panel title="Your calendar">
        <Text c="dimmed">
          When a candidate books a time with you, you get a calendar invitation by e-mail. It works with any calendar
          program.
        </Text>
        {chosen ? (
          <Button component={Link} to="/command_center" size="md" w="fit-content">
            Continue
          </Button>
        ) : (
          <ActionForm action="/corporate_info" values={{ option: "email" }}>
            <SubmitButton size="md" w="fit-content">
              Use invitations by e-mail
            </SubmitButton>
          </ActionForm>
        )}
      </Panel>
      <CardGrid>
        {Object.entries(FEATURES).map(([title, text]) => (
          <Panel key={title} title={title}>
            <Text c="dimmed">{text}</Text>
          </Panel>
        ))}
      </CardGrid>
    </>
  );
}
