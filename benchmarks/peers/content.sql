-- The live records of the attached `volo` database as one flat table, which Datasette serves and Wagtail loads.
CREATE TABLE records (
    slug TEXT PRIMARY KEY, headline TEXT, stage TEXT, technology TEXT, event_date TEXT, region TEXT,
    interested_party TEXT, applies TEXT, means TEXT, not_shown TEXT, to_check TEXT,
    occupations TEXT, tasks TEXT, source TEXT
);
INSERT INTO records
SELECT e.slug, headline, s.slug, t.slug, event_date, region, interested_party, applies, means, not_shown, to_check,
    (SELECT group_concat(title, ', ') FROM volo.evidence_edition_occupations
        JOIN volo.occupations_occupation o ON o.id = occupation_id WHERE edition_id = e.id),
    (SELECT coalesce(group_concat(title || ': ' || description || ' ' || effect, char(10)), '')
        FROM volo.evidence_editionbearing JOIN volo.occupations_task k ON k.id = task_id WHERE edition_id = e.id),
    (SELECT json_extract(details, '$.title') || ' ' || json_extract(details, '$.publisher')
        FROM volo.evidence_editioncitation WHERE edition_id = e.id)
FROM volo.evidence_edition e
JOIN volo.evidence_stage s ON s.id = stage_id
JOIN volo.evidence_technology t ON t.id = technology_id
WHERE state = 'live'
ORDER BY e.id;

CREATE INDEX by_date ON records (event_date);
CREATE INDEX by_stage_and_date ON records (stage, event_date, technology);
CREATE VIRTUAL TABLE records_fts USING fts5(
    headline, applies, means, not_shown, to_check, region, interested_party, source,
    content="records", tokenize="porter"
);
INSERT INTO records_fts (records_fts) VALUES ('rebuild');
INSERT INTO records_fts (records_fts) VALUES ('optimize');
ANALYZE main;
