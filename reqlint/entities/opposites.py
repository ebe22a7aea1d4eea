"""Words that exclude each other. They prove nothing: a pump may both start and stop."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product

from reqlint.words import Word, are_alike, stem

PAIRS = """
show shown display visible reveal expose print emit / hide hidden suppress conceal mask redact omit
enable activate active on / disable deactivate inactive off
accept allow permit grant approve admit / reject refuse deny block forbid prohibit prevent decline
keep kept retain preserve persist save store remain / delete remove erase discard purge drop clear
keep kept retain preserve unchanged intact same / overwrite replace reset change modify rewrite
include contain add append / exclude omit skip strip remove ignore
honor honour respect apply process report log / ignore disregard bypass skip silent
continue proceed resume / abort halt stop terminate cancel exit fail pause
start begin launch / stop end
succeed success pass / fail failure error
before prior earlier precede previous / after later subsequent afterwards next
first earliest oldest / last latest newest
ascending increase raise / descending decrease reduce reverse
highest largest maximum most longest / lowest smallest minimum least shortest
higher greater larger more above longer / lower smaller less fewer below shorter
top upper / bottom lower
left / right
true / false
required mandatory require / optional
automatic automatically / manual manually explicit confirmation
immediate immediately instantly / defer deferred delay lazy lazily queue
synchronous synchronously blocking / asynchronous asynchronously background
parallel concurrent concurrently simultaneous / sequential sequentially serial serially
encrypt hash hashed / plain plaintext cleartext
public everyone anyone anonymous guest / private restricted authenticated
local locally offline / remote cloud online
global globally shared / local separate isolated dedicated
internal inside within / external outside
open opened / close closed lock
uppercase / lowercase
same identical equal / different distinct unique differ separate
single one once / multiple several many
all every always / none never
with / without
editable writable mutable / read-only immutable fixed frozen
static fixed constant hard-coded / dynamic configurable variable adjustable
permanent permanently persistent indefinitely / temporary temporarily expire transient
absolute / relative
explicit explicitly / implicit implicitly
deterministic stable / random randomized arbitrary
present exist / absent missing
full complete whole entire / partial empty truncate
limit limited bounded / unlimited infinite unbounded
light / dark
horizontal horizontally / vertical vertically
expand expanded / collapse collapsed
free / paid charge fee
stdout / stderr
warning warn / error
"""
NEGATING_PREFIXES = ("un", "in", "im", "non", "non-", "dis", "de", "a")
SHORTEST_NEGATED = 4


@cache
def _opposites() -> dict[str, set[str]]:
    table: dict[str, set[str]] = defaultdict(set)
    for line in PAIRS.strip().splitlines():
        sides = [{stem(word) for word in side.split()} for side in line.split(" / ")]
        for own, other in (sides, sides[::-1]):
            for each in own:
                table[each] |= other
    return dict(table)


def opposed(first: Sequence[Word], second: Sequence[Word]) -> list[tuple[Word, Word]]:
    """The pairs of opposites among the words that tell two like sentences apart."""
    some, others = {word.stem for word in first}, {word.stem for word in second}
    if not are_alike(some, others):
        return []  # Between unlike sentences, opposites turn up by chance.
    shared = some & others
    mine, theirs = ([word for word in side if word.stem not in shared] for side in (first, second))
    against = {word: _opposites_of(word) for word in (*mine, *theirs)}
    return [
        (one, other)
        for one, other in product(mine, theirs)
        if other.stem in against[one] or one.stem in against[other]
    ]


def _opposites_of(word: Word) -> set[str]:
    """With the word itself less a negating prefix: "unsigned", "case-insensitive"."""
    start = word.lower.find("-") + 1
    bare = {
        stem(word.lower[:at] + word.lower[at + len(prefix) :])
        for at in (0, start)
        for prefix in NEGATING_PREFIXES
        if word.lower.startswith(prefix, at)
        and len(word.lower) - at - len(prefix) >= SHORTEST_NEGATED
    }
    return bare | _opposites().get(word.stem, set())
