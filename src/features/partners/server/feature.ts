import { eq } from "drizzle-orm";
import { ORGANIZATION } from "~/features/accounts/server/table-rules";
import type { Feature } from "~/platform/server/feature";
import { refuseIfHeld } from "~/platform/server/holds";
import { NO_TRACE, rulesFor, shown } from "~/platform/server/table-rules";
import { deleteContact, saveContact } from "./contacts";
import { exportCompanies, getPartner, listCompanies } from "./directory";
import { addOrganization, deleteOrganization, editOrganization } from "./editing";
import { importPartners, importPartnersWithProgress } from "./import";
import * as tables from "./tables";
import { mergeTwins, previewTwins } from "./twins";

export const partnersFeature = {
  procedures: {
    partners: {
      ...{ listCompanies, exportCompanies, getPartner, addOrganization, editOrganization, deleteOrganization },
      ...{ saveContact, deleteContact, previewTwins, mergeTwins, importPartners, importPartnersWithProgress },
    },
  },
  on: {
    async organizationDeleting(scope, { organizationId }) {
      const gone = await scope.db
        .delete(tables.contacts)
        .where(eq(tables.contacts.organizationId, organizationId))
        .returning();
      for (const { email } of gone) if (email) await refuseIfHeld(scope, { email });
    },
  },
  tables: rulesFor(tables, {
    contacts: {
      erase: "delete",
      download: {
        file: "contact-details",
        columns: {
          id: "withheld",
          organizationId: ORGANIZATION,
          ...shown("first", "last", "email", "title", "phone", "createdAt"),
        },
      },
      merge: null,
      ...NO_TRACE,
    },
  }),
} satisfies Feature;
