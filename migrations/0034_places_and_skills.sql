CREATE TABLE "skill_names" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"name" text NOT NULL,
	"aliases" text[] NOT NULL
);
--> statement-breakpoint
DROP INDEX "candidates_location_index";--> statement-breakpoint
ALTER TABLE "candidates" ADD COLUMN "place" jsonb;--> statement-breakpoint
ALTER TABLE "requirements" ADD COLUMN "place" jsonb;--> statement-breakpoint
ALTER TABLE "requirements" ADD COLUMN "workplace" text DEFAULT 'onSite' NOT NULL;--> statement-breakpoint
CREATE INDEX "candidates_place_index" ON "candidates" USING btree ("place");--> statement-breakpoint

-- Until now the location's words said whether a job was remote.
UPDATE requirements SET workplace = CASE
  WHEN location ~* '\mhybrid\M' THEN 'hybrid'
  WHEN location ~* '\m(no|not|non)[ -]remote\M' THEN 'onSite'
  WHEN location ~* '\m(remote|anywhere)\M' THEN 'remote'
  ELSE 'onSite' END;--> statement-breakpoint

-- Java Script is no Java, and a TS clearance no TypeScript.
CREATE OR REPLACE FUNCTION skill_words(skills text[]) RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE
  RETURN array_remove(regexp_split_to_array(regexp_replace(regexp_replace(regexp_replace(
    lower(unaccent('unaccent'::regdictionary, array_to_string(skills, ',')) COLLATE "und-x-icu"),
    '\m(java|type)[ -]script\M', '\1script', 'g'), '\mts(?=[ /-]*(sci|clearance)\M)', 'top-secret', 'g'),
    '(?<=\w)\.?js\M', '', 'g'), '[\s,;/()]+'), '') COLLATE "default";--> statement-breakpoint
UPDATE candidates SET skills = skills WHERE skill_words <> skill_words(skills);--> statement-breakpoint

INSERT INTO skill_names (name, aliases) VALUES
  ('JavaScript', '{JS,ECMAScript,ES6}'),
  ('TypeScript', '{TS}'),
  ('Python', '{Python3,Python 3}'),
  ('Go', '{Golang}'),
  ('C#', '{CSharp,C Sharp}'),
  ('C++', '{CPP}'),
  ('.NET', '{dotnet}'),
  ('HTML', '{HTML5}'),
  ('CSS', '{CSS3}'),
  ('React', '{React JS}'),
  ('Node.js', '{Node JS}'),
  ('Vue', '{Vue JS}'),
  ('Angular', '{Angular JS}'),
  ('PostgreSQL', '{Postgres}'),
  ('MongoDB', '{Mongo}'),
  ('SQL Server', '{MSSQL,MS SQL,Microsoft SQL Server}'),
  ('Kubernetes', '{K8s}'),
  ('AWS', '{Amazon Web Services}'),
  ('Amazon EC2', '{EC2,AWS EC2}'),
  ('Azure', '{MS Azure,Microsoft Azure}'),
  ('Google Cloud', '{GCP,Google Cloud Platform}'),
  ('Stripe', '{Stripe API}'),
  ('Machine Learning', '{ML}'),
  ('Excel', '{MS Excel,Microsoft Excel}'),
  ('Microsoft 365', '{Office 365,O365,M365}');
