"""The schema, as migrations. A released migration never changes: append another. The version is their number."""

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

-- The ledger: a stack always equals its sitting's start plus its entries. The key lets nothing be posted twice.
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

# JSON: cents, by meter. The table also keeps those of rules that it has left, and where those rules started them.
_SECOND = """
ALTER TABLE table_state ADD COLUMN meters TEXT NOT NULL DEFAULT '{}';
UPDATE table_state SET meters = '{"progressive": ' || meter_cents || '}';
ALTER TABLE table_state DROP COLUMN meter_cents;
ALTER TABLE table_state ADD COLUMN meter_starts TEXT NOT NULL DEFAULT '{}';
ALTER TABLE rounds ADD COLUMN meters TEXT NOT NULL DEFAULT '{}';
UPDATE rounds SET meters = '{"progressive": ' || meter_cents || '}';
ALTER TABLE rounds DROP COLUMN meter_cents;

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

MIGRATIONS = (_FIRST, _SECOND)
