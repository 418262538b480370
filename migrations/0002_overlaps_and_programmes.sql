ALTER TABLE attendances ADD CONSTRAINT no_overlapping_interviews
  EXCLUDE USING gist (person_id WITH =, tstzrange("start", "end") WITH &&);--> statement-breakpoint
INSERT INTO programmes (code, position, name, graduate_title, summary, weeks, hours_per_week, price_cents) VALUES
  ('FullStack', 1, 'Full-Stack Development', 'Full-Stack Developer',
   'Build and ship web applications from the database to the browser, on a team, the way it is done at work.',
   6, 30, 399700),
  ('Cyber', 2, 'Cybersecurity', 'Cybersecurity',
   'Learn how attacks work, design systems that withstand them, and practice your response on a simulated incident.',
   6, 30, 399700);--> statement-breakpoint
INSERT INTO measures (programme_id, position, kind, label)
SELECT programmes.id, place - 1, CASE place WHEN 1 THEN 'overall' ELSE 'skill' END, label
FROM programmes
JOIN (VALUES
  ('FullStack', ARRAY['Overall', 'React', 'Java', 'Data Analytics', 'Documentation', 'Cloud Services']),
  ('Cyber', ARRAY['Overall', 'Threats & Attack Vectors', 'Infrastructure Design', 'Secure Implementation',
                  'Cyber Incident Response', 'Governance Risk & Compliance'])
) AS sheets (code, labels) USING (code),
unnest(labels) WITH ORDINALITY AS sheet (label, place);
