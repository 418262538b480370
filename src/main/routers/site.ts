import {
  applyForInternship,
  deleteInternshipApplication,
  downloadInternshipResume,
  exportInternshipApplications,
  listInternshipApplications,
  setInternshipHandled,
} from "~/features/inbox/server/internships";
import {
  askForHelp,
  deleteMessage,
  exportMessages,
  listMessages,
  sendMessage,
  setMessageHandled,
} from "~/features/inbox/server/messages";
import { deleteArticle, saveArticle } from "~/features/site/server/article-editing";
import { exportArticles, getArticle, listArticles, listOwnArticles } from "~/features/site/server/articles";
import {
  deleteEmployerLogo,
  deleteTestimonial,
  getEndorsements,
  saveEmployerLogo,
  saveTestimonial,
} from "~/features/site/server/endorsements";
import { downloadImage, uploadImage } from "~/features/site/server/images";
import { getLegalText, restoreLegalTemplate, saveLegalText } from "~/features/site/server/legal-texts";
import { downloadShareImage } from "~/features/site/server/share-image";
import { hidePages, saveSiteSettings } from "~/features/site/server/site-settings";
import { countVisit, getVisits } from "~/features/site/server/visits";

export const siteRouter = {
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
  inbox: {
    applyForInternship,
    listInternshipApplications,
    exportInternshipApplications,
    downloadInternshipResume,
    setInternshipHandled,
    deleteInternshipApplication,
    sendMessage,
    askForHelp,
    listMessages,
    exportMessages,
    setMessageHandled,
    deleteMessage,
  },
};
