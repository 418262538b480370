import type { Feature } from "~/platform/server/feature";
import { ABOUT_THE_SCHOOL, rulesFor } from "~/platform/server/table-rules";
import { deleteArticle, saveArticle } from "./article-editing";
import { exportArticles, getArticle, listArticles, listOwnArticles } from "./articles";
import {
  deleteEmployerLogo,
  deleteTestimonial,
  getEndorsements,
  saveEmployerLogo,
  saveTestimonial,
} from "./endorsements";
import { downloadImage, sweepImages, uploadImage } from "./images";
import { listLanguages, setLanguages } from "./languages";
import { getLegalText, restoreLegalTemplate, saveLegalText } from "./legal-texts";
import {
  addPage,
  deletePage,
  discardPageDraft,
  getEditablePage,
  hidePage,
  listPages,
  saveNavigation,
  savePage,
} from "./page-editing";
import { getPage, previewPage, textsOfSite } from "./pages";
import { downloadShareImage } from "./share-image";
import { hidePages, saveSiteSettings } from "./site-settings";
import * as tables from "./tables";
import { countVisit, getVisits } from "./visits";

export const siteFeature = {
  procedures: {
    languages: { listLanguages, setLanguages },
    site: {
      saveArticle,
      deleteArticle,
      listArticles,
      listOwnArticles,
      exportArticles,
      getArticle,
      getEndorsements,
      saveTestimonial,
      deleteTestimonial,
      saveEmployerLogo,
      deleteEmployerLogo,
      uploadImage,
      downloadImage,
      getLegalText,
      saveLegalText,
      restoreLegalTemplate,
      downloadShareImage,
      saveSiteSettings,
      hidePages,
      countVisit,
      getVisits,
    },
    pages: {
      getPage,
      previewPage,
      listPages,
      getEditablePage,
      addPage,
      savePage,
      discardPageDraft,
      hidePage,
      deletePage,
      saveNavigation,
    },
  },
  answers: { writtenTexts: textsOfSite },
  chores: [sweepImages],
  tables: rulesFor(tables, {
    siteImages: ABOUT_THE_SCHOOL,
    articles: ABOUT_THE_SCHOOL,
    sitePages: ABOUT_THE_SCHOOL,
    testimonials: ABOUT_THE_SCHOOL,
    employerLogos: ABOUT_THE_SCHOOL,
    legalTexts: ABOUT_THE_SCHOOL,
    visitCounts: ABOUT_THE_SCHOOL,
  }),
} satisfies Feature;
