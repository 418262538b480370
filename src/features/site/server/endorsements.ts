import { eq } from "drizzle-orm";
import { employerLogoInput, testimonialInput } from "~/features/site/schemas";
import { endorsements } from "~/features/site/views";
import { byId, DONE, done } from "~/platform/fields";
import { mergeEdit } from "~/platform/server/edits";
import { procedure } from "~/platform/server/procedure";
import { requireImage } from "./images";
import { employerLogos, testimonials } from "./tables";

export const getEndorsements = procedure({
  access: "anyone",
  route: "GET /site/endorsements",
  summary: "The testimonials and employer logos, oldest first",
})
  .output(endorsements)
  .handler(async ({ context: { db } }) => ({
    testimonials: await db.select().from(testimonials).orderBy(testimonials.createdAt, testimonials.id),
    employers: await db.select().from(employerLogos).orderBy(employerLogos.createdAt, employerLogos.id),
  }));

export const saveTestimonial = procedure({
  access: ["website.manage"],
  route: "PUT /site/testimonials/{id}",
  summary: "Add a testimonial under an id of one's choosing, or replace it",
  audit: "testimonial.saved",
})
  .input(testimonialInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const [stored] = await context.db.select().from(testimonials).where(eq(testimonials.id, input.id)).for("update");
    const edit = mergeEdit(input, stored);
    const row = { ...edit, detail: edit.detail || null };
    await context.db.insert(testimonials).values(row).onConflictDoUpdate({ target: testimonials.id, set: row });
    context.about({ targetId: input.id });
    return DONE;
  });

export const deleteTestimonial = procedure({
  access: ["website.manage"],
  route: "DELETE /site/testimonials/{id}",
  summary: "Delete a testimonial",
  audit: "testimonial.deleted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    await context.db.delete(testimonials).where(eq(testimonials.id, id));
    context.about({ targetId: id });
    return DONE;
  });

export const saveEmployerLogo = procedure({
  access: ["website.manage"],
  route: "PUT /site/employer-logos/{id}",
  summary: "Add an employer's logo under an id of one's choosing, or replace it",
  audit: "employer_logo.saved",
})
  .input(employerLogoInput)
  .output(done)
  .handler(async ({ input, context }) => {
    await requireImage(context, input.imageId, "imageId");
    const [stored] = await context.db.select().from(employerLogos).where(eq(employerLogos.id, input.id)).for("update");
    const row = mergeEdit(input, stored);
    await context.db.insert(employerLogos).values(row).onConflictDoUpdate({ target: employerLogos.id, set: row });
    context.about({ targetId: input.id });
    return DONE;
  });

export const deleteEmployerLogo = procedure({
  access: ["website.manage"],
  route: "DELETE /site/employer-logos/{id}",
  summary: "Delete an employer's logo",
  audit: "employer_logo.deleted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    await context.db.delete(employerLogos).where(eq(employerLogos.id, id));
    context.about({ targetId: id });
    return DONE;
  });
