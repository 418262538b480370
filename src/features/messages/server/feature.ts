import type { Feature } from "~/platform/server/feature";
import { cancelAnnouncement, listAnnouncements, makeAnnouncement, previewAnnouncement } from "./announcements";
import { listWritableCohorts } from "./audience";
import {
  getContactChoices,
  getOwnContactChoices,
  getSubscription,
  setContactChoice,
  setOwnContactChoice,
  unsubscribe,
} from "./contact-choices";
import { correspondence, listOwnAnnouncements } from "./correspondence";
import { listAutomaticMails, rewordMails } from "./rewording";
import { sendAnnouncementJob, writeAgain } from "./sending";
import { MESSAGE_RULES } from "./table-rules";
import { deleteTemplate, listTemplates, saveTemplate } from "./templates";
import { getMessageSettings, sendTextJob, setTextHours } from "./texts";
import { receiveText, receiveTextStatus } from "./twilio-hooks";
export const messagesFeature = {
  procedures: {
    messages: {
      ...{ previewAnnouncement, makeAnnouncement, listAnnouncements, cancelAnnouncement, listOwnAnnouncements },
      ...{ listWritableCohorts, listTemplates, saveTemplate, deleteTemplate, listAutomaticMails, rewordMails },
      ...{
        getContactChoices,
        setContactChoice,
        getOwnContactChoices,
        setOwnContactChoice,
        getSubscription,
        unsubscribe,
      },
      ...{ getMessageSettings, setTextHours, receiveText, receiveTextStatus },
    },
  },
  jobs: [sendAnnouncementJob, sendTextJob],
  on: { mailRecalled: writeAgain },
  answers: { correspondence },
  tables: MESSAGE_RULES,
} satisfies Feature;
