import type { ReactNode } from "react";
import type { Programme } from "~/features/school/schemas";
import type { PageSection, ShownPage } from "~/features/site/page-schemas";
import type { DRAWINGS, SectionType } from "~/features/site/section-kinds";
import type { ArticleCard, Endorsements } from "~/features/site/views";
import { Trans } from "~/platform/macros";
import { publicImageUrl } from "~/platform/public-images";
import { PageTitle } from "~/ui/school";
import { ArticleRows } from "./article-cards";
import { ClimbIllustration } from "./climb-illustration";
import { Employers, Testimonials } from "./endorsements";
import { ProgrammeCards } from "./programme-cards";
import { QuickApply } from "./quick-apply";
import { CohortScene, CompassScene, ProfileScene, ProgressScene, WorkScene } from "./scenes";
import { SectionIcon } from "./section-icon";
import classes from "./section-parts.module.css";
import {
  ActionLink,
  Actions,
  Closing,
  Features,
  FormCard,
  Hero,
  Kicker,
  MoreLink,
  Section,
  TintedCards,
} from "./sections";
import { StepTabs } from "./step-tabs";
import { Paragraphs, Story } from "./story";

/** A page, with what its sections show of the rest of the school. */
export interface PageData extends Endorsements {
  page: ShownPage;
  programmes: Programme[];
  articles: ArticleCard[];
}

interface SectionProps extends PageData {
  section: PageSection;
}

const SCENES: Record<keyof typeof DRAWINGS, () => ReactNode> = {
  ...{ climb: ClimbIllustration, cohort: CohortScene, compass: CompassScene },
  ...{ profile: ProfileScene, progress: ProgressScene, work: WorkScene },
};

function pictureOf({ imageId, imageAlt = "", drawing }: PageSection): ReactNode {
  const Scene = drawing && SCENES[drawing];
  return imageId ? (
    <img className={classes.picture} src={publicImageUrl(imageId)} alt={imageAlt} />
  ) : (
    Scene && <Scene />
  );
}

function Buttons({ buttons = [] }: PageSection): ReactNode {
  if (buttons.length === 0) return null;
  return (
    <Actions>
      {buttons.map(({ to, label }, index) => (
        <ActionLink key={index} to={to} secondary={index > 0}>
          {label}
        </ActionLink>
      ))}
    </Actions>
  );
}

function Headed({
  section: { anchor, tone, kicker, title, lead },
  children,
}: {
  section: PageSection;
  children: ReactNode;
}): ReactNode {
  return <Section {...{ id: anchor, tone, kicker, title, lead }}>{children}</Section>;
}

/** The kinds that are only a list of their items, under the usual heading. */
const LISTS = {
  features: ({ items = [], variant }) => <Features items={items} boxed={variant} />,
  steps: ({ items = [], title = "" }) => <StepTabs label={title} items={items} />,
  figures: ({ items = [] }) => (
    <dl className={classes.figures}>
      {items.map(({ title, text }, index) => (
        <div key={index}>
          <dt>{title}</dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  ),
  questions: ({ items = [] }) =>
    items.map(({ title, text }, index) => (
      <details key={index} className={classes.question}>
        <summary>{title}</summary>
        <p>{text}</p>
      </details>
    )),
  cards: ({ items = [] }) => (
    <TintedCards>
      {items.map(({ kicker, title, text, link }, index) => (
        <article key={index}>
          {kicker && <Kicker>{kicker}</Kicker>}
          <h3>{title}</h3>
          <p>{text}</p>
          {link && (
            <ActionLink to={link.to} label={`${link.label}: ${title}`}>
              {link.label}
            </ActionLink>
          )}
        </article>
      ))}
    </TintedCards>
  ),
  badges: ({ items = [] }) => (
    <ul className={classes.badges}>
      {items.map(({ title, icon }, index) => (
        <li key={index}>
          {icon && <SectionIcon name={icon} size={34} />} {title}
        </li>
      ))}
    </ul>
  ),
} satisfies Partial<Record<SectionType, (section: PageSection) => ReactNode>>;

const listed =
  (type: keyof typeof LISTS) =>
  ({ section }: SectionProps): ReactNode => <Headed section={section}>{LISTS[type](section)}</Headed>;

/** Those that send something belong to the inbox, which the page supplies. */
export type FormSections = Record<"contact" | "internship", (props: SectionProps) => ReactNode>;

const VIEWS: Record<Exclude<SectionType, keyof FormSections>, (props: SectionProps) => ReactNode> = {
  ...{ features: listed("features"), steps: listed("steps"), figures: listed("figures") },
  ...{ questions: listed("questions"), cards: listed("cards"), badges: listed("badges") },
  hero: ({ section, programmes }) => (
    <Hero
      kicker={section.kicker}
      title={section.title
        ?.split(/\*([^*]+)\*/)
        .map((words, index) => (index % 2 ? <em key={index}>{words}</em> : words))}
      lead={section.lead}
      art={pictureOf(section)}
    >
      {section.variant && programmes.length > 0 ? (
        <FormCard>
          <QuickApply programmes={programmes} />
        </FormCard>
      ) : (
        <Buttons {...section} />
      )}
    </Hero>
  ),
  text: ({ section }) => (
    <Headed section={section}>
      <Story picture={pictureOf(section)} pictureFirst={section.variant}>
        <Paragraphs text={section.text} />
        <Buttons {...section} />
      </Story>
    </Headed>
  ),
  programmes: ({ section, programmes }) =>
    programmes.length > 0 && (
      <Headed section={section}>
        <ProgrammeCards programmes={programmes} applyLinks={section.variant} />
      </Headed>
    ),
  quotes: ({ section, testimonials }) =>
    testimonials.length > 0 && (
      <Headed section={section}>
        <Testimonials testimonials={testimonials} />
      </Headed>
    ),
  logos: ({ section, employers }) => <Employers id={section.anchor} title={section.title} employers={employers} />,
  articles: ({ section: { anchor, tone, kicker, title }, articles }) =>
    articles.length > 0 && (
      <Section
        {...{ id: anchor, tone, kicker, title }}
        lead={
          <MoreLink to="/resources">
            <Trans>All articles</Trans>
          </MoreLink>
        }
      >
        <ArticleRows articles={articles} level="h3" />
      </Section>
    ),
  callToAction: ({ section }) => (
    <Closing id={section.anchor} title={section.title} lead={section.lead}>
      <Buttons {...section} />
    </Closing>
  ),
};

export function PageView({ forms, ...data }: PageData & { forms: FormSections }): ReactNode {
  const { path, title, sections } = data.page;
  const views = { ...VIEWS, ...forms };
  return (
    <>
      <PageTitle>{title}</PageTitle>
      {sections[0]?.type !== "hero" && <Hero title={title} />}
      {sections.map((section, index) => {
        const View = views[section.type];
        return <View key={`${path} ${index}`} {...data} section={section} />;
      })}
    </>
  );
}
