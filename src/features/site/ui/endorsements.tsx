import type { ReactNode } from "react";
import type { Endorsements } from "~/features/site/views";
import { publicImageUrl } from "~/platform/public-images";
import { Person } from "~/ui/person";
import classes from "./endorsements.module.css";
import { Section } from "./sections";

export function Testimonials({ testimonials }: Pick<Endorsements, "testimonials">): ReactNode {
  return (
    <div className={classes.quotes}>
      {testimonials.map(({ id, quote, name, detail }) => (
        <figure key={id}>
          <blockquote>{quote}</blockquote>
          <figcaption>
            <Person name={name} detail={detail} />
          </figcaption>
        </figure>
      ))}
    </div>
  );
}

export function EmployerLogo({ name, imageId }: Endorsements["employers"][number]): ReactNode {
  return <img className={classes.logo} src={publicImageUrl(imageId)} alt={name} loading="lazy" />;
}

export function Employers({
  id,
  title,
  employers,
}: Pick<Endorsements, "employers"> & Record<"id" | "title", string | undefined>): ReactNode {
  if (employers.length === 0) return null;
  return (
    <Section id={id}>
      <div className={classes.employers}>
        <h2>{title}</h2>
        <div>
          {employers.map((employer) => (
            <EmployerLogo key={employer.id} {...employer} />
          ))}
        </div>
      </div>
    </Section>
  );
}
