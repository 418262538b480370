import { randomUUID } from "node:crypto";
import { outline } from "~/platform/rich-text";
import { contactRequest, imageForm, internshipForm } from "~tests/support/samples";
import { admin, adminOnly, anyone, EVERYONE, fresh, type Row, SIGNED_IN } from "./cast";

const image = await admin.ok("POST", "site/images", await imageForm());
const body = outline("Some text.");
const firstOf = (path: string) => async () => ({ id: (await admin.ok("GET", path)).items[0].id });
const [article, message, internship, waiter] = [
  "site/articles?state=draft",
  "messages",
  "internship-applications",
  "waitlist",
].map(firstOf);
const newId = () => ({ id: randomUUID() });

export const SITE_ROWS: Record<string, Row> = {
  "site.hidePages": adminOnly(() => ({ hiddenPages: [] })),
  "site.saveSiteSettings": adminOnly(() => ({
    schoolName: "Summit",
    timeZone: "America/New_York",
    brandColor: "#5b2a86",
  })),
  "site.uploadImage": adminOnly(() => imageForm()),
  "site.downloadImage": anyone(() => image),
  "site.downloadShareImage": anyone(),
  "site.listArticles": anyone(),
  "site.listOwnArticles": adminOnly(),
  "site.getArticle": { allowed: ["admin"], hidden: EVERYONE, input: async () => ({ articleId: (await article()).id }) },
  "site.saveArticle": adminOnly(() => ({ ...newId(), title: "Mine", body, state: "draft" })),
  "site.deleteArticle": adminOnly(article),
  "site.getEndorsements": anyone(),
  "site.saveTestimonial": adminOnly(() => ({ ...newId(), quote: "Good", name: "A" })),
  "site.deleteTestimonial": adminOnly(newId),
  "site.saveEmployerLogo": adminOnly(() => ({ ...newId(), name: "A", imageId: image.id })),
  "site.deleteEmployerLogo": adminOnly(newId),
  "site.getLegalText": anyone(() => ({ kind: "terms" })),
  "site.saveLegalText": adminOnly(() => ({ kind: "terms", body })),
  "site.restoreLegalTemplate": adminOnly(() => ({ kind: "terms" })),
  "site.countVisit": anyone(() => ({ event: "visited_about_us" })),
  "site.getVisits": adminOnly(),
  "inbox.sendMessage": anyone(() => contactRequest(fresh())),
  "inbox.askForHelp": { allowed: SIGNED_IN, input: () => ({ message: "Help" }) },
  "inbox.listMessages": adminOnly(),
  "inbox.exportMessages": adminOnly(),
  "inbox.setMessageHandled": adminOnly(message),
  "inbox.deleteMessage": adminOnly(message),
  "inbox.applyForInternship": anyone(() => internshipForm(fresh())),
  "inbox.listInternshipApplications": adminOnly(),
  "inbox.exportInternshipApplications": adminOnly(),
  "inbox.downloadInternshipResume": adminOnly(internship),
  "inbox.setInternshipHandled": adminOnly(internship),
  "inbox.deleteInternshipApplication": adminOnly(internship),
  "waitlist.joinWaitlist": anyone(() => ({ first: "A", last: "B", email: fresh(), course: "Cyber" })),
  "waitlist.listWaitlist": adminOnly(),
  "waitlist.exportWaitlist": adminOnly(),
  "waitlist.setWaitlistHandled": adminOnly(waiter),
  "waitlist.deleteWaitlistEntry": adminOnly(waiter),
  "waitlist.announceReopening": adminOnly(),
  "reports.countInbox": adminOnly(),
};
