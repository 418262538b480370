-- The words of a list of skills, with the signs that tell C from C++ and C#. React.js is React.
CREATE FUNCTION skill_words(skills text[]) RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE
  RETURN array_remove(regexp_split_to_array(regexp_replace(
    lower(unaccent('unaccent'::regdictionary, array_to_string(skills, ' ')) COLLATE "und-x-icu"),
    '(?<=\w)\.?js\M', '', 'g'), '[\s,;/()]+'), '') COLLATE "default";--> statement-breakpoint
CREATE TABLE "merges" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"candidate_id" uuid NOT NULL,
	"name" text NOT NULL,
	"notes" text[] NOT NULL,
	"at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "namesakes" (
	"candidate_id" uuid NOT NULL,
	"other_id" uuid NOT NULL,
	CONSTRAINT "namesakes_candidate_id_other_id_pk" PRIMARY KEY("candidate_id","other_id"),
	CONSTRAINT "namesakes_are_in_order" CHECK ("namesakes"."candidate_id" < "namesakes"."other_id")
);
--> statement-breakpoint
DROP INDEX "candidates_search";--> statement-breakpoint
ALTER TABLE "candidates" drop column "search_text";--> statement-breakpoint
ALTER TABLE "candidates" ADD COLUMN "search_text" text GENERATED ALWAYS AS (replace(search_text(first), ' ', '') || ' ' || replace(search_text(last), ' ', '') || ' ' || search_text(coalesce(email, ''))) STORED NOT NULL;--> statement-breakpoint
ALTER TABLE "candidates" ADD COLUMN "skill_words" text[] GENERATED ALWAYS AS (skill_words(skills)) STORED NOT NULL;--> statement-breakpoint
ALTER TABLE "merges" ADD CONSTRAINT "merges_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "namesakes" ADD CONSTRAINT "namesakes_candidate_id_candidates_id_fk" FOREIGN KEY ("candidate_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "namesakes" ADD CONSTRAINT "namesakes_other_id_candidates_id_fk" FOREIGN KEY ("other_id") REFERENCES "public"."candidates"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "merges_candidate_id_index" ON "merges" USING btree ("candidate_id");--> statement-breakpoint
CREATE INDEX "candidates_by_text" ON "candidates" USING gin ("search_text" gin_trgm_ops);--> statement-breakpoint
CREATE INDEX "candidates_by_skill" ON "candidates" USING gin ("skill_words");