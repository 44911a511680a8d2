"""The database's schema, as a list of migrations. A file's version is the number that it has had.

To change the schema, append a migration. The definitions that a released migration leaves behind
never change, because a file is checked against them. Migrations must run on SQLite 3.34, which has
no DROP COLUMN and may have no JSON functions, so a table loses a column by being made again.
"""

APPLICATION_ID = 0x33435044

_FIRST = """
CREATE TABLE rule_sets (id INTEGER PRIMARY KEY, toml TEXT NOT NULL UNIQUE);
CREATE TABLE saved_rules (name TEXT PRIMARY KEY, toml TEXT NOT NULL);
CREATE TABLE seats (number INTEGER PRIMARY KEY, name TEXT NOT NULL);

-- A sitting runs from one "start again" to the next.
CREATE TABLE sittings (id INTEGER PRIMARY KEY, start_cents INTEGER NOT NULL);

CREATE TABLE table_state (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  sitting INTEGER NOT NULL REFERENCES sittings,
  rules INTEGER NOT NULL REFERENCES rule_sets,
  meter_cents INTEGER NOT NULL,
  seat_count INTEGER NOT NULL,
  banker INTEGER NOT NULL,
  bank_rotates INTEGER NOT NULL
);

-- Running totals, so that no request reads the whole ledger. Exact fractions of a cent are text.
CREATE TABLE stacks (
  sitting INTEGER NOT NULL REFERENCES sittings,
  seat INTEGER NOT NULL REFERENCES seats,
  balance_cents INTEGER NOT NULL CHECK (typeof(balance_cents) = 'integer' AND balance_cents >= 0),
  rounds INTEGER NOT NULL DEFAULT 0,
  net_cents INTEGER NOT NULL DEFAULT 0,
  expected_cents TEXT NOT NULL DEFAULT '0',
  mistakes_cents TEXT NOT NULL DEFAULT '0',
  PRIMARY KEY (sitting, seat)
) WITHOUT ROWID;

CREATE TABLE rounds (
  number INTEGER PRIMARY KEY,
  sitting INTEGER NOT NULL REFERENCES sittings,
  dealt_at TEXT NOT NULL,
  rules INTEGER NOT NULL REFERENCES rule_sets,
  meter_cents INTEGER NOT NULL,
  dealer TEXT NOT NULL,
  banker INTEGER,
  banker_name TEXT
);

-- `stakes` and `lines` are JSON. `lines` is null until the round is settled.
CREATE TABLE hands (
  round INTEGER NOT NULL REFERENCES rounds,
  seat INTEGER NOT NULL REFERENCES seats,
  name TEXT NOT NULL,
  cards TEXT NOT NULL,
  stakes TEXT NOT NULL,
  expected_cents TEXT NOT NULL,
  action TEXT,
  best_action TEXT,
  cost_cents TEXT NOT NULL DEFAULT '0',
  lines TEXT,
  PRIMARY KEY (round, seat)
) WITHOUT ROWID;

-- The ledger. A stack always equals its sitting's start, plus its entries, plus its top-ups.
-- The primary key lets nothing be posted twice.
CREATE TABLE entries (
  round INTEGER NOT NULL REFERENCES rounds,
  seat INTEGER NOT NULL REFERENCES seats,
  kind TEXT NOT NULL CHECK (kind IN ('stakes', 'play', 'payout', 'bank')),
  cents INTEGER NOT NULL,
  PRIMARY KEY (round, seat, kind)
) WITHOUT ROWID;

-- A stack after its nth round, for the bankroll chart.
CREATE TABLE stack_points (
  sitting INTEGER NOT NULL,
  seat INTEGER NOT NULL,
  nth INTEGER NOT NULL,
  balance_cents INTEGER NOT NULL,
  expected_cents REAL NOT NULL,
  PRIMARY KEY (sitting, seat, nth)
) WITHOUT ROWID
"""

