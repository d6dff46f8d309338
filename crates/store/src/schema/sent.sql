-- The tables that hold a project's facts. A batch or a return holds these alone.

CREATE TABLE about (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL -- JSON
) WITHOUT ROWID;

CREATE TABLE segments (
    id INTEGER PRIMARY KEY, -- in this file only
    uid INTEGER NOT NULL,
    document INTEGER NOT NULL,
    number INTEGER NOT NULL,
    part TEXT NOT NULL,
    place BLOB NOT NULL, -- sorts the rows, and leaves room between any two
    file_id TEXT,
    domain TEXT,
    extra TEXT, -- JSON: the file's other columns
    made_from BLOB NOT NULL -- uids of the segments that were split or joined to make it
);

CREATE TABLE revisions (
    id INTEGER PRIMARY KEY, -- in this file only
    segment INTEGER NOT NULL, -- 0 for the project as a whole
    uid INTEGER NOT NULL, -- a digest of the segment's uid and the columns from here to `detail`
    topic TEXT NOT NULL, -- `text`, `term`, `comment`, ...
    key TEXT NOT NULL, -- for a text, its language
    parents BLOB NOT NULL,
    author INTEGER, -- NULL for imports and drafts, so that they come out the same on every laptop
    action INTEGER NOT NULL, -- what one undo takes back
    time INTEGER NOT NULL, -- Unix seconds, for showing; never decides anything
    body TEXT, -- the text itself, or JSON; NULL for a removal
    detail TEXT NOT NULL, -- for a text, JSON: kind, status, effort, drafter

    working INTEGER NOT NULL DEFAULT 0, -- the row's autosaved copy, not yet a revision
    acknowledged INTEGER NOT NULL DEFAULT 0, -- the coordinator is known to have it
    arrived INTEGER NOT NULL DEFAULT 0, -- a merge brought it
    set_aside INTEGER NOT NULL DEFAULT 0 -- that merge was backed out
);

-- Drafts that nobody has begun from; any drafter may replace them.
CREATE TABLE drafts (
    segment INTEGER PRIMARY KEY,
    draft TEXT NOT NULL -- JSON
);

-- Pairs lent by a coordinator for matching and drafting; never listed, counted or returned.
CREATE TABLE lent_pairs (
    id INTEGER PRIMARY KEY,
    uid INTEGER NOT NULL,
    source TEXT NOT NULL,
    target TEXT NOT NULL, -- both are blank once it is no longer lent
    serial INTEGER NOT NULL -- counts along with rows.pair_serial
);
