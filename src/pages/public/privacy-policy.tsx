import { Stack, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { useSchool } from "~/ui/school";
import { Sheet } from "~/ui/sheet";
import { Notice } from "~/ui/surfaces";

const SECTIONS = {
  "What we keep":
    "What you tell us in your application, your resume and photo, your assessment answers, your grades, and the interviews and feedback that follow.",
  "Who sees it":
    "The school's admins see your record. Employers see your name, photo, resume, education, experience and grades, but only if you consent, have confirmed your address and have been made available. A university sees your name, photo and grades only if you are its student and consent.",
  "Voluntary answers":
    "Your ethnicity, gender, veteran status and disability status are stored apart from your profile. They are never shown to an employer or a university.",
  "Your choices":
    "You can give or withdraw either consent at any time in your student account, and you can ask the school to erase your record.",
  Cookies:
    "One cookie keeps you signed in. Another lets your browser come back to an application or assessment that it started. Neither tracks you.",
  "Terms of Agreement":
    "You must be over 18 to apply. What you submit must be true, and the assessment must be your own work.",
};

export default function PrivacyPolicy(): ReactNode {
  return (
    <Sheet wide title="Privacy Policy" lead={`How ${useSchool().name} handles what it knows about you.`}>
      <Notice>
        This is a template. It describes what the software does, and has not been reviewed as a legal text.
      </Notice>
      {Object.entries(SECTIONS).map(([heading, text]) => (
        <Stack key={heading} gap={4}>
          <Title order={2}>{heading}</Title>
          <p>{text}</p>
        </Stack>
      ))}
    </Sheet>
  );
}
