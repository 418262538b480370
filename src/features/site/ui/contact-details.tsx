import { IconMail, IconMapPin, IconPhone } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useSchool } from "~/ui/school";
import classes from "./contact-details.module.css";

export function ContactDetails(): ReactNode {
  const { address, email, phone } = useSchool().contact;
  if (!address && !email && !phone) return null;
  const icon = { size: 19, stroke: 1.7, "aria-hidden": true };
  return (
    <address className={classes.details}>
      {address && (
        <p>
          <IconMapPin {...icon} /> {address}
        </p>
      )}
      {email && (
        <a href={`mailto:${email}`}>
          <IconMail {...icon} /> {email}
        </a>
      )}
      {phone && (
        <a href={`tel:${phone.replace(/[a-z].*|[^\d+]/gi, "")}`}>
          <IconPhone {...icon} /> {phone}
        </a>
      )}
    </address>
  );
}
