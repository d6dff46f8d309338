-- What a file needs to be worked in. All but the log of merges can be rebuilt from sent.sql's tables.

CREATE UNIQUE INDEX segments_by_uid ON segments (uid);
CREATE INDEX segments_by_domain ON segments (domain) WHERE domain NOT NULL;
CREATE UNIQUE INDEX revisions_by_subject ON revisions (segment, topic, key, uid);
CREATE INDEX revisions_by_action ON revisions (action);
CREATE INDEX revisions_by_author ON revisions (author, time) WHERE author IS NOT NULL;
CREATE INDEX working_copies ON revisions (segment) WHERE working;

CREATE TRIGGER revisions_are_never_deleted BEFORE DELETE ON revisions WHEN NOT old.working
BEGIN
    SELECT raise(ABORT, 'a revision is never deleted');
END;

CREATE TRIGGER revisions_are_never_changed
BEFORE UPDATE OF segment, uid, topic, key, parents, author, action, time, body, detail ON revisions
BEGIN
    SELECT raise(ABORT, 'a revision is never changed');
END;

CREATE INDEX lent_pairs_by_serial ON lent_pairs (serial);

CREATE TABLE retracted (action INTEGER PRIMARY KEY);

-- This copy's log of merges, and what each brought.
CREATE TABLE merges (
    id INTEGER PRIMARY KEY,
    time INTEGER NOT NULL,
    files TEXT NOT NULL, -- JSON
    backed_out INTEGER NOT NULL
);
CREATE TABLE arrivals (
    merge INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    PRIMARY KEY (merge, revision)
) WITHOUT ROWID;
CREATE INDEX arrivals_by_revision ON arrivals (revision);

-- What each segment's revisions add up to.
CREATE TABLE rows (
    segment INTEGER PRIMARY KEY,
    uid INTEGER NOT NULL,
    number INTEGER NOT NULL,
    place BLOB NOT NULL,
    listed INTEGER NOT NULL,
    status TEXT NOT NULL,
    open INTEGER NOT NULL,
    flag TEXT,
    skipped TEXT,
    blind INTEGER NOT NULL,
    holder INTEGER,
    batch INTEGER,
    corrected INTEGER NOT NULL,
    source INTEGER, -- revisions.id, like the next two
    target INTEGER,
    kept_draft INTEGER,
    others TEXT NOT NULL, -- JSON
    heads BLOB NOT NULL,
    source_key INTEGER NOT NULL, -- equal for repeats
    is_pair INTEGER NOT NULL, -- may be learned from
    indexed INTEGER NOT NULL, -- a digest of what `words` holds for it
    pair_serial INTEGER NOT NULL -- grows whenever a pair comes, goes or changes, so that a memory can catch up
);
CREATE INDEX rows_in_order ON rows (place, uid, status, open) WHERE listed;
CREATE INDEX open_rows ON rows (place, uid) WHERE open;
CREATE INDEX rows_by_number ON rows (number) WHERE listed;
CREATE INDEX rows_by_source ON rows (source_key, pair_serial) WHERE listed;
CREATE INDEX rows_by_batch ON rows (batch, listed, open, status) WHERE batch NOT NULL;
CREATE INDEX rows_by_pair_serial ON rows (pair_serial) WHERE pair_serial > 0;

CREATE TABLE counts (
    status TEXT PRIMARY KEY, -- or `skipped`
    count INTEGER NOT NULL
) WITHOUT ROWID;

-- The default tokenizer would drop vowel signs, and find कौम for काम.
CREATE VIRTUAL TABLE words USING fts5 (
    source, target, others,
    content = '', contentless_delete = 1,
    tokenize = "unicode61 remove_diacritics 0 categories 'L* N* Co M*'"
);
-- An import's words are gathered a run at a time, not a megabyte at a time, and so are merged less often.
INSERT INTO words (words, rank) VALUES ('hashsize', 33554432), ('automerge', 8);
