import { anyRows } from "~/platform/server/database/any-rows";
import type { Feature } from "~/platform/server/feature";
import {
  correctCertificate,
  issueInBulk,
  listCertificates,
  listCertifiedCohorts,
  setCertificateChoice,
} from "./certificates";
import { certifyGraduates, followGraduations, graduationNews, joinCertificates, mailCertificateJob } from "./issuing";
import { downloadBadge, downloadCertificate, getCertificatePage, getCertificateStatus } from "./public-page";
import { getPublicKey } from "./signing-key";
import { CERTIFICATE_RULES } from "./table-rules";
import { certificates } from "./tables";
export const certificatesFeature = {
  procedures: {
    certificates: {
      ...{ listCertificates, setCertificateChoice, correctCertificate, listCertifiedCohorts, issueInBulk },
      ...{ getCertificatePage, downloadCertificate, downloadBadge, getCertificateStatus, getPublicKey },
    },
  },
  jobs: [mailCertificateJob],
  on: { studentsGraduated: certifyGraduates, seatsJoined: joinCertificates, peopleChanged: followGraduations },
  answers: { graduationNews },
  parts: { certificates: ({ db }) => anyRows(db, certificates) },
  tables: CERTIFICATE_RULES,
} satisfies Feature;
