DROP INDEX "candidates_stage_index";--> statement-breakpoint
DROP INDEX "enrolments_cohort_id_index";--> statement-breakpoint
DROP INDEX "candidates_on_record";--> statement-breakpoint
ALTER TABLE "candidates" ADD COLUMN "name_sign" text GENERATED ALWAYS AS (nullif(least(replace(search_text(first), ' ', ''), replace(search_text(last), ' ', '')) || ' ' || greatest(replace(search_text(first), ' ', ''), replace(search_text(last), ' ', '')), ' ')) STORED;--> statement-breakpoint
ALTER TABLE "candidates" ADD COLUMN "phone_sign" text GENERATED ALWAYS AS (nullif(right(regexp_replace(phone, '[^0-9]', '', 'g'), 9), '')) STORED;--> statement-breakpoint
CREATE INDEX "attempts_handed_in" ON "attempts" USING btree ("passed","version_id") WHERE "attempts"."submitted_at" is not null and "attempts"."set_aside_at" is null;--> statement-breakpoint
CREATE INDEX "candidates_by_stage" ON "candidates" USING btree ("stage") WHERE "candidates"."erased_at" is null;--> statement-breakpoint
CREATE INDEX "candidates_by_name_sign" ON "candidates" USING btree ("name_sign","created_at") WHERE "candidates"."erased_at" is null;--> statement-breakpoint
CREATE INDEX "candidates_by_phone_sign" ON "candidates" USING btree ("phone_sign") WHERE "candidates"."erased_at" is null;--> statement-breakpoint
CREATE INDEX "candidates_location_index" ON "candidates" USING btree ("location");--> statement-breakpoint
CREATE INDEX "demographics_ethnicity_gender_veteran_index" ON "demographics" USING btree ("ethnicity","gender","veteran");--> statement-breakpoint
CREATE INDEX "education_institution_index" ON "education" USING btree ("institution");--> statement-breakpoint
CREATE INDEX "interviews_status_index" ON "interviews" USING btree ("status");--> statement-breakpoint
CREATE INDEX "interviews_latest_first" ON "interviews" USING btree (coalesce("ended_at", "starts_at", "created_at") desc,"id");--> statement-breakpoint
CREATE INDEX "enrolments_cohort_id_status_index" ON "enrolments" USING btree ("cohort_id","status");--> statement-breakpoint
CREATE INDEX "seats_by_programme" ON "enrolments" USING btree ("programme_id","candidate_id") WHERE "enrolments"."status" <> 'released';--> statement-breakpoint
CREATE INDEX "refunds_to_decide" ON "enrolments" USING btree ("ended_at") WHERE "enrolments"."refund" = 'undecided';--> statement-breakpoint
CREATE INDEX "candidates_on_record" ON "candidates" USING btree ("programme_id","available") WHERE "candidates"."erased_at" is null;