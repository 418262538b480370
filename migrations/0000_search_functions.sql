CREATE EXTENSION IF NOT EXISTS btree_gist;--> statement-breakpoint
CREATE EXTENSION IF NOT EXISTS pg_trgm;--> statement-breakpoint
CREATE EXTENSION IF NOT EXISTS unaccent;--> statement-breakpoint
-- Folds case and accents and drops punctuation, LIKE's wildcards included. The collation makes the result the same
-- whatever the database's locale. The body is bound when it is created, so it needs no search path in a restore.
CREATE FUNCTION search_text(value text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
  RETURN regexp_replace(lower(unaccent('unaccent'::regdictionary, value) COLLATE "und-x-icu"), '[^[:alnum:] ]', '', 'g')
    COLLATE "default";
