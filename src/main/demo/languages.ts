import { and, isNull, sql } from "drizzle-orm";
import { candidates } from "~/features/candidates/server/tables";
import type { Scope } from "~/platform/server/context";
import { textVersions } from "~/platform/server/tables";
import { hashToken } from "~/platform/server/tokens";

/** The articles are left in English, so that the list of what is untranslated has something to show. */
const SPANISH = {
  "Remote work": "Trabajo remoto",
  Presentation: "Presentación",
  "IT Support": "Soporte técnico",
  "IT Support Technician": "Técnico de soporte",
  "Free evening classes for a first job on a help desk.":
    "Clases gratuitas por la tarde para un primer empleo en una mesa de ayuda.",
  "Date of birth": "Fecha de nacimiento",
  "About you": "Sobre ti",
  "Photo ID": "Identificación con foto",
  "High school diploma or GED": "Diploma de secundaria o GED",
  "A photo from your phone is enough.": "Basta con una foto de tu teléfono.",
  "Has a laptop": "Tiene computadora portátil",
  "Languages spoken": "Idiomas que habla",
  English: "Inglés",
  Spanish: "Español",
  Arabic: "Árabe",
  Vietnamese: "Vietnamita",
  "I had sent sixty applications and heard nothing. Here the employer wrote to me first, and already knew my work.":
    "Había enviado sesenta solicitudes sin recibir respuesta. Aquí la empresa me escribió primero, y ya conocía mi trabajo.",
  "The grades tell me more than a resume does. We interviewed three people and hired two.":
    "Las calificaciones me dicen más que un currículum. Entrevistamos a tres personas y contratamos a dos.",
  "After eight years in the Navy I knew how to work. The cohort showed me what to call it, and taught me the rest.":
    "Tras ocho años en la Marina ya sabía trabajar. El grupo me enseñó a ponerle nombre, y también todo lo demás.",
  "Fictitious graduate, Full-Stack": "Egresada ficticia, full-stack",
  "Fictitious manager, Birch & Vale": "Gerente ficticia, Birch & Vale",
  "Fictitious graduate, Cybersecurity": "Egresado ficticio, ciberseguridad",
};

export async function addSpanish({ db }: Scope): Promise<void> {
  await db.insert(textVersions).values(
    Object.entries(SPANISH).map(([source, text]) => ({
      language: "es",
      sourceHash: hashToken(source),
      source,
      text,
    })),
  );
  await db
    .update(candidates)
    .set({ language: "es" })
    .where(and(isNull(candidates.userId), sql`abs(hashtext(${candidates.email})) % 4 = 0`));
}