# A table may have several meters. `meters` is JSON, and holds cents by meter.
_SECOND = """
CREATE TABLE old_state AS SELECT * FROM table_state;
DROP TABLE table_state;
CREATE TABLE table_state (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  sitting INTEGER NOT NULL REFERENCES sittings,
  rules INTEGER NOT NULL REFERENCES rule_sets,
  seat_count INTEGER NOT NULL,
  banker INTEGER NOT NULL,
  bank_rotates INTEGER NOT NULL,
  meters TEXT NOT NULL DEFAULT '{}',
  meter_starts TEXT NOT NULL DEFAULT '{}'
);
INSERT INTO table_state
  SELECT id, sitting, rules, seat_count, banker, bank_rotates,
    '{"progressive": ' || meter_cents || '}', '{}'
  FROM old_state;
DROP TABLE old_state;

CREATE TABLE old_rounds AS SELECT * FROM rounds;
DROP TABLE rounds;
CREATE TABLE rounds (
  number INTEGER PRIMARY KEY,
  sitting INTEGER NOT NULL REFERENCES sittings,
  dealt_at TEXT NOT NULL,
  rules INTEGER NOT NULL REFERENCES rule_sets,
  dealer TEXT NOT NULL,
  banker INTEGER,
  banker_name TEXT,
  meters TEXT NOT NULL DEFAULT '{}'
);
INSERT INTO rounds
  SELECT number, sitting, dealt_at, rules, dealer, banker, banker_name,
    '{"progressive": ' || meter_cents || '}'
  FROM old_rounds;
DROP TABLE old_rounds;

-- Credits given to one seat that had run out. They are in its stack, and in none of its results.
CREATE TABLE top_ups (
  before_round INTEGER NOT NULL,
  sitting INTEGER NOT NULL REFERENCES sittings,
  seat INTEGER NOT NULL REFERENCES seats,
  name TEXT NOT NULL,
  cents INTEGER NOT NULL,
  PRIMARY KEY (before_round, sitting, seat)
) WITHOUT ROWID
"""

# A meter that is out of play is found in the history, so `meter_starts` goes. A stack's totals gain
# the fees that it has paid as the banker, which are what a banked round's entries fall short by.
_THIRD = """
CREATE TABLE old_state AS SELECT * FROM table_state;
DROP TABLE table_state;
CREATE TABLE table_state (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  sitting INTEGER NOT NULL REFERENCES sittings,
  rules INTEGER NOT NULL REFERENCES rule_sets,
  seat_count INTEGER NOT NULL,
  banker INTEGER NOT NULL,
  bank_rotates INTEGER NOT NULL,
  meters TEXT NOT NULL
);
INSERT INTO table_state
  SELECT id, sitting, rules, seat_count, banker, bank_rotates, meters FROM old_state;
DROP TABLE old_state;
CREATE INDEX rounds_by_rules ON rounds (rules, number);

ALTER TABLE stacks ADD COLUMN bank_fees_cents INTEGER NOT NULL DEFAULT 0;
CREATE TABLE fees AS
  SELECT sitting, banker, -sum(cents) AS cents FROM entries JOIN rounds ON number = round
  WHERE round IN (SELECT round FROM entries WHERE kind = 'bank') GROUP BY 1, 2;
UPDATE stacks SET bank_fees_cents = coalesce(
  (SELECT cents FROM fees WHERE fees.sitting = stacks.sitting AND banker = seat), 0
);
DROP TABLE fees
"""

MIGRATIONS = (_FIRST, _SECOND, _THIRD)

# This finds a seat whose stack and totals disagree. It reads no settled round, so it is quick
# enough to ask whenever a table is opened.
UNBALANCED_SEAT = """
SELECT seat FROM stacks JOIN sittings ON id = sitting WHERE balance_cents != start_cents + net_cents
  + (SELECT coalesce(sum(cents), 0) FROM top_ups
     WHERE sitting = stacks.sitting AND seat = stacks.seat)
  + (SELECT coalesce(sum(cents), 0)
     FROM entries JOIN hands USING (round, seat) JOIN rounds ON number = round
     WHERE round = (SELECT max(number) FROM rounds) AND lines IS NULL
       AND sitting = stacks.sitting AND seat = stacks.seat)
"""
